// Closes again what crawlers gained by leaving the `*` group for one of their own.

import { checkScope, mayMeet, ScopeError } from "../../engine/analysis/index.js";
import { STAR } from "../../engine/core/agent-names.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { groupBy } from "../../engine/core/collections.js";
import { folderOfIndexPage } from "../../engine/core/dialect.js";
import type { Rule } from "../../engine/core/types.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { everyone, selectorsFor } from "../../engine/crawlers/select.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { isLocalFile } from "../../web/io/io.js";
import { diffFiles, type FileDiff } from "../diff/file-diff.js";
import { accessCommand } from "./access.js";
import { editFile } from "./edit.js";
import { type AccessRequest, expectationOf } from "./request.js";

/** Beyond these it is easier to copy the rules by hand. */
const MOST_RULES = 300;
const MOST_COMMANDS = 10;
const LONGEST_COMMAND = 300;
/** Each command is tried before it is given, and these keep a diff quick all the same. */
const MOST_FIXES = 5;
const MOST_STARRED_PAIRS = 30;
const MOST_CRAWLERS = 400;
/** For all the fixes of one diff, in the units of `workOf`. It is about two seconds. */
const MOST_WORK = 90_000;

type LostScope = { matching: string[]; except: string[] };

/** One `block`. */
type Step = { selectors: string[]; scope: LostScope };

/** The `block` commands to run, in order, and the file that they leave. Only a local file has commands. */
export type LostRulesFix = { commands: string[] | undefined; file: RobotsFile };

/** As `diffFiles`, with the commands that restore a lost `*` group on each change that it explains. */
export function diffWithFixes(
  before: RobotsFile,
  after: RobotsFile,
  only?: readonly Crawler[],
): FileDiff {
  const diff = diffFiles(before, after, only);
  const causes = [...new Set(diff.areas.flatMap(({ advice, cause }) => (advice && cause) || []))];
  const budget = { left: MOST_WORK };
  const fixes = new Map(
    causes
      .slice(0, MOST_FIXES)
      .map((cause) => [cause, lostRulesFix(cause, diff, before, after, only, budget)]),
  );
  const withFix = <Found extends object>(found: Found, cause?: string | null): Found => {
    const mend = fixes.get(cause ?? "")?.commands;
    return mend === undefined ? found : { ...found, mend };
  };
  return {
    ...diff,
    changes: diff.changes.map((change) => withFix(change, change.causes[0])),
    areas: diff.areas.map((area) => ({
      ...withFix(area, area.cause),
      ...(fixes.get(area.cause ?? "") && { isRestorable: true }),
    })),
  };
}

/**
 * The fix for the changes with this cause. The allowances of both groups stay. It is undefined
 * where `block` would refuse a command, would take long to try, or has nothing to close.
 */
export function lostRulesFix(
  cause: string,
  { changes }: FileDiff,
  before: RobotsFile,
  after: RobotsFile,
  compared: readonly Crawler[] = everyone([after.robots(), before.robots()]),
  budget = { left: MOST_WORK },
): LostRulesFix | undefined {
  const names = new Set(
    changes.flatMap(({ causes, agents }) => (causes.includes(cause) ? agents : [])),
  );
  const crawlers = compared.filter(({ name }) => names.has(name));
  if (crawlers.length > MOST_CRAWLERS) return undefined;
  const steps = stepsFor(crawlers, before, after);
  if (steps.length === 0 || steps.length > MOST_COMMANDS || !isQuickToTry(steps)) return undefined;
  const work = workOf(steps, after);
  if (work > budget.left) return undefined;
  budget.left -= work;
  try {
    const commands = steps.map((step) => accessCommand(after.label, requestOf(step)));
    // A terminal may not show a control character truly.
    const isPrintable = (command: string): boolean =>
      command.length <= LONGEST_COMMAND && !/\p{C}/u.test(command);
    const canBeRun = isLocalFile(after.label) && commands.every(isPrintable);
    return { commands: canBeRun ? commands : undefined, file: steps.reduce(blocked, after) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function blocked(file: RobotsFile, step: Step): RobotsFile {
  return editFile(file, [expectationOf(requestOf(step))], { isTrial: true }).file;
}

function requestOf({ selectors, scope }: Step): AccessRequest {
  return { access: "deny", audience: { selectors, except: [] }, ...scope };
}

function stepsFor(crawlers: readonly Crawler[], before: RobotsFile, after: RobotsFile): Step[] {
  const tasks: { scope: LostScope; alike: Crawler[] }[] = [];
  for (const alike of groupBy(crawlers, (crawler) => after.sharedRulesFor(crawler)).values()) {
    const crawler = alike[0]!;
    const [old, own] = [before.rulesFor(crawler), after.rulesFor(crawler)];
    if (old.rules.length + own.rules.length > MOST_RULES) return [];
    const star = after
      .robots(crawler.dialect)
      .forAgent(STAR, { firstGroupOnly: crawler.readsFirstGroupOnly });
    tasks.push(...lostScopes(old, star, own).map((scope) => ({ scope, alike })));
  }
  // A rule that is written after an exception outranks it with no further rule.
  tasks.sort((a, b) => b.scope.except.length - a.scope.except.length);
  const steps = [...groupBy(tasks, ({ scope }) => JSON.stringify(scope)).values()].map((same) => ({
    scope: same[0]!.scope,
    who: same.flatMap(({ alike }) => alike),
  }));
  // Crawlers that fall back to a named one's group follow an edit that is the same for all.
  const named = crawlers.filter((crawler) => after.names(crawler));
  const isForAll = named.length > 0 && steps.every(({ who }) => who.length === crawlers.length);
  return steps.map(({ scope, who }) => ({
    scope,
    selectors: selectorsFor(isForAll ? named : who),
  }));
}

/** An edit is proved for each pattern and each group. Even the least takes as long as 10 by 200. */
function workOf(steps: readonly Step[], file: RobotsFile): number {
  const patterns = steps.reduce((sum, { scope }) => sum + scope.matching.length, 10);
  return patterns * (file.document.groups.length + 200);
}

/** Where an exception meets a pattern and either has a star, `block` must search for further rules. */
function isQuickToTry(steps: readonly Step[]): boolean {
  const matching = steps.flatMap(({ scope }) => scope.matching);
  const starredPairs = [...new Set(steps.flatMap(({ scope }) => scope.except))].flatMap(
    (exception) =>
      matching.filter(
        (pattern) =>
          [exception, pattern].some((each) => /\*./.test(each)) && mayMeet(exception, pattern),
      ),
  );
  return starredPairs.length <= MOST_STARRED_PAIRS;
}

/** Each Disallow that `*` had and still has, less the Allows that outrank it. */
function lostScopes(old: AgentRules, star: AgentRules, own: AgentRules): LostScope[] {
  const ofType = (type: Rule["type"], ...groups: AgentRules[]): Rule[] =>
    groups.flatMap(({ rules }) =>
      rules.filter((rule) => rule.type === type && /^[/*]/.test(rule.pattern)),
    );
  const closes = (group: AgentRules, pattern: string): boolean =>
    group.rules.some((rule) => rule.type === "disallow" && rule.pattern === pattern);
  const allows = ofType("allow", old, star, own).flatMap((rule) => {
    const folder = folderOfIndexPage(rule.pattern);
    if (folder === undefined || !old.reading.dialect.indexPageAllowsFolder) return rule;
    return [rule, { ...rule, pattern: `${folder}$`, score: folder.length + 1 }];
  });
  const scopes = ofType("disallow", old)
    .filter(({ pattern }) => closes(star, pattern) && !closes(own, pattern))
    // Google matches nothing with a space, and the others take it for %20.
    .map((rule) => ({
      ...rule,
      pattern: rule.pattern.replaceAll(" ", "%20"),
      hadSpace: rule.pattern.includes(" "),
    }))
    .filter(({ hadSpace }) => !hadSpace || old.reading.dialect.name !== "google")
    .map(({ pattern, score }) => {
      const stronger = allows.filter(
        (rule) => rule.score >= score && mayMeet(rule.pattern, pattern),
      );
      return { pattern, except: [...new Set(stronger.map((rule) => rule.pattern))] };
    })
    .filter(({ pattern, except }) => holdsUrls(pattern, except));
  return [...groupBy(scopes, ({ except }) => except.join("\n")).values()].map((same) => ({
    matching: [...new Set(same.map(({ pattern }) => pattern))],
    except: same[0]!.except,
  }));
}

function holdsUrls(pattern: string, except: string[]): boolean {
  try {
    checkScope({ matching: [pattern], except });
    return true;
  } catch (error) {
    if (error instanceof ScopeError) return false;
    throw error;
  }
}
