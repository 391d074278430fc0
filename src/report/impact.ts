// What an edit costs, by a list of URLs or by access logs.

import { STAR } from "../engine/core/agent-names.js";
import { groupBy } from "../engine/core/collections.js";
import { UNNAMED_CRAWLERS } from "../engine/crawlers/wording.js";
import { capitalised, count, grouped, quote } from "../engine/diagnostics/wording.js";
import type { ChangedUrl, Effect, Impact } from "../jobs/impact/impact.js";
import type { Block, Blocks, Words } from "./blocks.js";
import { aside, card, code, headline, list, notice, paragraph, strong, table } from "./blocks.js";
import { byteWords } from "./bytes.js";
import { changeBadge, crawlerSpan } from "./spans.js";

const MOST_SHOWN = 10;
const MOST_KINDS_OF_CHANGE = 5;

/** With the names of all who were `compared`, a large set is told by those that it leaves out. */
export function impactBlocks(impact: Impact, compared?: readonly string[]): Blocks {
  const { effects, top, hasMore, notices } = impact;
  const among = impact.kind === "urls" ? compared : undefined;
  const sameFor = ({ bots }: Effect): Words =>
    bots.length > 1 && [
      "The same holds for ",
      crawlerSpan(
        bots.slice(1),
        3,
        among?.filter((name) => name !== bots[0]),
      ),
      ".",
    ];
  const changes = groupBy(urlsToShow(impact), ({ to, bots }) => `${to} ${bots.join("\n")}`);
  return [
    headline(impactHeadline(impact)),
    effects.length > 0 && paragraph(sameFor(effects[0]!)),
    list(effects.slice(1), { most: MOST_SHOWN, noun: "effect" }, (effect) =>
      paragraph([effectSentence(impact, effect), effect.bots.length > 1 && " ", sameFor(effect)]),
    ),
    paragraph([impactCoverage(impact), balanceWords(impact)]),
    notices.map(notice),
    list([...changes.values()], { most: MOST_KINDS_OF_CHANGE, noun: "change" }, (urls) =>
      urlsCard(urls, impact, among),
    ),
    hasMore && aside(`Only the ${grouped(top.length)} heaviest URLs are listed.`),
  ];
}

/** What closing some URLs saves the server, and what it costs in visits. */
function balanceWords({ saved, searchVisitsLost }: Impact): Words {
  if (saved === undefined || (saved.requests === 0 && !searchVisitsLost)) return null;
  const bytes = saved.bytes > 0 ? ` and ${byteWords(saved.bytes)}` : "";
  return [
    saved.requests > 0 && ` If they obey, that saves ${count(saved.requests, "request")}${bytes}.`,
    typeof searchVisitsLost !== "number"
      ? " The log has no Referer, so it cannot show the cost in visits from search."
      : searchVisitsLost === 0
        ? " No search engine sent a visit to a URL that it loses."
        : strong(
            ` Search engines sent ${count(searchVisitsLost, "visit")} to URLs that they lose.`,
          ),
  ];
}

function urlsCard(
  urls: readonly ChangedUrl[],
  { kind, unit, weightColumn }: Impact,
  among: readonly string[] | undefined,
): Block {
  const { to, bots } = urls[0]!;
  const counted = kind === "logs" ? "requests" : (unit ?? weightColumn);
  return card(
    [changeBadge(to), " for ", crawlerSpan(bots, 2, among)],
    table(urls, { most: MOST_SHOWN, noun: "URL" }, [
      {
        head: capitalised(counted ?? ""),
        isNumber: true,
        cell: ({ weight }) => counted && grouped(weight),
      },
      { head: "URL", cell: ({ url }) => code(url) },
    ]),
  );
}

/** The worst effect, for the best known of its crawlers. */
export function impactHeadline(impact: Impact): string {
  const [worst] = impact.effects;
  if (worst !== undefined) return effectSentence(impact, worst);
  if (impact.judged === 0) return `${impact.source} holds no request of these crawlers.`;
  return impact.kind === "urls"
    ? `No URL in ${impact.source} changes its verdict.`
    : `No crawler's request in ${impact.source} would change its verdict.`;
}

function effectSentence({ kind, unit, weightColumn }: Impact, effect: Effect): string {
  const { bots, to, amount, weight, disputed } = effect;
  const who = bots[0] === STAR ? capitalised(UNNAMED_CRAWLERS) : bots[0];
  const verb = to === "deny" ? "lose" : "gain";
  if (kind === "logs")
    return `${who} ${disputed ? "may" : "would"} ${verb} ${count(amount, "request")} that it made.`;
  const worth =
    weightColumn === undefined
      ? ""
      : `, with ${unit === null ? `${grouped(weight)} in ${quote(weightColumn)}` : count(weight, unit.slice(0, -1))}`;
  return `${who} ${disputed ? `may ${verb}` : `${verb}s`} ${count(amount, "page")}${worth}.`;
}

/** The URLs that the headline tells of come first, so that a ban on a minor crawler cannot bury them. */
export function urlsToShow({ top, effects: [worst] }: Impact): ChangedUrl[] {
  const isTold = ({ to, bots }: ChangedUrl): boolean =>
    to === worst!.to && bots.includes(worst!.bots[0]!);
  return [...top.filter(isTold), ...top.filter((url) => !isTold(url))];
}

export function impactCoverage({ kind, source, changed, judged, weightColumn }: Impact): string {
  const what = kind === "urls" ? count(judged, "row") : `${count(judged, "request")} of crawlers`;
  const weighed =
    weightColumn === undefined ? "" : ` The rows are weighed by ${quote(weightColumn)}.`;
  return `Of ${what} in ${source}, the verdict changes for ${changed === 0 ? "none" : grouped(changed)}.${weighed}`;
}

/** The fields that impacts add to a report's JSON. With a list and logs, `impact` is the list's. */
export function impactJson(impacts: readonly Impact[] = []): {
  impact?: object;
  logImpact?: object;
} {
  const [impact, logImpact] = impacts.map(({ unit, top, effects, ...rest }) => {
    // A `weight` is clicks, a chosen column or rows. What else an export counts stands under its own name.
    const weights = (weight: number, rows: number): object =>
      unit === null || unit === "clicks" ? { weight } : { weight: rows, [unit]: weight };
    return {
      ...rest,
      unit,
      ...weights(rest.weight, rest.changed),
      effects: effects.map(({ weight, ...effect }) => ({
        ...effect,
        ...weights(weight, effect.amount),
      })),
      top: top.map(({ weight, rows, ...url }) => ({ ...url, ...weights(weight, rows) })),
    };
  });
  return { impact, logImpact };
}
