// Names that no crawler reads, but that owners make up from a product or a company.

import { crawlerNamed, crawlersWith } from "../../../engine/crawlers/catalogue.js";
import type { CatalogueCrawler } from "../../../engine/crawlers/crawler.js";

/** The words for a crawler that its own name does not hold, in lower case and without signs. */
const OTHER_WORDS: Record<string, RegExp> = {
  GPTBot: /^(?:openai|(?:openai)?(?:chat)?gpt(?:[3-5]o?)?)$/,
  "OAI-SearchBot": /^(?:(?:openai|(?:chat)?gpt)search|searchgpt)$/,
  "ChatGPT-User": /^(?:openai|gpt)user$/,
  ClaudeBot: /^anthropic(?:claude)?$/,
  "Google-Extended": /^(?:googleai|googlebotextended|(?:google)?(?:gemini|bard))$/,
  "Applebot-Extended": /^apple(?:ai|intelligence|extended)$/,
  "Meta-ExternalAgent": /^(?:meta|facebook)ai$/,
  CCBot: /^commoncrawl(?:er)?$/,
  Bytespider: /^bytedance$/,
  bingbot: /^bing$/,
  DuckDuckBot: /^duckduckgo$/,
};

/** A last word that says only that something is a crawler, an AI or a site. */
const LAST_WORD = /(?:ai|bot|crawler|spider|scraper|com)$/;

/** A shorter stem, such as that of CCBot, starts other crawlers' names too. */
const DISTINCT_STEM = 5;

/** The crawler that a name such as ChatGPTBot or ClaudeAI plainly means, given its letters in lower case. */
export function crawlerMeantBy(letters: string): CatalogueCrawler | undefined {
  // The longest stem goes first, so that GoogleAI does not mean Googlebot.
  for (const stem of [letters, stemOf(letters), stemOf(stemOf(letters))]) {
    const name = Object.keys(OTHER_WORDS).find((each) => OTHER_WORDS[each]!.test(stem));
    const meant = name === undefined ? wellKnownStems().get(stem) : crawlerNamed(name);
    if (meant !== undefined) return meant;
  }
  return undefined;
}

function stemOf(letters: string): string {
  return letters.replace(LAST_WORD, "");
}

let stems: Map<string, CatalogueCrawler> | undefined;

function wellKnownStems(): Map<string, CatalogueCrawler> {
  stems ??= new Map(
    crawlersWith("wellKnown")
      .map((crawler) => [stemOf(crawler.name.toLowerCase().replaceAll("-", "")), crawler] as const)
      .filter(([stem]) => stem.length >= DISTINCT_STEM),
  );
  return stems;
}
