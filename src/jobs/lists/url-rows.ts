// The one reader of lists and exports of URLs, for files and for pasted text.

import { InputError } from "../../engine/diagnostics/input-error.js";
import { count, quote } from "../../engine/diagnostics/wording.js";
import { LINE_BREAK, MAX_LINE_LENGTH } from "../traffic/lines.js";
import type { ColumnChoice, Weight } from "./columns.js";
import {
  ColumnQuestion,
  columnNames,
  countIn,
  HOST_HEADING,
  NoUrlColumn,
  standsForNoPage,
  urlColumnOf,
  weightOf,
} from "./columns.js";
import type { Table } from "./list-layout.js";
import {
  ANY_SEPARATOR,
  cellsOf,
  hidesRows,
  holdsUrl,
  isBlankOrComment,
  layoutOf,
  urlOnLine,
} from "./list-layout.js";
import {
  completed,
  holdsSeveralUrls,
  isMistypedUrl,
  isUrl,
  type ListedUrl,
  listedUrl,
} from "./listed-url.js";
import { Periods } from "./periods.js";

export type RowProblem = {
  line: number;
  /**
   * What it is about. `row`: this row alone. `no-urls`: the table, which has no column of URLs.
   * `url-column`: which column holds them. `weight-column`: the weights, while the URLs are read.
   */
  about: "row" | "no-urls" | "url-column" | "weight-column";
  message: string;
  /** Set where choosing a column would settle it. */
  question?: Pick<ColumnQuestion, "option" | "columns">;
};

/** A table's columns, and those that are read. */
type Columns = { names: readonly string[]; urlAt: number; weight: Weight | undefined };

export type UrlRows = {
  urls: ListedUrl[];
  problems: RowProblem[];
  /** Absent where the list is no table. */
  columns?: Columns;
  /** On the list as a whole, as far as it is read. */
  notices: string[];
};

/** The text of one row, and the number of its first line. */
type Row = { line: number; text: string };

/** How many lines a title may take, and how many rows show the layout. */
const SAMPLE_LINES = 100;

export const IS_WORKBOOK = "it is a workbook. Save its sheet of pages as CSV, and give that";

const UNCLOSED_QUOTE = "A quote on this line is never closed. Close it, or delete it.";
const SWALLOWING_QUOTE =
  "A quote on this line is closed only in a later row, and would hide the rows between. Delete it, or put its cell on one line.";

/** Reads pasted text. A row that cannot be read is reported, and hides no other. */
export function parseUrlList(text: string, choice: ColumnChoice = {}): UrlRows {
  return new UrlRowReader(choice).read(text.split(LINE_BREAK), true);
}

/** Takes a list's lines in any number of batches, and holds no more than its first few. */
export class UrlRowReader {
  readonly #choice: ColumnChoice;
  #stage: "sampling" | "reading" | "stopped" = "sampling";
  /** Absent for one URL a line. */
  #table: (Table & Columns & { hostAt: number }) | undefined;
  #sample: string[] = [];
  #firstUrlLine = -1;
  #linesRead = 0;
  /** A row with a cell that goes on in the next line. */
  #open: Row | null = null;
  #rows: UrlRows = { urls: [], problems: [], notices: [] };
  readonly #periods = new Periods();

  constructor(choice: ColumnChoice) {
    this.#choice = choice;
  }

  /** The rows that these lines complete. */
  read(lines: readonly string[], areLast = false): UrlRows {
    this.#rows = { ...this.#rows, urls: [], problems: [] };
    for (const line of lines) {
      if (this.#stage === "sampling") this.#addToSample(line);
      else this.#readLine(line);
    }
    if (areLast && this.#stage === "sampling") this.#readSample();
    if (areLast && this.#open !== null) this.#readApart(this.#open, UNCLOSED_QUOTE);
    return this.#rows;
  }

  #addToSample(line: string): void {
    if (this.#sample.length === 0 && line.trim() === "") {
      this.#linesRead++;
      return;
    }
    const isFirstUrl = this.#firstUrlLine < 0 && holdsUrl(line);
    if (isFirstUrl) this.#firstUrlLine = this.#sample.length;
    this.#sample.push(line);
    // A plain list needs no more look, so whoever types one gets each answer at once.
    const isPlain = isFirstUrl && this.#sample.length === 1 && !ANY_SEPARATOR.test(line);
    const isFull = this.#sample.length >= Math.max(this.#firstUrlLine, 0) + SAMPLE_LINES;
    if (isPlain || isFull || line.length > MAX_LINE_LENGTH) this.#readSample();
  }

  #readSample(): void {
    const sample = this.#sample.splice(0);
    let headLines = 0;
    this.#stage = "stopped";
    const line = this.#linesRead + Math.max(this.#firstUrlLine, 0) + 1;
    this.#reporting(line, () => {
      const layout = layoutOf(sample, this.#choice);
      if (layout.table !== null) this.#takeTable(layout.table, line);
      headLines = layout.headLines;
      this.#stage = "reading";
    });
    for (const [at, text] of sample.entries()) {
      const isHead = at < headLines && !(this.#table === undefined && isMistypedUrl(text.trim()));
      this.#readLine(isHead ? "" : text);
    }
  }

  #takeTable(table: Table, line: number): void {
    const columns: Columns = {
      names: columnNames(table),
      urlAt: urlColumnOf(table, this.#choice),
      weight: undefined,
    };
    this.#reporting(line, () => {
      columns.weight = weightOf(table, this.#choice);
    });
    const hostAt = table.headings.findIndex((heading) => HOST_HEADING.test(heading));
    this.#table = { ...table, ...columns, hostAt };
    this.#rows.columns = columns;
  }

  #readLine(line: string): void {
    const number = ++this.#linesRead;
    if (this.#stage === "stopped") return;
    if (this.#open === null && isBlankOrComment(line)) {
      if (line.includes("#")) this.#periods.seeComment(number);
      return;
    }
    if (this.#open !== null) this.#continueRow(this.#open, line);
    else this.#startRow({ line: number, text: line });
  }

  #startRow(row: Row): void {
    this.#reporting(row.line, () => {
      if (row.text.length > MAX_LINE_LENGTH)
        throw new InputError("This line is over 1 MiB. Put one URL on each line.");
      if (this.#table === undefined) return void this.#add(urlOnLine(row.text), 1);
      const cells = cellsOf(row.text, this.#table.separator);
      if (cells === null) this.#open = row;
      else if (cells.length === 0) throw new InputError(UNCLOSED_QUOTE);
      else this.#readRow(row, cells);
    });
  }

  #continueRow(open: Row, line: string): void {
    const { separator, headings, width, urlAt, isQuoted } = this.#table!;
    const row = { line: open.line, text: `${open.text}\n${line}` };
    const cells = line.includes('"') ? cellsOf(row.text, separator) : null;
    if (cells === null) {
      this.#open = row;
      if (row.text.length > MAX_LINE_LENGTH) this.#readApart(row, UNCLOSED_QUOTE);
      return;
    }
    this.#open = null;
    const mayBeStray = !(isQuoted && open.text.startsWith('"'));
    const joinsRows =
      cells[urlAt]?.includes("\n") ||
      cells.slice(headings.length || width).some(Boolean) ||
      (mayBeStray && hidesRows(row.text, separator));
    if (cells.length === 0) this.#readApart(row, UNCLOSED_QUOTE);
    else if (joinsRows) this.#readApart(row, SWALLOWING_QUOTE);
    else this.#reporting(row.line, () => this.#readRow(row, cells));
  }

  /** Reports the stray quote in a row's first line, and reads each line that it took in by itself. */
  #readApart({ line, text }: Row, message: string): void {
    this.#open = null;
    this.#rows.problems.push({ line, about: "row", message });
    for (const [at, each] of text.split("\n").entries()) {
      if (at === 0 || isBlankOrComment(each)) continue;
      this.#startRow({ line: line + at, text: each });
      if (this.#open !== null) this.#readApart(this.#open, UNCLOSED_QUOTE);
    }
  }

  #readRow(row: Row, cells: readonly string[]): void {
    const table = this.#table!;
    const { headings, width, urlAt, hostAt } = table;
    const cell = cells[urlAt] ?? "";
    const isUrlElsewhere =
      cells.length < headings.length
        ? standsForNoPage(cell) && holdsUrl(row.text)
        : headings.length > 0 && cells.slice(headings.length).some(isUrl);
    if (!isUrlElsewhere && standsForNoPage(cell)) return;
    if (!isUrlElsewhere && cell === headings[urlAt]) {
      this.#periods.seeHeading(row.line);
      return;
    }
    if (cells.length > width || isUrlElsewhere) {
      const advice =
        cells.length < headings.length
          ? "Look for a missing cell or a stray quote."
          : table.separator === "\t"
            ? "Put each URL in a row of its own."
            : `If a URL or a number holds a "${table.separator}", put it in double quotes.`;
      throw new InputError(
        `This row has ${count(cells.length, "column")}, where the table has ${headings.length || width}. ${advice}`,
      );
    }
    const typed = cells.length < headings.length && cells.length === 1 ? urlOnLine(row.text) : cell;
    const host = typed.startsWith("/") ? cells[hostAt] : undefined;
    const url = this.#add(
      host && !standsForNoPage(host) ? `https://${host}${typed}` : typed,
      table.weight ? 0 : 1,
    );
    if (table.weight) url.weight = this.#weigh(url, cells[table.weight.at] ?? "", row.line);
  }

  #weigh({ typed }: ListedUrl, cell: string, line: number): number {
    const { weight, names } = this.#table!;
    if (this.#periods.isPastFirst) return 0;
    if (this.#periods.startsSecond(typed)) {
      const doubt =
        "The list holds several tables, as for two periods, and only the first can be weighed.";
      this.#rows.notices.push(
        `${doubt} The rows from line ${line} on are judged, but weigh nothing.`,
      );
      if (this.#choice.weightColumn !== undefined) return 0;
      throw new ColumnQuestion(doubt, "weightColumn", names);
    }
    const amount = countIn(cell);
    if (amount !== undefined) return amount;
    const doubt = `${quote(cell)} is no number of ${weight!.unit ?? quote(weight!.name)}. Write it like 1234.`;
    throw new ColumnQuestion(doubt, "weightColumn", names);
  }

  #add(typed: string, weight: number): ListedUrl {
    if (typed.includes("\0"))
      throw new InputError("This looks like UTF-16. Save the list as UTF-8.");
    if (typed.includes("\t"))
      throw new InputError("A quote on this line joins the URL to other cells. Delete it.");
    if (holdsSeveralUrls(typed, /\s+/))
      throw new InputError(`${quote(typed)} holds several URLs. Put each on its own line.`);
    const url = listedUrl(completed(typed), weight);
    this.#rows.urls.push(url);
    return url;
  }

  #reporting(line: number, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#rows.problems.push({ line, message: error.message, ...subjectOf(error) });
    }
  }
}

function subjectOf(error: InputError): Pick<RowProblem, "about" | "question"> {
  if (!(error instanceof ColumnQuestion)) return { about: "row" };
  const { option, columns } = error;
  const about = option === "urlColumn" ? "url-column" : "weight-column";
  return { about: error instanceof NoUrlColumn ? "no-urls" : about, question: { option, columns } };
}
