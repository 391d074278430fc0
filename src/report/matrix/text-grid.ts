// The grid of a matrix for a terminal, in as many tables as it takes to fit the width.

import type { Matrix, MatrixRow } from "../../engine/verdicts/matrix.js";
import type { TextDrawing } from "../blocks.js";
import { WIDTH } from "../formats/text.js";
import { visible } from "../formats/visible.js";
import { cellLabel, rowLetter } from "./wording.js";

const LEAST_PATH_WIDTH = 32;

type TextColumn = { letter: string; row: MatrixRow; width: number };

export function textGrid(matrix: Matrix): TextDrawing {
  const columns = matrix.rows.map((row, at) => ({
    letter: rowLetter(at),
    row,
    width: row.cells.reduce((widest, cell) => Math.max(widest, cellLabel(cell).length), 2) + 2,
  }));
  const paths = matrix.paths.map(visible);
  const longestPath = paths.reduce(
    (longest, path) => Math.max(longest, path.length),
    "Path".length,
  );
  const tables = splitToFit(columns, WIDTH - Math.min(longestPath, LEAST_PATH_WIDTH));
  return (paint) =>
    tables.flatMap((some) => ["", ...gridLines(some, paths, longestPath, paint)]).slice(1);
}

function splitToFit(columns: TextColumn[], width: number): TextColumn[][] {
  const tables: TextColumn[][] = [[]];
  for (const column of columns) {
    if (widthOf(tables.at(-1)!) + column.width > width) tables.push([]);
    tables.at(-1)!.push(column);
  }
  return tables;
}

function widthOf(columns: TextColumn[]): number {
  return columns.reduce((sum, column) => sum + column.width, 0);
}

function gridLines(
  columns: TextColumn[],
  paths: string[],
  longestPath: number,
  paint: Parameters<TextDrawing>[0],
): string[] {
  const pathWidth = Math.min(longestPath, WIDTH - widthOf(columns));
  const padded = (text: string, column: TextColumn): string =>
    column === columns.at(-1) ? `  ${text}` : `  ${text}`.padEnd(column.width);
  const head =
    "Path".padEnd(pathWidth) + columns.map((column) => padded(column.letter, column)).join("");
  const body = paths.map((path, at) => {
    const cells = columns.map((column) => {
      const cell = column.row.cells[at]!;
      return paint(padded(cellLabel(cell), column), { tone: cell.allowed ? "good" : "bad" });
    });
    return shortenMiddle(path, pathWidth).padEnd(pathWidth) + cells.join("");
  });
  return [paint(head, { look: "strong" }), ...body];
}

/** Paths that share a long start differ at their end. */
function shortenMiddle(path: string, width: number): string {
  if (path.length <= width) return path;
  const half = Math.floor((width - 1) / 2);
  return `${path.slice(0, half)}…${path.slice(half + 1 - width)}`;
}
