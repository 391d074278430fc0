// Times the logs command beside GoAccess, and measures its peak memory.
// Usage: node bench/logs.js [LOG.gz], with a log in the combined format.
import { spawn, spawnSync } from "node:child_process";
import { createWriteStream, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { gunzipSync } from "node:zlib";
import { ACCESS_LOG } from "./corpus.js";
import { inProject } from "./processes.js";
import { percentile } from "./timing.js";

const SAMPLE = process.argv[2] ?? ACCESS_LOG;
const ROBOTS = inProject("examples/robots.txt");
const OWN_FORMAT =
  '[$time_local] $status $remote_addr "$http_user_agent" "$request" $body_bytes_sent "$http_referer"';
const MILLION = 1_000_000;
const ROUNDS = 3;
const REPORT_PEAK = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

if (!existsSync(SAMPLE)) {
  console.error(`${SAMPLE} does not exist. Name a gzipped log: node bench/logs.js LOG.gz`);
  process.exit(2);
}
const sample = gunzipSync(readFileSync(SAMPLE)).toString().trimEnd().split("\n");

/** The same requests, in an order that only `--log-format` can read. */
const reordered = sample.map((line) =>
  line.replace(/^(\S+) .*?(\[.*?\]) (".*?") (\d+) (\S+) (".*?") (".*")$/, "$2 $4 $1 $7 $3 $5 $6"),
);

/** The sample over and over. `isDistinct` gives each line a URL and a User-Agent of its own. */
function* logOf(lines, isDistinct, source = sample) {
  const whole = `${source.join("\n")}\n`;
  for (let done = 0; done < lines; done += source.length) {
    const part = source.slice(0, lines - done);
    const own = (line, at) =>
      `${line.replace(" HTTP/", `/${done + at} HTTP/`).slice(0, -1)} v${done + at}"\n`;
    if (isDistinct) yield part.map(own).join("");
    else yield part.length === source.length ? whole : `${part.join("\n")}\n`;
  }
}

/** A crawler in a trap, where no two URLs are alike, and each has a parameter's name of its own. */
function* trapLogOf(lines) {
  const line = (n) =>
    `192.0.2.1 - - [17/May/2015:10:05:03 +0000] "GET /shop/${n % 1000}?color=${n}&sort=price&p${n}=1 HTTP/1.1" 200 900 "-" "GPTBot/1.2"\n`;
  for (let done = 0; done < lines; done += 1000)
    yield Array.from({ length: 1000 }, (_, at) => line(done + at)).join("");
}

async function run(program, args, input = []) {
  const start = performance.now();
  const child = spawn(program, args);
  const exited = new Promise((resolve) => child.on("close", resolve));
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    pipeline(input, child.stdin),
  ]);
  if ((await exited) !== 0) throw new Error(`${program} failed: ${stderr}`);
  return { stdout, stderr, seconds: (performance.now() - start) / 1000 };
}

async function robotspec(args, lines, input) {
  const command = ["--import", REPORT_PEAK, inProject("dist/cli/main.js"), "logs", ...args];
  const { stdout, stderr, seconds } = await run(
    process.execPath,
    [...command, "-f", "json"],
    input,
  );
  if (JSON.parse(stdout).requests !== lines) throw new Error("robotspec did not read every line.");
  const peakKilobytes = Number(stderr.trim().split("\n").at(-1));
  return { seconds, peakMegabytes: Math.round((peakKilobytes * 1024) / MILLION) };
}

async function goAccess(path) {
  const options = [
    "--log-format=COMBINED",
    "--crawlers-only",
    "--no-global-config",
    "--no-progress",
  ];
  const { stdout, seconds } = await run("goaccess", [path, ...options, "-o", "json"]);
  if (JSON.parse(stdout).general.total_requests !== MILLION)
    throw new Error("GoAccess did not read every line.");
  return { seconds };
}

/** Each one's median, with the contenders in turn. GoAccess is null where it is not installed. */
async function measureSpeed(path, ownPath, distinctPath) {
  const contenders = {
    robotspec: () => robotspec([path], MILLION),
    withFormat: () => robotspec([ownPath, "--log-format", OWN_FORMAT], MILLION),
    withRobots: () => robotspec([path, "--robots", ROBOTS], MILLION),
    allDistinct: () => robotspec([distinctPath], MILLION),
    ...(spawnSync("goaccess", ["--version"]).status === 0 && { goAccess: () => goAccess(path) }),
  };
  const times = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, work] of Object.entries(contenders))
      times[name] = [...(times[name] ?? []), (await work()).seconds];
  }
  const medians = Object.entries(times).map(([name, all]) => [name, percentile(all, 50)]);
  const seconds = { goAccess: null, ...Object.fromEntries(medians) };
  return { seconds, timesAsFast: seconds.goAccess && seconds.goAccess / seconds.robotspec };
}

/** These logs come through a pipe, since ten million lines would take 2.4 GB of disk. */
async function measureMemory() {
  const rows = [];
  for (const isDistinct of [false, true]) {
    for (const lines of [MILLION, 10 * MILLION]) {
      const { peakMegabytes } = await robotspec(
        ["-", "--robots", ROBOTS],
        lines,
        logOf(lines, isDistinct),
      );
      rows.push({ lines, isDistinct, peakMegabytes });
    }
  }
  return rows;
}

/** It has no --robots, since the example file bans this crawler, and what is disallowed is no trap. */
async function measureTrap() {
  const rows = [];
  for (const lines of [MILLION, 10 * MILLION])
    rows.push({ lines, ...(await robotspec(["-"], lines, trapLogOf(lines))) });
  return rows;
}

const folder = mkdtempSync(join(tmpdir(), "robotspec-bench-"));
try {
  const path = join(folder, "access.log");
  await pipeline(logOf(MILLION, false), createWriteStream(path));
  const ownPath = join(folder, "own.log");
  await pipeline(logOf(MILLION, false, reordered), createWriteStream(ownPath));
  const distinctPath = join(folder, "distinct.log");
  await pipeline(logOf(MILLION, true), createWriteStream(distinctPath));
  console.log(
    JSON.stringify({
      ...(await measureSpeed(path, ownPath, distinctPath)),
      memory: await measureMemory(),
      trap: await measureTrap(),
    }),
  );
} finally {
  rmSync(folder, { recursive: true });
}
