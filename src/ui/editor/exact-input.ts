// Keeps text that is entered from changing anything outside the selection. CodeMirror lets the
// browser edit the page and then reads the text back, and this file works around the bugs in that.

import { insertNewline } from "@codemirror/commands";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap, ViewPlugin, type ViewUpdate } from "@codemirror/view";

type Span = { from: number; to: number };

/** CodeMirror's own record of an element. It is not public, so run the tests after an upgrade. */
type Tile = { posAtStart: number; posAtEnd: number; breakAfter: number };

/**
 * Lines that are out of view are one element, a gap, which CodeMirror 6.44.5 reads without the line
 * break that follows. After an entry of several lines it reads the whole page, and would join two.
 */
function keepBreaksAfterGaps(view: EditorView): void {
  const gaps = view.contentDOM.querySelectorAll<Element & { cmTile: Tile }>("div.cm-gap");
  for (const { cmTile: tile } of gaps) {
    Object.defineProperty(tile, "overrideDOMText", {
      configurable: true,
      get: () => view.state.doc.slice(tile.posAtStart, tile.posAtEnd + tile.breakAfter),
    });
  }
}

/** A browser adds and drops line breaks of its own, so several lines are entered as it announced them. */
class AnnouncedLines {
  #entry: (Span & { text: string }) | undefined;
  /** An input method's draft of several lines, of which the browser would replace only the last. */
  #draft: Span | undefined;

  startComposing(view: EditorView): void {
    this.#draft = undefined;
    revealSelectedLines(view);
  }

  note(event: InputEvent, view: EditorView): void {
    const text = event.data ?? "";
    const draft = event.inputType === "insertCompositionText" ? this.#draft : undefined;
    const span = draft ?? (/[\r\n]/.test(text) ? replacedBy(event, view) : undefined);
    this.#entry = span && { ...span, text };
  }

  enter(view: EditorView): boolean {
    if (this.#entry === undefined) return false;
    const { from, to, text } = this.#entry;
    const insert = view.state.toText(text);
    const end = from + insert.length;
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: end },
      userEvent: "input.type",
      scrollIntoView: true,
    });
    this.#draft = { from, to: end };
    return true;
  }

  update({ docChanged }: ViewUpdate): void {
    if (docChanged) [this.#entry, this.#draft] = [undefined, undefined];
  }
}

/** Chromium names the draft that an input method replaces only by selecting it. */
function replacedBy(event: InputEvent, view: EditorView): Span {
  const { from, to } = view.state.selection.main;
  if (event.inputType === "insertText") return { from, to };
  const range = event.getTargetRanges()[0] ?? getSelection()!.getRangeAt(0);
  return {
    from: view.posAtDOM(range.startContainer, range.startOffset),
    to: view.posAtDOM(range.endContainer, range.endOffset),
  };
}

/** An input method that starts on selected lines out of view would write over the next line too. */
function revealSelectedLines(view: EditorView): void {
  const { state, viewport } = view;
  const { from, to } = state.selection.main;
  if (to <= state.doc.lineAt(from).to || (from >= viewport.from && to <= viewport.to)) return;
  view.dispatch({ scrollIntoView: true });
  // Asking for a position makes the editor scroll now, and not in the middle of the word.
  view.coordsAtPos(to);
}

const announcedLines = ViewPlugin.fromClass(AnnouncedLines, {
  eventObservers: {
    compositionstart(_event, view) {
      this.startComposing(view);
    },
    beforeinput(event, view) {
      this.note(event, view);
    },
  },
});

export const exactInput: Extension = [
  ViewPlugin.define(() => ({ docViewUpdate: keepBreaksAfterGaps })),
  announcedLines,
  EditorView.inputHandler.of((view) => view.plugin(announcedLines)!.enter(view)),
  // The usual Enter also takes away the spaces around the cursor.
  Prec.high(keymap.of([{ key: "Enter", run: insertNewline, shift: insertNewline }])),
];
