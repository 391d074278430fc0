import { AI_TRAINING_GROUP, rememberedNamesOf, STAR } from "./agent-names.js";
import { AgentRules } from "./agent-rules.js";
import { agentList, checkNames, checkNotSwapped, urlText } from "./arguments.js";
import { cleanUrl } from "./clean-param.js";
import { escapeStrayBytes } from "./escapes.js";
import {
  chooseGroups,
  type GroupChoice,
  groupsByName,
  haveSameGroups,
  matcherOf,
} from "./group-choice.js";
import type { Key } from "./keys.js";
import { type PrefixTree, verdictOf } from "./prefix-tree.js";
import { keepsName, type Reading, spanOf } from "./reading.js";
import { isRobotsPath, normalPathStart } from "./request-path.js";
import { idsIn } from "./rule-table.js";
import type { Agent, AgentOptions, Group, Outcome, Verdict } from "./types.js";

/** A crawler asks under a name or two. So few are found faster in a list than in a map. */
const FEW_AGENTS = 4;
/** Callers may pass any number of distinct headers, so only this many more are remembered. */
const MOST_FURTHER_AGENTS = 128;

const AGENT_OPTIONS = ["ignoreStarGroup", "firstGroupOnly", "crawlDelayFromStar"];

/** What is kept only for a caller that asks about more than a few agents. */
type AgentCache = { agents: Map<string, AgentRules>; choices: Map<string, GroupChoice> };

/** A parsed robots.txt, or the lack of one. */
export class Robots {
  /** Whether there was a file, none (all is allowed), or no answer (all is denied). */
  readonly outcome: Outcome;
  /** @internal */
  readonly reading: Reading;
  /** @internal The same file without its misspelt lines, where there are any. */
  readonly strict: Robots | null;
  /** The first few agents: each one's key, and then its rules. */
  #few: (string | AgentRules)[] = [];
  #agentCache: AgentCache | null = null;

  // The shortcut for one agent. In a crawler's queue each check is for another site, and each object
  // on the way to the tree costs a wait for memory. So all that a check needs is copied to here.
  #quickAgent = "";
  /** Undefined until the shortcut is open, and null where the agent may fetch everything. */
  #quickTree: PrefixTree | null | undefined;
  #quickText = "";
  #quickOnlyAsciiMatters = false;

  /** @internal */
  constructor(reading: Reading, outcome: Outcome, strict: Robots | null) {
    this.reading = reading;
    this.outcome = outcome;
    this.strict = strict;
  }

  get groups(): Group[] {
    const groups = new Map<number, Group>();
    for (const { value, line, group } of this.reading.entries.withKey("user-agent")) {
      if (!groups.has(group)) {
        const rules = this.reading.table.rules(idsIn([spanOf(this.reading, group)]));
        groups.set(group, { agents: [], line, rules });
      }
      groups.get(group)!.agents.push(escapeStrayBytes(value));
    }
    return [...groups.values()];
  }

  get sitemaps(): string[] {
    return this.values("sitemap");
  }

  /** Every `License` line's value, whichever agents it is for. */
  get licenses(): string[] {
    return this.values("license");
  }

  /** The first `Host` line's value. */
  get host(): string | undefined {
    return this.values("host")[0];
  }

  /**
   * Whether the agent may fetch a URL or a path. The URL's origin is not looked at.
   *
   * @example
   * ```ts
   * import { parse } from "robotspec";
   *
   * const robots = parse("User-agent: MyBot\nDisallow: /shop/\nAllow: /shop/offers");
   * robots.isAllowed("https://example.com/shop/cart", "MyBot"); // => false
   * robots.isAllowed("/shop/offers", "MyBot"); // => true
   * robots.isAllowed("/shop/cart", "OtherBot"); // => true
   * ```
   */
  isAllowed(url: string | URL, agent: Agent): boolean {
    const tree = this.#quickTree;
    const isQuick = tree !== undefined && agent === this.#quickAgent;
    if (isQuick && typeof url === "string") {
      if (tree === null) return true;
      const from = normalPathStart(url, this.#quickOnlyAsciiMatters);
      const verdict = from < 0 ? null : verdictOf(tree, this.#quickText, url, from);
      if (verdict !== null) return verdict || isRobotsPath(url, from);
    }
    const rules = this.#askedBy(agent, url);
    if ((isQuick || tree === undefined) && typeof agent === "string")
      this.#openShortcut(agent, rules);
    return rules.isAllowed(url);
  }

  /**
   * The verdict on a URL, with the group and the rule that it rests on.
   *
   * @example
   * ```ts
   * import { parse } from "robotspec";
   *
   * const verdict = parse("User-agent: *\nDisallow: /*.pdf$").explain("/a.pdf", "MyBot");
   * verdict.allowed; // => false
   * verdict.group; // => "*"
   * verdict.rule?.line; // => 2
   * ```
   */
  explain(url: string | URL, agent: Agent): Verdict {
    return this.#askedBy(agent, url).explain(url);
  }

  /**
   * The URL without the query parameters that `Clean-param` lines declare meaningless.
   *
   * @example
   * ```ts
   * import { parse } from "robotspec";
   *
   * const robots = parse("Clean-param: ref /books");
   * robots.cleanUrl("/books?ref=mail&id=7"); // => "/books?id=7"
   * ```
   */
  cleanUrl(url: string | URL): string {
    return cleanUrl(urlText(url), this.values("clean-param"));
  }

  /**
   * The file as one agent reads it. Of a list of names, the first that has a group counts.
   *
   * @example
   * ```ts
   * import { parse } from "robotspec";
   *
   * const robots = parse("User-agent: Googlebot\nCrawl-delay: 5\nDisallow: /drafts/");
   * const rules = robots.forAgent(["Googlebot-Image", "Googlebot"]);
   * rules.group; // => "Googlebot"
   * rules.crawlDelay; // => 5
   * rules.isAllowed("/drafts/a.png"); // => false
   * ```
   */
  forAgent(agent: Agent, options?: AgentOptions): AgentRules {
    const key =
      typeof agent === "string" && options === undefined
        ? agent
        : JSON.stringify([agentList(agent), options]);
    return this.#known(key) ?? this.#remember(key, this.#readAs(agent, options));
  }

  #askedBy(agent: Agent, url: string | URL): AgentRules {
    const known = typeof agent === "string" ? this.#known(agent) : undefined;
    if (known !== undefined) return known;
    checkNotSwapped(url, agent);
    return this.forAgent(agent);
  }

  #openShortcut(agent: string, { matcher, outcome }: AgentRules): void {
    if (outcome === "unreachable" || (matcher.closesAny && matcher.tree === null)) return;
    this.#quickAgent = agent;
    this.#quickTree = matcher.closesAny ? matcher.tree : null;
    this.#quickText = matcher.table.text;
    this.#quickOnlyAsciiMatters = matcher.onlyAsciiMatters === true;
  }

  #known(key: string): AgentRules | undefined {
    const few = this.#few;
    for (let at = 0; at < few.length; at += 2)
      if (few[at] === key) return few[at + 1] as AgentRules;
    return this.#agentCache?.agents.get(key);
  }

  #remember(key: string, rules: AgentRules): AgentRules {
    if (this.#few.length < 2 * FEW_AGENTS) {
      // Unlike `push`, this leaves no spare room in the list.
      this.#few = this.#few.length === 0 ? [key, rules] : this.#few.concat([key, rules]);
      return rules;
    }
    this.#agentCache ??= { agents: new Map(), choices: groupsByName(this.reading) };
    if (this.#agentCache.agents.size === MOST_FURTHER_AGENTS) this.#agentCache.agents.clear();
    this.#agentCache.agents.set(key, rules);
    return rules;
  }

  #readAs(agent: Agent, options: AgentOptions | undefined): AgentRules {
    checkNames("forAgent", options, AGENT_OPTIONS);
    const { reading, outcome } = this;
    const own =
      typeof agent === "string"
        ? this.#namesOf(agent)
        : agentList(agent).flatMap((each) => this.#namesOf(each));
    const names =
      options?.ignoreStarGroup || own.includes(AI_TRAINING_GROUP) ? own : [...own, STAR];
    const found = chooseGroups(reading, names, this.#agentCache?.choices);
    const choice = options?.firstGroupOnly
      ? { ...found, agentLines: found.agentLines.slice(0, 1) }
      : found;
    const strict = this.strict?.forAgent(agent, options) ?? null;
    const delayFromStar = options?.crawlDelayFromStar === true;
    const alike = this.#withSameGroups(choice);
    const hasSameName = alike?.group === choice.name;
    if (hasSameName && alike.strict === strict && alike.delayFromStar === delayFromStar)
      return alike;
    return new AgentRules({
      reading,
      outcome,
      choice: hasSameName ? alike.choice : choice,
      matcher: alike?.matcher ?? matcherOf(reading, choice),
      strict,
      delayFromStar,
    });
  }

  #namesOf(agent: string): readonly string[] {
    const names = rememberedNamesOf(agent);
    if (names.length === 0 || names.some((name) => keepsName(this.reading, name))) return names;
    throw new TypeError(
      `The file was parsed without the groups of ${JSON.stringify(agent)}. Add it to onlyAgents.`,
    );
  }

  /** Agents with the same groups share one matcher, and so one tree. */
  #withSameGroups(wanted: GroupChoice): AgentRules | undefined {
    const isAlike = (each: string | AgentRules): each is AgentRules =>
      typeof each !== "string" && haveSameGroups(each.choice, wanted);
    const amongFew = this.#few.find(isAlike);
    return (
      amongFew ??
      (this.#agentCache === null ? undefined : [...this.#agentCache.agents.values()].find(isAlike))
    );
  }

  /** @internal The values of all lines with this key. */
  values(key: Key): string[] {
    return this.reading.entries
      .withKey(key)
      .filter((entry) => entry.value !== "")
      .map((entry) => escapeStrayBytes(entry.value));
  }
}
