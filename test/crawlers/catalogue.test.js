import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { groupBy } from "../../src/engine/core/collections.js";
import {
  CATALOGUE,
  CATALOGUE_DATE,
  crawlerNamed,
  crawlersIn,
  crawlersWith,
  crawlerWithToken,
  GOOGLEBOT,
  isMajorEngine,
  pageCrawlers,
  successorsOf,
} from "../../src/engine/crawlers/catalogue.js";
import data from "../../src/engine/crawlers/catalogue.json";
import { CATEGORY_NAMES, EVIDENCE, namesOf } from "../../src/engine/crawlers/crawler.js";
import { selectCrawlers } from "../../src/engine/crawlers/select.js";
import sources from "../../src/engine/crawlers/sources.json";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";
import released from "./released-names.json";

const text = v.pipe(v.string(), v.nonEmpty());
const sentence = v.optional(v.pipe(v.string(), v.regex(/^[A-Z].*\.$/)));
const some = (item) => v.pipe(v.array(item), v.nonEmpty());
const flags = (names) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, v.optional(v.literal(true))]));

const schema = v.strictObject({
  name: text,
  operator: text,
  category: v.picklist(CATEGORY_NAMES),
  tokens: some(v.pipe(v.string(), v.regex(/^[\w. -]+$/))),
  aliases: v.array(text),
  evidence: v.picklist(Object.keys(EVIDENCE)),
  docs: v.pipe(v.string(), v.url(), v.regex(/^https?:/)),
  dialect: v.optional(v.literal("google")),
  mayIgnore: v.boolean(),
  crawlDelay: v.optional(v.picklist(["obeyed", "ignored"])),
  alsoServes: v.optional(v.string()),
  fetchedBy: v.optional(v.picklist(namesOf(CATALOGUE.filter((each) => !each.fetchedBy)))),
  ...flags(`ignoresStarGroup readsFirstGroupOnly crawlsWhenUnreachable wellKnown checkedByDefault
    majorEngine majorImageEngine majorVideoEngine
    rendersPages specialPurpose fetchesPreviewImage allBeatsNoindex
    obeysUnavailableAfter genericName sharedName`),
  reported: v.optional(
    v.strictObject({
      firstRuleWins: sentence,
      crawlDelayFromStar: sentence,
      ignoresStarGroup: sentence,
      obeysTrainingPreference: sentence,
      mayIgnore: sentence,
    }),
  ),
  note: sentence,
  headerNames: v.optional(some(v.pipe(v.string(), v.regex(/^\w[\w.!:/ -]*$/)))),
  userAgent: v.optional(v.pipe(v.string(), v.regex(/^[ -~]+$/))),
  deviceSign: v.optional(v.pipe(v.string(), v.regex(/^[a-z/-]+$/))),
  verify: v.optional(
    v.strictObject({
      ranges: v.optional(some(v.pipe(v.string(), v.url(), v.regex(/^https:.*(?:\.json|\/)$/)))),
      addresses: v.optional(some(v.pipe(v.string(), v.ip()))),
      hosts: v.optional(some(v.pipe(v.string(), v.regex(/^[a-z]+(?:\.[a-z]+)+$/)))),
    }),
  ),
});

const namesWhere = (test) => namesOf(CATALOGUE.filter(test));

describe("the data", () => {
  test("fits the schema", () => {
    expect(v.safeParse(v.array(schema), CATALOGUE).issues).toBeUndefined();
    expect(CATALOGUE.length).toBeGreaterThanOrEqual(200);
    expect(Object.keys(data.crawlers)).toEqual(CATEGORY_NAMES);
    expect(new Date(CATALOGUE_DATE).toISOString().slice(0, 10)).toBe(CATALOGUE_DATE);
  });

  test("uses each source, and no other", () => {
    const used = Object.values(data.crawlers).flatMap((entries) =>
      entries.flatMap(({ source }) => source ?? []),
    );
    expect(new Set(used)).toEqual(new Set(Object.keys(sources)));
  });

  test("keeps every released name in its category", () => {
    for (const [category, names] of Object.entries(released))
      expect(namesOf(crawlersIn(category))).toEqual(expect.arrayContaining(names));
  });

  test("gives each name and alias to one crawler, and no alias is a token", () => {
    const aliases = CATALOGUE.flatMap((crawler) => crawler.aliases);
    const uses = groupBy([...namesOf(CATALOGUE), ...aliases], (name) => name.toLowerCase());
    expect([...uses.values()].filter((names) => names.length > 1)).toEqual([]);
    expect(aliases.filter((alias) => crawlerWithToken(alias))).toEqual([]);
  });

  test("gives Google's dialect to its crawlers, and only to them", () => {
    expect(
      namesWhere(({ operator, dialect }) => (operator === "Google") !== (dialect === "google")),
    ).toEqual([]);
  });

  test("lets no public list change a verdict", () => {
    const departs = (crawler) =>
      crawler.tokens.length > 1 ||
      `ignoresStarGroup readsFirstGroupOnly crawlsWhenUnreachable mayIgnore crawlDelay fetchedBy verify`
        .split(" ")
        .some((field) => crawler[field]);
    expect(namesWhere((crawler) => crawler.evidence === "community" && departs(crawler))).toEqual(
      [],
    );
  });

  test("puts a category's well-known crawlers first", () => {
    for (const category of CATEGORY_NAMES) {
      const known = crawlersIn(category).map((crawler) => crawler.wellKnown === true);
      expect(known, category).toEqual(known.toSorted((one, other) => other - one));
    }
  });
});

describe("a group", () => {
  test("shuts out the crawlers that have its token, and no others", () => {
    for (const token of new Set(CATALOGUE.flatMap((crawler) => crawler.tokens))) {
      const file = new RobotsFile(`User-agent: ${token}\nDisallow: /`);
      expect(
        namesWhere((crawler) => !file.rulesFor(crawler).isAllowed("/")),
        token,
      ).toEqual(namesWhere((crawler) => crawler.tokens.includes(token)));
    }
  });

  test.each([
    ["Googlebot-Image", "Googlebot"],
    ["Googlebot-Video", "Googlebot"],
    ["Googlebot-News", "Googlebot"],
    ["Applebot", "Googlebot"],
    ["AdsBot-Google", null],
    ..."Google-Extended bingbot Applebot-Extended DuckDuckBot YandexBot Baiduspider GPTBot OAI-SearchBot ChatGPT-User ClaudeBot Claude-SearchBot Claude-User PerplexityBot Perplexity-User Meta-ExternalAgent Meta-ExternalFetcher CCBot Amazonbot Bytespider"
      .split(" ")
      .map((name) => [name, "*"]),
  ])("for %s, where none names it, is that of %s", (name, group) => {
    const file = new RobotsFile("User-agent: *\nDisallow: /a\nUser-agent: Googlebot\nDisallow: /b");
    expect(file.rulesFor(selectCrawlers([name])[0]).group).toBe(group);
  });
});

describe("a look-up", () => {
  test.each([
    ["gptbot", "GPTBot"],
    ["ANTHROPIC-AI", "ClaudeBot"],
    ["terra cotta", "TerraCotta"],
    ["msnbot", undefined],
    ["constructor", undefined],
  ])("of the name %s gives %s", (name, found) => {
    expect(crawlerNamed(name)?.name).toBe(found);
  });

  test.each([
    ["googlebot", "Googlebot"],
    ["googleother", "GoogleOther"],
    ["MSNBOT", "bingbot"],
    ["Yandex", "YandexBot"],
    ["anthropic-ai", undefined],
  ])("of the token %s gives %s", (token, found) => {
    expect(crawlerWithToken(token)?.name).toBe(found);
  });

  test("of successors knows retired names, and not mere spellings", () => {
    for (const name of ["anthropic-ai", "claude-web"])
      expect(namesOf(successorsOf(name))).toEqual(["ClaudeBot", "Claude-User", "Claude-SearchBot"]);
    for (const [name, heirs] of Object.entries(data.retired))
      expect(namesOf(successorsOf(name))).toEqual(heirs);
    expect(["Terra Cotta", "ClaudeBot"].map(successorsOf)).toEqual([undefined, undefined]);
  });

  test("by role gives the crawlers that the commands promise", () => {
    expect(namesOf([GOOGLEBOT, ...crawlersWith("majorImageEngine")])).toEqual([
      "Googlebot",
      "Googlebot-Image",
    ]);
    expect(namesWhere(isMajorEngine)).toEqual(["Googlebot", "bingbot"]);
    expect(namesOf(crawlersWith("checkedByDefault"))).toEqual([
      "Googlebot",
      "bingbot",
      "GPTBot",
      "ClaudeBot",
    ]);
    expect(namesOf(crawlersIn("search").filter((each) => !pageCrawlers().includes(each)))).toEqual([
      "Googlebot-Image",
      "Googlebot-Video",
      "Googlebot-News",
      "Storebot-Google",
      "YandexImages",
    ]);
  });
});

describe.skipIf(!hasSharedData)("the catalogue", () => {
  test("knows every name in the public list of AI crawlers", () => {
    const names = sharedRecords("ai-crawlers.jsonl").map(({ name }) => name);
    expect(names).toHaveLength(166);
    expect(names.filter((name) => !crawlerNamed(name))).toEqual([]);
  });

  test("does not guess a purpose that the list leaves open", () => {
    const categories = sharedRecords("ai-crawlers.jsonl")
      .filter(({ purpose }) => /^(?:Unclear|Undocumented)/.test(purpose))
      .map(({ name }) => crawlerNamed(name))
      .filter(({ evidence }) => evidence === "community")
      .map(({ category }) => category);
    expect(new Set(categories)).toEqual(new Set(["ai-other"]));
  });

  test("knows the 100 commonest names in real files, but for three that are no crawlers", () => {
    const uses = sharedRecords("sites-2025.jsonl.gz").flatMap(({ bytes }) => [
      ...new Set(
        bytes
          .toString()
          .toLowerCase()
          .match(/(?<=^user-agent: *)[^\s#*][^#\r\n]*/gm)
          ?.map((name) => name.trim()),
      ),
    ]);
    const commonest = [...groupBy(uses, (name) => name)]
      .sort(([, one], [, other]) => other.length - one.length)
      .slice(0, 100)
      .map(([name]) => name);
    expect(commonest.filter((name) => !crawlerNamed(name) && !crawlerWithToken(name))).toEqual([
      "fasterfox",
      "searchpreview",
      "url control",
    ]);
  });
});
