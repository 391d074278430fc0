// The exceptions to a ban: which rules make one, and which crawlers keep theirs.

import { liesWithin, requestedSpellings, type Scope } from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { type Audience, lookUpCrawlers, selectCrawlers } from "../../engine/crawlers/select.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { crawlersOf, EVERY_URL, type WritableClaim } from "../claims/claim.js";

/** Whether a rule's pattern takes in the whole scope. */
export function covers(pattern: string, { matching }: Scope): boolean {
  return matching.flatMap(requestedSpellings).every((inner) => liesWithin(inner, pattern));
}

/** The `*` group counts as a crawler's own only where the edit is for `*` too. */
export function readsOwnGroup(
  file: RobotsFile,
  crawler: Crawler,
  chosen: readonly Crawler[],
): boolean {
  return file.rulesFor(crawler).group !== STAR || chosen.some(({ name }) => name === STAR);
}

/** Whether the crawler is kept out of the whole scope already, but for narrower Allow lines. */
export function isBanned(file: RobotsFile, crawler: Crawler, scope: Scope = EVERY_URL): boolean {
  return file.rulesFor(crawler).readings.every(({ rules }) => {
    const strength = (wanted: string): number =>
      rules.reduce(
        (most, { type, pattern, score }) =>
          type === wanted && score > most && covers(pattern, scope) ? score : most,
        0,
      );
    return strength("disallow") > strength("allow");
  });
}

/** The crawlers that a deny passes over, since their own group bans them and its exceptions are to stay. */
export function sparedBy({ from, value, scope }: WritableClaim, file: RobotsFile): Crawler[] {
  if (value !== "deny" || !(from.isSparing || from.sparesSets)) return [];
  const all = crawlersOf(from.audience, file);
  const byName = from.isSparing ? [] : from.audience.selectors.filter((each) => !isSet(each));
  const named = lowerCaseNames(byName, file);
  return all.filter(
    (crawler) =>
      !named.has(crawler.name.toLowerCase()) &&
      readsOwnGroup(file, crawler, all) &&
      scope.matching.every((pattern) => isBanned(file, crawler, { matching: [pattern] })),
  );
}

/** The members that a category or an operator leaves out, since their names are common words. */
export function leftOutOf({ selectors, except }: Audience, file: RobotsFile): Crawler[] {
  const decided = lowerCaseNames([...selectors, ...except], file);
  const members = new Set(selectors.filter(isSet).flatMap(lookUpCrawlers));
  return [...members].filter(({ name }) => !decided.has(name.toLowerCase()));
}

export function lowerCaseNames(selectors: readonly string[], file: RobotsFile): Set<string> {
  const crawlers = selectors.length === 0 ? [] : selectCrawlers(selectors, [file.robots()]);
  return new Set(crawlers.map(({ name }) => name.toLowerCase()));
}

function isSet(selector: string): boolean {
  return /^\s*(?:category|operator)\s*:/i.test(selector);
}
