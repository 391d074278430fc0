// The probe's requests. They go one at a time, and an outage ends them.

import { InputError } from "../../engine/diagnostics/input-error.js";
import { isChallenge } from "../../web/http/challenge.js";
import { TOO_MANY_REQUESTS } from "../../web/http/status.js";
import type { Reply } from "../../web/http/transport.js";
import { Unread } from "../../web/http/unread.js";
import { addressInHeader, webUrl } from "../../web/http/web-url.js";
import type { LiveSite } from "../audit/live-site.js";
import { ID_HEADER } from "../enforce/refusal.js";

/** The last answer to a request, and the URL that gave it. */
export type ProbeAnswer = Pick<Reply, "status" | "headers"> & { url: URL };

export const BROWSER =
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";

/** These say that there is no such page, and turn nobody away. */
const NO_SUCH_PAGE = [400, 404, 405, 410];

/** Throws at an outage, which neither passes nor fails the policy. */
export async function ask(
  site: LiveSite,
  url: URL,
  userAgent: string,
  isFollowed: (target: URL) => boolean,
  readBody?: (reply: Reply, url: URL) => Promise<void>,
): Promise<ProbeAnswer> {
  try {
    const answer = await site.requester.head(url, userAgent, isFollowed, readBody);
    if (answer.status !== TOO_MANY_REQUESTS || answer.headers.has(ID_HEADER)) return answer;
    throw new Unread("outage", "the site asks for fewer requests (HTTP 429)");
  } catch (error) {
    if (!(error instanceof Unread)) throw error;
    throw new InputError(`${url.href} could not be probed: ${error.message}.`);
  }
}

export function isServed(answer: ProbeAnswer): boolean {
  return answer.status >= 200 && answer.status < 300 && !isTurnedAway(answer);
}

export function isTurnedAway(answer: Pick<Reply, "status" | "headers">): boolean {
  const { status, headers } = answer;
  const isRefusal = status >= 400 && !NO_SUCH_PAGE.includes(status);
  return isRefusal || isChallenge(answer) || headers.has(ID_HEADER);
}

/** Where an answer leads, if it is a redirect that was not followed. */
export function redirectTarget({ status, headers, url }: ProbeAnswer): URL | null {
  const location = status >= 300 && status < 400 ? headers.get("location") : null;
  return location === null ? null : webUrl(addressInHeader(location), url);
}

export function answerWords(answer: ProbeAnswer): string {
  if (isChallenge(answer)) return "a firewall's challenge";
  const target = redirectTarget(answer);
  return target === null ? `HTTP ${answer.status}` : `a redirect to ${target.href}`;
}

export function pathOf({ pathname, search }: URL): string {
  return pathname + search;
}
