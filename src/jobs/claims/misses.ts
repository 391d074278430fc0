// The ways in which a claim is not true of a crawler. It must hold with and without misspelt lines.

import type { Search } from "../../engine/analysis/index.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import type { Claim } from "./claim.js";

export type Miss = {
  /** The URL that shows it, where the claim is about URLs. */
  url?: string;
  /** The reading in which it fails. Null where the proof is undecided. */
  reading: AgentRules | null;
};

/** Each of the claim's paths that fails, and then one URL of its scope. */
export function missesOf(claim: Claim, rules: AgentRules, search: Search): Miss[] {
  const missOn = (url: string): Miss[] => {
    const reading = rules.readings.find((each) => valueIn(each, claim, url) !== claim.value);
    return reading === undefined
      ? []
      : [{ reading, ...(claim.about !== "crawl_delay" && { url }) }];
  };
  const onPaths = claim.paths.flatMap(missOn);
  if (claim.scope === undefined) return onPaths;
  const { status, counterexample } =
    claim.about === "access"
      ? search.prove(rules, claim.value, claim.scope)
      : claim.about === "usage"
        ? search.proveUsage(rules, claim.name, claim.value, claim.scope)
        : // A setting is stated once for the site, so the home page shows it.
          { status: "refuted", counterexample: "/" };
  if (status === "proved") return onPaths;
  return [...onPaths, ...(status === "refuted" ? missOn(counterexample!) : [{ reading: null }])];
}

/** What one reading says where the claim has its `value`. */
export function valueIn(reading: AgentRules, claim: Claim, url = "/"): Claim["value"] {
  switch (claim.about) {
    case "access":
      return reading.isAllowed(url) ? "allow" : "deny";
    case "crawl_delay":
      return reading.crawlDelay ?? false;
    case "content_signal":
      return reading.contentSignals(url)[claim.name] ?? "unset";
    case "usage":
      return reading.usage(url)[claim.name] ?? "unset";
  }
}
