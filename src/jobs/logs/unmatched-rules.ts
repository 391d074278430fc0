import { STAR } from "../../engine/core/agent-names.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { ruleText } from "../../engine/core/keys.js";
import { robotsFor } from "../../engine/core/parse.js";
import type { Rule } from "../../engine/core/types.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Judgement } from "./report.js";

/** Finds the rules of a file, in any group, that match none of the paths that it is shown. */
export class UnmatchedRules {
  readonly #left: Set<Rule>;
  /** The rules that were left when `#matcher` was made, which disallows what any of them matches. */
  #inMatcher: Rule[] = [];
  #matcher: AgentRules;
  #hits = 0;

  constructor(file: RobotsFile) {
    const rules = file.robots().groups.flatMap((group) => group.rules);
    this.#left = new Set(rules.filter(({ pattern }) => pattern !== ""));
    this.#matcher = this.#newMatcher();
  }

  see(path: string): void {
    if (this.#matcher.isAllowed(path)) return;
    // The matcher's first line is its User-agent.
    for (const { line } of this.#matcher.explain(path).matches)
      this.#left.delete(this.#inMatcher[line - 2]!);
    // A new matcher costs about as much as one hit for each rule in it.
    if (++this.#hits > this.#left.size) this.#matcher = this.#newMatcher();
  }

  get rules(): Judgement["unmatchedRules"] {
    return [...this.#left].map((rule) => ({ line: rule.line, rule: ruleText(rule) }));
  }

  #newMatcher(): AgentRules {
    this.#inMatcher = [...this.#left];
    this.#hits = 0;
    const lines = this.#inMatcher.map(({ pattern }) => `Disallow:${pattern}`);
    return robotsFor("parsed", ["User-agent: *", ...lines].join("\n"), {}).forAgent(STAR);
  }
}
