import { expect, test } from "vitest";
import { CLI, expectBadInput, project } from "../support/cli.js";
import { answer, serve } from "../support/server.js";
import { sharedRecords } from "../support/shared-data.js";

const ROBOTS = 'User-agent: *\nDisallow: /a # one, "two";=3\nUser-agent: -x\nDisallow: /\n';
const site = (files) => project({ "r.txt": ROBOTS, ...files });
const CHECK = "check r.txt -b bingbot --urls";

test("reads a list as people save it, and prints CSV whose cells stay text", async () => {
  const { stdout } = await site().run(`${CHECK} - -f csv`, {
    input: '\ufeff# list\r\n https://a.example/a?x=1 \r\n\r\n"/b,c"\r/d',
  });
  expect(stdout).toBe(`url,bot,allowed,reason,group,line,rule,disputed,notes
https://a.example/a?x=1,bingbot,false,rule,*,2,"Disallow: /a # one, ""two"";'=3",false,
"/b,c",bingbot,true,no-rule,*,,,false,
/d,bingbot,true,no-rule,*,,,false,
`);
  expect((await site().run("check r.txt -b token:-x -f csv")).stdout).toContain(
    "\n/,'-x,false,rule,'-x,4,",
  );
});

test.each([
  ["alone", "https://example.com/a.pdf,9000,9%\n"],
  ["under a heading", "Top pages,Clicks,CTR\nhttps://example.com/a.pdf,9000,9%\n"],
])("a row of an export is judged by its URL, %s", async (_name, input) => {
  const { json } = project({ "r.txt": "User-agent: *\nDisallow: /*.pdf$\n" });
  expect((await json(`${CHECK} -`, { input })).results).toMatchObject([
    { url: "https://example.com/a.pdf", allowed: false },
  ]);
});

test.each([
  ["list", "", ""],
  ["export", "Page,Clicks\n", ",7"],
])("a long %s gives whole JSON, and streams under a small heap", async (_name, head, tail) => {
  const rows = Array.from({ length: 150_000 }, (_, n) => `/${n % 2 ? "a" : "b"}/${n}${tail}\n`);
  const folder = site({ "u.txt": head + rows.join("") });
  await folder.run(`${CHECK} u.txt -f json -o out.json`, {
    env: { NODE_OPTIONS: "--max-old-space-size=32" },
  });
  const { results } = JSON.parse(folder.read("out.json"));
  expect([results.length, results.filter((result) => result.allowed).length]).toEqual([
    150_000, 75_000,
  ]);
});

test("an endless list ends when its reader does", async () => {
  const { stdout, stderr } = await site().exec("sh", [
    "-c",
    `yes /a | node "${CLI}" ${CHECK} - | head -3`,
  ]);
  expect([stdout, stderr]).toEqual([expect.stringMatching(/\nDENIED +bingbot +\/a +line 2/), ""]);
});

test("a URL of another site is marked", async () => {
  const server = await serve(answer(200, ROBOTS));
  const { results } = await project().json(
    `check ${server.url} -b bingbot -p https://other.example/a -p ${server.url}/a`,
  );
  expect(results.map((result) => result.notes)).toEqual([
    [expect.stringContaining("has its own robots.txt")],
    [],
  ]);
});

test.each([
  ["/a\n\nAddress\n", /u.txt:3: "Address" is not a URL or a path/],
  ["\n", /holds no URL/],
  [`/${"a".repeat(200_000)}`, /65,536 characters/],
  [Buffer.from("\ufeff/a\n", "utf16le"), /UTF-16/],
])("bad list %# leaves the old report whole", async (list, message) => {
  const folder = site({ "u.txt": list, "out.csv": "old" });
  expectBadInput(await folder.run(`${CHECK} u.txt -f csv -o out.csv`), message);
  expect([folder.list(), folder.read("out.csv")]).toEqual([["out.csv", "r.txt", "u.txt"], "old"]);
});

test("the report never replaces the list", async () => {
  const folder = site({ "u.txt": "/a\n" });
  expectBadInput(await folder.run(`${CHECK} u.txt -o u.txt`), /this command's input/);
  expect(folder.read("u.txt")).toBe("/a\n");
});

test("the URLs of a second host are marked, and so is a list off the Sitemap's host", async () => {
  const { json } = site({ "r.txt": `${ROBOTS}Sitemap: https://a.example/s.xml` });
  const both = await json(`${CHECK} -`, { input: "https://b.example/a\nhttps://a.example/a\n/a" });
  expect(both.results.map(({ notes }) => notes.length)).toEqual([1, 0, 0]);
  const other = await json(`${CHECK} -`, { input: "https://b.example/a" });
  expect([both.notices.length, other.notices.length]).toEqual([0, 1]);
});

test("each command that reads a list asks for its columns, and takes the answer", async () => {
  const { run, json, exec, write } = site({
    "r.txt": "User-agent: *\nDisallow: /c\n",
    "old.txt": "",
    "u.csv": "From,To,Hits\n/a,/b,7\n/a,/c,9\n",
  });
  const columns = "--urls u.csv --url-column To --weight-column 3";
  expectBadInput(await run(`${CHECK} u.csv`), /1 "From", 2 "To" and 3 "Hits".*--url-column/s);
  expectBadInput(await run("diff old.txt r.txt --url-column To"), /--urls/);
  expect((await json(`check r.txt -b bingbot ${columns}`)).results).toMatchObject([
    { path: "/b" },
    { path: "/c" },
  ]);
  expect((await json(`diff old.txt r.txt ${columns}`)).impact).toMatchObject({
    weight: 9,
    weightColumn: "Hits",
  });
  expect((await run(`block r.txt -b bingbot -m /b --dry-run ${columns}`)).stdout).toContain(
    '7 in "Hits"',
  );
  await exec("sh", [
    "-c",
    "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a",
  ]);
  write("r.txt", "User-agent: *\nDisallow: /\n");
  expect((await run(`ci --robots r.txt --against HEAD ${columns}`)).stdout).toContain(
    '7 in "Hits"',
  );
});

const REPORTED = ["traffic-reports.jsonl", "misread-reports.jsonl"]
  .flatMap(sharedRecords)
  .filter(({ args }) => args.includes("--urls"));

test.skipIf(REPORTED.length === 0).each(REPORTED)(
  "$id: $right",
  async ({ files, args, want, mayAsk }) => {
    const { run, json } = project(files);
    const { code, stderr } = await run(args);
    if (mayAsk && code === 2 && stderr.includes("quote"))
      return expect(stderr).toMatch(/list\.\w+:2: /);
    const isAsked = mayAsk && code === 2 && stderr.includes("--weight-column");
    expect(await json(isAsked ? `${args} --weight-column 2` : args)).toMatchObject(want);
  },
);
