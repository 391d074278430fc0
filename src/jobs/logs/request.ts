// One request of an access log, whatever format it was written in.

import { clip } from "../../engine/diagnostics/wording.js";
import { detached, LONGEST_KEPT } from "../traffic/bounded.js";
import { hostName } from "../traffic/site-host.js";

export type LogRequest = {
  /** In milliseconds since 1970. */
  time: number;
  /** The path and query, or null where the request line held none. */
  path: string | null;
  hasQuery: boolean;
  /** It is 0 where no answer was sent, or none is logged. */
  status: number;
  /** Null where the log does not record it. */
  bytes: number | null;
  /** Empty where the client sent none, and null where the line has no such field. */
  userAgent: string | null;
  /** As `hostName` spells it, or null where the log does not record it. */
  host: string | null;
  /** False where a scanner could have put the host there: in the request line, or an unnamed header. */
  isHostLogged: boolean;
  /** Empty where the client sent none, and null where the line has no such field. */
  referer: string | null;
  address: string;
  /** The X-Forwarded-For header, where it is logged and was sent. */
  forwardedFor: string | null;
};

const ORIGIN = /^[a-z][a-z\d]*:\/\/(?:[^/?]*@)?([^/?]*)/i;

/** The host in `Example.com:443`, or in a whole URL. `_` is nginx's name for any host. */
export function hostIn(text: string | undefined): string | null {
  if (text === undefined || text === "" || text === "-" || text === "_") return null;
  return hostName(ORIGIN.exec(text)?.[1] ?? text);
}

const ASSET = /^[^?]*\.(?:ico|png|jpe?g|gif|webp|avif|svg|css|m?js|woff2?|ttf)(?:\?|$)/i;

/** Whether a URL is that of an image, a stylesheet, a script or a font. */
export function isAsset(url: string): boolean {
  return ASSET.test(url);
}

const IPV4 = /(?<!\d)(?:\d{1,3}\.){3}\d{1,3}|(?<![\d-])(?:\d{1,3}-){3}\d{1,3}/g;
const IPV6 = /(?:[\da-f]{1,4}:){7}[\da-f]{1,4}|(?:[\da-f]{1,4}:){1,7}:[\da-f:]*|::[\da-f:]+/gi;

/** Text from a log with no IP address in it, even one that is spelt out in a host's name. */
export function withoutAddresses(text: string): string {
  return text.replace(IPV4, "[address]").replace(IPV6, "[address]");
}

/** What follows a `=` in a query or a path's parameters, and a part of a query that has no name. */
const VALUE = /([?&;][^=&?]*=|\?|&(?<=\?.*))([^&]*)/gs;

/** A URL may hold a token or an address of mail. Only what these rules' patterns spell out is kept. */
function withoutValues(url: string, patterns: readonly string[] = []): string {
  if (!/[?&;]/.test(url)) return url;
  const needed = new Set(patterns.flatMap((pattern) => placesMatched(pattern, url)));
  return url.replace(VALUE, (_, name: string, value: string, start: number) => {
    const kept = value.replace(/./gs, (character, at: number) =>
      needed.has(start + name.length + at) ? character : "…",
    );
    return name + kept.replace(/…+/g, "…");
  });
}

function placesMatched(pattern: string, url: string): number[] {
  let end = 0;
  return pattern.split("*").flatMap((piece) => {
    const text = piece.replace(/\$$/, "");
    const start = text === piece ? url.indexOf(text, end) : url.lastIndexOf(text);
    if (start < 0) return [];
    end = start + text.length;
    return Array.from({ length: text.length }, (_, at) => start + at);
  });
}

/**
 * The URL that a report may show, with only the values that these rules' patterns need. A page can
 * be named after the address that asked for it.
 */
export function shownPath({ path, address }: LogRequest, patterns?: readonly string[]): string {
  const text = withoutValues(clip(path ?? "", LONGEST_KEPT), patterns);
  return detached(/[.:]/.test(address) ? text.replaceAll(address, "[address]") : text);
}

/** Whether X-Forwarded-For says that the logged address is a proxy's. */
export function wasPassedOn({ address, forwardedFor }: LogRequest): boolean {
  return forwardedFor !== null && !forwardedFor.split(/[\s,+]+/).includes(address);
}
