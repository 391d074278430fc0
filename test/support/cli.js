import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const CLI = join(ROOT, "dist/cli/main.js");

/** A scratch folder with these files, in which the built command runs as a real process. */
export function project(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "robotspec-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const write = (name, content) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const exec = (program, args, { input = "", env = {}, cwd = "." } = {}) =>
    new Promise((resolve) => {
      const options = {
        cwd: join(folder, cwd),
        env: { PATH: process.env.PATH, ...env },
        maxBuffer: 2 ** 28,
      };
      const child = execFile(program, args, options, (_error, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr }),
      );
      child.stdin.on("error", () => {}).end(input);
    });
  const run = (args, options) =>
    exec(process.execPath, [CLI, ...(Array.isArray(args) ? args : args.split(" "))], options);

  return {
    folder,
    write,
    exec,
    run,
    /** Runs a command that a report printed, as a shell takes it. */
    runPrinted: (command) =>
      exec("sh", ["-c", `robotspec() { "$NODE" "$CLI" "$@"; }\n${command}`], {
        env: { NODE: process.execPath, CLI },
      }),
    read: (name, encoding = "utf8") => readFileSync(join(folder, name), encoding),
    list: () => readdirSync(folder).sort(),
    json: async (args, options) => JSON.parse((await run(`${args} -f json`, options)).stdout),
  };
}

export function expectBadInput({ code, stdout, stderr }, message) {
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at |Unexpected failure/);
  expect(stdout).toBe("");
  expect(code).toBe(2);
}

/** Text with its wrapping undone. */
export function unwrapped(text) {
  return text.replace(/\s+/g, " ");
}
