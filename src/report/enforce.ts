// Whom a server's rules refuse and spare, and how to switch them on.

import { groupBy } from "../engine/core/collections.js";
import { count, grouped, listSome } from "../engine/diagnostics/wording.js";
import type { Choice, SparedBecause } from "../jobs/enforce/choice.js";
import type { RuleChanges, RulesState } from "../jobs/enforce/output.js";
import type { ConfigLine } from "../jobs/enforce/targets/target.js";
import type { Trial } from "../jobs/logs/trial.js";
import { shellWord } from "../web/io/commands.js";
import type { Blocks, Fact, Words } from "./blocks.js";
import {
  aside,
  code,
  codeLines,
  facts,
  headline,
  notice,
  paragraph,
  section,
  table,
} from "./blocks.js";
import { formatsOf } from "./formats/formats.js";
import { crawlerSpan } from "./spans.js";

export type EnforceReport = {
  source: string;
  server: string;
  status: number;
  /** The options that shaped the rules, the recorded ones among them. */
  options: string[];
  /** Null where no file was named. */
  output: { path: string; state: RulesState | "written" } | null;
  refused: string[];
  spared: Choice["spared"];
  /** Against the rules that the file held. Null where it held none. */
  changes: RuleChanges | null;
  add: ConfigLine[];
  advice: string[];
  logs: Trial | null;
  notices: string[];
  rules: string;
};

const SPARED: Record<SparedBecause, string> = {
  category: "neither AI nor SEO crawlers",
  "not-in-catalogue": "not in the catalogue",
  excepted: "by your choice",
  "no-requests": "tokens that make no requests",
  browser: "names that people's browsers send",
  "no-header": "no header shows who they are",
  "denied-nothing": "the file denies them nothing",
};

const MOST_NAMED = 8;

export function enforceBlocks(report: EnforceReport): Blocks {
  const { output, refused, spared, logs, notices, status } = report;
  const reasons = groupBy(spared, ({ because }) => because);
  return [
    notices.map(notice),
    logs && trialBlocks(logs),
    output && headline(outputWords(output, report)),
    facts(
      ...changeFacts(report),
      [
        "Refuses",
        refused.length === 0
          ? "nobody. Name AI or SEO crawlers in the file, or choose others with --also-bot."
          : [crawlerSpan(refused, MOST_NAMED), `: status ${status} for what the file denies them`],
      ],
      ...[...reasons].map(([because, group]): Fact => {
        const names = group.map(({ bot }) => bot);
        return ["Spares", [crawlerSpan(names, MOST_NAMED), `: ${SPARED[because]}`]];
      }),
    ),
    (reasons.has("category") || reasons.has("not-in-catalogue")) &&
      aside(
        "People's apps and services may send the file's other names. --also-bot NAME refuses one.",
      ),
    setUpBlocks(report),
  ];
}

/** For `apply`, which leaves the whole account to its JSON. */
export function rulesBlocks(report: EnforceReport): Blocks {
  const { output, changes, refused } = report;
  if (output!.state === "up-to-date") return paragraph(outputWords(output!, report));
  return [
    headline(outputWords(output!, report)),
    facts(...changeFacts(report), [
      "Refuses",
      changes === null && (refused.length > 0 ? crawlerSpan(refused, MOST_NAMED) : "nobody"),
    ]),
    setUpBlocks(report),
  ];
}

function changeFacts({ changes }: EnforceReport): Fact[] {
  const names = (list: readonly string[] = []): Words =>
    list.length > 0 && crawlerSpan(list, MOST_NAMED);
  return [
    ["Starts refusing", names(changes?.started)],
    ["Stops refusing", names(changes?.stopped)],
    ["Other URLs for", names(changes?.changed)],
  ];
}

function setUpBlocks({ add, advice }: EnforceReport): Blocks {
  return [
    [...groupBy(add, ({ where }) => where)].map(([where, lines]) => [
      paragraph(`Add to ${where}:`),
      codeLines(lines.map(({ line }) => line)),
      lines.map(({ note }) => note !== undefined && aside(note)),
    ]),
    advice.map(paragraph),
  ];
}

function outputWords(
  { path, state }: NonNullable<EnforceReport["output"]>,
  { server, source }: EnforceReport,
): string {
  if (state === "written") return `Wrote ${path} for ${server}, from ${source}.`;
  if (state === "up-to-date") return `${path} is up to date.`;
  const fault = state === "missing" ? "is missing" : "is out of date";
  return `${path} ${fault}. Run this again without --dry-run.`;
}

function trialBlocks({ sources, requests, refused, bots, nearMisses, notices }: Trial): Blocks {
  return section(
    `In ${listSome(sources, 2)}`,
    paragraph(
      `Of ${count(requests, "request")}, the rules would have refused ${refused === 0 ? "none" : grouped(refused)}.`,
    ),
    notices.map(notice),
    nearMisses.map(({ bot, sender, requests }) =>
      notice(
        `No header had the name ${bot}, but ${count(requests, "request")} came from ${sender}. If that is meant, name it in the file, and add --also-bot ${shellWord(`token:${sender}`)}.`,
      ),
    ),
    table(bots, { most: 20, noun: "crawler" }, [
      { head: "Crawler", cell: ({ bot }) => bot },
      { head: "Requests", isNumber: true, cell: (each) => grouped(each.requests) },
      { head: "Refused", isNumber: true, cell: (each) => grouped(each.refused) },
      {
        head: "For example",
        cell: ({ sample }) => sample && [code(sample.url), ` (line ${sample.line})`],
      },
    ]),
  );
}

export const ENFORCE_FORMATS = formatsOf<EnforceReport>({
  blocks: enforceBlocks,
  json: (report) => report,
});
