import { bySeverity } from "../engine/diagnostics/diagnostic.js";
import { listSome } from "../engine/diagnostics/wording.js";
import { type FileDiff, meansTheSame } from "../jobs/diff/file-diff.js";
import { type CiReport, type FileReport, filePasses } from "../jobs/policy/ci.js";
import { type SiteReport, sitePasses } from "../jobs/policy/result.js";
import type { Blocks } from "./blocks.js";
import { conclusion, headline, notice, rest } from "./blocks.js";
import { diffJson, diffReport } from "./diff.js";
import { type FailedCheck, failingSites, sitesEnding } from "./failing-sites.js";
import type { Suite } from "./formats/suites.js";
import { impactCoverage, impactHeadline } from "./impact.js";
import { lintBlocks, lintJson, lintSuite } from "./lint.js";
import {
  applyBlocks,
  passingSiteBlocks,
  siteBlocks,
  testJson,
  testSuites,
  testSummary,
} from "./policy.js";

export function ciJson({ passed, notices, test, files }: CiReport): object {
  return {
    passed,
    notices,
    test: test && testJson(test),
    files: files.map(({ source, change, lint }) => ({
      source,
      diff: change?.diff && diffJson(change.diff),
      note: change?.note,
      error: change?.error,
      lint: lintJson(lint),
    })),
  };
}

/** What fails comes first. Of several sites, one that passes is told of only if there is news of it. */
export function ciBlocks(report: CiReport, all = false): Blocks {
  const { notices, test, files, passed } = all ? report : withoutInfo(report);
  if (test === undefined) return [notices.map(notice), files.map((file) => fileBlocks(file))];
  const { sites } = test;
  const filesBySite = new Map(files.map((file) => [file.tested, file]));
  const fileOf = (site: SiteReport): FileReport | undefined => filesBySite.get(site);
  const passes = (site: SiteReport): boolean => sitePasses(site) && filePasses(fileOf(site)!);
  const failing = failingSites(sites, (site) => failedChecksOf(fileOf(site)));

  const blocksOf = (site: SiteReport): Blocks => {
    const [tested, file] = withOneDiff(site, fileOf(site));
    const ofFile = file && fileBlocks(file, sites.length > 1);
    const ofTests = [
      sitePasses(site) ? passingSiteBlocks(site, test) : siteBlocks(tested, test),
      sites.length === 1 && [headline(testSummary(test)), applyBlocks(test)],
    ];
    if (!sitePasses(site) || passes(site)) return [ofTests, ofFile];
    return [file!.lint.passed ? ofFile : ofFile!.toReversed(), ofTests];
  };
  return [
    notices.map(notice),
    [...failing.map(({ site }) => site), ...sites.filter(passes)].map(blocksOf),
    sites.length === 1
      ? conclusion({ text: outcomeWords(report), tone: passed ? "good" : "bad" })
      : [applyBlocks(test), sitesEnding(sites.length, failing)],
  ];
}

function failedChecksOf(file: FileReport | undefined): FailedCheck[] {
  if (file === undefined) return [];
  const { change, lint } = file;
  const diagnostics = lint.diagnostics.toSorted(bySeverity);
  return [...(change?.passed === false ? [change] : []), ...(lint.passed ? [] : [{ diagnostics }])];
}

/** Lint's info asks nothing of anyone, so a build's log and its annotations leave it out. */
export function withoutInfo(report: CiReport): CiReport {
  const files = report.files.map(({ lint, ...file }) => {
    const diagnostics = lint.diagnostics.filter(({ severity }) => severity !== "info");
    return { ...file, lint: { ...lint, diagnostics, quiet: true } };
  });
  return { ...report, files };
}

/** The diff, and then lint. */
function fileBlocks({ change, lint }: FileReport, isOneOfMany = false): Blocks[] {
  const diff = change?.diff;
  const ofChange = change && (diff ? diffReport(diff) : notice(change.note ?? change.error));
  const unlessQuiet = (isQuiet: boolean, blocks: Blocks): Blocks =>
    isOneOfMany && isQuiet ? rest(() => blocks) : blocks;
  return [
    unlessQuiet(diff !== undefined && meansTheSame(diff), ofChange),
    unlessQuiet(lint.diagnostics.length === 0, lintBlocks(lint)),
  ];
}

/** Where the baseline's test fails by the very diff that `--against` found, that test tells it. */
function withOneDiff(site: SiteReport, file?: FileReport): [SiteReport, FileReport | undefined] {
  const diff = file?.change?.diff;
  const twin = site.tests.find(
    (test) => !test.passed && test.diff && diff && changesIn(test.diff) === changesIn(diff),
  );
  if (twin === undefined) return [site, file];
  const tests = site.tests.map((test) => (test === twin ? { ...test, diff } : test));
  const notices = [
    ...site.notices,
    ...diff!.notices.filter((text) => !twin.diff!.notices.includes(text)),
  ];
  return [
    { ...site, tests, notices },
    { ...file!, change: undefined },
  ];
}

/** Equal for diffs that differ only in their old file's name and line numbers. */
function changesIn({ areas, usage, licenses, sitemaps, settings }: FileDiff): string {
  const verdicts = areas.map(({ to, crawlers, patterns }) => [to, crawlers, patterns]);
  const changes = [verdicts, usage, licenses, sitemaps, settings];
  return JSON.stringify(changes, (key, value) => (key === "line" ? undefined : value));
}

function outcomeWords({ test, files }: CiReport): string {
  const failed = [
    test?.passed === false && "the policy",
    files.some(({ change }) => change?.passed === false) && "the diff",
    files.some(({ lint }) => !lint.passed) && "lint",
  ].filter((part) => part !== false);
  return failed.length === 0 ? "Passed." : `Failed: ${listSome(failed, failed.length)}.`;
}

export function ciSuites({ notices, test, files }: CiReport): Suite[] {
  const fileSuites = files.map(({ source, change, lint }): Suite => {
    const suite = lintSuite(lint);
    const changes = change ? [{ ...change, name: "A verdict changes", fallback: { source } }] : [];
    const costs = (change?.diff?.impacts ?? []).map(
      (impact) => `${impactHeadline(impact)} ${impactCoverage(impact)}`,
    );
    return {
      ...suite,
      notices: [...notices, ...suite.notices, ...(change?.note ? [change.note] : []), ...costs],
      checks: [...changes, ...suite.checks],
    };
  });
  return [...(test ? testSuites(test) : []), ...fileSuites];
}
