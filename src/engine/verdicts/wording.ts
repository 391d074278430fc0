import type { Cause } from "../analysis/index.js";
import { ruleText } from "../core/keys.js";
import { WHOLE_SITE } from "../core/pattern.js";
import type { Rule, Verdict } from "../core/types.js";
import { listSome } from "../diagnostics/wording.js";
import type { Openness } from "./summary.js";

export function verdictWord(allowed: boolean): "allowed" | "denied" {
  return allowed ? "allowed" : "denied";
}

/** `blocked`, `mostly blocked`, `partly open`, `open` or `undecided`, in every report. */
export function opennessWords(openness: Openness): string {
  return openness.replace("-", " ");
}

/** Why a verdict is what it is, as the end of a sentence. */
export function verdictCause({ reason, group, rule }: Verdict): string {
  switch (reason) {
    case "rule":
      return `line ${rule!.line} of the ${group} group decides`;
    case "no-rule":
      return `no rule of the ${group} group matches`;
    case "no-group":
      return "no group applies";
    case "robots-txt":
      return "/robots.txt itself is always allowed";
    case "unavailable":
      return "there is no robots.txt to obey";
    case "unreachable":
      return "the site is unreachable";
  }
}

export function ruleWords(rule: Rule | null): string {
  return rule === null ? "no rule" : `line ${rule.line}: ${ruleText(rule)}`;
}

/** The URLs that a pattern matches, as an owner would say it. */
export function patternWords(pattern: string): string {
  if (WHOLE_SITE.test(pattern)) return "everything";
  const text = pattern.replace(/\*+\$?$/, "");
  const isAnchored = text.endsWith("$");
  const body = isAnchored ? text.slice(0, -1) : text;
  if (!body.includes("*")) {
    if (!isAnchored) return `everything under ${body}`;
    return body === "/" ? "the home page" : `the page ${body}`;
  }
  const [, rest] = /^(?:\*+|\/\*+(?!\/))([^*]+)$/.exec(body) ?? [];
  if (rest === undefined) return `every URL that matches ${pattern}`;
  return `every URL that ${isAnchored ? "ends in" : "contains"} ${rest}`;
}

/** `except under /blog/ and the page /about`. */
export function exceptWords(patterns: readonly string[]): string {
  const parts = patterns.map((pattern) =>
    patternWords(pattern).replace("everything under", "under"),
  );
  return `except ${listSome(parts, parts.length)}`;
}

const UNDECIDED: Record<Cause, string> = {
  stars:
    "Some patterns have so many stars that they overlap in too many ways. Use fewer stars in a pattern.",
  size: "There are too many rules or groups to work through. Shorten the file, or ask about fewer crawlers.",
  characters:
    "The rules leave no character free to build an example from. Replace those that go through the alphabet with one pattern.",
  dialects: "The two files were read in different dialects.",
};

/** Why a search was left undecided, and what to do, in whole sentences. */
export function undecidedWords(cause: Cause | null): string {
  return UNDECIDED[cause ?? "size"];
}
