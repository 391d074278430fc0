// The summary for programs and spreadsheets.

import { CATEGORY_NAMES, namesOf } from "../../engine/crawlers/crawler.js";
import { toFinding } from "../../engine/diagnostics/finding.js";
import { namedPathOf, type Openness } from "../../engine/verdicts/site-access.js";
import type { CategorySummary, Treatment } from "../../engine/verdicts/summary.js";
import {
  findingCount,
  type SiteState,
  type SiteSummary,
} from "../../jobs/summary/summarise-sources.js";
import { plainText } from "../blocks.js";
import { csvLine } from "../formats/csv.js";
import { toJson } from "../formats/json.js";
import { adviceWords, effectWords, siteHeadline } from "./site.js";
import { categoryCell, problemOf, SHOWN_CATEGORIES } from "./sites.js";

export type SummaryReport = { sites: SiteSummary[]; notices: string[] };

const COUNTED = ["blocked", "partly", "open"] as const;

/** The values of `search`, which programs know by these older names. */
const STATE_NAMES: Record<SiteState, string> = {
  blocked: "closed",
  "mostly-blocked": "mostly-closed",
  unread: "not-read",
  "other-file": "wrong-file",
  undecided: "undecided",
  "partly-open": "partly-open",
  open: "open",
};

export function crawlersByAccess({ sets }: CategorySummary) {
  const names = (...wanted: Openness[]): string[] =>
    sets.flatMap(({ openness, crawlers }) => (wanted.includes(openness) ? namesOf(crawlers) : []));
  return {
    blocked: names("blocked"),
    partly: names("mostly-blocked", "partly-open"),
    mostlyBlocked: names("mostly-blocked"),
    open: names("open"),
    undecided: names("undecided"),
  };
}

/** Comes a site at a time, since each lists every crawler and there may be thousands. */
export async function* summaryJson({ sites, notices }: SummaryReport): AsyncIterable<string> {
  yield `{"notices":${toJson(notices, 0).trimEnd()},"sites":[\n`;
  for (const [at, site] of sites.entries())
    yield `${toJson(siteJson(site), 0).trimEnd()}${at < sites.length - 1 ? "," : ""}\n`;
  yield "]}\n";
}

function siteJson(site: SiteSummary): object {
  const { source, error, state, notices, categories, usage, licenses, findings, mistakes } = site;
  return {
    source,
    error,
    search: STATE_NAMES[state],
    headline: plainText(siteHeadline(site)),
    notices,
    treatments: site.treatments.map(treatmentJson),
    categories: categories.map((summary) => ({
      category: summary.category,
      ...crawlersByAccess(summary),
      disputed: summary.disputed,
    })),
    usage: usage.map(({ name, value, pattern, line, crawlers }) => ({
      name,
      value,
      pattern,
      line,
      bots: namesOf(crawlers),
    })),
    licenses,
    errors: findingCount(site, "error"),
    warnings: findingCount(site, "warning"),
    findings: findings.map(toFinding),
    mistakes: mistakes.map(({ code, lines, effect }) => ({ code, lines, effect })),
  };
}

function treatmentJson({ openness, crawlers, areas, difference }: Treatment): object {
  const [bots, paths] = [namesOf(crawlers), areas.map(namedPathOf)];
  return { openness, bots, paths, unlikeGooglebot: difference };
}

/** A site that was not read has empty cells, where a zero would pass for an answer. */
export function summaryCsv({ sites }: SummaryReport): string {
  const heads = CATEGORY_NAMES.flatMap((category) => COUNTED.map((each) => `${category} ${each}`));
  const numberHeads = ["errors", "warnings", ...heads];
  const rows = sites.map((site) => {
    const { source, state, error, notices, categories } = site;
    const numbers = [
      findingCount(site, "error"),
      findingCount(site, "warning"),
      ...categories
        .map(crawlersByAccess)
        .flatMap((names) => COUNTED.map((each) => names[each].length)),
    ];
    const cells = error === undefined ? numbers : numberHeads.map(() => null);
    const problem = problemOf(site);
    return [
      ...[source, STATE_NAMES[state], ...cells, error ?? notices.join(" ")],
      error === undefined ? plainText(siteHeadline(site)) : null,
      ...SHOWN_CATEGORIES.map((category) => categoryCell(site, category)),
      ...(problem ? [effectWords(problem), adviceWords(problem)] : [null, null]),
    ];
  });
  const wordHeads = ["note", "headline", ...SHOWN_CATEGORIES, "problem", "advice"];
  return [["source", "search", ...numberHeads, ...wordHeads], ...rows].map(csvLine).join("");
}
