// Every area of a site that a crawler may or may not crawl, as a list with its exceptions.

import { wellKnownFirst } from "../../engine/crawlers/crawler.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import type { DifferingPath } from "../../engine/verdicts/difference.js";
import {
  isWhole,
  type Openness,
  type SiteAccess,
  type SiteArea,
} from "../../engine/verdicts/site-access.js";
import type { Treatment } from "../../engine/verdicts/summary.js";
import { exceptWords, patternWords } from "../../engine/verdicts/wording.js";
import type { Blocks, Words } from "../blocks.js";
import { aside, card, list, muted, paragraph, section, strong } from "../blocks.js";
import { shownName } from "../matrix/wording.js";
import { isToldByDifference } from "./wording.js";

const MOST_LINES_OF_AN_AREA = 6;
const MOST_TREATMENTS = 20;
const MOST_AREAS = 10;
/** Hundreds of groups may each have thousands of areas. The first list is given whatever its length. */
const MOST_AREAS_IN_ALL = 25_000;
const MOST_NAMES = 3;

export const MAY_CRAWL: Record<Openness, string> = {
  undecided: "could not be worked out: the rules are too many, or overlap in too many ways.",
  blocked: "may crawl nothing.",
  "mostly-blocked": "may crawl only:",
  "partly-open": "may not crawl:",
  open: "may crawl everything.",
};

export const DIALECT_NOTE =
  "Some of Google's crawlers follow the same rules, and get other verdicts. Google reads spaces, % escapes and index.html in its own way.";

/** A card for each treatment. Googlebot's comes first, since others may be told by how they differ. */
export function treatmentDetails(treatments: readonly Treatment[]): Blocks {
  const ordered = treatments.toSorted((a, b) => Number(b.isLikeGoogle) - Number(a.isLikeGoogle));
  let areasListed = 0;
  const listed = ordered.filter(({ areas }, at) => {
    areasListed += areas.length;
    return at === 0 || areasListed <= MOST_AREAS_IN_ALL;
  });
  const left = ordered.length - listed.length;
  return section(
    "What is open and closed",
    list(listed, { most: MOST_TREATMENTS, noun: "list" }, treatmentCard),
    left > 0 && aside(`Left out, for their length: ${count(left, "more list")}.`),
  );
}

function treatmentCard(treatment: Treatment): Blocks {
  const { crawlers, openness, difference, isByDialect } = treatment;
  const who = listSome(wellKnownFirst(crawlers, (each) => each).map(shownName), MOST_NAMES);
  const note = isByDialect && aside(DIALECT_NOTE);
  if (!isToldByDifference(treatment))
    return card(`${who} ${MAY_CRAWL[openness]}`, note, areaList(treatment, MOST_AREAS));
  const items = (state: string, paths: readonly DifferingPath[]): Words[] =>
    paths.map(({ pattern, extent }) => [
      strong(`${state}:`),
      ` ${patternWords(pattern)}`,
      extent !== "all" && muted(extent === "most" ? ", with exceptions" : ", in part"),
    ]);
  const all = [...items("closed", difference!.closed), ...items("open", difference!.opened)];
  return card(
    `${who} may crawl what Googlebot may, but for this:`,
    note,
    list(all, { most: MOST_AREAS, noun: "area" }, paragraph),
  );
}

/** The areas that get the other verdict than the rest of the site, with their exceptions indented. */
export function areaList({ openness, areas }: SiteAccess, most: number): Blocks {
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
