import { remember } from "../../engine/core/collections.js";
import { LONGEST_TIMER_MS, onAbort } from "../../web/http/deadline.js";
import type { Backoff, RequestResult } from "./back-off.js";
import { Heartbeat, LEASE_MS } from "./heartbeat.js";
import { RedisTurnTable } from "./redis-turn-table.js";
import type { Slot } from "./slots.js";
import type { GuardedStore } from "./store.js";
import { type Pace, type Pause, POLL_MS, type TurnState, TurnTable } from "./turn-table.js";

/** The right to make one request. Only the first call of `end` counts, and it never rejects. */
export type Turn = { state: "taken"; end(result: RequestResult): Promise<void> };

export type WaitOptions = {
  /** Whether the turn stays in flight until its `end`, or is over as soon as it is taken. */
  isHeld: boolean;
  maxWaitMs: number;
  signal?: AbortSignal;
  /** The caller needs this to take a turn, and lets others use it while it sleeps. */
  slot?: Slot;
};

type Waiter = {
  wake(): void;
  /** By this `performance.now()` it will have looked again, unless it is gone. See `Heartbeat`. */
  dueBy: number;
  /** One that has its turn stays in the queue for a moment longer, until its caller is resumed. */
  hasTurn: boolean;
};

/** A timer may fire this much early, before a running clock has moved. */
const TIMER_SLACK_MS = 2;
/** With room for no request, a turn is only asked about and never taken. */
const PEEK: Pace = { origin: "", delayMs: 0, concurrency: 0 };

/**
 * Hands out the turns at each origin. A turn needs the consent of this process's own table and,
 * where there is one, of the fleet's. So a process still paces itself while Redis is down.
 */
export class Pacer {
  readonly #clock: SteadyClock;
  readonly #own: TurnTable;
  /** The pauses that the fleet is not told of. They are counted apart, since the fleet's count rules `#own`. */
  readonly #localPauses: TurnTable;
  readonly #store: GuardedStore | null;
  readonly #fleet: RedisTurnTable | null;
  /** The callers who wait for each origin, in order. Only the first one asks for the turn. */
  readonly #queues = new Map<string, Waiter[]>();

  constructor(now: () => number, store: GuardedStore | null) {
    this.#clock = new SteadyClock(now);
    this.#own = new TurnTable(() => this.#clock.read());
    this.#localPauses = new TurnTable(() => this.#clock.read());
    this.#store = store;
    this.#fleet = store?.isRedis ? new RedisTurnTable(store) : null;
  }

  /** Takes and holds the turn if it is free, and otherwise says why it is not. */
  tryTake(key: string, pace: Pace): Promise<Turn | TurnState> {
    return this.#wait(key, () => pace, { isHeld: true, maxWaitMs: 0 });
  }

  /**
   * Waits in the queue for a turn, or says why it is more than `maxWaitMs` away. `paceNow` is asked
   * before each try, and may throw to leave the queue.
   */
  wait(key: string, paceNow: () => Pace, options: WaitOptions): Promise<Turn | TurnState> {
    this.#store?.warnUnlessRedis();
    return this.#wait(key, paceNow, options);
  }

  async #wait(key: string, paceNow: () => Pace, options: WaitOptions): Promise<Turn | TurnState> {
    const { isHeld, maxWaitMs, signal, slot } = options;
    let giveUpAt = this.#clock.read() + maxWaitMs;
    const waiter: Waiter = { wake() {}, dueBy: 0, hasTurn: false };
    const stopListening = onAbort(signal, () => waiter.wake());
    try {
      for (;;) {
        if (slot?.tryTake() === false) {
          // A slot may be long in coming, and the callers behind this one may need none.
          this.#leaveQueue(key, waiter);
          const start = this.#clock.read();
          await slot.take();
          giveUpAt += this.#clock.read() - start;
        }
        signal?.throwIfAborted();
        const ahead = this.#positionOf(key, waiter);
        const leftMs = giveUpAt - this.#clock.read();
        const next =
          ahead === 0
            ? await this.#take(key, paceNow(), waiter, isHeld, leftMs)
            : this.#estimate(
                key,
                paceNow(),
                this.#queues.get(key)![0]!.hasTurn ? ahead - 1 : ahead,
              );
        if (signal?.aborted && next.state === "taken") await next.end(null);
        signal?.throwIfAborted();
        if (next.state === "taken" || next.waitMs > leftMs) return next;
        // The clock rounds down, so a pause is slept a little longer than the clock says.
        const marginMs = next.state === "paused" ? TIMER_SLACK_MS : 0;
        const sleepMs =
          ahead === 0 ? next.waitMs + marginMs : Math.min(leftMs, next.waitMs + LEASE_MS);
        waiter.dueBy = performance.now() + sleepMs + LEASE_MS;
        slot?.release();
        await this.#clock.sleep(sleepMs, waiter);
      }
    } finally {
      stopListening();
      this.#leaveQueue(key, waiter);
    }
  }

  /** How many are ahead of the waiter, who joins the queue if need be. */
  #positionOf(key: string, waiter: Waiter): number {
    const now = performance.now();
    waiter.dueBy = now + LEASE_MS;
    const queue = remember(this.#queues, key, () => []);
    if (!queue.includes(waiter)) queue.push(waiter);
    while (queue[0]!.dueBy < now) this.#leaveQueue(key, queue[0]!);
    return queue.indexOf(waiter);
  }

  #leaveQueue(key: string, waiter: Waiter): void {
    const queue = this.#queues.get(key) ?? [];
    const position = queue.indexOf(waiter);
    if (position < 0) return;
    queue.splice(position, 1);
    if (queue.length === 0) this.#queues.delete(key);
    else if (position === 0) this.#wakeFirst(key);
  }

  #wakeFirst(key: string): void {
    const first = this.#queues.get(key)?.[0];
    if (first === undefined) return;
    first.dueBy = Math.min(first.dueBy, performance.now() + LEASE_MS);
    first.wake();
  }

  /** The origin's pause, as far as this process knows, or null if there is none. */
  knownPause(key: string): TurnState | null {
    const status = this.#peek(key, PEEK);
    return status.state === "paused" ? status : null;
  }

  #peek(key: string, pace: Pace): TurnState {
    const status = this.#own.peek(key, pace);
    const local = this.#localPauses.peek(key, PEEK);
    if (local.state !== "paused") return status;
    return {
      ...local,
      waitMs: Math.max(local.waitMs, status.state === "busy" ? 0 : status.waitMs),
    };
  }

  /** The same, after asking the fleet. */
  async pauseOf(key: string): Promise<TurnState | null> {
    if (this.knownPause(key) === null) await this.#askFleet(key, PEEK, undefined, 0);
    return this.knownPause(key);
  }

  /** Notes how a request went that held no turn. */
  report(key: string, result: RequestResult): Promise<void> {
    return this.#end(key, null, undefined, result);
  }

  async #take(
    key: string,
    pace: Pace,
    waiter: Waiter,
    isHeld: boolean,
    willWaitMs: number,
  ): Promise<Turn | TurnState> {
    let status = this.#peek(key, pace);
    if (status.state !== "free") return status;
    const lease = isHeld ? this.#fleet?.newLease() : undefined;
    if (this.#fleet !== null) {
      const shared = await this.#askFleet(key, pace, lease, willWaitMs);
      if (shared !== null && shared.state !== "free") return shared;
      // A response may have paused the origin while Redis was being asked.
      status = this.#peek(key, pace);
      if (status.state !== "free") return this.#fleet.end(key, lease, null).then(() => status);
    }
    const held = isHeld ? new Heartbeat(() => this.#fleet?.renew(key, lease!)) : null;
    this.#own.begin(key, pace, held);
    waiter.hasTurn = true;
    let ended: Promise<void> | undefined;
    const end = (result: RequestResult): Promise<void> => {
      held?.stop();
      ended ??= this.#end(key, held, lease, result);
      return ended;
    };
    return { state: "taken", end };
  }

  /** What the fleet knows of failures is copied, so that it outlasts an outage of Redis. */
  async #askFleet(...ask: Parameters<RedisTurnTable["take"]>): Promise<TurnState | null> {
    const shared = (await this.#fleet?.take(...ask)) ?? null;
    if (shared === null) return null;
    const [key] = ask;
    const { state, waitMs, failures, failure } = shared;
    if (state === "paused" || failures !== this.#own.peek(key, PEEK).failures)
      this.#own.pause(key, { ms: state === "paused" ? waitMs : 0, failures, failure });
    return shared;
  }

  #estimate(key: string, pace: Pace, ahead: number): TurnState {
    const status = this.#peek(key, pace);
    const waitMs = Math.max(status.waitMs + ahead * pace.delayMs, POLL_MS);
    return { ...status, state: status.state === "free" ? "busy" : status.state, waitMs };
  }

  async #end(
    key: string,
    held: Heartbeat | null,
    lease: string | undefined,
    result: RequestResult,
  ): Promise<void> {
    const outcome = this.#outcomeToShare(key, result);
    // Redis is told first, so that it has heard by the time the next in the queue asks.
    const told = this.#fleet?.end(key, lease, outcome);
    this.#own.end(key, held, outcome);
    this.#wakeFirst(key);
    await told;
  }

  /** Notes the part of a result that concerns this process alone, and gives the rest. */
  #outcomeToShare(key: string, result: RequestResult): Pause | "answered" | null {
    const local = this.#localPauses;
    if (result === "answered" && local.peek(key, PEEK).failures > 0) local.end(key, null, result);
    if (result === null || result === "answered") return result;
    if (!result.isLocal) return pauseAfter(this.#own.peek(key, PEEK), result);
    local.pause(key, pauseAfter(local.peek(key, PEEK), result));
    return null;
  }
}

/** Requests that fail together count as one failure. */
function pauseAfter(status: TurnState, { cause, code, pauseMs }: Backoff): Pause {
  const failures = status.state === "paused" ? Math.max(status.failures, 1) : status.failures + 1;
  return { ms: pauseMs(failures), failures, failure: { cause, code } };
}

/** The caller's clock, except that it never goes back, which would stretch every wait. */
class SteadyClock {
  readonly #now: () => number;
  #lastReading: number;
  #time = 0;

  constructor(now: () => number) {
    this.#now = now;
    this.#lastReading = now();
  }

  read(): number {
    const reading = this.#now();
    this.#time += Math.max(reading - this.#lastReading, 0);
    this.#lastReading = reading;
    return this.#time;
  }

  /** Ends after `ms`, or when the waiter is woken. */
  sleep(ms: number, waiter: Waiter): Promise<void> {
    const [start, lengthMs] = [this.read(), Math.min(ms, LONGEST_TIMER_MS)];
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        // A clock that a test has stopped would otherwise keep the caller waiting for ever.
        if (this.read() === start && lengthMs > TIMER_SLACK_MS) this.#time += lengthMs;
        resolve();
      }, lengthMs);
      waiter.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
