import type { Code } from "./codes.js";

export type Severity = "error" | "warning" | "info";

/** Lines and columns count from 1, in UTF-16 units. The end is the first place past the range. */
export type Range = { line: number; column: number; endLine: number; endColumn: number };

/** Replaces the text in a range. An empty range inserts. */
export type TextEdit = { range: Range; text: string };

export type Place = {
  /** The path or URL of the file. */
  source: string;
  range?: Range;
  /** The first line of the range, as it stands in the file. */
  lineText?: string;
};

/** One problem, whether lint, a policy or an audit found it. */
export type Diagnostic = Partial<Place> & {
  code: Code;
  severity: Severity;
  /** What is wrong and what to do, in sentences that stand alone. */
  message: string;
  /** Other places that take part in the same problem. */
  related?: (Place & { message: string })[];
  /** The names of the crawlers that it concerns. `*` is any crawler that no group names. */
  crawlers?: string[];
  /** A URL or path that shows it. */
  url?: string;
  /** How many more URLs have the same problem, and are not listed. */
  unlisted?: number;
  /** The fix, where it is certain. */
  edits?: TextEdit[];
  /** A fix that changes verdicts, so that it is offered and not made unasked. */
  suggestion?: { title: string; edits: TextEdit[] };
  /** Set where something went unchecked: for a reason that may pass, or for one that will stay. */
  unchecked?: "outage" | "lasting";
};

const SEVERITIES: readonly Severity[] = ["error", "warning", "info"];

/** Sorts the worst first. */
export function bySeverity(a: Diagnostic, b: Diagnostic): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** An error always fails a check, a warning only a strict one, and info never. */
export function fails({ severity }: Diagnostic, strict: boolean): boolean {
  return severity === "error" || (strict && severity === "warning");
}
