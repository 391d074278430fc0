// A terminal gets the findings and their commands in 70 lines, and --all gets the rest.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { CATALOGUE } from "../../src/engine/crawlers/catalogue.js";
import { userAgentOf } from "../../src/engine/crawlers/user-agent.js";
import { LOG_FORMATS } from "../../src/report/logs/index.js";
import { ROOT } from "../support/cli.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";
import { agentOf, analyse, logLine } from "./support.js";

const textOf = (report, all = false) => LOG_FORMATS.text(report, { all });
const lengthOf = (report) => textOf(report).trimEnd().split("\n").length;

const FOLDERS = Array.from({ length: 30 }, (_, n) => `/folder-${n}/`);
const ROBOTS = `User-agent: *\nCrawl-delay: 10\nDisallow: /unused/\n${FOLDERS.map((each) => `Dissallow: ${each}\n`).join("")}`;

/** Every crawler comes, and each list of findings is long. */
function crowdedLog() {
  const agents = [
    ...CATALOGUE.flatMap((crawler) => userAgentOf(crawler) ?? []),
    ...FOLDERS.flatMap((_, n) => [agentOf(`Odd${n}Bot`), `Reader${n}/1.0 (feed reader)`]),
  ];
  const requests = agents.flatMap((agent, n) => [
    logLine(null, "/robots.txt", { agent, status: n % 5 ? 200 : 403 }),
    logLine(null, FOLDERS[n % FOLDERS.length], { agent }),
    logLine(null, "/", { agent, status: 429 }),
  ]);
  const trap = Array.from({ length: 99 }, (_, n) => logLine("GPTBot", `/?sort=${n}`));
  return [...requests, ...trap, "an odd line\n"];
}

test("the most crowded report keeps a command of each kind, and --all has every one", async () => {
  const report = await analyse(crowdedLog(), { robots: ROBOTS });
  const { disobeying, unblockedAi, excused } = report.robots;
  expect(lengthOf(report)).toBeLessThanOrEqual(70);
  for (const findings of [disobeying, unblockedAi, report.traps])
    expect(textOf(report)).toContain(findings.find(({ command }) => command).command);
  expect(textOf(report)).toContain("--all");
  const whole = textOf(report, true);
  for (const { command } of [...disobeying, ...unblockedAi]) expect(whole).toContain(command ?? "");
  for (const { bot } of excused) expect(whole.replace(/\s+/g, " ")).toContain(`${bot} (1)`);
});

test("notes, impostors and addresses do not make it longer", async () => {
  const report = await analyse(crowdedLog(), { robots: ROBOTS, addresses: true });
  report.notices.push(...Array(40).fill("A note of some length. ".repeat(12)));
  report.impostors = report.crawlers.map(({ bot }) => ({ bot, requests: 1 }));
  for (const visits of [...report.crawlers, ...report.categories]) visits.verified = 0;
  expect(lengthOf(report)).toBeLessThanOrEqual(70);
});

test("the findings stand before the tables, and a report without them names --robots", async () => {
  const log = logLine("GPTBot", FOLDERS[0]);
  expect(textOf(await analyse(log, { robots: ROBOTS }))).toMatch(/robotspec enforce.*Requests/s);
  expect(textOf(await analyse(log))).toContain("--robots");
});

test.skipIf(!hasSharedData)(
  "a real log fits, held against real files",
  async () => {
    const log = gunzipSync(readFileSync(`${ROOT}../shared/data/access.log.gz`)).toString();
    const files = sharedRecords("sites-2025.jsonl.gz").filter((_, at) => at % 40 === 0);
    for (const { id, bytes } of files)
      expect(lengthOf(await analyse(log, { robots: bytes })), id).toBeLessThanOrEqual(70);
  },
  60_000,
);
