import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import families from "crawler-user-agents";
import { isbot } from "isbot";
import { describe, expect, test } from "vitest";
import { crawlerNamed } from "../../src/engine/crawlers/catalogue.js";
import { tokenCrawler } from "../../src/engine/crawlers/select.js";
import { userAgentOf } from "../../src/engine/crawlers/user-agent.js";
import { crawlers, identify, rulesFor } from "../../src/entries/crawlers.js";
import { codeBlocks } from "../support/code-blocks.js";
import { hasSharedData } from "../support/shared-data.js";

const nameOf = (header) => identify(header)?.name;
const WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)";
const CHROME = `${WEBKIT} Chrome/138.0.0.0 Safari/537.36`;

test.each([
  ["Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)", "Googlebot"],
  ["Mozilla/5.0+(compatible;+Googlebot/2.1;++http://www.google.com/bot.html)", "Googlebot"],
  [' "GOOGLEBOT" ', "Googlebot"],
  ["Googlebot-Image/1.0", "Googlebot-Image"],
  [
    `Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X) ${CHROME} (compatible; AdsBot-Google-Mobile)`,
    "AdsBot-Google-Mobile",
  ],
  ["Mozilla/5.0 (compatible; adidxbot/2.0; +http://www.bing.com/bingbot.htm)", "AdIdxBot"],
  ["Mozilla/5.0 (KHTML, like Gecko, Mediapartners-Google) Chrome/1.0", "Mediapartners-Google"],
  ["TelegramBot (like TwitterBot)", "TelegramBot"],
  ["Claude-User (claude-code/2.1.86; +https://support.anthropic.com/)", "Claude-User"],
  ["Screaming Frog SEO Spider/21.0", "Screaming Frog SEO Spider"],
  ["Mozilla-Tabstack/1.0 (+https://tabstack.ai)", "Mozilla-Tabstack"],
  ["larbin_2.6.2 (larbin@example.org)", "larbin"],
])("%s is %s", (header, name) => {
  expect(nameOf(header)).toBe(name);
});

test.each([
  "MyBot/1.0 (like Googlebot)",
  "MyFetcher/1.0 (compatible; Googlebot/2.1)",
  "Mozilla/5.0 (compatible; MyFetcher/1.0; Googlebot/2.1)",
  "Mozilla/5.0 (compatible; MyBot; GPTBot)",
  "Mozilla/5.0 (like Googlebot)",
  "Mozilla/5.0 (+https://example.com/Googlebot)",
  "Mozilla/5.0 (+https://example.com/a;GPTBot)",
  "Mozilla/5.0 (gptbot@example.com)",
  "Mozilla/5.0 (gptbot.example.com)",
  "NotGooglebot/1.0",
  "Fake-Googlebot/1.0",
  "Googlebotter/1.0",
  "Googlebot-Unheard-Of/1.0",
  "Speedy Spider (http://example.com/)",
  "Code Review Helper",
  "bigsurXai/1.0",
  "anthropic-ai",
  "",
  "-",
  null,
  undefined,
])("%s is no crawler of the catalogue", (header) => {
  expect(nameOf(header)).toBeUndefined();
});

test.each([
  `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${CHROME} Edg/138.0.0.0`,
  `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${WEBKIT} Chrome/136.0.0.0 YaBrowser/25.6.0.0 Safari/537.36`,
  "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 DuckDuckGo/7 Safari/605.1.15",
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148 [Pinterest/iOS]",
  `Mozilla/5.0 (Linux; Android 14; SM-S911B; wv) ${CHROME} [FB_IAB/FB4A;FBAV/480.0.0.0;]`,
  `Mozilla/5.0 (Linux; Android 10; CUBOT X30) ${CHROME}`,
  `Mozilla/5.0 (Linux; Android 9; Yeti) ${CHROME}`,
  `Mozilla/5.0 (Linux; U; Android 4.4; en-us; Spider Build/KOT49H) ${CHROME}`,
  `Mozilla/5.0 (Linux; U; Android 4.4; en-us; Code S1 Build/KOT49H) ${CHROME}`,
])("the browser %s is no crawler", (header) => {
  expect(nameOf(header)).toBeUndefined();
});

test("a crawler is known by its sample header and by each of its names", () => {
  for (const crawler of crawlers.filter(({ fetchedBy }) => !fetchedBy)) {
    for (const header of [userAgentOf(crawler), crawler.name, ...(crawler.headerNames ?? [])])
      expect(nameOf(header), header).toBe(crawler.name);
  }
});

test.each(["Google-Extended", "Applebot-Extended", "Googlebot-News"])(
  "%s fetches nothing, so it has no header",
  (name) => {
    expect(userAgentOf(crawlerNamed(name))).toBeUndefined();
    expect(nameOf(`Mozilla/5.0 (compatible; ${name}/1.0)`)).toBeUndefined();
  },
);

test("a crawler outside the catalogue has a header, unless it has no name", () => {
  expect(userAgentOf(tokenCrawler("MyBot"))).toBe("Mozilla/5.0 (compatible; MyBot/1.0)");
  expect(userAgentOf(tokenCrawler("*"))).toBeUndefined();
});

test("the docs' sample gives the values that it shows", () => {
  const sample = codeBlocks("docs/reference/owner-api.md", "js").find((code) =>
    code.includes("identify("),
  );
  const claims = [...sample.matchAll(/^(.+); \/\/ => (.+)$/gm)];
  const evaluate = (code) =>
    new Function("crawlers", "identify", "rulesFor", `return ${code}`)(
      crawlers,
      identify,
      rulesFor,
    );
  expect(claims).not.toEqual([]);
  for (const [, code, value] of claims) expect(evaluate(code), code).toEqual(evaluate(value));
});

// A search that took quadratic time would run these past the test's time limit.
test.each([" ", "; ", "(+", "1 ", "compatible; ", "; Yeti a", "; Yeti1", "Android 1; ", "a"])(
  "a huge header of %j is read to its end",
  (unit) => {
    const filler = unit.repeat(500_000 / unit.length);
    expect(nameOf(`Mozilla/5.0 (compatible;${filler}x; GPTBot)`)).toBe("GPTBot");
    expect(nameOf(`${filler}x`)).toBeUndefined();
  },
);

describe("among the real headers of crawler-user-agents", () => {
  const headers = [...new Set(families.flatMap(({ instances }) => instances))];

  /** The families that the package tells by something other than one of our names for the crawler. */
  const TOLD_OTHERWISE = {
    bingbot: ["AdIdxBot"],
    msnbot: ["AdIdxBot"],
    "yandex\\.com\\/bots": ["YandexBot", "YandexImages"],
    "pinterest\\.com\\/bot": ["Pinterestbot"],
    "archive\\.org_bot": ["heritrix"],
    Wayback: ["archive.org_bot"],
    "Spider[\\s\\S]*spider\\.com": ["Spider"],
  };

  const isFamilyOf = (pattern, { name, headerNames = [] }) =>
    [name, ...headerNames].some((each) =>
      ["/", " ", ")"].some((end) => new RegExp(pattern, "i").test(each + end)),
    );

  test("no other crawler is taken for one of ours", () => {
    const taken = families.flatMap(({ pattern, instances }) =>
      instances.filter((header) => {
        const crawler = identify(header);
        return (
          crawler &&
          !isFamilyOf(pattern, crawler) &&
          !TOLD_OTHERWISE[pattern]?.includes(crawler.name)
        );
      }),
    );
    expect(taken).toEqual([]);
  });

  test("each header that has a fetching crawler's name as a word is known, unless it is another's", () => {
    // As plain words, "spider" ends other crawlers' names, and "dot" stands in mail addresses.
    const names = crawlers
      .filter(({ name, fetchedBy }) => !fetchedBy && !["Spider", "Dot"].includes(name))
      .map(({ name }) => name);
    const word = new RegExp(`(?<![\\w/.@-])(?:${names.join("|")})(?![\\w.@-])`, "i");
    const ours = headers.filter((header) => word.test(header));
    expect(ours.length).toBeGreaterThan(380);
    expect(ours.filter((header) => !identify(header))).toEqual(
      [
        ...["Daumoa", "NutchCVS", "acapbot", "acapbot", "Feedly", "Feedspot", "Gwene", "FreshRSS"],
        // The browsers in two code editors are a person's.
        ...["Electron", "Electron"],
      ].map((sender) => expect.stringContaining(sender)),
    );
  });
});

describe.skipIf(!hasSharedData)("in a real log", () => {
  const headers = () =>
    gunzipSync(readFileSync(new URL("../../../shared/data/access.log.gz", import.meta.url)))
      .toString()
      .trim()
      .split("\n")
      .map((line) => line.split('"')[5]);

  test("no person is taken for a crawler", () => {
    const people = headers().filter((header) => !isbot(header));
    expect(people.length).toBeGreaterThan(3000);
    expect(people.filter((header) => identify(header))).toEqual([]);
  });

  test.each([
    ["Googlebot", "Googlebot/"],
    ["bingbot", "bingbot/"],
    ["YandexBot", "YandexBot/"],
    ["Slurp", "Yahoo! Slurp"],
    ["FeedFetcher-Google", "Feedfetcher-Google;"],
  ])("%s has the requests that hold %s", (name, sign) => {
    const expected = headers().filter((header) => header.includes(sign));
    expect(expected).not.toEqual([]);
    expect(headers().filter((header) => nameOf(header) === name)).toEqual(expected);
  });
});
