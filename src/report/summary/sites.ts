// Several sites, with one row each.

import { crawlersWith } from "../../engine/crawlers/catalogue.js";
import { CATEGORIES, type Category, namesOf } from "../../engine/crawlers/crawler.js";
import type { Severity } from "../../engine/diagnostics/diagnostic.js";
import { capitalised, count, grouped, listSome } from "../../engine/diagnostics/wording.js";
import { opennessWords } from "../../engine/verdicts/wording.js";
import {
  mistakeCount,
  type SiteState,
  type SiteSummary,
} from "../../jobs/summary/summarise-sources.js";
import type { Blocks, Span, Words } from "../blocks.js";
import {
  aside,
  badge,
  drawing,
  folding,
  headline,
  list,
  paragraph,
  rest,
  section,
  table,
} from "../blocks.js";
import { answerBlocks, detailBlocks, siteAddressOf } from "./site.js";

/** What a row says of search, and what the headline says of the sites that need a look. */
const STATES: Record<SiteState, { cell: Span; alarm?: string }> = {
  blocked: { cell: badge(opennessWords("blocked"), "bad"), alarm: "closed to search" },
  "mostly-blocked": {
    cell: badge(opennessWords("mostly-blocked"), "bad"),
    alarm: "mostly blocked for search",
  },
  unread: { cell: badge("not read", "warning"), alarm: "not read" },
  "other-file": { cell: badge("wrong file", "warning"), alarm: "not a sound robots.txt" },
  undecided: { cell: badge(opennessWords("undecided"), "warning"), alarm: "undecided" },
  "partly-open": { cell: { text: opennessWords("partly-open") } },
  open: { cell: { text: opennessWords("open") } },
};

const SHOWN_CATEGORIES: Category[] = ["ai-training", "ai-search"];
const MOST_NAMED = 3;
const MOST_NOTES = 5;

export function sitesBlocks(sites: readonly SiteSummary[]): Blocks {
  const amount = (severity: Severity) => (site: SiteSummary) =>
    site.error === undefined && grouped(mistakeCount(site, severity));
  const engines = listSome(namesOf(crawlersWith("majorEngine")), MOST_NAMED);
  const notes = sites.flatMap((site) => site.notices.map((text) => `${nameOf(site)}: ${text}`));
  return [
    headline(sitesHeadline(sites)),
    table(sites, { noun: "site" }, [
      { head: "Site", cell: nameOf },
      { head: "Search", cell: ({ state }) => STATES[state].cell },
      ...SHOWN_CATEGORIES.map((category) => ({
        head: CATEGORIES[category],
        cell: (site: SiteSummary) => categoryCell(site, category),
      })),
      { head: "Errors", isNumber: true, cell: amount("error") },
      { head: "Warnings", isNumber: true, cell: amount("warning") },
    ]),
    aside(`Search stands for ${engines}. A blocked crawler may crawl nothing.`),
    // A terminal gets these on standard error.
    drawing(
      { text: () => [] },
      sites.map(({ error }) => error !== undefined && paragraph(error)),
    ),
    list(notes, { most: MOST_NOTES, noun: "note" }, paragraph),
    rest(() => sites.map((site) => section(site.source, answerBlocks(site), detailBlocks(site)))),
  ];
}

function nameOf({ source }: SiteSummary): string {
  return siteAddressOf(source).replace(/^https:\/\//, "");
}

function sitesHeadline(sites: readonly SiteSummary[]): Words {
  const alarms = Object.entries(STATES).flatMap(([state, { cell, alarm }]) => {
    const names = sites.filter((site) => site.state === state).map(nameOf);
    if (alarm === undefined || names.length === 0) return [];
    const words = folding(
      MOST_NAMED,
      (most) => `${capitalised(alarm)}: ${listSome(names, most)}. `,
    );
    return { ...words, tone: cell.tone };
  });
  const faulty = sites.filter((site) => mistakeCount(site, "error") > 0).length;
  const read = count(sites.filter(({ error }) => error === undefined).length, "file");
  return [
    alarms.length > 0 ? alarms : "No site is closed to search. ",
    `Lint finds errors in ${faulty === 0 ? "none" : grouped(faulty)} of ${read}.`,
  ];
}

function categoryCell({ categories }: SiteSummary, category: Category): Words {
  const summary = categories.find((each) => each.category === category);
  if (summary === undefined) return false;
  const { sets } = summary;
  const { openness } = sets[0]!;
  const all = sets.flatMap(({ crawlers }) => crawlers);
  const some = sets.flatMap((set) => (set.openness === openness ? set.crawlers : []));
  return `${some.length < all.length ? `${some.length} of ${all.length} ` : ""}${opennessWords(openness)}`;
}
