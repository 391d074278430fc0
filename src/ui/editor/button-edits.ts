// The edits that buttons make: which of them have not been undone, and where to look at one.

import { invertedEffects } from "@codemirror/commands";
import { Annotation, type ChangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { isRuleLine } from "../../engine/document/document.js";
import { scanLine } from "./highlight.js";

/** Marks a change that a button made, and holds the version of the draft that it leads to. */
export const buttonEdit = Annotation.define<number>();

type AppliedEdits = {
  versions: readonly number[];
  /** The edit that Undo would take back. It is absent if the owner has typed since. */
  last?: number;
};

const restoreAppliedEdits = StateEffect.define<AppliedEdits>();

export const appliedEdits = StateField.define<AppliedEdits>({
  create: () => ({ versions: [] }),
  update: (applied, transaction) => {
    const restored = transaction.effects.findLast((effect) => effect.is(restoreAppliedEdits));
    if (restored !== undefined) return restored.value;
    const last = transaction.annotation(buttonEdit);
    if (last !== undefined) return { versions: [...applied.versions, last], last };
    return transaction.docChanged ? { versions: applied.versions } : applied;
  },
  provide: (field) =>
    invertedEffects.of(({ docChanged, startState }) =>
      docChanged ? [restoreAppliedEdits.of(startState.field(field))] : [],
    ),
});

/**
 * The line of the new text that best shows what an edit did. An edit also writes comments,
 * moves User-agent lines and copies rules, so its first change is often not the one that matters.
 */
export function mainChangedLine(changes: ChangeSet, before: Text): number {
  const oldLines = new Set(before.iterLines());
  const after = changes.apply(before);
  const added: { at: number; text: string }[] = [];
  const removed: typeof added = [];
  changes.iterChangedRanges((oldStart, oldEnd, start, end) => {
    for (const { from, text } of linesWithin(after, start, end)) added.push({ at: from, text });
    for (const { text } of linesWithin(before, oldStart, oldEnd)) removed.push({ at: start, text });
  });
  const newRules = added.filter(({ text }) => isRuleLine(scanLine(text)));
  const changed = [...added, ...removed];
  const main =
    // A rule with a comment is usually one for the URLs that two patterns match.
    newRules.find(({ text }) => !oldLines.has(text) && scanLine(text).comment === null) ??
    newRules[0] ??
    changed.find(({ text }) => scanLine(text).key !== null) ??
    changed[0];
  return after.lineAt(main?.at ?? 0).number;
}

/** The lines that have some of their text between two positions. */
function* linesWithin(
  doc: Text,
  start: number,
  end: number,
): Iterable<{ from: number; text: string }> {
  for (let at = start; at < end; at = doc.lineAt(at).to + 1) {
    const line = doc.lineAt(at);
    if (at < line.to) yield line;
  }
}
