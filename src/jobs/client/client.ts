import { checkNames } from "../../engine/core/arguments.js";
import type { Robots } from "../../engine/core/robots.js";
import type { Verdict } from "../../engine/core/types.js";
import { abortable } from "../../web/http/deadline.js";
import { isResponse } from "../../web/http/fetch-transport.js";
import { checkedWebUrl } from "../../web/http/web-url.js";
import type { PageRules } from "../../web/page/page-rules.js";
import { evidenceOf, type FetchEvidence } from "./evidence.js";
import { type FetchAllOptions, type FetchAllResults, fetchAll } from "./fetch-all.js";
import { callOf, type FetchInit, pageUrl } from "./fetch-options.js";
import { assertReachable, Fetcher } from "./fetcher.js";
import { type ClientOptions, settingsOf } from "./options.js";
import { Pacer } from "./pacer.js";
import { rulesOfResponse } from "./page-rules.js";
import { metadataOf, politeFetch } from "./polite-fetch.js";
import { publicError } from "./robots-error.js";
import { type ReportedResponse, ScheduledTurns, type TurnAnswer } from "./scheduled-turns.js";
import { type Site, SiteCache } from "./site-cache.js";
import { type ListedPage, type SitemapOptions, sitemapEntries } from "./sitemap-entries.js";
import { GuardedStore } from "./store.js";

export type CallOptions = {
  /** Aborting rejects this call alone; a fetch of robots.txt that it began goes on for others. */
  signal?: AbortSignal;
};

/** Where robots.txt is unreachable, a verdict also says why, and when it will be tried again. */
export type ClientVerdict = Verdict & { cause?: string; retryAt?: number };

/** Each URL is an absolute http(s) one. No failure of the store rejects. */
export type Client = {
  /**
   * Works as the global `fetch`, but makes each request, redirects included, only if it is allowed
   * and in its turn. Otherwise it rejects with a `RobotsError`.
   *
   * @example
   * ```ts
   * import { createClient, RobotsError } from "robotspec/client";
   *
   * const client = createClient({ agent: "MyBot/1.0" });
   * try {
   *   const response = await client.fetch("https://example.com/", { timeoutMs: 5000 });
   *   console.log(response.status, await response.text());
   * } catch (error) {
   *   if (!(error instanceof RobotsError)) throw error;
   *   console.log("Not requested:", error.code);
   * }
   * ```
   */
  fetch(input: string | URL | Request, init?: FetchInit): Promise<Response>;
  /**
   * Fetches any number of URLs, each site at its own pace, and gives each back once as it finishes.
   *
   * @example
   * ```ts
   * import { createClient } from "robotspec/client";
   *
   * const client = createClient({ agent: "MyBot/1.0" });
   * const urls = ["https://example.com/a", "https://example.com/b"];
   * for await (const { url, response, error } of client.fetchAll(urls, { concurrency: 50 }))
   *   console.log(url, response ? response.status : error.message);
   * ```
   */
  fetchAll(
    urls: Iterable<string | URL> | AsyncIterable<string | URL>,
    options?: FetchAllOptions,
  ): FetchAllResults;
  /**
   * What a page and its robots.txt tell this crawler. Call it before you read the body.
   *
   * @example
   * ```ts
   * import { createClient } from "robotspec/client";
   *
   * const client = createClient({ agent: "MyBot/1.0" });
   * const response = await client.fetch("https://example.com/");
   * const { noindex } = await client.pageRules(response);
   * if (!noindex) console.log(await response.text());
   * ```
   */
  pageRules(response: Response): Promise<PageRules>;
  /** Which robots.txt allowed a response of `fetch`, and what it said. */
  evidence(response: Response): Promise<FetchEvidence>;
  /**
   * The allowed URLs in a site's sitemaps, or in the one sitemap at this URL.
   *
   * @example
   * ```ts
   * import { createClient } from "robotspec/client";
   *
   * const client = createClient({ agent: "MyBot/1.0" });
   * for await (const url of client.sitemapUrls("https://example.com", { maxUrls: 100 }))
   *   console.log(url);
   * ```
   */
  sitemapUrls(url: string | URL, options?: SitemapOptions): AsyncGenerator<string>;
  /** The same, with when each page last changed. */
  sitemapEntries(url: string | URL, options?: SitemapOptions): AsyncGenerator<ListedPage>;

  isAllowed(url: string | URL, options?: CallOptions): Promise<boolean>;
  explain(url: string | URL, options?: CallOptions): Promise<ClientVerdict>;
  /** The robots.txt of the URL's origin. It answers for any agent. */
  robots(url: string | URL, options?: CallOptions): Promise<Robots>;

  /**
   * Takes the origin's turn until it is used or reported, or says when to ask again. It rejects a disallowed URL.
   *
   * @example
   * ```ts
   * import { createClient } from "robotspec/client";
   *
   * const client = createClient({ agent: "MyBot/1.0" });
   * const turn = await client.tryTurn("https://example.com/");
   * if (turn.granted) console.log(await (await turn.fetch()).text());
   * else console.log("Ask again at", new Date(turn.retryAt));
   * ```
   */
  tryTurn(url: string | URL, options?: CallOptions): Promise<TurnAnswer>;
  /** As a turn's own `report`, for a caller who has only the URL. */
  report(url: string | URL, response?: ReportedResponse): Promise<void>;
  /** Resolves when the origin's Crawl-delay and any pause have passed, however long that takes. */
  waitForTurn(url: string | URL, options?: CallOptions): Promise<void>;
};

/**
 * An HTTP client for crawlers, which obeys each site's robots.txt and paces its requests.
 *
 * @example
 * ```ts
 * import { createClient } from "robotspec/client";
 *
 * const client = createClient({ agent: "MyBot/1.0", minCrawlDelayMs: 1000 });
 * console.log(await client.isAllowed("https://example.com/page"));
 * ```
 */
export function createClient(options: ClientOptions): Client {
  const settings = settingsOf(options);
  const store = settings.store === undefined ? null : new GuardedStore(settings.store, settings);
  const pacer = new Pacer(settings.now, store);
  const sites = new SiteCache(settings, store, pacer);
  const fetcher = new Fetcher(settings, sites, pacer);
  const scheduled = new ScheduledTurns(settings, fetcher, pacer);
  const named = { guard: settings.guard, isNamed: true };

  function known(url: string | URL, call?: CallOptions): Site | undefined {
    signalOf(call)?.throwIfAborted();
    return sites.current(apparentOrigin(String(url)), named);
  }

  async function load(given: string | URL, call?: CallOptions, access = named): Promise<Site> {
    const url = checkedWebUrl(given);
    try {
      return await abortable(sites.load(url, access), call?.signal);
    } catch (error) {
      throw publicError(error, url);
    }
  }

  async function* listedPages(url: string | URL, limits?: SitemapOptions) {
    yield* sitemapEntries({ settings, sites, fetcher }, checkedWebUrl(url), limits);
  }

  return {
    fetch: async (input, init) => politeFetch(fetcher, settings, await callOf(input, init ?? {})),
    fetchAll: (urls, limits) => fetchAll(fetcher, settings, urls, limits ?? {}),
    async pageRules(response) {
      if (!isResponse(response) || !response.url || response.bodyUsed)
        throw new TypeError("Pass the Response of a fetch to pageRules, before you read its body.");
      const { url, redirected } = response;
      const siteOfPage = async (): Promise<Site> =>
        metadataOf.get(response)?.site ??
        assertReachable(new URL(url), await load(url, {}, { ...named, isNamed: !redirected }));
      return rulesOfResponse(response, siteOfPage, settings);
    },
    evidence: (response) => evidenceOf(response, sites, settings),
    async *sitemapUrls(url, limits) {
      for await (const page of listedPages(url, limits)) yield page.url;
    },
    sitemapEntries: listedPages,

    async isAllowed(url, call) {
      return (known(url, call) ?? (await load(url, call))).rules.isAllowed(url);
    },
    async explain(url, call) {
      const { rules, entry, outage } = known(url, call) ?? (await load(url, call));
      const verdict = rules.explain(url);
      return entry === null
        ? { ...verdict, cause: outage!.cause, retryAt: outage!.retryAt }
        : verdict;
    },
    async robots(url, call) {
      return (known(url, call) ?? (await load(url, call))).robots;
    },

    tryTurn: async (url, call) => scheduled.tryTurn(pageUrl(url), signalOf(call)),
    report: async (url, response) => scheduled.report(checkedWebUrl(url), response),
    async waitForTurn(url, call) {
      const site = known(url, call) ?? (await load(url, call));
      await pacer.wait(
        settings.paceKeyOf(checkedWebUrl(url)),
        () => fetcher.paceAt(sites.current(site.origin, named) ?? site),
        {
          isHeld: false,
          maxWaitMs: Number.POSITIVE_INFINITY,
          signal: call?.signal,
        },
      );
    },
  };
}

function signalOf(call: CallOptions | undefined): AbortSignal | undefined {
  if (call !== undefined) checkNames("This call", call, ["signal"]);
  return call?.signal;
}

/**
 * The text before the path. It needs no checking: the cache's keys are origins as `URL` spells
 * them, so any other spelling misses and goes through `URL`.
 */
function apparentOrigin(url: string): string {
  const pathStart = url.indexOf("/", "https://".length);
  return pathStart < 0 ? url : url.slice(0, pathStart);
}
