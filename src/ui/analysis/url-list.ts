// The owner's list of URLs, sorted into the site's own and those of other hosts.

import { count } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Impact, impactOnRows } from "../../jobs/impact/impact.js";
import { type ColumnChoice, NO_WEIGHT } from "../../jobs/lists/columns.js";
import { SiteRows } from "../../jobs/lists/site-rows.js";
import { parseUrlList, type RowProblem, type UrlRows } from "../../jobs/lists/url-rows.js";
import { fetchedFrom } from "../../jobs/traffic/site-host.js";

export type ListQuestion = {
  /** A list or an export. */
  urls: string;
  /** The host that the owner says the file speaks for. */
  host: string | null;
  columns?: ColumnChoice;
};

/** A list's columns, and those that are read. A column that the owner has yet to choose is absent. */
export type ListTable = ColumnChoice & {
  names: readonly string[];
  /** The value that selects each column: its number or its heading. */
  choices: string[];
};

export type SiteList = {
  /** The host whose URLs are judged. It is null if no URL has a host and the file was not fetched. */
  host: string | null;
  /** That host, and every other in the list. */
  hosts: string[];
  /** The paths of that host, without repeats, in the list's order. */
  paths: string[];
  /** The URLs of other hosts, as `host/path`. */
  elsewhere: string[];
  /** Why some rows were left out. */
  problems: string[];
  /** Other things that the owner should know about the list. */
  listNotices: string[];
  table: ListTable | null;
};

let last: { text: string; choice: string; rows: UrlRows } | undefined;

/** The list stays the same while the file is typed in, and a long one is slow to read. */
function rowsOf({ urls: text, columns }: ListQuestion): UrlRows {
  const choice = JSON.stringify(columns ?? {});
  if (last?.text !== text || last.choice !== choice)
    last = { text, choice, rows: parseUrlList(text, columns) };
  return last.rows;
}

export function siteList(file: RobotsFile, question: ListQuestion): SiteList {
  const rows = rowsOf(question);
  const { urls, problems, notices } = rows;
  const loadedFrom = fetchedFrom([file]);
  const hosts = [...new Set([loadedFrom ?? [], urls.flatMap(({ host }) => host ?? [])].flat())];
  const chosen = hosts.find((host) => host === question.host);
  const site = new SiteRows(chosen ?? loadedFrom, urls, [file]);
  const [paths, elsewhere] = [new Set<string>(), new Set<string>()];
  for (const url of urls) {
    if (site.takes(url)) paths.add(url.path);
    else elsewhere.add(url.host + url.path);
  }
  const merged = urls.length - paths.size - elsewhere.size;
  return {
    listNotices: [
      ...(site.doubt === undefined ? [] : [site.doubt]),
      ...notices,
      ...problems.flatMap(({ about, message }) => (about === "weight-column" ? message : [])),
      ...(merged === 0
        ? []
        : [`Merged into an earlier row with the same URL: ${count(merged, "row")}.`]),
    ],
    table: tableOf(rows),
    host: site.host,
    hosts,
    paths: [...paths],
    elsewhere: [...elsewhere],
    problems: problems.filter(({ about }) => about !== "weight-column").map(lineWords),
  };
}

function lineWords({ line, message }: RowProblem): string {
  return `Line ${line}: ${message}`;
}

/** Why a file is not a list of pages. It is null for a list, even one whose column must be chosen. */
export function whyNoList(text: string): string | null {
  const { urls, problems } = parseUrlList(text);
  if (problems.some(({ about }) => about === "no-urls")) return "It has no column of URLs.";
  if (urls.length > 0 || problems.some(({ about }) => about === "url-column")) return null;
  return problems.length === 0 ? "It holds no URL." : lineWords(problems[0]!);
}

function tableOf({ urls, columns, problems }: UrlRows): ListTable | null {
  // A later row that looks like columns does not make a table of a plain list.
  const asked = problems.find(({ question }) => question)?.question;
  const names = columns?.names ?? (urls.length === 0 ? asked?.columns : undefined);
  if (names === undefined) return null;
  // A heading that is a number would be taken before the column of that number.
  const choices = names.map((name, at) => (names.includes(String(at + 1)) ? name : String(at + 1)));
  if (columns === undefined) return { names, choices };
  const weightColumn = columns.weight ? choices[columns.weight.at] : NO_WEIGHT;
  return {
    names,
    choices,
    urlColumn: choices[columns.urlAt],
    ...(asked === undefined && { weightColumn }),
  };
}

/** Null where the list has no URL of the site. */
export function listImpact(
  before: RobotsFile,
  after: RobotsFile,
  question: ListQuestion,
): Impact | null {
  const { host, paths } = siteList(after, question);
  if (paths.length === 0) return null;
  const rows = rowsOf(question);
  const impact = impactOnRows(before, after, rows, { host: host ?? undefined });
  if (rows.problems.some(({ about }) => about !== "weight-column"))
    impact.notices.push("Some rows could not be read, so the counts may be low. See Test URLs.");
  return impact;
}
