import { chmodSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectBadInput, project, ROOT } from "../support/cli.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";

const ROBOTS = { "site/r.txt": "User-agent: *\nDisallow: /\n" };

test("the page has the licences, a strict policy, and no path but the one typed", async () => {
  const { run, read, folder } = project(ROBOTS);
  expect(await run("ui site/r.txt -o t.html")).toMatchObject({ code: 0, stderr: "" });
  const html = read("t.html");
  for (const part of ["site/r.txt", "default-src 'none'", "/*! preact\n", "@codemirror/view,"])
    expect(html.includes(part), part).toBe(true);
  for (const path of [folder, ROOT, "node_modules"]) expect(html.includes(path), path).toBe(false);
  expect((await run("ui site/r.txt -o -")).stdout === html).toBe(true);
});

test.skipIf(!hasSharedData)("the page is under 1 MB with the largest real file", async () => {
  const [largest] = sharedRecords("sites.jsonl.gz")
    .flatMap(({ bytes }) => bytes || [])
    .sort((a, b) => b.length - a.length);
  const { run, read } = project({ "r.txt": largest });
  await run("ui r.txt -o t.html");
  expect(read("t.html", null).length).toBeLessThan(1_000_000);
});

test.each([
  ["ui missing.txt", /Cannot read "missing.txt"/],
  ["ui site/r.txt -o site/r.txt", /is this command's input/],
  ["ui -o no/t.html", /Cannot write "no\/t.html"/],
])("%s is bad input", async (args, message) => {
  expectBadInput(await project(ROBOTS).run(args), message);
});

describe.skipIf(process.platform !== "linux")("without -o", () => {
  test("it writes to a private folder and opens the browser", async () => {
    const { run, read, list, folder } = project({
      browser: '#!/bin/sh\nprintf %s "$1" > "$0.part" && mv "$0.part" "$0.opened"\n',
    });
    chmodSync(join(folder, "browser"), 0o755);
    const { stdout } = await run("ui", {
      env: { TMPDIR: folder, BROWSER: join(folder, "browser") },
    });
    const [, path] = /^Wrote the tester to (.*)\n$/.exec(stdout);
    expect(statSync(dirname(path)).mode & 0o777).toBe(0o700);
    await expect.poll(list, { timeout: 30_000 }).toContain("browser.opened");
    expect(read("browser.opened")).toBe(path);
  });

  test("having no browser is no error", async () => {
    const { run, folder } = project();
    expect(await run("ui", { env: { TMPDIR: folder, PATH: folder } })).toEqual({
      code: 0,
      stdout: expect.stringContaining(folder),
      stderr: "",
    });
  });
});
