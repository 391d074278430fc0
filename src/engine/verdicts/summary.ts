// Who may crawl what: the ways in which a file treats crawlers, in all and by category.

import { Search } from "../analysis/index.js";
import { STAR } from "../core/agent-names.js";
import type { AgentRules } from "../core/agent-rules.js";
import { groupBy, remember } from "../core/collections.js";
import { choiceKey } from "../core/group-choice.js";
import { crawlersWith, GOOGLEBOT, isMajorEngine } from "../crawlers/catalogue.js";
import { CATEGORY_NAMES, type Category, type Crawler } from "../crawlers/crawler.js";
import { tokenCrawler } from "../crawlers/select.js";
import { type Difference, differenceOf, MOST_CHANGES } from "./difference.js";
import type { RobotsFile } from "./robots-file.js";
import {
  areaKey,
  holdsThroughout,
  isShutOutOfMost,
  isWhole,
  OPENNESS,
  type SiteAccess,
  type SiteArea,
  siteAccessOf,
  UNDECIDED_ACCESS,
} from "./site-access.js";
import { licensesFor, type StatedUsage, statedUsage } from "./usage.js";

/** One way in which a file treats crawlers, and those that it treats so. */
export type Treatment = SiteAccess & {
  crawlers: Crawler[];
  /** True if a crawler that no group names is treated so. */
  isDefault: boolean;
  /** True if Googlebot is treated so, and was asked about. */
  isLikeGoogle: boolean;
  /** How it differs from Googlebot's, where both leave most of the site open. */
  difference?: Difference;
  /** Set where other crawlers follow the same groups, but read them in Google's dialect. */
  isByDialect?: true;
};

export type CategorySummary = {
  category: Category;
  /** Each treatment, with only the crawlers of this category. The least open come first. */
  sets: Treatment[];
  /** True if a crawler that drops misspelt lines would stand otherwise. */
  disputed: boolean;
  usage: StatedUsage[];
  licenses: string[];
};

/** The least open treatment comes first. */
export type Summary = { treatments: Treatment[]; categories: CategorySummary[] };

/** The rules that a report works through, counted once for each set of groups that has them. */
export const MOST_RULES = 300_000;

/** Each comparison takes a search, and no report has room for more. */
const MOST_COMPARED = 20;

export function summarise(file: RobotsFile, crawlers: readonly Crawler[]): Summary {
  const reader = new AccessReader(file);
  const treatments = treatmentsOf(file, crawlers, reader);
  const usage = statedUsage(file, crawlers);
  const categories = CATEGORY_NAMES.flatMap((category) => {
    const isMember = (crawler: Crawler): boolean => crawler.category === category;
    const members = crawlers.filter(isMember);
    if (members.length === 0) return [];
    const sets = narrowed(treatments, isMember).sort(leastOpenFirst);
    const disputed = members.some((crawler) => reader.isDisputed(crawler));
    const ownUsage = narrowed(usage, isMember);
    return [{ category, sets, disputed, usage: ownUsage, licenses: licensesFor(file, members) }];
  });
  return { treatments, categories };
}

/** How the major search engines are treated, the least open first. */
export function majorEnginesIn({ treatments }: Pick<Summary, "treatments">): Treatment[] {
  return narrowed(treatments, isMajorEngine);
}

/** The sets with only the wanted crawlers, less those that are left with none. */
export function narrowed<Some extends { crawlers: Crawler[] }>(
  sets: readonly Some[],
  isWanted: (crawler: Crawler) => boolean,
): Some[] {
  return sets.flatMap((set) => {
    const crawlers = set.crawlers.filter(isWanted);
    return crawlers.length === 0 ? [] : { ...set, crawlers };
  });
}

function leastOpenFirst(a: Treatment, b: Treatment): number {
  return (
    OPENNESS.indexOf(a.openness) - OPENNESS.indexOf(b.openness) ||
    b.crawlers.length - a.crawlers.length
  );
}

function treatmentsOf(
  file: RobotsFile,
  crawlers: readonly Crawler[],
  reader: AccessReader,
): Treatment[] {
  const unnamed = tokenCrawler(STAR);
  const google = crawlers.includes(GOOGLEBOT) ? reader.accessOf(GOOGLEBOT) : undefined;
  const byDefault = reader.accessOf(unnamed);
  const sets = groupBy(crawlers, (crawler) => reader.accessOf(crawler));

  const differences = new Map<SiteAccess, Difference | undefined>();
  const search = new Search();
  for (const [access, [first]] of google?.openness.endsWith("open") ? sets : []) {
    if (access === google || access.openness !== "partly-open") continue;
    if (Math.abs(access.areas.length - google!.areas.length) > MOST_CHANGES) continue;
    if (differences.size < MOST_COMPARED || access === byDefault)
      differences.set(access, differenceOf(file, first!, GOOGLEBOT, search));
  }
  // Other rules may come to the same thing, as when one group has a line that does nothing.
  const sameAsGoogle = new Set([google]);
  for (const [access, difference] of differences) {
    if (difference === undefined || difference.closed.length + difference.opened.length > 0)
      continue;
    const { dialect } = sets.get(access)![0]!;
    if (reader.accessOf({ ...GOOGLEBOT, dialect }) === google) sameAsGoogle.add(access);
    else differences.delete(access);
  }
  const merged = (access: SiteAccess): SiteAccess => (sameAsGoogle.has(access) ? google! : access);

  const groupsOf = (crawler: Crawler): string => choiceKey(file.rulesFor(crawler).choice);
  const googles = crawlers.filter(({ dialect }) => dialect === "google");
  const forGoogle = new Map(googles.map((each) => [groupsOf(each), merged(reader.accessOf(each))]));
  return [...groupBy(crawlers, (crawler) => merged(reader.accessOf(crawler)))]
    .map(
      ([access, alike]): Treatment => ({
        ...access,
        crawlers: alike,
        isDefault: access === merged(byDefault),
        isLikeGoogle: access === google,
        difference: differences.get(access),
        ...(alike.some((each) => (forGoogle.get(groupsOf(each)) ?? access) !== access) && {
          isByDialect: true,
        }),
      }),
    )
    .sort(leastOpenFirst);
}

/** Gives one object for all crawlers of a file that may crawl the same, and works it out once. */
class AccessReader {
  readonly #file: RobotsFile;
  readonly #search = new Search();
  readonly #byRules = new Map<AgentRules, SiteAccess>();
  readonly #bySpelling = new Map<AgentRules, SiteAccess>();
  readonly #byKey = new Map<string, SiteAccess>();
  #rulesRead = 0;

  constructor(file: RobotsFile) {
    this.#file = file;
  }

  /**
   * Google takes two spellings of an escape for two areas, where RFC 9309 sees one. If that is all
   * that differs, Google's list is true for both, and stands for both.
   */
  accessOf(crawler: Crawler): SiteAccess {
    const rules = this.#file.sharedRulesFor(crawler);
    return remember(this.#bySpelling, rules, () => {
      const own = this.#read(rules);
      if (crawler.dialect === "google" || own.areas.length === 0) return own;
      if (!rules.rules.some(({ pattern }) => pattern.includes("%"))) return own;
      const google = this.#read(this.#file.sharedRulesFor({ ...crawler, dialect: "google" }));
      const keys = new Set(own.areas.map(areaKey));
      const extra = google.areas.filter((area) => !keys.has(areaKey(area)));
      const type = own.openness === "partly-open" ? "disallow" : "allow";
      const isSame =
        google.openness === own.openness &&
        google.areas.length - extra.length === keys.size &&
        extra.every(
          (area) => isWhole(area) && holdsThroughout(area.pattern, type, rules, this.#search),
        );
      return isSame ? google : own;
    });
  }

  isDisputed(crawler: Crawler): boolean {
    const rules = this.#file.sharedRulesFor(crawler);
    return rules.strict !== null && this.#read(rules) !== this.#read(rules.strict);
  }

  #read(rules: AgentRules): SiteAccess {
    return remember(this.#byRules, rules, () => {
      if (this.#rulesRead + rules.matcher.size > MOST_RULES) return UNDECIDED_ACCESS;
      this.#rulesRead += rules.matcher.size;
      const access = siteAccessOf(rules, this.#search);
      if (access === UNDECIDED_ACCESS) return access;
      // Where some exceptions are not known, only the same rules are sure to mean the same.
      const unknown = access.areas.every(isKnown) ? "" : rulesKey(rules);
      const key = [access.openness, ...access.areas.map(areaKey).sort(), unknown].join("\n");
      return remember(this.#byKey, key, () => access);
    });
  }
}

function isKnown({ isComplete, exceptions }: SiteArea): boolean {
  return isComplete && exceptions.every(isKnown);
}

/** Equal for groups that hold the same rules, in whatever order and on whatever lines. */
export function rulesKey({ rules }: AgentRules): string {
  return [...new Set(rules.map(({ type, pattern }) => `${type} ${pattern}`))].sort().join("\n");
}

/** The major search engines that a file shuts out of all or most of the site. */
export function shutOutEngines(file: RobotsFile): Treatment[] {
  return majorEnginesIn(summarise(file, crawlersWith("majorEngine"))).filter(isShutOutOfMost);
}
