// Finds the query parameters that make many URLs of few pages, and says which are safe to close.

import { parameterPatterns } from "../../../engine/analysis/index.js";
import type { Crawler } from "../../../engine/crawlers/crawler.js";
import { EVERYONE } from "../../../engine/crawlers/select.js";
import type { RobotsFile } from "../../../engine/verdicts/robots-file.js";
import { commandOn } from "../../../web/io/commands.js";
import { NameCounts } from "../../traffic/bounded.js";
import { searchEngineOf } from "../referrals.js";
import type { LogReport, NoTrapCommandBecause, TrapSize } from "../report.js";
import { isAsset, type LogRequest, withoutAddresses } from "../request.js";
import { ParameterRoles } from "./parameter-roles.js";
import { QueryTally, queryUrlOf } from "./query-tally.js";

/** A trap takes this share of the requests, for so many URLs in all and so many for each page. */
const LEAST_SHARE = 0.05;
const LEAST_URLS = 20;
const LEAST_URLS_FOR_A_PAGE = 5;
/** People use filters too. They make a small part of browsers' requests, and ask for the same URLs. */
const LEAST_SHARE_OF_BROWSERS = 0.2;
const LEAST_URLS_OF_BROWSERS = 50;
const MOST_COMPARED = 50;

type Context = { file: RobotsFile | null; lastTime: number; hasReferers: boolean };

export class TrapFinder {
  readonly #browsers = new QueryTally();
  /** By parameter, the visits from search engines, and the requests for what pages load. */
  readonly #searchVisits = new NameCounts();
  readonly #resources = new NameCounts();

  seeBrowser(request: LogRequest): void {
    this.#browsers.requests++;
    if (!request.hasQuery) return;
    const path = request.path!;
    if (isAsset(path)) {
      this.#countResource(request);
      return;
    }
    this.#browsers.add(path);
    if (searchEngineOf(request) === undefined) return;
    for (const name of queryUrlOf(path).values.keys()) this.#searchVisits.count(name);
  }

  /** A crawler that renders a page gives it as the Referer of all that the page loads. */
  seeCrawler({ rendersPages }: Crawler, request: LogRequest): void {
    if (!request.hasQuery) return;
    if ((rendersPages && request.referer) || isAsset(request.path!)) this.#countResource(request);
  }

  find(crawlers: QueryTally, context: Context): Pick<LogReport, "traps" | "browserTraps"> {
    const { file, lastTime, hasReferers } = context;
    const [roles, browserRoles] = [crawlers, this.#browsers].map(
      ({ urls }) => new ParameterRoles(urls.texts.map(queryUrlOf), lastTime),
    ) as [ParameterRoles, ParameterRoles];

    const obstacleTo = (name: string): NoTrapCommandBecause | null => {
      if (this.#searchVisits.get(name)) return "search-visits";
      if (this.#resources.get(name)) return "page-resource";
      if (file !== null && allowsByName(file, name)) return "allowed-by-name";
      const role = roles.roleOf(name);
      if (role === "paging") return "paging";
      const hidesPages = roles.hidesPages(name, browserRoles);
      // A count that was forgotten may have been one of visits.
      const isKnown = this.#searchVisits.isExact && this.#resources.isExact;
      return role === "filter" && !hidesPages && isKnown ? null : "may-be-pages";
    };
    const traps = trapsIn(crawlers, roles, (name) => obstacleTo(name) === null).map((size) => {
      const { parameter } = size;
      const noCommandBecause = obstacleTo(parameter);
      const bots = [...crawlers.parameters.get(parameter)!.bots].sort(([, a], [, b]) => b - a);
      return {
        ...size,
        bots: bots.map(([bot]) => bot),
        searchVisits: hasReferers ? (this.#searchVisits.get(parameter)?.weight ?? 0) : null,
        command: noCommandBecause ? null : commandFor(parameter, file),
        noCommandBecause,
      };
    });

    const isFilter = (name: string): boolean => browserRoles.roleOf(name) === "filter";
    const browserTraps = trapsIn(this.#browsers, browserRoles, isFilter).filter(
      ({ parameter, share, urls, requests }) =>
        isFilter(parameter) &&
        share >= LEAST_SHARE_OF_BROWSERS &&
        urls >= Math.max(LEAST_URLS_OF_BROWSERS, requests / 2),
    );
    return { traps, browserTraps };
  }

  #countResource({ path, status }: LogRequest): void {
    if (status >= 400) return;
    for (const name of queryUrlOf(path!).values.keys()) this.#resources.count(name);
  }
}

/** The costliest first. A parameter that never comes without another is told with that one. */
function trapsIn(
  tally: QueryTally,
  roles: ParameterRoles,
  canClose: (name: string) => boolean,
): TrapSize[] {
  const sizes = tally.parameters
    .sorted()
    .slice(0, MOST_COMPARED)
    .map(([parameter, { weight: requests, paths }]): TrapSize => {
      const urls = Math.min(requests, roles.urlsWith(parameter).length * tally.urls.scale);
      return {
        parameter,
        alongWith: [],
        requests,
        share: requests / tally.requests,
        urls,
        paths: paths.texts.length * paths.scale,
        isEstimate: tally.urls.scale > 1 || paths.scale > 1,
      };
    })
    .filter(
      ({ parameter, share, urls, paths }) =>
        share >= LEAST_SHARE &&
        urls >= Math.max(LEAST_URLS, paths * LEAST_URLS_FOR_A_PAGE) &&
        withoutAddresses(parameter) === parameter,
    );
  const closable = new Set(sizes.map(({ parameter }) => parameter).filter(canClose));
  const rank = ({ parameter }: TrapSize): number => Number(closable.has(parameter));
  const alwaysHas = (one: TrapSize, other: TrapSize): boolean =>
    roles.urlsWith(one.parameter).every(({ values }) => values.has(other.parameter));
  const traps: TrapSize[] = [];
  for (const size of sizes.sort((a, b) => b.requests - a.requests || rank(b) - rank(a))) {
    const host = traps.find(
      (trap) =>
        alwaysHas(size, trap) &&
        (closable.has(trap.parameter) || (!closable.has(size.parameter) && alwaysHas(trap, size))),
    );
    if (host === undefined) traps.push(size);
    else host.alongWith.push(size.parameter);
  }
  return traps;
}

/** Whether an Allow spells the parameter out, so that the owner has decided to keep it open. */
function allowsByName(file: RobotsFile, name: string): boolean {
  const spellings = parameterPatterns(name).map((pattern) => pattern.slice("/*".length));
  return file
    .robots()
    .groups.flatMap(({ rules }) => rules)
    .filter(({ type }) => type === "allow")
    .some(({ pattern }) => spellings.some((each) => pattern.replaceAll("*", "&").includes(each)));
}

function commandFor(parameter: string, file: RobotsFile | null): string {
  const options = ["-b", EVERYONE, "--parameter", parameter];
  return commandOn(file?.label ?? "robots.txt", "block", options, { writes: true });
}
