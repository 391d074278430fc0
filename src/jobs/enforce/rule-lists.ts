// The rules that can refuse each crawler, and the id that stands for them all. Nothing here depends
// on the target or on the order of the file's lines, so only a change of a rule shows.

import type { AgentRules } from "../../engine/core/agent-rules.js";
import { checksumOf } from "../../engine/core/checksum.js";
import { remember } from "../../engine/core/collections.js";
import type { Dialect } from "../../engine/core/dialect.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import type { Enforcement } from "./enforcement.js";

/** Rules of one kind that are neighbours in strength, as the line of each pattern. */
export type RuleRun = { allows: boolean; lines: Map<string, number> };

/** The rules of crawlers that read alike, the strongest first. */
export type RuleList = { crawlers: Crawler[]; dialect: Dialect; runs: RuleRun[]; checksum: string };

/** Gives each list when it is first found, so that a caller can stop early. Its crawlers are complete at the end. */
export function* ruleLists({ file, refused, alwaysServed }: Enforcement): Generator<RuleList> {
  const served = alwaysServed.urls.map(({ host = "", pattern }) => host + pattern);
  const byRules = new Map<AgentRules, RuleList | undefined>();
  const byContent = new Map<string, RuleList>();
  const listFor = (rules: AgentRules): RuleList | undefined => {
    const runs = decidingRuns(rules);
    if (runs.length === 0) return undefined;
    const { dialect } = rules.reading;
    const patterns = runs.map(({ allows, lines }) => [allows, ...lines.keys()]);
    const content = JSON.stringify([dialect.name, patterns, served]);
    const checksum = checksumOf(content);
    return remember(byContent, content, () => ({ crawlers: [], dialect, runs, checksum }));
  };
  for (const crawler of refused.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const rules = file.sharedRulesFor(crawler);
    const list = remember(byRules, rules, () => listFor(rules));
    if (list?.crawlers.push(crawler) === 1) yield list;
  }
}

/** The checksum of each refused crawler's rules, by its name. */
export function checksumsOf(lists: readonly RuleList[]): [name: string, checksum: string][] {
  return lists.flatMap(({ crawlers, checksum }) =>
    crawlers.map(({ name }): [string, string] => [name, checksum]),
  );
}

/** It differs wherever a crawler is treated otherwise. */
export function rulesId(lists: readonly RuleList[]): string {
  return checksumOf(JSON.stringify(checksumsOf(lists)).toLowerCase());
}

/** The rules that can decide a refusal. */
function decidingRuns({ matcher, reading: { table } }: AgentRules): RuleRun[] {
  const ranked = matcher.ids.sort((a, b) => table.strength(b) - table.strength(a));
  const reached = ranked.slice(
    0,
    ranked.findIndex((id) => WHOLE_SITE.test(table.pattern(id))) + 1 || undefined,
  );
  const needed = reached.slice(0, reached.findLastIndex((id) => !table.allows(id)) + 1);
  const runs: { allows: boolean; rules: [string, number][] }[] = [];
  for (const id of needed) {
    const allows = table.allows(id);
    if (runs.at(-1)?.allows !== allows) runs.push({ allows, rules: [] });
    runs.at(-1)!.rules.push([table.pattern(id), table.line(id)]);
  }
  return runs.map(({ allows, rules }) => {
    // A ban on the whole site says all that the longer bans beside it do.
    const kept = WHOLE_SITE.test(rules.at(-1)![0]) ? rules.slice(-1) : rules;
    return { allows, lines: new Map(kept.sort(([a], [b]) => (a < b ? -1 : 1))) };
  });
}
