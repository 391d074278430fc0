import fc from "fast-check";
import { expect, test } from "vitest";
import { requestedSpellings } from "../../src/engine/analysis/index.js";
import { CATALOGUE, crawlersIn } from "../../src/engine/crawlers/catalogue.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { summarise } from "../../src/engine/verdicts/summary.js";
import { parse, prove } from "../../src/entries/index.js";
import { printText } from "../../src/report/formats/text.js";
import { areaList } from "../../src/report/summary/area-list.js";
import { cardWords } from "../../src/report/summary/wording.js";
import { SETTINGS } from "../support/brute-force.js";
import { holds, starGroup } from "../support/property.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";

const bot = (name, more) => ({ name, tokens: [name], category: "search", ...more });
const THREE = [bot("a"), bot("b"), bot("c")];

function words(file, crawlers = THREE) {
  const { answer, detail } = cardWords(summarise(file, crawlers).categories[0]);
  return [answer, detail].filter(Boolean).join(" | ");
}

/** A line of one character is a User-agent line. */
const fileOf = (lines) =>
  new RobotsFile(lines.replaceAll(";", "\n").replace(/^.$/gm, "User-agent: $&"));

test.each([
  ["", "open"],
  ["*;Disallow: /", "blocked"],
  ["*;Disallow: /*;Allow: /robots.txt$", "blocked"],
  ["*;Disallow: /;Allow: /", "open"],
  ["*;Disallow: /a;Allow: /a;Disallow: b", "open"],
  ["*;Disallow: /$", "open except the home page"],
  ["*;Disallow: /a/;Disallow: /a/;Disallow: /a/b/", "open except /a/"],
  ["*;Disallow: /a/;Allow: /a/b", "open except most of /a/"],
  ["*;Disallow: /;Allow: /blog/;Allow: /$", "mostly blocked (only the home page and /blog/)"],
  [
    "*;Disallow: /x;a;b;Disallow: /;Allow: /a$",
    "2 of 3 mostly blocked (only the page /a) | 1 partly open.",
  ],
  ["a;Disallow: /;Allow: /x;b;Disallow: /;Allow: /y", "2 of 3 mostly blocked | 1 open."],
  ["*;Disallow: /x;Disallow: /y;a;Disallow: /y;Disallow: /x", "open except /x and /y"],
  [
    "*;Disallow: /a/b/c/;Disallow: /a/d.pdf;Disallow: /downloads/",
    "open except /downloads/ and 2 more",
  ],
  ["a;Disallow: /x", "1 of 3 kept out of /x | 2 open."],
  ["*;Disallow: /x;a;Disallow: /y", "1 of 3 kept out of /y | 2 partly open."],
  ["a;b;Disallow: /", "2 of 3 blocked | 1 open."],
  ["a;Disallow: /;b;Disallow: /;Allow: /x", "1 of 3 blocked | 1 mostly blocked (only /x)…"],
  ["*;Disalow: /", "blocked | A misspelt line affects this."],
])("%s: %s", (lines, expected) => {
  expect(words(fileOf(lines))).toBe(expected);
});

test.each([
  ["Disallow: /a/;Allow: /elsewhere", ["- everything under /a/"]],
  ["Disallow: /;Allow: /a/;Disallow: /a/b", ["- everything under /a/, except under /a/b"]],
  [
    "Disallow: /*?sort=;Allow: /blog/archive/",
    ["- every URL that contains ?sort=, except under /blog/archive/"],
  ],
  [
    "Disallow: /;Allow: /a/;Disallow: /a/b/;Allow: /a/b/c",
    [
      "- everything under /a/",
      "  - closed: everything under /a/b/",
      "    - open: everything under /a/b/c",
    ],
  ],
  [
    "Disallow: /a/;Allow: /*.css;Disallow: /a/private;Disallow: /a/private/x",
    [
      "- everything under /a/",
      "  - open: every URL that contains .css",
      "    - closed: everything under /a/private",
    ],
  ],
  [
    "Disallow: /a/;Allow: /a/1;Allow: /a/2;Allow: /a/3;Allow: /a/4",
    [
      "- everything under /a/, perhaps with more exceptions",
      ...[1, 2, 3].map((at) => `  - open: everything under /a/${at}`),
    ],
  ],
])("the areas of %s", (lines, expected) => {
  const { treatments } = summarise(fileOf(`*;${lines}`), THREE);
  expect(printText(areaList(treatments[0], 6)).trimEnd().split("\n")).toEqual(expected);
});

test("an unreachable site is blocked, and a crawler that may not obey is counted", () => {
  const file = new RobotsFile("", { label: "site", outcome: "unreachable" });
  expect(words(file, [bot("a"), bot("b", { mayIgnore: true })])).toBe(
    "blocked | 1 may ignore robots.txt.",
  );
});

test("a question that the search leaves open is never called open or blocked", () => {
  const everyCharacter = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at));
  const openings = everyCharacter.filter((each) => !"*#".includes(each));
  const rules = openings.map((each) => `Allow: /x${each}\n`).join("");
  const file = new RobotsFile(`User-agent: a\nDisallow: /x\n${rules}`);
  expect(words(file)).toBe("1 of 3 undecided | 2 open.");
});

test("only the categories of the given crawlers are summarised", () => {
  expect(summarise(new RobotsFile(""), crawlersIn("seo")).categories).toMatchObject([
    { category: "seo" },
  ]);
});

test.each(SETTINGS)("wholly open or blocked agrees with prove: $name, $dialect", (setting) => {
  const { rules, dialect } = setting;
  holds(
    fc.property(rules, (some) => {
      const file = new RobotsFile(starGroup(some));
      const [{ openness }] = summarise(file, [bot("a", { dialect })]).treatments;
      const proved = (access) =>
        prove(file.robots(dialect), { agent: "a", access, matching: ["/"] }).status === "proved";
      expect([openness === "open", openness === "blocked"]).toEqual([
        proved("allow"),
        proved("deny"),
      ]);
    }),
  );
});

/** A claim is about URLs as they are requested, so only such a pattern means the same in a rule. */
const isRequestedAsWritten = (pattern) => requestedSpellings(pattern).join() === pattern;

const patternsOf = (areas) => areas.map(({ pattern }) => pattern);

/** Each sentence about these crawlers as a claim, and the patterns that it speaks within. */
function claimsOf({ openness, areas }) {
  const claims = (area, isAllowed, within) => [
    ...(area.isComplete
      ? [
          {
            access: isAllowed ? "allow" : "deny",
            matching: [area.pattern],
            except: patternsOf(area.exceptions),
            within,
          },
        ]
      : []),
    ...area.exceptions.flatMap((each) => claims(each, !isAllowed, [...within, area.pattern])),
  ];
  const site = { pattern: "/", exceptions: areas, isComplete: openness !== "undecided" };
  return claims(site, openness.endsWith("open"), []);
}

/** A counterexample outside the enclosing areas does not count, and its rule is left out. */
function counterexampleTo({ within, ...claim }, robots, agent) {
  const { status, counterexample, disputed } = prove(robots, { agent, ...claim });
  if (status === "proved" || disputed) return null;
  const isIn = (pattern) =>
    !parse(`User-agent: *\nDisallow: ${pattern}`).isAllowed(counterexample, "a");
  if (status === "undecided" || within.every(isIn)) return counterexample ?? status;
  const except = [...claim.except, robots.explain(counterexample, agent).rule.pattern];
  return counterexampleTo({ ...claim, within, except }, robots, agent);
}

/** Returns how many claims it proved. */
function expectTrueCards(file, crawlers, id) {
  let proved = 0;
  const seen = new Set();
  for (const set of summarise(file, crawlers).treatments) {
    const claims = claimsOf(set).filter(({ matching, except }) =>
      [...matching, ...except].every(isRequestedAsWritten),
    );
    for (const crawler of set.crawlers) {
      const rules = file.sharedRulesFor(crawler);
      if (seen.has(rules) || crawler.readsFirstGroupOnly) continue;
      seen.add(rules);
      for (const claim of claims) {
        const found = counterexampleTo(
          claim,
          file.robots(crawler.dialect),
          file.rulesFor(crawler).group ?? "nobody",
        );
        expect({ id, claim, found }).toEqual({ id, claim, found: null });
        proved++;
      }
    }
  }
  return proved;
}

test.each(SETTINGS)("every sentence of a card is true: $name, $dialect", ({ rules, dialect }) => {
  holds(
    fc.property(rules, (some) => {
      expectTrueCards(new RobotsFile(starGroup(some)), [bot("a", { dialect })]);
    }),
  );
});

test.skipIf(!hasSharedData)(
  "every sentence of a card is true on real files",
  () => {
    const crawlers = CATALOGUE.filter(({ ignoresStarGroup }) => !ignoresStarGroup);
    const files = [
      ...sharedRecords("sites-2025.jsonl.gz"),
      ...sharedRecords("sites.jsonl.gz"),
    ].filter(({ bytes }) => bytes.length < 5000 && /^allow/im.test(bytes));
    const proved = files.map(({ id, bytes }) =>
      expectTrueCards(new RobotsFile(bytes), crawlers, id),
    );
    expect(proved.reduce((sum, each) => sum + each)).toBeGreaterThan(5000);
  },
  120_000,
);
