// Tells from its first lines whether a list is one URL a line or a table, and splits its rows.

import { CsvError, parse } from "#csv";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { quote } from "../../engine/diagnostics/wording.js";
import type { ColumnChoice, FirstRows } from "./columns.js";
import {
  ColumnQuestion,
  isNumber,
  isPercentage,
  NO_WEIGHT,
  namesUrls,
  namesWeight,
  standsForNoPage,
} from "./columns.js";
import { holdsSeveralUrls, isMistypedUrl, isNoPath, isUrl, trimmed } from "./listed-url.js";

export type Table = FirstRows & {
  separator: string;
  /** The most cells that a row may have. */
  width: number;
  /** Its heading is in quotes, so a program wrote it that also escapes the quotes in a cell. */
  isQuoted: boolean;
};

type ListLayout = {
  /** How many lines are a title or a heading. */
  headLines: number;
  /** Null for one URL a line. */
  table: Table | null;
};

/** The semicolon comes before the comma, since a table with semicolons may write its numbers as `9,5`. */
const SEPARATORS = ["\t", ";", ",", "|"];

export const ANY_SEPARATOR: RegExp = /[\t;,|]/;

/** A number after a separator, where the URL before it already looks whole. */
const NUMBER_AFTER_THE_END = /(?:\.[a-z]{2,5}|\/)(?:[,;|] *| +)"?\d[\d.%]*(?:$|[,;|" ])/i;
/** The same with text, though `;name=value` and `a.js,b.js` belong to a path. */
const TEXT_AFTER_THE_END = /^[^?]*\.[a-z]{2,5}[,;|](?![\w/-]+(?:=|\.[a-z]))/i;
/** A query may list URLs, as in `?f=/a.js,/b.js`. */
const QUERY_OF_URLS = /[?=](?:\/|https?:).*/is;
/** In a URL, two hex digits follow a percent sign. */
const PERCENTAGE = /[,;| ]\d[\d.]* ?%(?:$|[,;| ])/;
/** As in `?ids=1,2,3` and a map's `@52.5,13.4`. */
const NUMBERS_IN_URL = /[=@]-?\d[\d.]*,/;

/** A spreadsheet's `#N/A` or `#REF!`, or a first cell such as `#1` with a URL in a later one. */
const ROW_WITH_HASH =
  /^#(?:N\/A|NV|[A-Z]{3,}(?:\/0)?[!?])(?:$|[\t;,|])|^#(?!https?:)[^\s#/].*[\t;,|]"?(?:\/|https?:)/;

export function isBlankOrComment(line: string): boolean {
  const text = trimmed(line);
  return /^(?:[\s,;]*$|#)/.test(text) && !ROW_WITH_HASH.test(text);
}

/** The cells of a row, or null if a quote is still open at its end. Quotes that make no sense give none. */
export function cellsOf(row: string, separator: string): string[] | null {
  return untrimmedCells(row, separator)?.map(trimmed) ?? null;
}

function untrimmedCells(row: string, delimiter: string): string[] | null {
  if (!row.includes('"')) return row.split(delimiter);
  try {
    // A stray quote is harmless within one line. Across lines it could swallow whole rows.
    const options = { delimiter, ltrim: true, relax_quotes: !row.includes("\n") };
    return parse(row.trimEnd(), options)[0]!;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return error.code === "CSV_QUOTE_NOT_CLOSED" ? null : [];
  }
}

/** Whether a cell of this row spans lines that look like rows, as where two stray quotes pair up. */
export function hidesRows(row: string, separator: string): boolean {
  return untrimmedCells(row, separator)!
    .flatMap((cell) => (cell.includes("\n") ? cell.split("\n") : []))
    .map((line) => line.split(separator).map(trimmed))
    .some((parts) => parts.length > 1 && parts.some((part) => isUrl(part) || isMistypedUrl(part)));
}

/** For a first look, a cell that goes on in the next line ends with this one, and no quote hides a URL. */
function roughCells(line: string, separator: string): string[] {
  const cells = cellsOf(line, separator);
  if (cells?.some(isUrl) && (cells.length > 1 || !line.includes("\t"))) return cells;
  const plain = line.split(separator).map(trimmed);
  return plain.some(isUrl) ? plain : (cells ?? cellsOf(`${line}"`, separator) ?? [line]);
}

export function holdsUrl(line: string): boolean {
  if (isBlankOrComment(line)) return false;
  return line.split(ANY_SEPARATOR).some((part) => isUrl(trimmed(part.replaceAll('"', ""))));
}

export function namesColumn({ urlColumn, weightColumn = NO_WEIGHT }: ColumnChoice): boolean {
  return urlColumn !== undefined || weightColumn.toLowerCase() !== NO_WEIGHT;
}

/** A list is a table if it has a heading, if a column is chosen, or if its rows cannot be URLs. */
export function layoutOf(lines: readonly string[], choice: ColumnChoice): ListLayout {
  const start = lines.findIndex(holdsUrl);
  if (start < 0) return layoutWithoutUrls(lines);
  const above = lines.slice(0, start);
  const rows = lines.slice(start).filter(holdsUrl);
  for (const separator of SEPARATORS) {
    const cells = rows.map((line) => roughCells(line, separator));
    const at = headingLine(above, separator, cells[0]!.findIndex(isUrl));
    if (at < 0) continue;
    const split = cells.filter((row) => row.length > 1).length;
    const isWeighed = roughCells(above[at]!, separator).some(namesWeight);
    if (split * 2 > rows.length || (split > 0 && isWeighed))
      return { headLines: at + 1, table: tableOf(separator, above[at], rows, lines.slice(at + 1)) };
  }

  const isHeading = (line: string): boolean =>
    isTitle(line) || trimmed(line).toLowerCase() === choice.urlColumn?.toLowerCase();
  const headLines = above.findLastIndex(isHeading) + 1;
  const isInEachRow = (separator: string): boolean => rows.every((row) => row.includes(separator));
  const separator = clearSeparator(rows[0]!);
  if (separator !== undefined && isInEachRow(separator))
    return { headLines, table: tableOf(separator, undefined, rows) };
  const heading = above[headLines - 1];
  const isOneColumn = heading !== undefined && (namesUrls(heading) || !isTitle(heading));
  if (namesColumn(choice)) {
    const between = isOneColumn ? undefined : SEPARATORS.find(isInEachRow);
    return { headLines, table: tableOf(between ?? "\t", between ? undefined : heading, rows) };
  }
  if (!isOneColumn && separator === undefined && allEndInNumbers(rows)) throw ambiguous(rows[0]!);
  return { headLines, table: null };
}

/** Such lines may be paths that lack their slash, or an export of something else than pages. */
function layoutWithoutUrls(lines: readonly string[]): ListLayout {
  const at = lines.findIndex((line) => !isBlankOrComment(line));
  const first = lines[at] ?? "";
  const separator = SEPARATORS.find((each) => first.includes(each));
  if (separator === undefined || isMistypedUrl(first)) return { headLines: 0, table: null };
  return { headLines: at + 1, table: tableOf(separator, first, []) };
}

/** The last line of words, so that a row of totals under the heading is not taken for it. */
function headingLine(above: readonly string[], separator: string, urlAt: number): number {
  const candidates = above.map((line) => {
    // Some tools head the column of row numbers with `#`.
    const isComment = isBlankOrComment(line) && !line.startsWith(`#${separator}`);
    const cells = isComment ? [] : roughCells(line, separator);
    const cell = cells[urlAt] ?? "";
    const isOfRow = isMistypedUrl(cell) || isNoPath(cell) || standsForNoPage(cell);
    return cells.length > 1 && !isOfRow ? cells : null;
  });
  const inWords = candidates.findLastIndex((cells) => cells !== null && !cells.some(isNumber));
  return inWords >= 0 ? inWords : candidates.findIndex((cells) => namesUrls(cells?.[urlAt] ?? ""));
}

/** One unknown word may be a path that lacks its slash, so it is not passed over. */
function isTitle(line: string): boolean {
  const text = trimmed(line);
  if (isBlankOrComment(text) || isMistypedUrl(text)) return false;
  return /\s|^sep=/.test(text) || namesUrls(text);
}

/** `lines` are those of the `body` that hold a URL. */
function tableOf(
  separator: string,
  heading: string | undefined,
  lines: readonly string[],
  body: readonly string[] = [],
): Table {
  const headings = heading === undefined ? [] : roughCells(heading, separator);
  const rows = lines.map((line) => roughCells(line, separator));
  const spare = rows.every((row) => row.at(-1) === "") ? 1 : 0;
  const width =
    headings.length > 0 ? headings.length + spare : Math.min(...rows.map((row) => row.length));
  // A tab cannot be part of a URL, and so cannot make a row too wide.
  return {
    separator,
    headings,
    rows,
    rowsWithoutUrl: body
      .filter((line) => !holdsUrl(line) && !isBlankOrComment(line))
      .map((line) => roughCells(line, separator))
      .filter((row) => row.length === headings.length),
    width: separator === "\t" ? Number.POSITIVE_INFINITY : width,
    isQuoted: heading !== undefined && trimmed(heading).startsWith('"'),
  };
}

/** The separator of a line that cannot be one URL, and whose URL cannot have been cut by it. */
function clearSeparator(line: string): string | undefined {
  const text = line.trim();
  return SEPARATORS.find((separator) => {
    if (!line.includes(separator)) return false;
    const cells = roughCells(line, separator);
    const at = cells.findIndex(isUrl);
    if (at < 0 || cells.length < 2) return false;
    if (separator === "\t") return text.includes("\t");
    if (text.includes(`"${cells[at]}"`)) return true;
    const rest = cells.slice(at + 1);
    const endsInNumbers = rest.every((cell) => cell === "" || isNumber(cell));
    return endsInNumbers && (at > 0 || rest.some(isPercentage));
  });
}

function allEndInNumbers(rows: readonly string[]): boolean {
  if (!rows.every((line) => /^[^"].*[,;|] *\d[\d.]*$/.test(line.trim()))) return false;
  const widths = new Set(rows.map((line) => line.split(ANY_SEPARATOR).length));
  return rows.length === 1 ? !NUMBERS_IN_URL.test(rows[0]!) : widths.size === 1;
}

/** The URL on a line that stands in no table. Throws if the line may be a row of one. */
export function urlOnLine(line: string): string {
  const text = trimmed(line);
  if (!/[\t;,|" ]/.test(text)) return text;
  // A spreadsheet quotes a cell that holds a comma.
  const quoted = /^"((?:[^"]|"")*)"$/.exec(text)?.[1];
  if (quoted !== undefined) return trimmed(quoted.replaceAll('""', '"'));
  const separator = clearSeparator(text);
  const [url, other] = separator ? roughCells(text, separator).filter(isUrl) : [];
  if (url !== undefined && other === undefined) return url;
  const signs = [/\t|^"|[,;] *"|[,;]$/, NUMBER_AFTER_THE_END, TEXT_AFTER_THE_END, PERCENTAGE];
  // The host's own ending, as in `example.com`, is no sign.
  const path = text.replace(/^https?:\/\/[^/,;|]*(?=\/)/i, "");
  if (joinsUrls(text) || signs.some((sign) => sign.test(path))) throw ambiguous(text);
  return text;
}

/** Whether a separator starts another URL. In a query, it does so only before a URL of the same site. */
function joinsUrls(text: string): boolean {
  const [start, ...query] = text.replace(QUERY_OF_URLS, "").split("?");
  if (holdsSeveralUrls(start!, ANY_SEPARATOR)) return true;
  const siteOf = (url: string) =>
    /^(?:https?:\/\/)?(?:www\.)?([^/]*)/i.exec(url)![1]!.toLowerCase();
  const [, ...later] = query.join("?").split(ANY_SEPARATOR);
  return later.some((part) => isUrl(part) && siteOf(part) === siteOf(start!));
}

function ambiguous(line: string): InputError {
  const doubt = `${quote(trimmed(line))} may be one URL, or a URL and other columns. If it is one URL, put it in double quotes, and if it is several, put each on its own line.`;
  const separator = SEPARATORS.find((each) => line.includes(each));
  return separator === undefined
    ? new InputError(`${doubt} If not, put tabs or commas between the columns.`)
    : new ColumnQuestion(doubt, "urlColumn", roughCells(line, separator));
}
