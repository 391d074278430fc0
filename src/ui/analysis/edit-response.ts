// The result of an edit that a button asked for, worded for the page.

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
      /** The request takes the place of the edit that was just made. */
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

export type Message = { text: string; actions?: Action[] };

/** What an edit did. `warnings` tell where that differs from what its verb suggests. */
export type EditSummary = { title: string; warnings?: Message[]; notes?: string[] };

export type EditResponse =
  | (EditSummary & { edits: TextEdit[] })
  /** The file already does what was asked. */
  | { unchanged: Message[] }
  /** Nothing was changed, and the file does not do what was asked. */
  | { failed: Message[] };
