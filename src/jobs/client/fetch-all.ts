import { checkedLimit, checkNames, describeValue, urlText } from "../../engine/core/arguments.js";
import { onAbort } from "../../web/http/deadline.js";
import type { FailureCode } from "../../web/http/unread.js";
import { pageUrl } from "./fetch-options.js";
import type { Fetcher, RequestOptions } from "./fetcher.js";
import type { ClientSettings } from "./options.js";
import { politeFetch } from "./polite-fetch.js";
import { Queue } from "./queue.js";
import type { RobotsError } from "./robots-error.js";
import { SiteQueues, type Ticket } from "./site-queues.js";
import { type Slot, Slots } from "./slots.js";

const DEFAULT_CONCURRENCY = 100;
/** The input is read no further while so many URLs have yet to be given back. */
const MAX_READ_AHEAD = 100_000;
/** A refused URL needs no I/O, so a long run of them would keep timers and sockets waiting. */
const RESULTS_BETWEEN_YIELDS = 500;

export type FetchAllOptions = {
  /** The most requests in flight, counting the results that you have yet to take. Default: 100. */
  concurrency?: number;
  /** Aborting ends every request, and rejects the loop with the signal's reason. */
  signal?: AbortSignal;
};

/** A URL as it was given, with its whole response or with what `client.fetch` would have thrown. */
export type FetchResult = { url: string } & (
  | { response: Response; error?: undefined }
  | { response?: undefined; error: RobotsError | (TypeError & { code?: FailureCode }) }
);

export type FetchAllResults = AsyncGenerator<FetchResult, void> & {
  /** Adds a URL, such as a link on a page. It throws once the loop has ended. */
  add(url: string | URL): void;
};

type Urls = Iterable<string | URL> | AsyncIterable<string | URL>;

export function fetchAll(
  fetcher: Fetcher,
  settings: ClientSettings,
  urls: Urls,
  options: FetchAllOptions,
): FetchAllResults {
  if (typeof urls !== "object" || !(Symbol.iterator in Object(urls) || isAsync(Object(urls))))
    throw new TypeError(`Pass fetchAll a list or an iterable of URLs, not ${describeValue(urls)}.`);
  checkNames("fetchAll", options, ["concurrency", "signal"]);
  const concurrency = checkedLimit("concurrency", options.concurrency ?? DEFAULT_CONCURRENCY, 1);
  const crawl = new Crawl(fetcher, settings);
  const add = (url: string | URL): void => crawl.add(url);
  return Object.assign(crawl.results(urls, concurrency, options.signal), { add });
}

function isAsync(urls: Urls): urls is AsyncIterable<string | URL> {
  return Symbol.asyncIterator in urls;
}

/**
 * One call of `fetchAll`. A URL waits in its site's queue and then for its turn, with no slot. It
 * holds one from its request until the consumer takes its result, so a slow consumer stops the crawl.
 */
class Crawl {
  readonly #fetcher: Fetcher;
  readonly #settings: ClientSettings;
  readonly #queues: SiteQueues;
  readonly #slots = new Slots(() => this.#wakeReader());
  readonly #stop = new AbortController();
  readonly #running = new Set<Promise<void>>();
  readonly #finished = new Queue<{ result: FetchResult; slot: Slot }>();
  /** How many URLs have been read or added, and not yet given back. */
  #pending = 0;
  #input: "open" | "ended" | { error: unknown } = "open";
  #wakeReader = (): void => {};
  #wakeConsumer = (): void => {};

  constructor(fetcher: Fetcher, settings: ClientSettings) {
    this.#fetcher = fetcher;
    this.#settings = settings;
    this.#queues = new SiteQueues(settings.maxRequestsPerOrigin, (url, ticket) => {
      const running = this.#fetch(url, ticket).then(() => void this.#running.delete(running));
      this.#running.add(running);
    });
  }

  add(given: string | URL): void {
    if (this.#stop.signal.aborted) throw this.#stop.signal.reason;
    const url = urlText(given);
    this.#pending++;
    this.#queues.add(this.#keyOf(url), url);
  }

  async *results(
    urls: Urls,
    concurrency: number,
    signal: AbortSignal | undefined,
  ): AsyncGenerator<FetchResult, void> {
    signal?.throwIfAborted();
    const input = isAsync(urls) ? urls[Symbol.asyncIterator]() : urls[Symbol.iterator]();
    const stopListening = onAbort(signal, (reason) => this.#end(reason));
    try {
      this.#slots.add(concurrency);
      this.#read(input);
      for (let count = 1; ; count++) {
        if (count % RESULTS_BETWEEN_YIELDS === 0)
          await new Promise((resolve) => setTimeout(resolve));
        const result = await this.#nextResult();
        if (result === null) return;
        yield result;
      }
    } finally {
      stopListening();
      this.#end(new TypeError("This fetchAll has ended. Add URLs before its loop ends."));
      // An input that is waiting for its next URL may never finish closing, so that is not awaited.
      if (this.#input !== "ended") (async () => input.return?.())().catch(() => {});
      await Promise.all(this.#running);
    }
  }

  /** Null at the end. An input that threw is reported last, so that no URL before it is lost. */
  async #nextResult(): Promise<FetchResult | null> {
    for (;;) {
      this.#stop.signal.throwIfAborted();
      const next = this.#finished.shift();
      if (next !== undefined) {
        this.#pending--;
        next.slot.release();
        return next.result;
      }
      if (this.#pending === 0 && this.#input === "ended") return null;
      if (this.#pending === 0 && typeof this.#input === "object") throw this.#input.error;
      await new Promise<void>((resolve) => {
        this.#wakeConsumer = resolve;
      });
    }
  }

  /** Reads on only while a slot has no other use. It never rejects. */
  async #read(input: Iterator<string | URL> | AsyncIterator<string | URL>): Promise<void> {
    try {
      while (this.#input === "open" && !this.#stop.signal.aborted) {
        if (this.#slots.hasFree && !this.#queues.isFull && this.#pending < MAX_READ_AHEAD) {
          const { done, value } = await input.next();
          if (done) this.#input = "ended";
          else this.add(value);
        } else
          await new Promise<void>((resolve) => {
            this.#wakeReader = resolve;
          });
      }
    } catch (error) {
      this.#input = { error };
    }
    this.#wakeConsumer();
  }

  /** A URL that has no key is queued all the same, and its result then has the error. */
  #keyOf(url: string): string {
    try {
      return this.#settings.paceKeyOf(pageUrl(url));
    } catch {
      return "";
    }
  }

  /** It never rejects. */
  async #fetch(url: string, ticket: Ticket): Promise<void> {
    const slot = this.#slots.newSlot();
    const { signal } = this.#stop;
    let isFirstRequest = true;
    const schedule: RequestOptions["schedule"] = async (target, wait) => {
      if (!isFirstRequest) {
        const key = this.#settings.paceKeyOf(target);
        slot.release();
        await ticket.moveTo(key);
        await slot.take();
      }
      isFirstRequest = false;
      signal.throwIfAborted();
      const permit = await wait(slot);
      ticket.stopAsking();
      return permit;
    };
    let result: FetchResult;
    try {
      await slot.take();
      const named = pageUrl(url);
      const response = await politeFetch(this.#fetcher, this.#settings, {
        url: named,
        method: "GET",
        headers: {},
        body: null,
        redirect: "follow",
        integrity: null,
        // A body that the consumer had to wait for would let one slow site hold up all the others.
        isBuffered: true,
        options: { named, signal, schedule },
      });
      result = { url, response };
    } catch (error) {
      result = { url, error: error as RobotsError };
    }
    ticket.finish();
    this.#finished.push({ result, slot });
    this.#wakeConsumer();
  }

  #end(reason: unknown): void {
    this.#queues.close();
    this.#stop.abort(reason);
    // All who wait for a slot get one, and then see that the crawl has ended.
    this.#slots.add(Number.POSITIVE_INFINITY);
    this.#wakeConsumer();
  }
}
