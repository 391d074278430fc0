// Among several sites that fail: which is worst, and what happened to each.

import { crawlerNamed, isMajorEngine } from "../engine/crawlers/catalogue.js";
import { crawlerWords } from "../engine/crawlers/wording.js";
import type { Diagnostic } from "../engine/diagnostics/diagnostic.js";
import { clip, count, grouped } from "../engine/diagnostics/wording.js";
import type { Area } from "../jobs/diff/areas.js";
import type { FileDiff } from "../jobs/diff/file-diff.js";
import type { SiteReport } from "../jobs/policy/result.js";
import type { Blocks } from "./blocks.js";
import { conclusion, list, paragraph, strong } from "./blocks.js";
import { diffHeadline } from "./diff.js";

/** A check that failed. Where it compares two files, `diff` says more than its diagnostics. */
export type FailedCheck = { diagnostics: readonly Diagnostic[]; diff?: FileDiff | undefined };

export type FailingSite = { site: SiteReport; harm: number; happened: string };

/** The harm to search is counted for each major engine, and outweighs all that stands below it. */
const HARM = {
  closedToEngine: 100,
  homePageOfEngine: 20,
  notChecked: 15,
  wholeSite: 10,
  areaOfSearch: 5,
  verdict: 2,
  other: 1,
};

const MOST_SITES = 50;
const MOST_NAMES = 2;
const LONGEST_SENTENCE = 300;

/** The sites that fail any check, the worst first. Those that are harmed alike keep their order. */
export function failingSites(
  sites: readonly SiteReport[],
  furtherChecks: (site: SiteReport) => FailedCheck[] = () => [],
): FailingSite[] {
  return sites
    .flatMap((site) => {
      const checks = [...site.tests.filter(({ passed }) => !passed), ...furtherChecks(site)];
      const events = checks.flatMap(eventsOf);
      if (site.error !== undefined)
        events.push({ harm: HARM.notChecked, words: () => site.error! });
      if (checks.length === 0) return [];
      const worst = events.reduce((most, each) => (each.harm > most.harm ? each : most), NO_EVENT);
      return { site, harm: worst.harm, happened: worst.words() };
    })
    .sort((a, b) => b.harm - a.harm);
}

type Event = { harm: number; words(): string };

const NO_EVENT: Event = { harm: 0, words: () => "A check failed." };

function eventsOf({ diagnostics, diff }: FailedCheck): Event[] {
  if (diff === undefined || diff.areas.length === 0)
    return diagnostics.map((each) => ({ harm: harmOf(each), words: () => failureWords(each) }));
  return diff.areas.map((area) => ({
    harm: harmOfChange(area),
    // The headline leads with the first area, which need not be the worst for search.
    words: () =>
      diffHeadline({ ...diff, areas: [area, ...diff.areas.filter((each) => each !== area)] }),
  }));
}

function enginesAmong(names: readonly string[]): number {
  return names.filter((name) => isMajorEngine(crawlerNamed(name))).length;
}

function harmOfChange({ to, crawlers, allBut, example, affectsSearch }: Area): number {
  const engines = to === "deny" ? enginesAmong(crawlers) : 0;
  if (engines > 0 && allBut !== undefined) return HARM.closedToEngine * engines;
  if (engines > 0 && example === "/") return HARM.homePageOfEngine * engines;
  if (allBut !== undefined) return HARM.wholeSite;
  return to === "deny" && affectsSearch ? HARM.areaOfSearch : HARM.verdict;
}

/** A diagnostic weighs a little less than the change behind it, which a diff tells better. */
function harmOf({ code, crawlers = [], url }: Diagnostic): number {
  const engines = enginesAmong(crawlers);
  if (code === "site-closed") return HARM.closedToEngine * engines - 1;
  if (code !== "expectation") return HARM.other;
  if (url === "/") return (engines > 0 ? HARM.homePageOfEngine * engines : HARM.wholeSite) - 1;
  return (engines > 0 ? HARM.areaOfSearch : HARM.verdict) - 0.5;
}

function failureWords({ code, crawlers = [], message, range }: Diagnostic): string {
  if (code === "expectation" || code === "baseline")
    return crawlers.length > 0 ? `For ${crawlerWords(crawlers, MOST_NAMES)}, ${message}` : message;
  return range === undefined ? message : `Line ${range.line}: ${message}`;
}

/** How many sites passed, and then a sentence on each of the others. `lead` comes first. */
export function sitesEnding(total: number, failing: readonly FailingSite[], lead = ""): Blocks {
  const passed =
    failing.length === 0
      ? `All ${count(total, "site")} passed.`
      : `${grouped(total - failing.length)} of ${count(total, "site")} passed.`;
  return [
    conclusion({ text: `${lead} ${passed}`.trim(), tone: failing.length === 0 ? "good" : "bad" }),
    list(failing, { most: MOST_SITES, noun: "site" }, ({ site, happened }) =>
      paragraph([strong(`${site.name}:`), ` ${clip(happened, LONGEST_SENTENCE)}`]),
    ),
  ];
}
