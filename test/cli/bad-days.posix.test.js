import { chmodSync, lstatSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI, expectBadInput, project, unwrapped } from "../support/cli.js";
import { serve } from "../support/server.js";

const ROBOTS = "User-agent: *\nDisallow: /a\n";
const SMALL_HEAP = { env: { NODE_OPTIONS: "--max-old-space-size=256" } };
const shell = (folder, script, options) =>
  folder.exec("sh", ["-c", script.replaceAll("robotspec ", `node "${CLI}" `)], options);

describe("input without end", () => {
  test("a 2 GB robots.txt is cut with a finding, and a 2 GB policy is refused", async () => {
    const folder = project({ "r.txt": ROBOTS });
    truncateSync(`${folder.folder}/r.txt`, 2 ** 31);
    expect(
      (await folder.json("lint r.txt", SMALL_HEAP)).findings.map((finding) => finding.code),
    ).toEqual(["too-large"]);
    expect((await folder.json("check r.txt -p /a", SMALL_HEAP)).results[0].allowed).toBe(false);
    expectBadInput(await folder.run("test r.txt", SMALL_HEAP), /over 5 MiB/);
  });

  test("endless standard input", async () => {
    const { stdout } = await shell(project(), "yes '# more' | robotspec check -", SMALL_HEAP);
    expect(unwrapped(stdout)).toContain("over 500 KiB");
  });

  test("an endless HTTP body", async () => {
    const site = await serve((_request, response) => {
      const more = (error) => error || response.write("# more\n".repeat(9000), more);
      more();
    });
    expect(unwrapped((await project().run(`check ${site.url}`, SMALL_HEAP)).stdout)).toContain(
      "over 500 KiB",
    );
  });
});

test("output piped into head keeps the exit code, and prints no error", async () => {
  const rules = Array.from({ length: 3000 }, (_, n) => `Disallow: p${n}\n`).join("");
  const { stderr } = await shell(
    project({ "r.txt": ROBOTS + rules }),
    '{ robotspec lint r.txt -f json; echo "exit $?" >&2; } | head -1',
  );
  expect(stderr).toBe("exit 1\n");
});

describe("writing", () => {
  const padding = "# padding\n".repeat(2000);
  const files = {
    "r.txt": `${ROBOTS}Disalow: /b\n${padding}`,
    "out.txt": "old",
    "robotspec.baseline.txt": "old",
    "robotspec.toml": 'robots = "r.txt"\nbaseline = "robotspec.baseline.txt"',
  };

  test.each([
    "matrix r.txt -f json -o out.txt",
    "lint r.txt --fix",
    "test --update",
    "init r.txt --force",
  ])("a failed write by %s leaves every file whole", async (args) => {
    const folder = project(files);
    expectBadInput(await shell(folder, `ulimit -f 1; robotspec ${args}`), /Cannot write/);
    expect(Object.fromEntries(folder.list().map((name) => [name, folder.read(name)]))).toEqual(
      files,
    );
  });

  test("-o /dev/stdout adds to a log, and does not replace it", async () => {
    const folder = project(files);
    await shell(folder, "robotspec check r.txt -f csv -o /dev/stdout >> out.txt");
    expect(folder.read("out.txt")).toMatch(/^oldurl,bot,/);
  });

  test("--fix writes through a link, and keeps the file's mode", async () => {
    const folder = project(files);
    chmodSync(`${folder.folder}/r.txt`, 0o640);
    symlinkSync("r.txt", `${folder.folder}/link.txt`);
    await folder.run("lint link.txt --fix");
    expect(folder.read("r.txt")).toContain("Disallow: /b");
    expect([
      lstatSync(`${folder.folder}/link.txt`).isSymbolicLink(),
      statSync(`${folder.folder}/r.txt`).mode & 0o777,
    ]).toEqual([true, 0o640]);
  });

  test.each([
    "check ./r.txt -o r.txt",
    "check - -o r.txt < r.txt",
    "diff out.txt r.txt -o out.txt",
    "lint r.txt --fix -o r.txt",
    "test -o robotspec.toml",
    "test -o robotspec.baseline.txt",
    "test --update -o robotspec.baseline.txt",
    "test --robots out.txt -o r.txt",
    "ui r.txt -o r.txt",
    "init r.txt --force -o r.txt",
  ])("%s never overwrites its own input", async (args) => {
    const folder = project(files);
    expectBadInput(await shell(folder, `robotspec ${args}`), /this command's input/);
    expect(Object.fromEntries(folder.list().map((name) => [name, folder.read(name)]))).toEqual(
      files,
    );
  });
});

test.each([
  "check r.txt -b token:a -p /x",
  "check r.txt -b token:a -p /x -f csv",
  "check r.txt -b token:a -p /x -f json",
  "matrix r.txt",
  "matrix r.txt -f markdown",
  "lint r.txt",
  "lint r.txt -f sarif",
  "diff empty.txt r.txt",
  "diff empty.txt r.txt -f markdown",
  "test",
  "test -f junit",
  "ci",
])("%s keeps a file's text from acting on a terminal or a CI log", async (args) => {
  const attack = "\u001b]0;x\u0007\u009b31m\u202e ##[error]x ".concat("::error::x ".repeat(12));
  const robots = `User-agent: a ${attack}\nDisallow: /x\nDisallow: /\u001b[2J\nSitemap: ${attack}\n::error::x\n`;
  const folder = project({
    "r.txt": robots,
    "empty.txt": "",
    "robotspec.toml": 'robots = "r.txt"\nbaseline = "empty.txt"\n[require]\nno_lint_errors = true',
  });
  const { stdout, stderr } = await folder.run(args);
  expect(stdout).not.toBe("");
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e|^\s*::|##\[/mu);
});
