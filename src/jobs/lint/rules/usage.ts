// Rules on what a file says may be done with its content.

import { plainPathOf, type Search } from "../../../engine/analysis/index.js";
import { AI_TRAINING_GROUP, STAR } from "../../../engine/core/agent-names.js";
import type { AgentRules } from "../../../engine/core/agent-rules.js";
import { groupBy, remember } from "../../../engine/core/collections.js";
import { readSignals } from "../../../engine/core/content-signal.js";
import { type GroupChoice, groupsByName } from "../../../engine/core/group-choice.js";
import { readUsageValue, USAGE_NAMES, type UsageName } from "../../../engine/core/usage.js";
import type { UsageStatement } from "../../../engine/core/usage-rules.js";
import { CATALOGUE } from "../../../engine/crawlers/catalogue.js";
import { nearest, quote } from "../../../engine/diagnostics/wording.js";
import type { Line } from "../../../engine/document/document.js";
import type { RobotsFile } from "../../../engine/verdicts/robots-file.js";
import {
  agentWords,
  checksAdsOrLinks,
  firstLinesOf,
  isTrainingLine,
  readersOf,
  wouldFollowStar,
} from "../readers.js";
import { atKey, atValue, eachLine, type LintRule, type Problem } from "../rule.js";
import { liftsLimit } from "../suggestion-proof.js";
import { copyStarUsage } from "../suggestions.js";
import { isFullUrl, privateHostIn } from "./fields.js";

const ADVICE = {
  "content-signal":
    "Write search, ai-input or ai-train with =yes or =no, or use with =immediate, =reference or =full.",
  "content-usage":
    "Write search, ai-use or train-ai with =y or =n, in lower case and with commas between.",
};

type UsageKey = keyof typeof ADVICE;

/** The words of today's signals. A signal with none of them may be one that the format gains later. */
const KNOWN_WORDS = /search|train|input|\buse\b/i;

function badValues(key: UsageKey): LintRule {
  return {
    code: `bad-${key}`,
    *check(file) {
      const lines = file.lines.filter((line) => line.key === key);
      const spoken = lines.length > 0 ? linesThatCrawlersRead(file) : undefined;
      for (const line of lines) {
        const problem = spoken!.has(line.number)
          ? valueProblem(line, key)
          : atKey(
              line,
              "warning",
              'This stands in no crawler\'s group, so no crawler reads it. Move it below "User-agent: *".',
            );
        if (problem !== undefined) yield problem;
      }
    },
  };
}

/** The numbers of the lines that stand in a group, below the name of some crawler. */
function linesThatCrawlersRead({ document }: RobotsFile): Set<number> {
  const numbers = new Set<number>();
  for (const { agents, lines } of document.groups) {
    const first = agents.find((line) => !isTrainingLine(line))?.number ?? Number.POSITIVE_INFINITY;
    for (const { number } of lines) if (number > first) numbers.add(number);
  }
  return numbers;
}

function valueProblem(line: Line, key: UsageKey): Problem | undefined {
  const { usage, unread, malformed } = readUsageValue(key, line.value);
  const advice = ADVICE[key];
  if (malformed) {
    const message = `Crawlers drop this whole line, as they cannot read ${quote(unread[0]!)}. ${advice}`;
    return atValue(line, "warning", message);
  }
  const twice = statedTwice(line, key);
  if (twice !== undefined)
    return atValue(line, "warning", `This line gives ${twice} two different answers. Keep one.`);
  const saysNothing = Object.keys(usage).length === 0;
  const lost = unread.find((part) => saysNothing || KNOWN_WORDS.test(part));
  const part = lost ?? unread[0];
  // An empty Content-Usage with a path is how its draft takes a preference back for that path.
  if (part === undefined && (!saysNothing || (key === "content-usage" && line.value !== "")))
    return undefined;
  const what = part === undefined ? "This line" : quote(part);
  return atValue(
    line,
    lost !== undefined || saysNothing ? "warning" : "info",
    `${what} states no preference. ${advice}`,
  );
}

/** A use to which one line gives two answers. */
function statedTwice({ value }: Line, key: UsageKey): string | undefined {
  const pairs =
    key === "content-signal"
      ? readSignals(value).signals
      : Array.from(
          value.matchAll(/(?<![\w-])([a-z-]+)=([yn])\b/g),
          ([, name, answer]) => [name!, answer!] as const,
        );
  const answers = new Map(pairs);
  return pairs.find(([name, answer]) => answers.get(name) !== answer)?.[0];
}

const badLicense: LintRule = {
  code: "bad-license",
  check: eachLine((line, file) => {
    if (line.key !== "license") return;
    const isUrl = isFullUrl(line.value) && !/\s/.test(line.value);
    if (isUrl && privateHostIn(line.value, file) === undefined) return;
    const message =
      `${quote(line.value)} is not ${isUrl ? "a public" : "a full"} URL, so crawlers find no terms there. ` +
      'Write the address of the licence file, like "https://example.com/license.xml".';
    return atValue(line, "warning", message);
  }),
};

const MOST_SLIPS = 2;

const badUsageGroup: LintRule = {
  code: "bad-usage-group",
  hides: "line",
  *check({ document }) {
    const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
    const hasRules = document.groups.some(
      ({ agents, rules }) => rules.length > 0 && agents.some(isTrainingLine),
    );
    for (const line of document.groups.flatMap(({ agents }) => agents)) {
      if (!/usage/i.test(line.value)) continue;
      if (isTrainingLine(line)) {
        const message =
          "This group has no rule, so it consents to AI training on the whole site. " +
          'Add "Disallow: /" to refuse, or "Allow: /" if you do consent.';
        if (!hasRules) yield atKey(line, "warning", message);
      } else if (
        /^_+usage/i.test(line.value) ||
        nearest(lettersOf(line.value), [lettersOf(AI_TRAINING_GROUP)], MOST_SLIPS) !== undefined
      ) {
        const message = `${quote(line.value)} is not the name of a usage preference, so this group states none. The only such name is "${AI_TRAINING_GROUP}".`;
        yield atValue(line, "warning", message);
      }
    }
  },
};

export const USAGE_LINE_RULES: readonly LintRule[] = [
  badValues("content-signal"),
  badValues("content-usage"),
  badLicense,
  badUsageGroup,
];

/** The most groups times usage lines that lint takes on, since it may compare every pair. */
const MOST_PAIRS = 250_000;

function usageLineCount({ lines }: RobotsFile): number {
  return lines.filter(({ key }) => key === "content-signal" || key === "content-usage").length;
}

export function hasTooManyUsageLines(file: RobotsFile): boolean {
  const runs = file.document.groups.reduce((total, { blocks }) => total + blocks.length, 0);
  return runs * usageLineCount(file) > MOST_PAIRS;
}

/** The names in a file with usage lines, in sets that read the same lines and rules. */
function audiencesOf(file: RobotsFile): { choices: GroupChoice[]; rules: AgentRules }[] {
  if (usageLineCount(file) === 0 || hasTooManyUsageLines(file)) return [];
  const robots = file.robots();
  const choices = [...groupsByName(robots.reading).values()].filter(
    ({ name }) => name!.toLowerCase() !== AI_TRAINING_GROUP,
  );
  const blockOf = new Map(
    file.document.groups.flatMap(({ blocks }) =>
      blocks.flatMap(({ agents }) =>
        agents.map(({ number }) => [number, agents[0]!.number] as const),
      ),
    ),
  );
  const alike = groupBy(choices, ({ agentLines }) =>
    agentLines.map(({ line }) => blockOf.get(line)).join(),
  );
  return [...alike.values()].map((same) => ({
    choices: same,
    rules: robots.forAgent(same[0]!.name!),
  }));
}

/** Two lines that say opposite things of a URL. */
type Conflict = { name: UsageName; path: string; no: number; yes: number };

const usageConflict: LintRule = {
  code: "usage-conflict",
  *check(file, search, isReported) {
    const conflicts = new Map<string, Conflict>();
    for (const { rules } of audiencesOf(file)) {
      const between = search
        .usageConflicts(rules)
        .map(({ name, path, no, yes }) => ({ name, path, no: no.line, yes: yes.line }));
      for (const each of [...between, ...conflictsWithinASource(rules)]) {
        if (isReported(each.yes) && isReported(each.no))
          remember(conflicts, `${each.name} ${each.yes} ${each.no}`, () => each);
      }
    }
    for (const [name, alike] of groupBy(conflicts.values(), (each) => each.name)) {
      const { path, no, yes } = alike[0]!;
      const line = file.lines[yes - 1]!;
      const says =
        line.key === "user-agent"
          ? "This group consents to all that it does not disallow, so it says"
          : "This says";
      const message =
        `${says} ${name}=yes for ${quote(path)}, but line ${no} says ${name}=no. ` +
        "Which one counts depends on the crawler. Make them agree.";
      const answers = new Map(
        alike.flatMap(
          (each) =>
            [
              [each.no, "no"],
              [each.yes, "yes"],
            ] as const,
        ),
      );
      answers.delete(yes);
      const related = Array.from(answers, ([number, answer]) => ({
        line: number,
        message: `This says ${name}=${answer}.`,
      }));
      yield { ...atKey(line, "warning", message), related };
    }
    yield* overriddenRefusals(file, search);
  },
};

/** The groups that override a refusal of AI training, for a crawler that obeys it only where it has no group. */
function* overriddenRefusals(file: RobotsFile, search: Search): Generator<Problem> {
  for (const crawler of CATALOGUE) {
    const report = crawler.reported?.obeysTrainingPreference;
    if (report === undefined || !file.names(crawler)) continue;
    const rules = file.rulesFor(crawler);
    const refusal = file.robots(crawler.dialect).forAgent(AI_TRAINING_GROUP);
    const path = search.changedUrl(refusal, rules, { to: "allow" });
    if (path === null) continue;
    const message = `This group allows ${quote(path)}, and so overrides the refusal of AI training there. ${report}`;
    const line = file.lines[rules.choice.agentLines[0]!.line - 1]!;
    yield { ...atKey(line, "info", message), crawlers: [crawler.name] };
  }
}

/** The conflicts between lines with the same key and path. A line with a longer path is an exception, and no conflict. */
function* conflictsWithinASource({ usageLines }: AgentRules): Generator<Conflict> {
  for (const alike of groupBy(
    usageLines,
    ({ source, pattern }) => `${source} ${pattern}`,
  ).values()) {
    for (const name of USAGE_NAMES) {
      const [no, yes] = ["no", "yes"].map((value) =>
        alike.find(({ usage }) => usage[name] === value),
      );
      if (no && yes)
        yield { name, path: plainPathOf(no.pattern) ?? "/", no: no.line, yes: yes.line };
    }
  }
}

const groupDropsUsage: LintRule = {
  code: "group-drops-usage",
  *check(file, search, isReported) {
    const star = file.robots().forAgent(STAR);
    if (star.usageLines.length === 0) return;
    const drops = audiencesOf(file).flatMap(({ choices: all, rules }) => {
      const choices = all.filter(({ name }) => wouldFollowStar(name!));
      const lines = firstLinesOf(file, choices);
      const lost =
        lines.length > 0 && isReported(lines[0]!.number) && lostLimit(star, rules, search);
      return lost ? { choices, lines, lost } : [];
    });
    type Drop = (typeof drops)[number];
    const lossOf = ({ lost }: Drop): string => `"${lost.name}=${lost.value}" (line ${lost.line})`;
    const isMistake = ({ choices }: Drop): boolean =>
      !choices.every(({ name }) => checksAdsOrLinks(name!));
    for (const [matters, alike] of groupBy(drops, isMistake)) {
      const [first, ...others] = alike as [Drop, ...Drop[]];
      const lines = alike.flatMap((drop) => drop.lines);
      const message =
        `A crawler with its own group reads nothing under *, so ${lossOf(first)} does not reach ` +
        `${agentWords(lines)}. Repeat that line in ${others.length === 0 ? "this group" : "each of these groups"}.`;
      const choices = alike.flatMap((drop) => drop.choices);
      yield {
        ...atKey(first.lines[0]!, matters ? "warning" : "info", message),
        related: others.map((drop) => ({
          line: drop.lines[0]!.number,
          message: `This group misses ${lossOf(drop)}.`,
        })),
        crawlers: readersOf(file, lines),
        suggest: matters ? () => copyStarUsage(file, choices) : undefined,
      };
    }
  },
};

/** A limit under `*` that nothing replaces for this crawler, on pages that it may fetch. */
function lostLimit(
  star: AgentRules,
  rules: AgentRules,
  search: Search,
): UsageStatement | undefined {
  const isFetched = ({ pattern }: UsageStatement): boolean =>
    search.prove(rules, "deny", { matching: [pattern] }).status === "refuted";
  return search
    .usageChanges([{ who: null, before: star, after: rules }])
    .flatMap(({ before, after }) =>
      after === null && liftsLimit(before?.value, undefined) ? before! : [],
    )
    .find(isFetched);
}

export const USAGE_RULES: readonly LintRule[] = [usageConflict, groupDropsUsage];
