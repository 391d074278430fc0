import { checkNames, checkRobotsInput } from "../../engine/core/arguments.js";
import { PARSE_OPTIONS, robotsFor } from "../../engine/core/parse.js";
import type { Robots } from "../../engine/core/robots.js";
import type { Outcome, ParseOptions, RobotsInput } from "../../engine/core/types.js";
import { Unread } from "./unread.js";

export const NOT_MODIFIED = 304;
export const TOO_MANY_REQUESTS = 429;

/** These are successes, but they bring no content or only a part of it. */
const NOT_A_WHOLE_DOCUMENT = [204, 205, 206];

/** RFC 9309, section 2.3.1. A redirect counts as one that could be followed no further. */
export function outcomeOfStatus(status: number): Outcome {
  if (status >= 200 && status < 300) return "parsed";
  const isLasting = status >= 300 && status < 500 && status !== TOO_MANY_REQUESTS;
  return isLasting ? "unavailable" : "unreachable";
}

/** The same for an answer that a caller got. The file may lie behind a redirect that they did not follow. */
export function outcomeOfGivenStatus(status: number): Outcome {
  return status >= 300 && status < 400 ? "unreachable" : outcomeOfStatus(status);
}

/** What an HTTP answer to `/robots.txt` means for a crawler. */
export function fromStatus(
  status: number,
  body?: RobotsInput | null,
  options?: ParseOptions,
): Robots {
  if (!Number.isInteger(status)) {
    throw new TypeError(
      "fromStatus takes the status as a number, as in fromStatus(200, text). For a Response, use fromResponse(response).",
    );
  }
  checkNames("fromStatus", options, PARSE_OPTIONS);
  checkRobotsInput(body ?? "");
  return robotsFor(outcomeOfGivenStatus(status), body ?? "", options);
}

/** Only these two statuses show that there is no such file. */
export function isMissing(status: number): boolean {
  return status === 404 || status === 410;
}

/** Why an answer holds no page or sitemap to read, or null if it holds one. */
export function unreadByStatus(status: number, detail: string): Unread | null {
  if (NOT_A_WHOLE_DOCUMENT.includes(status))
    return new Unread("broken", `${detail}, which brings no whole document`);
  const outcome = outcomeOfStatus(status);
  if (outcome === "parsed") return null;
  if (outcome === "unreachable") return new Unread("outage", detail);
  return new Unread(isMissing(status) ? "missing" : "broken", detail);
}
