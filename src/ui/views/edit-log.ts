// Which responses to edits are on show. A later edit must not hide an earlier one's warning.

import type { EditResponse, Message } from "../analysis/edit-response.js";
import type { EditRequest } from "../analysis/jobs.js";
import type { Draft, Editor } from "../editor/editor.js";

export type LogEntry = EditResponse & {
  id: number;
  /** The text just after the response. */
  draft: Draft;
  /** It is absent for a fix or a suggestion. */
  request?: EditRequest;
  isClosed?: true;
  /** The edit failed, and a file was downloaded without it. */
  isMissingFromDownload?: true;
};

/** `isCurrent` says that nothing has changed the text since. */
export type ShownEntry = LogEntry & { isCurrent: boolean };

/** A new request closes each response that changed nothing, unless it has a warning that still stands. */
export function beforeRequest(log: readonly LogEntry[], request: EditRequest): LogEntry[] {
  return log.map((entry) => {
    const { status, warnings = [] } = entry;
    const stays = status === "edited" || warnings.some((warning) => !offers(warning, request));
    return stays ? entry : { ...entry, isClosed: true };
  });
}

/** The latest entry comes first. An earlier one is shown only while one of its warnings stands. */
export function shownEntries(log: readonly LogEntry[], editor: Editor): ShownEntry[] {
  const inForce = log.filter(({ status, draft }) => status !== "edited" || editor.hasEdit(draft));
  return inForce
    .flatMap((entry, at): ShownEntry | [] => {
      const { status, draft, isClosed } = entry;
      const later = inForce.slice(at + 1);
      if (isClosed || later.some((next) => replaces(next, entry))) return [];
      const warnings = (entry.warnings ?? []).filter(
        (warning) => !later.some((next) => settles(next, warning)),
      );
      const isCurrent = status === "edited" ? editor.isLastEdit(draft) : editor.isAt(draft);
      const isShown = warnings.length > 0 || isCurrent || status === "failed";
      return isShown ? { ...entry, warnings, isCurrent } : [];
    })
    .reverse();
}

/** Asking again replaces a response that changed nothing, and an Allow replaces the Block that it reverses. */
function replaces(next: LogEntry, { status, target }: LogEntry): boolean {
  if (target === undefined || next.target?.key !== target.key) return false;
  return status !== "edited" || (next.status === "edited" && next.target.access !== target.access);
}

/** Whether one of a warning's buttons makes this request. Several warnings may offer the same one. */
function offers({ actions = [] }: Message, request: EditRequest | undefined): boolean {
  const asked = JSON.stringify(request);
  return actions.some((action) => "request" in action && JSON.stringify(action.request) === asked);
}

/** A warning is settled once its next step is taken, or once a later edit repeats it. */
function settles({ status, request, warnings = [] }: LogEntry, warning: Message): boolean {
  if (status !== "failed" && offers(warning, request)) return true;
  return warning.topic !== undefined && warnings.some(({ topic }) => topic === warning.topic);
}
