// Finds pages that really exist, as a browser would: by the site's links and its sitemaps. Only such
// a page can be in a cache, and only there does a refusal show that a crawler was kept from something.

import { remember } from "../../engine/core/collections.js";
import type { Reply } from "../../web/http/transport.js";
import { whatStops } from "../../web/http/unread.js";
import { webUrl } from "../../web/http/web-url.js";
import type { PageVisitor } from "../../web/page/html-parser.js";
import { readContent } from "../../web/page/read-content.js";
import { MAX_ENTRY_LENGTH } from "../../web/sitemap/entry.js";
import { SitemapQueue } from "../../web/sitemap/sitemap-queue.js";
import type { LiveSite } from "../audit/live-site.js";
import { ask, BROWSER, isServed, type ProbeAnswer, pathOf } from "./probe-requests.js";

const MOST_SITEMAPS = 4;
const MOST_PATHS_KEPT = 20_000;
/** One search asks for at most this many pages. */
const MOST_PAGES_TRIED = 8;
/** All searches together open this many other pages, only for their links. */
const MOST_PAGES_EXPLORED = 8;

/** Gives the line of the robots.txt by which a URL is wanted, 0 if no line matters, or else undefined. */
export type PageFilter = (url: URL) => number | undefined;

export class SitePages {
  readonly #site: LiveSite;
  readonly #answers = new Map<string, Promise<ProbeAnswer>>();
  /** The paths that pages and sitemaps name, in the order found. */
  readonly #paths = new Set(["/"]);
  #origin: string;
  #explored = 0;

  constructor(site: LiveSite) {
    this.#site = site;
    this.#origin = site.home.origin;
  }

  /** Asks for the home page. Every later request goes to the origin at which that arrives. */
  async openHome(): Promise<ProbeAnswer> {
    const home = await this.open(this.#site.home);
    this.#origin = home.url.origin;
    return home;
  }

  urlOf(path: string): URL {
    return new URL(this.#origin + path);
  }

  /** What a browser gets. It asks only once, and keeps the page's links. */
  open(url: URL): Promise<ProbeAnswer> {
    return remember(this.#answers, url.href, async () => {
      const readLinks = (reply: Reply, landing: URL): Promise<void> =>
        this.#readLinks(reply, landing);
      const answer = await ask(this.#site, url, BROWSER, () => true, readLinks);
      this.#answers.set(answer.url.href, Promise.resolve(answer));
      return answer;
    });
  }

  /** A sitemap that cannot be read only gives no pages. `declared` holds the values of the Sitemap lines. */
  async readSitemaps(declared: readonly string[]): Promise<void> {
    const home = this.urlOf("/");
    const own = declared.filter((address) => this.#isOwn(webUrl(address, home)));
    const queue = new SitemapQueue(home, own, {
      maxFiles: MOST_SITEMAPS,
      open: (url, use) => this.#site.requester.read(url, use, { userAgent: BROWSER }),
      visit: (kind, url) => (kind === "page" ? this.#keep(url) : undefined),
      report() {},
    });
    for (const batch of queue.batches()) for (const file of batch) await queue.read(file);
  }

  /**
   * Up to `most` wanted pages that a browser is served. A cache or a server's own rules often go by
   * the folder or the type of a file, so each next page differs from the others in one of those.
   */
  async find(filter: PageFilter, most = MOST_PAGES_TRIED): Promise<URL[]> {
    const found = new Map<string, URL>();
    const covered = new Set<string>();
    const tried = new Set<string>();
    const traits = new Map<string, string[]>();
    const newTraitsOf = (path: string): string[] =>
      remember(traits, path, () => traitsOf(this.urlOf(path), filter)).filter(
        (trait) => !covered.has(trait),
      );
    while (found.size < most && tried.size < MOST_PAGES_TRIED) {
      const path = this.#best((each) => (tried.has(each) ? 0 : newTraitsOf(each).length));
      if (path === undefined) {
        if (found.size === 0 && (await this.#explore())) continue;
        break;
      }
      tried.add(path);
      const answer = await this.open(this.urlOf(path));
      const { url } = answer;
      if (!isServed(answer) || url.origin !== this.#origin || filter(url) === undefined) continue;
      found.set(url.href, url);
      for (const trait of newTraitsOf(path)) covered.add(trait);
    }
    return [...found.values()];
  }

  /** The first path with the highest score above 0. A link with a query may be an action, so it comes last. */
  #best(scoreOf: (path: string) => number): string | undefined {
    let [best, highest]: [string | undefined, number] = [undefined, 0];
    for (const path of this.#paths) {
      const score = scoreOf(path) / (path.includes("?") ? 10 : 1);
      if (score > highest) [best, highest] = [path, score];
    }
    return best;
  }

  /** Opens one more page, and says whether there was one. */
  async #explore(): Promise<boolean> {
    if (this.#explored >= MOST_PAGES_EXPLORED) return false;
    const isNew = (path: string): boolean => !this.#answers.has(this.#origin + path);
    const path = [...this.#paths].find((each) => isNew(each) && !each.includes("?"));
    if (path === undefined) return false;
    this.#explored++;
    await this.open(this.urlOf(path));
    return true;
  }

  /** Whatever stops the reading, the links found so far are kept. */
  async #readLinks(reply: Reply, url: URL): Promise<void> {
    let base: URL | null = null;
    const visitor: PageVisitor = {
      element: (tag, { href }) => {
        if (href === undefined || href.length > MAX_ENTRY_LENGTH) return;
        if (tag === "base") base ??= webUrl(href, url);
        if (tag === "a") this.#keep(webUrl(href, base ?? url));
      },
      text() {},
    };
    await whatStops(() => readContent(reply, [], { tags: [] }, visitor));
  }

  #keep(url: URL | null): void {
    if (this.#isOwn(url) && this.#paths.size < MOST_PATHS_KEPT) this.#paths.add(pathOf(url));
  }

  #isOwn(url: URL | null): url is URL {
    return url !== null && this.#site.scope.includes(url);
  }
}

function traitsOf(url: URL, filter: PageFilter): string[] {
  const line = filter(url);
  if (line === undefined) return [];
  const folder = /^\/[^/]*\//.exec(url.pathname)?.[0] ?? "/";
  const ending = /(?:\.\w+|\/)$/.exec(url.pathname)?.[0] ?? "";
  return [`line ${line}`, `folder ${folder}`, `ending ${ending}`];
}
