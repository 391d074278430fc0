import { availableParallelism, cpus } from "node:os";

export const MACHINE = `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? process.arch}`;

export const figure = (value) =>
  Number(value.toPrecision(value >= 100 ? 3 : 2)).toLocaleString("en-US");
export const whole = (value) => value.toLocaleString("en-US");
export const times = (ratio) => `${ratio.toFixed(1)}×`;

export function table(head, rows) {
  return [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

export function costWords(costs, name, unit) {
  if (costs[name] === undefined) return "not run";
  const ratio = name === "robotspec" ? "" : ` (${(costs[name] / costs.robotspec).toFixed(1)}×)`;
  return `${figure(costs[name])} ${unit}${ratio}`;
}

export function peerTable(
  { name: corpus, files, works, wrong, wrongInGoogleDialect, checks },
  more,
) {
  const names = Object.keys(wrong);
  const judge = wrongInGoogleDialect === null ? "our `google` dialect" : "Google's parser";
  const ours = wrongInGoogleDialect === null ? "" : `${wrongInGoogleDialect} as \`google\`, `;
  return table(
    [`Work on ${whole(files)} ${corpus} (less is better)`, ...names],
    [
      ...[...works, ...more].map(([title, costs, unit]) => [
        title,
        ...names.map((name) => costWords(costs, name, unit)),
      ]),
      [
        `Answers, of ${whole(checks)}, that differ from ${judge}`,
        ...names.map((name) =>
          name === "robotspec" ? `${ours}${wrong[name]} as \`rfc9309\`` : whole(wrong[name]),
        ),
      ],
    ],
  );
}

const nodeName = ({ node }) => `Node ${node.split(".")[0]}`;
export const crawlName = (crawl) => `${crawl.name}, ${nodeName(crawl)}`;

/** Many more numbers of URLs are measured than these, and the worst of them is shown too. */
const SHOWN_URL_COUNTS = [1, 20, 300];
/** With fewer URLs than this, a ratio is mostly that of the parsing. */
const SEVERAL_URLS = 8;
const SEVERAL = `${SEVERAL_URLS} to ${SHOWN_URL_COUNTS.at(-1)} URLs`;

const bothRatios = (ratios) => `${times(ratios.robotspec)} (${times(ratios["drop-in"])})`;

/** The lowest ratios among measured points, and the number of URLs at which robotspec has its own. */
function worstOf(points) {
  const several = points.filter(({ urls }) => urls >= SEVERAL_URLS);
  const lowest = (name) => several.toSorted((a, b) => a[name] - b[name])[0];
  const worst = { ...lowest("robotspec"), "drop-in": lowest("drop-in")["drop-in"] };
  return `${bothRatios(worst)} at ${worst.urls}`;
}

/** What `crawl.js` measured, with a column for each set of files and each Node. */
export function crawlTable(crawls) {
  const row = (work, cell) => [work, ...crawls.map(cell)];
  return table(
    ["Times as fast as robots-parser: robotspec (the drop-in)", ...crawls.map(crawlName)],
    [
      ...SHOWN_URL_COUNTS.map((count) =>
        row(`Parse, and check ${count === 1 ? "1 URL" : `${count} URLs`}`, ({ curve }) =>
          bothRatios(curve.find(({ urls }) => urls === count)),
        ),
      ),
      row(`The worst of ${SEVERAL}`, ({ curve }) => worstOf(curve)),
      ...Object.keys(crawls[0].checks).map((work) =>
        row(work, ({ checks }) => bothRatios(checks[work])),
      ),
    ],
  );
}

/** What `worst-files.js` measured, with a column for each Node. */
export function worstFileTable(runs) {
  return table(
    [
      `One file with over 500 rules: times as fast as robots-parser, at the worst of ${SEVERAL}`,
      ...runs.map(nodeName),
    ],
    runs[0].files.map(({ what }, at) => [
      what,
      ...runs.map(({ files }) => worstOf(files[at].points)),
    ]),
  );
}
