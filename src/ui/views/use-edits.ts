// The edits that buttons make, in the order asked. Each is worked out on the text as it then is.

import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TextEdit } from "../../engine/diagnostics/diagnostic.js";
import type { LintDiagnostic } from "../../jobs/lint/lint.js";
import type { EditSummary, Message } from "../analysis/edit-response.js";
import type { EditRequest } from "../analysis/jobs.js";
import { type Analysis, snapshotOf, useRunner } from "../analysis/use-analysis.js";
import type { Draft, Editor } from "../editor/editor.js";
import type { Source } from "../source.js";

/** What the last block, allow or suggestion did. It holds until the text changes again. */
export type Confirmation = EditSummary & { draft: Draft };

/** Why the last edit was not made. It stands until it is closed, or another edit is asked for. */
export type EditFailure = { messages: Message[]; draft: Draft; isLeftOutOfSave?: true };

/** `draft` is the one in which they were found, if that is not the one on show. */
export type ApplyFixes = (findings: readonly LintDiagnostic[], draft?: Draft) => void;

type EditContext = {
  source: Source;
  editor: Editor;
  draft: Draft;
  findings: Analysis["findings"];
  say: (messages: Message[]) => void;
  onConfirmation: () => void;
};

export type Edits = {
  fix: ApplyFixes;
  request: (request: EditRequest) => void;
  /** Runs `save` once the edits that were asked for before it are in the text. */
  afterEdits: (save: () => void) => void;
  confirmation?: Confirmation;
  failure?: EditFailure;
  closeFailure: () => void;
  working: boolean;
};

/** Findings that the owner asked to fix, and the draft in which they were found. */
type FixRequest = { draft: Draft; findings: readonly LintDiagnostic[] };

type QueuedEdit = FixRequest | { request: EditRequest } | { save: () => void };

const GONE = "The text changed before that could be fixed, so nothing was done. See Problems.";
const DROPPED = "What you chose after that was not done either.";

export function useEdits({
  source,
  editor,
  draft,
  findings,
  say,
  onConfirmation,
}: EditContext): Edits {
  const [confirmation, setConfirmation] = useState<Confirmation>();
  const [failure, setFailure] = useState<EditFailure>();
  const write = useCallback(
    (edits: readonly TextEdit[], words: EditSummary): void => {
      editor.write(edits);
      setConfirmation({ ...words, draft: editor.draft });
      onConfirmation();
    },
    [editor, onConfirmation],
  );

  // A click may come before the last one is drawn, so the queue is not state itself.
  const queue = useRef<QueuedEdit[]>([]).current;
  const [step, setStep] = useState<QueuedEdit>();
  const [add, finish] = useMemo(
    () => [
      (next: QueuedEdit): void => {
        queue.push(next);
        say([]);
        if (!("save" in next)) setFailure(undefined);
        setStep(queue[0]);
      },
      (failed?: Message[]): void => {
        const { length } = queue.splice(0, failed === undefined ? 1 : queue.length);
        const dropped = length > 1 ? [{ text: DROPPED }] : [];
        if (failed) setFailure({ messages: [...failed, ...dropped], draft: editor.draft });
        setStep(queue[0]);
      },
    ],
    [queue, editor, say],
  );

  const runner = useRunner("edit");
  useLayoutEffect(() => {
    if (step === undefined || "findings" in step) return;
    if ("save" in step) {
      step.save();
      setFailure((standing) => standing && { ...standing, isLeftOutOfSave: true });
      finish();
      return;
    }
    const ask = (): void => {
      const { original, draft: asked } = editor;
      const before = snapshotOf(source, original, original);
      const after = snapshotOf(source, original, asked);
      runner.ask({ request: step.request, before, after }, ({ answer, failure }) => {
        if (!editor.isAt(asked)) return ask();
        if (answer === undefined) return finish([{ text: failure! }]);
        if ("failed" in answer) return finish(answer.failed);
        if ("unchanged" in answer) say(answer.unchanged);
        else write(answer.edits, answer);
        finish();
      });
    };
    ask();
  }, [step, source, editor, runner, say, write, finish]);

  // A fix waits for the findings on the present text, since only their edits fit it.
  useLayoutEffect(() => {
    if (step === undefined || step !== queue[0] || !("findings" in step)) return;
    if (findings.pending || !editor.isAt(draft)) return;
    const found = stillThere(step, findings.answer ?? [], editor);
    const fixes = found.flatMap(({ edits = [] }) => edits);
    const suggestion = found[0]?.suggestion;
    if (fixes.length > 0) editor.write(fixes);
    else if (suggestion !== undefined)
      write(suggestion.edits, { title: `${suggestion.title}: done.` });
    else say([{ text: GONE }]);
    finish();
  }, [step, queue, editor, draft, findings.pending, findings.answer, say, write, finish]);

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
    confirmation: confirmation && editor.isAt(confirmation.draft) ? confirmation : undefined,
    failure,
    closeFailure: () => setFailure(undefined),
    working: step !== undefined,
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
