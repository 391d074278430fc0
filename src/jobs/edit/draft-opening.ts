// A first draft of the rules that let a banned crawler into one part of the site. Finding them one
// mistake at a time would take too long where the `*` group has hundreds.

import { liesWithin, mayMeet, narrowedPatterns } from "../../engine/analysis/index.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import type { DialectName, Rule } from "../../engine/core/types.js";
import { type NewRule, ruleFrom, scoreOf } from "./new-rule.js";

type Ranked = NewRule & { score: number };

/**
 * Outside `opening` the ban denies all anyway, so a Disallow of `limit` is copied as it stands. An
 * Allow must be narrowed to the opening, which makes it longer. So the rules are taken from the
 * weakest up, and each is made long enough to outrank those that it outranks in `limit`.
 * `bans` are the crawlers' present rules, whose exceptions must stay open.
 */
export function draftOpening(
  opening: string,
  limit: AgentRules,
  bans: readonly AgentRules[],
): NewRule[] {
  const dialect = limit.reading.dialect.name;
  const open: Ranked = { type: "allow", pattern: opening, score: scoreOf(opening, dialect) };
  const standing = bans.map((ban) => new StandingRules(ban));
  const closesNothing = (rule: Ranked): boolean => standing.every((each) => each.survive(rule));

  const drafted: Record<Rule["type"], Ranked[]> = { allow: [open], disallow: [] };
  const rivalsOf = ({ type, pattern }: NewRule): Ranked[] =>
    drafted[type === "allow" ? "disallow" : "allow"].filter((each) =>
      mayMeet(each.pattern, pattern),
    );
  const formsOf = (rule: Rule): Ranked[] => {
    const { type, pattern } = rule;
    if (type === "disallow" && rule.score > open.score) {
      const copy = outranking({ type, pattern }, rivalsOf(rule), dialect);
      const earlier = standing[0]!.like(copy);
      if (earlier !== undefined && earlier.score >= copy.score) return [earlier];
      if (closesNothing(copy)) return [copy];
    }
    return narrowedPatterns(pattern, opening)
      .map((each) => ruleFrom(type, each, [opening, pattern]))
      .filter((each) => rivalsOf(each).length > 0)
      .map((each) => outranking(each, rivalsOf(each), dialect))
      .filter(closesNothing);
  };

  const reaching = rulesReaching(opening, limit);
  const forms = new Map<Rule, Ranked[]>();
  for (const rule of reaching.toSorted(weakestFirst)) {
    forms.set(rule, formsOf(rule));
    drafted[rule.type].push(...forms.get(rule)!);
  }
  return [open, ...reaching.flatMap((rule) => forms.get(rule)!)];
}

/** The rules that may decide a URL of the opening, less an Allow of all of it and those that it outranks. */
function rulesReaching(opening: string, { rules }: AgentRules): Rule[] {
  const meeting = rules.filter(({ pattern }) => mayMeet(pattern, opening));
  const floor = meeting.reduce(
    (most, { type, pattern, score }) =>
      type === "allow" && score > most && liesWithin(opening, pattern) ? score : most,
    0,
  );
  return meeting.filter(({ score }) => score > floor);
}

/** The rules that a ban has already, such as its exceptions and the copies for an earlier opening. */
class StandingRules {
  readonly #allows: Rule[];
  readonly #disallows: Map<string, Rule>;

  constructor({ rules }: AgentRules) {
    this.#allows = rules.filter(({ type }) => type === "allow");
    const disallows = rules.filter(({ type }) => type === "disallow").sort(weakestFirst);
    this.#disallows = new Map(disallows.map((rule) => [withoutAddedStars(rule.pattern), rule]));
  }

  /** The strongest Disallow for the same URLs. */
  like({ pattern }: Ranked): Rule | undefined {
    return this.#disallows.get(withoutAddedStars(pattern));
  }

  /** Whether a new rule leaves open all that these rules allow. */
  survive(rule: Ranked): boolean {
    const had = this.like(rule)?.score ?? 0;
    const isNewlyOutranked = ({ pattern, score }: Rule): boolean =>
      had <= score && score < rule.score && mayMeet(pattern, rule.pattern);
    return rule.type === "allow" || !this.#allows.some(isNewlyOutranked);
  }
}

function withoutAddedStars(pattern: string): string {
  return pattern.replace(/\*+/g, "*").replace(/(?<!\$)\*$/, "");
}

/** An Allow wins a tie. */
function weakestFirst(a: Rule, b: Rule): number {
  return a.score - b.score || Number(a.type === "allow") - Number(b.type === "allow");
}

/** A star beside another, or at the end, makes a pattern longer and leaves its URLs the same. */
export function outranking(rule: NewRule, rivals: readonly Ranked[], dialect: DialectName): Ranked {
  const { type, pattern, comment = "# the added stars keep its rank" } = rule;
  const score = scoreOf(pattern, dialect);
  const toWin = type === "allow" ? 0 : 1;
  const needed = rivals.reduce((most, rival) => Math.max(most, rival.score + toWin), score);
  const stars = "*".repeat(needed - score);
  const longer = pattern.endsWith("$") ? pattern.replace("*", `*${stars}`) : pattern + stars;
  return longer === pattern
    ? { ...rule, score }
    : { type, pattern: longer, comment, score: needed };
}
