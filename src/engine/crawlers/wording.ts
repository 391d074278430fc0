import { STAR } from "../core/agent-names.js";
import { count, listSome } from "../diagnostics/wording.js";
import { CATALOGUE, CATALOGUE_DATE, crawlerNamed, crawlersIn } from "./catalogue.js";
import { CATEGORY_NAMES, type Crawler, namesOf, wellKnownFirst } from "./crawler.js";

export const UNNAMED_CRAWLERS = "any crawler that no group names";

/**
 * A set of crawlers in a few words: whole categories, then up to `most` names, then a count.
 * Given all the names `among` which the set was found, most of them become "every crawler but".
 */
export function crawlerWords(
  names: readonly string[],
  most = 5,
  among: readonly string[] = [],
): string {
  const chosen = new Set(names);
  if (!chosen.has(STAR)) return foldedNames(chosen, most);
  const rest = new Set(among.filter((name) => !chosen.has(name)));
  if (among.length >= CATALOGUE.length && rest.size < chosen.size)
    return rest.size === 0 ? "every crawler" : `every crawler but ${foldedNames(rest, most)}`;
  chosen.delete(STAR);
  return chosen.size === 0
    ? UNNAMED_CRAWLERS
    : `${foldedNames(chosen, most)}, and ${UNNAMED_CRAWLERS}`;
}

function foldedNames(names: ReadonlySet<string>, most: number): string {
  if (names.size <= most + 1) return listSome([...names], most);
  const ordered = wellKnownFirst([...names], (name) => crawlerNamed(name));
  const left = new Set(ordered);
  const categories = CATEGORY_NAMES.flatMap((category) => {
    const members = namesOf(
      crawlersIn(category).filter(({ name, genericName }) => !genericName || names.has(name)),
    );
    if (!members.every((name) => names.has(name))) return [];
    for (const name of members) left.delete(name);
    const total = crawlersIn(category).length;
    return `${members.length === total ? "all" : `${members.length} of the`} ${total} ${category} crawlers`;
  });
  // With many whole categories, the best known names tell a reader more than a list of them.
  return categories.length <= 3
    ? listSome([...categories, ...left], categories.length + most)
    : listSome(ordered, most);
}

/** How many crawlers a check covered. */
export function crawlerCount(crawlers: readonly Crawler[]): string {
  const named = crawlers.filter(({ name }) => name !== STAR).length;
  if (named === crawlers.length) return count(named, "crawler");
  return named === 0 ? UNNAMED_CRAWLERS : `${count(named, "crawler")} and ${UNNAMED_CRAWLERS}`;
}

/** A warning for reports that rest on whole categories, once the catalogue is over six months old. */
export function staleCatalogueNotice(now = new Date()): string | undefined {
  const staleFrom = new Date(CATALOGUE_DATE);
  staleFrom.setUTCMonth(staleFrom.getUTCMonth() + 6);
  if (now <= staleFrom) return undefined;
  return `The list of crawlers dates from ${CATALOGUE_DATE} and lacks newer ones, so update with "npm install robotspec@latest".`;
}
