// The text of a first policy. The baseline holds what the file does, so that any change can be accepted.

import { escapeStrayBytes } from "../../engine/core/escapes.js";
import { crawlersWith, GOOGLEBOT } from "../../engine/crawlers/catalogue.js";
import { namesOf } from "../../engine/crawlers/crawler.js";
import { listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { requireNoLintErrors, requireSitemap } from "./file-tests.js";

const MOST_SUGGESTED_AREAS = 3;
const LINE_WIDTH = 80;

type DraftOptions = {
  /** Write the baseline's text into the policy. */
  carryBaseline?: boolean;
  /** Write a `[[site]]` table of this name. */
  site?: string | undefined;
  /** False where the policy has a site already, and with it the comments and the example. */
  isFirst?: boolean;
};

const INTRODUCTION = [
  "# What robots.txt must do. The test command of robotspec checks it.",
  "# No verdict, usage preference, Sitemap line or Crawl-delay may differ from the",
  "# baseline's. When one does, the test prints the command that accepts the change.",
];

/** A policy that passes on the file as it is. */
export function draftPolicy(
  file: RobotsFile,
  robots: string,
  baseline: string,
  { carryBaseline = false, site, isFirst = true }: DraftOptions = {},
): string {
  const head = [
    ...(site === undefined ? [] : ["[[site]]", assignment("name", site)]),
    assignment("robots", robots),
    assignment("baseline", baseline),
    ...(carryBaseline ? carriedBaseline(file) : []),
  ];
  const require = [
    "[require]",
    assignment("sitemap", requireSitemap(file).passed),
    assignment("no_lint_errors", requireNoLintErrors(file).passed),
  ];
  const joined = (parts: string[][]): string =>
    parts.flatMap((lines) => (lines.length === 0 ? [] : lines.join("\n"))).join("\n\n");
  const body = joined([homePageExpectation(file), isFirst ? suggestion(file) : [], require]);
  const tables = site === undefined ? body : body.replace(/^((?:# )?\[+)/gm, "$1site.");
  return `${joined([isFirst ? INTRODUCTION : [], head, [tables]])}\n`;
}

function carriedBaseline({ lines }: RobotsFile): string[] {
  const escaped = lines.map(({ text }) => literal(escapeStrayBytes(text)).slice(1, -1));
  return [
    "",
    "# Until the baseline's file is written, this text stands in for it.",
    'baseline_text = """',
    ...escaped,
    '"""',
  ];
}

/** The one thing that an owner never means to give up by accepting a baseline. */
function homePageExpectation(file: RobotsFile): string[] {
  const bots = namesOf(
    crawlersWith("majorEngine").filter((crawler) =>
      file.rulesFor(crawler).readings.every((reading) => reading.isAllowed("/")),
    ),
  );
  const name = `${listSome(bots, bots.length)} may crawl the home page`;
  return bots.length === 0 ? [] : table({ name, bots, paths: ["/"], access: "allow" });
}

/** Left as a comment: which areas must stay closed whatever happens is the owner's to say. */
function suggestion(file: RobotsFile): string[] {
  const closed = file
    .rulesFor(GOOGLEBOT)
    .rules.filter(({ type, pattern }) => type === "disallow" && /^\/[\w./-]{1,40}$/.test(pattern))
    .map((rule) => rule.pattern);
  const matching =
    closed.length > 0 ? [...new Set(closed)].slice(0, MOST_SUGGESTED_AREAS) : ["/private/"];
  const example = table({
    name: "Private areas stay out of search",
    bots: ["category:search"],
    matching,
    access: "deny",
  });
  return ['"matching" proves a claim for every URL that its patterns match:', "", ...example]
    .flatMap((line) => line.split("\n"))
    .map((line) => `# ${line}`.trimEnd());
}

function table(keys: Record<string, string | string[]>): string[] {
  return ["[[expect]]", ...Object.entries(keys).map(([key, value]) => assignment(key, value))];
}

/** One `key = value`. A list that is too long for a line is spread over several. */
export function assignment(key: string, value: string | boolean | string[]): string {
  if (!Array.isArray(value)) return `${key} = ${literal(value)}`;
  const items = value.map(literal);
  const oneLine = `${key} = [${items.join(", ")}]`;
  if (oneLine.length <= LINE_WIDTH) return oneLine;
  const lines = [" "];
  for (const item of items) {
    if (lines.at(-1) !== " " && lines.at(-1)!.length + item.length + 2 > LINE_WIDTH)
      lines.push(" ");
    lines[lines.length - 1] += ` ${item},`;
  }
  return `${key} = [\n${lines.join("\n")}\n]`;
}

/** A JSON string is a TOML string too, but for the delete character. */
function literal(value: string | boolean): string {
  return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}
