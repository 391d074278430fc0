import { checkedLimit, checkNames } from "../../engine/core/arguments.js";
import { PARSE_OPTIONS, robotsFor } from "../../engine/core/parse.js";
import type { Robots } from "../../engine/core/robots.js";
import type { Agent, ParseOptions } from "../../engine/core/types.js";
import { readRobotsBody } from "./body.js";
import { type DownloadOptions, download } from "./download.js";
import { type FetchResponse, isResponse, replyFrom } from "./fetch-transport.js";
import { outcomeOfGivenStatus } from "./status.js";
import { Unread } from "./unread.js";

export type FetchOptions = DownloadOptions & ParseOptions;

/** Reads at most 500 KiB of a response to `/robots.txt`. A body that breaks off denies everything. */
export async function fromResponse(
  response: FetchResponse,
  options?: ParseOptions,
): Promise<Robots> {
  if (!isResponse(response)) {
    throw new TypeError(
      "fromResponse takes a Response, as in fromResponse(await fetch(url)). For a status and a body, use fromStatus(status, body).",
    );
  }
  checkNames("fromResponse", options, PARSE_OPTIONS);
  const { status, body, close } = replyFrom(response);
  const outcome = outcomeOfGivenStatus(status);
  try {
    return robotsFor(outcome, outcome === "parsed" ? await readRobotsBody(body) : "", options);
  } catch (error) {
    if (error instanceof Unread) return robotsFor("unreachable", "", options);
    throw error;
  } finally {
    close();
  }
}

/** Fetches the robots.txt of the site that a URL belongs to. */
export async function fetchRobots(
  anyUrlOfTheSite: string | URL,
  options?: FetchOptions,
): Promise<Robots> {
  return downloadAndParse("fetchRobots", anyUrlOfTheSite, options);
}

/** Fetches the site's robots.txt and asks it about this one URL. Nothing is cached. */
export async function canFetch(
  url: string | URL,
  agent: Agent,
  options?: FetchOptions,
): Promise<boolean> {
  return (await downloadAndParse("canFetch", url, options)).isAllowed(url, agent);
}

async function downloadAndParse(
  call: string,
  url: string | URL,
  options?: FetchOptions,
): Promise<Robots> {
  checkNames(call, options, [
    ...PARSE_OPTIONS,
    "userAgent",
    "headers",
    "timeoutMs",
    "signal",
    "fetch",
  ]);
  checkedLimit("timeoutMs", options?.timeoutMs ?? 1, 1);
  const { outcome, body } = await download(url, options);
  return robotsFor(outcome, body, options);
}
