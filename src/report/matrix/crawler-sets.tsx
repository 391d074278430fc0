// The key to the grid's columns. It draws, so it stays out of wording.ts, which the tester's worker loads.

import { groupBy } from "../../engine/core/collections.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import type { MatrixRow } from "../../engine/verdicts/matrix.js";
import { type Blocks, card, type Fact, facts, folding } from "../blocks.js";
import { rowLetter, shownName } from "./wording.js";

/** Of a set this large, only the best known names of each category are shown. */
const LARGE_SET = 30;

/** Who stands in each column of the grid. */
export function crawlerSets(rows: readonly MatrixRow[]): Blocks {
  return rows.map((row, at) => {
    const most = row.crawlers.length >= LARGE_SET ? 2 : LARGE_SET;
    const categories = [...groupBy(row.crawlers, ({ category }) => category ?? "other")];
    return card(
      [
        { text: `${rowLetter(at)}  `, drawing: <span class="letter">{rowLetter(at)}</span> },
        folding(2, (names) => rowSummary(row, names)),
      ],
      facts(
        ...categories.map(
          ([category, members]): Fact => [
            category,
            folding(most, (names) => listSome(members.map(shownName), names)),
          ],
        ),
      ),
    );
  });
}

function rowSummary({ crawlers, groups }: MatrixRow, most: number): string {
  const names = groups.filter((group) => group !== null);
  const followed =
    names.length === 0
      ? []
      : [`${names.length === 1 ? "group" : "groups"} ${listSome(names, most)}`];
  const unaddressed = groups.includes(null) ? ["no group"] : [];
  return `${count(crawlers.length, "crawler")}: ${[...followed, ...unaddressed].join(", or ")}`;
}
