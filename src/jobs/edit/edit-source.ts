// Loading the file that is to be edited, and working out what to write.

import { InputError } from "../../engine/diagnostics/input-error.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import {
  type Io,
  isLocalFile,
  labelOf,
  STDIN,
  unlessMissing,
  type Write,
} from "../../web/io/io.js";
import { loadSourceToJudge } from "../../web/io/source.js";
import { diffFiles, type FileDiff } from "../diff/file-diff.js";
import { editAccess } from "./access.js";
import type { Edit, EditNote } from "./notes.js";
import type { AccessRequest } from "./request.js";

export type WriteOptions = {
  /** Write nothing. */
  dryRun?: boolean;
  /** Write the result here, and leave the source alone. */
  output?: string | undefined;
};

/** One file before and after its edit. */
export type FileEdit = {
  before: RobotsFile;
  after: RobotsFile;
  /** Where the result goes. */
  target: string;
  isChanged: boolean;
  /** True where there was no file to start from. */
  isNew: boolean;
  notes: EditNote[];
  diff: FileDiff;
};

/** What the block and allow commands do, short of writing. */
export async function planEdit(
  source: string,
  request: AccessRequest,
  { output, dryRun }: WriteOptions,
  io: Io,
): Promise<FileEdit> {
  const target = targetFor(source, { output, dryRun });
  const before = await unlessMissing(loadSourceToJudge(source, io));
  // A mistyped path must not leave the real file as it was, and report success.
  if (before === null)
    throw new InputError(
      `Cannot read "${source}": there is no such file. To start a new robots.txt, make an empty file there first.`,
    );
  return fileEdit(before, editAccess(before, request), target, false);
}

export function targetFor(source: string, { output, dryRun }: WriteOptions): string {
  if (output !== undefined || dryRun || isLocalFile(source)) return output ?? source;
  throw new InputError(
    `${labelOf(source)} cannot be rewritten. Name a file for the result with -o.`,
  );
}

export function fileEdit(
  before: RobotsFile,
  { file, notes }: Edit,
  target: string,
  isNew: boolean,
): FileEdit {
  const after = new RobotsFile(file.text, { label: target === STDIN ? before.label : target });
  return {
    before,
    after,
    target,
    isChanged: after.text !== before.text,
    isNew,
    notes,
    diff: diffFiles(before, after),
  };
}

/** Whether the result goes to the source, under whatever path. */
export function isInPlace({ before, target }: FileEdit, { fileId = String }: Io): boolean {
  return target !== STDIN && isLocalFile(before.label) && fileId(target) === fileId(before.label);
}

/** A copy is written even if it has no edit, since a build expects to find it. */
export function writeFor(edit: FileEdit, io: Io): Write[] {
  const { before, after, target, isChanged, isNew } = edit;
  const write = { path: target, bytes: after.bytes };
  if (!isInPlace(edit, io)) return [write];
  return isChanged || isNew ? [{ ...write, old: isNew ? null : before.bytes }] : [];
}
