// The cost of an edit by the requests that crawlers made, and by the visits that search engines sent.

import { remember } from "../../engine/core/collections.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { everyone } from "../../engine/crawlers/select.js";
import { listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Io } from "../../web/io/io.js";
import type { LogOptions } from "../logs/log-reader.js";
import { LogReader } from "../logs/log-reader.js";
import { searchEngineOf } from "../logs/referrals.js";
import { shownPath } from "../logs/request.js";
import { addressedAs, Senders } from "../logs/senders.js";
import { fetchedFrom } from "../traffic/site-host.js";
import type { AlikeReaders, CostOptions, Impact } from "./impact.js";
import { alikeReaders, FlipTally, flipOf } from "./impact.js";

/** A bot outside the catalogue is judged only if a file names it, since it may never read one. */
export async function impactOnLogs(
  before: RobotsFile,
  after: RobotsFile,
  paths: readonly string[],
  options: CostOptions & LogOptions,
  io: Io,
): Promise<Impact> {
  const siteHost = options.host ?? fetchedFrom([before, after]);
  const reader = new LogReader(paths, { ...options, host: siteHost }, io);
  const crawlers = options.crawlers ?? everyone([after.robots(), before.robots()]);
  const byName = new Map(crawlers.map((crawler) => [crawler.name.toLowerCase(), crawler]));
  const outsideCatalogue = new Map([...byName].filter(([, { category }]) => !category));
  const audiences = new Map<Crawler, AlikeReaders[]>();
  const senders = new Senders();
  const tally = new FlipTally("requests");
  const audienceOf = (crawler: Crawler): AlikeReaders[] =>
    remember(audiences, crawler, () => [alikeReaders([crawler], before, after)]);
  const saved = { requests: 0, bytes: 0 };
  let searchVisitsLost = 0;
  for await (const requests of reader.requests()) {
    for (const request of requests) {
      const sender = senders.of(request.userAgent);
      const { path } = request;
      if (path === null || sender.kind === "nameless") continue;
      if (sender.kind === "person") {
        const engine = byName.get(searchEngineOf(request)?.toLowerCase() ?? "");
        if (engine && flipOf(audienceOf(engine)[0]!, path)?.to === "deny") searchVisitsLost++;
        continue;
      }
      const crawler =
        sender.kind === "crawler"
          ? byName.get(sender.crawler.name.toLowerCase())
          : addressedAs(sender.name, outsideCatalogue);
      if (crawler === undefined) continue;
      const isClosed = tally.judge(path, audienceOf(crawler), 1, () => {
        const rules = [before, after].map((file) => file.rulesFor(crawler).explain(path).rule);
        return shownPath(
          request,
          rules.flatMap((rule) => rule?.pattern ?? []),
        );
      });
      if (!isClosed) continue;
      saved.requests++;
      saved.bytes += request.bytes ?? 0;
    }
  }
  reader.requireOneHost();
  return {
    kind: "logs",
    source: listSome(reader.sources, 2),
    unit: null,
    read: reader.lines - reader.unread,
    setApart: reader.leftOut.otherHosts,
    saved,
    searchVisitsLost: reader.gaps.hasReferers ? searchVisitsLost : null,
    ...tally.result(reader.notices),
  };
}
