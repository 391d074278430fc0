// What each kind of claim asks of a crawler's group, and what it must leave alone.

import {
  liesWithin,
  plainPathOf,
  requestedSpellings,
  type Scope,
  Search,
} from "../../engine/analysis/index.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { KEY_NAMES } from "../../engine/core/keys.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import {
  CONTENT_USAGE_LABELS,
  readUsageValue,
  type UsageName,
  type UsageValueParts,
} from "../../engine/core/usage.js";
import type { Audience } from "../../engine/crawlers/select.js";
import { EVERYONE } from "../../engine/crawlers/select.js";
import type { Line } from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Stated, WritableClaim } from "../claims/claim.js";
import { missesOf } from "../claims/misses.js";
import { liftingWriter, openingWriter, takesStarRules } from "./opening.js";
import { allowsParameters, liftedForParameters } from "./parameters.js";
import { refusesTraining } from "./preference.js";
import { isOnStar, liftedLines } from "./star.js";
import { writeRules } from "./write-rules.js";
import {
  checkDecided,
  otherChange,
  type Rewrite,
  type RewriteTask,
  type Writer,
} from "./writer.js";

export function writerFor(claim: WritableClaim, file: RobotsFile): Writer {
  const { from, scope } = claim;
  if (allowsParameters(claim)) return liftingWriter(file, scope, liftedForParameters(claim, file));
  if (isOnStar(claim) && claim.value === "allow")
    return liftingWriter(file, scope, liftedLines(file, scope, !from.isSparing));
  if (takesStarRules(claim)) return starRulesWriter(file, from.audience);
  if (from.isSparing && claim.value === "allow") return openingWriter(file, scope);
  const search = new Search();
  const holds = (rules: AgentRules): boolean => {
    const [miss] = missesOf({ ...claim, paths: [] }, rules, search);
    if (miss?.reading === null) checkDecided(search);
    return miss === undefined;
  };
  switch (claim.about) {
    case "access":
      return {
        holds,
        sideEffect: (before, after) => otherChange(before, after, search, { scope }),
        // A copy keeps the narrower rules about a parameter, so that they hold again after an allow.
        rewrite: (task) =>
          writeRules(from.isForParameters ? { ...task, isCopy: false } : task, claim.value, scope),
      };
    case "crawl_delay":
      return { holds, ...delayWriter(claim.value, search) };
    case "usage":
      return { holds, ...usageWriter(claim.name, claim.value, scope, search) };
    case "content_signal":
      return {
        holds,
        ...usageWriter(claim.name, claim.value, scope, search),
        rewrite: (task) => stateUsage(task, claim.name, claim.value, ["/"], isSiteWideSignal),
      };
  }
}

function isSiteWideSignal(line: Line): boolean {
  return (
    line.key === "content-signal" && liesWithin("/$", readUsageValue(line.key, line.value).pattern)
  );
}

/**
 * Beside a refusal of AI training, only its name tells a training crawler that it is meant to come
 * in. So it keeps its group, or gets one if it would take the refusal for a ban.
 */
function starRulesWriter(file: RobotsFile, { selectors }: Audience): Writer {
  const isBesideRefusal = refusesTraining(file) && !selectors.includes(EVERYONE);
  return {
    ...openingWriter(file, undefined),
    needsName: (crawler) =>
      isBesideRefusal &&
      crawler.category === "ai-training" &&
      (file.names(crawler) || crawler.reported?.obeysTrainingPreference !== undefined),
  };
}

/** `false` is no delay. */
function delayWriter(seconds: number | false, search: Search): Omit<Writer, "holds"> {
  const text = seconds === false ? null : `${KEY_NAMES["crawl-delay"]}: ${seconds}`;
  return {
    sideEffect: (before, after) =>
      otherChange(before, after, search, { settings: ["Crawl-delay"] }),
    rewrite({ variants }) {
      const [first, ...rest] = new Set(variants.flat().filter(({ key }) => key === "crawl-delay"));
      const isShared = first !== undefined && variants.every((lines) => lines.includes(first));
      const changed = new Map<Line, string | null>(rest.map((line) => [line, null]));
      if (first !== undefined)
        changed.set(first, isShared && text !== null ? withValue(first, String(seconds)) : null);
      return { changed, added: text === null || isShared ? [] : [text] };
    },
  };
}

function usageWriter(
  name: UsageName,
  value: Stated,
  scope: Scope,
  search: Search,
): Omit<Writer, "holds"> {
  const { matching, except = [] } = scope;
  const isInScope = ({ key, value: written }: Line): boolean => {
    if (key !== "content-signal" && key !== "content-usage") return false;
    const { pattern } = readUsageValue(key, written);
    const isUnder = (patterns: readonly string[]): boolean =>
      patterns.some((outer) => liesWithin(pattern, outer));
    return isUnder(matching) && !isUnder(except);
  };
  return {
    sideEffect(before, after) {
      const changes = search.usageChanges([{ who: null, before, after }]);
      // Only lines within `matching` are touched, so `except` is where else this use could change.
      const stray = changes.find(
        (change) =>
          change.name !== name ||
          (except.length > 0 &&
            search.sharedUrl({ matching: except }, { matching: [change.patterns.at(-1)!] }) !==
              null &&
            !except.every((pattern) => staysUniform(before, after, name, pattern, search))),
      );
      checkDecided(search);
      if (stray !== undefined)
        return `${stray.name} would also change outside the claim, which no line can prevent`;
      return otherChange(before, after, search, { settings: ["Content-Signal", "Content-Usage"] });
    },
    rewrite: (task) =>
      stateUsage(task, name, value, matching.flatMap(requestedSpellings), isInScope),
  };
}

/** Whether a use has one value on all of a pattern, and the same one in both versions. */
function staysUniform(
  before: AgentRules,
  after: AgentRules,
  name: UsageName,
  pattern: string,
  search: Search,
): boolean {
  const value = before.usage(plainPathOf(pattern))[name] ?? "unset";
  return [before, after].every(
    (rules) => search.proveUsage(rules, name, value, { matching: [pattern] }).status === "proved",
  );
}

/** Corrects the chosen lines where they speak of the use, and states it for each pattern that lacks a line. */
function stateUsage(
  { variants }: RewriteTask,
  name: UsageName,
  value: Stated,
  patterns: readonly string[],
  isChosen: (line: Line) => boolean,
): Rewrite {
  const partsOf = (line: Line): UsageValueParts =>
    readUsageValue(line.key as "content-signal" | "content-usage", line.value);
  const chosen = [...new Set(variants.flat().filter(isChosen))];
  const changed = new Map<Line, string | null>();
  for (const line of chosen.filter(
    (each) => ![undefined, value].includes(partsOf(each).usage[name]),
  ))
    changed.set(line, restated(line, name, value));
  const added: string[] = [];
  for (const pattern of value === "unset" ? [] : patterns) {
    const alike = chosen.filter(
      (line) =>
        liesWithin(pattern, partsOf(line).pattern) &&
        variants.every((lines) => lines.includes(line)),
    );
    if (alike.some((line) => name in partsOf(line).usage)) continue;
    const signal = alike.find(({ key }) => key === "content-signal");
    if (signal !== undefined)
      changed.set(signal, withValue(signal, `${signal.value}, ${name}=${value}`));
    else
      added.push(
        `${KEY_NAMES["content-signal"]}: ${WHOLE_SITE.test(pattern) ? "" : `${pattern} `}${name}=${value}`,
      );
  }
  return { changed, added };
}

/** The line with one use changed or taken out, or null if it then says nothing. */
function restated(line: Line, name: UsageName, value: Stated): string | null {
  const isSignal = line.key === "content-signal";
  const label = isSignal ? name : [...CONTENT_USAGE_LABELS].find(([, use]) => use === name)![0];
  const member = new RegExp(`(?<![^\\s,])${label}\\s*=\\s*\\w+`, "gi");
  if (value !== "unset")
    return withValue(line, line.value.replace(member, `${label}=${isSignal ? value : value[0]}`));
  const rest = line.value
    .replace(new RegExp(`${member.source}[^,\\s]*\\s*,?\\s*`, "gi"), "")
    .replace(/[\s,]+$/, "");
  return rest.includes("=") ? withValue(line, rest) : null;
}

function withValue({ text, valueOffset, value }: Line, replacement: string): string {
  return text.slice(0, valueOffset) + replacement + text.slice(valueOffset + value.length);
}
