import { DIALECTS, type Dialect } from "../core/dialect.js";
import { Matcher } from "../core/matcher.js";
import { ROBOTS_PATH, requestPath } from "../core/request-path.js";
import { PRECEDENCES, RuleTableBuilder } from "../core/rule-table.js";
import { Budget } from "./budget.js";
import { Side } from "./side.js";
import { ownExample } from "./witness.js";

/** A set of URLs, given by robots.txt patterns. It means those URLs as they are requested. */
export type Scope = { matching: readonly string[]; except?: readonly string[] };

/** A scope that holds no URL, or less than it seems to. Anything could be proved of it. */
export class ScopeError extends TypeError {
  readonly key: keyof Scope;

  constructor(key: keyof Scope, message: string) {
    super(message);
    this.key = key;
  }
}

/** The characters that `fetch` may spell otherwise, in a path or in a query. */
const RESPELT = /[^\w.~!$&()*+,;=:@/?%[\]\x80-\u{10ffff}-]/gu;

/** Throws a `ScopeError` unless each pattern of `matching` holds some URL, in every dialect. */
export function checkScope(scope: Scope): void {
  for (const dialect of Object.values(DIALECTS)) scopeSide(scope, dialect);
}

/** A scope as rules: `matching` disallows, `except` allows, and any Allow wins. */
export function scopeSide(scope: Scope, dialect: Dialect): Side {
  const { matching, except = [] } = scope;
  checkPatterns("matching", matching);
  checkPatterns("except", except);
  if (matching.length === 0) throw new ScopeError("matching", "matching is empty: give a pattern.");

  const builder = new RuleTableBuilder({ ...dialect, indexPageAllowsFolder: false });
  const add = (allows: boolean, pattern: string): number[] =>
    requestedSpellings(pattern).map((spelling) => {
      builder.add(allows, spelling, 0);
      return builder.size - 1;
    });
  const idsOfEach = matching.map((pattern) => add(false, pattern));
  for (const pattern of except) add(true, pattern);
  const all = { first: 0, end: builder.size };
  const side = Side.ofVerdicts(new Matcher(builder.build(PRECEDENCES.allow), [all]), dialect);

  const empty = matching.find((_, at) => idsOfEach[at]!.every((id) => isSurelyEmpty(side, id)));
  if (empty === undefined) return side;
  const why =
    except.length > 0
      ? 'once "except" is taken out'
      : `that rules apply to (${ROBOTS_PATH} is always allowed, and no request holds "/../")`;
  throw new ScopeError("matching", `"${empty}" checks nothing: it matches no URL ${why}.`);
}

function checkPatterns(key: keyof Scope, patterns: readonly string[]): void {
  if (!Array.isArray(patterns)) throw new ScopeError(key, `${key} must be a list of patterns.`);
  for (const pattern of patterns) {
    const quoted = JSON.stringify(pattern);
    if (typeof pattern !== "string" || !/^[/*][^\r\n]*$/.test(pattern)) {
      const advice = /^[a-z]:[\\/]/i.test(pattern)
        ? "It is a file's path. If Git Bash rewrote it, put MSYS_NO_PATHCONV=1 before the command."
        : "It must start with /, as paths do. Write one line that starts with / or *.";
      throw new ScopeError(key, `The pattern ${quoted} matches no URL. ${advice}`);
    }
    if (key === "matching" && pattern.includes("#")) {
      const advice = "Leave the fragment out, or write a literal # as %23.";
      throw new ScopeError(
        key,
        `The pattern ${quoted} matches no URL: "#" is never sent. ${advice}`,
      );
    }
  }
}

function isSurelyEmpty(scope: Side, id: number): boolean {
  const budget = new Budget();
  const alone = scope.keeping((other) => other === id || scope.allows(other));
  return ownExample(alone, id, budget) === null && !budget.undecided;
}

/**
 * The pattern as requests spell it. `fetch` escapes `{` in a path and `'` in a query, and any star
 * may cover the `?`, so there is one spelling for each place where the query can start.
 */
export function requestedSpellings(pattern: string): string[] {
  if (pattern.search(RESPELT) < 0) return [pattern];
  const mark = pattern.includes("?") ? pattern.indexOf("?") : pattern.length;
  const stars = Array.from(pattern.slice(0, mark).matchAll(/\*/g), ({ index }) => index);
  const spellings = [mark, ...stars].map((queryStart) =>
    pattern.replace(RESPELT, (character, at) => asRequested(character, at > queryStart)),
  );
  return [...new Set(spellings)];
}

function asRequested(character: string, inQuery: boolean): string {
  if (/[\p{Cc}#]/u.test(character)) return encodeURIComponent(character);
  return requestPath(`/${inQuery ? "?" : "x"}${character}x`).slice(2, -1);
}
