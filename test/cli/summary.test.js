import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../../src/engine/crawlers/catalogue.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { summariseFile } from "../../src/jobs/summary/summarise-sources.js";
import { expectBadInput, project, unwrapped } from "../support/cli.js";
import { codeBlocks } from "../support/code-blocks.js";
import { answer, serve } from "../support/server.js";
import { expectOneScreen, screenOf } from "../support/summary.js";

const SHOP = "User-agent: *\nDisallow: /account/\n\nUser-agent: GPTBot\nDisallow: /\n";
const CLOSED = "User-agent: *\nDisallow: /\n";
const TYPO = "User-agent: *\nDisalow: /search\n";

const screenFor = (robots) => screenOf(summariseFile(new RobotsFile(robots)));

describe("the first word", () => {
  test("may be a file, a site or standard input", async () => {
    const site = await serve(answer(200, SHOP));
    const { run, json } = project({ "public/robots.txt": SHOP, lnit: SHOP });
    expect(await run("public/robots.txt")).toEqual(await run("summary public/robots.txt"));
    for (const source of ["public/robots.txt", "lnit", "-", `${site.url}/page`]) {
      const [{ categories, errors, warnings }] = (await json(source, { input: SHOP })).sites;
      const { blocked, partly, open } = categories.find((each) => each.category === "ai-training");
      expect([blocked, partly[0], open, errors, warnings]).toEqual([
        ["GPTBot"],
        "ClaudeBot",
        [],
        0,
        0,
      ]);
    }
  });

  test.each(["lnit", "sumary", "tests", "audit.", "Check"])(
    "%s is a mistyped command, and causes no request",
    async (word) => {
      const site = await serve(answer(200, SHOP));
      expectBadInput(await project({ "tests/a": "" }).run(`${word} ${site.url}`), /Did you mean/);
      expect(site.requests).toEqual([]);
    },
  );

  test.each([
    ["example.com", /write "https:\/\/example.com"/],
    ["public", /Did you mean "public\/robots.txt"/],
    ["robots.txt", /no such file/],
  ])("%s gets advice on sources", async (word, advice) => {
    expectBadInput(await project({ "public/robots.txt": SHOP }).run(word), advice);
  });
});

describe("one site", () => {
  test.each([
    [CLOSED, /^Closed to search: Googlebot and bingbot/],
    [`${CLOSED}# robotspec-disable site-closed\n`, /^Closed to search/],
    [`${CLOSED}Allow: /$\nAllow: /a$\n`, /mostly blocked.* only the home page and the page \/a\./],
    ["User-agent: bingbot\nDisallow: /\n", /^bingbot is blocked.*Googlebot may crawl everything/],
    [SHOP, /^Googlebot and bingbot may crawl everything except \/account\//],
    ["<!doctype html><title>Hello</title>", /^This is not a sound robots.txt/],
  ])("%j leads with %s", (robots, headline) => {
    expect(unwrapped(screenFor(robots).split("\n\n")[1])).toMatch(headline);
  });

  test.each([
    ["User-agent: *\nContent-Signal: ai-train=no\n", "ai-train=no"],
    [`User-agent: *\nContent-Signal: ai-train=no\n${SHOP}`, "ai-train=no"],
    ["User-agent: GPTBot\nContent-Signal: ai-train=no\n", "ai-train=no (in part)"],
    ["User-agent: *\nContent-Signal: /a ai-train=no\n", "ai-train=no (in part)"],
    [
      "User-agent: *\nContent-Signal: ai-train=yes\nContent-Signal: /a ai-train=no\n",
      "ai-train varies",
    ],
  ])("%j states %s", (robots, usage) => {
    expect(/^Usage +(.*)$/m.exec(screenFor(robots))[1]).toBe(usage);
  });

  test.each([SHOP, TYPO])("the commands that %j suggests run", async (robots) => {
    const { run } = project({ "r.txt": robots });
    const commands = [...(await run("r.txt")).stdout.matchAll(/robotspec (\w+ r.txt)/g)];
    expect(commands).toHaveLength(1);
    for (const [, args] of commands) expect((await run(args)).stderr).toBe("");
  });

  const STAR_RULES = "Disallow: /account/\nDisallow: /cart\n";
  const BASE = `User-agent: *\n${STAR_RULES}`;
  const AI = "User-agent: GPTBot\nUser-agent: Google-Extended\n";

  test("the reference shows real output", () => {
    const robots = `${BASE}User-agent: CCBot\nUser-agent: AhrefsBot\nDisallow: /\nUser-agent: GPTBot\nDisallow: /\nAllow: /about/\nUser-agent: ClaudeBot\nUser-agent: PerplexityBot\n${STAR_RULES}Disallow: /magazine/`;
    expect(screenFor(robots)).toContain(codeBlocks("docs/reference/commands.md", "text")[0]);
  });

  test("a plain file takes half a screen", () => {
    expect(screenFor(BASE).trimEnd().split("\n").length).toBeLessThanOrEqual(12);
  });

  test.each([
    [
      `${AI}${STAR_RULES}Disallow: /magazine/`,
      "Also kept out of /magazine/ GPTBot and Google-Extended",
    ],
    [`${AI}Disallow: /magazine/`, "Open except /magazine/ GPTBot and Google-Extended"],
    [`${AI}Allow: /ueber-uns/\nDisallow: /`, "Only /ueber-uns/ GPTBot and Google-Extended"],
    [`${AI}${STAR_RULES}Allow: /cart/help`, "Also let into /cart/help GPTBot and Google-Extended"],
    [`${AI}${STAR_RULES}Disallow: /cart/x`, "Like Googlebot every other crawler, including all"],
    ["User-agent: HouseBot\nDisallow: /", "Blocked HouseBot"],
  ])("%j gets the row %j", (groups, row) => {
    expect(unwrapped(screenFor(BASE + groups))).toContain(row);
  });

  test("of hundreds of rules, the widest are named and the rest counted", () => {
    const pages = Array.from({ length: 300 }, (_, at) => `Disallow: /old/${at}/page.html\n`);
    const screen = screenFor(`User-agent: *\n${pages.join("")}Disallow: /shop/\n`);
    const [, list, more] = /except (.*?) and (\d+) more/.exec(unwrapped(screen));
    const named = list.split(", ");
    expect([named[0], named.length + Number(more)]).toEqual(["/shop/", 301]);
  });

  test.each([
    ["User-agent: GPTBot Disallow: /", /ban misses GPTBot/],
    ["User-agent: anthropic-ai\nDisallow: /", /ban misses ClaudeBot/],
    ["User-agent: ClaudeAI\nDisallow: /", /ban misses ClaudeBot/],
    ["User-agent: GPTBot, CCBot\nDisallow: /", /ban misses CCBot/],
    ["User-agent: \u200bGPTBot\nDisallow: /", /ban misses GPTBot/],
    [
      "User-agent: Slurp\nCrawl-delay: 5\n\nUser-agent: GPTBot\nDisallow: /",
      /Slurp is kept out of the site/,
    ],
    ["User-agent: bingbot\nDisallow: /cart", /bingbot.* into \/account\//],
    ["Disallow: admin/", /"Disallow: admin\/" does not close/],
  ])("the mistake in %j is told by its effect", (more, effect) => {
    const [first] = summariseFile(new RobotsFile(BASE + more)).mistakes;
    expect(first.effect).toMatch(effect);
    expect(unwrapped(screenFor(BASE + more))).toContain(first.effect);
  });

  test("JSON has what the text says", async () => {
    const robots = `${BASE}${AI}${STAR_RULES}Disallow: /m/\nUser-agent: CCBot\nAllow: /a\nDisallow: /\nUser-agent: ClaudeAI\nDisallow: /`;
    const [site] = (await project({ "r.txt": robots }).json("r.txt")).sites;
    const treatmentOf = (name) => site.treatments.find(({ bots }) => bots.includes(name));
    expect(site.headline).toContain("/account/ and /cart");
    expect(treatmentOf("CCBot")).toEqual({
      openness: "mostly-blocked",
      bots: ["CCBot"],
      paths: [{ pattern: "/a", extent: "all" }],
    });
    expect(treatmentOf("GPTBot").unlikeGooglebot).toEqual({
      closed: [{ pattern: "/m/", extent: "all", example: "/m/" }],
      opened: [],
    });
    expect(site.categories[1]).toMatchObject({
      mostlyBlocked: ["CCBot"],
      partly: expect.arrayContaining(["CCBot"]),
    });
    expect(site.mistakes).toMatchObject([{ code: "near-name", lines: [12] }]);
  });

  test("fits one screen with all that there may be to say", () => {
    const robots = `<!doctype html>\n${CLOSED}Content-Signal: search=yes\nLicense: https://a.example/l\n`;
    const mistakes = `User-agent: Googlebot\nDisalow: /\nAllow: /${"x".repeat(23)}\nDisallow: a\nNope: ${"y".repeat(300)}\nDisallow /b\n`;
    for (const text of [robots + mistakes, mistakes + CLOSED])
      expectOneScreen(
        summariseFile(new RobotsFile(text, { label: "https://a.example/robots.txt" })),
      );
  });

  test("--all names every crawler", async () => {
    const { stdout } = await project({ "r.txt": SHOP }).run("r.txt --all");
    expect(CATALOGUE.filter(({ name }) => !unwrapped(stdout).includes(name))).toEqual([]);
  });
});

describe("several sites", () => {
  const FILES = { "shop.txt": SHOP, "typo.txt": TYPO, "=<b>|.txt": "", "closed.txt": CLOSED };

  test("come worst first, and one that cannot be read hides no other", async () => {
    const down = await serve(answer(503));
    const { run } = project(FILES);
    const sources = [...Object.keys(FILES), down.url];
    const worstFirst = ["closed.txt", down.url, "typo.txt", "shop.txt", "=<b>|.txt"];
    const as = async (format) => {
      const { code, stdout, stderr } = await run([...sources, "-f", format]);
      expect([code, stderr.includes("HTTP 503")]).toEqual([2, true]);
      return stdout;
    };

    const { sites } = JSON.parse(await as("json"));
    expect(sites.map(({ source }) => source)).toEqual(worstFirst);
    expect(sites.map(({ error }) => error !== undefined)).toEqual([
      false,
      true,
      false,
      false,
      false,
    ]);

    const rows = parseCsv(await as("csv"), { columns: true });
    expect(rows.map(({ search, errors }) => [search, errors])).toEqual([
      ["closed", "0"],
      ["not-read", ""],
      ["partly-open", "1"],
      ["partly-open", "0"],
      ["open", "0"],
    ]);
    expect([rows[3]["ai-training blocked"], rows[4].source]).toEqual(["1", "'=<b>|.txt"]);

    const table = (await as("text")).split("\n\n")[2];
    expect(table.match(/^\S+/gm).slice(1)).toEqual(worstFirst);
    for (const format of ["markdown", "html"]) {
      const page = await as(format);
      expect([page.includes("HTTP 503"), page.includes("<b>")]).toEqual([true, false]);
    }
  });

  test.each(["text", "markdown", "html", "csv"])(
    "%s names the engine, the path and the cause",
    async (format) => {
      const { stdout } = await project({
        "bing.txt": "User-agent: bingbot\nCrawl-delay: 5\n\nUser-agent: GPTBot\nDisallow: /\n",
        "ads.txt":
          "User-agent: Googlebot\nUser-agent: bingbot\nAllow: /\nUser-agent: *\nAllow: /a.txt\nDisallow: /\n",
        "home.txt": `${CLOSED}Allow: /$\n`,
      }).run(`bing.txt ads.txt home.txt -f ${format}`);
      const text = unwrapped(stdout);
      const wanted = [
        /bingbot is blocked/,
        /1 of \d+ blocked/,
        /all \d+ mostly/,
        /\/a\.txt\)/,
        /no Allow line opens/,
      ];
      if (format !== "text") wanted.push(/runs on into this one\. End it/, /Delete the line/);
      expect(wanted.filter((each) => !each.test(text))).toEqual([]);
      expect(text).not.toMatch(/Closed to search|Lint/);
    },
  );

  test("one site in two spellings is one row, and is asked once", async () => {
    const site = await serve(answer(200, SHOP));
    const sources = [
      site.url,
      `${site.url}/`,
      `${site.url.toUpperCase()}/page`,
      "shop.txt",
      "./shop.txt",
    ];
    const { sites } = await project(FILES).json(sources.join(" "));
    expect([sites.length, site.requests.length]).toEqual([2, 1]);
  });

  test("never show a password", async () => {
    const { url } = await serve(answer(200, SHOP));
    const { stdout, stderr } = await project(FILES).run(
      `shop.txt ${url.replace("//", "//me:s3cret@")}`,
    );
    expect([stdout.includes(url), (stdout + stderr).includes("s3cret")]).toEqual([true, false]);
  });

  test("exit 0 whatever the files say, and never replace one with the report", async () => {
    const { run, read } = project(FILES);
    expect((await run("closed.txt typo.txt")).code).toBe(0);
    expectBadInput(await run("closed.txt typo.txt -o typo.txt"), /input/);
    expect(read("typo.txt")).toBe(TYPO);
  });
});
