// What `allow` asks: a crawler gains what is open to everyone, and loses nothing.

import { readingPairs, type Scope, Search } from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { remember } from "../../engine/core/collections.js";
import { ruleText } from "../../engine/core/keys.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import type { Line } from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { verdictWord } from "../../engine/verdicts/wording.js";
import type { Claim } from "../claims/claim.js";
import { changedSettings } from "../diff/settings.js";
import { covers } from "./exceptions.js";
import { linesReadBy, rulesOf, ruleTypeOf } from "./group-lines.js";
import { overstep, shortfall, writeRules } from "./write-rules.js";
import {
  checkDecided,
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
  const search = new Search();
  const where = scope ?? { matching: ["/"] };
  const limitFor = starLimit(file, scope);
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
  const rewrite = (task: RewriteTask): Rewrite => {
    const crawler = task.crawlers[0]!;
    const star = limitFor(crawler);
    const losesNothing = (lines: readonly Line[]): boolean =>
      readingPairs(rulesOf(ruleTexts(lines), star.reading.dialect.name), star).every(
        ([old, now]) => search.changedUrl(old, now, { to: "deny" }) === null,
      );
    if (scope !== undefined || !task.variants.every(losesNothing))
      return writeRules(task, "allow", where, (dialect) => limitFor({ ...crawler, dialect }));
    const rules = task.variants.flat().filter((line) => ruleTypeOf(line) !== null);
    const added = starLines(file, scope, crawler);
    return { changed: new Map(rules.map((line) => [line, null])), added };
  };
  return onceForAlike({
    leadsToStar: scope === undefined,
    holds: (rules, crawler) => decided(shortfall(rules, limitFor(crawler), where, search) === null),
    sideEffect,
    rewrite,
  });
}

/** Owners often give each banned crawler a group of its own. Groups that say the same are worked out once. */
function onceForAlike(writer: Writer): Writer {
  const [holds, sideEffects] = [new Map<string, boolean>(), new Map<string, string | null>()];
  const rewrites = new Map<string, { goneAt: boolean[]; added: string[] }>();
  const keyOf = (crawlers: readonly Crawler[], ...parts: unknown[]): string =>
    JSON.stringify([
      [...new Set(crawlers.map((each) => `${each.dialect} ${each.readsFirstGroupOnly}`))],
      parts,
    ]);
  const textOf = ({ readings }: AgentRules): string[][] =>
    readings.map(({ rules }) => rules.map(ruleText));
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
