// One site's summary, which a terminal shows on one screen.

import { groupBy } from "../../engine/core/collections.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import { CATALOGUE } from "../../engine/crawlers/catalogue.js";
import { CATEGORIES, namesOf } from "../../engine/crawlers/crawler.js";
import { LINT_CODES } from "../../engine/diagnostics/codes/lint.js";
import type { LintCode } from "../../engine/diagnostics/codes.js";
import { clip, count, listSome } from "../../engine/diagnostics/wording.js";
import type { CategorySummary } from "../../engine/verdicts/summary.js";
import type { LintDiagnostic } from "../../jobs/lint/lint.js";
import { mistakeCount, type SiteSummary } from "../../jobs/summary/summarise-sources.js";
import { commandOn } from "../../web/io/commands.js";
import { isLocalFile, isUrl } from "../../web/io/io.js";
import type { Blocks, Fact, Span, Words } from "../blocks.js";
import { code, facts, headline, list, muted, notice, paragraph, section } from "../blocks.js";
import { WIDTH } from "../formats/text.js";
import { visible } from "../formats/visible.js";
import { headlineWords, type Standing, standingsOf } from "../matrix/summary-wording.js";
import { usageSentences } from "../matrix/wording.js";
import { severityBadge } from "../spans.js";

const LONGEST_CATEGORY = Math.max(...Object.values(CATEGORIES).map(({ length }) => length));
/** What is left of a line beside a category's name, and beside the longest name of the other facts. */
const ROOM_FOR_CRAWLERS = WIDTH - LONGEST_CATEGORY - 2;
const ROOM_FOR_FACT = WIDTH - "Mistakes".length - 2;
const MOST_NAMES = 3;
const MOST_ON_A_PAGE = 10;

/** The headline, and a line for each category. */
export function answerBlocks(site: SiteSummary): Blocks {
  const { notices, categories } = site;
  return [
    headline(siteHeadline(site)),
    notices.map(notice),
    facts(...categories.map((each): Fact => [CATEGORIES[each.category], crawlerLine(each)])),
  ];
}

function siteHeadline({ state, error, categories }: SiteSummary): Words {
  if (error !== undefined) return { text: error, tone: "bad" };
  if (state === "other-file") return { text: "This is not a sound robots.txt.", tone: "bad" };
  return headlineWords(categories);
}

/** `3 blocked (GPTBot, ClaudeBot, CCBot), 29 partly open`, with as many names as fit a line. */
function crawlerLine(summary: CategorySummary): Span {
  const standings = standingsOf(summary);
  const named = new Map(standings.map((standing) => [standing, 0]));
  const lineWith = (most: (standing: Standing) => number): string =>
    standings.map((standing) => standingWords(standing, most(standing))).join(", ");
  const line = (): string => lineWith((standing) => named.get(standing)!);
  // A few crawlers that stand apart are the news, so they are named first.
  const isMany = ({ crawlers }: Standing): number => Number(crawlers.length > MOST_NAMES);
  for (const standing of standings.toSorted((a, b) => isMany(a) - isMany(b))) {
    for (let most = MOST_NAMES; most >= 0; most--) {
      named.set(standing, most);
      if (line().length <= ROOM_FOR_CRAWLERS) break;
    }
  }
  return { text: line(), unfolded: lineWith(({ crawlers }) => crawlers.length) };
}

function standingWords({ crawlers, words }: Standing, most: number): string {
  const chosen = new Set(crawlers);
  const names = namesOf(CATALOGUE.filter((crawler) => chosen.has(crawler)).slice(0, most));
  const more = names.length < crawlers.length ? "…" : "";
  return `${crawlers.length} ${words}${most > 0 ? ` (${names.join(", ")}${more})` : ""}`;
}

/** The usage preferences and the mistakes in whole sentences, for wherever there is room. */
export function detailBlocks(site: SiteSummary): Blocks {
  const usage = usageSentences(site, namesOf(CATALOGUE));
  const most = MOST_ON_A_PAGE;
  return [
    usage.length > 0 &&
      section("Usage preferences", list(usage, { most, noun: "line" }, paragraph)),
    site.mistakes.length > 0 &&
      section(
        "Mistakes",
        list(site.mistakes, { most, noun: "mistake" }, ({ severity, range, message }) =>
          paragraph([severityBadge(severity), ` line ${range.line}: ${message}`]),
        ),
      ),
  ];
}

/** The same in a line each, with up to so many kinds of mistake, and then what to run next. */
export function briefFacts(site: SiteSummary, mostKinds: number): Blocks {
  const kinds = [...groupBy(site.mistakes, (mistake) => mistake.code).values()];
  return facts(
    ["Usage", fitted(usageLine(site))],
    ["Mistakes", mistakeTotals(site)],
    ...kinds.slice(0, mostKinds).map((alike): Fact => ["", fitted(mistakeLine(alike))]),
    ...nextCommands(site).map(([command, purpose], at): Fact => {
      const comment = ` # ${purpose}`;
      const fits = command.length + comment.length <= ROOM_FOR_FACT;
      return [at === 0 ? "Next" : "", [code(command), fits && muted(comment)]];
    }),
  );
}

function fitted(line: string): string {
  return clip(visible(line), ROOM_FOR_FACT);
}

function usageLine({ usage, licenses, categories }: SiteSummary): string {
  // A crawler that may crawl nothing needs no preference, and one that ignores `*` seldom gets any.
  const audience = categories
    .flatMap(({ sets }) => sets)
    .flatMap(({ openness, crawlers }) => (openness === "blocked" ? [] : crawlers))
    .filter(({ ignoresStarGroup }) => !ignoresStarGroup);
  const stated = [...groupBy(usage, ({ name }) => name)].map(([name, statements]) => {
    const { value } = statements[0]!;
    if (statements.some((other) => other.value !== value)) return `${name} varies`;
    const told = new Set(
      statements.flatMap(({ pattern, crawlers }) => (WHOLE_SITE.test(pattern) ? crawlers : [])),
    );
    return `${name}=${value}${audience.every((crawler) => told.has(crawler)) ? "" : " (in part)"}`;
  });
  const all = [...stated, ...(licenses.length > 0 ? [count(licenses.length, "licence")] : [])];
  return all.join(", ") || "no preferences stated";
}

function mistakeTotals(site: SiteSummary): string {
  const totals = (["error", "warning"] as const)
    .filter((severity) => mistakeCount(site, severity) > 0)
    .map((severity) => count(mistakeCount(site, severity), severity));
  return listSome(totals, 2) || "no errors or warnings";
}

/** The finding's first sentence or, where that is too long for a line, that of its code. */
function mistakeLine([first, ...others]: readonly LintDiagnostic[]): string {
  const { range, message, code: kind } = first!;
  const place = `line ${range.line}${others.length > 0 ? ` and ${others.length} more` : ""}: `;
  const [sentence = message] = /^(?:"[^"]*"|[^"])*?\.(?= |$)/.exec(message) ?? [];
  if (place.length + sentence.length <= ROOM_FOR_FACT) return place + sentence;
  return place + LINT_CODES[kind as LintCode].summary.replaceAll("`", "");
}

function nextCommands({ source, state, mistakes }: SiteSummary): [string, purpose: string][] {
  const isPiped = !isUrl(source) && !isLocalFile(source);
  const on = (verb: string): string => commandOn(siteAddressOf(source), verb);
  const lint: [string, string] = [on("lint"), "how to mend the file"];
  const matrix: [string, string] = [on("matrix"), "path by path"];
  const init: [string, string] = [on("init"), "test later edits"];
  if (mistakes.length > 0) return state === "other-file" ? [lint] : [lint, matrix];
  return isPiped || !state.endsWith("open") ? [matrix] : [matrix, init];
}

/** A site without the `/robots.txt` that every site has. A file's path stays as it is. */
export function siteAddressOf(source: string): string {
  return isUrl(source) && source.endsWith(ROBOTS_PATH)
    ? source.slice(0, -ROBOTS_PATH.length)
    : source;
}
