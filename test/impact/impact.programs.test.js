import { expect, test } from "vitest";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { testPolicy } from "../../src/entries/policy.js";
import { impactOnRows } from "../../src/jobs/impact/impact.js";
import { measureImpact } from "../../src/jobs/impact/measure-impact.js";
import { parseUrlList } from "../../src/jobs/lists/url-rows.js";
import { impactHeadline, impactJson, urlsToShow } from "../../src/report/impact.js";
import { logLine } from "../logs/support.js";
import { describeReports, MARKUP } from "../support/browser.js";
import { expectBadInput, project, ROOT, unwrapped } from "../support/cli.js";
import { memoryIo } from "../support/memory-io.js";

const OLD = "User-agent: *\nDisallow: /old/\n";
const NEW = "User-agent: *\nDisallow: /*.pdf$\n\nUser-agent: GPTBot\nDisallow: /old/\n";
const PAGES = `Top pages,Clicks
https://example.com/b.pdf,300
https://example.com/a.pdf,"8,000"
https://example.com/a.pdf#page=2,1000
https://example.com/old/x,5
https://example.com/,70
https://shop.example.com/c.pdf,99999
`;
const LOG = [
  ...["/a.pdf", "/a.pdf", "/old/x", "/"].map((path) => logLine("Googlebot", path)),
  ...["GPTBot", "OddBot", null].map((name) => logLine(name, "/a.pdf")),
].join("");

const pasted = (text, { before = OLD, after = NEW, label = "robots.txt", ...options } = {}) =>
  impactOnRows(
    new RobotsFile(before, { label }),
    new RobotsFile(after),
    parseUrlList(text),
    options,
  );

const onLog = async (log, after, options) =>
  (
    await measureImpact(
      new RobotsFile(OLD),
      new RobotsFile(after),
      { logs: ["a.log"], ...options },
      memoryIo({ "a.log": log }),
    )
  )[0];

test("a list shows the pages that flip, heaviest first, and sets other hosts apart", () => {
  const impact = pasted(PAGES);
  expect(impactHeadline(impact)).toBe("Googlebot loses 2 pages, with 9,300 clicks.");
  expect(impact).toMatchObject({ read: 6, judged: 5, setApart: 1, changed: 4, weight: 9305 });
  expect(impact.top).toMatchObject([
    { url: "https://example.com/a.pdf", to: "deny", weight: 9000 },
    { url: "https://example.com/b.pdf", to: "deny", weight: 300 },
    { url: "https://example.com/old/x", to: "allow", weight: 5 },
  ]);
  expect(impact.top[0].bots).toContain("bingbot");
  expect(impact.top[0].bots).not.toContain("GPTBot");
  expect(impact.notices).toEqual([
    expect.stringMatching(/1 URL on shop.example.com. The site is taken to be example.com/),
    expect.stringMatching(/Merged .* 1 row/),
  ]);
});

test.each([
  ["--host", { host: "Shop.example.com:443" }],
  ["the file's own URL", { label: "https://shop.example.com/robots.txt" }],
  ["a Sitemap line", { after: `${NEW}Sitemap: https://shop.example.com/s.xml` }],
])("%s says which host is judged", (_name, options) => {
  expect(pasted(PAGES, options)).toMatchObject({ changed: 1, weight: 99_999, setApart: 5 });
});

test("a list on another host than the Sitemap's gets a notice, unless the host is given", () => {
  const after = `${NEW}Sitemap: https://shop.example/s.xml`;
  const noticesOf = (host) => pasted("https://blog.example/a", { after, host }).notices;
  expect([noticesOf(), noticesOf("blog.example")]).toEqual([
    [expect.stringMatching(/blog.example.*shop.example/)],
    [],
  ]);
});

test("a list that is all on another host is no harmless edit", () => {
  expect(() => pasted(PAGES, { host: "www.example.com" })).toThrow(/No URL .* nothing was checked/);
});

test("a change that only some readings see is told as such", () => {
  const impact = pasted("/old/x", { after: OLD.replace("Disallow", "Disalow") });
  expect(impactHeadline(impact)).toBe("bingbot may gain 1 page.");
});

test("a ban on another crawler does not bury the pages that Googlebot loses", () => {
  const impact = pasted("URL,Clicks\n/,900\n/a.pdf,5", { after: `${NEW}Disallow: /` });
  expect(urlsToShow(impact).map(({ url }) => url)).toEqual(["/a.pdf", "/"]);
});

test("views order the pages, and stand beside a weight of 1 in JSON", () => {
  const impact = pasted("Page path,Views\n/a.pdf,3\n/b.pdf,40");
  expect(impactHeadline(impact)).toBe("Googlebot loses 2 pages, with 43 views.");
  expect(impactJson([impact]).impact).toMatchObject({
    weight: 2,
    views: 43,
    top: [{ url: "/b.pdf", weight: 1, views: 40 }, { url: "/a.pdf" }],
  });
});

test("a log's request is judged for its own crawler alone", async () => {
  const impact = await onLog(LOG, NEW);
  expect(impactHeadline(impact)).toBe("Googlebot would lose 2 requests that it made.");
  expect(impact).toMatchObject({ read: 7, judged: 5, changed: 3, weight: 3 });
  expect(impact.top).toMatchObject([
    { url: "/a.pdf", to: "deny", bots: ["Googlebot"], weight: 2 },
    { url: "/old/x", to: "allow", bots: ["Googlebot"], weight: 1 },
  ]);
});

test("a bot outside the catalogue is judged once the file names it", async () => {
  const { effects } = await onLog(LOG, `${OLD}\nUser-agent: oddbot\nDisallow: /\n`);
  expect(effects).toMatchObject([{ bots: ["oddbot"], amount: 1 }]);
});

test("a log of several hosts needs --host", async () => {
  const log = ["a.example ", "b.example "]
    .map((before) => logLine("bingbot", "/a.pdf", { before }))
    .join("");
  await expect(onLog(log, NEW)).rejects.toThrow(/several hosts/);
  expect(await onLog(log, NEW, { host: "b.example" })).toMatchObject({ changed: 1, setApart: 1 });
});

const files = { "old.txt": OLD, "new.txt": NEW, "Pages.csv": PAGES, "a.log": LOG };

test("diff leads with the cost", async () => {
  const { run, json } = project(files);
  const { code, stdout } = await run("diff old.txt new.txt --urls Pages.csv");
  expect([code, stdout.split("\n")[2]]).toEqual([1, "Googlebot loses 2 pages, with 9,300 clicks."]);
  expect(
    await json("diff old.txt new.txt --urls Pages.csv --logs a.log -b GPTBot -b bingbot"),
  ).toMatchObject({
    impact: { read: 6, changed: 4, top: [{ bots: ["bingbot"] }, {}, {}] },
    logImpact: { judged: 1, changed: 0 },
  });
  expectBadInput(await run("diff old.txt - --urls -"), /Only one of the files/);
});

test("ci and the action show the cost on the pull request, for each site that it concerns", async () => {
  const siteOf = (name) =>
    `[[site]]\nrobots = "${name}.txt"\nurl = "https://${name}"\nrequire.no_lint_errors = true\n`;
  const names = ["example.com", "other.example"];
  const site = project({ ...files, "robotspec.toml": names.map(siteOf).join("") });
  for (const name of names) site.write(`${name}.txt`, OLD);
  const commit =
    "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a";
  const { stdout: base } = await site.exec("sh", ["-c", `${commit} && git rev-parse HEAD`]);
  for (const name of names) site.write(`${name}.txt`, NEW);
  site.write("event.json", JSON.stringify({ pull_request: { base: { sha: base.trim() } } }));
  const { code } = await site.exec("bash", [`${ROOT}action/run.sh`], {
    env: {
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_BASE_REF: "main",
      GITHUB_EVENT_PATH: "event.json",
      GITHUB_STEP_SUMMARY: "summary.md",
      INPUT_URLS: "Pages.csv",
      INPUT_LOGS: "a.log\n\n",
    },
  });
  expect(code).toBe(0);
  for (const words of [
    "**Googlebot loses 2 pages, with 9,300 clicks.",
    "Googlebot would lose 2 requests",
    "The cost is not shown. No URL in Pages.csv is on other.example",
  ])
    expect(unwrapped(site.read("summary.md"))).toContain(words);
  expectBadInput(await site.run("ci --urls Pages.csv"), /need --against/);
});

const EXPECT = '[[expect]]\nbots = ["Googlebot"]\nurls = "top.csv"\naccess = "allow"\n';

function testWith(list, robots, head = 'robots = "robots.txt"\nurl = "https://example.com"\n') {
  const host = memoryIo({
    "web/p.toml": head + EXPECT,
    "web/robots.txt": robots,
    "web/top.csv": list,
  });
  return testPolicy("web/p.toml", { host });
}

test("a long list that fails as a whole is counted, not listed", async () => {
  const list = Array.from({ length: 1500 }, (_, n) => `/${n}.pdf\n`).join("");
  const { diagnostics } = (await testWith(list, NEW)).sites[0].tests[0];
  expect([diagnostics.length, diagnostics.at(-1).message]).toEqual([
    1001,
    "This also fails for 500 other URLs.",
  ]);
});

test.each([
  ["", undefined, /holds no URL/],
  ["Top pages,Clicks\n", undefined, /top.csv holds no URL/],
  [
    "From,To\n/a,/b\n",
    undefined,
    /2 "To"\. In the list, give the column of URLs the heading "URL"\.$/,
  ],
  ["https://www.example.com/\n", undefined, /No URL in web\/top.csv is on example.com/],
  [PAGES, 'robots = "robots.txt"\nbaseline = "top.csv"\n', /Give it a file of its own/],
])("a policy never passes on list %#", async (list, head, message) => {
  await expect(testWith(list, "", head)).rejects.toThrow(message);
});

test("a policy's list needs no weights", async () => {
  const list = "URL,Clicks\n/a,many\nURL,Clicks\n/a,2\n";
  expect((await testWith(list, NEW)).passed).toBe(true);
});

test("one of several sites does not guess which host is its own", async () => {
  const policy = `${EXPECT}[[site]]\nrobots = "r.txt"\n[[site]]\nrobots = "r.txt"\nurl = "https://example.com"\n`;
  const host = memoryIo({ "p.toml": policy, "r.txt": "", "top.csv": PAGES });
  const { passed, sites } = await testPolicy("p.toml", { host });
  expect([passed, ...sites.map(({ error }) => error)]).toEqual([
    false,
    expect.stringContaining("several hosts"),
    undefined,
  ]);
});

describeReports([
  [
    "impact",
    ({ write }) => {
      for (const [name, text] of Object.entries(files)) write(name, text);
      write("Pages.csv", `${PAGES}/${MARKUP}.pdf,7\n/${"long".repeat(60)}.pdf,1\n`);
      return "diff old.txt new.txt --urls Pages.csv --logs a.log";
    },
  ],
]);
