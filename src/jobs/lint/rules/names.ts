// Rules on the names in User-agent lines.

import type { Search, SharedChange } from "../../../engine/analysis/index.js";
import { groupBy } from "../../../engine/core/collections.js";
import { type GroupChoice, groupsByName } from "../../../engine/core/group-choice.js";
import { crawlerNamed, successorsOf } from "../../../engine/crawlers/catalogue.js";
import {
  type CatalogueCrawler,
  isAiCrawler,
  namesOf,
  wellKnownFirst,
} from "../../../engine/crawlers/crawler.js";
import { codePointName, listSome, quote } from "../../../engine/diagnostics/wording.js";
import { closesSite, namesOn, rangeIn } from "../../../engine/document/document.js";
import type { RobotsFile } from "../../../engine/verdicts/robots-file.js";
import { verdictWord } from "../../../engine/verdicts/wording.js";
import { agentWords, crawlerOn, isTrainingLine, readersOf, readsGroupOf } from "../readers.js";
import { atValue, eachLine, type LintRule } from "../rule.js";
import { addName, isDropped, starClosesSite } from "../suggestions.js";
import { nearName } from "./near-name.js";

/** Cyrillic and Greek letters, and below them the Latin letters that they look like. */
const FOREIGN_LETTERS = "АВСЕНІЈКМОРЅТХУаеіјорсѕхуΑΒΕΖΗΙΚΜΝΟΡΤΥΧον";
const LATIN_LETTERS = "ABCEHIJKMOPSTXYaeijopcsxyABEZHIKMNOPTYXov";
const DASH_OR_STAR = /([\p{Pd}\u2212])|[\u2217\u204e]/u;

/** The ASCII text that a character looks like, or else the character itself. */
function plainFormOf(character: string): string {
  const sign = DASH_OR_STAR.exec(character);
  if (sign !== null) return sign[1] === undefined ? "*" : "-";
  return LATIN_LETTERS[FOREIGN_LETTERS.indexOf(character)] ?? character.normalize("NFKC");
}

export const lookAlike: LintRule = {
  code: "look-alike",
  hides: "line",
  check: eachLine((line) => {
    if (line.key !== "user-agent") return;
    const [word] = /^[^\s/(]*/.exec(line.value)!;
    const [first] = word.matchAll(/[^\0-\x7f]/gu);
    if (first === undefined) return;
    const meant = [...word].map(plainFormOf).join("");
    if (!/^(?:\*|[\w.-]+)$/.test(meant)) return;
    const message =
      `This name holds ${codePointName(first[0])}, which only looks like ${quote(plainFormOf(first[0]))}, ` +
      `so it misses its crawler. Retype it as ${quote(meant)}.`;
    const problem = atValue(line, "error", message, first.index);
    if (crawlerNamed(meant) === undefined) return problem;
    const range = rangeIn(line, line.valueOffset, line.valueOffset + word.length);
    return { ...problem, edits: [{ range, text: meant }] };
  }),
};

export const badAgent: LintRule = {
  code: "bad-agent",
  check: eachLine((line) => {
    if (line.key !== "user-agent") return;
    const [name] = namesOn(line);
    if (name === undefined) {
      const message = `${quote(line.value)} names no crawler. Write a crawler's name without quotes or wildcards, or * alone for all.`;
      return atValue(line, "error", message);
    }
    if (/^[\w.-]+\s*[,;|]\s*[\w*]/.test(line.value)) {
      const message = `Crawlers read only the first name here, ${quote(name)}. Give each name its own User-agent line.`;
      return atValue(line, "error", message, name.length);
    }
    if (/^mozilla\/.*\(/i.test(line.value)) {
      const message =
        'This is a whole User-Agent header, of which crawlers read only "Mozilla". Write the crawler\'s own name alone.';
      return atValue(line, "warning", message);
    }
    return;
  }),
};

const retiredName: LintRule = {
  code: "retired-name",
  *check(file, search, isReported) {
    const named = groupsByName(file.robots().reading);
    const retired = [...named.values()].filter(
      ({ name, agentLines }) =>
        successorsOf(name!) !== undefined && isReported(agentLines[0]!.line),
    );
    for (const [successor, choices] of groupBy(retired, ({ name }) => successorsOf(name!)![0]!)) {
      const differing = choices.flatMap(
        (choice) => differenceOf(file, choice, successor, search) ?? [],
      );
      const hasGroup = named.has(successor.name.toLowerCase());
      if (differing.length === 0 || (hasGroup && differing.length < choices.length)) continue;

      const { choice, change, isMissed } = differing.find((each) => each.isMissed) ?? differing[0]!;
      const lineOf = ({ agentLines }: GroupChoice): number => agentLines[0]!.line;
      const ungrouped = namesOf(successorsOf(choice.name!)!).filter(
        (name) => !named.has(name.toLowerCase()),
      );
      const names = listSome(
        choices.map(({ name }) => quote(name!)),
        choices.length,
      );
      const takeover = hasGroup
        ? `${successor.name} took over, and has a group of its own.`
        : `${listSome(ungrouped, ungrouped.length)} took over, and ${ungrouped.length === 1 ? "has" : "have"} no group.`;
      const message =
        `${names} ${choices.length === 1 ? "is a retired name" : "are retired names"}. ${takeover} ` +
        `${quote(change.example)} is ${verdictWord(change.to === "allow")} here, but ${verdictWord(change.to !== "allow")} for ${successor.name}. ` +
        (hasGroup
          ? "Make the groups agree, or delete this name."
          : `To treat it alike, add "User-agent: ${successor.name}" here.`);
      const isMistake = isMissed && !hasGroup;
      const severity = isMistake && successor.wellKnown ? "warning" : "info";
      yield {
        ...atValue(file.lines[lineOf(choice) - 1]!, severity, message),
        related: choices
          .filter((other) => other !== choice)
          .map((other) => ({ line: lineOf(other), message: "This name is retired too." })),
        crawlers: [
          ...(hasGroup ? [successor.name] : ungrouped),
          ...choices.map(({ name }) => name!),
        ],
        suggest: isMistake ? () => addName(file, choice, successor) : undefined,
      };
    }
  },
};

/** A verdict that would change if the crawler that took over read the retired name's group. */
function differenceOf(
  file: RobotsFile,
  choice: GroupChoice,
  successor: CatalogueCrawler,
  search: Search,
): { choice: GroupChoice; change: SharedChange<unknown>; isMissed: boolean } | undefined {
  const meant = file.rulesFor({ ...successor, tokens: [choice.name!] });
  const changes = search.changes([
    { who: successor, before: file.rulesFor(successor), after: meant },
  ]);
  // Where the group merely fails to repeat the * rules, the crawler misses nothing that was meant.
  const missed = changes.find(({ before, after }) => !isDropped(before, after));
  const change = missed ?? changes[0];
  return change && { choice, change, isMissed: missed !== undefined };
}

const LEAST_AI_CRAWLERS = 2;

const aiListOverreach: LintRule = {
  code: "ai-list-overreach",
  *check(file, _search, isReported) {
    if (starClosesSite(file)) return;
    for (const { blocks, rules } of file.document.groups) {
      // Names that only run on into the list are left to `group-merges`.
      const list = blocks.at(-1)!.agents.filter((line) => !isTrainingLine(line));
      const ban = list.length > LEAST_AI_CRAWLERS ? rules.find(closesSite) : undefined;
      if (ban === undefined) continue;
      const aiNames = list.filter((line) =>
        isAiCrawler(crawlerOn(line) ?? crawlerNamed(line.value)),
      );
      if (aiNames.length < Math.max(LEAST_AI_CRAWLERS, list.length / 2)) continue;

      const caught = list.flatMap((line) => {
        const crawler = crawlerOn(line);
        if (crawler?.category !== "search" && crawler?.category !== "preview") return [];
        const isBanned =
          readsGroupOf(file, line, crawler) && !file.rulesFor(crawler).isAllowed("/");
        return isBanned && isReported(line.number) ? { line, crawler } : [];
      });
      const [first, ...others] = wellKnownFirst(caught, ({ crawler }) => crawler);
      if (first === undefined) continue;
      const more =
        others.length > 0
          ? ` The same goes for ${agentWords(others.map(({ line }) => line))}.`
          : "";
      const message =
        `This name stands in a list of AI crawlers that line ${ban.number} shuts out. ${lossOf(first.crawler)} ` +
        `Take it off the list, unless that is meant.${more}`;
      yield {
        // Owners often ban the smaller engines on purpose.
        ...atValue(first.line, first.crawler.wellKnown ? "warning" : "info", message),
        related: others.map(({ line, crawler }) => ({
          line: line.number,
          message: lossOf(crawler),
        })),
        crawlers: readersOf(
          file,
          caught.map(({ line }) => line),
        ),
      };
    }
  },
};

function lossOf({ name, operator, category }: CatalogueCrawler): string {
  const loss =
    category === "search"
      ? "drops the site from its search results"
      : "stops previews of shared links";
  return `${name} is ${operator}'s ${category} crawler, so the ban ${loss}.`;
}

export const NAME_RULES: readonly LintRule[] = [retiredName, nearName, aiListOverreach];
