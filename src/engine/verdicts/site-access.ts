// How open a site is to one crawler, and which of its areas are the exception.

import { type Scope, ScopeError, type Search } from "../analysis/index.js";
import type { AgentRules } from "../core/agent-rules.js";
import { folderOfIndexPage } from "../core/dialect.js";
import { mayOverlap } from "../core/pattern-overlap.js";
import type { Rule } from "../core/types.js";

/** The least open come first. */
export const OPENNESS = ["undecided", "blocked", "mostly-blocked", "partly-open", "open"] as const;

/** How open a site is to a crawler, over all URLs. `opennessWords` has the words for each. */
export type Openness = (typeof OPENNESS)[number];

/** A part of the site that gets the other verdict than the rest. */
export type SiteArea = {
  pattern: string;
  /** The parts of it that get the other verdict again. Each may have exceptions of its own. */
  exceptions: SiteArea[];
  /** True if it is proved that there are no further exceptions. */
  isComplete: boolean;
};

/** What a file does to one crawler, over all URLs. The widest area comes first. */
export type SiteAccess = { openness: Openness; areas: SiteArea[] };

/** A pattern that a sentence names, and how many of its URLs the sentence is true of. */
export type NamedPath = { pattern: string; extent: "all" | "most" | "some" };

export const UNDECIDED_ACCESS: SiteAccess = { openness: "undecided", areas: [] };

/** Each exception takes a proof, so only those that a person will read are looked for. */
const MOST_AREAS_EXAMINED = 30;
const MOST_EXCEPTIONS = 3;
const MOST_LEVELS = 3;
const MOST_PROOFS_OF_AN_AREA = 8;

/** It is proved, not sampled. */
export function siteAccessOf(rules: AgentRules, search: Search): SiteAccess {
  const reach = search.reachOf(rules);
  if (reach === null) return UNDECIDED_ACCESS;
  if (reach.exceptions.length === 0)
    return { openness: reach.isOpen ? "open" : "blocked", areas: [] };
  const longest = { allow: -1, disallow: -1 };
  for (const { type, score } of rules.rules) longest[type] = Math.max(longest[type], score);

  /** Takes the rule behind each counterexample out of the area, until the rest is proved. */
  function examine({ pattern, type, score }: Rule, within: readonly string[]): SiteArea {
    const area: SiteArea = { pattern, exceptions: [], isComplete: isUnbeaten(type, score) };
    if (area.isComplete || within.length === MOST_LEVELS) return area;
    const patterns = [...within, pattern];
    const except: string[] = [];
    while (except.length < MOST_PROOFS_OF_AN_AREA) {
      const rival = rivalIn({ matching: [pattern], except }, type, rules, search);
      if (rival === "none") return { ...area, isComplete: true };
      if (rival === "unknown" || except.includes(rival.pattern)) break;
      except.push(rival.pattern);
      // An exception is proved over the whole site, but told only of the area that it lies in.
      if (!within.every((outer) => mayOverlap(outer, rival.pattern))) continue;
      if (area.exceptions.length === MOST_EXCEPTIONS) break;
      area.exceptions.push(examine(rival, patterns));
    }
    return area;
  }
  function isUnbeaten(type: Rule["type"], score: number): boolean {
    return score > longest[type === "allow" ? "disallow" : "allow"];
  }

  const areas = widestFirst(reach.exceptions.toSorted((a, b) => a.line - b.line)).map((rule, at) =>
    at < MOST_AREAS_EXAMINED
      ? examine(rule, [])
      : { pattern: rule.pattern, exceptions: [], isComplete: isUnbeaten(rule.type, rule.score) },
  );
  return { openness: reach.isOpen ? "partly-open" : "mostly-blocked", areas };
}

/** A rule that gives some URL of the scope the other verdict than a rule of this type does. */
function rivalIn(
  scope: Scope,
  type: Rule["type"],
  rules: AgentRules,
  search: Search,
): Rule | "none" | "unknown" {
  try {
    const { status, counterexample, disputed } = search.prove(
      rules,
      type === "allow" ? "allow" : "deny",
      scope,
    );
    if (status === "proved" || disputed) return "none";
    const rule = counterexample === undefined ? null : rules.explain(counterexample).rule;
    if (rule === null) return "unknown";
    // Google takes `Allow: /a/index.html` to allow `/a/` too.
    const isInferred =
      folderOfIndexPage(rule.pattern) !== undefined &&
      counterexample!.endsWith("/") &&
      !counterexample!.includes("/index.htm");
    return isInferred ? { ...rule, pattern: rule.pattern.replace(/[^/]*$/, "$$") } : rule;
  } catch (error) {
    if (error instanceof ScopeError) return "unknown";
    throw error;
  }
}

/** Whether it is proved that every URL of the pattern gets the verdict of a rule of this type. */
export function holdsThroughout(
  pattern: string,
  type: Rule["type"],
  rules: AgentRules,
  search: Search,
): boolean {
  return rivalIn({ matching: [pattern] }, type, rules, search) === "none";
}

export function isShutOutOfMost({ openness }: SiteAccess): boolean {
  return openness === "blocked" || openness === "mostly-blocked";
}

export function isWhole({ exceptions, isComplete }: SiteArea): boolean {
  return isComplete && exceptions.length === 0;
}

export function namedPathOf(area: SiteArea): NamedPath {
  return { pattern: area.pattern, extent: isWhole(area) ? "all" : "most" };
}

/**
 * A robots.txt does not say how many pages a pattern holds, so this goes by its form. After the
 * home page and the rules for every query come folders, then pieces of a URL, and then single files.
 */
export function widestFirst<Item extends { pattern: string }>(items: readonly Item[]): Item[] {
  const narrowness = ({ pattern }: Item): number => {
    const text = pattern.replace(/^\/?\*+|\*+$/g, "");
    if (text === "/$" || text === "?") return 0;
    const depth = text.match(/[^/?&*]+/g)?.length ?? 0;
    if (pattern.replace(/\*+$/, "").includes("*")) return depth + 0.5;
    return /\$$|\.\w+$|\/\./.test(text) ? depth + 2 : depth;
  };
  return items
    .map((item) => ({ item, rank: narrowness(item) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** Equal for two areas that are told in the same words. */
export function areaKey({ pattern, exceptions, isComplete }: SiteArea): string {
  return `${pattern}\n${isComplete}(${exceptions.map(areaKey).sort()})`;
}
