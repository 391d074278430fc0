// The bots that ask for what the file disallows, and the commands that deal with them.

import type { Crawler } from "../../engine/crawlers/crawler.js";
import { selectorOf } from "../../engine/crawlers/select.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { commandOn } from "../../web/io/commands.js";
import { canBeChosen, isSearchEngine } from "../enforce/choice.js";
import { type AlwaysServed, Enforcement, whyNotEnforceable } from "../enforce/enforcement.js";
import { TARGET_NAMES, TARGETS } from "../enforce/targets/targets.js";
import { detached } from "../traffic/bounded.js";
import { isRefused } from "./refusals.js";
import type { Judgement, NoCommandBecause } from "./report.js";
import type { LogRequest } from "./request.js";

/** One bot's disallowed requests. */
export class Disobedience {
  requests = 0;
  served = 0;
  /** The first request that was not for something that everyone may have. */
  sample: { header: string; path: string } | undefined;
  readonly #alwaysServed: AlwaysServed;

  constructor(alwaysServed: AlwaysServed) {
    this.#alwaysServed = alwaysServed;
  }

  add(request: LogRequest): void {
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
  // Most servers write nginx's format, so the first target is the guess where no other shows.
  const server =
    TARGET_NAMES.find((name) => formats.has(TARGETS[name].logFormat ?? "")) ?? TARGET_NAMES[0]!;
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
      command: noCommandBecause ? null : commandOn(file.label, "enforce", options),
      noCommandBecause,
    };
  });
}
