// Reads each of a site's sitemaps once, a few at a time, and judges every URL in them.

import pMap from "p-map";
import { remember } from "../../../engine/core/collections.js";
import type { Diagnostic } from "../../../engine/diagnostics/diagnostic.js";
import { count } from "../../../engine/diagnostics/wording.js";
import { Unread } from "../../../web/http/unread.js";
import {
  DEFAULT_MAX_SITEMAPS,
  MAX_ENTRY_LENGTH,
  type SitemapEntry,
} from "../../../web/sitemap/entry.js";
import {
  type SitemapFile,
  type SitemapProblem,
  SitemapQueue,
} from "../../../web/sitemap/sitemap-queue.js";
import { deniedBy, type Findings, unreadAside, unreadProblem } from "../findings.js";
import type { LiveSite } from "../live-site.js";
import type { Audiences } from "../origin-rules.js";
import { BLOCKED_TARGET } from "../page/check-links.js";
import { REQUESTS_AT_ONCE } from "../requester.js";
import { Placement } from "./placement.js";
import { StrictXml } from "./strict-xml.js";

export type SitemapCoverage = { sitemaps: number; sitemapUrls: number };

/** An entry that was judged, with the sitemap that lists it. */
type Listed = { kind: SitemapEntry["kind"]; url: URL; foundIn?: string; isBlocked: boolean };

type SitemapCheckOptions = {
  maxSitemaps?: number;
  /** Leaves out the form of the files, and their images, videos and alternates. */
  pagesOnly?: boolean;
  onListed?: (listed: Listed) => void;
};

/** For each kind of entry: whom it is judged for, what a sentence calls it, and its finding. */
const KINDS: Record<SitemapEntry["kind"], [keyof Audiences, string, Diagnostic]> = {
  page: ["page", "This sitemap URL", blocked("sitemap-url-blocked", "error", "URL")],
  image: ["image", "This image", blocked("sitemap-image-blocked", "warning", "image")],
  video: ["video", "This video", blocked("sitemap-video-blocked", "warning", "video")],
  alternate: ["page", "This hreflang link", BLOCKED_TARGET.hreflang],
  sitemap: [
    "page",
    "The sitemap",
    {
      code: "sitemap-blocked",
      severity: "warning",
      message: "Crawlers that obey robots.txt never read this sitemap. Allow it.",
    },
  ],
};

/** `declared` holds the values of the Sitemap lines. Each URL is judged by its own origin's file. */
export async function checkSitemaps(
  site: LiveSite,
  declared: readonly string[],
  findings: Findings,
  { maxSitemaps = DEFAULT_MAX_SITEMAPS, pagesOnly = false, onListed }: SitemapCheckOptions = {},
): Promise<SitemapCoverage> {
  let sitemapUrls = 0;
  /** It holds the files that are being read, from their first entry on. */
  const placements = new Map<SitemapFile, Placement>();
  /** These sitemaps were reported with the index that lists them, and need no second finding. */
  const onWrongHost = new Set<string>();

  const whatNames = ({ index, isGuess }: Partial<SitemapFile>): string | undefined =>
    index?.url.href ?? (isGuess ? undefined : site.robotsUrl);

  /** It waits only for an origin's first URL: a promise for each URL costs much time and memory. */
  function judge(
    kind: SitemapEntry["kind"],
    url: URL,
    foundIn: string | undefined,
  ): Promise<void> | void {
    const originRules = site.rulesAtHand(url);
    if (originRules === undefined)
      return site.originRules(url).then(() => judge(kind, url, foundIn));
    const [audience, subject, whenBlocked] = KINDS[kind];
    if (originRules instanceof Unread) {
      const problem =
        kind === "page"
          ? unreadProblem(subject, originRules, "host-unreachable", "error")
          : unreadAside(subject, originRules, "host-unreachable");
      return findings.add(problem, url.href, { foundIn });
    }
    const denials = originRules.denials(url, originRules.audiences[audience]);
    for (const denial of denials)
      findings.add(deniedBy(denial, whenBlocked), url.href, { foundIn });
    if (kind === "page") sitemapUrls++;
    onListed?.({ kind, url, foundIn, isBlocked: denials.length > 0 });
  }

  function visit(kind: SitemapEntry["kind"], url: URL, file: SitemapFile): Promise<void> | void {
    const isHeldBack = remember(placements, file, () => new Placement(site, file)).take(kind, url);
    if (kind !== "sitemap" && !isHeldBack) return judge(kind, url, file.url.href);
  }

  function report(problem: SitemapProblem): void {
    const isGuess = problem.kind === "unread" && problem.isGuess;
    const foundIn = problem.foundIn ?? whatNames({ isGuess });
    if (problem.kind === "unread" && onWrongHost.has(problem.address)) return;
    const diagnostic = diagnosticOf(problem, maxSitemaps);
    if (problem.address === "")
      findings.add(diagnostic, foundIn!, { detail: "An address in it is empty." });
    else findings.add(diagnostic, problem.address, { foundIn });
  }

  async function read(file: SitemapFile): Promise<void> {
    const strictXml = pagesOnly ? undefined : new StrictXml();
    const unread = await queue.read(file, strictXml);
    const foundIn = whatNames(file);
    // The form of a file that is no sitemap at all is of no interest.
    for (const [problem, detail] of unread?.cause === "foreign" ? [] : (strictXml?.problems ?? []))
      findings.add(problem, file.url.href, { detail, foundIn });
    const placement = placements.get(file);
    placements.delete(file);
    if (placement === undefined) return;
    await judge("sitemap", file.url, foundIn);
    const isWrongHost = await placement.report(findings, foundIn);
    for (const { kind, href } of placement.heldBack) {
      if (isWrongHost && kind === "sitemap") onWrongHost.add(href);
      else if (!isWrongHost && kind !== "sitemap") await judge(kind, new URL(href), file.url.href);
    }
  }

  const queue = new SitemapQueue(site.home, declared, {
    maxFiles: maxSitemaps,
    withAttachments: !pagesOnly,
    open: (url, use) => site.requester.read(url, use),
    visit,
    report,
  });
  for (const batch of queue.batches()) await pMap(batch, read, { concurrency: REQUESTS_AT_ONCE });
  return { sitemaps: queue.filesRead, sitemapUrls };
}

function blocked(
  code: Diagnostic["code"],
  severity: Diagnostic["severity"],
  noun: string,
): Diagnostic {
  const message = `A sitemap lists this ${noun}, but robots.txt disallows it. Allow it, or take it out of the sitemap.`;
  return { code, severity, message };
}

function diagnosticOf(problem: SitemapProblem, maxSitemaps: number): Diagnostic {
  switch (problem.kind) {
    case "unread":
      return unreadSitemap(problem.unread, problem.isGuess);
    case "bad-entry":
      return {
        code: "sitemap-bad-url",
        severity: "warning",
        message: `Search engines drop this entry, and it was not checked. Write a full http(s) URL of at most ${count(MAX_ENTRY_LENGTH, "character")}.`,
        unchecked: "lasting",
      };
    case "past-the-cap":
      return {
        code: "too-many-sitemaps",
        severity: "warning",
        message: `The sitemap was not read: the audit stops after ${count(maxSitemaps, "file")}. "audit --max-sitemaps N" reads more.`,
        unchecked: "lasting",
      };
    case "loop":
      return {
        code: "sitemap-loop",
        severity: "warning",
        message: "This sitemap index lists itself, directly or through another. Remove that entry.",
      };
    case "empty":
      return {
        code: "sitemap-empty",
        severity: "info",
        message: "The sitemap lists no URL. Fill it, or stop naming it.",
      };
  }
}

/** A sitemap that the site never promised is not at fault for being absent. */
function unreadSitemap(unread: Unread, isGuess: boolean): Diagnostic {
  if (isGuess && (unread.cause === "missing" || unread.cause === "foreign")) {
    return {
      code: "no-sitemap",
      severity: "info",
      message: `robots.txt names no sitemap and there is none here (${unread.message}), so no sitemap URL was checked. If the site has one, name it in a Sitemap line.`,
      unchecked: "lasting",
    };
  }
  const code = unread.cause === "too-large" ? "sitemap-too-large" : "sitemap-unreadable";
  return unreadProblem("The sitemap", unread, code, isGuess ? "warning" : "error");
}
