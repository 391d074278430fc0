// The walkthrough and the recipes, run as the docs give them.
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { parse } from "../src/entries/index.js";
import { ROOT } from "./support/cli.js";
import { allCodeBlocks, codeBlocks, readersProject } from "./support/docs.js";
import { serve } from "./support/server.js";
import { CLOSED, OPEN, site, webhook } from "./watch/support.js";

const FRAMEWORKS = "docs/guides/frameworks.md";
const [POLICY] = codeBlocks(FRAMEWORKS, "toml");

test("the walkthrough gives the exit codes and the output that it shows", async () => {
  const [file, ...steps] = allCodeBlocks("docs/guides/walkthrough.md");
  const folder = readersProject({ "public/robots.txt": `${file.code}\n` });
  let printed;
  for (const { language, code } of steps) {
    if (language === "text") expect(printed).toContain(code);
    for (const line of language === "sh" ? code.split("\n") : []) {
      const result = await folder.shell(line);
      expect([line, result.code, result.stderr]).toEqual([line, Number(/exits 1/.test(line)), ""]);
      printed = result.stdout;
    }
  }
  const robots = parse(folder.read("public/robots.txt"));
  expect(
    ["/", "/drafts/a", "/account/a"].map((path) => robots.isAllowed(path, "Googlebot")),
  ).toEqual([true, false, false]);
});

test("a static folder gets its file from the policy alone", async () => {
  const folder = readersProject({ "robotspec.toml": POLICY });
  expect((await folder.shell(codeBlocks(FRAMEWORKS, "shell")[0])).code).toBe(0);
  const robots = parse(folder.read("dist/robots.txt"));
  expect([
    robots.isAllowed("/", "CCBot"),
    robots.isAllowed("/", "Googlebot"),
    robots.sitemaps,
  ]).toEqual([false, true, ["https://example.com/sitemap.xml"]]);
});

test("Express and Hono serve the text, and guard it", async () => {
  const blocks = codeBlocks(FRAMEWORKS, "js");
  const folder = readersProject({
    "robots-txt.mjs": blocks[0],
    "main.mjs": `
      import express from "express";
      import { Hono } from "hono";
      import { createGuard } from "robotspec/guard";
      import { assertRobots } from "robotspec/policy";
      import { robotsTxt } from "./robots-txt.mjs";
      const [app, hono] = [express(), new Hono()];
      ${blocks.find((block) => block.includes("hono"))}
      const server = app.listen(0, "127.0.0.1", async () => {
        const site = "http://127.0.0.1:" + server.address().port;
        for (const get of [fetch, hono.request]) {
          const as = (agent, path) => get(site + path, { headers: { "user-agent": agent } });
          await assertRobots(await as("GPTBot", "/robots.txt"), [{ bots: ["CCBot"], matching: ["/"], access: "deny" }]);
          console.log((await as("GPTBot", "/")).status + " " + (await as("bingbot", "/")).status);
        }
        server.close();
      });`,
  });
  for (const name of ["express", "hono"])
    symlinkSync(join(ROOT, "node_modules", name), join(folder.folder, "node_modules", name));
  expect(await folder.shell("node main.mjs")).toMatchObject({
    code: 0,
    stdout: "403 404\n403 404\n",
  });
});

test("a hosted site is tested live, and gets its edit by upload", async () => {
  let served = "User-agent: *\nDisallow: /wp-admin/\n";
  const { url } = await serve((_, response) => response.end(served));
  const folder = readersProject();
  const commands = codeBlocks(FRAMEWORKS, "shell").at(-1).replaceAll("https://example.com", url);
  expect((await folder.shell(commands)).code).toBe(0);
  served = folder.read("robots.txt");
  expect(parse(served).isAllowed("/", "CCBot")).toBe(false);
  expect((await folder.shell("npx robotspec test")).code).toBe(1);
  expect((await folder.shell("npx robotspec test --update")).code).toBe(0);
});

test("the scheduled job opens one pull request, and none when the file holds", async () => {
  const folder = readersProject({
    "robotspec.toml": POLICY,
    "public/robots.txt": "User-agent: GPTBot\nDisallow: /\n",
    "scratch/gh": '#!/bin/sh\ncat "$6" >> scratch/opened.md\n',
  });
  const scratch = join(folder.folder, "scratch");
  chmodSync(join(scratch, "gh"), 0o755);
  await folder.shell(`git init -q --bare scratch/origin && git init -q && git remote add origin scratch/origin
    git add public robotspec.toml && git -c user.name=t -c user.email=t@example.com commit -qm start`);
  const { run } = parseYaml(codeBlocks("docs/guides/editing.md", "yaml")[0]).jobs.robots.steps.at(
    -1,
  );
  const env = { PATH: `${scratch}:${process.env.PATH}`, RUNNER_TEMP: scratch };
  for (const _ of ["first", "second"]) expect((await folder.shell(run, { env })).code).toBe(0);

  expect(folder.read("scratch/opened.md").match(/\+User-agent: CCBot/g)).toHaveLength(1);
  const pushed = await folder.shell("git -C scratch/origin log --all -1 -p");
  expect(pushed.stdout).toContain("+User-agent: CCBot");
});

test("the scheduled watch commits the history, and fails only where the news was not sent", async () => {
  const [own, hook, folder] = [await site(), await webhook(), readersProject()];
  await folder.shell(`git init -q --bare origin.git && git init -q && git remote add origin origin.git
    npx robotspec watch ${own.url} && git add robotspec-history
    git -c user.name=t -c user.email=t@example.com commit -qm start && git push -qu origin HEAD`);
  const { run } = parseYaml(codeBlocks("docs/guides/watch.md", "yaml")[0]).jobs.watch.steps.at(-1);
  const env = { ROBOTSPEC_NOTIFY: hook.url, GITHUB_STEP_SUMMARY: "summary.md" };
  const codes = [];
  for ([own.now, hook.status] of [
    [OPEN, 200],
    [CLOSED, 500],
    [CLOSED, 200],
    [CLOSED, 200],
  ])
    codes.push((await folder.shell(run, { env })).code);
  const pushed = await folder.shell("git -C origin.git log --all --oneline");
  expect([codes, hook.messages.length, pushed.stdout.trim().split("\n").length]).toEqual([
    [0, 1, 0, 0],
    1,
    3,
  ]);
});

test.each([
  ["", 1],
  ["User-agent: *\nDisallow: /a\n", 0],
])("a site's own test suite asserts its policy on %j", async (robots, code) => {
  const folder = readersProject({
    "robots.test.mjs": codeBlocks("docs/reference/owner-api.md", "js")[0],
    "robots.txt": robots,
    "robotspec.toml":
      'robots = "robots.txt"\n[[expect]]\nbots = ["GPTBot"]\npaths = ["/a"]\naccess = "deny"',
  });
  const result = await folder.shell("node --test robots.test.mjs");
  expect([result.code, result.stdout.includes("should be denied")]).toEqual([code, code === 1]);
});

test("the GitLab job runs on merge requests", () => {
  const { robots } = codeBlocks("docs/guides/ci.md", "yaml")
    .map((text) => parseYaml(text))
    .find((each) => each.robots);
  expect(robots.rules).toContainEqual({ if: '$CI_PIPELINE_SOURCE == "merge_request_event"' });
});
