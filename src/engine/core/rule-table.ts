import { type Dialect, folderOfIndexPage } from "./dialect.js";
import { escapeStrayBytes } from "./escapes.js";
import { detached, find } from "./source-text.js";
import type { Precedence, Rule } from "./types.js";

/** The id that stands for "no rule matches". */
export const NONE = -1;

/** Of two matching rules the one with the higher rank decides, and then the earlier one. */
type Ranking = (allows: boolean, score: number, position: number) => number;

// These exceed every position and every score that can occur in a file of the greatest size.
const POSITIONS = 2 ** 18;
const SCORES = 2 ** 22;

/** An Allow and a Disallow never have the same rank. */
export const PRECEDENCES: Readonly<Record<Precedence, Ranking>> = {
  longest: (allows, score) => score * 2 + (allows ? 1 : 0),
  first: (_allows, _score, position) => POSITIONS - position,
  last: (_allows, _score, position) => position + 1,
  allow: (allows, score) => score + (allows ? SCORES : 0),
  disallow: (allows, score) => score + (allows ? 0 : SCORES),
};

/**
 * A row is one number, which saves memory. From its lowest bits up, it holds the pattern's start in
 * the text, the length of its prefix, and the tag. These fill all 53 bits that a number has.
 */
enum Row {
  StartMask = 0x1ffffff,
  PrefixShift = 25,
  PrefixFactor = 1 << PrefixShift,
  /** The length is stored with 1 added, so that 0 can stand for the whole pattern. */
  LongestPrefix = 126,
  TagFactor = 2 ** 32,
}

/** A tag is the rule's line, shifted to make room for two flags. */
enum Tag {
  Allows = 1,
  /** The row is the folder that Google infers from the `index.htm` rule in the row before. */
  Inferred = 2,
}
const LINE_SHIFT = 2;

/** The rules from `first` up to, but not including, `end`. */
export type RuleRange = { first: number; end: number };

export function idsIn(spans: readonly RuleRange[]): number[] {
  const ids: number[] = [];
  for (const { first, end } of spans) for (let id = first; id < end; id++) ids.push(id);
  return ids;
}

/**
 * Rows grow in a borrowed array, as a `CellsBuilder`'s cells do. They cannot share its arrays: a row
 * is too large for a small integer, and V8 would then store every list as floats, which is slower.
 */
const spareRows: number[][] = [];
const MOST_SPARE_ROWS = 4096;

export class RuleTableBuilder {
  size = 0;
  #text = "";
  /** By id, each pattern that normalising changed, as it was written. */
  #respelt: string[] | null = null;
  readonly #rows = spareRows.pop() ?? [];
  readonly #dialect: Dialect;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** A caller who knows that the pattern is normal saves a pass over it by saying so. */
  add(allows: boolean, pattern: string, line: number, isNormal = false): void {
    const tag = (line << LINE_SHIFT) | (allows ? Tag.Allows : 0);
    this.#addRow(isNormal ? pattern : this.#normalise(pattern), tag);
    if (!allows || !this.#dialect.indexPageAllowsFolder) return;
    const folder = folderOfIndexPage(pattern);
    if (folder !== undefined) this.#addRow(this.#normalise(`${folder}$`), tag | Tag.Inferred);
  }

  #normalise(written: string): string {
    const pattern = this.#dialect.normalisePatterns(written);
    if (pattern === written) return pattern;
    this.#respelt ??= [];
    this.#respelt[this.size] = written;
    return pattern;
  }

  #addRow(pattern: string, tag: number): void {
    this.#rows[this.size++] = tag * Row.TagFactor + this.#text.length;
    this.#text += pattern;
  }

  build(ranking: Ranking): RuleTable {
    // A last row marks the end of the text. A copy of the rows has no spare room.
    this.#addRow("", 0);
    const respelt = this.#respelt === null ? "" : detached(this.#respelt.join("\n"));
    const text = detached(this.#text);
    const rows = this.#rows.slice(0, this.size);
    if (this.size <= MOST_SPARE_ROWS) spareRows.push(this.#rows);
    addPrefixLengths(rows, text);
    return new RuleTable(text, respelt, rows, ranking);
  }
}

/** Notes in the row of each pattern that has a star or a `$` how much comes before the first. */
function addPrefixLengths(rows: number[], text: string): void {
  // The next place of each is kept until it is passed, so that no stretch is searched twice.
  let star = -1;
  let dollar = -1;
  for (let id = 0, start = 0; id + 1 < rows.length; id++) {
    const end = rows[id + 1]! & Row.StartMask;
    if (star < start) star = text.startsWith("/*", start) ? start + 1 : find(text, "*", start);
    if (dollar < start) dollar = find(text, "$", start);
    const stop = Math.min(star, dollar);
    if (stop < end) rows[id]! += (Math.min(stop - start, Row.LongestPrefix) + 1) * Row.PrefixFactor;
    start = end;
  }
}

/** Every rule of a file, in one string and one array of numbers. A rule's id is its row. */
export class RuleTable {
  /** The normalised patterns, with nothing between them. */
  readonly text: string;
  readonly #rows: number[];
  /** A line for each rule: its pattern as written, or nothing where that is as in `text`. */
  readonly #respelt: string;
  readonly #ranking: Ranking;
  #respeltById: string[] | null = null;

  constructor(text: string, respelt: string, rows: number[], ranking: Ranking) {
    this.text = text;
    this.#respelt = respelt;
    this.#rows = rows;
    this.#ranking = ranking;
  }

  start(id: number): number {
    return this.#rows[id]! & Row.StartMask;
  }

  end(id: number): number {
    return this.start(id + 1);
  }

  length(id: number): number {
    return this.end(id) - this.start(id);
  }

  pattern(id: number): string {
    return this.text.slice(this.start(id), this.end(id));
  }

  /**
   * How many characters come before the pattern's first star or `$`. Where that comes very late,
   * this stops short of it, so what follows a prefix may start with plain text.
   */
  prefixLength(id: number): number {
    const stored = this.#rows[id]! >>> Row.PrefixShift;
    return stored === 0 ? this.length(id) : stored - 1;
  }

  allows(id: number): boolean {
    return (this.#tag(id) & Tag.Allows) !== 0;
  }

  hasDisallow({ first, end }: RuleRange): boolean {
    for (let id = first; id < end; id++) if (!this.allows(id)) return true;
    return false;
  }

  line(id: number): number {
    return this.#tag(id) >> LINE_SHIFT;
  }

  rank(id: number): number {
    return this.#ranking(this.allows(id), this.length(id), id);
  }

  /** Of two matching rules the one with the greater strength decides. No two are equal. */
  strength(id: number): number {
    return this.rank(id) * POSITIONS - id;
  }

  rule(id: number): Rule {
    this.#respeltById ??= escapeStrayBytes(this.#respelt).split("\n");
    const writtenId = this.#isInferred(id) ? id - 1 : id;
    return {
      type: this.allows(id) ? "allow" : "disallow",
      pattern: this.#respeltById[writtenId] || this.pattern(writtenId),
      line: this.line(id),
      score: this.length(id),
    };
  }

  /** The rules with these ids, in that order, and one for each line. */
  rules(ids: readonly number[]): Rule[] {
    const among = new Set(ids);
    return ids
      .filter((id) => !(this.#isInferred(id) && among.has(id - 1)))
      .map((id) => this.rule(id));
  }

  #isInferred(id: number): boolean {
    return (this.#tag(id) & Tag.Inferred) !== 0;
  }

  #tag(id: number): number {
    return ((this.#rows[id] ?? 0) / Row.TagFactor) | 0;
  }
}
