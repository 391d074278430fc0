import { GOOGLEBOT } from "../../engine/crawlers/catalogue.js";
import { CATEGORIES } from "../../engine/crawlers/crawler.js";
import { count, grouped, listSome } from "../../engine/diagnostics/wording.js";
import type { CrawlerVisits, LogReport, Visits } from "../../jobs/logs/report.js";
import type { Blocks, Words } from "../blocks.js";
import {
  aside,
  code,
  drawing,
  headline,
  muted,
  notice,
  paragraph,
  rest,
  section,
  table,
  title,
} from "../blocks.js";
import { byteWords } from "../bytes.js";
import { minuteOf, Sparkline, TrafficCharts } from "./charts.js";
import { EXEMPT_WORDS, findingBlocks, markedName, unmatchedBlocks } from "./findings.js";
import { referralBlocks, sectionBlocks } from "./interests.js";
import type { ReportLimits } from "./limits.js";

const MOST_CRAWLER_ROWS = 60;

export function logBlocks(report: LogReport, limits: ReportLimits): Blocks {
  const { sources, lines, first, last, crawlers, robots, others } = report;
  const period = `${minuteOf(first)} to ${minuteOf(last)} UTC`;
  const senders = otherSenders(report).map(([name, requests]) => `${name}: ${grouped(requests)}.`);
  const details = (): Blocks => [
    sectionBlocks(crawlers, limits),
    robots && unmatchedBlocks(robots, limits),
  ];
  return [
    title(
      "Who really crawls the site",
      `${listSome(sources, 2)}: ${count(lines, "line")}, ${period}`,
    ),
    headline(logHeadline(report)),
    paragraph([senders.join(" "), heaviestWords(report)]),
    robots === null && paragraph("To see who disobeys, add --robots with your robots.txt or site."),
    report.notices.slice(0, limits.notices).map(notice),
    findingBlocks(report, limits),
    report.addresses && addressBlocks(report.addresses, limits),
    limits.rows > 0 && [
      crawlers.length > 0 &&
        section(
          "Who comes",
          drawing({ html: <TrafficCharts report={report} /> }),
          crawlerTable(report, limits),
        ),
      referralBlocks(report, limits),
      others.length > 0 &&
        section(
          "Bots outside the catalogue",
          table<(typeof others)[number]>(others, { most: limits.rows, noun: "bot" }, [
            { head: "The name that it gives", cell: ({ agent }) => code(agent) },
            { head: "Requests", isNumber: true, cell: ({ requests }) => grouped(requests) },
            { head: "Disallowed", isNumber: true, cell: disallowedWords },
            { head: "Bytes", isNumber: true, cell: ({ bytes }) => byteWords(bytes) },
          ]),
        ),
    ],
    limits.hasDetails ? details() : rest(details),
    crawlers.some(({ mayIgnore }) => mayIgnore) && aside(EXEMPT_WORDS),
    aside([
      claimCaveat(report),
      robots !== null &&
        report.hosts.length === 0 &&
        " The log records no host, so requests to another site in it could not be told apart.",
    ]),
    !limits.hasDetails && leftOutBlock(report, limits),
  ];
}

function leftOutBlock({ notices, robots }: LogReport, limits: ReportLimits): Blocks {
  const unmatched = robots?.unmatchedRules.length ?? 0;
  const parts = [
    notices.length > limits.notices && count(notices.length - limits.notices, "more note"),
    limits.rows === 0 ? "the tables of who comes" : "each crawler's details",
    unmatched > 0 && `${count(unmatched, "rule")} that no request matched`,
  ].filter((part) => typeof part === "string");
  return aside(`Not shown: ${listSome(parts, parts.length)}.`);
}

function disallowedWords({ disallowed }: { disallowed: number | null }): Words {
  return disallowed !== null && { text: grouped(disallowed), tone: disallowed ? "bad" : undefined };
}

function addressBlocks(
  addresses: NonNullable<LogReport["addresses"]>,
  limits: ReportLimits,
): Blocks {
  return section(
    "Addresses",
    addresses.length === 0
      ? paragraph("There is none to list.")
      : limits.hasAdvice &&
          aside(
            "Give these to your firewall. An address of a search engine that you want is better left alone.",
          ),
    table(addresses, { most: 2 * limits.findings, noun: "row" }, [
      { head: "Address", cell: ({ address }) => code(address) },
      { head: "Name", cell: ({ bot }) => bot },
      { head: "Why", cell: ({ reason }) => reason },
      { head: "Requests", isNumber: true, cell: ({ requests }) => grouped(requests) },
    ]),
  );
}

function crawlerTable(report: LogReport, limits: ReportLimits): Blocks {
  const { categories, crawlers, impostors } = report;
  const { hasDetails } = limits;
  const byCategory = categories.flatMap<CrawlerVisits | (typeof categories)[number]>((total) => [
    total,
    ...crawlers.filter(({ category }) => category === total.category),
  ]);
  const rows: typeof byCategory = hasDetails ? byCategory : crawlers;
  const dayOf = (time: string | null): string => time?.slice(0, 10) ?? "–";
  return [
    table<(typeof rows)[number]>(
      rows,
      hasDetails
        ? { most: MOST_CRAWLER_ROWS, noun: "row" }
        : { most: limits.rows, noun: "crawler" },
      [
        {
          head: "Crawler",
          cell: (row) =>
            "bot" in row ? `${hasDetails ? "  " : ""}${markedName(row)}` : CATEGORIES[row.category],
        },
        { head: "Kind", cell: (row) => !hasDetails && row.category },
        { head: "Requests", isNumber: true, cell: (row) => grouped(row.requests) },
        { head: "Verified", isNumber: true, cell: (row) => impostors && grouped(row.verified!) },
        { head: "Disallowed", isNumber: true, cell: disallowedWords },
        { head: "Bytes", isNumber: true, cell: (row) => byteWords(row.bytes) },
        {
          head: "robots.txt",
          isNumber: true,
          cell: (row) => hasDetails && dayOf(row.robotsFetched),
        },
        {
          head: "Over time",
          cell: (row) => "bot" in row && { text: "", drawing: <Sparkline crawler={row} /> },
        },
        {
          head: "Seen",
          isDetail: true,
          cell: (row) =>
            hasDetails &&
            "bot" in row &&
            muted([...new Set([row.first, row.last].map(dayOf))].join(" to ")),
        },
        {
          head: "Status",
          isDetail: true,
          cell: (row) => hasDetails && "bot" in row && muted(statusWords(row)),
        },
      ],
      (row) => !("bot" in row),
    ),
    hasDetails &&
      crawlers.some(({ robotsFetched }) => robotsFetched === null) &&
      aside(
        "A crawler with no date under robots.txt may have read it earlier, from a cache, or under another name.",
      ),
  ];
}

function logHeadline(report: LogReport): string {
  const { crawlers, requests, robots } = report;
  const share = `${grouped(crawlerRequests(report))} of ${count(requests, "request")}`;
  const byOthers = report.others.reduce((sum, { disallowed }) => sum + (disallowed ?? 0), 0);
  const others = byOthers > 0 ? ` Other bots made ${count(byOthers, "disallowed request")}.` : "";
  if (crawlers.length === 0)
    return `No known crawler made any of ${count(requests, "request")}.${others}`;
  const who = `${count(crawlers.length, "known crawler")} made ${share}.`;
  if (robots === null) return who;
  const disallowed = robots.disallowed.reduce((sum, rule) => sum + rule.requests, 0);
  return `${who} Today's file disallows ${disallowed === 0 ? "none" : grouped(disallowed)} of them.${others}`;
}

/** The tables are in the order of requests, so they may leave out the bot that costs the most. */
function heaviestWords({ crawlers, others }: LogReport): Words {
  const bots = [...crawlers, ...others.map(({ agent, ...rest }) => ({ bot: agent, ...rest }))];
  const [heaviest, next] = bots.toSorted((a, b) => b.bytes - a.bytes);
  if (next === undefined || heaviest!.bytes === next.bytes) return null;
  const { bot, bytes, requests } = heaviest!;
  const google = crawlers.find((each) => each.bot === GOOGLEBOT.name && each !== heaviest);
  return [
    ` Of all bots, ${bot} took the most bytes: ${byteWords(bytes)} in ${count(requests, "request")}`,
    google ? `, against ${google.bot}'s ${byteWords(google.bytes)}.` : ".",
  ];
}

function crawlerRequests({ crawlers }: LogReport): number {
  return crawlers.reduce((sum, { requests }) => sum + requests, 0);
}

/** Everyone who is not a known crawler, as a name and a number of requests. */
function otherSenders(report: LogReport): [name: string, requests: number][] {
  const impostors = (report.impostors ?? []).reduce((sum, { requests }) => sum + requests, 0);
  const senders: [string, number][] = [
    ["Other bots", report.otherBots],
    ["Browsers' User-Agents", report.people],
    ["No User-Agent", report.nameless],
  ];
  return report.impostors === null ? senders : [["Impostors", impostors], ...senders];
}

function claimCaveat({ impostors }: LogReport): string {
  return impostors === null
    ? "A User-Agent is only a claim: anyone can send a crawler's name. --verify checks the addresses."
    : "A User-Agent is only a claim. Only the requests that are counted as verified are known to be the crawler's own.";
}

export function statusWords({ statuses }: Visits): string {
  return Object.entries(statuses)
    .map(([code, requests]) => `${code === "0" ? "none" : code} (${grouped(requests)})`)
    .join(", ");
}
