import { remember } from "../../engine/core/collections.js";
import { NO_ANSWER, type RequestResult, resultOfPage } from "./back-off.js";
import { callOf, type FetchInit } from "./fetch-options.js";
import type { Fetcher, Permit } from "./fetcher.js";
import { type GivenHeaders, headOf } from "./given-headers.js";
import { unref } from "./heartbeat.js";
import type { ClientSettings } from "./options.js";
import type { Pacer, Turn } from "./pacer.js";
import { politeFetch } from "./polite-fetch.js";
import { publicError, RobotsError } from "./robots-error.js";

/** A turn that has expired waits this long for its report. */
const LATE_REPORT_MS = 10 * 60 * 1000;

export type TurnAnswer =
  | {
      granted: true;
      /** Makes this turn's one request, as `client.fetch` does, and ends the turn. A redirect is given back. */
      fetch(init?: FetchInit): Promise<Response>;
      /** Says how a request of your own went, and ends this turn. Leave out the response if there was none. */
      report(response?: ReportedResponse): Promise<void>;
    }
  /** `retryAt` is in milliseconds since the epoch. */
  | { granted: false; retryAt: number };

/** A Response, or the status and the headers that another HTTP library gives. */
export type ReportedResponse = { status: number; headers?: GivenHeaders };

/** A granted turn whose report has not come. */
type Unreported = {
  href: string;
  end(result: RequestResult): Promise<void>;
  /** Hands the turn over to a request of the client's, which will end it. Throws if it has been used. */
  claim(): "held" | "expired";
  /** True where a report that may have been its own was put down to an earlier turn. */
  mayBeReported: boolean;
};

/** The turns of a caller who has a scheduler of their own. */
export class ScheduledTurns {
  readonly #settings: ClientSettings;
  readonly #fetcher: Fetcher;
  readonly #pacer: Pacer;
  /** By origin, oldest first. Expired turns stay, so that a late report ends nobody else's. */
  readonly #unreported = new Map<string, Set<Unreported>>();

  constructor(settings: ClientSettings, fetcher: Fetcher, pacer: Pacer) {
    this.#settings = settings;
    this.#fetcher = fetcher;
    this.#pacer = pacer;
  }

  async tryTurn(url: URL, signal: AbortSignal | undefined): Promise<TurnAnswer> {
    try {
      const access = { guard: this.#settings.guard, isNamed: true };
      const permit = await this.#fetcher.permitFor(url, access, { maxWaitMs: 0, signal });
      const { end, claim } = this.#awaitReport(url, permit.turn);
      const report = async (response?: ReportedResponse) => end(this.#resultOf(response));
      const fetch = async (init?: FetchInit) =>
        this.#fetch(url, claim() === "held" ? permit : null, init ?? {});
      // The methods are hidden, so that the answer can still be compared and sent as plain data.
      const hidden = { enumerable: false };
      return Object.defineProperties(
        { granted: true, fetch, report },
        { fetch: hidden, report: hidden },
      );
    } catch (error) {
      if (error instanceof RobotsError && error.code === "later")
        return { granted: false, retryAt: error.retryAt! };
      throw publicError(error, url);
    }
  }

  /** Where the turn has expired, or the origin has been paused since, the request waits for another. */
  async #fetch(url: URL, granted: Permit | null, init: FetchInit): Promise<Response> {
    let unused = granted;
    try {
      if (init.redirect === "follow")
        throw new TypeError(
          "turn.fetch cannot follow a redirect, whose target needs a turn of its own. Put the target in your queue, or use client.fetch.",
        );
      const call = await callOf(url, { ...init, redirect: init.redirect ?? "manual" });
      call.options.schedule = async (_url, wait) => {
        const permit = unused;
        const isPaused = this.#pacer.knownPause(this.#settings.paceKeyOf(url)) !== null;
        unused = null;
        if (permit !== null && !isPaused) return permit;
        await permit?.turn.end(null);
        return wait();
      };
      return await politeFetch(this.#fetcher, this.#settings, call);
    } finally {
      await unused?.turn.end(null);
    }
  }

  /** Takes the report to be of the oldest turn for that URL, or else of the oldest at its origin. */
  report(url: URL, response: ReportedResponse | undefined): Promise<void> {
    const { origin, href } = url;
    const result = this.#resultOf(response);
    const all = [...(this.#unreported.get(origin) ?? [])];
    const forUrl = all.filter((turn) => turn.href === href);
    const [oldest, next] = forUrl.length > 0 ? forUrl : all;
    if (next !== undefined) next.mayBeReported = true;
    return oldest?.end(result) ?? this.#pacer.report(this.#settings.paceKeyOf(url), result);
  }

  #awaitReport(url: URL, turn: Turn): Unreported {
    const { origin, href } = url;
    const atOrigin = remember(this.#unreported, origin, () => new Set());
    let hasExpired = false;
    let ended: Promise<void> | undefined;
    const forget = (): void => {
      clearTimeout(timer);
      if (atOrigin.delete(unreported) && atOrigin.size === 0) this.#unreported.delete(origin);
    };
    const expire = (): void => {
      hasExpired = true;
      turn.end(null);
      // Otherwise one report that never comes would leave each later turn to expire, for good.
      if (unreported.mayBeReported) forget();
      else timer = unref(setTimeout(forget, LATE_REPORT_MS));
    };
    const end = (result: RequestResult): Promise<void> => {
      forget();
      ended ??= hasExpired
        ? this.#pacer.report(this.#settings.paceKeyOf(url), result)
        : turn.end(result);
      return ended;
    };
    const claim = (): "held" | "expired" => {
      if (ended !== undefined)
        throw new TypeError("This turn is over. Ask tryTurn for another for each request.");
      forget();
      ended = Promise.resolve();
      return hasExpired ? "expired" : "held";
    };
    let timer = unref(setTimeout(expire, this.#settings.pageTimeoutMs));
    const unreported = { href, end, claim, mayBeReported: false };
    atOrigin.add(unreported);
    return unreported;
  }

  #resultOf(response: ReportedResponse | undefined): RequestResult {
    if (response === undefined) return NO_ANSWER;
    if (typeof response?.status !== "number")
      throw new TypeError(
        "Pass report a Response, or { status, headers }, or nothing if the request failed.",
      );
    const { headers } = headOf(response.headers);
    return resultOfPage({ status: response.status, headers }, this.#settings.now());
  }
}
