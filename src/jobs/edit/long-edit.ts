// An edit that is too long to review is refused, and one that is long for being exact says so.

import { Search } from "../../engine/analysis/index.js";
import { everyone, isForEveryone } from "../../engine/crawlers/select.js";
import { count } from "../../engine/diagnostics/wording.js";
import { isRuleLine } from "../../engine/document/document.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { verdictWord } from "../../engine/verdicts/wording.js";
import type { Expectation } from "../claims/claim.js";
import { overlayPatterns } from "./comments.js";
import { type EditNote, note } from "./notes.js";
import { EditRefusal } from "./refusal.js";

/** A reviewer reads up to this many rules for overlaps without wondering what they are for. */
const FEW_OVERLAYS = 10;

/** The most Allow and Disallow lines that `block` or `allow` adds, beside one for each pattern. */
const MOST_ADDED_RULES = 200;

const SECOND_GROUP =
  "Most of them repeat rules that the crawlers have now. It is shorter by hand: name them in the group that they read now, and in a second group with only the new rule, since crawlers merge the groups that name them.";

/** A claim must come true however long the edit is, so only `block` and `allow` are refused. */
export function checkLength(before: RobotsFile, after: RobotsFile, from: Expectation): void {
  const { isVerb, scope, access, audience } = from;
  if (!isVerb) return;
  const added = addedRules(before, after);
  if (added <= MOST_ADDED_RULES + (scope?.matching.length ?? 0)) return;
  const advice = access === "deny" && !isForEveryone(audience) ? ` ${SECOND_GROUP}` : "";
  throw new EditRefusal(
    "too-long",
    `This would add ${count(added, "rule")} or more, which is too many to review, so nothing was changed.${advice}`,
  );
}

function addedRules(before: RobotsFile, after: RobotsFile): number {
  return after.lines.filter(isRuleLine).length - before.lines.filter(isRuleLine).length;
}

/** Compares the edit with the short one that lacks its rules for the URLs that two patterns match. */
export function longEditNotes(before: RobotsFile, after: RobotsFile): EditNote[] {
  const old = new Set(before.lines.map(({ text }) => text));
  const overlays = after.lines.filter(
    (line) => isRuleLine(line) && overlayPatterns(line).length > 0 && !old.has(line.text),
  );
  if (overlays.length <= FEW_OVERLAYS) {
    const added = addedRules(before, after);
    const message = `The edit adds ${count(added, "rule")}, since each crawler reads only the groups that name it.`;
    return added > MOST_ADDED_RULES ? [note("long-edit", message)] : [];
  }
  const { document } = after;
  const short = new RobotsFile(document.edited(overlays.map((line) => document.removal(line))));
  const search = new Search();
  const byRules = new Map(
    everyone([after.robots()]).map((crawler) => [after.sharedRulesFor(crawler), crawler]),
  );
  for (const [rules, crawler] of byRules) {
    const path = search.changedUrl(rules, short.rulesFor(crawler));
    if (path === null) continue;
    const message =
      `The exact edit is long: ${count(overlays.length, "line")} of it, marked "# where", are only for URLs that two patterns match. ` +
      `You can delete them if such URLs do not matter. Then ${path}, for one, is ${verdictWord(!rules.isAllowed(path))}.`;
    return [note("long-edit", message)];
  }
  return [];
}
