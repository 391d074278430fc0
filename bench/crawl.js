// Work as crawlers have it, in a process of its own, on any Node: node bench/crawl.js CORPUS
import { flat, loadCorpus } from "./corpus.js";
import { checkAll } from "./libraries.js";
import { curveOf, cycled, forOneAgent, ROUNDS, ratios, WARM_UP_ROUNDS, warmUp } from "./ratios.js";

const QUEUE = { files: 1000, checks: 100_000 };

/** Checks of files in a random order, which is the same in every run. */
function queueOf(files) {
  let seed = 9309;
  const below = (limit) => {
    seed = (seed * 48271) % (2 ** 31 - 1);
    return seed % limit;
  };
  return flat(
    Array.from({ length: QUEUE.checks }, () => {
      const file = below(files.length);
      const { url, agent } = files[file].checks[below(files[file].checks.length)];
      return { file, url, agent };
    }),
  );
}

/** With `isFresh`, each round gets files that have been parsed, and never asked. */
function shuffled(sites, isFresh) {
  const files = cycled(sites, QUEUE.files);
  const queue = queueOf(files);
  return ratios((library) => {
    const copies = Array.from({ length: isFresh ? WARM_UP_ROUNDS + ROUNDS.long : 1 }, () =>
      files.map(({ text }) => library.parse(text)),
    );
    return () => {
      const parsed = isFresh ? copies.pop() : copies[0];
      for (const check of queue) library.check(parsed[check.file], check);
    };
  });
}

function fileByFile(sites) {
  return ratios((library) => {
    const parsed = sites.map(({ text }) => library.parse(text));
    return () => checkAll(library, parsed, sites);
  });
}

const sitesOfFourAgents = loadCorpus(process.argv[2]);
const sites = sitesOfFourAgents.map(forOneAgent);

await warmUp(sites);
const curve = await curveOf(sites);
const checks = {
  "Shuffled queue": await shuffled(sites, false),
  "Shuffled queue, first pass": await shuffled(sites, true),
  "Shuffled queue, four agents": await shuffled(sitesOfFourAgents, false),
  "File by file": await fileByFile(
    sites.map((site) => ({ ...site, checks: cycled(site.checks, 40) })),
  ),
};
console.log(JSON.stringify({ node: process.versions.node, curve, checks }));
