// What every server can do: try RegExps in order, and take a value from the first that matches.
// The RegExps here have no lookarounds, so that PCRE, Go and JavaScript read them alike.

import { groupBy } from "../core/collections.js";

/** In the value, `$1` stands for what the first group captured. */
export type MapRow = { pattern: string; value: string; ignoresCase?: true };

/** A RegExp for this ASCII text. Nothing in it can end a string or start a directive. */
export function literal(text: string): string {
  return text.replace(/[^\w/]/g, (character) => `\\x${hexOf(character.charCodeAt(0))}`);
}

export function hexOf(byte: number): string {
  return byte.toString(16).toUpperCase().padStart(2, "0");
}

export function anyOf(patterns: readonly string[]): string {
  return patterns.length === 1 ? patterns[0]! : `(?:${patterns.join("|")})`;
}

/** A RegExp for any of these ASCII texts. Without a compiler, PCRE tries alternatives one by one. */
export function byInitial(texts: readonly string[]): string {
  return anyOf(
    [...groupBy(texts, (text) => text[0]!)].map(
      ([initial, alike]) => literal(initial) + anyOf(alike.map((text) => literal(text.slice(1)))),
    ),
  );
}

/** As few RegExps of about `longest` characters as hold all the alternatives, each between `before` and `after`. */
export function packed(
  alternatives: readonly string[],
  longest: number,
  before = "",
  after = "",
): string[] {
  const room = longest - `${before}(?:)${after}`.length;
  const packs: string[] = [];
  for (const alternative of alternatives) {
    const last = packs.at(-1);
    if (last !== undefined && last.length + alternative.length < room)
      packs[packs.length - 1] = `${last}|${alternative}`;
    else packs.push(alternative);
  }
  return packs.map((pack) => `${before}(?:${pack})${after}`);
}

/** Does what a server does with rows whose values are only captures. Where none matches, the value is empty. */
export function lookUpBy(rows: readonly MapRow[]): (text: string) => string {
  const compiled = rows.map(({ pattern, value, ignoresCase }) => ({
    form: new RegExp(pattern, ignoresCase ? "is" : "s"),
    groups: value.split("$").slice(1).map(Number),
  }));
  return (text) => {
    for (const { form, groups } of compiled) {
      const match = form.exec(text);
      if (match !== null) return groups.reduce((value, group) => value + (match[group] ?? ""), "");
    }
    return "";
  };
}
