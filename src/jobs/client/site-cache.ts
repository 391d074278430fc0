import { LRUCache } from "lru-cache";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { robotsFor } from "../../engine/core/parse.js";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import type { Robots } from "../../engine/core/robots.js";
import { type Download, download } from "../../web/http/download.js";
import { type RequestHeaders, withoutCredentials } from "../../web/http/headers.js";
import { type AddressRule, checkHost, PrivateAddress } from "../../web/http/private-host.js";
import { TimedOut } from "../../web/http/unread.js";
import { backOffMs, type Failure, retryAfterMs } from "./back-off.js";
import { type CacheEntry, entryFrom, footprintOf, validatorsOf } from "./cache-entry.js";
import { freshForMs } from "./freshness.js";
import { Heartbeat } from "./heartbeat.js";
import type { ClientSettings } from "./options.js";
import type { Pacer, Turn } from "./pacer.js";
import type { GuardedStore } from "./store.js";
import { readEntry, writeEntry } from "./stored-entry.js";

/** When something may be used without asking the site, and when to ask it in the background. */
type Lifetime = { from: number; renewAt: number; until: number };

/** Why the last fetch of a robots.txt failed, and when the next may be made. */
type Outage = Failure & { retryAt: number };

/** What is known of one origin. */
export type Site = Lifetime & {
  origin: string;
  robots: Robots;
  /** The client's own agent's view of `robots`. */
  rules: AgentRules;
  /** The last good answer, however old. */
  entry: CacheEntry | null;
  outage: Outage | null;
  /** True where the client's credentials were kept back, so that with them the file may differ. */
  isAnonymous: boolean;
};

/** How the client came to an origin. One that the caller did not name gets no credentials. */
export type OriginAccess = { guard: AddressRule | null; isNamed: boolean };

/** One look for an origin's robots.txt. */
type Lookup = Pick<Site, "origin" | "isAnonymous"> & Pick<OriginAccess, "guard">;

/** Fetches of a robots.txt take turns of their own, so that one worker fetches it for all. */
const fetchKey = (origin: string): string => `${origin}/robots.txt`;
const ONE_AT_A_TIME = { origin: "", delayMs: 0, concurrency: 1 };
/** While another worker fetches a file, the store is asked for it this often. */
const STORE_POLL_MS = 100;

/** Finds an origin's robots.txt in memory, else in the store, else at the site. */
export class SiteCache {
  readonly #settings: ClientSettings;
  readonly #store: GuardedStore | null;
  readonly #pacer: Pacer;
  readonly #memory: LRUCache<string, Site>;
  readonly #refreshing = new Map<string, { site: Promise<Site>; heartbeat: Heartbeat }>();
  /** Null where the client has no credentials to keep back. */
  readonly #anonymousHeaders: RequestHeaders | null;
  readonly #unreachable: Robots;

  constructor(settings: ClientSettings, store: GuardedStore | null, pacer: Pacer) {
    const { maxMemoryBytes, parsing } = settings;
    this.#settings = settings;
    this.#store = store;
    this.#pacer = pacer;
    const harmless = withoutCredentials(settings.headers);
    const hasCredentials = Object.keys(settings.headers).some((name) => !(name in harmless));
    this.#anonymousHeaders = hasCredentials ? harmless : null;
    this.#unreachable = robotsFor("unreachable", "", parsing);
    this.#memory = new LRUCache({
      maxSize: maxMemoryBytes,
      // A file too large for the cache would otherwise be fetched for every question.
      sizeCalculation: ({ origin, entry }) => Math.min(footprintOf(origin, entry), maxMemoryBytes),
    });
  }

  /** The site, if memory can answer for it now. One that will soon be stale is renewed meanwhile. */
  current(origin: string, access: OriginAccess): Site | undefined {
    const site = this.#memory.get(origin);
    const now = this.#settings.now();
    if (site === undefined || !isFresh(site, now) || !serves(site, access)) return undefined;
    if (now >= site.renewAt) {
      site.renewAt = site.until;
      // A mistake that rejects here will reject again for a caller, once the site is stale.
      this.#refreshOnce(origin, access).catch(() => {});
    }
    return site;
  }

  /** It rejects with `PrivateAddress` where the guard bars the URL's origin. */
  async load(url: URL, access: OriginAccess): Promise<Site> {
    const { origin } = url;
    checkHost(url, access.guard);
    // A refresh that another caller began is of no use if it had a stricter guard, or kept credentials back.
    for (;;) {
      try {
        const site = this.current(origin, access) ?? (await this.#refreshOnce(origin, access));
        if (site !== null && serves(site, access)) return site;
      } catch (error) {
        if (!(error instanceof PrivateAddress)) throw error;
        if (error.guard === access.guard) throw new PrivateAddress(url, error.address, error.guard);
      }
    }
  }

  /** Whether the site's copy was past its time at that moment, and served for want of a newer one. */
  wasStale({ entry, outage }: Site, time: number): boolean {
    return entry !== null && outage !== null && !isFresh(this.#lifetimeOf(entry), time);
  }

  /** All who ask while an origin is being refreshed share that one refresh. Null if it is lost. */
  #refreshOnce(origin: string, { guard, isNamed }: OriginAccess): Promise<Site | null> {
    const running = this.#refreshing.get(origin);
    if (running?.heartbeat.isAlive) return running.heartbeat.whileAlive(running.site);
    const wasNamed = isNamed || this.#memory.peek(origin)?.isAnonymous === false;
    const isAnonymous = this.#anonymousHeaders !== null && !wasNamed;
    const heartbeat = new Heartbeat();
    const site = this.#refresh({ origin, guard, isAnonymous }).finally(() => {
      heartbeat.stop();
      this.#refreshing.delete(origin);
    });
    this.#refreshing.set(origin, { site, heartbeat });
    return site;
  }

  async #refresh(lookup: Lookup): Promise<Site> {
    const { origin, isAnonymous } = lookup;
    const { now, timeoutMs } = this.#settings;
    const before = this.#memory.peek(origin);
    const own = before?.isAnonymous === isAnonymous ? before.entry : null;
    let held = own;
    const fromStore = async (): Promise<Site | null> => {
      held = newer(held, this.#store && (await readEntry(this.#store, origin, now)));
      const isNewer = held !== null && held !== own && isFresh(this.#lifetimeOf(held), now());
      return isNewer ? this.#keep(lookup, held, this.#lifetimeOf(held!), null) : null;
    };

    for (let waitedMs = 0; ; waitedMs += STORE_POLL_MS) {
      const shared = await fromStore();
      if (shared !== null) return shared;
      const turn =
        (await this.#pacer.pauseOf(this.#paceKeyOf(origin))) ??
        (await this.#pacer.tryTake(fetchKey(origin), ONE_AT_A_TIME));
      if (turn.state === "taken") {
        try {
          // Another worker may have finished between the first look and this turn.
          const justShared = this.#store?.isRedis ? await fromStore() : null;
          return justShared ?? (await this.#fetch(lookup, held, turn));
        } finally {
          await turn.end(null);
        }
      }
      if (turn.state === "paused")
        return this.#keepThroughOutage(lookup, held, turn.failure, turn.waitMs);
      if (waitedMs > 2 * timeoutMs)
        return this.#keepThroughOutage(
          lookup,
          held,
          { cause: "other workers are still fetching it" },
          STORE_POLL_MS,
        );
      await new Promise((resolve) => setTimeout(resolve, STORE_POLL_MS));
    }
  }

  async #fetch(lookup: Lookup, held: CacheEntry | null, turn: Turn): Promise<Site> {
    const { origin, guard, isAnonymous } = lookup;
    const { fetch, network, timeoutMs, headersFor, now } = this.#settings;
    const headers = isAnonymous ? this.#anonymousHeaders! : this.#settings.headers;
    const answer = await download(
      origin,
      { headers, fetch, timeoutMs },
      { validators: validatorsOf(held), guard, network, headersFor },
    );
    const { failure } = answer;
    // Unlike a redirect to a private address, this is no outage of the site.
    if (
      failure instanceof PrivateAddress &&
      failure.guard === guard &&
      failure.url.origin === origin
    )
      throw failure;
    const entry = entryFrom(answer, held, now());
    if (typeof entry === "string") return this.#fail(lookup, held, turn, answer, entry);
    const site = this.#keep(lookup, entry, this.#lifetimeOf(entry), null);
    // This is awaited, so that a process that exits after its answer has still shared the file.
    if (this.#store !== null && !isAnonymous) await writeEntry(this.#store, origin, entry);
    await turn.end("answered");
    return site;
  }

  async #fail(
    lookup: Lookup,
    held: CacheEntry | null,
    turn: Turn,
    { response, failure }: Download,
    cause: string,
  ): Promise<Site> {
    const { origin } = lookup;
    const askedMs = response === null ? 0 : retryAfterMs(response, this.#settings.now(), "robots");
    // A site that says when to come back means its pages too.
    if (askedMs > 0)
      await this.#pacer.report(this.#paceKeyOf(origin), { cause, pauseMs: () => askedMs });
    const code = failure?.code;
    await turn.end({
      cause,
      code,
      isLocal: failure?.isProxied,
      pauseMs: (failures) => Math.max(backOffMs(failures), askedMs),
    });
    const waitMs = this.#pacer.knownPause(fetchKey(origin))?.waitMs ?? 0;
    return this.#keepThroughOutage(
      lookup,
      held,
      { cause, code },
      waitMs,
      failure instanceof TimedOut,
    );
  }

  #paceKeyOf(origin: string): string {
    return this.#settings.paceKeyOf(new URL(ROBOTS_PATH, origin));
  }

  #keepThroughOutage(
    lookup: Lookup,
    held: CacheEntry | null,
    failure: Failure,
    waitMs: number,
    didHang = false,
  ): Site {
    const now = this.#settings.now();
    const retryAt = now + waitMs;
    // A site that hangs is tried again in the background, so that its old copy holds nobody up.
    const graceMs = didHang && held !== null ? 2 * this.#settings.timeoutMs : 0;
    const lifetime = held === null ? null : this.#lifetimeOf(held);
    const until = Math.max(
      retryAt + graceMs,
      lifetime !== null && isFresh(lifetime, now) ? lifetime.until : 0,
    );
    return this.#keep(
      lookup,
      held,
      { from: now, renewAt: retryAt, until },
      { ...failure, retryAt },
    );
  }

  #keep(lookup: Lookup, entry: CacheEntry | null, lifetime: Lifetime, outage: Outage | null): Site {
    const { origin, isAnonymous } = lookup;
    const robots = this.#robotsOf(entry, this.#memory.peek(origin));
    const rules = robots.forAgent(this.#settings.agent);
    const { from, renewAt, until } = lifetime;
    const site = { origin, robots, rules, entry, outage, isAnonymous, from, renewAt, until };
    this.#memory.set(origin, site);
    return site;
  }

  #robotsOf(entry: CacheEntry | null, before: Site | undefined): Robots {
    if (entry === null) return this.#unreachable;
    if (before?.entry?.body === entry.body) return before.robots;
    return robotsFor(entry.outcome, entry.body, this.#settings.parsing);
  }

  /** Renewal starts early enough to outlast a time-out, but only in the last fifth of the lifetime. */
  #lifetimeOf(entry: CacheEntry): Lifetime {
    const { minFreshMs, timeoutMs } = this.#settings;
    const lengthMs = Math.max(freshForMs(entry), minFreshMs);
    const earlyMs = Math.min(Math.max(lengthMs / 100, 2 * timeoutMs), lengthMs / 5);
    const from = entry.fetchedAt;
    return {
      from,
      renewAt: from + Math.max(lengthMs - earlyMs, minFreshMs),
      until: from + lengthMs,
    };
  }
}

function serves({ isAnonymous }: Site, { isNamed }: OriginAccess): boolean {
  return !(isAnonymous && isNamed);
}

/** A clock that is set back ends a lifetime, where it could otherwise stretch it without limit. */
function isFresh({ from, until }: Lifetime, now: number): boolean {
  return from <= now && now < until;
}

function newer(ours: CacheEntry | null, theirs: CacheEntry | null): CacheEntry | null {
  if (ours === null || theirs === null) return ours ?? theirs;
  return theirs.fetchedAt > ours.fetchedAt ? theirs : ours;
}
