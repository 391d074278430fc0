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
import { editsBetween } from "./edits.js";
import type { Outcome, PageRequest, Remark, Way } from "./outcome.js";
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

export function writeAccess(before: RobotsFile, asked: PageRequest): Outcome {
  const request = withTypedFields(asked);
  const shown = { ...request, matching: patternsOf(request) };
  try {
    const { file, notes } = editAccess(before, request);
    const edits = editsBetween(before, file);
    const isWarning = ({ leads, next, kind }: EditNote): boolean =>
      leads || next !== undefined || kind === "input";
    const warnings = notes.filter(isWarning).map((note) => ({
      text: noteWords(note),
      ways: note.next ? [wayOf(note.next, request, note.crawlers)] : [],
    }));
    if (edits.length === 0) return unchanged(shown, notes, warnings);
    const title = `${request.who}: ${outcomeWords(shown, notes)}.`;
    const others = notes.filter((note) => !isWarning(note)).map((note) => noteWords(note));
    return { edits, title, warnings, notes: others };
  } catch (error) {
    if (error instanceof RequestError && error.patterns !== undefined)
      return { unmet: [listRemark(request)] };
    if (!(error instanceof EditRefusal)) throw error;
    return { unmet: [refusalRemark(error, request, before)] };
  }
}

function listRemark(request: PageRequest): Remark {
  const paths = [...withListsSplit(request).matching, ...(request.parameters ?? [])];
  const list = request.matching.find((path) => !paths.includes(path));
  return {
    text: `"${list}" looks like a list, so nothing was changed. Each path needs a field of its own.`,
    ways: [{ label: `Split into ${listSome(paths, 5)}`, paths }],
  };
}

/** The crawlers of the notes of these kinds. */
function crawlersIn(notes: readonly EditNote[], ...kinds: NoteKind[]): string[] {
  return [
    ...new Set(notes.flatMap(({ kind, crawlers }) => (kinds.includes(kind) ? crawlers : []))),
  ];
}

function unchanged(
  { access, matching: paths }: PageRequest,
  notes: EditNote[],
  warnings: Remark[],
): Outcome {
  const nothing = { text: "Nothing was changed." };
  if (isStillBlocked(notes) || crawlersIn(notes, "left-out", "exceptions-kept").length > 0)
    return { unmet: [...warnings, nothing] };
  if (notes.some(({ leads }) => leads)) return { needless: [...warnings, nothing] };
  const state =
    access === "deny"
      ? "The file does that already"
      : paths.length === 0
        ? "The site is open already, wherever it is to other crawlers"
        : `${listSome(paths, paths.length)} ${paths.length === 1 ? "is" : "are"} open already`;
  return { needless: [...warnings, { text: `${state}, so nothing was changed.` }] };
}

function outcomeWords(
  { access, matching: paths, openAll }: PageRequest,
  notes: EditNote[],
): string {
  const isSite = paths.length === 0 || paths.some((path) => WHOLE_SITE.test(path));
  const where = listSome(paths, paths.length);
  const butFor = (...kinds: NoteKind[]): string => {
    const others = crawlersIn(notes, ...kinds);
    return others.length === 0 ? "" : `, but for ${crawlerWords(others, 3)}`;
  };
  if (access === "deny")
    return `blocked ${isSite ? "everywhere" : `on ${where}`}${butFor("left-out", "left-alone", "exceptions-kept")}`;
  const isPartly = crawlersIn(notes, "partly-closed", "still-blocked").length > 0;
  if (!isSite) return `allowed on ${isPartly ? "part of " : ""}${where}${butFor("stays-out")}`;
  const isEverywhere = !isPartly && (openAll || paths.length > 0);
  return `allowed ${isEverywhere ? "everywhere" : "wherever other crawlers are"}${butFor("stays-out")}`;
}

/** `crawlers` are those that the note is about. */
function wayOf(next: NextStep, asked: PageRequest, crawlers: readonly string[] = []): Way {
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

function refusalRemark(refusal: EditRefusal, request: PageRequest, file: RobotsFile): Remark {
  const { reason, message, line, next } = refusal;
  if (reason === "not-editable")
    return { text: message, ways: [{ label: "Show Problems", tab: "Problems" }] };
  if (reason === "contradiction")
    return {
      text: "These paths cannot be written together, since one undoes another. Give them one at a time.",
    };
  const ways: Way[] = [];
  if (next?.action === "fix-first") {
    const findings = lintFile(file).filter(({ range, edits }) => range.line === line && edits);
    if (findings.length > 0)
      ways.push({ label: `Fix line ${line}, and try again`, findings, request });
  } else if (next !== undefined) ways.push(wayOf(next, request));
  ways.push({ label: line === undefined ? "Edit by hand" : `Go to line ${line}`, line: line ?? 1 });
  return { text: message, ways };
}
