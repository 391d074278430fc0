import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeSource } from "../src/engine/core/source-text.js";
import { RobotsFile } from "../src/engine/verdicts/robots-file.js";
import { diff, parse, prove } from "../src/entries/index.js";
import { lintFile } from "../src/jobs/lint/lint.js";
import { compareWithBaseline } from "../src/jobs/policy/baseline.js";
import { draftPolicy } from "../src/jobs/policy/draft.js";
import { testFile } from "../src/jobs/policy/file-tests.js";
import { parsePolicy } from "../src/jobs/policy/load.js";
import { idleLines } from "./support/idle-lines.js";
import { holds, textOf } from "./support/property.js";

const KEYS = [
  "User-agent",
  "useragent",
  "User agent",
  "Allow",
  "Alow",
  "Disallow",
  "Disalow",
  "Disallowed",
  "Sitemap",
  "Crawl-delay",
  "Content-Signal",
  "Clean-param",
  "Noindex",
  "",
];
const VALUES = [
  ..."/*$?%#.a \t\\\"',&=\0\xa0\xe9\xff",
  "/",
  "/",
  "..",
  "%41",
  "\xc3\xa9",
  "\xef\xbb\xbf",
  "index.htm",
  "robots.txt",
  "GPTBot",
  "Googlebot",
  "__proto__",
  "constructor",
  "https://a.example/",
  "5",
];
const AGENTS = ["GPTBot", "a", "*", "__proto__", "constructor", "Mozilla/5.0 (compatible; a/1)"];

const line = fc
  .tuple(
    fc.constantFrom(...KEYS),
    fc.constantFrom(": ", ": /", ":", " ", " ; ", ": *"),
    textOf(VALUES, 4),
    fc.constantFrom("\n", "\r\n", "\r"),
  )
  .map((parts) => parts.join(""));
const plausible = fc
  .tuple(fc.constantFrom("", "User-agent: *\n"), fc.array(line, { maxLength: 12 }))
  .map(([head, lines]) => Buffer.from(head + lines.join(""), "latin1"));
const file = fc.oneof(
  { weight: 9, arbitrary: plausible },
  { weight: 1, arbitrary: fc.uint8Array() },
);
const dialect = fc.constantFrom("rfc9309", "google");

test("any bytes parse, survive decoding, and isAllowed agrees with explain", () => {
  holds(
    fc.property(
      file,
      dialect,
      fc.constantFrom(...AGENTS),
      textOf(VALUES, 4),
      (bytes, name, agent, tail) => {
        const robots = parse(bytes, { dialect: name });
        const verdict = robots.explain(`/${tail}`, agent);
        expect(robots.isAllowed(`/${tail}`, agent)).toBe(verdict.allowed);
        expect(
          parse(bytes, { dialect: name, onlyAgents: [agent] }).explain(`/${tail}`, agent),
        ).toEqual(verdict);
        expect(encodeSource(new RobotsFile(bytes).text)).toEqual(new Uint8Array(bytes));
      },
    ),
    1000,
  );
});

test("every example of diff and prove is real, and nothing small is undecided", () => {
  holds(
    fc.property(file, file, dialect, (old, current, name) => {
      const [before, after] = [parse(old, { dialect: name }), parse(current, { dialect: name })];
      const { complete, changes } = diff(before, after);
      expect(complete).toBe(true);
      for (const { agents, example, to } of changes) {
        for (const agent of agents)
          expect([before.isAllowed(example, agent), after.isAllowed(example, agent)]).toEqual([
            to === "deny",
            to === "allow",
          ]);
      }
      const { status, counterexample } = prove(after, {
        agent: "*",
        access: "allow",
        matching: ["/"],
      });
      expect(status).toBe(counterexample === undefined ? "proved" : "refuted");
      expect(after.isAllowed(counterexample ?? "/", "*")).toBe(status === "proved");
    }),
  );
});

test("a line with no effect can be deleted, whatever the groups around it", () => {
  holds(
    fc.property(plausible, dialect, (bytes, name) => {
      const { text, lines } = new RobotsFile(bytes);
      for (const line of idleLines(bytes)) {
        const { start, text: gone } = lines[line - 1];
        const shorter = text.slice(0, start) + text.slice(start + gone.length);
        expect(
          diff(parse(bytes, { dialect: name }), parse(shorter, { dialect: name })).changes,
        ).toEqual([]);
      }
    }),
  );
});

test("a second --fix changes nothing more", () => {
  const fix = (bytes) => {
    const robots = new RobotsFile(bytes);
    return encodeSource(
      robots.document.edited(lintFile(robots).flatMap(({ edits = [] }) => edits)),
    );
  };
  holds(fc.property(file, (bytes) => void expect(fix(fix(bytes))).toEqual(fix(bytes))));
});

test("the policy that init writes loads and passes", () => {
  holds(
    fc.property(
      file,
      fc.string({ unit: "grapheme", minLength: 1 }).map((name) => name.replace(/[/\\]/g, "")),
      (bytes, name) => {
        const robots = new RobotsFile(bytes);
        const [site] = parsePolicy(draftPolicy(robots, `a${name}.txt`, "b.txt"), "p").sites;
        expect(site.robots).toBe(`a${name}.txt`);
        expect(
          [
            ...testFile(site, robots),
            compareWithBaseline(new RobotsFile(`${robots.text}\n#`), robots, site),
          ].filter((each) => !each.passed),
        ).toEqual([]);
      },
    ),
    100,
  );
});

test("a document holds every character, and its groups are the parser's", () => {
  holds(
    fc.property(file, (bytes) => {
      const { text, document } = new RobotsFile(bytes);
      expect(
        document.byteOrderMark + document.lines.map((line) => line.text + line.lineEnd).join(""),
      ).toBe(text);
      expect(document.groups.map(({ agents }) => [agents[0].number, agents.length])).toEqual(
        parse(bytes).groups.map(({ line, agents }) => [line, agents.length]),
      );
    }),
  );
});
