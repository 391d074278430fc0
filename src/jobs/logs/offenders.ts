// The bots that ask for what the file disallows, and the commands that deal with them.

import type { Crawler } from "../../engine/crawlers/crawler.js";
import { selectorOf } from "../../engine/crawlers/select.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { commandOn } from "../../web/io/commands.js";
import { canBeChosen, isSearchEngine } from "../enforce/choice.js";
import { type AlwaysServed, Enforcement, whyNotEnforceable } from "../enforce/enforcement.js";
import { TARGET_NAMES } from "../enforce/targets/targets.js";
import { detached } from "../traffic/bounded.js";
import { isRefused } from "./refusals.js";
import type { Judgement, NoCommandBecause } from "./report.js";
import type { LogRequest } from "./request.js";
import { isoTime } from "./time.js";

/** One bot's disallowed requests. */
export class Disobedience {
  requests = 0;
  served = 0;
  last = 0;
  /** The first request that was not for something that everyone may have. */
  sample: { header: string; path: string } | undefined;
  readonly #alwaysServed: AlwaysServed;

  constructor(alwaysServed: AlwaysServed) {
    this.#alwaysServed = alwaysServed;
  }

  add(request: LogRequest): void {
    this.last = Math.max(this.last, request.time);
    this.requests++;
    if (!isRefused(request)) this.served++;
    if (this.sample === undefined && !this.#alwaysServed.has(request.path!, request.host))
      this.sample = { header: detached(request.userAgent!), path: detached(request.path!) };
  }
}

export type Offender = { crawler: Crawler; disobedience: Disobedience };

/** `formats` are those of the logs, which may show the server. */
export function disobeying(
  offenders: readonly Offender[],
  file: RobotsFile,
  formats: ReadonlySet<string>,
): Judgement["disobeying"] {
  // A format that is particular to a server or a host starts with its name. Most others are nginx's.
  const server =
    TARGET_NAMES.find((name) => [...formats].some((each) => each.toLowerCase().startsWith(name))) ??
    "nginx";
  const alsoBots = offenders
    .map(({ crawler }) => crawler)
    .filter(canBeChosen)
    .map(({ name }) => selectorOf(name));
  const enforcement = whyNotEnforceable(file) ? undefined : new Enforcement(file, { alsoBots });
  const obstacleFor = ({
    crawler,
    disobedience: { sample },
  }: Offender): NoCommandBecause | null => {
    if (isSearchEngine(crawler)) return "search-engine";
    if (enforcement === undefined) return "no-file";
    if (sample === undefined) return "always-served";
    const found = enforcement.crawlerOf(sample.header);
    const isFound = found?.name.toLowerCase() === crawler.name.toLowerCase();
    return isFound && enforcement.refusingLine(found, sample.path) ? null : "no-name";
  };
  return offenders.map((offender) => {
    const { crawler, disobedience } = offender;
    const noCommandBecause = obstacleFor(offender);
    const options = ["--for", server, "--also-bot", selectorOf(crawler.name)];
    return {
      bot: crawler.name,
      requests: disobedience.requests,
      served: disobedience.served,
      last: isoTime(disobedience.last),
      command: noCommandBecause ? null : commandOn(file.label, "enforce", options),
      noCommandBecause,
    };
  });
}
