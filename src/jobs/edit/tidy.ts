// Keeps the groups that edits have written few, and their comments true. The owner's stay as they are.

import { STAR } from "../../engine/core/agent-names.js";
import { crawlerNamed } from "../../engine/crawlers/catalogue.js";
import type { TextEdit } from "../../engine/diagnostics/diagnostic.js";
import { type DocumentGroup, rangeIn } from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { commentFor, headingOf, isComment, isOwnComment } from "./comments.js";
import { isBanned } from "./exceptions.js";
import { isBan, linesReadBy, linesToRemove, meaningOf } from "./group-lines.js";
import { hasPreferenceGroup } from "./preference.js";
import { standsAlone } from "./regroup.js";
import { fileWith, treatsAllAlike } from "./write-claim.js";

export function tidied(original: RobotsFile): RobotsFile {
  let file = original;
  for (let next = withOneGroupLess(file); next !== undefined; next = withOneGroupLess(file))
    file = next;
  const { document } = file;
  const comments = ownGroups(file).map((group) => ({
    range: rangeIn(headingOf(group, document)!, 0),
    text: commentFor(group, isBan(group.lines), (crawler) => isBanned(file, crawler)),
  }));
  return fileWith(document.edited(comments), file);
}

function ownGroups({ document }: RobotsFile): DocumentGroup[] {
  return document.groups.filter((group) => isOwnComment(headingOf(group, document)));
}

/** A group goes if it has come to say nothing, what `*` says, or what an earlier one says. */
function withOneGroupLess(file: RobotsFile): RobotsFile | undefined {
  const { document } = file;
  const star = meaningOf(
    linesReadBy(file.robots().forAgent(STAR), document).map(({ text }) => text),
  );
  const hosts = new Map<string, DocumentGroup>();
  for (const group of ownGroups(file)) {
    const { agents, blocks, lines } = group;
    const body = lines.filter(({ number }) => number <= (group.rules.at(-1)?.number ?? 0));
    const hasRemark = body.some(isComment);
    const meaning = meaningOf(lines.map(({ text }) => text));
    const isAlone = agents.some(({ value }) => standsAlone(value));
    if (hasRemark || blocks.length > 1 || (isAlone && meaning !== "")) continue;
    const without = (...others: TextEdit[]): RobotsFile | undefined => {
      const gone = linesToRemove(group, new Set(agents), document);
      const edits = [...others, ...gone.map((line) => document.removal(line))];
      const edited = fileWith(document.edited(edits), file);
      return treatsAllAlike(file, edited) ? edited : undefined;
    };
    // A ban is meant to outlast a change to `*`, and a name may outrank the training preference.
    const needsName =
      isBan(lines) ||
      (hasPreferenceGroup(file) &&
        agents.some(({ value }) => crawlerNamed(value)?.category === "ai-training"));
    const host = isAlone ? undefined : hosts.get(meaning);
    const names = agents.map(({ text }) => text);
    const edited =
      ([star, ""].includes(meaning) && !needsName ? without() : undefined) ??
      (host && without(document.insertion(host.agents.at(-1)!.number, names)));
    if (edited !== undefined) return edited;
    if (!isAlone) hosts.set(meaning, host ?? group);
  }
  return undefined;
}
