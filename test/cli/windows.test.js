// What cmd.exe and Git Bash do to a command, and the commands that are printed for them.
import { expect, onTestFinished, test, vi } from "vitest";
import { commandLine } from "../../src/web/io/commands.js";
import { expectBadInput, project } from "../support/cli.js";

test.each([
  ["linux", {}, "robotspec block -b '*' -m /admin/"],
  ["win32", {}, 'robotspec block -b "*" -m /admin/'],
  ["win32", { MSYSTEM: "MINGW64" }, "MSYS_NO_PATHCONV=1 robotspec block -b '*' -m /admin/"],
])("a command on %s with %j is %s", (platform, env, expected) => {
  vi.stubGlobal("process", { platform, env });
  onTestFinished(() => vi.unstubAllGlobals());
  const printed = commandLine("block", "-b", "*", "-m", "/admin/");
  vi.unstubAllGlobals();
  expect(printed).toBe(expected);
});

test("the single quotes that cmd.exe passes on change nothing", async () => {
  const { run, read } = project({ "r.txt": "User-agent: *\nDisallow: /a\n" });
  await run(["block", "r.txt", "-b", "'*'", "-m", "'/*.pdf$'"]);
  expect(read("r.txt")).toBe("User-agent: *\nDisallow: /a\nDisallow: /*.pdf$\n");
});

test("a pattern that Git Bash rewrote is told as that", async () => {
  const args = ["block", "r.txt", "-b", "GPTBot", "-m", "C:/Program Files/Git/admin/"];
  expectBadInput(await project({ "r.txt": "" }).run(args), /MSYS_NO_PATHCONV=1/);
});
