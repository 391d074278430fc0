// The digest as one chat message, for the incoming webhooks of Slack and Mattermost.

import { clip, count } from "../../engine/diagnostics/wording.js";
import type { Digest } from "../../jobs/watch/watch.js";
import { visible } from "../formats/visible.js";
import { datedWords, needsTelling } from "./digest.js";
import { dayWords, siteName } from "./wording.js";

/** Slack splits a longer message. Mattermost takes 16,383 characters. */
const LONGEST_MESSAGE = 4000;
/** Escaping can make a line five times as long, and the first must still fit. */
const LONGEST_LINE = 600;
/** What is kept free for the last lines. */
const ENDING = 120;

const ESCAPES: Record<string, string> = {
  // Slack reads <!channel> as an alert, and <url|words> as a link. Both services decode these three.
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  // Mattermost also reads @all as an alert, and [words](url) as a link. A zero-width space parts them.
  "@": "@\u200b",
  "]": "]\u200b",
  // The services share no way to escape Markdown, so look-alikes stand in for its marks.
  "*": "∗",
  "`": "ˋ",
};

function asText(line: string): string {
  return visible(clip(line, LONGEST_LINE)).replace(/[&<>@*`]|\](?=\()/g, (sign) => ESCAPES[sign]!);
}

/** A sentence for each piece of news while there is room, then the sites' names, and then their number. */
export function messageText(digest: Digest): string {
  const events = digest.events.filter(needsTelling);
  const sentences = events.map((each) =>
    asText(`• ${siteName(each.source)}: ${datedWords(each, digest)}`),
  );
  const names = events.map(({ source }) => asText(siteName(source)));
  let text = `robots.txt news, ${dayWords(digest.time)}`;
  let at = 0;
  const append = (pieces: readonly string[], between: string, room: number): void => {
    for (; at < pieces.length && text.length + between.length + pieces[at]!.length <= room; at++)
      text += between + pieces[at];
  };
  const whole = [text, ...sentences].join("\n");
  if (whole.length <= LONGEST_MESSAGE) return whole;
  append(sentences, "\n", LONGEST_MESSAGE * 0.8);
  text += "\nThere is more news for:";
  append(
    names.map((name) => `${name},`),
    " ",
    LONGEST_MESSAGE - ENDING,
  );
  const left = at < events.length ? ` and ${count(events.length - at, "more site")}` : "";
  return `${text.replace(/,$/, "")}${left}. The run's own report has all of it.`;
}
