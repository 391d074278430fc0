// Each shortcut of a check, held against the slow way.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CellsBuilder } from "../../src/engine/core/cells.js";
import { DIALECTS } from "../../src/engine/core/dialect.js";
import { chooseGroups, groupsByName } from "../../src/engine/core/group-choice.js";
import { matchesPattern } from "../../src/engine/core/pattern.js";
import { normalPathStart, requestPath } from "../../src/engine/core/request-path.js";
import { fromStatus, parse } from "../../src/entries/index.js";
import { holds, starGroup, textOf } from "../support/property.js";

const ORIGIN = "https://example.com";

/** The scheme in capitals keeps a URL from every shortcut. */
const slowPath = (path, dialect) =>
  DIALECTS[dialect].normalisePath(requestPath(`HTTPS://example.com${path}`));

const matches = (pattern, path) => matchesPattern(pattern, 0, pattern.length, path, 0);

/** Tries every rule on the normalised path. */
function slowVerdict({ matcher: { table, ids } }, path, dialect) {
  const normalised = slowPath(path, dialect);
  const [winner] = ids
    .filter((id) => matches(table.pattern(id), normalised))
    .sort((a, b) => table.strength(b) - table.strength(a));
  return winner === undefined || table.allows(winner);
}

const rulesOf = (pieces, maxLength) =>
  fc.array(
    fc.record({
      allow: fc.boolean(),
      pattern: fc
        .tuple(
          fc.constantFrom("/", "/", "/*", "*"),
          textOf(pieces, 3),
          fc.constantFrom("", "", "$"),
        )
        .map((parts) => parts.join("")),
    }),
    { minLength: 1, maxLength },
  );

const pathsOf = (pieces) =>
  fc.array(
    textOf(pieces, 4).map((tail) => `/${tail}`),
    { minLength: 24, maxLength: 24 },
  );

describe.each(Object.keys(DIALECTS))("in %s", (dialect) => {
  /** Asks for the paths again and again, until scans have given way to the tree and its shortcut. */
  const agreesOn = (rules, paths, precedence) => {
    const robots = parse(starGroup(rules), { dialect, precedence });
    const mine = robots.forAgent("Bot");
    const expected = paths.map((path) => slowVerdict(mine, path, dialect));
    for (let round = 0; round < 3; round++)
      expect(paths.map((path) => robots.isAllowed(ORIGIN + path, "Bot"))).toEqual(expected);
    expect(mine.matcher.tree !== null).toBe(mine.matcher.closesAny);
    expect(paths.map((path) => mine.isAllowed(path))).toEqual(expected);
    expect(paths.map((path) => mine.explain(path).allowed)).toEqual(expected);
  };

  test("text that is not ASCII gets the same verdict, normalised or not", () => {
    const inRules = [..."**xx/aAc3C9é%", "%2F", "%C3", "%c", "%2"];
    const inPaths = [..."x/aA9é東😀%", "%c3%a9", "%C3%A9", "%c3", "%aC", "%2F", "%2f", "%41"];
    holds(fc.property(rulesOf(inRules, 3), pathsOf(inPaths), agreesOn), 1500);
  });

  test("the verdicts kept in the tree are those of the rules", () => {
    const precedence = fc.constantFrom("longest", "first", "last", "allow", "disallow");
    holds(fc.property(rulesOf([..."aab/*"], 8), pathsOf([..."ab/"]), precedence, agreesOn), 500);
  });

  test("a glance rules out no rule that matches", () => {
    const rules = rulesOf(["a", "ab", "b/a", "*", "$", "*b"], 30);
    holds(fc.property(rules, pathsOf(["a", "ab", "b/a", "$"]), agreesOn), 200);
  });

  test("rules with a long prefix in common are told apart, wherever their stars stand", () => {
    // A row of the table cannot hold a prefix of more than 126 characters.
    const prefixes = fc.constantFrom(3, 124, 125, 126, 127).map((n) => `/${"p".repeat(n)}`);
    const [rules, paths] = [rulesOf([..."ab/*$"], 12), pathsOf([..."ab/*$"])];
    holds(
      fc.property(prefixes, rules, paths, (prefix, some, tails) =>
        agreesOn(
          some.map(({ allow, pattern }) => ({ allow, pattern: prefix + pattern })),
          tails.map((tail) => prefix + tail),
        ),
      ),
      100,
    );
  });

  test("a usual line is read as it is where a trailing space makes it unusual", () => {
    const line = fc
      .tuple(
        fc.constantFrom("Disallow:", "Disallow: ", "Allow: ", "User-agent: ", "User-Agent:"),
        textOf([..."/a*$.' é%", "%2F", "%2f", "%41", "%C3", "/index.html"], 4),
      )
      .map((parts) => parts.join(""));
    const groupsOf = (lines, ending) =>
      parse(["User-agent: *", ...lines, ""].join(ending), { dialect }).groups;
    holds(
      fc.property(fc.array(line), fc.constantFrom("\n", "\r\n"), (lines, ending) => {
        expect(groupsOf(lines, ending)).toEqual(groupsOf(lines, ` ${ending}`));
      }),
      500,
    );
  });

  test("a rule is found on its own line, wherever it stands in a web page", () => {
    const markup = fc.constantFrom("  <p>Text of the page</p>", "", "\tcolor: red;");
    const rule = fc.constantFrom("Disallow: /a", " \tallow: /a", "\fDISALOW: /a", "Disallow /a");
    const ending = fc.constantFrom("\n", "\r\n", "\r");
    const above = fc.array(markup, { minLength: 40, maxLength: 120, size: "max" });
    holds(
      fc.property(above, rule, ending, (page, line, lineEnd) => {
        const text = ["User-agent: *", ...page, line, ...page].join(lineEnd);
        const { rules } = parse(text, { dialect }).forAgent("Bot");
        expect(rules.map((each) => each.line)).toEqual([page.length + 2]);
      }),
    );
  });

  test("a crowd of rules that start alike is asked about raw text", () => {
    const crowd = Array.from({ length: 1100 }, (_, n) => ({ allow: n % 2, pattern: `/*x${n}y` }));
    const paths = pathsOf([..."xy1é東", "x1y", "x10y", "x1099y", "%c3%a9"]);
    holds(
      fc.property(paths, (some) => agreesOn(crowd, some)),
      10,
    );
  });

  test("a path with dots counts as normal only if it stays as it is", () => {
    holds(
      fc.property(textOf([..."../?a", "%2e"], 7), (tail) => {
        const path = `/${tail}`;
        const slow = slowPath(path, dialect);
        expect(DIALECTS[dialect].normalisePath(requestPath(path))).toBe(slow);
        if (normalPathStart(path, false) === 0) expect(path).toBe(slow);
      }),
      3000,
    );
  });

  test("groups are found alike with and without the map of all names", () => {
    const name = textOf([..."aAb* /1", "\u212a"], 4);
    const line = fc.oneof(
      name.map((each) => `User-agent: ${each}`),
      fc.constant("Disallow: /"),
    );
    const wanted = fc.array(fc.constantFrom("a", "b", "*", "ab", "a b", "a k", "1", ""));
    holds(
      fc.property(fc.array(line), wanted, (lines, names) => {
        const { reading } = parse(lines.join("\n"), { dialect });
        expect(chooseGroups(reading, names)).toEqual(
          chooseGroups(reading, names, groupsByName(reading)),
        );
      }),
      1000,
    );
  });
});

test.each([
  ["/shop/*.pdf$", "/.well-known/東京", true],
  ["/shop/*.pdf$", "/%e6%9d%b1", true],
  ["/shop/*.pdf$", "/a/../b", false],
  ["/*add-to-cart", "/東京", false],
  ["/東", "/%e6%9d%b1", false],
])("against %s, is %s matched as it stands?", (pattern, path, asItStands) => {
  const { matcher } = parse(starGroup([{ pattern }])).forAgent("Bot");
  expect(matcher.pathStartIn(ORIGIN + path)).toBe(asItStands ? ORIGIN.length : -1);
});

test("the shortcut of one agent changes no other answer", () => {
  const robots = parse("User-agent: Bot\nDisallow: /\n\nUser-agent: Other\nDisallow: /a\n");
  for (let round = 0; round < 100; round++) {
    expect(robots.isAllowed("/b", "Bot")).toBe(false);
    expect(robots.isAllowed(new URL("/b", ORIGIN), "Bot")).toBe(false);
    expect(robots.isAllowed("/robots.txt", "Bot")).toBe(true);
    expect(robots.isAllowed("/b", "Other")).toBe(true);
  }
  const unreachable = fromStatus(503, "");
  expect([1, 2].map(() => unreachable.isAllowed("/a", "Bot"))).toEqual([false, false]);
  const open = parse("");
  expect([1, 2].map(() => open.isAllowed("/a", "Bot"))).toEqual([true, true]);
  expect(() => open.isAllowed(undefined, "Bot")).toThrow(TypeError);
});

test("the tree holds rules that nest as deeply as a file has room for", () => {
  const rules = Array.from({ length: 950 }, (_, n) => ({
    allow: n % 2,
    pattern: `/${"a".repeat(n)}`,
  }));
  const robots = parse(starGroup(rules));
  const verdicts = rules.map(({ pattern }) => robots.isAllowed(pattern, "Bot"));
  expect(verdicts).toEqual(rules.map(({ allow }) => allow === 1));
});

test("the index of pieces finds every rule that matches once, and the strongest alone", () => {
  const rests = fc.array(textOf([..."abc*$", "abca"], 4), { minLength: 120, maxLength: 120 });
  holds(
    fc.property(rests, pathsOf([..."abc$\né", "abca"]), (some, paths) => {
      const text = starGroup(some.map((rest) => ({ pattern: `/*${rest}` })));
      const { matcher } = parse(text, { dialect: "google" }).forAgent("Bot");
      const { table, ids } = matcher;
      while (matcher.tree === null) matcher.matching("/");
      for (const path of paths) {
        const expected = ids
          .filter((id) => matches(table.pattern(id), path))
          .sort((a, b) => table.strength(b) - table.strength(a));
        expect(matcher.matching(path).ids).toEqual(expected);
        expect(matcher.decide(path, 0)).toBe(expected[0] ?? -1);
      }
    }),
    30,
  );
});

test("among rules that differ only in a number, the index tries a few", () => {
  const rules = Array.from({ length: 2000 }, (_, n) => ({ pattern: `/*.footer.search${n}.html` }));
  const { matcher } = parse(starGroup(rules)).forAgent("Bot");
  while (matcher.tree === null) matcher.matching("/");
  const tried = [];
  const { ids } = matcher.matching("/a.footer.search1234.html", (id) => tried.push(id) > 0);
  expect(ids).toEqual([1234]);
  expect(tried.length).toBeLessThan(20);
});

test("a rule keeps its line and its type at the end of a file of the greatest size", () => {
  const text = `User-agent: *${"\n".repeat(511_800)}Allow: /${"a".repeat(130)}*b`;
  const [rule] = parse(text).forAgent("Bot").rules;
  expect(rule).toMatchObject({ type: "allow", line: 511_801, score: 133 });
});

test("words that are spelt in one go are spelt as each character is alone", () => {
  holds(
    fc.property(textOf([..."a/. é東😀*$[|#'", "\ud800", "\udcff", "\x80"], 8), (text) => {
      for (const { normalisePath, normalisePatterns } of Object.values(DIALECTS)) {
        const characters = [...text];
        expect(normalisePath(text)).toBe(characters.map(normalisePath).join(""));
        const alone = characters.map((each) => normalisePatterns(`${each}a`).slice(0, -1));
        expect(normalisePatterns(`${text}a`)).toBe(`${alone.join("")}a`);
      }
    }),
    1000,
  );
});

test("millions of raw characters in a row are spelt", () => {
  const text = "я".repeat(10_000_000);
  expect(DIALECTS.rfc9309.normalisePath(text).length).toBe(text.length * "%D1%8F".length);
});

test("lists that grow side by side, or in the same room, stay apart", () => {
  const filled = (cells) => {
    const builder = new CellsBuilder();
    for (const cell of cells) builder.push(cell);
    return builder;
  };
  const [first, second] = [filled([1, 2, 3]), filled([4])];
  const built = [first.build(), filled([5, 6]).build(), second.build(), filled([]).build()];
  expect(built).toEqual([[1, 2, 3], [5, 6], [4], []]);
});
