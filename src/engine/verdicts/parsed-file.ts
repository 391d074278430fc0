import type { AgentRules } from "../core/agent-rules.js";
import { remember } from "../core/collections.js";
import { DIALECTS } from "../core/dialect.js";
import { choiceKey } from "../core/group-choice.js";
import { robotsFor } from "../core/parse.js";
import type { Robots } from "../core/robots.js";
import { LineScanner } from "../core/scanner.js";
import { readSource } from "../core/source-text.js";
import type { AgentOptions, DialectName, Outcome, RobotsInput } from "../core/types.js";
import type { Crawler } from "../crawlers/crawler.js";
import { type ForeignFormat, foreignFormat } from "../document/foreign-format.js";

export type Origin = {
  /** The file's path or URL, as reports name it. */
  label: string;
  outcome?: Outcome;
  /** Why there is no file: `HTTP 404`. */
  detail?: string;
  /** The site answered, but neither with a file nor with word that it has none. */
  refused?: boolean;
};

/** One robots.txt, as each crawler reads it. It is all that the guard needs of a file. */
export class ParsedFile {
  readonly label: string;
  readonly outcome: Outcome;
  readonly detail: string;
  readonly text: string;
  readonly truncated: boolean;
  readonly foreignFormat: ForeignFormat | null;
  readonly #byDialect = new Map<DialectName, Robots>();
  readonly #byCrawler = new Map<Crawler, AgentRules>();
  readonly #byGroups = new Map<string, AgentRules>();

  constructor(input: RobotsInput, origin: Origin = { label: "robots.txt" }) {
    const source = readSource(input);
    this.label = origin.label;
    this.outcome = origin.outcome ?? "parsed";
    this.detail = origin.detail ?? "";
    this.text = source.text;
    this.truncated = source.truncated;
    this.foreignFormat = foreignFormat(source.opening);
  }

  /** Whether the file has lines beside blank ones and comments, and none is a robots.txt line. */
  get saysNothing(): boolean {
    const scanner = new LineScanner(this.text, DIALECTS.rfc9309);
    let hasText = false;
    while (scanner.next()) {
      if (scanner.key !== null) return false;
      hasText ||= scanner.form !== "blank";
    }
    return hasText;
  }

  robots(dialect: DialectName = "rfc9309"): Robots {
    return remember(this.#byDialect, dialect, () =>
      robotsFor(this.outcome, this.text, { dialect }),
    );
  }

  rulesFor(crawler: Crawler): AgentRules {
    return remember(this.#byCrawler, crawler, () => {
      const { dialect, tokens } = crawler;
      const crawlsOn = this.outcome === "unreachable" && crawler.crawlsWhenUnreachable === true;
      const robots = crawlsOn ? robotsFor("unavailable", "", { dialect }) : this.robots(dialect);
      return robots.forAgent(tokens, agentOptionsOf(crawler));
    });
  }

  /** Whether a group has the crawler's own name, so that it falls back to no other. */
  names(crawler: Crawler): boolean {
    return this.rulesFor(crawler).group?.toLowerCase() === crawler.tokens[0]!.toLowerCase();
  }

  /**
   * One object for all crawlers that follow the same rules, so that they need be asked only once.
   * Its verdicts hold for each of them; its group and Crawl-delay may be another's.
   */
  sharedRulesFor(crawler: Crawler): AgentRules {
    const rules = this.rulesFor(crawler);
    const groups = rules.readings.map(({ choice }) => choiceKey(choice));
    const key = [rules.reading.dialect.name, rules.outcome, ...groups].join(" ");
    return remember(this.#byGroups, key, () => rules);
  }
}

function agentOptionsOf(crawler: Crawler): AgentOptions {
  return { ignoreStarGroup: crawler.ignoresStarGroup, firstGroupOnly: crawler.readsFirstGroupOnly };
}
