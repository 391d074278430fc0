// The report of one run of watch: a sentence for each site, the worst first, and then the details.

import { count } from "../../engine/diagnostics/wording.js";
import { isNews, type SiteEvent } from "../../jobs/watch/events.js";
import type { Digest } from "../../jobs/watch/watch.js";
import type { Blocks } from "../blocks.js";
import { aside, flatBlocks, headline, list, paragraph, section, strong, title } from "../blocks.js";
import { dayWords, eventDetails, eventWords, siteName } from "./wording.js";

/** A new site that is closed to search is no change, but it cannot wait. */
export function needsTelling(event: SiteEvent): boolean {
  return isNews(event) || (event.closedTo ?? []).length > 0;
}

/** News that an earlier run could not send has its own date. */
export function datedWords(event: SiteEvent, { time }: Digest): string {
  const isEarlier = dayWords(event.time) !== dayWords(time);
  return `${isEarlier ? `On ${dayWords(event.time)}: ` : ""}${eventWords(event)}`;
}

export function digestBlocks(digest: Digest): Blocks {
  const { time, events } = digest;
  const isRoutine = (each: SiteEvent): boolean =>
    (each.event === "same" || each.event === "new") && !each.isFlipping && !needsTelling(each);
  const told = events.filter((each) => !isRoutine(each));
  const routine = (event: SiteEvent["event"]): number =>
    events.filter((each) => each.event === event && isRoutine(each)).length;
  const [same, added] = [routine("same"), routine("new")];
  const rest = [
    same > 0 && `${count(same, told.length > 0 ? "other site" : "site")} did not change.`,
    added > 0 &&
      `${count(added, told.length > 0 ? "more site" : "site")} ${added === 1 ? "is" : "are"} now watched.`,
  ].filter((sentence) => sentence !== false);
  return [
    title("Watch", `robots.txt news of ${dayWords(time)}`),
    !events.some(needsTelling) && headline("No news."),
    list(told, { noun: "site" }, (each) =>
      paragraph([strong(`${siteName(each.source)}:`), ` ${datedWords(each, digest)}`]),
    ),
    rest.length > 0 && aside(rest.join(" ")),
    told.map((each) => {
      const details = flatBlocks(eventDetails(each));
      return details.length > 0 && section(siteName(each.source), details);
    }),
  ];
}
