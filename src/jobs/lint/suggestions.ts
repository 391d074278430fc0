// The suggestions for mistakes in groups. Each one only adds lines.

import type { Search } from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import { remember } from "../../engine/core/collections.js";
import { parseCrawlDelay } from "../../engine/core/crawl-delay.js";
import { entriesFor, type GroupChoice } from "../../engine/core/group-choice.js";
import { KEY_NAMES } from "../../engine/core/keys.js";
import { parse } from "../../engine/core/parse.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import { MAX_ROBOTS_BYTES } from "../../engine/core/source-text.js";
import type { Rule } from "../../engine/core/types.js";
import { mergeUsage, readUsageValue, USAGE_NAMES, type Usage } from "../../engine/core/usage.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import type { TextEdit } from "../../engine/diagnostics/diagnostic.js";
import {
  closesSite,
  type DocumentGroup,
  EMPTY_RULE,
  isRuleLine,
  type Line,
  namesOn,
  opensSite,
} from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { agentWords, firstLinesOf, wouldFollowStar } from "./readers.js";
import type { Suggestion } from "./suggestion-proof.js";

/** Where a group can take more lines, and the lines that already speak to its crawlers. */
type Slot = { below: number; own: readonly Line[] };

/** What the `*` group holds, which a crawler with its own group does not read. */
type StarLines = { rules: string[]; delay: Line | undefined; usage: Line[] };

/** `Allow: /` is not worth copying, since what no rule closes is open anyway. */
const ALLOW_ALL = `${KEY_NAMES.allow}: /`;

/** Gives named groups the rules, the Crawl-delay and the usage lines that stand under `*`. */
export function copyStarGroup(
  file: RobotsFile,
  choices: readonly GroupChoice[],
  search: Search,
): Suggestion | undefined {
  const star = starLinesOf(file);
  const copiesByOwn = new Map<string, string[] | undefined>();
  const edits = editsIn(file, slotsOf(file, choices), (own) => {
    const ownRules = ruleTexts(own);
    const copies = remember(copiesByOwn, ownRules.join("\n"), () =>
      copiesBeside(ownRules, star.rules, search),
    );
    return copies && [...missingSettings(star, own), ...copies];
  });
  const title = `Copy the * rules for ${agentWords(firstLinesOf(file, choices))}`;
  const permits: Suggestion["permits"] = ({ to, before }) =>
    to === "deny" && isOpenByDefault(before);
  return edits && { title, edits, permits };
}

export function copyStarUsage(
  file: RobotsFile,
  choices: readonly GroupChoice[],
): Suggestion | undefined {
  const star = starLinesOf(file);
  const edits = editsIn(file, slotsOf(file, choices), (own) => missingUsage(star, own));
  const title = `Copy the usage lines of * for ${agentWords(firstLinesOf(file, choices))}`;
  return edits && { title, edits, permits: () => false };
}

/** Ends each run of User-agent lines. Crawlers that have no rules of their own get those of `*`. */
export function endGroups(
  file: RobotsFile,
  runs: readonly (readonly Line[])[],
): Suggestion | undefined {
  const star = starLinesOf(file);
  const haveRules = new Set(file.document.groups.flatMap(ownersOf));
  const needsStar = (line: Line): boolean =>
    namesOn(line).some((name) => wouldFollowStar(name) && !haveRules.has(name.toLowerCase()));
  const bansEveryone = haveRules.has(STAR) && starClosesSite(file);
  const slots = runs.map((agents) => slotBelow(file, agents));
  const edits = editsIn(file, slots, (own) => {
    const agents = own.filter(({ key }) => key === "user-agent");
    if (!agents.some(needsStar)) return [EMPTY_RULE];
    if (star.rules.length === 0) return [...missingSettings(star, own), EMPTY_RULE];
    // Under a ban on everyone, the file does not say whether these crawlers are exceptions to it.
    if (bansEveryone || !agents.every(needsStar)) return undefined;
    return [...missingSettings(star, own), ...star.rules];
  });
  const title = `End the ${runs.length === 1 ? "group" : "groups"} for ${agentWords(runs.flat())}`;
  return edits && { title, edits, permits: () => true };
}

/** Adds a crawler to each group that has a retired name, with the settings that it had under `*`. */
export function addName(
  file: RobotsFile,
  retired: GroupChoice,
  { name }: Crawler,
): Suggestion | undefined {
  const star = starLinesOf(file);
  const settings = editsIn(file, slotsOf(file, [retired]), (own) =>
    own.some(closesSite) ? missingUsage(star, own) : missingSettings(star, own),
  );
  const names = retired.agentLines.map(({ line }) =>
    file.document.insertion(line, [`${KEY_NAMES["user-agent"]}: ${name}`]),
  );
  const permits: Suggestion["permits"] = ({ before, after }) => !isDropped(before, after);
  return (
    settings && {
      title: `Add ${name} beside ${retired.name}`,
      edits: [...names, ...settings],
      permits,
    }
  );
}

/** Whether the URLs that this rule decides are open only because nothing singles them out. */
function isOpenByDefault(rule: Rule | null): boolean {
  return rule === null || (rule.type === "allow" && WHOLE_SITE.test(rule.pattern));
}

/** Whether one group singles out a URL to close it, and another leaves it open by default. */
export function isDropped(closing: Rule | null, opening: Rule | null): boolean {
  return (
    closing?.type === "disallow" && !WHOLE_SITE.test(closing.pattern) && isOpenByDefault(opening)
  );
}

/** Whether the `*` group closes the whole site, apart from any exceptions that it lists. */
export function starClosesSite(file: RobotsFile): boolean {
  const { matches } = file.robots().explain("/", STAR);
  return matches.find(({ pattern }) => WHOLE_SITE.test(pattern))?.type === "disallow";
}

/** The lower-case names that a group's rules were written for, without those that run on into it. */
function ownersOf({ blocks, rules }: DocumentGroup): string[] {
  const agents = rules.length === 0 ? [] : blocks.at(-1)!.agents;
  return agents.flatMap(namesOn).map((name) => name.toLowerCase());
}

function starLinesOf(file: RobotsFile): StarLines {
  const { reading, choice, usageLines } = file.robots().forAgent(STAR);
  const lineOf = ({ line }: { line: number }): Line => file.lines[line - 1]!;
  const groups = file.document.groups.filter((group) => ownersOf(group).includes(STAR));
  return {
    rules: ruleTexts(groups.flatMap(({ rules }) => rules)).filter((text) => text !== ALLOW_ALL),
    delay: Array.from(entriesFor(reading, choice, "crawl-delay"), lineOf).find(setsDelay),
    usage: usageLines.map(lineOf),
  };
}

function textOf({ key, value }: Line): string {
  return `${KEY_NAMES[key!]}: ${value}`;
}

/** Each rule among these lines that can match a URL, once. */
function ruleTexts(lines: readonly Line[]): string[] {
  const rules = lines.filter((line) => isRuleLine(line) && /^[/*]/.test(line.value));
  return [...new Set(rules.map(textOf))];
}

function setsDelay({ key, value }: Line): boolean {
  return key === "crawl-delay" && parseCrawlDelay(value) !== undefined;
}

function missingSettings(star: StarLines, own: readonly Line[]): string[] {
  const delay = star.delay === undefined || own.some(setsDelay) ? [] : [textOf(star.delay)];
  return [...delay, ...missingUsage(star, own)];
}

/** The usage lines of `*` that add to what the group says itself, and contradict none of it. */
function missingUsage(star: StarLines, own: readonly Line[]): string[] {
  const usageOn = ({ key, value }: Line): Usage =>
    key === "content-signal" || key === "content-usage" ? readUsageValue(key, value).usage : {};
  const stated = own.map(usageOn).reduce((all, usage) => mergeUsage(all, usage), {});
  return star.usage
    .filter((line) => {
      const usage = usageOn(line);
      const names = USAGE_NAMES.filter((name) => name in usage);
      const agrees = names.every((name) => (stated[name] ?? usage[name]) === usage[name]);
      return agrees && names.some((name) => !(name in stated));
    })
    .map(textOf);
}

/**
 * The rules of `*` that can stand beside a group's own without overruling any of them.
 * There is no answer if leaving out an Allow would close URLs that both groups leave open.
 */
function copiesBeside(own: string[], starRules: string[], search: Search): string[] | undefined {
  const changes = (before: string[], after: string[]) => {
    const [old, now] = [before, after].map((rules) =>
      parse([`${KEY_NAMES["user-agent"]}: ${STAR}`, ...rules].join("\n")).forAgent(STAR),
    );
    return search.changes([{ who: STAR, before: old!, after: now! }]);
  };
  const patternOf = (text: string): string => text.slice(text.indexOf(" "));
  const taken = new Set(own.map(patternOf));
  let copies = starRules.filter((text) => !taken.has(patternOf(text)));
  // The copies stand first, below the User-agent line, so that a rule's line gives its index.
  const indexOf = (rule: Rule | null): number => (rule?.line ?? 0) - 2;
  while (!search.undecided) {
    const overruling = new Set(
      changes(own, [...copies, ...own])
        .filter(({ before }) => !isOpenByDefault(before))
        .map(({ after }) => indexOf(after)),
    );
    const kept = copies.filter((_, at) => !overruling.has(at));
    if (kept.length === copies.length) break;
    copies = kept;
  }
  const closesTooMuch = changes(starRules, [...copies, ...own]).some(
    ({ to, after }) => to === "deny" && indexOf(after) < copies.length,
  );
  return closesTooMuch ? undefined : copies;
}

/** One slot for each set of groups that these names read. */
function slotsOf(file: RobotsFile, choices: readonly GroupChoice[]): Slot[] {
  const names = new Set(choices.map(({ name }) => name!.toLowerCase()));
  const isChosen = (line: Line): boolean => namesOn(line).some((n) => names.has(n.toLowerCase()));
  const slots = new Map<DocumentGroup, Slot[]>();
  const hasOthers = new Map<DocumentGroup, boolean>();
  for (const { agentLines } of choices) {
    const groups = agentLines.map(({ line }) => file.document.groupAt(line)!);
    const group =
      groups.find((each) => !remember(hasOthers, each, () => !each.agents.every(isChosen))) ??
      groups[0]!;
    remember(slots, group, () =>
      // In a group with no rule, each run of User-agent lines needs its own copies, or it would take the next run's.
      group.rules.length === 0
        ? group.blocks.map(({ agents }) => slotBelow(file, agents))
        : [{ below: lineAboveCopies(group), own: groups.flatMap(({ lines }) => lines) }],
    );
  }
  return [...slots.values()].flat();
}

/** Copies go above an `Allow: /`, for the crawlers that obey the first rule that matches. */
function lineAboveCopies({ lines, rules }: DocumentGroup): number {
  const opener = rules.find(opensSite);
  if (opener === undefined) return rules.at(-1)!.number;
  return lines.findLast(({ number, form }) => number < opener.number && form !== "blank")!.number;
}

/** The slot below a run of User-agent lines that has no rules, and below its other lines. */
function slotBelow(file: RobotsFile, agents: readonly Line[]): Slot {
  const own = [...agents];
  for (let at = agents.at(-1)!.number; at < file.lines.length; at++) {
    const line = file.lines[at]!;
    if (line.key === "user-agent") break;
    if (line.form !== "blank" && line.key !== "sitemap" && line.key !== "license") own.push(line);
  }
  return { below: own.at(-1)!.number, own };
}

/** The edits that fill each slot, unless one cannot be filled or they pass the size limit. */
function editsIn(
  file: RobotsFile,
  slots: readonly Slot[],
  linesFor: (own: readonly Line[]) => string[] | undefined,
): TextEdit[] | undefined {
  const edits: TextEdit[] = [];
  let length = file.text.length;
  for (const { below, own } of slots) {
    const lines = linesFor(own);
    if (lines === undefined) return undefined;
    if (lines.length === 0) continue;
    edits.push(file.document.insertion(below, lines));
    length += edits.at(-1)!.text.length;
    if (length > MAX_ROBOTS_BYTES) return undefined;
  }
  return edits;
}
