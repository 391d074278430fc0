// What the audit command does: robots.txt, then the sitemaps, then pages, and then the probe.

import pMap from "p-map";
import { mainAiCrawlers } from "../../engine/crawlers/catalogue.js";
import { namesOf } from "../../engine/crawlers/crawler.js";
import { type Diagnostic, fails } from "../../engine/diagnostics/diagnostic.js";
import { count } from "../../engine/diagnostics/wording.js";
import { Unread } from "../../web/http/unread.js";
import type { Io } from "../../web/io/io.js";
import type { FileDiff } from "../diff/file-diff.js";
import { robotsProblems, shutOutProblems } from "./check-robots.js";
import { checkDrift } from "./drift.js";
import { type AuditDiagnostic, Findings } from "./findings.js";
import { type AuditOptions, type Plan, planAudit } from "./options.js";
import type { OriginRules } from "./origin-rules.js";
import { checkLinks, type Link, linksOn } from "./page/check-links.js";
import { checkPage } from "./page/check-page.js";
import { checkResources } from "./page/check-resources.js";
import { PageCache } from "./page/read-page.js";
import { type ChosenPage, Sample } from "./page/sample.js";
import { type ProbeCoverage, probeSite } from "./probe.js";
import { REQUESTS_AT_ONCE } from "./requester.js";
import { checkSitemaps, type SitemapCoverage } from "./sitemap/check-sitemaps.js";
import { UsageCheck } from "./usage.js";

type Coverage = SitemapCoverage & {
  pages: number;
  /** More pages, which were read because a canonical, an hreflang link or a refresh leads to them. */
  linkedPages: number;
};

export type AuditReport = {
  site: string;
  /** The build folder that was read in place of the live site. */
  folder?: string;
  /** True if there is no error and, where the audit is `strict`, no warning. */
  passed: boolean;
  strict: boolean;
  /** False if something that the audit set out to check went unchecked. The diagnostics say what. */
  complete: boolean;
  /** `source` is what the diagnostics call the file, and `url` is where its redirects end. */
  robots: {
    source: string;
    url: string;
    status: number | null;
    contentType: string | null;
    bytes: number;
  };
  /** The names of the crawlers for which pages were judged. */
  crawlers: string[];
  checked: Coverage;
  /** It is null unless requests were made with the crawlers' User-Agent headers. */
  probe: ProbeCoverage | null;
  diagnostics: AuditDiagnostic[];
  /** From the expected file to the live one. */
  diff?: FileDiff;
};

type ContentCoverage = Pick<AuditReport, "crawlers" | "checked" | "probe">;

const URLS_PER_PROGRESS = 1000;
/** The cap on linked pages is this or the size of the sample, whichever is larger. */
const LINKED_PAGES = 100;

const NO_PAGE_READ: Diagnostic = {
  code: "no-page-read",
  severity: "error",
  message:
    "The audit checked no page. The other findings give the cause. Fix that, name a page with -p, or leave the pages out with --sample 0.",
  unchecked: "lasting",
};

/** `target` is a site's URL, or a build folder. It throws an `InputError` at a bad option. */
export async function runAudit(
  target: string,
  options: AuditOptions,
  io: Io,
): Promise<AuditReport> {
  const plan = await planAudit(target, options, io);
  const { site, folder, expected } = plan;
  const findings = new Findings();
  plan.onProgress?.("Reading robots.txt");
  const served = await site.served();
  const { file, refusal, download } = served;
  for (const problem of robotsProblems(served, expected)) findings.add(problem, site.robotsUrl);

  const originRules = await site.originRules(site.home);
  const isUp = !(originRules instanceof Unread);
  const diff =
    isUp && refusal === null && expected !== undefined
      ? checkDrift(expected, file, site.robotsUrl, findings)
      : undefined;
  const content: ContentCoverage = isUp
    ? await checkContent(plan, originRules, findings)
    : {
        crawlers: [],
        checked: { sitemaps: 0, sitemapUrls: 0, pages: 0, linkedPages: 0 },
        probe: null,
      };
  const { strict = false } = options;
  const diagnostics = findings.list();
  return {
    site: site.scope.origin,
    folder,
    passed: !diagnostics.some((diagnostic) => fails(diagnostic, strict)),
    strict,
    complete: diagnostics.every(({ unchecked }) => unchecked === undefined),
    robots: {
      source: file.label,
      url: download.urls.at(-1)!,
      status: download.response?.status ?? null,
      contentType: download.response?.headers.get("content-type") ?? null,
      bytes: download.body.length,
    },
    ...content,
    diagnostics,
    diff,
  };
}

async function checkContent(
  plan: Plan,
  originRules: OriginRules,
  findings: Findings,
): Promise<ContentCoverage> {
  const { site, sampleSize, onProgress } = plan;
  const crawlers = originRules.audiences.page;
  for (const problem of shutOutProblems(originRules)) findings.add(problem, site.robotsUrl);

  onProgress?.("Reading sitemaps");
  const [sample, alternates] = [new Sample(sampleSize, plan.named), new Sample(sampleSize)];
  let urlsSoFar = 0;
  const coverage = await checkSitemaps(site, originRules.file.robots().sitemaps, findings, {
    maxSitemaps: plan.maxSitemaps,
    onListed({ kind, url, foundIn, isBlocked }) {
      if (kind === "page") sample.offer(url, foundIn!, isBlocked);
      if (kind === "alternate" && !isBlocked) alternates.offer(url, foundIn!, false);
      if (++urlsSoFar % URLS_PER_PROGRESS === 0)
        onProgress?.(`Reading sitemaps: ${count(urlsSoFar, "URL")}`);
    },
  });

  const chosen = sample.pages(site.home);
  const pages = new PageCache(site, crawlers);
  const { links, pagesRead } = await checkPages(plan, chosen, pages, originRules, findings);
  if (chosen.length > 0 && pagesRead === 0) findings.add(NO_PAGE_READ, site.home.href);
  for (const { url, listedIn } of alternates.pages())
    links.push({ kind: "hreflang", target: url, from: listedIn!, crawlers });
  onProgress?.("Reading linked pages");
  const linkedPages = await checkLinks(
    site,
    links,
    pages,
    Math.max(LINKED_PAGES, sampleSize),
    findings,
  );

  if (plan.probe) onProgress?.("Asking as each crawler");
  const welcomed = mainAiCrawlers().filter((each) =>
    originRules.file.rulesFor(each).isAllowed("/"),
  );
  const probe = plan.probe
    ? await probeSite(
        site,
        originRules.chosen ?? [...crawlers, ...welcomed],
        chosen,
        pages,
        findings,
      )
    : null;
  return {
    crawlers: namesOf(crawlers),
    checked: { ...coverage, pages: pagesRead, linkedPages },
    probe,
  };
}

/** Gives the links on the pages, and how many of the pages were read to their end. */
async function checkPages(
  { site, onProgress }: Plan,
  chosen: readonly ChosenPage[],
  pages: PageCache,
  homeRules: OriginRules,
  findings: Findings,
): Promise<{ links: Link[]; pagesRead: number }> {
  const usage = new UsageCheck(site, findings);
  await usage.checkFiles(homeRules);
  let pagesRead = 0;
  async function check(each: ChosenPage, at: number): Promise<Link[]> {
    onProgress?.(`Reading page ${at + 1} of ${chosen.length}`);
    const page = await pages.read(each.url);
    const own = await site.originRules(each.url);
    const originRules = own instanceof Unread ? homeRules : own;
    const reaching = await checkPage(site, each, page, originRules, findings);
    if (reaching === null) return [];
    if (page.unread === null) pagesRead++;
    await checkResources(site, page, originRules.audiences, findings);
    await usage.checkPage(page);
    return linksOn(page, reaching);
  }
  const links = await pMap(chosen, check, { concurrency: REQUESTS_AT_ONCE });
  return { links: links.flat(), pagesRead };
}
