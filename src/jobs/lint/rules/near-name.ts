// The rule on names that only look like a known crawler's.

import { plainPathOf } from "../../../engine/analysis/index.js";
import { groupsByName } from "../../../engine/core/group-choice.js";
import {
  CATALOGUE,
  crawlerNamed,
  crawlerWithToken,
  successorsOf,
} from "../../../engine/crawlers/catalogue.js";
import {
  type CatalogueCrawler,
  isAiCrawler,
  wellKnownFirst,
} from "../../../engine/crawlers/crawler.js";
import { quote } from "../../../engine/diagnostics/wording.js";
import { type Line, namesOn } from "../../../engine/document/document.js";
import type { RobotsFile } from "../../../engine/verdicts/robots-file.js";
import { readsGroupOf } from "../readers.js";
import { atValue, type LintRule, type Problem } from "../rule.js";
import { crawlerMeantBy } from "./made-up-name.js";

export const nearName: LintRule = {
  code: "near-name",
  *check(file) {
    const named = groupsByName(file.robots().reading);
    const isNamed = (name: string): boolean => named.has(name.toLowerCase());
    for (const line of file.document.groups.flatMap(({ agents }) => agents)) {
      const name = namesOn(line).at(-1);
      if (name === undefined || crawlerWithToken(name) || successorsOf(name)) continue;
      const byAlias = crawlerNamed(name);
      const problem =
        byAlias === undefined
          ? typoProblem(file, line, isNamed)
          : !isNamed(byAlias.name) && aliasProblem(file, line, byAlias);
      if (problem) yield problem;
    }
  },
};

function typoProblem(
  file: RobotsFile,
  line: Line,
  isNamed: (name: string) => boolean,
): Problem | undefined {
  const [firstWord, name = firstWord!] = namesOn(line);
  const known = knownNameLike(name) ?? madeUpFor(file, line, name);
  if (known === undefined || isNamed(known.name) || isNamed(known.crawler.name)) return undefined;
  const meant = known.crawler;
  const write = successorsOf(known.name)
    ? `If ${known.name} is meant, write "${meant.name}", which took over from that name.`
    : `If ${known.name} is meant, write "${known.name}".`;
  const other = crawlerWithToken(firstWord!);
  const isOthers = other !== undefined && other !== meant;
  if (!isOthers && readsGroupOf(file, line, meant)) return undefined;
  const effect = isOthers
    ? `Crawlers read this name as ${quote(firstWord!)}, so the group speaks to ${other.name}.`
    : `${known.name} does not answer to ${quote(name)}, so this group misses it.`;
  return { ...atValue(line, "warning", `${effect} ${write}`), crawlers: [meant.name] };
}

/** A group seldom has more, and one that differs is enough. */
const MOST_RULES_TRIED = 50;

/** A made-up name is reported only where its crawler would fare otherwise under the group's rules. */
function madeUpFor(
  file: RobotsFile,
  line: Line,
  name: string,
): Pick<KnownName, "name" | "crawler"> | undefined {
  const crawler = crawlerMeantBy(lettersOf(name));
  if (crawler === undefined) return undefined;
  const rules = file.document.groupAt(line.number)!.rules.slice(0, MOST_RULES_TRIED);
  const differs = rules.some(({ key, value }) => {
    const path = plainPathOf(value);
    return path !== undefined && file.rulesFor(crawler).isAllowed(path) !== (key === "allow");
  });
  return differs ? { name: crawler.name, crawler } : undefined;
}

/** The catalogue does not know that a crawler ignores its alias, so only a ban is worth a note. */
function aliasProblem(file: RobotsFile, line: Line, meant: CatalogueCrawler): Problem | undefined {
  // A public list does not show which of its names a crawler really obeys.
  if (meant.evidence === "community") return undefined;
  // Some crawlers, such as Slurp, look for their name anywhere in the line.
  if (line.value.toLowerCase().includes(meant.name.toLowerCase())) return undefined;
  const isBanned = !file.robots().isAllowed("/", namesOn(line).at(-1)!);
  if (!isBanned || !file.rulesFor(meant).isAllowed("/")) return undefined;
  const message =
    `${quote(line.value)} is another name for ${meant.name}, but not one that it is known to obey, ` +
    `so this ban may miss it. Add "User-agent: ${meant.name}" here.`;
  return atValue(line, "info", message);
}

/** How a name differs from another: only in its signs and spaces, or by one typo of a letter. */
type TypoKind = "punctuation" | "swapped" | "added-or-dropped" | "changed";

/** A name that files rightly hold, and the typos which most likely mean it and no other crawler. */
type KnownName = { name: string; letters: string; crawler: CatalogueCrawler; typos: TypoKind[] };

/** Real crawlers whose names are one typo from a known one, as `lettersOf` gives them. */
export const OTHER_CRAWLERS: ReadonlySet<string> = new Set([
  "aisearchbot",
  "cabot",
  "cbbot",
  "icbot",
  "pingbot",
  "qcbot",
  "xingbot",
]);

/** Without its closing "bot", a name this long is rarely one letter from another crawler's. */
const DISTINCT_STEM = 6;

/** A shorter name often becomes another crawler's by gaining or losing a letter. */
const DISTINCT_NAME = 7;

let knownNames: KnownName[] | undefined;

function knownNameLike(name: string): KnownName | undefined {
  knownNames ??= listKnownNames();
  const letters = lettersOf(name);
  if (OTHER_CRAWLERS.has(letters)) return undefined;
  // A name that has a crawler's very letters is not a typo for its neighbour.
  const same = knownNames.filter((known) => known.letters === letters);
  return (same.length > 0 ? same : knownNames).find((known) => {
    const typo = typoBetween(letters, known.letters);
    return typo !== undefined && known.typos.includes(typo);
  });
}

/** Every token and retired name, those of the best known crawlers first. */
function listKnownNames(): KnownName[] {
  const names = CATALOGUE.flatMap(({ tokens, aliases }) => [
    ...tokens,
    ...aliases.filter(successorsOf),
  ]);
  const known = [...new Set(names)].map((name) => {
    const crawler = crawlerWithToken(name) ?? crawlerNamed(name)!;
    return { name, letters: lettersOf(name), crawler, typos: likelyTypos(name, crawler) };
  });
  return wellKnownFirst(known, ({ crawler }) => crawler);
}

function likelyTypos(name: string, crawler: CatalogueCrawler): TypoKind[] {
  const ofOneLetter: TypoKind[] = ["swapped", "added-or-dropped", "changed"];
  const letters = lettersOf(name);
  const isDistinct = letters.replace(/(?:bot|crawler|spider)$/, "").length >= DISTINCT_STEM;
  // A public list does not show how a crawler punctuates its name. Owners copy its AI names by hand.
  if (crawler.evidence === "community")
    return isDistinct && isAiCrawler(crawler) && !crawler.genericName ? ofOneLetter : [];
  // An operator's crawlers may differ by one letter of an abbreviation, as in SemrushBot-BA.
  if (/-[A-Z]+$/.test(name)) return ["punctuation"];
  if (isDistinct || (crawler.wellKnown && name === crawler.name))
    return ["punctuation", ...ofOneLetter];
  return letters.length >= DISTINCT_NAME
    ? ["punctuation", "swapped", "added-or-dropped"]
    : ["punctuation", "swapped"];
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

function typoBetween(one: string, other: string): TypoKind | undefined {
  if (one === other) return "punctuation";
  if (Math.abs(one.length - other.length) > 1) return undefined;
  let at = 0;
  while (one[at] === other[at]) at++;
  const restsAgree = (skipped: number, otherSkipped: number): boolean =>
    one.slice(at + skipped) === other.slice(at + otherSkipped);
  if (restsAgree(1, 0) || restsAgree(0, 1)) return "added-or-dropped";
  if (restsAgree(1, 1)) return "changed";
  const isSwap = one[at] === other[at + 1] && one[at + 1] === other[at] && restsAgree(2, 2);
  return isSwap ? "swapped" : undefined;
}
