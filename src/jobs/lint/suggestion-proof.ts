// A suggestion changes verdicts, so it is proved on the new text before it is offered.

import type { Search, SharedChange } from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import { strictness, type UsageValue } from "../../engine/core/usage.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { everyone } from "../../engine/crawlers/select.js";
import type { TextEdit } from "../../engine/diagnostics/diagnostic.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { changedSettings } from "../diff/settings.js";

export type Suggestion = {
  title: string;
  edits: TextEdit[];
  /** Whether the suggestion may make this change to the crawlers that its finding names. */
  permits(change: SharedChange<unknown>): boolean;
};

/**
 * The file after a suggestion, if it stays within the size limit, changes nothing for any other crawler
 * than these, and lifts no limit on how content may be used.
 */
export function withSuggestion(
  file: RobotsFile,
  { edits, permits }: Suggestion,
  crawlers: readonly string[],
  search: Search,
): RobotsFile | undefined {
  const edited = new RobotsFile(file.document.edited(edits), { label: file.label });
  if (edited.truncated) return undefined;
  const named = new Set(crawlers.map((name) => name.toLowerCase()));
  const isNamed = (crawler: Crawler): boolean =>
    named.has(crawler.name.toLowerCase()) ||
    (named.has(STAR) && file.rulesFor(crawler).group === STAR);
  const comparisons = everyone([edited.robots()]).map((who) => ({
    who,
    before: file.rulesFor(who),
    after: edited.rulesFor(who),
  }));
  const isSafe =
    comparisons.every(
      ({ who, before, after }) => isNamed(who) || changedSettings(before, after).length === 0,
    ) &&
    search.changes(comparisons).every((change) => change.who.every(isNamed) && permits(change)) &&
    search
      .usageChanges(comparisons)
      .every(
        ({ who, before, after }) => who.every(isNamed) && !liftsLimit(before?.value, after?.value),
      );
  return isSafe && !search.undecided ? edited : undefined;
}

/** Whether a usage preference forbade something, and now forbids less. */
export function liftsLimit(before: UsageValue | undefined, after: UsageValue | undefined): boolean {
  return strictness(before) > Math.max(strictness(after), strictness("yes"));
}
