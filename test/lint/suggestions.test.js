import fc from "fast-check";
import { expect, test } from "vitest";
import { plainPathOf } from "../../src/engine/analysis/index.js";
import { encodeSource, MAX_ROBOTS_BYTES } from "../../src/engine/core/source-text.js";
import { everyone } from "../../src/engine/crawlers/select.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { lintFile, SUGGESTION_RULES } from "../../src/jobs/lint/lint.js";
import { lintSources } from "../../src/jobs/lint/lint-sources.js";
import { holds } from "../support/property.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";
import { groupedFile, PATHS } from "./files.js";

/** The file's bytes after `lint --fix --unsafe`. */
async function fixed(content) {
  let bytes = Buffer.from(content);
  const host = {
    readFile: async () => bytes,
    writeFile: async (_path, written) => {
      bytes = Buffer.from(written);
    },
  };
  await lintSources(["robots.txt"], { fix: true, unsafe: true }, host);
  return bytes;
}

/** Each case is a file with `+` before the lines that the suggestions must add. */
test.each([
  [
    "copies the rules, the delay and the usage lines",
    `User-agent: *
Crawl-delay: 2
Content-Signal: ai-train=no
Disallow: /account/
Allow: /account/help

User-agent: bingbot
+Crawl-delay: 2
+Content-Signal: ai-train=no
+Disallow: /account/
+Allow: /account/help
# Welcome!
Allow: /`,
  ],
  [
    "copies nothing that overrules the group's own lines",
    `User-agent: *
Crawl-delay: 2
Disallow: /a/
Allow: /b/open
Disallow: /c/closed

User-agent: GPTBot
Crawl-delay: 9
Disallow: /b/
Allow: /c/
+Disallow: /a/`,
  ],
  [
    "ends each run of a last group that has no rule",
    `User-agent: *
Disallow: /a
User-agent: MJ12bot
Crawl-delay: 1
+Disallow: /a
User-agent: bingbot
Crawl-delay: 2
+Disallow: /a
Sitemap: https://example.com/s.xml`,
  ],
  [
    "ends a group with the rules of *",
    `User-agent: *
Disallow: /cart
User-agent: bingbot
Crawl-delay: 5
+Disallow: /cart

User-agent: BadBot
Disallow: /`,
  ],
  [
    "ends a group above the usage group, and copies nothing into that",
    `User-agent: *
Content-Signal: ai-train=no
+Disallow:

User-agent: __usage_ai-training
Disallow: /`,
  ],
  [
    "copies a usage line alone",
    `User-agent: *
Content-Usage: train-ai=n
Allow: /
User-agent: bingbot
Disallow: /b
+Content-Usage: train-ai=n`,
  ],
  [
    "keeps the preferences of a crawler that it adds",
    `User-agent: *
Content-Signal: ai-train=no
Allow: /
User-agent: Claude-Web
+User-agent: ClaudeBot
Disallow: /
+Content-Signal: ai-train=no`,
  ],
  [
    "adds the present name once its group has the rules of *",
    `User-agent: *
Disallow: /cart
User-agent: anthropic-ai
+User-agent: ClaudeBot
Disallow: /b
+Disallow: /cart`,
  ],
  [
    "leaves an exception to a ban on everyone",
    "User-agent: *\nDisallow: /\nUser-agent: Googlebot\nAllow: /",
  ],
  ["leaves an ad crawler's group", "User-agent: *\nDisallow: /a\nUser-agent: AdIdxBot\nAllow: /"],
  [
    "leaves a group that another crawler shares",
    "User-agent: *\nDisallow: /a\nUser-agent: Googlebot\nUser-agent: AdsBot-Google\nAllow: /",
  ],
  [
    "does not close what both groups leave open",
    "User-agent: *\nDisallow: /a/\nAllow: /*/open\nUser-agent: GPTBot\nDisallow: /b/",
  ],
  [
    "does not open a site that bans everyone",
    "User-agent: *\nDisallow: /\nUser-agent: bingbot\nCrawl-delay: 1\nUser-agent: BadBot\nDisallow: /",
  ],
  [
    "does not make the usage group consent",
    "User-agent: __usage_ai-training\nCrawl-delay: 1\nUser-agent: GPTBot\nDisallow: /",
  ],
])("--unsafe %s", async (_, marked) => {
  const before = marked.replace(/\n\+.*/g, "");
  expect(String(await fixed(before))).toBe(marked.replace(/^\+/gm, ""));
});

test("no suggestion is offered that would take the file over the size limit", () => {
  const groups = "User-agent: *\nDisallow: /cart\nUser-agent: GPTBot\nAllow: /\n";
  const hasSuggestion = (room) => {
    const padding = "é".repeat(1000) + "x".repeat(MAX_ROBOTS_BYTES - groups.length - 2001 - room);
    return lintFile(new RobotsFile(`${groups}#${padding}`))[0].suggestion !== undefined;
  };
  const needed = "Disallow: /cart\n".length;
  expect([hasSuggestion(needed), hasSuggestion(needed - 1)]).toEqual([true, false]);
});

/** Holds each suggestion of a file to its promises by trying URLs, and gives the codes that had one. */
function checkSuggestions(bytes, pathsOf) {
  const file = new RobotsFile(bytes);
  const withSuggestions = lintFile(file, SUGGESTION_RULES).filter(
    ({ suggestion }) => suggestion !== undefined,
  );
  for (const { code, severity, crawlers, suggestion } of withSuggestions) {
    const { edits } = suggestion;
    expect(
      edits.filter(({ range }) => range.line !== range.endLine || range.column !== range.endColumn),
    ).toEqual([]);
    const edited = new RobotsFile(encodeSource(file.document.edited(edits)));
    expect(edited.bytes.length).toBe(
      bytes.length + encodeSource(edits.map(({ text }) => text).join("")).length,
    );
    expect(edited.bytes.length).toBeLessThanOrEqual(MAX_ROBOTS_BYTES);
    const left = lintFile(edited, SUGGESTION_RULES).filter(
      (each) => each.code === code && each.severity === severity,
    );
    expect(left.filter((each) => each.crawlers.some((name) => crawlers.includes(name)))).toEqual(
      [],
    );

    const paths = pathsOf(file);
    const named = new Set(crawlers.map((name) => name.toLowerCase()));
    const tried = new Set();
    for (const crawler of everyone([edited.robots()])) {
      const [before, after] = [file.rulesFor(crawler), edited.rulesFor(crawler)];
      const isNamed =
        named.has(crawler.name.toLowerCase()) || (named.has("*") && before.group === "*");
      const kind = [
        isNamed,
        crawler.dialect,
        crawler.readsFirstGroupOnly,
        before.group,
        after.group,
      ].join();
      if (tried.has(kind)) continue;
      tried.add(kind);
      for (const at of [0, -1]) {
        const readings = [before.readings.at(at), after.readings.at(at)];
        const [old, now] = readings.map((rules) => ({
          open: paths.filter((path) => rules.isAllowed(path)),
          usage: paths.map((path) => JSON.stringify(rules.usage(path))),
          delay: rules.crawlDelay,
        }));
        if (!isNamed) expect(now).toEqual(old);
        else if (code.startsWith("group-drops"))
          expect(now.open.filter((path) => !old.open.includes(path))).toEqual([]);
      }
    }
  }
  return withSuggestions.map(({ code }) => code);
}

const SUGGESTED_CODES = ["group-drops-rules", "group-drops-usage", "group-merges", "retired-name"];

test("every suggestion keeps its promises", { timeout: 60_000 }, () => {
  const seen = new Set();
  holds(
    fc.property(groupedFile, (bytes) => {
      for (const code of checkSuggestions(bytes, () => PATHS)) seen.add(code);
    }),
    500,
  );
  expect([...seen].sort()).toEqual(SUGGESTED_CODES);
});

test("a second run changes nothing", { timeout: 60_000 }, async () => {
  for (const bytes of fc.sample(groupedFile, { seed: 9309, numRuns: 80 })) {
    const once = await fixed(bytes);
    expect(await fixed(once)).toEqual(once);
  }
});

test.skipIf(!hasSharedData)(
  "the suggestions keep their promises on every real file",
  { timeout: 300_000 },
  async () => {
    const pathsOf = (file) => {
      const patterns = file
        .robots()
        .groups.flatMap(({ rules }) => rules.map(({ pattern }) => pattern));
      const paths = [
        ...new Set(
          patterns.filter((each) => /^[/*]/.test(each)).flatMap((each) => plainPathOf(each) ?? []),
        ),
      ];
      return ["/", ...paths.filter((_, at) => at % Math.ceil(paths.length / 60) === 0)];
    };
    let suggestions = 0;
    for (const { id, bytes } of ["sites.jsonl.gz", "sites-2025.jsonl.gz"].flatMap(sharedRecords)) {
      const codes = checkSuggestions(bytes, pathsOf);
      if (codes.length === 0) continue;
      suggestions += codes.length;
      const once = await fixed(bytes);
      expect((await fixed(once)).equals(once), id).toBe(true);
    }
    expect(suggestions).toBeGreaterThan(200);
  },
);

test("a file that was cut gets no suggestion, since its end would be lost", () => {
  const text = "User-agent: *\nDisallow: /cart\nUser-agent: GPTBot\nDisallow: /a\n";
  const isSuggested = (rest) =>
    lintFile(new RobotsFile(text + rest)).find(({ code }) => code === "group-drops-rules")
      .suggestion !== undefined;
  expect([isSuggested(""), isSuggested(`#${"x".repeat(520_000)}\n`)]).toEqual([true, false]);
});
