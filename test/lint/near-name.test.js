import listed from "crawler-user-agents";
import { expect, test } from "vitest";
import { crawlerNamed, crawlersWith } from "../../src/engine/crawlers/catalogue.js";
import { namesOf } from "../../src/engine/crawlers/crawler.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { lintFile } from "../../src/jobs/lint/lint.js";
import { nearName, OTHER_CRAWLERS } from "../../src/jobs/lint/rules/near-name.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** The names that get a warning, from a file that bans them all. */
function warnedOf(names) {
  const file = new RobotsFile(
    `${names.map((name) => `User-agent: ${name}\n`).join("")}Disallow: /`,
  );
  return lintFile(file, [nearName])
    .filter(({ severity }) => severity === "warning")
    .map(({ range }) => names[range.line - 1]);
}

function slipsOf(name) {
  const typos = [...name, ""].flatMap((letter, at) => {
    const [head, tail] = [name.slice(0, at), name.slice(at + 1)];
    return [
      head + tail,
      head + tail.slice(0, 1) + letter + tail.slice(1),
      ...LETTERS.flatMap((other) => [head + other + tail, head + other + letter + tail]),
    ];
  });
  return [...new Set(typos)].filter(
    (typo) => !crawlerNamed(typo) && !OTHER_CRAWLERS.has(typo.toLowerCase().replace("-", "")),
  );
}

test.each([
  ...namesOf(crawlersWith("wellKnown")),
  "omgili",
  "anthropic-ai",
  "cohere-training-data-crawler",
])("every typo of one letter in %s is found", (name) => {
  // Only the operator can say where its name has a hyphen.
  const lettersOf = (text) => text.replaceAll("-", "");
  const typos = slipsOf(name).filter(
    (typo) => crawlerNamed(name).evidence !== "community" || lettersOf(typo) !== lettersOf(name),
  );
  expect(warnedOf(typos)).toEqual(typos);
});

test.each([
  ["ChatGPTBot", "GPTBot"],
  ["ChatGPT", "GPTBot"],
  ["GPT-4", "GPTBot"],
  ["OpenAI-Crawler", "GPTBot"],
  ["OpenAI-SearchBot", "OAI-SearchBot"],
  ["GPT-User", "ChatGPT-User"],
  ["ClaudeAI", "ClaudeBot"],
  ["claude.ai", "ClaudeBot"],
  ["AnthropicBot", "ClaudeBot"],
  ["Gemini", "Google-Extended"],
  ["Google-AI-Bot", "Google-Extended"],
  ["Googlebot-Extended", "Google-Extended"],
  ["Apple-Extended", "Applebot-Extended"],
  ["MetaAI", "Meta-ExternalAgent"],
  ["Perplexity-AI", "PerplexityBot"],
  ["CommonCrawl", "CCBot"],
  ["ByteDanceBot", "Bytespider"],
  ["Bing", "bingbot"],
  ["DuckDuckGo", "DuckDuckBot"],
  ["Semrush", "SemrushBot"],
])("a ban on %s is found to mean %s, unless that is blocked anyway", (name, meant) => {
  const found = (more) =>
    lintFile(new RobotsFile(`User-agent: ${name}\nDisallow: /\n${more}`), [nearName]);
  expect(found("")).toMatchObject([{ severity: "warning", crawlers: [meant] }]);
  expect(found("")[0].message).toContain(`write "${meant}"`);
  for (const other of [meant, "*"])
    expect(found(`User-agent: ${other}\nDisallow: /\n`)).toEqual([]);
});

const warnedAlone = (names) => [...new Set(names)].filter((name) => warnedOf([name]).length > 0);

test("of the names in a public list, only other spellings of known crawlers are found", () => {
  // "Ahrefs" is only the start of a pattern there.
  const names = listed.flatMap(
    ({ pattern }) => /^[\w -]+/.exec(pattern.replaceAll("\\", "")) ?? [],
  );
  expect(warnedAlone(names)).toEqual(["Ahrefs", "PerplexityUser"]);
});

test.skipIf(!hasSharedData)("no name in the public list of AI crawlers is found", () => {
  expect(warnedAlone(sharedRecords("ai-crawlers.jsonl").map(({ name }) => name))).toEqual([]);
});

test.skipIf(!hasSharedData)(
  "of the names in real files, only typos and made-up ones are found",
  () => {
    const names = ["sites.jsonl.gz", "sites-2025.jsonl.gz"]
      .flatMap(sharedRecords)
      .flatMap(({ bytes }) => bytes.toString().match(/(?<=^user-agent: *)\w[^#\r\n]*/gim) ?? []);
    expect(warnedAlone(names.map((name) => name.trim()))).toEqual([
      "Semrush",
      "Turnitin Bot",
      "Baidu",
      "Duckduckgo",
      "google",
      "Google",
      "Archive.org Bot",
      "baidu",
      "Google_InspectionTool",
      "OpenAI GPTBot",
      "CommonCrawler",
      "OmigiliBot",
      "BardBot",
      "Amazon-AI",
      "AnthropicBot",
      "openai.com",
    ]);
  },
);
