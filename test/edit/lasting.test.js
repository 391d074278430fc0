// What an edit writes is true, and stays.
import { expect, test } from "vitest";
import { crawlersIn } from "../../src/engine/crawlers/catalogue.js";
import { crawlerWords } from "../../src/engine/crawlers/wording.js";
import { lintSources } from "../../src/jobs/lint/lint-sources.js";
import { memoryIo } from "../support/memory-io.js";
import { ask, fileOf } from "./support.js";

const kindsOf = ({ notes }) => notes.map(({ kind }) => kind);

test("a comment names a category only while all of it is banned", () => {
  const isNamed = ({ file }) => file.text.includes("# AI training");
  const all = ask(fileOf(""), "deny", "category:ai-training");
  const others = [ask(fileOf(""), "deny", "GPTBot"), ask(all.file, "allow", "GPTBot")];
  expect([all, ...others].map(isNamed)).toEqual([true, false, false]);
});

test("a category is whole only with its common names", () => {
  const members = crawlersIn("seo");
  const wordsFor = (some) => crawlerWords(some.map(({ name }) => name));
  expect(wordsFor(members)).toMatch(`all ${members.length} `);
  expect(wordsFor(members.filter(({ genericName }) => !genericName))).not.toMatch("all");
});

test.each([
  ["START YOAST BLOCK", "END YOAST BLOCK", ["*", "GPTBot"]],
  ["START nuxt-robots (indexable)", "END nuxt-robots", ["*", "GPTBot"]],
  ["BEGIN Cloudflare Bot Preference Sync", "END Cloudflare Bot Preference Sync", ["*"]],
  ["BEGIN XML-SITEMAP-PLUGIN", "END XML-SITEMAP-PLUGIN", ["*"]],
  ["BEGIN shop rules", "END shop rules", []],
])("a section from %j is told of where an edit will not last", (start, end, expected) => {
  const file = fileOf(
    `# ${start} | User-agent: * | Disallow: /a | | Sitemap: https://a.example/s | # ${end}`,
  );
  const edits = ["*", "GPTBot"].map((bot) => [bot, ask(file, "deny", bot, "/b")]);
  expect(edits.flatMap(([bot, edit]) => (kindsOf(edit).includes("generated") ? bot : []))).toEqual(
    expected,
  );
  expect(edits[1][1].file.text.startsWith(file.text)).toBe(expected.length > 0);
});

test("a new group leaves a heading with its line, and a closing comment with its group", () => {
  const tail = "# Sitemap file\nSitemap: https://a.example/s\n";
  const { text } = ask(
    fileOf(`User-agent: * | Disallow: /a | # End of rules | ${tail}`),
    "deny",
    "GPTBot",
  ).file;
  expect([text.includes(tail), text.includes("/a\n# End of rules")]).toEqual([true, true]);
});

test("a line that a crawler read in two groups is copied once", () => {
  const group = "User-agent: * | Disallow: /a | Disallow: /b";
  const { file } = ask(fileOf(`${group} | ${group}`), "deny", "GPTBot", "/c");
  expect(file.robots().forAgent("GPTBot").rules).toHaveLength(3);
});

test.each([
  ["GPTBot", "User-agent: * | Disallow: /a"],
  ["GPTBot", "Sitemap: https://a.example/s"],
  ["AdsBot-Google", "User-agent: * | Disallow: /a"],
])("an undone block of %s leaves no group in %j", (bot, text) => {
  const blocked = ask(fileOf(text), "deny", bot, "/b").file;
  expect(ask(blocked, "allow", bot, "/b").file.text).toBe(fileOf(text).text);
});

test.each([
  ["Disallow: /a", "/_next/", true],
  ["Disallow: /a", "/wp-content/", true],
  ["Disallow: /a", "/", true],
  ["Disallow: /a", "/b/", false],
  ["Disallow: /_next/", "/b/", false],
])("with %j, a block of %s reports a new warning: %s", (rule, pattern, isNew) =>
  expect(
    kindsOf(ask(fileOf(`User-agent: * | ${rule}`), "deny", "*", pattern)).includes("new-warning"),
  ).toBe(isNew),
);

test.each([
  ["User-agent: GPTBot Disallow: /\r\n", "User-agent: GPTBot\r\nDisallow: /\r\n"],
  ["User-agent: * Allow: /a/b  Disallow: /a # x", "User-agent: *\nAllow: /a/b\nDisallow: /a # x"],
  ["User-agent: Google\u2011Extended\nDisallow: /", "User-agent: Google-Extended\nDisallow: /"],
  ["User-agent: My\u2011Bot\nDisallow: /"],
  ["User-agent: GPTBot, CCBot Disallow: /"],
  ["User-agent: *\nDisallow: /a we also Disallow: /b"],
])("lint --fix turns %j into %j", async (text, fixed = text) => {
  const io = memoryIo({ "r.txt": text });
  await lintSources(["r.txt"], { fix: true }, io);
  expect(io.files["r.txt"]).toBe(fixed);
});
