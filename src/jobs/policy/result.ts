import { groupBy } from "../../engine/core/collections.js";
import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import type { FileDiff } from "../diff/file-diff.js";

/** One expectation, requirement or baseline, and how it went. */
export type TestResult = {
  name: string;
  /** Its line in the policy, if it has one. */
  policyLine: number | null;
  passed: boolean;
  /** What was checked, such as `10 crawlers × 2 paths`. */
  scope: string;
  /** Each way in which it fails. Crawlers that fail it alike share one. */
  diagnostics: Diagnostic[];
  /** The baseline's failures, as a diff. */
  diff?: FileDiff;
  /** Where the baseline fails, the command that accepts the change. */
  accept?: string;
  /** Where an expectation held for the baseline, how to change it so that the change stands. */
  contradiction?: Contradiction;
};

/** `toml` is the line to write. Without one, the expectation must go. */
export type Contradiction = { policyLine: number; message: string; toml: string | undefined };

export type SiteReport = {
  name: string;
  source: string;
  /** The line of the site's `robots` key in the policy. */
  policyLine: number;
  notices: string[];
  tests: TestResult[];
  /** True where `robotspec apply` can edit the file so that a failing test passes. */
  mendable?: boolean;
  /** That command, with the arguments that it needs. */
  apply?: string;
  /** Why the site could not be checked in full. One of `tests` fails with the same words. */
  error?: string;
};

export type TestReport = { passed: boolean; policy: string; sites: SiteReport[] };

export function sitePasses({ tests }: SiteReport): boolean {
  return tests.every((test) => test.passed);
}

export function resultOf(
  name: string,
  scope: string,
  diagnostics: Diagnostic[],
  policyLine: number | null = null,
): TestResult {
  return { name, passed: diagnostics.length === 0, policyLine, scope, diagnostics };
}

/** Joins the diagnostics that differ only in their crawlers. */
export function foldCrawlers(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const alike = groupBy(diagnostics, ({ range, message }) => `${range?.line} ${message}`);
  return [...alike.values()].map((same) => ({
    ...same[0]!,
    crawlers: [...new Set(same.flatMap(({ crawlers = [] }) => crawlers))],
  }));
}
