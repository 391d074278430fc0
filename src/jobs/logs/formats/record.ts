// The fields that every log format is described in, and the request that they make together.

import { hostIn, type LogRequest } from "../request.js";
import { timeOf } from "../time.js";

/** The names that `--log-field` takes. */
export const FIELDS = [
  "time",
  "date",
  "request",
  "url",
  "path",
  "query",
  "status",
  "bytes",
  "agent",
  "referer",
  "host",
  "address",
  "forwarded",
  "id",
] as const;

export type Field = (typeof FIELDS)[number];

/** For each field, the keys that may hold it, with the most exact first. */
export type Keys = Partial<Record<Field, readonly string[]>>;

export type LogFormat = {
  name: string;
  /** How to make the server record the User-Agent. */
  hint?: string;
  /** What a report must say of any log in this format. */
  caveat?: string;
  /** For a log of text: the lines that it may have, as `--log-format` takes them. */
  lines?: readonly string[];
  /** For a log of JSON or of named columns: its keys, as `--log-field` takes them. */
  keys?: Keys;
  /** A record is in this format if it has all the keys of one of these lists. */
  signs?: readonly (readonly string[])[];
  /** Tells a request from the other records that the vendor writes with the same keys. */
  isRequest?(valueAt: (key: string) => string | undefined): boolean;
  /** Undoes what this vendor does to its values. */
  normalise?(record: LogRecord): void;
};

/** One line's values as they were written. A field that the line does not have is undefined. */
export type LogRecord = Record<Field, string | undefined> & {
  format: LogFormat;
  /** What stands before and after the fields that the format names. */
  opening: string | undefined;
  rest: string | undefined;
};

/**
 * Gives null for a line that is not its own. For one that holds no request it gives the text that
 * the line carries, which may be another program's line, or empty.
 */
export type Layout = (line: string) => LogRecord | string | null;

export function recordOf(
  format: LogFormat,
  textOf: (field: Field) => string | undefined,
): LogRecord {
  const record = { format, opening: undefined, rest: undefined } as LogRecord;
  for (const field of FIELDS) record[field] = textOf(field);
  return record;
}

export function hasTarget({ url, request, path }: LogRecord): boolean {
  return (url ?? request ?? path) !== undefined;
}

const SLASH = 47;
const ORIGIN = /^[a-z][a-z\d]*:\/\/[^/?]*/i;
/** Some exports write a URL as `example.com/a`. */
const BARE_HOST = /^[\w-]+\.[\w.-]+(?::\d+)?(?=\/)/;

export function requestOf(record: LogRecord): LogRequest {
  const { date, time, status, bytes, agent, referer } = record;
  const target = targetOf(record);
  const request: LogRequest = {
    time: timeOf(date !== undefined && time?.[2] === ":" ? `${date} ${time}` : (time ?? date)),
    path: target,
    hasQuery: target.includes("?"),
    status: wholeNumber(status ?? ""),
    bytes: bytes === undefined ? null : wholeNumber(bytes),
    userAgent: agent === undefined ? null : given(agent),
    referer: referer === undefined ? null : given(referer),
    host: hostIn(record.host),
    isHostLogged: false,
    address: record.address ?? "",
    forwardedFor: given(record.forwarded) || null,
  };
  request.isHostLogged = request.host !== null && !record.rest?.includes(`"${record.host}"`);
  if (target.charCodeAt(0) === SLASH) return request;
  // A request may name a whole URL, and a bad one names nothing.
  const origin = (ORIGIN.exec(target) ?? (record.request ? null : BARE_HOST.exec(target)))?.[0];
  request.path = origin === undefined ? null : target.slice(origin.length).replace(/^\/?/, "/");
  request.hasQuery &&= request.path !== null;
  request.host ??= hostIn(origin);
  request.isHostLogged ||= request.host !== null && (record.url !== undefined || !record.request);
  return request;
}

/** nginx's `$uri` is decoded and may be rewritten, so a path is the last choice. */
function targetOf({ url, request, path = "", query }: LogRecord): string {
  const target = url || (request ? targetIn(request) : path);
  if (query === undefined || target.includes("?")) return target;
  const text = given(query).replace(/^\?/, "");
  return text === "" ? target : `${target}?${text}`;
}

/** The target of `GET /a HTTP/1.1`. */
function targetIn(requestLine: string): string {
  const end = requestLine.lastIndexOf(" HTTP/");
  return requestLine.slice(requestLine.indexOf(" ") + 1, end < 0 ? undefined : end);
}

/** Logs write a hyphen for a value that is missing, and Fastly writes `(null)`. */
function given(text: string | undefined): string {
  return text === undefined || (text.length <= 6 && (text === "-" || text === "(null)"))
    ? ""
    : text;
}

/** Several times as fast as `Number` for digits. What is no number, or below zero, gives 0. */
function wholeNumber(text: string): number {
  let value = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return Math.max(Number.parseInt(text, 10) || 0, 0);
    value = value * 10 + digit;
  }
  return value;
}
