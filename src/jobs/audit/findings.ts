import { groupBy, remember } from "../../engine/core/collections.js";
import { namesOf } from "../../engine/crawlers/crawler.js";
import type { Code } from "../../engine/diagnostics/codes.js";
import { bySeverity, type Diagnostic, type Severity } from "../../engine/diagnostics/diagnostic.js";
import { clip } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Unread, UnreadCause } from "../../web/http/unread.js";
import { MAX_ENTRY_LENGTH } from "../../web/sitemap/entry.js";
import type { Denial } from "./origin-rules.js";

/** What differs from URL to URL among the diagnostics of one mistake. */
type UrlDetails = {
  /** The sitemap or page that names the URL. */
  foundIn?: string;
  /** The sentences at the start of the message that hold for this URL alone. */
  detail?: string;
  /** For drift: what each of the two files says. `detail` has the same in sentences. */
  sides?: { expected: string; live: string };
};

/** Every diagnostic of an audit is about one URL. */
export type AuditDiagnostic = Diagnostic & UrlDetails & { url: string };

type Occurrence = UrlDetails & { url: string };
type Tally = { problem: Diagnostic; occurrences: Map<string, Occurrence>; unlisted: number };

const MAX_LISTED_URLS = 50_000;
const MAX_LISTED_CHARACTERS = 10_000_000;
const LONGEST_LINE = 200;

/** These are found at one URL, but they touch every URL of the site. */
const SITE_WIDE: readonly Code[] = [
  "robots-unreachable",
  "robots-unavailable",
  "no-page-read",
  "crawler-shut-out",
  "site-closed",
  "drift",
];

const ADVICE: Record<Exclude<UnreadCause, "off-site">, string> = {
  outage: "Check that the site answers, or try again later.",
  missing: "Restore it, or stop naming it.",
  "too-large": "Split it, or make it smaller.",
  foreign: "Check what the site serves there.",
  broken: "Check what the site serves there.",
};

/** Collects findings without repeats, in bounded memory. */
export class Findings {
  readonly #tallies = new Map<string, Tally>();
  /** Each severity has its own allowance, so that notes never crowd out errors. */
  readonly #listed = new Map<Severity, { urls: number; characters: number }>();

  /** The problem's words must suit every URL that has it. */
  add(problem: Diagnostic, wholeUrl: string, particulars: UrlDetails = {}): void {
    const url = clip(wholeUrl, MAX_ENTRY_LENGTH);
    const { foundIn = "", detail = "" } = particulars;
    const tally = remember(
      this.#tallies,
      kindOf(problem),
      (): Tally => ({ problem, occurrences: new Map(), unlisted: 0 }),
    );
    const key = `${url} ${detail}`;
    const known = tally.occurrences.get(key);
    if (known !== undefined) {
      // Of several places that name a URL, the one that is kept must not depend on timing.
      if (foundIn !== "" && (known.foundIn === undefined || foundIn < known.foundIn))
        known.foundIn = foundIn;
      return;
    }
    const listed = remember(this.#listed, problem.severity, () => ({ urls: 0, characters: 0 }));
    const isFull = listed.urls >= MAX_LISTED_URLS || listed.characters >= MAX_LISTED_CHARACTERS;
    if (isFull && tally.occurrences.size > 0) {
      tally.unlisted++;
      return;
    }
    // These are copies, since a slice of a sitemap's text would keep all the text around it alive.
    const copy = structuredClone(key);
    const own = { url: copy.slice(0, url.length), detail: copy.slice(url.length + 1) || undefined };
    tally.occurrences.set(copy, { ...particulars, ...own });
    listed.urls++;
    listed.characters += key.length + foundIn.length;
  }

  /** The worst level comes first, and within a level the mistake that touches the most URLs. */
  list(): AuditDiagnostic[] {
    return [...this.#tallies.values()].sort(byHarm).flatMap(({ problem, occurrences, unlisted }) =>
      [...occurrences.keys()].sort().map((key, at): AuditDiagnostic => {
        const occurrence = occurrences.get(key)!;
        const { foundIn: source, detail } = occurrence;
        return {
          ...problem,
          ...occurrence,
          message: detail === undefined ? problem.message : `${detail} ${problem.message}`,
          related: source ? [{ source, message: "The URL was found here." }] : problem.related,
          unlisted: unlisted > 0 && at === occurrences.size - 1 ? unlisted : undefined,
        };
      }),
    );
  }
}

function byHarm(a: Tally, b: Tally): number {
  const reach = ({ problem, occurrences, unlisted }: Tally): number =>
    SITE_WIDE.includes(problem.code) ? Number.MAX_SAFE_INTEGER : occurrences.size + unlisted;
  const [one, other] = [a.problem, b.problem];
  const byCode =
    bySeverity(one, other) || reach(b) - reach(a) || one.code.localeCompare(other.code, "en");
  // A diff has already put its changes in order of harm.
  if (byCode !== 0 || one.code === "drift") return byCode;
  return (
    (one.range?.line ?? 0) - (other.range?.line ?? 0) ||
    kindOf(one).localeCompare(kindOf(other), "en")
  );
}

/** The diagnostics of each mistake, in their order. */
export function byMistake(diagnostics: readonly AuditDiagnostic[]): AuditDiagnostic[][] {
  const alike = groupBy(diagnostics, (each) => kindOf({ ...each, message: sharedMessage(each) }));
  return [...alike.values()];
}

/** The part of the message that holds for every URL with this mistake. */
export function sharedMessage({ message, detail }: AuditDiagnostic): string {
  return detail === undefined ? message : message.slice(detail.length + 1);
}

function kindOf({ code, severity, message, crawlers, source, range }: Diagnostic): string {
  return `${code} ${severity} ${source} ${range?.line} ${crawlers} ${message}`;
}

export function atLine(
  file: RobotsFile,
  line: number | undefined,
  problem: Diagnostic,
): Diagnostic {
  if (line === undefined) return problem;
  const lineText = clip(file.lineText(line).trim(), LONGEST_LINE);
  return { ...problem, ...file.placeOf(line), lineText };
}

export function deniedBy(
  { file, line, crawlers, disputed }: Denial,
  problem: Diagnostic,
): Diagnostic {
  const caveat = disputed ? " This holds for a crawler that drops misspelt lines." : "";
  return atLine(file, line, {
    ...problem,
    message: problem.message + caveat,
    crawlers: namesOf(crawlers),
  });
}

/** Says that something went unchecked, and why. `subject` starts a sentence: "The page". */
export function unreadProblem(
  subject: string,
  { cause, message }: Unread,
  code: Code,
  severity: Severity,
): Diagnostic {
  if (cause === "off-site") {
    return {
      code: "skipped",
      severity: severity === "error" ? "warning" : severity,
      message: `${subject} was skipped: ${message}. If it belongs there, name the host with --allow-host (allow_hosts in a policy) when you check the live site.`,
      unchecked: "lasting",
    };
  }
  const fate = cause === "missing" ? "does not exist" : "could not be checked in full";
  return {
    code,
    severity,
    message: `${subject} ${fate} (${clip(message, LONGEST_LINE)}). ${ADVICE[cause]}`,
    unchecked: cause === "outage" ? "outage" : "lasting",
  };
}

/** As `unreadProblem`, for what sound sites often keep on another host: images, scripts, translations. */
export function unreadAside(subject: string, unread: Unread, code: Code): Diagnostic {
  return unreadProblem(subject, unread, code, unread.cause === "off-site" ? "info" : "warning");
}
