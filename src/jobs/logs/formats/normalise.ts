// What some formats do to their values, beyond where they put them.

import { identify } from "../../../engine/crawlers/user-agent.js";
import type { LogRecord } from "./record.js";

const IP_ADDRESS = /^(?:[\d.]+|[\da-f]*:[\da-f]*:[\da-f:.]*),?$/i;
const HOST_FIELD = /(?:^| )(?:\w*host[=:])?"?((?:[\w-]+\.)+[a-z]{2,}(?::\d+)?)"?(?= |$)/i;
const FORWARDED_FIELD = /(?:^| )(?:\w*(?:xff|for)[=:])?"([\da-f]*[.:][\da-f]+[.:][\da-f.:, ]+)"/i;
const LONGEST_REST = 1000;

/** Hosting firms add the host and X-Forwarded-For to this format, each in a place of its own. */
export function normaliseCombined(record: LogRecord): void {
  const { opening, rest, host } = record;
  if (rest !== undefined || host !== undefined) {
    const others = `${host ?? ""}${rest ?? ""}`.slice(0, LONGEST_REST);
    record.host = HOST_FIELD.exec(others)?.[1];
    record.forwarded = FORWARDED_FIELD.exec(others)?.[1];
  }
  if (opening === undefined) return;
  const [leadingHost, own] = hostAndAddress(opening.split(" "));
  record.host = leadingHost ?? record.host;
  record.address = own;
}

/** The fields before the time end in an identity and a user. A host may stand before the address. */
function hostAndAddress(fields: readonly string[]): [host: string | undefined, address: string] {
  const identityAt = fields.indexOf("-", 1);
  const at = identityAt < 0 ? Math.max(fields.length - 3, 0) : identityAt - 1;
  // A list of addresses is an X-Forwarded-For header, whose last one the nearest proxy wrote.
  const before = fields.slice(0, at).findLast((field) => !field.endsWith(","));
  const inPlaceOfIdentity = identityAt < 0 ? HOST_FIELD.exec(fields[1] ?? "")?.[1] : undefined;
  if (at === 1 && IP_ADDRESS.test(fields[0]!) && HOST_FIELD.test(fields[1]!))
    return [fields[1], fields[0]!];
  // A prefix of some other program ends in a mark.
  return [/[:|\]]$/.test(before ?? "") ? undefined : (before ?? inPlaceOfIdentity), fields[at]!];
}

const HEADER_SHAPES = {
  forwarded: /^[\da-f]*[.:][\da-f]*[.:][\da-f.:, ]*\d[a-f]*$/i,
  referer: /^[a-z-]+:\/\/\S*$/i,
  host: /^(?:(?:[\w-]+\.)+[a-z]{2,}|localhost)(?::\d+)?$/i,
};

function looksLikeOtherHeader(text: string): boolean {
  return Object.values(HEADER_SHAPES).some((shape) => shape.test(text.slice(0, LONGEST_REST)));
}

/** Some crawlers send only their site's name, such as `panscient.com`. */
function namesCrawler(text: string): boolean {
  const start = text.slice(0, LONGEST_REST);
  return /^[\w.-]*(?:bot|crawler|spider)\b/i.test(start) || identify(start) !== undefined;
}

/** Whether this could be a User-Agent, and is not plainly the value of another header. */
export function mayBeAgent(text: string): boolean {
  return !looksLikeOtherHeader(text) || namesCrawler(text);
}

/** HAProxy logs the captured headers without their names, so each is known by its shape. */
export function normaliseHaproxy(record: LogRecord): void {
  const headers = record.agent?.split("|") ?? [];
  const others = headers
    .filter((header) => !looksLikeOtherHeader(header))
    .sort((a, b) => b.length - a.length);
  record.agent =
    others.find((header) => /^[^/]*\/v?\d|bot|spider/i.test(header)) ??
    headers.find((header) => identify(header.slice(0, LONGEST_REST))) ??
    others[0];
  for (const field of ["forwarded", "referer", "host"] as const)
    record[field] = headers.find(
      (header) => header !== record.agent && HEADER_SHAPES[field].test(header),
    );
}

/** Azure App Service, and IIS as a proxy, add these to the query that they log. No client sent them. */
const ADDED_BY_IIS = /(?:^|&)(?:X-ARR-LOG-ID|X-ARR-CACHE-HIT|SERVER-ROUTED|SERVER-STATUS)=[^&]*/g;

/** IIS writes a space as `+`. Where a space is `%20`, a plus is itself. */
export function normaliseW3c(record: LogRecord): void {
  const { agent, query } = record;
  if (query?.includes("X-ARR-")) record.query = query.replace(ADDED_BY_IIS, "").replace(/^&/, "");
  record.agent = agent?.replace(/ |%(?:25)?20/.test(agent) ? /%(?:25)?20/g : /\+/g, " ");
}

export function normaliseCloudFront(record: LogRecord): void {
  normaliseW3c(record);
  // It escapes a URL's own percent signs once more, and also its tildes and brackets.
  for (const field of ["path", "query"] as const)
    record[field] = record[field]?.replace(
      /%(?:7E|5B|5D|25(?=[\dA-Fa-f]{2}))/g,
      decodeURIComponent,
    );
}
