// Prints blocks for a terminal.

import colors from "picocolors";
import type { Block, Blocks, Column, Fact, Foldable, Row, Span, Tone, Words } from "../blocks.js";
import { flatBlocks, spansOf } from "../blocks.js";
import { fold, shownText, UNFOLDING_HINT, usedColumns } from "./folding.js";
import { visible, withoutLogCommands } from "./visible.js";

export const WIDTH = 80;

/** A longer name would leave its value too little of the line, so it gets one of its own. */
const LONGEST_FACT_NAME = 22;

type TextOptions = { inColour?: boolean; all?: boolean };

const COLOURS = {
  good: "green",
  bad: "red",
  warning: "yellow",
  info: "cyan",
  muted: "dim",
} as const;
const PATCH_TONES: Record<string, Tone> = { "+": "good", "-": "bad", "@": "info" };

const ROLES: Record<string, Partial<Span>> = {
  headline: { look: "strong" },
  conclusion: { look: "strong" },
  aside: { tone: "muted" },
  notice: { tone: "warning" },
};

export function printText(blocks: Blocks, options: TextOptions = {}): string {
  const printer = new TextPrinter(options);
  const all = flatBlocks(blocks);
  const start = all.findLastIndex(({ kind }) => kind !== "list");
  const last = all[start];
  const ending = last?.kind === "paragraph" && last.role === "conclusion" ? all.splice(start) : [];
  const [body, end] = [all, ending].map((some) => printer.lines(some, "", true).join("\n"));
  const hint = printer.hasFolded && paint(UNFOLDING_HINT, { tone: "muted" }, options);
  return withoutLogCommands(`${[body, hint, end].filter(Boolean).join("\n\n")}\n`);
}

export function paint(
  text: string,
  { look, tone }: Partial<Span>,
  { inColour }: TextOptions,
): string {
  if (!inColour || text === "") return text;
  const palette = colors.createColors(true);
  const coloured = tone === undefined ? text : palette[COLOURS[tone]](text);
  return look === "strong" || look === "badge" ? palette.bold(coloured) : coloured;
}

/** Some text with its colours, and the columns that it takes. */
type Painted = { text: string; width: number };

class TextPrinter {
  hasFolded = false;
  readonly #options: TextOptions;

  constructor(options: TextOptions) {
    this.#options = options;
  }

  /** Blank lines set apart the blocks that hold others, and at the top all but paragraphs. */
  lines(blocks: readonly Block[], indent: string, isTop = false): string[] {
    let wasApart = false;
    let isFirst = true;
    return blocks.flatMap((block) => {
      const lines = this.#block(block, indent, isTop);
      if (lines.length === 0) return [];
      const isApart =
        "body" in block
          ? block.body.length > 0
          : isTop
            ? block.kind !== "paragraph"
            : holdsCards(block);
      const hasGap = !isFirst && (isApart || wasApart || (isTop && isHeadline(block)));
      [wasApart, isFirst] = [isApart, false];
      return hasGap ? ["", ...lines] : lines;
    });
  }

  #block(block: Block, indent: string, isTop: boolean): string[] {
    switch (block.kind) {
      case "title":
        return this.#wrap(block.source, indent, { look: "strong" });
      case "paragraph": {
        const words = [block.role === "notice" && "Note: ", block.words];
        return this.#wrap(words, indent, ROLES[block.role]);
      }
      case "section":
      case "card":
        return [
          ...this.#wrap(block.title, indent, block.body.length > 0 ? { look: "strong" } : {}),
          ...this.lines(block.body, `${indent}  `),
        ];
      case "facts":
        return this.#facts(block.facts, indent);
      case "list":
        return this.#folded(block.items, indent, (items) => this.#items(items, indent));
      case "table":
        return this.#folded(block.rows, indent, (rows) => this.#table(block.columns, rows, indent));
      case "code":
        return block.lines.map((line) => {
          const tone = block.language === "diff" ? PATCH_TONES[line.charAt(0)] : undefined;
          return indent + paint(visible(line), { tone }, this.#options);
        });
      case "rest":
        if (this.#options.all) return this.lines(block.blocks(), indent, isTop);
        this.hasFolded = true;
        return [];
      case "drawing":
        return (
          block.text?.((text, span) => paint(text, span, this.#options)) ??
          this.lines(block.otherwise, indent, isTop)
        );
    }
  }

  #folded<Item>(all: Foldable<Item>, indent: string, print: (shown: Item[]) => string[]): string[] {
    const { shown, rest, more } = fold(all, this.#options.all === true);
    if (rest > 0) this.hasFolded = true;
    return [...print(shown), ...(rest > 0 ? [`${indent}… and ${more(rest)}.`] : [])];
  }

  #items(items: readonly Block[][], indent: string): string[] {
    if (items[0]?.[0]?.kind === "card") return this.lines(items.flat(), indent);
    return items.flatMap((item) =>
      this.lines(item, `${indent}  `).map((line, at) =>
        at === 0 ? `${indent}- ${line.slice(indent.length + 2)}` : line,
      ),
    );
  }

  #facts(facts: readonly Fact[], indent: string): string[] {
    const isLong = (name: string): boolean => visible(name).length > LONGEST_FACT_NAME;
    const width =
      facts.reduce((most, [name]) => Math.max(most, isLong(name) ? 2 : visible(name).length), 0) +
      2;
    return facts.flatMap(([name, value]) =>
      isLong(name)
        ? [...this.#wrap(name, indent), ...this.#wrap(value, indent + " ".repeat(width))]
        : this.#wrap(value, indent + visible(name).padEnd(width)),
    );
  }

  /** With one column in the row, the details follow it as facts. With more, they share a line. */
  #table(columns: readonly Column[], rows: readonly Row[], indent: string): string[] {
    const used = usedColumns(columns, rows);
    const inRow = used.filter((at) => !columns[at]!.isDetail);
    const detailsOf = ({ cells }: Row): Fact[] =>
      used
        .filter((at) => columns[at]!.isDetail && spansOf(cells[at]).length > 0)
        .map((at) => [columns[at]!.head.toLowerCase(), cells[at]]);
    if (inRow.length === 1)
      return rows.flatMap((row) => [
        ...this.#wrap(row.cells[inRow[0]!], indent),
        ...this.#facts(detailsOf(row), `${indent}  `),
      ]);

    const cellLines = (words: Words, at: number, base?: Partial<Span>): Painted[] =>
      filled(this.#words(words, base), columns[at]!.wrapAt ?? Infinity);
    const grid = [
      inRow.map((at) => cellLines(columns[at]!.head, at, { tone: "muted" })),
      ...rows.map(({ cells, isTotal }) =>
        inRow.map((at) => cellLines(cells[at], at, isTotal && { look: "strong" })),
      ),
    ];
    const widths = inRow.map((_, at) =>
      grid.flatMap((cells) => cells[at]!).reduce((most, { width }) => Math.max(most, width), 0),
    );
    const [head, ...body] = grid.map((cells) =>
      Array.from({ length: Math.max(1, ...cells.map(({ length }) => length)) }, (_, line) => {
        const padded = cells.map((lines, at) => {
          const { text = "", width = 0 } = lines[line] ?? {};
          const padding = " ".repeat(widths[at]! - width);
          return columns[inRow[at]!]!.isNumber ? padding + text : text + padding;
        });
        return indent + padded.join("  ").trimEnd();
      }),
    );
    return [
      ...head!,
      ...rows.flatMap((row, at) => [
        ...body[at]!,
        ...this.#wrap(
          !row.isTotal &&
            detailsOf(row).map(([name, value], i) => [i > 0 && "; ", `${name} `, value]),
          `${indent}    `,
          { tone: "muted" },
        ),
      ]),
    ];
  }

  /** The first line starts with `lead`, and the others align with it. */
  #wrap(words: Words, lead: string, base?: Partial<Span>): string[] {
    const lines = filled(this.#words(words, base), WIDTH - lead.length);
    return lines.map(({ text }, at) => (at === 0 ? lead : " ".repeat(lead.length)) + text);
  }

  /** The pieces between which a line may break. Code stays whole, so that it can be copied. */
  #words(words: Words, base?: Partial<Span>): Painted[] {
    const all = this.#options.all === true;
    const pieces: Painted[] = [];
    for (const span of spansOf(words)) {
      if (span.unfolded !== undefined && !all) this.hasFolded = true;
      const style = span.tone === "muted" ? span : { ...base, ...span };
      const shown = shownText(span, all);
      for (const [at, part] of (span.look === "code" ? [shown] : shown.split(" ")).entries()) {
        const { text = "", width = 0 } = (at === 0 && pieces.pop()) || {};
        pieces.push({ text: text + paint(part, style, this.#options), width: width + part.length });
      }
    }
    return pieces;
  }
}

function isHeadline(block: Block): boolean {
  return block.kind === "paragraph" && (block.role === "headline" || block.role === "conclusion");
}

/** Puts as many words on each line as fit. */
function filled(words: readonly Painted[], most: number): Painted[] {
  const lines: Painted[] = [];
  for (const { text, width } of words) {
    const last = lines.at(-1);
    if (last === undefined || last.width + 1 + width > most) lines.push({ text, width });
    else Object.assign(last, { text: `${last.text} ${text}`, width: last.width + 1 + width });
  }
  return lines;
}

function holdsCards(block: Block): boolean {
  return block.kind === "list" && block.items.at(0)[0]?.kind === "card";
}
