// What a site's history has to tell, as data, and which of it is worst.

import { shutOutEngines, type Treatment } from "../../engine/verdicts/summary.js";
import { harmOf } from "../diff/areas.js";
import { type Comparison, compare, readCopy } from "./comparison.js";
import type { Entry, SiteHistory } from "./history.js";
import { lastTold } from "./record.js";

export type EventName = "new" | "same" | "changed" | "failed" | "down" | "still-down" | "back";

export type SiteEvent = Partial<Pick<Comparison, "diff" | "newErrors">> & {
  source: string;
  event: EventName;
  time: Date;
  /** Why the file could not be read. */
  error?: string;
  /** The major search engines that are shut out of the site, if that is new. */
  closedTo?: Treatment[];
  /** Some of them were shut out before, and none is now. */
  isReopened?: boolean;
  /** Set where the file has gone, or has come back after it was gone. */
  presence?: "gone" | "returned";
  /** The site keeps going back and forth between two files. */
  isFlipping?: boolean;
  /** A change was found as the site came back from an outage. */
  wasDown?: boolean;
};

/** Silent entries have no event. */
const EVENTS: Partial<Record<Entry["kind"], EventName>> = {
  new: "new",
  changed: "changed",
  flipping: "changed",
  down: "down",
  back: "back",
};

export function isNews({ event }: SiteEvent): boolean {
  return event === "changed" || event === "down" || event === "back";
}

/** An event for each of the wanted entries that has one, in the order of time. */
export async function eventsIn(
  site: SiteHistory,
  isWanted: (entry: Entry) => boolean,
): Promise<SiteEvent[]> {
  const events: SiteEvent[] = [];
  for (const [at, entry] of site.entries.entries()) {
    const event = EVENTS[entry.kind];
    if (event === undefined || !isWanted(entry)) continue;
    const details = await detailsOf(site, entry, site.entries.slice(0, at));
    events.push({ source: site.source, event, time: entry.time, ...details });
  }
  return events;
}

async function detailsOf(
  site: SiteHistory,
  entry: Entry,
  earlier: readonly Entry[],
): Promise<Partial<SiteEvent>> {
  if (entry.kind === "down") return { error: await noteIn(site, entry) };
  const told = lastTold(earlier);
  const now = await readCopy(site, entry);
  const closedTo = shutOutEngines(now.file);
  if (told === undefined) return { closedTo, ...(now.isGone && { presence: "gone" }) };
  if (entry.kind === "back") return {};
  const old = await readCopy(site, told);
  const { diff, newErrors } = compare(old, now) ?? {};
  const closedBefore = shutOutEngines(old.file);
  const standing = (sets: Treatment[]): string =>
    sets.map(({ openness, crawlers }) => [openness, ...crawlers.map(({ name }) => name)]).join();
  return {
    diff,
    newErrors,
    closedTo: standing(closedTo) === standing(closedBefore) ? [] : closedTo,
    isReopened: closedBefore.length > 0 && closedTo.length === 0,
    ...(old.isGone !== now.isGone && { presence: now.isGone ? "gone" : "returned" }),
    isFlipping: entry.kind === "flipping",
    wasDown: earlier.at(-1)?.kind === "down",
  };
}

export async function noteIn(site: SiteHistory, entry: Entry): Promise<string> {
  return new TextDecoder().decode(await site.read(entry)).trim();
}

/** Crawlers stay out of a site whose robots.txt is down, so only a closed site is worse. */
const ORDER: EventName[] = ["down", "changed", "back", "still-down", "failed", "new", "same"];

function severityOf({ event, closedTo = [], diff }: SiteEvent): number {
  const enginesLost = closedTo.flatMap(({ crawlers }) => crawlers).length;
  const [worst] = diff?.areas ?? [];
  return enginesLost * 1000 - ORDER.indexOf(event) * 100 + (worst ? harmOf(worst) + 1 : 0);
}

/** Takes each site's events. The sites come by their worst event, and each keeps its own order. */
export function worstFirst<Site extends { events: readonly SiteEvent[] }>(
  sites: readonly Site[],
): Site[] {
  return sites
    .map((site) => ({ site, severity: Math.max(-1000, ...site.events.map(severityOf)) }))
    .sort((a, b) => b.severity - a.severity)
    .map(({ site }) => site);
}
