// Counts some senders' requests by the parameters of their queries, in bounded memory.

import { parameterName } from "../../../engine/analysis/index.js";
import { DistinctSample, Heaviest, LONGEST_KEPT } from "../../traffic/bounded.js";

/** A URL with its parameters taken apart. The values of a name that is repeated are joined by commas. */
export type QueryUrl = { path: string; values: Map<string, string> };

export type ParameterCounts = {
  /** The requests that carry the parameter. */
  weight: number;
  /** The number of the latest, so that a name which is repeated in a URL counts once. */
  lastRequest: number;
  paths: DistinctSample;
  /** The requests of each bot. */
  bots: Map<string, number>;
};

/** Several hundred names, each with several hundred paths and bots. */
const MAX_SIZE_OF_NAMES = 50_000;
const MAX_SIZE_OF_PATHS = 100_000;
const MOST_BOTS = 300;
/** Parameters are compared in pairs, which would take long for a scanner's URL with hundreds. */
const MOST_PARAMETERS = 50;

/**
 * Gives each name as the URL spells it, and where its value starts and ends. The URL must have a
 * query. A part with no `=` is no parameter, since no pattern would close it.
 */
function forEachParameter(
  url: string,
  visit: (spelling: string, start: number, end: number) => void,
): void {
  let start = url.indexOf("?") + 1;
  for (let part = 0; part < MOST_PARAMETERS && start > 0; part++) {
    const equals = url.indexOf("=", start);
    if (equals < 0) return;
    const next = url.indexOf("&", start);
    const end = next < 0 ? url.length : next;
    if (equals < end) visit(url.slice(start, equals), equals + 1, end);
    start = next + 1;
  }
}

export function queryUrlOf(url: string): QueryUrl {
  const values = new Map<string, string>();
  forEachParameter(url, (spelling, start, end) => {
    const name = parameterName(spelling);
    if (name === undefined) return;
    const [earlier, value] = [values.get(name), url.slice(start, end)];
    values.set(name, earlier === undefined ? value : `${earlier},${value}`);
  });
  return { path: url.slice(0, url.indexOf("?")), values };
}

export class QueryTally {
  /** All requests, with or without a query. */
  requests = 0;
  readonly parameters = new Heaviest<ParameterCounts>(MAX_SIZE_OF_NAMES);
  readonly urls = new DistinctSample();

  /** The URL must have a query. Its request must have been counted in `requests`. */
  add(whole: string, bot?: string): void {
    const url = whole.slice(0, LONGEST_KEPT);
    const mark = url.indexOf("?");
    if (mark < 0) return;
    const mayBeNew = this.urls.add(url);
    forEachParameter(url, (spelling) => {
      const counts = this.parameters.get(spelling) ?? this.#countsOf(spelling);
      if (counts === undefined || counts.lastRequest === this.requests) return;
      counts.lastRequest = this.requests;
      counts.weight++;
      if (mayBeNew || counts.weight === 1) counts.paths.add(url.slice(0, mark));
      if (bot === undefined) return;
      const earlier = counts.bots.get(bot);
      if (earlier !== undefined || counts.bots.size < MOST_BOTS)
        counts.bots.set(bot, (earlier ?? 0) + 1);
    });
  }

  #countsOf(spelling: string): ParameterCounts | undefined {
    const name = parameterName(spelling);
    if (name === undefined) return undefined;
    return (
      this.parameters.get(name) ??
      this.parameters.add(name, {
        weight: 0,
        lastRequest: 0,
        paths: new DistinctSample(MAX_SIZE_OF_PATHS),
        bots: new Map(),
      })
    );
  }
}
