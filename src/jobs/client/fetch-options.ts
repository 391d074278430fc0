// The global fetch's arguments. Each of its options is honoured, or else throws.
import { abortable } from "../../web/http/deadline.js";
import { checkedHeaders, type RequestHeaders } from "../../web/http/headers.js";
import type { HttpRequest } from "../../web/http/transport.js";
import { checkedWebUrl, webUrl } from "../../web/http/web-url.js";
import type { RequestOptions } from "./fetcher.js";
import { type Integrity, integrityOf } from "./integrity.js";
import { CLIENT_OPTIONS, limitForCall } from "./options.js";

export type FetchInit = RequestInit & {
  /** In place of `pageTimeoutMs`, for this call. */
  timeoutMs?: number;
  /** In place of the client's, for this call. */
  maxWaitMs?: number;
  /** In place of the client's, for this call. */
  maxBodyBytes?: number;
};

/** What one call of `client.fetch` asks for. */
export type Call = Pick<HttpRequest, "url" | "method" | "body" | "headers"> &
  Pick<Request, "redirect"> & {
    integrity: Integrity | null;
    options: RequestOptions;
    /** Whether the whole body is read before the Response is given. */
    isBuffered?: boolean;
  };

/** Node, Bun, Deno and node-fetch choose a request's connection by these. */
const CONNECTION_OPTIONS = ["dispatcher", "agent", "client", "proxy", "tls", "unix", "ca"];

/** Wrappers of `fetch` pass on names of their own, so only the client's can be known as mistakes. */
const CLIENT_ONLY_OPTIONS = CLIENT_OPTIONS.filter(
  (name) => !["headers", "timeoutMs", "maxWaitMs", "maxBodyBytes"].includes(name),
);

/** No page is cached here, so a mode only tells the caches on the way what to do. */
const CACHE_HEADERS: Record<string, RequestHeaders> = {
  default: {},
  "force-cache": {},
  "no-cache": { "cache-control": "max-age=0" },
  "no-store": { "cache-control": "no-cache", pragma: "no-cache" },
  reload: { "cache-control": "no-cache", pragma: "no-cache" },
};

type Shown = "url" | "origin" | null;

/** How much of a referrer is shown to its own origin, to another, and on a step from https to http. */
const REFERRER_POLICIES: Record<string, [own: Shown, other: Shown, insecure: Shown]> = {
  "no-referrer": [null, null, null],
  "no-referrer-when-downgrade": ["url", "url", null],
  origin: ["origin", "origin", "origin"],
  "origin-when-cross-origin": ["url", "origin", "origin"],
  "same-origin": ["url", null, null],
  "strict-origin": ["origin", "origin", null],
  "strict-origin-when-cross-origin": ["url", "origin", null],
  "unsafe-url": ["url", "url", "url"],
};

export async function callOf(input: string | URL | Request, init: FetchInit): Promise<Call> {
  const given = input instanceof Request ? input : null;
  const url = pageUrl(given?.url ?? String(input));
  checkNotMisplaced(init);
  const option = (name: keyof Request & keyof RequestInit) =>
    (init[name] ?? given?.[name]) as string | undefined;
  const choice = (name: Parameters<typeof option>[0], usual: string, others: string[]): string => {
    const value = option(name) || usual;
    if (value === usual || others.includes(value)) return value;
    throw new TypeError(`client.fetch cannot honour ${name}: ${JSON.stringify(value)}.`);
  };
  choice("mode", "cors", ["no-cors", "navigate"]);
  const cache = choice("cache", "default", Object.keys(CACHE_HEADERS));
  const policy = choice(
    "referrerPolicy",
    "strict-origin-when-cross-origin",
    Object.keys(REFERRER_POLICIES),
  );
  const redirect = choice("redirect", "follow", ["manual", "error"]) as RequestRedirect;
  const signal = (init.signal === undefined ? given?.signal : init.signal) ?? undefined;
  const options: RequestOptions = {
    named: url,
    signal,
    maxRedirects: redirect === "follow" ? undefined : 0,
    timeoutMs: limitForCall("timeoutMs", init.timeoutMs),
    maxWaitMs: limitForCall("maxWaitMs", init.maxWaitMs),
    maxBodyBytes: limitForCall("maxBodyBytes", init.maxBodyBytes),
    omitsCookies: choice("credentials", "include", ["same-origin", "omit"]) === "omit",
    refererFor: refererRule(option("referrer"), policy),
  };
  const integrity = integrityOf(option("integrity"));
  signal?.throwIfAborted();
  const { method, body, headers } = await contentOf(given ?? url, init, signal);
  return {
    url,
    method,
    body,
    headers: { ...CACHE_HEADERS[cache], ...headers },
    redirect,
    integrity,
    options,
  };
}

function checkNotMisplaced(init: FetchInit): void {
  for (const name in init) {
    if ((Reflect.get(init, name) ?? null) === null) continue;
    if (CONNECTION_OPTIONS.includes(name))
      throw new TypeError(
        `client.fetch takes no ${name}. Give createClient a proxy, a ca, or a fetch that uses it.`,
      );
    if (CLIENT_ONLY_OPTIONS.includes(name))
      throw new TypeError(`client.fetch takes no ${name}. Give it to createClient.`);
  }
}

/** A URL as it is requested. Its password would stand in error messages, so it may have none. */
export function pageUrl(given: string | URL): URL {
  const text = String(given);
  const url = checkedWebUrl(text);
  const { username, password } = text.includes("@") ? new URL(text) : url;
  if (username === "" && password === "") return url;
  throw new TypeError("A URL may hold no user name or password. Send an Authorization header.");
}

async function contentOf(
  input: URL | Request,
  { method, body, headers: givenHeaders }: RequestInit,
  signal: AbortSignal | undefined,
): Promise<Pick<Call, "method" | "body" | "headers">> {
  const headers = givenHeaders ? checkedHeaders(givenHeaders) : undefined;
  if (input instanceof URL && (method ?? body) === undefined)
    return { method: "GET", body: null, headers: headers ?? {} };
  // Request is slow, but checks these, and turns every kind of body into bytes and a Content-Type.
  const sending = { method, body, headers, duplex: "half", signal: null };
  const request = new Request(input, sending);
  const content = { method: request.method, body: null, headers: checkedHeaders(request.headers) };
  if (request.body === null) return content;
  // The pipe cancels the caller's stream at an abort. Firefox shows no stream.
  const piped = request.body
    ? new Response(request.body.pipeThrough(new TransformStream(), { signal }))
    : request;
  return { ...content, body: new Uint8Array(await abortable(piped.arrayBuffer(), signal)) };
}

function refererRule(referrer: string | undefined, policy: string): RequestOptions["refererFor"] {
  if (!referrer || referrer === "about:client") return undefined;
  const from = webUrl(String(referrer));
  if (from === null) throw new TypeError("referrer must be an absolute http(s) URL.");
  const [own, other, insecure] = REFERRER_POLICIES[policy]!;
  return (to) => {
    const isDowngrade = from.protocol === "https:" && to.protocol === "http:";
    const shown = to.origin === from.origin ? own : isDowngrade ? insecure : other;
    return shown && (shown === "url" ? from.href : `${from.origin}/`);
  };
}
