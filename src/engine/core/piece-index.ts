import { Code } from "./pattern.js";
import { firstSlotOf, type PrefixTree, Slot, slotCountOf } from "./prefix-tree.js";

/** A piece is up to four characters of ASCII, packed into one small integer. */
enum Piece {
  Length = 4,
  BitsPerCharacter = 7,
  Mask = (1 << (Length * BitsPerCharacter)) - 1,
}

/** The table is kept this sparse so that a piece which is not filed seldom leads to a rule. */
const PLACES_PER_RULE = 4;
/** Each character less makes a piece about 2 to this power times as common in paths. */
const COMMONNESS_PER_CHARACTER = 3;
/** The multiplier of Fibonacci hashing: 2³² over the golden ratio. */
const HASH_FACTOR = 0x9e3779b1;

/**
 * Thousands of rules may start alike, as with `/*`, so that their prefixes tell them apart no
 * better than a scan. This files each slot of such a node under a rare piece of text that it
 * requires. A site may be asked about only a dozen URLs, so filing reads each pattern just once.
 */
export class PieceIndex {
  /** The slots are numbered from 1, so that 0 can end a list. This is where a slot 0 would lie. */
  readonly #origin: number;
  /** By the hash of a piece, the number of the first slot in its list. */
  readonly #first: Int32Array;
  /** By a slot's number, the number of the next in the same list. */
  readonly #next: Int32Array;
  /** The lengths of the filed pieces. Each costs a pass over the path. */
  readonly #lengths = new Set<number>();

  constructor(tree: PrefixTree, text: string, node: number) {
    const count = slotCountOf(tree, node);
    this.#origin = firstSlotOf(tree, node) - Slot.Size;
    this.#first = new Int32Array(2 ** Math.ceil(Math.log2(count * PLACES_PER_RULE)));
    this.#next = new Int32Array(count + 1);
    const timesSeen = new Int32Array(this.#first.length);
    for (let number = count; number > 0; number--) {
      const slot = this.#origin + number * Slot.Size;
      const start = tree[slot + Slot.RestStart]!;
      const place = this.#choosePlace(text, start, tree[slot + Slot.RestEnd]!, timesSeen);
      this.#next[number] = this.#first[place]!;
      this.#first[place] = number;
    }
  }

  /**
   * Offers each slot that may match `path[from..]`. They come in lists, each with the strongest
   * first, and `take` skips the rest of a list by returning false.
   */
  offer(path: string, from: number, take: (slot: number) => boolean): void {
    const first = this.#first;
    const lists = new Set<number>().add(first[0]!);
    for (const length of this.#lengths) {
      const mask = (1 << (length * Piece.BitsPerCharacter)) - 1;
      for (let at = from, piece = 0; at < path.length; at++) {
        piece = withCharacter(piece, path.charCodeAt(at)) & mask;
        const number = first[placeIn(first, piece)]!;
        if (number > 0) lists.add(number);
      }
    }
    for (let number of lists)
      while (number > 0 && take(this.#origin + number * Slot.Size)) number = this.#next[number]!;
  }

  /**
   * The place of the pattern's piece that has been seen least so far. A pattern with no text gets
   * place 0, whose list is offered for every path.
   */
  #choosePlace(text: string, start: number, end: number, timesSeen: Int32Array): number {
    let bestPlace = 0;
    let bestLength = 0;
    let least = Number.POSITIVE_INFINITY;
    for (let at = start, piece = 0, run = 0; at <= end; at++) {
      const code = at < end ? text.charCodeAt(at) : Code.Star;
      const isText = code !== Code.Star && code !== Code.Dollar;
      if (isText) {
        piece = withCharacter(piece, code) & Piece.Mask;
        run++;
      }
      // A shorter piece counts only where it is all the text between two stars.
      if (isText ? run >= Piece.Length : run > 0 && run < Piece.Length) {
        const place = placeIn(timesSeen, piece);
        const length = Math.min(run, Piece.Length);
        const commonness =
          ++timesSeen[place]! << ((Piece.Length - length) * COMMONNESS_PER_CHARACTER);
        if (commonness < least) {
          least = commonness;
          bestPlace = place;
          bestLength = length;
        }
      }
      if (!isText) piece = run = 0;
    }
    if (bestLength > 0) this.#lengths.add(bestLength);
    return bestPlace;
  }
}

function placeIn(table: Int32Array, piece: number): number {
  return Math.imul(piece, HASH_FACTOR) >>> (Math.clz32(table.length) + 1);
}

function withCharacter(piece: number, code: number): number {
  return (piece << Piece.BitsPerCharacter) | (code & 0x7f);
}
