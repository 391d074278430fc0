export {
  type CallOptions,
  type Client,
  type ClientVerdict,
  createClient,
} from "../jobs/client/client.js";
export type { CookieJar } from "../jobs/client/cookies.js";
export type { FetchEvidence as Evidence } from "../jobs/client/evidence.js";
export type { FetchAllOptions, FetchAllResults, FetchResult } from "../jobs/client/fetch-all.js";
export type { FetchInit } from "../jobs/client/fetch-options.js";
export type { ClientOptions } from "../jobs/client/options.js";
export { type Page, pageRules } from "../jobs/client/page-rules.js";
export { RobotsError } from "../jobs/client/robots-error.js";
export type { ReportedResponse, TurnAnswer } from "../jobs/client/scheduled-turns.js";
export type { ListedPage, SitemapOptions } from "../jobs/client/sitemap-entries.js";
export type { Store } from "../jobs/client/store.js";
export type { FailureCode } from "../web/http/unread.js";
export type { PageRules } from "../web/page/page-rules.js";
