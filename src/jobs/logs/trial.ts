// Whom the rules would have refused, by the requests in access logs.

import { remember } from "../../engine/core/collections.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { nearest } from "../../engine/diagnostics/wording.js";
import type { Io } from "../../web/io/io.js";
import type { Enforcement } from "../enforce/enforcement.js";
import { NameCounts } from "../traffic/bounded.js";
import { fetchedFrom } from "../traffic/site-host.js";
import { type LogOptions, LogReader } from "./log-reader.js";
import { shownPath } from "./request.js";
import { Senders } from "./senders.js";

type RefusedUrl = { url: string; line: number };
type CrawlerTrial = { bot: string; requests: number; refused: number; sample: RefusedUrl | null };

export type Trial = {
  sources: string[];
  requests: number;
  refused: number;
  /** The chosen crawlers that came, the most refused first. */
  bots: CrawlerTrial[];
  /** The chosen names that no header had, though a bot with a name much like it came. */
  nearMisses: { bot: string; sender: string; requests: number }[];
  notices: string[];
};

const MOST_COMPARED = 1000;

export async function tryOnLogs(
  enforcement: Enforcement,
  paths: readonly string[],
  options: LogOptions,
  io: Io,
): Promise<Trial> {
  const host = options.host ?? fetchedFrom([enforcement.file]);
  const reader = new LogReader(paths, { ...options, host }, io);
  const byCrawler = new Map<Crawler, CrawlerTrial>();
  const senders = new Senders();
  const others = new NameCounts();
  let requests = 0;
  for await (const batch of reader.requests()) {
    requests += batch.length;
    for (const request of batch) {
      const crawler = enforcement.crawlerOf(request.userAgent ?? "");
      if (crawler === undefined) {
        const sender = senders.of(request.userAgent);
        if (sender.kind === "other") others.count(sender.name);
      }
      if (crawler === undefined || request.path === null) continue;
      const own = remember(byCrawler, crawler, () => ({
        bot: crawler.name,
        requests: 0,
        refused: 0,
        sample: null,
      }));
      own.requests++;
      const line = enforcement.refusingLine(crawler, request.path, request.host ?? host);
      if (line === undefined) continue;
      own.refused++;
      own.sample ??= { url: shownPath(request, [enforcement.file.lines[line - 1]!.value]), line };
    }
  }
  reader.requireOneHost();
  const bots = [...byCrawler.values()].sort((a, b) => b.refused - a.refused);
  const refused = bots.reduce((sum, each) => sum + each.refused, 0);
  const unseen = enforcement.chosen.filter((crawler) => !byCrawler.has(crawler));
  const nearMisses = others
    .top(MOST_COMPARED)
    .flatMap(([sender, requests]) =>
      unseen
        .filter(({ name }) => isClose(name, sender))
        .map(({ name }) => ({ bot: name, sender, requests })),
    );
  return { sources: reader.sources, requests, refused, bots, nearMisses, notices: reader.notices };
}

/** One name starts the other, or they differ by a typo. Short names are too often alike by chance. */
function isClose(one: string, other: string): boolean {
  const [short = "", long = ""] = [one, other]
    .map((name) => name.toLowerCase().replace(/[^a-z\d]/g, ""))
    .sort((a, b) => a.length - b.length);
  return short.length >= 4 && (long.startsWith(short) || nearest(short, [long], 1) !== undefined);
}
