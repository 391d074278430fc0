import slotOf from "cluster-key-slot";
import { remember } from "../../engine/core/collections.js";

/** The part of Keyv that the client uses. */
export type Store = {
  get(key: string): unknown;
  set(key: string, value: unknown, ttlMs: number): unknown;
  delete(key: string): unknown;
  on?(event: "error", listener: (error: unknown) => void): unknown;
};

/** The part of @keyv/redis that the client uses. A Keyv keeps it as `store`. */
type RedisAdapter = {
  namespace?: string;
  createKeyPrefix(key: string, namespace?: string): string;
  getClient(): Promise<unknown>;
  client: {
    isOpen: boolean;
    /** On a cluster, who holds each slot of keys. It is empty until a node has told. */
    slots?: readonly ({ master: { address: string } } | undefined)[];
    eval(script: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>;
  };
};

type StoreSettings = {
  storeTimeoutMs: number;
  onStoreError?: (error: unknown) => void;
  now: () => number;
};

/** Who hears a store's `error` events, and whether one has come since the last good call. */
type Watch = { listeners: Set<StoreSettings["onStoreError"]>; isLost: boolean };

/** How a server has been failing. A cluster counts each node apart, and any other store is one server. */
type ServerFailures = { failures: number; skippedSince: number | null };

/** Many clients may share a store, and Keyv warns if each of them listens. */
const watches = new WeakMap<Store, Watch>();

const WHOLE_STORE = "";
const SKIP_MS = 10_000;
/** A time-out is counted in steps, so that a stall of this process is not blamed on the store. */
const TIMEOUT_STEPS = 5;
/** Keyv also rejects at one damaged entry, which is no reason to skip the store. */
const FAILURES_BEFORE_SKIPPING = 5;

/** A store whose calls neither reject nor hang, and are skipped for a while once their server is down. */
export class GuardedStore implements Store {
  readonly #store: Store;
  readonly #options: StoreSettings;
  readonly #redis: RedisAdapter | null;
  #connecting: Promise<unknown> | undefined;
  readonly #watch: Watch;
  #hasWarned = false;
  /** By the names that `#serverOf` and `#serverOfEntry` give. */
  readonly #failing = new Map<string, ServerFailures>();

  constructor(store: Store, options: StoreSettings) {
    this.#store = store;
    this.#options = options;
    const adapter = (store as { store?: Partial<RedisAdapter> }).store;
    const isRedis =
      typeof adapter?.getClient === "function" && typeof adapter.client?.eval === "function";
    this.#redis = isRedis ? (adapter as RedisAdapter) : null;
    this.#watch = watchOf(store);
    this.#watch.listeners.add(options.onStoreError);
  }

  /** Says once that turns are not shared, since a fleet would otherwise never know. */
  warnUnlessRedis(): void {
    if (this.isRedis || this.#hasWarned) return;
    this.#hasWarned = true;
    const message =
      "This store shares robots.txt files but not turns, so each process paces itself. To share turns, use a Keyv on @keyv/redis.";
    notify(
      this.#options.onStoreError,
      Object.assign(new Error(message), { code: "turns-not-shared" }),
    );
  }

  /** Whether `runScript` can be used. */
  get isRedis(): boolean {
    return this.#redis !== null;
  }

  /** Keyv would open a connection that its owner has closed, and the process would never end. */
  get isClosed(): boolean {
    return this.#connecting !== undefined && this.#redis?.client.isOpen === false;
  }

  /** Runs a Lua script on one key in the store's namespace. */
  runScript(script: string, key: string, argument: string): Promise<unknown> {
    const redis = this.#redis!;
    const keys = [redis.createKeyPrefix(key, redis.namespace)];
    return this.#attempt(this.#serverOf(key), () =>
      redis.client.eval(script, { keys, arguments: [argument] }),
    );
  }

  get(key: string): Promise<unknown> {
    return this.#attempt(this.#serverOfEntry(key), () => this.#store.get(key));
  }

  set(key: string, value: unknown, ttlMs: number): Promise<unknown> {
    return this.#attempt(this.#serverOfEntry(key), () => this.#store.set(key, value, ttlMs));
  }

  delete(key: string): Promise<unknown> {
    return this.#attempt(this.#serverOfEntry(key), () => this.#store.delete(key));
  }

  /** The node of a cluster that holds a key of the adapter's. */
  #serverOf(key: string): string {
    const redis = this.#redis;
    const slot = redis?.client.slots?.[slotOf(redis.createKeyPrefix(key, redis.namespace))];
    return slot?.master.address ?? WHOLE_STORE;
  }

  /**
   * The same for a key of Keyv's, to which Keyv 5 may add a prefix of its own. Keyv 6 may wait for
   * other nodes too, so its failures are counted apart, and never stop a sound node's scripts.
   */
  #serverOfEntry(key: string): string {
    const { useKeyPrefix, namespace } = this.#store as {
      useKeyPrefix?: boolean;
      namespace?: string;
    };
    const server = this.#serverOf(useKeyPrefix && namespace ? `${namespace}:${key}` : key);
    return server === WHOLE_STORE ? server : `entries at ${server}`;
  }

  async #attempt(server: string, call: () => unknown): Promise<unknown> {
    if (!this.#admitsCall(server)) return undefined;
    const { storeTimeoutMs, now } = this.#options;
    let timer: ReturnType<typeof setInterval> | undefined;
    let isLate = false;
    const deadline = new Promise<never>((_resolve, reject) => {
      let steps = 0;
      timer = setInterval(() => {
        if (++steps < TIMEOUT_STEPS) return;
        isLate = true;
        reject(new Error(`The store gave no answer within ${storeTimeoutMs} ms.`));
      }, storeTimeoutMs / TIMEOUT_STEPS);
    });
    try {
      const connecting = this.#connect();
      // A cluster with a dead node never finishes connecting, but serves once it knows its nodes.
      const ready = server === WHOLE_STORE ? connecting : Promise.resolve();
      const answer = ready.then(() => isLate || call());
      const result = await Promise.race([answer, deadline]);
      if (!this.isClosed) this.#watch.isLost = false;
      this.#failing.delete(server);
      return result;
    } catch (error) {
      const failing = remember(this.#failing, server, () => ({ failures: 0, skippedSince: null }));
      if (++failing.failures >= FAILURES_BEFORE_SKIPPING || isLate) failing.skippedSince = now();
      notify(this.#options.onStoreError, error);
      return undefined;
    } finally {
      clearInterval(timer);
    }
  }

  /** A cluster fails the calls that are made while it connects, so they all wait for that once. */
  #connect(): Promise<unknown> {
    // A connection that has given up is opened again, unlike one that its owner has closed.
    if (this.#watch.isLost && this.isClosed) this.#connecting = undefined;
    this.#connecting ??= Promise.resolve(this.#redis?.getClient()).catch(() => {
      this.#watch.isLost = true;
    });
    return this.#connecting;
  }

  /** After a time of skipping the server, one call tries it while the others go on without it. */
  #admitsCall(server: string): boolean {
    const failing = this.#failing.get(server);
    if (failing === undefined || failing.skippedSince === null) return true;
    const now = this.#options.now();
    if (now >= failing.skippedSince && now < failing.skippedSince + SKIP_MS) return false;
    failing.skippedSince = now;
    return true;
  }
}

function watchOf(store: Store): Watch {
  const known = watches.get(store);
  if (known !== undefined) return known;
  const watch: Watch = { listeners: new Set(), isLost: false };
  watches.set(store, watch);
  // With no listener, Keyv 6 throws a lost connection's error where nothing can catch it.
  store.on?.("error", (error) => {
    watch.isLost = true;
    for (const listener of watch.listeners) notify(listener, error);
  });
  return watch;
}

/** A listener that throws or rejects must fail no question. */
function notify(listener: StoreSettings["onStoreError"], error: unknown): void {
  (async () => listener?.(error))().catch(() => {});
}
