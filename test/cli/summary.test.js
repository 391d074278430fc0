import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { Search } from "../../src/engine/analysis/index.js";
import { CATALOGUE, crawlerNamed } from "../../src/engine/crawlers/catalogue.js";
import { CATEGORIES } from "../../src/engine/crawlers/crawler.js";
import { staleCatalogueNotice } from "../../src/engine/crawlers/wording.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { summariseFile } from "../../src/jobs/summary/summarise-sources.js";
import { crawlersByAccess } from "../../src/report/summary/data.js";
import { SUMMARY_FORMATS } from "../../src/report/summary/index.js";
import { expectBadInput, project, unwrapped } from "../support/cli.js";
import { answer, serve } from "../support/server.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";

const SHOP = "User-agent: *\nDisallow: /account/\n\nUser-agent: GPTBot\nDisallow: /\n";
const CLOSED = "User-agent: *\nDisallow: /\n";
const TYPO = "User-agent: *\nDisalow: /search\n";
const STALE = staleCatalogueNotice(new Date("2999-01-01"));

const screenOf = (site, notices = []) => SUMMARY_FORMATS.text({ sites: [site], notices }, {});
const screenFor = (robots) => screenOf(summariseFile(new RobotsFile(robots)));

function expectOneScreen(site) {
  for (const notices of [[], [STALE]]) {
    const screen = screenOf(site, notices);
    const lines = screen.trimEnd().split("\n");
    expect(lines.length, screen).toBeLessThanOrEqual(24);
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
    for (const text of [...Object.values(CATEGORIES), ...notices])
      expect(unwrapped(screen)).toContain(text);
  }
}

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
    [`${CLOSED}Allow: /$\nAllow: /a$\n`, /^Mostly blocked for search.* only 2 pages/],
    [
      "User-agent: bingbot\nDisallow: /\n",
      /^Closed to search: bingbot may.*Googlebot may crawl everything/,
    ],
    [SHOP, /^Googlebot and bingbot may crawl everything except under \/account\//],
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
    expect(commands).toHaveLength(2);
    for (const [, args] of commands) expect((await run(args)).stderr).toBe("");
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

test.skipIf(!hasSharedData)(
  "each real file of 2025 fits one screen, and its counts agree with prove",
  () => {
    for (const { id, bytes } of sharedRecords("sites-2025.jsonl.gz")) {
      const file = new RobotsFile(bytes, { label: `https://${id}/robots.txt` });
      const site = summariseFile(file);
      expectOneScreen(site);
      const known = new Map();
      const proved = (rules) => {
        const holds = (access) => {
          const { status, disputed } = new Search().prove(rules, access, { matching: ["/"] });
          return status === "proved" || disputed;
        };
        return holds("deny") ? "blocked" : holds("allow") ? "open" : "partly";
      };
      for (const [access, names] of site.categories.flatMap((each) =>
        Object.entries(crawlersByAccess(each)),
      )) {
        for (const name of names) {
          const rules = file.sharedRulesFor(crawlerNamed(name));
          if (!known.has(rules)) known.set(rules, proved(rules));
          if (known.get(rules) !== access) expect.fail(`${id}: ${name} is not ${access}`);
        }
      }
    }
  },
  300_000,
);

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

    const table = (await as("text")).split("\n\n")[2].split("\n").slice(1);
    expect(table.map((row) => row.split(" ")[0])).toEqual(worstFirst);
    for (const format of ["markdown", "html"]) {
      const page = await as(format);
      expect([page.includes("HTTP 503"), page.includes("<b>")]).toEqual([true, false]);
    }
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
