// What a report is made of. A subject says what to tell, and each printer in formats/ decides how
// that looks, what is folded and how a user's text is escaped. No text here is markup.

/** What JSX makes. Preact's own type would reach the package's types, whose users lack Preact. */
type Markup = { type: unknown; props: object };

export type Tone = "good" | "bad" | "warning" | "info" | "muted";

export type Span = {
  text: string;
  look?: "code" | "strong" | "badge";
  tone?: Tone;
  /** Where `text` folds a list into "and 5 more": the same words with the whole list. */
  unfolded?: string;
  link?: string;
  /** Stands in the place of the text on a page. */
  drawing?: Markup;
};

/** A sentence or a cell. What is false or missing is left out. */
export type Words = string | Span | false | null | undefined | readonly Words[];

/** The first `most` items are shown, and the rest is folded. An item is made only if it is printed. */
export type Foldable<Item> = {
  length: number;
  at(index: number): Item;
  most: number;
  noun: string;
};

export type Column = {
  head: string;
  isNumber?: true;
  /** A terminal has no room for it in the row, and prints it below. */
  isDetail?: true;
  /** In a terminal, a longer cell goes on in further lines. */
  wrapAt?: number;
};

export type Row = { cells: readonly Words[]; isTotal?: true };

type Role = "plain" | "headline" | "conclusion" | "aside" | "notice";

export type Block =
  | { kind: "title"; name: string; source: string | undefined }
  | { kind: "paragraph"; role: Role; words: Words }
  | { kind: "section" | "card"; title: Words; body: Block[] }
  | { kind: "facts"; facts: readonly Fact[] }
  | { kind: "table"; columns: readonly Column[]; rows: Foldable<Row> }
  | { kind: "list"; items: Foldable<Block[]> }
  | { kind: "code"; language: "diff" | "text"; lines: readonly string[] }
  | { kind: "rest"; blocks(): Block[] }
  | { kind: "drawing"; text?: TextDrawing; html?: Markup; otherwise: Block[] };

export type Fact = readonly [name: string, value: Words];

/** Lines for a terminal that are laid out by hand, and escaped by whoever lays them out. */
export type TextDrawing = (paint: (text: string, span: Partial<Span>) => string) => string[];

/** What is false or missing is left out. */
export type Blocks = Block | false | null | undefined | readonly Blocks[];

export function flatBlocks(blocks: Blocks): Block[] {
  return !blocks ? [] : "kind" in blocks ? [blocks] : blocks.flatMap(flatBlocks);
}

export function spansOf(words: Words): Span[] {
  if (!words) return [];
  if (typeof words === "string") return [{ text: words }];
  return "text" in words ? [words] : words.flatMap(spansOf);
}

/** The words as a program or a spreadsheet gets them. */
export function plainText(words: Words): string {
  return spansOf(words)
    .map(({ text }) => text)
    .join("");
}

export const code = (text: string): Span => ({ text, look: "code" });
export const strong = (text: string): Span => ({ text, look: "strong" });
export const muted = (text: string): Span => ({ text, tone: "muted" });
export const badge = (text: string, tone: Tone): Span => ({ text, look: "badge", tone });

/** Words that name at most so many items of a list, and all of them for a reader who asks. */
export function folding(most: number, wordsFor: (most: number) => string): Span {
  const [text, unfolded] = [wordsFor(most), wordsFor(Number.POSITIVE_INFINITY)];
  return text === unfolded ? { text } : { text, unfolded };
}

export function title(name: string, source?: string): Block {
  return { kind: "title", name, source };
}

export const paragraph = (words: Words): Block => ({ kind: "paragraph", role: "plain", words });
export const headline = (words: Words): Block => ({ kind: "paragraph", role: "headline", words });
export const aside = (words: Words): Block => ({ kind: "paragraph", role: "aside", words });
export const notice = (words: Words): Block => ({ kind: "paragraph", role: "notice", words });

/** A headline that ends a report, so that a terminal shows it last, with any list that follows. */
export function conclusion(words: Words): Block {
  return { kind: "paragraph", role: "conclusion", words };
}

/** What is made and printed only for a reader who asks for everything. */
export function rest(blocks: () => Blocks): Block {
  return { kind: "rest", blocks: () => flatBlocks(blocks()) };
}

export function section(title: Words, ...body: Blocks[]): Block {
  return { kind: "section", title, body: flatBlocks(body) };
}

/** One finding, check or change. */
export function card(title: Words, ...body: Blocks[]): Block {
  return { kind: "card", title, body: flatBlocks(body) };
}

/** A fact with no words is left out. */
export function facts(...all: readonly Fact[]): Blocks {
  const stated = all.filter(([, value]) => spansOf(value).length > 0);
  return stated.length > 0 && { kind: "facts", facts: stated };
}

type Fold = { most?: number; noun: string };

export function list<Item>(
  items: readonly Item[],
  fold: Fold,
  blocksOf: (item: Item, index: number) => Blocks,
): Blocks {
  const at = (index: number): Block[] => flatBlocks(blocksOf(items[index]!, index));
  return items.length > 0 && { kind: "list", items: foldable(items, fold, at) };
}

export function table<Item>(
  items: readonly Item[],
  fold: Fold,
  columns: readonly (Column & { cell(item: Item): Words })[],
  isTotal?: (item: Item) => boolean,
): Blocks {
  const at = (index: number): Row => ({
    cells: columns.map(({ cell }) => cell(items[index]!)),
    ...(isTotal?.(items[index]!) && { isTotal: true }),
  });
  return items.length > 0 && { kind: "table", columns, rows: foldable(items, fold, at) };
}

function foldable<Item>(
  { length }: readonly unknown[],
  { most = length, noun }: Fold,
  at: (index: number) => Item,
): Foldable<Item> {
  return { length, at, most, noun };
}

export function codeLines(lines: readonly string[], language: "diff" | "text" = "text"): Blocks {
  return lines.length > 0 && { kind: "code", language, lines };
}

/** A chart or a grid, for the formats that it is drawn for. The others print `otherwise`. */
export function drawing(drawn: { text?: TextDrawing; html?: Markup }, otherwise?: Blocks): Block {
  return { kind: "drawing", ...drawn, otherwise: flatBlocks(otherwise) };
}
