import { Queue } from "./queue.js";

/** One caller's share of the slots. Taking it while it is held, or releasing it while it is not, does nothing. */
export type Slot = { tryTake(): boolean; take(): Promise<void>; release(): void };

/** A semaphore, which serves its callers in order. It starts with no slots. */
export class Slots {
  readonly #waiting = new Queue<() => void>();
  readonly #onFree: () => void;
  #free = 0;

  /** `onFree` hears of each slot that nobody is waiting for. */
  constructor(onFree: () => void) {
    this.#onFree = onFree;
  }

  get hasFree(): boolean {
    return this.#free > 0;
  }

  add(count: number): void {
    this.#free += count;
    for (; this.hasFree && !this.#waiting.isEmpty; this.#free--) this.#waiting.shift()!();
    if (this.hasFree) this.#onFree();
  }

  newSlot(): Slot {
    let isHeld = false;
    const tryTake = (): boolean => {
      if (isHeld || !this.hasFree) return isHeld;
      this.#free--;
      isHeld = true;
      return true;
    };
    return {
      tryTake,
      take: async () => {
        if (!tryTake()) await new Promise<void>((resolve) => this.#waiting.push(resolve));
        isHeld = true;
      },
      release: () => {
        if (!isHeld) return;
        isHeld = false;
        this.add(1);
      },
    };
  }
}
