// A request's headers: checking those that a caller gives, and choosing those that may travel.
import { describeValue } from "../../engine/core/arguments.js";
import { VERSION } from "../../engine/version.js";

/** The names are in lower case. */
export type RequestHeaders = Record<string, string>;

export type HeaderOptions = {
  /** Default: `robotspec/<version>`. */
  userAgent?: string;
  /** More request headers. A redirect to another origin drops all that could be credentials. */
  headers?: Readonly<Record<string, string>>;
};

/** Any other header could be a credential, since each site names its own. */
const HARMLESS =
  /^(?:user-agent|from|accept(?:-language|-charset|-encoding)?|cache-control|pragma|dnt|sec-gpc|range|if-(?:range|none-match|modified-since)|content-(?:type|language|encoding))$/;

const INVALID_IN_VALUE = /[^\t -~\x80-\xff]/;

/** Throws at a header that cannot be sent, since that is the caller's mistake and no outage. */
export function checkedHeaders(given: RequestInit["headers"], name = "headers"): RequestHeaders {
  // `Headers` would take a function or a promise for an object with no headers in it.
  if (given !== undefined && (typeof given !== "object" || given instanceof Promise))
    throw new TypeError(`${name} must be an object, not ${describeValue(given)}.`);
  let headers: RequestHeaders;
  try {
    headers = Object.fromEntries(new Headers(given));
  } catch {
    throw invalidHeader(given!, name);
  }
  // `Headers` lets control characters through, though HTTP does not.
  if (Object.values(headers).some((value) => INVALID_IN_VALUE.test(value)))
    throw invalidHeader(headers, name);
  return headers;
}

/** The runtime's own error quotes the text, which may be a password. This one names only the header. */
function invalidHeader(given: object, option: string): TypeError {
  const pairs: unknown[] = Symbol.iterator in given ? [...(given as [])] : Object.entries(given);
  const [header] =
    pairs.filter(Array.isArray).find(([, value]) => INVALID_IN_VALUE.test(String(value).trim())) ??
    [];
  return new TypeError(
    /^[\w-]+$/.test(header ?? "")
      ? `${option} has an invalid header value for ${header}. Look for a line break, or a character that is not Latin-1.`
      : `${option} has an invalid header name. Give each header's name and its value apart.`,
  );
}

export function requestHeaders(options: HeaderOptions): RequestHeaders {
  const headers = checkedHeaders(options.headers);
  const userAgent = options.userAgent ?? headers["user-agent"] ?? `robotspec/${VERSION}`;
  return { ...headers, ...checkedHeaders({ "user-agent": userAgent }) };
}

/** The headers that may go to an origin that the caller did not name. */
export function withoutCredentials(headers: RequestHeaders): RequestHeaders {
  return headersWhere(headers, (name) => HARMLESS.test(name));
}

export function withoutContentHeaders(headers: RequestHeaders): RequestHeaders {
  return headersWhere(headers, (name) => !name.startsWith("content-"));
}

function headersWhere(headers: RequestHeaders, isKept: (name: string) => boolean): RequestHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => isKept(name)));
}
