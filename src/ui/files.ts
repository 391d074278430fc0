// Reads the files that the owner opens, and saves downloads.

import { InputError } from "../engine/diagnostics/input-error.js";
import { RobotsDocument } from "../engine/document/document.js";
import { describeForeignFormat, foreignFormat } from "../engine/document/foreign-format.js";
import { IS_WORKBOOK } from "../jobs/lists/url-rows.js";
import { askOnce } from "./analysis/runner.js";
import { MAX_EDITED_BYTES, type Source, wholeText } from "./source.js";

/** Some browsers start to read a download only after the click has returned. */
const DOWNLOAD_LIFE_MS = 60_000;

/** The start of a file is enough to tell what it is. */
const OPENING_BYTES = 16_384;

const NOT_TEXT = /^(?:image|audio|video)\/|^application\/pdf$/;
const ARCHIVE_NAME = /\.(?:zip|xls[xm]|ods|numbers)$/i;
const TABLE_NAME = /\.[ct]sv$/i;
const ROW_WITH_URL = /^\s*"?\/|https?:\/\//i;

type UrlFile = { name: string; text: string };

export type ChosenFile =
  | { list: UrlFile }
  /** The warning says why it may not be the file that was meant. */
  | { source: Source; warning: string | undefined };

/** Reads a robots.txt, or a list of URLs if that is what it is. Throws an `InputError`. */
export async function readChosenFile(file: File, isList = false): Promise<ChosenFile> {
  const { name, size, type } = file;
  const buffer = await file
    .slice(0, MAX_EDITED_BYTES)
    .arrayBuffer()
    .catch(() => Promise.reject(new InputError(`Cannot read "${name}". Choose a file.`)));
  const bytes = new Uint8Array(buffer);
  const opening = wholeText(bytes.subarray(0, OPENING_BYTES));
  const partial = size > MAX_EDITED_BYTES;
  if (ARCHIVE_NAME.test(name) && !partial) return { list: await archivedList(name, bytes) };
  const format = foreignFormat(opening);
  if (format === "binary" && /\.xls$/i.test(name))
    throw new InputError(`Cannot read the URLs in "${name}": ${IS_WORKBOOK}.`);
  const isPlain = format === null || format === "other-text";
  if (format === "binary" || NOT_TEXT.test(type)) {
    throw new InputError(
      `"${name}" is not text, so it was not opened. Choose a robots.txt or a list of URLs. If it is an archive, unpack it first.`,
    );
  }
  if (!isList && !TABLE_NAME.test(name) && !(isPlain && holdsOnlyUrls(opening))) {
    const warning = format === null ? undefined : describeForeignFormat(format, false);
    return { source: { label: name, bytes, partial }, warning };
  }
  if (partial) throw tooLong(name);
  if (format === "xml") {
    throw new InputError(
      `"${name}" is XML, and the tester takes only lists in plain text. "robotspec check --urls" takes a sitemap.`,
    );
  }
  if (!isPlain)
    throw new InputError(`"${name}" is not a list in plain text. Save it as CSV in UTF-8.`);
  const text = wholeText(bytes);
  if (text.trim() === "") throw new InputError(`"${name}" is empty. Export the list again.`);
  const problem = await askOnce("whyNoList", text);
  if (problem === null) return { list: { name, text } };
  throw new InputError(
    `"${name}" was not loaded. ${problem} Choose a list of pages, such as Search Console's Pages.csv.`,
  );
}

async function archivedList(name: string, bytes: Uint8Array): Promise<UrlFile> {
  const list = await askOnce("archive", { name, bytes });
  if (list.bytes.length > MAX_EDITED_BYTES) throw tooLong(list.name);
  return { name: `${list.name} in ${name}`, text: wholeText(list.bytes) };
}

function tooLong(name: string): InputError {
  return new InputError(
    `"${name}" is over 4 MiB, so it was not opened. "robotspec diff --urls" takes a list of any length.`,
  );
}

function holdsOnlyUrls(text: string): boolean {
  const lines = new RobotsDocument(text).lines.filter(({ form }) => form !== "blank");
  const rows = lines.filter((line) => ROW_WITH_URL.test(line.text));
  return lines.every(({ key }) => key === null) && rows.length * 2 >= Math.max(lines.length, 1);
}

export function download(name: string, content: Uint8Array | string): void {
  const part = typeof content === "string" ? content : new Uint8Array(content);
  const link = document.createElement("a");
  // As text/plain, a name such as robotspec.toml may be given a .txt ending.
  link.href = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LIFE_MS);
}
