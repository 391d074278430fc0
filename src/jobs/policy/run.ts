// What the test command does: load all that a policy names, and test each site.

import { pMapIterable } from "p-map";
import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import { didYouMean, withoutPasswords } from "../../engine/diagnostics/wording.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { HEADER_VALUE, siteAddress } from "../../engine/verdicts/typed-url.js";
import { webUrl } from "../../web/http/web-url.js";
import { type Io, isLocalFile, isUrl } from "../../web/io/io.js";
import { loadSourceToJudge, SITES_AHEAD, SITES_AT_ONCE } from "../../web/io/source.js";
import { compareWithBaseline, loadBaseline, updateBaseline } from "./baseline.js";
import { contradictions } from "./contradictions.js";
import { declaredRules, testRules } from "./enforce.js";
import { testFile } from "./file-tests.js";
import { withListedUrls } from "./listed-urls.js";
import { type Policy, policyCommand, type SitePolicy } from "./policy.js";
import {
  resultOf,
  type SiteReport,
  sitePasses,
  type TestReport,
  type TestResult,
} from "./result.js";

export type TestOptions = {
  /** Test only the site of this name. */
  site?: string;
  /** Test this file or URL in place of the policy's own. */
  robots?: string;
  /** First make each site's present file its baseline. */
  update?: boolean;
};

/** Is given each robots.txt that could be read, once its site is tested. */
type FileVisitor = (file: RobotsFile, site: SitePolicy, report: SiteReport) => Promise<void>;

/** All of a site that has to be fetched. Either part may be the error that came in its place. */
type Fetched = { site: SitePolicy; file: RobotsFile | InputError; live: TestResult[] | InputError };

/** Whether a site's baseline is to be renewed. */
type Update = "yes" | "no" | "withheld";

/** A site that cannot be checked gets a report that says so, unless it is the only one. */
export async function runPolicy(
  policy: Policy,
  options: TestOptions,
  io: Io,
  visit?: FileVisitor,
): Promise<TestReport> {
  const sites = chooseSites(policy, options);
  const reports: SiteReport[] = [];
  for await (const [fetched, update] of fetchSites(sites, options, io)) {
    const report = await testSite(fetched, update, io);
    if (sites.length === 1 && report.error !== undefined) throw new InputError(report.error);
    reports.push(report);
    if (!(fetched.file instanceof InputError)) await visit?.(fetched.file, fetched.site, report);
  }
  return { passed: reports.every(sitePasses), policy: policy.path, sites: reports };
}

/** Gives the sites in order, and holds none that it has given, so that a long policy needs little memory. */
async function* fetchSites(
  sites: readonly SitePolicy[],
  { robots, update }: TestOptions,
  io: Io,
): AsyncGenerator<[Fetched, Update]> {
  const fetching = pMapIterable(sites, (site) => fetchSite(site, robots, io), {
    concurrency: SITES_AT_ONCE,
    backpressure: SITES_AHEAD,
  });
  const waiting: Fetched[] = [];
  for await (const fetched of fetching) {
    if (update) waiting.push(fetched);
    else yield [fetched, "no"];
  }
  // Bad input changes nothing, so no baseline is written unless every site could be read.
  const allRead = waiting.every(
    ({ file, live }) => !(file instanceof InputError || live instanceof InputError),
  );
  while (waiting.length > 0) yield [waiting.shift()!, allRead ? "yes" : "withheld"];
}

async function fetchSite(
  written: SitePolicy,
  robots: string | undefined,
  io: Io,
): Promise<Fetched> {
  const source = robots ?? written.robots;
  const headersFor = (address: string): Record<string, string> =>
    isOwnAddress(written, address) ? headersOf(written, io) : {};
  const file = await orInputError(async () => loadSourceToJudge(source, io, headersFor(source)));
  if (file instanceof InputError) {
    const message = [file.message, ...withheldHeaders(written, source)].join(" ");
    return { site: written, file: new InputError(message), live: [] };
  }
  const site = await orInputError(() => withListedUrls(written, file, io));
  if (site instanceof InputError) return { site: written, file: site, live: [] };
  const { live } = site;
  if (live === undefined) return { site, file, live: [] };
  const runLiveTests = async (): Promise<TestResult[]> => {
    const url = robots !== undefined && isUrl(robots) ? siteAddress(robots) : live.url;
    if (url === undefined) {
      throw new InputError(
        'The policy has live checks, but names no site. Below its "robots" line, add: url = "https://example.com"',
      );
    }
    const { runLive } = await import("./live.js");
    const options = { fetch: io.fetch, headers: headersFor(url.href) };
    return runLive(live, url, file, options, await declaredRules(site, file, io));
  };
  return { site, file, live: await orInputError(runLiveTests) };
}

/** Where the policy gives the site no address, the one on the command line is the only one. */
function isOwnAddress({ origins }: SitePolicy, address: string): boolean {
  const url = webUrl(address.trim());
  return url !== null && (origins.length === 0 || origins.includes(url.origin));
}

/** Says so where a source is fetched without the site's headers. */
function withheldHeaders(site: SitePolicy, source: string): string[] {
  const hasHeaders = Object.keys(site.headerVariables).length > 0;
  if (!hasHeaders || webUrl(source.trim()) === null || isOwnAddress(site, source)) return [];
  const origins = [...new Set(site.origins)].join(" and ");
  return [`The policy's headers were not sent, since they go only to ${origins}.`];
}

/** A value is a secret, so a complaint names only its variable. */
export function headersOf(
  { headerVariables }: SitePolicy,
  { env = {} }: Io,
): Record<string, string> {
  const headers = Object.entries(headerVariables).map(([name, variable]) => {
    const value = env[variable]?.trim() ?? "";
    if (HEADER_VALUE.test(value)) return [name, value];
    const problem = value === "" ? "is not set" : "must hold one line of ASCII";
    throw new InputError(
      `The environment variable ${variable}, for the ${name} header, ${problem}.`,
    );
  });
  return Object.fromEntries(headers);
}

async function testSite(
  { site, file, live }: Fetched,
  update: Update,
  io: Io,
): Promise<SiteReport> {
  const { name, line: policyLine } = site;
  if (file instanceof InputError)
    return siteReport({ name, source: withoutPasswords(site.robots), policyLine, notices: [] }, [
      file,
    ]);
  const notices = [...file.notices, ...withheldHeaders(site, file.label)];
  const baseline = await orInputError(async () => {
    if (site.baseline === undefined) return null;
    if (update !== "no")
      notices.push(...(await updateBaseline(site, file, update === "withheld", io)));
    return loadBaseline(site, io);
  });
  const old = baseline instanceof RobotsFile ? baseline : null;
  const own = testFile(site, file);
  const failing = own.filter(({ passed }) => !passed).length;
  const contradicted = failing > 0 && old ? contradictions(site, old, file) : [];
  for (const contradiction of contradicted)
    own.find(({ policyLine }) => policyLine === contradiction.policyLine)!.contradiction =
      contradiction;
  const canApply = file.label === site.robots && isLocalFile(site.robots);
  const mendable =
    failing > 0 &&
    canApply &&
    (await import("./edit-for-policy.js")).isFixable(site, file, failing);
  const apply = policyCommand("apply", { ...site.arguments, robots: undefined });

  const declared = await orInputError(() => declaredRules(site, file, io));
  const testRulesWith = (advice: string): TestResult[] | InputError =>
    declared instanceof InputError ? declared : declared.map((each) => testRules(each, advice));
  const compared = old && compareWithBaseline(old, file, site);
  let rules = testRulesWith(`Run "${apply}".`);
  // One command accepts the change and writes the rules, but it must not undo the change.
  if (Array.isArray(rules) && rules.some(({ passed }) => !passed)) {
    if (contradicted.length > 0) rules = testRulesWith("Settle the expectation that fails first.");
    else if (canApply && compared?.passed === false) {
      compared.accept = `${apply} --update`;
      rules = testRulesWith(`If the change is meant, run "${compared.accept}".`);
    }
  }
  const parts = [
    own,
    baseline instanceof InputError ? baseline : compared ? [compared] : [],
    rules,
    live,
  ];
  const head = { name, source: file.label, policyLine, notices, mendable };
  return siteReport({ ...head, ...(mendable && { apply }) }, parts);
}

function siteReport(
  head: Omit<SiteReport, "tests">,
  parts: (TestResult[] | InputError)[],
): SiteReport {
  const tests = parts.flatMap((part) => {
    if (!(part instanceof InputError)) return part;
    const { message } = part;
    return resultOf(
      "The site can be checked",
      "not checked",
      [{ code: "not-checked", severity: "error", message, unchecked: "outage" }],
      head.policyLine,
    );
  });
  return { ...head, tests, error: parts.find((part) => part instanceof InputError)?.message };
}

export function chooseSites(
  { sites }: Policy,
  { site: wanted, robots, update }: TestOptions,
): SitePolicy[] {
  const names = sites.map((site) => site.name);
  const chosen = sites.filter(
    ({ name }) => wanted === undefined || name.toLowerCase() === wanted.toLowerCase(),
  );
  const list = `The policy's sites are ${names.join(", ")}.`;
  if (chosen.length === 0)
    throw new InputError(`Unknown site "${wanted}".${didYouMean(wanted!, names)} ${list}`);
  if (robots !== undefined && chosen.length > 1)
    throw new InputError(`Say with --site which site --robots stands in for. ${list}`);
  if (update && chosen.every((site) => site.baseline === undefined)) {
    throw new InputError(
      '--update renews a baseline, and the policy has none. Add: baseline = "robotspec.baseline.txt"',
    );
  }
  return chosen.map((site) => ({ ...site, arguments: { ...site.arguments, robots } }));
}
