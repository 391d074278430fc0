// Who sent a User-Agent header, in two look-ups: where the sender's name starts, and whose name that
// is. Both are rows of RegExps, so that a server gives the same answer as the guard and the logs.

import { namesOfAgent, STAR } from "../core/agent-names.js";
import { groupBy } from "../core/collections.js";
import { CATALOGUE } from "./catalogue.js";
import type { CatalogueCrawler, Crawler } from "./crawler.js";
import { anyOf, byInitial, literal, lookUpBy, type MapRow, packed } from "./rows.js";

const SYSTEM =
  /Windows NT [\d.]+(?:; Win64; x64|; WOW64)?|(?:Macintosh; Intel Mac OS X|iPhone; CPU iPhone OS|iPad; CPU OS) [\d_.]+(?: like Mac OS X)?|X11; (?:Ubuntu; )?(?:Linux|CrOS) \w+(?: [\d.]+)?|(?:Linux; )?Android [\d.]+; [\w ./-]+(?:; wv)?/;
const ENGINE = /AppleWebKit\/[\d.]+ \(KHTML, like Gecko\)|Gecko\/[\d.]+/;
export const BROWSER_PRODUCT: RegExp =
  /(?:Chrome|Safari|Version|Firefox|Edg(?:A|iOS)?|OPR|CriOS|FxiOS|GSA|Ddg|Vivaldi|\w+Browser)\/[\d.]+|Mobile(?:\/\w+)?/;
/** How a common browser's header opens. Its products follow. */
export const BROWSER_OPENING: string = `Mozilla/5\\.0 \\((?:${SYSTEM.source})(?:; rv:[\\d.]+)?\\) (?:${ENGINE.source})`;
/** The whole header of a common browser. Most visitors pay for no other test. */
const COMMON_BROWSER = `^${BROWSER_OPENING}(?: (?:${BROWSER_PRODUCT.source})){1,5}$`;

/**
 * People's apps that carry a crawler's name: Apple Messages, which borrows three for its previews,
 * Meta's apps, any app on an Apple device, and the browser in a code editor, which has the name of
 * the editor's agent.
 */
const PERSONS_APP =
  /facebookexternalhit\/1\.1 Facebot Twitterbot\/1\.0|\bFBAN\/|\bFB_IAB\/|\bMetaIAB\b|^[^ /]+\/[\d.]+ CFNetwork\/| (?:Code|Cursor|Trae)\/[\d.]+ Chrome\/[\d.]+ Electron\//;

/** People's programs that open a header or follow `compatible`, beside those that the core knows. */
const OTHER_BROWSERS =
  /^(?:(?:icab|lynx|e?links|w3m)(?![a-z])|konqueror|dillo|netsurf|midori|dalvik|docomo|kddi|nokia|samsung|blackberry|ucweb|micromessenger|outlook|thunderbird|.*browser$)/i;

/** The browsers of old phones put the phone's name where others put `Mozilla`. */
const POSES_AS_BROWSER = /(?:mozilla|docomo\/|nokia\d|samsung-|kddi-)/.source;
/** A phone may be called anything, such as Spider. */
const PHONE = /\/[\d.]+[ +]\((?:\w{1,8};[ +]){0,2}android[^;()]*;(?:[^()]*? build\/|[^;()]*)/
  .source;

/** Amazon has agents sign as `Agent/NAME`. */
const AGENT = "agent/";
const PRODUCT_START = `(?:[;()][ +]*|[,\\d] )(?:${AGENT})?`;
const BOT_WORD = /[\w.-]*(?:bot|crawl|spider)/;
const WITH_ADDRESS = /\w[\w.-]*(?:\/[\w.-]*)?[;( +]+https?:\/\//.source;
const AFTER_COMPATIBLE = /compatible;[ +]*(\w[^;()/]*(?:[/)]|$|;[^;()]*(?::\/\/|@)).*)/.source;
/** Past these, a name is only a mention. The end is among them, so the search never turns back. */
const LAST_CHANCE = /(?:bot|crawler|spider)\b|:\/\/|$/.source;

/** A name is not the start of a longer word or an address, though a version may be joined to it. */
const WORD_END = /[_-]?\d+\.\d|$|[\t\x22-&(-,/:-?[-^\x60{-~]|[.!\x27](?:\W|$)| (?:$|[^a-z])/.source;
/** Nor is it the first word of a longer name. Another product or an address may follow a known one. */
const KNOWN_NAME_END = `(?:${WORD_END}| [a-z][\\w-]*[^\\w ;)-])`;
const OTHER_NAME_END = `(?:${WORD_END}| v\\d| https?:| www\\.)`;
/**
 * An app or an SDK opens its header with a name and a version, as in `OpenAI/JS 4.104.0`. So a name
 * that people share with a crawler counts only alone, in a comment, or before a web address.
 */
const SHARED_NAME_END = /(?:$|(?:[/;][^()]*)?\)|(?:[/ ][\d.]+)?[;( +]+https?:\/\/)/.source;

const LONGEST_NAME = 200;

/** A token that makes no requests sends no header. */
const fetchers = (): CatalogueCrawler[] =>
  CATALOGUE.filter(({ fetchedBy }) => fetchedBy === undefined);

/** The name in a User-agent line or a token, without its version or comment. */
export function bareName(written: string): string {
  return written.split(/[/(]/, 1)[0]!.trim();
}

/** Whether a header could carry this as a name. */
export function isProductName(name: string): boolean {
  return name.length <= LONGEST_NAME && /^\w[ -~]*$/.test(name);
}

export function isBrowserName(name: string): boolean {
  const word = name.split(" ", 1)[0]!;
  // The core finds no crawler in a product that every browser names.
  const isCommon = /[a-z]/i.test(word) && namesOfAgent(`${word}/1.0`).length === 0;
  return isCommon || OTHER_BROWSERS.test(word);
}

/** In lower case, with its own name first. */
export function headerNamesOf(crawler: Crawler & Partial<CatalogueCrawler>): string[] {
  return [bareName(crawler.name), ...(crawler.headerNames ?? [])].map((name) => name.toLowerCase());
}

/**
 * From a header to its text from the sender's name on. That name opens the header. In one that
 * poses as a browser's, it is the first product that the catalogue has, that calls itself a bot,
 * that gives an address or that follows `compatible`. Any other product may be a person's app.
 */
export function senderRows(): MapRow[] {
  const names = fetchers().flatMap(headerNamesOf);
  const isAddress = (name: string): boolean => name.includes("://");
  const known = names.filter((name) => !isAddress(name) && !BOT_WORD.test(name.split(" ", 1)[0]!));
  const product = `${PRODUCT_START}((?:${BOT_WORD.source}|${WITH_ADDRESS}|${byInitial(known)}${KNOWN_NAME_END}).*)`;
  const rows = [
    // A tool that lets its user choose the name is known by its address.
    { pattern: `^.*?(${anyOf(names.filter(isAddress).map(literal))}.*)`, value: "$1" },
    { pattern: "^\\W*(mozilla-.*)", value: "$1" },
    {
      pattern: `^\\W*${POSES_AS_BROWSER}(?:${PHONE})?.*?(?:${product}|${AFTER_COMPATIBLE}|(?:${LAST_CHANCE}).*)`,
      value: "$1$2",
    },
    { pattern: `^\\W*(?:compatible;[ +]*)?(?:${AGENT}([a-z].*)|(.*))`, value: "$1$2" },
  ];
  return [
    { pattern: COMMON_BROWSER, value: "" },
    { pattern: PERSONS_APP.source, value: "" },
    ...rows.map((row): MapRow => ({ ...row, ignoresCase: true })),
  ];
}

type HeaderName = { name: string; end: string; crawler: Crawler | undefined };

/**
 * The names of these crawlers, and the catalogue's other names, which stand for none of them.
 * Where several open a text, the longest is its sender's.
 */
function namesAmong(crawlers: readonly Crawler[]): HeaderName[] {
  const isKnown = ({ category }: Crawler): boolean => category !== undefined;
  const given = new Set(crawlers);
  const names = new Map<string, HeaderName>();
  const tokens = crawlers.filter((crawler) => !isKnown(crawler));
  for (const crawler of [...fetchers(), ...tokens, ...crawlers.filter(isKnown)]) {
    const end = isKnown(crawler) ? KNOWN_NAME_END : OTHER_NAME_END;
    const owner = given.has(crawler) ? crawler : undefined;
    for (const [at, name] of headerNamesOf(crawler).entries()) {
      const isShared = at === 0 && crawler.sharedName;
      names.set(name, { name, end: isShared ? SHARED_NAME_END : end, crawler: owner });
    }
  }
  return [...names.values()].sort((a, b) => b.name.length - a.name.length);
}

/** For a server: from the sender's text to the value of the crawler whose name opens it. */
export function nameRows(
  crawlers: readonly Crawler[],
  valueFor: (crawler: Crawler) => string,
  longestPattern: number,
): MapRow[] {
  const names = namesAmong(crawlers).map((each) => ({
    ...each,
    value: each.crawler ? valueFor(each.crawler) : "",
  }));
  // A name must be tried before a shorter one that could open the same text.
  const wanted = new Set(names.filter(({ value }) => value !== "").map(({ name }) => name));
  const rivalsOf = (name: string): number =>
    [...name].filter(
      (_, at) => wanted.has(name.slice(0, at)) && !/^[_-]?[a-z]/.test(name.slice(at)),
    ).length;
  const alike = groupBy(
    names
      .map((each) => ({ ...each, rivals: rivalsOf(each.name) }))
      .filter(({ value, rivals }) => value !== "" || rivals > 0)
      .sort((a, b) => b.rivals - a.rivals || (a.name < b.name ? -1 : 1)),
    ({ value, end, rivals }) => `${rivals} ${value} ${end}`,
  );
  return [...alike.values()].flatMap((group) => {
    const { value, end } = group[0]!;
    const alternatives = group.map(({ name }) => literal(name));
    return packed(alternatives, longestPattern, "^", end).map((pattern) => ({
      pattern,
      value,
      ignoresCase: true,
    }));
  });
}

let senderLookUp: ((header: string) => string) | undefined;

let latest = { header: "", sender: "" };

/** A log asks twice about each bot's header: whether the catalogue has it, and what its name is. */
function senderIn(header: string): string {
  senderLookUp ??= lookUpBy(senderRows());
  if (header !== latest.header) latest = { header, sender: senderLookUp(header) };
  return latest.sender;
}

/** Tells which of these crawlers sent a header. */
export function finderAmong<Found extends Crawler>(
  crawlers: readonly Found[],
): (header: string) => Found | undefined {
  const names = namesAmong(crawlers);
  const owners = new Map(names.map(({ name, crawler }) => [name, crawler as Found | undefined]));
  const forms = [...groupBy(names, ({ end }) => end)].map(
    ([end, alike]) =>
      new RegExp(`^${anyOf(alike.map(({ name }) => literal(name)))}(?=${end})`, "i"),
  );
  return (header) => {
    const sender = senderIn(header);
    if (sender === "") return undefined;
    let longest = "";
    for (const form of forms) {
      const name = form.exec(sender)?.[0] ?? "";
      if (name.length > longest.length) longest = name;
    }
    return owners.get(longest.toLowerCase());
  };
}

let catalogueFinder: ((header: string) => CatalogueCrawler | undefined) | undefined;

/**
 * The crawler that a User-Agent header claims to come from. Anyone can send any header.
 *
 * @example
 * ```ts
 * import { identify } from "robotspec/crawlers";
 *
 * identify("Mozilla/5.0 (compatible; GPTBot/1.4; +https://openai.com/gptbot)")?.name; // => "GPTBot"
 * identify("MyBot/1.0 (like Googlebot)"); // => undefined
 * ```
 */
export function identify(userAgentHeader: string | null | undefined): CatalogueCrawler | undefined {
  catalogueFinder ??= finderAmong(fetchers());
  return catalogueFinder(userAgentHeader ?? "");
}

let openingName: RegExp | undefined;

/** The name that a sender outside the catalogue gives itself, by which rules could refuse it. */
export function senderName(header: string): string | undefined {
  // A word that opens an address is no name.
  openingName ??= new RegExp(
    `^(?!mailto:|\\w+://)\\w[^@]{0,${LONGEST_NAME}}?(?<!\\.)(?=${OTHER_NAME_END})`,
    "i",
  );
  const name = openingName.exec(senderIn(header))?.[0].trim();
  return name === undefined || isBrowserName(name) ? undefined : name;
}

/** Whether the header is that of an app on a person's device, though it looks like a crawler's. */
export function isPersonsApp(userAgentHeader: string): boolean {
  return PERSONS_APP.test(userAgentHeader);
}

/** Whether this crawler's request came from its user's machine, and not from its operator's. */
export function isFromOwnDevice({ deviceSign }: Crawler, userAgentHeader: string | null): boolean {
  return deviceSign !== undefined && (userAgentHeader ?? "").toLowerCase().includes(deviceSign);
}

/**
 * A User-Agent header with which to ask as this crawler: its real one where that is known, or else
 * its token in the usual form. A token that fetches nothing has none, and neither has `token:*`.
 */
export function userAgentOf({ tokens, userAgent, fetchedBy }: Crawler): string | undefined {
  if (fetchedBy !== undefined || tokens[0] === STAR) return undefined;
  return userAgent ?? `Mozilla/5.0 (compatible; ${tokens[0]}/1.0)`;
}
