// The edits that buttons make, in the order asked. Each is worked out on the text as it then is.

import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LintDiagnostic } from "../../jobs/lint/lint.js";
import type { EditResponse } from "../analysis/edit-response.js";
import type { EditRequest } from "../analysis/jobs.js";
import { type Analysis, snapshotOf, useRunner } from "../analysis/use-analysis.js";
import type { Draft, Editor } from "../editor/editor.js";
import type { Source } from "../source.js";
import { watchActivity } from "../user-activity.js";
import { beforeRequest, type LogEntry, type ShownEntry, shownEntries } from "./edit-log.js";

/** `draft` is the one in which they were found, if that is not the one on show. */
export type ApplyFixes = (findings: readonly LintDiagnostic[], draft?: Draft) => void;

type EditContext = {
  source: Source;
  editor: Editor;
  draft: Draft;
  findings: Analysis["findings"];
  /** It is called whenever an edit or a download is asked for. */
  onRequest: () => void;
};

export type Edits = {
  fix: ApplyFixes;
  request: (request: EditRequest) => void;
  /** Runs `save` once the edits that were asked for before it are in the text. */
  afterEdits: (save: () => void) => void;
  entries: ShownEntry[];
  close: (entry: LogEntry) => void;
  working: boolean;
  /** Whether closing the file would lose an edit, also one that is still being worked out. */
  hasEdits: () => boolean;
};

/** Findings that the owner asked to fix, and the draft in which they were found. */
type FixRequest = { draft: Draft; findings: readonly LintDiagnostic[] };

type Task = FixRequest | { request: EditRequest } | { save: () => void };

type QueuedTask = Task & { hasUserActed: () => boolean };

const GONE = "The text changed before that could be fixed, so nothing was done. See Problems.";
const DROPPED = "What you chose after that was not done either.";

export function useEdits({ source, editor, draft, findings, onRequest }: EditContext): Edits {
  const [log, setLog] = useState<LogEntry[]>([]);
  // A click may come before the last one is drawn, so the queue is not state itself.
  const queue = useRef<QueuedTask[]>([]).current;
  const [task, setTask] = useState<QueuedTask>();
  const [add, finish] = useMemo(() => {
    let lastId = 0;
    const startNext = (): void => {
      const [next] = queue;
      if (next && "request" in next) setLog((old) => beforeRequest(old, next.request));
      setTask(next);
    };
    return [
      (next: Task): void => {
        onRequest();
        if (queue.push({ ...next, hasUserActed: watchActivity() }) === 1) startNext();
      },
      (response?: EditResponse): void => {
        const done = queue.shift()!;
        if (response !== undefined) {
          if (response.edits) editor.write(response.edits, !done.hasUserActed());
          const request = "request" in done ? done.request : undefined;
          const entry = { ...response, id: ++lastId, draft: editor.draft, request };
          if (response.status === "failed" && queue.splice(0).length > 0)
            entry.warnings = [...(entry.warnings ?? []), { text: DROPPED }];
          setLog((old) => [...old, entry]);
        }
        startNext();
      },
    ];
  }, [queue, editor, onRequest]);

  const runner = useRunner("edit");
  useLayoutEffect(() => {
    if (task === undefined || "findings" in task) return;
    if ("save" in task) {
      task.save();
      setLog((old) =>
        old.map((each) =>
          each.status === "failed" ? { ...each, isMissingFromDownload: true } : each,
        ),
      );
      finish();
      return;
    }
    const ask = (): void => {
      const { original, draft: asked } = editor;
      const before = snapshotOf(source, original, original);
      const after = snapshotOf(source, original, asked);
      runner.ask({ request: task.request, before, after }, ({ answer, failure }) => {
        if (editor.isAt(asked))
          finish(answer ?? { status: "failed", headline: { text: failure! } });
        else ask();
      });
    };
    ask();
  }, [task, source, editor, runner, finish]);

  // A fix waits for the findings on the present text, since only their edits fit it.
  useLayoutEffect(() => {
    if (task === undefined || task !== queue[0] || !("findings" in task)) return;
    if (findings.pending || !editor.isAt(draft)) return;
    const found = stillThere(task, findings.answer ?? [], editor);
    const fixes = found.flatMap(({ edits = [] }) => edits);
    const suggestion = found[0]?.suggestion;
    if (fixes.length > 0) {
      editor.write(fixes, !task.hasUserActed());
      finish();
    } else if (suggestion !== undefined) {
      const { title, edits } = suggestion;
      finish({ status: "edited", headline: { text: `${title}: done.` }, edits });
    } else finish({ status: "unchanged", headline: { text: GONE } });
  }, [task, queue, editor, draft, findings.pending, findings.answer, finish]);

  const checked = useCheckedDraft(draft, findings);
  const fix = useCallback<ApplyFixes>(
    (chosen, foundIn = checked) => add({ draft: foundIn, findings: chosen }),
    [add, checked],
  );
  useLayoutEffect(() => {
    if (!findings.pending) editor.markFindings(draft, findings.answer ?? [], (one) => fix([one]));
  }, [editor, draft, findings.pending, findings.answer, fix]);

  return {
    fix,
    request: useCallback((request) => add({ request }), [add]),
    afterEdits: (save) => add({ save }),
    entries: shownEntries(log, editor),
    close: ({ id }) =>
      setLog((old) => old.map((each) => (each.id === id ? { ...each, isClosed: true } : each))),
    working: task !== undefined,
    hasEdits: () => editor.isEdited || queue.length > 0,
  };
}

/** The draft that the findings on show are about. It lags while a newer one is being checked. */
function useCheckedDraft(draft: Draft, { pending }: Analysis["findings"]): Draft {
  const checked = useRef(draft);
  if (!pending) checked.current = draft;
  return checked.current;
}

/** The present findings that were asked for: the same code, on the same unchanged line. */
function stillThere(
  request: FixRequest,
  present: readonly LintDiagnostic[],
  editor: Editor,
): LintDiagnostic[] {
  const keyOf = ({ code, range, lineText }: LintDiagnostic, line: number | null): string =>
    `${line} ${range.column} ${code} ${lineText}`;
  const wanted = new Set(
    request.findings.map((each) => keyOf(each, editor.lineNow(request.draft, each.range.line))),
  );
  return present.filter((each) => wanted.has(keyOf(each, each.range.line)));
}
