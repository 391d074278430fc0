import type { Judgement } from "./report.js";

/** A server logs a request when it has answered it, so a few of an obedient crawler's seem early. */
const LEAST_SHARE_TOO_FAST = 0.1;

/** So many times are put in order at once, which bounds the memory. */
const MOST_KEPT = 1 << 20;

/** Counts one crawler's requests that came too early, in whatever order the logs give them. */
export class RequestTimes {
  #requests = 0;
  readonly #crawlDelay: number;
  #seconds = new Uint32Array(16);
  #kept = 0;
  #early = 0;

  constructor(crawlDelay: number) {
    this.#crawlDelay = crawlDelay;
  }

  add(time: number): void {
    this.#requests++;
    if (this.#crawlDelay === 0) return;
    if (this.#kept === MOST_KEPT) [this.#early, this.#kept] = [this.#countEarly(), 0];
    if (this.#kept === this.#seconds.length) {
      const full = this.#seconds;
      this.#seconds = new Uint32Array(2 * full.length);
      this.#seconds.set(full);
    }
    this.#seconds[this.#kept++] = time / 1000;
  }

  /** One finding if the bot was too fast, and else none. */
  tooFast(bot: string, ignoresIt: boolean): Judgement["tooFast"] {
    const [requests, of] = [this.#countEarly(), this.#requests];
    const isTooFast = requests > 0 && requests >= of * LEAST_SHARE_TOO_FAST;
    return isTooFast ? [{ bot, crawlDelay: this.#crawlDelay, requests, of, ignoresIt }] : [];
  }

  /** A request is early only if that is so wherever in their seconds it and its neighbour fell. */
  #countEarly(): number {
    const seconds = this.#seconds.subarray(0, this.#kept).sort();
    let [early, inThatSecond] = [this.#early, 0];
    for (let at = 1; at < seconds.length; at++) {
      const gap = seconds[at]! - seconds[at - 1]!;
      inThatSecond = gap === 0 ? inThatSecond + 1 : 0;
      if (gap + 1 <= this.#crawlDelay || inThatSecond * this.#crawlDelay >= 1) early++;
    }
    return early;
  }
}
