// Reading a page, and what robots.txt and its tags then mean for each crawler.

import { remember } from "../../../engine/core/collections.js";
import { CATALOGUE, crawlerWithToken } from "../../../engine/crawlers/catalogue.js";
import type { Crawler } from "../../../engine/crawlers/crawler.js";
import type { Reply } from "../../../web/http/transport.js";
import { Unread, whatStops } from "../../../web/http/unread.js";
import type { PageContent } from "../../../web/page/html-parser.js";
import { readContent } from "../../../web/page/read-content.js";
import { forbidsIndexing, type RobotsTag, saysNoindex } from "../../../web/page/robots-tags.js";
import type { LiveSite } from "../live-site.js";
import { type Denial, notStopped } from "../origin-rules.js";
import { Markup } from "./markup.js";

/** What is kept of a page after it has been checked. */
export type PageOutline = {
  /** The URL, and each one that it redirects to. The last may be one that was not requested. */
  hops: URL[];
  /** What stopped the reading. The rest is what had been found by then. */
  unread: Unread | null;
  tags: RobotsTag[];
  title: string;
  opening: string;
};

export type ReadPage = PageOutline & {
  markup: Markup;
  reply: Pick<Reply, "headers" | "headerLines">;
};

/** A denial of the page's own URL, or of one that it redirects to. */
export type PageDenial = Denial & { url: URL };

/** The tags of the catalogue's crawlers are read, and those of `crawlers`, for whom it is judged. */
export async function readPage(
  site: LiveSite,
  url: URL,
  crawlers: readonly Crawler[],
  userAgent?: string,
): Promise<ReadPage> {
  const tokens = [...CATALOGUE, ...crawlers].flatMap(({ tokens }) =>
    tokens.map((token) => token.toLowerCase()),
  );
  const hops = [url];
  const content: PageContent = { tags: [] };
  const markup = new Markup();
  let reply: ReadPage["reply"] = { headers: new Headers(), headerLines: null };
  const unread = await whatStops(() =>
    site.requester.read(
      url,
      async (answer) => {
        reply = answer;
        markup.readHeaders(answer);
        await readContent(answer, tokens, content, markup);
        if (crawlers.some((crawler) => restsOnAGuess(content.tags, crawler)))
          throw new Unread(
            "broken",
            "fetch joined its X-Robots-Tag lines, so a noindex may be for one crawler or all",
          );
      },
      { userAgent, onRedirect: (target) => hops.push(target) },
    ),
  );
  const { title, opening } = markup;
  return { hops, unread, tags: content.tags, title: title.trim(), opening, markup, reply };
}

/** The pages of one audit, so that none is requested twice. */
export class PageCache {
  readonly #site: LiveSite;
  readonly #crawlers: readonly Crawler[];
  readonly #outlines = new Map<string, Promise<PageOutline>>();

  constructor(site: LiveSite, crawlers: readonly Crawler[]) {
    this.#site = site;
    this.#crawlers = crawlers;
  }

  has(url: URL): boolean {
    return this.#outlines.has(url.href);
  }

  /** Requests a page, and keeps its outline. */
  async read(url: URL): Promise<ReadPage> {
    const page = await readPage(this.#site, url, this.#crawlers);
    this.#outlines.set(url.href, Promise.resolve(outlineOf(page)));
    return page;
  }

  outline(url: URL): Promise<PageOutline> {
    return remember(this.#outlines, url.href, async () =>
      outlineOf(await readPage(this.#site, url, this.#crawlers)),
    );
  }
}

/** The texts are copied, since a slice would keep the page around it in memory. */
function outlineOf({ hops, unread, tags, title, opening }: ReadPage): PageOutline {
  return { hops, unread, ...structuredClone({ tags, title, opening }) };
}

/** The tags that keep a page out of this crawler's index, by its operator's own rules. */
export function noindexTags(tags: readonly RobotsTag[], crawler: Crawler): RobotsTag[] {
  const own = tags.filter((tag) => addresses(tag, crawler));
  const isCancelled =
    crawler.allBeatsNoindex &&
    own.some(({ isMeta, rules }) => isMeta && (rules.includes("all") || rules.includes("index")));
  const forbids = crawler.obeysUnavailableAfter ? forbidsIndexing : saysNoindex;
  return own.filter((tag) => forbids(tag) && !(isCancelled && tag.isMeta));
}

/** A guess must pass neither a check that the page is indexable, nor one that it is not. */
function restsOnAGuess(tags: readonly RobotsTag[], crawler: Crawler): boolean {
  const noindexes = noindexTags(tags, crawler);
  return noindexes.length > 0 && noindexes.every((tag) => tag.isGuess);
}

/** Applebot borrows Googlebot's group in robots.txt, but a tag for Google is Google's alone. */
export function addresses({ agent }: Pick<RobotsTag, "agent">, crawler: Crawler): boolean {
  if (agent === null) return true;
  const at = crawler.tokens.findIndex((token) => token.toLowerCase() === agent);
  return at === 0 || (at > 0 && crawlerWithToken(agent)?.operator === crawler.operator);
}

/**
 * Where each crawler is first stopped on its way to the page. `unknown` says why the rest of the
 * way could not be judged, if it could not.
 */
export async function denialsOnTheWay(
  site: LiveSite,
  { hops }: Pick<PageOutline, "hops">,
  crawlers: readonly Crawler[],
): Promise<{ denials: PageDenial[]; unknown: Unread | null }> {
  const denials: PageDenial[] = [];
  for (const url of hops) {
    const originRules = await site.originRules(url);
    if (originRules instanceof Unread) return { denials, unknown: originRules };
    const found = originRules.denials(url, notStopped(crawlers, denials));
    denials.push(...found.map((denial) => ({ ...denial, url })));
  }
  return { denials, unknown: null };
}
