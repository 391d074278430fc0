import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../../src/engine/crawlers/catalogue.js";
import { check } from "../../src/engine/verdicts/check.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { createClient } from "../../src/entries/client.js";
import { rulesFor } from "../../src/entries/crawlers.js";
import { diff, parse } from "../../src/entries/index.js";
import { assertRobots, edit, InputError } from "../../src/entries/policy.js";

const TEXT =
  "User-agent: *\nDisallow: /a\nCrawl-delay: 2\nContent-Signal: ai-train=no\nSitemap: https://e.example/s.xml\n";
const OPEN = { bots: ["category:search"], paths: ["/"], access: "allow" };
const errorOf = (...args) =>
  assertRobots(...args).then(
    () => null,
    (error) => error,
  );

describe("assertRobots", () => {
  test.each([
    ["text", () => TEXT],
    ["bytes", () => new TextEncoder().encode(TEXT)],
    ["a Response", () => new Response(TEXT)],
    ["text with a BOM and CRLF", () => `\ufeff${TEXT.replaceAll("\n", "\r\n")}`],
  ])("reads %s", async (_, given) => {
    expect(await errorOf(given(), [OPEN])).toBe(null);
    const { cause, message } = await errorOf(given(), [OPEN, { ...OPEN, paths: ["/a/1"] }]);
    expect(cause.sites[0].tests.map(({ passed }) => passed)).toEqual([true, false]);
    expect(cause.sites[0].tests[1].failures[0]).toMatchObject({ path: "/a/1", line: 2 });
    expect(message).toContain("Disallow: /a");
  });

  const bots = ["GPTBot"];
  test.each([
    [
      { bots, matching: ["/a/"], access: "deny" },
      { bots, matching: ["/*a"], access: "deny" },
    ],
    [
      { bots, matching: ["/"], except: ["/a"], access: "allow" },
      { bots, matching: ["/"], access: "allow" },
    ],
    [
      { bots, crawl_delay: 2 },
      { bots, crawl_delay: false },
    ],
    [
      { bots, content_signal: { "ai-train": "no" } },
      { bots, content_signal: { search: "yes" } },
    ],
    [
      { bots, usage: { "ai-train": "no" } },
      { bots, usage: { "ai-train": "yes" } },
    ],
    [{ sitemaps: ["https://e.example/s.xml"] }, { sitemaps: ["https://e.example/t.xml"] }],
  ])("passes %j and fails %j, until edit writes it", async (holds, fails) => {
    expect(await errorOf(TEXT, [holds])).toBe(null);
    expect((await errorOf(TEXT, [fails])).cause.passed).toBe(false);
    expect(await errorOf(edit(TEXT, [fails]).text, [fails])).toBe(null);
  });

  test.each([
    [undefined],
    [[]],
    [OPEN],
    [[null]],
    [new Array(1)],
    [[{ bots }]],
    [[{ bots, access: "allow" }]],
    [[{ bots, paths: ["/"] }]],
    [[{ bots, usage: { search: undefined } }]],
    [[{ ...OPEN, paths: [] }]],
    [[{ ...OPEN, paths: ["/b*"] }]],
    [[{ ...OPEN, bots: [] }]],
    [[{ ...OPEN, bots: ["Gooblebot"] }]],
    [[{ ...OPEN, except_bots: ["category:search"] }]],
    [[{ ...OPEN, matchng: ["/a"] }]],
    [[{ ...OPEN, except: ["/a"] }]],
    [[{ ...OPEN, matching: ["/a/"], except: ["/a"] }]],
    [[{ ...OPEN, urls: "top.csv" }]],
    [[{ ...OPEN, sitemaps: ["https://e.example/s.xml"] }]],
    [[{ sitemaps: [] }]],
  ])("refuses the claims %j", async (claims) => {
    expect(await errorOf(TEXT, claims)).toBeInstanceOf(InputError);
  });

  const cut = () => new ReadableStream({ pull: (stream) => stream.error(new Error("reset")) });
  test.each([
    ...[301, 401, 404, 500, 206].map((status) => [status, new Response(TEXT, { status })]),
    ["no content", new Response(null, { status: 204 })],
    ["a network error", Response.error()],
    ["a cut body", new Response(cut())],
    ["a page", new Response("<!doctype html><title>Log in</title>")],
    ["a piece of a page", "<div>Not found</div>"],
    ["code", 'export default () => ({\n  rules: { userAgent: "*", disallow: "/" },\n});'],
    ["code that quotes rules", "const text = `\nUser-agent: *\nDisallow: /a\n`;"],
    ["JSON", JSON.stringify({ rules: { userAgent: "*", disallow: "/" } })],
    ["a path", "public/robots.txt"],
    ["a whole path", "/srv/robots.txt"],
    ["a URL", "https://e.example/robots.txt"],
    ["a missing value", "undefined"],
    ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
    ["a file that is cut", `${TEXT}${"# filler\n".repeat(60_000)}Disallow: /\n`],
  ])("checks nothing in %s", async (_, given) => {
    expect(await errorOf(given, [OPEN])).toBeInstanceOf(InputError);
  });

  test("takes an empty file, and no other kind of value", async () => {
    expect(await errorOf("", [OPEN])).toBe(null);
    const used = new Response(TEXT);
    await used.text();
    for (const given of [undefined, { rules: [] }, Promise.resolve(TEXT), used])
      expect(await errorOf(given, [OPEN])).toBeInstanceOf(TypeError);
  });
});

test("edit does not take a list of URLs for the whole site", () => {
  expect(() => edit("", [{ bots: ["GPTBot"], urls: "a.csv", access: "deny" }])).toThrow(InputError);
});

describe("rulesFor", () => {
  const text =
    "User-agent: *\nDisallow: /all\n\nUser-agent: Googlebot\nDisalow: /x\n\nUser-agent: *\nDisallow: /late\n";

  test("answers as check does, for every crawler", () => {
    const file = new RobotsFile(text);
    const results = CATALOGUE.flatMap((crawler) =>
      ["/all", "/x", "/late"].map((path) => check(file, crawler, path)),
    );
    expect(results.map(({ bot, path }) => rulesFor(text, bot).isAllowed(path))).toEqual(
      results.map(({ allowed }) => allowed),
    );
    expect(["applebot", "token:Applebot"].map((bot) => rulesFor(text, bot).group)).toEqual([
      "Googlebot",
      "*",
    ]);
  });

  test.each([
    ["category:ai-training", TypeError],
    [" Operator: OpenAI", TypeError],
    ["*", TypeError],
    [undefined, TypeError],
    ["Aplebot", InputError],
  ])("throws at %j", (bot, kind) => expect(() => rulesFor(text, bot)).toThrow(kind));
});

test.each(["category:ai-training", " Operator: Common Crawl", "token:MyBot"])(
  "%j is no agent",
  (agent) => {
    for (const call of [
      () => parse(TEXT).isAllowed("/a", agent),
      () => parse("").forAgent(["MyBot", agent]),
      () => parse(TEXT, { onlyAgents: [agent] }),
      () => createClient({ agent }),
    ])
      expect(call).toThrow(TypeError);
    // A file may hold anything.
    expect(diff(parse(""), parse(`User-agent: ${agent}\nDisallow: /`)).changes).toHaveLength(1);
  },
);
