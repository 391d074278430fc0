import { AI_TRAINING_GROUP, STAR } from "../core/agent-names.js";
import type { ContentSignals } from "../core/content-signal.js";
import { WEB_URL } from "../core/request-path.js";
import type { Verdict } from "../core/types.js";
import type { Usage } from "../core/usage.js";
import { crawlerNamed } from "../crawlers/catalogue.js";
import type { Crawler } from "../crawlers/crawler.js";
import { UNNAMED_CRAWLERS } from "../crawlers/wording.js";
import { withoutPasswords } from "../diagnostics/wording.js";
import type { RobotsFile } from "./robots-file.js";
import type { TypedUrl } from "./typed-url.js";
import { TRAINING_PREFERENCE } from "./usage.js";

export type CheckResult = Verdict & {
  bot: string;
  path: string;
  /** Where a whole URL was given. */
  url?: string;
  /** True where the group is not the crawler's own: a later token's, or `*`. */
  fallback: boolean;
  /** The deciding line as it stands in the file. */
  lineText: string | null;
  /** In seconds, as the file sets it for this crawler, whether or not it obeys. */
  crawlDelay: number | null;
  contentSignals: ContentSignals;
  /** What all of the file's usage preferences say of this URL. */
  usage: Usage;
  notes: string[];
};

export type CheckReport = { source: string; notices: string[]; results: CheckResult[] };

export function check(file: RobotsFile, crawler: Crawler, path: string): CheckResult {
  const rules = file.rulesFor(crawler);
  const verdict = rules.explain(path);
  const { crawlDelay = null } = rules;
  const own = file.robots(crawler.dialect).forAgent(crawler.tokens[0]!, { ignoreStarGroup: true });
  return {
    bot: crawler.name,
    path,
    ...verdict,
    fallback: verdict.group !== own.group,
    lineText: verdict.rule && file.lineText(verdict.rule.line).trim(),
    crawlDelay,
    contentSignals: rules.contentSignals(path),
    usage: rules.usage(path),
    notes: [...notesOn(verdict, crawler, file), ...caveatsOn(verdict, crawler, file, path)],
  };
}

/** As `check`, for what a person typed: a whole URL is kept, and may be another site's. */
export function checkTyped(
  file: RobotsFile,
  crawler: Crawler,
  { typed, path }: TypedUrl,
): CheckResult {
  const result = check(file, crawler, path);
  if (!WEB_URL.test(typed)) return result;
  result.url = withoutPasswords(typed);
  if (WEB_URL.test(file.label) && new URL(typed).origin !== new URL(file.label).origin) {
    result.notes.push(
      `${new URL(typed).origin} has its own robots.txt; this one does not apply there.`,
    );
  }
  return result;
}

function notesOn(verdict: Verdict, crawler: Crawler, file: RobotsFile): string[] {
  const notes: string[] = [];
  if (verdict.disputed) {
    notes.push(
      `Disputed: a crawler that drops misspelt lines is ${verdict.allowed ? "denied" : "allowed"}. ` +
        '"robotspec lint" shows them.',
    );
  }
  if (crawler.name.toLowerCase() === AI_TRAINING_GROUP)
    notes.push("This is no crawler. Its group says whether AI models may be trained on a page.");
  if (crawler.name === STAR) notes.push(`This is ${UNNAMED_CRAWLERS}.`);
  if (file.outcome === "unreachable" && verdict.allowed)
    notes.push(
      `${crawler.operator} says that ${crawler.name} crawls on while robots.txt is unreachable.`,
    );
  if (crawler.mayIgnore) {
    notes.push(`${crawler.operator} says that ${crawler.name} may ignore robots.txt.`);
  }
  if (crawler.ignoresStarGroup && verdict.reason === "no-group") {
    notes.push(`${crawler.name} ignores the * group: only a group that names it applies.`);
  }
  if (file.rulesFor(crawler).crawlDelay !== undefined && crawler.crawlDelay === "ignored")
    notes.push(`${crawler.name} ignores Crawl-delay.`);
  return notes;
}

/** Why the verdict may not be the whole story. A second-hand report is told only where it matters. */
function caveatsOn(verdict: Verdict, crawler: Crawler, file: RobotsFile, path: string): string[] {
  const { reported, fetchedBy, tokens, dialect, name } = crawler;
  if (reported === undefined && fetchedBy === undefined) return [];
  const { allowed, matches, group } = verdict;
  const firstMatch = matches.toSorted((a, b) => a.line - b.line)[0];
  const rules = file.rulesFor(crawler);
  const starDelay = (): number | undefined =>
    file.robots(dialect).forAgent(tokens, { crawlDelayFromStar: true }).crawlDelay;
  const fetcherIsDenied =
    allowed && fetchedBy !== undefined && !file.rulesFor(crawlerNamed(fetchedBy)!).isAllowed(path);
  return [
    fetcherIsDenied &&
      `${name} fetches nothing itself, and ${fetchedBy}, which fetches for it, is denied here.`,
    firstMatch?.type !== verdict.rule?.type && reported?.firstRuleWins,
    reported?.crawlDelayFromStar !== undefined &&
      starDelay() !== rules.crawlDelay &&
      reported.crawlDelayFromStar,
    !allowed && group === STAR && reported?.ignoresStarGroup,
    !allowed && reported?.mayIgnore,
    allowed &&
      !file.rulesFor(TRAINING_PREFERENCE).isAllowed(path) &&
      reported?.obeysTrainingPreference,
  ].filter((note) => typeof note === "string");
}
