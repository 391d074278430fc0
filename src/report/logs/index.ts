import type { CrawlerVisits, LogReport } from "../../jobs/logs/report.js";
import type { CsvValue } from "../formats/csv.js";
import { csvLine } from "../formats/csv.js";
import type { Formats } from "../formats/formats.js";
import { formatsOf } from "../formats/formats.js";
import { printText } from "../formats/text.js";
import { logBlocks, statusWords } from "./blocks.js";
import { PAGE, printedToFit, WHOLE } from "./limits.js";
import styles from "./logs.css";

export const LOG_FORMATS = {
  ...formatsOf({
    blocks: (report: LogReport) => logBlocks(report, PAGE),
    json: (report) => report,
    page: { styles },
  }),
  text: (report, context) =>
    context.all
      ? printText(logBlocks(report, WHOLE), context)
      : printedToFit((limits) => printText(logBlocks(report, limits), context)),
  csv: logsCsv,
} satisfies Formats<LogReport>;

const FIELDS = [
  "bot",
  "category",
  "requests",
  "bytes",
  "disallowed",
  "first",
  "last",
  "robotsFetched",
  "mayIgnore",
  "verified",
] as const satisfies (keyof CrawlerVisits)[];

/** A row for each crawler, and then one with a name and a volume for each impostor, other bot and address. */
function logsCsv({ crawlers, impostors, others, addresses }: LogReport): string {
  const head = [...FIELDS, "statuses", ...(addresses ? ["address"] : [])];
  const rows: CsvValue[][] = [
    head,
    ...crawlers.map((each) => [...FIELDS.map((field) => each[field]), statusWords(each)]),
    ...(impostors ?? []).map(({ bot, requests }) => [bot, "impostor", requests]),
    ...others.map(({ agent, requests, bytes, disallowed }) => [
      agent,
      "other",
      requests,
      bytes,
      disallowed,
    ]),
    ...(addresses ?? []).map(({ address, bot, reason, requests }) =>
      Object.assign([bot, `${reason} address`, requests], { [head.length - 1]: address }),
    ),
  ];
  return rows.map((row) => csvLine(head.map((_, at) => row[at]))).join("");
}
