// What comes of an edit that a button asked for, in the page's own words.

import type { TextEdit } from "../../engine/diagnostics/diagnostic.js";
import type { AccessRequest } from "../../jobs/edit/request.js";
import type { LintDiagnostic } from "../../jobs/lint/lint.js";

/** `matching` has what was typed into each field of Where. If all are blank, the whole site is meant. */
export type PageRequest = AccessRequest & {
  /** The audience in words. */
  who: string;
};

/** A way on from a remark, which the page offers as a button. */
export type Way = { label: string } & (
  | {
      request: PageRequest;
      /** The request takes the place of the edit that was just made. */
      isInstead?: true;
      /** These are fixed first. */
      findings?: LintDiagnostic[];
    }
  /** What to put in the fields of Where. */
  | { paths: string[] }
  /** Where to edit by hand. */
  | { line: number }
  | { tab: "Problems" }
);

export type Remark = { text: string; ways?: Way[] };

/** What an edit did. `warnings` tell where that differs from what its verb suggests. */
export type Written = { title: string; warnings?: Remark[]; notes?: string[] };

export type Outcome =
  | (Written & { edits: TextEdit[] })
  /** The file does it already. */
  | { needless: Remark[] }
  /** Nothing was changed, and the file does not do it. */
  | { unmet: Remark[] };
