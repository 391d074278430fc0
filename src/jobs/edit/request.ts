// What an owner asks for, from the command line, the tester, a policy or a program. It is built and
// checked here alone.

import {
  checkScope,
  parameterName,
  parameterPatterns,
  type Scope,
  ScopeError,
} from "../../engine/analysis/index.js";
import type { Access } from "../../engine/core/types.js";
import { companyNameWarning } from "../../engine/crawlers/operators.js";
import {
  type Audience,
  selectCrawlers,
  withSingleCategories,
} from "../../engine/crawlers/select.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { quote } from "../../engine/diagnostics/wording.js";
import type { Expectation, Mistake } from "../claims/claim.js";
import { mistakeIn } from "./typed-pattern.js";

/** `block` or `allow`. These verbs leave the owner's finer decisions in force. */
export type AccessRequest = {
  access: Access;
  audience: Audience;
  matching: readonly string[];
  /** The names of query parameters. With these, `matching` has the paths under which they count. */
  parameters?: readonly string[];
  except?: readonly string[];
  /** A block keeps the exceptions to a ban also for crawlers that are chosen by name. */
  keepExceptions?: boolean;
  /** An allow also opens what `*` closes inside the pattern. */
  openAll?: boolean;
};

/** The keys of an `[[expect]]` table. A claim is about every URL of its patterns. */
export type ClaimRequest = Pick<
  Expectation,
  "label" | "audience" | "access" | "paths" | "crawlDelay" | "signals" | "usage"
> & { matching?: readonly string[] | undefined; except?: readonly string[] | undefined };

/** The key of a policy's table that holds a fault, and perhaps the item of its list. */
type RequestKey = readonly [key: string] | readonly [key: string, item: number];

/** Is told of each part of a request that cannot be used at all. */
export type ReportProblem = (key: RequestKey, message: string) => void;

export class RequestError extends InputError {
  /** The patterns that were probably meant, where several were typed as one. */
  readonly patterns: readonly string[] | undefined;

  constructor({ message, patterns }: Omit<Mistake, "severity">, label?: string) {
    super(label === undefined ? message : `${label}: ${message}`);
    this.patterns = patterns;
  }
}

/**
 * Throws a `RequestError` at the first fault, unless `complain` collects them. A claim with a
 * lesser mistake is built all the same, and carries it, so that a stored policy still opens.
 */
export function expectationOf(
  request: AccessRequest | ClaimRequest,
  complain: ReportProblem = (_, message) => {
    throw new RequestError({ message }, "label" in request ? request.label : undefined);
  },
): Expectation {
  const { access, audience } = request;
  const [matching, except] = [request.matching, request.except].map((patterns = []) =>
    patterns.map((pattern) => pattern.trim()),
  ) as [string[], string[]];
  const mistakes = [
    ...[...matching, ...except].flatMap((pattern) => mistakeIn(pattern) ?? []),
    ...[...audience.selectors, ...audience.except].flatMap((selector): Mistake | [] => {
      const message = companyNameWarning(selector);
      return message === undefined ? [] : { severity: "warning", message };
    }),
  ];
  const mistake = mistakes.find(({ severity }) => severity === "error") ?? mistakes[0];
  const common = { access, audience: checkedAudience(audience, complain) };
  if ("label" in request) {
    const { label, paths, crawlDelay, signals, usage } = request;
    const scope = checkedScope(matching, except, access, complain);
    // Without a pattern, a ban means what `block` means.
    const sparesSets = access === "deny" && matching.length === 0 && paths === undefined;
    return { ...common, label, paths, scope, sparesSets, crawlDelay, signals, usage, mistake };
  }
  const { keepExceptions, openAll, parameters = [] } = request;
  const patterns = patternsOf(request);
  const isSite = openAll && patterns.length === 0;
  const scope = checkedScope(isSite ? ["/"] : patterns, except, access, complain);
  if (mistake !== undefined) throw new RequestError(mistake);
  return {
    ...common,
    label: "This",
    scope,
    isSparing: access === "deny" ? keepExceptions : !openAll,
    sparesSets: access === "deny",
    isVerb: true,
    isForParameters: parameters.length > 0,
  };
}

/** The patterns that a request is about, with its parameters spelt out. */
export function patternsOf({ matching, parameters = [] }: AccessRequest): string[] {
  const paths = matching.map((pattern) => pattern.trim());
  if (parameters.length === 0) return paths;
  const unfit = paths.find((path) => !/^[/*][^?]*$/.test(path));
  if (unfit !== undefined) {
    const message = `Beside a parameter, give a path with no query, such as /shop/, and not ${quote(unfit)}.`;
    throw new RequestError({ message });
  }
  const names = parameters.map(checkedName);
  return (paths.length === 0 ? ["/"] : paths).flatMap((path) =>
    names.flatMap((name) => parameterPatterns(name, path)),
  );
}

/** A name may be typed as it stands in a URL, as in `?sort=`. */
function checkedName(typed: string): string {
  const name = parameterName(typed.trim().replace(/^[?&]|=$/g, ""));
  if (name !== undefined) return name;
  throw new RequestError({
    message: `${quote(typed)} is not the name of one query parameter. Give each name on its own and with no value, such as sort. For one value, or for many names, give a pattern such as /*?sort=price or /*?utm_ instead.`,
  });
}

/** The request as it was probably meant, where several patterns were typed as one. */
export function withListsSplit(request: AccessRequest): AccessRequest {
  const split = (patterns: readonly string[] = []): string[] =>
    patterns.flatMap((pattern) => mistakeIn(pattern.trim())?.patterns ?? pattern);
  return { ...request, matching: split(request.matching), except: split(request.except) };
}

export function checkedAudience(
  { selectors, except }: Audience,
  complain: ReportProblem,
): Audience {
  const isKnown = (
    key: RequestKey,
    chosen: readonly string[],
    but?: readonly string[],
  ): boolean => {
    try {
      return selectCrawlers(chosen, [], but).length > 0;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      complain(key, error.message);
      return false;
    }
  };
  const areKnown = [
    ...selectors.map((selector, at) => isKnown(["bots", at], [selector])),
    ...except.map((selector, at) => isKnown(["except_bots", at], [selector])),
  ].every(Boolean);
  if (!areKnown || selectors.length === 0) return { selectors, except };
  if (except.length > 0) isKnown(["except_bots"], selectors, except);
  return { selectors: withSingleCategories(selectors), except };
}

/** With no pattern there is no scope. */
function checkedScope(
  matching: string[],
  except: string[],
  access: Access | undefined,
  complain: ReportProblem,
): Scope | undefined {
  if (matching.length === 0 && except.length === 0) return undefined;
  if (matching.length === 0 && access === "allow") {
    const message =
      'An exception narrows a pattern, and none is given. For the whole site, give "/".';
    complain(["except"], message);
  }
  const patterns = matching.length === 0 ? ["/"] : matching;
  for (const [at, pattern] of patterns.entries()) {
    try {
      checkScope({ matching: [pattern], except });
    } catch (error) {
      if (!(error instanceof ScopeError)) throw error;
      const { key, message } = error;
      complain(key === "matching" ? [key, at] : [key], message);
    }
  }
  return { matching: [...new Set(patterns)], except };
}
