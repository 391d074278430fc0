// The file that rules go to: its block, the owner's lines around that, and what stops a rewrite.

import { InputError } from "../../engine/diagnostics/input-error.js";
import { type Io, isLocalFile, type OldContent, readUpTo, unlessMissing } from "../../web/io/io.js";
import { BEGIN, END, parseBlock, type RulesBlock } from "./block.js";
import { MOST_MEGABYTES } from "./steps.js";

export type RulesFile = {
  path: string;
  bytes: OldContent;
  block: RulesBlock | undefined;
  /** The owner's lines, with a character for each byte, so that they come back as they were. */
  before: string;
  after: string;
  /** The file has a byte order mark, which is left out of all of the above. */
  hasByteOrderMark: boolean;
  /** Why the file can be neither trusted nor rewritten, and what to do. It follows the file's name. */
  defect: string | undefined;
};

/** The owner's lines may take as much as the rules. */
const MOST_FILE_MEGABYTES = 2 * MOST_MEGABYTES;
/** A mark is in the middle of a file where something was put above an editor's text. */
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/gm;
const BLOCK_MARKER = /^[ \t]*(?:#|\/\/) (BEGIN|END) robotspec\b[^\n]*\n?/gm;
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?: |$)/m;
const BYTES_A_CALL = 8192;

export async function readRulesFile(path: string, io: Io): Promise<RulesFile> {
  if (!isLocalFile(path) || (io.kindOf?.(path) ?? "file") !== "file")
    throw new InputError(`"${path}" is not a file. Name a file for the rules.`);
  const bytes = await unlessMissing(readUpTo(io, path, MOST_FILE_MEGABYTES * 1e6));
  if (bytes !== null && bytes.length > MOST_FILE_MEGABYTES * 1e6)
    throw new InputError(
      `"${path}" is over ${MOST_FILE_MEGABYTES} MB, which is too large for a file of rules, so it is left alone. Choose another file.`,
    );
  return parseRulesFile(path, bytes);
}

export function parseRulesFile(path: string, bytes: OldContent): RulesFile {
  const saved = charactersOf(bytes ?? new Uint8Array());
  const text = saved.replace(BYTE_ORDER_MARK, "");
  const markers = text.matchAll(BLOCK_MARKER);
  const [begin, end, extra] = [0, 1, 2].map(() => markers.next().value);
  const isWhole = begin?.[1] === "BEGIN" && end?.[1] === "END";
  const [from, to] = isWhole ? [begin.index, end.index + end[0].length] : [0, 0];
  const lineOf = ({ index }: RegExpExecArray): number => text.slice(0, index).split("\n").length;

  const defectOf = (): string | undefined => {
    if (/^(?:\xff\xfe|\xfe\xff)/.test(text) || text.includes("\0"))
      return "is UTF-16 or no text at all, which no server reads. Save it as UTF-8.";
    const conflict = CONFLICT_MARKER.exec(text);
    if (conflict !== null)
      return `has one of git's conflict markers on line ${lineOf(conflict)}, which no server reads. Resolve the conflict; inside robotspec's block, either side will do.`;
    if (begin === undefined) return undefined;
    if (begin[1] === "END")
      return `has "${END}" on line ${lineOf(begin)}, but no "${BEGIN}" above it. Delete what is left of that block.`;
    if (/\r(?![\r\n]|$)/.test(begin[0]))
      return "ends its lines with a carriage return alone, which no server reads. Save it with LF line ends.";
    if (!isWhole)
      return `has "${BEGIN}" on line ${lineOf(begin)}, but no "${END}" for it. Put that line back below the rules, or delete them.`;
    return extra && `has a second block of rules at line ${lineOf(extra)}. Delete one of the two.`;
  };
  return {
    path,
    bytes,
    block: isWhole ? parseBlock(text.slice(from, to)) : undefined,
    before: text.slice(0, from),
    after: text.slice(to),
    hasByteOrderMark: text.length < saved.length,
    defect: defectOf(),
  };
}

/** The file with this block in place of its own, or else at its top. */
export function bytesWith({ before, after }: RulesFile, block: string): Uint8Array {
  const text = before + block + after;
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

function charactersOf(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_A_CALL)
    text += String.fromCharCode(...bytes.subarray(at, at + BYTES_A_CALL));
  return text;
}
