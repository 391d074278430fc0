import type { Verdict } from "../../engine/core/types.js";
import { PrivateAddress } from "../../web/http/private-host.js";
import { type FailureCode, Unread } from "../../web/http/unread.js";
import type { Failure } from "./back-off.js";

type Reason = { verdict: Verdict } | (Failure & { retryAt: number }) | { address: string };

/** Why the client did not request a URL. */
export class RobotsError extends Error {
  override name = "RobotsError";
  /**
   * `disallowed` is the site's answer. `later` means that the URL is worth trying again. `private`
   * means that its address is off the public internet.
   */
  readonly code: "disallowed" | "later" | "private";
  /** The URL that was not requested. After a redirect it is that redirect's target. */
  readonly url: string;
  /** With `disallowed`: the verdict, which names the rule. */
  declare readonly verdict?: Verdict;
  /** With `later`: when to try again, in milliseconds since the epoch. */
  declare readonly retryAt?: number;
  /** With `later`: the failure of an earlier request, where that is the reason. */
  declare readonly cause?: Error & { code: FailureCode };

  constructor(url: string, why: Reason) {
    super(messageOf(url, why));
    this.url = url;
    this.code = "verdict" in why ? "disallowed" : "retryAt" in why ? "later" : "private";
    if ("verdict" in why) this.verdict = why.verdict;
    if ("retryAt" in why) this.retryAt = why.retryAt;
    if ("retryAt" in why && why.code !== undefined)
      this.cause = Object.assign(new TypeError(why.cause), { code: why.code });
  }
}

function messageOf(url: string, why: Reason): string {
  if ("verdict" in why)
    return `robots.txt disallows ${url}${why.verdict.rule ? ` (line ${why.verdict.rule.line})` : ""}.`;
  if ("retryAt" in why)
    return `Try ${url} again at ${new Date(why.retryAt).toISOString()}: ${why.cause}.`;
  return `${url} is at the private address ${why.address}. The client goes there only if allowPrivate admits it, and never from a public site.`;
}

/** An error as callers get it. The global `fetch` reports every failure of the network as a TypeError. */
export function publicError(error: unknown, url: Pick<URL, "href">): unknown {
  if (error instanceof PrivateAddress)
    return new RobotsError(error.url.href, { address: error.address });
  if (!(error instanceof Unread)) return error;
  const failure = new TypeError(`${url.href} could not be read: ${error.message}.`, {
    cause: error,
  });
  return Object.assign(failure, { code: error.code });
}
