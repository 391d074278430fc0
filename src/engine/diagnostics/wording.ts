import { escapeStrayBytes } from "../core/escapes.js";

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(amount)} ${amount === 1 ? noun : plural}`;
}

export function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `a, b and c`, or `a, b and 5 more`. */
export function listSome(items: readonly string[], most: number): string {
  const shown =
    items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function codePointName(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** The candidate fewest edits from `word`, ignoring case, if it is at most `maxEdits` away. */
export function nearest(
  word: string,
  candidates: Iterable<string>,
  maxEdits: number,
): string | undefined {
  const wanted = word.toLowerCase();
  let best: string | undefined;
  let fewest = maxEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) >= fewest) continue;
    const edits = editDistance(wanted, candidate.toLowerCase());
    if (edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}

/** A sentence that offers the likeliest intended word, or nothing. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const guess =
    nearest(word, candidates, Math.max(2, Math.floor(word.length / 3))) ??
    candidates.find((name) => word.length > 1 && name.toLowerCase().startsWith(word.toLowerCase()));
  return guess === undefined ? "" : ` Did you mean "${guess}"?`;
}

/** Insertions, deletions, changes and swaps of neighbours each count one. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const change = last[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        change,
        last[j]! + 1,
        row[j - 1]! + 1,
        swapped ? beforeLast[j - 2]! + 1 : change,
      );
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length]!;
}

/** Text from the user's file, to stand in a sentence. */
export function quote(text: string): string {
  return `"${escapeStrayBytes(clip(text, 70))}"`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The text without the user name and password of any URL in it, even one that is mistyped. */
export function withoutPasswords(text: string): string {
  if (!text.includes("@")) return text;
  return text
    .replace(/(?<=:\/\/)[^/?#"]*@/g, "")
    .replace(/(?<=^|["\s]|:\/+)[^\s"/:@]+:(?!\d*\/)[^\s"]*@/g, "");
}

export function severityCounts(diagnostics: readonly { severity: string }[]): string {
  const total = (severity: string): number =>
    diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
  return `${count(total("error"), "error")}, ${count(total("warning"), "warning")}, ${total("info")} info`;
}
