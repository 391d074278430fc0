import { checkNames, describeValue, isListOfStrings } from "../../engine/core/arguments.js";
import type { RobotsInput } from "../../engine/core/types.js";
import { hexOf } from "../../engine/crawlers/rows.js";
import { ParsedFile } from "../../engine/verdicts/parsed-file.js";
import type { ChoiceOptions } from "./choice.js";
import { Enforcement } from "./enforcement.js";
import { DEFAULT_STATUS, isRefusalStatus, REFUSAL, STATUS_RANGE } from "./refusal.js";

export type Refusal = {
  /** The crawler's name. */
  bot: string;
  /** As the request has it: a whole URL, or in the middleware mostly a path. */
  url: string;
  userAgent: string;
  /** The line of the robots.txt that denies it. */
  line: number;
};

export type GuardOptions = ChoiceOptions & {
  /** From 400 to 599. Default: 403. */
  status?: number;
  /** Told of each refusal, before it is sent. */
  onRefuse?(refusal: Refusal): void;
};

type NodeRequest = {
  url?: string;
  originalUrl?: string;
  headers: { "user-agent"?: string; host?: string };
};
type NodeResponse = {
  writeHead(status: number, headers: Record<string, string>): unknown;
  end(body: string): unknown;
};

export type Guard = {
  /** A response that refuses the request, or undefined if it may go on. */
  (request: { url: string; headers: { get(name: string): string | null } }): Response | undefined;
  /** The same, for Express and `node:http`. */
  middleware(request: NodeRequest, response: NodeResponse, next: () => void): void;
};

const BODY = `${REFUSAL}\n`;
const HEADERS = {
  "content-type": "text/plain; charset=utf-8",
  "content-length": String(BODY.length),
  "cache-control": "no-store",
};

/**
 * Refuses what a robots.txt forbids. Throws if the text is not a robots.txt.
 *
 * @example
 * ```ts
 * import { createGuard } from "robotspec/guard";
 *
 * const guard = createGuard("User-agent: GPTBot\nDisallow: /shop/");
 * const headers = { "user-agent": "GPTBot/1.2" };
 * guard(new Request("https://example.com/shop/", { headers }))?.status; // => 403
 * guard(new Request("https://example.com/blog/", { headers })); // => undefined
 * ```
 */
export function createGuard(robotsTxt: RobotsInput, options: GuardOptions = {}): Guard {
  checkOptions(options);
  const { status = DEFAULT_STATUS, onRefuse } = options;
  const file = new ParsedFile(robotsTxt);
  const enforcement = new Enforcement(file, options);

  const refuses = (
    userAgent: string,
    urlOf: () => string,
    hostOf: () => string | null | undefined,
  ): boolean => {
    const crawler = enforcement.crawlerOf(userAgent);
    if (crawler === undefined) return false;
    const url = urlOf();
    const line = enforcement.refusingLine(crawler, url, hostOf());
    if (line !== undefined) onRefuse?.({ bot: crawler.name, url, userAgent, line });
    return line !== undefined;
  };

  const guard: Guard = (request) =>
    refuses(
      request.headers.get("user-agent") ?? "",
      () => request.url,
      () => request.headers.get("host"),
    )
      ? new Response(BODY, { status, headers: HEADERS })
      : undefined;
  guard.middleware = (request, response, next) => {
    if (
      !refuses(
        request.headers["user-agent"] ?? "",
        () => targetOf(request),
        () => request.headers.host,
      )
    )
      return next();
    response.writeHead(status, HEADERS);
    response.end(BODY);
  };
  return guard;
}

/** Express cuts the mount path off `url`. Node gives each byte of a target as a character. */
function targetOf({ originalUrl, url = "/" }: NodeRequest): string {
  return (originalUrl ?? url).replace(/[\x80-\xff]/g, (byte) => `%${hexOf(byte.charCodeAt(0))}`);
}

function checkOptions(options: GuardOptions): void {
  checkNames("createGuard", options, ["bots", "alsoBots", "exceptBots", "status", "onRefuse"]);
  const { bots, alsoBots, exceptBots, status, onRefuse } = options;
  if (![bots, alsoBots, exceptBots].every((list) => list === undefined || isListOfStrings(list)))
    throw new TypeError(
      'bots, alsoBots and exceptBots must be lists, such as ["category:ai-training"].',
    );
  if (status !== undefined && !isRefusalStatus(status))
    throw new TypeError(`status must be ${STATUS_RANGE}.`);
  if (onRefuse !== undefined && typeof onRefuse !== "function")
    throw new TypeError(`onRefuse must be a function, not ${describeValue(onRefuse)}.`);
}
