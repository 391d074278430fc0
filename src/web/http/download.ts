import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import type { Outcome } from "../../engine/core/types.js";
import { readRobotsBody } from "./body.js";
import { Deadline } from "./deadline.js";
import type { Fetch } from "./fetch-transport.js";
import {
  type HeaderOptions,
  type RequestHeaders,
  requestHeaders,
  withoutCredentials,
} from "./headers.js";
import type { Network } from "./network.js";
import type { AddressRule } from "./private-host.js";
import { follow, getRequest, send } from "./redirect.js";
import { isMissing, NOT_MODIFIED, outcomeOfStatus } from "./status.js";
import type { HttpRequest, Reply } from "./transport.js";
import { HeadersTooLarge, ProxyRefusal, refusalOfProxyOrSite, Unread } from "./unread.js";
import { checkedWebUrl } from "./web-url.js";

export type { Fetch };

/** RFC 9309, section 2.3.1.2. */
const MAX_REDIRECTS = 5;

export type DownloadOptions = HeaderOptions & {
  /** For all redirects and the body together. Default: 10 seconds. */
  timeoutMs?: number;
  /** Aborting rejects with the signal's reason; it says nothing about the site. */
  signal?: AbortSignal;
  /** Default: on Node, a transport that uses proxies and notices cut bodies; elsewhere, `fetch`. */
  fetch?: Fetch;
};

export type Download = {
  /**
   * What is known about the file. Only `file` and `missing` show what crawlers get.
   *
   * - `file`: a 2xx answer with a whole body, which may still be a login page.
   * - `missing`: HTTP 404 or 410, so the site has no file.
   * - `refused`: any other 4xx but 429, a proxy's refusal, headers over our limit, more than
   *   five redirects, or a 3xx with no target. There may be a file, and crawlers may be given it.
   * - `unreachable`: a 5xx, a 429, no answer, a body that is cut or cannot be decoded, or a
   *   redirect to a private address or to no http(s) URL.
   */
  kind: "file" | "missing" | "refused" | "unreachable";
  /**
   * What RFC 9309 makes of it. `missing` and `refused` are both `unavailable`, except that a
   * `failure` is `unreachable`, since no answer of the site was read.
   */
  outcome: Outcome;
  /** The cause, in a few words: `HTTP 403`, `no whole answer within 10 s`. */
  detail: string;
  /** It is empty unless `kind` is `file`. */
  body: Uint8Array;
  /** Every URL that was requested, in order. */
  urls: string[];
  /** The site's last answer, or null if there is a `failure`. */
  response: Pick<Reply, "status" | "headers"> | null;
  /** What kept the site's answer from being read, if anything did. */
  failure: Unread | null;
  /** True where a 304 answered the validators, so that the copy they describe is the file. */
  notModified: boolean;
};

/** What lets a server say that a copy is still good, in place of sending it again. */
export type Validators = {
  /** Where the copy came from, after redirects. */
  url: string;
  etag: string | null;
  lastModified: string | null;
};

/** What the client and the audit add to a plain download. */
type DownloadExtras = {
  validators?: Validators;
  /** See `HttpRequest`. */
  guard?: AddressRule | null;
  network?: Network;
  /** Chooses each request's headers, in place of the options. */
  headersFor?(request: HttpRequest, deadline: Deadline): RequestHeaders | Promise<RequestHeaders>;
};

function robotsUrlOf(anyUrlOfTheSite: string | URL): URL {
  return new URL(ROBOTS_PATH, checkedWebUrl(anyUrlOfTheSite).origin);
}

/**
 * Asks a site for its robots.txt. Whatever the site does is a result. It rejects only at an abort
 * or at a mistake: a wrong argument, a fault in the caller's `fetch`, or a proxy variable that
 * holds no URL, which is an `InputError`.
 */
export async function download(
  anyUrlOfTheSite: string | URL,
  options: DownloadOptions = {},
  { validators, guard = null, network, headersFor }: DownloadExtras = {},
): Promise<Download> {
  const first = { ...getRequest(robotsUrlOf(anyUrlOfTheSite), requestHeaders(options)), guard };
  const deadline = new Deadline(options.timeoutMs, { signal: options.signal });
  const urls: string[] = [];
  const nothing = {
    body: new Uint8Array(),
    urls,
    response: null,
    failure: null,
    notModified: false,
  };

  async function sendHop(request: HttpRequest): Promise<Reply> {
    const { url } = request;
    urls.push(url.href);
    const headers = {
      ...((await headersFor?.(request, deadline)) ?? request.headers),
      ...conditionsFor(url, validators),
    };
    const reply = await send({ ...request, headers }, deadline, options.fetch, network);
    if (reply.status !== 0) return reply;
    // A browser hides where a redirect leads, so there it has to do the following.
    const anywhere = withoutCredentials(first.headers);
    return send({ ...request, headers: anywhere, redirect: "follow" }, deadline, options.fetch);
  }

  try {
    const { hops, reply, detail } = await follow(first, { sendHop, maxRedirects: MAX_REDIRECTS });
    const { status, headers } = reply;
    const outcome = outcomeOfStatus(status);
    const reading =
      outcome === "parsed" ? readRobotsBody(reply.body) : Promise.resolve(nothing.body);
    const body = await reading.finally(reply.close);
    const wasConditional = Object.keys(conditionsFor(hops.at(-1)!, validators)).length > 0;
    const notModified = status === NOT_MODIFIED && wasConditional;
    const kind = notModified ? "file" : kindOf(status, outcome);
    // A refusal would open the whole site, so it counts only where it is surely the site's.
    if (kind === "refused" && reply.proxy === "forward") throw refusalOfProxyOrSite(status);
    return { ...nothing, kind, outcome, detail, body, response: { status, headers }, notModified };
  } catch (failure) {
    options.signal?.throwIfAborted();
    if (!(failure instanceof Unread)) throw failure;
    const mayBeUp = failure instanceof ProxyRefusal || failure instanceof HeadersTooLarge;
    const kind = mayBeUp ? "refused" : "unreachable";
    return { ...nothing, kind, outcome: "unreachable", detail: failure.message, failure };
  } finally {
    deadline.end();
  }
}

function kindOf(status: number, outcome: Outcome): Download["kind"] {
  if (outcome === "unavailable") return isMissing(status) ? "missing" : "refused";
  return outcome === "parsed" ? "file" : "unreachable";
}

/** Validators mean nothing at any other URL: a 304 from there would vouch for the wrong file. */
function conditionsFor(url: URL, validators?: Validators): Record<string, string> {
  if (validators?.url !== url.href) return {};
  const { etag, lastModified } = validators;
  return {
    ...(etag !== null && { "if-none-match": etag }),
    ...(lastModified !== null && { "if-modified-since": lastModified }),
  };
}
