import type { SharedChange } from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { groupBy, remember } from "../../engine/core/collections.js";
import type { Access } from "../../engine/core/types.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { type RunOn, runOnsOf } from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";

/** One crawler's rules, and the file that they come from. */
type Version = { rules: AgentRules; file: RobotsFile };

export type ExplainedChange = SharedChange<Crawler> & {
  cause: string | null;
  /** Set where a lost `*` group explains the change: what to do about it by hand. */
  advice?: string;
};

/** Why crawlers' rules changed: in words that name their group, and in words that fit many groups. */
type Reason = { particular: string; general: string; losesStar?: boolean };

/** With more groups to blame than this, a change is not told once for each. */
const MOST_CAUSES = 20;

/** Each change once for each set of its crawlers that owe it to the same cause. */
export function splitByCause(
  changes: readonly SharedChange<Crawler>[],
  before: RobotsFile,
  after: RobotsFile,
): ExplainedChange[] {
  const known = {
    allow: new Map<Crawler, Reason | null>(),
    deny: new Map<Crawler, Reason | null>(),
  };
  const versionOf = (file: RobotsFile, crawler: Crawler): Version => ({
    rules: file.rulesFor(crawler),
    file,
  });
  // Under one name, the second file is an edit that is being made, and not one to fix.
  const advice = before.label === after.label ? undefined : lostStarAdvice(after);
  return changes.flatMap((change): ExplainedChange | ExplainedChange[] => {
    if (change.disputed) return { ...change, cause: misspellingCause(before, after) };
    const reasonFor = (crawler: Crawler): Reason | null =>
      remember(known[change.to], crawler, () =>
        regrouping(change.to, versionOf(before, crawler), versionOf(after, crawler)),
      );
    const causes = new Set<string | undefined>();
    const hasTooMany = change.who.some(
      (crawler) => causes.add(reasonFor(crawler)?.particular).size > MOST_CAUSES,
    );
    const words = hasTooMany ? "general" : "particular";
    const byCause = groupBy(change.who, (crawler) => reasonFor(crawler)?.[words] ?? null);
    return [...byCause].map(([cause, who]) => ({
      ...change,
      who: byCause.size === 1 ? change.who : who,
      cause,
      ...(advice && reasonFor(who[0]!)?.losesStar && { advice }),
    }));
  });
}

function lostStarAdvice(file: RobotsFile): string {
  const line = file.robots().forAgent(STAR).choice.agentLines[0]?.line;
  const source = line === undefined ? "old * group" : `* group (line ${line})`;
  return `If that is not meant, copy the Allow and Disallow lines of the ${source} into their own group, or delete that group.`;
}

/** Names the change in a crawler's grouping, which authors rarely see in their own edit. */
function regrouping(to: Access, before: Version, after: Version): Reason | null {
  const runOn = runOnOf(after);
  if (runOn !== undefined && runOnOf(before) === undefined) {
    const [first] = runOn.agents;
    return {
      particular:
        `The ${first!.value} group (line ${first!.number}) has no Allow or Disallow, so it runs on ` +
        `into the ${runOn.into.value} group (line ${runOn.into.number}) and takes its rules.`,
      general:
        "Their groups have no Allow or Disallow, so each runs on into the next and takes its rules.",
    };
  }
  const plain = (words: string): Reason => ({ particular: words, general: words });
  const [old, now] = [before.rules.group, after.rules.group];
  if (old === null || old.toLowerCase() === now?.toLowerCase()) return null;
  if (now === null) return plain("No group applies any more.");
  if (now === STAR)
    return plain("No group has this name any more, so the * group applies instead.");
  // What a new group closes is plain to see in it. What it stops closing is not.
  if (to === "deny") return null;
  const { line } = after.rules.choice.agentLines[0]!;
  const agents = after.file.document.groupAt(line)?.agents ?? [];
  const group =
    agents.length > 1 ? `group on line ${agents[0]!.number}` : `${now} group (line ${line})`;
  return {
    particular: `The ${group} now applies, so the rules of the ${old} group no longer do.`,
    general: "A group of their own now applies to each, so the rules that they had no longer do.",
    losesStar: old === STAR,
  };
}

function runOnOf({ rules, file }: Version): RunOn | undefined {
  for (const { line } of rules.choice.agentLines) {
    const group = file.document.groupAt(line);
    if (group === undefined || line >= group.blocks.at(-1)!.agents[0]!.number) continue;
    return runOnsOf(group).find(({ agents }) => line <= agents.at(-1)!.number);
  }
  return undefined;
}

function misspellingCause(before: RobotsFile, after: RobotsFile): string {
  const [old, now] = [before.document.firstMisspelt, after.document.firstMisspelt];
  const which = now ? `line ${now.number}` : `line ${old?.number} of the old file`;
  return `This is disputed: it holds for crawlers that drop misspelt lines, such as ${which}.`;
}
