// What the watch command does. News is first saved, then sent, and only then marked as told, so a
// run that dies at any point leaves it for the next.

import { pMapIterable } from "p-map";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import { siteAddress } from "../../engine/verdicts/typed-url.js";
import { type Io, isUrl, STDIN } from "../../web/io/io.js";
import { SITES_AHEAD, SITES_AT_ONCE } from "../../web/io/source.js";
import { type SiteSummary, summariseFile } from "../summary/summarise-sources.js";
import { readCopy } from "./comparison.js";
import { eventsIn, isNews, noteIn, type SiteEvent, worstFirst } from "./events.js";
import type { SiteHistory } from "./history.js";
import { type Answer, answerOf, isFlipping, record } from "./record.js";

/** `errors` has the sites that could not be saved or read, which are left out of `events`. */
export type Digest = { time: Date; events: SiteEvent[]; errors: string[] };

/** A site as the history has it, whichever of its URLs was given. */
export function watchedSource(source: string): string {
  if (source !== STDIN) return isUrl(source) ? siteAddress(source).origin + ROBOTS_PATH : source;
  throw new InputError('A source must be there on the next run too, so watch takes no "-".');
}

/** Checks each site and saves what it finds. The digest also has what earlier runs could not tell. */
export async function checkSites(
  sites: readonly SiteHistory[],
  io: Io,
  time = new Date(),
): Promise<Digest> {
  const answers = pMapIterable(
    sites,
    async (site) => [site, await answerOf(site.source, io)] as const,
    {
      concurrency: SITES_AT_ONCE,
      backpressure: SITES_AHEAD,
    },
  );
  const checked: { events: SiteEvent[] }[] = [];
  const errors: string[] = [];
  for await (const [site, answer] of answers) {
    const events = await orInputError(() => checkSite(site, answer, time));
    if (events instanceof InputError) errors.push(events.message);
    else checked.push({ events });
  }
  return { time, events: worstFirst(checked).flatMap(({ events }) => events), errors };
}

async function checkSite(site: SiteHistory, answer: Answer, time: Date): Promise<SiteEvent[]> {
  await record(site, answer, time);
  const { source, state, entries } = site;
  const untold = await eventsIn(site, ({ name }) => name > (state.told ?? ""));
  if (!("error" in answer))
    return untold.length > 0
      ? untold
      : [{ source, event: "same", time, isFlipping: isFlipping(site) }];
  if (untold.at(-1)?.event === "down") return untold;
  const event = entries.at(-1)?.kind === "down" ? "still-down" : "failed";
  return [...untold, { source, event, time, error: answer.error }];
}

/** Call it once the digest has been sent. */
export async function markTold(sites: readonly SiteHistory[], { events }: Digest): Promise<void> {
  const told = new Set(
    events.flatMap((each) => (isNews(each) || each.event === "new" ? each.source : [])),
  );
  for (const site of sites)
    if (told.has(site.source)) await site.update({ told: site.entries.at(-1)!.name });
}

export type SiteReview = {
  source: string;
  /** When it was first checked, if it has been. */
  watchedSince: Date | undefined;
  /** What its last good copy does. */
  summary: SiteSummary | undefined;
  hasNoFile: boolean;
  /** Set where it cannot be read at present. */
  outage: { since: Date; error: string } | undefined;
  /** Its news, in the order of time. */
  events: SiteEvent[];
};

export type Review = { time: Date; since: Date; sites: SiteReview[] };

/** How each site stands, and its news since a date. It reads only the history. */
export async function reviewSites(
  sites: readonly SiteHistory[],
  since: Date,
  time = new Date(),
): Promise<Review> {
  const reviews: SiteReview[] = [];
  for (const site of sites) {
    const { source, entries } = site;
    const [last, good] = [entries.at(-1), entries.findLast(({ kind }) => kind !== "down")];
    reviews.push({
      source,
      watchedSince: entries[0]?.time,
      summary: good && summariseFile((await readCopy(site, good)).file),
      hasNoFile: good?.isGone === true,
      outage:
        last?.kind === "down" ? { since: last.time, error: await noteIn(site, last) } : undefined,
      events: await eventsIn(site, (entry) => entry.kind !== "new" && entry.time >= since),
    });
  }
  return { time, since, sites: worstFirst(reviews) };
}
