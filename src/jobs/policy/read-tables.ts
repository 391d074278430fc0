// The meaning of a policy's keys and tables, once their shape is known to be right.

import { WEB_URL } from "../../engine/core/request-path.js";
import { crawlersWith } from "../../engine/crawlers/catalogue.js";
import { namesOf } from "../../engine/crawlers/crawler.js";
import { type Audience, EVERYONE } from "../../engine/crawlers/select.js";
import { UNNAMED_CRAWLERS } from "../../engine/crawlers/wording.js";
import { LINT_CODES } from "../../engine/diagnostics/codes/lint.js";
import type { LintCode } from "../../engine/diagnostics/codes.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { didYouMean, listSome, withoutPasswords } from "../../engine/diagnostics/wording.js";
import {
  HEADER_NAME,
  hostAddress,
  siteAddress,
  userPath,
} from "../../engine/verdicts/typed-url.js";
import { isAbsoluteWebUrl } from "../../web/http/web-url.js";
import { isUrl } from "../../web/io/io.js";
import {
  type ClaimRequest,
  checkedAudience,
  expectationOf,
  type ReportProblem,
} from "../edit/request.js";
import type { LivePolicy, PageExpectation, PolicyExpectation } from "./policy.js";
import type { ExpectationData, Given, PagesData, SiteData } from "./schema.js";
import type { KeyPath, TomlPlace } from "./toml.js";

/** Where an expectation was given: in a policy, or in a call. */
export type KeyPlace = Pick<
  TomlPlace,
  "line" | "isSound" | "complain" | "reading" | "readingEach"
> & {
  at(...path: KeyPath): KeyPlace;
};

export function readExpectation(
  entry: Given<ExpectationData>,
  place: KeyPlace,
  policyPath: string,
): PolicyExpectation {
  const { access, matching } = entry;
  if (place.isSound) checkKeysFit(entry, place);
  const paths = place.at("paths").readingEach(entry.paths ?? [], singlePath);
  const { urls } = entry;
  if (urls !== undefined && isUrl(urls))
    place
      .at("urls")
      .complain('"urls" names a file of URLs. Download it, or put single URLs in "paths".');
  const hasPaths = (entry.paths ?? urls) !== undefined;
  const request = requestIn(entry, `${policyPath}:${place.line}`);
  const expectation = expectationOf(
    // An exception with nothing to narrow has had its complaint.
    { ...request, except: matching && request.except, paths: hasPaths ? paths : undefined },
    complainAt(place),
  );
  const hasUsageAlone = Object.keys(entry.usage ?? {}).length > 0 && !hasPaths;
  const targets = [
    ...(urls === undefined ? [] : [`the URLs in ${urls}`]),
    ...paths,
    ...(matching ?? []),
  ];
  const wholeSite = hasUsageAlone ? { matching: ["/"] } : undefined;
  const subject = access === undefined ? "settings" : `${access} ${listSome(targets, 2)}`;
  return {
    ...expectation,
    name: entry.name?.trim() || `${subject} for ${audienceWords(request.audience)}`,
    line: place.line,
    list: urls === undefined ? undefined : { path: urls },
    scope: expectation.scope ?? wholeSite,
  };
}

/** The keys of a table, or of a claim in a call, as a request. */
export function requestIn(entry: Given<ExpectationData>, label: string): ClaimRequest {
  const {
    access,
    matching,
    except,
    crawl_delay: crawlDelay,
    content_signal: signals,
    usage,
  } = entry;
  const audience = audienceIn(entry);
  return { label, audience, access, matching, except, crawlDelay, signals, usage };
}

function audienceIn({ bots = [], except_bots = [] }: Given<PagesData | ExpectationData>): Audience {
  return { selectors: bots, except: except_bots };
}

function complainAt(place: KeyPlace): ReportProblem {
  return (key, message) => place.at(...key).complain(message);
}

/** Each key must be checked by something, and each check must have something to work on. */
function checkKeysFit(entry: Given<ExpectationData>, place: KeyPlace): void {
  const { access, matching, except, crawl_delay: delay, content_signal = {}, usage = {} } = entry;
  const paths = entry.paths ?? entry.urls;
  const hasSignals = Object.keys(content_signal).length > 0;
  const hasUsage = Object.keys(usage).length > 0;
  const needsAccess =
    !hasUsage &&
    (matching !== undefined || (!hasSignals && (paths !== undefined || delay === undefined)));
  if (access === undefined && needsAccess) place.complain('The key "access" is missing. Add it.');
  if (access !== undefined && paths === undefined && matching === undefined)
    place.complain('This expectation checks nothing. Give it "paths", "urls" or "matching".');
  if (except !== undefined && matching === undefined)
    place.at("except").complain('"except" narrows "matching", which is missing. Add it.');
}

function audienceWords({ selectors, except }: Audience): string {
  const words = (list: readonly string[]): string =>
    listSome(
      list.map((selector) => SELECTOR_WORDS.get(selector.replaceAll(" ", "")) ?? selector),
      2,
    );
  return words(selectors) + (except.length > 0 ? ` but ${words(except)}` : "");
}

const SELECTOR_WORDS = new Map([
  [EVERYONE, "everyone"],
  ["token:*", UNNAMED_CRAWLERS],
]);

function singlePath(typed: string): string {
  if (/\*|\$\s*$/.test(typed)) {
    throw new InputError(
      `"${typed}" looks like a pattern, but "paths" holds single URLs. Move it to "matching", ` +
        "or write a literal * as %2A and a literal $ as %24.",
    );
  }
  return userPath(typed);
}

/** What a site's table asserts of the live site, if anything. */
export function readLive(data: Given<SiteData>, place: TomlPlace): LivePolicy | undefined {
  const { url, robots = "", pages = [], allow_hosts: hosts = [] } = data;
  const sitemapUrlsAllowed = data.require?.sitemap_urls_allowed === true;
  const given = url === undefined ? undefined : place.at("url").reading(() => siteAddress(url));
  const probesRules = data.enforce?.some(({ probe }) => probe) === true;
  if (pages.length === 0 && !sitemapUrlsAllowed && !probesRules) return undefined;
  const isRemote = WEB_URL.test(robots);
  return {
    url: given ?? (isRemote ? place.at("robots").reading(() => siteAddress(robots)) : undefined),
    allowedHosts: place.at("allow_hosts").readingEach(hosts, hostAddress),
    sitemapUrlsAllowed,
    pages: pages.map((entry, at) => readPages(entry, place.at("pages", at))),
  };
}

function readPages(entry: Given<PagesData>, place: TomlPlace): PageExpectation {
  const { name, indexable = true, bots = namesOf(crawlersWith("majorEngine")) } = entry;
  const paths = place.at("paths").readingEach(entry.paths ?? [], singlePage);
  return {
    name: name?.trim() || `${listSome(paths, 2)} ${indexable ? "can" : "cannot"} be indexed`,
    line: place.line,
    audience: checkedAudience(audienceIn({ ...entry, bots }), complainAt(place)),
    paths,
    indexable,
    probe: entry.probe ?? false,
  };
}

/** A whole URL is kept, since it may be on a twin of the site. */
function singlePage(typed: string): string {
  if (!/\*|\$$/.test(userPath(typed)))
    return WEB_URL.test(typed.trim()) ? withoutPasswords(typed) : typed;
  throw new InputError(
    `"${typed}" looks like a pattern, but each page here is fetched. Name single pages.`,
  );
}

export function sitemapUrl(typed: string): string {
  const url = typed.trim();
  if (isAbsoluteWebUrl(url) && !/[\s#]/.test(url) && withoutPasswords(url) === url) return url;
  throw new InputError(
    `"${url}" cannot stand on a Sitemap line. Write a full URL with no space, fragment or password, such as https://example.com/sitemap.xml.`,
  );
}

export function lintCode(typed: string): LintCode {
  const code = typed.trim().toLowerCase();
  if (Object.hasOwn(LINT_CODES, code)) return code as LintCode;
  throw new InputError(`"${typed}" is no lint code.${didYouMean(code, Object.keys(LINT_CODES))}`);
}

/** What stands in place of a variable's name may be the secret itself, so no complaint shows it. */
export function readHeaderVariables(
  headers: Record<string, string>,
  place: TomlPlace,
): Record<string, string> {
  for (const [name, variable] of Object.entries(headers)) {
    if (!HEADER_NAME.test(name)) place.at(name).complain("This is no name of an HTTP header.");
    else if (!/^[A-Z_][A-Z\d_]*$/.test(variable))
      place
        .at(name)
        .complain(
          `For "${name}", give the name of an environment variable in capitals, such as "STAGING_AUTH", and not its value.`,
        );
  }
  return headers;
}
