// The query parameters that make many URLs of few pages.

import { count, grouped, listSome } from "../../engine/diagnostics/wording.js";
import type { LogReport, NoTrapCommandBecause, Trap, TrapSize } from "../../jobs/logs/report.js";
import type { Blocks, Words } from "../blocks.js";
import { aside, code, codeLines, folding, list, paragraph, section } from "../blocks.js";
import type { ReportLimits } from "./limits.js";

const MOST_NAMES = 3;

const NO_COMMAND: Record<Exclude<NoTrapCommandBecause, "search-visits">, string> = {
  "page-resource": "Pages load scripts, styles or images with it, so leave it open.",
  "allowed-by-name": "Your file has an Allow for it.",
  paging: "It seems to lead to further pages, so closing it could hide them.",
  "may-be-pages": "These URLs may be pages of their own, so closing it could hide them.",
};

export function trapBlocks(
  { traps, browserTraps, robots }: LogReport,
  limits: ReportLimits,
): Blocks {
  if (traps.length === 0 && browserTraps.length === 0) return null;
  const closable = traps.filter(({ command }) => command !== null);
  return section(
    "Crawl traps",
    list(
      [...closable, ...traps.filter(({ command }) => command === null)],
      { most: limits.findings, noun: "parameter" },
      (trap) => [
        paragraph([
          nameWords(trap),
          ` took ${sizeWords(trap, "crawlers' requests")}, by `,
          folding(MOST_NAMES, (most) => listSome(trap.bots, most)),
          `. ${verdictWords(trap)}`,
        ]),
        trap.command !== null && codeLines([trap.command]),
      ],
    ),
    closable.length > 0 &&
      aside([
        robots === null && "Give the command the path of your robots.txt. ",
        "A blocked URL can stay in a search index, without its content.",
      ]),
    list(browserTraps, { most: Math.min(limits.findings, 1), noun: "parameter" }, (trap) =>
      paragraph([
        nameWords(trap),
        ` took ${sizeWords(trap, "the requests with browsers' User-Agents")}. If those are bots in disguise, robots.txt will not stop them, but a rate limit can.`,
      ]),
    ),
  );
}

function nameWords({ parameter, alongWith }: TrapSize): Words {
  const others = alongWith.map((name) => `${name}=`);
  return [
    code(`?${parameter}=`),
    others.length > 0 && [", with ", folding(MOST_NAMES, (most) => listSome(others, most)), ","],
  ];
}

function sizeWords({ requests, share, urls, paths, isEstimate }: TrapSize, whose: string): string {
  const about = (amount: number): number => (isEstimate ? Number(amount.toPrecision(2)) : amount);
  const made = `${isEstimate ? "about " : ""}${count(about(urls), "URL")} of ${count(about(paths), "page")}`;
  return `${Math.floor(share * 100)}% of ${whose} (${grouped(requests)}), for ${made}`;
}

function verdictWords({ searchVisits, noCommandBecause }: Trap): string {
  if (noCommandBecause === "search-visits")
    return `Search engines sent ${count(searchVisits!, "visit")} to such URLs, which closing it could lose.`;
  if (noCommandBecause !== null) return NO_COMMAND[noCommandBecause];
  return searchVisits === null
    ? "The log has no Referer, so first check that no visitors come to such URLs from search."
    : "The log shows no visit to one from a search engine.";
}
