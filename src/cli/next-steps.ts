// The next step after a note or a refusal of `block` and `allow`, as a command.

import { InputError } from "../engine/diagnostics/input-error.js";
import { accessCommand } from "../jobs/edit/access.js";
import type { WriteOptions } from "../jobs/edit/edit-source.js";
import type { EditNote, NextStep } from "../jobs/edit/notes.js";
import { EditRefusal } from "../jobs/edit/refusal.js";
import { type AccessRequest, RequestError, withListsSplit } from "../jobs/edit/request.js";
import { commandOn } from "../web/io/commands.js";
import { isLocalFile, STDIN } from "../web/io/io.js";

const PURPOSES: Record<NextStep["action"], string> = {
  "open-site": "open the site",
  "open-all": "also open what * closes there",
  "remove-exceptions": "remove them",
  "keep-exceptions": "keep them",
  "block-too": "block them too",
  "leave-out": "leave them as they are",
  "star-alone": "change the * group alone",
  "fix-first": "correct it",
};

/** A step goes on from the result where that was written, and else starts from the source again. */
export function withCommand(note: EditNote, source: string, options: WriteOptions): EditNote {
  if (note.next === undefined) return note;
  const { action, request, isInstead } = note.next;
  const { output, dryRun } = options;
  const isWritten = !dryRun && output !== STDIN;
  const undo = isInstead && isWritten && output === undefined ? "undo this edit and " : "";
  return {
    ...note,
    message: `${note.message} To ${PURPOSES[action]}, ${undo}run:`,
    command:
      isWritten && !isInstead
        ? accessCommand(output ?? source, request)
        : accessCommand(source, request, output),
  };
}

/** The error, with the command that may succeed where this one failed. */
export function withCommandInstead(
  error: unknown,
  source: string,
  request: AccessRequest,
  { output }: WriteOptions,
): unknown {
  const withRun = (message: string, purpose: string, command: string): InputError =>
    new InputError(`${message} To ${purpose}, run: ${command}`);
  if (error instanceof RequestError && error.patterns !== undefined) {
    const command = accessCommand(source, withListsSplit(request), output);
    return withRun(`${error.message}.`, "do that", command);
  }
  if (!(error instanceof EditRefusal) || error.next === undefined) return error;
  const { action, request: next } = error.next;
  if (action !== "fix-first")
    return withRun(error.message, PURPOSES[action], accessCommand(source, next, output));
  if (!isLocalFile(source)) return error;
  return withRun(error.message, PURPOSES[action], commandOn(source, "lint", ["--fix"]));
}
