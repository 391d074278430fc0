import { LEASE_MS } from "./heartbeat.js";
import type { GuardedStore } from "./store.js";
import { FAILURE_MEMORY_MS, type Pace, type Pause, POLL_MS, type TurnState } from "./turn-table.js";

/** A worker that was told to wait keeps its place for this long past the time it was given. */
const PLACE_KEPT_MS = 250;
/** The next request under a key may be for another origin, which asks for a longer gap. */
const SHORTEST_MEMORY_MS = 60_000;
const KEY_PREFIX = "robots.txt-turns:";

/**
 * TurnTable's rules, as one atomic step on Redis's own clock. It touches a single key, so it works
 * on a cluster, and that key expires once it can hold no request back.
 */
const SCRIPT = `
local ask = cjson.decode(ARGV[1])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local stored = redis.call('GET', KEYS[1])
local record = stored and cjson.decode(stored)
  or { last = 0, delay = 0, paused = 0, failures = 0, cause = '', leases = {}, placeUntil = 0 }

local inFlight = 0
for lease, expires in pairs(record.leases) do
  if expires > now then inFlight = inFlight + 1
  else record.leases[lease] = nil; record.last = math.max(record.last, expires) end
end

local state, wait = 'free', 0
if ask.op == 'take' then
  local isOtherOrigin = record.origin and record.origin ~= ask.origin
  local delay = math.max(ask.delayMs, isOtherOrigin and record.delay or 0)
  local tooSoon = delay > 0 and record.last + delay - now or 0
  local isPromised = record.placeUntil > now and record.place ~= ask.worker
  if record.paused > now then state, wait = 'paused', math.max(record.paused - now, tooSoon)
  elseif inFlight >= ask.concurrency then state, wait = 'busy', math.max(delay, ${POLL_MS})
  elseif tooSoon > 0 then state, wait = 'too-soon', tooSoon
  elseif isPromised then state, wait = 'busy', ${POLL_MS}
  end
  if state == 'free' then
    record.last, record.origin, record.delay, record.placeUntil = now + 1, ask.origin, ask.delayMs, 0
    if ask.lease then record.leases[ask.lease] = now + ${LEASE_MS} end
  elseif ask.willWaitMs >= wait and state ~= 'paused' and not isPromised then
    -- Without a place in the queue, the worker that has just finished would always go again.
    record.place, record.placeUntil = ask.worker, now + wait + ${PLACE_KEPT_MS}
  else
    return { state, wait, record.failures, record.cause, record.code or '' }
  end
elseif ask.op == 'renew' then
  record.leases[ask.lease] = record.leases[ask.lease] and now + ${LEASE_MS}
else
  if ask.lease then record.leases[ask.lease] = nil end
  record.last = now + 1
  if ask.pause then
    record.failures = ask.pause.failures
    if now + ask.pause.ms > record.paused then
      record.paused = now + ask.pause.ms + math.min(ask.pause.ms, 1)
      record.cause, record.code = ask.pause.failure.cause, ask.pause.failure.code
    end
  elseif ask.answered and record.paused <= now then record.failures = 0
  end
end

local keptUntil = math.max(record.last + math.max(record.delay, ${SHORTEST_MEMORY_MS}), record.placeUntil, now + 1,
  record.paused + (record.failures > 0 and ${FAILURE_MEMORY_MS} or 0))
for _, expires in pairs(record.leases) do keptUntil = math.max(keptUntil, expires + record.delay) end
redis.call('SET', KEYS[1], cjson.encode(record), 'PX', math.ceil(keptUntil - now))
return { state, wait, record.failures, record.cause, record.code or '' }
`.replace(/^\s*(?:--.*\n\s*)?/gm, "");

/** Whose turn it is at each origin, for all the workers on one Redis. No method rejects. */
export class RedisTurnTable {
  readonly #store: GuardedStore;
  readonly #worker = Math.random().toString(36).slice(2);
  #leases = 0;

  constructor(store: GuardedStore) {
    this.#store = store;
  }

  newLease(): string {
    return `${this.#worker}:${++this.#leases}`;
  }

  /**
   * Takes the turn if it is free, and holds it if there is a lease. A caller who will wait long
   * enough is next in the queue. The result is null where Redis gave no answer.
   */
  async take(
    key: string,
    pace: Pace,
    lease: string | undefined,
    willWaitMs: number,
  ): Promise<TurnState | null> {
    const reply = await this.#run(key, {
      op: "take",
      ...pace,
      lease,
      worker: this.#worker,
      willWaitMs: Math.min(willWaitMs, Number.MAX_SAFE_INTEGER),
    });
    if (!Array.isArray(reply)) return null;
    const [state, waitMs, failures, cause, code] = reply;
    return { state, waitMs, failures, failure: { cause, code: code || undefined } };
  }

  async renew(key: string, lease: string): Promise<void> {
    if (!this.#store.isClosed) await this.#run(key, { op: "renew", lease });
  }

  async end(
    key: string,
    lease: string | undefined,
    result: Pause | "answered" | null,
  ): Promise<void> {
    const outcome = result === "answered" ? { answered: true } : { pause: result ?? undefined };
    if (!this.#store.isClosed) await this.#run(key, { op: "end", lease, ...outcome });
  }

  #run(key: string, ask: object): Promise<unknown> {
    return this.#store.runScript(SCRIPT, KEY_PREFIX + key, JSON.stringify(ask));
  }
}
