import { escapeStrayBytes } from "../core/escapes.js";
import type { Diagnostic, Severity, TextEdit } from "./diagnostic.js";

/** A diagnostic in the flat form that every command's JSON and the library give. */
export type Finding = {
  code: string;
  severity: Severity;
  /** What is wrong, and what to do. */
  message: string;
  /** The path or URL of the file. */
  source?: string;
  line?: number;
  column?: number;
  lineText?: string;
  /** The crawlers that it concerns. `*` is any crawler that no group names. */
  bots?: string[];
  /** Other lines that take part in the same mistake. */
  related?: { line: number; message: string }[];
  /** Present where the fix is certain. */
  fix?: Fix;
} & Pick<Diagnostic, "url" | "unlisted" | "suggestion" | "unchecked">;

/** Replaces the line's text from `column` up to, but not including, `endColumn`. */
export type Fix = { column: number; endColumn: number; text: string };

/** What does not apply is left out. */
export function toFinding(diagnostic: Diagnostic): Finding {
  const { code, severity, message, source, range, lineText, crawlers: bots, url } = diagnostic;
  const { suggestion, unchecked, unlisted } = diagnostic;
  const related = diagnostic.related?.flatMap(({ range, message }) =>
    range ? { line: range.line, message } : [],
  );
  const finding: Finding = {
    ...{ code, severity, message, source, line: range?.line, column: range?.column },
    ...{ lineText: lineText && escapeStrayBytes(lineText), bots, url },
    related: related?.length ? related : undefined,
    ...{ fix: fixOf(diagnostic), suggestion, unchecked, unlisted },
  };
  return Object.fromEntries(
    Object.entries(finding).filter(([, value]) => value !== undefined),
  ) as Finding;
}

function fixOf({ range, edits = [] }: Diagnostic): Fix | undefined {
  if (edits.length !== 1) return undefined;
  const [{ range: place, text }] = edits as [TextEdit];
  const isOnItsLine = place.line === range?.line && place.endLine === range.line;
  return isOnItsLine ? { column: place.column, endColumn: place.endColumn, text } : undefined;
}
