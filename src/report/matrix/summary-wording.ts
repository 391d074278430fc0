import { groupBy } from "../../engine/core/collections.js";
import { CATEGORIES, type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import {
  type AlikeCrawlers,
  type CategorySummary,
  majorEnginesIn,
  type Openness,
  type SiteArea,
} from "../../engine/verdicts/summary.js";
import { exceptWords, opennessWords, patternWords } from "../../engine/verdicts/wording.js";
import type { Blocks, Span, Words } from "../blocks.js";
import { list, muted, paragraph, strong } from "../blocks.js";

/** A longer path does not fit on a card. */
const LONGEST_PATH = 11;
const LONGEST_PATH_IN_HEADLINE = 24;
const MOST_LINES_OF_AN_AREA = 6;

/** The crawlers of a category that have one openness. */
export type Standing = {
  crawlers: Crawler[];
  /** What follows their number: `blocked`, or `get only 2 pages`. */
  words: string;
  /** The same, where they are the subject of a sentence: `are blocked`. */
  predicate: string;
};

/** The least open come first. */
export function standingsOf({ sets }: CategorySummary): Standing[] {
  return [...groupBy(sets, ({ openness }) => openness)].map(([openness, alike]) => {
    const crawlers = alike.flatMap((set) => set.crawlers);
    const isOne = crawlers.length === 1;
    if (openness === "mostly-blocked" && alike.length === 1) {
      const words = `${isOne ? "gets" : "get"} only ${areaCount(alike[0]!.areas)}`;
      return { crawlers, words, predicate: words };
    }
    const words = opennessWords(openness);
    return { crawlers, words, predicate: `${isOne ? "is" : "are"} ${words}` };
  });
}

/** What matters most: whether the site is in search, and then how the next category stands. */
export function headlineWords(summaries: readonly CategorySummary[]): Words {
  const engines = majorEnginesIn(summaries);
  const next = summaries.find(({ category }) => engines.length === 0 || category !== "search");
  const sentences = [
    ...engines.map(searchWords),
    ...(next ? [`${CATEGORIES[next.category]}: ${categoryWords(next).answer}.`] : []),
  ];
  return sentences.map((sentence, at) => [at > 0 && " ", sentence]);
}

export function searchWords({ openness, areas, crawlers }: AlikeCrawlers): Span {
  const who = listSome(namesOf(crawlers), 2);
  const path = onlyPathOf(areas, LONGEST_PATH_IN_HEADLINE);
  const where = path === undefined ? areaCount(areas) : `under ${path}`;
  const spans: Record<Openness, Span> = {
    undecided: { text: `What ${who} may crawl is undecided.`, tone: "warning" },
    blocked: { text: `Closed to search: ${who} may crawl nothing.`, tone: "bad" },
    "mostly-blocked": {
      text: `Mostly blocked for search: ${who} may crawl only ${where}.`,
      tone: "bad",
    },
    "partly-open": { text: `${who} may crawl everything except ${where}.` },
    open: { text: `${who} may crawl everything.` },
  };
  return spans[openness];
}

/** A closed card: how the least open crawlers stand, and the one thing most worth adding. */
export function categoryWords(summary: CategorySummary): { answer: string; detail: string } {
  const { sets, disputed } = summary;
  const [first, ...rest] = standingsOf(summary);
  const others = rest.slice(0, 2).map(({ crawlers, words }) => `${crawlers.length} ${words}`);
  const unbound = sets
    .filter(({ openness }) => openness !== "open")
    .flatMap(({ crawlers }) => crawlers.filter(({ mayIgnore }) => mayIgnore));
  const [detail = ""] = [
    disputed && "A misspelt line affects this.",
    rest.length > 0 && `${others.join(", ")}${rest.length > others.length ? "…" : "."}`,
    unbound.length > 0 && `${unbound.length} may ignore robots.txt.`,
  ].filter((sentence) => sentence !== false);
  if (sets.length === 1) return { answer: accessWords(sets[0]!), detail };
  if (rest.length === 0) return { answer: first!.words, detail };
  const size = sets.flatMap(({ crawlers }) => crawlers).length;
  return { answer: `${first!.crawlers.length} of ${size} ${first!.predicate}`, detail };
}

/** `blocked`, `open except under /search/`, or `open only for 2 pages`. */
function accessWords({ openness, areas }: AlikeCrawlers): string {
  if (areas.length === 0) return opennessWords(openness);
  const path = onlyPathOf(areas, LONGEST_PATH);
  const where = path === undefined ? `for ${areaCount(areas)}` : `under ${path}`;
  return `open ${openness === "partly-open" ? "except" : "only"} ${where}`;
}

/** Where the areas are all that lies under one short path, that path. */
function onlyPathOf([area, other]: readonly SiteArea[], longest: number): string | undefined {
  const isPlain = area && !other && isWhole(area) && /^\/[^$*]+$/.test(area.pattern);
  return isPlain && area.pattern.length <= longest ? area.pattern : undefined;
}

/** `2 pages` where each area is one URL, and else `2 areas`. */
function areaCount(areas: readonly SiteArea[]): string {
  const arePages = areas.every(({ pattern }) => /^[^*]+\$$/.test(pattern));
  return count(areas.length, arePages ? "page" : "area");
}

function isWhole({ exceptions, isComplete }: SiteArea): boolean {
  return isComplete && exceptions.length === 0;
}

/** The areas that get the other verdict than the rest of the site, with their exceptions indented. */
export function areaList({ openness, areas }: AlikeCrawlers, most: number): Blocks {
  return list(areas, { most, noun: "area" }, (area) =>
    areaBlocks(readable(area), openness === "mostly-blocked", false),
  );
}

/** Exceptions to exceptions are left out of an area that would take too many lines with them. */
function readable(area: SiteArea): SiteArea {
  const linesOf = ({ exceptions }: SiteArea): number =>
    exceptions.reduce((sum, each) => sum + linesOf(each), 1);
  if (linesOf(area) <= MOST_LINES_OF_AN_AREA) return area;
  const bare = (each: SiteArea): SiteArea => ({
    ...each,
    exceptions: [],
    isComplete: isWhole(each),
  });
  return { ...area, exceptions: area.exceptions.map(bare) };
}

function areaBlocks(area: SiteArea, isOpen: boolean, isException: boolean): Blocks {
  const { pattern, exceptions, isComplete } = area;
  const words = [isException && [strong(isOpen ? "open:" : "closed:"), " "], patternWords(pattern)];
  if (isComplete && !isException && exceptions.length === 1 && isWhole(exceptions[0]!))
    return paragraph([words, `, ${exceptWords([exceptions[0]!.pattern])}`]);
  const doubt = `, perhaps with ${exceptions.length > 0 ? "more " : ""}exceptions`;
  return [
    paragraph([words, !isComplete && muted(doubt)]),
    list(exceptions, { noun: "area" }, (each) => areaBlocks(each, !isOpen, true)),
  ];
}
