// The lines of a file that one crawler obeys, and the edits that add, change and remove groups.

import { STAR } from "../../engine/core/agent-names.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { findSpelling, type Key } from "../../engine/core/keys.js";
import { parse } from "../../engine/core/parse.js";
import type { DialectName, Rule } from "../../engine/core/types.js";
import {
  closesSite,
  type DocumentGroup,
  EMPTY_RULE,
  isRuleLine,
  type Line,
  RobotsDocument,
} from "../../engine/document/document.js";
import { generatedSections } from "../../engine/document/generated-sections.js";
import { headingOf, isComment, isOwnComment } from "./comments.js";
import { inReadingOrder } from "./rule-order.js";
import type { Rewrite } from "./writer.js";

const SETTING_KEYS: readonly (Key | null)[] = [
  "crawl-delay",
  "content-signal",
  "content-usage",
  "license",
];

/** Whether any crawler takes the line for an Allow or a Disallow. Google goes by how a key starts. */
export function ruleTypeOf({ key, form, keyText }: Line): Rule["type"] | null {
  const read =
    key ?? (form === "blank" || form === "malformed" ? null : findSpelling(keyText, true)?.key);
  return read === "allow" || read === "disallow" ? read : null;
}

/** A field that only others read, such as Request-rate. One that gives a URL is for the whole file. */
function isUnread({ key, form, keyText, text }: Line): boolean {
  return key === null && form === "field" && /^[\w-]+$/.test(keyText) && !text.includes("://");
}

function belongsToGroup(line: Line): boolean {
  return (
    line.key === "user-agent" ||
    SETTING_KEYS.includes(line.key) ||
    ruleTypeOf(line) !== null ||
    isUnread(line)
  );
}

/** In `rulesOf`, line 1 is the User-agent. */
export const FIRST_RULE_LINE = 2;

export function rulesOf(texts: readonly string[], dialect: DialectName): AgentRules {
  return parse(`User-agent: *\n${texts.join("\n")}`, { dialect }).forAgent(STAR);
}

export function groupsReadBy({ choice }: AgentRules, document: RobotsDocument): DocumentGroup[] {
  return [...new Set(choice.agentLines.flatMap(({ line }) => document.groupAt(line) ?? []))];
}

/** Its rules and its settings, in file order. */
export function linesReadBy(rules: AgentRules, document: RobotsDocument): Line[] {
  const usageLines = new Set(rules.usageLines.map(({ line }) => line));
  const lines = rules.choice.agentLines.flatMap(({ line: agentLine }) =>
    (document.groupAt(agentLine)?.lines ?? []).filter(
      (line) =>
        line.number > agentLine &&
        line.key !== "user-agent" &&
        (line.key?.startsWith("content-") ? usageLines.has(line.number) : belongsToGroup(line)),
    ),
  );
  return [...new Set(lines)];
}

/** The texts of a group's lines once the rewrite is made. */
export function rewritten(lines: readonly Line[], { changed, added }: Rewrite): string[] {
  const kept = lines.flatMap((line) => (changed.has(line) ? (changed.get(line) ?? []) : line.text));
  // A crawler that reads several groups may read one line in each.
  return [...new Set(inReadingOrder(kept, added).map(({ text }) => text.trim()))];
}

/** Whether these lines close the whole site, with no exception. */
export function isBan(lines: readonly Line[]): boolean {
  return (
    lines.every((line) => ruleTypeOf(line) !== "allow" || line.value === "") &&
    lines.some((line) => !line.misspelt && closesSite(line))
  );
}

/** Equal for two lists of lines that ask the same of a crawler. */
export function meaningOf(texts: readonly string[]): string {
  const lines = new RobotsDocument(`\n${texts.join("\n")}`).lines.filter(
    (line) => belongsToGroup(line) && line.key !== "user-agent" && line.value !== "",
  );
  const rules = lines.filter((line) => ruleTypeOf(line) !== null);
  const spell = ({ key, keyText, misspelt, value }: Line): string =>
    `${key ?? keyText} ${misspelt} ${value}`;
  const settings = lines.filter((line) => ruleTypeOf(line) === null).map(spell);
  return [...(isBan(rules) ? ["ban"] : new Set(rules.map(spell).sort())), ...settings].join("\n");
}

export function withAnEnding(texts: readonly string[]): readonly string[] {
  const { lines } = new RobotsDocument(`\n${texts.join("\n")}`);
  return lines.some((line) => isRuleLine(line) && !line.misspelt) ? texts : [...texts, EMPTY_RULE];
}

/**
 * The number of the line below which a rule or a setting is added to a group. A comment among the
 * rules is about those below it, so the new line goes above the first one.
 */
export function placeInside({ agents, lines, rules }: DocumentGroup): number {
  const end = (rules.at(-1) ?? lines.findLast(belongsToGroup)!).number;
  const start = agents.at(-1)!.number;
  const comment = lines.find((line) => line.number > start && line.number < end && isComment(line));
  if (comment === undefined) return end;
  return lines.findLast((line) => line.number < comment.number && belongsToGroup(line))!.number;
}

/** The number of the last line of each run of names with its settings. */
export function blockEnds({ blocks, lines }: DocumentGroup): number[] {
  return blocks.map((_, at) => {
    const next = blocks[at + 1]?.agents[0]?.number ?? Number.POSITIVE_INFINITY;
    return lines.findLast((line) => line.number < next && belongsToGroup(line))!.number;
  });
}

/**
 * Takes User-agent lines out of a group, with the rules and settings that nobody then reads.
 * `settled` has the owner's comments that go too, or that are about the next group as well.
 */
export function linesToRemove(
  group: DocumentGroup,
  leaving: ReadonlySet<Line>,
  document: RobotsDocument,
  settled: ReadonlyMap<Line, unknown> = new Map(),
): Line[] {
  const { lines } = document;
  const firstToStay = group.agents.find((line) => !leaving.has(line))?.number;
  const gone = group.lines.filter(
    (line) =>
      leaving.has(line) ||
      (line.number < (firstToStay ?? Number.POSITIVE_INFINITY) && belongsToGroup(line)),
  );
  if (firstToStay !== undefined) return gone;
  const heading = headingOf(group, document);
  // The owner's comment stays, and without the blank line it would seem to be about the next group.
  if (heading !== undefined && !isOwnComment(heading) && !settled.has(heading)) return gone;
  const first = heading ?? gone[0]!;
  if (isOwnComment(heading)) gone.unshift(first);
  // A whole group takes one blank line with it: the one below, or at the file's end the one above.
  const neighbour = lines[gone.at(-1)!.number] ?? lines[first.number - 2];
  return neighbour?.text.trim() === "" ? [...gone, neighbour] : gone;
}

/** The text with new groups below the last one, and above any closing Sitemap lines. */
export function withGroups(text: string, groups: readonly (readonly string[])[]): string {
  if (groups.length === 0) return text;
  const document = new RobotsDocument(text);
  const { lines } = document;
  const isBlank = (number: number): boolean => lines[number - 1]?.text.trim() === "";
  const last = lines.findLast(belongsToGroup)?.number;
  const lastField = lines.findLast(
    (line) => belongsToGroup(line) || (line.form === "field" && line.key === null),
  );
  let below = lastField?.number ?? lines.findLast(({ number }) => !isBlank(number))?.number ?? 0;
  below = pastClosingComments(below, lines);
  // A generator would wipe what stands in its section.
  below =
    generatedSections(document).find(({ start, end }) => start <= below && below < end)?.end ??
    below;
  const readings = [
    document,
    new RobotsDocument(text, { dropMisspelt: true }),
    new RobotsDocument(text, { dialect: "google" }),
  ];
  const wouldRunOn = readings.some(({ groups: all }) => all.at(-1)?.rules.length === 0);
  const added = [
    ...groups.flatMap((group, at) => (at === 0 && below === 0 ? group : ["", ...group])),
    ...(below < lines.length && !isBlank(below + 1) ? [""] : []),
  ];
  const ending = wouldRunOn ? [document.insertion(last ?? below, [EMPTY_RULE])] : [];
  return document.edited([...ending, document.insertion(below, added)]);
}

/** Comments right below a line belong with it, unless they head the next field, as "# Sitemap" does. */
function pastClosingComments(number: number, lines: readonly Line[]): number {
  let last = number;
  while (lines[last] !== undefined && isComment(lines[last]!)) last++;
  if (lines[last] === undefined || lines[last]!.form === "blank") return last;
  const closing = lines.slice(number, last).findLast(({ text }) => /\bend\b/i.test(text));
  return closing?.number ?? number;
}
