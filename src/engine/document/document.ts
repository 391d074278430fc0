import { namesOfGroup } from "../core/agent-names.js";
import { DIALECTS } from "../core/dialect.js";
import type { Key } from "../core/keys.js";
import { WHOLE_SITE } from "../core/pattern.js";
import { type LineForm, LineScanner } from "../core/scanner.js";
import type { DialectName } from "../core/types.js";
import type { Range, TextEdit } from "../diagnostics/diagnostic.js";

export type Line = {
  number: number;
  /** Its offset in the file's text. */
  start: number;
  /** The whole line, with its comment and without its line end. */
  text: string;
  /** LF, CRLF or CR. It is empty on a last line that has none. */
  lineEnd: string;
  form: LineForm;
  key: Key | null;
  misspelt: boolean;
  /** The key as written. On a malformed line it is all that stands before the comment. */
  keyText: string;
  /** Offsets into `text`. */
  keyOffset: number;
  valueOffset: number;
  value: string;
  /** What follows the `#`, or null if there is none. */
  comment: string | null;
};

/** User-agent lines that stand together, and the first other field below them. */
export type AgentBlock = { agents: Line[]; firstField?: Line };

export type DocumentGroup = {
  agents: Line[];
  /** There are several where a line such as Crawl-delay stands between the User-agent lines. */
  blocks: AgentBlock[];
  /** The Allow and Disallow lines, the empty ones too. */
  rules: Line[];
  /** Every line from the first User-agent up to the next group, with blank lines and comments. */
  lines: Line[];
};

/** User-agent lines that look like a group of their own, but take the rules of the next. */
export type RunOn = Required<AgentBlock> & {
  /** The User-agent line that the rules were written for. */
  into: Line;
  rules: Line[];
};

/** Crawlers differ in what they take for a key, and so in where they see groups end. */
export type DocumentReading = { dialect?: DialectName; dropMisspelt?: boolean };

/** A robots.txt as it is written. The byte order mark and the lines add up to the whole text. */
export class RobotsDocument {
  readonly text: string;
  readonly byteOrderMark: string;
  readonly lines: readonly Line[];
  readonly groups: readonly DocumentGroup[];
  /** The first line that only a tolerant crawler reads. */
  readonly firstMisspelt: Line | undefined;
  #groupsByLine: Map<number, DocumentGroup> | undefined;
  #newLineEnd: string | undefined;

  constructor(text: string, { dialect = "rfc9309", dropMisspelt = false }: DocumentReading = {}) {
    this.text = text;
    this.lines = scanLines(text, dialect);
    this.byteOrderMark = text.slice(0, this.lines[0]?.start);
    this.firstMisspelt = this.lines.find((line) => line.misspelt);
    this.groups = findGroups(this.lines.filter((line) => !(dropMisspelt && line.misspelt)));
  }

  /** The kinds of line end in the file, the commonest first. New lines should get that one. */
  get lineEnds(): [string, ...string[]] {
    const totals = new Map<string, number>();
    for (const { lineEnd } of this.lines) totals.set(lineEnd, (totals.get(lineEnd) ?? 0) + 1);
    totals.delete("");
    const [first = "\n", ...rest] = [...totals.keys()].sort(
      (a, b) => totals.get(b)! - totals.get(a)!,
    );
    return [first, ...rest];
  }

  /** The group that a line stands in, unless it stands above them all. */
  groupAt(lineNumber: number): DocumentGroup | undefined {
    this.#groupsByLine ??= new Map(
      this.groups.flatMap((group) => group.lines.map(({ number }) => [number, group] as const)),
    );
    return this.#groupsByLine.get(lineNumber);
  }

  /** An edit that adds lines below a line, or at the top if its number is 0. */
  insertion(belowLine: number, lines: readonly string[]): TextEdit {
    this.#newLineEnd ??= this.lineEnds[0];
    const lineEnd = this.#newLineEnd;
    const above = this.lines[belowLine - 1];
    if (above?.lineEnd === "") {
      const end = above.text.length;
      return { range: rangeIn(above, end, end), text: lineEnd + lines.join(lineEnd) };
    }
    const line = belowLine + 1;
    const text = lines.map((each) => each + lineEnd).join("");
    return { range: { line, column: 1, endLine: line, endColumn: 1 }, text };
  }

  /** An edit that takes a line out, with its line end. */
  removal({ number }: Line): TextEdit {
    return { range: { line: number, column: 1, endLine: number + 1, endColumn: 1 }, text: "" };
  }

  /** The text with these edits made and all else as it was. Throws if two of them overlap. */
  edited(edits: readonly TextEdit[]): string {
    const spans = edits
      .map(({ range, text }) => ({
        line: range.line,
        start: this.#offsetOf(range.line, range.column),
        end: this.#offsetOf(range.endLine, range.endColumn),
        text,
      }))
      .sort((a, b) => a.start - b.start || a.end - b.end);
    let result = "";
    let done = 0;
    for (const { line, start, end, text } of spans) {
      if (start < done) throw new RangeError(`Two edits overlap on line ${line}.`);
      result += this.text.slice(done, start) + text;
      done = end;
    }
    return result + this.text.slice(done);
  }

  /** A line past the last one stands for the end of the text. */
  #offsetOf(lineNumber: number, column: number): number {
    const line = this.lines[lineNumber - 1];
    return line === undefined ? this.text.length : line.start + column - 1;
  }
}

/** The names on a User-agent line. A name with spaces gives its first word, and then all of it. */
export function namesOn({ value }: Line): string[] {
  return namesOfGroup(value, DIALECTS.rfc9309);
}

/** A group with no Allow or Disallow would run on into the next. This ends it, and closes nothing. */
export const EMPTY_RULE = "Disallow:";

export function isRuleLine(line: Line): boolean {
  return line.key === "allow" || line.key === "disallow";
}

export function closesSite({ key, value }: Line): boolean {
  return key === "disallow" && WHOLE_SITE.test(value);
}

export function opensSite({ key, value }: Line): boolean {
  return key === "allow" && WHOLE_SITE.test(value);
}

/** A part of a line, by offsets into its text. By default, all from its key on. */
export function rangeIn(line: Line, start = line.keyOffset, end = line.text.length): Range {
  return { line: line.number, column: start + 1, endLine: line.number, endColumn: end + 1 };
}

export function runOnsOf({ blocks, rules }: DocumentGroup): RunOn[] {
  const into = blocks.at(-1)!.agents[0]!;
  return (rules.length === 0 ? [] : blocks.slice(0, -1)).map(({ agents, firstField }) => ({
    agents,
    firstField: firstField!,
    into,
    rules,
  }));
}

function scanLines(text: string, dialect: DialectName): Line[] {
  const scanner = new LineScanner(text, DIALECTS[dialect]);
  const lines: Line[] = [];
  while (scanner.next()) {
    const { start, end } = scanner;
    const lineText = text.slice(start, end);
    const hash = lineText.indexOf("#");
    lines.push({
      number: scanner.line,
      start,
      text: lineText,
      lineEnd: text.startsWith("\r\n", end) ? "\r\n" : text.charAt(end),
      form: scanner.form,
      key: scanner.key,
      misspelt: scanner.misspelt,
      keyText: text.slice(scanner.keyStart, scanner.keyEnd),
      keyOffset: scanner.keyStart - start,
      valueOffset: scanner.valueStart - start,
      value: scanner.value,
      comment: hash < 0 ? null : lineText.slice(hash + 1),
    });
  }
  return lines;
}

/** Only an Allow or a Disallow ends a run of User-agent lines. */
function findGroups(lines: readonly Line[]): DocumentGroup[] {
  const groups: DocumentGroup[] = [];
  for (const line of lines) {
    const isAgent = line.key === "user-agent";
    if (isAgent && groups.at(-1)?.rules.length !== 0)
      groups.push({ agents: [], blocks: [{ agents: [] }], rules: [], lines: [] });
    const group = groups.at(-1);
    if (group === undefined) continue;
    group.lines.push(line);
    if (isAgent) {
      if (group.blocks.at(-1)!.firstField !== undefined) group.blocks.push({ agents: [] });
      group.blocks.at(-1)!.agents.push(line);
      group.agents.push(line);
    } else if (isRuleLine(line) || line.form === "field") {
      group.blocks.at(-1)!.firstField ??= line;
      if (isRuleLine(line)) group.rules.push(line);
    }
  }
  return groups;
}
