// A file of rules as people, editors and git leave it. A rewrite loses nothing of theirs.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, expectBadInput, project, ROOT } from "../support/cli.js";

const ROBOTS = "User-agent: GPTBot\nDisallow: /\n";
const POLICY = 'robots = "robots.txt"\n[[enforce]]\nfor = "apache"\noutput = ".htaccess"';
const OWN = "Require ip 192.0.2.1\n";
const END = "# END robotspec\n";

/** An .htaccess that `apply` wrote and `change` then changed, beside a robots.txt that has moved on. */
async function changed(change) {
  const place = project({ "robots.txt": ROBOTS, "robotspec.toml": POLICY });
  await place.run("apply");
  place.write(".htaccess", change(place.read(".htaccess")));
  place.write("robots.txt", `User-agent: CCBot\n${ROBOTS}`);
  return place;
}

test.each([
  [
    "no END before the next block",
    (block) => block.replace(END, "") + OWN + block,
    /line 1, but no "END/,
  ],
  ["no END at all", (block) => block.replace(END, "") + OWN, /line 1, but no "END/],
  ["no BEGIN", (block) => OWN + block.replace(/.*\n/, ""), /no "BEGIN/],
  ["two blocks", (block) => block + OWN + block, /second block/],
  [
    "a line added to the block",
    (block) => block.replace(END, OWN + END),
    /did not write: "Require ip/,
  ],
  [
    "a comment added to the block",
    (block) => block.replace(END, `# Mine\n${END}`),
    /did not write/,
  ],
  ["a conflict in the block", (block) => block.replace(END, `<<<<<<< HEAD\r\n${END}`), /conflict/],
  ["the line ends of old Macs", (block) => block.replaceAll("\n", "\r"), /carriage return/],
  ["UTF-16", () => Buffer.from(`\ufeff${OWN}`, "utf16le"), /UTF-16/],
  ["UTF-16 with no mark", () => Buffer.from(OWN, "utf16le").swap16(), /UTF-16/],
])("a file with %s fails test, and is left alone", async (_, change, reason) => {
  const { run, json, read } = await changed(change);
  const before = read(".htaccess", null);
  expect((await json("test")).sites[0].tests[0].failures).toMatchObject([
    { code: "unusable-rules", message: expect.stringMatching(reason) },
  ]);
  expectBadInput(await run("apply"), reason);
  expectBadInput(await run("enforce robots.txt --for apache -o .htaccess"), reason);
  expect(read(".htaccess", null)).toEqual(before);
});

test.each([
  ["a byte order mark", (block) => `\ufeff${block}${OWN}`],
  ["one below the block", (block) => `${block}\ufeff${OWN}`],
  ["an indented block", (block) => block.replace(/^(?=.)/gm, "  ") + OWN],
])("a file with %s is rewritten", async (_, change) => {
  const { run, read } = await changed(change);
  expect([(await run("apply")).code, (await run("test")).code]).toEqual([0, 0]);
  expect(read(".htaccess")).toMatch(new RegExp(`^# BEGIN[^\\ufeff]*${END}${OWN}$`));
});

test("a line that was changed by hand is put back, and quoted", async () => {
  const { json, write } = await changed((block) => block.replace("Redirect 403", "Redirect 410"));
  write("robots.txt", ROBOTS);
  const [{ advice }] = (await json("apply")).enforce;
  expect(advice).toEqual([expect.stringMatching(/by hand.*"Redirect 410"/)]);
});

const stored = (name) => readFileSync(`${ROOT}test/stored/${name}`, "utf8");

test.each([
  ["0.3.0/nginx.rules", "map $a $b { default 1; }"],
  ["0.3.0/caddy.rules", "respond /health 200"],
  ["0.3.0/htaccess", "RewriteRule ^old$ /new [L]"],
  ["0.4.0/nginx.rules", "# Ask the agency before you change this."],
  ["0.4.0/netlify.rules", "console.log(request.url);"],
  ["0.5.0/nginx.rules", '"~BadBot" "list1";'],
  ["0.5.0/htaccess", "Require all denied"],
])(
  "the stored %s is rewritten with the lines around it, but not with %j inside",
  async (name, line) => {
    const path = name.endsWith("htaccess") ? ".htaccess" : "netlify/edge-functions/rules.js";
    const robots = `${stored(name.replace(/\/.*/, "/robots.txt"))}\nUser-agent: ClaudeBot\nDisallow: /`;
    const { run, json, read, write } = project({ "robots.txt": robots });
    const [, block, below] = /^(.*END robotspec\n)(.*)$/s.exec(stored(name));
    const command = `enforce robots.txt -o ${path} --also-bot ClaudeBot`;

    write(path, block.replace(/.*END robotspec\n/, `${line}\n$&`) + below);
    expectBadInput(await run(command), /did not write/);
    write(path, `above\n${block}${below}below\n`);
    const { rules, advice } = await json(command);
    expect(read(path)).toBe(`above\n${rules}${below}below\n`);
    expect(advice.join()).not.toContain("by hand");
  },
);

test("apply tells an owner of older nginx rules to check the server block, once", async () => {
  const { json, write } = project({
    "robots.txt": stored("0.4.0/robots.txt"),
    "robotspec.toml": stored("0.4.0/robotspec.toml").split("\n\n").slice(0, 2).join("\n"),
    "nginx.rules": stored("0.4.0/nginx.rules"),
  });
  const [first] = (await json("apply")).enforce;
  expect([first.add.length, first.advice[0]]).toEqual([3, expect.stringContaining("0.3.0")]);
  write("robots.txt", stored("0.4.0/robots.txt").replace("account", "cart"));
  expect((await json("apply")).enforce).toMatchObject([{ add: [], advice: ["Reload nginx."] }]);
});

// Work that grew faster than the file would run these past the heap, or the test's time limit.
test.each([
  ["40 MB", (block) => block + "# own\n".repeat(7e6), 2],
  ["9 MB of the owner's lines", (block) => block + "# own\n".repeat(1.5e6), 0],
  ["2 MB of spaces in the block", (block) => block.replace("Redirect", `$&${" ".repeat(2e6)}`), 0],
])("a file of rules with %s takes little time and memory", async (_, change, exitCode) => {
  const { exec } = await changed(change);
  const { code, stderr } = await exec(process.execPath, ["--max-old-space-size=256", CLI, "apply"]);
  expect([code, /over 10 MB/.test(stderr)]).toEqual([exitCode, exitCode === 2]);
});

test.each([
  ["User-agent: GPTBot\nDisallow: /", false],
  ["User-agent: GPTBot\nDisallow: /\nAllow: /open/", true],
  ["User-agent: GPTBot\nDisallow: /shop/", true],
])("whether the rules for %j resolve dot segments is %s", async (robots, isNeeded) => {
  const { stdout } = await project({ robots }).run("enforce robots --for nginx");
  expect([stdout.includes("_url1"), /^add_header/m.test(stdout)]).toEqual([isNeeded, false]);
});
