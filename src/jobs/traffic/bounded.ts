// Keeps memory flat where every line of a log may bring a new URL, host or User-Agent.

import { LRUCache } from "lru-cache";
import { hashOf } from "../../engine/core/checksum.js";

/** A copy to keep. A slice of a line would hold on to the whole piece of the file that it came in. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** No real URL or User-Agent is told from another only past this length. */
export const LONGEST_KEPT = 2048;

/** How many characters of keys a table may hold, with an allowance for each entry's own size. */
const MAX_SIZE = 2_000_000;
const ENTRY_SIZE = 100;

/** Remembers the latest answers. Give it keys that are `detached`. */
export function boundedCache<Value extends NonNullable<unknown>>(): LRUCache<string, Value> {
  return new LRUCache({ maxSize: MAX_SIZE, sizeCalculation: (_, key) => key.length + ENTRY_SIZE });
}

/** Entries with a weight. When it is full, it forgets the lighter half of them. */
export class Heaviest<Entry extends { weight: number }> {
  /** False once something was forgotten, so that a weight may be too low. */
  isExact = true;
  #entries = new Map<string, Entry>();
  #size = 0;
  readonly #maxSize: number;

  constructor(maxSize: number = MAX_SIZE) {
    this.#maxSize = maxSize;
  }

  get(key: string): Entry | undefined {
    return this.#entries.get(key);
  }

  add(key: string, entry: Entry): Entry {
    if (this.#size > this.#maxSize) this.#forgetLighterHalf();
    this.#size += key.length + ENTRY_SIZE;
    this.#entries.set(detached(key), entry);
    return entry;
  }

  /** The heaviest first. Of equal weights, the earliest. */
  sorted(): [key: string, entry: Entry][] {
    return [...this.#entries].sort(([, a], [, b]) => b.weight - a.weight);
  }

  #forgetLighterHalf(): void {
    const kept = this.sorted().slice(0, this.#entries.size >> 1);
    this.#entries = new Map(kept);
    this.#size = kept.reduce((size, [key]) => size + key.length + ENTRY_SIZE, 0);
    this.isExact = false;
  }
}

/** How often each name came. */
export class NameCounts extends Heaviest<{ weight: number }> {
  total = 0;

  count(name: string): void {
    this.total++;
    (this.get(name) ?? this.add(name, { weight: 0 })).weight++;
  }

  top(most?: number): [name: string, count: number][] {
    return this.sorted()
      .slice(0, most)
      .map(([name, { weight }]) => [name, weight]);
  }
}

/** The different texts of a stream. When it is full, it keeps an even sample: a half, a quarter and so on. */
export class DistinctSample {
  /** How many different texts each kept one stands for. */
  scale = 1;
  readonly #texts = new Set<string>();
  #size = 0;
  readonly #maxSize: number;

  constructor(maxSize: number = MAX_SIZE) {
    this.#maxSize = maxSize;
  }

  get texts(): string[] {
    return [...this.#texts];
  }

  /** Says whether the text may be new. */
  add(text: string): boolean {
    if (!this.#isSampled(text)) return true;
    if (this.#texts.has(text)) return false;
    this.#texts.add(detached(text));
    this.#size += text.length + ENTRY_SIZE;
    if (this.#size > this.#maxSize) this.#halve();
    return true;
  }

  #halve(): void {
    this.scale *= 2;
    for (const kept of this.#texts) {
      if (this.#isSampled(kept)) continue;
      this.#texts.delete(kept);
      this.#size -= kept.length + ENTRY_SIZE;
    }
  }

  #isSampled(text: string): boolean {
    return this.scale === 1 || evenHashOf(text) * this.scale < 2 ** 32;
  }
}

/** Texts that differ only at their end must differ in the hash's upper bits too. */
function evenHashOf(text: string): number {
  const hash = hashOf(text);
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 0;
}
