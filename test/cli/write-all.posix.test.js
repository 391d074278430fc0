// A command that writes several files changes all of them, or none.
import { lstatSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, expectBadInput, project } from "../support/cli.js";

describe("several files", () => {
  const OLD = { "robots.txt": "User-agent: GPTBot\nDisallow: /a\n", "base.txt": "" };
  const POLICY = `robots = "robots.txt"\nbaseline = "base.txt"
    [[expect]]\nbots = ["CCBot"]\nmatching = ["/"]\naccess = "deny"
    [[enforce]]\nfor = "nginx"\noutput = "deploy/new/rules.conf"`;
  const FILES = ["base.txt", "fault.cjs", "robots.txt", "robotspec.toml"];

  /** Runs `apply` with `fault` called before each rename, and before each temporary file is opened. */
  async function applyWith(fault) {
    const place = project({
      ...OLD,
      "robotspec.toml": POLICY,
      "fault.cjs": `const fs = require("node:fs");
        const fail = (code) => { throw Object.assign(new Error(code), { code }); };
        const interrupt = () => process.kill(process.pid, "SIGINT");
        for (const [owner, name] of [[fs, "renameSync"], [fs.promises, "open"]]) {
          const real = owner[name];
          let calls = 0;
          owner[name] = (path, ...rest) => { const call = ++calls; ${fault}; return real(path, ...rest); };
        }
        require("node:module").syncBuiltinESMExports();`,
    });
    const args = ["-r", "./fault.cjs", CLI, "apply", "--update"];
    const result = await place.exec(process.execPath, args);
    const texts = Object.fromEntries(Object.keys(OLD).map((name) => [name, place.read(name)]));
    return { ...place, ...result, texts };
  }

  test.each([
    ["the disk fills up", 'if (name === "open" && /rules/.test(path)) fail("ENOSPC")', 2],
    ["the last rename fails", 'if (name === "renameSync" && call === 3) fail("EIO")', 2],
    [
      "Ctrl-C comes before the renames",
      'if (name === "open" && /rules/.test(path)) interrupt()',
      null,
    ],
  ])("all stay as they were if %s", async (_, fault, exitCode) => {
    const { code, stderr, texts, list } = await applyWith(fault);
    expect([code, texts, list()]).toEqual([exitCode, OLD, FILES]);
    if (exitCode === 2) expect(stderr).toMatch(/rules\.conf.*No file was changed/);
  });

  test.each([
    ["Ctrl-C comes between two renames", 'if (name === "renameSync" && call === 2) interrupt()'],
    [
      "a scanner holds up a rename",
      'if (name === "renameSync" && [2, 3, 4].includes(call)) fail("EPERM")',
    ],
  ])("all are written if %s", async (_, fault) => {
    const { run, list } = await applyWith(fault);
    expect([(await run("test")).code, list()]).toEqual([0, [...FILES, "deploy"].sort()]);
  });

  test("one that cannot be restored is named, and its old content is kept", async () => {
    const { code, stderr, texts, read } = await applyWith(
      'if (name === "renameSync" && call > 1) fail("ENOSPC")',
    );
    const [, backup] = /write "base.txt".*"robots.txt" was already written.*"(.+)"/.exec(stderr);
    expect([code, texts["robots.txt"].includes("CCBot")]).toEqual([2, true]);
    expect(read(basename(backup))).toBe(OLD["robots.txt"]);
  });
});

test("a link to a file that does not exist yet stays a link", async () => {
  const { folder, run, read } = project({ "robots.txt": "", "shared/.keep": "" });
  symlinkSync("shared/rules", join(folder, "near"));
  symlinkSync("unmounted/rules", join(folder, "far"));
  await run("enforce robots.txt --for nginx -o near");
  expect(read("shared/rules")).toContain("BEGIN robotspec");
  expectBadInput(await run("enforce robots.txt --for nginx -o far"), /link to.*unmounted/);
  for (const name of ["near", "far"])
    expect(lstatSync(join(folder, name)).isSymbolicLink()).toBe(true);
});
