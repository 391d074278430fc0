// Lines that are highlighted for a while: those behind a verdict, and those that were just written.

import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Explanation } from "../analysis/verdicts.js";
import { buttonEdit } from "./button-edits.js";

export const highlightVerdict = StateEffect.define<Explanation | null>();

/** The lines behind the chosen verdict, each with its part in it as a word in the margin. */
export const verdictLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marked, { changes, effects, newDoc }) => {
    const effect = effects.find((each) => each.is(highlightVerdict));
    return effect === undefined ? marked.map(changes) : decorate(newDoc, effect.value);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function decorate(doc: Text, explanation: Explanation | null): DecorationSet {
  if (explanation === null) return Decoration.none;
  const { groupLines, matches, rule } = explanation;
  const parts = new Map(groupLines.map((line) => [line, "group"]));
  for (const { line } of matches) parts.set(line, line === rule?.line ? "decides" : "beaten");
  const marks = [...parts].map(([line, part]) =>
    Decoration.line({ attributes: { "data-part": part } }).range(doc.line(line).from),
  );
  return Decoration.set(marks, true);
}

const NEW_LINE = Decoration.line({ class: "new-line" });

/** The lines that a button added or altered, until the next change. */
export const newLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marked, transaction) => {
    const { docChanged, changes, startState, newDoc } = transaction;
    if (!transaction.annotation(buttonEdit)) return docChanged ? Decoration.none : marked;
    const marks = new Map<number, Range<Decoration>>();
    changes.iterChangedRanges((oldStart, oldEnd, start, end) => {
      const replaced = startState.sliceDoc(oldStart, oldEnd);
      for (let at = start; at < end; at = newDoc.lineAt(at).to + 1) {
        const { from, to, text } = newDoc.lineAt(at);
        // A last line that only gets its line end is not new.
        const isOld = text !== "" && (at === to || text === replaced);
        if (!isOld) marks.set(from, NEW_LINE.range(from));
      }
    });
    return Decoration.set([...marks.values()]);
  },
  provide: (field) => EditorView.decorations.from(field),
});
