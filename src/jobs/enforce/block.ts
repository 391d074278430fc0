// The block that holds a set of rules, and what its comments record of them.

import { checksumOf } from "../../engine/core/checksum.js";
import { hexOf } from "../../engine/crawlers/rows.js";
import { clip } from "../../engine/diagnostics/wording.js";
import { isLineOfOldBlock, namesInOldRules } from "./old-blocks.js";
import type { Flag } from "./options.js";

export const BEGIN = "BEGIN robotspec";
export const END = "END robotspec";

export type RulesRecord = {
  flags: Flag[];
  /** The checksum of each refused crawler's rules, by its name. 0.3.0 recorded none. */
  refused: Map<string, string | undefined>;
};

export type RulesBlock = RulesRecord & {
  /** The first release that wrote a block of this form. */
  format: "0.3.0" | "0.4.0" | "0.5.0";
  /** The lines that count in a comparison: not the path and the flags by which they were made. */
  rules: string[];
  /** What was done to the block by hand, as far as that shows. */
  edit: "none" | "changed" | "added";
};

/** Apache reads no long line, not even a comment. */
const ITEMS_A_LINE = 8;
/** No command line holds this many options, and no rules that fit this many crawlers. */
const MOST_ITEMS = 200_000;
const NOT_A_RULE = /^(?:#|\/\/) (?:BEGIN robotspec|END robotspec|robotspec enforce |Checksum )/;

export function blockText(
  comment: string,
  source: string,
  { flags, refused }: RulesRecord,
  rules: readonly string[],
): string {
  const comments = (start: string, items: readonly string[], between: string): string[] =>
    items.flatMap((_, at) =>
      at % ITEMS_A_LINE === 0
        ? `${comment} ${start} ${items.slice(at, at + ITEMS_A_LINE).join(between)}`
        : [],
    );
  const names = [...refused].map(([name, checksum]) => `${escaped(name)} (${checksum})`);
  const body = [...comments("Refuses", names, ", "), ...rules].join("\n");
  const counted = linesIn(body);
  return [
    `${comment} ${BEGIN}: made from ${escaped(clip(source, 200))}. Do not edit; run the command again.`,
    ...comments(
      "robotspec enforce",
      flags.map(([flag, value]) => `${flag} ${escaped(value)}`),
      " ",
    ),
    `${comment} Checksum ${checksumOf(counted.join("\n"))} of ${counted.length} lines`,
    body,
    `${comment} ${END}\n`,
  ].join("\n");
}

/** Caddy and Apache expand variables even in a comment. */
function escaped(text: string): string {
  return text.replace(/[^\w./:<>*+=-]/gu, (character) =>
    [...new TextEncoder().encode(character)].map((byte) => `%${hexOf(byte)}`).join(""),
  );
}

function unescaped(text: string): string {
  return new URLSearchParams(`x=${text.replaceAll("+", "%2B")}`).get("x")!.trim();
}

/** Blank lines, line ends and the spaces around a line change no rule. */
function linesIn(text: string): string[] {
  return Array.from(text.matchAll(/\S[^\n]*/g), ([line]) => line.trimEnd());
}

function isRule(line: string): boolean {
  return !NOT_A_RULE.test(line);
}

/** Takes the text from the BEGIN line to the END line. */
export function parseBlock(text: string): RulesBlock {
  const lines = linesIn(text);
  const itemsAfter = (start: string, between: RegExp): string[] => {
    const form = new RegExp(`^(?:#|//) ${start} (.*)`);
    const items: string[] = [];
    for (const line of lines)
      for (const item of form.exec(line)?.[1]?.split(between, MOST_ITEMS - items.length) ?? [])
        items.push(item);
    return items;
  };
  // 0.3.0 left the spaces in a name as they were.
  const flags = itemsAfter("robotspec enforce", / (?=-b |--[a-z-]+ )/).map((item): Flag => {
    const [flag, ...words] = item.split(" ");
    return [flag!, words.join(" ")];
  });
  const refused = itemsAfter("Refuses", /, /).map((item) => {
    const [name, checksum = ""] = item.split(" ");
    return [unescaped(name!), checksum.slice(1, -1)] as const;
  });
  const [checksum, , length] = itemsAfter("Checksum", / /);
  const is030 = text.includes("# SHA-256 of the robots.txt");
  const rules = lines.filter(isRule);
  const editOf = (): RulesBlock["edit"] => {
    if (checksum === undefined) return rules.every(isLineOfOldBlock) ? "none" : "added";
    if (rules.length > Number(length)) return "added";
    return checksumOf(rules.join("\n")) === checksum ? "none" : "changed";
  };
  return {
    flags: flags.map(([flag, value]) => [flag, unescaped(value)]),
    refused: new Map(is030 ? namesInOldRules(rules).map((name) => [name, undefined]) : refused),
    format: is030 ? "0.3.0" : checksum === undefined ? "0.4.0" : "0.5.0",
    rules,
    edit: editOf(),
  };
}

/**
 * The lines of an edited block that may be the owner's, given the block that is to replace it. Our own
 * lines differ too where the rules have changed, so those of a form that we never wrote come first.
 */
export function linesNotOurs(old: RulesBlock, replacement: RulesBlock): string[] {
  const ours = new Set(replacement.rules);
  const others = old.rules.filter((line) => !ours.has(line));
  const foreign = others.filter((line) => !isLineOfOldBlock(line));
  return foreign.length > 0 ? foreign : others;
}
