// Large files one at a time, in a process of its own, on any Node: node bench/worst-files.js CORPUS...
import { parse } from "../dist/index.js";
import { loadCorpus, siteOf } from "./corpus.js";
import { HARD_FILES } from "./hard-files.js";
import { curveOf, forOneAgent, warmUp } from "./ratios.js";

const MOST_RULES_OF_A_SMALL_FILE = 500;

const isLarge = ({ text }) =>
  parse(text).groups.flatMap(({ rules }) => rules).length > MOST_RULES_OF_A_SMALL_FILE;

const real = process.argv.slice(2).flatMap(loadCorpus).map(forOneAgent);
const large = real.filter(isLarge);
const rows = [
  ...(large.length > 0 ? [[`The worst of ${large.length} real files`, large]] : []),
  ...Object.entries(HARD_FILES).map(([what, text]) => [
    what,
    [forOneAgent(siteOf({ bytes: Buffer.from(text) }))],
  ]),
];

await warmUp(real);
const files = [];
for (const [what, sites] of rows) {
  const points = [];
  await warmUp(sites);
  for (const site of sites) points.push(...(await curveOf([site])));
  files.push({ what, points });
}
console.log(JSON.stringify({ node: process.versions.node, files }));
