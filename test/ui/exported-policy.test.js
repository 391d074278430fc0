import { expect, test } from "vitest";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { testPolicy } from "../../src/entries/policy.js";
import { parsePolicy } from "../../src/jobs/policy/load.js";
import { JOBS } from "../../src/ui/analysis/jobs.js";
import { wholeText } from "../../src/ui/source.js";
import { memoryIo } from "../support/memory-io.js";
import { sharedRecords } from "../support/shared-data.js";

async function passes(text, robots = text) {
  const policy = JOBS.policy({ label: "robots.txt", text });
  const host = memoryIo({ "p.toml": policy, "robots.txt": robots });
  return (await testPolicy("p.toml", { host })).passed;
}

const LARGEST = [...sharedRecords("sites.jsonl.gz"), ...sharedRecords("sites-2025.jsonl.gz")]
  .filter(({ bytes }) => new RobotsFile(bytes).foreignFormat === null)
  .toSorted((a, b) => b.bytes.length - a.bytes.length)
  .slice(0, 5);

test.skipIf(LARGEST.length === 0).each(LARGEST)(
  "the export of $id passes",
  async ({ bytes }) => {
    expect(await passes(wholeText(bytes), bytes)).toBe(true);
  },
  60_000,
);

test.each([
  ["one long line", `# ${"x".repeat(400_000)}\n`],
  ["blank lines", "\n".repeat(200_000)],
  ["quotes and escapes", `# ${'"""\\\u0001'.repeat(90_000)}\n`],
])(
  "an export with %s passes, and notices an edit",
  async (_, filler) => {
    const text = `User-agent: *\n${filler}Disallow: /a\n`;
    expect([await passes(text), await passes(text, `${text}Disallow: /b\n`)]).toEqual([
      true,
      false,
    ]);
  },
  60_000,
);

test("a mistake in or below a long text is reported on its own line", () => {
  const policy = (inside, below) =>
    `robots = "r" # """\r\nbaseline = "b"\r\nbaseline_text = """\r\n${"# a line\r\n".repeat(20_000)}${inside}"""\r\n${below}`;
  expect(() => parsePolicy(policy("", "sitemaps = 1"), "p")).toThrow(/^p:20005: /);
  expect(() => parsePolicy(policy("\\q", ""), "p")).toThrow(/^p:20004:2: /);
});

test("an export pins the Sitemap lines that a policy can name", async () => {
  const text = "User-agent: *\nDisallow: /a\nSitemap: https://a.example/s.xml\nSitemap: /s.xml\n";
  const staging = text.replace("a.example", "staging.a.example");
  expect([await passes(text), await passes(text, staging)]).toEqual([true, false]);
});

test.each([
  ["User-agent: *\nDisallow: /a\n", "Crawl-delay: 600\n"],
  ["User-agent: *\nCrawl-delay: 2.5\nDisallow: /a\n", "\nUser-agent: NewBot\nDisallow: /a\n"],
  ["User-agent: *\nCrawl-delay: 5\nAllow: /\n\nUser-agent: MyBot\nAllow: /\n", "Crawl-delay: 5\n"],
  [
    "User-agent: a\nCrawl-delay: 1\nDisalow: /\nUser-agent: b\nAllow: /\nUser-agent: *\nAllow: /\n",
    "Crawl-delay: 9\n",
  ],
])("an export of %j notices the delay that %j changes", async (text, added) => {
  expect([await passes(text), await passes(text, text + added)]).toEqual([true, false]);
});

test("a page gets no policy, since none could pass on it", () => {
  expect(() => JOBS.policy({ label: "r", text: "<html><body>" })).toThrow(/HTML page/);
});
