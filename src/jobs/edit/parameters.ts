// What `allow` means for a query parameter: it takes back the rules about that parameter. A ban, a
// closed folder and the rules about other parameters all stay.

import { isAboutQuery, liesWithin, parameterExample, Search } from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import { ruleText } from "../../engine/core/keys.js";
import type { Rule } from "../../engine/core/types.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { quote } from "../../engine/diagnostics/wording.js";
import type { Line } from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Claim, WritableClaim } from "../claims/claim.js";
import { byRules } from "./access-notes.js";
import { overlayPatterns } from "./comments.js";
import { linesReadBy, ruleTypeOf } from "./group-lines.js";
import { type EditNote, note } from "./notes.js";
import { isOnStar } from "./star.js";

export function allowsParameters({ from, value }: Claim): boolean {
  return from.isForParameters === true && value === "allow";
}

/** The lines to lift. In an allow for `*`, a named group keeps a wider rule that the `*` group lacks. */
export function liftedForParameters(
  claim: WritableClaim,
  file: RobotsFile,
): (line: Line) => boolean {
  const closes = (line: Line): boolean => closesParameter(claim, line);
  if (!isOnStar(claim)) return closes;
  const ofStar = linesReadBy(file.robots().forAgent(STAR), file.document)
    .filter(closes)
    .map(({ value }) => value);
  const widest = [...claim.scope.matching, ...ofStar];
  return (line) => closes(line) && widest.some((pattern) => liesWithin(line.value, pattern));
}

/**
 * Whether a line closes a parameter: it is one that a block of it writes, or a wider rule about
 * queries, such as `/*?`. A request to open all also lifts the narrower rules, such as `/*?sort=price`.
 */
function closesParameter({ from, scope }: WritableClaim, line: Line): boolean {
  if (ruleTypeOf(line) !== "disallow" || !isAboutQuery(line.value)) return false;
  return scope.matching.some(
    (pattern) =>
      liesWithin(pattern, line.value) ||
      ((!from.isSparing || overlayPatterns(line)[0] === pattern) &&
        liesWithin(line.value, pattern)),
  );
}

/** What still closes the parameter after an allow. It is no news that a closed folder stays closed. */
export function stillClosedNotes(
  { scope }: WritableClaim,
  chosen: readonly Crawler[],
  before: RobotsFile,
  file: RobotsFile,
): EditNote[] {
  const search = new Search();
  const isInner = ({ type, pattern }: Rule): boolean =>
    type === "disallow" && scope.matching.some((each) => liesWithin(pattern, each));
  const notes = byRules(chosen, file).flatMap((alike): EditNote | [] => {
    const rules = file.rulesFor(alike[0]!);
    if (!scope.matching.some((pattern) => rules.isAllowed(parameterExample(pattern))))
      return note(
        "stays-out",
        "Still kept out of such URLs wherever a ban or a wider rule holds.",
        alike,
      );
    const [inner] = search.ruleExamples(rules, isInner);
    if (inner === undefined || scope.except?.length) return [];
    const message = `${quote(ruleText(inner.rule))} still closes some of these URLs.`;
    return { ...note("partly-closed", message, alike), pattern: scope.matching[0]! };
  });
  const keptOut = notes.flatMap(({ kind, crawlers }) => (kind === "stays-out" ? crawlers : []));
  if (file !== before || keptOut.length < chosen.length) return notes;
  const message = "Still blocked by a ban or a wider rule, which allowing a parameter never lifts.";
  return [note("still-blocked", message, chosen)];
}
