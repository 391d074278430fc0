import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { requestedSpellings } from "../../src/engine/analysis/scope.js";
import { diff, parse, prove } from "../../src/entries/index.js";
import { SETTINGS } from "../support/brute-force.js";
import { idleLines } from "../support/idle-lines.js";
import { holds, starGroup } from "../support/property.js";

const RUNS = 60;
const pairOf = (to, before, after) => `${to} ${before?.line} ${after?.line}`;

function isRefused(robots, claim) {
  try {
    prove(robots, claim);
    return false;
  } catch (error) {
    expect(error.message).toContain("matches no URL");
    return true;
  }
}

describe.each(SETTINGS)(
  "against brute force over $name, in $dialect",
  ({ dialect, pattern, rules, paths }) => {
    test("diff misses no change and invents none", () => {
      const precedences = fc.constantFrom(
        "longest",
        "longest",
        "longest",
        "first",
        "last",
        "allow",
        "disallow",
      );
      holds(
        fc.property(rules, rules, rules, precedences, (shared, onlyOld, onlyNew, precedence) => {
          const [before, after] = [
            [...shared, ...onlyOld],
            [...onlyNew, ...shared.toReversed()],
          ].map((each) => parse(starGroup(each), { dialect, precedence }));
          const flipAt = (path) => {
            if (before.isAllowed(path, "*") === after.isAllowed(path, "*")) return [];
            const [old, now] = [before.explain(path, "*"), after.explain(path, "*")];
            return [pairOf(now.allowed ? "allow" : "deny", old.rule, now.rule)];
          };
          const { complete, changes } = diff(before, after);
          const pairs = changes.map((change) => pairOf(change.to, change.before, change.after));
          expect(complete).toBe(true);
          expect(new Set(pairs).size).toBe(pairs.length);
          expect(changes.flatMap((change) => flipAt(change.example))).toEqual(pairs);
          expect(pairs).toEqual(expect.arrayContaining([...new Set(paths.flatMap(flipAt))]));
        }),
        RUNS,
      );
    });

    test("prove refutes with a real counterexample or there is none, and never proves both ways", () => {
      const patterns = (minLength) => fc.array(pattern, { minLength, maxLength: 2 });
      holds(
        fc.property(
          rules,
          patterns(1),
          patterns(0),
          fc.constantFrom("allow", "deny"),
          (some, matching, except, access) => {
            const robots = parse(starGroup(some), { dialect });
            const [inside, outside] = [matching, except].map((list) =>
              parse(
                starGroup(
                  list.flatMap(requestedSpellings).map((each) => ({ allow: false, pattern: each })),
                ),
                { dialect },
              ),
            );
            const breaks = (path) =>
              !inside.isAllowed(path, "*") &&
              outside.isAllowed(path, "*") &&
              robots.isAllowed(path, "*") !== (access === "allow");
            const claim = { agent: "Bot", access, matching, except };
            if (isRefused(robots, claim)) return;
            const { status, counterexample } = prove(robots, claim);
            const opposite = { ...claim, access: access === "allow" ? "deny" : "allow" };
            expect([status, prove(robots, opposite).status]).toContain("refuted");
            if (status === "refuted") expect(breaks(counterexample)).toBe(true);
            else expect([status, paths.find(breaks)]).toEqual(["proved", undefined]);
          },
        ),
        RUNS * 2,
      );
    });

    test("no-effect is said of just the lines whose deletion changes nothing", () => {
      holds(
        fc.property(rules, (some) => {
          const idle = idleLines(starGroup(some), ["no-effect", "allow-only"]);
          some.forEach((_, at) => {
            const filesIn = (name) =>
              [some, some.toSpliced(at, 1)].map((each) =>
                parse(starGroup(each), { dialect: name }),
              );
            if (idle.includes(at + 2)) {
              const [before, after] = filesIn(dialect);
              expect(
                paths.find((path) => before.isAllowed(path, "*") !== after.isAllowed(path, "*")),
              ).toBeUndefined();
            } else {
              expect(
                ["rfc9309", "google"].flatMap((name) => diff(...filesIn(name)).changes),
              ).not.toEqual([]);
            }
          });
        }),
        RUNS,
      );
    });
  },
);
