import { isAiCrawler } from "../../engine/crawlers/crawler.js";
// What crawlers come for, and what their operators give back.

import { grouped } from "../../engine/diagnostics/wording.js";
import { REFERRING_OPERATORS } from "../../jobs/logs/referrals.js";
import type { CrawlerVisits, LogReport } from "../../jobs/logs/report.js";
import { aside, type Blocks, code, muted, section, table } from "../blocks.js";
import type { ReportLimits } from "./limits.js";

const MOST_SECTIONS_SHOWN = 3;

export function referralBlocks({ crawlers, referrals }: LogReport, limits: ReportLimits): Blocks {
  const ofAi = crawlers.filter(isAiCrawler);
  const rows = [...new Set([...ofAi, ...referrals].map(({ operator }) => operator))]
    .map((operator) => {
      const own = ofAi.filter((each) => each.operator === operator);
      return {
        operator,
        crawls: own.reduce((sum, { requests, refused }) => sum + requests - refused, 0),
        refused: own.reduce((sum, { refused }) => sum + refused, 0),
        visits: referrals.find((each) => each.operator === operator)?.visits ?? 0,
        isKnown: REFERRING_OPERATORS.includes(operator),
      };
    })
    .sort((a, b) => b.crawls - a.crawls);
  const hasRefusals = rows.some(({ refused }) => refused > 0);
  return (
    rows.length > 0 &&
    section(
      "What AI operators take, and the visits that they send",
      aside([
        "Visits are people's, known by Referer or utm_source. Apps often send neither, so there may be more. Block an operator whose visits are not worth its crawls.",
        rows.some(({ isKnown }) => !isKnown) &&
          " A dash marks one whose visits cannot be told apart.",
      ]),
      table(rows, { most: limits.rows, noun: "operator" }, [
        { head: "Operator", cell: ({ operator }) => operator },
        { head: "Crawls served", isNumber: true, cell: ({ crawls }) => grouped(crawls) },
        { head: "Refused", isNumber: true, cell: ({ refused }) => hasRefusals && grouped(refused) },
        {
          head: "Visits",
          isNumber: true,
          cell: ({ visits, isKnown }) => (isKnown ? grouped(visits) : "–"),
        },
        {
          head: "Crawls for a visit",
          isNumber: true,
          cell: ({ crawls, visits, isKnown }) =>
            visits > 0 ? ratioWords(crawls / visits) : isKnown ? "no visit" : "–",
        },
      ]),
    )
  );
}

function ratioWords(ratio: number): string {
  return ratio < 10 ? String(Number(ratio.toPrecision(2))) : grouped(Math.round(ratio));
}

export function sectionBlocks(crawlers: readonly CrawlerVisits[], limits: ReportLimits): Blocks {
  const readers = crawlers.filter(({ sections }) => sections.length > 0);
  return (
    readers.length > 0 &&
    section(
      "What each crawler reads most",
      table(readers, { most: limits.rows, noun: "crawler" }, [
        { head: "Crawler", cell: ({ bot }) => bot },
        {
          head: "Sections",
          cell: ({ sections }) =>
            sections
              .slice(0, MOST_SECTIONS_SHOWN)
              .map(({ path, requests }, at) => [
                at > 0 && ", ",
                code(path),
                muted(` (${grouped(requests)})`),
              ]),
        },
      ]),
    )
  );
}
