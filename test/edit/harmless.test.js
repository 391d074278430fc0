// What block and allow spare, and that neither ever works against its verb.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Search } from "../../src/engine/analysis/index.js";
import { crawlerNamed } from "../../src/engine/crawlers/catalogue.js";
import { everyone, selectCrawlers } from "../../src/engine/crawlers/select.js";
import { check } from "../../src/engine/verdicts/check.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { diffFiles, isUnchanged } from "../../src/jobs/diff/file-diff.js";
import { editFile } from "../../src/jobs/edit/edit.js";
import { lintFile } from "../../src/jobs/lint/lint.js";
import { holds } from "../support/property.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";
import { fileOf } from "./support.js";

const run = (file, access, bot, pattern, isSparing = access === "allow") =>
  editFile(file, [
    {
      label: "This",
      audience: { selectors: [bot], except: [] },
      access,
      scope: pattern && { matching: [pattern] },
      isSparing,
    },
  ]);
const open = (file, bot, paths) =>
  paths.filter((path) => file.rulesFor(crawlerNamed(bot)).isAllowed(path));

describe("allow", () => {
  test("takes nothing away, and says first who stays blocked", () => {
    const shut = fileOf(
      "User-agent: * | Disallow: / | User-agent: Googlebot | Disallow: /private/",
    );
    expect(run(shut, "allow", "Googlebot").file).toBe(shut);
    expect(run(shut, "allow", "GPTBot").notes).toMatchObject([
      { crawlers: ["GPTBot"], leads: true },
    ]);
  });

  test.each([
    ["/docs/", ["/docs/a"]],
    ["/account/help", ["/account/help"]],
    ["/", ["/", "/docs/a"]],
  ])("%s keeps closed what * closes within it", (pattern, expected) => {
    const file = fileOf(
      "User-agent: * | Disallow: /docs/internal/ | Disallow: /*? | Disallow: /account/ | User-agent: GPTBot | Disallow: /",
    );
    const paths = ["/", "/docs/a", "/docs/a?b", "/docs/internal/", "/account/", "/account/help"];
    expect(open(run(file, "allow", "GPTBot", pattern).file, "GPTBot", paths)).toEqual(expected);
  });

  test("opens just what * has or the pattern lifts, and block opens nothing", () => {
    const patterns = ["/", "/a", "/a/", "/a/b", "/b", "/*b", "/*?", "/a$", "/b/*a$"];
    const grow = (paths) => paths.flatMap((path) => [..."ab/?"].map((end) => path + end));
    const paths = [["/"], grow(["/"]), grow(grow(["/"])), grow(grow(grow(["/"])))].flat();
    const rules = fc.array(
      fc.tuple(fc.constantFrom("Allow", "Disallow", "Disallow"), fc.constantFrom(...patterns)),
      { minLength: 1, maxLength: 3 },
    );
    const group = (name, list) =>
      [`User-agent: ${name}`, ...list.map((rule) => rule.join(": "))].join("|");
    const matched = (pattern) =>
      paths.filter(
        (path) =>
          !fileOf(group("*", [["Disallow", pattern]]))
            .robots()
            .isAllowed(path, "x"),
      );
    const matches = new Map(patterns.map((pattern) => [pattern, matched(pattern)]));
    const bot = fc.constantFrom("GPTBot", "Googlebot");
    let [tried, written] = [0, 0];
    holds(
      fc.property(
        rules,
        rules,
        bot,
        fc.constantFrom(undefined, ...patterns),
        (star, own, name, pattern) => {
          const file = fileOf(`${group("*", star)}|${group(name, own)}`);
          const had = open(file, name, paths);
          let opened;
          let closed;
          tried++;
          try {
            opened = run(file, "allow", name, pattern).file;
            closed = run(file, "deny", name, pattern, true).file;
          } catch (error) {
            return void expect(error.message).toMatch(/cannot be written/);
          }
          written++;
          const inside = matches.get(pattern ?? "/");
          const isLifted = ([type, other]) =>
            pattern &&
            type === "Disallow" &&
            inside.every((path) => matches.get(other).includes(path));
          const gained = open(
            fileOf(
              group(
                "*",
                star.filter((rule) => !isLifted(rule)),
              ),
            ),
            name,
            inside,
          );
          expect(open(opened, name, paths)).toEqual(
            paths.filter((path) => had.includes(path) || gained.includes(path)),
          );
          expect(run(opened, "allow", name, pattern).file).toBe(opened);
          expect(had).toEqual(expect.arrayContaining(open(closed, name, paths)));
        },
      ),
      150,
    );
    expect(written).toBeGreaterThan(tried * 0.9);
  });
});

describe("the training preference", () => {
  const plain = fileOf("User-agent: * | Disallow: /a");
  const banned = run(plain, "deny", "category:ai-training").file;
  const extended = crawlerNamed("Google-Extended");

  test("goes with the ban", () =>
    expect(run(banned, "allow", "category:ai-training").file.text).toBe(plain.text));

  test("stays for one crawler that is let in, which keeps its name", () => {
    const { file, notes } = run(banned, "allow", "Google-Extended");
    expect([file.names(extended), file.rulesFor(extended).usage("/"), notes.length]).toEqual([
      true,
      { "ai-train": "no" },
      1,
    ]);
    expect(lintFile(file).map(({ code, severity }) => [code, severity])).toEqual([
      ["usage-conflict", "info"],
    ]);
  });

  test("bears on Google-Extended, which allow therefore names", () => {
    const file = fileOf("User-agent: __usage_ai-training | Disallow: /a");
    const isNoted = (path) =>
      check(file, extended, path).notes.includes(extended.reported.obeysTrainingPreference);
    expect([isNoted("/a"), isNoted("/b")]).toEqual([true, false]);
    const named = run(file, "allow", "Google-Extended").file;
    expect(named.names(extended)).toBe(true);
    expect(lintFile(named).map(({ code }) => code)).toEqual(["usage-conflict"]);
  });
});

test("block names the exception that goes, or keeps it", () => {
  const file = fileOf("User-agent: GPTBot | Allow: /guide/ | Disallow: /");
  expect(run(file, "deny", "category:ai-training").notes[0]).toMatchObject({
    crawlers: ["GPTBot"],
    message: expect.stringContaining("Allow: /guide/"),
  });
  const kept = run(file, "deny", "category:ai-training", undefined, true).file;
  expect(["GPTBot", "CCBot"].map((bot) => open(kept, bot, ["/", "/guide/"]))).toEqual([
    ["/guide/"],
    [],
  ]);
});

test("a licence holds for its group, and moving it is a change", () => {
  const before = fileOf(
    "License: /all | User-agent: GPTBot | Disallow: /a | License: /own | User-agent: * | Allow: /",
  );
  const after = fileOf(
    "License: /all | User-agent: GPTBot | Disallow: /a | User-agent: * | Allow: / | License: /own",
  );
  expect(["GPTBot", "CCBot"].map((bot) => before.robots().forAgent(bot).licenses)).toEqual([
    ["/own"],
    ["/all"],
  ]);
  const diff = diffFiles(before, after);
  expect(isUnchanged(diff)).toBe(false);
  expect(diff.licenses.moved).toContainEqual({
    setting: "License",
    agents: ["GPTBot"],
    before: "/own",
    after: "/all",
  });
});

test("closing one folder in many groups is one change", () => {
  const file = fileOf(
    "User-agent: * | Allow: /*/modules/*.css | User-agent: A | Allow: / | User-agent: B | Disallow: /b",
  );
  expect(diffFiles(file, run(file, "deny", "*", "/members/").file).areas).toMatchObject([
    { patterns: ["/members/"], whole: true, crawlers: expect.arrayContaining(["A", "B", "*"]) },
  ]);
});

const ON_A_CHANGE = ["also-serves", "may-ignore", "ignores-star", "follows", "exceptions-removed"];

test.skipIf(!hasSharedData).each([
  ["deny", "category:ai-training", undefined],
  ["allow", "category:ai-search", undefined],
  ["deny", "*", "/members/"],
])("%s %s %s does no harm to a real file", { timeout: 180_000 }, (access, bot, pattern) => {
  const comments = ({ lines }) =>
    lines.filter(({ text }) => text.trim().startsWith("#")).map(({ text }) => text);
  const faults = sharedRecords("sites-2025.jsonl.gz").flatMap(({ id, bytes }) => {
    const before = new RobotsFile(bytes);
    if (before.foreignFormat !== null) return [];
    const { file, notes } = run(before, access, bot, pattern);
    const diff = diffFiles(before, file);
    const chosen = selectCrawlers([bot], [file.robots()]);
    const isDone = (rules) => {
      const star = file.robots(rules.reading.dialect.name).forAgent("*");
      return access === "allow"
        ? new Search().changedUrl(star, rules, { to: "deny" }) === null
        : new Search().prove(rules, "deny", { matching: [pattern ?? "/"] }).status === "proved";
    };
    const kept = new Set(comments(file));
    const isTold = (text) => notes.some(({ message }) => message.includes(text.trim()));
    const changed = new Set(diff.changes.flatMap(({ agents }) => agents));
    const checks = {
      done: [...new Set(chosen.map((crawler) => file.sharedRulesFor(crawler)))].every(isDone),
      oneWay: diff.undecided === null && diff.changes.every(({ to }) => to === access),
      settings: diff.settings.length === 0 && diff.licenses.moved === undefined,
      comments: comments(before).every(
        (text) => kept.has(text) || (access === "allow" && isTold(text)),
      ),
      notes: notes
        .filter(({ kind }) => ON_A_CHANGE.includes(kind))
        .every(({ crawlers }) => crawlers.every((name) => changed.has(name))),
      wholeSite: diff.areas.every(
        ({ allBut, to, crawlers, disputed }) =>
          allBut === undefined ||
          disputed ||
          to === "allow" ||
          everyone([file.robots()]).every(
            (each) =>
              !crawlers.includes(each.name) || before.rulesFor(each).isAllowed("/no-rule-has-this"),
          ),
      ),
      wholeNames: ["Kangaroo", "Linguee", "Sidetrade"].every(
        (name) => !changed.has(name) || before.text.includes(name),
      ),
      preference:
        bot !== "category:ai-training" || file.robots().forAgent("x").usage()["ai-train"] === "no",
      settled: run(file, access, bot, pattern).file === file,
    };
    return Object.keys(checks).flatMap((name) => (checks[name] ? [] : `${id}: ${name}`));
  });
  expect(faults).toEqual([]);
});
