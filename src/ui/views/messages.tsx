// What the page says after an action, with buttons for the next steps. It lies below the results in
// every tab, so that a message that comes late pushes nothing down.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { visible } from "../../report/formats/visible.js";
import type { Action, Message } from "../analysis/edit-response.js";
import type { ShownEntry } from "./edit-log.js";
import { EditButton } from "./parts.js";
import { focusPanel } from "./tabs.js";

/** A click that comes sooner than this after a message was meant for what lay there before. */
const CLICK_DELAY_MS = 500;

const MISSING_FROM_DOWNLOAD = "The file was saved without the edit that could not be made.";

type EntryControls = {
  isEdited: boolean;
  follow: (action: Action, entry: ShownEntry) => void;
  close: (entry: ShownEntry) => void;
  undo: () => void;
  /** It is absent while Changes is on show. */
  showChanges: (() => void) | undefined;
  download: () => void;
};

type Props = EntryControls & {
  entries: ShownEntry[];
  isWorking: boolean;
  /** What is said about opening or exporting a file. */
  notice: string | undefined;
  closeNotice: () => void;
};

export function Messages(props: Props): JSX.Element {
  const { entries, isWorking, notice, closeNotice, ...controls } = props;
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    box.current!.scrollTop = 0;
    box.current!.animate({ pointerEvents: ["none", "none"] }, CLICK_DELAY_MS);
  }, [entries[0]?.id, notice]);
  const total = entries.length + (notice === undefined ? 0 : 1);
  const isEmpty = total === 0 && !isWorking;
  useLayoutEffect(() => {
    if (isEmpty && document.activeElement === box.current) focusPanel();
  }, [isEmpty]);
  return (
    <section class="messages" ref={box} tabIndex={-1} aria-label="Messages" aria-live="polite">
      {total > 1 && <p class="total">{total} messages, the latest first</p>}
      {notice !== undefined && (
        <MessageBox isConfirmation={false} close={closeNotice}>
          <p>{visible(notice)}</p>
        </MessageBox>
      )}
      {entries.map((entry) => (
        <Entry key={entry.id} entry={entry} {...controls} />
      ))}
    </section>
  );
}

function Entry({ entry, ...controls }: EntryControls & { entry: ShownEntry }): JSX.Element {
  const { isEdited, follow, close, undo, showChanges, download } = controls;
  const { status, headline, warnings, notes, isCurrent, isMissingFromDownload } = entry;
  const canUndo = status === "edited" && isCurrent;
  // An action that replaces the edit starts with Undo, which would now take back something else.
  const buttonsOf = (message: Message): JSX.Element[] =>
    (message.actions ?? [])
      .filter((action) => canUndo || !("isInstead" in action))
      .map((action) => (
        <EditButton class="button small action" act={() => follow(action, entry)}>
          {visible(action.label)}
        </EditButton>
      ));
  return (
    <MessageBox isConfirmation={status === "edited"} close={() => close(entry)}>
      {isMissingFromDownload && <p>{MISSING_FROM_DOWNLOAD}</p>}
      <p>
        {!isCurrent && "Earlier: "}
        <strong>{visible(headline.text)}</strong> {buttonsOf(headline)}
        {canUndo &&
          (isEdited ? "Download the file to keep this." : "The file is as it was loaded.")}
      </p>
      {warnings?.map((warning) => (
        <p class="warning">
          {visible(warning.text)} {buttonsOf(warning)}
        </p>
      ))}
      {canUndo && (
        <>
          <p>
            <EditButton act={undo}>Undo this</EditButton>
            {isEdited && showChanges && (
              <button type="button" class="button small" onClick={showChanges}>
                Show Changes
              </button>
            )}
            {isEdited && (
              <button type="button" class="button small primary" onClick={download}>
                Download
              </button>
            )}
          </p>
          {notes?.map((note) => (
            <p class="muted">{visible(note)}</p>
          ))}
        </>
      )}
    </MessageBox>
  );
}

type BoxProps = { isConfirmation: boolean; close: () => void; children: ComponentChildren };

function MessageBox({ isConfirmation, close, children }: BoxProps): JSX.Element {
  return (
    <div class={isConfirmation ? "confirmation" : "message"}>
      <div>{children}</div>
      <EditButton class="button small close" label="Close" act={close}>
        ✕
      </EditButton>
    </div>
  );
}
