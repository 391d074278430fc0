// What an owner should know of the edited file as a whole: new warnings, and lines that will not last.

import type { LintCode } from "../../engine/diagnostics/codes.js";
import { quote } from "../../engine/diagnostics/wording.js";
import {
  type GeneratedSection,
  generatedSections,
} from "../../engine/document/generated-sections.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { findProblems, without } from "../lint/lint.js";
import { type EditNote, note } from "./notes.js";

/** Each error or warning of lint that the file did not have. A copy of a faulty line is no new one. */
export function newWarningNotes(
  before: RobotsFile,
  after: RobotsFile,
  disabled: readonly LintCode[] = [],
): EditNote[] {
  const warningsIn = (file: RobotsFile) =>
    findProblems(file, without(disabled))
      .filter(({ severity }) => severity !== "info")
      .map(({ code, range: { line }, message, crawlers }) => {
        const text = file.lineText(line).trim();
        // A finding about crawlers may move to another of its lines.
        const subjects = crawlers?.length ? crawlers : [text];
        return { code, line, text, message, keys: subjects.map((each) => `${code} ${each}`) };
      });
  const found = warningsIn(after);
  if (found.length === 0) return [];
  const old = new Set(warningsIn(before).flatMap(({ keys }) => keys));
  return found
    .filter(({ keys }) => keys.some((key) => !old.has(key)))
    .map(({ code, line, text, message }) =>
      note("new-warning", `Lint now warns of line ${line}, ${quote(text)} (${code}). ${message}`),
    );
}

export function generatorNotes(before: RobotsFile, after: RobotsFile): EditNote[] {
  const textOf = ({ lines }: RobotsFile, { start, end }: GeneratedSection): string =>
    lines
      .slice(start, end - 1)
      .map(({ text }) => text)
      .join("\n");
  const old = new Set(generatedSections(before.document).map((each) => textOf(before, each)));
  return generatedSections(after.document).flatMap((section) => {
    const { owner, where, start, end, makesFile } = section;
    const risk = !old.has(textOf(after, section))
      ? "and will undo what this edit changes there."
      : makesFile && "and usually the whole file. If so, this edit will not last.";
    if (!risk) return [];
    const message = `${owner} writes lines ${start} to ${end}, ${risk} Make the change ${where}.`;
    return note("generated", message);
  });
}
