// The response to an edit that a button asked for, worded for the page.

import type { TextEdit } from "../../engine/diagnostics/diagnostic.js";
import type { AccessRequest } from "../../jobs/edit/request.js";
import type { LintDiagnostic } from "../../jobs/lint/lint.js";

/** `matching` has what was typed into each field of Where. If all are blank, the whole site is meant. */
export type PageRequest = AccessRequest & {
  /** The audience in words. */
  who: string;
};

/** What a button in a message does. */
export type Action = { label: string } & (
  | {
      request: PageRequest;
      /** The request takes the place of the edit that the message is about. */
      isInstead?: true;
      /** These findings are fixed before the request is made. */
      findings?: LintDiagnostic[];
    }
  /** What to put in the fields of Where. */
  | { paths: string[] }
  /** Where to edit by hand. */
  | { line: number }
  | { tab: "Problems" }
);

export type Message = {
  text: string;
  actions?: Action[];
  /** A later warning on the same topic takes the place of this one. */
  topic?: string;
};

export type EditResponse = {
  /** An edit is "unchanged" if the file already does what was asked, and "failed" if it still does not. */
  status: "edited" | "unchanged" | "failed";
  headline: Message;
  /** Where the result differs from what the button's name suggests, or why the edit was refused. */
  warnings?: Message[];
  notes?: string[];
  edits?: TextEdit[];
  /** The crawlers and paths of a Block or an Allow, as a key, and which of the two it was. */
  target?: { key: string; access: AccessRequest["access"] };
};
