// The expectations that a change of the robots.txt breaks, and how to change each so that it holds.

import { selectorsFor } from "../../engine/crawlers/select.js";
import { crawlerWords } from "../../engine/crawlers/wording.js";
import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import { quote } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { crawlersOf } from "../claims/claim.js";
import { expectationOf, RequestError } from "../edit/request.js";
import { assignment } from "./draft.js";
import { runExpectation } from "./expectation.js";
import type { PolicyExpectation, SitePolicy } from "./policy.js";
import type { Contradiction } from "./result.js";

/** A longer list of exceptions is no longer the expectation that the owner wrote. */
const MOST_EXCEPTIONS = 8;

/** Each expectation that fails in `after` for a crawler of which it was true in `before`. */
export function contradictions(
  site: SitePolicy,
  before: RobotsFile,
  after: RobotsFile,
): Contradiction[] {
  return site.expectations.flatMap((expectation) => {
    if (runExpectation(expectation, after).passed) return [];
    const known = new Set(
      runExpectation(expectation, before).diagnostics.flatMap(({ crawlers = [] }) => crawlers),
    );
    const failuresOf = (changed: PolicyExpectation): Diagnostic[] =>
      runExpectation(changed, after).diagnostics.filter(({ crawlers }) =>
        crawlers?.some((name) => !known.has(name)),
      );
    const names = failuresOf(expectation).flatMap(({ crawlers }) => crawlers!);
    const broken = new Set(names.filter((name) => !known.has(name)));
    if (broken.size === 0) return [];
    const change =
      withoutCrawlers(expectation, broken, after) ??
      withoutTargets(expectation, failuresOf) ??
      withExceptions(expectation, after, failuresOf);
    const { label, name, line } = expectation;
    const how =
      change === undefined
        ? "delete that expectation."
        : `${change.isNew ? "add this line to that expectation" : `replace its "${change.key}" with this`}:`;
    return {
      policyLine: line,
      message: `The change contradicts ${quote(name)} (${label}), for ${crawlerWords([...broken], 3)}. To let the change stand, ${how}`,
      toml: change && assignment(change.key, change.values),
    };
  });
}

/** A key of the expectation with its new list. */
type Change = { key: string; values: string[]; isNew?: boolean };

type FailuresOf = (changed: PolicyExpectation) => Diagnostic[];

function withoutCrawlers(
  { audience }: PolicyExpectation,
  broken: ReadonlySet<string>,
  file: RobotsFile,
): Change | undefined {
  const all = crawlersOf(audience, file);
  const leaving = all.filter(({ name }) => broken.has(name));
  const selectors = selectorsFor(leaving);
  if (leaving.length === all.length || selectors.length > MOST_EXCEPTIONS) return undefined;
  return {
    key: "except_bots",
    values: [...audience.except, ...selectors],
    isNew: audience.except.length === 0,
  };
}

/** Takes out the paths or the patterns that fail, if some others are left. */
function withoutTargets(
  expectation: PolicyExpectation,
  failuresOf: FailuresOf,
): Change | undefined {
  const { paths, scope, list } = expectation;
  if (list !== undefined || (paths && scope)) return undefined;
  const alone = (target: string): PolicyExpectation =>
    paths
      ? { ...expectation, paths: [target] }
      : { ...expectation, scope: { ...scope, matching: [target] } };
  const values = (paths ?? scope?.matching ?? []).filter(
    (target) => failuresOf(alone(target)).length === 0,
  );
  return values.length === 0 ? undefined : { key: paths ? "paths" : "matching", values };
}

/** Excepts the patterns of the rules that now give the other verdict. */
function withExceptions(
  expectation: PolicyExpectation,
  file: RobotsFile,
  failuresOf: FailuresOf,
): Change | undefined {
  const { scope, access, audience, label } = expectation;
  if (scope === undefined || access === undefined) return undefined;
  const old = scope.except ?? [];
  for (const except = [...old]; except.length <= old.length + MOST_EXCEPTIONS; ) {
    const [failure] = failuresOf({ ...expectation, scope: { ...scope, except } });
    if (failure === undefined) return { key: "except", values: except, isNew: old.length === 0 };
    const line = file.lines[(failure.range?.line ?? 0) - 1];
    if (line?.key !== "allow" && line?.key !== "disallow") return undefined;
    except.push(line.value);
    try {
      if (expectationOf({ label, audience, access, ...scope, except }).mistake) return undefined;
    } catch (error) {
      if (error instanceof RequestError) return undefined;
      throw error;
    }
  }
  return undefined;
}
