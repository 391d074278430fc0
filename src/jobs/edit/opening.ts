// What `allow` asks: a crawler gains what is open to everyone, and loses nothing.

import {
  liesWithin,
  likenessOf,
  readingPairs,
  type Scope,
  Search,
} from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { remember } from "../../engine/core/collections.js";
import { ruleText } from "../../engine/core/keys.js";
import type { DialectName } from "../../engine/core/types.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { EMPTY_RULE, type Line, rangeIn } from "../../engine/document/document.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { verdictWord } from "../../engine/verdicts/wording.js";
import { type Claim, EVERY_URL } from "../claims/claim.js";
import { changedSettings } from "../diff/settings.js";
import { covers } from "./exceptions.js";
import { linesReadBy, rulesOf, ruleTypeOf } from "./group-lines.js";
import { overstep, shortfall, writeRules } from "./write-rules.js";
import {
  checkDecided,
  NO_REWRITE,
  otherChange,
  type Rewrite,
  type RewriteTask,
  type Writer,
} from "./writer.js";

/** An allow that names no URL gives the crawlers all that `*` may fetch. */
export function takesStarRules({ from, value }: Claim): boolean {
  return value === "allow" && from.scope === undefined && from.paths === undefined;
}

/** The rule lines of `*`, less each Disallow that covers the whole scope. */
function starLines(file: RobotsFile, scope: Scope | undefined, crawler: Crawler): string[] {
  const { dialect, readsFirstGroupOnly } = crawler;
  const star = file.robots(dialect).forAgent(STAR, { firstGroupOnly: readsFirstGroupOnly });
  const isLifted = (line: Line): boolean =>
    scope !== undefined && ruleTypeOf(line) === "disallow" && covers(line.value, scope);
  return ruleTexts(linesReadBy(star, file.document).filter((line) => !isLifted(line)));
}

/** For each crawler, the rules that say how far `allow` opens the scope. */
export function starLimit(file: RobotsFile, scope?: Scope): (crawler: Crawler) => AgentRules {
  const limits = new Map<string, AgentRules>();
  return (crawler) => {
    const { dialect = "rfc9309", readsFirstGroupOnly } = crawler;
    return remember(limits, `${dialect} ${readsFirstGroupOnly}`, () =>
      rulesOf(starLines(file, scope, crawler), dialect),
    );
  };
}

/** Opens one pattern as far as `*` has it open. A Disallow of `*` that covers all of it is lifted too. */
export function openingWriter(file: RobotsFile, scope: Scope | undefined): Writer {
  const limitFor = starLimit(file, scope);
  const search = new Search();
  const rewrite = (task: RewriteTask): Rewrite => {
    const crawler = task.crawlers[0]!;
    const star = limitFor(crawler);
    const losesNothing = (lines: readonly Line[]): boolean =>
      readingPairs(rulesOf(ruleTexts(lines), star.reading.dialect.name), star).every(
        ([old, now]) => search.changedUrl(old, now, { to: "deny" }) === null,
      );
    if (scope !== undefined || !task.variants.every(losesNothing))
      return writeRules(task, "allow", scope ?? EVERY_URL, (dialect) =>
        limitFor({ ...crawler, dialect }),
      );
    const rules = task.variants.flat().filter((line) => ruleTypeOf(line) !== null);
    const added = starLines(file, scope, crawler);
    return { changed: new Map(rules.map((line) => [line, null])), added };
  };
  return {
    ...limitedWriter(scope ?? EVERY_URL, limitFor, rewrite),
    leadsToStar: scope === undefined,
  };
}

/** Opens the scope to each crawler as far as its own rules would without the lifted lines. */
export function liftingWriter(
  file: RobotsFile,
  scope: Scope,
  isLifted: (line: Line) => boolean,
): Writer {
  const { document } = file;
  const lifted = new Set(document.lines.filter(isLifted));
  // An empty rule stands in for each, so that no group runs on into the next.
  const blanks = Array.from(lifted, (line) => ({ range: rangeIn(line), text: EMPTY_RULE }));
  const without = new RobotsFile(document.edited(blanks));
  const [byText, byLikeness] = [new Map<string, AgentRules>(), new Map<string, AgentRules>()];
  const limitFor = (crawler: Crawler): AgentRules => {
    const rules = without.rulesFor(crawler);
    return remember(byLikeness, likenessOf(rules), () =>
      remember(byText, JSON.stringify([crawler.dialect, textOf(rules)]), () => rules),
    );
  };
  const limitOf = (dialect: DialectName, lines: readonly Line[]): AgentRules =>
    rulesOf(ruleTexts(lines.filter((line) => !lifted.has(line))), dialect);
  const canGo = (line: Line): boolean =>
    lifted.has(line) &&
    !scope.except?.length &&
    scope.matching.some((pattern) => liesWithin(line.value, pattern));
  return limitedWriter(scope, limitFor, (task) => {
    const variants = task.variants.map((lines) => lines.filter((line) => !canGo(line)));
    const { changed, added } = variants.flat().some((line) => lifted.has(line))
      ? writeRules({ ...task, variants }, "allow", scope, limitOf)
      : NO_REWRITE;
    const gone = task.variants.flat().filter(canGo);
    return { changed: new Map([...changed, ...gone.map((line) => [line, null] as const)]), added };
  });
}

/** Each crawler must gain all of the scope that its limit allows, and nothing else. */
function limitedWriter(
  where: Scope,
  limitFor: (crawler: Crawler) => AgentRules,
  rewrite: Writer["rewrite"],
): Writer {
  const search = new Search();
  const decided = <Answer>(answer: Answer): Answer => {
    checkDecided(search);
    return answer;
  };
  const sideEffect = (before: AgentRules, after: AgentRules, crawler: Crawler): string | null => {
    const found = decided(overstep(before, after, limitFor(crawler), search));
    if (found !== null)
      return `${found.path} would become ${verdictWord(found.now.isAllowed(found.path))}`;
    return otherChange(before, after, search, { scope: where });
  };
  const holds = (rules: AgentRules, crawler: Crawler): boolean =>
    decided(shortfall(rules, limitFor(crawler), where, search) === null);
  return onceForAlike({ holds, sideEffect, rewrite }, limitFor);
}

/** Owners often give each banned crawler a group of its own. Groups that say the same are worked out once. */
function onceForAlike(writer: Writer, limitFor: (crawler: Crawler) => AgentRules): Writer {
  const limitIds = new Map<AgentRules, number>();
  const idOf = (crawler: Crawler): number =>
    remember(limitIds, limitFor(crawler), () => limitIds.size);
  const [holds, sideEffects] = [new Map<string, boolean>(), new Map<string, string | null>()];
  const rewrites = new Map<string, { goneAt: boolean[]; added: string[] }>();
  const keyOf = (crawlers: readonly Crawler[], ...parts: unknown[]): string =>
    JSON.stringify([[...new Set(crawlers.map(idOf))], parts]);
  return {
    ...writer,
    holds: (rules, crawler) =>
      remember(holds, keyOf([crawler], textOf(rules)), () => writer.holds(rules, crawler)),
    sideEffect(before, after, crawler) {
      const key = keyOf([crawler], textOf(before), textOf(after), changedSettings(before, after));
      return remember(sideEffects, key, () => writer.sideEffect(before, after, crawler));
    },
    rewrite(task) {
      const lines = task.variants.flat();
      const key = keyOf(
        task.crawlers,
        task.isCopy,
        task.variants.map((each) => each.map(({ text }) => text)),
      );
      const { goneAt, added } = remember(rewrites, key, () => {
        const { changed, added } = writer.rewrite(task);
        return { goneAt: lines.map((line) => changed.has(line)), added };
      });
      // An opening deletes and adds lines, and alters none.
      return {
        changed: new Map(lines.filter((_, at) => goneAt[at]).map((line) => [line, null])),
        added,
      };
    },
  };
}

function ruleTexts(lines: readonly Line[]): string[] {
  return lines.flatMap((line) => (ruleTypeOf(line) === null ? [] : line.text.trim()));
}

function textOf({ readings }: AgentRules): string[][] {
  return readings.map(({ rules }) => rules.map(ruleText));
}
