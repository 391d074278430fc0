// A claim is something that an owner requires. `test` reports where it fails, and an edit makes it hold.

import type { Scope } from "../../engine/analysis/index.js";
import type { SignalName } from "../../engine/core/content-signal.js";
import { SIGNAL_NAMES } from "../../engine/core/content-signal.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import type { Access } from "../../engine/core/types.js";
import type { UsageName, UsageValue } from "../../engine/core/usage.js";
import { USAGE_NAMES } from "../../engine/core/usage.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import type { Audience } from "../../engine/crawlers/select.js";
import { selectCrawlers } from "../../engine/crawlers/select.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";

export type Stated = UsageValue | "unset";

/**
 * A pattern or a name that probably does not mean what its author meant. No edit is written from
 * one. With a warning, the claim can still be tested as it was typed.
 */
export type Mistake = {
  severity: "error" | "warning";
  message: string;
  /** The patterns that were probably meant, where several were typed as one. */
  patterns?: readonly string[];
};

/** The claims of one request. `expectationOf` builds it, for every front end. */
export type Expectation = {
  /** What a message calls it, such as `robotspec.toml:12`. */
  label: string;
  audience: Audience;
  /** Single URLs. With neither these nor a scope, it is about the whole site. */
  paths?: readonly string[] | undefined;
  scope?: Scope | undefined;
  access?: Access | undefined;
  /**
   * Leaves the owner's finer rules in force: an allow keeps closed what `*` closes inside a
   * pattern, and a deny keeps the exceptions to a ban. Without it, `access` is for every URL.
   */
  isSparing?: boolean;
  /** A banned crawler that is chosen by category or operator keeps its Allow lines. One chosen by name loses them. */
  sparesSets?: boolean;
  /** True for `block` and `allow`, and false for the claims of a policy or a program. */
  isVerb?: boolean;
  /** The scope's patterns are those of query parameters. They overlap, so they are written as one. */
  isForParameters?: boolean;
  mistake?: Mistake | undefined;
  /** False for none. */
  crawlDelay?: number | false | undefined;
  signals?: Partial<Record<SignalName, Stated>> | undefined;
  usage?: Partial<Record<UsageName, Stated>> | undefined;
};

/** One key of an expectation. */
export type Claim = {
  from: Expectation;
  paths: readonly string[];
  /** Undefined where it is about its paths alone. */
  scope: Scope | undefined;
} & (
  | { about: "access"; value: Access }
  | { about: "crawl_delay"; value: number | false }
  | { about: "content_signal"; name: SignalName; value: Stated }
  | { about: "usage"; name: UsageName; value: Stated }
);

/** `paths` say too little to write from: `/` there is an example, and does not mean `Disallow: /$`. */
export type WritableClaim = Claim & { scope: Scope };

export const EVERY_URL: Scope = { matching: ["/"] };

export function claimsOf(from: Expectation): Claim[] {
  const { paths, access, crawlDelay, signals = {}, usage = {} } = from;
  const siteOrPaths = { from, paths: paths ?? [], scope: paths ? undefined : EVERY_URL };
  const asGiven = { ...siteOrPaths, scope: from.scope ?? siteOrPaths.scope };
  const claims: (Claim | false | undefined)[] = [
    access && { ...asGiven, about: "access", value: access },
    crawlDelay !== undefined && {
      ...{ from, paths: [], scope: EVERY_URL },
      ...{ about: "crawl_delay", value: crawlDelay },
    },
    ...SIGNAL_NAMES.map(
      (name): Claim | undefined =>
        signals[name] && { ...siteOrPaths, about: "content_signal", name, value: signals[name] },
    ),
    ...USAGE_NAMES.map(
      (name): Claim | undefined =>
        usage[name] && { ...asGiven, about: "usage", name, value: usage[name] },
    ),
  ];
  return claims.filter((claim) => claim !== false && claim !== undefined);
}

export function crawlersOf({ selectors, except }: Audience, file: RobotsFile): Crawler[] {
  return selectCrawlers(selectors, [file.robots()], except);
}

export function isEveryUrl({ matching, except = [] }: Scope): boolean {
  return except.length === 0 && matching.some((pattern) => WHOLE_SITE.test(pattern));
}
