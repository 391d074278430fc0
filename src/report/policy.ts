import { groupBy } from "../engine/core/collections.js";
import { LINT_CODES } from "../engine/diagnostics/codes/lint.js";
import type { Finding } from "../engine/diagnostics/finding.js";
import { toFinding } from "../engine/diagnostics/finding.js";
import { count, listSome } from "../engine/diagnostics/wording.js";
import {
  type SiteReport,
  sitePasses,
  type TestReport,
  type TestResult,
} from "../jobs/policy/result.js";
import { isLocalFile } from "../web/io/io.js";
import type { Block, Blocks } from "./blocks.js";
import {
  badge,
  card,
  codeLines,
  conclusion,
  folding,
  list,
  muted,
  notice,
  paragraph,
  rest,
  title,
} from "./blocks.js";
import { quotedLine } from "./code-frame.js";
import { diffBlocks, diffJson } from "./diff.js";
import { failingSites, sitesEnding } from "./failing-sites.js";
import type { Suite } from "./formats/suites.js";
import { crawlerSpan } from "./spans.js";

const MOST_REASONS = 10;

/** The sites that fail come first, and the worst of them first. Of several, those that pass are only counted. */
export function testBlocks(report: TestReport): Blocks {
  const { sites, passed } = report;
  const failing = failingSites(sites);
  const summary = testSummary(report);
  return [
    failing.map(({ site }) => siteBlocks(site, report)),
    sites.filter(sitePasses).map((site) => passingSiteBlocks(site, report)),
    applyBlocks(report),
    sites.length === 1
      ? conclusion({ text: summary, tone: passed ? "good" : "bad" })
      : sitesEnding(sites.length, failing, summary),
  ];
}

/** A site's failed checks, and then the others, which are listed only where there is one site. */
export function siteBlocks(site: SiteReport, { policy, sites }: TestReport): Blocks {
  const { name, source, notices, tests } = site;
  const subject = sites.length === 1 || source.includes(name) ? source : `${name} (${source})`;
  const cards = (passed: boolean): Blocks =>
    tests.filter((test) => test.passed === passed).map((test) => testCard(test, site, policy));
  return [
    title("Policy", `${subject} against ${policy}`),
    notices.map(notice),
    cards(false),
    sites.length === 1 ? cards(true) : rest(() => cards(true)),
  ];
}

/** Among several sites, one that passes is heard of only if it has a notice. */
export function passingSiteBlocks(site: SiteReport, report: TestReport): Blocks {
  if (report.sites.length === 1) return siteBlocks(site, report);
  return [
    site.notices.map((text) => notice(`${site.name}: ${text}`)),
    rest(() => siteBlocks({ ...site, notices: [] }, report)),
  ];
}

export function applyBlocks({ sites }: TestReport): Blocks {
  const fixable = sites.filter(({ apply }) => apply !== undefined);
  const undoes = fixable.some(({ tests }) => tests.some(({ contradiction }) => contradiction));
  const words = undoes
    ? "If the change is not meant, this undoes it."
    : "This edits the file so that the policy holds.";
  return (
    fixable.length > 0 && [
      paragraph(`${words} Add --dry-run to see how.`),
      codeLines(fixable.map(({ apply }) => apply!)),
    ]
  );
}

function testCard(test: TestResult, site: SiteReport, policy: string): Block {
  const { name, scope, policyLine, diff, accept, contradiction } = test;
  if (test.passed) return card([badge("PASS", "good"), `  ${name} `, muted(`(${scope})`)]);
  const place = policyLine === null ? scope : `${policy}:${policyLine}`;
  const reasons = groupBy(failuresOf(test), ({ bots, line, message, path }) =>
    [bots, line, path ? message.replace(path, "") : message].join("\n"),
  );
  return card(
    [badge("FAIL", "bad"), `  ${name} `, muted(`(${place})`)],
    diff
      ? [
          diffBlocks(diff),
          paragraph("If this is meant, run this, and commit the baseline:"),
          codeLines([accept!]),
        ]
      : list([...reasons.values()], { most: MOST_REASONS, noun: "failure" }, (alike) =>
          reasonBlocks(alike, site),
        ),
    contradiction && [
      paragraph(contradiction.message),
      codeLines(contradiction.toml?.split("\n") ?? []),
    ],
  );
}

/** Failures that differ only in their path are told once. */
function reasonBlocks([first, ...others]: Failure[], site: SiteReport): Blocks {
  const { code: kind, bots, message, source, line, lineText } = first!;
  const isLint = kind in LINT_CODES;
  const paths = others.flatMap(({ path }) => path ?? []);
  return [
    paragraph([
      !isLint && bots.length > 0 && [crawlerSpan(bots, 5), ": "],
      message,
      isLint && ` (${kind})`,
      line !== undefined && source !== site.source && ` See ${source}, line ${line}.`,
      paths.length > 0 && [
        " The same holds for ",
        folding(3, (most) => listSome(paths, most)),
        ".",
      ],
    ]),
    codeLines(line !== undefined && lineText ? [quotedLine(line, lineText.trim())] : []),
  ];
}

export function testSummary({ sites }: TestReport): string {
  const tests = sites.flatMap((site) => site.tests);
  const failed = tests.filter((test) => !test.passed).length;
  const unchecked = sites.filter(({ error }) => error !== undefined).length;
  const outage = unchecked === 0 ? "" : `; ${count(unchecked, "site")} could not be checked`;
  if (failed > 0) return `${failed} of ${count(tests.length, "check")} failed${outage}.`;
  return tests.length === 1 ? "The check passed." : `All ${count(tests.length, "check")} passed.`;
}

/** A failure always has `bots`, and `path` is its `url` or null. */
export type Failure = Finding & { bots: string[]; path: string | null };

export function failuresOf({ diagnostics }: TestResult): Failure[] {
  return diagnostics.map((each) => ({ bots: [], ...toFinding(each), path: each.url ?? null }));
}

export function testJson({ sites, ...report }: TestReport): object {
  const testOf = (test: TestResult): object => {
    const { diagnostics: _, diff, ...fields } = test;
    return { ...fields, failures: failuresOf(test), diff: diff && diffJson(diff) };
  };
  return {
    ...report,
    sites: sites.map((site) => ({ ...site, tests: site.tests.map(testOf) })),
  };
}

/** A failure that lies on no line of the robots.txt is pinned to the policy. */
export function testSuites({ policy, sites }: TestReport): Suite[] {
  return sites.map((site) => ({
    name: site.name,
    notices: site.notices,
    checks: site.tests.map(({ name, passed, diagnostics, policyLine }) => {
      const line = policyLine ?? site.policyLine;
      const inPolicy = { source: policy, range: { line, column: 1, endLine: line, endColumn: 1 } };
      const fallback =
        policyLine === null && isLocalFile(site.source) ? { source: site.source } : inPolicy;
      return { name, passed, diagnostics, fallback };
    }),
  }));
}
