// What counts as a change between two copies of a robots.txt. `diff` and lint decide it.

import { groupBy } from "../../engine/core/collections.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { diffFiles, type FileDiff, meansTheSame } from "../diff/file-diff.js";
import { LINE_RULES, type LintDiagnostic, lintFile } from "../lint/lint.js";
import type { Entry, SiteHistory } from "./history.js";

export type Copy = { file: RobotsFile; isGone: boolean };

export type Comparison = {
  isNews: boolean;
  diff: FileDiff;
  newErrors: LintDiagnostic[];
  hasFewerErrors: boolean;
};

export async function readCopy(site: SiteHistory, entry: Entry): Promise<Copy> {
  const file = new RobotsFile(await site.read(entry), { label: site.pathOf(entry) });
  return { file, isGone: entry.isGone };
}

/** Undefined where the two differ at most in comments and blank lines, as on most nights. */
export function compare(old: Copy, now: Copy): Comparison | undefined {
  if (old.isGone === now.isGone && hasSameLines(old.file, now.file)) return undefined;
  const diff = diffFiles(old.file, now.file);
  const [before, after] = [errorsIn(old.file), errorsIn(now.file)];
  const beyond = (some: typeof before, others: typeof before): LintDiagnostic[] =>
    [...some].flatMap(([key, alike]) => alike.slice(others.get(key)?.length ?? 0));
  const newErrors = beyond(after, before);
  return {
    isNews: old.isGone !== now.isGone || !meansTheSame(diff) || newErrors.length > 0,
    diff,
    newErrors,
    hasFewerErrors: beyond(before, after).length > 0,
  };
}

export function isAlike(old: Copy, now: Copy): boolean {
  return compare(old, now)?.isNews !== true;
}

function hasSameLines(old: RobotsFile, now: RobotsFile): boolean {
  const linesOf = ({ lines, truncated }: RobotsFile): string =>
    [truncated, ...lines.flatMap(({ text }) => text.split("#", 1)[0] || [])].join("\n");
  return old.text === now.text ? old.truncated === now.truncated : linesOf(old) === linesOf(now);
}

/** A line with no key may be a timestamp that lacks its `#`, so only the number of those counts. */
function errorsIn(file: RobotsFile): Map<string, LintDiagnostic[]> {
  const errors = lintFile(file, LINE_RULES).filter(({ severity }) => severity === "error");
  return groupBy(errors, ({ code, range }) => {
    const line = file.lines[range.line - 1];
    return `${code} ${line?.key ? line.value : ""}`;
  });
}
