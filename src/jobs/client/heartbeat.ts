/** Work that shows no sign of life for this long is taken to be gone. */
export const LEASE_MS = 5000;
const BEAT_MS = LEASE_MS / 4;

/**
 * Shows that some work is still under way. Edge runtimes drop a request's timers and promises
 * when it ends, while the client lives on, so nothing may count on being told of the end.
 */
export class Heartbeat {
  readonly #timer: ReturnType<typeof setInterval>;
  #last = performance.now();

  constructor(onBeat?: () => void) {
    const beat = (): void => {
      this.#last = performance.now();
      onBeat?.();
    };
    this.#timer = unref(setInterval(beat, BEAT_MS));
  }

  get isAlive(): boolean {
    return performance.now() - this.#last < LEASE_MS;
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  /** Settles with the work, or resolves to null once that is gone. */
  whileAlive<Value>(work: Promise<Value>): Promise<Value | null> {
    let watch: ReturnType<typeof setInterval>;
    return new Promise<Value | null>((resolve, reject) => {
      watch = unref(setInterval(() => this.isAlive || resolve(null), BEAT_MS));
      work.then(resolve, reject);
    }).finally(() => clearInterval(watch));
  }
}

/** Lets the process end while this timer is still set. Browsers' timers have no such method. */
export function unref<Timer>(timer: Timer): Timer {
  (timer as { unref?(): void }).unref?.();
  return timer;
}
