// Asks the live site whether it refuses what its rules should, and nothing else. It passes only on
// what it saw: the id of today's rules, and a refusal for each crawler that they refuse.

import { plainPathOf, Search } from "../../engine/analysis/index.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { remember } from "../../engine/core/collections.js";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import { mainAiCrawlers } from "../../engine/crawlers/catalogue.js";
import { type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { bareName, userAgentOf } from "../../engine/crawlers/user-agent.js";
import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { TOO_MANY_REQUESTS } from "../../web/http/status.js";
import { commandOn, pathArgument } from "../../web/io/commands.js";
import type { LiveSite } from "../audit/live-site.js";
import { ADDRESS_CAVEAT } from "../audit/probe.js";
import { diffFiles } from "../diff/file-diff.js";
import { ID_HEADER, PROBE_USER_AGENT } from "../enforce/refusal.js";
import type { GeneratedRules } from "../enforce/rules.js";
import { CDN_HEADERS } from "../enforce/targets/target.js";
import type { DeclaredRules } from "./enforce.js";
import { type PageFilter, SitePages } from "./probe-pages.js";
import {
  answerWords,
  ask,
  BROWSER,
  isServed,
  isTurnedAway,
  type ProbeAnswer,
  pathOf,
  redirectTarget,
} from "./probe-requests.js";
import { foldCrawlers, resultOf, type TestResult } from "./result.js";

/** A made-up URL at which a browser is turned away too may show nothing, so a few are tried. */
const MOST_MADE_UP_URLS = 4;

/** Throws at an outage, which neither passes nor fails the policy. */
export async function probeRules(declared: DeclaredRules, site: LiveSite): Promise<TestResult> {
  const probe = new Probe(site, declared);
  const { chosen } = declared.rules.enforcement;
  const crawlers = [...new Set([...chosen, ...mainAiCrawlers()])];
  const result = (scope: string, failures: Diagnostic[]): TestResult =>
    resultOf(`${site.home.origin} enforces the file`, scope, failures, declared.table.line);

  const failures = await probe.checkSite();
  if (failures.length > 0) return result("no crawler was tried", failures);
  for (const crawler of crawlers)
    for (const message of await probe.checkCrawler(crawler))
      failures.push(failure(message, [crawler.name]));
  const scope = [`a browser and ${count(crawlers.length, "crawler")}`, ...probe.coverage()];
  return result(scope.join("; "), foldCrawlers(failures));
}

function failure(message: string, crawlers?: string[]): Diagnostic {
  return { code: "not-enforced", severity: "error", message, crawlers };
}

class Probe {
  readonly #site: LiveSite;
  readonly #declared: DeclaredRules;
  readonly #rules: GeneratedRules;
  readonly #pages: SitePages;
  readonly #search = new Search();
  readonly #deniedPages = new Map<AgentRules, URL[]>();
  readonly #allowedPages = new Map<AgentRules, Promise<URL[]>>();
  readonly #refusedAt = new Set<string>();
  /** The refused crawlers for which the links and sitemaps gave no denied page. */
  readonly #withoutPage: string[] = [];
  #isRobotsRedirected = false;

  constructor(site: LiveSite, declared: DeclaredRules) {
    this.#site = site;
    this.#declared = declared;
    this.#rules = declared.rules;
    this.#pages = new SitePages(site);
  }

  /** No crawler's answer shows anything until the site serves a browser, and has today's rules. */
  async checkSite(): Promise<Diagnostic[]> {
    const home = await this.#pages.openHome();
    if (!isServed(home)) return [failure(this.#whyNoHome(home))];
    const { file, download, refusal } = await this.#site.requestRobots(home.url.origin, BROWSER);
    const robotsUrl = this.#pages.urlOf(ROBOTS_PATH).href;
    if (
      file.outcome === "unreachable" &&
      (download.response?.status ?? TOO_MANY_REQUESTS) === TOO_MANY_REQUESTS
    )
      throw new InputError(`${robotsUrl} could not be probed: ${file.detail}.`);
    if (file.outcome !== "parsed" || refusal !== null)
      return [failure(`A browser does not get ${robotsUrl}: ${refusal?.message ?? file.detail}.`)];
    this.#isRobotsRedirected = download.urls.length > 1;
    const failures = [...(await this.#checkId()), ...this.#checkLiveFile(file)];
    if (failures.length === 0 && this.#rules.block.refused.size > 0)
      await this.#pages.readSitemaps(file.robots().sitemaps);
    return failures;
  }

  async checkCrawler(crawler: Crawler): Promise<string[]> {
    const isRefused = this.#rules.block.refused.has(crawler.name);
    const faults = isRefused ? await this.#refusalFaults(crawler) : [];
    return [...faults, ...(await this.#accessFaults(crawler))];
  }

  /** What the probe saw, and where it had to make do with less. */
  coverage(): string[] {
    const { origin } = this.#pages.urlOf("/");
    return [
      origin !== this.#site.home.origin && `redirected to ${origin}`,
      this.#refusedAt.size > 0 && `refusals at ${listSome([...this.#refusedAt], 3)}`,
      this.#withoutPage.length > 0 &&
        `no link or sitemap leads to a page that is denied to ${listSome(this.#withoutPage, 3)}, so no real page was tried`,
    ].filter((words) => typeof words === "string");
  }

  #whyNoHome(home: ProbeAnswer): string {
    const target = redirectTarget(home);
    const start = `The home page, ${this.#site.home.href},`;
    if (target === null) return `${start} gives a browser ${answerWords(home)}.`;
    if (this.#site.scope.includes(target)) return `${start} redirects a browser without end.`;
    return `${start} redirects to ${target.origin}. Give that as the policy's url.`;
  }

  /** The URL is new each time, so that no cache can answer it. */
  async #checkId(): Promise<Diagnostic[]> {
    const { id, options, target, enforcement } = this.#rules;
    const url = this.#pages.urlOf(`/${PROBE_USER_AGENT}-${Math.random().toString(36).slice(2)}`);
    const answer = await ask(this.#site, url, PROBE_USER_AGENT, (to) => to.origin === url.origin);
    const liveId = answer.headers.get(ID_HEADER);
    if (liveId === id) return [];
    if (liveId !== null)
      return [failure(`${url.origin} has other rules loaded than these. ${target.lastStep}`)];
    const { site, table } = this.#declared;
    const command = commandOn(site.robots, "enforce", [], { output: pathArgument(table.output) });
    const setUp = `"${command}" shows what they need.`;
    if (answer.status === options.status && (await this.#pages.open(url)).status !== answer.status)
      return [
        failure(
          `${url.origin} refuses without the ${ID_HEADER} header, so nothing shows which rules it has. See that no proxy drops the header, and that the rules are set up in today's way: ${setUp}`,
        ),
      ];
    const refused = namesOf(enforcement.refused);
    return [
      failure(
        `${url.origin} does not have these rules loaded: it gives ${answerWords(answer)} to a request that they refuse. ${target.lastStep} If that does not help, see that they are switched on: ${setUp}`,
        refused.length > 0 ? refused : undefined,
      ),
    ];
  }

  /** A crawler that obeys the live file must not be refused. */
  #checkLiveFile(live: RobotsFile): Diagnostic[] {
    const { file, refused } = this.#rules.enforcement;
    if (refused.length === 0) return [];
    const { areas, undecided } = diffFiles(file, live, refused);
    const deploy = `Deploy ${file.label}.`;
    const failures = areas
      .filter(({ to, disputed }) => to === "allow" && !disputed)
      .map(({ example, crawlers }) =>
        failure(
          `The live robots.txt allows ${example}, which the rules refuse. ${deploy}`,
          crawlers,
        ),
      );
    if (failures.length > 0 || undecided === null) return failures;
    return [failure(`The live robots.txt differs, and is too intricate to compare. ${deploy}`)];
  }

  async #refusalFaults(crawler: Crawler): Promise<string[]> {
    const { enforcement } = this.#rules;
    const isDenied: PageFilter = ({ href }) => enforcement.refusingLine(crawler, href);
    const rules = enforcement.file.sharedRulesFor(crawler);
    // A cache in front of the rules serves every crawler alike, so only the first crawler asks for all the pages.
    const pages = this.#deniedPages.get(rules)?.slice(0, 1) ?? (await this.#pages.find(isDenied));
    this.#deniedPages.set(rules, pages);
    const faults: string[] = [];
    for (const page of pages)
      faults.push(...this.#faultsOfRefusal(await this.#askAs(crawler, page, () => false)));
    if (pages.length > 0) return faults;

    this.#withoutPage.push(crawler.name);
    const madeUp = this.#madeUpUrls(crawler, isDenied, "allow");
    for (const url of madeUp) {
      const answer = await this.#askAs(crawler, url, (to) => isDenied(to) !== undefined);
      if (answer.headers.has(ID_HEADER) || !isTurnedAway(await this.#pages.open(url)))
        return this.#faultsOfRefusal(answer);
    }
    // Other rules may overrule every Disallow.
    if (madeUp.length === 0) return [];
    return [
      `No refusal could be seen: no link or sitemap leads to a denied page, and ${pathOf(madeUp[0]!)} turns a browser away too.`,
    ];
  }

  #faultsOfRefusal(answer: ProbeAnswer): string[] {
    const { id, options, target } = this.#rules;
    const path = pathOf(answer.url);
    const liveId = answer.headers.get(ID_HEADER);
    if (liveId === null)
      return [
        `${path} is denied, but gets ${answerWords(answer)}, and not our refusal. The rules are loaded, so something answers before them, such as a cache or a CDN.`,
      ];
    this.#refusedAt.add(path);
    return [
      liveId !== id && `${path} is refused by other rules than these. ${target.lastStep}`,
      answer.status !== options.status &&
        `${path} is refused with HTTP ${answer.status}, and not with ${options.status}. The lines that switch the rules on may hold the old status. ${target.lastStep}`,
      mayBeKept(answer) &&
        `A cache may keep the refusal of ${path}, and serve it to people. It must have "Cache-Control: no-store" alone.`,
    ].filter((fault) => typeof fault === "string");
  }

  async #accessFaults(crawler: Crawler): Promise<string[]> {
    const { file, alwaysServed } = this.#rules.enforcement;
    const rules = file.sharedRulesFor(crawler);
    const isAllowed: PageFilter = ({ href }) =>
      rules.isAllowed(href) && !alwaysServed.has(href) ? 0 : undefined;
    const isFollowed = (to: URL): boolean => rules.isAllowed(to.href);
    const faults: string[] = [];
    const expect = async (url: URL, isRight: (answer: ProbeAnswer) => boolean): Promise<void> => {
      const answer = await this.#askAs(crawler, url, isFollowed);
      if (isRight(answer)) return;
      const advice = answer.headers.has(ID_HEADER)
        ? `The site has other rules than these too. ${this.#rules.target.lastStep}`
        : `Look for old rules, or a bot rule in your CDN, firewall or server. ${ADDRESS_CAVEAT}`;
      faults.push(`${pathOf(url)} is allowed, but gets ${answerWords(answer)}. ${advice}`);
    };

    await expect(
      this.#pages.urlOf(ROBOTS_PATH),
      (answer) => isServed(answer) || (this.#isRobotsRedirected && redirectTarget(answer) !== null),
    );
    // A crawler that may have nothing needs no search.
    const [madeUp] = this.#madeUpUrls(crawler, isAllowed, "deny");
    if (madeUp === undefined) return faults;
    const [page] = await remember(this.#allowedPages, rules, () => this.#pages.find(isAllowed, 1));
    if (page !== undefined) await expect(page, isServed);
    else {
      const usual = await this.#pages.open(madeUp);
      const isAsUsual = (answer: ProbeAnswer): boolean =>
        answer.status === usual.status && !answer.headers.has(ID_HEADER);
      await expect(madeUp, (answer) => !isTurnedAway(answer) || isAsUsual(answer));
    }
    return faults;
  }

  /** Wanted URLs that are made from the patterns. There are none if the verdict `other` holds everywhere. */
  #madeUpUrls(crawler: Crawler, filter: PageFilter, other: "allow" | "deny"): URL[] {
    const rules = this.#rules.enforcement.file.rulesFor(crawler);
    const wantedAmong = (paths: readonly (string | undefined)[]): URL[] =>
      [...new Set(paths.filter((path) => path !== undefined))]
        .flatMap((path) => [path, path + PROBE_USER_AGENT])
        .map((path) => this.#pages.urlOf(path))
        .filter((url) => filter(url) !== undefined)
        .slice(0, MOST_MADE_UP_URLS);
    const urls = wantedAmong(["/", ...rules.rules.map(({ pattern }) => plainPathOf(pattern))]);
    if (urls.length > 0) return urls;
    const proof = this.#search.prove(rules, other, { matching: ["/"], except: ["/.well-known/"] });
    if (proof.status === "undecided")
      throw new InputError(
        `The rules for ${crawler.name} are too intricate to find a URL to probe.`,
      );
    return wantedAmong([proof.counterexample]);
  }

  #askAs(crawler: Crawler, url: URL, isFollowed: (target: URL) => boolean): Promise<ProbeAnswer> {
    const name = bareName(crawler.name);
    const header = crawler.category === undefined ? `${name}/1.0` : (userAgentOf(crawler) ?? name);
    return ask(this.#site, url, header, isFollowed);
  }
}

/** Caches differ on which of two directives wins, so any that invites them counts. */
function mayBeKept({ headers }: ProbeAnswer): boolean {
  const forbids = (value: string): boolean =>
    /\bno-store\b/i.test(value) && !/\bpublic\b|\b(?:s-maxage|max-age)=0*[1-9]/i.test(value);
  const values = CDN_HEADERS.flatMap((name) => headers.get(name) ?? []);
  return ![headers.get("Cache-Control") ?? "", ...values].every(forbids);
}
