// Two claims contradict each other if they give one subject two values on one URL.

import type { Scope } from "../../engine/analysis/index.js";
import { Search } from "../../engine/analysis/index.js";
import { ROBOTS_PATH, requestPath } from "../../engine/core/request-path.js";
import { crawlerWords } from "../../engine/crawlers/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Claim } from "../claims/claim.js";
import { crawlersOf } from "../claims/claim.js";
import { takesStarRules } from "./opening.js";
import { EditRefusal } from "./refusal.js";

/** The lower-case names of the crawlers of which another claim asks the opposite. Throws where two claims contradict. */
export function rivalsOf(claim: Claim, claims: readonly Claim[], file: RobotsFile): string[] {
  const search = new Search();
  return claims.flatMap((other) => {
    if (subjectOf(other) !== subjectOf(claim) || other.value === claim.value) return [];
    const url = scopesOf(claim)
      .flatMap((ours) => scopesOf(other).map((theirs) => search.sharedUrl(ours, theirs)))
      .find((shared) => shared !== null);
    if (url === undefined) return [];
    const theirs = crawlersOf(other.from.audience, file).map(({ name }) => name.toLowerCase());
    const both = crawlersOf(claim.from.audience, file).find(({ name }) =>
      theirs.includes(name.toLowerCase()),
    );
    if (both === undefined) return theirs;
    throw new EditRefusal(
      "contradiction",
      `${claim.from.label} and ${other.from.label} contradict each other: for ${crawlerWords([both.name])} on ${url}, one sets ${subjectOf(claim)} to ${claim.value} and the other to ${other.value}. Narrow one with "except" or "except_bots".`,
    );
  });
}

function subjectOf(claim: Claim): string {
  if (takesStarRules(claim)) return "rules";
  if (claim.about === "content_signal") return `${claim.about} ${claim.name}`;
  return claim.about === "usage" ? claim.name : claim.about;
}

/** All the URLs that a claim is about. */
export function scopesOf({ about, scope, paths }: Claim): Scope[] {
  const pages = (about === "content_signal" ? [] : paths)
    .map(requestPath)
    .filter((path) => path !== ROBOTS_PATH)
    .map((path) => `${path}$`);
  return [...(scope ? [scope] : []), ...(pages.length > 0 ? [{ matching: pages }] : [])];
}
