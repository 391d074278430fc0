// What happened to a site, in the words that the digest, the message and the client's report share.

import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import { crawlerWords } from "../../engine/crawlers/wording.js";
import { clip, count, quote } from "../../engine/diagnostics/wording.js";
import { otherSettings } from "../../jobs/diff/file-diff.js";
import { preferenceChanges } from "../../jobs/diff/wording.js";
import type { SiteEvent } from "../../jobs/watch/events.js";
import { isUrl } from "../../web/io/io.js";
import type { Blocks } from "../blocks.js";
import { codeLines, list, paragraph } from "../blocks.js";
import { quotedLine } from "../code-frame.js";
import { diffDetails, leadingChanges } from "../diff.js";
import { searchSentence } from "../summary/wording.js";

const LONGEST_SENTENCE = 240;
const MOST_ERRORS = 5;

/** `example.com`, or a file's path. Plain http stays in view, since it is another site. */
export function siteName(source: string): string {
  return isUrl(source) ? source.slice(0, -ROBOTS_PATH.length).replace(/^https:\/\//, "") : source;
}

/** Days are those of UTC, as in the history's names. */
export function dayWords(time: Date): string {
  return time.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

export function eventWords(event: SiteEvent): string {
  const { error, closedTo = [], presence, isFlipping } = event;
  const closed = closedTo.map((engines) => searchSentence(engines).text);
  switch (event.event) {
    case "new":
      return [...closed, presence ? "Now watched. It has no robots.txt." : "Now watched."].join(
        " ",
      );
    case "same":
      return isFlipping ? "Still going back and forth between two files." : "No change.";
    case "failed":
      return `robots.txt could not be read this time (${error}).`;
    case "down":
      return `robots.txt could not be read twice in a row (${error}).`;
    case "still-down":
      return `robots.txt still cannot be read (${error}).`;
    case "back":
      return [
        ...closed,
        `robots.txt can be read again${event.closedTo ? "" : ", and has not changed"}.`,
      ].join(" ");
    case "changed":
      return [
        ...closed,
        event.isReopened && "Open to search again.",
        event.wasDown && presence !== "gone" && "robots.txt can be read again.",
        presence &&
          (presence === "gone"
            ? "robots.txt is gone, so everything is allowed."
            : "It has a robots.txt now."),
        ...(presence === "gone" ? [] : changeSentences(event, closed.length > 0)),
        isFlipping &&
          "The site keeps going back and forth between two files, so the next flips are not reported.",
      ]
        .filter((sentence) => typeof sentence === "string")
        .map((sentence) => clip(sentence, LONGEST_SENTENCE))
        .join(" ");
  }
}

/** The first change of each kind. Where a site has just been closed, that is all that matters. */
function changeSentences(event: SiteEvent, isClosed: boolean): string[] {
  const { diff } = event;
  if (isClosed || diff === undefined) return [];
  const firsts = settingSentences(event).flatMap(([first, ...others]) =>
    first === undefined || others.length === 0
      ? (first ?? [])
      : `${first.replace(/\.$/, "")}, with ${count(others.length, "change")} like it.`,
  );
  const isUndecided = diff.areas.length === 0 && !diff.complete;
  return [...leadingChanges(diff), ...(isUndecided ? [UNDECIDED] : []), ...firsts];
}

const UNDECIDED = "The file has changed, and what that does is undecided.";

/** The changes other than those of verdicts, with a list for each kind. */
export function settingSentences({ diff, newErrors = [] }: SiteEvent): string[][] {
  if (diff === undefined) return [];
  const { sitemaps, compared } = diff;
  const forWhom = (names: string[] | undefined, text: string): string =>
    names ? `For ${crawlerWords(names, 2, compared)}, ${text}` : text;
  const delays = otherSettings(diff).filter(({ setting }) => setting === "Crawl-delay");
  return [
    preferenceChanges(diff).map(({ message, crawlers }) => forWhom(crawlers, message)),
    delays.map(({ before, after, agents }) =>
      forWhom(agents, `Crawl-delay goes from ${before ?? "none"} to ${after ?? "none"}.`),
    ),
    sitemaps.removed.map((url) => `The sitemap ${url} is no longer listed.`),
    sitemaps.added.map((url) => `The sitemap ${url} is now listed.`),
    newErrors.map(
      ({ range, lineText }) => `Line ${range.line}, ${quote(lineText.trim())}, is a new mistake.`,
    ),
  ];
}

/** Every change of an event, with its lines. */
export function eventDetails({ diff, newErrors = [] }: SiteEvent): Blocks {
  return [
    diff && diffDetails(diff),
    list(newErrors, { most: MOST_ERRORS, noun: "mistake" }, ({ message, range, lineText }) => [
      paragraph(`New mistake: ${message}`),
      codeLines([quotedLine(range.line, lineText.trim())]),
    ]),
  ];
}
