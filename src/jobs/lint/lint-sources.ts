// What the lint command does: load each source, fix it if asked, and lint it.

import { encodeSource } from "../../engine/core/source-text.js";
import type { LintCode } from "../../engine/diagnostics/codes.js";
import { fails, type TextEdit } from "../../engine/diagnostics/diagnostic.js";
import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import { withoutPasswords } from "../../engine/diagnostics/wording.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Io, isLocalFile, labelOf } from "../../web/io/io.js";
import { loadAnsweredSource, loadSourceToJudge } from "../../web/io/source.js";
import { diffFiles, type FileDiff } from "../diff/file-diff.js";
import { LINE_RULES, type LintDiagnostic, lintFile, SUGGESTION_RULES, without } from "./lint.js";

type LintOptions = { strict?: boolean; quiet?: boolean; fix?: boolean; unsafe?: boolean };

/** One round of edits: the diagnostics that it fixed, the file after it, and what it changed. */
export type FixStep = {
  /** The title of a suggestion. The step that makes the certain fixes has none. */
  title?: string;
  fixed: LintDiagnostic[];
  file: RobotsFile;
  diff: FileDiff;
};

/** The steps in the order in which they were made, and what they change in all. */
type FixResult = { before: RobotsFile; after: RobotsFile; steps: FixStep[]; diff: FileDiff };

export type LintReport = {
  source: string;
  passed: boolean;
  notices: string[];
  diagnostics: LintDiagnostic[];
  /** Set where info was left out of `diagnostics`. */
  quiet?: boolean;
  fixResult?: FixResult;
  /** Why the source could not be linted. */
  error?: string;
};

/** A source that cannot be read gets a report that says so, unless it is the only one. */
export async function lintSources(
  sources: readonly string[],
  { strict = false, quiet = false, fix = false, unsafe = false }: LintOptions,
  io: Io,
): Promise<LintReport[]> {
  if (unsafe && !fix)
    throw new InputError("--unsafe adds to the fixes that --fix makes. Give both: --fix --unsafe.");
  if (fix && !sources.every(isLocalFile))
    throw new InputError("--fix rewrites a file. Give its path.");
  const reports: LintReport[] = [];
  const distinct = new Set(sources);
  for (const source of distinct) {
    const report = await orInputError(async () => {
      const file = await (fix ? loadSourceToJudge : loadAnsweredSource)(source, io);
      const fixResult = fix ? await fixFile(source, file, unsafe, io) : undefined;
      const whole = lintReport(fixResult?.after ?? file, strict);
      const diagnostics = whole.diagnostics.filter(({ severity }) => !quiet || severity !== "info");
      return { ...whole, diagnostics, quiet, fixResult };
    });
    if (!(report instanceof InputError)) reports.push(report);
    else if (distinct.size === 1) throw report;
    else {
      const label = withoutPasswords(labelOf(source));
      reports.push({
        source: label,
        passed: false,
        notices: [],
        diagnostics: [],
        error: report.message,
      });
    }
  }
  return reports;
}

export function lintReport(
  file: RobotsFile,
  strict = false,
  disabled: readonly LintCode[] = [],
): LintReport {
  const diagnostics = lintFile(file, without(disabled));
  const messages = new Set(diagnostics.map(({ message }) => message));
  return {
    source: file.label,
    passed: !diagnostics.some((diagnostic) => fails(diagnostic, strict)),
    notices: file.notices.filter((notice) => !messages.has(notice)),
    diagnostics,
  };
}

/** Makes the certain fixes, then any suggestions, and writes the file once if there were any. */
async function fixFile(
  path: string,
  file: RobotsFile,
  unsafe: boolean,
  io: Io,
): Promise<FixResult | undefined> {
  const steps: FixStep[] = [];
  let latest = file;
  const make = (fixed: LintDiagnostic[], edits: TextEdit[], title?: string): void => {
    const next = new RobotsFile(encodeSource(latest.document.edited(edits)), { label: file.label });
    if (file.truncated || next.truncated) {
      throw new InputError(
        `"${path}" is, or would be, over 500 KiB, so --fix leaves it alone. Shorten it first.`,
      );
    }
    steps.push({ title, fixed, file: next, diff: diffFiles(latest, next) });
    latest = next;
  };

  const certain = lintFile(file, LINE_RULES).filter(({ edits }) => edits !== undefined);
  if (certain.length > 0)
    make(
      certain,
      certain.flatMap(({ edits }) => edits!),
    );
  // Each suggestion is proved for one text, so the file is linted again after each.
  for (let next = unsafe && nextSuggestion(latest); next; next = nextSuggestion(latest))
    make([next], next.suggestion!.edits, next.suggestion!.title);

  if (steps.length === 0) return undefined;
  await io.writeFile(path, latest.bytes, file.bytes);
  return {
    before: file,
    after: latest,
    steps,
    diff: steps.length === 1 ? steps[0]!.diff : diffFiles(file, latest),
  };
}

/** The next suggestion to make. That of `group-merges` comes first, since merged groups can cause the other findings. */
function nextSuggestion(file: RobotsFile): LintDiagnostic | undefined {
  const withSuggestions = lintFile(file, SUGGESTION_RULES).filter(
    ({ suggestion }) => suggestion !== undefined,
  );
  return withSuggestions.find(({ code }) => code === "group-merges") ?? withSuggestions[0];
}
