// The transport on Node. Unlike the global `fetch`, it tells a cut body from a whole one, keeps a
// header's lines apart, and sees addresses.

import type { Dispatcher } from "undici/index.js";
import type { Deadline } from "../deadline.js";
import type { Network } from "../network.js";
import type { HttpRequest, Reply } from "../transport.js";
import { markProxied, outageFrom, StaleConnection } from "../unread.js";
import { decodedBody } from "./decoding.js";
import { exchange, HungUp } from "./exchange.js";
import { errorOfProxy, proxyFor, proxyLogin, refusedTunnel } from "./proxy.js";
import { isTunnelled, routeFor } from "./route.js";

/** zstd is not asked for, since Node takes half of such a body for the whole. */
const ASKED_FOR = "gzip, br";
/** These are the connection's own. A Host header could also send a proxy to another site. */
const CONNECTION_HEADER =
  /^(?:host|(?:proxy-)?connection|keep-alive|te|transfer-encoding|content-length|upgrade|expect|http2-settings)$/;
/** RFC 9110, section 9.2.2: these do no more when they are sent twice. */
const IDEMPOTENT = ["GET", "HEAD", "OPTIONS", "PUT", "DELETE"];

export async function nodeTransport(
  request: HttpRequest,
  deadline: Deadline,
  network: Network = {},
): Promise<Reply> {
  const proxy = proxyFor(request.url, network);
  const wire = onTheWire(request, proxy);
  deadline.throwIfStopped();
  const route = routeFor(request, proxy, network);
  // Nothing shows whether it is the site or the proxy that stays silent.
  const stopListening = proxy === null ? undefined : deadline.onStop(markProxied);
  try {
    const reply = await exchange(route, wire, deadline);
    if (proxy !== null) reply.proxy = isTunnelled(request.url) ? "tunnel" : "forward";
    const refusal = reply.proxy === "forward" ? errorOfProxy(reply) : null;
    reply.body = decodedBody(reply);
    if (refusal === null) return reply;
    reply.close();
    throw refusal;
  } catch (error) {
    let failure =
      refusedTunnel(error) ?? outageFrom(error, proxy === null ? "" : "through the proxy: ");
    if (error instanceof HungUp && IDEMPOTENT.includes(request.method))
      failure = new StaleConnection(failure.message);
    throw proxy === null ? failure : markProxied(failure);
  } finally {
    stopListening?.();
  }
}

function onTheWire(request: HttpRequest, proxy: URL | null): Dispatcher.DispatchOptions {
  const { url, method, headers: given, body } = request;
  const headers: Record<string, string> = { accept: "*/*" };
  for (const name in given) if (!CONNECTION_HEADER.test(name)) headers[name] = given[name]!;
  // A part of a packed body cannot be unpacked.
  headers["accept-encoding"] = "range" in headers ? "identity" : ASKED_FOR;
  if (proxy !== null && !isTunnelled(url)) {
    Object.assign(headers, { host: url.host }, proxyLogin(proxy));
    return { origin: proxy.origin, path: url.href, method, headers, body };
  }
  // Only the site would read it.
  if ("proxy-authorization" in headers) delete headers["proxy-authorization"];
  // `search` would lose a bare question mark, which a rule can match.
  return { origin: url.origin, path: url.href.slice(url.origin.length), method, headers, body };
}
