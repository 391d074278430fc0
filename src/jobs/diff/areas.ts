import { type Extent, isShutOut, type Reach, type Search } from "../../engine/analysis/index.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { groupBy, remember } from "../../engine/core/collections.js";
import type { Matcher } from "../../engine/core/matcher.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import type { Access, Rule } from "../../engine/core/types.js";
import { type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { ExplainedChange } from "./causes.js";

/** A part of the site whose verdict changes, for crawlers that lose or gain it for one reason. */
export type Area = Extent & {
  crawlers: string[];
  to: Access;
  /** Set where the change takes in the whole site: the patterns that keep the other verdict. */
  allBut?: string[];
  /** Where crawlers lost the rules of `*`: what to do by hand, and the commands that do it, if any can. */
  advice?: string;
  mend?: string[];
  /** An edit can restore the lost `*` group, even where no short command can. */
  isRestorable?: true;
  example: string;
  /** The rules that decide the example, for the first of the crawlers. */
  before: Rule | null;
  after: Rule | null;
  /** Where the crawlers have several groups: the other lines that say the same as `after`. */
  likeLines?: number[];
  /** Set where the verdict changes only for a crawler that drops misspelt lines. */
  disputed?: true;
  /** The side effect of the edit that explains the change, if there is one. */
  cause: string | null;
  affectsSearch: boolean;
};

/** One change, for those of its crawlers that are left with the same rest of the site. */
type Part = {
  change: ExplainedChange;
  crawlers: Crawler[];
  allBut?: string[];
  likeLines?: number[];
};

/** One area for each change, but only one for all those that close or open the whole site. */
export function areasOf(
  changes: readonly ExplainedChange[],
  before: RobotsFile,
  after: RobotsFile,
  search: Search,
): Area[] {
  const reaches = new Map<Matcher, Reach | null>();
  const reachOf = (rules: AgentRules): Reach | null =>
    remember(reaches, rules.matcher, () => search.reachOf(rules));
  // Only a rule for the whole site can turn it round, so most diffs need no further search.
  const turned = new Set(
    changes.flatMap((change) =>
      closesSite(change.before) || closesSite(change.after) ? change.who : [],
    ),
  );

  const parts = changes.flatMap((change): Part | Part[] => {
    if (!change.who.some((crawler) => turned.has(crawler))) return { change, crawlers: change.who };
    const outcomes = change.who.map((crawler) => {
      if (!turned.has(crawler)) return { crawler };
      const reachIn = (file: RobotsFile): Reach | null =>
        reachOf(file.rulesFor(crawler).readings.at(change.disputed ? -1 : 0)!);
      return { crawler, allBut: sparedBy(change, reachIn(before), reachIn(after)) };
    });
    return [...groupBy(outcomes, ({ allBut }) => allBut?.join("\n")).values()].map(
      (alike): Part => ({
        allBut: alike[0]!.allBut,
        change,
        crawlers: alike.map(({ crawler }) => crawler),
      }),
    );
  });
  const siteWide = foldBans(foldSiteWide(parts.filter(({ allBut }) => allBut !== undefined)));
  const areasFor = (some: Part[]): Area[] => some.map((part) => toArea(part, search));
  const partial = areasFor(parts.filter(({ allBut }) => allBut === undefined));
  return [...areasFor(siteWide), ...foldAlike(withoutOverlaps(partial))].sort(byHarm);
}

/** Where a whole folder changes, the changes to narrower patterns inside it are not listed too. */
function withoutOverlaps(areas: readonly Area[]): Area[] {
  const keyOf = ({ to, disputed, cause }: Area, pattern: string): string =>
    [to, disputed, cause, pattern].join("\n");
  const wholes = groupBy(
    areas.filter(({ whole }) => whole),
    (area) => keyOf(area, area.patterns[0]!),
  );
  return areas.filter((area) => {
    const folders = area.patterns.flatMap((pattern) =>
      Array.from(pattern.matchAll(/\/|$/g), ({ index }) => pattern.slice(0, index + 1)),
    );
    const wider = folders
      .filter((folder) => area.patterns.length > 1 || folder !== area.patterns[0])
      .flatMap((folder) => wholes.get(keyOf(area, folder)) ?? []);
    const told = new Set(wider.flatMap(({ crawlers }) => crawlers));
    return !area.crawlers.every((name) => told.has(name));
  });
}

/** A rule that is repeated in many groups is one change. */
function foldAlike(areas: readonly Area[]): Area[] {
  const alike = groupBy(areas, ({ to, patterns, whole, exceptions, after, cause, disputed }) =>
    JSON.stringify([to, patterns, whole, exceptions, after?.pattern, cause, disputed]),
  );
  return [...alike.values()].map((same) => {
    const [first] = same.sort((a, b) => b.crawlers.length - a.crawlers.length) as [Area];
    const lines = new Set(same.flatMap(({ after }) => after?.line ?? []));
    const likeLines = [...lines].filter((line) => line !== first.after?.line).sort((a, b) => a - b);
    return {
      ...first,
      crawlers: [...new Set(same.flatMap(({ crawlers }) => crawlers))],
      affectsSearch: same.some(({ affectsSearch }) => affectsSearch),
      ...(likeLines.length > 0 && { likeLines }),
    };
  });
}

function closesSite(rule: Rule | null): boolean {
  return rule?.type === "disallow" && WHOLE_SITE.test(rule.pattern);
}

/**
 * If the change is part of closing or opening the whole site, the patterns that are left out. A
 * crawler that was banned but for some exceptions loses those, and not the site.
 */
function sparedBy(
  { to, after }: ExplainedChange,
  old: Reach | null,
  now: Reach | null,
): string[] | undefined {
  if (old === null || now === null || now.isOpen !== (to === "allow")) return undefined;
  const byDefault = after === null || WHOLE_SITE.test(after.pattern);
  const turns = old.isOpen !== now.isOpen && (isShutOut(now) || byDefault);
  return turns ? now.exceptions.map(({ pattern }) => pattern) : undefined;
}

/** A crawler that is shut out loses one area for each old rule, so only the widest is kept. */
function foldSiteWide(parts: readonly Part[]): Part[] {
  const generality = ({ change }: Part): number =>
    -(change.before?.score ?? 0) - (change.after?.score ?? 0) - change.example.length;
  const told = { tolerant: new Set<Crawler>(), strict: new Set<Crawler>() };
  return parts
    .toSorted((a, b) => generality(b) - generality(a))
    .flatMap((part) => {
      const known = told[part.change.disputed ? "strict" : "tolerant"];
      const crawlers = part.crawlers.filter((crawler) => !known.has(crawler));
      for (const crawler of crawlers) known.add(crawler);
      return crawlers.length === 0 ? [] : { ...part, crawlers };
    });
}

/** Owners often give each crawler that they ban a group of its own. To add or lift those is one change. */
function foldBans(siteWide: readonly Part[]): Part[] {
  const lineOf = ({ change }: Part): number => change.after?.line ?? 0;
  const alike = groupBy(siteWide, (part) => {
    const { before, after, cause, disputed } = part.change;
    if (closesSite(after) && part.allBut!.length === 0)
      return ["ban", before?.line, after!.pattern, cause, disputed].join("\n");
    return closesSite(before)
      ? ["lift", before!.pattern, after?.line, cause, disputed, ...part.allBut!].join("\n")
      : part;
  });
  return [...alike.values()].map((parts) => {
    if (parts.length === 1) return parts[0]!;
    const [first, ...rest] = parts.toSorted((a, b) => lineOf(a) - lineOf(b)) as [Part, ...Part[]];
    const likeLines = [...new Set(rest.map(lineOf))].filter((line) => line !== lineOf(first));
    return {
      ...first,
      crawlers: [first, ...rest].flatMap(({ crawlers }) => crawlers),
      ...(likeLines.length > 0 && { likeLines }),
    };
  });
}

function toArea({ change, crawlers, allBut, likeLines }: Part, search: Search): Area {
  const { who: _, flips: __, ...facts } = change;
  return {
    crawlers: namesOf(crawlers),
    ...facts,
    ...(likeLines && { likeLines }),
    ...(allBut === undefined ? search.extentOf(change) : { patterns: ["/"], whole: true, allBut }),
    affectsSearch: crawlers.some(({ category }) => category === "search"),
  };
}

function byHarm(a: Area, b: Area): number {
  const lineOf = ({ before, after }: Area): number => (after ?? before)?.line ?? 0;
  return harmOf(b) - harmOf(a) || b.crawlers.length - a.crawlers.length || lineOf(a) - lineOf(b);
}

/** Each counts for more than all those below it together. */
const HARM = { wholeSite: 8, homePage: 4, closedToSearch: 2, opened: 1 };

export function harmOf({ to, example, allBut, affectsSearch }: Area): number {
  const size = allBut !== undefined ? HARM.wholeSite : example === "/" ? HARM.homePage : 0;
  return size + (to === "allow" ? HARM.opened : affectsSearch ? HARM.closedToSearch : 0);
}
