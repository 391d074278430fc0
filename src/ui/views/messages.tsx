// What the page says of an action: a confirmation or a message, with buttons for the next steps.

import type { JSX } from "preact";
import { visible } from "../../report/formats/visible.js";
import type { Action, Message } from "../analysis/edit-response.js";
import { EditButton } from "./parts.js";
import type { Confirmation } from "./use-edits.js";

type Follow = (action: Action) => void;

function MessageView({ message, follow }: { message: Message; follow: Follow }): JSX.Element {
  return (
    <>
      {visible(message.text)}
      {message.actions?.map((action) => (
        <>
          {" "}
          <EditButton class="button small action" act={() => follow(action)}>
            {visible(action.label)}
          </EditButton>
        </>
      ))}
    </>
  );
}

type MessageBoxProps = { messages: Message[]; follow: Follow; close: () => void };

export function MessageBox({ messages, follow, close }: MessageBoxProps): JSX.Element | null {
  if (messages.length === 0) return null;
  return (
    <div>
      <div>
        {messages.map((message) => (
          <p>
            <MessageView {...{ message, follow }} />
          </p>
        ))}
      </div>
      <EditButton act={close}>Close</EditButton>
    </div>
  );
}

type ConfirmationProps = {
  confirmation: Confirmation;
  edited: boolean;
  follow: Follow;
  undo: () => void;
  download: () => void;
};

export function ConfirmationView({
  confirmation,
  edited,
  follow,
  undo,
  download,
}: ConfirmationProps): JSX.Element {
  return (
    <div class="confirmation">
      {confirmation.warnings?.map((message) => (
        <p class="notice">
          <MessageView {...{ message, follow }} />
        </p>
      ))}
      <p>
        <strong>{visible(confirmation.title)}</strong>{" "}
        {edited ? "Download the file to keep this." : "The file is as it was loaded."}
      </p>
      <div class="confirmation-actions">
        <EditButton act={undo}>Undo this</EditButton>
        {edited && (
          <button type="button" class="button small primary" onClick={download}>
            Download
          </button>
        )}
      </div>
      {confirmation.notes?.map((note) => (
        <p class="muted">{visible(note)}</p>
      ))}
    </div>
  );
}
