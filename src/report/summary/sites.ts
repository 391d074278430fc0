// Several sites, with one row each.

import { groupBy } from "../../engine/core/collections.js";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import { crawlersWith } from "../../engine/crawlers/catalogue.js";
import { CATEGORIES, type Category, type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { capitalised, count, grouped, listSome } from "../../engine/diagnostics/wording.js";
import { majorEnginesIn } from "../../engine/verdicts/summary.js";
import { opennessWords } from "../../engine/verdicts/wording.js";
import type { Mistake } from "../../jobs/summary/mistakes.js";
import type { SiteSummary } from "../../jobs/summary/summarise-sources.js";
import { isUrl } from "../../web/io/io.js";
import type { Blocks, Span, Words } from "../blocks.js";
import { aside, badge, folding, headline, list, paragraph, strong, table } from "../blocks.js";
import { adviceWords, effectWords } from "./site.js";
import { categoryWords, isEveryEngine } from "./wording.js";

export const SHOWN_CATEGORIES: readonly Category[] = ["ai-training", "ai-search"];
const MOST_NAMED = 3;
const MOST_NOTES = 5;
const CELL_WIDTH = 20;

/** With `isBrief`, a row says what is wrong and leaves out what to do. */
export function sitesBlocks(sites: readonly SiteSummary[], isBrief = false): Blocks {
  const engines = listSome(namesOf(crawlersWith("majorEngine")), MOST_NAMED);
  const notes = sites.flatMap((site) => site.notices.map((text) => `${nameOf(site)}: ${text}`));
  return [
    headline(sitesHeadline(sites)),
    table(sites, { noun: "site" }, [
      { head: "Site", cell: nameOf },
      { head: "Search", wrapAt: 16, cell: searchCell },
      ...SHOWN_CATEGORIES.map((category) => ({
        head: CATEGORIES[category],
        wrapAt: CELL_WIDTH,
        cell: (site: SiteSummary) => categoryCell(site, category),
      })),
      { head: "Problem", isDetail: true, cell: (site) => problemCell(site, isBrief) },
    ]),
    aside(`Search stands for ${engines}. A blocked crawler may crawl nothing.`),
    list(notes, { most: MOST_NOTES, noun: "note" }, paragraph),
  ];
}

/** A site without the `/robots.txt` that every site has. A file's path stays as it is. */
export function siteAddressOf(source: string): string {
  return isUrl(source) && source.endsWith(ROBOTS_PATH)
    ? source.slice(0, -ROBOTS_PATH.length)
    : source;
}

function nameOf({ source }: SiteSummary): string {
  return siteAddressOf(source).replace(/^https:\/\//, "");
}

/** `bingbot blocked`, `blocked` where that holds for every major engine, or why nothing is known. */
function searchCell(site: SiteSummary): Span {
  const { state } = site;
  if (state === "unread") return badge("not read", "warning");
  if (state === "other-file") return badge("wrong file", "warning");
  const words = opennessWords(state);
  if (state.endsWith("open")) return { text: words };
  const engines = enginesIn(site);
  const who = isEveryEngine(engines) ? "" : `${listSome(namesOf(engines), MOST_NAMED)} `;
  return badge(who + words, state === "undecided" ? "warning" : "bad");
}

function enginesIn(site: SiteSummary): Crawler[] {
  return majorEnginesIn(site).flatMap((set) => (set.openness === site.state ? set.crawlers : []));
}

export function categoryCell({ categories }: SiteSummary, category: Category): string {
  const summary = categories.find((each) => each.category === category);
  return summary === undefined ? "" : categoryWords(summary, CELL_WIDTH);
}

/** The first thing that is wrong with a site that was read. */
export function problemOf({
  mistakes,
  closingLine,
}: SiteSummary): Omit<Mistake, "code"> | undefined {
  const [first] = mistakes;
  const isExplained = first?.code === "site-closed" || first?.code === "home-closed";
  if (closingLine === undefined || isExplained) return first;
  // Lint takes it to be meant where the home page is open, or where a comment says so.
  return {
    lines: [closingLine],
    effect: "This keeps a search engine out of every page that no Allow line opens.",
    advice: "Delete the line, unless those pages are meant to stay out of search.",
  };
}

function problemCell(site: SiteSummary, isBrief: boolean): Words {
  // A terminal gets the errors on standard error.
  if (site.error !== undefined) return !isBrief && site.error;
  const problem = problemOf(site);
  if (problem === undefined) return false;
  const others = site.mistakes.filter((mistake) => mistake !== problem).length;
  const more = others > 0 && ` The file has ${count(others, "other mistake")}.`;
  return isBrief
    ? ["on ", effectWords(problem), more]
    : [strong(capitalised(effectWords(problem))), " ", adviceWords(problem), more];
}

function sitesHeadline(sites: readonly SiteSummary[]): Words {
  const alarming = sites.filter(({ state }) => !state.endsWith("open"));
  const alarms = [...groupBy(alarming, alarmOf)].map(([alarm, some]) => ({
    ...folding(MOST_NAMED, (most) => `${alarm} ${listSome(some.map(nameOf), most)}. `),
    tone: searchCell(some[0]!).tone,
  }));
  const faulty = sites.filter(({ mistakes }) => mistakes.length > 0).length;
  const read = sites.filter(({ error }) => error === undefined).length;
  return [
    alarms.length > 0 ? alarms : "No site is closed to search. ",
    read > 0 &&
      `Mistakes were found in ${faulty === 0 ? "none" : grouped(faulty)} of ${count(read, "file")}.`,
  ];
}

function alarmOf(site: SiteSummary): string {
  const { state } = site;
  if (state === "unread") return "Not read:";
  if (state === "other-file") return "Not a sound robots.txt:";
  const engines = enginesIn(site);
  if (state === "blocked" && isEveryEngine(engines)) return "Closed to search:";
  const verb = engines.length === 1 ? "is" : "are";
  return `${listSome(namesOf(engines), MOST_NAMED)} ${verb} ${opennessWords(state)} on`;
}
