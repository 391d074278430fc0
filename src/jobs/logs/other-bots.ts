// The bots outside the catalogue, each judged by the name that it gives itself.

import { namesIn } from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { crawlerNamed } from "../../engine/crawlers/catalogue.js";
import { tokenCrawler } from "../../engine/crawlers/select.js";
import { count } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { AlwaysServed } from "../enforce/enforcement.js";
import { Heaviest } from "../traffic/bounded.js";
import { Disobedience, type Offender } from "./offenders.js";
import { RequestTimes } from "./pace.js";
import { asksForRobots } from "./refusals.js";
import type { Judgement, LogReport } from "./report.js";
import type { LogRequest } from "./request.js";
import { addressedAs, NO_NAME, type OtherSender } from "./senders.js";

const MOST_LISTED = 1000;

type OtherBot = {
  weight: number;
  bytes: number;
  rules: AgentRules | undefined;
  /** Whether the file has a group for it, or it calls itself a bot. */
  isCrawler: boolean;
  disobedience?: Disobedience;
  pace?: RequestTimes;
};

export class OtherBots {
  readonly #bots = new Heaviest<OtherBot>();
  readonly #file: RobotsFile | null;
  readonly #alwaysServed: AlwaysServed | null;
  readonly #named;
  readonly #unnamed = tokenCrawler(STAR);

  constructor(file: RobotsFile | null) {
    this.#file = file;
    this.#alwaysServed = file && new AlwaysServed(file);
    // A group for OpenAI is meant for the crawler, and not for the SDK that sends the same name.
    const names = namesIn(file ? [file.robots()] : []).filter(
      (name) => !crawlerNamed(name)?.sharedName,
    );
    this.#named = new Map(names.map((name) => [name.toLowerCase(), tokenCrawler(name)]));
  }

  /** Says whether the file disallows the request, or gives null if the bot may be no crawler. */
  add({ name, callsItselfBot }: OtherSender, request: LogRequest): boolean | null {
    const bot = this.#bots.get(name) ?? this.#bots.add(name, this.#newBot(name));
    bot.weight++;
    bot.bytes += request.bytes ?? 0;
    bot.isCrawler ||= callsItselfBot;
    const isDisallowed = this.#judge(name, bot, request);
    return bot.isCrawler ? isDisallowed : null;
  }

  #judge(name: string, bot: OtherBot, request: LogRequest): boolean {
    const { rules } = bot;
    if (request.path === null || rules === undefined) return false;
    if (rules.crawlDelay && bot.isCrawler && name !== NO_NAME && !asksForRobots(request)) {
      bot.pace ??= new RequestTimes(rules.crawlDelay);
      bot.pace.add(request.time);
    }
    if (rules.isAllowed(request.path)) return false;
    bot.disobedience ??= new Disobedience(this.#alwaysServed!);
    bot.disobedience.add(request);
    return true;
  }

  get list(): LogReport["others"] {
    return this.#busiest.map(([agent, { weight, bytes, disobedience }]) => ({
      agent,
      requests: weight,
      bytes,
      disallowed: this.#file && (disobedience?.requests ?? 0),
    }));
  }

  get offenders(): Offender[] {
    return this.#busiest.flatMap(([name, { isCrawler, disobedience }]) =>
      isCrawler && disobedience ? { crawler: tokenCrawler(name), disobedience } : [],
    );
  }

  get excused(): Judgement["excused"] {
    return this.#busiest.flatMap(([bot, { isCrawler, disobedience }]) =>
      !isCrawler && disobedience
        ? { bot, requests: disobedience.requests, because: "not-a-crawler" }
        : [],
    );
  }

  get tooFast(): Judgement["tooFast"] {
    return this.#busiest.flatMap(([name, { pace }]) => pace?.tooFast(name, false) ?? []);
  }

  get notices(): string[] {
    if (this.#bots.sorted().length <= MOST_LISTED) return [];
    const caveat = this.#bots.isExact ? "" : ", and their counts may be too low";
    return [
      `Only the ${count(MOST_LISTED, "busiest bot")} outside the catalogue are kept${caveat}.`,
    ];
  }

  get #busiest(): [string, OtherBot][] {
    return this.#bots.sorted().slice(0, MOST_LISTED);
  }

  #newBot(name: string): OtherBot {
    const named = addressedAs(name, this.#named);
    return {
      weight: 0,
      bytes: 0,
      rules: this.#file?.rulesFor(named ?? this.#unnamed),
      isCrawler: named !== undefined,
    };
  }
}
