import type { JSX } from "preact";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { namesOf } from "../../engine/crawlers/crawler.js";
import { listSome } from "../../engine/diagnostics/wording.js";
import { check } from "../../engine/verdicts/check.js";
import type { Matrix } from "../../engine/verdicts/matrix.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Blocks } from "../blocks.js";
import {
  aside,
  code,
  drawing,
  list,
  notice,
  paragraph,
  section,
  strong,
  table,
  title,
} from "../blocks.js";
import { type Formats, formatsOf } from "../formats/formats.js";
import { BlocksView } from "../formats/html-view.js";
import { toJson } from "../formats/json.js";
import { visible } from "../formats/visible.js";
import { crawlerSets } from "./crawler-sets.js";
import styles from "./matrix.css";
import { Overview } from "./overview.js";
import { textGrid } from "./text-grid.js";
import { CellVerdict, SetName } from "./view.js";
import {
  cellKey,
  cellLabel,
  matrixCaveats,
  rowLetter,
  shownName,
  usageSentences,
} from "./wording.js";

type MatrixOutput = { file: RobotsFile; crawlers: readonly Crawler[]; matrix: Matrix };

const { text, ...pages } = formatsOf({ blocks: matrixBlocks, page: { styles } });

export const MATRIX_FORMATS: Formats<MatrixOutput> = { text, json: matrixJson, ...pages };

/** So many characters are written at once. */
const PIECE = 65_536;

/** Comes in pieces, since it has a result for each crawler and path. */
async function* matrixJson({ file, crawlers, matrix }: MatrixOutput): AsyncIterable<string> {
  const { source, notices, omittedPaths, licenses } = matrix;
  const frame = toJson({ source, notices, results: [], omittedPaths, licenses });
  const at = frame.indexOf('\n  "results": []') + '\n  "results": ['.length;
  let piece = frame.slice(0, at);
  let comma = "";
  for (const crawler of crawlers) {
    for (const path of matrix.paths) {
      piece +=
        comma + `\n${toJson(check(file, crawler, path)).trimEnd()}`.replaceAll("\n", "\n    ");
      comma = ",";
      if (piece.length < PIECE) continue;
      yield piece;
      piece = "";
    }
  }
  yield `${piece}\n  ${frame.slice(at)}`;
}

/** Paper does not scroll: with more columns than this, it gets upright names, and marks without words. */
const MOST_COLUMNS_IN_WORDS = 6;

export function matrixBlocks({ file, crawlers, matrix }: MatrixOutput): Blocks {
  const { source, notices, rows, paths } = matrix;
  const among = rows.flatMap((row) => namesOf(row.crawlers));
  const usage = usageSentences(matrix, among);
  const plainGrid = table([...paths.keys()], { noun: "path" }, [
    { head: "Path", cell: (at) => code(paths[at]!) },
    ...rows.map((row, index) => ({
      head: `${rowLetter(index)}: ${listSome(row.crawlers.map(shownName), 1)}`,
      cell: (at: number) => (row.cells[at]!.allowed ? String : strong)(cellLabel(row.cells[at]!)),
    })),
  ]);
  return [
    title("Who may crawl what", source),
    notices.map(notice),
    drawing({ html: <Overview file={file} crawlers={crawlers} /> }),
    // A page names the columns in their heads, so there the grid comes before its key.
    drawing({ html: <MatrixTable matrix={matrix} /> }, [
      crawlerSets(rows),
      drawing({ text: textGrid(matrix) }, plainGrid),
      aside(cellKey(matrix)),
    ]),
    matrixCaveats(matrix).map(aside),
    drawing({ html: <BlocksView blocks={section("Who is in each column", crawlerSets(rows))} /> }),
    usage.length > 0 && section("Usage preferences", list(usage, { noun: "line" }, paragraph)),
  ];
}

function MatrixTable({ matrix }: { matrix: Matrix }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="scroll" tabIndex={0} aria-label="Verdicts by path and crawler">
      <table class={matrix.rows.length > MOST_COLUMNS_IN_WORDS ? "matrix crowded" : "matrix"}>
        <thead>
          <tr>
            <th scope="col">Path</th>
            {matrix.rows.map((row, at) => (
              <th scope="col">
                <span class="letter">{rowLetter(at)}</span> <SetName row={row} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {matrix.paths.map((path, at) => (
            <tr>
              <th scope="row">
                <code>{visible(path)}</code>
              </th>
              {matrix.rows.map(({ cells }) => (
                <td>
                  <CellVerdict cell={cells[at]!} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
