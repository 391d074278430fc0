import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { encodeSource } from "../../engine/core/source-text.js";
import { POLICY_FILE } from "../../jobs/policy/policy.js";
import { snapshotOf, useRunner } from "../analysis/use-analysis.js";
import type { Editor } from "../editor/editor.js";
import { download } from "../files.js";
import type { Source } from "../source.js";
import { FilePicker, useWindowEvent } from "./parts.js";

type Props = {
  source: Source;
  editor: Editor;
  openFile: (file: File) => void;
  afterEdits: (save: () => void) => void;
  hasEdits: () => boolean;
  say: (message: string) => void;
  /** True for a file that takes the place of another, whose controls may have had the focus. */
  isReplacement: boolean;
};

const WHAT_THE_POLICY_PINS = `A ${POLICY_FILE} for "robotspec test". It holds every verdict, usage preference, Sitemap line and Crawl-delay of the file as it is now.`;

const WHERE_THE_POLICY_GOES = `Put ${POLICY_FILE} in the folder that holds your robots.txt, and run "npx robotspec test" there. If that folder is published, put it in another, and give the path on its "robots" line.`;

export function downloadText({ partial }: Source, editor: Editor): void {
  download(partial ? "robots-partial.txt" : "robots.txt", encodeSource(editor.draft.text));
}

/** Open, drop, download and export, and the warning that keeps a reload from losing an edit. */
export function FileActions(props: Props): JSX.Element {
  const { source, editor, openFile, afterEdits, hasEdits, say, isReplacement } = props;
  const opener = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (isReplacement) opener.current!.focus();
  }, [isReplacement]);
  const picker = useRef<HTMLInputElement>(null);
  const policyRunner = useRunner("policy");

  const exportPolicy = (): void =>
    policyRunner.ask(snapshotOf(source, editor.original, editor.draft), ({ answer, failure }) => {
      say(failure ?? WHERE_THE_POLICY_GOES);
      if (answer !== undefined) download(POLICY_FILE, answer);
    });

  // A page is not told whether a download was saved, so none counts as saved.
  useWindowEvent("beforeunload", (event) => {
    if (hasEdits()) event.preventDefault();
  });
  useWindowEvent("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file === undefined) return;
    event.preventDefault();
    openFile(file);
  });

  return (
    <div class="actions">
      <FilePicker picker={picker} take={openFile} />
      <button type="button" class="button" ref={opener} onClick={() => picker.current?.click()}>
        Open…
      </button>
      <button
        type="button"
        class="button"
        title={WHAT_THE_POLICY_PINS}
        onClick={() => afterEdits(exportPolicy)}
      >
        Export policy
      </button>
      <button
        type="button"
        class="button primary"
        onClick={() => afterEdits(() => downloadText(source, editor))}
      >
        {source.partial ? "Download this part" : "Download"}
      </button>
    </div>
  );
}
