// The parts of the benchmark, in the order of the page. To add one, give it an entry in `PARTS`.
import { existsSync } from "node:fs";
import { runtime } from "../test/support/programs.js";
import { measureAnalysis } from "./analysis.js";
import { measureBundles } from "./bundle-size.js";
import { chartSvg } from "./chart.js";
import { measureStartUp } from "./command-line.js";
import { ACCESS_LOG, loadCorpus } from "./corpus.js";
import { measureEdits } from "./edits.js";
import { comparePeers, starHeavy } from "./peers.js";
import { runScript, runScriptOn } from "./processes.js";
import { measureScaling } from "./scaling.js";
import {
  crawlTable,
  figure,
  MACHINE,
  peerTable,
  table,
  times,
  whole,
  worstFileTable,
} from "./tables.js";

/** A part that is one table. `measure` takes the sets of files, and gives rows of `[work, result]`. */
const tableOf = (title, measure) => async (corpora) => ({
  markdown: table([title, MACHINE], await measure(corpora)),
});

const allSites = (corpora) => Object.values(corpora).flatMap(loadCorpus);
const cost = ({ seconds, peakMegabytes }) =>
  `${figure(seconds)} s, ${figure(peakMegabytes)} MB at peak`;

export const PARTS = {
  libraries,
  worst: worstFiles,
  scaling: tableOf("Growth", scalingRows),
  analysis: tableOf("`diff` and `lint`", (corpora) =>
    analysisRows(measureAnalysis(allSites(corpora))),
  ),
  edits: tableOf("Edits", (corpora) => editRows(measureEdits(allSites(corpora)))),
  commands: tableOf("Whole commands", commandRows),
  largest: tableOf("The worst of every format on 490 KiB, in a heap of 256 MB", () =>
    Object.entries(runScript("every-command.js")).map(([name, worst]) => [
      `\`${name}\``,
      cost(worst),
    ]),
  ),
  sitemaps: tableOf("Sitemaps", sitemapRows),
  sites: tableOf("Many sites", manySiteRows),
  client: tableOf("The client", clientRows),
  crawl: tableOf("`fetchAll`", () => [
    ...runScript("client-crawl.js", "mixed"),
    ...runScript("client-speed.js", "fetchAll"),
    ...runScript("client-crawl.js", "million"),
  ]),
  fleet: tableOf("Shared turns", () => fleetRows(runScript("client-fleet.js"))),
  enforce: tableOf("Enforcement", () => runScript("enforce.js")),
  logs: tableOf("Logs", () =>
    logRows(existsSync(ACCESS_LOG) ? runScript("logs.js", ACCESS_LOG) : null),
  ),
  bundles: tableOf("Bundles", bundleRows),
};

const bothNodes = () => [process.execPath, runtime("node")].filter((node) => node !== null);

/** robotspec beside its peers. This is the part that draws the chart. */
async function libraries(corpora) {
  const sets = Object.entries(corpora);
  const crawls = bothNodes().flatMap((node) =>
    sets.map(([name, path]) => ({ name, ...runScriptOn(node, "crawl.js", path) })),
  );
  const peers = [];
  for (const [name, path] of sets)
    peers.push({ name, ...(await comparePeers(loadCorpus(path), path)) });
  const stars = await starHeavy();
  const peerTables = peers.map((each, at) => peerTable(each, at === 0 ? [stars] : []));
  return {
    markdown: [`${MACHINE}.`, crawlTable(crawls), ...peerTables].join("\n\n"),
    chart: chartSvg(crawls, peers[0]),
  };
}

function worstFiles(corpora) {
  const paths = Object.values(corpora);
  const runs = bothNodes().map((node) => runScriptOn(node, "worst-files.js", ...paths));
  return { markdown: worstFileTable(runs) };
}

async function scalingRows() {
  const growth = Object.entries(await measureScaling()).map(
    ([work, ratio]) => `${work} ${times(ratio)}`,
  );
  return [["Ten times the rules (1,000 to 10,000)", growth.join(", ")]];
}

function analysisRows({ edits, editP99Ms, pairs, slowestPairMs, lintSeconds, undecided }) {
  return [
    [
      `\`diff\` of a one-rule edit, all crawlers (${whole(edits)} edits)`,
      `${figure(editP99Ms)} ms at the 99th percentile`,
    ],
    [`\`diff\` of unrelated files (${whole(pairs)} pairs)`, `${figure(slowestPairMs)} ms at worst`],
    ["`lint` of all files", `${figure(lintSeconds)} s`],
    ["Undecided, of those diffs and lints", whole(undecided)],
  ];
}

async function commandRows() {
  const { check, node } = await measureStartUp();
  const { largeFiles, urlLists } = runScript("peak-memory.js");
  return [
    [
      "`robotspec check` as a whole process",
      `${figure(check)} ms, ${times(check / node)} \`node -e 0\``,
    ],
    ...largeFiles.map(({ what, size, diff, lint }) => [
      `500 KiB: ${whole(size)} ${what}`,
      `\`diff\` ${cost(diff)}; \`lint\` ${cost(lint)}`,
    ]),
    ...urlLists.map((each) => [`\`check --urls\`, ${whole(each.urls)} URLs`, cost(each)]),
  ];
}

function sitemapRows() {
  return ["1", "10"]
    .map((files) => runScript("sitemap.js", files))
    .map((each) => [`\`audit\` of sitemaps with ${whole(each.urls)} URLs`, cost(each)]);
}

function manySiteRows() {
  return ["250", "1000"]
    .map((sites) => runScript("many-sites.js", sites))
    .map(({ sites, summary, test, watch, watchAfterYear }) => [
      `${whole(sites)} sites on loopback, serving the files of 2025`,
      `\`summary\` ${cost(summary)}; \`test\` ${cost(test)}; a quiet \`watch\` ${cost(watch)}, and after a year of weekly changes ${cost(watchAfterYear)}`,
    ]);
}

function clientRows() {
  const { samples, bytesPerPausedOrigin } = runScript("client-memory.js");
  const memory = [samples[3], samples.at(-1)].map(
    ({ origins, megabytes }) => `${figure(megabytes)} MB at ${whole(origins)} origins`,
  );
  return [
    ["Memory of one client", memory.join(", ")],
    ["Memory for each paused origin", `${whole(bytesPerPausedOrigin)} bytes`],
    ...runScript("client-speed.js"),
  ];
}

function bundleRows() {
  return measureBundles().map(({ what, minified, gzipped }) => [
    `A browser bundle of ${what}`,
    `${figure(minified / 1000)} kB minified, ${figure(gzipped / 1000)} kB gzipped`,
  ]);
}

function editRows(edits) {
  return edits.map(({ what, files, written, medianRules, p99Rules, p99Ms }) => [
    `The edit "${what}"`,
    `written in ${whole(written)} of ${whole(files)} files; ${medianRules} rules more at the median and ${p99Rules} at the 99th percentile, where it takes ${figure(p99Ms)} ms`,
  ]);
}

function fleetRows(fleet) {
  if (fleet === null) return [["Turns shared through Redis", "not run"]];
  const { turns, plainLocks, redisBytesPerOrigin } = fleet;
  return [
    [
      "Turns shared through Redis, in one process",
      `${figure(turns.oneProcess)} a second, ${(turns.oneProcess / plainLocks.oneProcess).toFixed(2)}× the rate of a plain lock`,
    ],
    [
      "What those turns cost Redis",
      `${figure(turns.perRedisSecond)} for a second of its CPU time, and ${whole(redisBytesPerOrigin)} bytes for a paused origin`,
    ],
  ];
}

function logRows(logs) {
  if (logs === null) return [["`logs`", "not run"]];
  const { seconds, timesAsFast, memory, trap } = logs;
  const peer =
    timesAsFast === null ? "GoAccess not run" : `${times(timesAsFast)} as fast as GoAccess`;
  const peaksOf = (rows) =>
    rows
      .map(({ lines, peakMegabytes }) => `${figure(peakMegabytes)} MB for ${whole(lines)} lines`)
      .join(", ");
  const peaks = (isDistinct) => peaksOf(memory.filter((each) => each.isDistinct === isDistinct));
  return [
    [
      "`logs`, 1,000,000 lines",
      `${figure(seconds.robotspec)} s, ${peer}; ${figure(seconds.withRobots)} s with \`--robots\``,
    ],
    ["The same with `--log-format`", `${figure(seconds.withFormat)} s`],
    ["`logs`, 1,000,000 lines of which no two are alike", `${figure(seconds.allDistinct)} s`],
    ["`logs` at peak", peaks(false)],
    ["`logs` at peak, where no two lines are alike", peaks(true)],
    ["`logs` at peak, in a trap where no two URLs or parameter names are alike", peaksOf(trap)],
  ];
}
