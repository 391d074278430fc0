// What a page tells a crawler, joined with what its robots.txt does.
import { namesOfAgent } from "../../engine/core/agent-names.js";
import {
  agentList,
  checkNames,
  describeValue,
  isBytes,
  urlText,
} from "../../engine/core/arguments.js";
import { parse } from "../../engine/core/parse.js";
import type { Robots } from "../../engine/core/robots.js";
import type { Agent, RobotsInput } from "../../engine/core/types.js";
import type { Usage } from "../../engine/core/usage.js";
import { capped, peek } from "../../web/http/body.js";
import { replyFrom } from "../../web/http/fetch-transport.js";
import type { Head } from "../../web/http/transport.js";
import { Unread } from "../../web/http/unread.js";
import { type PageRules, readPageRules } from "../../web/page/page-rules.js";
import { mayBeHtml } from "../../web/page/read-content.js";
import { type GivenHeaders, headOf } from "./given-headers.js";
import type { ClientSettings } from "./options.js";
import { lastingClone, metadataOf } from "./polite-fetch.js";
import { publicError } from "./robots-error.js";
import type { Site } from "./site-cache.js";

/** A page that is already at hand. */
export type Page = { url: string | URL; headers?: GivenHeaders; html?: string | Uint8Array };

/**
 * What a page, and the robots.txt if you have it, tell a crawler. It makes no request.
 *
 * @example
 * ```ts
 * import { pageRules } from "robotspec/client";
 *
 * const html = '<meta name="robots" content="noindex">';
 * console.log(pageRules({ url: "https://example.com/", html }, "MyBot").noindex); // true
 * ```
 */
export function pageRules(page: Page, agent: Agent, robots?: Robots | RobotsInput): PageRules {
  // A Response has a URL and headers too, and its body would go unread.
  if (page?.url === undefined || "bodyUsed" in page)
    throw new TypeError("Pass { url, headers, html }. For a Response, use client.pageRules.");
  const { url, headers, html = "" } = page;
  if (page.html === undefined) checkNames("pageRules", page, ["url", "headers", "html"]);
  if (typeof html !== "string" && !ArrayBuffer.isView(html))
    throw new TypeError(`html must be a string or a Uint8Array, not ${describeValue(html)}.`);
  const head = headOf(headers);
  const usage = robots === undefined ? {} : parsed(robots).forAgent(agent).usage(url);
  try {
    return rulesOf(head, html, agent, usage);
  } catch (error) {
    throw withRules(error, urlText(url), rulesOf(head, "", agent, usage));
  }
}

/** The same for a response. Its body is copied at once, so the caller may read it meanwhile. */
export async function rulesOfResponse(
  response: Response,
  siteOfPage: () => Promise<Site>,
  { agent, maxBodyBytes }: ClientSettings,
): Promise<PageRules> {
  const head = headOfResponse(response);
  const copy = mayBeHtml(head) ? replyFrom(lastingClone(response)) : null;
  let usage: Usage = {};
  try {
    usage = (await siteOfPage()).rules.usage(response.url);
    // A response of the client's has been given its own call's limit.
    const limit = metadataOf.has(response) ? Number.POSITIVE_INFINITY : maxBodyBytes;
    const body = copy && capped(copy.body, limit, "maxBodyBytes");
    const html = body ? (await peek(body, Number.POSITIVE_INFINITY)).opening : "";
    return rulesOf(head, html, agent, usage);
  } catch (error) {
    throw withRules(error, response.url, rulesOf(head, "", agent, usage));
  } finally {
    copy?.close();
  }
}

/** What robots.txt and a response's headers say may be done with it. */
export function usageBeforeBody(response: Response, site: Site, agent: Agent): Usage {
  return rulesOf(headOfResponse(response), "", agent, site.rules.usage(response.url)).usage;
}

function headOfResponse(response: Response): Head {
  return { headers: response.headers, headerLines: metadataOf.get(response)?.headerLines ?? null };
}

function rulesOf(head: Head, html: string | Uint8Array, agent: Agent, usage: Usage): PageRules {
  return readPageRules(head, html, agentList(agent).flatMap(namesOfAgent), usage);
}

function parsed(robots: Robots | RobotsInput): Robots {
  if (typeof robots === "string" || isBytes(robots)) return parse(robots as RobotsInput);
  if (typeof (robots as Robots)?.forAgent === "function") return robots as Robots;
  throw new TypeError(`Pass the robots.txt as text or parsed, not ${describeValue(robots)}.`);
}

/** An unread page may refuse more, so it must not pass. What is known goes with the error. */
function withRules(error: unknown, url: string, rules: PageRules): unknown {
  if (!(error instanceof Unread)) return error;
  return Object.assign(publicError(error, { href: url }) as Error, { rules });
}
