import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LARGE_EDITS } from "../../bench/large-files.js";
import { Search } from "../../src/engine/analysis/index.js";
import { diff, parse, prove } from "../../src/entries/index.js";
import { SETTINGS } from "../support/brute-force.js";
import { EXPLOSIVE, EXPLOSIVE_ALLOW } from "../support/explosive.js";
import { holds, starGroup } from "../support/property.js";

const [starRules, mixedRules, manyGroups, sharedRules] = Object.values(LARGE_EDITS);
const comparisonsOf = (files, agents) =>
  agents.map((who) => ({ who, before: files[0].forAgent(who), after: files[1].forAgent(who) }));
const linesOf = (text) => text.split("\n").map((_, at) => at + 1);

describe("large, ordinary files are decided", () => {
  const unchanged = { complete: true, changes: [] };

  test("an Allow that 2,000 star rules outrank changes nothing", () => {
    expect(diff(...starRules(2000).map(parse))).toEqual(unchanged);
  });

  test("a comment changes nothing for 5,000 names that share 5,000 rules", () => {
    expect(diff(...sharedRules(5000).map(parse))).toEqual(unchanged);
  });

  test("2,000 new groups lose each of 200 rules together", () => {
    const { complete, changes } = diff(...manyGroups(2000).map(parse));
    const sizes = ["allow", "deny"].map((to) =>
      changes.filter((change) => change.to === to).map(({ agents }) => agents.length),
    );
    expect([complete, sizes]).toEqual([true, [Array(200).fill(2000), Array(2000).fill(1)]]);
  });

  test.each([
    [starRules, 2000],
    [mixedRules, 2000],
    [manyGroups, 2000],
    [sharedRules, 5000],
  ])("lint's questions about file %#", (edit, size) => {
    const text = edit(size)[1];
    const [robots, search] = [parse(text), new Search()];
    Array.from(search.ties(robots));
    Array.from(search.droppedRules(robots, () => true));
    const idle = search.idleLines([robots], linesOf(text));
    expect(search.cause).toBeNull();
    if (edit === starRules) expect(idle.get(2002)).toBeNull();
  });
});

test("too many changes are cut short, not undecided, and the largest come first", () => {
  const files = mixedRules(2000).map(parse);
  const agents = Array.from({ length: 250 }, (_, n) => `bot${n}`);
  const search = new Search();
  const changes = search.changes(comparisonsOf(files, agents));
  expect([search.cutShort, search.undecided]).toEqual([true, false]);
  expect(changes.filter(({ who }) => who.length !== agents.length)).toEqual([]);

  const kept = new Set(files[1].groups[0].rules.map(({ pattern }) => pattern));
  const deleted = files[0].groups[0].rules.filter(
    ({ type, pattern }) => type === "disallow" && !kept.has(pattern),
  );
  const first = changes.slice(0, deleted.length);
  expect(new Set(first.map(({ before }) => before.line))).toEqual(
    new Set(deleted.map(({ line }) => line)),
  );
  expect(first.filter(({ after }) => after !== null)).toEqual([]);
});

test("the library tells a list that was cut short from an undecided one", () => {
  const [before, after] = [parse(manyGroups(0)[0]), parse("")];
  const agents = Array.from({ length: 13_000 }, (_, n) => `bot${n}`);
  const { complete, cutShort, changes } = diff(before, after, { agents });
  expect([complete, cutShort, changes[0].example]).toEqual([false, true, "/folder-0/"]);
});

describe("an open question has its cause", () => {
  const causeOf = (...files) => {
    const search = new Search();
    search.changes(comparisonsOf(files, ["*"]));
    return search.cause;
  };
  const withoutAllow = EXPLOSIVE.replace(`Allow: ${EXPLOSIVE_ALLOW}`, "");

  test("stars", () => expect(causeOf(parse(withoutAllow), parse(EXPLOSIVE))).toBe("stars"));

  test("dialects", () =>
    expect(causeOf(parse(""), parse("", { dialect: "google" }))).toBe("dialects"));

  test("size", () => {
    // Where the order of lines counts, each name's rules have to be gone through on their own.
    const files = sharedRules(2000).map((text) => parse(text, { precedence: "first" }));
    const search = new Search();
    const agents = Array.from({ length: 2000 }, (_, n) => `bot${n}`);
    search.changes(comparisonsOf(files, agents));
    expect(search.cause).toBe("size");
  });

  test("a counterexample in the strict reading settles nothing for the other", () => {
    const robots = parse(withoutAllow.replace(/\nAllow: (\/\*{60})/, "\nAllow $1"));
    const claim = { agent: "Bot", access: "allow", matching: [EXPLOSIVE_ALLOW] };
    expect(prove(robots, claim)).toEqual({ status: "undecided" });
  });
});

describe.each(SETTINGS.filter(({ name }) => name === "letters" || name === "special files"))(
  "several names over $name, in $dialect",
  ({ dialect, rule, paths }) => {
    const NAMES = ["A", "B", "*"];
    const group = fc.record({
      names: fc.subarray(NAMES, { minLength: 1 }),
      rules: fc.array(rule, { minLength: 1, maxLength: 3 }),
      isLarge: fc.boolean(),
    });
    const groups = fc.array(group, { maxLength: 4 });
    /** A pattern with no slash matches nothing, but enough of them make a group count as large. */
    const fileOf = (some, padding = "Disallow: x\n") => {
      const texts = some.map(({ names, rules, isLarge }) => {
        const head = names.map((name) => `User-agent: ${name}\n`).join("");
        return head + starGroup(rules).replace(/^.*\n/, "") + (isLarge ? padding.repeat(64) : "");
      });
      return parse(texts.join(""), { dialect });
    };

    test("diff gives each name exactly its changes", () => {
      holds(
        fc.property(groups, groups, groups, (shared, onlyOld, onlyNew) => {
          const [before, after] = [
            fileOf([...shared, ...onlyOld]),
            fileOf([...onlyNew, ...shared]),
          ];
          const { complete, changes } = diff(before, after, { agents: NAMES });
          expect(complete).toBe(true);
          for (const name of NAMES) {
            const flipAt = (path) =>
              before.isAllowed(path, name) === after.isAllowed(path, name)
                ? []
                : `${before.explain(path, name).rule?.line} ${after.explain(path, name).rule?.line}`;
            const own = changes.filter(({ agents }) => agents.includes(name));
            const pairs = own.map((change) => `${change.before?.line} ${change.after?.line}`);
            expect(new Set(pairs).size).toBe(pairs.length);
            expect(own.flatMap(({ example }) => flipAt(example))).toEqual(pairs);
            expect(pairs).toEqual(expect.arrayContaining([...new Set(paths.flatMap(flipAt))]));
          }
        }),
        25,
      );
    });

    test("sharing a large group changes none of lint's answers", () => {
      const answersFor = (robots, lines) => {
        const search = new Search();
        const dropped = search.droppedRules(robots, () => true);
        return [
          Array.from(search.ties(robots), ({ disallow }) => disallow.line).sort(),
          Array.from(dropped, ({ openings }) => openings.map(({ starRule }) => starRule.line)),
          [...search.idleLines([robots], lines).keys()],
        ];
      };
      holds(
        fc.property(groups, (some) => {
          const small = fileOf(some, "\n");
          const lines = small.groups.flatMap(({ rules }) => rules.map(({ line }) => line));
          expect(answersFor(fileOf(some), lines)).toEqual(answersFor(small, lines));
        }),
        100,
      );
    });
  },
);
