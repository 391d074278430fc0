// What the requests show, and what to do about each finding.

import { CATEGORIES } from "../../engine/crawlers/crawler.js";
import { count, grouped, listSome } from "../../engine/diagnostics/wording.js";
import type {
  CrawlerVisits,
  DisallowedByRule,
  ExcusedBecause,
  Judgement,
  LogReport,
  NoCommandBecause,
} from "../../jobs/logs/report.js";
import type { Blocks, Words } from "../blocks.js";
import { aside, card, code, codeLines, folding, list, paragraph, section } from "../blocks.js";
import { minuteOf } from "./charts.js";
import type { ReportLimits } from "./limits.js";
import { trapBlocks } from "./traps.js";

const EXEMPT_MARK = "†";
const MOST_NAMES = 3;
/** RFC 9309 lets a crawler keep its copy of robots.txt for a day. */
const LONGEST_CACHED = 86_400_000;

const NO_COMMAND: Record<NoCommandBecause, string> = {
  "search-engine":
    "To refuse a search engine risks your ranking. --verify shows whether it was the real one.",
  "no-file": "There is no robots.txt to enforce.",
  "always-served": "It asked only for what enforce serves to everyone, such as /.well-known/.",
  "no-name": "Its header has no name by which a rule could tell it from a browser.",
};

const EXCUSES: [ExcusedBecause, string][] = [
  ["refused-robots", "your server refused them robots.txt"],
  ["not-a-crawler", "they may be people's own programs, which robots.txt does not bind"],
];

/** The findings that ask for an action come first. */
export function findingBlocks(report: LogReport, limits: ReportLimits): Blocks {
  const { robots, impostors } = report;
  return [
    findings(
      "Refused the robots.txt itself",
      "A crawler cannot obey a file that it is not given. Make your server and firewall serve /robots.txt to everyone, before you judge the rest.",
      report.refusedRobots,
      limits,
      ({ bot, requests, statuses, last, readEarlier }) =>
        paragraph([
          `${bot} got HTTP ${statuses.join(" or ")} for ${count(requests, "request")}, the last at ${minuteOf(last)} UTC. `,
          readEarlier
            ? "It may still follow an older copy."
            : "This log never shows it reading the file.",
        ]),
    ),
    trapBlocks(report, limits),
    robots && judgementBlocks(robots, report.crawlers, limits),
    findings(
      "Impostors",
      "These requests gave a crawler's name from an address that is not its operator's today. They count for no crawler. --addresses lists the addresses for your firewall.",
      impostors ?? [],
      limits,
      ({ bot, requests }) => paragraph(`${count(requests, "request")} claimed to be ${bot}.`),
    ),
  ];
}

function judgementBlocks(
  robots: Judgement,
  crawlers: readonly CrawlerVisits[],
  limits: ReportLimits,
): Blocks {
  return [
    disobeyingBlocks(robots, crawlers, limits),
    findings(
      "AI crawlers that visit and are not blocked",
      "Each command blocks them from the whole site. Blocking AI search or assistants also keeps your pages out of their answers.",
      robots.unblockedAi,
      limits,
      ({ category, bots, mayIgnore, command }) => {
        const names = bots.map((bot) => markedName({ bot, mayIgnore: mayIgnore.includes(bot) }));
        return [paragraph([`${CATEGORIES[category]}: `, someOf(names), "."]), codeLines([command])];
      },
    ),
    findings(
      "Allowed by the file, but refused by the server",
      "If you want these crawlers, look at your firewall and your rate limits. If you do not, say so in the file with robotspec block.",
      robots.refused,
      limits,
      ({ bot, requests, of, statuses, samples }) => [
        paragraph(
          `${bot} got HTTP ${statuses.join(" or ")} for ${grouped(requests)} of ${count(of, "allowed request")}.`,
        ),
        limits.hasDetails && sampleLines(samples),
      ],
    ),
    findings(
      "Faster than today's Crawl-delay",
      "Crawl-delay is no part of the standard, and not every crawler reads it. To slow one that does not, give your server a rate limit that answers 429.",
      robots.tooFast,
      limits,
      ({ bot, crawlDelay, requests, of, ignoresIt }) =>
        paragraph([
          `${bot} made at least ${grouped(requests)} of ${count(of, "request")} less than ${crawlDelay} s from another.`,
          ignoresIt && " Its operator does not promise to obey Crawl-delay.",
        ]),
    ),
    findings(
      "Disallowed by today's file",
      "The file may be newer than a request, and a crawler may keep its copy for a day. --since leaves out what came before an edit.",
      robots.disallowed,
      limits,
      (byRule) => ruleBlocks(byRule, limits),
    ),
  ];
}

function disobeyingBlocks(
  { disobeying, excused, modified }: Judgement,
  crawlers: readonly CrawlerVisits[],
  limits: ReportLimits,
): Blocks {
  const hasCommand = ({ served, command }: (typeof disobeying)[number]): boolean =>
    served > 0 && command !== null;
  const excuses = EXCUSES.flatMap(([because, reason]) => {
    const bots = excused
      .filter((each) => each.because === because)
      .map(({ bot, requests }) => `${bot} (${grouped(requests)})`);
    return bots.length === 0 ? [] : aside([`Not counted, since ${reason}: `, someOf(bots), "."]);
  });
  if (disobeying.length === 0 && excuses.length === 0) return null;
  return section(
    "Bots that disobey",
    disobeying.length === 0 && paragraph("None."),
    limits.hasAdvice &&
      disobeying.some(hasCommand) &&
      aside(
        "Each command adds its bot to those that your server refuses. Run it with the --for and -o of your rules.",
      ),
    list(
      disobeying.toSorted((a, b) => Number(hasCommand(b)) - Number(hasCommand(a))),
      { most: limits.findings, noun: "bot" },
      (offender) => {
        const { bot, requests, served, last, command, noCommandBecause } = offender;
        const robotsFetched = crawlers.find((each) => each.bot === bot)?.robotsFetched;
        const hasStopped = last < (robotsFetched ?? last);
        return [
          paragraph([
            `${bot} made ${count(requests, "disallowed request")}, the last at ${minuteOf(last)} UTC. `,
            timingWords(last, modified),
            hasStopped && " It has read robots.txt since, and made no more.",
            served < requests &&
              ` Your server already refused ${served === 0 ? "all" : grouped(requests - served)} of them.`,
            served > 0 && noCommandBecause !== null && ` ${NO_COMMAND[noCommandBecause]}`,
          ]),
          hasCommand(offender) && codeLines([command!]),
        ];
      },
    ),
    excuses,
  );
}

/** Whether a bot could have known today's rules at its last disallowed request. */
function timingWords(last: string, modified: string | null): string {
  if (modified !== null && last < modified)
    return `That was before the file was saved, on ${modified.slice(0, 10)}, so the rule may be newer.`;
  if (modified === null) return "The rule may be newer than that.";
  return Date.parse(last) - Date.parse(modified) < LONGEST_CACHED
    ? "That was within a day after the file was saved, so it may have had the old copy."
    : "That was over a day after the file was saved.";
}

function ruleBlocks(byRule: DisallowedByRule, limits: ReportLimits): Blocks {
  const { line, rule, requests, crawlers, samples, last, notes } = byRule;
  const shares = crawlers.map((each) => `${markedName(each)} (${grouped(each.requests)})`);
  const place = [`line ${line}: `, code(rule)];
  const who = [
    `${count(requests, "request")} by `,
    crawlers.length === 1 ? markedName(crawlers[0]!) : someOf(shares),
    ".",
  ];
  if (!limits.hasDetails) {
    const doubt = folding(1, (most) => notes.slice(0, most).join(" "));
    return [paragraph(place), aside([who, notes.length > 0 && [" ", doubt]])];
  }
  return card(
    place,
    paragraph([
      who,
      ` The last was by ${last.bot}, at ${minuteOf(last.time)} UTC, for the first URL below.`,
      notes.map((note) => ` ${note}`),
    ]),
    sampleLines([...new Set([last.url, ...samples])]),
  );
}

export function unmatchedBlocks({ unmatchedRules }: Judgement, limits: ReportLimits): Blocks {
  return findings(
    "Rules that no request matched",
    "Nobody asked for a URL that these match. Such a rule may be out of date, or it may be obeyed: remove it only if its pages are gone.",
    unmatchedRules,
    limits,
    ({ line, rule }) => paragraph([`line ${line}: `, code(rule)]),
  );
}

function findings<Item>(
  heading: string,
  advice: string,
  items: readonly Item[],
  limits: ReportLimits,
  blocksOf: (item: Item) => Blocks,
): Blocks {
  return (
    items.length > 0 &&
    section(
      heading,
      limits.hasAdvice && aside(advice),
      list(items, { most: limits.findings, noun: "finding" }, blocksOf),
    )
  );
}

function someOf(names: readonly string[]): Words {
  return folding(MOST_NAMES, (most) => listSome(names, most));
}

function sampleLines(urls: readonly string[]): Blocks {
  return urls.map((url) => aside(code(url)));
}

export function markedName({ bot, mayIgnore }: { bot: string; mayIgnore: boolean }): string {
  return mayIgnore ? `${bot} ${EXEMPT_MARK}` : bot;
}

export const EXEMPT_WORDS: string = `${EXEMPT_MARK} Its operator says that it may ignore robots.txt.`;
