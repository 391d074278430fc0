// The promise of an edit, held against brute force: the claim holds, and nothing else moves.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { requestedSpellings } from "../../src/engine/analysis/index.js";
import { crawlerNamed } from "../../src/engine/crawlers/catalogue.js";
import { parse } from "../../src/entries/index.js";
import { SETTINGS } from "../support/brute-force.js";
import { holds, starGroup } from "../support/property.js";
import { editUnchecked as edit } from "./support.js";

const NAMES = [
  "*",
  "*",
  "Googlebot",
  "Applebot",
  "GPTBot",
  "bingbot",
  "msnbot",
  "Slurp",
  "HouseBot",
  "AdsBot-Google",
];
const CHOSEN = ["*", "Googlebot", "GPTBot", "Applebot", "bingbot", "Slurp", "token:HouseBot"];
const READERS = [...new Set([...NAMES.slice(2), "Googlebot-Image", "CCBot", "Stranger"])].map(
  (name) => crawlerNamed(name) ?? { name, tokens: [name] },
);
const SETTING_LINES = [
  "Crawl-delay: 2",
  "Crawl-delay: 7",
  "Content-Signal: ai-train=no",
  "Content-Usage: /a search=n",
  "# note",
  "",
];

/** Every reading of a text by one crawler. Dropping the misspelt lines gives the strict one. */
function readingsOf(text, { tokens, dialect, ignoresStarGroup, readsFirstGroupOnly }) {
  const texts = dialect === "google" ? [text] : [text, text.replace(/^Disalow.*/gm, "")];
  const options = { ignoreStarGroup: ignoresStarGroup, firstGroupOnly: readsFirstGroupOnly };
  return texts.map((each) => parse(each, { dialect }).forAgent(tokens, options));
}

/** Null where the edit is refused, and undefined where the claim is about no URL. */
function tryEdit(text, claims) {
  try {
    return edit(text, claims);
  } catch (error) {
    expect(error.message).toMatch(/cannot be written|checks nothing/);
    return /checks nothing/.test(error.message) ? undefined : null;
  }
}

const isSubsequence = (lines, of) => {
  const rest = of[Symbol.iterator]();
  return lines.every((line) => {
    for (let next = rest.next(); !next.done; next = rest.next())
      if (next.value === line) return true;
    return false;
  });
};

describe.each(SETTINGS.filter(({ dialect }) => dialect === "rfc9309"))(
  "over $name",
  ({ pattern, paths: allPaths }) => {
    const paths = allPaths.filter(
      (path, at) => path !== "/robots.txt" && (at % 3 === 0 || path.length < 4),
    );
    const rule = fc
      .tuple(fc.constantFrom(...Array(5).fill(["Allow", "Disallow"]).flat(), "Disalow"), pattern)
      .map((parts) => parts.join(": "));
    const group = fc
      .tuple(
        fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 3 }),
        fc.array(fc.constantFrom(...SETTING_LINES), { maxLength: 2 }),
        fc.array(rule, { maxLength: 3 }),
      )
      .map(([names, ...lines]) =>
        [...names.map((name) => `User-agent: ${name}`), ...lines.flat()].join("\n"),
      );
    const file = fc.array(group, { maxLength: 3 }).map((groups) => groups.join("\n"));
    const claim = fc.record({
      bots: fc.uniqueArray(fc.constantFrom(...CHOSEN), { minLength: 1, maxLength: 2 }),
      except_bots: fc.constantFrom([], [], [], ["Googlebot-Image"], ["CCBot"]),
      matching: fc.array(pattern, { minLength: 1, maxLength: 2 }),
      except: fc.array(pattern, { maxLength: 1 }),
      access: fc.constantFrom("allow", "deny"),
    });

    test("the claim holds, nothing else moves, and a second run is empty", () => {
      let [tried, written] = [0, 0];
      holds(
        fc.property(file, claim, (text, given) => {
          const result = tryEdit(text, [given]);
          if (result === undefined) return;
          tried++;
          if (result === null) return;
          written++;
          const isNamed = (name) =>
            given.bots.includes("*") ||
            given.bots.some((each) => each.replace("token:", "") === name);
          for (const crawler of READERS) {
            const isExcepted = given.except_bots.includes(crawler.name);
            const isChosen = isNamed(crawler.name) && !isExcepted;
            const mayFollow = !isExcepted && crawler.tokens.some(isNamed);
            const [inside, outside] = [given.matching, given.except].map((list) =>
              parse(
                starGroup(
                  list.flatMap(requestedSpellings).map((each) => ({ allow: false, pattern: each })),
                ),
                { dialect: crawler.dialect },
              ).forAgent("*"),
            );
            const after = readingsOf(result.text, crawler);
            readingsOf(text, crawler).forEach((old, at) => {
              const now = after[at];
              const isWrong = (path) => {
                const isInScope = !inside.isAllowed(path) && outside.isAllowed(path);
                if (isInScope && now.isAllowed(path) === (given.access === "allow") && mayFollow)
                  return false;
                return (isInScope && isChosen) || now.isAllowed(path) !== old.isAllowed(path);
              };
              const settings = (rules) => [rules.crawlDelay, rules.usage("/"), rules.usage("/a")];
              expect([crawler.name, paths.find(isWrong), settings(now)]).toEqual([
                crawler.name,
                undefined,
                settings(old),
              ]);
            });
          }
          const notes = (each) => each.split("\n").filter((line) => line === "# note");
          expect(isSubsequence(notes(text), result.text.split("\n"))).toBe(true);
          expect(edit(result.text, [given]).changed).toBe(false);
        }),
        50,
      );
      // Only misspelt lines and claims that no rules can state are refused.
      expect(written / tried).toBeGreaterThan(0.9);
    });
  },
);
