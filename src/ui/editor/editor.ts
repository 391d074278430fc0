import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, searchKeymap } from "@codemirror/search";
import type { ChangeDesc, ChangeSet, ChangeSpec, Text } from "@codemirror/state";
import {
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { TextEdit } from "../../engine/diagnostics/diagnostic.js";
import type { LintDiagnostic } from "../../jobs/lint/lint.js";
import type { Explanation } from "../analysis/verdicts.js";
import { appliedEdits, buttonEdit, mainChangedLine } from "./button-edits.js";
import { completion } from "./completion.js";
import { changesOf, marksOf, offsetOf } from "./diagnostics.js";
import { exactInput } from "./exact-input.js";
import { type FileText, LoadedText } from "./exact-text.js";
import { find } from "./find.js";
import { highlighting } from "./highlight.js";
import { highlightVerdict, newLines, verdictLines } from "./highlighted-lines.js";

/** The editor's content at one moment, and the file that it stands for. */
export type Draft = FileText & {
  doc: Text;
  /** How many changes lie between it and the file as it was loaded. */
  version: number;
};

const TYPING = ["input.type", "delete.backward", "delete.forward"];

/** Whatever refers to lines comes with its draft, and is dropped if the text has moved on. */
export class Editor {
  readonly original: Draft;
  readonly #view: EditorView;
  readonly #loaded: LoadedText;
  readonly #changes: ChangeDesc[] = [];

  constructor(text: string, onEdit: (isTyped: boolean) => void) {
    this.#loaded = new LoadedText(text);
    const state = this.#loaded.createState([
      lintGutter(),
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      find,
      highlighting,
      completion,
      exactInput,
      verdictLines,
      newLines,
      appliedEdits,
      placeholder("Type or paste a robots.txt, or drop one here."),
      // Tab is left unbound, so that it moves on as it does everywhere else.
      keymap.of([
        { key: "Escape", run: closeTooltip },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "robots.txt", tabindex: "0" }),
      // A dropped file is opened by the page, not pasted into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.scrollHandler.of(centreWithinEditor),
      EditorView.updateListener.of(({ docChanged, changes, transactions }) => {
        if (!docChanged) return;
        this.#changes.push(changes.desc);
        onEdit(transactions.some((each) => TYPING.some((name) => each.isUserEvent(name))));
      }),
    ]);
    this.#view = new EditorView({ state });
    this.original = this.draft;
  }

  get draft(): Draft {
    const { state } = this.#view;
    return { ...this.#loaded.fileText(state), doc: state.doc, version: this.#changes.length };
  }

  get isEdited(): boolean {
    return !this.#view.state.doc.eq(this.original.doc);
  }

  isAt({ version }: Draft): boolean {
    return version === this.#changes.length;
  }

  /** Whether the edit of a button that led to this draft has not been undone. */
  hasEdit({ version }: Draft): boolean {
    return this.#view.state.field(appliedEdits).versions.includes(version);
  }

  /** Whether Undo would take back that edit. */
  isLastEdit({ version }: Draft): boolean {
    return this.#view.state.field(appliedEdits).last === version;
  }

  /** The number that a line of an earlier draft has now, or null if the line was deleted. */
  lineNow({ doc, version }: Draft, line: number): number | null {
    const { from, to } = doc.line(Math.min(line, doc.lines));
    let span = { from, to };
    for (const change of this.#changes.slice(version)) {
      const moved = { from: change.mapPos(span.from, 1), to: change.mapPos(span.to, -1) };
      if (span.from < span.to && moved.from >= moved.to) return null;
      span = moved;
    }
    return this.#view.state.doc.lineAt(span.from).number;
  }

  get canUndo(): boolean {
    return undoDepth(this.#view.state) > 0;
  }

  get canRedo(): boolean {
    return redoDepth(this.#view.state) > 0;
  }

  undo(): void {
    undo(this.#view);
  }

  redo(): void {
    redo(this.#view);
  }

  find(): void {
    openSearchPanel(this.#view);
  }

  /** Puts the editor on the page, and returns a function that destroys it. */
  mount(parent: HTMLElement): () => void {
    parent.append(this.#view.dom);
    return () => this.#view.destroy();
  }

  /** Makes edits as one step of the history, and scrolls to them if it may and nobody is typing. */
  write(edits: readonly TextEdit[], mayScroll: boolean): void {
    const { state } = this.#view;
    const changes = state.changes(narrowed(state.changes(changesOf(state.doc, edits)), state.doc));
    const { head } = state.selection.main;
    this.#view.dispatch({
      changes,
      // The cursor stays with its own line where lines are put in next to it.
      selection: state.selection.map(changes, head === state.doc.lineAt(head).from ? 1 : -1),
      annotations: [isolateHistory.of("full"), buttonEdit.of(this.#changes.length + 1)],
    });
    // CodeMirror would cut a position in the same transaction to the length of the old text.
    if (mayScroll && !this.#view.hasFocus) this.reveal(mainChangedLine(changes, state.doc));
  }

  markFindings(
    draft: Draft,
    findings: readonly LintDiagnostic[],
    fix: (finding: LintDiagnostic) => void,
  ): void {
    if (this.isAt(draft))
      this.#view.dispatch(setDiagnostics(this.#view.state, marksOf(draft.doc, findings, fix)));
  }

  highlight(draft: Draft, explanation: Explanation | null): void {
    if (this.isAt(draft)) this.#view.dispatch({ effects: highlightVerdict.of(explanation) });
  }

  /** Scrolls to a line, and leaves the focus and the rest of the page where they are. */
  reveal(line: number): void {
    const start = offsetOf(this.#view.state.doc, line, 1);
    this.#view.dispatch({ effects: EditorView.scrollIntoView(start, { y: "center" }) });
  }

  goTo(line: number, column = 1): void {
    const anchor = offsetOf(this.#view.state.doc, line, column);
    const effects = EditorView.scrollIntoView(anchor, { yMargin: 80 });
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor }, effects });
  }
}

function closeTooltip(view: EditorView): boolean {
  if (!hasHoverTooltips(view.state)) return false;
  view.dispatch({ effects: closeHoverTooltips });
  return true;
}

/** A last line that only gains its line end is not replaced, or the cursor would lose its place there. */
function narrowed(changes: ChangeSet, doc: Text): ChangeSpec[] {
  const parts: ChangeSpec[] = [];
  changes.iterChanges((from, to, _newFrom, _newTo, insert) => {
    const isKept = insert.slice(0, to - from).eq(doc.slice(from, to));
    parts.push(isKept ? { from: to, insert: insert.slice(to - from) } : { from, to, insert });
  });
  return parts;
}

/** How many lines should be in view from the one that is shown, if the editor need not move. */
const LINES_IN_VIEW = 4;

function centreWithinEditor(
  view: EditorView,
  range: { head: number },
  how: { y: string },
): boolean {
  if (how.y !== "center") return false;
  const { top } = view.lineBlockAt(range.head);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || top + LINES_IN_VIEW * view.defaultLineHeight > scrollTop + clientHeight)
    view.scrollDOM.scrollTop = top - clientHeight / 3;
  return true;
}
