import { STAR } from "../../engine/core/agent-names.js";
import { groupBy } from "../../engine/core/collections.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { namesOf } from "../../engine/crawlers/crawler.js";
import { UNNAMED_CRAWLERS } from "../../engine/crawlers/wording.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import type { Cell, Matrix } from "../../engine/verdicts/matrix.js";
import { usageWords } from "../../engine/verdicts/usage.js";
import { patternWords } from "../../engine/verdicts/wording.js";
import type { Words } from "../blocks.js";
import { folding } from "../blocks.js";
import { crawlerSpan } from "../spans.js";

/** A, B, … Z, AA, AB: the name of a set of crawlers that are treated alike. */
export function rowLetter(at: number): string {
  return (at >= 26 ? rowLetter(Math.floor(at / 26) - 1) : "") + String.fromCharCode(65 + (at % 26));
}

export function shownName({ name }: Crawler): string {
  return name === STAR ? UNNAMED_CRAWLERS : name;
}

/** `yes`, `no:12` with the deciding line, `no:12+` where there are several; `?` if disputed. */
export function cellLabel({ allowed, disputed, lines }: Cell): string {
  const line = lines.length === 0 ? "" : `:${lines[0]}${lines.length > 1 ? "+" : ""}`;
  return `${allowed ? "yes" : "no"}${disputed ? "?" : ""}${line}`;
}

export function cellKey({ rows }: Matrix): string {
  const cells = rows.flatMap((row) => row.cells);
  const marks = ["yes = allowed", "no = denied"];
  if (cells.some((cell) => cell.lines.length > 0)) marks.push(":N = the deciding line");
  if (cells.some((cell) => cell.lines.length > 1))
    marks.push("+ = or a later line, for some of these crawlers");
  return `${marks.join(", ")}.`;
}

/** What the file says may be done with the content, one sentence for each line that says it. */
export function usageSentences(
  { usage, licenses }: Pick<Matrix, "usage" | "licenses">,
  among: readonly string[],
  most = 3,
): Words[] {
  const byLine = groupBy(usage, ({ line, crawlers }) => `${line} ${namesOf(crawlers)}`);
  const sentences = [...byLine.values()].map((statements) => {
    const { line, pattern, crawlers } = statements[0]!;
    const values = usageWords(
      Object.fromEntries(statements.map(({ name, value }) => [name, value])),
    );
    return [
      `Line ${line} says ${values} on ${patternWords(pattern)}, to `,
      crawlerSpan(namesOf(crawlers), most, among),
      ".",
    ];
  });
  return [...sentences, ...licenses.map((url) => `The licence terms are at ${url}`)];
}

/** What a reader must be told beside the table. */
export function matrixCaveats({ rows, paths, omittedPaths, crawlDelays }: Matrix): Words[] {
  const caveats: Words[] = crawlDelays.map((delay) =>
    folding(3, (most) => delayWords(delay, most)),
  );
  if (rows.some((row) => row.cells.some((cell) => cell.disputed))) {
    caveats.push("? = disputed: the verdict rests on a misspelt line, which some crawlers drop.");
  }
  if (omittedPaths > 0) {
    caveats.push(
      `Left out: ${count(omittedPaths, "more path")} named in the file. The ${paths.length} shown ` +
        "were chosen to tell the crawlers apart. Use -p PATH or --max-paths N for others.",
    );
  }
  const restricted = rows
    .filter((row) => row.cells.some((cell) => !cell.allowed))
    .flatMap((row) => row.crawlers);
  return [...caveats, ...unboundSentences(restricted, 6)];
}

/** A sentence on those of these crawlers that a rule may not stop, if there are any. */
export function unboundSentences(crawlers: readonly Crawler[], most: number): Words[] {
  const names = namesOf(crawlers.filter(({ mayIgnore }) => mayIgnore));
  if (names.length === 0) return [];
  return [
    [
      "May ignore robots.txt, their operators say: ",
      folding(most, (shown) => listSome(names, shown)),
      ".",
    ],
  ];
}

function delayWords({ seconds, crawlers }: Matrix["crawlDelays"][number], most: number): string {
  const names = (ignoring: boolean): string =>
    listSome(
      crawlers
        .filter((crawler) => (crawler.crawlDelay === "ignored") === ignoring)
        .map((crawler) => crawler.name),
      most,
    );
  const parts = [names(false) && `for ${names(false)}`, names(true) && `ignored by ${names(true)}`];
  return `Crawl-delay of ${seconds} s ${parts.filter((part) => part !== "").join("; ")}.`;
}
