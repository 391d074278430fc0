import { checkedHeaders, type RequestHeaders } from "../../web/http/headers.js";
import type { HttpRequest } from "../../web/http/transport.js";

/** The strictest `SameSite` of the cookies that may go with a request. */
type SameSiteContext = "strict" | "lax" | "none";

/** The part of tough-cookie's `CookieJar` that the client uses. */
export type CookieJar = {
  getCookieString(
    url: string,
    options: { sameSiteContext: SameSiteContext },
  ): string | Promise<string>;
  setCookie(line: string, url: string): unknown;
};

/** Subdomains count as other sites, since only a list of public suffixes could tell which are not. */
export function isSameSite(one: URL, other: URL): boolean {
  return one.hostname.replace(/^www\./, "") === other.hostname.replace(/^www\./, "");
}

/**
 * The jar's cookies for a URL go after any that the caller gave. Where another site led to the URL,
 * it gets those that a browser would send after a click on that site.
 */
export async function withCookies(
  { url, method, headers }: HttpRequest,
  jar: CookieJar,
  isCrossSite: boolean,
): Promise<RequestHeaders> {
  const isSafe = method === "GET" || method === "HEAD";
  const sameSiteContext = isCrossSite ? (isSafe ? "lax" : "none") : "strict";
  const kept = await jar.getCookieString(url.href, { sameSiteContext });
  if (!kept) return headers;
  const cookie = headers.cookie ? `${headers.cookie}; ${kept}` : kept;
  return { ...headers, ...checkedHeaders({ cookie }) };
}

export async function keepCookies(headers: Headers, jar: CookieJar, url: URL): Promise<void> {
  for (const line of headers.getSetCookie()) {
    try {
      await jar.setCookie(line, url.href);
    } catch {
      // A jar throws at a cookie that is malformed or for another site, which a browser ignores.
    }
  }
}
