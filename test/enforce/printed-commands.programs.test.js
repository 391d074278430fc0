// What `logs` tells an owner to run must refuse the bot that it names.
import families from "crawler-user-agents";
import { expect, test } from "vitest";
import { identify } from "../../src/engine/crawlers/user-agent.js";
import { analyse, logLine } from "../logs/support.js";
import { project } from "../support/cli.js";
import { sharedRecords } from "../support/shared-data.js";
import { enforcementOf } from "./support.js";

const ROBOTS = "User-agent: *\nUser-agent: GPTBot\nUser-agent: Acme\nDisallow: /";
const lineOf = (agent, path = "/a") => logLine(null, path, { agent });
const disobeying = async (lines) => (await analyse(lines, { robots: ROBOTS })).robots.disobeying;

test("each command for a real header refuses it, and none is for a search engine", async () => {
  const headers = [...new Set(families.flatMap(({ instances }) => instances))].filter((header) =>
    /^[ !#-[\]-~]+$/.test(header),
  );
  const offers = [];
  for (const header of headers) {
    const [found] = await disobeying([lineOf(header), lineOf("Mozilla/5.0 (X11) Firefox/1")]);
    if (found?.command) offers.push({ header, command: found.command });
  }
  // A real shell takes the commands apart.
  const script = offers.map(({ command }) => command).join("\n");
  const { stdout } = await project({
    script: `robotspec() { printf '%s\\t' "$@"; echo; }\n${script}`,
  }).exec("sh", ["script"]);
  const words = stdout.split("\n").map((line) => line.trimEnd().split("\t"));

  const useless = offers.filter(({ header }, at) => {
    expect(words[at].slice(0, -1).join(" ")).toBe("enforce robots.txt --for nginx --also-bot");
    const enforcement = enforcementOf(ROBOTS, { alsoBots: words[at].slice(-1) });
    return ![header, "GPTBot"].every((each) => {
      const crawler = enforcement.crawlerOf(each);
      return crawler && enforcement.refusingLine(crawler, "/a");
    });
  });
  expect(offers.length).toBeGreaterThan(700);
  expect(useless).toEqual([]);
  expect(offers.filter(({ header }) => identify(header)?.category === "search")).toEqual([]);
}, 180_000);

test.each([
  ["Acme Crawler/1.0", "/a", "Acme Crawler", null],
  ["Mozilla/5.0 (compatible; um-LN/1.0; mailto: bot@example.com)", "/a", "um-LN", null],
  ["Googlebot/2.1", "/a", "Googlebot", "search-engine"],
  [
    "Mozilla/5.0 (compatible; YandexVideo/3.0; +http://yandex.com/bots)",
    "/a",
    "YandexVideo",
    "search-engine",
  ],
  ["Mozilla/5.0 (X11; Linux x86_64; rv:15.0) Xing Bot", "/a", "Xing Bot", "no-name"],
  ["GPTBot/1.2", "/.well-known/a", "GPTBot", "always-served"],
])("%s at %s is %s, with no command for the reason %s", async (header, path, bot, reason) => {
  expect(await disobeying([lineOf(header, path)])).toMatchObject([
    { bot, noCommandBecause: reason, command: reason ? null : expect.stringContaining(bot) },
  ]);
});

test.each(sharedRecords("missed-reports.jsonl").filter(({ id }) => id === "openai-sdk-refused"))(
  "the reported case $id",
  async ({ files, args, want }) => {
    expect(await project(files).json(args)).toMatchObject({ ...want, robots: { disobeying: [] } });
  },
);

test("an SDK does not disobey the group of the crawler that has its name", async () => {
  const robots = "User-agent: OpenAI\nDisallow: /";
  const lines = ["OpenAI/JS 4.104.0", "Mozilla/5.0 (compatible; OpenAI/1.0)"].map((agent) =>
    lineOf(agent),
  );
  expect((await analyse(lines, { robots })).robots.disobeying).toMatchObject([
    { bot: "OpenAI", requests: 1 },
  ]);
});
