// The report for a client: how each site stands now, and what changed when. It names no command.

import { groupBy } from "../../engine/core/collections.js";
import { crawlerWords } from "../../engine/crawlers/wording.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import { areaWords } from "../../jobs/diff/wording.js";
import type { SiteEvent } from "../../jobs/watch/events.js";
import type { Review, SiteReview } from "../../jobs/watch/watch.js";
import type { Blocks, Words } from "../blocks.js";
import {
  aside,
  card,
  folding,
  headline,
  list,
  notice,
  paragraph,
  section,
  title,
} from "../blocks.js";
import { mistakeBlocks, standingBlocks } from "../summary/site.js";
import { dayWords, eventWords, settingSentences, siteName } from "./wording.js";

const MOST_CHANGES = 6;

export function reviewBlocks({ time, since, sites }: Review): Blocks {
  const [only, other] = sites;
  return [
    title("robots.txt report", other ? count(sites.length, "site") : siteName(only!.source)),
    aside(
      `${dayWords(since)} to ${dayWords(time)}. A site's robots.txt tells search engines and other crawlers which pages they may read.`,
    ),
    other
      ? sites.map((site) => section(siteName(site.source), siteBlocks(site, since)))
      : siteBlocks(only!, since),
  ];
}

function siteBlocks(site: SiteReview, since: Date): Blocks {
  const { summary, outage, watchedSince, hasNoFile, events } = site;
  const rest = summary ? " What follows is the file as it was last read." : "";
  const start =
    watchedSince !== undefined && watchedSince > since
      ? `it was first checked, on ${dayWords(watchedSince)}`
      : dayWords(since);
  return [
    outage &&
      notice(
        `robots.txt has been unreadable since ${dayWords(outage.since)} (${outage.error}).${rest}`,
      ),
    summary ? standingBlocks(summary) : !outage && headline("robots.txt has not been read yet."),
    hasNoFile && paragraph("The site has no robots.txt, so everything is allowed."),
    summary !== undefined && summary.mistakes.length > 0 && mistakeBlocks(summary),
    watchedSince !== undefined &&
      section(
        "What changed",
        events.length === 0 && paragraph(`Nothing has changed since ${start}.`),
        events.toReversed().map(eventCard),
      ),
  ];
}

/** The sentence, and where that leaves something out, each change without its lines. */
function eventCard(event: SiteEvent): Blocks {
  const { diff, time } = event;
  const sets = groupBy(diff?.areas ?? [], ({ to, crawlers }) => `${to} ${crawlers}`);
  const changes = [...sets.values()].map((areas): Words => {
    const { to, crawlers } = areas[0]!;
    // Where the whole site turns round, the areas within it say nothing more.
    const whole = areas.find(({ allBut }) => allBut !== undefined);
    const what = [...new Set((whole ? [whole] : areas).map((area) => areaWords(area, 5)))];
    return [
      `Newly ${to === "deny" ? "closed" : "open"} to `,
      folding(
        5,
        (most) => `${crawlerWords(crawlers, most, diff!.compared)}: ${listSome(what, most)}`,
      ),
      ".",
    ];
  });
  const all = [...changes, ...settingSentences(event).flat()];
  const isToldWhole = all.length === 1 && (diff?.areas.length ?? 0) <= 1 && !event.closedTo?.length;
  return card(
    dayWords(time),
    paragraph(eventWords(event)),
    !isToldWhole && list(all, { most: MOST_CHANGES, noun: "change" }, paragraph),
  );
}
