// What an owner means by `*` in `block` and `allow`: the `*` group, and the named groups that must
// keep in step with it. In a claim, `*` means every crawler.

import { liesWithin, type Scope, Search } from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { EVERYONE, isForEveryone } from "../../engine/crawlers/select.js";
import { closesSite, type Line, namesOn } from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Claim, crawlersOf, isEveryUrl, type WritableClaim } from "../claims/claim.js";
import { byRules, closedNote } from "./access-notes.js";
import { overlayPatterns } from "./comments.js";
import { covers, isBanned, lowerCaseNames } from "./exceptions.js";
import { groupsReadBy, isBan, linesReadBy, ruleTypeOf } from "./group-lines.js";
import { type EditNote, note } from "./notes.js";
import { shortfall } from "./write-rules.js";

export function isOnStar({ from }: Claim): boolean {
  return from.isVerb === true && isForEveryone(from.audience);
}

function otherSelectors({ from }: Claim): string[] {
  return from.audience.selectors.filter((selector) => selector.trim() !== EVERYONE);
}

/** An allow for `*` and for some names is two: it lifts the rule, and it lets those crawlers in. */
export function withStarApart(claim: Claim): Claim[] {
  if (!isOnStar(claim) || claim.value !== "allow") return [claim];
  const { from, scope } = claim;
  const audience = { ...from.audience, selectors: otherSelectors(claim) };
  return [
    { ...claim, from: { ...from, scope } },
    ...(audience.selectors.length === 0 ? [] : [{ ...claim, from: { ...from, audience } }]),
  ];
}

/** A block leaves alone the crawlers that ignore `*`, and an allow leaves alone those with a ban. */
export function untouchedBy(claim: WritableClaim, file: RobotsFile): Crawler[] {
  if (!isOnStar(claim)) return [];
  const all = crawlersOf(claim.from.audience, file);
  if (claim.value === "allow") {
    // Allowing a parameter lifts no ban, and must take back what its block wrote beside one.
    if (claim.from.isForParameters) return [];
    // Nothing opens a plain ban in a named group, so such a crawler need not be kept apart.
    const isSafe = (crawler: Crawler): boolean => {
      const lines = linesReadBy(file.rulesFor(crawler), file.document);
      return isBan(lines) && lines.some((line) => isNamedBan(line, file));
    };
    return all.filter(
      (each) => file.rulesFor(each).group !== STAR && isBanned(file, each) && !isSafe(each),
    );
  }
  const named = lowerCaseNames(otherSelectors(claim), file);
  const apart = all.filter((each) => each.ignoresStarGroup && !named.has(each.name.toLowerCase()));
  // One that the owner put in a group with others is meant to have their rules.
  const namesApart = new Set(apart.map(({ name }) => name.toLowerCase()));
  return apart.filter((crawler) =>
    groupsReadBy(file.rulesFor(crawler), file.document).every(({ agents }) =>
      agents.every(({ value }) => namesApart.has(value.toLowerCase())),
    ),
  );
}

/**
 * Whether an allow for `*` lifts a line, in whichever group it stands. It lifts each Disallow of `*`
 * that covers the scope, or with `isAll` every one, and the same rule in a named group.
 */
export function liftedLines(
  file: RobotsFile,
  scope: Scope,
  isAll: boolean,
): (line: Line) => boolean {
  const isDisallow = (line: Line): boolean => ruleTypeOf(line) === "disallow" && line.value !== "";
  // These are the further lines that a block of the same pattern had to write.
  const isForScope = (line: Line): boolean =>
    overlayPatterns(line)[0] === scope.matching[0] && liesWithin(line.value, scope.matching[0]!);
  const lifted = linesReadBy(file.robots().forAgent(STAR), file.document)
    .filter((line) => isDisallow(line) && (isAll || covers(line.value, scope)))
    .map(({ value }) => value);
  const isSame = (a: string, b: string): boolean =>
    a === b || (liesWithin(a, b) && liesWithin(b, a));
  return (line) =>
    isDisallow(line) &&
    !isNamedBan(line, file) &&
    (lifted.some((pattern) => isSame(pattern, line.value)) ||
      (lifted.length > 0 && isForScope(line)));
}

function isNamedBan(line: Line, { document }: RobotsFile): boolean {
  if (!closesSite(line)) return false;
  return !document.groupAt(line.number)?.agents.some((agent) => namesOn(agent).includes(STAR));
}

/** One note on who was left alone by a block, or on who stays out after an allow. */
export function starNotes(
  claim: WritableClaim,
  before: RobotsFile,
  after: RobotsFile,
  untouched: readonly Crawler[],
): EditNote[] {
  const { from, scope, value } = claim;
  const search = new Search();
  if (value === "deny") {
    const open = untouched.filter(
      (crawler) => search.prove(after.rulesFor(crawler), "deny", scope).status !== "proved",
    );
    const message = "Left alone, since they ignore the * group, and blocking them can stop ads.";
    return open.length === 0 ? [] : [note("left-alone", message, open)];
  }
  const starOf = ({ dialect, readsFirstGroupOnly }: Crawler, file = after): AgentRules =>
    file.robots(dialect).forAgent(STAR, { firstGroupOnly: readsFirstGroupOnly });
  const named = lowerCaseNames(otherSelectors(claim), after);
  const others = crawlersOf(from.audience, after).filter(
    ({ name }) => !named.has(name.toLowerCase()),
  );
  const staying = new Set(
    byRules(others, after)
      .filter(
        ([first]) => shortfall(after.rulesFor(first!), starOf(first!), scope, search) !== null,
      )
      .flat(),
  );
  const where = isEveryUrl(scope) ? "some or all of the site" : scope.matching[0]!;
  const message = `Still kept out of ${where}, by a ban or a rule of their own.`;
  const star = others.filter(({ name }) => name === STAR);
  const hasGained = star.some(
    (crawler) => search.changedUrl(starOf(crawler, before), starOf(crawler)) !== null,
  );
  const changed = before === after ? [] : star;
  // Once a rule is lifted, it is no news that site-wide rules such as `/*?` still hold there.
  const hasInnerRule = (crawler: Crawler): boolean =>
    starOf(crawler).rules.some(
      ({ type, pattern }) => type === "disallow" && liesWithin(pattern, scope.matching[0]!),
    );
  const isNews = star.length > 0 && (!hasGained || star.some(hasInnerRule));
  const closed = isNews ? closedNote({ after, changed, scope }, star, hasGained) : undefined;
  const out = others.filter((crawler) => staying.has(crawler));
  return [
    ...(out.length === 0 ? [] : [note("stays-out", message, out)]),
    ...(closed === undefined ? [] : [{ ...closed, crawlers: [] }]),
  ];
}
