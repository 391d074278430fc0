// Why an edit is not made, as data and in words that fit the command, the library and the tester.

import { InputError } from "../../engine/diagnostics/input-error.js";
import type { NextStep } from "./notes.js";

export type RefusalReason =
  /** The source is an HTML page or the like, or is cut off at 500 KiB. */
  | "not-editable"
  /** Two of the claims cannot both hold. */
  | "contradiction"
  /** No rule outranks one that stands in the file. */
  | "rule-in-the-way"
  | "too-many-rules"
  /** `block` or `allow` would add hundreds of lines. */
  | "too-long"
  /** A misspelt line makes crawlers read the groups differently. */
  | "misspelt-line"
  /** Every way to write it would change something else. */
  | "side-effect"
  | "undecided"
  | "too-much-work"
  /** The result would be over 500 KiB. */
  | "too-large";

export class EditRefusal extends InputError {
  readonly reason: RefusalReason;
  /** The line of the file to look at first. */
  readonly line: number | undefined;
  /** For `block` and `allow`, a request that may succeed where this one failed. */
  next: NextStep | undefined;

  constructor(reason: RefusalReason, message: string, line?: number) {
    super(message);
    this.reason = reason;
    this.line = line;
  }
}

/** Why one claim cannot be written. The message is the end of a sentence. */
export class Unwritable extends EditRefusal {}
