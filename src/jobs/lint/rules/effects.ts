// Rules on what a pattern does among the others, over all URLs.

import { STAR } from "../../../engine/core/agent-names.js";
import type { AgentRules } from "../../../engine/core/agent-rules.js";
import { groupBy } from "../../../engine/core/collections.js";
import { DIALECTS } from "../../../engine/core/dialect.js";
import { groupsByName } from "../../../engine/core/group-choice.js";
import { ruleText } from "../../../engine/core/keys.js";
import { ROBOTS_PATH } from "../../../engine/core/request-path.js";
import type { Rule } from "../../../engine/core/types.js";
import { CATALOGUE, GOOGLEBOT } from "../../../engine/crawlers/catalogue.js";
import { count, quote } from "../../../engine/diagnostics/wording.js";
import {
  type DocumentReading,
  isRuleLine,
  type Line,
  opensSite,
  RobotsDocument,
} from "../../../engine/document/document.js";
import type { RobotsFile } from "../../../engine/verdicts/robots-file.js";
import { undecidedWords, verdictWord } from "../../../engine/verdicts/wording.js";
import { isTrainingLine } from "../readers.js";
import { atKey, atStartOf, atValue, type LintRule } from "../rule.js";
import { NEEDED_FILE_RULES } from "./needed-files.js";
import { hasTooManyUsageLines } from "./usage.js";

/** A pattern can fail to match only through a dot segment, an escape, an odd character or a `$`. */
const MAY_NOT_MATCH = /\/\.|[^\w/*?=&.-]/;

const neverMatches: LintRule = {
  code: "never-matches",
  *check(file, search) {
    for (const line of file.lines) {
      if (!isRuleLine(line) || !line.value.startsWith("/") || !MAY_NOT_MATCH.test(line.value))
        continue;
      if (search.matchesSomeUrl(line.value) || search.undecided) continue;
      if (DIALECTS.rfc9309.normalisePatterns(`${line.value}\n`) === `${ROBOTS_PATH}$\n`) {
        yield atValue(
          line,
          "info",
          "No rule applies to /robots.txt itself, which is always allowed. Delete the line.",
        );
      } else {
        const message =
          'No URL matches this, as crawlers resolve "." and ".." before they look. Write the path without them.';
        yield atValue(line, "warning", message);
      }
    }
  },
};

const tie: LintRule = {
  code: "tie",
  *check(file, search, isReported) {
    const ties = [...search.ties(file.robots())]
      .filter(({ disallow }) => isReported(disallow.line))
      .sort((a, b) => a.disallow.line - b.disallow.line);
    type Tie = (typeof ties)[number];
    const effectOf = ({ allow, path }: Tie): string =>
      `This ties with the Allow on line ${allow.line} for URLs such as ${quote(path)}`;
    // Ties between different patterns are mostly chance, so they make one finding in all.
    const kindOf = ({ disallow, samePattern }: Tie): string =>
      samePattern ? disallow.pattern : "";
    for (const alike of groupBy(ties, kindOf).values()) {
      const [first, ...others] = alike as [Tie, ...Tie[]];
      const { disallow, samePattern } = first;
      const advice = samePattern
        ? "Delete one of the two."
        : "If it should not, make this pattern longer.";
      const more =
        others.length > 0 ? ` The same goes for ${count(others.length, "more rule")}.` : "";
      const message = `${effectOf(first)}, and Allow wins a tie. ${advice}${more}`;
      yield {
        ...atKey(file.lines[disallow.line - 1]!, samePattern ? "warning" : "info", message),
        related: others.map((other) => ({
          line: other.disallow.line,
          message: `${effectOf(other)}.`,
        })),
      };
    }
  },
};

/** The dialects agree on a short pattern of plain characters, unless it is for an index page. */
const READ_DIFFERENTLY = /[^\w/*?=&.,:;+~$-]|\$.|index\.htm|^.{2000}/;

/** The dialects are compared on one natural URL for each rule. They always differ on some odd URL, as any letter can be escaped. */
const dialectsDiffer: LintRule = {
  code: "dialects-differ",
  *check(file, search) {
    const google = file.rulesFor(GOOGLEBOT);
    const standard = file.robots().forAgent(GOOGLEBOT.tokens);
    const linesOf = ({ rules }: AgentRules): string => rules.map(({ line }) => line).join();
    const mayDiffer = standard.rules.some(({ pattern }) => READ_DIFFERENTLY.test(pattern));
    if (!mayDiffer && linesOf(google) === linesOf(standard)) return;
    const reported = new Set<number | string>();
    for (const rules of [google, standard]) {
      // A pattern with a space is left to `space-in-path`.
      const isWanted = ({ line, pattern }: Rule): boolean =>
        !reported.has(line) && !pattern.includes(" ");
      for (const { rule, path } of search.ruleExamples(rules, isWanted)) {
        const line = file.lines[rule.line - 1]!;
        if (reported.has(path)) continue;
        const allowed = google.isAllowed(path);
        if (allowed === standard.isAllowed(path)) continue;
        reported.add(line.number).add(path);
        const message =
          `${quote(path)} is ${verdictWord(allowed)} for Google, but ${verdictWord(!allowed)} by RFC 9309, as they read ` +
          "this line differently. Add a rule that spells the path exactly as your links do.";
        yield atKey(line, "info", message);
      }
    }
  },
};

/** Some owners take Allow lines for a list of all that may be crawled. */
const allowOnly: LintRule = {
  code: "allow-only",
  hides: "line",
  *check(file) {
    // Beside a * group that closes something, such a group is a failed exception, which `group-drops-rules` tells.
    if (
      file
        .robots()
        .forAgent(STAR)
        .rules.some(({ type }) => type === "disallow")
    )
      return;
    const { document } = file;
    // An empty Disallow or an Allow of everything shows that the rest is meant to be open.
    const lists = new Set(
      document.groups.filter(({ rules }) =>
        rules.every((line) => line.key === "allow" && !opensSite(line)),
      ),
    );
    const alone = new Set(
      [...groupsByName(file.robots().reading).values()].flatMap(({ agentLines }) => {
        const groups = agentLines.flatMap(({ line }) => document.groupAt(line) ?? []);
        return groups.every((group) => lists.has(group)) ? groups : [];
      }),
    );
    for (const { rules } of alone) {
      const [first, ...others] = rules.filter(({ value }) => /^[/*]/.test(value));
      if (first === undefined) continue;
      const message =
        "This group has no Disallow, so its Allow lines close nothing, and every other URL is open too. " +
        'To keep its crawlers to these paths, add "Disallow: /" to the group.';
      yield {
        ...atKey(first, "warning", message),
        related: others.map(({ number }) => ({
          line: number,
          message: "This closes nothing either.",
        })),
      };
    }
  },
};

const noEffect: LintRule = {
  code: "no-effect",
  *check(file, search, isReported) {
    // Deleting a line from a file that the limit cuts would bring another into view.
    if (file.truncated) return;
    // Only a misspelt or unknown key makes some crawlers see other groups than the rest do.
    const hasOddLine = file.lines.some(
      ({ form, key, misspelt, text }) =>
        misspelt || (form !== "blank" && key === null) || text.includes("\0"),
    );
    const otherReadings: DocumentReading[] = hasOddLine
      ? [{ dropMisspelt: true }, { dialect: "google" }]
      : [];
    const documents = [
      file.document,
      ...otherReadings.map((reading) => new RobotsDocument(file.text, reading)),
    ];
    const groupEnders = new Set(documents.flatMap(loneRules));
    const suspects = file.document.groups
      .flatMap((group) => group.rules)
      .filter((line) => /^(?:[/*]|$)/.test(line.value) && !groupEnders.has(line.number))
      .map((line) => line.number);
    const readings = [file.robots(), file.robots().strict ?? [], file.robots("google")].flat();
    const idle = search.idleLines(readings, suspects, unmergedRules(file));
    const [first, ...related] = [...idle]
      .filter(([line]) => isReported(line))
      .sort(([a], [b]) => a - b)
      .map(([line, nextRule]) => ({
        line,
        message: reason(file.lines[line - 1]!, nextRule, idle),
      }));
    if (first === undefined) return;
    const more =
      related.length > 0
        ? ` The same goes for ${count(related.length, "more line")}, each taken alone.`
        : "";
    const message = `Deleting this line alone changes no verdict. ${first.message}${more}`;
    yield { ...atKey(file.lines[first.line - 1]!, "info", message), related };
  },
};

/** The rules of the crawlers that read only their first group, where the file gives them several. */
function unmergedRules(file: RobotsFile): AgentRules[] {
  return CATALOGUE.filter(
    ({ readsFirstGroupOnly, dialect, tokens }) =>
      readsFirstGroupOnly &&
      file
        .robots(dialect)
        .forAgent(tokens)
        .readings.some(({ choice }) => choice.agentLines.length > 1),
  ).map((crawler) => file.rulesFor(crawler));
}

/**
 * The lines that must stay as their group's only rule, since the group would else run on into the
 * next. The last group cannot run on, so its only rule stays if it is empty, which is the usual way
 * to allow everything, or if it states a preference on AI training.
 */
function loneRules({ groups }: RobotsDocument): number[] {
  return groups
    .filter(
      ({ agents, rules }, at) =>
        rules.length === 1 &&
        (at + 1 < groups.length || rules[0]!.value === "" || agents.some(isTrainingLine)),
    )
    .map(({ rules }) => rules[0]!.number);
}

function reason(
  line: Line,
  nextRule: Rule | null | undefined,
  idle: ReadonlyMap<number, unknown>,
): string {
  if (line.value === "") return "An empty rule matches nothing.";
  if (nextRule === undefined) return "No crawler reads it.";
  if (nextRule === null)
    return line.key === "allow" ? "What it allows is open anyway." : "It closes no URL.";
  const other = `Line ${nextRule.line}, ${quote(ruleText(nextRule))},`;
  if (nextRule.type !== line.key) return `${other} overrides it.`;
  return `${other} covers it${!idle.has(nextRule.line) ? "" : "; lint again before you delete that one too"}.`;
}

const undecided: LintRule = {
  code: "undecided",
  *check(file, search) {
    if (hasTooManyUsageLines(file)) {
      const message =
        "The usage lines were not compared, as there are too many of them for this many groups. " +
        "Let crawlers with the same lines share a group.";
      yield atStartOf(1, "warning", message);
    }
    if (!search.undecided) return;
    const message = `Some checks are undecided. What is reported is true, but there may be more. ${undecidedWords(search.cause)}`;
    yield atStartOf(1, "warning", message);
  },
};

export const EFFECT_RULES: readonly LintRule[] = [
  neverMatches,
  ...NEEDED_FILE_RULES,
  tie,
  dialectsDiffer,
  allowOnly,
  noEffect,
  undecided,
];
