import type { DialectName } from "../core/types.js";

export const CATEGORIES = {
  search: "Search engines",
  "ai-training": "AI training",
  "ai-search": "AI search",
  "ai-user": "AI assistants",
  "ai-other": "Other AI crawlers",
  preview: "Link previews",
  seo: "SEO tools",
  ads: "Ad checks",
  archive: "Archives",
  tool: "Other tools",
} as const;

export type Category = keyof typeof CATEGORIES;

export const CATEGORY_NAMES = Object.keys(CATEGORIES) as Category[];

/** As a category: all those whose names start with it. */
export const ALL_AI = "ai";

export function isAiCrawler(crawler: { category?: Category | undefined } | undefined): boolean {
  return crawler?.category?.startsWith("ai-") === true;
}

/** What an entry rests on, from the strongest evidence to the weakest. */
export const EVIDENCE = {
  operator: "the operator's own page",
  quoted: "others' copies of the operator's page",
  community: "a public list",
} as const;

export type Evidence = keyof typeof EVIDENCE;

/** How a crawler departs from RFC 9309, on its operator's word. These may change a verdict. */
type Behaviour = {
  dialect?: DialectName;
  ignoresStarGroup?: boolean;
  /** It obeys the first group that names it, or else the first `*` group, and merges none. */
  readsFirstGroupOnly?: boolean;
  /** It crawls everything when robots.txt is unreachable, where others stay out. */
  crawlsWhenUnreachable?: boolean;
  /** It may not follow robots.txt. */
  mayIgnore?: boolean;
  crawlDelay?: "obeyed" | "ignored";
  /** For a token that makes no requests: the name of the crawler that fetches the pages. */
  fetchedBy?: string;
};

/** What only others say of a crawler. Each is the sentence of a note, and changes no verdict. */
export type ReportedBehaviour = {
  /** The first matching rule decides, not the longest. */
  firstRuleWins?: string;
  /** The Crawl-delay of `*` applies even when the crawler has a group of its own. */
  crawlDelayFromStar?: string;
  ignoresStarGroup?: string;
  /** Unless a group names it, it takes a refusal of AI training for a Disallow. */
  obeysTrainingPreference?: string;
  mayIgnore?: string;
};

/** The parts that crawlers play in reports and checks, so that no code need spell a name. */
type Roles = {
  /** Reports name it before the others. */
  wellKnown?: boolean;
  /** `check` answers for it when no crawler is chosen. */
  checkedByDefault?: boolean;
  /** Owners shut out smaller engines on purpose, but rarely this one. */
  majorEngine?: boolean;
  /** The audit judges a page's images for it. */
  majorImageEngine?: boolean;
  /** The audit judges a page's videos for it. */
  majorVideoEngine?: boolean;
  /** The audit and lint judge a page's stylesheets and scripts for it. */
  rendersPages?: boolean;
  /** It wants one kind of content, so a page that it may not fetch is still in search. */
  specialPurpose?: boolean;
  /** It fetches a page's og:image or twitter:image, and only if robots.txt allows that. */
  fetchesPreviewImage?: boolean;
  /** In a robots meta tag, but not in a header, `all` or `index` cancels `noindex`. */
  allBeatsNoindex?: boolean;
  obeysUnavailableAfter?: boolean;
  /** Some parsers would find its name inside others', as they find Spider in Baiduspider. */
  genericName?: boolean;
  /** Its name is also a company, a product or an ordinary word, so people's apps and SDKs send it too. */
  sharedName?: boolean;
};

export type Role = keyof Roles;

/** How the operator says that a request's address can be checked. Passing either way is enough. */
export type Verification = {
  /** The URLs of published lists of address ranges: JSON, or a page that holds it. */
  ranges?: string[];
  /** The addresses, where the operator's page names only a few. */
  addresses?: string[];
  /** The domains in which the address's reverse DNS name may lie. */
  hosts?: string[];
};

/** A crawler of the catalogue, or one chosen by `token:`, which has only a name and a token. */
export type Crawler = Behaviour &
  Roles & {
    name: string;
    /** The User-agent names that it looks for, in order. */
    tokens: string[];
    operator?: string;
    category?: Category;
    reported?: ReportedBehaviour;
    note?: string;
    /** What else a site loses by blocking it, beside what its category says. It follows "also serves". */
    alsoServes?: string;
    /** A whole User-Agent header that it sends. */
    userAgent?: string;
    verify?: Verification;
    /** Text in its header which shows that it runs on its user's machine, in lower case. */
    deviceSign?: string;
  };

export type CatalogueCrawler = Crawler & {
  operator: string;
  category: Category;
  evidence: Evidence;
  /** The page that the evidence rests on. */
  docs: string;
  /** Other or retired names by which files and lists know it. They are not its tokens. */
  aliases: string[];
  /** The names that its User-Agent header may carry in place of its own, or the address that it gives. */
  headerNames?: string[];
  mayIgnore: boolean;
};

export function namesOf(crawlers: readonly Crawler[]): string[] {
  return crawlers.map((crawler) => crawler.name);
}

/** The order in which a report names crawlers. Within each half it is the order given. */
export function wellKnownFirst<Item>(
  items: readonly Item[],
  crawlerOf: (item: Item) => Crawler | undefined,
): Item[] {
  const isWellKnown = (item: Item): boolean => crawlerOf(item)?.wellKnown === true;
  return [...items.filter(isWellKnown), ...items.filter((item) => !isWellKnown(item))];
}
