import { markupFormat } from "../core/markup-format.js";
import { isOtherText } from "./other-text.js";

/** `other-text` is source code, data or prose. */
export type ForeignFormat = "utf-16" | "rtf" | "binary" | "html" | "xml" | "other-text";

/** The start of a file is enough to tell what it is. */
const TELLING_LENGTH = 8192;

/** A UTF-16 byte order mark as stray bytes, or ASCII letters with NULs between them. */
const UTF_16 = /^(?:\udcff\udcfe|\udcfe\udcff|\0?(?:[\t\n\r -~]\0){3})/;
/** Images and archives hold NULs within their first few bytes. */
const BINARY = /^[^:#]{0,16}\0/;

/** What a file is, if it is no robots.txt in plain UTF-8. Its name settles a doubtful case. */
export function foreignFormat(wholeText: string, name?: string): ForeignFormat | null {
  const text = wholeText.slice(0, TELLING_LENGTH);
  if (UTF_16.test(text)) return "utf-16";
  if (BINARY.test(text)) return "binary";
  if (text.startsWith("{\\rtf")) return "rtf";
  return markupFormat(text) ?? (isOtherText(text, name) ? "other-text" : null);
}

/** Whether this may well be the robots.txt that was meant, only saved in the wrong way. */
export function isSavedWrongly(format: ForeignFormat | null): boolean {
  return format === "utf-16" || format === "rtf";
}

const CAUSES: Record<ForeignFormat, string> = {
  "utf-16": "The file is saved as UTF-16",
  html: "This is an HTML page, not a robots.txt",
  xml: "This is XML, such as a sitemap, not a robots.txt",
  "other-text": "This is code, data or prose, not a robots.txt",
  binary: "This is a binary file, not text",
  rtf: "The file is saved as rich text (RTF)",
};

const ADVICE: Partial<Record<ForeignFormat, string>> = {
  "utf-16": "Save it as UTF-8.",
  "other-text": "A robots.txt holds only its own lines, and comments that start with #.",
  rtf: "Save it as plain text.",
};

export function foreignFormatName(format: ForeignFormat): string {
  return CAUSES[format];
}

export function describeForeignFormat(format: ForeignFormat, hasRules: boolean): string {
  const advice = ADVICE[format] ?? "Serve a plain text file at /robots.txt.";
  const effect = hasRules
    ? "crawlers read only the lines that happen to look like rules"
    : "crawlers read nothing in it, so everything is allowed";
  return `${CAUSES[format]}: ${effect}. ${advice}`;
}
