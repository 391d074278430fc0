import { STAR } from "../engine/core/agent-names.js";
import { groupBy } from "../engine/core/collections.js";
import type { Diagnostic } from "../engine/diagnostics/diagnostic.js";
import { bySeverity } from "../engine/diagnostics/diagnostic.js";
import { toFinding } from "../engine/diagnostics/finding.js";
import { count, severityCounts } from "../engine/diagnostics/wording.js";
import type { LintDiagnostic } from "../jobs/lint/lint.js";
import type { FixStep, LintReport } from "../jobs/lint/lint-sources.js";
import type { Outdated } from "../jobs/policy/outdated.js";
import type { Block, Blocks } from "./blocks.js";
import {
  card,
  code,
  facts,
  headline,
  list,
  muted,
  notice,
  paragraph,
  section,
  table,
  title,
} from "./blocks.js";
import { codeFrame, quotedLine } from "./code-frame.js";
import { diffBlocks, diffJson } from "./diff.js";
import type { Suite } from "./formats/suites.js";
import { outdatedBlocks } from "./outdated.js";
import { severityBadge } from "./spans.js";

const MOST_OF_A_CODE = { error: 10, warning: 10, info: 3 };
const MOST_RELATED = 3;
const MOST_FIXED_LINES = 20;

/** `outdated` comes with `--fix`. */
export type LintOutput = LintReport & { outdated?: Outdated[] };

export function lintBlocks(report: LintOutput): Blocks {
  const { source, notices, diagnostics, fixResult, error } = report;
  const kinds = groupBy(diagnostics, ({ code, severity }) => `${code} ${severity}`);
  return [
    title("Lint"),
    fixResult?.steps.map(fixBlocks),
    notices.map(notice),
    [...kinds.values()]
      .sort((a, b) => bySeverity(a[0]!, b[0]!))
      .map((alike) => {
        const { code, severity } = alike[0]!;
        return list(
          alike,
          { most: MOST_OF_A_CODE[severity], noun: `${code} finding` },
          findingCard,
        );
      }),
    headline(`${source}: ${lintSummary(report)}`),
    error !== undefined && paragraph(error),
    outdatedBlocks(report.outdated),
  ];
}

function lintSummary({ diagnostics, error, quiet }: LintReport): string {
  if (error !== undefined) return "not checked";
  if (diagnostics.length === 0) return quiet ? "no errors or warnings" : "no problems found";
  const counts = severityCounts(diagnostics);
  return quiet ? counts.replace(", 0 info", "") : counts;
}

function findingCard(diagnostic: LintDiagnostic): Block {
  const { source, range, severity, message, lineText, suggestion } = diagnostic;
  const { related = [], crawlers = [] } = diagnostic;
  const namesAll =
    crawlers.length < 2 || crawlers.every((name) => name === STAR || message.includes(name));
  return card(
    [`${source}:${range.line}:${range.column} `, severityBadge(severity), ` ${diagnostic.code}`],
    codeFrame(lineText, range),
    paragraph(
      namesAll
        ? message
        : { text: message, unfolded: `${message} Crawlers: ${crawlers.join(", ")}.` },
    ),
    list(related, { most: MOST_RELATED, noun: "line" }, (place) =>
      paragraph([
        code(quotedLine(place.range!.line, place.lineText!)),
        muted(`  ${place.message}`),
      ]),
    ),
    facts(["--fix --unsafe:", suggestion && `${suggestion.title}.`]),
  );
}

function fixBlocks(step: FixStep): Blocks {
  const lines = changedLines(step);
  const size = count(lines.length, "line");
  return section(
    step.title === undefined ? `Fixed ${size}` : `${step.title} (${size} added)`,
    table(lines, { most: MOST_FIXED_LINES, noun: "line" }, [
      { head: "Line", cell: String },
      { head: "Now reads", cell: (line) => code(step.file.lineText(line).trim()) },
    ]),
    diffBlocks(step.diff),
  );
}

/** The numbers, in the file after a step, of the lines that it fixed or added. */
function changedLines({ title, fixed }: FixStep): number[] {
  const added: number[] = [];
  if (title === undefined) {
    let shift = 0;
    for (const [line, onLine] of groupBy(fixed, ({ range }) => range.line)) {
      const splits = onLine
        .flatMap(({ edits }) => edits!)
        .filter(({ text }) => /[\r\n]/.test(text));
      added.push(line + shift, ...splits.map(() => line + ++shift));
    }
    return added;
  }
  const edits = fixed[0]!.suggestion!.edits.toSorted((a, b) => a.range.line - b.range.line);
  for (const { range, text } of edits) {
    // Lines that are added at the very end of a file start with the line end that it lacked.
    const first = range.line + added.length + (range.column > 1 ? 1 : 0);
    for (const at of text.match(/[^\r\n]+/g)!.keys()) added.push(first + at);
  }
  return added;
}

export function lintJson(report: LintOutput) {
  const { source, passed, notices, diagnostics, fixResult, error, outdated } = report;
  const suggestions = fixResult?.steps.filter(({ title }) => title !== undefined) ?? [];
  return {
    source,
    passed,
    notices,
    error,
    findings: diagnostics.map(toFinding),
    fixed: fixResult?.steps.flatMap(({ fixed }) => fixed).map(toFinding),
    cures:
      suggestions.length === 0
        ? undefined
        : suggestions.map(({ title, diff }) => ({ title, diff: diffJson(diff) })),
    diff: fixResult && diffJson(fixResult.diff),
    outdated,
  };
}

export function lintSuite({ source, passed, notices, diagnostics, error }: LintReport): Suite {
  const unread: Diagnostic[] =
    error === undefined ? [] : [{ code: "not-checked", severity: "error", message: error }];
  const check = {
    name: "Lint",
    passed,
    diagnostics: [...diagnostics, ...unread],
    fallback: { source },
  };
  return { name: source, notices, checks: [check] };
}

export function lintsJson(reports: readonly LintReport[]): object {
  const files = reports.map(lintJson);
  if (files.length === 1) return files[0]!;
  return {
    findings: files.flatMap(({ findings }) => findings),
    files: files.map(({ findings: _, ...file }) => file),
  };
}
