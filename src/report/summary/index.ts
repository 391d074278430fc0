import { count } from "../../engine/diagnostics/wording.js";
import type { SiteSummary } from "../../jobs/summary/summarise-sources.js";
import type { Blocks } from "../blocks.js";
import { notice, rest, section, title } from "../blocks.js";
import { type Formats, formatsOf } from "../formats/formats.js";
import { printText } from "../formats/text.js";
import { type SummaryReport, summaryCsv, summaryJson } from "./data.js";
import { oneScreen } from "./screen.js";
import { detailBlocks, mistakeBlocks, ON_A_PAGE, type Size, standingBlocks } from "./site.js";
import { sitesBlocks } from "./sites.js";
import styles from "./summary.css";

/** Every name stands in the rows, and every path in the lists below them. */
const IN_FULL: Size = { ...ON_A_PAGE, names: Infinity, rows: Infinity };

export const SUMMARY_FORMATS: Formats<SummaryReport> = {
  ...formatsOf({ blocks: summaryBlocks, page: { styles } }),
  text: (report, context) =>
    report.sites.length > 1 || context.all
      ? printText(summaryBlocks(report, context.all, !context.all), context)
      : oneScreen(report.sites[0]!, report.notices, context),
  json: summaryJson,
  csv: summaryCsv,
};

function summaryBlocks({ sites, notices }: SummaryReport, all: boolean, isBrief = false): Blocks {
  const [site, other] = sites;
  const siteBlocks = (each: SiteSummary): Blocks => [
    standingBlocks(each, all ? IN_FULL : ON_A_PAGE),
    each.error === undefined && [mistakeBlocks(each), detailBlocks(each)],
  ];
  return [
    title("robots.txt summary", other ? count(sites.length, "site") : site!.source),
    other
      ? [
          sitesBlocks(sites, isBrief),
          rest(() => sites.map((each) => section(each.source, siteBlocks(each)))),
        ]
      : siteBlocks(site!),
    notices.map(notice),
  ];
}
