// Prints blocks as GitHub's Markdown.

import type { Block, Blocks, Column, Foldable, Row, Tone, Words } from "../blocks.js";
import { code, flatBlocks, spansOf } from "../blocks.js";
import { fold, shownText, UNFOLDING_HINT, usedColumns } from "./folding.js";
import { visible, withoutLogCommands } from "./visible.js";

/** A comment on a pull request holds 65,536 characters. What is folded may take this many of them. */
const MOST_FOLDED_CHARACTERS = 20_000;
const MOST_FOLDED_ITEMS = 200;

const MARKS: Partial<Record<Tone, string>> = { good: "✅", bad: "❌", warning: "⚠️", info: "ℹ️" };

export function printMarkdown(blocks: Blocks, { all = false } = {}): string {
  return withoutLogCommands(`${new MarkdownPrinter(all).print(flatBlocks(blocks))}\n`);
}

class MarkdownPrinter {
  readonly #all: boolean;
  #charactersLeft = MOST_FOLDED_CHARACTERS;
  /** The whole lists behind the words that were printed last. They follow their block. */
  #unfolded = new Set<string>();

  constructor(all: boolean) {
    this.#all = all;
  }

  print(blocks: readonly Block[]): string {
    return paragraphs(blocks.map((block) => this.#block(block)));
  }

  #block(block: Block): string {
    switch (block.kind) {
      case "title":
        return `## ${this.#inline([block.name, block.source && [": ", code(block.source)]])}`;
      case "paragraph": {
        const text = this.#inline(block.words);
        const lead = block.role === "notice" ? "> **Note:** " : "";
        const isBold = block.role === "headline" || block.role === "conclusion";
        return this.#withUnfolded(isBold ? `**${text}**` : lead + text);
      }
      case "section":
      case "card": {
        const lead = block.body.length === 0 ? "" : block.kind === "card" ? "#### " : "### ";
        return paragraphs([
          this.#withUnfolded(lead + this.#inline(block.title)),
          this.print(block.body),
        ]);
      }
      case "facts":
        return this.#withUnfolded(
          block.facts.map(([name, value]) => `- ${this.#inline([name, ": ", value])}`).join("\n"),
        );
      case "list":
        return this.#folded(block.items, (items) => this.#items(items));
      case "table":
        return this.#folded(block.rows, (rows) => this.#table(block.columns, rows));
      case "code": {
        const content = block.lines.map(visible).join("\n");
        const fence = fenceFor(content, 3);
        return `${fence}${block.language}\n${content}\n${fence}`;
      }
      case "rest":
        return this.#all ? this.print(block.blocks()) : "";
      case "drawing":
        return this.print(block.otherwise);
    }
  }

  #folded<Item>(all: Foldable<Item>, print: (items: Item[]) => string): string {
    const { shown, rest, restUpTo, more } = fold(all, this.#all);
    const open = print(shown);
    if (rest === 0) return open;
    const fits = rest <= MOST_FOLDED_ITEMS && this.#charactersLeft > 0;
    const details = fits ? this.#details(more(rest), print(restUpTo(rest))) : null;
    return paragraphs([open, details ?? `… and ${more(rest)}. ${UNFOLDING_HINT}`]);
  }

  #withUnfolded(text: string): string {
    const whole = [...this.#unfolded].map(prose);
    this.#unfolded.clear();
    if (whole.length === 0) return text;
    return paragraphs([text, this.#details("In full", paragraphs(whole)) ?? UNFOLDING_HINT]);
  }

  /** Null where there is no room left. */
  #details(summary: string, content: string): string | null {
    if (content.length > this.#charactersLeft) return null;
    this.#charactersLeft -= content.length;
    return `<details><summary>${summary}</summary>\n\n${content}\n\n</details>`;
  }

  #items(items: readonly Block[][]): string {
    if (items[0]?.[0]?.kind === "card") return this.print(items.flat());
    return items.map((item) => `- ${this.print(item).replace(/\n(?=.)/g, "\n  ")}`).join("\n");
  }

  #table(columns: readonly Column[], rows: readonly Row[]): string {
    const used = usedColumns(columns, rows);
    // A pipe ends a cell even inside a code span.
    const cell = (words: Words, isTotal = false): string => {
      const text = this.#inline(words)
        .trim()
        .replace(/(\\*)\|/g, (found, slashes: string) =>
          slashes.length % 2 === 1 ? found : `${slashes}\\|`,
        );
      return isTotal && text !== "" ? `**${text}**` : text;
    };
    const lines = [
      used.map((at) => cell(columns[at]!.head)),
      used.map((at) => (columns[at]!.isNumber ? "---:" : "---")),
      ...rows.map(({ cells, isTotal }) => used.map((at) => cell(cells[at], isTotal))),
    ];
    return this.#withUnfolded(lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
  }

  #inline(words: Words): string {
    const spans = spansOf(words).map((span) => {
      const { look, tone, link, unfolded } = span;
      if (unfolded !== undefined && !this.#all) this.#unfolded.add(visible(unfolded));
      const text = shownText(span, this.#all);
      if (look === "code") return codeSpan(text);
      if (look === "badge") return `${MARKS[tone!]} ${prose(text)}`;
      if (link !== undefined) return `[${prose(text)}](${link})`;
      return look === "strong" ? `**${prose(text)}**` : prose(text);
    });
    // At the start of a line, these would open a heading or a list.
    return spans.join("").replace(/^\s*\d*(?=[#+=-]|(?<=\d)[.)](?: |$))/, "$&\\");
  }
}

function paragraphs(texts: readonly string[]): string {
  return texts.filter((text) => text !== "").join("\n\n");
}

/** `@`, `#` and `:` are broken up so as not to mention or link. */
function prose(text: string): string {
  return text
    .replace(/[\\`*_[\]|~$]/g, "\\$&")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/@|(?<!&)#(?=\d)|:(?=\/\/|:)/g, "$&<!---->");
}

function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = fence.length > 1 || text === "" ? " " : "";
  return fence + padding + text + padding + fence;
}

function fenceFor(content: string, least: number): string {
  const runs = content.match(/`+/g) ?? ([] as string[]);
  return "`".repeat(runs.reduce((most, { length }) => Math.max(most, length + 1), least));
}
