// What an owner should know about an edit, and would not see in its patch.

import { groupBy } from "../../engine/core/collections.js";
import { type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { crawlerWords } from "../../engine/crawlers/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { AccessRequest } from "./request.js";

export type Edit = { file: RobotsFile; notes: EditNote[] };

/** For each kind of note, whether it is told first, since the edit differs from what its verb suggests. */
const LEADS = {
  /** The crawlers were to be let in, and gained nothing. */
  "still-blocked": true,
  /** The crawlers gained URLs, but what `*` closes stays closed. */
  "partly-closed": true,
  /** There was nothing to open, but for what `*` closes. */
  "open-already": true,
  "exceptions-kept": true,
  "exceptions-removed": true,
  /** Crawlers that their category does not take in, since their names are common words. */
  "left-out": true,
  /** Most of the new lines are only for URLs that two rules match. */
  "long-edit": true,
  /** Crawlers that ignore the `*` group, and are blocked all the same. */
  "ignores-star": true,
  /** Crawlers that ignore the `*` group, and that a block for `*` therefore leaves alone. */
  "left-alone": false,
  /** Crawlers that an allow for `*` does not let in, since a rule of their own keeps them out. */
  "stays-out": true,
  /** An error or a warning of lint that the edit causes. */
  "new-warning": true,
  /** A generator owns lines of the file. */
  generated: true,
  /** A claim opened URLs that `allow` would have kept closed. */
  "also-opens": true,
  "also-serves": false,
  "may-ignore": false,
  follows: false,
  "kept-apart": false,
  preference: false,
  comment: false,
  /** About what the command was given, and not about the edit. */
  input: false,
} as const;

export type NoteKind = keyof typeof LEADS;

export type EditNote = {
  kind: NoteKind;
  crawlers: string[];
  /** Whole sentences that name no option, so that they fit the command, the library and the tester. */
  message: string;
  leads?: true;
  /** The pattern that was asked for, where the note is about one. */
  pattern?: string;
  /** The patterns of the Allow lines that the edit removes. */
  exceptions?: string[];
  /** For `block` and `allow`, the request that deals with what the note says. */
  next?: NextStep;
  /** That request as a command, where there is a command line. */
  command?: string;
};

/** A request that can follow a note or a refusal. Each front end puts it in its own words. */
export type NextStep = {
  action:
    | "open-site"
    | "open-all"
    | "remove-exceptions"
    | "keep-exceptions"
    | "block-too"
    | "leave-out"
    | "star-alone"
    /** The request can be made once the misspelt line is corrected. */
    | "fix-first";
  request: AccessRequest;
  /** It takes the place of the edit that was just made, which must be undone first. */
  isInstead?: true;
};

export function note(kind: NoteKind, message: string, crawlers: readonly Crawler[] = []): EditNote {
  return { kind, crawlers: namesOf(crawlers), message, ...(LEADS[kind] && { leads: true }) };
}

/** One note for each thing that is said of some of the crawlers. */
export function notesBy(
  kind: NoteKind,
  crawlers: readonly Crawler[],
  say: (crawler: Crawler) => string | false,
): EditNote[] {
  return [...groupBy(crawlers, say)].flatMap(([message, alike]) =>
    message === false ? [] : note(kind, message, alike),
  );
}

/** Each thing is said once, however many patterns led to it, and the leading notes come first. */
export function merged(notes: readonly EditNote[]): EditNote[] {
  const all = [...groupBy(notes, ({ message }) => message).values()].map((alike) => ({
    ...alike[0]!,
    crawlers: [...new Set(alike.flatMap(({ crawlers }) => crawlers))],
  }));
  // One example of what `*` closes is enough for all of the patterns.
  const keyOf = (each: EditNote): unknown =>
    each.kind === "partly-closed" ? each.crawlers.join("\n") : each;
  return Array.from(groupBy(all, keyOf).values(), ([first]) => first!).sort(
    (a, b) => Number(!a.leads) - Number(!b.leads),
  );
}

/** Whether an `allow` failed for some crawler. */
export function isStillBlocked(notes: readonly EditNote[]): boolean {
  return notes.some(({ kind }) => kind === "still-blocked");
}

export function noteWords({ crawlers, message }: EditNote, most = 5): string {
  return crawlers.length === 0 ? message : `${crawlerWords(crawlers, most)}: ${message}`;
}
