import { join } from "pathe";
import { groupBy } from "../../engine/core/collections.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { withoutPasswords } from "../../engine/diagnostics/wording.js";
import { siteAddress } from "../../engine/verdicts/typed-url.js";
import { webUrl } from "../../web/http/web-url.js";
import { type Io, isUrl, readUpTo } from "../../web/io/io.js";
import type { EnforcePolicy, PolicyExpectation } from "./policy.js";
import { besidePolicy, inputsOf, type Policy, type SitePolicy } from "./policy.js";
import { checkVariableNames, readEnforce } from "./read-enforce.js";
import {
  lintCode,
  readExpectation,
  readHeaderVariables,
  readLive,
  sitemapUrl,
} from "./read-tables.js";
import { type Given, keepWellFormed, type SiteData } from "./schema.js";
import { TomlFile, TomlPlace } from "./toml.js";

const MAX_POLICY_BYTES = 5 * 1024 * 1024;

type FileId = (path: string) => string;

export async function loadPolicy(path: string, io: Io): Promise<Policy> {
  return parsePolicy(await readPolicyText(path, io), path, io.fileId);
}

export async function readPolicyText(path: string, io: Io): Promise<string> {
  const hint = 'Name a policy file, or make one with "robotspec init SOURCE".';
  const bytes = await readUpTo(io, path, MAX_POLICY_BYTES, { ENOENT: hint, EISDIR: hint });
  if (bytes.length > MAX_POLICY_BYTES) {
    throw new InputError(
      `"${path}" is over 5 MiB, the most that a policy may be. Split it into several.`,
    );
  }
  return decode(bytes, path);
}

/** Throws one `InputError` with every mistake in the policy. */
export function parsePolicy(toml: string, path: string, fileId: FileId = join): Policy {
  const file = new TomlFile(toml.replace(/^\ufeff/, ""), path);
  const top = new TomlPlace(file);
  const { site: tables = [], ...ownSite } = keepWellFormed(file);
  const hasOwnSite = "robots" in file.data;
  if (!hasOwnSite && "site" in file.data) {
    for (const key of Object.keys(ownSite).filter((each) => each !== "expect")) {
      const advice =
        "Put it under a [[site]], where tables are named [[site.expect]], [[site.enforce]] and [site.require].";
      top.at(key).complain(`"${key}" belongs to no site. ${advice}`);
    }
  }
  if (!hasOwnSite && tables.length === 0 && top.isSound) {
    top.complain(
      'The key "robots" is missing. Start the policy with a line such as: robots = "public/robots.txt"',
    );
  }
  const entries: [Given<SiteData>, TomlPlace][] = tables.map((table, at) => [
    table,
    top.at("site", at),
  ]);
  if (hasOwnSite || tables.length === 0) entries.unshift([ownSite, top]);
  const isShared = !hasOwnSite && tables.length > 0;
  const shared = isShared ? readExpectations(ownSite, top, path) : [];
  const sites = entries.map(([data, place]) => {
    const site = readSite(data, place, path, shared, place === top);
    return {
      ...site,
      arguments: { policy: path, site: entries.length > 1 ? site.name : undefined },
    };
  });
  shareLists(sites, fileId);
  const enforced = sites.flatMap(({ enforce }, at) =>
    enforce.map((table, nth): [EnforcePolicy, TomlPlace] => [
      table,
      entries[at]![1].at("enforce", nth),
    ]),
  );
  const outputs = [
    ...sites.flatMap(({ baseline }, at): Output[] =>
      baseline === undefined ? [] : [["baseline", baseline, entries[at]![1]]],
    ),
    ...enforced
      .filter(([, place]) => place.isSound)
      .map(([{ output }, place]): Output => ["output", output, place]),
  ];
  checkOutputs(outputs, [path, ...sites.flatMap(inputsOf)], fileId);
  checkVariableNames(enforced);
  file.throwComplaints();
  return { path, sites };
}

function readExpectations(
  { expect = [] }: Given<SiteData>,
  place: TomlPlace,
  policyPath: string,
): PolicyExpectation[] {
  return expect.map((entry, at) => readExpectation(entry, place.at("expect", at), policyPath));
}

/** `shared` are the expectations that hold for every site. */
function readSite(
  data: Given<SiteData>,
  place: TomlPlace,
  policyPath: string,
  shared: PolicyExpectation[],
  isTop: boolean,
): Omit<SitePolicy, "arguments"> {
  const { robots = "", baseline, baseline_text: baselineText, sitemaps, require = {} } = data;
  if (isUrl(robots)) place.at("robots").reading(() => siteAddress(robots));
  if (baselineText !== undefined && baseline === undefined && place.isSound)
    place
      .at("baseline_text")
      .complain('"baseline_text" stands in for "baseline", which is missing. Add it.');
  const expectations = [...shared, ...readExpectations(data, place, policyPath)].map(
    ({ list, ...rest }) => ({
      ...rest,
      list: list && { path: besidePolicy(policyPath, list.path) },
    }),
  );
  const live = readLive(data, place);
  const enforce = (data.enforce ?? []).map((table, at) =>
    readEnforce(table, place.at("enforce", at), policyPath, isTop && at === 0),
  );
  const hasChecks =
    expectations.length + enforce.length > 0 ||
    sitemaps !== undefined ||
    Object.values(require).includes(true);
  if (!hasChecks && baseline === undefined && live === undefined && place.isSound) {
    place.complain(
      `The policy checks nothing for "${robots}". Add an expectation or a baseline, or run "robotspec init".`,
    );
  }
  return {
    name: withoutPasswords(data.name?.trim() || robots),
    line: place.at("robots").line,
    robots: besidePolicy(policyPath, robots),
    host: webUrl(data.url?.trim() ?? robots)?.host,
    origins: [data.url?.trim() ?? "", robots].flatMap((address) => webUrl(address)?.origin ?? []),
    baseline: baseline && besidePolicy(policyPath, baseline),
    baselineText,
    sitemaps: sitemaps && {
      line: place.at("sitemaps").line,
      urls: place.at("sitemaps").readingEach(sitemaps, sitemapUrl),
    },
    disabledLint: place.at("disable_lint").readingEach(data.disable_lint ?? [], lintCode),
    headerVariables: readHeaderVariables(data.headers ?? {}, place.at("headers")),
    expectations,
    require: { sitemap: require.sitemap === true, noLintErrors: require.no_lint_errors === true },
    enforce,
    live,
  };
}

function shareLists(sites: readonly SitePolicy[], fileId: FileId): void {
  const uses = sites.flatMap(({ host, expectations }) =>
    expectations.flatMap(({ list }) => (list ? { list, host } : [])),
  );
  for (const alike of groupBy(uses, ({ list }) => fileId(list.path)).values()) {
    const hosts = alike.flatMap(({ host }) => host ?? []);
    for (const { list } of alike) list.judgedHosts = hosts;
  }
}

/** A file that `test --update` or `apply` rewrites, and the table whose key names it. */
type Output = [key: "baseline" | "output", path: string, table: TomlPlace];

/** Each must be a file with no other job. */
function checkOutputs(outputs: readonly Output[], inputs: string[], fileId: FileId): void {
  const read = new Set(inputs.map((path) => fileId(path)));
  const taken = new Set<string>();
  for (const [key, path, table] of outputs) {
    const place = table.at(key);
    const id = fileId(path);
    if (isUrl(path)) place.complain(`The ${key} must be a file, not a URL. Give it a file's name.`);
    else if (read.has(id))
      place.complain(
        `The ${key} "${path}" is also the policy or a robots.txt or a list of URLs. Give it a file of its own.`,
      );
    else if (taken.has(id))
      place.complain(
        `Two ${key === "baseline" ? "sites" : "tables"} share the ${key} "${path}". Give each its own.`,
      );
    taken.add(id);
  }
}

function decode(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new InputError(
      `"${path}" is not UTF-8 text (UTF-16 or a legacy encoding?). Save it as UTF-8.`,
    );
  }
}
