// The edits that the tester writes for the owner, as changes to the editor's lines.

import { diffArrays } from "diff";
import type { TextEdit } from "../../engine/diagnostics/diagnostic.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { diffFiles } from "../../jobs/diff/file-diff.js";
import { lostRulesFix } from "../../jobs/edit/lost-rules.js";
import type { LintDiagnostic } from "../../jobs/lint/lint.js";
import { decodeUtf16 } from "../source.js";
import type { EditResponse } from "./edit-response.js";

/** Crawlers that get a group of their own lose the `*` group's rules. This gives them back. */
export function restoreStarRules(
  before: RobotsFile,
  after: RobotsFile,
  cause: string,
): EditResponse {
  const restored = lostRulesFix(cause, diffFiles(before, after), before, after);
  if (restored === undefined) {
    const text = "The text changed, so the rules were not restored. See Changes.";
    return { status: "failed", headline: { text } };
  }
  const headline = { text: "The * group's rules are restored." };
  return { status: "edited", headline, edits: editsBetween(after, restored.file) };
}

/** Only the lines that differ are replaced, so that the cursor and the marks stay in place. */
export function editsBetween(before: RobotsFile, after: RobotsFile): TextEdit[] {
  const linesOf = (file: RobotsFile): string[] =>
    file.lines.map(({ text, lineEnd }) => text + lineEnd);
  const edits: TextEdit[] = [];
  let line = 1;
  for (const { added, removed, value } of diffArrays(linesOf(before), linesOf(after))) {
    const endLine = added ? line : line + value.length;
    if (added || removed) edits.push(replacement(line, endLine, added ? value.join("") : ""));
    line = endLine;
  }
  return edits;
}

/** Lint has no fix for UTF-16, since its fixes change single lines. The editor can replace the whole text. */
export function withUtf16Fix(finding: LintDiagnostic, text: string): LintDiagnostic {
  const meant = finding.code === "utf-16" ? decodeUtf16(text) : undefined;
  if (meant === undefined) return finding;
  return { ...finding, edits: [replacement(1, Number.POSITIVE_INFINITY, meant)] };
}

function replacement(line: number, endLine: number, text: string): TextEdit {
  return { range: { line, column: 1, endLine, endColumn: 1 }, text };
}
