// What an edit says of itself, as data, and letting a banned crawler back in.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Search } from "../../src/engine/analysis/index.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { diff, parse } from "../../src/entries/index.js";
import { edit } from "../../src/entries/policy.js";
import { diffFiles } from "../../src/jobs/diff/file-diff.js";
import { diffJson } from "../../src/report/diff.js";
import { holds, starGroup } from "../support/property.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";
import { ask, fileOf, told } from "./support.js";

describe("the exceptions to a ban", () => {
  const file = fileOf("User-agent: GPTBot | Allow: /about/ | Disallow: /");
  test.each([
    [["category:ai-training"], [], true],
    [["operator:OpenAI"], [], true],
    [["category:ai-training"], ["/about/"], false],
    [["category:ai-training", "gptbot"], [], false],
    [["*"], [], false],
  ])("under a block of %j on %j stay: %s", (bots, matching, isKept) => {
    const result = ask(file, "deny", bots, ...matching);
    expect(result.file.robots().isAllowed("/about/", "GPTBot")).toBe(isKept);
    expect(told(result, "exceptions-kept")).toEqual(isKept ? ["GPTBot"] : []);
  });

  test("stay in the library, unless a pattern says every URL", () => {
    const claim = { bots: ["category:ai-training"], access: "deny" };
    const reaches = (more) =>
      parse(edit(file.text, [{ ...claim, ...more }]).text).isAllowed("/about/", "GPTBot");
    expect([reaches({}), reaches({ matching: ["/"] })]).toEqual([true, false]);
  });
});

test("a category says whom it leaves out, for as long as they are open", () => {
  const once = ask(fileOf(""), "deny", "category:ai-other");
  const left = told(once, "left-out");
  expect(left).toContain("Spider");
  expect(told(ask(once.file, "deny", "category:ai-other"), "left-out")).toEqual(left);
  expect(
    told(ask(fileOf("User-agent: * | Disallow: /"), "deny", "category:ai-other"), "left-out"),
  ).toEqual([]);
});

test("what else a crawler serves is told only where it changes", () => {
  const isTold = (text) =>
    told(ask(fileOf(text), "deny", ["Bytespider", "CCBot"]), "also-serves").includes("Bytespider");
  expect([isTold(""), isTold("User-agent: Bytespider | Disallow: /")]).toEqual([true, false]);
});

test("an edit that is long only for being exact says so first", () => {
  const starred = (count) =>
    Array.from({ length: count }, (_, at) => `Disallow: /*?p${at}=`).join("|");
  const kindAt = (count) =>
    ask(
      fileOf(`User-agent: * | Disallow: /account/ | ${starred(count)}`),
      "allow",
      "GPTBot",
      "/account/help",
    ).notes[0].kind;
  expect([kindAt(20), kindAt(3)]).toEqual(["long-edit", "partly-closed"]);
});

test("a refusal has its reason and line", () =>
  expect(() => ask(fileOf("User-agent: * | Allow: */account"), "deny", "*", "/account/")).toThrow(
    expect.objectContaining({ reason: "rule-in-the-way", line: 2 }),
  ));

describe("a headline", () => {
  const headline = (before, after) => diffJson(diffFiles(fileOf(before), fileOf(after))).summary;

  test("takes a name's first word for no further crawler, unless a line has it alone", () => {
    const ban = "User-agent: Odd Bot | Disallow: /";
    expect(headline("", ban)).toMatch(/^Odd Bot loses/);
    expect(headline("", `User-agent: Odd | ${ban}`)).toMatch(/^Odd and Odd Bot lose/);
  });

  test("counts only the areas that all of its crawlers lose", () =>
    expect(
      headline("", "User-agent: A | Disallow: /a | Disallow: /b | User-agent: B | Disallow: /a"),
    ).toMatch(/^A and B lose everything under \/a\. 2 changes/));
});

test.skipIf(!hasSharedData).each(["ikea.com", "hermes.com", "salzburgerland.com", "1und1.de"])(
  "a banned crawler gets just what * has in two folders of %s",
  { timeout: 120_000 },
  (site) => {
    const { bytes } = sharedRecords("sites-2025.jsonl.gz").find(({ id }) => id === `www.${site}`);
    const banned = ask(new RobotsFile(bytes), "deny", "GPTBot").file;
    const { file } = ask(banned, "allow", "GPTBot", "/blog/", "/news/");
    const [star, own] = ["*", "GPTBot"].map((name) => file.robots().forAgent(name));
    const pieces = star.rules.map(({ pattern }) =>
      pattern.replace(/^\/?\*?|\$$/g, "").replaceAll("*", "x"),
    );
    const allows = pieces.filter((_, at) => star.rules[at].type === "allow");
    const tails = pieces.flatMap((piece) =>
      ["", ...allows].flatMap((other) => [piece + other, other + piece]),
    );
    const paths = ["/blog", "/news/", "/news/a", "/shop/"].flatMap((start) =>
      tails.map((tail) => start + tail),
    );
    expect(
      paths.find(
        (path) => own.isAllowed(path) !== (/^\/(blog|news)\//.test(path) && star.isAllowed(path)),
      ),
    ).toBeUndefined();
    expect(diff(banned.robots(), file.robots(), { agents: ["*"] }).changes).toEqual([]);
    expect(file.lines.length - banned.lines.length).toBeLessThan(star.rules.length * 1.5 + 20);
  },
);

test("the search finds a change within a scope wherever brute force does, among many rules", () => {
  const patterns = [
    "/",
    "/a",
    "/a/",
    "/*b",
    "*a/",
    "/a*b",
    "/b$",
    "/*a$",
    "/a$*",
    "/b/*a",
    "*/b",
    "/ab",
  ];
  const grow = (paths) => paths.flatMap((path) => [..."ab/$"].map((end) => path + end));
  const paths = [1, 2, 3, 4].reduce((all) => ["/", ...grow(all)], ["/"]);
  const pattern = fc.constantFrom(...patterns);
  const rules = fc
    .array(fc.record({ allow: fc.boolean(), pattern }), { minLength: 5, maxLength: 9 })
    .map((list) => parse(starGroup(list)).forAgent("*"));
  holds(
    fc.property(rules, rules, rules, pattern, (before, after, third, inside) => {
      const outside = parse(starGroup([{ allow: false, pattern: inside }])).forAgent("*");
      const isWanted = (path) =>
        before.isAllowed(path) !== after.isAllowed(path) &&
        !third.isAllowed(path) &&
        !outside.isAllowed(path);
      const found = new Search().changedUrl(before, after, {
        inside: { matching: [inside] },
        where: [[third, "deny"]],
      });
      expect(found === null ? !paths.some(isWanted) : isWanted(found)).toBe(true);
    }),
    300,
  );
});
