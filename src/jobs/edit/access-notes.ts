// The notes on one `block` or `allow`. Each says what changed, or why less did than was asked.

import { readingPairs, type Scope, Search } from "../../engine/analysis/index.js";
import { AI_TRAINING_GROUP, STAR } from "../../engine/core/agent-names.js";
import { groupBy } from "../../engine/core/collections.js";
import { ruleText } from "../../engine/core/keys.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import { mayOverlap } from "../../engine/core/pattern-overlap.js";
import type { Rule } from "../../engine/core/types.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { listSome, quote } from "../../engine/diagnostics/wording.js";
import type { DocumentGroup } from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { headingOf, isComment, isOwnComment, ownersComments, welcomes } from "./comments.js";
import { covers, isBanned, readsOwnGroup } from "./exceptions.js";
import { groupsReadBy } from "./group-lines.js";
import { type EditNote, note, notesBy } from "./notes.js";
import { starLimit } from "./opening.js";
import { refusesTraining } from "./preference.js";

/** Without a scope, an `allow` is for all that `*` may fetch. */
type AccessEdit = {
  before: RobotsFile;
  after: RobotsFile;
  chosen: readonly Crawler[];
  /** Those of the chosen crawlers for which some verdict changed. */
  changed: readonly Crawler[];
  scope: Scope | undefined;
};

export function changedAmong(
  crawlers: readonly Crawler[],
  before: RobotsFile,
  after: RobotsFile,
): Crawler[] {
  if (before === after) return [];
  const search = new Search();
  const changed = new Set(
    byRules(crawlers, before)
      .flatMap((alike) => byRules(alike, after))
      .filter(([first]) =>
        readingPairs(before.rulesFor(first!), after.rulesFor(first!)).some(
          ([old, now]) => search.changedUrl(old, now) !== null,
        ),
      )
      .flat(),
  );
  return crawlers.filter((crawler) => changed.has(crawler));
}

export function byRules(crawlers: readonly Crawler[], file: RobotsFile): Crawler[][] {
  return [...groupBy(crawlers, (crawler) => file.sharedRulesFor(crawler)).values()];
}

export function blockNotes(edit: AccessEdit & { scope: Scope }): EditNote[] {
  const { before, after, chosen, changed, scope } = edit;
  const lostBy = (crawler: Crawler): Rule[] => {
    if (!readsOwnGroup(before, crawler, chosen)) return [];
    const kept = new Set(after.rulesFor(crawler).rules.map(ruleText));
    return before
      .rulesFor(crawler)
      .rules.filter((rule) => rule.type === "allow" && !kept.has(ruleText(rule)))
      .filter(({ pattern }) => !covers(pattern, scope));
  };
  const removals = byRules(changed, before).flatMap((alike): EditNote | [] => {
    const lost = lostBy(alike[0]!);
    if (lost.length === 0) return [];
    const lines = lost.map((rule) => `${quote(ruleText(rule))} (old line ${rule.line})`);
    return {
      ...note("exceptions-removed", `This removes ${listSome(lines, lines.length)}.`, alike),
      exceptions: lost.map(({ pattern }) => pattern),
    };
  });
  const isForAll = chosen.some(({ name }) => name === STAR);
  const adCrawlers = changed.filter(
    ({ category, ignoresStarGroup }) => category === "ads" && ignoresStarGroup,
  );
  return [
    ...removals,
    ...notesBy(
      "ignores-star",
      isForAll ? adCrawlers : [],
      () =>
        "This also blocks these ad crawlers, which can stop ads on those pages and ads that lead there.",
    ),
    ...notesBy("also-serves", isForAll ? [] : adCrawlers, (crawler) => crawler.note ?? false),
    // A block for everyone is meant for every service, so it lists none.
    ...notesBy(
      "also-serves",
      isForAll ? [] : changed,
      ({ alsoServes }) => alsoServes !== undefined && `It also serves ${alsoServes}.`,
    ),
    ...notesBy(
      "may-ignore",
      chosen.length === 1 ? changed : [],
      ({ reported }) => reported?.mayIgnore ?? false,
    ),
    ...notesBy(
      "may-ignore",
      changed.filter(({ mayIgnore }) => mayIgnore && !isForAll),
      () => "The operator says that robots.txt may be ignored.",
    ),
  ];
}

export function allowNotes(edit: AccessEdit): EditNote[] {
  const { before, after, chosen, changed } = edit;
  const trainersLetIn = chosen.filter(
    (crawler) =>
      crawler.category === "ai-training" &&
      (changed.includes(crawler) || before.names(crawler) !== after.names(crawler)),
  );
  return [
    ...byRules(chosen, after).flatMap((alike) =>
      [...groupBy(alike, (crawler) => changed.includes(crawler))].flatMap(
        ([hasGained, crawlers]) => closedNote(edit, crawlers, hasGained) ?? [],
      ),
    ),
    ...notesBy(
      "preference",
      refusesTraining(after) ? trainersLetIn : [],
      () => `The preference "no AI training" still stands, in the ${AI_TRAINING_GROUP} group.`,
    ),
  ];
}

/** A claim is about every URL, so it opens what `allow` keeps closed: bans, and the finer rules of `*`. */
export function alsoOpenedNotes(edit: AccessEdit & { scope: Scope }): EditNote[] {
  const { before, after, chosen, changed, scope } = edit;
  const search = new Search();
  const wereBanned = changed.filter(
    (crawler) => before.rulesFor(crawler).group !== STAR && isBanned(before, crawler),
  );
  const ofBans = notesBy(
    "also-opens",
    chosen.some(({ name }) => name === STAR) ? wereBanned : [],
    () => 'In a claim, "*" is every crawler, so this also lets in these banned ones.',
  );
  const ofRules = scope.matching.flatMap((pattern) => {
    const inside = { ...scope, matching: [pattern] };
    const limitFor = starLimit(before, inside);
    return byRules(changed, before).flatMap((alike) => {
      const crawler = alike[0]!;
      const path = search.changedUrl(before.rulesFor(crawler), after.rulesFor(crawler), {
        to: "allow",
        inside,
        where: [[limitFor(crawler), "deny"]],
      });
      if (path === null) return [];
      const message = `A claim is about every URL, so this also opens what the * group closes in ${pattern}, such as ${path}. To keep that closed, give its pattern as an exception.`;
      return note("also-opens", message, alike);
    });
  });
  return [...ofBans, ...ofRules];
}

/** What stays closed to some crawlers that now have the same rules. */
export function closedNote(
  { after, changed, scope }: Pick<AccessEdit, "after" | "changed" | "scope">,
  crawlers: readonly Crawler[],
  hasGained: boolean,
): EditNote | undefined {
  const rules = after.rulesFor(crawlers[0]!);
  if (scope === undefined) {
    if (rules.isAllowed("/")) return undefined;
    const message = "Still blocked, since the * group closes the home page too.";
    return note(hasGained ? "partly-closed" : "still-blocked", message, crawlers);
  }
  const search = new Search();
  const path = search.prove(rules, "allow", scope).counterexample;
  if (path === undefined) return undefined;
  const pattern = scope.matching[0]!;
  const isSite = WHOLE_SITE.test(pattern);
  const closed = `what the * group closes${isSite ? "" : " there"}, such as ${path}.`;
  const say = (kind: EditNote["kind"], message: string): EditNote => ({
    ...note(kind, message, crawlers),
    pattern,
  });
  if (hasGained)
    return say(
      "partly-closed",
      `${isSite ? "The site is now open, but for" : "Still blocked from"} ${closed}`,
    );
  if (search.prove(rules, "deny", scope).status === "proved")
    return say("still-blocked", `Still blocked from ${pattern}, which the * group closes.`);
  if (changed.length > 0) return undefined;
  return say("open-already", `${isSite ? "The site" : pattern} is open already, but for ${closed}`);
}

/** The Allow lines that still open some URL of the scope to crawlers that a ban passed over. */
export function keptExceptionNotes(
  crawlers: readonly Crawler[],
  file: RobotsFile,
  scope: Scope,
): EditNote[] {
  const search = new Search();
  return byRules(crawlers, file).flatMap((alike) => {
    const rules = file.rulesFor(alike[0]!);
    if (search.prove(rules, "deny", scope).status === "proved") return [];
    const isException = ({ type, pattern }: Rule): boolean =>
      type === "allow" && scope.matching.some((each) => mayOverlap(each, pattern));
    const kept = Array.from(search.ruleExamples(rules, isException), ({ rule }) =>
      quote(ruleText(rule)),
    );
    const message = `The ban keeps its exceptions: ${listSome([...new Set(kept)], 5)}.`;
    return kept.length === 0 ? [] : note("exceptions-kept", message, alike);
  });
}

/** A category leaves out a crawler whose name is a common word, so it is not wholly blocked. */
export function leftOutNotes(
  crawlers: readonly Crawler[],
  file: RobotsFile,
  scope: Scope,
): EditNote[] {
  const search = new Search();
  return notesBy(
    "left-out",
    crawlers.filter((each) => search.prove(file.rulesFor(each), "deny", scope).status !== "proved"),
    () =>
      "Left out, since some parsers would find such a short or common name in other crawlers' names.",
  );
}

/** The comments that went, and those that may no longer be true, which only a person can tell. */
export function commentNotes({ before, after, changed }: AccessEdit): EditNote[] {
  const { document } = before;
  const standing = new Set(after.lines.map(({ text }) => text));
  const gone = document.lines
    .filter((line) => isComment(line) && !isOwnComment(line) && !standing.has(line.text))
    .map(({ text }) => quote(text.trim()));
  const comments = ownersComments(document);
  const turned = changed.filter(
    (crawler) =>
      before.names(crawler) &&
      before.rulesFor(crawler).isAllowed("/") !== after.rulesFor(crawler).isAllowed("/"),
  );
  const groupOf = (crawler: Crawler): DocumentGroup =>
    groupsReadBy(before.rulesFor(crawler), document)[0]!;
  const byGroup = groupBy(turned, groupOf);
  const outdated = notesBy("comment", turned, (crawler) => {
    const group = groupOf(crawler);
    const comment = comments.get(group);
    const isAllTurned = byGroup.get(group)!.length >= group.agents.length;
    return (
      comment !== undefined &&
      standing.has(comment.text) &&
      isAllTurned &&
      (comment === headingOf(group, document) || welcomes(comment)) &&
      `The comment ${quote(comment.text.trim())} was written for the old rules. Check that it is still true.`
    );
  });
  if (gone.length === 0) return outdated;
  const message = `A comment that only labelled a name goes with it: ${listSome(gone, gone.length)}.`;
  return [note("comment", message), ...outdated];
}
