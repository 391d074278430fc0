import type { Search } from "../../engine/analysis/index.js";
import type { LintCode } from "../../engine/diagnostics/codes.js";
import type { Diagnostic, Range, Severity } from "../../engine/diagnostics/diagnostic.js";
import { type Line, rangeIn } from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Suggestion } from "./suggestion-proof.js";

/** Another line that takes part in a mistake, and its part in it. */
type RelatedLine = { line: number; message: string };

/** A diagnostic as a rule gives it. The code and the file are filled in afterwards. */
export type Problem = Pick<Diagnostic, "severity" | "message" | "crawlers" | "edits"> & {
  range: Range;
  related?: RelatedLine[];
  /** Works out a suggestion that changes verdicts. It is offered only once it is proved safe. */
  suggest?: (search: Search) => Suggestion | undefined;
};

export type LintRule = {
  code: LintCode;
  /** Set on a rule that finds root causes. Later rules then skip its findings' lines, or the whole file. */
  hides?: "line" | "file";
  /**
   * `isReported` is false for a line that a comment silences or a root cause hides. A rule that
   * folds several lines into one problem asks it first, so that the other lines are still reported.
   */
  check(file: RobotsFile, search: Search, isReported: (line: number) => boolean): Iterable<Problem>;
};

export function atKey(line: Line, severity: Severity, message: string): Problem {
  return { severity, range: rangeIn(line), message };
}

export function atValue(line: Line, severity: Severity, message: string, offset = 0): Problem {
  return { severity, range: rangeIn(line, line.valueOffset + offset), message };
}

/** For a problem with the file as a whole, or with all that follows a line. */
export function atStartOf(line: number, severity: Severity, message: string): Problem {
  return { severity, range: { line, column: 1, endLine: line, endColumn: 1 }, message };
}

/** Makes a rule's `check` from a test of one line. */
export function eachLine(
  test: (line: Line, file: RobotsFile) => Problem | undefined,
): LintRule["check"] {
  return function* (file) {
    for (const line of file.lines) {
      const problem = test(line, file);
      if (problem !== undefined) yield problem;
    }
  };
}
