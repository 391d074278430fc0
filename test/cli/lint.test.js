import { expect, test } from "vitest";
import { expectBadInput, project, unwrapped } from "../support/cli.js";

test("shows the place, the line, the code and the advice", async () => {
  const { stdout } = await project({ "r.txt": "User-agent: *\nDisallow: admin\n" }).run(
    "lint r.txt",
  );
  expect(stdout).toBe(`r.txt:2:11 error relative-path
  2 | Disallow: admin
    |           ^
  "admin" matches no URL, as every path starts with a slash. Write "/admin".

r.txt: 1 error, 0 warnings, 0 info
`);
});

test.each([
  ["Disalow: /a", 1, 1],
  ["Noindex: /a", 0, 1],
  ["Crawl-delay: 1", 0, 0],
])("%s exits %i, and %i under --strict", async (line, plain, strict) => {
  const folder = project({ "r.txt": `User-agent: *\n${line}\n` });
  expect([
    (await folder.run("lint r.txt")).code,
    (await folder.run("lint r.txt --strict")).code,
  ]).toEqual([plain, strict]);
  expect((await folder.json("lint r.txt")).findings).toMatchObject([{ line: 2, column: 1 }]);
});

test("--fix fixes what is certain, keeps every other byte, and prints what changed", async () => {
  const file = (...lines) =>
    Buffer.from(
      `\xef\xbb\xbf${lines.join("\r\n")}\r# caf\xe9\nAllow everyone\nisallow: /x`,
      "latin1",
    );
  const folder = project({
    "r.txt": file(
      "useragent :*",
      "  Disalow\t/a # \xc3\xa9",
      "Disalllow: /b",
      "Disallow; /c",
      "Sitemap https://a.example/s",
    ),
  });
  const corrected = file(
    "User-agent :*",
    "  Disallow:\t/a # \xc3\xa9",
    "Disallow: /b",
    "Disallow: /c",
    "Sitemap: https://a.example/s",
  );
  const { code, stdout } = await folder.run("lint r.txt --fix");
  expect(folder.read("r.txt", null)).toEqual(corrected);
  expect(stdout).toMatch(/Fixed 5 lines.*NOW DENIED.*Disallow: \/b.*Disallow: \/c.*3 errors/s);
  expect(code).toBe(1);
  expect((await folder.run("lint r.txt --fix")).stdout).not.toContain("Fixed");
  expect(folder.list()).toEqual(["r.txt"]);
});

test("--fix leaves a file over the size limit whole", async () => {
  const robots = `User-agent: *\nDisalow: /a\n${"#\n".repeat(400_000)}`;
  const folder = project({ "r.txt": robots });
  expectBadInput(await folder.run("lint r.txt --fix"), /over 500 KiB/);
  expect(folder.read("r.txt")).toBe(robots);
});

const NAMES = ["Googlebot", "bingbot", "GPTBot", "CCBot", "Amazonbot", "PerplexityBot", "Yeti"];
const OPEN_GROUPS = `User-agent: *\nDisallow: /cart\n${NAMES.map((name) => `User-agent: ${name}\nAllow: /\n`).join("")}`;

test("a folded finding shows its other lines, and --all lists them and its crawlers", async () => {
  const { run, json } = project({ "r.txt": OPEN_GROUPS });
  const folded = (await run("lint r.txt")).stdout;
  expect(folded).toMatch(
    /5 \| User-agent: bingbot.*and 3 more lines.*--fix --unsafe: +Copy.*--all/s,
  );
  expect(folded).not.toContain("Yeti");
  expect(unwrapped((await run("lint r.txt --all")).stdout)).toMatch(
    /Crawlers: .*Applebot.*15 \| User-agent: Yeti This group leaves open/,
  );
  expect((await run("lint r.txt -f markdown")).stdout).toMatch(/Applebot.*`5 \|.*`15 \|/s);
  const [finding] = (await json("lint r.txt")).findings;
  expect(finding.related.map(({ line }) => line)).toEqual([5, 7, 9, 11, 13, 15]);
  expect(finding.suggestion.edits).toHaveLength(7);
});

test("the text folds a long run of info, and --quiet hides it in every format", async () => {
  const { run } = project({ "r.txt": `User-agent: *\nNoindex: /a\n${"Disallow: /a\n".repeat(8)}` });
  expect((await run("lint r.txt")).stdout).toContain("and 4 more lines");
  for (const format of ["text", "json", "markdown", "sarif", "github"]) {
    expect((await run(`lint r.txt -f ${format}`)).stdout).toContain("no-effect");
    const { stdout } = await run(`lint r.txt --quiet -f ${format}`);
    expect(stdout).toContain("noindex");
    expect(stdout).not.toMatch(/no-effect|\binfo\b/);
  }
});

test("--unsafe needs --fix, and then shows what each suggestion adds and changes", async () => {
  const robots =
    "User-agent: anthropic-ai\r\nDisalow: /\r\nUser-agent: *\r\nDisallow: /cart\r\nUser-agent: GPTBot\r\nDisallow: /b";
  const folder = project({ "r.txt": robots, "copy.txt": robots, "safe.txt": robots });
  expectBadInput(await folder.run("lint r.txt --unsafe"), /Give both: --fix --unsafe/);
  await folder.run("lint safe.txt --fix");
  expect(folder.read("safe.txt")).toBe(robots.replace("Disalow", "Disallow"));

  const { code, stdout } = await folder.run("lint r.txt --fix --unsafe");
  expect(folder.read("r.txt")).toBe(
    `${robots.replace("Disalow", "User-agent: ClaudeBot\r\nDisallow")}\r\nDisallow: /cart`,
  );
  expect(stdout).toMatch(
    /Fixed 1 line.*2 +User-agent: ClaudeBot.*NOW DENIED for ClaudeBot.*8 +Disallow: \/cart.*NOW DENIED for GPTBot.*no problems found/s,
  );
  expect(code).toBe(0);
  const { fixed, cures } = await folder.json("lint copy.txt --fix --unsafe");
  expect(fixed.map((each) => each.code)).toEqual(["typo", "retired-name", "group-drops-rules"]);
  expect(cures.map(({ diff }) => diff.changes.map(({ to }) => to))).toEqual([["deny"], ["deny"]]);
});
