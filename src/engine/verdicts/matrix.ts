import { plainPathOf } from "../analysis/index.js";
import type { AgentRules } from "../core/agent-rules.js";
import { groupBy, remember } from "../core/collections.js";
import { escapeStrayBytes } from "../core/escapes.js";
import type { Verdict } from "../core/types.js";
import { type Crawler, wellKnownFirst } from "../crawlers/crawler.js";
import { InputError } from "../diagnostics/input-error.js";
import { grouped } from "../diagnostics/wording.js";
import { isRuleLine } from "../document/document.js";
import type { RobotsFile } from "./robots-file.js";
import { MOST_RULES, rulesKey } from "./summary.js";
import { MAX_URL_LENGTH } from "./typed-url.js";
import { licensesFor, type StatedUsage, statedUsage } from "./usage.js";

export type Cell = {
  allowed: boolean;
  /** True if it is disputed for any crawler of the row. */
  disputed: boolean;
  /** The deciding lines; crawlers of one row may have different ones. */
  lines: number[];
};

/** Crawlers that get the same verdict on every path, those left out included. */
export type MatrixRow = {
  crawlers: Crawler[];
  /** The groups that they follow; null stands for none. */
  groups: (string | null)[];
  cells: Cell[];
};

export type Matrix = {
  source: string;
  notices: string[];
  paths: string[];
  omittedPaths: number;
  /** The largest first. */
  rows: MatrixRow[];
  /** The crawlers that are given a Crawl-delay, by its length. */
  crawlDelays: { seconds: number; crawlers: Crawler[] }[];
  usage: StatedUsage[];
  licenses: string[];
};

/** A path that is open to all says less, so it gets a place this much less often. */
const OPEN_PATH_WAIT = 5;

/** `maxPaths` may depend on the number of rows, which is known only once all paths are judged. */
export function buildMatrix(
  file: RobotsFile,
  crawlers: readonly Crawler[],
  paths: readonly string[],
  maxPaths: number | ((rows: number) => number) = Number.POSITIVE_INFINITY,
): Matrix {
  const readerOf = (crawler: Crawler): AgentRules => file.sharedRulesFor(crawler);
  // A file may ban thousands of names in a group each, and one answer then does for them all.
  const byRules = new Map<string | AgentRules, string>();
  const byReader = new Map<AgentRules, string>();
  const verdictsOf = (reader: AgentRules): string =>
    remember(byRules, meaningOf(reader), () =>
      paths.map((path) => (reader.isAllowed(path) ? "y" : "n")).join(""),
    );
  const folds = groupBy(crawlers, (crawler) =>
    remember(byReader, readerOf(crawler), () => verdictsOf(readerOf(crawler))),
  );
  const shown = choosePaths(
    paths,
    [...folds.keys()],
    typeof maxPaths === "number" ? maxPaths : maxPaths(folds.size),
  );
  const rows = [...folds.values()].map((members) => {
    const readers = [...new Set(members.map(readerOf))];
    return {
      crawlers: wellKnownFirst(members, (crawler) => crawler),
      groups: [...new Set(members.map((crawler) => file.rulesFor(crawler).group))],
      cells: shown.map((path) => toCell(readers.map((reader) => reader.explain(path)))),
    };
  });
  return {
    source: file.label,
    notices: file.notices,
    paths: shown,
    omittedPaths: paths.length - shown.length,
    crawlDelays: [...groupBy(crawlers, (crawler) => file.rulesFor(crawler).crawlDelay)].flatMap(
      ([seconds, members]) => (seconds === undefined ? [] : [{ seconds, crawlers: members }]),
    ),
    usage: statedUsage(file, crawlers),
    licenses: licensesFor(file, crawlers),
    rows: rows.sort((a, b) => b.crawlers.length - a.crawlers.length),
  };
}

/** To spell out a longer list of rules would cost as much as it saves. */
const MOST_RULES_COMPARED = 100;

/** Equal only for readers that give the same verdicts. */
function meaningOf(reader: AgentRules): string | AgentRules {
  if (reader.matcher.size > MOST_RULES_COMPARED) return reader;
  return [reader.reading.dialect.name, reader.outcome, rulesKey(reader)].join("\n");
}

/** Each different set of rules is asked about every path, so their number bounds the work. */
const MOST_RULE_SETS = 1000;

/** Throws if the crawlers follow more rules than a matrix can work through. */
export function checkMatrixSize(file: RobotsFile, crawlers: readonly Crawler[]): void {
  const readers = [...new Set(crawlers.map((crawler) => file.sharedRulesFor(crawler)))];
  const tooMany = (what: string): InputError =>
    new InputError(
      `These crawlers follow more than ${what}, which is too many for one matrix. Choose fewer with -b or -c.`,
    );
  if (readers.reduce((sum, { matcher }) => sum + matcher.size, 0) > MOST_RULES)
    throw tooMany(`${grouped(MOST_RULES)} rules in all`);
  if (new Set(readers.map(meaningOf)).size > MOST_RULE_SETS)
    throw tooMany(`${grouped(MOST_RULE_SETS)} different sets of rules`);
}

/** Keeps every distinct way in which the rows differ before it keeps a second path of any. */
function choosePaths(paths: readonly string[], verdictRows: string[], most: number): string[] {
  const columnOf = (at: number): string => verdictRows.map((row) => row[at]).join("");
  const turns = [...groupBy(paths.keys(), columnOf)].flatMap(([column, alike]) =>
    alike.map((at, turn) => ({ at, turn: column.includes("n") ? turn : turn * OPEN_PATH_WAIT })),
  );
  return turns
    .sort((a, b) => a.turn - b.turn || a.at - b.at)
    .slice(0, most)
    .sort((a, b) => a.at - b.at)
    .map(({ at }) => paths[at]!);
}

function toCell(verdicts: Verdict[]): Cell {
  const lines = new Set(verdicts.flatMap(({ rule }) => (rule === null ? [] : [rule.line])));
  return {
    allowed: verdicts[0]!.allowed,
    disputed: verdicts.some((verdict) => verdict.disputed),
    lines: [...lines].sort((a, b) => a - b),
  };
}

/** `/`, then a plain path for each pattern in the file, in file order: `/*.pdf$` gives `/page.pdf`. */
export function namedPaths(file: RobotsFile): string[] {
  const paths = file.lines
    .filter(isRuleLine)
    .flatMap((line) => plainPathOf(escapeStrayBytes(line.value)) ?? []);
  return [...new Set(["/", ...paths.filter((path) => path.length <= MAX_URL_LENGTH)])];
}
