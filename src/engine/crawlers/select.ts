import { namesOfAgent, SELECTOR, STAR } from "../core/agent-names.js";
import { groupBy } from "../core/collections.js";
import { namesIn } from "../core/named-crawlers.js";
import type { Robots } from "../core/robots.js";
import { InputError } from "../diagnostics/input-error.js";
import { didYouMean } from "../diagnostics/wording.js";
import { CATALOGUE, crawlerNamed, crawlersIn } from "./catalogue.js";
import {
  ALL_AI,
  CATEGORY_NAMES,
  type CatalogueCrawler,
  type Category,
  type Crawler,
} from "./crawler.js";
import { crawlersRunBy, parseOperator, refuseCompanyName } from "./operators.js";

/** As a selector: the catalogue, every name in the files, and any other crawler. */
export const EVERYONE = "*";

/** A policy's `bots` and `except_bots`. They stay selectors, since `*` takes in the names in each file. */
export type Audience = { selectors: readonly string[]; except: readonly string[] };

export function isForEveryone({ selectors }: Audience): boolean {
  return selectors.some((selector) => selector.trim() === EVERYONE);
}

/** Every crawler that these files can tell apart. The last is one that no group names. */
export function everyone(files: readonly Robots[]): Crawler[] {
  const known = new Set(CATALOGUE.map(({ tokens }) => tokens[0]!.toLowerCase()));
  const others = namesIn(files).filter((name) => !known.has(name.toLowerCase()));
  return [...CATALOGUE, ...[...others, STAR].map(tokenCrawler)];
}

/**
 * Resolves catalogue names and aliases, `category:NAME`, `operator:NAME`, `token:ANY` and `*`, in order and without repeats.
 * `files` are those whose names `*` takes in. Throws if `except` leaves nobody.
 */
export function selectCrawlers(
  selectors: readonly string[],
  files: readonly Robots[] = [],
  except: readonly string[] = [],
): Crawler[] {
  const resolve = (list: readonly string[]): Crawler[] =>
    list.flatMap((selector) =>
      selector.trim() === EVERYONE ? everyone(files) : select(selector, files),
    );
  const left = new Set(resolve(except).map(({ name }) => name.toLowerCase()));
  const alike = groupBy(
    resolve(selectors),
    ({ name, operator }) => `${name.toLowerCase()} ${operator}`,
  );
  const chosen = [...alike.values()]
    .map(([first]) => first!)
    .filter(({ name }) => !left.has(name.toLowerCase()));
  if (chosen.length > 0) return chosen;
  throw new InputError(
    except.length > 0
      ? "The exceptions leave no crawler, so this checks nothing."
      : "No crawler is named.",
  );
}

/** The selector that chooses one crawler, in or outside the catalogue. */
export function selectorOf(name: string): string {
  return crawlerNamed(name)?.name === name ? name : `token:${name}`;
}

/** The shortest selectors that give these crawlers. */
export function selectorsFor(crawlers: readonly Crawler[]): string[] {
  const selectors = crawlers.map(({ name, category }) =>
    category !== undefined && crawlersIn(category).every((other) => crawlers.includes(other))
      ? `category:${category}`
      : category === undefined
        ? selectorOf(name)
        : name,
  );
  return [...new Set(selectors)];
}

/** The selectors, with `category:ai` spelt out as its categories. */
export function withSingleCategories(selectors: readonly string[]): string[] {
  return selectors.flatMap((selector) => {
    const { kind, name } = partsOf(selector);
    const isAllAi = kind === "category" && name.toLowerCase() === ALL_AI;
    return isAllAi ? parseCategories(name).map((each) => `category:${each}`) : selector;
  });
}

export function parseCategories(text: string): Category[] {
  const typed = text.trim().toLowerCase();
  const categories = CATEGORY_NAMES.filter((name) =>
    typed === ALL_AI ? name.startsWith(`${ALL_AI}-`) : name === typed,
  );
  if (categories.length > 0) return categories;
  throw new InputError(
    `Unknown category "${text}".${didYouMean(text.trim(), CATEGORY_NAMES)} ` +
      `The categories are ${CATEGORY_NAMES.join(", ")}, and ${ALL_AI} for all the ${ALL_AI}- ones.`,
  );
}

export function tokenCrawler(token: string): Crawler {
  return { name: token, tokens: [token] };
}

/** The catalogue's entries for a crawler, an operator or a category. A company's name is enough. */
export function lookUpCrawlers(selector: string): CatalogueCrawler[] {
  const { kind, name } = partsOf(selector);
  const ofCompany = kind === "" ? crawlersRunBy(name) : [];
  return ofCompany.length > 0 ? ofCompany : entriesFor(kind, name);
}

function partsOf(selector: string): { kind: string; name: string } {
  const [, kind = "", name = ""] = /^(?:(category|operator|token)\s*:\s*)?(.*)$/is.exec(
    selector.trim(),
  )!;
  return { kind: kind.toLowerCase(), name };
}

function select(selector: string, files: readonly Robots[]): Crawler[] {
  const { kind, name } = partsOf(selector);
  if (kind === "token") {
    if (!SELECTOR.test(name) && namesOfAgent(name).length > 0 && !/[\p{Cc}#]/u.test(name))
      return [tokenCrawler(name)];
    throw new InputError(`"${selector}" names no crawler. Write it like token:MyBot.`);
  }
  const entries = entriesFor(kind, name);
  if (kind === "" || !entries.some(({ genericName }) => genericName)) return entries;
  // A category or an operator takes in a generic name only where a file has it, so that no edit adds one.
  const written = new Set(namesIn(files).map((each) => each.toLowerCase()));
  return entries.filter((entry) => !entry.genericName || written.has(entry.name.toLowerCase()));
}

function entriesFor(kind: string, name: string): CatalogueCrawler[] {
  if (kind === "category") return parseCategories(name).flatMap(crawlersIn);
  if (kind === "operator") return parseOperator(name);
  const crawler = crawlerNamed(name);
  if (crawler !== undefined) return [crawler];
  refuseCompanyName(name);
  throw new InputError(
    `Unknown bot "${name}".${suggestBot(name)} "robotspec bots" lists the catalogue; ` +
      `for a crawler outside it, write "token:${name}".`,
  );
}

function suggestBot(name: string): string {
  if (name.includes(",")) return " Give each bot on its own.";
  const category = [ALL_AI, ...CATEGORY_NAMES].find(
    (candidate) => candidate === name.toLowerCase(),
  );
  if (category !== undefined) return ` Did you mean "category:${category}"?`;
  const names = CATALOGUE.map((crawler) => crawler.name);
  return didYouMean(name, [
    ...names,
    ...CATEGORY_NAMES.map((candidate) => `category:${candidate}`),
  ]);
}
