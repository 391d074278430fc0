import { join } from "pathe";
import { remember } from "../../engine/core/collections.js";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { selectCrawlers } from "../../engine/crawlers/select.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { isChallenge } from "../../web/http/challenge.js";
import type { Download } from "../../web/http/download.js";
import { SiteHosts } from "../../web/http/site-hosts.js";
import { Unread } from "../../web/http/unread.js";
import { OriginRules } from "./origin-rules.js";
import { Refused, Requester, type RequestOptions } from "./requester.js";

type SiteOptions = RequestOptions & {
  allowedHosts?: readonly string[];
  /** The crawlers to judge for, as `-b` names them. Default: the search engines. */
  selectors?: readonly string[];
  /** A robots.txt to judge by, in place of the one that the site serves. */
  standIn?: RobotsFile;
};

export type Served = {
  file: RobotsFile;
  download: Download;
  /** Set where the answer is neither the file nor word that there is none. */
  refusal: Refused | null;
};

const OFF_SITE = new Unread("off-site", "it is on another host");

/** A site, the hosts around it, and the robots.txt that governs each. */
export class LiveSite {
  readonly home: URL;
  readonly scope: SiteHosts;
  readonly requester: Requester;
  readonly #options: SiteOptions;
  readonly #served = new Map<string, Promise<Served>>();
  readonly #rules = new Map<string, OriginRules | Unread>();
  #chosen: Crawler[] | undefined;

  constructor(url: URL, options: SiteOptions) {
    this.home = new URL(url.origin);
    this.scope = new SiteHosts(url, options.allowedHosts ?? []);
    this.requester = new Requester(this.scope, options);
    this.#options = options;
  }

  get robotsUrl(): string {
    return this.scope.origin + ROBOTS_PATH;
  }

  served(origin: string = this.scope.origin): Promise<Served> {
    return remember(this.#served, origin, () => this.requestRobots(origin));
  }

  /** Unlike `served`, this asks each time. */
  async requestRobots(origin: string, userAgent?: string): Promise<Served> {
    const { folder } = this.#options;
    const download = await this.requester.robotsTxt(origin, userAgent);
    const label = folder === undefined ? origin + ROBOTS_PATH : join(folder, ROBOTS_PATH);
    const file = RobotsFile.downloaded(label, download);
    return { file, download, refusal: this.#refusalIn(download, file) };
  }

  /** The rules for a URL's own origin, or why they are not known. */
  async originRules(url: URL): Promise<OriginRules | Unread> {
    const atHand = this.rulesAtHand(url);
    if (atHand !== undefined) return atHand;
    const file = await this.#fileFor(url.origin);
    const chosen = await this.#chosenCrawlers();
    return remember(this.#rules, url.origin, () =>
      file instanceof Unread ? file : new OriginRules(file, chosen),
    );
  }

  /** What `originRules` gives, unless that needs a request first. */
  rulesAtHand(url: URL): OriginRules | Unread | undefined {
    return this.#rules.get(url.origin) ?? (this.scope.includes(url) ? undefined : OFF_SITE);
  }

  /** One list serves all origins, so that a crawler is the same object in each. */
  async #chosenCrawlers(): Promise<Crawler[] | undefined> {
    const { selectors } = this.#options;
    if (selectors === undefined) return undefined;
    const { file } = await this.served();
    this.#chosen ??= selectCrawlers(selectors, [file.robots()]);
    return this.#chosen;
  }

  async #fileFor(origin: string): Promise<RobotsFile | Unread> {
    const { standIn } = this.#options;
    const isOwn = origin === this.scope.origin;
    if (standIn !== undefined && isOwn) return standIn;
    const { file, refusal } = await this.served(origin);
    if (file.outcome === "unreachable") return unreachable(file);
    // A refusal of the site's own file is reported once, and not again for each URL.
    if (refusal !== null && !isOwn)
      return new Unread("broken", `robotspec was refused ${file.label}: ${refusal.message}`);
    if (standIn === undefined || !this.scope.isTwin(origin)) return file;
    // A twin that serves the site's own file will also serve the next version of it.
    const { file: own } = await this.served();
    if (own.outcome === "unreachable") return unreachable(own);
    return own.outcome === file.outcome && own.text === file.text ? standIn : file;
  }

  #refusalIn({ response, detail, urls }: Download, file: RobotsFile): Refused | null {
    if (response === null) return file.refused ? new Refused(detail, false) : null;
    if (file.refused || isChallenge(response)) {
      const words = this.requester.answerWords(response, new URL(urls.at(-1)!), detail);
      return new Refused(words, isChallenge(response));
    }
    if (!file.mayBeLoginPage) return null;
    const what = file.foreignFormat === "html" ? "an HTML page" : "text that is no robots.txt";
    return new Refused(`the answer is ${what}, as a login or a challenge would be`, false);
  }
}

function unreachable({ label, detail }: RobotsFile): Unread {
  return new Unread("outage", `${label} is unreachable: ${detail}`);
}
