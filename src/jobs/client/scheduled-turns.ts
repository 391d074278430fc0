import { remember } from "../../engine/core/collections.js";
import { NO_ANSWER, type RequestResult, resultOfPage } from "./back-off.js";
import type { Fetcher } from "./fetcher.js";
import { type GivenHeaders, headOf } from "./given-headers.js";
import { unref } from "./heartbeat.js";
import type { ClientSettings } from "./options.js";
import type { Pacer, Turn } from "./pacer.js";
import { publicError, RobotsError } from "./robots-error.js";

/** A turn that has expired waits this long for its report. */
const LATE_REPORT_MS = 10 * 60 * 1000;

export type TurnAnswer =
  | {
      granted: true;
      /** Says how the request went, and ends this turn. Leave out the response if there was none. */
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
  /** True where a report that may have been its own was put down to an earlier turn. */
  mayBeReported: boolean;
};

/** The turns of a caller who has a scheduler of their own, and makes the requests themselves. */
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
      const { turn } = await this.#fetcher.permitFor(url, access, 0, signal);
      const { end } = this.#awaitReport(url, turn);
      const report = async (response?: ReportedResponse) => end(this.#resultOf(response));
      // The method is hidden, so that the answer can still be compared and sent as plain data.
      return Object.defineProperty({ granted: true, report }, "report", { enumerable: false });
    } catch (error) {
      if (error instanceof RobotsError && error.code === "later")
        return { granted: false, retryAt: error.retryAt! };
      throw publicError(error, url);
    }
  }

  /** Takes the report to be of the oldest turn for that URL, or else of the oldest at its origin. */
  report({ origin, href }: URL, response: ReportedResponse | undefined): Promise<void> {
    const result = this.#resultOf(response);
    const all = [...(this.#unreported.get(origin) ?? [])];
    const forUrl = all.filter((turn) => turn.href === href);
    const [oldest, next] = forUrl.length > 0 ? forUrl : all;
    if (next !== undefined) next.mayBeReported = true;
    return oldest?.end(result) ?? this.#pacer.report(origin, result);
  }

  #awaitReport({ origin, href }: URL, turn: Turn): Unreported {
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
      ended ??= hasExpired ? this.#pacer.report(origin, result) : turn.end(result);
      return ended;
    };
    let timer = unref(setTimeout(expire, this.#settings.pageTimeoutMs));
    const unreported = { href, end, mayBeReported: false };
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
