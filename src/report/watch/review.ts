// The report for a client: how each site stands now, and what changed when. It names no command.

import { count } from "../../engine/diagnostics/wording.js";
import type { Review, SiteReview } from "../../jobs/watch/watch.js";
import type { Blocks } from "../blocks.js";
import { aside, card, headline, notice, paragraph, section, title } from "../blocks.js";
import { mistakeBlocks, standingBlocks } from "../summary/site.js";
import { dayWords, eventDetails, eventWords, siteName } from "./wording.js";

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
        events
          .toReversed()
          .map((each) => [
            card(dayWords(each.time), paragraph(eventWords(each))),
            eventDetails(each),
          ]),
      ),
  ];
}
