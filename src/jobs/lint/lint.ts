import { Search } from "../../engine/analysis/index.js";
import type { RobotsInput } from "../../engine/core/types.js";
import type { LintCode } from "../../engine/diagnostics/codes.js";
import type { Diagnostic, Place } from "../../engine/diagnostics/diagnostic.js";
import type { Finding } from "../../engine/diagnostics/finding.js";
import { toFinding } from "../../engine/diagnostics/finding.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { LintRule, Problem } from "./rule.js";
import { BAN_RULES } from "./rules/bans.js";
import { EFFECT_RULES } from "./rules/effects.js";
import { FIELD_RULES } from "./rules/fields.js";
import { FILE_RULES } from "./rules/file.js";
import { groupDropsRules, groupMerges } from "./rules/groups.js";
import { badAgent, lookAlike, NAME_RULES } from "./rules/names.js";
import { partialParameter } from "./rules/parameters.js";
import { PATTERN_RULES } from "./rules/patterns.js";
import { SYNTAX_RULES } from "./rules/syntax.js";
import { hasTooManyUsageLines, USAGE_LINE_RULES, USAGE_RULES } from "./rules/usage.js";
import { withSuggestion } from "./suggestion-proof.js";
import { silencer } from "./suppression.js";

/** Every diagnostic of lint lies on a line of its file. */
export type LintDiagnostic = Diagnostic & Required<Place>;

export type LintFinding = Finding & { line: number; column: number };

/** The rules that need no search. Every error comes from one of these. */
export const LINE_RULES: readonly LintRule[] = [
  ...FILE_RULES,
  ...SYNTAX_RULES,
  ...PATTERN_RULES,
  lookAlike,
  badAgent,
  ...FIELD_RULES,
  ...USAGE_LINE_RULES,
  groupMerges,
];

/** The rules that a suggestion can come from, with the root causes that would hide them. */
export const SUGGESTION_RULES: readonly LintRule[] = [
  ...LINE_RULES,
  ...BAN_RULES,
  groupDropsRules,
  ...NAME_RULES,
  ...USAGE_RULES,
  partialParameter,
];

/** All the rules, in the order in which they run. */
export const LINT_RULES: readonly LintRule[] = [...SUGGESTION_RULES, ...EFFECT_RULES];

export function without(codes: readonly LintCode[], rules = LINT_RULES): LintRule[] {
  return rules.filter(({ code }) => !codes.includes(code));
}

/**
 * Finds mistakes in a robots.txt, in line order.
 *
 * @example
 * ```ts
 * import { lint } from "robotspec";
 *
 * const [finding] = lint("User-agent: *\nDisallow: admin/");
 * finding?.code; // => "relative-path"
 * finding?.line; // => 2
 * ```
 */
export function lint(input: RobotsInput): LintFinding[] {
  return lintFile(new RobotsFile(input)).map(toFinding) as LintFinding[];
}

/** A file's mistakes, in line order. Each has a `suggestion` where one is proved to be safe. */
export function lintFile(file: RobotsFile, rules = LINT_RULES): LintDiagnostic[] {
  // The proofs have a work budget of their own, so that no finding is lost for lack of it.
  const search = new Search();
  return findProblems(file, rules).map((found) => {
    const suggestion = suggestionFor(found, file, rules, search);
    return { ...toDiagnostic(found, file), ...(suggestion && { suggestion }) };
  });
}

type CodedProblem = Problem & { code: LintCode };

/** As `lintFile`, without the work of proving suggestions. */
export function findProblems(
  file: RobotsFile,
  rules: readonly LintRule[],
  search = new Search(),
): CodedProblem[] {
  const isSilenced = silencer(file.lines);
  const found: CodedProblem[] = [];
  const hiddenLines = new Set<number>();
  for (const { code, hides, check } of rules) {
    const isReported = (line: number): boolean => !hiddenLines.has(line) && !isSilenced(code, line);
    for (const problem of check(file, search, isReported)) {
      if (!isReported(problem.range.line)) continue;
      if (hides === "file") return [{ code, ...problem }];
      if (hides === "line")
        for (const { line } of [problem.range, ...(problem.related ?? [])]) hiddenLines.add(line);
      found.push({ code, ...problem });
    }
  }
  return found.sort((a, b) => a.range.line - b.range.line || a.range.column - b.range.column);
}

function toDiagnostic(
  { suggest: _, related = [], ...problem }: CodedProblem,
  file: RobotsFile,
): LintDiagnostic {
  const lineText = file.lines[problem.range.line - 1]?.text ?? "";
  const places = related
    .toSorted((a, b) => a.line - b.line)
    .map(({ line, message }) => ({ ...file.placeOf(line), message }));
  return {
    ...problem,
    source: file.label,
    lineText,
    ...(places.length > 0 && { related: places }),
  };
}

function suggestionFor(
  { code, severity, crawlers = [], suggest }: CodedProblem,
  file: RobotsFile,
  rules: readonly LintRule[],
  search: Search,
): Diagnostic["suggestion"] {
  // The end of a file that is over the limit was never read, so it must not be written back.
  if (suggest === undefined || file.truncated || hasTooManyUsageLines(file)) return undefined;
  const suggestion = suggest(search);
  const edited = suggestion && withSuggestion(file, suggestion, crawlers, search);
  if (suggestion === undefined || edited === undefined) return undefined;
  const named = new Set(crawlers);
  const checks = rules.filter((rule) => rule.hides !== undefined || rule.code === code);
  const remains = findProblems(edited, checks, search).some(
    (other) =>
      other.code === code &&
      other.severity === severity &&
      other.crawlers!.some((name) => named.has(name)),
  );
  const isProved = !remains && !search.undecided && !hasTooManyUsageLines(edited);
  return isProved ? { title: suggestion.title, edits: suggestion.edits } : undefined;
}
