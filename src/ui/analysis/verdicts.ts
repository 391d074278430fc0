// The table of Test URLs, and the reasons for one of its verdicts.

import { SELECTOR, STAR } from "../../engine/core/agent-names.js";
import { CATALOGUE, crawlerNamed, crawlersIn } from "../../engine/crawlers/catalogue.js";
import { type Category, type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { everyone, tokenCrawler } from "../../engine/crawlers/select.js";
import { nearest } from "../../engine/diagnostics/wording.js";
import { type CheckResult, check } from "../../engine/verdicts/check.js";
import { buildMatrix, type MatrixRow, namedPaths } from "../../engine/verdicts/matrix.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Words } from "../../report/blocks.js";
import { matrixCaveats } from "../../report/matrix/wording.js";
import { type ListQuestion, type SiteList, siteList } from "./url-list.js";

/** One cell of the table, for one of the crawlers that share it. */
export type ChosenCell = { bot: string; path: string };

export type Question = ListQuestion & {
  category: Category | "all";
  /** A part of a crawler's name, or else any token. */
  search: string;
  /** Keeps only the paths that are denied to one crawler's column, or to any column if true. */
  deniedFor: string | boolean;
  mostRows: number;
  choice: ChosenCell | null;
};

/** Crawlers that get the same verdict on every path, and how many of all paths they are denied. */
type GridColumn = MatrixRow & { denied: number };

export type Explanation = CheckResult & {
  /** The User-agent lines that chose the group. */
  groupLines: number[];
  /** The one of them under which the deciding rule stands. */
  groupLine: number | undefined;
  /** Those lines and the matching rules, by number, as the file spells them. */
  lineTexts: Map<number, string>;
};

export type Verdicts = Omit<SiteList, "paths"> & {
  notices: string[];
  /** How many paths were judged, and how many of them are denied to some column. */
  total: number;
  denied: number;
  /** The question's filter, with a column called by its first crawler. False if it is gone. */
  deniedFor: Question["deniedFor"];
  /** The paths that are shown. The URLs of other hosts follow them. */
  paths: string[];
  hiddenRows: number;
  columns: GridColumn[];
  hiddenColumns: number;
  caveats: Words[];
  /** Set where the name that was typed is not in the catalogue. */
  unknown: { name: string; meant: string | undefined } | null;
  /** Null unless the chosen cell is in the table. */
  explanation: Explanation | null;
};

const ANY_OTHER: Crawler = { name: "Any other crawler", tokens: [STAR] };
const MOST_COLUMNS = 24;
/** A shorter name is often two letters from another that has nothing to do with it. */
const LEAST_LENGTH_FOR_TWO_TYPOS = 8;

/** Without a list, it judges the paths that the file names. */
export function verdictsOn(file: RobotsFile, question: Question): Verdicts {
  const { urls, mostRows, choice } = question;
  const crawlers = crawlersFor(file, question);
  const list = siteList(file, question);
  const all = urls.trim() ? list.paths : namedPaths(file);
  const matrix = buildMatrix(file, crawlers, all, 0);
  const sets = matrix.rows.map(({ crawlers }) => {
    const rules = file.rulesFor(crawlers[0]!);
    return { crawlers, denied: all.filter((path) => !rules.isAllowed(path)) };
  });
  const deniedToAny = new Set(sets.flatMap(({ denied }) => denied));
  const filtering = sets.find((set) =>
    set.crawlers.some(({ name }) => name === question.deniedFor),
  );
  const deniedFor = filtering ? filtering.crawlers[0]!.name : question.deniedFor === true;
  const kept = filtering?.denied ?? all.filter((path) => !deniedFor || deniedToAny.has(path));
  const others = deniedFor ? [] : list.elsewhere;

  const paths = kept.slice(0, mostRows);
  const elsewhere = others.slice(0, mostRows - paths.length);
  const columns = sets.slice(0, MOST_COLUMNS).map(({ crawlers, denied }) => ({
    ...buildMatrix(file, crawlers, paths).rows[0]!,
    denied: denied.length,
  }));
  const crawler = crawlers.find(({ name }) => name === choice?.bot);
  const path = paths.find((each) => each === choice?.path);
  return {
    ...list,
    notices: file.notices,
    total: all.length,
    denied: deniedToAny.size,
    deniedFor,
    paths,
    elsewhere,
    hiddenRows: kept.length + others.length - paths.length - elsewhere.length,
    columns,
    hiddenColumns: sets.length - columns.length,
    // The caveat on omitted paths tells of command-line options; here they have a button.
    caveats: matrixCaveats({ ...matrix, rows: columns, omittedPaths: 0 }),
    unknown: unknownName(question.search.trim(), crawlers),
    explanation: crawler && path ? explain(file, crawler, path) : null,
  };
}

function explain(file: RobotsFile, crawler: Crawler, path: string): Explanation {
  const result = check(file, crawler, path);
  const groupLines = file.rulesFor(crawler).choice.agentLines.map(({ line }) => line);
  const lines = [...groupLines, ...result.matches.map(({ line }) => line)];
  const lineTexts = new Map(lines.map((line) => [line, file.lineText(line).split("#")[0]!.trim()]));
  const groupLine = groupLines.findLast((line) => line < (result.rule?.line ?? 0)) ?? groupLines[0];
  return { ...result, groupLines, groupLine, lineTexts };
}

function crawlersFor(file: RobotsFile, { category, search }: Question): Crawler[] {
  const typed = search.trim();
  const isSought = ({ name }: Crawler): boolean => name.toLowerCase().includes(typed.toLowerCase());
  const all = everyone([file.robots()]).with(-1, ANY_OTHER);
  if (!all.some(isSought)) return SELECTOR.test(typed) ? [] : [tokenCrawler(typed)];
  return (category === "all" ? all : crawlersIn(category)).filter(isSought);
}

function unknownName(typed: string, [only, ...more]: readonly Crawler[]): Verdicts["unknown"] {
  if (only === undefined || more.length > 0 || only.category !== undefined) return null;
  if (only === ANY_OTHER || typed === STAR) return null;
  const { name } = only;
  const typos = name.length < LEAST_LENGTH_FOR_TWO_TYPOS ? 1 : 2;
  return { name, meant: crawlerNamed(name)?.name ?? nearest(name, namesOf(CATALOGUE), typos) };
}
