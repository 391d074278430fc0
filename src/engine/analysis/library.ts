// The two questions about all URLs that the library offers: `diff` and `prove`.
import { STAR } from "../core/agent-names.js";
import { checkNames, describeValue, isListOfStrings } from "../core/arguments.js";
import { namesIn } from "../core/named-crawlers.js";
import type { Robots } from "../core/robots.js";
import type { Access, Agent, Rule } from "../core/types.js";
import type { Proof } from "./prove.js";
import type { Scope } from "./scope.js";
import { Search } from "./search.js";
import type { SharedUsageChange } from "./usage.js";

export type DiffOptions = {
  /** Default: every name in either file, and `*` for all other agents. */
  agents?: readonly string[];
};

export type Change = {
  agents: string[];
  to: Access;
  /** A path whose verdict flips for each of the agents. */
  example: string;
  before: Rule | null;
  after: Rule | null;
  /** Set where the verdict flips only for a crawler that drops misspelt lines. */
  disputed?: true;
};

export type UsageChange = { agents: string[] } & Omit<SharedUsageChange<string>, "who">;

export type Diff = {
  /** False if there may be more changes than are listed. */
  complete: boolean;
  /** Set where there are too many changes to list. The largest are listed. */
  cutShort?: true;
  changes: Change[];
  /** The changes that only a crawler which drops misspelt lines sees. It is absent where there are none. */
  disputed?: Change[];
  /** The changes in what may be done with the content. It is absent where there are none. */
  usage?: UsageChange[];
};

export type AccessClaim = Scope & { agent: Agent; access: Access };

/**
 * Every change of verdict between two files, over all URLs: one for each pair of deciding rules.
 *
 * @example
 * ```ts
 * import { diff, parse } from "robotspec";
 *
 * const before = parse("User-agent: *\nDisallow: /cart/");
 * const after = parse("User-agent: *\nDisallow: /cart/\nDisallow: /docs/");
 * const { complete, changes } = diff(before, after);
 * complete; // => true
 * changes.length; // => 1
 * changes[0]?.to; // => "deny"
 * changes[0]?.example; // => "/docs/"
 * ```
 */
export function diff(before: Robots, after: Robots, options: DiffOptions = {}): Diff {
  checkParsed(before);
  checkParsed(after);
  checkNames("diff", options, ["agents"]);
  const agents = options.agents ?? [...namesIn([after, before]), STAR];
  if (!isListOfStrings(agents) || agents.length === 0)
    throw new TypeError('agents must be a list of names, such as ["MyBot"], or be left out.');
  const comparisons = [...new Set(agents)].map((who) => ({
    who,
    before: before.forAgent(who),
    after: after.forAgent(who),
  }));
  const search = new Search("list");
  const all = search
    .changes(comparisons)
    .map(({ who, to, example, before, after, disputed }): Change => {
      const change = { agents: who, to, example, before, after };
      return disputed ? { ...change, disputed } : change;
    });
  const usage = search
    .usageChanges(comparisons)
    .map(({ who, ...change }) => ({ agents: who, ...change }));
  const disputed = all.filter((change) => change.disputed);
  return {
    complete: !search.undecided && !search.cutShort,
    ...(search.cutShort && { cutShort: true }),
    changes: all.filter((change) => !change.disputed),
    ...(disputed.length > 0 && { disputed }),
    ...(usage.length > 0 && { usage }),
  };
}

/**
 * Whether every URL in scope, apart from `/robots.txt` itself, gets this verdict.
 *
 * @example
 * ```ts
 * import { parse, prove } from "robotspec";
 *
 * const robots = parse("User-agent: *\nDisallow: /account/\nAllow: /account/help");
 * const claim = { agent: "MyBot", access: "deny", matching: ["/account/"] } as const;
 * prove(robots, claim).counterexample; // => "/account/help"
 * prove(robots, { ...claim, except: ["/account/help"] }).status; // => "proved"
 * ```
 */
export function prove(robots: Robots, claim: AccessClaim): Proof {
  checkParsed(robots);
  checkNames("prove", claim, ["agent", "access", "matching", "except"]);
  const { agent, access, ...scope } = claim;
  if (access !== "allow" && access !== "deny")
    throw new TypeError('access must be "allow" or "deny".');
  const proof = new Search().prove(robots.forAgent(agent), access, scope);
  // As in `explain`, the answer is that of `isAllowed`, and a dispute is marked beside it.
  return proof.disputed ? { status: "proved", disputed: true } : proof;
}

function checkParsed(robots: Robots): void {
  if (typeof robots?.forAgent === "function") return;
  throw new TypeError(`Pass a robots.txt as parse() returns it, not ${describeValue(robots)}.`);
}
