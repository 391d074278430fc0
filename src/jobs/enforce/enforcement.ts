// The one decision: a request is refused if its header is a chosen crawler's, and `check` denies
// that crawler that URL. The guard and the trial on logs ask it, and the servers get it as rules.

import { normaliseRfcPath } from "../../engine/core/escapes.js";
import { matchesPattern } from "../../engine/core/pattern.js";
import { ROBOTS_PATH, requestPath, WEB_URL } from "../../engine/core/request-path.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { finderAmong } from "../../engine/crawlers/user-agent.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { foreignFormatName } from "../../engine/document/foreign-format.js";
import type { ParsedFile } from "../../engine/verdicts/parsed-file.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Choice, type ChoiceOptions, chooseCrawlers } from "./choice.js";

/** Up to the first slash of the path. A request may name a whole URL. */
export const PATH_START: RegExp = /^(?:[A-Za-z]+:\/\/[^/?\x23]*)?\/?/;

/** Servers differ on where `/.well-known/..%2F` leads, so a path with two dots gets no favour. */
export const MAY_CLIMB: RegExp = /^[^?]*(?:\.|%2[Ee]){2}/;

export class Enforcement<File extends ParsedFile = RobotsFile> {
  readonly file: File;
  readonly chosen: Choice["chosen"];
  /** Those of them to whom the file denies something. */
  readonly refused: Crawler[];
  readonly spared: Choice["spared"];
  /** The chosen crawler whose header this is. */
  readonly crawlerOf: (header: string) => Crawler | undefined;
  readonly alwaysServed: AlwaysServed;

  constructor(file: File, options: ChoiceOptions) {
    const obstacle = whyNotEnforceable(file);
    if (obstacle !== undefined) throw new InputError(obstacle);
    const { chosen, spared } = chooseCrawlers(file, options);
    this.file = file;
    this.chosen = chosen;
    const isDenied = (crawler: Crawler): boolean => file.rulesFor(crawler).matcher.closesAny;
    this.refused = chosen.filter(isDenied);
    this.spared = spared.concat(
      chosen
        .filter((crawler) => !isDenied(crawler))
        .map(({ name }) => ({ bot: name, because: "denied-nothing" })),
    );
    this.crawlerOf = finderAmong(chosen);
    this.alwaysServed = new AlwaysServed(file);
  }

  /** The line by which the crawler is refused this path or whole URL, given as it was sent to `host`. */
  refusingLine(crawler: Crawler, target: string, host?: string | null): number | undefined {
    const { allowed, rule } = this.file.rulesFor(crawler).explain(target.replace(PATH_START, "/"));
    return allowed || this.alwaysServed.has(target, host) ? undefined : rule!.line;
  }
}

/** A normalised RFC 9309 pattern. With a `host`, it holds only on that one, with or without www. */
export type ServedUrl = { pattern: string; host?: string };

/** What is never refused: robots.txt, /.well-known/ and the licences. */
export class AlwaysServed {
  readonly urls: ServedUrl[];

  constructor(file: ParsedFile) {
    const everywhere = [`${ROBOTS_PATH}$`, `${ROBOTS_PATH}?`, "/.well-known/"];
    this.urls = [
      ...everywhere.map((pattern) => ({ pattern })),
      ...[...new Set(file.robots().licenses)].flatMap(licenceAt),
    ];
  }

  /** `host` is the request's Host header. Without one, a whole URL gives its own. */
  has(target: string, host?: string | null): boolean {
    const sent = target.replace(PATH_START, "/");
    const path = normaliseRfcPath(requestPath(sent));
    const isMatch = ({ pattern, host: only }: ServedUrl): boolean =>
      matchesPattern(pattern, 0, pattern.length, path, 0) &&
      (only === undefined || only === siteNameIn(host ? `//${host}` : target));
    return !MAY_CLIMB.test(sent) && this.urls.some(isMatch);
  }
}

/** Rules made from anything but a robots.txt would refuse nobody, and look as if they did. */
export function whyNotEnforceable(file: ParsedFile): string | undefined {
  const { label, foreignFormat } = file;
  if (file.outcome !== "parsed")
    return `There is no ${label} (${file.detail}), so there is nothing to enforce.`;
  if (foreignFormat === null && !file.saysNothing) return undefined;
  const cause = foreignFormat ? foreignFormatName(foreignFormat) : "No line is a robots.txt line";
  return `${label}: ${cause}, so there is nothing to enforce. Give the content of a robots.txt, as plain UTF-8 text.`;
}

/** A licence on another host must not open its path on this one. */
function licenceAt(url: string): ServedUrl[] {
  const address = url.replace(WEB_URL, "//");
  const path = address.replace(/^\/\/[^/?]*\/?/, "/");
  const host = siteNameIn(address);
  if (!path.startsWith("/") || (path !== address && host === undefined)) return [];
  return [{ pattern: `${normaliseRfcPath(requestPath(path))}$`, host }];
}

/** The host that an address names, without its www or port. A path names none. */
function siteNameIn(address: string): string | undefined {
  try {
    return new URL(address.replace(/^\/\//, "http://")).hostname.replace(/^www\./, "");
  } catch {
    return undefined;
  }
}
