import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Category } from "../../engine/crawlers/crawler.js";
import { visible } from "../../report/formats/visible.js";
import type { Action } from "../analysis/edit-response.js";
import { type Analysis, useAnalysis } from "../analysis/use-analysis.js";
import type { ChosenCell } from "../analysis/verdicts.js";
import type { Draft, Editor } from "../editor/editor.js";
import { type ChosenFile, readChosenFile } from "../files.js";
import { PARTIAL_NOTICE, type Source } from "../source.js";
import { watchActivity } from "../user-activity.js";
import { ChangesPanel } from "./changes-panel.js";
import { CrawlersPanel, SummaryCards } from "./crawlers-panel.js";
import type { ShownEntry } from "./edit-log.js";
import { EditorPane, useEditor } from "./editor-pane.js";
import { downloadText, FileActions } from "./file-actions.js";
import { Messages } from "./messages.js";
import { ProblemsPanel } from "./problems-panel.js";
import type { Ask, UrlQuestion } from "./question-form.js";
import { Tabs, useTabs } from "./tabs.js";
import { UrlPanel } from "./url-panel.js";
import { useEdits } from "./use-edits.js";

type Props = {
  source: Source;
  question: UrlQuestion;
  ask: Ask;
  open: (source: Source) => void;
  isReplacement: boolean;
};

/** One file: its editor, and the analysis beside it. */
export function Workspace({ source, question, ask, open, isReplacement }: Props): JSX.Element {
  const { editor, draft, typing } = useEditor(source);
  const analysis = useAnalysis(source, editor.original, draft, question);
  const { verdicts, summary, findings, diff, impact } = analysis;
  const { shown, show, enter } = useTabs();
  const [category, setCategory] = useState<Category>("ai-training");
  const [paths, setPaths] = useState([""]);
  useVerdictHighlight(editor, draft, verdicts, question.choice, shown === "Test URLs");

  const [notice, setNotice] = useState<string>();
  const closeNotice = useCallback(() => setNotice(undefined), []);
  // A notice about opening or exporting a file is closed by the owner's next action.
  useLayoutEffect(closeNotice, [closeNotice, question, shown, category]);

  const edits = useEdits({ source, editor, draft, findings, onRequest: closeNotice });
  const goTo = useMemo(() => editor.goTo.bind(editor), [editor]);
  const openCategory = useCallback(
    (chosen: Category) => {
      if (chosen !== category) setPaths([""]);
      setCategory(chosen);
      enter("Crawlers");
    },
    [category, enter],
  );
  const follow = (action: Action, entry: ShownEntry): void => {
    if ("request" in action) {
      if (action.isInstead) editor.undo();
      if (action.findings) edits.fix(action.findings, entry.draft);
      edits.request(action.request);
    } else if ("paths" in action) {
      setPaths(action.paths);
      show("Crawlers");
      edits.close(entry);
    } else if ("line" in action) goTo(editor.lineNow(entry.draft, action.line) ?? action.line);
    else enter(action.tab);
  };
  const openFile = (file: File, isList?: boolean): void => {
    const hasUserActed = watchActivity();
    const take = (chosen: ChosenFile): void => {
      if ("list" in chosen) {
        ask({ urls: chosen.list.text, listName: chosen.list.name, columns: {} });
        if (shown !== "Changes" && !hasUserActed()) enter("Test URLs");
      } else if (!edits.hasEdits() || confirm(discardQuestion(chosen))) open(chosen.source);
    };
    closeNotice();
    readChosenFile(file, isList).then(take, (error: Error) => setNotice(error.message));
  };

  const jobs = Object.values(analysis);
  const busy = typing || edits.working || jobs.some((job) => job.pending);
  const notices = new Set([
    ...jobs.flatMap((job) => job.failure ?? []),
    ...(verdicts.answer?.notices ?? []),
    ...(source.partial ? [PARTIAL_NOTICE] : []),
  ]);

  const tabs = {
    "Test URLs": {
      pending: verdicts.pending,
      panel: (
        <UrlPanel
          {...{ question, ask, goTo }}
          verdicts={verdicts.answer}
          openList={(file) => openFile(file, true)}
        />
      ),
    },
    Crawlers: {
      pending: summary.pending || edits.working,
      panel: (
        <CrawlersPanel
          key={category}
          category={category}
          summaries={summary.answer}
          request={edits.request}
          {...{ paths, setPaths }}
        />
      ),
    },
    Problems: {
      total: findings.answer?.length,
      alarming: findings.answer?.some(({ severity }) => severity === "error"),
      pending: findings.pending,
      panel: findings.answer && (
        <ProblemsPanel findings={findings.answer} goTo={goTo} fix={edits.fix} />
      ),
    },
    Changes: {
      total: diff.answer?.areas.length,
      pending: diff.pending || impact.pending,
      panel: (
        <ChangesPanel
          edited={editor.isEdited}
          diff={diff.answer}
          impact={impact.answer}
          restore={edits.request}
        />
      ),
    },
  };

  return (
    <div class="tester" data-busy={busy}>
      <header class="bar">
        <h1>
          <span class="brand">robotspec</span> robots.txt tester
        </h1>
        <FileActions
          {...{ source, editor, openFile, isReplacement }}
          say={setNotice}
          hasEdits={edits.hasEdits}
          afterEdits={edits.afterEdits}
        />
      </header>
      <main>
        <section class="overview" aria-label="Summary" aria-busy={summary.pending}>
          <SummaryCards
            summaries={summary.answer}
            opened={shown === "Crawlers" ? category : null}
            open={openCategory}
          />
        </section>
        <div class="panes">
          <EditorPane {...{ editor, draft, busy }} label={source.label} notices={[...notices]} />
          <Tabs {...{ tabs, shown, show }} />
          <Messages
            {...{ notice, closeNotice, follow }}
            entries={edits.entries}
            isWorking={edits.working}
            isEdited={editor.isEdited}
            close={edits.close}
            undo={() => editor.undo()}
            showChanges={shown === "Changes" ? undefined : () => enter("Changes")}
            download={() => edits.afterEdits(() => downloadText(source, editor))}
          />
        </div>
      </main>
    </div>
  );
}

function discardQuestion({ source, warning }: Extract<ChosenFile, { source: Source }>): string {
  const question = `Open "${visible(source.label)}", and discard your edit? If you downloaded the edit, first make sure that it was saved.`;
  return warning === undefined ? question : `${warning}\n\n${question}`;
}

/** Highlights the lines behind the chosen verdict, and scrolls to them when the choice is new. */
function useVerdictHighlight(
  editor: Editor,
  draft: Draft,
  { pending, answer }: Analysis["verdicts"],
  choice: ChosenCell | null,
  isInView: boolean,
): void {
  const revealed = useRef<ChosenCell | null>(null);
  const hasUserActed = useMemo(watchActivity, [choice]);
  useLayoutEffect(() => {
    if (pending) return;
    const explanation = (isInView && answer?.explanation) || null;
    editor.highlight(draft, explanation);
    const line = explanation?.rule?.line ?? explanation?.groupLine;
    if (line !== undefined && revealed.current !== choice && !hasUserActed()) editor.reveal(line);
    revealed.current = choice;
  }, [editor, draft, choice, isInView, pending, answer, hasUserActed]);
}
