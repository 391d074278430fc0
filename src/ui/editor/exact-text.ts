// What the editor would lose of a file: its BOM, its line ends, and bytes that are not UTF-8.

import { invertedEffects } from "@codemirror/commands";
import {
  EditorState,
  type Extension,
  MapMode,
  RangeSet,
  RangeValue,
  StateEffect,
  StateField,
  Text,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { RobotsDocument } from "../../engine/document/document.js";
import { foreignFormat } from "../../engine/document/foreign-format.js";
import { decodeUtf16 } from "../source.js";

const LINE_END_NAMES: Record<string, string> = { "\n": "LF", "\r\n": "CRLF", "\r": "CR" };

/** A line end of another kind than the file's usual one. It goes when its line break is deleted. */
class OtherLineEnd extends RangeValue {
  readonly text: string;
  override startSide = 1;
  override endSide = 1;
  override mapMode = MapMode.TrackAfter;

  constructor(text: string) {
    super();
    this.text = text;
  }
}

const restoreOddEnds = StateEffect.define<RangeSet<OtherLineEnd>>();

const oddEnds = StateField.define<RangeSet<OtherLineEnd>>({
  create: () => RangeSet.empty,
  // Where the history has joined several edits, the effect of the earliest comes last.
  update: (ends, { changes, effects }) =>
    effects.findLast((effect) => effect.is(restoreOddEnds))?.value ?? ends.map(changes),
  provide: (field) =>
    invertedEffects.of(({ docChanged, startState }) =>
      docChanged ? [restoreOddEnds.of(startState.field(field))] : [],
    ),
});

/** A file's text, and how it is saved: `CRLF, BOM`. */
export type FileText = { text: string; format: string };

/** A file as it was loaded. It makes the editor's state, and turns any later state back into a file. */
export class LoadedText {
  readonly #text: string;
  readonly #doc: Text;
  readonly #byteOrderMark: string;
  readonly #usualEnd: string;
  readonly #oddEnds: RangeSet<OtherLineEnd>;

  constructor(text: string) {
    const document = new RobotsDocument(text);
    const { byteOrderMark, lines } = document;
    this.#text = text;
    this.#byteOrderMark = byteOrderMark;
    this.#usualEnd = usualEndOf(document);
    // The editor also shows the empty line after the last line end.
    this.#doc = Text.of([
      ...lines.map((line) => line.text),
      ...(lines.at(-1)?.lineEnd === "" ? [] : [""]),
    ]);
    this.#oddEnds = RangeSet.of(
      lines
        .filter(({ lineEnd }) => lineEnd !== "" && lineEnd !== this.#usualEnd)
        .map(({ number, lineEnd }) => new OtherLineEnd(lineEnd).range(this.#doc.line(number).to)),
    );
  }

  createState(extensions: Extension): EditorState {
    return EditorState.create({
      doc: this.#doc,
      extensions: [oddEnds.init(() => this.#oddEnds), exactClipboard, extensions],
    });
  }

  fileText(state: EditorState): FileText {
    const { doc } = state;
    const isAsLoaded = doc.eq(this.#doc);
    const ends = new Array<string>(doc.lines - 1).fill(this.#usualEnd);
    const odd = isAsLoaded ? this.#oddEnds : state.field(oddEnds);
    for (const each = odd.iter(); each.value !== null; each.next())
      ends[doc.lineAt(each.from).number - 1] = each.value.text;
    const text = isAsLoaded ? this.#text : this.#byteOrderMark + joined(doc, ends);
    const kinds = [...new Set(ends)].map((end) => LINE_END_NAMES[end]).join(" and ");
    const format = [kinds, this.#byteOrderMark && "BOM"].filter((part) => part !== "").join(", ");
    return { text, format: foreignFormat(text) === "utf-16" ? "UTF-16" : format };
  }
}

/** The line end for new lines. In a file that is not UTF-8 text, a CR or an LF is no sign of it. */
function usualEndOf(document: RobotsDocument): string {
  const format = foreignFormat(document.text);
  if (format === "utf-16") return new RobotsDocument(decodeUtf16(document.text) ?? "").lineEnds[0];
  return format === "binary" ? "\n" : document.lineEnds[0];
}

function joined(doc: Text, ends: readonly string[]): string {
  const lines = doc.toJSON().map((line, at) => {
    // A CR and then an LF would be read as one line end.
    const fuses = line === "" && ends[at - 1] === "\r" && ends[at] === "\n";
    return fuses ? "\r\n" : line + (ends[at] ?? "");
  });
  return lines.join("");
}

let lastCopied = "";

const asOnClipboard = (text: string): string =>
  text.replace(/\p{Cs}/gu, "\ufffd").replaceAll("\r\n", "\n");

/** The clipboard turns a stray byte into U+FFFD, so what was copied here is pasted from memory. */
const exactClipboard: Extension = [
  EditorView.clipboardOutputFilter.of((text) => {
    lastCopied = text;
    return text;
  }),
  EditorView.clipboardInputFilter.of((text) =>
    asOnClipboard(text) === asOnClipboard(lastCopied) ? lastCopied : text,
  ),
];
