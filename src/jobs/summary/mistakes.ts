// Lint's findings, told by what they do to crawlers and not by their form.

import { STAR } from "../../engine/core/agent-names.js";
import { groupBy } from "../../engine/core/collections.js";
import { ruleText } from "../../engine/core/keys.js";
import { encodeSource } from "../../engine/core/source-text.js";
import { crawlerNamed } from "../../engine/crawlers/catalogue.js";
import { crawlerWords } from "../../engine/crawlers/wording.js";
import type { Code } from "../../engine/diagnostics/codes.js";
import { bySeverity, type TextEdit } from "../../engine/diagnostics/diagnostic.js";
import { capitalised, quote } from "../../engine/diagnostics/wording.js";
import { isRuleLine, rangeIn } from "../../engine/document/document.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type NamedPath, widestFirst } from "../../engine/verdicts/site-access.js";
import { pathsWords } from "../../engine/verdicts/wording.js";
import type { Area } from "../diff/areas.js";
import { diffFiles, type FileDiff } from "../diff/file-diff.js";
import type { LintDiagnostic } from "../lint/lint.js";

/** All of a file's findings that have one code. */
export type Mistake = {
  code: Code;
  lines: number[];
  /** What it does to crawlers, in one sentence. */
  effect: string;
  /** Lint's message on the first line, which gives the cause and what to do. */
  advice: string;
};

/** Each comparison is a whole diff, so only as many are made as a summary can show. */
const MOST_COMPARED = 5;
const MOST_NAMES = 3;
const PATHS_WIDTH = 40;

const CLOSES_SEARCH: readonly Code[] = ["site-closed", "home-closed"];

/** The codes of a rule that does not match the URLs which its author had in mind. */
const MISSES_ITS_URLS: readonly Code[] = [
  "foreign-syntax",
  "full-url",
  "misplaced-dollar",
  "never-matches",
  "not-utf-8",
  "relative-path",
  "several-paths",
];

/** The worst comes first: a loss of search, then what turns the whole site round for a crawler. */
export function mistakesIn(file: RobotsFile, findings: readonly LintDiagnostic[]): Mistake[] {
  let compared = 0;
  const kinds = groupBy(findings.toSorted(bySeverity), ({ code }) => code);
  const ranked = [...kinds].map(([code, alike]) => {
    const first = alike[0]!;
    const edits = file.truncated ? [] : editsFor(alike, file);
    const diff = edits.length > 0 && compared++ < MOST_COMPARED ? diffTo(file, edits) : undefined;
    const areas = diff && areasMeant(diff.areas, alike);
    const effect = areas?.length ? changeWords(areas, diff!.compared) : findingWords(first, file);
    const lines = [...new Set(alike.map(({ range }) => range.line))];
    return { rank: rankOf(code, areas), mistake: { code, lines, effect, advice: first.message } };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ mistake }) => mistake);
}

/** `areas` are what a fix would change, where that is known. */
function rankOf(code: Code, areas: readonly Area[] | undefined): number {
  if (CLOSES_SEARCH.includes(code)) return 0;
  const known = areas?.filter(isForKnownCrawler);
  if (known?.some(({ allBut }) => allBut !== undefined)) return 1;
  return known?.length === 0 ? 3 : 2;
}

function isForKnownCrawler({ crawlers }: Area): boolean {
  return crawlers.some((name) => name === STAR || crawlerNamed(name) !== undefined);
}

/** The edits that make the file say what its author most likely meant. They are never written. */
function editsFor(alike: readonly LintDiagnostic[], file: RobotsFile): TextEdit[] {
  return (
    alike[0]!.suggestion?.edits ?? alike.flatMap((each) => each.edits ?? guessedEdit(each, file))
  );
}

function guessedEdit(
  { code, range, severity, crawlers }: LintDiagnostic,
  file: RobotsFile,
): TextEdit | [] {
  if (code === "invisible-character") return { range, text: "" };
  const line = file.lines[range.line - 1]!;
  const names =
    code === "near-name"
      ? crawlers
      : code === "bad-agent" && severity === "error"
        ? line.value.split(/[,;|]/).flatMap((part) => /\w[\w.-]*/.exec(part)?.[0] ?? [])
        : undefined;
  if (!names?.length) return [];
  return { range: rangeIn(line), text: names.map((name) => `User-agent: ${name}`).join("\n") };
}

function diffTo(file: RobotsFile, edits: readonly TextEdit[]): FileDiff | undefined {
  const meant = new RobotsFile(encodeSource(file.document.edited(edits)), { label: file.label });
  return meant.truncated ? undefined : diffFiles(file, meant);
}

/** A fix may move other crawlers by the way. Where the lines name some, the mistake is about those. */
function areasMeant(areas: readonly Area[], alike: readonly LintDiagnostic[]): readonly Area[] {
  const words = alike.flatMap(({ crawlers, lineText }) => crawlers ?? lineText.split(/[\s,;|:]+/));
  const named = new Set(words.map((word) => word.toLowerCase()));
  const own = areas.flatMap((area) => {
    const crawlers = area.crawlers.filter((name) => named.has(name.toLowerCase()));
    return crawlers.length === 0 ? [] : { ...area, crawlers };
  });
  const meant = own.length === 0 || named.has(STAR) ? areas : own;
  return meant.some(isForKnownCrawler) ? meant.filter(isForKnownCrawler) : meant;
}

/** The largest change that a fix would make, told as what is wrong until then. */
function changeWords(areas: readonly Area[], compared: readonly string[]): string {
  const worst = areas[0]!;
  const isWholeSite = (area: Area): boolean => area.allBut !== undefined;
  const alike = areas.filter(
    (area) =>
      area.to === worst.to &&
      area.disputed === worst.disputed &&
      isWholeSite(area) === isWholeSite(worst),
  );
  // Lint's fixes fall on one crawler after another, so the same area may come several times.
  const keyOf = (area: Area): string => (isWholeSite(area) ? "" : area.patterns.join("\n"));
  const byPath = [...groupBy(alike, keyOf).values()].map((same) => ({
    area: same[0]!,
    crawlers: new Set(same.flatMap(({ crawlers }) => crawlers)),
  }));
  const names = compared.filter((name) => byPath[0]!.crawlers.has(name));
  const paths = byPath
    .filter(({ crawlers }) => names.every((name) => crawlers.has(name)))
    .map(({ area }) => namedPathOf(area));
  const where = isWholeSite(worst) ? "the site" : pathsWords(widestFirst(paths), PATHS_WIDTH);
  const isLetIn = worst.to === "deny";
  if (worst.disputed)
    return `Some crawlers drop this line, and so ${isLetIn ? "get into" : "stay out of"} ${where}.`;
  const areMost = names.includes(STAR) && names.length * 2 > compared.length;
  const who = areMost ? "most crawlers" : crawlerWords(names, MOST_NAMES);
  const isOne = names.length === 1;
  const subject = who.replace(/^(?:all|any|most) /, capitalised);
  if (!isLetIn)
    return `${subject} ${isOne ? "is" : "are"} kept out of ${where}, probably by accident.`;
  if (isWholeSite(worst)) return `The ban misses ${who}, so ${isOne ? "it gets" : "they get"} in.`;
  return `${subject} ${isOne ? "gets" : "get"} into ${where}, probably by accident.`;
}

function namedPathOf({ patterns, whole }: Area): NamedPath {
  return { pattern: patterns.at(-1)!, extent: whole ? "all" : "some" };
}

/** Where no fix shows the effect, the finding's first sentence mostly tells it. */
function findingWords(
  { code, message, range, crawlers }: LintDiagnostic,
  file: RobotsFile,
): string {
  const line = file.lines[range.line - 1];
  if (line !== undefined && isRuleLine(line)) {
    const type = line.key === "allow" ? "allow" : "disallow";
    const rule = quote(ruleText({ type, pattern: line.value }));
    if (code === "space-in-path") return `Google does not obey ${rule}.`;
    if (MISSES_ITS_URLS.includes(code))
      return `${rule} does not ${type === "allow" ? "open" : "close"} what it means to.`;
  }
  if (code === "bad-agent" || code === "look-alike")
    return `The group for ${quote(line!.value)} misses its crawler.`;
  if (code === "ai-list-overreach")
    return `A ban on AI crawlers also blocks ${crawlerWords(crawlers!, MOST_NAMES)}, which search or link previews need.`;
  return /^(?:"[^"]*"|[^"])*?\.(?= |$)/.exec(message)?.[0] ?? message;
}
