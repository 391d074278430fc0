import { remember } from "./collections.js";
import { characterBits, matchesPattern } from "./pattern.js";
import { PieceIndex } from "./piece-index.js";
import {
  deepestNode,
  firstSlotOf,
  Node,
  type PrefixTree,
  Slot,
  slotCountOf,
} from "./prefix-tree.js";
import { NONE, type RuleTable } from "./rule-table.js";

/** With more slots than this in one node, a `PieceIndex` is worth its memory. */
const MOST_SLOTS_TRIED_IN_TURN = 100;

export type Matches = {
  ids: number[];
  /** What the search cost, in roughly nanoseconds, for callers on a work budget. */
  effort: number;
};

/** In a pattern, every second character may be a star and start a search of the path. */
const EFFORT = { slot: 10, patternCharacter: 15, pathCharacter: 15 } as const;

/** A search for matches that is under way. */
type SearchState = Matches & {
  path: string;
  pathBits: number;
  strongestOf: ((id: number) => boolean) | undefined;
  /** With `strongestOf`: the strength of the best match so far, or null before the first. */
  toBeat: number | null;
};

/** Finds which rules of a tree match a path, for callers that need more than the verdict. */
export class TreeSearch {
  readonly #tree: PrefixTree;
  readonly #table: RuleTable;
  #piecesByNode: Map<number, PieceIndex> | null = null;

  constructor(tree: PrefixTree, table: RuleTable) {
    this.#tree = tree;
    this.#table = table;
  }

  /** The rules that match, in no order. See `Matcher.matching` for `strongestOf`. */
  matching(path: string, strongestOf?: (id: number) => boolean): Matches {
    const tree = this.#tree;
    const effort = path.length * EFFORT.pathCharacter;
    const pathBits = characterBits(path, 0);
    const search: SearchState = { ids: [], effort, path, pathBits, strongestOf, toBeat: null };
    const deepest = deepestNode(tree, this.#table.text, path, 0);
    for (let node = deepest; node >= 0; node = tree[node + Node.Above]!) {
      const id = tree[node + Node.Id]!;
      if (id !== NONE && this.#isStrongEnough(search, id) && strongestOf?.(id) !== false)
        this.#add(search, id);
      const length = tree[node + Node.Length]!;
      const count = slotCountOf(tree, node);
      if (count <= MOST_SLOTS_TRIED_IN_TURN) {
        let slot = firstSlotOf(tree, node);
        const end = slot + count * Slot.Size;
        while (slot < end && this.#trySlot(search, slot, length)) slot += Slot.Size;
        continue;
      }
      this.#piecesOf(node).offer(path, length, (slot) => this.#trySlot(search, slot, length));
    }
    return search;
  }

  /** Adds the slot's rule if it matches. False once this slot, and so all after it, are too weak. */
  #trySlot(search: SearchState, slot: number, position: number): boolean {
    const tree = this.#tree;
    const { path, pathBits, strongestOf } = search;
    const id = tree[slot + Slot.Id]!;
    if (!this.#isStrongEnough(search, id)) return false;
    if ((tree[slot + Slot.NeededBits]! & ~pathBits) !== 0 || strongestOf?.(id) === false)
      return true;
    const start = tree[slot + Slot.RestStart]!;
    const end = tree[slot + Slot.RestEnd]!;
    search.effort += (end - start) * EFFORT.patternCharacter + path.length;
    if (matchesPattern(this.#table.text, start, end, path, position)) this.#add(search, id);
    return true;
  }

  #isStrongEnough(search: SearchState, id: number): boolean {
    search.effort += EFFORT.slot;
    return search.toBeat === null || this.#table.strength(id) > search.toBeat;
  }

  #add(search: SearchState, id: number): void {
    if (search.strongestOf === undefined) search.ids.push(id);
    else {
      search.ids = [id];
      search.toBeat = this.#table.strength(id);
    }
  }

  #piecesOf(node: number): PieceIndex {
    this.#piecesByNode ??= new Map();
    return remember(
      this.#piecesByNode,
      node,
      () => new PieceIndex(this.#tree, this.#table.text, node),
    );
  }
}
