// Judges one page by itself: its redirects, its robots tags, and what the sitemap claims of it.

import { isMajorEngine } from "../../../engine/crawlers/catalogue.js";
import { type Crawler, namesOf } from "../../../engine/crawlers/crawler.js";
import type { Diagnostic, Severity } from "../../../engine/diagnostics/diagnostic.js";
import { count } from "../../../engine/diagnostics/wording.js";
import { Unread } from "../../../web/http/unread.js";
import {
  changesIndexing,
  forbidsIndexing,
  type RobotsTag,
  saysNoindex,
} from "../../../web/page/robots-tags.js";
import { deniedBy, type Findings, unreadProblem } from "../findings.js";
import type { LiveSite } from "../live-site.js";
import { notStopped, type OriginRules } from "../origin-rules.js";
import { BLOCKED_TARGET, isSameUrl } from "./check-links.js";
import { MAX_REFERENCES, MAX_TAGS } from "./markup.js";
import { denialsOnTheWay, noindexTags, type PageDenial, type ReadPage } from "./read-page.js";
import { type ChosenPage, isHomePage } from "./sample.js";

/** A problem, and the sentence that holds for this page alone. */
type PageProblem = [problem: Diagnostic, detail?: string];

/** What the checks of one page share. */
type VisitedPage = ChosenPage & {
  page: ReadPage;
  crawlers: readonly Crawler[];
  denials: PageDenial[];
  /** Whether the user chose the crawlers, so that each of them matters as a major engine does. */
  wereChosen: boolean;
};

/** Reports on a page that has been read, and gives the crawlers that reach it, if that is known. */
export async function checkPage(
  site: LiveSite,
  chosen: ChosenPage,
  page: ReadPage,
  originRules: OriginRules,
  findings: Findings,
): Promise<Crawler[] | null> {
  const crawlers = originRules.audiences.page;
  const { denials, unknown } = await denialsOnTheWay(site, page, crawlers);
  const visit = {
    ...chosen,
    page,
    crawlers,
    denials,
    wereChosen: originRules.chosen !== undefined,
  };
  const problems = [
    ...unreadProblems(visit, page.unread ?? unknown),
    ...denialProblems(visit),
    ...(await sideDoors(site, visit)),
    ...listingProblems(visit),
    ...tagProblems(visit),
    ...miswrittenProblems(page),
  ];
  for (const [problem, detail] of problems)
    findings.add(problem, chosen.url.href, { detail, foundIn: chosen.listedIn });
  return unknown === null ? notStopped(crawlers, denials) : null;
}

/** A page that the user named must be checked. A home page that no sitemap lists need not exist. */
function unreadProblems(
  { isNamed, listedIn, page }: VisitedPage,
  unread: Unread | null,
): PageProblem[] {
  const problem = (why: Unread, severity: Severity): PageProblem[] => [
    [unreadProblem("The page", why, "page-unreadable", severity)],
  ];
  if (unread !== null) {
    const mayBeAbsent = listedIn === undefined && unread.cause === "missing";
    return problem(unread, isNamed ? "error" : mayBeAbsent ? "info" : "warning");
  }
  if (!page.markup.isCutShort) return [];
  return problem(new Unread("too-large", `it names over ${count(MAX_REFERENCES, "file")}`), "info");
}

function denialProblems({ url, listedIn, denials, wereChosen }: VisitedPage): PageProblem[] {
  return denials.flatMap((denial): PageProblem[] => {
    if (denial.url !== url)
      return [[deniedBy(denial, BLOCKED_TARGET.refresh), `It redirects to ${denial.url.href}.`]];
    // A listed page was judged with its sitemap.
    if (listedIn !== undefined) return [];
    const message = "robots.txt disallows the page. Allow it, unless that is meant.";
    const severity = wereChosen && isHomePage(url) ? "warning" : "info";
    return [[deniedBy(denial, { code: "page-blocked", severity, message })]];
  });
}

/** A disallowed URL that redirects to an open page keeps nobody from that page. */
async function sideDoors(
  site: LiveSite,
  { url, page, denials }: VisitedPage,
): Promise<PageProblem[]> {
  const landing = page.hops.at(-1)!;
  const there = await site.originRules(landing);
  if (landing === url || page.unread !== null || there instanceof Unread) return [];
  return denials.flatMap((denial): PageProblem[] => {
    const crawlers = notStopped(denial.crawlers, there.denials(landing, denial.crawlers)).filter(
      (crawler) => noindexTags(page.tags, crawler).length === 0,
    );
    if (crawlers.length === 0) return [];
    const isCopy = looksLikeCopy(denial.url, landing, denial);
    const problem: Diagnostic = {
      code: "redirect-escapes-rule",
      severity: isCopy ? "warning" : "info",
      message: `robots.txt disallows this URL, but not the page where it ends, which crawlers can reach by a link. ${isCopy ? "Disallow that address too" : "If that is the same content, disallow it too"}, or give it a noindex.`,
    };
    return [[deniedBy({ ...denial, crawlers }, problem), `It redirects to ${landing.href}.`]];
  });
}

/**
 * A copy keeps the last name in the path, as /en/account does of /account, and /login does not.
 * Where the query is what the rule is against, a redirect that drops it only tidies the URL.
 */
function looksLikeCopy(from: URL, to: URL, { file, crawlers }: PageDenial): boolean {
  const namesIn = ({ pathname }: URL): string[] =>
    pathname
      .toLowerCase()
      .replace(/\.\w+$/, "")
      .split("/")
      .filter(Boolean);
  if (file.rulesFor(crawlers[0]!).isAllowed(from.pathname) && to.search !== from.search)
    return false;
  const name = namesIn(from).at(-1);
  return name !== undefined && namesIn(to).includes(name);
}

/** A sitemap should list only the URL that search engines are to show. */
function listingProblems({ url, listedIn, page: { hops, markup } }: VisitedPage): PageProblem[] {
  if (listedIn === undefined) return [];
  const landing = hops.at(-1)!;
  const isOther = (target: URL): boolean => !isSameUrl(target, url);
  const target = isOther(landing) ? landing : markup.urls("refresh", landing).find(isOther);
  if (target !== undefined) {
    const message =
      "Search engines do not index a URL that redirects. List the URL where it ends instead.";
    return [
      [
        { code: "sitemap-redirect", severity: "warning", message },
        `It redirects to ${target.href}.`,
      ],
    ];
  }
  const canonical = markup.urls("canonical", landing).find(isOther);
  if (canonical === undefined) return [];
  const message =
    "The sitemap asks search engines to show this URL, and the page asks them to show another. List only the canonical URL, or correct the page's link.";
  return [
    [
      { code: "sitemap-canonical", severity: "warning", message },
      `Its canonical URL is ${canonical.href}.`,
    ],
  ];
}

function tagProblems(visit: VisitedPage): PageProblem[] {
  const { page, crawlers } = visit;
  const keptOut = crawlers.map((crawler) => [crawler, noindexTags(page.tags, crawler)] as const);
  return notableTags(page.tags).flatMap((tag) => {
    const told = keptOut.filter(([, tags]) => tags.includes(tag)).map(([crawler]) => crawler);
    const problems = told.length === 0 ? [otherRules(tag)] : noindexProblems(tag, told, visit);
    return problems.map((problem): PageProblem => [problem]);
  });
}

function notableTags(tags: readonly RobotsTag[]): RobotsTag[] {
  const distinct = new Map(tags.map((tag) => [`${tag.agent} ${tag.source} ${tag.rules}`, tag]));
  return [...distinct.values()]
    .filter(changesIndexing)
    .sort((a, b) => Number(forbidsIndexing(b)) - Number(forbidsIndexing(a)))
    .slice(0, MAX_TAGS);
}

function noindexProblems(
  { source }: RobotsTag,
  told: readonly Crawler[],
  { url, listedIn, denials, wereChosen }: VisitedPage,
): Diagnostic[] {
  const hidden = denials
    .map((denial) => ({ ...denial, crawlers: denial.crawlers.filter((c) => told.includes(c)) }))
    .filter((denial) => denial.crawlers.length > 0)
    .map((denial) =>
      deniedBy(denial, {
        code: "noindex-hidden",
        severity: "warning",
        message: `Crawlers never see ${source}, because robots.txt disallows the page, so its URL can still appear in search. Allow the page to be crawled.`,
      }),
    );
  const matters = wereChosen || told.some(isMajorEngine);
  if (listedIn !== undefined) {
    const message = `A sitemap lists this page, but ${source} keeps it out of search. Remove one of the two.`;
    const severity = matters ? "error" : "warning";
    return [...hidden, { code: "sitemap-noindex", severity, message, crawlers: namesOf(told) }];
  }
  const seeing = notStopped(told, denials);
  if (seeing.length === 0) return hidden;
  const isHome = isHomePage(url);
  const message = `${source} keeps the ${isHome ? "home " : ""}page out of search. Remove it, unless that is meant.`;
  const severity = isHome && matters ? "warning" : "info";
  return [...hidden, { code: "page-noindex", severity, message, crawlers: namesOf(seeing) }];
}

function otherRules({ agent, source }: RobotsTag): Diagnostic {
  return {
    code: "page-rules",
    severity: "info",
    message: `The page carries ${source}. There is nothing to do if that is meant.`,
    crawlers: agent === null ? undefined : [agent],
  };
}

/** Beside a well-written noindex for everyone, a miswritten tag does no harm. */
function miswrittenProblems({ tags, markup: { miswritten } }: ReadPage): PageProblem[] {
  const isSound = ({ source }: RobotsTag): boolean =>
    miswritten.every((each) => each.source !== source);
  if (tags.some((tag) => tag.agent === null && saysNoindex(tag) && isSound(tag))) return [];
  return miswritten.map(({ source, flaw }) => [
    {
      code: "robots-tag-miswritten",
      severity: "warning",
      message: `${source} ${flaw}, so it cannot be relied on. Correct it.`,
    },
  ]);
}
