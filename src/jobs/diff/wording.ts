import type { Cause, Extent } from "../../engine/analysis/index.js";
import type { UsageStatement } from "../../engine/core/usage-rules.js";
import type { Code } from "../../engine/diagnostics/codes.js";
import type { Diagnostic, Severity } from "../../engine/diagnostics/diagnostic.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import {
  exceptWords,
  patternWords,
  ruleWords,
  undecidedWords,
  verdictWord,
} from "../../engine/verdicts/wording.js";
import type { Area } from "./areas.js";
import { type FileDiff, preferenceCount, sitemapAndDelayCount } from "./file-diff.js";

export function undecidedDiffWords(cause: Cause): string {
  return `The comparison is undecided, so there may be changes that are not listed. ${undecidedWords(cause)}`;
}

/** `everything under /traces`, or `everything but the home page`. */
export function areaWords(
  { patterns, whole, exceptions, allBut }: Extent & Pick<Area, "allBut">,
  most = 3,
): string {
  if (allBut?.length === 0) return "the whole site";
  if (allBut !== undefined) {
    const spared = allBut.map((pattern) => (pattern === "/$" ? patternWords(pattern) : pattern));
    return `everything but ${listSome([...new Set(spared)], most)}`;
  }
  if (patterns.length > 1) return `URLs that match both ${patterns.join(" and ")}`;
  const but = exceptions === undefined ? ", with exceptions" : `, ${exceptWords(exceptions)}`;
  return patternWords(patterns[0]!) + (whole ? "" : but);
}

/** An example adds something only where the words leave the reader to work one out. */
export function needsExample({ patterns, whole, exceptions, allBut }: Area): boolean {
  return (
    allBut === undefined && ((!whole && exceptions === undefined) || /\*[^*$]/.test(patterns[0]!))
  );
}

/** What follows the rule that decides after the edit, where other lines do the same. */
export function likewiseWords({ likeLines }: Area): string {
  if (likeLines === undefined) return "";
  const lines = listSome(likeLines.map(String), Number.POSITIVE_INFINITY);
  return `, and the same on ${likeLines.length === 1 ? "line" : "lines"} ${lines}`;
}

/** A diagnostic for each change, on the line of the new file that decides it. */
export function diffDiagnostics(
  diff: FileDiff,
  file: RobotsFile,
  code: Code,
  severity: Severity,
): Diagnostic[] {
  const changes = diff.areas.map((area): Diagnostic => {
    const { crawlers, example: url, after } = area;
    return {
      code,
      severity,
      message: areaSentence(area),
      crawlers,
      url,
      ...file.placeOf(after?.line),
    };
  });
  for (const { message, line, crawlers, url } of preferenceChanges(diff))
    changes.push({ code, severity, message, crawlers, url, ...file.placeOf(line) });
  if (diff.undecided === null) return changes;
  const undecided = { code, message: undecidedDiffWords(diff.undecided), ...file.placeOf() };
  return [...changes, { ...undecided, severity: "error", unchecked: "lasting" }];
}

/** A diagnostic for each Sitemap line and each Crawl-delay that changes. */
export function sitemapAndDelayDiagnostics(
  diff: FileDiff,
  file: RobotsFile,
  code: Code,
): Diagnostic[] {
  const { sitemaps, settings } = diff;
  const at = (message: string, key?: string, value?: string | null): Diagnostic => {
    const line = file.lines.find((each) => each.key === key && each.value === value);
    return { code, severity: "error", message, ...file.placeOf(line?.number) };
  };
  return [
    ...sitemaps.removed.map((url) => at(`Sitemap removed: ${url}`)),
    ...sitemaps.added.map((url) => at(`Sitemap added: ${url}`, "sitemap", url)),
    ...settings
      .filter(({ setting }) => setting === "Crawl-delay")
      .map(({ before, after, agents }) => ({
        ...at(
          `Crawl-delay goes from ${before ?? "none"} to ${after ?? "none"}.`,
          "crawl-delay",
          after,
        ),
        crawlers: agents,
      })),
  ];
}

type PreferenceChange = {
  message: string;
  crawlers?: string[];
  url?: string;
  line?: number;
};

/** Each change of a usage preference or of the licence, in a sentence. */
export function preferenceChanges({ usage, licenses }: FileDiff): PreferenceChange[] {
  const said = (statement: UsageStatement | null, file = ""): string =>
    statement === null ? "unstated" : `${statement.value} (${file}line ${statement.line})`;
  return [
    ...usage.map(({ name, before, after, agents, example, disputed, ...extent }) => ({
      message: `${name} goes from ${said(before, "old ")} to ${said(after)} on ${areaWords(extent)}${disputed ? ", if misspelt lines are dropped" : ""}.`,
      crawlers: agents,
      url: example,
      line: after?.line,
    })),
    ...licenses.removed.map((url) => ({ message: `License removed: ${url}` })),
    ...licenses.added.map((url) => ({ message: `License added: ${url}` })),
    ...(licenses.moved ?? []).map(({ agents, before, after }) => ({
      message: `License goes from ${before ?? "none"} to ${after ?? "none"}.`,
      crawlers: agents,
    })),
  ];
}

/** `2 changes of verdict and 1 change of usage preference`. */
export function changeCount(diff: FileDiff): string {
  const preferences = preferenceCount(diff);
  const verdicts = `${count(diff.areas.length, "change")} of verdict`;
  return preferences === 0
    ? verdicts
    : `${verdicts} and ${count(preferences, "change")} of usage preference`;
}

/** As `changeCount`, with the Sitemap lines and Crawl-delays that a baseline also holds. */
export function fullChangeCount(diff: FileDiff): string {
  const others = sitemapAndDelayCount(diff);
  return (
    changeCount(diff) +
    (others === 0 ? "" : ` and ${count(others, "change")} of Sitemap or Crawl-delay`)
  );
}

export const FIX_WORDS = "To close again what only the * group closed, run:";

function areaSentence(area: Area): string {
  const { example, to, before, after, cause, advice, mend } = area;
  const allowed = to === "allow";
  const what = areaWords(area) + (needsExample(area) ? `, such as ${example}` : "");
  const flip = `Now ${verdictWord(allowed)}: ${what} (${ruleWords(after)}${likewiseWords(area)}). It was ${verdictWord(!allowed)} (${ruleWords(before)}).`;
  return [flip, cause ?? [], mend ? [FIX_WORDS, mend.join(" && ")] : (advice ?? [])]
    .flat()
    .join(" ");
}
