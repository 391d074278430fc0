import { capped } from "../../web/http/body.js";
import { abortable, Deadline } from "../../web/http/deadline.js";
import { type FinalReply, follow, retryIfStale, sendOnce } from "../../web/http/redirect.js";
import type { HttpRequest, Reply } from "../../web/http/transport.js";
import { type Failure, type RequestResult, resultOfError, resultOfPage } from "./back-off.js";
import { isSameSite, keepCookies, withCookies } from "./cookies.js";
import type { ClientSettings } from "./options.js";
import type { Pacer, Turn, WaitOptions } from "./pacer.js";
import { RobotsError } from "./robots-error.js";
import type { OriginAccess, Site, SiteCache } from "./site-cache.js";
import type { Slot } from "./slots.js";
import type { Pace, TurnState } from "./turn-table.js";

/** A page earns a second of its time-out back for each so many bytes, so a slow connection is enough. */
const BYTES_PER_EXTRA_SECOND = 16 * 1024;

export type RequestOptions = {
  /** A URL of the origin that the caller named. */
  named: URL;
  signal?: AbortSignal;
  maxRedirects?: number;
  /** In place of `pageTimeoutMs`. */
  timeoutMs?: number;
  maxWaitMs?: number;
  maxBodyBytes?: number;
  omitsCookies?: boolean;
  /** Gets each request's permit for a scheduler. `wait` is the usual way to get one. */
  schedule?(url: URL, wait: (slot?: Slot) => Promise<Permit>): Promise<Permit>;
  /** The Referer header for a URL of the chain, or null for none. */
  refererFor?(url: URL): string | null;
};

/** A turn, with the robots.txt that allowed its URL and the time at which it did. */
export type Permit = { turn: Turn; site: Site; at: number };

/** An answer whose request may still hold its turn. Whoever gets it must end it. */
export type OpenResponse = FinalReply & {
  permit: Permit;
  /** What the last answer's status and headers mean for the requests after it. */
  result: RequestResult;
  /** Frees the connection and the turn. Pass the error, if one stopped the reading of the body. */
  end(error?: unknown): Promise<void>;
};

/** Makes requests as a polite crawler does: each one only if it is allowed, and in its turn. */
export class Fetcher {
  readonly #settings: ClientSettings;
  readonly #sites: SiteCache;
  readonly #pacer: Pacer;

  constructor(settings: ClientSettings, sites: SiteCache, pacer: Pacer) {
    this.#settings = settings;
    this.#sites = sites;
    this.#pacer = pacer;
  }

  /** Rejects with `RobotsError` where it may not ask, and with `Unread` where asking failed. */
  async request(first: HttpRequest, options: RequestOptions): Promise<OpenResponse> {
    const settings = this.#settings;
    const { named, signal, maxRedirects, refererFor, schedule } = options;
    const { maxWaitMs = settings.maxWaitMs, maxBodyBytes = settings.maxBodyBytes } = options;
    const { headersFor, fetch, network, now } = settings;
    const jar = options.omitsCookies ? undefined : settings.cookieJar;
    const deadline = new Deadline(options.timeoutMs ?? settings.pageTimeoutMs, {
      signal,
      bytesPerExtraSecond: BYTES_PER_EXTRA_SECOND,
    });
    let permit: Permit | undefined;
    let result: RequestResult = null;
    let isCrossSite = false;
    const endTurn = async (error?: unknown): Promise<void> =>
      permit?.turn.end(resultOfError(error) ?? result);
    const sendInTurn = async (request: HttpRequest): Promise<Reply> => {
      const { url, guard } = request;
      if (permit !== undefined) await endTurn();
      const access = { guard, isNamed: url.origin === named.origin };
      const wait = (slot?: Slot) => this.permitFor(url, access, { maxWaitMs, signal, slot });
      permit = await (schedule ? schedule(url, wait) : wait());
      result = null;
      let headers = headersFor ? await headersFor(request, deadline) : request.headers;
      const referer = refererFor?.(url);
      if (referer) headers = { referer, ...headers };
      if (jar) {
        isCrossSite ||= !isSameSite(url, named);
        headers = await deadline.waitFor(withCookies({ ...request, headers }, jar, isCrossSite));
      }
      const reply = await sendOnce({ ...request, headers }, deadline, fetch, network);
      result = resultOfPage(reply, now());
      // The pause must hold the others back at once, however long this body takes.
      if (result !== "answered") await endTurn();
      if (jar) await deadline.waitFor(keepCookies(reply.headers, jar, url));
      return reply;
    };
    // The first try may have reached the site, so the second takes a turn of its own.
    const sendHop = (request: HttpRequest) => retryIfStale(() => sendInTurn(request));
    try {
      const { hops, reply, detail, isPastLimit } = await follow(first, { sendHop, maxRedirects });
      reply.body = capped(reply.body, maxBodyBytes, "maxBodyBytes");
      const end = (error?: unknown): Promise<void> => {
        reply.close();
        deadline.end();
        return endTurn(error);
      };
      return { hops, reply, detail, isPastLimit, permit: permit!, result, end };
    } catch (error) {
      deadline.end();
      await endTurn(error);
      throw error;
    }
  }

  /** Waits for a turn at an allowed URL, and holds it. Otherwise it rejects with `RobotsError`. */
  async permitFor(
    url: URL,
    access: OriginAccess,
    { maxWaitMs, signal, slot }: Omit<WaitOptions, "isHeld">,
  ): Promise<Permit> {
    const { origin } = url;
    const { now, paceKeyOf } = this.#settings;
    const key = paceKeyOf(url);
    let site = assertAllowed(url, await abortable(this.#sites.load(url, access), signal));
    /** Goes on under the newest file that memory holds, and says whether that is still good. */
    const refreshSite = (): boolean => {
      const current = this.#sites.current(origin, access);
      if (current !== undefined && current !== site) site = assertAllowed(url, current);
      return current !== undefined;
    };
    const paceNow = (): Pace => {
      refreshSite();
      return this.paceAt(site);
    };
    for (;;) {
      const turn = await this.#pacer.wait(key, paceNow, { isHeld: true, maxWaitMs, signal, slot });
      if (turn.state !== "taken")
        throw new RobotsError(url.href, { retryAt: now() + turn.waitMs, ...whyNotNow(turn) });
      let isKept = false;
      try {
        // The file may have gone stale during the wait, and its next version may ask for more.
        const { delayMs } = this.paceAt(site);
        if (!refreshSite())
          site = assertAllowed(url, await abortable(this.#sites.load(url, access), signal));
        isKept = this.paceAt(site).delayMs <= delayMs && this.#pacer.knownPause(key) === null;
        if (isKept) return { turn, site, at: now() };
      } finally {
        if (!isKept) await turn.end(null);
      }
    }
  }

  /** When an origin that has just failed is worth asking again. */
  retryAt(url: URL): number {
    const { now, paceKeyOf } = this.#settings;
    return now() + (this.#pacer.knownPause(paceKeyOf(url))?.waitMs ?? 0);
  }

  /** A site that asks for a gap between requests gets them one at a time. */
  paceAt({ origin, rules }: Site): Pace {
    const { minCrawlDelayMs, maxCrawlDelayMs, maxRequestsPerOrigin } = this.#settings;
    const askedMs = Math.min(Math.ceil((rules.crawlDelay ?? 0) * 1000), maxCrawlDelayMs);
    return {
      origin,
      delayMs: Math.max(askedMs, minCrawlDelayMs),
      concurrency: askedMs > 0 ? 1 : maxRequestsPerOrigin,
    };
  }
}

/** Gives the site back if its rules are known, and otherwise throws `RobotsError`. */
export function assertReachable(url: URL, site: Site): Site {
  if (site.entry !== null) return site;
  const { retryAt, cause, code } = site.outage!;
  throw new RobotsError(url.href, {
    retryAt,
    code,
    cause: `its robots.txt is unreachable (${cause})`,
  });
}

function assertAllowed(url: URL, site: Site): Site {
  const { rules } = assertReachable(url, site);
  if (rules.isAllowed(url)) return site;
  throw new RobotsError(url.href, { verdict: rules.explain(url) });
}

function whyNotNow({ state, failure }: TurnState): Failure {
  if (state === "paused")
    return { cause: `the site is being left alone after ${failure.cause}`, code: failure.code };
  if (state === "busy") return { cause: "other requests to the site come first" };
  return { cause: "the site's Crawl-delay has not passed" };
}
