import { groupBy, remember } from "../../engine/core/collections.js";
import type { CatalogueCrawler } from "../../engine/crawlers/crawler.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { NameCounts } from "../traffic/bounded.js";
import { mostFirst, RequestJudge } from "./judge.js";
import { asksForRobots, isRefused } from "./refusals.js";
import type { LogReport, Visits } from "./report.js";
import { type LogRequest, withoutAddresses } from "./request.js";
import { isoTime } from "./time.js";
import type { Timeline } from "./timeline.js";

const MOST_SECTIONS = 5;
/** A few hundred sections for each crawler. */
const MAX_SIZE_OF_SECTIONS = 30_000;
const REDIRECTS = [301, 302, 303, 307, 308];
const SECTION = /^\/[^/?;]{1,60}\//;

/** One crawler's requests so far. */
class Counts {
  requests = 0;
  refused = 0;
  bytes = 0;
  verified = 0;
  first = Number.POSITIVE_INFINITY;
  last = Number.NEGATIVE_INFINITY;
  robotsFetched = Number.NEGATIVE_INFINITY;
  robotsRedirected = Number.NEGATIVE_INFINITY;
  readonly robotsRefused = {
    requests: 0,
    statuses: new Set<number>(),
    last: Number.NEGATIVE_INFINITY,
  };
  readonly sections = new NameCounts(MAX_SIZE_OF_SECTIONS);
  readonly statuses = new Map<number, number>();
  /** An object, so that it can name a series of the timeline. */
  readonly disallowed = { requests: 0 };

  add(request: LogRequest): void {
    const { time, path, status, bytes } = request;
    this.requests++;
    this.bytes += bytes ?? 0;
    this.first = Math.min(this.first, time);
    this.last = Math.max(this.last, time);
    const wasRefused = isRefused(request);
    if (wasRefused) this.refused++;
    if (!asksForRobots(request)) {
      if (path !== null && !wasRefused) this.sections.count(SECTION.exec(path)?.[0] ?? "/");
    } else if (wasRefused) {
      this.robotsRefused.requests++;
      this.robotsRefused.statuses.add(status);
      this.robotsRefused.last = Math.max(this.robotsRefused.last, time);
    } else if (!REDIRECTS.includes(status)) this.robotsFetched = Math.max(this.robotsFetched, time);
    else this.robotsRedirected = Math.max(this.robotsRedirected, time);
    const code = Number.isInteger(status) && status > 0 && status < 1000 ? status : 0;
    this.statuses.set(code, (this.statuses.get(code) ?? 0) + 1);
  }
}

/** Counts the requests of the catalogue's crawlers, and judges them if there is a file. */
export class CrawlerTally {
  readonly judge: RequestJudge | null;
  readonly #counts = new Map<CatalogueCrawler, Counts>();
  readonly #timeline: Timeline<object>;

  constructor(file: RobotsFile | null, timeline: Timeline<object>) {
    this.judge = file && new RequestJudge(file);
    this.#timeline = timeline;
  }

  /** Says whether the file disallows the request. */
  add(crawler: CatalogueCrawler, request: LogRequest, isVerified = false): boolean {
    const counts = remember(this.#counts, crawler, () => new Counts());
    counts.add(request);
    if (isVerified) counts.verified++;
    this.#timeline.count(counts, request.time);
    if (this.judge?.allows(crawler, request) !== false) return false;
    counts.disallowed.requests++;
    this.#timeline.count(counts.disallowed, request.time);
    return true;
  }

  /** The crawlers whose last try for robots.txt was refused. */
  get refusedRobots(): LogReport["refusedRobots"] {
    const refused = [...this.#counts]
      .filter(([, { robotsRefused, robotsFetched }]) => robotsRefused.last > robotsFetched)
      .map(([{ name }, { robotsRefused, robotsFetched }]) => ({
        bot: name,
        requests: robotsRefused.requests,
        statuses: [...robotsRefused.statuses].sort((a, b) => a - b),
        last: isoTime(robotsRefused.last),
        readEarlier: Number.isFinite(robotsFetched),
      }));
    return mostFirst(refused);
  }

  totals(wereVerified: boolean): Pick<LogReport, "crawlers" | "categories"> {
    const crawlers = [...this.#counts].map(([{ name, category, operator, mayIgnore }, counts]) => ({
      bot: name,
      category,
      ...this.#visits([counts], wereVerified),
      operator,
      mayIgnore,
      sections: counts.sections
        .top(MOST_SECTIONS)
        .map(([path, requests]) => ({ path: withoutAddresses(path), requests })),
      overTime: {
        requests: this.#timeline.countsOf(counts),
        disallowed: this.#timeline.countsOf(counts.disallowed),
      },
    }));
    const categories = [...groupBy(this.#counts, ([{ category }]) => category)].map(
      ([category, members]) => ({
        category,
        ...this.#visits(
          members.map(([, counts]) => counts),
          wereVerified,
        ),
      }),
    );
    return { crawlers: mostFirst(crawlers), categories: mostFirst(categories) };
  }

  #visits(all: readonly Counts[], wereVerified: boolean): Visits {
    const sum = (amountOf: (counts: Counts) => number): number =>
      all.reduce((total, counts) => total + amountOf(counts), 0);
    const codes = new Set(all.flatMap(({ statuses }) => [...statuses.keys()]));
    // A redirect may lead to another host's file, unless a refusal follows it here.
    const fetched = Math.max(
      ...all.flatMap(({ robotsFetched, robotsRedirected, robotsRefused }) =>
        robotsRefused.requests > 0 ? robotsFetched : [robotsFetched, robotsRedirected],
      ),
    );
    return {
      requests: sum(({ requests }) => requests),
      refused: sum(({ refused }) => refused),
      bytes: sum(({ bytes }) => bytes),
      disallowed: this.judge && sum(({ disallowed }) => disallowed.requests),
      verified: wereVerified ? sum(({ verified }) => verified) : null,
      first: isoTime(Math.min(...all.map(({ first }) => first))),
      last: isoTime(Math.max(...all.map(({ last }) => last))),
      robotsFetched: Number.isFinite(fetched) ? isoTime(fetched) : null,
      statuses: Object.fromEntries(
        [...codes].map((code) => [code, sum(({ statuses }) => statuses.get(code) ?? 0)]),
      ),
    };
  }
}
