// The usage preferences that a site serves outside robots.txt, and where they contradict it.

import { plainPathOf } from "../../engine/analysis/index.js";
import { groupBy, remember } from "../../engine/core/collections.js";
import { readUsageValue, USAGE_NAMES, type Usage } from "../../engine/core/usage.js";
import type { UsageStatement } from "../../engine/core/usage-rules.js";
import { crawlerWithToken } from "../../engine/crawlers/catalogue.js";
import { type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { everyone } from "../../engine/crawlers/select.js";
import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import { clip } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { statedUsage, usageWords } from "../../engine/verdicts/usage.js";
import { linesOf } from "../../web/http/transport.js";
import { Unread } from "../../web/http/unread.js";
import { type RobotsTag, usageRulesIn } from "../../web/page/robots-tags.js";
import { atLine, type Findings } from "./findings.js";
import type { LiveSite } from "./live-site.js";
import type { OriginRules } from "./origin-rules.js";
import { MAX_TAGS } from "./page/markup.js";
import { addresses, type ReadPage } from "./page/read-page.js";
import { readTdmRules, TDMREP_PATH, type TdmRule, tdmRuleFor } from "./tdmrep.js";

/** What one header, tag or rule says. Where it says nothing, `hint` tells how to write it. */
type Statement = {
  source: string;
  usage: Usage;
  hint?: string;
  /** Set where it is for one crawler alone. */
  agent?: string | null;
  /** The crawler that follows it where robots.txt says otherwise, in lower case. */
  beatsRobotsTxtFor?: string;
  caveat?: string;
};

/** How many of tdmrep.json's rules, and of robots.txt's lines, are tried against the other file. */
const MOST_PATTERNS = 200;

const USAGE_HEADERS = [
  ["content-usage", "Content-Usage", "train-ai=n"],
  ["content-signal", "Content-Signal", "ai-train=no"],
] as const;

export class UsageCheck {
  readonly #site: LiveSite;
  readonly #findings: Findings;
  readonly #tdmRules = new Map<string, Promise<TdmRule[]>>();
  readonly #readers = new Map<OriginRules, Crawler[][]>();

  constructor(site: LiveSite, findings: Findings) {
    this.#site = site;
    this.#findings = findings;
  }

  /** Compares tdmrep.json with robots.txt, on a URL for each rule of either. */
  async checkFiles(originRules: OriginRules): Promise<void> {
    const { home } = this.#site;
    const rules = await this.#tdmRulesOf(home.origin);
    if (rules.length === 0) return;
    const tried = rules.slice(0, MOST_PATTERNS);
    for (const rule of tried)
      this.#findings.add(served(statementOf(rule)), home.origin + TDMREP_PATH);
    const stated = statedUsage(originRules.file, this.#readersOf(originRules).flat());
    for (const { pattern } of [...tried, ...stated.slice(0, MOST_PATTERNS)]) {
      const url = new URL(home.origin + (plainPathOf(pattern) ?? "/"));
      const rule = tdmRuleFor(rules, url);
      if (rule !== undefined) this.#compareWithRobots(url, [statementOf(rule)], originRules);
    }
  }

  async checkPage(page: ReadPage): Promise<void> {
    const url = page.hops.at(-1)!;
    const originRules = await this.#site.originRules(url);
    if (page.unread !== null || originRules instanceof Unread) return;
    const own = statementsOn(page);
    for (const statement of own) this.#findings.add(served(statement), url.href);
    const rule = tdmRuleFor(await this.#tdmRulesOf(url.origin), url);
    const all = rule === undefined ? own : [statementOf(rule), ...own];
    this.#compareWithRobots(url, all, originRules);
    for (const [at, one] of all.entries()) {
      for (const other of all.slice(at + 1))
        for (const problem of conflicts(one, other)) this.#findings.add(problem, url.href);
    }
  }

  #compareWithRobots(url: URL, statements: readonly Statement[], originRules: OriginRules): void {
    if (statements.length === 0) return;
    const { file } = originRules;
    const rulings = this.#readersOf(originRules).flatMap((crawlers) =>
      rulingsFor(file, crawlers[0]!, url).map((ruling) => ({ ...ruling, crawlers })),
    );
    for (const alike of groupBy(rulings, ({ line, name }) => `${line} ${name}`).values()) {
      const { line, name, value } = alike[0]!;
      const readers = alike.flatMap((ruling) => ruling.crawlers);
      const inFile = { source: "robots.txt", usage: { [name]: value } };
      for (const statement of statements) {
        const { agent = null, beatsRobotsTxtFor } = statement;
        const told = readers.filter((crawler) => addresses({ agent }, crawler));
        const followsPage = ({ name }: Crawler): boolean =>
          name.toLowerCase() === beatsRobotsTxtFor;
        for (const [isSettled, same] of groupBy(told, followsPage)) {
          const crawlers = namesOf(same);
          for (const problem of conflicts(inFile, statement, isSettled ? same[0] : undefined))
            this.#findings.add(atLine(file, line, { ...problem, crawlers }), url.href);
        }
      }
    }
  }

  /** Preferences are not for search engines alone, so by default they are read for everyone. */
  #readersOf(originRules: OriginRules): Crawler[][] {
    const { file, chosen } = originRules;
    return remember(this.#readers, originRules, () => {
      const byLines = groupBy(
        chosen ?? everyone([file.robots()]),
        (each) => file.rulesFor(each).usageRules,
      );
      return [...byLines.values()].flatMap((alike) => [
        ...groupBy(alike, (each) => file.rulesFor(each).matcher).values(),
      ]);
    });
  }

  #tdmRulesOf(origin: string): Promise<TdmRule[]> {
    return remember(this.#tdmRules, origin, () => readTdmRules(this.#site, origin, this.#findings));
  }
}

/** The lines of robots.txt that hold for a crawler on a URL. */
function rulingsFor(file: RobotsFile, crawler: Crawler, url: URL): UsageStatement[] {
  const rules = file.rulesFor(crawler);
  const usage = rules.usage(url);
  return rules.usageStatements(url).filter(({ name, value }) => usage[name] === value);
}

function statementsOn({ reply, markup, tags }: ReadPage): Statement[] {
  const headers = USAGE_HEADERS.flatMap(([key, name, example]) => {
    const value = reply.headers.get(key);
    if (value === null) return [];
    const { usage } = readUsageValue(key, value);
    return {
      source: `the header "${name}: ${clip(value, 120)}"`,
      usage,
      hint: `${name}: ${example}`,
    };
  });
  const reservation = (source: string, value: string): Statement => ({
    source,
    usage: value === "0" || value === "1" ? miningUsage(value === "1") : {},
    hint: "1 or 0",
  });
  return [
    ...headers,
    ...[...new Set(linesOf(reply, "tdm-reservation").map((line) => clip(line.trim(), 40)))].map(
      (value) => reservation(`the header "tdm-reservation: ${value}"`, value),
    ),
    ...markup.reservations.map((value) =>
      reservation(`<meta name="tdm-reservation" content="${clip(value, 40)}">`, value),
    ),
    ...[...new Map(tags.map((tag) => [`${tag.agent} ${tag.source}`, tag])).values()]
      .flatMap(statementsIn)
      .slice(0, MAX_TAGS),
  ];
}

function statementsIn({ agent, rules, source }: RobotsTag): Statement[] {
  return usageRulesIn(rules)
    .filter(({ onlyFor }) => onlyFor === undefined || agent === null || agent === onlyFor)
    .map(({ onlyFor, ...rule }) =>
      onlyFor === undefined
        ? { ...rule, agent, source }
        : {
            ...rule,
            agent: onlyFor,
            source: `${source} (as ${crawlerWithToken(onlyFor)!.name} reads it)`,
          },
    );
}

function statementOf({ pattern, isReserved }: TdmRule): Statement {
  return { source: `tdmrep.json's rule for ${clip(pattern, 120)}`, usage: miningUsage(isReserved) };
}

/** Training is a kind of mining, so a reservation refuses it, and a waiver permits it. */
function miningUsage(isReserved: boolean): Usage {
  return { "ai-train": isReserved ? "no" : "yes" };
}

function served({ source, usage, hint, caveat }: Statement): Diagnostic {
  const words = usageWords(usage);
  if (words !== "") {
    const message = `The site says ${words} by ${source}. ${caveat ? `${caveat} ` : ""}There is nothing to do if that is meant.`;
    return { code: "usage-served", severity: "info", message };
  }
  const message = `Crawlers read no preference from ${source}. Write it like this: ${hint}.`;
  return { code: "usage-miswritten", severity: "warning", message };
}

/** `followsOther` is a crawler that is known to settle the conflict, so that the owner may mean it. */
function conflicts(one: Statement, other: Statement, followsOther?: Crawler): Diagnostic[] {
  if (one.agent && other.agent && one.agent !== other.agent) return [];
  return USAGE_NAMES.flatMap((name) => {
    const [first, second] = [one.usage[name], other.usage[name]];
    if (first === undefined || second === undefined || first === second) return [];
    const advice = followsOther
      ? `${followsOther.name} is reported to follow the page, so there is nothing to do if that is meant.`
      : "A crawler may read only one of them, so make them agree.";
    const message = `For ${name}, ${one.source} says ${first}, but ${other.source} says ${second}. ${advice}`;
    return { code: "usage-conflict", severity: followsOther ? "info" : "warning", message };
  });
}
