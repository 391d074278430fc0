// `block` and `allow`: the edit, and the steps that can follow from each note or refusal.

import { STAR } from "../../engine/core/agent-names.js";
import { isForEveryone, selectorOf } from "../../engine/crawlers/select.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { commandOn } from "../../web/io/commands.js";
import { editFile } from "./edit.js";
import type { Edit, EditNote, NextStep } from "./notes.js";
import { EditRefusal, type RefusalReason } from "./refusal.js";
import { type AccessRequest, expectationOf, RequestError } from "./request.js";

export function editAccess(before: RobotsFile, request: AccessRequest): Edit {
  try {
    const { file, notes } = editFile(before, [expectationOf(request)]);
    const withStep = (note: EditNote): EditNote => {
      const next = stepAfter(note, request);
      return next !== undefined && isSound(next.request) ? { ...note, next } : note;
    };
    return { file, notes: notes.map(withStep) };
  } catch (error) {
    if (error instanceof EditRefusal) error.next = stepInstead(error, request);
    throw error;
  }
}

function stepAfter(note: EditNote, request: AccessRequest): NextStep | undefined {
  const { kind, crawlers, pattern, exceptions = [] } = note;
  if (kind === "still-blocked" && request.parameters?.length) return undefined;
  const selectors = crawlers.map(selectorOf);
  const byName = { ...request, audience: { selectors, except: [] }, keepExceptions: false };
  switch (kind) {
    case "still-blocked":
    case "partly-closed":
    case "open-already":
      return pattern === undefined
        ? { action: "open-site", request: { ...request, matching: ["/"] } }
        : { action: "open-all", request: { ...request, openAll: true } };
    case "exceptions-kept":
      return { action: "remove-exceptions", request: byName };
    case "exceptions-removed": {
      const except = [...(request.except ?? []), ...exceptions];
      return { action: "keep-exceptions", request: { ...request, except }, isInstead: true };
    }
    case "left-out":
    case "left-alone":
      return { action: "block-too", request: byName };
    case "ignores-star": {
      const audience = { ...request.audience, except: [...request.audience.except, ...selectors] };
      return { action: "leave-out", request: { ...request, audience }, isInstead: true };
    }
    default:
      return undefined;
  }
}

/** Reasons why an edit fails when it must copy the `*` group's Disallow rules. */
const COPYING_FAILURES: RefusalReason[] = ["too-many-rules", "rule-in-the-way", "undecided"];

function stepInstead({ reason }: EditRefusal, request: AccessRequest): NextStep | undefined {
  const { access, matching, parameters = [] } = request;
  // An allow of a parameter copies no rule of `*`, so opening all of it would not be shorter.
  const mayOpenAll = access === "allow" && !request.openAll && parameters.length === 0;
  if (reason === "misspelt-line") return { action: "fix-first", request };
  if (reason === "too-long" && isForEveryone(request.audience)) {
    const audience = { selectors: [selectorOf(STAR)], except: [] };
    return { action: "star-alone", request: { ...request, audience } };
  }
  const failedToCopy = matching.length > 0 && COPYING_FAILURES.includes(reason);
  if (mayOpenAll && (reason === "too-long" || failedToCopy))
    return { action: "open-all", request: { ...request, openAll: true } };
  return undefined;
}

/** A pattern that comes from the file may be one that no request takes. */
function isSound(request: AccessRequest): boolean {
  try {
    expectationOf(request);
    return true;
  } catch (error) {
    if (error instanceof RequestError) return false;
    throw error;
  }
}

/** The command that makes this request of a source. */
export function accessCommand(source: string, request: AccessRequest, output?: string): string {
  const { access, audience, matching, except = [], keepExceptions, openAll } = request;
  const { parameters = [] } = request;
  const each = (option: string, values: readonly string[]): string[] =>
    values.flatMap((value) => [option, value]);
  return commandOn(
    source,
    access === "deny" ? "block" : "allow",
    [
      ...each("-b", audience.selectors),
      ...each("--except-bot", audience.except),
      ...each("--parameter", parameters),
      ...each("-m", matching),
      ...each("--except", except),
      ...(keepExceptions ? ["--keep-exceptions"] : []),
      ...(openAll ? ["--open-all"] : []),
    ],
    { output, writes: true },
  );
}
