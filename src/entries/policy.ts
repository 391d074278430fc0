// The entry `robotspec/policy`.

import { defaultIo } from "#io";
import { checkNames } from "../engine/core/arguments.js";
import type { RobotsInput } from "../engine/core/types.js";
import { loadPolicy } from "../jobs/policy/load.js";
import { POLICY_FILE } from "../jobs/policy/policy.js";
import type * as Results from "../jobs/policy/result.js";
import { runPolicy, type TestOptions } from "../jobs/policy/run.js";
import { type RobotsClaim, testClaims } from "../jobs/policy/test-claims.js";
import { diffJson } from "../report/diff.js";
import { printText } from "../report/formats/text.js";
import type { Failure } from "../report/policy.js";
import { failuresOf, testBlocks } from "../report/policy.js";
import type { FetchResponse } from "../web/http/fetch-transport.js";
import { type Io, ioWith } from "../web/io/io.js";
import { withOptionNames } from "./option-names.js";

export type { Diagnostic } from "../engine/diagnostics/diagnostic.js";
export { InputError } from "../engine/diagnostics/input-error.js";
export { type EditClaim, type EditResult, edit } from "../jobs/policy/edit-text.js";
export type { RobotsClaim };

/** It has the fields of a test in `test -f json`, and each failure's exact place in `diagnostics`. */
export type TestResult = Results.TestResult & { failures: Failure[] };
export type SiteReport = Omit<Results.SiteReport, "tests"> & { tests: TestResult[] };
export type TestReport = Omit<Results.TestReport, "sites"> & { sites: SiteReport[] };
export type { Io as Host } from "../web/io/io.js";

export type PolicyOptions = TestOptions & { host?: Partial<Io> };

const OPTIONS: Record<keyof PolicyOptions, string | null> = {
  site: "--site",
  robots: "--robots",
  update: "--update",
  host: null,
};

/**
 * Does what `robotspec test` does. It rejects with an `InputError` at a policy that cannot be run.
 *
 * @example
 * ```ts
 * import { testPolicy } from "robotspec/policy";
 *
 * const files: Record<string, string> = {
 *   "robots.txt": "User-agent: *\nDisallow: /account/",
 *   "robotspec.toml": `robots = "robots.txt"
 *     [[expect]]
 *     bots = ["Googlebot"]
 *     matching = ["/account/"]
 *     access = "deny"`,
 * };
 * // Without a host, the files are read from disk.
 * const host = { readFile: async (path: string) => files[path] ?? "" };
 * const report = await testPolicy("robotspec.toml", { host });
 * report.passed; // => true
 * report.sites[0]?.tests.length; // => 1
 * ```
 */
export async function testPolicy(
  path: string = POLICY_FILE,
  options: PolicyOptions = {},
): Promise<TestReport> {
  checkNames("testPolicy", options, Object.keys(OPTIONS));
  const io = ioWith(defaultIo, options.host);
  const policy = await loadPolicy(path, io);
  return withFailures(await withOptionNames(OPTIONS, () => runPolicy(policy, options, io)));
}

function withFailures(report: Results.TestReport): TestReport {
  const withJson = (test: Results.TestResult): TestResult => ({
    ...test,
    failures: failuresOf(test),
    ...(test.diff && { diff: { ...diffJson(test.diff), ...test.diff } }),
  });
  return {
    ...report,
    sites: report.sites.map((site) => ({ ...site, tests: site.tests.map(withJson) })),
  };
}

/**
 * As `testPolicy`, but rejects unless the policy passes. The error's message is the report.
 *
 * @example
 * ```ts
 * import { assertPolicy } from "robotspec/policy";
 *
 * const policy = 'robots = "robots.txt"\n[require]\nsitemap = true';
 * const robots = "Sitemap: https://example.com/sitemap.xml";
 * // Without a host, the files are read from disk.
 * const host = { readFile: async (path: string) => (path === "robots.txt" ? robots : policy) };
 * await assertPolicy("robotspec.toml", { host }); // => undefined
 * ```
 */
export async function assertPolicy(path?: string, options?: PolicyOptions): Promise<void> {
  requirePass(await testPolicy(path, options));
}

/**
 * Rejects unless each claim is true of the robots.txt, with the report as the error's message. Where
 * the claims or the file cannot be read, the error is an `InputError`.
 *
 * @example
 * ```ts
 * import { assertRobots } from "robotspec/policy";
 *
 * const robots = "User-agent: *\nDisallow: /account/";
 * await assertRobots(robots, [
 *   { bots: ["category:search"], paths: ["/", "/blog/"], access: "allow" },
 *   { bots: ["category:search"], matching: ["/account/"], access: "deny" },
 * ]);
 *
 * const untrue = assertRobots(robots, [{ bots: ["GPTBot"], matching: ["/"], access: "deny" }]);
 * await untrue.catch(() => "rejected"); // => "rejected"
 * ```
 */
export async function assertRobots(
  robotsTxt: RobotsInput | FetchResponse,
  claims: readonly RobotsClaim[],
): Promise<void> {
  requirePass(withFailures(await testClaims(robotsTxt, claims)));
}

function requirePass(report: TestReport): void {
  if (!report.passed) throw new Error(formatTestReport(report), { cause: report });
}

/**
 * The report as the command prints it, without colour. With `all`, it folds nothing.
 *
 * @example
 * ```ts
 * import { formatTestReport, testPolicy } from "robotspec/policy";
 *
 * const policy = 'robots = "robots.txt"\n[require]\nsitemap = true';
 * const host = { readFile: async (path: string) => (path === "robots.txt" ? "" : policy) };
 * const text = formatTestReport(await testPolicy("robotspec.toml", { host }));
 * text.includes("FAIL  The file names a sitemap"); // => true
 * ```
 */
export function formatTestReport(report: TestReport, options: { all?: boolean } = {}): string {
  checkNames("formatTestReport", options, ["all"]);
  return printText(testBlocks(report), { all: options.all === true });
}
