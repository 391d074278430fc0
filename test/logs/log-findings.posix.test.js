// No wrong accusation and no false all-clear, and the facts by which an owner decides.
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../../src/engine/crawlers/catalogue.js";
import { analyseLogs } from "../../src/jobs/logs/analyse-logs.js";
import { REFERRING_OPERATORS } from "../../src/jobs/logs/referrals.js";
import { LOG_FORMATS } from "../../src/report/logs/index.js";
import { project } from "../support/cli.js";
import { memoryIo } from "../support/memory-io.js";
import { agentOf, analyse, BROWSER, logLine } from "./support.js";

const robots = "User-agent: *\nDisallow: /private/\nCrawl-delay: 10\n";
const CLAUDE_CODE = "Claude-User (claude-code/2.1.86; +https://support.anthropic.com/)";

function analyseAll(logs, options) {
  const io = memoryIo({ ...logs, "robots.txt": robots });
  return analyseLogs(Object.keys(logs), { robots: "robots.txt", ...options }, io);
}

const run = (length, first = 0, step = 10) =>
  Array.from({ length }, (_, n) => logLine("bingbot", "/", { second: first + n * step })).join("");

describe("several files", () => {
  test("two backends together show a crawler that is too fast", async () => {
    const report = await analyseAll({ a: run(10), b: run(10, 5) });
    expect(report.robots.tooFast).toMatchObject([{ requests: 19, of: 20 }]);
  });

  test.each([
    [3, 3],
    [3, 5],
    [5, 3],
    [200, 200],
    [700, 700],
    [700, 1000],
    [1000, 700],
  ])("a log of %d requests and its copy of %d count once", async (one, other) => {
    const report = await analyseAll({ a: run(one), "b.gz": gzipSync(run(other)) });
    const most = Math.max(one, other);
    expect(report).toMatchObject({ lines: most, requests: most, robots: { tooFast: [] } });
  });

  test("two logs that only open alike both count", async () => {
    const report = await analyseAll({ a: run(3) + run(2, 100), b: run(3) + run(2, 200) });
    expect(report.requests).toBe(10);
  });
});

describe("hosts", () => {
  const [own, bare] = [{ before: "a.example " }, {}].map((each) =>
    logLine("GPTBot", "/private/", each),
  );

  test.each([[[bare, bare, own]], [[own, bare, bare]]])(
    "lines with no host are set apart, %#",
    async (log) => {
      expect((await analyse(log, { robots, host: "a.example" })).requests).toBe(1);
    },
  );

  test("a scanner's whole URL does not make a log one of hosts", async () => {
    const log = [
      logLine(null, "http://b.example/"),
      logLine(null, "http://c.example/"),
      bare,
      bare,
      bare,
    ];
    expect(await analyse(log, { robots })).toMatchObject({ requests: 5, hosts: [] });
    expect((await analyse(log, { robots, host: "a.example" })).requests).toBe(3);
  });

  test("nor does a host that a scanner sends as X-Forwarded-For", async () => {
    const log = [logLine(null, "/", { after: ' "b.example"' }), bare, bare];
    expect((await analyse(log, { robots, host: "a.example" })).requests).toBe(2);
  });

  test("a host that comes too late to undo the count stops the run", async () => {
    await expect(
      analyseAll({ a: bare.repeat(20_000), b: own }, { host: "a.example" }),
    ).rejects.toThrow(/apart/);
  });
});

test("says what a log without queries or statuses cannot show", async () => {
  const report = await analyse(`1772359205 /a ${agentOf("bingbot")}`, {
    logFormat: "$msec $uri $http_user_agent",
    robots: "User-agent: *\nDisallow: /*?s=\nDisallow: /b",
  });
  expect(report.notices.join()).toMatch(/query.*status/);
  expect(report.robots.unmatchedRules).toEqual([{ line: 3, rule: "Disallow: /b" }]);
});

test("counts each kind of refusal, and no other failure", async () => {
  const log = [401, 402, 404, 406, 410, 444, 451, 499, 500].map((status) =>
    logLine("bingbot", "/", { status }),
  );
  expect((await analyse(log, { robots })).robots.refused[0].statuses).toEqual([
    401, 402, 406, 444, 451,
  ]);
});

test.each([
  [[403], false],
  [[503], false],
  [[301, 403], false],
  [[200, 429], true],
  [[403, 200], undefined],
  [[404], undefined],
])("robots.txt was answered with %j", async (statuses, readEarlier) => {
  const log = statuses.map((status, second) =>
    logLine("GPTBot", "/robots.txt", { status, second }),
  );
  const report = await analyse([...log, logLine("GPTBot", "/private/")], {
    robots,
    addresses: true,
  });
  expect(report.refusedRobots[0]?.readEarlier).toBe(readEarlier);
  const isExcused = readEarlier === false;
  expect(report.robots.excused).toEqual(
    isExcused ? [{ bot: "GPTBot", requests: 1, because: "refused-robots" }] : [],
  );
  expect(report.crawlers[0].robotsFetched === null).toBe(isExcused);
  for (const accused of [report.robots.disobeying, report.addresses])
    expect(accused).toHaveLength(isExcused ? 0 : 1);
});

test.each([
  "Mozilla/5.0 (Macintosh) Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0",
  "[FBAN/FB4A;FBAV/450.0.0.42.110;FBLC/en_US;]",
  "Facebook/123 CFNetwork/1410 Darwin/22.6.0",
])("%s is a person", async (agent) => {
  expect((await analyse(logLine(null, "/", { agent }))).people).toBe(1);
});

test.each([
  ["/private/", "/private/a?token=abc&mail=jo@example.org", "/private/a?token=…&mail=…"],
  ["/private/", "/private/a&b;jsessionid=abc", "/private/a&b;jsessionid=…"],
  ["/private/", "/private/?abc&def", "/private/?…&…"],
  ["/*sort=price", "/a?key=abc&sort=price-up", "/a?key=…&sort=price…"],
  ["/*.pdf$", "/get?file=abc.pdf.pdf", "/get?file=….pdf"],
])("under %s, %s is shown as %s", async (pattern, path, shown) => {
  const report = await analyse(logLine("GPTBot", path), {
    robots: `User-agent: *\nDisallow: ${pattern}`,
  });
  expect(report.robots.disallowed).toMatchObject([{ samples: [shown], last: { url: shown } }]);
  expect(JSON.stringify(report)).not.toContain("abc");
});

describe("bots that disobey", () => {
  const file = `${robots}\nUser-agent: GPTBot\nUser-agent: Googlebot\nUser-agent: NamedBot\nDisallow: /`;
  const log = [
    ...["GPTBot", "Googlebot", "NamedBot", "OddBot"].map((name) =>
      logLine(name, "/", { address: "192.0.2.1" }),
    ),
    ...["ClaudeBot", "OddBot"].map((name) =>
      logLine(name, "/private/", { address: "192.0.2.2", status: 403 }),
    ),
    ...[BROWSER, CLAUDE_CODE, "curl/8.1.2"].map((agent) =>
      logLine(null, "/private/", { agent, address: "192.0.2.9" }),
    ),
    ...["10.0.0.1", "172.70.1.1"].map((address) => logLine("GPTBot", "/", { address })),
    logLine("GPTBot", "/", { address: "192.0.2.9", after: ' "198.51.100.1"' }),
  ];

  test("are judged outside the catalogue too, and get their enforce command", async () => {
    const report = await analyse(log, { robots: file });
    expect(report.others).toEqual([
      { agent: "OddBot", requests: 2, bytes: 200, disallowed: 1 },
      { agent: "NamedBot", requests: 1, bytes: 100, disallowed: 1 },
      { agent: "curl", requests: 1, bytes: 100, disallowed: 1 },
    ]);
    const start = "robotspec enforce robots.txt --for nginx --also-bot";
    expect(
      report.robots.disobeying.map(({ bot, served, command }) => [bot, served, command]),
    ).toEqual([
      ["GPTBot", 4, `${start} GPTBot`],
      ["Googlebot", 1, null],
      ["ClaudeBot", 0, `${start} ClaudeBot`],
      ["Claude-User", 1, `${start} Claude-User`],
      ["OddBot", 0, `${start} token:OddBot`],
      ["NamedBot", 1, `${start} token:NamedBot`],
    ]);
    expect(report.robots.excused).toEqual([{ bot: "curl", requests: 1, because: "not-a-crawler" }]);
    expect(report.addresses).toBeNull();
  });

  test("--addresses lists theirs, and never a person's or a proxy's", async () => {
    const report = await analyse(log, { robots: file, addresses: true });
    for (const format of ["text", "json", "csv", "html"]) {
      const shown = (await LOG_FORMATS[format](report, { all: true })).match(
        /\b\d+\.\d+\.\d+\.\d+\b/g,
      );
      expect([...new Set(shown)]).toEqual(["192.0.2.1", "192.0.2.2"]);
    }
    await expect(analyse(log, { addresses: true })).rejects.toThrow(/--robots/);
  });

  test("-b and -c narrow every list", async () => {
    const report = await analyse(log, { robots: file, bots: ["category:search", "token:oddbot"] });
    expect(report).toMatchObject({
      crawlers: [{ bot: "Googlebot" }],
      others: [{ agent: "OddBot" }],
      robots: { disallowed: [{ requests: 1 }], disobeying: [{}, {}], unblockedAi: [] },
    });
  });
});

test("counts each visit that an AI operator sent once", async () => {
  const from = (referer, path, details) =>
    logLine(details?.name ?? null, path, details).replace('"-"', `"${referer}"`);
  const log = [
    from("https://chatgpt.com/", "/a?utm_source=chatgpt.com"),
    from("-", "/a?b=1&utm_source=ChatGPT.com&c"),
    from("https://www.perplexity.ai/search", "/a"),
    from("https://chatgpt.com/", "/old", { status: 301 }),
    from("https://chatgpt.com/", "/favicon.ico"),
    from("https://chatgpt.com/", "/a", { name: "OddBot" }),
    from("https://example.com/a?utm_source=chatgpt.com", "/b"),
    from("https://chatgpt.com.example.org/", "/a?utm_source=chatgpt-ads"),
    from("https://www.google.com/", "/a"),
  ];
  expect((await analyse(log)).referrals).toEqual([
    { operator: "OpenAI", visits: 2 },
    { operator: "Perplexity", visits: 1 },
  ]);
  const strangers = REFERRING_OPERATORS.filter(
    (name) => !CATALOGUE.some(({ operator }) => operator === name),
  );
  expect(strangers).toEqual([]);
});

test("a refused request is not among what a crawler takes", async () => {
  const log = [200, 200, 403, 402, 429].map((status) =>
    logLine("GPTBot", `/${status}/`, { status }),
  );
  const report = await analyse(log);
  expect(report.crawlers).toMatchObject([
    { requests: 5, refused: 3, sections: [{ path: "/200/", requests: 2 }] },
  ]);
  expect(LOG_FORMATS.text(report, {})).toMatch(/^ +OpenAI +2 +3 +0 /m);
});

test("a crawler outside the catalogue is held to Crawl-delay, and a person's program is not", async () => {
  const burst = (agent, path, step) =>
    [0, 1, 2].map((n) => logLine(null, path, { agent, second: n * step }));
  const log = [
    burst(agentOf("HastyBot"), "/", 1),
    burst(agentOf("CalmBot"), "/", 10),
    burst(agentOf("CalmBot"), "/robots.txt", 1),
    burst("curl/8.1.2", "/", 1),
  ];
  expect((await analyse(log.flat(), { robots })).robots.tooFast).toEqual([
    { bot: "HastyBot", crawlDelay: 10, requests: 2, of: 3, ignoresIt: false },
  ]);
});

test("gives the sections that a crawler reads most", async () => {
  const log = ["/", "/blog/a", "/blog/b/c", "/blog/", "/a?to=/b/", "/robots.txt"].map((path) =>
    logLine("GPTBot", path),
  );
  expect((await analyse(log)).crawlers[0].sections).toEqual([
    { path: "/blog/", requests: 3 },
    { path: "/", requests: 2 },
  ]);
});

test.each([
  ["2026-03-01", 2],
  ["2026-03-01T00:00", 1],
])("--until %s leaves %d requests", async (until, requests) => {
  const log = [0, 86_399, 86_400].map((second) => logLine("GPTBot", "/", { second }));
  expect((await analyse(log, { until })).requests).toBe(requests);
});

describe("what the log can show", () => {
  const textOf = (report) => LOG_FORMATS.text(report, {}).replace(/\s+/g, " ");
  const HOUR = 3600;

  test.each([
    [undefined, /may be newer/],
    [HOUR, /before the file was saved/],
    [-HOUR, /may have had the old copy/],
    [-25 * HOUR, /over a day after/],
  ])("an accusation says how it stands to a file saved %j s later", async (second, words) => {
    const robotsModified = second && Date.UTC(2026, 2, 1, 0, 0, second);
    const report = await analyse(logLine("GPTBot", "/private/"), { robots, robotsModified });
    expect(/GPTBot made.*?robotspec enforce/.exec(textOf(report))[0]).toMatch(words);
  });

  test.each([
    [60, true],
    [-60, false],
  ])("a bot that read robots.txt %d s later has stopped since: %s", async (second, hasStopped) => {
    const log = [logLine("GPTBot", "/private/"), logLine("GPTBot", "/robots.txt", { second })];
    expect(textOf(await analyse(log, { robots })).includes("made no more")).toBe(hasStopped);
  });

  test("the command takes the date of a file", async () => {
    const { json, folder } = project({ "robots.txt": robots, log: logLine("GPTBot", "/") });
    utimesSync(join(folder, "robots.txt"), 0, new Date("2026-03-02"));
    const report = await json("logs log --robots robots.txt");
    expect(report.robots.modified).toBe("2026-03-02T00:00:00.000Z");
  });

  test("the bot that took the most bytes is named before the tables", async () => {
    const log = [run(3), logLine("Googlebot", "/"), logLine("OddBot", "/", { bytes: 4000 })];
    const report = await analyse(log);
    expect(report.others).toMatchObject([{ agent: "OddBot", bytes: 4000 }]);
    expect(textOf(report)).toMatch(/OddBot .*4\.0 kB.*100 B.*Who comes/);
  });

  test.each([
    ["a=1&X-ARR-LOG-ID=5", 1],
    ["X-ARR-CACHE-HIT=0&X-ARR-LOG-ID=5&SERVER-STATUS=200", 0],
  ])("what IIS adds in %s is no part of the URL", async (query, disallowed) => {
    const log = `#Fields: date time cs-uri-stem cs-uri-query cs(User-Agent)\n2026-03-01 10:00:00 / ${query} GPTBot`;
    const report = await analyse(log, { robots: "User-agent: *\nDisallow: /*?\nAllow: /*ARR" });
    expect(report.crawlers).toMatchObject([{ disallowed }]);
  });

  test.each([
    ["vercel", { proxy: { timestamp: 1772359200000, path: "/private/", userAgent: ["GPTBot"] } }],
    [
      "vercel",
      { timestampInMs: 1772359200000, requestPath: "/private/", requestUserAgent: "GPTBot" },
    ],
    [
      "netlify",
      {
        log_type: "traffic",
        site_id: "a",
        timestamp: 1772359200,
        url: "/private/",
        user_agent: "GPTBot",
      },
    ],
    [
      "cloudflare",
      {
        EdgeStartTimestamp: 1772359200,
        ClientRequestURI: "/private/",
        ClientRequestUserAgent: "GPTBot",
      },
    ],
  ])("a log of %s gets a command for that host", async (target, record) => {
    const { json, runPrinted } = project({ "robots.txt": robots, log: JSON.stringify(record) });
    const [{ command }] = (await json("logs log --robots robots.txt")).robots.disobeying;
    expect(command).toContain(`--for ${target} `);
    expect((await runPrinted(command)).code).toBe(0);
  });
});
