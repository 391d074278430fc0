// Compares what a file says beside its rules. `diff` lists these changes, and edits and suggestions forbid them.

import type { Comparison } from "../../engine/analysis/index.js";
import { readingPairs } from "../../engine/analysis/index.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { groupBy } from "../../engine/core/collections.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import { type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { usageWords } from "../../engine/verdicts/usage.js";

export type Setting = "Crawl-delay" | "Content-Signal" | "Content-Usage" | "License";

/** Null stands for "not set". */
export type SettingChange = {
  setting: Setting;
  agents: string[];
  before: string | null;
  after: string | null;
  /** Set where only a crawler that drops misspelt lines sees it. */
  disputed?: true;
};

const SEPARATOR = "; ";

const VALUES: Record<Setting, (rules: AgentRules) => unknown[]> = {
  "Crawl-delay": ({ crawlDelay }) => (crawlDelay === undefined ? [] : [crawlDelay]),
  "Content-Signal": (rules) => usageLinesOf(rules, "content-signal"),
  "Content-Usage": (rules) => usageLinesOf(rules, "content-usage"),
  License: ({ licenses }) => licenses,
};

function usageLinesOf({ usageLines }: AgentRules, key: string): string[] {
  return usageLines
    .filter(({ source }) => source === key)
    .map(
      ({ pattern, usage }) =>
        `${WHOLE_SITE.test(pattern) ? "" : `${pattern} `}${usageWords(usage)}`,
    );
}

/** The settings that differ for one crawler, in any reading. */
export function changedSettings(old: AgentRules, now: AgentRules): Omit<SettingChange, "agents">[] {
  return (Object.keys(VALUES) as Setting[]).flatMap((setting) => {
    // Few files have such a line, and this runs for every crawler.
    const key = setting.toLowerCase() as Lowercase<Setting>;
    if ([old, now].every(({ reading }) => reading.entries.withKey(key).length === 0)) return [];
    const valueIn = (rules: AgentRules): string | null =>
      [...new Set(VALUES[setting](rules))].sort().join(SEPARATOR) || null;
    for (const [at, pair] of readingPairs(old, now).entries()) {
      const [before, after] = [valueIn(pair[0]), valueIn(pair[1])];
      if (before !== after) return { setting, before, after, ...(at > 0 && { disputed: true }) };
    }
    return [];
  });
}

/** Crawlers that share a change are together. `toName` picks those of them that are listed. */
export function settingChanges(
  comparisons: readonly Comparison<Crawler>[],
  toName: (crawlers: Crawler[]) => Crawler[],
): SettingChange[] {
  const all = comparisons.flatMap(({ who, before, after }) =>
    changedSettings(before, after).map((change) => ({ who, change })),
  );
  return [...groupBy(all, ({ change }) => JSON.stringify(change)).values()].map((alike) => ({
    ...alike[0]!.change,
    agents: namesOf(toName(alike.map(({ who }) => who))),
  }));
}

export type ListChange = { added: string[]; removed: string[] };

/** `moved` is set where a licence that both files name holds for other crawlers than it did. */
export type LicenseChange = ListChange & { moved?: SettingChange[] };

export function licenseChange(
  changes: readonly SettingChange[],
  old: readonly string[],
  now: readonly string[],
): LicenseChange {
  const list = listChange(old, now);
  const told = new Set([...list.added, ...list.removed]);
  const untold = (value: string | null): string =>
    (value?.split(SEPARATOR) ?? []).filter((url) => !told.has(url)).join();
  const moved = changes.filter(
    ({ setting, before, after }) => setting === "License" && untold(before) !== untold(after),
  );
  return { ...list, ...(moved.length > 0 && { moved }) };
}

export function listChange(before: readonly string[], after: readonly string[]): ListChange {
  const [old, current] = [new Set(before), new Set(after)];
  return {
    added: [...current].filter((url) => !old.has(url)),
    removed: [...old].filter((url) => !current.has(url)),
  };
}
