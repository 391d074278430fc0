import { STAR } from "../engine/core/agent-names.js";
import { groupBy } from "../engine/core/collections.js";
import { ruleText } from "../engine/core/keys.js";
import type { Rule } from "../engine/core/types.js";
import { crawlersIn, isMajorEngine } from "../engine/crawlers/catalogue.js";
import type { Crawler } from "../engine/crawlers/crawler.js";
import { crawlerWords } from "../engine/crawlers/wording.js";
import { capitalised, clip, count } from "../engine/diagnostics/wording.js";
import type { Area } from "../jobs/diff/areas.js";
import type { FileDiff } from "../jobs/diff/file-diff.js";
import { otherSettings, preferenceCount } from "../jobs/diff/file-diff.js";
import {
  areaWords,
  changeCount,
  FIX_WORDS,
  likewiseWords,
  needsExample,
  preferenceChanges,
  undecidedDiffWords,
} from "../jobs/diff/wording.js";
import type { Impact } from "../jobs/impact/impact.js";
import type { Block, Blocks, Span, Words } from "./blocks.js";
import {
  card,
  code,
  codeLines,
  folding,
  headline,
  list,
  notice,
  paragraph,
  section,
  table,
  title,
} from "./blocks.js";
import { impactBlocks, impactJson } from "./impact.js";
import { changeBadge, crawlerSpan } from "./spans.js";

/** A diff, and what it costs by the lists and logs that were given. */
type DiffOutput = FileDiff & { impacts?: readonly Impact[] };

const MOST_SETS = 10;
const MOST_AREAS = 25;
const LEAST_AREAS_OF_A_SET = 3;

export function diffReport(diff: DiffOutput): Blocks {
  const { sources, notices } = diff;
  return [
    title("What the edit changes", `${sources.before} → ${sources.after}`),
    notices.map(notice),
    diffBlocks(diff),
  ];
}

export function diffBlocks(diff: DiffOutput): Blocks {
  const { impacts = [] } = diff;
  // A list that the edit misses must not make it look harmless, so what costs nothing comes second.
  const isCostly = ({ changed }: Impact): boolean => changed > 0;
  const cost = (impact: Impact): Blocks => impactBlocks(impact, diff.compared);
  return [
    impacts.filter(isCostly).map(cost),
    headline(diffHeadline(diff)),
    diffDetails(diff),
    impacts.filter((impact) => !isCostly(impact)).map(cost),
  ];
}

/** Each change, with no headline. */
export function diffDetails(diff: FileDiff): Blocks {
  const { cutShort, undecided } = diff;
  const sets = alikeAreas(diff.areas);
  const most = Math.max(Math.floor(MOST_AREAS / sets.length), LEAST_AREAS_OF_A_SET);
  return [
    list(sets, { most: MOST_SETS, noun: "change" }, (areas) => areasCard(areas, diff, most)),
    cutShort && notice("There are too many changes to list them all. These are the largest."),
    undecided && notice(undecidedDiffWords(undecided)),
    otherChanges(diff),
  ];
}

/** The areas that one set of crawlers gains or loses, for one cause. */
function alikeAreas(areas: readonly Area[]): Area[][] {
  const keyOf = ({ to, cause, crawlers }: Area): string => `${to} ${cause} ${crawlers.join("\n")}`;
  return [...groupBy(areas, keyOf).values()];
}

function areasCard(areas: readonly Area[], { compared }: FileDiff, most: number): Block {
  const { to, crawlers, cause, advice, mend } = areas[0]!;
  const ruleCell = (rule: Rule | null): Words =>
    rule === null ? "no rule" : [`line ${rule.line}: `, code(ruleText(rule))];
  return card(
    [changeBadge(to), " for ", crawlerSpan(crawlers, 5, compared)],
    cause !== null && paragraph(`Why: ${cause}`),
    table(areas, { most, noun: "change" }, [
      { head: "What", cell: (area) => folding(5, (names) => areaWords(area, names)) },
      { head: "Such as", isDetail: true, cell: (area) => needsExample(area) && code(area.example) },
      { head: "Before", isDetail: true, cell: (area) => ruleCell(area.before) },
      {
        head: "After",
        isDetail: true,
        cell: (area) => [ruleCell(area.after), likewiseWords(area)],
      },
    ]),
    mend ? [paragraph(FIX_WORDS), codeLines(mend)] : advice !== undefined && paragraph(advice),
  );
}

/** The changes that alter no verdict. */
function otherChanges(diff: FileDiff): Blocks {
  const { sitemaps, compared } = diff;
  const who = (names: string[]): Span => crawlerSpan(names, 3, compared);
  const sentences = (heading: string, all: Words[]): Blocks =>
    all.length > 0 && section(heading, list(all, { most: MOST_AREAS, noun: "change" }, paragraph));
  const preferences = preferenceChanges(diff).map(({ message, crawlers }) => [
    crawlers && ["For ", who(crawlers), ": "],
    message,
  ]);
  return [
    sentences("Usage preferences", preferences),
    sentences("Other changes", [
      ...otherSettings(diff).map(({ setting, agents, before, after, disputed }) => [
        `${setting} goes from ${before ?? "none"} to ${after ?? "none"} for `,
        who(agents),
        disputed && ", if misspelt lines are dropped",
        ".",
      ]),
      ...sitemaps.removed.map((url) => `Sitemap removed: ${url}`),
      ...sitemaps.added.map((url) => `Sitemap added: ${url}`),
    ]),
  ];
}

/** Leads with the size of the worst change, and adds the worst one in the other direction. */
export function diffHeadline(diff: FileDiff): string {
  const { complete, areas, compared, isLimited } = diff;
  if (areas.length === 0) {
    const preferences = preferenceCount(diff);
    if (preferences > 0)
      return `What may be done with the content changes, in ${count(preferences, "place")}.`;
    const who = isLimited ? crawlerWords(compared, 3) : "any crawler";
    return complete ? `No verdict changes, for ${who} on any URL.` : "Undecided.";
  }
  return [...leadingChanges(diff), `${complete ? "" : "At least "}${changeCount(diff)}.`].join(" ");
}

/** A sentence on the worst change of verdict in each direction. */
export function leadingChanges({ areas, compared }: FileDiff): string[] {
  const sentences = [...groupBy(areas, ({ to }) => to).values()].map((oneWay) =>
    leadingChange(oneWay, compared),
  );
  const [first, second] = sentences;
  if (second && first!.subject === second.subject)
    second.subject = second.isPlural ? "They also" : "It also";
  return sentences.map(({ subject, rest }) => `${subject} ${rest}.`);
}

type Sentence = { subject: string; isPlural: boolean; rest: string };

function leadingChange(areas: readonly Area[], compared: readonly string[]): Sentence {
  const worst = areas[0]!;
  const [crawlers, ...elsewhere] = [
    ...groupBy(areas, (area) => `${area.disputed} ${areaWords(area, Infinity)}`).values(),
  ].map((same) => new Set(same.flatMap((area) => area.crawlers))) as [
    Set<string>,
    ...Set<string>[],
  ];
  const [subject, isPlural] = subjectOf(
    compared.filter((name) => crawlers.has(name)),
    compared,
  );
  const verb = `${worst.disputed ? "may " : ""}${worst.to === "deny" ? "lose" : "gain"}`;
  // Only an area that changes for all of the subject's crawlers may be counted in their sentence.
  const others = elsewhere.filter(
    (there) => there.size >= crawlers.size && [...crawlers].every((name) => there.has(name)),
  ).length;
  // After "everything but", further areas would read as further exceptions.
  const more =
    others > 0 && worst.allBut === undefined ? `, and ${count(others, "other area")}` : "";
  const what = clip(areaWords(worst, 2), LONGEST_AREA) + more;
  return { subject, isPlural, rest: `${verb}${isPlural || worst.disputed ? "" : "s"} ${what}` };
}

const LONGEST_AREA = 120;

function subjectOf(names: string[], compared: readonly string[]): [string, isPlural: boolean] {
  const engines = crawlersIn("search");
  const among = (crawlers: readonly Crawler[]): number =>
    crawlers.filter(({ name }) => names.includes(name)).length;
  const major = engines.filter(isMajorEngine);
  const hitsSearch = among(major) === major.length && among(engines) * 2 > engines.length;
  const hitsMost = names.includes(STAR) && names.length * 2 > compared.length && names.length > 1;
  if (hitsSearch) return [`Search engines${hitsMost ? " and most other crawlers" : ""}`, true];
  const hitEngine = major.find(({ name }) => names.includes(name));
  if (hitsMost)
    return [hitEngine ? `${hitEngine.name} and most other crawlers` : "Most crawlers", true];
  const words = crawlerWords(names, 2);
  return [words.replace(/^(?:all|any) /, capitalised), names.length > 1];
}

/** The documented JSON of a diff, wherever it stands. */
export function diffJson(output: DiffOutput): object {
  const { compared, isLimited, areas: _, impacts, ...diff } = output;
  return {
    summary: diffHeadline(output),
    ...impactJson(impacts),
    ...diff,
    only: isLimited ? compared : undefined,
  };
}
