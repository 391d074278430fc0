import { isChallenge } from "../../web/http/challenge.js";
import { TOO_MANY_REQUESTS } from "../../web/http/status.js";
import type { Head } from "../../web/http/transport.js";
import { type FailureCode, Unread } from "../../web/http/unread.js";
import { httpDate } from "./freshness.js";

const HOUR_MS = 60 * 60 * 1000;
const FIRST_BACK_OFF_MS = 5000;
/** A site that does not ask for a pause may only have one broken page, so its first one is short. */
const FIRST_UNASKED_BACK_OFF_MS = 1000;
const LONGEST_BACK_OFF_MS = HOUR_MS;
/** While robots.txt is unreachable a whole site may be closed, so it is tried again sooner. */
const LONGEST_RETRY_AFTER_MS = { robots: 6 * HOUR_MS, page: 7 * 24 * HOUR_MS };
const REQUEST_TIMEOUT = 408;
const SERVICE_UNAVAILABLE = 503;
/** The comma between a header's joined lines, which is not the one after a date's weekday. */
const BETWEEN_LINES = /(?<!\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}),/i;

/** What went wrong, in a few words. It has a `code` where a request failed, and none for an HTTP status. */
export type Failure = { cause: string; code?: FailureCode };

/** A failure that calls for a pause, whose length depends on how many there have been in a row. */
export type Backoff = Failure & {
  pauseMs(failures: number): number;
  /** True where the fault may lie with this worker's proxy, so that other workers should go on. */
  isLocal?: boolean;
};

/** How a request went. Null says nothing either way, as after an abort. */
export type RequestResult = Backoff | "answered" | null;

type AnswerHead = Pick<Head, "headers"> & { status: number };

/** A caller's request that got no answer. One alone may have been their own abort. */
export const NO_ANSWER: Backoff = {
  cause: "requests that got no answer",
  pauseMs: (failures) => (failures > 1 ? backOffMs(failures, FIRST_UNASKED_BACK_OFF_MS) : 0),
};

/** How long an error's Retry-After asks to be left alone, or 0. Of several, the longest holds. */
export function retryAfterMs(answer: AnswerHead, now: number, of: "robots" | "page"): number {
  if (answer.status < 400 && !isChallenge(answer)) return 0;
  const asked = (answer.headers.get("retry-after") ?? "").split(BETWEEN_LINES).map((line) => {
    const text = line.trim();
    return /^\d+(?:\.\d+)?$/.test(text) ? Number(text) * 1000 : (httpDate(text) ?? now) - now;
  });
  return Math.min(Math.ceil(Math.max(0, ...asked)), LONGEST_RETRY_AFTER_MS[of]);
}

/** What a page's answer means for the requests after it. */
export function resultOfPage(answer: AnswerHead, now: number): Backoff | "answered" {
  const { status } = answer;
  const isChallenged = isChallenge(answer);
  if (status < 400 && !isChallenged) return "answered";
  const askedMs = retryAfterMs(answer, now, "page");
  const isAsked = status === TOO_MANY_REQUESTS || status === SERVICE_UNAVAILABLE;
  const isOverloaded = isAsked || isChallenged || status >= 500 || status === REQUEST_TIMEOUT;
  if (!isOverloaded && askedMs === 0) return "answered";
  const firstMs = isAsked ? FIRST_BACK_OFF_MS : FIRST_UNASKED_BACK_OFF_MS;
  return {
    cause: `HTTP ${status}${isChallenged ? ", with a firewall's challenge" : ""}`,
    pauseMs: (failures) => askedMs || backOffMs(failures, firstMs),
  };
}

/** The same for a request or a body that threw. */
export function resultOfError(error: unknown): Backoff | null {
  if (!(error instanceof Unread) || error.cause !== "outage") return null;
  return {
    cause: `a failed request (${error.message})`,
    code: error.code,
    isLocal: error.isProxied,
    pauseMs: (failures) => backOffMs(failures, FIRST_UNASKED_BACK_OFF_MS),
  };
}

export function backOffMs(failures: number, firstMs = FIRST_BACK_OFF_MS): number {
  return Math.min(firstMs * 2 ** (failures - 1), LONGEST_BACK_OFF_MS);
}
