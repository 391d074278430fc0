import { namesOfAgent } from "../../engine/core/agent-names.js";
import {
  checkedLimit,
  checkNames,
  describeValue,
  isListOfStrings,
} from "../../engine/core/arguments.js";
import type { Agent, ParseOptions } from "../../engine/core/types.js";
import { DEFAULT_TIMEOUT_MS, type Deadline, LONGEST_TIMER_MS } from "../../web/http/deadline.js";
import type { Fetch } from "../../web/http/download.js";
import { checkedHeaders, type RequestHeaders, requestHeaders } from "../../web/http/headers.js";
import { type Network, type NetworkOptions, networkOf } from "../../web/http/network.js";
import { type AddressRule, guardAdmitting, PUBLIC_ONLY } from "../../web/http/private-host.js";
import type { HttpRequest } from "../../web/http/transport.js";
import type { CookieJar } from "./cookies.js";
import { LONGEST_FRESH_MS } from "./freshness.js";
import type { Store } from "./store.js";

type MoreHeaders = Readonly<Record<string, string>> | Headers | undefined;

export type ClientOptions = Pick<ParseOptions, "dialect" | "precedence"> &
  NetworkOptions & {
    /** Whose rules to obey. */
    agent: Agent;
    /** The User-Agent header. Default: `agent`, or the first of a list. */
    userAgent?: string;
    /** More request headers. Those that could be credentials go only to origins that you name. */
    headers?: Readonly<Record<string, string>>;
    /** Adds headers to one request. It is called for each: robots.txt, sitemaps, and every redirect. */
    headersFor?: (request: { url: string; method: string }) => MoreHeaders | Promise<MoreHeaders>;
    /** Keeps the cookies of pages and sitemaps, as a tough-cookie `CookieJar` does. Default: none. */
    cookieJar?: CookieJar;
    /** The private addresses that may be requested: all, or these hosts and ranges. Default: none. */
    allowPrivate?: boolean | readonly string[];
    /** The most that a body may hold once it is unpacked. Default: 100 MiB. */
    maxBodyBytes?: number;
    /** Carries every request. Default: on Node, our own transport; elsewhere, the global `fetch`. */
    fetch?: Fetch;
    /** For one robots.txt, with its redirects. Default: 10 seconds. */
    timeoutMs?: number;
    /** For one page or sitemap, not counting the wait for its turn. Default: 30 seconds. */
    pageTimeoutMs?: number;
    /** A turn that is further away than this is not waited for. Default: 1 minute. */
    maxWaitMs?: number;
    /** How many requests may be in flight at an origin that asks for no Crawl-delay. Default: 1. */
    maxRequestsPerOrigin?: number;
    /** URLs with one key share their turns. Default: the origin, with a host's http and https as one. */
    paceBy?: (url: URL) => string;
    /** Any Keyv, to share files between clients. One on Redis shares pacing too. Default: memory only. */
    store?: Store;
    /** For one read or write of the store. Default: half a second. */
    storeTimeoutMs?: number;
    /** Hears of the store's failures, and of a store that cannot share turns. */
    onStoreError?: (error: unknown) => void;
    /** The estimated size at which the least recently used sites leave memory. Default: 64 MiB. */
    maxMemoryBytes?: number;
    /** A copy is fresh for this long, whatever Cache-Control says. Default: 1 second. */
    minFreshMs?: number;
    /** The gap between turns where a site asks for less, or for none. Default: half a second. */
    minCrawlDelayMs?: number;
    /** The longest Crawl-delay that is obeyed in full. Default: no limit. */
    maxCrawlDelayMs?: number;
    /** The clock, in milliseconds since the epoch. Default: `Date.now`. */
    now?: () => number;
  };

/** No crawl lasts this long, and a time that is so far ahead is still a valid date. */
const CENTURY_MS = 100 * 365 * 24 * 60 * 60 * 1000;

export const USUAL_MAX_WAIT_MS = 60_000;

const LIMITS = {
  pageTimeoutMs: { usual: 30_000, least: 1, most: LONGEST_TIMER_MS },
  maxWaitMs: { usual: USUAL_MAX_WAIT_MS, least: 0, most: Number.POSITIVE_INFINITY },
  maxRequestsPerOrigin: { usual: 1, least: 1, most: Number.MAX_SAFE_INTEGER },
  timeoutMs: { usual: DEFAULT_TIMEOUT_MS, least: 1, most: LONGEST_TIMER_MS },
  storeTimeoutMs: { usual: 500, least: 1, most: LONGEST_TIMER_MS },
  maxMemoryBytes: { usual: 64 * 2 ** 20, least: 1, most: Number.MAX_SAFE_INTEGER },
  maxBodyBytes: { usual: 100 * 2 ** 20, least: 1, most: Number.MAX_SAFE_INTEGER },
  minFreshMs: { usual: 1000, least: 0, most: LONGEST_FRESH_MS },
  minCrawlDelayMs: { usual: 500, least: 0, most: LONGEST_TIMER_MS },
  maxCrawlDelayMs: { usual: CENTURY_MS, least: 0, most: CENTURY_MS },
};

const CALLBACKS = ["headersFor", "paceBy", "onStoreError", "now"] as const;
const OTHERS = [
  "agent",
  "userAgent",
  "headers",
  "fetch",
  "cookieJar",
  "proxy",
  "ca",
  "allowPrivate",
  "store",
  "dialect",
  "precedence",
];

export const CLIENT_OPTIONS: readonly string[] = [...OTHERS, ...CALLBACKS, ...Object.keys(LIMITS)];

export type ClientSettings = Record<keyof typeof LIMITS, number> &
  Pick<ClientOptions, "agent" | "store" | "onStoreError" | "fetch" | "cookieJar"> & {
    parsing: ParseOptions;
    headers: RequestHeaders;
    /** A request's headers with those of the `headersFor` option, where there is one. */
    headersFor?(request: HttpRequest, deadline: Deadline): Promise<RequestHeaders>;
    /** The key of the turns that a URL takes. */
    paceKeyOf(url: URL): string;
    guard: AddressRule | null;
    network: Network | undefined;
    now: () => number;
  };

/** Fills in the defaults. A mistake throws here, since later it would pass for an outage. */
export function settingsOf(options: ClientOptions): ClientSettings {
  const names: unknown[] = [options?.agent].flat();
  if (names.length === 0 || !names.every(isName)) {
    throw new TypeError('Name your crawler, as in createClient({ agent: "MyBot" }).');
  }
  // This throws at a policy's selector, which no file can address.
  for (const name of names) namesOfAgent(name);
  checkNames("createClient", options, CLIENT_OPTIONS);
  for (const name of CALLBACKS) {
    if (options[name] !== undefined && !isFunction(options[name]))
      throw new TypeError(`${name} must be a function, not ${describeValue(options[name])}.`);
  }
  const { agent, store, onStoreError, dialect, precedence, headers, headersFor, fetch } = options;
  if (store !== undefined && !isStore(store)) {
    throw new TypeError("store must be a Keyv, or have its get, set and delete methods.");
  }
  const { cookieJar } = options;
  if (
    cookieJar !== undefined &&
    ![cookieJar?.getCookieString, cookieJar?.setCookie].every(isFunction)
  )
    throw new TypeError(
      "cookieJar must have tough-cookie's getCookieString and setCookie methods.",
    );
  const network = networkOf(options);
  if (network !== undefined && fetch !== undefined)
    throw new TypeError("proxy and ca have no effect on a fetch of your own. Set them up in that.");
  if (isFunction(headers) || Object.values(headers ?? {}).some(isFunction))
    throw new TypeError(
      "headers must hold text. To work headers out for each request, use headersFor.",
    );
  const userAgent = options.userAgent ?? checkedHeaders(headers)["user-agent"] ?? names[0];
  return {
    ...limitsOf(options),
    agent,
    store,
    onStoreError,
    fetch,
    network,
    cookieJar,
    headers: requestHeaders({ userAgent, headers }),
    headersFor:
      headersFor &&
      (async ({ url, method, headers }, deadline) => {
        const more = await deadline.waitFor(Promise.resolve(headersFor({ url: url.href, method })));
        return { ...headers, ...checkedHeaders(more, "The result of headersFor") };
      }),
    paceKeyOf: options.paceBy === undefined ? usualPaceKey : checkedPaceBy(options.paceBy),
    guard: guardOf(options.allowPrivate ?? false),
    parsing: { dialect, precedence },
    now: options.now ?? (() => Date.now()),
  };
}

/** On their default ports, a host's http and https are nearly always one server. */
function usualPaceKey({ port, hostname, origin }: URL): string {
  return port === "" ? `https://${hostname}` : origin;
}

function checkedPaceBy(paceBy: (url: URL) => unknown): (url: URL) => string {
  return (url) => {
    const key = paceBy(new URL(url));
    if (isName(key)) return key;
    throw new TypeError(
      `paceBy must give text that is not empty, such as url.hostname. For ${url.origin} it gave ${describeValue(key)}.`,
    );
  };
}

function guardOf(allowPrivate: unknown): AddressRule | null {
  if (typeof allowPrivate === "boolean") return allowPrivate ? null : PUBLIC_ONLY;
  if (isListOfStrings(allowPrivate)) return guardAdmitting(allowPrivate);
  throw new TypeError('allowPrivate must be true, or a list such as ["localhost", "10.0.0.0/8"].');
}

function limitsOf(options: ClientOptions): Record<keyof typeof LIMITS, number> {
  const limits = Object.entries(LIMITS).map(([name, { usual, least, most }]) => {
    const value = options[name as keyof typeof LIMITS] ?? usual;
    return [name, Math.min(checkedLimit(name, value, least), most)];
  });
  return Object.fromEntries(limits);
}

/** A client's limit that one call replaces, or undefined where the call leaves it alone. */
export function limitForCall(
  name: "timeoutMs" | "maxWaitMs" | "maxBodyBytes",
  value: unknown,
): number | undefined {
  return value === undefined ? undefined : checkedLimit(name, value, LIMITS[name].least);
}

function isName(name: unknown): name is string {
  return typeof name === "string" && name.trim() !== "";
}

function isStore(store: Partial<Store> | null): boolean {
  return [store?.get, store?.set, store?.delete].every(isFunction);
}

function isFunction(value: unknown): boolean {
  return typeof value === "function";
}
