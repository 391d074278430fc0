// Block and Allow: the edit that the command would make, in the page's words.

import { WHOLE_SITE } from "../../engine/core/pattern.js";
import { crawlerWords, UNNAMED_CRAWLERS } from "../../engine/crawlers/wording.js";
import { capitalised, listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { editAccess } from "../../jobs/edit/access.js";
import {
  type EditNote,
  isStillBlocked,
  type NextStep,
  type NoteKind,
  noteWords,
} from "../../jobs/edit/notes.js";
import { EditRefusal } from "../../jobs/edit/refusal.js";
import { patternsOf, RequestError, withListsSplit } from "../../jobs/edit/request.js";
import { lintFile } from "../../jobs/lint/lint.js";
import type { Action, EditResponse, Message, PageRequest } from "./edit-response.js";
import { editsBetween } from "./edits.js";
import { withTypedFields } from "./typed-paths.js";

const LABELS: Record<NextStep["action"], string> = {
  "open-site": "Open the site to them",
  "open-all": "Also open what * closes there",
  "remove-exceptions": "Remove the exceptions",
  "keep-exceptions": "Keep the exceptions",
  "block-too": "Block them all the same",
  "leave-out": "Leave them out",
  "star-alone": "Change the * group alone",
  "fix-first": "Fix the line, and try again",
};

const SHOW_PROBLEMS: Action = { label: "Show Problems", tab: "Problems" };

export function writeAccess(before: RobotsFile, asked: PageRequest): EditResponse {
  const request = withTypedFields(asked);
  const shown = { ...request, matching: patternsOf(request) };
  const target = { key: targetKey(request), access: request.access };
  try {
    const { file, notes } = editAccess(before, request);
    const edits = editsBetween(before, file);
    const isWarning = ({ leads, next, kind }: EditNote): boolean =>
      leads || next !== undefined || kind === "input";
    const warnings = notes.filter(isWarning).map((note) => warningOf(note, request));
    if (edits.length === 0) return { ...responseWithoutEdit(shown, notes), warnings, target };
    const headline = { text: `${request.who}: ${resultWords(shown, notes)}.` };
    const others = notes.filter((note) => !isWarning(note)).map((note) => noteWords(note));
    return { status: "edited", edits, headline, warnings, notes: others, target };
  } catch (error) {
    if (error instanceof RequestError && error.patterns !== undefined)
      return { status: "failed", headline: listMessage(request) };
    if (!(error instanceof EditRefusal)) throw error;
    const verb = request.access === "deny" ? "blocked" : "allowed";
    const headline = { text: `${request.who}: could not be ${verb}${onPaths(shown)}.` };
    return {
      status: "failed",
      headline,
      warnings: [refusalMessage(error, request, before)],
      target,
    };
  }
}

function targetKey(request: PageRequest): string {
  return JSON.stringify([request.audience, patternsOf(request)]);
}

function onPaths({ matching }: PageRequest): string {
  return matching.length === 0 ? "" : ` on ${listSome(matching, matching.length)}`;
}

function warningOf(note: EditNote, request: PageRequest): Message {
  const { kind, next, crawlers } = note;
  const text = noteWords(note);
  // The same words about other paths are another warning, since its button does something else.
  if (next !== undefined)
    return { text, topic: text + targetKey(request), actions: [actionOf(next, request, crawlers)] };
  // The line numbers in a note on a generator change with every edit.
  const topic = kind === "generated" ? kind : text;
  return { text, topic, actions: kind === "new-warning" ? [SHOW_PROBLEMS] : [] };
}

function listMessage(request: PageRequest): Message {
  const paths = [...withListsSplit(request).matching, ...(request.parameters ?? [])];
  const list = request.matching.find((path) => !paths.includes(path));
  return {
    text: `"${list}" looks like a list, so nothing was changed. Each path needs a field of its own.`,
    actions: [{ label: `Split into ${listSome(paths, 5)}`, paths }],
  };
}

/** The crawlers of the notes of these kinds. */
function crawlersIn(notes: readonly EditNote[], ...kinds: NoteKind[]): string[] {
  return [
    ...new Set(notes.flatMap(({ kind, crawlers }) => (kinds.includes(kind) ? crawlers : []))),
  ];
}

function responseWithoutEdit(request: PageRequest, notes: EditNote[]): EditResponse {
  const { access, matching: paths, who } = request;
  const headline = { text: `${who}: nothing was changed${onPaths(request)}.` };
  if (isStillBlocked(notes) || crawlersIn(notes, "left-out", "exceptions-kept").length > 0)
    return { status: "failed", headline };
  if (notes.some(({ leads }) => leads)) return { status: "unchanged", headline };
  const state =
    access === "deny"
      ? `the file does that already${onPaths(request)}`
      : paths.length === 0
        ? "the site is open already, wherever it is to other crawlers"
        : `${listSome(paths, paths.length)} ${paths.length === 1 ? "is" : "are"} open already`;
  return { status: "unchanged", headline: { text: `${who}: ${state}, so nothing was changed.` } };
}

function resultWords({ access, matching: paths, openAll }: PageRequest, notes: EditNote[]): string {
  const isSite = paths.length === 0 || paths.some((path) => WHOLE_SITE.test(path));
  const where = listSome(paths, paths.length);
  const exceptFor = (...kinds: NoteKind[]): string => {
    const others = crawlersIn(notes, ...kinds);
    return others.length === 0 ? "" : `, except for ${crawlerWords(others, 3)}`;
  };
  if (access === "deny")
    return `blocked ${isSite ? "everywhere" : `on ${where}`}${exceptFor("left-out", "left-alone", "exceptions-kept")}`;
  const isPartly = crawlersIn(notes, "partly-closed", "still-blocked").length > 0;
  if (!isSite) return `allowed on ${isPartly ? "part of " : ""}${where}${exceptFor("stays-out")}`;
  const isEverywhere = !isPartly && (openAll || paths.length > 0);
  return `allowed ${isEverywhere ? "everywhere" : "wherever other crawlers are"}${exceptFor("stays-out")}`;
}

/** `crawlers` are those that the note is about. */
function actionOf(next: NextStep, asked: PageRequest, crawlers: readonly string[] = []): Action {
  const { action, request, isInstead } = next;
  const who =
    request.audience === asked.audience
      ? asked.who
      : action === "leave-out"
        ? `${asked.who} but those for ads`
        : action === "star-alone"
          ? capitalised(UNNAMED_CRAWLERS)
          : crawlerWords(crawlers, 3);
  return { label: LABELS[action], request: { ...request, who }, ...(isInstead && { isInstead }) };
}

function refusalMessage(refusal: EditRefusal, request: PageRequest, file: RobotsFile): Message {
  const { reason, message, line, next } = refusal;
  if (reason === "not-editable") return { text: message, actions: [SHOW_PROBLEMS] };
  if (reason === "contradiction")
    return {
      text: "These paths cannot be written together, since one undoes another. Give them one at a time.",
    };
  const actions: Action[] = [];
  if (next?.action === "fix-first") {
    const findings = lintFile(file).filter(({ range, edits }) => range.line === line && edits);
    if (findings.length > 0)
      actions.push({ label: `Fix line ${line}, and try again`, findings, request });
  } else if (next !== undefined) actions.push(actionOf(next, request));
  actions.push({
    label: line === undefined ? "Edit by hand" : `Go to line ${line}`,
    line: line ?? 1,
  });
  return { text: message, actions };
}
