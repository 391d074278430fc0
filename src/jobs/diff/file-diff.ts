import {
  type Cause,
  type Change,
  type Comparison,
  Search,
  type UsageChange,
} from "../../engine/analysis/index.js";
import { type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { everyone } from "../../engine/crawlers/select.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Area, areasOf } from "./areas.js";
import { splitByCause } from "./causes.js";
import { cutNameFilter } from "./cut-names.js";
import {
  type LicenseChange,
  type ListChange,
  licenseChange,
  listChange,
  type SettingChange,
  settingChanges,
} from "./settings.js";

export type FileDiff = {
  /** False if there may be more changes than are listed, for either of the next two reasons. */
  complete: boolean;
  undecided: Cause | null;
  /** The files differ in too many ways to list. The largest changes are listed. */
  cutShort: boolean;
  /** One for each pair of deciding rules, as in the library, and for each cause. */
  changes: (Change & { causes: string[]; advice?: string; mend?: string[] })[];
  /** The same changes as an owner would tell of them. What hurts most comes first. */
  areas: Area[];
  /** The names of the crawlers that were compared. */
  compared: string[];
  /** Whether those were chosen by the user, so that nothing is known of the others. */
  isLimited: boolean;
  /** Changes in what may be done with the content. These and `licenses` count as changes too. */
  usage: UsageChange[];
  licenses: LicenseChange;
  sitemaps: ListChange;
  settings: SettingChange[];
  sources: { before: string; after: string };
  notices: string[];
};

/** Every change between two files, for everyone unless some crawlers are given. */
export function diffFiles(
  before: RobotsFile,
  after: RobotsFile,
  only?: readonly Crawler[],
): FileDiff {
  const crawlers = only ?? everyone([after.robots(), before.robots()]);
  const identical = before.text === after.text && before.outcome === after.outcome;
  const comparisons = (identical ? [] : crawlers).map(
    (who): Comparison<Crawler> => ({
      who,
      before: before.rulesFor(who),
      after: after.rulesFor(who),
    }),
  );
  const search = new Search();
  const withoutCutNames = cutNameFilter(crawlers, [before, after]);
  const withWholeNames = <Found extends { who: Crawler[] }>(found: Found): Found => ({
    ...found,
    who: withoutCutNames(found.who),
  });
  const found = splitByCause(search.changes(comparisons).map(withWholeNames), before, after);
  const areas = areasOf(found, before, after, search);
  const usage = search
    .usageChanges(comparisons)
    .map(withWholeNames)
    .map(({ who, ...change }) => ({ agents: namesOf(who), ...change }));
  const settings = settingChanges(comparisons, withoutCutNames);
  const told = new Set([...withoutCutNames([...crawlers]), ...found.flatMap(({ who }) => who)]);
  return {
    complete: !search.undecided && !search.cutShort,
    undecided: search.cause,
    cutShort: search.cutShort,
    changes: found.map(({ who, flips: _, cause, ...change }) => ({
      agents: namesOf(who),
      ...change,
      causes: cause === null ? [] : [cause],
    })),
    areas,
    compared: namesOf(crawlers.filter((crawler) => told.has(crawler))),
    isLimited: only !== undefined,
    usage,
    licenses: licenseChange(settings, before.robots().licenses, after.robots().licenses),
    sitemaps: listChange(before.robots().sitemaps, after.robots().sitemaps),
    settings: settings.filter(({ setting }) => setting !== "License"),
    sources: { before: before.label, after: after.label },
    notices: [before, after].flatMap((file) =>
      file.notices.map((notice) => `${file.label}: ${notice}`),
    ),
  };
}

export function isUnchanged(diff: FileDiff): boolean {
  return diff.complete && diff.areas.length + preferenceCount(diff) === 0;
}

/** As `isUnchanged`, and with the same Sitemap lines and Crawl-delays too. */
export function meansTheSame(diff: FileDiff): boolean {
  return isUnchanged(diff) && sitemapAndDelayCount(diff) === 0;
}

export function sitemapAndDelayCount({ sitemaps, settings }: FileDiff): number {
  const delays = settings.filter(({ setting }) => setting === "Crawl-delay");
  return sitemaps.added.length + sitemaps.removed.length + delays.length;
}

export function preferenceCount({ usage, licenses }: FileDiff): number {
  return (
    usage.length + licenses.added.length + licenses.removed.length + (licenses.moved?.length ?? 0)
  );
}

/** A changed usage line needs a word of its own only where it changes no preference. */
export function otherSettings({ settings, usage }: FileDiff): SettingChange[] {
  return settings.filter(({ setting }) => setting === "Crawl-delay" || usage.length === 0);
}
