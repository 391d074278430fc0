import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectBadInput, project, ROOT } from "../support/cli.js";

const ROBOTS = `User-agent: GPTBot\nUser-agent: Google-Extended\nUser-agent: bingbot\nUser-agent: Mozilla
User-agent: Acme
Disallow: /shop/\n\nUser-agent: CCBot\nAllow: /\n`;
const numbered = (count, line) =>
  Array.from({ length: count }, (_, at) => `${line.replaceAll("#", at)}\n`).join("");
const site = (files) => project({ "robots.txt": ROBOTS, ...files });

test("says whom it refuses and spares, and what to add", async () => {
  const { json, folder } = site();
  expect(await json("enforce robots.txt --for nginx --status 402 -o r.conf")).toMatchObject({
    refused: ["GPTBot"],
    spared: [
      { bot: "Google-Extended", because: "no-requests" },
      { bot: "bingbot", because: "category" },
      { bot: "Mozilla", because: "browser" },
      { bot: "Acme", because: "not-in-catalogue" },
      { bot: "CCBot", because: "denied-nothing" },
    ],
    add: [
      { line: `include ${folder}/r.conf;` },
      { line: expect.stringContaining("if ($robotspec_refused)") },
      { line: expect.stringContaining("return 402") },
    ],
  });
});

test.each([
  ["", ["Acme", "GPTBot"], 402, { started: [], stopped: [] }],
  ["--also-bot bingbot", ["Acme", "GPTBot", "bingbot"], 402, { started: ["bingbot"] }],
  ["--also-bot ClaudeBot", ["Acme", "ClaudeBot", "GPTBot"], 402, { started: ["ClaudeBot"] }],
  [
    "--except-bot Acme",
    ["ClaudeBot", "GPTBot"],
    402,
    { started: ["ClaudeBot"], stopped: ["Acme"] },
  ],
  ["-b GPTBot --status 403", ["GPTBot"], 403, { stopped: ["Acme"] }],
  [
    "--for caddy --fresh",
    ["ClaudeBot", "GPTBot"],
    403,
    { started: ["ClaudeBot"], stopped: ["Acme"] },
  ],
])(
  "a run with %j keeps the other choices, and says what changes",
  async (more, refused, status, changes) => {
    const { json } = site({ "robots.txt": `User-agent: ClaudeBot\n${ROBOTS}` });
    await json(
      "enforce robots.txt --for caddy -o r --status 402 --except-bot ClaudeBot --also-bot token:Acme",
    );
    const report = await json(`enforce robots.txt -o r ${more}`.trim());
    expect({ ...report, refused: report.refused.sort() }).toMatchObject({
      refused,
      status,
      changes,
    });
  },
);

test("any name and any number of choices are recorded whole", async () => {
  const { run, json } = site({ "robots.txt": "User-agent: *\nDisallow: /" });
  const names = ["Odd Bot's -b 100%+", ...Array.from({ length: 300 }, (_, at) => `Bot${at}`)];
  const choices = names.flatMap((name) => ["--also-bot", `token:${name}`]);
  await run(["enforce", "robots.txt", "--for", "nginx", "-o", "r", ...choices]);
  expect(await json("enforce robots.txt -o r")).toMatchObject({
    refused: names,
    output: { state: "up-to-date" },
  });
});

test.each([
  [
    "nginx.rules",
    "r",
    { refused: ["GPTBot", "CCBot", "Kangaroo Bot"] },
    ["Wget", "acme", "kangaroo"],
  ],
  ["caddy.rules", "r", { refused: ["GPTBot", "Kangaroo Bot", "Acme"] }, []],
  [
    "htaccess",
    ".htaccess",
    { refused: ["GPTBot", "Kangaroo Bot"], status: 402 },
    ["Wget", "acme", "kangaroo"],
  ],
])(
  "the stored %s of 0.3.0 keeps its choices and the owner's lines",
  async (name, path, kept, stopped) => {
    const stored = (file) => readFileSync(`${ROOT}test/stored/0.3.0/${file}`, "utf8");
    const { json, read } = site({ "robots.txt": stored("robots.txt"), [path]: stored(name) });
    const report = await json(`enforce robots.txt -o ${path}`);
    expect(report).toMatchObject({ ...kept, changes: { started: [], changed: [] } });
    expect(report.changes.stopped.sort()).toEqual(stopped);
    expect(read(path)).toBe(report.rules + stored(name).split("# END robotspec\n")[1]);
    expect(read(path)).not.toMatch(/Rewrite/);
  },
);

test.each(["nginx", "netlify"])("lines around the block for %s are kept", async (target) => {
  const { run, json, read, write } = site();
  await run(`enforce robots.txt --for ${target} -o new/r`);
  const below = "x".repeat(600_000);
  write("new/r", `above\n${read("new/r")}${below}`);
  expect((await run("enforce robots.txt -o new/r --dry-run")).code).toBe(0);
  const { rules } = await json("enforce robots.txt -o new/r --status 402");
  expect(read("new/r") === `above\n${rules}${below}`).toBe(true);
});

test("a change that alters no rule leaves the rules up to date", async () => {
  const groups = [
    "User-agent: GPTBot\nDisallow: /a\nDisallow: /b\n",
    "User-agent: CCBot\nDisallow: /c\n",
  ];
  const { run, json, write } = site({ "robots.txt": groups.join("") });
  await run("enforce robots.txt --for apache -o r");
  const other = "User-agent: Googlebot\nDisallow: /x\nSitemap: https://example.com/s.xml\n";
  write("robots.txt", `# Note\n${groups[1]}${other}user-agent: gptbot\nDisallow: /b\nDisallow: /a`);
  expect((await run("enforce robots.txt -o r --dry-run")).code).toBe(0);
  write("robots.txt", groups.join("").replace("/b", "/bb"));
  expect(await json("enforce robots.txt -o r --dry-run")).toMatchObject({
    output: { state: "out-of-date" },
    changes: { changed: ["GPTBot"] },
  });
});

test("--dry-run writes nothing, and fails unless the rules are up to date", async () => {
  const { run, write, read, list } = site();
  const dryRun = async (more = "") =>
    (await run(`enforce ./robots.txt --for caddy -o r --dry-run${more}`)).code;
  expect([await dryRun(), list()]).toEqual([1, ["robots.txt"]]);
  await run("enforce robots.txt --for caddy -o r");
  const rules = read("r");
  write("robots.txt", `\ufeff${ROBOTS.replaceAll("\n", "\r\n")}`);
  write("r", `\ufeff${rules.replaceAll("\n", " \r\n")}`);
  expect(await dryRun()).toBe(0);
  write("r", rules);
  expect([await dryRun(), await dryRun(" --status 402")]).toEqual([0, 1]);
  write("robots.txt", ROBOTS.replace("shop", "shops"));
  expect([await dryRun(), read("r")]).toEqual([1, rules]);
});

test("an .htaccess keeps the owner's lines, and no other file of theirs is replaced", async () => {
  const own = Buffer.from("# Gr\xfc\xdfe\r\nRewriteRule ^ index.php [L]\r\n", "latin1");
  const { run, read } = site({ ".htaccess": own, "site.conf": own });
  await run("enforce robots.txt --for apache -o .htaccess --status 402");
  await run("enforce robots.txt --for apache -o .htaccess --status 403");
  const { stdout } = await run("enforce robots.txt --for apache");
  expect(read(".htaccess", null)).toEqual(Buffer.concat([Buffer.from(stdout), own]));
  expectBadInput(await run("enforce robots.txt --for apache -o site.conf"), /site\.conf/);
  expect(read("site.conf", null)).toEqual(own);
});

test("a file's name cannot leave its comment", async () => {
  const name = "a\nreturn 500;{$HOME}\\";
  const { stdout } = await project({ [name]: ROBOTS }).run(["enforce", name, "--for", "caddy"]);
  expect(stdout).toContain("500");
  expect(stdout).not.toMatch(/^return|\{\$HOME|\\$/m);
});

test("--logs counts the refusals, and writes nothing", async () => {
  const log = [
    ["/shop/a", "GPTBot/1"],
    ["/shop/b", "GPTBot/1"],
    ["/", "GPTBot/1"],
    ["/shop/", "bingbot/2"],
    ["/shop/", "Mozilla/5.0 (compatible; Acme.ru/2.0; +http://acme.example/crawler)"],
  ]
    .map(
      ([path, agent]) =>
        `192.0.2.1 - - [01/Mar/2026:10:00:00 +0000] "GET ${path} HTTP/1.1" 200 5 "-" "${agent}"\n`,
    )
    .join("");
  const { json, list } = site({ log });
  expect(
    (await json("enforce robots.txt --for nginx --also-bot Acme --logs log")).logs,
  ).toMatchObject({
    requests: 5,
    nearMisses: [{ bot: "Acme", sender: "Acme.ru", requests: 1 }],
    refused: 2,
    bots: [{ bot: "GPTBot", requests: 3, refused: 2, sample: { url: "/shop/a", line: 6 } }],
  });
  expect(list()).toEqual(["log", "robots.txt"]);
});

test.each([
  ["robots.txt", /--for/],
  ["robots.txt --for iis", /nginx, caddy, apache/],
  ["robots.txt --for nginx --status 200", /400 to 599/],
  ["robots.txt --for apache --status 499", /499/],
  ["robots.txt --for nginx --name a;b", /letters/],
  ["robots.txt --for nginx --dry-run", /-o/],
  ["robots.txt --for nginx -o robots.txt", /input/],
  ["page --for nginx -o out", /HTML/],
  ["utf16 --for nginx -o out", /UTF-16/],
  ["long --for nginx -o out", /long:2:/],
  ["long --for apache -o out", /long:2:/],
  ["long --for vercel -o out", /long:2:/],
  ["robots.txt --for nginx -o /dev/stdout", /not a file/],
  ["robots.txt --for nginx -o .htaccess", /Only Apache/],
  ["large --for apache -o .htaccess", /100 kB.*Include/s],
  ["groups --for nginx -b * -o out", /5 MB/],
])("%s is bad input", async (args, message) => {
  const { run, list } = site({
    page: "<!doctype html><title>Oops</title>",
    utf16: Buffer.from(`\ufeff${ROBOTS}`, "utf16le"),
    long: `User-agent: GPTBot\nDisallow: /${"ab".repeat(1500)}`,
    large: `User-agent: GPTBot\n${numbered(1000, "Disallow: /a-long-address/#")}`,
    groups:
      numbered(2000, "User-agent: Bot#") +
      numbered(2000, "Disallow: /a-long-address/#") +
      numbered(2000, "User-agent: Bot#\nDisallow: /#"),
  });
  expectBadInput(await run(`enforce ${args}`), message);
  expect(list().filter((name) => name === "out" || name === ".htaccess")).toEqual([]);
});
