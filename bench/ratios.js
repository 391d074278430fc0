// How many times as fast as robots-parser we are, for one agent.
import { DROP_IN, LIBRARIES, mapValues } from "./libraries.js";
import { race } from "./timing.js";

/** Short work needs more rounds for a steady median. */
export const ROUNDS = { long: 5, short: 11 };
export const WARM_UP_ROUNDS = 1;
const MOST_URLS_OF_SHORT_WORK = 16;
const AGENT = "ExampleBot";

/** These lie closest together where robotspec goes over from scanning rules to a tree of them. */
const URL_COUNTS = [1, 4, 8, 10, 12, 16, 20, 24, 32, 48, 64, 100, 300];

const CONTENDERS = {
  robotspec: LIBRARIES.robotspec,
  "drop-in": DROP_IN,
  "robots-parser": LIBRARIES["robots-parser"],
};

/** `length` items, by going round the list. */
export const cycled = (list, length) => Array.from({ length }, (_, at) => list[at % list.length]);

/** The site with each of its URLs once, all asked by the same agent. */
export function forOneAgent({ text, checks }) {
  const urls = new Set(checks.map(({ url }) => url));
  return { text, checks: [...urls].map((url) => ({ url, agent: AGENT })) };
}

/** How many times as fast as robots-parser each of ours does the work that `prepare` gives it. */
export async function ratios(prepare, rounds = ROUNDS.long) {
  const works = mapValues(CONTENDERS, prepare);
  const { "robots-parser": peer, ...ours } = await race(works, rounds, WARM_UP_ROUNDS);
  return mapValues(ours, (time) => peer / time);
}

function parseAndCheck(sites, urlCount) {
  const work = sites.map(({ text, checks }) => ({ text, checks: cycled(checks, urlCount) }));
  return ratios(
    (library) => () => {
      for (const { text, checks } of work) library.countAllowed(library.parse(text), checks);
    },
    urlCount > MOST_URLS_OF_SHORT_WORK ? ROUNDS.long : ROUNDS.short,
  );
}

/** Has the code of both scans and trees compiled before anything is measured. */
export const warmUp = (sites) => parseAndCheck(sites, 40);

/** The ratios for parsing the sites and checking each number of URLs. */
export async function curveOf(sites) {
  const curve = [];
  for (const urls of URL_COUNTS) curve.push({ urls, ...(await parseAndCheck(sites, urls)) });
  return curve;
}
