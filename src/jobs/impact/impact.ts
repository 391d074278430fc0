// What an edit costs: the pages of a list, or the requests of a log, whose verdict it flips.

import { readingPairs } from "../../engine/analysis/index.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { groupBy, remember } from "../../engine/core/collections.js";
import { requestPath } from "../../engine/core/request-path.js";
import type { Access } from "../../engine/core/types.js";
import { isMajorEngine } from "../../engine/crawlers/catalogue.js";
import { type Crawler, namesOf, wellKnownFirst } from "../../engine/crawlers/crawler.js";
import { everyone } from "../../engine/crawlers/select.js";
import { count, withoutPasswords } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Unit } from "../lists/columns.js";
import type { ListedUrl } from "../lists/listed-url.js";
import { SiteRows } from "../lists/site-rows.js";
import type { UrlRows } from "../lists/url-rows.js";
import { detached, Heaviest } from "../traffic/bounded.js";
import { fetchedFrom } from "../traffic/site-host.js";

/** What each of some crawlers loses or gains. */
export type Effect = {
  bots: string[];
  to: Access;
  /** Pages of a list, or requests of a log. */
  amount: number;
  weight: number;
  /** True where only a crawler that drops misspelt lines is affected. */
  disputed: boolean;
};

export type ChangedUrl = { url: string; to: Access; bots: string[]; weight: number; rows: number };

export type Impact = {
  kind: "urls" | "logs";
  source: string;
  /** What a weight counts, if that is known. */
  unit: Unit | null;
  /** The list's column of weights. Without one, each row or request weighs 1. */
  weightColumn?: string;
  /** The rows or requests that were read, those that were judged, and those of other hosts. */
  read: number;
  judged: number;
  setApart: number;
  /** The rows or requests whose verdict flips, and their weight. */
  changed: number;
  weight: number;
  /** What hurts most comes first. */
  effects: Effect[];
  /** The heaviest first. */
  top: ChangedUrl[];
  /** Whether more URLs change than `top` holds. */
  hasMore: boolean;
  /** Of logs: the crawlers' requests that the edit closes, and the bytes that were sent for them. */
  saved?: { requests: number; bytes: number };
  /** Of logs: the visits from search engines to URLs that the edit closes to them. Null with no Referer. */
  searchVisitsLost?: number | null;
  notices: string[];
};

export type CostOptions = {
  /** The host that the files speak for. Default: where they were fetched, or else a guess. */
  host?: string;
  /** Judge for these alone. Default: everyone. */
  crawlers?: readonly Crawler[];
};

const MOST_URLS = 1000;
const NAME_THE_HOST = "Name the site's host with --host.";

/** The impact on rows that are at hand, such as pasted ones. Throws if none is on the site's host. */
export function impactOnRows(
  before: RobotsFile,
  after: RobotsFile,
  rows: UrlRows,
  options: CostOptions = {},
): Impact {
  const impact = new ListImpact(before, after, rows.urls, options);
  impact.add(rows.urls);
  return impact.result("the list", rows);
}

/** Takes a list's rows in batches, and judges each for every crawler. */
export class ListImpact {
  readonly #site: SiteRows;
  readonly #tally = new FlipTally("pages");
  readonly #audiences: AlikeReaders[];

  /** `sample` is enough of the list to show its host. */
  constructor(
    before: RobotsFile,
    after: RobotsFile,
    sample: readonly ListedUrl[],
    { host, crawlers }: CostOptions,
  ) {
    this.#site = new SiteRows(host ?? fetchedFrom([before, after]), sample, [after, before]);
    const ids = new Map<AgentRules, number>();
    const idOf = (rules: AgentRules): number => remember(ids, rules, () => ids.size);
    const alike = groupBy(crawlers ?? everyone([after.robots(), before.robots()]), (crawler) =>
      [before, after].map((file) => idOf(file.sharedRulesFor(crawler))).join(),
    );
    this.#audiences = [...alike.values()].map((same) => alikeReaders(same, before, after));
  }

  add(rows: readonly ListedUrl[]): void {
    for (const row of rows) {
      if (!this.#site.takes(row)) continue;
      this.#tally.judge(row.path, this.#audiences, row.weight, () => withoutPasswords(row.typed));
    }
  }

  result(source: string, { columns, notices }: Pick<UrlRows, "columns" | "notices">): Impact {
    this.#site.requireOwnRows(source, NAME_THE_HOST);
    const { setApart } = this.#site;
    const { unit = null, name: weightColumn } = columns?.weight ?? {};
    const { merged } = this.#tally;
    const mergers =
      merged > 0
        ? [
            `Merged into an earlier row with the same URL: ${count(merged, "row")}.${weightColumn === undefined ? "" : " Their weights are added up."}`,
          ]
        : [];
    const counts = this.#tally.result([
      ...this.#site.notices(NAME_THE_HOST),
      ...notices,
      ...mergers,
    ]);
    return {
      kind: "urls",
      source,
      unit,
      weightColumn,
      read: counts.judged + setApart,
      setApart,
      ...counts,
    };
  }
}

/** Crawlers that follow the same rules before the edit, and the same rules after it. */
export type AlikeReaders = { crawlers: readonly Crawler[]; before: AgentRules; after: AgentRules };

export function alikeReaders(
  crawlers: readonly Crawler[],
  before: RobotsFile,
  after: RobotsFile,
): AlikeReaders {
  return { crawlers, before: before.rulesFor(crawlers[0]!), after: after.rulesFor(crawlers[0]!) };
}

export function flipOf(
  { before, after }: AlikeReaders,
  path: string,
): Pick<Effect, "to" | "disputed"> | null {
  for (const [old, now] of readingPairs(before, after)) {
    const allowed = now.isAllowed(path);
    if (old.isAllowed(path) !== allowed)
      return { to: allowed ? "allow" : "deny", disputed: old !== before || now !== after };
  }
  return null;
}

type Sums = Omit<Effect, "bots">;
type UrlSums = Omit<ChangedUrl, "bots"> & { audiences: AlikeReaders[] };

/** Sums up the flips, by crawler and by URL. */
export class FlipTally {
  /** How many rows added their weight to that of an earlier one. */
  merged = 0;
  readonly #counts = { judged: 0, changed: 0, weight: 0 };
  readonly #effects = { allow: new Map<AlikeReaders, Sums>(), deny: new Map<AlikeReaders, Sums>() };
  readonly #urls = new Heaviest<UrlSums>();
  /** A page may have many rows, as where an export has one for each search term. */
  readonly #amountsAre: "pages" | "requests";

  constructor(amountsAre: "pages" | "requests") {
    this.#amountsAre = amountsAre;
  }

  /** Says whether someone loses the URL. */
  judge(
    path: string,
    audiences: readonly AlikeReaders[],
    weight: number,
    shown: () => string,
  ): boolean {
    this.#counts.judged++;
    const entries: Partial<Record<Access, UrlSums>> = {};
    for (const audience of audiences) {
      const flip = flipOf(audience, path);
      if (flip === null) continue;
      entries[flip.to] ??= this.#countUrl(shown(), flip.to, weight);
      const { audiences: known } = entries[flip.to]!;
      const isNewPage = !known.includes(audience);
      if (isNewPage) known.push(audience);
      const sums = remember(this.#effects[flip.to], audience, () => ({
        ...flip,
        amount: 0,
        weight: 0,
      }));
      if (isNewPage || this.#amountsAre === "requests") sums.amount++;
      sums.weight += weight;
      sums.disputed &&= flip.disputed;
    }
    if (entries.allow === undefined && entries.deny === undefined) return false;
    if (weight > 0 && (entries.deny ?? entries.allow)!.rows > 1) this.merged++;
    this.#counts.changed++;
    this.#counts.weight += weight;
    return entries.deny !== undefined;
  }

  result(
    notices: readonly string[],
  ): Omit<Impact, "kind" | "source" | "unit" | "read" | "setApart"> {
    const urls = this.#urls.sorted();
    const inexact =
      "So many URLs change that only the heavier ones were kept. One that comes up again may be listed with too low a count, or counted as a new page.";
    return {
      ...this.#counts,
      effects: this.#sortedEffects(),
      top: urls.slice(0, MOST_URLS).map(([, { url, to, audiences, weight, rows }]) => ({
        url,
        to,
        bots: namesOf(crawlersOf(audiences)),
        weight,
        rows,
      })),
      hasMore: urls.length > MOST_URLS,
      notices: [...notices, ...(this.#urls.isExact ? [] : [inexact])],
    };
  }

  #countUrl(url: string, to: Access, weight: number): UrlSums {
    const key = `${to} ${requestPath(url)}`;
    const entry =
      this.#urls.get(key) ??
      this.#urls.add(key, { url: detached(url), to, audiences: [], weight: 0, rows: 0 });
    entry.weight += weight;
    entry.rows++;
    return entry;
  }

  /** Losses come before gains, and those of the major search engines before others. */
  #sortedEffects(): Effect[] {
    return [this.#effects.deny, this.#effects.allow].flatMap((byAudience) =>
      [...groupBy(byAudience, ([, sums]) => JSON.stringify(sums)).values()]
        .map((same) => ({ sums: same[0]![1], crawlers: crawlersOf(same.map(([each]) => each)) }))
        .sort(
          (a, b) =>
            Number(b.crawlers.some(isMajorEngine)) - Number(a.crawlers.some(isMajorEngine)) ||
            b.sums.weight - a.sums.weight,
        )
        .map(({ sums, crawlers }) => ({ bots: namesOf(crawlers), ...sums })),
    );
  }
}

function crawlersOf(audiences: readonly AlikeReaders[]): Crawler[] {
  const crawlers = wellKnownFirst(
    audiences.flatMap((audience) => audience.crawlers),
    (crawler) => crawler,
  );
  return crawlers.sort((a, b) => Number(isMajorEngine(b)) - Number(isMajorEngine(a)));
}
