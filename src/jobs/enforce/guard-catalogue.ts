// What the guard's bundle keeps of the catalogue, which saves it about 5 kB gzipped.

import data from "../../engine/crawlers/catalogue.json";
import type { CatalogueCrawler } from "../../engine/crawlers/crawler.js";
import sources from "../../engine/crawlers/sources.json";

/** The guard needs the crawlers' names and how they read a file. A new field must be put on a side. */
export const IS_READ_BY_GUARD: Record<keyof CatalogueCrawler, boolean> = {
  name: true,
  tokens: true,
  aliases: true,
  headerNames: true,
  operator: true,
  category: true,
  genericName: true,
  sharedName: true,
  wellKnown: true,
  fetchedBy: true,
  dialect: true,
  ignoresStarGroup: true,
  readsFirstGroupOnly: true,
  crawlsWhenUnreachable: true,

  evidence: false,
  docs: false,
  note: false,
  reported: false,
  alsoServes: false,
  userAgent: false,
  verify: false,
  deviceSign: false,
  mayIgnore: false,
  crawlDelay: false,
  checkedByDefault: false,
  majorEngine: false,
  majorImageEngine: false,
  majorVideoEngine: false,
  specialPurpose: false,
  rendersPages: false,
  obeysUnavailableAfter: false,
  allBeatsNoindex: false,
  fetchesPreviewImage: false,
};

type StoredCrawler = Partial<CatalogueCrawler> & { source?: keyof typeof sources };

/** catalogue.json with only those fields. Each entry takes in its source's, so sources.json can go. */
export function guardsCatalogue(): object {
  const projected = ({ source, ...own }: StoredCrawler): StoredCrawler =>
    Object.fromEntries(
      Object.entries({ ...own, ...(source && sources[source]), ...own }).filter(
        ([field]) => IS_READ_BY_GUARD[field as keyof CatalogueCrawler] !== false,
      ),
    );
  const crawlers = Object.entries(data.crawlers).map(([category, entries]) => [
    category,
    (entries as StoredCrawler[]).map(projected),
  ]);
  return { ...data, crawlers: Object.fromEntries(crawlers) };
}
