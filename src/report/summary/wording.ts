// How a site stands, in the words that the summary, the matrix and the tester's cards share.
// A `width` is a number of characters. As many paths or names are given as fit in it.

import { STAR } from "../../engine/core/agent-names.js";
import { groupBy } from "../../engine/core/collections.js";
import { crawlersIn, crawlersWith } from "../../engine/crawlers/catalogue.js";
import {
  CATEGORIES,
  type Category,
  type Crawler,
  namesOf,
  wellKnownFirst,
} from "../../engine/crawlers/crawler.js";
import { clip, count, grouped, listSome } from "../../engine/diagnostics/wording.js";
import {
  isShutOutOfMost,
  type NamedPath,
  namedPathOf,
  type SiteAccess,
} from "../../engine/verdicts/site-access.js";
import {
  type CategorySummary,
  majorEnginesIn,
  type Summary,
  type Treatment,
} from "../../engine/verdicts/summary.js";
import { opennessWords, pathsWords } from "../../engine/verdicts/wording.js";
import type { Span, Words } from "../blocks.js";

/** Three lines of a terminal, less the start of the sentence. */
export const HEADLINE_WIDTH = 165;

/** What follows `GPTBot and 4 more for`. Other tools have no one purpose. */
const PURPOSES: Record<Exclude<Category, "tool">, string> = {
  search: "search",
  "ai-training": "AI training",
  "ai-search": "AI search",
  "ai-user": "AI assistants",
  "ai-other": "other AI uses",
  preview: "link previews",
  seo: "SEO",
  ads: "ad checks",
  archive: "archives",
};

function areasWords({ areas }: SiteAccess, width: number): string {
  return pathsWords(areas.map(namedPathOf), width);
}

/** The engines of the headline: those that fare worse than on an ordinary site, and Googlebot's. */
export function leadingEngines(summary: Pick<Summary, "treatments">): Treatment[] {
  const engines = majorEnginesIn(summary);
  const hasGoogle = engines.some(({ isLikeGoogle }) => isLikeGoogle);
  return engines
    .filter((set) => !hasGoogle || set.isLikeGoogle || !set.openness.endsWith("open"))
    .sort((a, b) => Number(isShutOutOfMost(b)) - Number(isShutOutOfMost(a)));
}

/** What matters most, which is whether the site is in search. */
export function searchHeadline(summary: Summary, width = HEADLINE_WIDTH): Words {
  const engines = leadingEngines(summary);
  return engines.map((set, at) => [at > 0 && " ", searchSentence(set, width / engines.length)]);
}

/** The same, and then how the first other category stands, which is mostly AI training. */
export function overviewHeadline(summary: Summary, width = HEADLINE_WIDTH): Words {
  const hasEngines = leadingEngines(summary).length > 0;
  const next = summary.categories.find(({ category }) => !hasEngines || category !== "search");
  return [
    searchHeadline(summary, width),
    next &&
      `${hasEngines ? " " : ""}${CATEGORIES[next.category]}: ${categoryWords(next, width / 2)}.`,
  ];
}

/** A site is called closed to search only where every major engine is blocked. */
export function searchSentence(engines: Treatment, width = HEADLINE_WIDTH): Span {
  const { openness, crawlers } = engines;
  const who = listSome(namesOf(crawlers), 2);
  const stands = `${who} ${crawlers.length === 1 ? "is" : "are"} ${opennessWords(openness)}`;
  switch (openness) {
    case "undecided":
      return { text: `What ${who} may crawl is undecided.`, tone: "warning" };
    case "blocked": {
      const lead = isEveryEngine(crawlers) ? "Closed to search: " : "";
      return { text: `${lead}${stands} from the whole site.`, tone: "bad" };
    }
    case "mostly-blocked":
      return { text: `${stands}, and may crawl only ${areasWords(engines, width)}.`, tone: "bad" };
    case "partly-open":
      return { text: `${who} may crawl everything except ${areasWords(engines, width)}.` };
    case "open":
      return { text: `${who} may crawl everything.` };
  }
}

export function isEveryEngine(engines: readonly Crawler[]): boolean {
  return engines.length === crawlersWith("majorEngine").length;
}

/** `blocked`, `only /about/`, `open except /cart` or `open`. */
export function accessWords(access: SiteAccess, width: number): string {
  if (access.areas.length === 0) return opennessWords(access.openness);
  return `${access.openness === "partly-open" ? "open except" : "only"} ${areasWords(access, width)}`;
}

/** As `accessWords`, or by how it differs from Googlebot's where that is shorter. */
export function treatmentWords(treatment: Treatment, width: number): string {
  const { isLikeGoogle, areas, difference } = treatment;
  if (isLikeGoogle && areas.length > 0) return "like Googlebot";
  if (!isToldByDifference(treatment)) return accessWords(treatment, width);
  const { closed, opened } = difference!;
  const each = closed.length > 0 && opened.length > 0 ? width / 2 : width;
  const parts = [
    closed.length > 0 && `also kept out of ${pathsWords(closed, each)}`,
    opened.length > 0 &&
      `${closed.length > 0 ? "but" : "also"} let into ${pathsWords(opened, each)}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function isToldByDifference({ difference, areas }: Treatment): boolean {
  if (difference === undefined) return false;
  return difference.closed.length + difference.opened.length < areas.length;
}

/**
 * `GPTBot, CCBot and 4 more for AI training; AhrefsBot for SEO; 12 others`. Where any crawler that
 * no group names is among them, they are `every other crawler`, and only AI training is spelt out.
 */
export function whoWords(crawlers: readonly Crawler[], width: number, isAlone = false): string {
  const named = crawlers.filter(({ name }) => name !== STAR);
  if (named.length === crawlers.length) return namesByPurpose(named, width);
  const lead = isAlone ? "every crawler" : "every other crawler";
  const told = named.filter(
    ({ category, majorEngine }) => width === Infinity || majorEngine || category === "ai-training",
  );
  if (told.length === 0) return lead;
  const start = `${lead}, including `;
  return (
    start +
    namesByPurpose(
      told,
      (width === Infinity ? width : Math.min(width, OTHERS_WIDTH)) - start.length,
    )
  );
}

/** That a crawler is among all the others is little news, so only the best known are named. */
const OTHERS_WIDTH = 130;
const LONGEST_NAME = 40;

function namesByPurpose(crawlers: readonly Crawler[], width: number): string {
  const sets = [
    ...groupBy(crawlers, ({ category }) => (category === "tool" ? undefined : category)),
  ].map(([category, members]) => ({ category, members: wellKnownFirst(members, (each) => each) }));
  // The categories take turns, so that a long one does not crowd out the best known of another.
  const queue = sets
    .flatMap(({ members }) =>
      members.map((crawler, at) => ({ crawler, turn: turnOf(crawler, at) })),
    )
    .sort((a, b) => a.turn - b.turn)
    .map(({ crawler }) => crawler);
  const wordsFor = (most: number): string => {
    const chosen = new Set(queue.slice(0, most));
    let others = 0;
    const phrases = sets.flatMap(({ category, members }) => {
      const shown = members.filter((crawler) => chosen.has(crawler)).length;
      if (shown === 0) others += members.length;
      if (shown === 0) return [];
      const names = members.slice(0, shown + 2).map(({ name }) => clip(name, LONGEST_NAME));
      const left = members.length - shown;
      const listed = left > 1 ? [...names.slice(0, shown), `${grouped(left)} more`] : names;
      const words = listSome(listed, listed.length);
      if (category === undefined) return words;
      const isAll = left > 1 && members.length === crawlersIn(category).length;
      return `${isAll ? `all ${members.length}` : words} for ${PURPOSES[category]}`;
    });
    return [...phrases, ...(others > 0 ? [count(others, "other")] : [])].join("; ");
  };
  if (width === Infinity) return wordsFor(queue.length);
  let most = 1;
  while (most < queue.length && wordsFor(most + 1).length <= width) most++;
  return wordsFor(most);
}

/** Owners ask first about search and AI training, so those get two turns for each other one. */
function turnOf({ wellKnown, category }: Crawler, place: number): number {
  const isForemost = category === "search" || category === "ai-training";
  const tier = wellKnown ? 0 : isForemost ? 1 : category === undefined ? 3 : 2;
  return tier * 1000 + (isForemost ? place / 2 : place + 0.75);
}

/** Some crawlers of a category, and what follows their number. */
type Share = { size: number; words: string; isNews: boolean };

/** The least open come first. Being partly open is news only for crawlers with rules of their own. */
function sharesOf({ sets }: CategorySummary, width: number): Share[] {
  const closedOf = ({ difference, areas }: Treatment): NamedPath[] =>
    difference?.closed ?? areas.map(namedPathOf);
  const isSingledOut = (set: Treatment): boolean =>
    set.openness === "partly-open" &&
    !set.isDefault &&
    !set.isLikeGoogle &&
    closedOf(set).length > 0;
  const alike = groupBy(sets, (set) => (isSingledOut(set) ? "singled out" : set.openness));
  const shares = [...alike].map(([kind, some]): Share => {
    const size = some.flatMap(({ crawlers }) => crawlers).length;
    if (kind === "singled out") {
      const paths = some.length > 1 ? "some areas" : pathsWords(closedOf(some[0]!), width);
      return { size, words: `kept out of ${paths}`, isNews: true };
    }
    const only = kind === "mostly-blocked" && some.length === 1;
    const words = opennessWords(kind) + (only ? ` (${accessWords(some[0]!, width)})` : "");
    return { size, words, isNews: !kind.endsWith("open") };
  });
  return shares.sort((a, b) => Number(b.isNews) - Number(a.isNews));
}

function shareWords([first, ...others]: readonly Share[], total: number): string {
  const lead = first!.size === total ? `all ${total}` : `${first!.size} of ${total}`;
  return [`${lead} ${first!.words}`, ...others.map(({ size, words }) => `${size} ${words}`)].join(
    ", ",
  );
}

function sizeOf({ sets }: CategorySummary): number {
  return sets.flatMap(({ crawlers }) => crawlers).length;
}

/** `6 of 32 blocked, 2 mostly blocked (only /about/)`, or `partly open` where none is singled out. */
export function categoryWords(summary: CategorySummary, width: number): string {
  const shares = sharesOf(summary, width);
  const news = shares.filter(({ isNews }) => isNews);
  return news.length > 0 ? shareWords(news, sizeOf(summary)) : shares[0]!.words;
}

const CARD_WIDTH = 24;

/** A closed card: how the least open crawlers stand, and the one thing most worth adding. */
export function cardWords(summary: CategorySummary): { answer: string; detail: string } {
  const { sets, disputed } = summary;
  const shares = sharesOf(summary, CARD_WIDTH);
  // Where no crawler is singled out, the card names the paths that are closed to most.
  const isOrdinary = !shares[0]!.isNews && sets[0]!.openness === "partly-open";
  const [first, ...others] = (
    isOrdinary
      ? sets.map((set) => ({
          size: set.crawlers.length,
          words: accessWords(set, sets.length === 1 ? CARD_WIDTH : CARD_WIDTH / 2),
          isNews: false,
        }))
      : shares
  ) as [Share, ...Share[]];
  const unbound = sets
    .filter(({ openness }) => openness !== "open")
    .flatMap(({ crawlers }) => crawlers.filter(({ mayIgnore }) => mayIgnore));
  const [next] = others;
  const [detail = ""] = [
    disputed && "A misspelt line affects this.",
    next && `${next.size} ${next.words}${others.length > 1 ? "…" : "."}`,
    unbound.length > 0 && `${unbound.length} may ignore robots.txt.`,
  ].filter((sentence) => typeof sentence === "string");
  return { answer: next ? shareWords([first], sizeOf(summary)) : first.words, detail };
}
