import type { Cause } from "../analysis/index.js";
import { groupBy } from "../core/collections.js";
import { ruleText } from "../core/keys.js";
import { WHOLE_SITE } from "../core/pattern.js";
import type { Rule, Verdict } from "../core/types.js";
import { clip, grouped, listSome } from "../diagnostics/wording.js";
import type { NamedPath, Openness } from "./site-access.js";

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

/** The kind of a pattern, and its text without the signs that the kind stands for. */
type PatternForm = { kind: "under" | "page" | "contains" | "ends" | "matches"; text: string };

function formOf(pattern: string): PatternForm {
  const text = pattern.replace(/(?<!\*)\*+\$?$/, "");
  const isAnchored = text.endsWith("$");
  const body = isAnchored ? text.slice(0, -1) : text;
  if (!body.includes("*")) return { kind: isAnchored ? "page" : "under", text: body };
  const [, rest] = /^(?:\*+|\/\*+(?!\/))([^*]+)$/.exec(body) ?? [];
  if (rest === undefined) return { kind: "matches", text: pattern };
  return { kind: isAnchored ? "ends" : "contains", text: rest };
}

/** The URLs that a pattern matches, as an owner would say it. */
export function patternWords(pattern: string): string {
  if (WHOLE_SITE.test(pattern)) return "everything";
  const { kind, text } = formOf(pattern);
  return {
    under: `everything under ${text}`,
    page: text === "/" ? "the home page" : `the page ${text}`,
    contains: `every URL that contains ${text}`,
    ends: `every URL that ends in ${text}`,
    matches: `every URL that matches ${text}`,
  }[kind];
}

/** A path is cut to fit its place, but stays long enough to know, and short enough for a line. */
const PATH_LENGTH = { least: 24, most: 60 };

/**
 * `/cart, most of /account/, URLs with "?sort=" and 12 more`. It names as many of the paths as fit
 * in so many characters, and always the first.
 */
export function pathsWords(paths: readonly NamedPath[], width: number): string {
  const longest = Math.min(Math.max(width, PATH_LENGTH.least), PATH_LENGTH.most);
  const wordsFor = (most: number): string => {
    const phrases = pathPhrases(paths.slice(0, most), longest);
    if (most < paths.length) phrases.push(`${grouped(paths.length - most)} more`);
    return listSome(phrases, phrases.length);
  };
  // No path takes fewer than four characters with its comma.
  let most = Math.min(paths.length, Math.ceil(width / 4));
  while (most > 1 && wordsFor(most).length > width) most--;
  return wordsFor(most);
}

/** Pieces of a URL that are of one kind share a phrase, as in `URLs with "?sort=" or "?page="`. */
function pathPhrases(paths: readonly NamedPath[], longest: number): string[] {
  const forms = paths.map(({ pattern, extent }) => ({ ...formOf(pattern), pattern, extent }));
  const isPiece = ({ kind }: PatternForm): boolean => kind === "contains" || kind === "ends";
  const alike = groupBy(
    forms.sort((a, b) => Number(isPiece(a)) - Number(isPiece(b))),
    (form) => (isPiece(form) ? form.kind + form.extent : form),
  );
  return [...alike.values()].map((some) => {
    const { kind, text, pattern, extent } = some[0]!;
    if (kind === "page") return text === "/" ? "the home page" : `the page ${clip(text, longest)}`;
    if (kind === "under" || kind === "matches") {
      const path = WHOLE_SITE.test(pattern) ? "the site" : clip(text, longest);
      return extent === "all" ? path : `${extent} of ${path}`;
    }
    const pieces = some.map((form) => `"${clip(form.text, longest)}"`);
    const urls = extent === "all" ? "URLs" : `${extent} URLs`;
    const choices = [pieces.slice(0, -1).join(", "), pieces.at(-1)].filter(Boolean).join(" or ");
    return `${urls} ${kind === "ends" ? "that end in" : "with"} ${choices}`;
  });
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
