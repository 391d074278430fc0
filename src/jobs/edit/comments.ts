// The comments that an edit writes above its groups, and those of the owner that it must keep true.

import { AI_TRAINING_GROUP, STAR } from "../../engine/core/agent-names.js";
import { crawlerNamed, crawlersIn } from "../../engine/crawlers/catalogue.js";
import { CATEGORIES, type Crawler } from "../../engine/crawlers/crawler.js";
import {
  type DocumentGroup,
  type Line,
  namesOn,
  type RobotsDocument,
} from "../../engine/document/document.js";

const COMMENTS = {
  preference: "# A preference about AI training. It blocks no crawler.",
  star: "# Every crawler that no other group names.",
  ban: "# Blocked from the whole site.",
  ignoresStar: "# These crawlers ignore the * group, so they need rules of their own.",
  named: "# A crawler named here follows these rules in place of the * group.",
};

const banOn = (title: string): string => `# ${title}: blocked from the whole site.`;

const OWN_COMMENTS = new Set([...Object.values(COMMENTS), ...Object.values(CATEGORIES).map(banOn)]);

/** A new group has this comment until it is known what the group holds in the end. */
export const FIRST_COMMENT: string = COMMENTS.named;

/** A ban is headed by a category only where `isBanned` is true of all its crawlers. */
export function commentFor(
  { agents }: DocumentGroup,
  isBan: boolean,
  isBanned: (crawler: Crawler) => boolean,
): string {
  const names = agents.map(({ value }) => value);
  if (names.some((name) => name.toLowerCase() === AI_TRAINING_GROUP)) return COMMENTS.preference;
  if (names.includes(STAR)) return COMMENTS.star;
  const crawlers = names.map((name) => crawlerNamed(name));
  const [category, ...others] = new Set(crawlers.map((crawler) => crawler?.category));
  const isWhole =
    category !== undefined &&
    others.length === 0 &&
    crawlersIn(category).every((each) => each.genericName || isBanned(each));
  if (isBan) return isWhole ? banOn(CATEGORIES[category]) : COMMENTS.ban;
  return crawlers.every((each) => each?.ignoresStarGroup) ? COMMENTS.ignoresStar : COMMENTS.named;
}

/** A group under such a comment was written by an edit, so a later edit may rearrange it. */
export function isOwnComment(line: Line | undefined): boolean {
  return line !== undefined && OWN_COMMENTS.has(line.text.trim());
}

/** The comment of a rule that nobody wrote, and that is made by overlaying these patterns. */
export function overlayComment(patterns: Iterable<string>): string {
  return `# where ${[...patterns].join(" meets ")}`;
}

/** The patterns that such a comment names. Any other line has none. */
export function overlayPatterns({ comment }: Line): string[] {
  return comment?.startsWith(" where ") ? comment.slice(" where ".length).split(" meets ") : [];
}

export function isComment({ form, comment }: Line): boolean {
  return form === "blank" && comment !== null;
}

/** The comment that stands on a line of its own right above a group. */
export function headingOf({ agents }: DocumentGroup, { lines }: RobotsDocument): Line | undefined {
  const above = lines[agents[0]!.number - 2];
  return above !== undefined && isComment(above) ? above : undefined;
}

/**
 * For each group, the owner's comment that a reader would take to be about it. One heading often
 * stands for many groups, so it holds until the next comment, or the `*` group.
 */
export function ownersComments(document: RobotsDocument): Map<DocumentGroup, Line> {
  const comments = new Map<DocumentGroup, Line>();
  let latest: Line | undefined;
  for (const line of document.lines) {
    if (isOwnComment(line)) latest = undefined;
    else if (isComment(line) && /\p{L}/u.test(line.text)) latest = line;
    const group = document.groupAt(line.number);
    if (group === undefined || line !== (group.rules.at(-1) ?? group.agents.at(-1))) continue;
    if (latest !== undefined) comments.set(group, latest);
    if (group.agents.some((agent) => namesOn(agent).includes(STAR))) latest = undefined;
  }
  return comments;
}

/** Whether a comment says that crawlers are let in, so that no ban may stand under it. */
export function welcomes(comment: Line | undefined): boolean {
  return /\b(?:allow|permit|welcome|whitelist|erlaub|zulass|zugelassen)/i.test(comment?.text ?? "");
}

/** A longer comment may say something of its own, such as the terms of use. */
const MOST_WORDS_OF_A_LABEL = 8;

/**
 * What becomes of the owner's comments right above User-agent lines that go. A short label of those
 * names `goes` with them, and a heading for further names `closesUp` to those. Any other stays put.
 */
export function headingsAbove(
  departed: ReadonlySet<Line>,
  { lines }: RobotsDocument,
): Map<Line, "goes" | "closesUp"> {
  const fates = new Map<Line, "goes" | "closesUp">();
  for (const { number } of departed) {
    const [above, heading] = [lines[number - 3], lines[number - 2]];
    if (heading === undefined || !isComment(heading) || isOwnComment(heading)) continue;
    const headed = agentsBelow(heading, lines);
    const staying = headed.filter((line) => !departed.has(line));
    const isOnLeavers =
      headed.some((line) => mentions(heading, line)) &&
      !staying.some((line) => mentions(heading, line));
    const standsAlone = above === undefined || !isComment(above);
    const isShort = heading.comment!.trim().split(/\s+/).length <= MOST_WORDS_OF_A_LABEL;
    if (isShort && (isOnLeavers || (standsAlone && staying.length === 0)))
      fates.set(heading, "goes");
    else if (staying.length > 0 && !isOnLeavers) fates.set(heading, "closesUp");
  }
  return fates;
}

/** The User-agent lines up to the next comment, or the `*` group. */
function agentsBelow(comment: Line, lines: readonly Line[]): Line[] {
  const agents: Line[] = [];
  for (let at = comment.number; at < lines.length && !isComment(lines[at]!); at++) {
    const line = lines[at]!;
    if (line.key !== "user-agent") continue;
    if (namesOn(line).includes(STAR)) break;
    agents.push(line);
  }
  return agents;
}

function mentions({ text }: Line, { value }: Line): boolean {
  return [value, crawlerNamed(value)?.operator].some(
    (name) => name && text.toLowerCase().includes(name.toLowerCase()),
  );
}
