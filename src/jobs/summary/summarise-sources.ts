// What the summary command does: load each source, and keep what the cards and lint say of it.

import pMap from "p-map";
import { CATALOGUE } from "../../engine/crawlers/catalogue.js";
import { bySeverity, type Severity } from "../../engine/diagnostics/diagnostic.js";
import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import { withoutPasswords } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type CategorySummary, majorEnginesIn, summarise } from "../../engine/verdicts/summary.js";
import { licensesFor, type StatedUsage, statedUsage } from "../../engine/verdicts/usage.js";
import { type Io, labelOf } from "../../web/io/io.js";
import { loadAnsweredSource, SITES_AT_ONCE } from "../../web/io/source.js";
import type { LintDiagnostic } from "../lint/lint.js";
import { lintReport } from "../lint/lint-sources.js";

/** How a site stands with the major search engines, or why that is not known. The worst is first. */
const STATES = [
  "blocked",
  "mostly-blocked",
  "unread",
  "other-file",
  "undecided",
  "partly-open",
  "open",
] as const;

export type SiteState = (typeof STATES)[number];

export type SiteSummary = {
  source: string;
  state: SiteState;
  /** Why the source could not be read. The lists below are then empty. */
  error?: string;
  notices: string[];
  categories: CategorySummary[];
  usage: StatedUsage[];
  licenses: string[];
  /** Lint's errors, and then its warnings. */
  mistakes: LintDiagnostic[];
};

/** The worst site comes first, and those that stand alike keep their order. */
export async function summariseSources(sources: readonly string[], io: Io): Promise<SiteSummary[]> {
  const summariseSource = async (source: string): Promise<SiteSummary> => {
    const file = await orInputError(() => loadAnsweredSource(source, io));
    return file instanceof InputError ? unread(source, file) : summariseFile(file);
  };
  const sites = await pMap(new Set(sources), summariseSource, { concurrency: SITES_AT_ONCE });
  // An ordinary site closes some areas, so that alone makes it no worse than an open one.
  const rankOf = ({ state }: SiteSummary): number =>
    STATES.indexOf(state === "open" ? "partly-open" : state);
  return sites.sort(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      mistakeCount(b, "error") - mistakeCount(a, "error") ||
      mistakeCount(b, "warning") - mistakeCount(a, "warning"),
  );
}

export function summariseFile(file: RobotsFile): SiteSummary {
  const categories = summarise(file, CATALOGUE);
  const { openness } = majorEnginesIn(categories)[0]!;
  const { notices, diagnostics } = lintReport(file);
  const isOtherFile =
    file.foreignFormat !== null ||
    file.mayBeLoginPage ||
    diagnostics.some(({ code }) => code === "html" || code === "template");
  return {
    source: file.label,
    state: isOtherFile && !openness.endsWith("blocked") ? "other-file" : openness,
    notices,
    categories,
    usage: statedUsage(file, CATALOGUE),
    licenses: licensesFor(file, CATALOGUE),
    mistakes: diagnostics.filter(({ severity }) => severity !== "info").sort(bySeverity),
  };
}

function unread(source: string, { message }: InputError): SiteSummary {
  return {
    source: withoutPasswords(labelOf(source)),
    state: "unread",
    error: message,
    notices: [],
    categories: [],
    usage: [],
    licenses: [],
    mistakes: [],
  };
}

export function mistakeCount({ mistakes }: SiteSummary, severity: Severity): number {
  return mistakes.filter((mistake) => mistake.severity === severity).length;
}
