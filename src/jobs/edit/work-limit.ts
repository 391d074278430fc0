// An edit that would take minutes to prove, or more memory than there is, is refused before it starts.

import { grouped } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Claim, crawlersOf } from "../claims/claim.js";
import { EditRefusal } from "./refusal.js";

/** This many steps take some seconds. */
const MOST_STEPS = 1_000_000;

/**
 * Each claim that does not hold yet takes a step for each line of the file, for each other claim,
 * and for each rule that its crawlers follow.
 */
export function checkWork(file: RobotsFile, unmet: readonly Claim[], claims: number): void {
  let steps = 0;
  for (const { from } of unmet) {
    steps += file.lines.length + claims;
    const crawlers = crawlersOf(from.audience, file);
    for (const rules of new Set(crawlers.map((crawler) => file.sharedRulesFor(crawler))))
      steps += rules.matcher.size;
    if (steps > MOST_STEPS)
      throw new EditRefusal(
        "too-much-work",
        `${file.label} was left alone, since this edit would take over ${grouped(MOST_STEPS)} steps to prove. Ask for fewer crawlers, patterns or expectations at a time, or shorten the file.`,
      );
  }
}
