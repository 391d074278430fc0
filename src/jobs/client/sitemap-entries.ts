import { checkedLimit, checkNames } from "../../engine/core/arguments.js";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import { abortable } from "../../web/http/deadline.js";
import { withoutCredentials } from "../../web/http/headers.js";
import { hasPrivateHost, PrivateAddress, PUBLIC_ONLY } from "../../web/http/private-host.js";
import { getRequest } from "../../web/http/redirect.js";
import { SiteHosts } from "../../web/http/site-hosts.js";
import { unreadByStatus } from "../../web/http/status.js";
import { Unread } from "../../web/http/unread.js";
import { DEFAULT_MAX_SITEMAPS, type SitemapEntry } from "../../web/sitemap/entry.js";
import {
  type QueueOptions,
  type SitemapProblem,
  SitemapQueue,
} from "../../web/sitemap/sitemap-queue.js";
import { assertReachable, type Fetcher } from "./fetcher.js";
import { type ClientSettings, USUAL_MAX_WAIT_MS } from "./options.js";
import { publicError, RobotsError } from "./robots-error.js";
import type { OriginAccess, Site, SiteCache } from "./site-cache.js";
import { POLL_MS } from "./turn-table.js";

const DEFAULT_MAX_URLS = 1_000_000;
const DISALLOWED = "robots.txt disallows it";
const USUAL_PATHS = ["/sitemap.xml", "/sitemap_index.xml"];
const NAME_OF_A_SITEMAP = /\.(?:xml|gz|txt|rss|atom)$/i;

/** A page in a sitemap. `lastmod` is as the sitemap writes it, or null where it gives none. */
export type ListedPage = { url: string; lastmod: string | null };

export type SitemapOptions = {
  signal?: AbortSignal;
  /** The stream ends after this many URLs. Default: 1,000,000. */
  maxUrls?: number;
  /** No more sitemap files than this are read. Default: 500. */
  maxSitemaps?: number;
  /** Hears of each sitemap and each URL that is left out, with the reason in a few words. */
  onSkip?: (url: string, reason: string) => void;
};

type ClientParts = { settings: ClientSettings; sites: SiteCache; fetcher: Fetcher };

/** The allowed pages in a site's sitemaps. The next file is requested only when it is needed. */
export async function* sitemapEntries(
  { settings, sites, fetcher }: ClientParts,
  given: URL,
  options: SitemapOptions = {},
): AsyncGenerator<ListedPage> {
  checkNames("A sitemap's stream", options, ["signal", "maxUrls", "maxSitemaps", "onSkip"]);
  const { signal, onSkip } = options;
  let remaining = checkedLimit("maxUrls", options.maxUrls ?? DEFAULT_MAX_URLS, 1);
  const maxFiles = checkedLimit("maxSitemaps", options.maxSitemaps ?? DEFAULT_MAX_SITEMAPS, 1);
  const home = new URL("/", given);
  const scope = new SiteHosts(home, []);
  const isHome = (url: URL): boolean => url.origin === home.origin;
  // The site chose every address but its own, as it does with a redirect.
  const offSiteGuard = hasPrivateHost(home) ? settings.guard : PUBLIC_ONLY;
  const accessTo = (url: URL): OriginAccess =>
    isHome(url)
      ? { guard: settings.guard, isNamed: true }
      : { guard: offSiteGuard, isNamed: false };
  const siteOf = async (url: URL): Promise<Site> =>
    assertReachable(url, await abortable(sites.load(url, accessTo(url)), signal));
  const site = await siteOf(given).catch((error) => Promise.reject(publicError(error, given)));
  // A stream cannot be resumed, so one that did not wait out the gap would never get past an index.
  const gapMs = Math.min(fetcher.paceAt(site).delayMs + POLL_MS, USUAL_MAX_WAIT_MS);
  const maxWaitMs = Math.max(settings.maxWaitMs, gapMs);
  /** The first outage that cost some URLs. The rest are given before it is thrown. */
  let outage: RobotsError | undefined;

  /** Only the site's own "try later" ends the stream at once. All else costs a file or a URL. */
  function skippable(error: unknown, url: URL, isFailedRequest = true): Unread {
    if (error instanceof PrivateAddress)
      return new Unread("off-site", "it leads to a private address");
    if (error instanceof Unread) {
      if (error.cause === "outage")
        outage ??= new RobotsError(url.href, {
          retryAt: fetcher.retryAt(url),
          cause: error.message,
          code: isFailedRequest ? error.code : undefined,
        });
      return error;
    }
    if (!(error instanceof RobotsError)) throw error;
    if (error.code !== "later") return new Unread("broken", DISALLOWED);
    if (isHome(new URL(error.url))) throw error;
    outage ??= error;
    return new Unread("outage", error.message);
  }

  const open: QueueOptions["open"] = async (url, use) => {
    const headers = isHome(url) ? settings.headers : withoutCredentials(settings.headers);
    const request = { ...getRequest(url, headers), guard: accessTo(url).guard };
    const { hops, reply, detail, result, end } = await fetcher
      .request(request, { named: home, signal, maxWaitMs })
      .catch((error) => Promise.reject(skippable(error, url)));
    const unread =
      result === null || result === "answered"
        ? unreadByStatus(reply.status, detail)
        : new Unread("outage", result.cause);
    try {
      if (unread !== null) throw unread;
      await use({ hops, body: reply.body });
      await end();
    } catch (error) {
      await end(error);
      throw skippable(error, hops.at(-1)!, error !== unread);
    }
  };

  async function whyLeftOut(url: URL): Promise<string | null> {
    if (!scope.isTwin(url.origin)) return "it is on another site";
    try {
      return (await siteOf(url)).rules.isAllowed(url) ? null : DISALLOWED;
    } catch (error) {
      return skippable(error, url).message;
    }
  }

  // A file is read to its end before its URLs are given. Otherwise it would hold the origin's turn
  // while the caller waits for that turn to fetch them.
  const found: [href: string, entry: SitemapEntry][] = [];
  const reading: QueueOptions = {
    maxFiles,
    open,
    visit(kind, url, _file, entry) {
      if (kind === "page") found.push([url.href, entry]);
    },
    report(problem) {
      const reason = reasonFor(problem);
      if (reason !== null) onSkip?.(problem.address, reason);
    },
  };
  for (const addresses of placesToLook(given, site.robots.sitemaps)) {
    const queue = new SitemapQueue(home, addresses, reading);
    for (const batch of queue.batches()) {
      for (const file of batch) {
        await queue.read(file);
        for (const [url, { lastmod = null }] of found.splice(0)) {
          signal?.throwIfAborted();
          const reason = await whyLeftOut(new URL(url));
          if (reason !== null) onSkip?.(url, reason);
          else yield { url, lastmod };
          if (reason === null && --remaining === 0) return;
        }
      }
    }
    if (outage !== undefined) throw outage;
    if (queue.filesRead > 0) return;
  }
}

/** The sets of sitemaps to try, until one lists anything. A URL with a path may be a sitemap itself. */
function placesToLook({ href, pathname, search }: URL, declared: string[]): string[][] {
  const ofSite = declared.some(Boolean) ? [declared] : USUAL_PATHS.map((path) => [path]);
  if (pathname + search === "/" || pathname === ROBOTS_PATH) return ofSite;
  return NAME_OF_A_SITEMAP.test(pathname) ? [[href]] : [[href], ...ofSite];
}

/** Null where the problem costs no URL. */
function reasonFor(problem: SitemapProblem): string | null {
  if (problem.kind === "unread") return problem.unread.message;
  if (problem.kind === "bad-entry") return "it is not a full http(s) URL, or is too long";
  return problem.kind === "past-the-cap" ? "it is past maxSitemaps" : null;
}
