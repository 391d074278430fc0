// Runs summary, test and watch with the built command on many loopback sites, and prints their time and memory.
// Usage: node bench/many-sites.js [SITES]. The sites serve the real files of 2025 in turn.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { sharedRecords } from "../test/support/shared-data.js";
import { inProject } from "./processes.js";

const SITES = Number(process.argv[2] ?? 1000);
/** Loaded into the child, since only a process itself can read what it has used. */
const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

const files = sharedRecords("sites-2025.jsonl.gz").map(({ bytes }) => bytes);
const servers = Array.from({ length: SITES }, (_, at) =>
  createServer((_request, response) =>
    response.writeHead(200, { "content-type": "text/plain" }).end(files[at % files.length]),
  ).listen(0, "127.0.0.1"),
);
await Promise.all(servers.map((server) => once(server, "listening")));
const origins = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
const folder = mkdtempSync(join(tmpdir(), "robotspec-bench-"));

async function measure(...args) {
  const start = performance.now();
  const child = spawn(
    process.execPath,
    ["--import", REPORT_USAGE, inProject("dist/cli/main.js"), ...args],
    { cwd: folder, env: {} },
  );
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  if (code !== 0) throw new Error(`${args[0]} exits ${code}: ${stderr}${stdout.slice(0, 2000)}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split("\n").at(-1));
  return {
    seconds: Number(((performance.now() - start) / 1000).toFixed(2)),
    cpuSeconds: Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(2)),
    peakMegabytes: Math.round(maxRSS / 1024),
  };
}

/** Gives each site a change for each week of an earlier year. */
function addYearOfHistory() {
  const history = join(folder, "robotspec-history");
  for (const site of readdirSync(history))
    for (let week = 0; week < 52; week++) {
      const time = new Date(Date.UTC(2020, 0, 1 + 7 * week)).toISOString().replaceAll(":", "-");
      writeFileSync(join(history, site, `${time}-changed.txt`), files[week]);
    }
}

try {
  const summary = await measure("summary", ...origins);
  const init = await measure("init", ...origins);
  const test = await measure("test");
  await measure("watch", ...origins);
  const watch = await measure("watch");
  addYearOfHistory();
  const watchAfterYear = await measure("watch");
  console.log(JSON.stringify({ sites: SITES, summary, init, test, watch, watchAfterYear }));
} finally {
  for (const server of servers) server.close();
  rmSync(folder, { recursive: true });
}
