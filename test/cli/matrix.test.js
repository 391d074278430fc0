import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../../src/engine/crawlers/catalogue.js";
import { expectBadInput, project, unwrapped } from "../support/cli.js";

const ROBOTS =
  "User-agent: *\nDisallow: /a/\nDisallow: /*.pdf$\n\nUser-agent: GPTBot\nDisallow: /\n";

test("covers all crawlers against / and the file's paths", async () => {
  const { results } = await project({ "r.txt": ROBOTS }).json("matrix r.txt");
  expect(results).toHaveLength((CATALOGUE.length + 1) * 3);
  expect(
    results
      .filter((result) => result.bot === "bingbot")
      .map(({ path, allowed }) => [path, allowed]),
  ).toEqual([
    ["/", true],
    ["/a/", false],
    ["/page.pdf", false],
  ]);
});

test("folds crawlers with the same row", async () => {
  const { stdout } = await project({ "r.txt": ROBOTS }).run(
    "matrix r.txt -b Googlebot -b GPTBot -b bingbot -p / -p /a/",
  );
  expect(stdout).toBe(`r.txt

A  2 crawlers: group *
  search  Googlebot and bingbot

B  1 crawler: group GPTBot
  ai-training  GPTBot

Path  A     B
/     yes   no:6
/a/   no:2  no:6

yes = allowed, no = denied, :N = the deciding line.
`);
});

test("500 rules and 20 groups fit 80 columns, keep what tells crawlers apart, and say what is left out", async () => {
  const common = Array.from(
    { length: 500 },
    (_, n) => `Disallow: /${"long-folder/".repeat(8)}${n}/\n`,
  ).join("");
  const own = CATALOGUE.slice(0, 20)
    .map(({ name }, n) => `User-agent: ${name}\nDisallow: /own${n}/\n`)
    .join("");
  const { stdout } = await project({ "r.txt": `User-agent: *\n${common}${own}` }).run(
    "matrix r.txt",
  );
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect(stdout).toContain("/own19/");
  expect(unwrapped(stdout)).toContain("Left out: 491 more paths");
});

test("Markdown and HTML keep the file's text as text", async () => {
  const folder = project({ "r.txt": "User-agent: *\nDisallow: /a|b`<script>\u001b[31m\n" });
  expect((await folder.run("matrix r.txt -b bingbot -f markdown")).stdout).toContain(
    "| `` /a\\|b`<script><U+001B>[31m `` | **no:2** |",
  );
  await folder.run("matrix r.txt -f html -o m.html");
  expect(folder.read("m.html")).toMatch(/^<!doctype html>.*&lt;script>/s);
  expect(folder.read("m.html")).not.toContain("<script");
});

test("the page has a headline, and holds a list that all categories share once", async () => {
  const rules = Array.from({ length: 40 }, (_, at) => `Disallow: /area-${at}/\n`).join("");
  const folder = project({ "r.txt": `User-agent: *\n${rules}User-agent: bingbot\nDisallow: /\n` });
  const { stdout } = await folder.run("matrix r.txt -f html");
  expect(stdout).toMatch(/class="paragraph headline">.*?bingbot is blocked/);
  expect(stdout.match(/everything under \/area-(?:0|39)\//g)).toHaveLength(2);
  const [, id] = /href="#([^"]+)"/.exec(stdout);
  expect(stdout).toContain(`id="${id}"`);
});

test("covers the names that the file has and the catalogue lacks, and any other crawler", async () => {
  const folder = project({ "r.txt": "User-agent: HouseBot\nDisallow: /\n" });
  const { results } = await folder.json("matrix r.txt");
  expect(results.slice(-2)).toMatchObject([
    { bot: "HouseBot", allowed: false },
    { bot: "*", allowed: true },
  ]);
  for (const format of ["text", "markdown", "html"])
    expect((await folder.run(`matrix r.txt -f ${format}`)).stdout).toContain("HouseBot");
});

const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");
const groups = (count) => lines(count, (n) => `User-agent: bot${n}\nDisallow: /a${n}/`);

test("the page gives a group one size, with the names that the catalogue lacks", async () => {
  const names = ["GPTBot", "CCBot", ...Array.from({ length: 10 }, (_, n) => `House${n}`)];
  const robots = `${names.map((name) => `User-agent: ${name}\n`).join("")}Disallow: /\n`;
  const { stdout } = await project({ "r.txt": robots }).run("matrix r.txt -f html");
  expect(stdout).toContain("House0 and 9 more may crawl nothing");
  expect(stdout).toContain("12 crawlers: groups");
});

test.each([
  ["two spellings of an escape make one list", "/%7Ea/\nDisallow: /~a/", 1, false],
  ["a rule that only Google misses is told with its reason", "/a b/", 1, true],
])("%s", async (_, rules, lists, hasReason) => {
  const robots = `User-agent: *\n${lines(8, (n) => `Disallow: /p${n}/`)}Disallow: ${rules}\n`;
  const { stdout } = await project({ "r.txt": robots }).run("matrix r.txt -f html");
  expect(stdout.match(/everything under \/p7\//g)).toHaveLength(lists);
  expect(stdout.includes("in its own way")).toBe(hasReason);
});

describe("with a heap of 256 MB", () => {
  const run = (robots, args) =>
    project({ "r.txt": robots }).run(`matrix r.txt ${args}`, {
      env: { NODE_OPTIONS: "--max-old-space-size=256" },
    });

  test("a page of 800 groups shows fewer paths, and says so", async () => {
    const { code, stdout } = await run(groups(800), "-f html");
    expect([code, stdout.length < 10e6, stdout.includes("Left out:")]).toEqual([0, true, true]);
  });

  test("thousands of names with the same ban share a column", async () => {
    const { code, stdout } = await run(
      lines(5000, (n) => `User-agent: bot${n}\nDisallow: /`),
      "-f text",
    );
    expect([code, stdout.includes("5,000 crawlers")]).toEqual([0, true]);
  });

  test.each([
    ["sets of rules", groups(1001), "-f json", /1,000 different sets/],
    ["paths", groups(800), "-f html --max-paths 500", /at most 31 paths/],
    [
      "rules",
      lines(600, (n) => `User-agent: b${n}`) +
        lines(600, (n) => `Disallow: /s${n}/`) +
        lines(600, (n) => `User-agent: b${n}\nDisallow: /o`),
      "-f text",
      /300,000 rules/,
    ],
  ])("too many %s are refused, and fewer crawlers are not", async (_, robots, args, message) => {
    expectBadInput(await run(robots, args), message);
    expect((await run(robots, `${args} -b GPTBot`)).code).toBe(0);
  });
});
