// `test`, `apply` and `diff` judge a claim and a setting in one way.
import fc from "fast-check";
import { expect, test } from "vitest";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { edit } from "../../src/entries/policy.js";
import { diffFiles } from "../../src/jobs/diff/file-diff.js";
import { editForSites } from "../../src/jobs/policy/edit-for-policy.js";
import { testFile } from "../../src/jobs/policy/file-tests.js";
import { parsePolicy } from "../../src/jobs/policy/load.js";
import { holds } from "../support/property.js";

const LINES = [
  ...["*", "*", "GPTBot", "bingbot", "Googlebot"].map((name) => `User-agent: ${name}`),
  ...["Crawl-delay: 5", "Crawl-delay 5", "Crawl-delay: 2", "crawldelay: 5"],
  ...["Content-Signal: ai-train=no", "Content-Signal ai-train=no", "Content-Usage: train-ai=n"],
  ...["Disallow: /", "Disallow: /a", "Disalow: /a", "Allow: /a/b", "Disallow:"],
];
const KEYS = [
  "crawl_delay = 5",
  "crawl_delay = false",
  'content_signal = { ai-train = "no" }',
  'usage = { ai-train = "no" }',
  'usage = { ai-train = "unset" }',
  'matching = ["/a"]\naccess = "deny"',
  'matching = ["/a/b"]\naccess = "allow"',
];
const siteOf = (bot, keys) =>
  parsePolicy(`robots = "r.txt"\n[[expect]]\nbots = ["${bot}"]\n${keys}`, "p.toml").sites[0];
const passes = (site, file) => testFile(site, file).every(({ passed }) => passed);

test("a policy passes if and only if apply has nothing to write, and passes once it has", () => {
  const seen = { passed: 0, corrected: 0 };
  const bots = fc.constantFrom("*", "GPTBot", "bingbot", "category:ai-training");
  const lines = fc.array(fc.constantFrom(...LINES), { maxLength: 5 });
  holds(
    fc.property(lines, bots, fc.constantFrom(...KEYS), (some, bot, keys) => {
      const [site, file] = [
        siteOf(bot, keys),
        new RobotsFile(`User-agent: *\n${some.join("\n")}\n`),
      ];
      if (passes(site, file)) {
        seen.passed++;
        expect(editForSites(file, [site]).file.text).toBe(file.text);
        return;
      }
      let corrected;
      try {
        corrected = editForSites(file, [site]).file;
      } catch (error) {
        expect(error.message).toMatch(/cannot be written/);
        return;
      }
      seen.corrected++;
      expect(passes(site, corrected)).toBe(true);
    }),
  );
  expect(Math.min(seen.passed, seen.corrected)).toBeGreaterThan(80);
});

test("a delay that only some crawlers read fails a policy, and is a change", () => {
  const [right, misspelt] = [": 5", " 5"].map(
    (rest) => new RobotsFile(`User-agent: *\nCrawl-delay${rest}\n`),
  );
  const site = siteOf("GPTBot", "crawl_delay = 5");
  expect([passes(site, right), passes(site, misspelt)]).toEqual([true, false]);
  expect(diffFiles(right, misspelt).settings).toMatchObject([
    { setting: "Crawl-delay", before: "5", after: null, disputed: true },
  ]);
});

test.each([
  [{ crawl_delay: 5 }, (rules) => rules.crawlDelay],
  [{ content_signal: { search: "no" } }, (rules) => rules.usage().search],
])("a crawler that is left out does not inherit %j through its fallback", (keys, valueIn) => {
  const { text } = edit("User-agent: *\nDisallow: /a\n", [
    { bots: ["Googlebot"], except_bots: ["Applebot"], ...keys },
  ]);
  const valueFor = (tokens) => valueIn(new RobotsFile(text).robots().forAgent(tokens));
  expect(valueFor(["Googlebot"])).toBeDefined();
  expect(valueFor(["Applebot", "Googlebot"])).toBeUndefined();
});

test("claims of which a later one undoes an earlier are refused", () => {
  const claims = [
    { bots: ["GPTBot"], content_signal: { search: "yes" } },
    { bots: ["GPTBot"], usage: { search: "no" } },
  ];
  expect(() => edit("", claims)).toThrow(/Claim 1 cannot hold together/);
});
