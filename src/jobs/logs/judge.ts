// Holds crawlers' requests against a robots.txt.

import type { AgentRules } from "../../engine/core/agent-rules.js";
import { groupBy, remember } from "../../engine/core/collections.js";
import { ruleText } from "../../engine/core/keys.js";
import type { Rule } from "../../engine/core/types.js";
import { type CatalogueCrawler, isAiCrawler } from "../../engine/crawlers/crawler.js";
import { clip } from "../../engine/diagnostics/wording.js";
import { check } from "../../engine/verdicts/check.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { commandOn } from "../../web/io/commands.js";
import { AlwaysServed } from "../enforce/enforcement.js";
import { detached } from "../traffic/bounded.js";
import { Disobedience, type Offender } from "./offenders.js";
import { RequestTimes } from "./pace.js";
import { asksForRobots, isRefused } from "./refusals.js";
import type { DisallowedByRule, Judgement } from "./report.js";
import { type LogRequest, shownPath } from "./request.js";
import { isoTime } from "./time.js";

const MOST_SAMPLES = 3;
const LONGEST_SAMPLE = 300;

type CrawlerRecord = {
  rules: AgentRules;
  allowed: number;
  disobedience: Disobedience;
  refused: { requests: number; statuses: Set<number>; samples: Set<string> };
  /** These leave out the requests for robots.txt. */
  pace: RequestTimes;
  allowedPages: number;
};

type RuleRecord = {
  rule: Rule;
  crawlers: Map<CatalogueCrawler, { requests: number; path: string }>;
  samples: Set<string>;
  last: { time: number; bot: string; url: string };
};

export class RequestJudge {
  readonly #file: RobotsFile;
  readonly #crawlers = new Map<CatalogueCrawler, CrawlerRecord>();
  readonly #rules = new Map<number, RuleRecord>();

  constructor(file: RobotsFile) {
    this.#file = file;
  }

  /** Takes note of a request, and says whether the file allows it. */
  allows(crawler: CatalogueCrawler, request: LogRequest): boolean {
    const { path, status, time } = request;
    if (path === null) return true;
    const record = remember(this.#crawlers, crawler, () => newRecord(this.#file, crawler));
    const allowed = record.rules.isAllowed(path);
    const isPage = !asksForRobots(request);
    if (isPage) record.pace.add(time);
    if (!allowed) {
      record.disobedience.add(request);
      this.#noteDisallowed(record.rules.explain(path).rule!, crawler, request);
      return false;
    }
    record.allowed++;
    if (isPage) record.allowedPages++;
    if (isRefused(request)) {
      record.refused.requests++;
      record.refused.statuses.add(status);
      addSample(record.refused.samples, request);
    }
    return true;
  }

  get offenders(): Offender[] {
    return [...this.#crawlers]
      .filter(([, { disobedience }]) => disobedience.requests > 0)
      .map(([crawler, { disobedience }]) => ({ crawler, disobedience }));
  }

  judgement(): Omit<Judgement, "modified" | "unmatchedRules" | "disobeying" | "excused"> {
    const records = [...this.#crawlers];
    const tooFast = records.flatMap(([{ name, crawlDelay, mayIgnore }, { pace }]) =>
      pace.tooFast(name, crawlDelay === "ignored" || mayIgnore),
    );
    const refused = records
      .filter(([, record]) => record.refused.requests > 0)
      .map(([{ name }, { allowed, refused }]) => ({
        bot: name,
        requests: refused.requests,
        of: allowed,
        statuses: [...refused.statuses].sort((a, b) => a - b),
        samples: [...refused.samples],
      }));
    return {
      source: this.#file.label,
      disallowed: mostFirst([...this.#rules.values()].map((record) => this.#byRule(record))),
      tooFast,
      refused: mostFirst(refused),
      unblockedAi: this.#unblockedAi(),
    };
  }

  #noteDisallowed(rule: Rule, crawler: CatalogueCrawler, request: LogRequest): void {
    const latest = (): RuleRecord["last"] => ({
      time: request.time,
      bot: crawler.name,
      url: sampleOf(request, rule),
    });
    const record = remember(this.#rules, rule.line, () => ({
      rule,
      crawlers: new Map(),
      samples: new Set<string>(),
      last: latest(),
    }));
    remember(record.crawlers, crawler, () => ({ requests: 0, path: detached(request.path!) }))
      .requests++;
    addSample(record.samples, request, rule);
    if (request.time > record.last.time) record.last = latest();
  }

  #byRule({ rule, crawlers, samples, last }: RuleRecord): DisallowedByRule {
    const shares = [...crawlers].map(([{ name, mayIgnore }, { requests }]) => ({
      bot: name,
      requests,
      mayIgnore,
    }));
    const notes = [...crawlers].flatMap(([crawler, { path }]) => {
      // The report tells of exemptions and of Crawl-delay in places of their own.
      const reported = { ...crawler.reported, mayIgnore: undefined, crawlDelayFromStar: undefined };
      const plain = { ...crawler, mayIgnore: false, crawlDelay: undefined, reported };
      return check(this.#file, plain, path).notes;
    });
    return {
      line: rule.line,
      rule: ruleText(rule),
      requests: shares.reduce((sum, { requests }) => sum + requests, 0),
      crawlers: mostFirst(shares),
      samples: [...samples],
      last: { ...last, time: isoTime(last.time) },
      notes: [...new Set(notes)],
    };
  }

  #unblockedAi(): Judgement["unblockedAi"] {
    const unblocked = [...this.#crawlers]
      .filter(([crawler]) => isAiCrawler(crawler))
      .filter(([, { allowedPages, rules }]) => allowedPages > 0 || rules.isAllowed("/"))
      .sort(([, a], [, b]) => b.allowed - a.allowed)
      .map(([crawler]) => crawler);
    return [...groupBy(unblocked, ({ category }) => category)].map(([category, crawlers]) => ({
      category,
      bots: crawlers.map(({ name }) => name),
      mayIgnore: crawlers.filter(({ mayIgnore }) => mayIgnore).map(({ name }) => name),
      command: commandOn(
        this.#file.label,
        "block",
        crawlers.flatMap(({ name }) => ["-b", name]),
        { writes: true },
      ),
    }));
  }
}

function newRecord(file: RobotsFile, crawler: CatalogueCrawler): CrawlerRecord {
  const rules = file.rulesFor(crawler);
  return {
    rules,
    allowed: 0,
    disobedience: new Disobedience(new AlwaysServed(file)),
    refused: { requests: 0, statuses: new Set(), samples: new Set() },
    pace: new RequestTimes(rules.crawlDelay ?? 0),
    allowedPages: 0,
  };
}

function sampleOf(request: LogRequest, rule?: Rule): string {
  return clip(shownPath(request, rule && [rule.pattern]), LONGEST_SAMPLE);
}

function addSample(samples: Set<string>, request: LogRequest, rule?: Rule): void {
  if (samples.size < MOST_SAMPLES) samples.add(sampleOf(request, rule));
}

export function mostFirst<Item extends { requests: number }>(items: Item[]): Item[] {
  return items.sort((a, b) => b.requests - a.requests);
}
