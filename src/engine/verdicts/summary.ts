import { type Scope, ScopeError, Search } from "../analysis/index.js";
import type { AgentRules } from "../core/agent-rules.js";
import { groupBy, remember } from "../core/collections.js";
import { folderOfIndexPage } from "../core/dialect.js";
import type { Matcher } from "../core/matcher.js";
import { mayOverlap } from "../core/pattern-overlap.js";
import type { Rule } from "../core/types.js";
import { isMajorEngine } from "../crawlers/catalogue.js";
import { CATEGORY_NAMES, type Category, type Crawler } from "../crawlers/crawler.js";
import type { RobotsFile } from "./robots-file.js";
import { licensesFor, type StatedUsage, statedUsage } from "./usage.js";

/** The least open come first. */
const OPENNESS = ["undecided", "blocked", "mostly-blocked", "partly-open", "open"] as const;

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

/** What a file does to one crawler, over all URLs. */
type SiteAccess = { openness: Openness; areas: SiteArea[] };

/** The crawlers of a category that have the same openness and the same areas. */
export type AlikeCrawlers = SiteAccess & { crawlers: Crawler[] };

export type CategorySummary = {
  category: Category;
  /** The least open come first, and then the most numerous. */
  sets: AlikeCrawlers[];
  /** True if a crawler that drops misspelt lines would stand otherwise. */
  disputed: boolean;
  usage: StatedUsage[];
  licenses: string[];
};

/** Each exception takes a proof, so only those that a person will read are looked for. */
const MOST_AREAS_EXAMINED = 30;
const MOST_EXCEPTIONS = 3;
const MOST_LEVELS = 3;
const MOST_PROOFS_OF_AN_AREA = 8;

/** Who may crawl what, for each category among these crawlers. It is proved, not sampled. */
export function summarise(file: RobotsFile, crawlers: readonly Crawler[]): CategorySummary[] {
  const search = new Search();
  const known = new Map<Matcher, SiteAccess>();
  const standing = (rules: AgentRules): SiteAccess =>
    remember(known, rules.matcher, () => standingOf(rules, search));
  const keys = new Map<SiteAccess, string>();
  const key = (rules: AgentRules): string =>
    remember(keys, standing(rules), () => keyOf(standing(rules)));
  const usage = statedUsage(file, crawlers);

  return CATEGORY_NAMES.flatMap((category) => {
    const isMember = (crawler: Crawler): boolean => crawler.category === category;
    const members = crawlers.filter(isMember);
    if (members.length === 0) return [];
    const sets = [...groupBy(members, (crawler) => key(file.rulesFor(crawler))).values()]
      .map((alike) => ({ ...standing(file.rulesFor(alike[0]!)), crawlers: alike }))
      .sort(leastOpenFirst);
    const disputed = members
      .map((crawler) => file.rulesFor(crawler))
      .some((rules) => key(rules) !== key(rules.strict ?? rules));
    const ownUsage = usage
      .map((stated) => ({ ...stated, crawlers: stated.crawlers.filter(isMember) }))
      .filter((stated) => stated.crawlers.length > 0);
    return [{ category, sets, disputed, usage: ownUsage, licenses: licensesFor(file, members) }];
  });
}

/** The crawlers that stand alike, whatever their category. */
export function alikeInAll(summaries: readonly CategorySummary[]): AlikeCrawlers[] {
  const sets = summaries.flatMap((summary) => summary.sets);
  return [...groupBy(sets, keyOf).values()]
    .map((alike) => ({ ...alike[0]!, crawlers: alike.flatMap(({ crawlers }) => crawlers) }))
    .sort(leastOpenFirst);
}

/** How the major search engines stand, the least open first. */
export function majorEnginesIn(summaries: readonly CategorySummary[]): AlikeCrawlers[] {
  return summaries
    .flatMap(({ sets }) => sets)
    .map((set) => ({ ...set, crawlers: set.crawlers.filter(isMajorEngine) }))
    .filter(({ crawlers }) => crawlers.length > 0);
}

function leastOpenFirst(a: AlikeCrawlers, b: AlikeCrawlers): number {
  return (
    OPENNESS.indexOf(a.openness) - OPENNESS.indexOf(b.openness) ||
    b.crawlers.length - a.crawlers.length
  );
}

function standingOf(rules: AgentRules, search: Search): SiteAccess {
  const reach = search.reachOf(rules);
  if (reach === null) return { openness: "undecided", areas: [] };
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

  const areas = reach.exceptions
    .toSorted((a, b) => a.line - b.line)
    .map((rule, at) =>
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

/** Equal where two crawlers stand alike, in whatever order their rules are written. */
export function keyOf({ openness, areas }: SiteAccess): string {
  const keysOf = (some: readonly SiteArea[]): string[] =>
    some
      .map(
        ({ pattern, exceptions, isComplete }) => `${pattern}\n${isComplete}(${keysOf(exceptions)})`,
      )
      .sort();
  return [openness, ...keysOf(areas)].join("\n");
}
