// What the logs command does: who came, and how that compares with a robots.txt.

import { isAboutQuery } from "../../engine/analysis/index.js";
import { type Crawler, isAiCrawler } from "../../engine/crawlers/crawler.js";
import { EVERYONE, selectCrawlers } from "../../engine/crawlers/select.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { count } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Io, STDIN } from "../../web/io/io.js";
import { loadSourceToJudge } from "../../web/io/source.js";
import { NameCounts } from "../traffic/bounded.js";
import { fetchedFrom } from "../traffic/site-host.js";
import { BotAddresses } from "./bot-addresses.js";
import type { Gaps } from "./gaps.js";
import { mostFirst } from "./judge.js";
import { type LogOptions, LogReader } from "./log-reader.js";
import { disobeying } from "./offenders.js";
import { OtherBots } from "./other-bots.js";
import { Referrals } from "./referrals.js";
import type { CrawlerVisits, LogReport } from "./report.js";
import { hostIn, type LogRequest } from "./request.js";
import { type OtherSender, type Sender, Senders } from "./senders.js";
import { CrawlerTally } from "./tally.js";
import { isoTime } from "./time.js";
import { Timeline } from "./timeline.js";
import { QueryTally } from "./traps/query-tally.js";
import { TrapFinder } from "./traps/trap-finder.js";
import { UnmatchedRules } from "./unmatched-rules.js";
import type { Dns, NamedRequest, Verifier } from "./verify.js";

type AnalysisOptions = LogOptions & {
  /** The file or site whose robots.txt the requests are held against. */
  robots?: string;
  /** When that file was last saved, in milliseconds since 1970. */
  robotsModified?: number;
  /** Check the crawlers' addresses, with this DNS and the host's `fetch`. */
  verifyWith?: Dns;
  /** Selectors of the only bots to report on. */
  bots?: readonly string[];
  /** List the addresses of bots that disobey, and of impostors. */
  addresses?: boolean;
};

/** Claims wait for so many pieces of the log, so that their look-ups can be made side by side. */
const BATCHES_A_CHECK = 128;
const MOST_HOSTS = 1000;

export async function analyseLogs(
  paths: readonly string[],
  options: AnalysisOptions,
  io: Io,
): Promise<LogReport> {
  const { robots, verifyWith } = options;
  if (robots === STDIN && paths.includes(STDIN))
    throw new InputError("Only one of the robots.txt and the log can be standard input.");
  if (options.addresses && robots === undefined && verifyWith === undefined)
    throw new InputError(
      "--addresses needs --robots to find who disobeys, or --verify to find impostors.",
    );
  const reader = new LogReader(paths, options, io);
  const file = robots === undefined ? null : await loadSourceToJudge(robots, io);
  const verifier = verifyWith && new (await import("./verify.js")).Verifier(verifyWith, io.fetch);
  const chosen = chosenBy(options.bots, file);

  const senders = new Senders();
  const timeline = new Timeline<object>();
  const unmatched = file && new UnmatchedRules(file);
  const newCounts = (): BotCounts => new BotCounts(new CrawlerTally(file, timeline), options);
  const claimed = newCounts();
  const checked = verifier && new CheckedClaims(verifier, newCounts());
  const traps = new TrapFinder();
  const others = new OtherBots(file);
  const referrals = new Referrals();
  const kinds = { crawler: 0, other: 0, person: 0, nameless: 0 };
  let unchosen = 0;
  const see = (request: LogRequest): void => {
    timeline.cover(request.time);
    if (request.path !== null) unmatched?.see(request.path);
    const sender = senders.of(request.userAgent);
    if (sender.kind === "person") {
      kinds.person++;
      referrals.see(request);
      traps.seeBrowser(request);
      return;
    }
    kinds[sender.kind]++;
    if (sender.kind === "nameless") return;
    if (sender.kind === "crawler") traps.seeCrawler(sender.crawler, request);
    const { name } = sender.kind === "crawler" ? sender.crawler : sender;
    if (chosen?.has(name.toLowerCase()) === false) unchosen++;
    else if (sender.kind === "crawler") {
      claimed.addCrawler(sender, request);
      checked?.waiting.push({ crawler: sender.crawler, request });
    } else {
      const isDisallowed = others.add(sender, request);
      if (isDisallowed === null) return;
      claimed.addOther(sender, request, isDisallowed);
      checked?.counts.addOther(sender, request, isDisallowed);
    }
  };
  for await (const requests of reader.requests()) {
    requests.forEach(see);
    await checked?.endBatch();
  }
  await checked?.check();
  if (file !== null) reader.requireOneHost();

  const trusted = verifier?.hasSeenRealAddresses ? checked : undefined;
  const { tally, addresses, queries } = trusted?.counts ?? claimed;
  const totals = tally.totals(verifier !== undefined);
  const { refusedRobots } = tally;
  const excused = new Set(refusedRobots.filter((each) => !each.readEarlier).map(({ bot }) => bot));
  const offenders = [...(tally.judge?.offenders ?? []), ...others.offenders];
  const judged = tally.judge?.judgement();
  const listed = (await addresses?.list(excused)) ?? null;
  const operators = chosen && new Set([...chosen.values()].map(({ operator }) => operator));
  return {
    sources: reader.sources,
    formats: [...reader.formats],
    notices: [
      ...reader.notices,
      ...gapNotices(reader.gaps, totals.crawlers),
      ...(unchosen > 0
        ? [`Left out by -b and -c: ${count(unchosen, "request")} of other bots.`]
        : []),
      ...(file === null ? [] : fileNotices(file, options.host ?? reader.hosts[0]?.host)),
      ...(verifier?.notices ?? []),
      ...others.notices,
      ...(addresses?.notices ?? []),
    ],
    lines: reader.lines,
    unread: reader.unread,
    firstUnread: reader.firstUnread,
    requests: kinds.crawler + kinds.other + kinds.person + kinds.nameless,
    first: isoTime(timeline.first),
    last: isoTime(timeline.last),
    hosts: reader.hosts.slice(0, MOST_HOSTS),
    people: kinds.person,
    otherBots: kinds.other,
    nameless: kinds.nameless,
    ...totals,
    refusedRobots,
    ...traps.find(queries, { file, lastTime: timeline.last, hasReferers: reader.gaps.hasReferers }),
    others: others.list,
    referrals: referrals.list.filter(({ operator }) => operators?.has(operator) ?? true),
    impostors: verifier
      ? (trusted?.impostors.top() ?? []).map(([bot, requests]) => ({ bot, requests }))
      : null,
    addresses: listed,
    timeline: { start: isoTime(timeline.start), stepSeconds: timeline.step / 1000 },
    robots: unmatched && {
      ...judged!,
      modified: options.robotsModified === undefined ? null : isoTime(options.robotsModified),
      tooFast: mostFirst([...judged!.tooFast, ...others.tooFast]),
      disobeying: mostFirst(
        disobeying(
          offenders.filter(({ crawler }) => !excused.has(crawler.name)),
          file,
          reader.formats,
        ),
      ),
      excused: mostFirst([
        ...offenders
          .filter(({ crawler }) => excused.has(crawler.name))
          .map(({ crawler, disobedience: { requests } }) => ({
            bot: crawler.name,
            requests,
            because: "refused-robots" as const,
          })),
        ...others.excused,
      ]),
      unmatchedRules: unmatched.rules.filter(
        ({ rule }) => !(reader.gaps.lacksQueries && isAboutQuery(rule)),
      ),
    },
  };
}

/** The chosen crawlers by their names in lower case, or null for everyone. */
function chosenBy(
  selectors: readonly string[] | undefined,
  file: RobotsFile | null,
): Map<string, Crawler> | null {
  if (selectors === undefined) return null;
  const crawlers = selectCrawlers(selectors, file ? [file.robots()] : []);
  if (selectors.some((selector) => selector.trim() === EVERYONE)) return null;
  return new Map(crawlers.map((crawler) => [crawler.name.toLowerCase(), crawler]));
}

/** All that is counted of crawlers' requests, and that must leave out impostors where they are known. */
class BotCounts {
  readonly tally: CrawlerTally;
  readonly addresses: BotAddresses | null;
  readonly queries = new QueryTally();

  constructor(tally: CrawlerTally, { addresses }: AnalysisOptions) {
    this.tally = tally;
    this.addresses = addresses ? new BotAddresses() : null;
  }

  addCrawler(sender: Sender & { kind: "crawler" }, request: LogRequest, isVerified = false): void {
    const { crawler } = sender;
    const isDisallowed = this.tally.add(crawler, request, isVerified);
    if (isDisallowed) this.addresses?.add(sender, request, "disallowed");
    // A crawler that ignores the `*` group checks the pages of ads, and walks no links.
    if (!crawler.ignoresStarGroup) this.#addQuery(crawler.name, request, isDisallowed);
  }

  addOther(sender: OtherSender, request: LogRequest, isDisallowed: boolean): void {
    if (isDisallowed) this.addresses?.add(sender, request, "disallowed");
    this.#addQuery(sender.name, request, isDisallowed);
  }

  /** A request that the file disallows is a matter of obedience, and counts only in the total. */
  #addQuery(bot: string, request: LogRequest, isDisallowed: boolean): void {
    this.queries.requests++;
    if (request.hasQuery && !isDisallowed) this.queries.add(request.path!, bot);
  }
}

/** The crawlers' requests without those of impostors, which are counted apart. */
class CheckedClaims {
  readonly waiting: NamedRequest[] = [];
  readonly impostors = new NameCounts();
  readonly counts: BotCounts;
  readonly #verifier: Verifier;
  #batches = 0;

  constructor(verifier: Verifier, counts: BotCounts) {
    this.#verifier = verifier;
    this.counts = counts;
  }

  async endBatch(): Promise<void> {
    if (++this.#batches % BATCHES_A_CHECK === 0) await this.check();
  }

  async check(): Promise<void> {
    const claims = this.waiting.splice(0);
    for (const [at, authenticity] of (await this.#verifier.checkAll(claims)).entries()) {
      const { crawler, request } = claims[at]!;
      const sender = { kind: "crawler", crawler } as const;
      if (authenticity === "impostor") {
        this.impostors.count(crawler.name);
        this.counts.addresses?.add(sender, request, "impostor");
      } else this.counts.addCrawler(sender, request, authenticity === "genuine");
    }
  }
}

function fileNotices(file: RobotsFile, loggedHost: string | undefined): string[] {
  const [own, logged] = [hostIn(fetchedFrom([file])), hostIn(loggedHost)];
  const isElsewhere = own !== null && logged !== null && own !== logged;
  return [
    ...file.notices.map((notice) => `${file.label}: ${notice}`),
    ...(isElsewhere
      ? [`The requests are for ${logged}, but the robots.txt is that of ${own}.`]
      : []),
  ];
}

function gapNotices(gaps: Gaps, crawlers: readonly CrawlerVisits[]): string[] {
  return [
    gaps.lacksStatus &&
      "The log does not record the status of some or all answers, so refusals could not be judged.",
    gaps.lacksBytes && "The log does not record the size of some or all answers.",
    !gaps.hasReferers &&
      crawlers.some(isAiCrawler) &&
      "The log shows no Referer, so only the visits with a utm_source are credited to an AI operator.",
  ].filter((notice) => typeof notice === "string");
}
