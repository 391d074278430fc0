import { clip } from "../../engine/diagnostics/wording.js";

export type UnreadCause =
  /** It is, or redirects to, a host that may not be requested. */
  | "off-site"
  /** There was no whole answer, or a 5xx or 429, so nothing is known about it. */
  | "outage"
  /** HTTP 404 or 410. */
  | "missing"
  | "too-large"
  /** It is some other kind of file. */
  | "foreign"
  | "broken";

/** What failed, for a program to act on. */
export type FailureCode =
  "timeout" | "dns" | "tls" | "connection" | "proxy" | "redirect" | "too-large" | "unreadable";

/** Why something on the web was not read to its end. The message is a few words: `HTTP 404`. */
export class Unread extends Error {
  override name = "Unread";
  override readonly cause: UnreadCause;
  readonly code: FailureCode;
  /** True where the request went through a proxy, which may be what failed. */
  isProxied = false;

  constructor(cause: UnreadCause, message: string, code?: FailureCode) {
    super(message);
    this.cause = cause;
    this.code = code ?? (cause === "too-large" ? cause : "unreadable");
  }
}

export class TimedOut extends Unread {
  constructor(timeoutMs: number) {
    super("outage", `no whole answer within ${timeoutMs / 1000} s`, "timeout");
  }
}

/** A proxy would not pass the request on. That says nothing about the site. */
export class ProxyRefusal extends Unread {
  override isProxied = true;

  constructor(message: string) {
    super("outage", message, "proxy");
  }
}

export function refusalOfProxyOrSite(status: number): ProxyRefusal {
  return new ProxyRefusal(`HTTP ${status} from the proxy or the site behind it`);
}

/** The server hung up on a kept connection before any answer, and the request is safe to repeat. */
export class StaleConnection extends Unread {
  constructor(message: string) {
    super("outage", message, "connection");
  }
}

/** Notes on a failure that its request went through a proxy. Any other error is left as it is. */
export function markProxied<Thrown>(error: Thrown): Thrown {
  if (error instanceof Unread) error.isProxied = true;
  return error;
}

/** The limit is robotspec's own, so the site is not down, and others may read its answer. */
export class HeadersTooLarge extends Unread {
  constructor(limit: number) {
    super("too-large", `its headers are over robotspec's limit of ${limit / 1024} KiB`);
  }
}

export function brokenBody(error: unknown): Unread {
  return outageFrom(error, "the body is cut short or damaged: ");
}

export function undecodable(header: string, value: string): Unread {
  return new Unread("broken", `its ${header}, ${clip(value, 40)}, cannot be decoded`);
}

/** Runs `read`, and gives what stopped it, or null if nothing did. */
export async function whatStops(read: () => Promise<void>): Promise<Unread | null> {
  try {
    await read();
    return null;
  } catch (error) {
    if (error instanceof Unread) return error;
    throw error;
  }
}

/** HTTP clients wrap a network's error, as in "fetch failed", and keep the reason in `cause`. */
export function outageFrom(error: unknown, context = ""): Unread {
  if (error instanceof Unread) return error;
  if (!(error instanceof Error)) return new Unread("outage", context + String(error), "connection");
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  if (inner instanceof Error) return outageFrom(inner, context);
  return new Unread("outage", context + (error.message.trim() || error.name), codeOf(error));
}

function codeOf({ code = "" }: Error & { code?: string }): FailureCode {
  if (/^(?:ENOTFOUND|EAI_)/.test(code)) return "dns";
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) return "tls";
  if (/^(?:Z_|ERR__ERROR_)/.test(code)) return "unreadable";
  return /TIMED?OUT/.test(code) ? "timeout" : "connection";
}
