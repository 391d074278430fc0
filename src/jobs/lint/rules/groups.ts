// Rules on which crawlers end up with which group.

import type { Opening } from "../../../engine/analysis/index.js";
import { groupBy } from "../../../engine/core/collections.js";
import type { GroupChoice } from "../../../engine/core/group-choice.js";
import { crawlerWithToken } from "../../../engine/crawlers/catalogue.js";
import { isAiCrawler } from "../../../engine/crawlers/crawler.js";
import type { Severity } from "../../../engine/diagnostics/diagnostic.js";
import { count, listSome, quote } from "../../../engine/diagnostics/wording.js";
import {
  type AgentBlock,
  closesSite,
  type DocumentGroup,
  isRuleLine,
  type Line,
} from "../../../engine/document/document.js";
import type { RobotsFile } from "../../../engine/verdicts/robots-file.js";
import {
  agentWords,
  checksAdsOrLinks,
  crawlerOn,
  firstLinesOf,
  isStarLine,
  isTrainingLine,
  readersOf,
  wouldFollowStar,
} from "../readers.js";
import { atKey, type LintRule } from "../rule.js";
import { copyStarGroup, endGroups, starClosesSite } from "../suggestions.js";

export function quotedRule({ keyText, value }: Line): string {
  return quote(`${keyText}: ${value}`.trim());
}

/** User-agent lines that look like a group of their own, and what they take from the next. */
type Merge = { agents: Line[]; severity: Severity; effect: string };

export const HOW_TO_END_A_GROUP = 'End it with rules of its own, or with an empty "Disallow:".';

export const groupMerges: LintRule = {
  code: "group-merges",
  *check(file, _search, isReported) {
    const merges = file.document.groups
      .flatMap((group) => mergesIn(group, file))
      .filter(({ agents }) => isReported(agents[0]!.number));
    const kindOf = ({ agents, severity }: Merge): string =>
      `${severity} ${agents.some(isTrainingLine)}`;
    for (const alike of groupBy(merges, kindOf).values()) {
      const [{ agents, severity, effect }, ...others] = alike as [Merge, ...Merge[]];
      const runs = alike.map((merge) => merge.agents);
      // Only the owner can say what the usage group should hold, and an empty rule would consent.
      const isPreference = agents.some(isTrainingLine);
      const more =
        others.length > 0 ? ` The same goes for ${count(others.length, "more group")}.` : "";
      const advice = isPreference
        ? "End it with the rules on what may be trained on."
        : HOW_TO_END_A_GROUP;
      yield {
        ...atKey(agents[0]!, severity, `${effect} ${advice}${more}`),
        related: others.map((other) => ({ line: other.agents[0]!.number, message: other.effect })),
        crawlers: readersOf(file, runs.flat()),
        suggest: severity === "info" || isPreference ? undefined : () => endGroups(file, runs),
      };
    }
  },
};

function mergesIn(group: DocumentGroup, file: RobotsFile): Merge[] {
  const { blocks, rules } = group;
  if (rules.length === 0 || group.agents.length === 1) return [];
  const lastBlock = blocks.at(-1)!;
  const setApart = namesAboveUsageGroup(lastBlock, file);
  const owners = lastBlock.agents.slice(setApart.length);
  const runs = [
    ...blocks
      .slice(0, -1)
      .map(({ agents, firstField }) => ({ agents, divider: quote(firstField!.keyText) })),
    ...(setApart.length > 0 ? [{ agents: setApart, divider: "A blank line" }] : []),
  ];
  if (runs.length === 0) return [];

  const training = owners.find(isTrainingLine);
  const into = training ?? owners[0]!;
  const closing = rules.find((rule) => rule.key === "disallow" && rule.value !== "");
  const ban = rules.find(closesSite);
  const taken = ban ?? closing ?? rules[0]!;
  // The rules for everyone are most likely what the author wanted these crawlers to obey.
  const isHarmless = closing === undefined || (ban === undefined && owners.some(isStarLine));
  const severity = training ? (closing ? "error" : "warning") : isHarmless ? "info" : "warning";
  const misread =
    training && closing
      ? " That line was meant to refuse AI training, and now stops crawling."
      : "";
  const values = new Set(owners.map(({ value }) => value.toLowerCase()));
  return runs
    .filter(({ agents }) => !agents.every(({ value }) => values.has(value.toLowerCase())))
    .map(({ agents, divider }) => ({
      agents,
      severity: severity === "info" && agents.some(isTrainingLine) ? "warning" : severity,
      effect:
        `${divider} does not end a group, so this one runs on into ${quote(into.value)} ` +
        `(line ${into.number}) and takes its rules, such as ${quotedRule(taken)} (line ${taken.number}).${misread}`,
    }));
}

/** The names that only a blank line divides from the AI training group. There are none if all look like one list. */
function namesAboveUsageGroup({ agents, firstField }: AgentBlock, { lines }: RobotsFile): Line[] {
  const at = agents.findIndex(isTrainingLine);
  if (at <= 0) return [];
  const hasGap = (above: Line, below: Line): boolean =>
    lines.slice(above.number, below.number - 1).some(({ text }) => text.trim() === "");
  const names = agents.slice(0, at);
  // Some files have a blank line after every line, and a ban on AI crawlers is likely to be meant.
  const isOneList =
    hasGap(agents.at(-1)!, firstField!) || names.every((line) => isAiCrawler(crawlerOn(line)));
  return hasGap(agents[at - 1]!, agents[at]!) && !isOneList ? names : [];
}

/** Named groups that leave open what the `*` group closes. */
type Drop = { names: GroupChoice[]; lines: Line[]; openings: Opening[]; isMistake: boolean };

export const groupDropsRules: LintRule = {
  code: "group-drops-rules",
  *check(file, search, isReported) {
    const isException = starClosesSite(file);
    const lastRule = file.lines.findLast(isRuleLine)?.number ?? 0;
    const found = search.droppedRules(file.robots(), ({ name }) => wouldFollowStar(name!));
    const drops = Array.from(found, ({ names, onlyOpens, openings }): Drop => {
      const lines = firstLinesOf(file, names);
      // A last group that has no rule at all does not say that it opens everything.
      const opensAll = onlyOpens && lastRule > lines[0]!.number;
      const isMistake = !isException && names.some(({ name }) => needsStarRules(name!, opensAll));
      return { names, lines, openings, isMistake };
    }).filter(({ lines }) => isReported(lines[0]!.number));

    const examplesOf = ({ openings }: Drop): string =>
      listSome(
        openings.map(({ path, starRule }) => `${quote(path)} (line ${starRule.line})`),
        openings.length,
      );
    for (const [isMistake, alike] of groupBy(drops, (drop) => drop.isMistake)) {
      const [first, ...others] = alike as [Drop, ...Drop[]];
      const lines = alike.flatMap((drop) => drop.lines);
      const advice = isMistake
        ? `Repeat those rules in ${others.length === 0 ? "this group" : "each of these groups"}.`
        : "If that is meant, there is nothing to do.";
      const message =
        `A crawler with its own group reads nothing under *, so the rules there do not hold for ${agentWords(lines)}. ` +
        `This group leaves open ${examplesOf(first)}. ${advice}`;
      const choices = alike.flatMap(({ names }) => names);
      yield {
        ...atKey(first.lines[0]!, isMistake ? "warning" : "info", message),
        related: others.map((drop) => ({
          line: drop.lines[0]!.number,
          message: `This group leaves open ${examplesOf(drop)}.`,
        })),
        crawlers: readersOf(file, lines),
        suggest: isMistake ? (proofs) => copyStarGroup(file, choices, proofs) : undefined,
      };
    }
  },
};

/** Whether a crawler should obey the `*` rules too. Search and AI crawlers should, as they keep what they fetch. */
function needsStarRules(name: string, opensAll: boolean): boolean {
  if (checksAdsOrLinks(name)) return false;
  const crawler = crawlerWithToken(name);
  const keepsPages = crawler?.category === "search" || isAiCrawler(crawler);
  // A token that makes no requests opens nothing that its fetcher's own group closes.
  return !opensAll || (keepsPages && crawler?.fetchedBy === undefined);
}
