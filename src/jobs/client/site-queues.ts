import { remember } from "../../engine/core/collections.js";
import { Queue } from "./queue.js";

/** A started URL takes some kilobytes, where one in a queue takes only its text. */
const MAX_STARTED = 10_000;

/** The URLs that share one key's turns. */
type SiteQueue = {
  key: string;
  urls: Queue<string>;
  /** Started URLs that a redirect has led here. They go first. */
  redirects: Queue<() => void>;
  /** How many started URLs are waiting for a turn here, or using one. */
  active: number;
  /** Only one URL asks for a turn at a time, so that no other spends its `maxWaitMs` behind it. */
  isAsking: boolean;
};

/** A started URL's place at its site. It begins at the front, free to ask for a turn. */
export type Ticket = {
  /** Lets the site's next URL ask, if the site has room for another request. */
  stopAsking(): void;
  /** Resolves when the URL is at the front of this key's queue. */
  moveTo(key: string): Promise<void>;
  finish(): void;
};

/** Keeps a queue of URLs for each site, and starts each URL when it gets to the front. */
export class SiteQueues {
  readonly #byKey = new Map<string, SiteQueue>();
  /** The queues whose next URL is held back by `MAX_STARTED` alone. */
  readonly #heldBack = new Set<SiteQueue>();
  readonly #maxPerSite: number;
  readonly #start: (url: string, ticket: Ticket) => void;
  #started = 0;
  #isClosed = false;

  constructor(maxPerSite: number, start: (url: string, ticket: Ticket) => void) {
    this.#maxPerSite = maxPerSite;
    this.#start = start;
  }

  /** Whether a URL of a new site would have to wait. */
  get isFull(): boolean {
    return this.#started >= MAX_STARTED;
  }

  add(key: string, url: string): void {
    const queue = this.#queueOf(key);
    queue.urls.push(url);
    this.#advance(queue);
  }

  /** Starts no more URLs. Those that have started still move on, so that they can end. */
  close(): void {
    this.#isClosed = true;
  }

  #queueOf(key: string): SiteQueue {
    return remember(this.#byKey, key, () => ({
      key,
      urls: new Queue(),
      redirects: new Queue(),
      active: 0,
      isAsking: false,
    }));
  }

  #advance(queue: SiteQueue): void {
    this.#heldBack.delete(queue);
    if (queue.isAsking || queue.active >= this.#maxPerSite) return;
    const resume = queue.redirects.shift();
    if (resume === undefined && (queue.urls.isEmpty || this.#isClosed)) {
      if (queue.active === 0) this.#byKey.delete(queue.key);
    } else if (resume === undefined && this.isFull) this.#heldBack.add(queue);
    else {
      queue.active++;
      queue.isAsking = true;
      if (resume === undefined) this.#start(queue.urls.shift()!, this.#ticketAt(queue));
      else resume();
    }
  }

  #ticketAt(first: SiteQueue): Ticket {
    let queue = first;
    let isAsking = true;
    this.#started++;
    const stopAsking = (): void => {
      if (isAsking) queue.isAsking = false;
      isAsking = false;
      this.#advance(queue);
    };
    const leave = (): void => {
      queue.active--;
      stopAsking();
    };
    return {
      stopAsking,
      moveTo: async (key) => {
        const next = this.#queueOf(key);
        const atFront = new Promise<void>((resolve) => next.redirects.push(resolve));
        leave();
        this.#advance(next);
        await atFront;
        queue = next;
        isAsking = true;
      },
      finish: () => {
        this.#started--;
        for (const waiting of this.#heldBack) {
          if (this.isFull) break;
          this.#advance(waiting);
        }
        leave();
      },
    };
  }
}
