// How one site stands: who may crawl what, and what is wrong. Nothing here speaks of a command.

import { STAR } from "../../engine/core/agent-names.js";
import { groupBy } from "../../engine/core/collections.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import { CATALOGUE } from "../../engine/crawlers/catalogue.js";
import { type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { capitalised, count, grouped, listSome } from "../../engine/diagnostics/wording.js";
import { narrowed, type Treatment } from "../../engine/verdicts/summary.js";
import type { Mistake } from "../../jobs/summary/mistakes.js";
import type { SiteSummary } from "../../jobs/summary/summarise-sources.js";
import type { Blocks, Fact, Words } from "../blocks.js";
import { card, facts, headline, list, notice, paragraph, section } from "../blocks.js";
import { usageSentences } from "../matrix/wording.js";
import { treatmentDetails } from "./area-list.js";
import {
  HEADLINE_WIDTH,
  leadingEngines,
  searchHeadline,
  treatmentWords,
  whoWords,
} from "./wording.js";

/** How much a summary says. Paths and names are measured in characters. */
export type Size = { headline: number; paths: number; names: number; rows: number };

export const ON_A_PAGE: Size = { headline: HEADLINE_WIDTH, paths: 120, names: 400, rows: 20 };

const MOST_ON_A_PAGE = 10;

/** The headline, what a reader must know before trusting it, and a row for each treatment. */
export function standingBlocks(site: SiteSummary, size = ON_A_PAGE): Blocks {
  return [
    headline(siteHeadline(site, size.headline)),
    site.notices.map(notice),
    facts(...treatmentRows(site, size)),
  ];
}

/** A sentence or two on search, or on why nothing is known of it. */
export function siteHeadline(site: SiteSummary, width = HEADLINE_WIDTH): Words {
  if (site.error !== undefined) return { text: site.error, tone: "bad" };
  if (site.state === "other-file") return { text: "This is not a sound robots.txt.", tone: "bad" };
  return searchHeadline(site, width);
}

/** The least open come first, and every other crawler last. The headline's engines need no row. */
function treatmentRows(site: SiteSummary, size: Size): Fact[] {
  const told = new Set(leadingEngines(site).flatMap(({ crawlers }) => crawlers));
  const isOthers = ({ crawlers }: Treatment): boolean => crawlers.some(({ name }) => name === STAR);
  const rows = narrowed(site.treatments, (crawler) => !told.has(crawler)).sort(
    (a, b) =>
      Number(isOthers(a)) - Number(isOthers(b)) || Number(a.isLikeGoogle) - Number(b.isLikeGoogle),
  );
  const weightOf = (row: Treatment): number =>
    isOthers(row) ? Number.MAX_VALUE : importanceOf(row.crawlers) * (row.isLikeGoogle ? 0.01 : 1);
  const folded = new Set(
    rows.length > size.rows
      ? rows.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(size.rows - 1)
      : [],
  );
  const shown = rows
    .filter((row) => !folded.has(row))
    .map((row): Fact => {
      const width = row.openness === "blocked" ? size.names * 1.5 : size.names;
      const who = ignoresStar(row, site)
        ? `${listSome(namesOf(row.crawlers), size.names < ON_A_PAGE.names ? 1 : Infinity)}, which ignore the * group`
        : whoWords(row.crawlers, width, site.treatments.length === 1);
      return [capitalised(treatmentWords(row, size.paths)), who];
    });
  if (folded.size === 0) return shown;
  const others = [...folded].flatMap(({ crawlers }) => crawlers);
  return shown.toSpliced(-1, 0, ["Other rules", whoWords(others, size.names)]);
}

function importanceOf(crawlers: readonly Crawler[]): number {
  return crawlers.reduce((most, { majorEngine, wellKnown, category, ignoresStarGroup }) => {
    const isNews = wellKnown && !ignoresStarGroup;
    const weight = majorEngine
      ? 5
      : isNews
        ? category === "ai-training"
          ? 4
          : 3
        : category
          ? 2
          : 1;
    return Math.max(most, weight);
  }, 0);
}

/** Whether the row is only for crawlers that are let in everywhere since `*` does not speak to them. */
function ignoresStar({ openness, crawlers }: Treatment, site: SiteSummary): boolean {
  const isOpenToOthers = site.treatments.some((each) => each.isDefault && each.openness === "open");
  const areDeaf = crawlers.length > 1 && crawlers.every(({ ignoresStarGroup }) => ignoresStarGroup);
  return openness === "open" && areDeaf && !isOpenToOthers;
}

/** `line 2 and 4 more: The ban misses GPTBot, so it gets in.` */
export function effectWords({ lines, effect }: Omit<Mistake, "code">): string {
  return `line ${lines[0]}${lines.length > 1 ? ` and ${grouped(lines.length - 1)} more` : ""}: ${effect}`;
}

/** What each mistake does, and below it the cause and what to change in the file. */
export function mistakeBlocks({ mistakes }: SiteSummary): Blocks {
  return section(
    "Mistakes",
    mistakes.length === 0 && paragraph("The file has no errors or warnings."),
    list(mistakes, { most: MOST_ON_A_PAGE, noun: "mistake" }, (mistake) =>
      card(capitalised(effectWords(mistake)), paragraph(adviceWords(mistake))),
    ),
  );
}

/** Lint's message, less its first sentence where that already stands as the effect. */
export function adviceWords({ effect, advice }: Omit<Mistake, "code">): string {
  return advice.startsWith(`${effect} `) ? advice.slice(effect.length + 1) : advice;
}

/** The usage preferences in whole sentences, and every path that the rows may have left out. */
export function detailBlocks(site: SiteSummary): Blocks {
  const usage = usageSentences(site, namesOf(CATALOGUE));
  const withPaths = site.treatments.filter(({ areas }) => areas.length > 0);
  return [
    usage.length > 0 &&
      section("Usage preferences", list(usage, { most: MOST_ON_A_PAGE, noun: "line" }, paragraph)),
    withPaths.length > 0 && treatmentDetails(withPaths),
  ];
}

/** `search=yes, ai-train=no (in part)`, or nothing where the file states no preference. */
export function usageLine({ usage, licenses, treatments }: SiteSummary): string {
  // A crawler that may crawl nothing needs no preference, and one that ignores `*` seldom gets any.
  const audience = treatments
    .flatMap(({ openness, crawlers }) => (openness === "blocked" ? [] : crawlers))
    .filter(({ category, ignoresStarGroup }) => category !== undefined && !ignoresStarGroup);
  const stated = [...groupBy(usage, ({ name }) => name)].map(([name, statements]) => {
    const { value } = statements[0]!;
    if (statements.some((other) => other.value !== value)) return `${name} varies`;
    const told = new Set(
      statements.flatMap(({ pattern, crawlers }) => (WHOLE_SITE.test(pattern) ? crawlers : [])),
    );
    return `${name}=${value}${audience.every((crawler) => told.has(crawler)) ? "" : " (in part)"}`;
  });
  return [...stated, ...(licenses.length > 0 ? [count(licenses.length, "licence")] : [])].join(
    ", ",
  );
}
