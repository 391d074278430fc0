// Whose turn it is at each origin, within one process. redis-turn-table.ts does the same for a fleet.

import type { Failure } from "./back-off.js";
import type { Heartbeat } from "./heartbeat.js";

/** How a caller must space its requests to an origin. Several origins may share one key's turns. */
export type Pace = { origin: string; delayMs: number; concurrency: number };

/** A time for which an origin is left alone, after so many failures in a row. */
export type Pause = { ms: number; failures: number; failure: Failure };

/** How things stand at an origin, for a caller who wants a turn. */
export type TurnState = {
  state: "free" | "busy" | "too-soon" | "paused";
  /** The turn is at least this far away. */
  waitMs: number;
  /** The failures in a row so far, and the last of them. */
  failures: number;
  failure: Failure;
};

/** Nobody knows when a request in flight will end, so those who wait for it look this often. */
export const POLL_MS = 50;
/** Failures are remembered for this long after their pause, so that the next pause is longer. */
export const FAILURE_MEMORY_MS: number = 60 * 60 * 1000;
const FIRST_SWEEP_AT = 1000;

type Turns = {
  /** When a request last began or ended. */
  last: number;
  /** The origin that had the last turn, and the gap that it asks for. */
  origin: string;
  delayMs: number;
  inFlight: readonly Heartbeat[];
  pausedUntil: number;
  failures: number;
  failure: Failure;
};

const LONG_AGO = Number.NEGATIVE_INFINITY;
const NONE: readonly Heartbeat[] = [];
const BLANK: Turns = {
  last: LONG_AGO,
  origin: "",
  delayMs: 0,
  inFlight: NONE,
  pausedUntil: LONG_AGO,
  failures: 0,
  failure: { cause: "" },
};

function stillAlive(turns: readonly Heartbeat[]): readonly Heartbeat[] {
  return turns.filter((turn) => turn.isAlive);
}

/** An origin is forgotten only once nothing about it can hold a request back. */
export class TurnTable {
  readonly #now: () => number;
  readonly #byKey = new Map<string, Turns>();
  #sweepAt = FIRST_SWEEP_AT;

  /** The clock must never go back. */
  constructor(now: () => number) {
    this.#now = now;
  }

  peek(key: string, pace: Pace): TurnState {
    const now = this.#now();
    const found = this.#byKey.get(key) ?? BLANK;
    const { last, inFlight, pausedUntil, failure } = found;
    // Between the requests of two origins, the longer of their gaps holds.
    const delayMs = Math.max(pace.delayMs, found.origin === pace.origin ? 0 : found.delayMs);
    const failures = now < pausedUntil + FAILURE_MEMORY_MS ? found.failures : 0;
    const tooSoonByMs = delayMs > 0 ? last + delayMs - now : 0;
    if (pausedUntil > now)
      return {
        state: "paused",
        waitMs: Math.max(pausedUntil - now, tooSoonByMs),
        failures,
        failure,
      };
    if (stillAlive(inFlight).length >= pace.concurrency)
      return { state: "busy", waitMs: Math.max(delayMs, POLL_MS), failures, failure };
    if (tooSoonByMs > 0) return { state: "too-soon", waitMs: tooSoonByMs, failures, failure };
    return { state: "free", waitMs: 0, failures, failure };
  }

  /** Notes a turn. One that is held stays in flight until `end`, or until its heartbeat stops. */
  begin(key: string, { origin, delayMs }: Pace, held: Heartbeat | null): void {
    const turns = this.#turnsAt(key);
    turns.last = this.#now();
    turns.origin = origin;
    turns.delayMs = delayMs;
    if (held !== null) turns.inFlight = [...stillAlive(turns.inFlight), held];
  }

  /** The delay starts again, since only now is it certain that the request has reached the site. */
  end(key: string, held: Heartbeat | null, result: Pause | "answered" | null): void {
    const turns = this.#turnsAt(key);
    const now = this.#now();
    // The clock rounds down, and a gap must not come out a fraction too short.
    turns.last = now + 1;
    const others = turns.inFlight.filter((each) => each !== held);
    turns.inFlight = others.length > 0 ? others : NONE;
    if (result === "answered" && turns.pausedUntil <= now) turns.failures = 0;
    if (result !== "answered" && result !== null) this.pause(key, result);
  }

  pause(key: string, { ms, failures, failure }: Pause): void {
    const turns = this.#turnsAt(key);
    const until = this.#now() + ms;
    turns.failures = failures;
    if (until > turns.pausedUntil) Object.assign(turns, { pausedUntil: until, failure });
  }

  #turnsAt(key: string): Turns {
    const known = this.#byKey.get(key);
    if (known !== undefined) return known;
    if (this.#byKey.size >= this.#sweepAt) this.#sweep();
    const turns = { ...BLANK };
    this.#byKey.set(key, turns);
    return turns;
  }

  /** It runs each time the table has doubled, so its cost for each origin stays constant. */
  #sweep(): void {
    const now = this.#now();
    for (const [key, { last, delayMs, inFlight, pausedUntil, failures }] of this.#byKey) {
      const keptUntil = Math.max(
        last + delayMs,
        pausedUntil + (failures > 0 ? FAILURE_MEMORY_MS : 0),
      );
      if (keptUntil <= now && stillAlive(inFlight).length === 0) this.#byKey.delete(key);
    }
    this.#sweepAt = Math.max(2 * this.#byKey.size, FIRST_SWEEP_AT);
  }
}
