// What the summary command does: load each source, and work out whom it lets in and what is wrong.

import pMap from "p-map";
import { STAR } from "../../engine/core/agent-names.js";
import { CATALOGUE, crawlerWithToken } from "../../engine/crawlers/catalogue.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { everyone } from "../../engine/crawlers/select.js";
import { bySeverity, type Severity } from "../../engine/diagnostics/diagnostic.js";
import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import { withoutPasswords } from "../../engine/diagnostics/wording.js";
import { closesSite, namesOn } from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { isShutOutOfMost, type Openness } from "../../engine/verdicts/site-access.js";
import { majorEnginesIn, type Summary, summarise } from "../../engine/verdicts/summary.js";
import { licensesFor, type StatedUsage, statedUsage } from "../../engine/verdicts/usage.js";
import { type Io, labelOf } from "../../web/io/io.js";
import { distinctSources, loadAnsweredSource, SITES_AT_ONCE } from "../../web/io/source.js";
import type { LintDiagnostic } from "../lint/lint.js";
import { lintReport } from "../lint/lint-sources.js";
import { type Mistake, mistakesIn } from "./mistakes.js";

/** How open a site is to the major search engine that it treats worst, or why that is not known. */
export type SiteState = Openness | "unread" | "other-file";

/** An ordinary site closes some areas, so that alone makes it no worse than an open one. */
const RANKS: Record<SiteState, number> = {
  blocked: 0,
  "mostly-blocked": 1,
  unread: 2,
  "other-file": 3,
  undecided: 4,
  "partly-open": 5,
  open: 5,
};

export type SiteSummary = Summary & {
  source: string;
  state: SiteState;
  /** Why the source could not be read. The lists are then empty. */
  error?: string;
  notices: string[];
  usage: StatedUsage[];
  licenses: string[];
  /** Lint's errors, and then its warnings. */
  findings: LintDiagnostic[];
  /** The same by their effect, the worst first. */
  mistakes: Mistake[];
  /** The line that shuts a major search engine out of all or most of the site. */
  closingLine?: number;
};

/** The worst site comes first, and those that stand alike keep their order. */
export async function summariseSources(sources: readonly string[], io: Io): Promise<SiteSummary[]> {
  const summariseSource = async (source: string): Promise<SiteSummary> => {
    const file = await orInputError(() => loadAnsweredSource(source, io));
    return file instanceof InputError ? unread(source, file) : summariseFile(file);
  };
  const options = { concurrency: SITES_AT_ONCE };
  return (await pMap(distinctSources(sources, io), summariseSource, options)).sort(worstFirst);
}

export function worstFirst(a: SiteSummary, b: SiteSummary): number {
  const enginesLost = (site: SiteSummary): number =>
    majorEnginesIn(site).flatMap((set) => (isShutOutOfMost(set) ? set.crawlers : [])).length;
  return (
    RANKS[a.state] - RANKS[b.state] ||
    (a.closingLine === undefined ? 0 : enginesLost(b) - enginesLost(a)) ||
    findingCount(b, "error") - findingCount(a, "error") ||
    findingCount(b, "warning") - findingCount(a, "warning")
  );
}

export function summariseFile(file: RobotsFile): SiteSummary {
  const summary = summarise(file, crawlersOf(file));
  const engines = majorEnginesIn(summary);
  const shutOut = engines.find(isShutOutOfMost);
  const { notices, diagnostics } = lintReport(file);
  const findings = diagnostics.filter(({ severity }) => severity !== "info").sort(bySeverity);
  const isOtherFile =
    file.foreignFormat !== null ||
    file.mayBeLoginPage ||
    diagnostics.some(({ code }) => code === "html" || code === "template");
  return {
    source: file.label,
    state: shutOut?.openness ?? (isOtherFile ? "other-file" : engines[0]!.openness),
    notices,
    ...summary,
    usage: statedUsage(file, CATALOGUE),
    licenses: licensesFor(file, CATALOGUE),
    findings,
    mistakes: mistakesIn(file, findings),
    closingLine: shutOut && closingLineOf(file, shutOut.crawlers[0]!),
  };
}

/** The catalogue, each other name once as the file spells it, and any crawler that no group names. */
function crawlersOf(file: RobotsFile): Crawler[] {
  const unknown = file.document.groups
    .flatMap(({ agents }) => agents.map(namesOn))
    .filter((names) => !names.some(crawlerWithToken));
  const spelt = new Set([STAR, ...unknown.map((names) => names.at(-1)?.toLowerCase())]);
  return everyone([file.robots()]).filter(
    ({ name, category }) => category !== undefined || spelt.has(name.toLowerCase()),
  );
}

function closingLineOf(file: RobotsFile, crawler: Crawler): number | undefined {
  return file.rulesFor(crawler).rules.find(({ line }) => closesSite(file.lines[line - 1]!))?.line;
}

function unread(source: string, { message }: InputError): SiteSummary {
  return {
    source: withoutPasswords(labelOf(source)),
    state: "unread",
    error: message,
    notices: [],
    treatments: [],
    categories: [],
    usage: [],
    licenses: [],
    findings: [],
    mistakes: [],
  };
}

export function findingCount({ findings }: SiteSummary, severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}
