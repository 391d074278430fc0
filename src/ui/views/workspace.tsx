import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Category } from "../../engine/crawlers/crawler.js";
import { visible } from "../../report/formats/visible.js";
import type { Action, Message } from "../analysis/edit-response.js";
import { type Analysis, useAnalysis } from "../analysis/use-analysis.js";
import type { ChosenCell } from "../analysis/verdicts.js";
import type { Draft, Editor } from "../editor/editor.js";
import { type ChosenFile, readChosenFile } from "../files.js";
import { PARTIAL_NOTICE, type Source } from "../source.js";
import { ChangesPanel } from "./changes-panel.js";
import { CrawlersPanel, SummaryCards } from "./crawlers-panel.js";
import { EditorPane, useEditor } from "./editor-pane.js";
import { downloadText, FileActions } from "./file-actions.js";
import { ConfirmationView, MessageBox } from "./messages.js";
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

const SAVED_WITHOUT = { text: "The file was saved without the edit that could not be made." };

/** One file: its editor, and the analysis beside it. */
export function Workspace({ source, question, ask, open, isReplacement }: Props): JSX.Element {
  const { editor, draft, typing } = useEditor(source);
  const analysis = useAnalysis(source, editor.original, draft, question);
  const { verdicts, summary, findings, diff, impact } = analysis;
  const { shown, show, enter, offer } = useTabs();
  const [category, setCategory] = useState<Category>("ai-training");
  const [paths, setPaths] = useState([""]);
  useVerdictHighlight(editor, draft, verdicts, question.choice, shown === "Test URLs");

  const { said, say } = useMessage(editor, draft);
  // A message is about one action, so it goes with the next.
  useLayoutEffect(() => say([]), [say, question, shown, category]);

  const onConfirmation = useCallback(() => offer("Changes"), [offer]);
  const edits = useEdits({ source, editor, draft, findings, say, onConfirmation });
  const goTo = useMemo(() => editor.goTo.bind(editor), [editor]);
  const openCategory = useCallback(
    (chosen: Category) => {
      if (chosen !== category) setPaths([""]);
      setCategory(chosen);
      enter("Crawlers");
    },
    [category, enter],
  );
  /** Runs an action that was offered for the text of `offeredFor`. */
  const follow = (action: Action, offeredFor: Draft): void => {
    if ("request" in action) {
      if (action.isInstead) editor.undo();
      if (action.findings) edits.fix(action.findings, offeredFor);
      edits.request(action.request);
    } else if ("paths" in action) {
      setPaths(action.paths);
      show("Crawlers");
      edits.closeFailure();
    } else if ("line" in action) goTo(editor.lineNow(offeredFor, action.line) ?? action.line);
    else enter(action.tab);
  };
  const take = (chosen: ChosenFile): void => {
    if ("list" in chosen) {
      ask({ urls: chosen.list.text, listName: chosen.list.name, columns: {} });
      if (shown !== "Changes") offer("Test URLs");
    } else if (!(editor.isEdited || edits.working) || confirm(discardQuestion(chosen)))
      open(chosen.source);
  };
  const openFile = (file: File, isList?: boolean): void => {
    say([]);
    readChosenFile(file, isList).then(take, (error: Error) => say([{ text: error.message }]));
  };

  const jobs = Object.values(analysis);
  const busy = typing || edits.working || jobs.some((job) => job.pending);
  const notices = new Set([
    ...jobs.flatMap((job) => job.failure ?? []),
    ...(verdicts.answer?.notices ?? []),
    ...(source.partial ? [PARTIAL_NOTICE] : []),
  ]);

  const { failure } = edits;
  const confirmation = edits.confirmation && (
    <ConfirmationView
      confirmation={edits.confirmation}
      edited={editor.isEdited}
      follow={(action) => follow(action, edits.confirmation!.draft)}
      undo={() => editor.undo()}
      download={() => edits.afterEdits(() => downloadText(source, editor))}
    />
  );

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
          confirmation={shown === "Crawlers" ? confirmation : undefined}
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
          confirmation={shown === "Changes" ? confirmation : undefined}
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
          say={(text) => say([{ text }])}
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
        </div>
        <div class="message" role="alert">
          {failure && (
            <MessageBox
              messages={[...(failure.isLeftOutOfSave ? [SAVED_WITHOUT] : []), ...failure.messages]}
              follow={(action) => follow(action, failure.draft)}
              close={edits.closeFailure}
            />
          )}
          <MessageBox
            messages={said}
            follow={(action) => follow(action, draft)}
            close={() => say([])}
          />
        </div>
      </main>
    </div>
  );
}

/** What is said of the last action, until the text changes. */
function useMessage(
  editor: Editor,
  { version }: Draft,
): { said: Message[]; say: (messages: Message[]) => void } {
  const [last, setLast] = useState<{ messages: Message[]; version: number }>();
  const say = useCallback(
    (messages: Message[]) =>
      setLast(messages.length === 0 ? undefined : { messages, version: editor.draft.version }),
    [editor],
  );
  return { said: last !== undefined && last.version >= version ? last.messages : [], say };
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
  useLayoutEffect(() => {
    if (pending) return;
    const explanation = (isInView && answer?.explanation) || null;
    editor.highlight(draft, explanation);
    const line = explanation?.rule?.line ?? explanation?.groupLine;
    if (line !== undefined && revealed.current !== choice) editor.reveal(line);
    revealed.current = choice;
  }, [editor, draft, choice, isInView, pending, answer]);
}
