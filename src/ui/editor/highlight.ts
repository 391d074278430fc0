import type { Extension, Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
} from "@codemirror/view";
import { escapeStrayBytes } from "../../engine/core/escapes.js";
import { isRuleLine, type Line, RobotsDocument } from "../../engine/document/document.js";
import { visible } from "../../report/formats/visible.js";

const OPERATORS = /\*+|\$$/g;
/** Beyond this, a line is not a rule that someone reads, and marking it would slow typing. */
const LONGEST_MARKED = 2000;

export const highlighting: Extension = [
  EditorView.decorations.of(markVisibleLines),
  highlightSpecialChars({
    addSpecialChars: /[\p{Cf}\p{Cs}\u00a0]/u,
    render: (code) => {
      const mark = document.createElement("span");
      mark.className = "token-unseen";
      mark.textContent = visible(escapeStrayBytes(String.fromCodePoint(code)));
      return mark;
    },
  }),
];

/** One line of the editor, as the library's scanner reads it. */
export function scanLine(text: string): Line {
  // A line end is put first, since the scanner would skip a BOM at the very start.
  return new RobotsDocument(`\n${text}\n`).lines[1]!;
}

function markVisibleLines({ viewport, state: { doc } }: EditorView): DecorationSet {
  const marks: Range<Decoration>[] = [];
  for (let at = doc.lineAt(viewport.from).number; at <= doc.lineAt(viewport.to).number; at++) {
    const { from, text } = doc.line(at);
    if (text.length > LONGEST_MARKED) continue;
    for (const [kind, offset, length] of tokensOf(scanLine(text))) {
      if (length === 0) continue;
      const mark = Decoration.mark({ class: `token-${kind}` });
      marks.push(mark.range(from + offset, from + offset + length));
    }
  }
  return Decoration.set(marks, true);
}

function* tokensOf(line: Line): Iterable<[kind: string, offset: number, length: number]> {
  const { text, key, keyOffset, keyText, valueOffset, value } = line;
  if (key !== null) yield [isRuleLine(line) ? key : "key", keyOffset, keyText.length];
  if (key === "user-agent") yield ["agent", valueOffset, value.length];
  for (const operator of isRuleLine(line) ? value.matchAll(OPERATORS) : [])
    yield ["operator", valueOffset + operator.index, operator[0].length];
  const commentLength = line.comment === null ? 0 : line.comment.length + 1;
  yield ["comment", text.length - commentLength, commentLength];
}
