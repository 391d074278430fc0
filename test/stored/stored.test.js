import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { selectCrawlers } from "../../src/engine/crawlers/select.js";
import { parsePolicy } from "../../src/jobs/policy/load.js";
import { project, ROOT } from "../support/cli.js";

const stored = (name) => `${ROOT}test/stored/${name}`;

test.each([
  [["0.1.0/robotspec.toml"], 8],
  [["0.1.0/every-key.toml", "--site", "robots.txt"], 5],
  [["0.2.0/robotspec.toml"], 10],
  [["0.2.0/every-key.toml", "--site", "shop"], 5],
  [["0.3.0/robotspec.toml"], 2],
])("a stored policy opens whole, and passes: %j", async ([name, ...options], checks) => {
  const { stdout } = await project().run(["test", stored(name), ...options, "-f", "json"]);
  const { passed, sites } = JSON.parse(stdout);
  expect([passed, sites[0].tests.length]).toEqual([true, checks]);
});

test("the keys of 0.2.0 that need a live site keep their values", () => {
  const [shop, staging] = parsePolicy(
    readFileSync(stored("0.2.0/every-key.toml"), "utf8"),
    "p.toml",
  ).sites;
  expect(shop.disabledLint).toEqual(["no-effect"]);
  expect(staging).toMatchObject({
    headerVariables: { Authorization: "STAGING_AUTH" },
    live: { pages: [{ indexable: true, probe: true }] },
    expectations: [{ name: "Accounts stay closed" }],
  });
});

test("every crawler name from 0.1.0 is still known", () => {
  const names = readFileSync(stored("0.1.0/bot-names.txt"), "utf8").trim().split("\n");
  expect(selectCrawlers(names).map((crawler) => crawler.name)).toEqual(names);
});

test("the tables of rules of 0.4.0 keep their values, and their names", () => {
  const [{ enforce }] = parsePolicy(
    readFileSync(stored("0.4.0/robotspec.toml"), "utf8"),
    "p.toml",
  ).sites;
  expect(enforce).toMatchObject([
    {
      output: "nginx.rules",
      options: {
        target: "nginx",
        bots: ["category:ai-training", "token:Odd Bot"],
        alsoBots: ["Wget", "Acme"],
        exceptBots: ["CCBot"],
        status: 402,
        name: "shop_refused",
      },
      probe: true,
    },
    { options: { target: "netlify", status: 403 }, probe: false },
    { options: { name: "robotspec_staging_644e05f8" } },
  ]);
});

test.each([
  ["nginx.rules", { server: "nginx", status: 402 }, ["Odd Bot", "Wget", "Acme"], "CCBot"],
  [
    "netlify.rules",
    { server: "Netlify", status: 403 },
    ["GPTBot", "CCBot", "Kangaroo Bot"],
    "Wget",
  ],
])("the stored %s of 0.4.0 keeps its choices", async (name, settings, refused, spared) => {
  const args = ["enforce", stored("0.4.0/robots.txt"), "-o", stored(`0.4.0/${name}`), "--dry-run"];
  const report = JSON.parse((await project().run([...args, "-f", "json"])).stdout);
  expect(report).toMatchObject({ ...settings, refused: expect.arrayContaining(refused) });
  expect(report.refused).not.toContain(spared);
  expect(report.changes.stopped).toEqual([]);
});

test.each([
  ["nginx.rules", { server: "nginx", status: 402, refused: ["GPTBot", "OpenAI", "Acme"] }],
  ["htaccess", { server: "Apache", status: 403, refused: ["GPTBot", "OpenAI", "CCBot"] }],
])("the stored %s of 0.5.0 keeps its choices", async (name, choices) => {
  const args = ["enforce", stored("0.5.0/robots.txt"), "-o", stored(`0.5.0/${name}`), "--dry-run"];
  const report = JSON.parse((await project().run([...args, "-f", "json"])).stdout);
  expect(report).toMatchObject({ ...choices, changes: { started: [], stopped: [] } });
});

test("the stored history of 0.5.0 opens whole, and goes on where it stopped", async () => {
  const { folder, run, write } = project();
  cpSync(stored("0.5.0/history"), join(folder, "robotspec-history"), { recursive: true });
  const rowsOf = async (args) => JSON.parse((await run(`watch ${args} -f json`)).stdout).sites;
  const eventsOf = async (args) => (await rowsOf(args)).map(({ event }) => event).join(" ");
  expect(await eventsOf("https://example.com --since 2026-01-01")).toBe(
    "changed down back changed",
  );
  expect(await eventsOf("public/robots.txt --since 2026-01-01")).toBe("changed changed changed");
  // The site was flipping, and this is its third run in a row with one file.
  write("public/robots.txt", "User-agent: *\nDisallow: /a/\n");
  expect(await rowsOf("public/robots.txt")).toMatchObject([
    { event: "changed", diff: { changes: [{ to: "allow" }] } },
  ]);
});
