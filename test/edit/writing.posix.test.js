import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lintSources } from "../../src/jobs/lint/lint-sources.js";
import { defaultIo } from "../../src/web/io/node-io.js";

function fileHolding(text) {
  const folder = mkdtempSync(join(tmpdir(), "robotspec-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "robots.txt");
  writeFileSync(path, text);
  return { path, state: () => [readdirSync(folder), readFileSync(path, "utf8")] };
}

test.each([
  ["another text", Buffer.from("old")],
  ["no file", null],
])("a file is left alone if %s was read", async (_name, old) => {
  const { path, state } = fileHolding("saved");
  await expect(defaultIo.writeFile(path, "new", old)).rejects.toThrow(/changed/);
  expect(state()).toEqual([["robots.txt"], "saved"]);
});

test("a read-only file is left alone", async () => {
  const { path, state } = fileHolding("old");
  chmodSync(path, 0o444);
  await expect(defaultIo.writeFile(path, "new")).rejects.toThrow(/read-only/);
  expect(state()).toEqual([["robots.txt"], "old"]);
});

test("lint --fix keeps what an editor saved meanwhile", async () => {
  const { path, state } = fileHolding("User-agent: *\nDisalow: /a\n");
  const writeFile = (...given) => {
    writeFileSync(path, "saved");
    return defaultIo.writeFile(...given);
  };
  await expect(lintSources([path], { fix: true }, { ...defaultIo, writeFile })).rejects.toThrow(
    /changed/,
  );
  expect(state()).toEqual([["robots.txt"], "saved"]);
});
