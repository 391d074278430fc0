import { dirname, isAbsolute, join } from "pathe";
import type { Audience } from "../../engine/crawlers/select.js";
import type { LintCode } from "../../engine/diagnostics/codes.js";
import { withoutPasswords } from "../../engine/diagnostics/wording.js";
import { commandLine, pathArgument } from "../../web/io/commands.js";
import { isUrl } from "../../web/io/io.js";
import type { Expectation } from "../claims/claim.js";
import type { EnforceOptions } from "../enforce/options.js";

export const POLICY_FILE = "robotspec.toml";

/** The file that `urls` names. `withListedUrls` adds its URLs to `paths`. */
type UrlList = {
  path: string;
  /** The hosts of all the policy's sites that read this list. Each judges its own rows. */
  judgedHosts?: string[];
  /** Once the list is read, this holds the host of each row that no site judges. */
  unjudged?: string[];
};

export type PolicyExpectation = Expectation & {
  name: string;
  /** Its line in the policy. */
  line: number;
  list: UrlList | undefined;
};

export type PageExpectation = {
  name: string;
  /** Its line in the policy. */
  line: number;
  audience: Audience;
  /** Paths or whole URLs. */
  paths: string[];
  indexable: boolean;
  /** Also request each page with each crawler's own User-Agent header. */
  probe: boolean;
};

/** A set of rules that must be in step with the robots.txt. */
export type EnforcePolicy = {
  policyPath: string;
  /** Its line in the policy. */
  line: number;
  /** A path from the working folder. */
  output: string;
  options: EnforceOptions;
  /** Also ask the live site whether it follows them. */
  probe: boolean;
};

/** What the live site must do. */
export type LivePolicy = {
  /** Absent where only `test --robots URL` can say which site is meant. */
  url: URL | undefined;
  allowedHosts: string[];
  sitemapUrlsAllowed: boolean;
  pages: PageExpectation[];
};

/** What one robots.txt must do. */
export type SitePolicy = {
  name: string;
  /** How a command names it. `site` is left out where the policy has no other. */
  arguments: PolicyArguments;
  /** The line of its `robots` key. */
  line: number;
  /** A path from the working folder, or a URL. */
  robots: string;
  /** The host of its `url`, or else of its `robots` if that is a URL. */
  host: string | undefined;
  /** The origins that its `url` and its `robots` name. */
  origins: string[];
  baseline: string | undefined;
  /** Stands in for the baseline until its file is written. */
  baselineText: string | undefined;
  /** The Sitemap lines that must stand in the file. */
  sitemaps: { line: number; urls: string[] } | undefined;
  disabledLint: LintCode[];
  /** The environment variable that holds each request header's value, by the header's name. */
  headerVariables: Record<string, string>;
  expectations: PolicyExpectation[];
  require: { sitemap: boolean; noLintErrors: boolean };
  enforce: EnforcePolicy[];
  live: LivePolicy | undefined;
};

export type Policy = { path: string; sites: SitePolicy[] };

/** Every file that a policy names, itself included. */
export function filesOf({ path, sites }: Policy): string[] {
  return [
    path,
    ...sites.flatMap((site) =>
      [...inputsOf(site), site.baseline ?? [], site.enforce.map(({ output }) => output)].flat(),
    ),
  ];
}

/** The files of a site that a test reads and never writes. */
export function inputsOf({ robots, expectations }: SitePolicy): string[] {
  return [robots, ...expectations.flatMap(({ list }) => list?.path ?? [])];
}

export function baselineNameFor(policyName: string, site?: string): string {
  const part =
    site === undefined ? "" : `.${site.replace(/[^\p{L}\d_.-]+/gu, "-").replace(/^[.-]+/, "")}`;
  return `${policyName.replace(/\.toml$/i, "")}${part}.baseline.txt`;
}

/** A path in a policy is relative to the policy. */
export function besidePolicy(policyPath: string, source: string): string {
  return isUrl(source) || isAbsolute(source) ? source : join(dirname(policyPath), source);
}

/** What a command must say to be about one policy, or one site of it. */
export type PolicyArguments = {
  policy: string;
  site?: string | undefined;
  robots?: string | undefined;
};

export function policyCommand(
  verb: "test" | "apply",
  { policy, site, robots }: PolicyArguments,
  ...flags: string[]
): string {
  return commandLine(
    verb,
    ...(policy === POLICY_FILE ? [] : [pathArgument(policy)]),
    ...(site === undefined ? [] : ["--site", site]),
    ...(robots === undefined ? [] : ["--robots", withoutPasswords(robots)]),
    ...flags,
  );
}
