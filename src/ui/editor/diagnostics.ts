import type { Diagnostic } from "@codemirror/lint";
import type { ChangeSpec, Text } from "@codemirror/state";
import { bySeverity, type Range, type TextEdit } from "../../engine/diagnostics/diagnostic.js";
import type { LintDiagnostic } from "../../jobs/lint/lint.js";
import { visible } from "../../report/formats/visible.js";

const MOST_MARKS = 1000;

/** Marks for the worst of the findings. A fix or a suggestion is a button that calls `fix`. */
export function marksOf(
  doc: Text,
  findings: readonly LintDiagnostic[],
  fix: (finding: LintDiagnostic) => void,
): Diagnostic[] {
  return findings
    .toSorted(bySeverity)
    .slice(0, MOST_MARKS)
    .map((finding) => {
      const { severity, code, message, range, edits, suggestion } = finding;
      const name = edits ? "Fix" : suggestion && visible(suggestion.title);
      return {
        ...spanOf(doc, range),
        severity,
        source: code,
        message: visible(message),
        actions: name ? [{ name, apply: () => fix(finding) }] : [],
      };
    });
}

export function changesOf(doc: Text, edits: readonly TextEdit[]): ChangeSpec[] {
  return edits.map(({ range, text }) => ({ ...spanOf(doc, range), insert: text }));
}

/** A place past the end of its line, or of the text, stands for that end. */
export function offsetOf(doc: Text, line: number, column: number): number {
  if (line > doc.lines) return doc.length;
  const { from, to } = doc.line(line);
  return Math.min(from + column - 1, to);
}

function spanOf(doc: Text, range: Range): { from: number; to: number } {
  const { line, column, endLine, endColumn } = range;
  return { from: offsetOf(doc, line, column), to: offsetOf(doc, endLine, endColumn) };
}
