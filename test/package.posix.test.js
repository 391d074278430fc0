import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { VERSION } from "../src/engine/version.js";
import { ROOT } from "./support/cli.js";
import { codeBlocks } from "./support/docs.js";

const SLOW = 600_000;
const scratch = mkdtempSync(join(tmpdir(), "robotspec-package-"));
const repository = join(scratch, "robotspec");
const tarball = join(scratch, `robotspec-${VERSION}.tgz`);

/** The npm that runs these tests would otherwise pass its own project's settings on. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:config_local_prefix|package_|lifecycle_)|^NODE_ENV$/.test(name),
  ),
);
const run = (cwd, program, ...args) =>
  execFileSync(program, args, {
    cwd,
    env: { ...env, npm_config_prefer_offline: "true" },
    encoding: "utf8",
    stdio: "pipe",
  });

// Packing builds, so it is done on a copy, away from the dist/ that other tests are using.
beforeAll(() => {
  const files = run(
    ROOT,
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ).split("\0");
  for (const file of files.filter((name) => name !== "" && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(repository, file));
  run(repository, "git", "init", "-q");
  run(repository, "git", "add", ".");
  run(
    repository,
    "git",
    "-c",
    "user.name=t",
    "-c",
    "user.email=t@example.com",
    "commit",
    "-qm",
    "copy",
  );
  run(scratch, "npm", "pack", `git+file://${repository}`);
}, SLOW);

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const installs = codeBlocks("README.md", "sh").filter((block) => block.includes("npm install"));

test.each(installs)("installs by the README's %j, and runs", { timeout: SLOW }, (commands) => {
  const folder = mkdtempSync(join(scratch, "project-"));
  writeFileSync(join(folder, "package.json"), "{}");
  writeFileSync(join(folder, "robots.txt"), "User-agent: *\nDisallow: /a\n");
  run(folder, "sh", "-ec", commands);
  expect(run(folder, "npx", "--no", "robotspec", "check", "robots.txt", "-p", "/a")).toContain(
    "DENIED",
  );
  run(folder, "npx", "--no", "robotspec", "ui", "robots.txt", "-o", "tester.html");
  expect(readFileSync(join(folder, "tester.html"), "utf8")).toMatch(/^<!doctype html>/i);
  const use =
    'console.log(main.parse("User-agent: *\\nDisallow: /a").isAllowed("/a", "Bot"), typeof client.createClient)';
  expect(
    run(
      folder,
      "node",
      "--input-type=module",
      "-e",
      `import * as main from "robotspec"; import * as client from "robotspec/client"; ${use}`,
    ),
  ).toBe("false function\n");
  expect(
    run(
      folder,
      "node",
      "-e",
      `const main = require("robotspec"), client = require("robotspec/client"); ${use}`,
    ),
  ).toBe("false function\n");
});

test("installs globally from git, as pre-commit does", { timeout: SLOW }, () => {
  const prefix = join(scratch, "global");
  run(
    scratch,
    "npm",
    "install",
    "-g",
    "--install-links",
    "--prefix",
    prefix,
    `git+file://${repository}`,
  );
  expect(run(scratch, join(prefix, "bin/robotspec"), "--version")).toBe(`${VERSION}\n`);
});

test("publint and arethetypeswrong are clean", { timeout: SLOW }, () => {
  expect(run(ROOT, "npx", "--no", "--", "publint", "run", tarball, "--strict")).toContain(
    "All good",
  );
  expect(() => run(ROOT, "npx", "--no", "--", "attw", tarball)).not.toThrow();
});

test("the main entry bundles for a browser from our own files alone", () => {
  const { metafile } = buildSync({
    absWorkingDir: ROOT,
    entryPoints: ["dist/index.js"],
    bundle: true,
    platform: "browser",
    format: "esm",
    write: false,
    logLevel: "error",
    metafile: true,
  });
  expect(Object.keys(metafile.inputs).filter((input) => !input.startsWith("dist/"))).toEqual([]);
});

test("the version stands alike in the package, the code and the changelog", () => {
  expect(JSON.parse(readFileSync(join(ROOT, "package.json"))).version).toBe(VERSION);
  expect(readFileSync(join(ROOT, "CHANGELOG.md"), "utf8")).toContain(`## ${VERSION}`);
});

test("installs lightly, and its client works from a user's own ESM bundle", {
  timeout: SLOW,
}, () => {
  const folder = mkdtempSync(join(scratch, "light-"));
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", tarball);
  const { packages } = JSON.parse(readFileSync(join(folder, "package-lock.json")));
  expect(Object.keys(packages).length - 1).toBeLessThanOrEqual(20);
  expect(Number.parseInt(run(folder, "du", "-sk", "node_modules"), 10)).toBeLessThan(12_000);

  const contents = `
    import { createServer } from "node:http";
    import { createClient } from "robotspec/client";
    const server = createServer((_, response) => response.end("hello")).listen(0, "127.0.0.1", async () => {
      const response = await createClient({ agent: "Bot", allowPrivate: true }).fetch("http://127.0.0.1:" + server.address().port);
      console.log(await response.text());
      server.close();
    });`;
  const bundled = (outfile, setting) => {
    const stdin = { contents, resolveDir: folder };
    buildSync({ stdin, bundle: true, platform: "node", format: "esm", outfile, ...setting });
    return run(scratch, "node", outfile);
  };
  const js =
    'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';
  expect(bundled(join(scratch, "whole.mjs"), { banner: { js } })).toBe("hello\n");
  expect(bundled(join(folder, "beside.mjs"), { external: ["undici"] })).toBe("hello\n");
  expect(() => bundled(join(scratch, "bare.mjs"))).toThrow("mark undici as external");
});
