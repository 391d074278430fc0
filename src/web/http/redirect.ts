import { platform } from "#transport";
import type { Deadline } from "./deadline.js";
import { type Fetch, fetchTransport } from "./fetch-transport.js";
import { withoutContentHeaders, withoutCredentials } from "./headers.js";
import type { Network } from "./network.js";
import { checkHost, hasPrivateHost, PUBLIC_ONLY } from "./private-host.js";
import type { Bytes, HttpRequest, Reply } from "./transport.js";
import { markProxied, ProxyRefusal, StaleConnection, Unread } from "./unread.js";
import { addressInHeader, webUrl } from "./web-url.js";

/** Google follows this many for a page or a sitemap. */
const MAX_REDIRECTS = 10;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const PROXY_WANTS_LOGIN = 407;

type FollowOptions = {
  /** Makes one request of the chain, usually with `send`. It may wait first, or refuse by throwing. */
  sendHop(request: HttpRequest): Promise<Reply>;
  maxRedirects?: number;
};

export type FinalReply = {
  /** Every URL that was requested, in order. */
  hops: URL[];
  /** The last answer. Whoever gets it must close it. */
  reply: Reply;
  /** That answer in a few words: `HTTP 404`, `more than 5 redirects`. */
  detail: string;
  /** True where the last answer is a redirect past the limit. */
  isPastLimit: boolean;
};

export function getRequest(
  url: URL,
  headers: HttpRequest["headers"],
  publicOnly = false,
): HttpRequest {
  return { url, method: "GET", headers, body: null, guard: publicOnly ? PUBLIC_ONLY : null };
}

/** The redirect loop for robots.txt, sitemaps and pages. It throws `Unread` at a bad target. */
export async function follow(first: HttpRequest, options: FollowOptions): Promise<FinalReply> {
  const { sendHop, maxRedirects = MAX_REDIRECTS } = options;
  const hops: URL[] = [];
  for (let request = first; ; ) {
    checkHost(request.url, request.guard);
    hops.push(request.url);
    const reply = await sendHop(request);
    const words = `HTTP ${reply.status}`;
    if (!REDIRECT_STATUSES.includes(reply.status))
      return { hops, reply, detail: words, isPastLimit: false };
    const location = reply.headerLines?.location?.[0] ?? reply.headers.get("location");
    if (location === null)
      return { hops, reply, detail: `${words} with no Location`, isPastLimit: false };
    if (hops.length > maxRedirects)
      return { hops, reply, detail: `more than ${maxRedirects} redirects`, isPastLimit: true };
    reply.close();
    request = redirected(request, reply, location);
  }
}

function redirected(
  request: HttpRequest,
  { status, isPrivate }: Reply,
  location: string,
): HttpRequest {
  const url = webUrl(addressInHeader(location), request.url);
  if (url === null) throw new Unread("broken", "a redirect leads to no http(s) URL", "redirect");
  const { method } = request;
  const becomesGet = status === 303 ? method !== "HEAD" : status < 303 && method === "POST";
  const headers = becomesGet ? withoutContentHeaders(request.headers) : request.headers;
  return {
    url,
    method: becomesGet ? "GET" : method,
    headers: url.origin === request.url.origin ? headers : withoutCredentials(headers),
    body: becomesGet ? null : request.body,
    guard: isPrivate || hasPrivateHost(request.url) ? request.guard : PUBLIC_ONLY,
  };
}

/** Makes a request with `sendOnce`, and repeats it at once if its connection was stale. */
export function send(...request: Parameters<typeof sendOnce>): Promise<Reply> {
  return retryIfStale(() => sendOnce(...request));
}

export function retryIfStale(attempt: () => Promise<Reply>): Promise<Reply> {
  return attempt().catch((error) =>
    error instanceof StaleConnection ? attempt() : Promise.reject(error),
  );
}

/** Makes one request within a deadline, over the caller's `fetch` or else the platform's transport. */
export async function sendOnce(
  request: HttpRequest,
  deadline: Deadline,
  fetch?: Fetch,
  network?: Network,
): Promise<Reply> {
  const transport = fetch === undefined ? await platform.loadTransport() : fetchTransport(fetch);
  deadline.throwIfStopped();
  const reply = await deadline.waitFor(transport(request, deadline, network));
  if (reply.status !== PROXY_WANTS_LOGIN) return { ...reply, body: within(deadline, reply) };
  reply.close();
  throw new ProxyRefusal(`the proxy answered HTTP ${PROXY_WANTS_LOGIN}`);
}

async function* within(deadline: Deadline, { body, proxy }: Reply): Bytes {
  const chunks = body[Symbol.asyncIterator]();
  try {
    for (;;) {
      // Most pages arrive whole with their headers, and a timer costs more than reading them.
      if (body.hasArrived) deadline.throwIfStopped();
      const { done, value } = await (body.hasArrived
        ? chunks.next()
        : deadline.waitFor(chunks.next()));
      if (done) return;
      deadline.received(value.length);
      yield value;
    }
  } catch (error) {
    throw proxy === undefined ? error : markProxied(error);
  }
}
