// The companies that run crawlers, and what to say when one's name stands in place of a crawler's.

import { InputError } from "../diagnostics/input-error.js";
import { didYouMean, listSome } from "../diagnostics/wording.js";
import { CATALOGUE, crawlerNamed } from "./catalogue.js";
import { type CatalogueCrawler, namesOf, wellKnownFirst } from "./crawler.js";

/** What the catalogue says where it can name no company. */
const NOBODY = ["Unknown", "Whoever runs it"];

/** Letter case, spaces and a closing "AI" do not count, so `mistral` finds Mistral AI. */
function keyOf(operator: string): string {
  return operator.toLowerCase().replace(/ ai\s*$|\s/g, "");
}

/** None, if this is no operator's name. */
export function crawlersRunBy(name: string): CatalogueCrawler[] {
  const key = keyOf(name);
  return CATALOGUE.filter(({ operator }) => !NOBODY.includes(operator) && keyOf(operator) === key);
}

export function parseOperator(name: string): CatalogueCrawler[] {
  const crawlers = crawlersRunBy(name);
  if (crawlers.length > 0) return crawlers;
  const operators = CATALOGUE.map(({ operator }) => operator).filter(
    (operator) => !NOBODY.includes(operator),
  );
  throw new InputError(
    `Unknown operator "${name}".${didYouMean(name, operators)} "robotspec bots" shows who runs each crawler.`,
  );
}

export function refuseCompanyName(typed: string): void {
  const warning = companyNameWarning(typed);
  if (warning !== undefined) throw new InputError(warning);
}

/** What to say of a company's name, unless its only crawler, or one that it documents, has that name. */
export function companyNameWarning(typed: string): string | undefined {
  const name = typed.trim();
  const crawlers = crawlersRunBy(name);
  const namesake = crawlerNamed(name);
  const isDocumented = namesake !== undefined && namesake.evidence !== "community";
  if (isDocumented || crawlers.every((crawler) => crawler === namesake)) return undefined;
  const selector = `operator:${crawlers[0]!.operator}`;
  const others = wellKnownFirst(crawlers, (crawler) => crawler).filter(
    (crawler) => crawler.name.toLowerCase() !== name.toLowerCase(),
  );
  return (
    `"${name}" is a company. Write "${selector}" for all of its crawlers, or choose among ` +
    `${listSome(namesOf(others), 6)}. For this very User-agent name, write "token:${name}".`
  );
}
