// What the logs command finds. It is also its JSON, so times are ISO 8601 in UTC.

import type { Category } from "../../engine/crawlers/crawler.js";
import type { UnreadLine } from "./log-file.js";

export type Visits = {
  requests: number;
  /** Those that the server refused, so that the crawler took nothing. */
  refused: number;
  bytes: number;
  /** Requests by status code. */
  statuses: Record<string, number>;
  first: string;
  last: string;
  /** When robots.txt was last asked for and not refused, or null if the log does not show that. */
  robotsFetched: string | null;
  /** The requests that today's file disallows, or null where no file is given. */
  disallowed: number | null;
  /** The requests that came from the operator's addresses. Null without `--verify`. */
  verified: number | null;
};

export type CrawlerVisits = Visits & {
  bot: string;
  category: Category;
  operator: string;
  /** Its operator exempts it from robots.txt. */
  mayIgnore: boolean;
  /** The first folders of the URLs that it was not refused, the most asked first. `/` stands for what is in no folder. */
  sections: { path: string; requests: number }[];
  /** Its requests in each step of the report's timeline, and those of them that are disallowed. */
  overTime: { requests: number[]; disallowed: number[] };
};

export type DisallowedByRule = {
  line: number;
  rule: string;
  requests: number;
  crawlers: { bot: string; requests: number; mayIgnore: boolean }[];
  samples: string[];
  last: { time: string; bot: string; url: string };
  /** Why a crawler may read the file in another way, such as a misspelt line. */
  notes: string[];
};

export type NoCommandBecause = "search-engine" | "no-file" | "always-served" | "no-name";

/** It was never given robots.txt, or it may be a person's own program, such as a feed reader. */
export type ExcusedBecause = "refused-robots" | "not-a-crawler";

export type Judgement = {
  source: string;
  /** When the file was last saved, or null if it is not one on this machine. */
  modified: string | null;
  /** The most requests first. */
  disallowed: DisallowedByRule[];
  /** Each bot with disallowed requests, how many of those it was served, and how to refuse them. */
  disobeying: {
    bot: string;
    requests: number;
    served: number;
    /** The time of its last disallowed request. */
    last: string;
    command: string | null;
    noCommandBecause: NoCommandBecause | null;
  }[];
  /** The bots with disallowed requests that are not among `disobeying`. */
  excused: { bot: string; requests: number; because: ExcusedBecause }[];
  /** `requests` is a lower bound, since whole seconds hide some. */
  tooFast: { bot: string; crawlDelay: number; requests: number; of: number; ignoresIt: boolean }[];
  /** Requests that the file allows, and the server refused. */
  refused: { bot: string; requests: number; of: number; statuses: number[]; samples: string[] }[];
  unblockedAi: { category: Category; bots: string[]; mayIgnore: string[]; command: string }[];
  /** Neither a crawler nor anyone else asked for a URL that these match. */
  unmatchedRules: { line: number; rule: string }[];
};

/** A query parameter that makes many URLs of few pages. */
export type TrapSize = {
  parameter: string;
  /** The parameters that never come without it. */
  alongWith: string[];
  requests: number;
  /** Their part of all the requests of such senders, from 0 to 1. */
  share: number;
  urls: number;
  paths: number;
  /** There were too many URLs to keep, so `urls` and `paths` come from a sample. */
  isEstimate: boolean;
};

export type NoTrapCommandBecause =
  "search-visits" | "page-resource" | "allowed-by-name" | "paging" | "may-be-pages";

/** Its `requests` are those of crawlers that the file allows. */
export type Trap = TrapSize & {
  /** The busiest first. */
  bots: string[];
  /** The browsers that a search engine sent to such a URL. Null where the log has no Referer. */
  searchVisits: number | null;
  /** Null where closing the parameter could do harm. */
  command: string | null;
  noCommandBecause: NoTrapCommandBecause | null;
};

export type BotAddress = {
  address: string;
  bot: string;
  reason: "disallowed" | "impostor";
  requests: number;
};

export type LogReport = {
  sources: string[];
  formats: string[];
  notices: string[];
  lines: number;
  unread: number;
  firstUnread: UnreadLine | null;
  /** Those that were read, less what `--since`, `--until` and `--host` leave out. */
  requests: number;
  first: string;
  last: string;
  hosts: { host: string; requests: number }[];
  /** The requests with a browser's User-Agent, those of bots outside the catalogue, and those with no User-Agent. */
  people: number;
  otherBots: number;
  nameless: number;
  /** The most requests first. */
  crawlers: CrawlerVisits[];
  categories: (Visits & { category: Category })[];
  /** The crawlers whose last try for robots.txt was refused, so that they have not read today's. */
  refusedRobots: {
    bot: string;
    requests: number;
    statuses: number[];
    last: string;
    readEarlier: boolean;
  }[];
  /** The costliest first. */
  traps: Trap[];
  /** Those that requests with browsers' User-Agents walk. */
  browserTraps: TrapSize[];
  others: { agent: string; requests: number; bytes: number; disallowed: number | null }[];
  /** The visits that people made from each AI operator's answers. */
  referrals: { operator: string; visits: number }[];
  /** Null without `--addresses`. */
  addresses: BotAddress[] | null;
  /** Requests in a crawler's name from addresses that are not its own. Null without `--verify`. */
  impostors: { bot: string; requests: number }[] | null;
  timeline: { start: string; stepSeconds: number };
  robots: Judgement | null;
};
