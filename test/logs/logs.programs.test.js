import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Senders } from "../../src/jobs/logs/senders.js";
import { LOG_FORMATS } from "../../src/report/logs/index.js";
import { describeReports, MARKUP } from "../support/browser.js";
import { expectBadInput, project, ROOT, unwrapped } from "../support/cli.js";
import { hasSharedData } from "../support/shared-data.js";
import { analyse, logLine } from "./support.js";

const ROBOTS = `User-agent: *
Disallow: /private/
Disallow: /never/
Disallow: /cart
Allow: /private/open
Crawl-delay: 10

User-agent: ClaudeBot
Disallow: /
`;

const LOG = [
  logLine("GPTBot", "/private/late", { second: 300 }),
  logLine("GPTBot", "/robots.txt"),
  logLine("GPTBot", "/private/a", { second: 100 }),
  logLine("GPTBot", "/", { second: 200, status: 429 }),
  logLine("ChatGPT-User", "/private/192.0.2.7", { second: 50 }),
  logLine("ClaudeBot", "/robots.txt"),
  ...[0, 2, 4].map((second) => logLine("bingbot", "/private/open", { second })),
  logLine("OddBot", "/private/a"),
  logLine(null, "/cart"),
];

test("reports who came, and holds their requests against the file", async () => {
  const report = await analyse(LOG, { robots: ROBOTS });
  expect(report).toMatchObject({
    lines: 11,
    unread: 0,
    people: 1,
    others: [{ agent: "OddBot", requests: 1 }],
  });
  expect(report.crawlers[0]).toMatchObject({
    bot: "GPTBot",
    category: "ai-training",
    requests: 4,
    bytes: 400,
    disallowed: 2,
    statuses: { 200: 3, 429: 1 },
    first: "2026-03-01T00:00:00.000Z",
    last: "2026-03-01T00:05:00.000Z",
    robotsFetched: "2026-03-01T00:00:00.000Z",
    overTime: { requests: [1, 1, 0, 1, 0, 1], disallowed: [0, 1, 0, 0, 0, 1] },
  });
  expect(report.categories[0]).toMatchObject({
    category: "ai-training",
    requests: 5,
    disallowed: 2,
  });
  expect(report.robots).toMatchObject({
    disallowed: [
      {
        line: 2,
        requests: 3,
        crawlers: [
          { bot: "GPTBot", mayIgnore: false },
          { bot: "ChatGPT-User", mayIgnore: true },
        ],
        samples: ["/private/late", "/private/a", "/private/[address]"],
        last: { bot: "GPTBot", url: "/private/late" },
      },
    ],
    tooFast: [{ bot: "bingbot", crawlDelay: 10, requests: 2, of: 3 }],
    refused: [{ bot: "GPTBot", requests: 1, statuses: [429], samples: ["/"] }],
    unblockedAi: [
      { bots: ["GPTBot"], command: "robotspec block robots.txt -b GPTBot" },
      { bots: ["ChatGPT-User"], mayIgnore: ["ChatGPT-User"] },
    ],
    unmatchedRules: [{ line: 3, rule: "Disallow: /never/" }],
  });
});

test("judges nothing without a file", async () => {
  const { crawlers, robots } = await analyse(LOG);
  expect([robots, ...new Set(crawlers.map(({ disallowed }) => disallowed))]).toEqual([null, null]);
});

test.each([
  [10, [0, 10, 20, 30], 0],
  [10, [30, 0, 20, 10], 0],
  [1, [0, 1, 2], 0],
  [1, [0, 0, 0], 2],
  [0.5, [0, 0, 1, 1], 0],
  [0.5, [0, 0, 0], 1],
])("with a Crawl-delay of %d, requests at %j show %d too early", async (delay, seconds, early) => {
  const log = seconds.map((second) => logLine("bingbot", "/", { second }));
  const { robots } = await analyse([logLine("bingbot", "/robots.txt"), ...log], {
    robots: `User-agent: *\nCrawl-delay: ${delay}`,
  });
  expect(robots.tooFast[0]?.requests ?? 0).toBe(early);
});

test("--since leaves out what came before", async () => {
  const report = await analyse(LOG, { robots: ROBOTS, since: "2026-03-01T01:02+01:00" });
  expect(report).toMatchObject({ lines: 11, requests: 2, crawlers: [{ disallowed: 1 }] });
  await expect(analyse(LOG, { since: "2027-01-01" })).rejects.toThrow(/leaves no request/);
  for (const since of ["01/02/2026", "2026-02-30", "yesterday"])
    await expect(analyse(LOG, { since })).rejects.toThrow(/is not a date/);
});

test("several hosts are counted together, but judged only one at a time", async () => {
  const log = ["a.example:80 ", "A.example:443 ", "b.example:443 "].map((before) =>
    logLine("GPTBot", "/cart", { before }),
  );
  const robots = ROBOTS;
  expect((await analyse(log)).notices).toEqual([expect.stringContaining("several hosts")]);
  await expect(analyse(log, { robots })).rejects.toThrow(/a.example \(2 requests\).*--host/);
  expect((await analyse(log, { robots, host: "https://a.example/" })).crawlers).toMatchObject([
    { disallowed: 2 },
  ]);
  await expect(analyse(log, { robots, host: "c.example" })).rejects.toThrow(
    /No request .* c.example/,
  );
});

test.each([
  ["Tiny Tiny RSS/1.11 (http://tt-rss.org/)", "Tiny Tiny RSS"],
  ["Mozilla/5.0 (compatible; Ezooms/1.0; help@moz.com)", "Ezooms"],
  ["Mozilla/5.0 (compatible; Linux x86_64; Odd_Bot/2.0; +http://example.org/)", "Odd_Bot"],
  ["DoCoMo/2.0 N905i(c100) (compatible; OddBot-Mobile/2.1; +http://example.org/)", "OddBot-Mobile"],
  ["WordPress/6.1; https://example.org; verifying pingback from 192.0.2.1", "WordPress"],
  ["curl/8.1.2", "curl"],
])("the bot %s goes by %s", (header, name) => {
  expect(new Senders().of(header)).toMatchObject({ kind: "other", name });
});

test.each(["text", "json", "markdown", "csv"])(
  "%s shows no address, and a log's text stays text",
  async (format) => {
    const hostile = "\u001b[2J<b>|`x";
    const log = [
      ...LOG,
      logLine("GPTBot", `/cart${hostile}`),
      logLine(null, "", { agent: `=Bot${hostile}` }),
      "192.0.2.7 \u001b[2J",
    ];
    const output = LOG_FORMATS[format](await analyse(log, { robots: ROBOTS }), {
      all: false,
    });
    expect(output).toContain("GPTBot");
    for (const unwanted of ["192.0.2.7", "\u001b", "Chrome", "\n=Bot"])
      expect(output).not.toContain(unwanted);
  },
);

test("the command reads several files once each, gzip and standard input, and asks no network", async () => {
  const site = project({
    "a.log": LOG.join(""),
    "b.gz": gzipSync(LOG.toReversed().join("")),
    "empty.log": "",
    "my robots.txt": ROBOTS,
  });
  const { code, stdout } = await site.run(
    ["logs", "a.log", "./a.log", "b.gz", "empty.log", "-", "--robots", "my robots.txt"],
    { input: LOG[2] },
  );
  expect(code).toBe(0);
  for (const words of [
    "4 known crawlers made 19 of 23 requests. Today's file disallows 7 of them.",
    "A User-Agent is only a claim",
    "ChatGPT-User †",
    "robotspec block 'my robots.txt' -b GPTBot",
  ])
    expect(unwrapped(stdout)).toContain(words);
  expectBadInput(await site.run("logs b.gz a.log -o a.log"), /this command's input/);
});

test("a log in which everything is distinct streams under a small heap", async () => {
  const lines = Array.from({ length: 120_000 }, (_, n) =>
    logLine(n % 2 ? "GPTBot" : `Odd${n}Bot`, `/private/${"x".repeat(200)}${n}`, {
      second: n * 999,
    }),
  );
  const site = project({ "a.log": lines.join(""), "old.txt": "", "robots.txt": ROBOTS });
  const env = { NODE_OPTIONS: "--max-old-space-size=40" };
  const report = await site.json("logs a.log --robots robots.txt", { env });
  expect(report).toMatchObject({ otherBots: 60_000, crawlers: [{ disallowed: 60_000 }] });
  expect(report.crawlers[0].overTime.requests.reduce((sum, n) => sum + n)).toBe(60_000);
  const { impact } = await site.json("diff old.txt robots.txt --logs a.log", { env });
  expect([impact.changed, impact.top.length]).toEqual([60_000, 1000]);
});

test.skipIf(!hasSharedData)("counts a real log as awk does", async () => {
  const log = `${ROOT}../shared/data/access.log.gz`;
  const headers = {
    Googlebot: "Googlebot/",
    bingbot: "bingbot/",
    Baiduspider: "Baiduspider/",
    YandexBot: "YandexBot/",
    Slurp: "Slurp;",
    Twitterbot: "Twitterbot/",
    MJ12bot: "MJ12bot/",
    "archive.org_bot": "; archive.org_bot",
  };
  const site = project({
    "robots.txt": "User-agent: *\nDisallow: /blog/tags/",
    "count.awk": `index($6, header) { split($3, answer, " "); requests++; bytes += answer[2]; denied += $2 ~ /^[A-Z]+ \\/blog\\/tags\\// }
      END { printf "[%d,%d,%d,%d]", NR, requests, bytes, denied }`,
  });
  const { lines, unread, crawlers } = await site.json(`logs ${log} --robots robots.txt`);
  expect(unread).toBe(0);
  for (const [name, header] of Object.entries(headers)) {
    const script = `gzip -dc "$0" | awk -F'"' -v header="$1" -f count.awk`;
    const { stdout } = await site.exec("sh", ["-c", script, log, header]);
    const { requests, bytes, disallowed } = crawlers.find(({ bot }) => bot === name);
    expect([name, lines, requests, bytes, disallowed]).toEqual([name, ...JSON.parse(stdout)]);
  }
});

describeReports([
  [
    "logs",
    ({ write }) => {
      const paths = [`/cart${MARKUP.replace('"', '\\"')}`, `/cart/${"long".repeat(60)}`];
      write("a.log", [...LOG, ...paths.map((path) => logLine("GPTBot", path)), MARKUP].join(""));
      write("robots.txt", `${ROBOTS}Disallow: /${MARKUP}\n`);
      return "logs a.log --robots robots.txt";
    },
  ],
]);
