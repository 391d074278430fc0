// Decides in which groups a claim is written: in a crawler's own, in one that it joins, or in a new one.

import { AI_TRAINING_GROUP, STAR } from "../../engine/core/agent-names.js";
import { groupBy, remember } from "../../engine/core/collections.js";
import { KEY_NAMES } from "../../engine/core/keys.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import type { TextEdit } from "../../engine/diagnostics/diagnostic.js";
import {
  type DocumentGroup,
  type Line,
  namesOn,
  RobotsDocument,
  rangeIn,
} from "../../engine/document/document.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import {
  FIRST_COMMENT,
  headingOf,
  headingsAbove,
  isOwnComment,
  ownersComments,
  welcomes,
} from "./comments.js";
import {
  blockEnds,
  groupsReadBy,
  isBan,
  linesReadBy,
  linesToRemove,
  meaningOf,
  placeInside,
  rewritten,
  withAnEnding,
  withGroups,
} from "./group-lines.js";
import { inReadingOrder } from "./rule-order.js";
import { NO_REWRITE, type Rewrite, type Writer } from "./writer.js";

/** Who a claim is for, among all the crawlers that the file can tell apart. */
type Participants = {
  everyone: readonly Crawler[];
  /** Those whose rules the claim may change: the chosen ones, and those that follow them. */
  affected: ReadonlySet<Crawler>;
  /** The chosen crawlers of which the claim is not yet true. */
  unmet: ReadonlySet<Crawler>;
  /** Those that must be named in a group of their own, since they would else follow the wrong one. */
  apart: ReadonlySet<Crawler>;
};

/** Crawlers that leave their groups, and the lines that they are to have. */
type Move = { crawlers: Crawler[]; texts: readonly string[] };

export function regroup(file: RobotsFile, writer: Writer, participants: Participants): string {
  return new Regrouping(file, writer, participants).text();
}

class Regrouping {
  readonly #file: RobotsFile;
  readonly #document: RobotsDocument;
  readonly #writer: Writer;
  readonly #participants: Participants;
  readonly #groupsOf = new Map<Crawler, DocumentGroup[]>();
  readonly #readersOf = new Map<DocumentGroup, Crawler[]>();
  readonly #leaving: Set<Crawler>;
  readonly #changed = new Map<Line, string | null>();
  readonly #addedTo = new Map<DocumentGroup, string[]>();
  /** The User-agent lines of the crawlers that leave. */
  readonly #departed = new Set<Line>();
  readonly #agentLinesByName = new Map<string, Line[]>();
  readonly #comments: Map<DocumentGroup, Line>;
  #joinable: Map<string, DocumentGroup[]> | undefined;

  constructor(file: RobotsFile, writer: Writer, participants: Participants) {
    this.#file = file;
    this.#document = file.document;
    this.#comments = ownersComments(file.document);
    this.#writer = writer;
    this.#participants = participants;
    this.#leaving = new Set(participants.apart);
    for (const crawler of participants.everyone) {
      const groups = groupsReadBy(file.rulesFor(crawler), this.#document);
      this.#groupsOf.set(crawler, groups);
      for (const group of groups) remember(this.#readersOf, group, () => []).push(crawler);
    }
    for (const line of this.#document.groups.flatMap(({ agents }) => agents)) {
      for (const name of namesOn(line))
        remember(this.#agentLinesByName, name.toLowerCase(), () => []).push(line);
    }
  }

  text(): string {
    const settled = new Set<Crawler>();
    for (const crawler of this.#participants.unmet) {
      if (settled.has(crawler)) continue;
      const mates = this.#groupMatesOf(crawler);
      for (const mate of mates) settled.add(mate);
      this.#plan(mates);
    }
    const moves = this.#moves();
    this.#removeLeavingNames();
    const joins: TextEdit[] = [];
    const newGroups = moves.flatMap((move) => {
      const names = [...new Set(move.crawlers.map((crawler) => this.#agentText(crawler)))];
      const host = this.#groupToJoin(move);
      if (host !== undefined)
        joins.push(this.#document.insertion(host.agents.at(-1)!.number, names));
      return host === undefined ? [[FIRST_COMMENT, ...names, ...withAnEnding(move.texts)]] : [];
    });
    return withGroups(this.#document.edited([...joins, ...this.#editsInPlace()]), newGroups);
  }

  /** The crawlers that share a group with this one, or with one of those, and so on. */
  #groupMatesOf(crawler: Crawler): Crawler[] {
    const groups = new Set(this.#groupsOf.get(crawler));
    if (groups.size === 0)
      return this.#participants.everyone.filter((other) => this.#groupsOf.get(other)!.length === 0);
    const mates = new Set<Crawler>();
    for (const group of groups) {
      for (const reader of this.#readersOf.get(group)!) {
        if (!mates.has(reader)) for (const other of this.#groupsOf.get(reader)!) groups.add(other);
        mates.add(reader);
      }
    }
    return [...mates];
  }

  /** Edits the groups of these crawlers in place, or else marks those that must leave them. */
  #plan(mates: Crawler[]): void {
    const { affected, unmet } = this.#participants;
    const staying = mates.filter((crawler) => !this.#leaving.has(crawler));
    const isAllAffected = staying.every(
      (crawler) =>
        affected.has(crawler) && (this.#file.names(crawler) || !this.#writer.needsName?.(crawler)),
    );
    const needsNoGroup = (crawler: Crawler): boolean =>
      this.#fallsToStar(crawler, this.#copyFor([crawler], this.#byLines([crawler])[0]!.lines));
    const keepsGroup = isAllAffected && !(this.#writer.leadsToStar && staying.some(needsNoGroup));
    if (keepsGroup && !this.#contradictsComment(staying) && this.#rewriteInPlace(staying)) return;

    const editsStar = mates.some((crawler) => crawler.name === STAR && unmet.has(crawler));
    const followsStar = (crawler: Crawler): boolean => {
      const { group } = this.#file.rulesFor(crawler);
      return (
        editsStar &&
        affected.has(crawler) &&
        (group === STAR || (group === null && !crawler.ignoresStarGroup))
      );
    };
    const starGroups = editsStar
      ? this.#groupsOf.get(mates.find(({ name }) => name === STAR)!)!
      : [];
    for (const crawler of mates) {
      if (followsStar(crawler)) {
        // Where there is no * group yet, one is written, and the others need no name.
        if (crawler.name === STAR && starGroups.length === 0) this.#leaving.add(crawler);
      } else if (
        unmet.has(crawler) ||
        this.#groupsOf.get(crawler)!.some((group) => starGroups.includes(group))
      )
        this.#leaving.add(crawler);
    }
    if (starGroups.length > 0) this.#rewriteInPlace(staying.filter(followsStar));
  }

  /** Whether a ban would come to stand under a comment such as "# Allow AI crawlers". */
  #contradictsComment([crawler]: readonly Crawler[]): boolean {
    if (crawler === undefined || this.#file.rulesFor(crawler).group === STAR) return false;
    const groups = this.#groupsOf.get(crawler)!;
    if (!groups.some((group) => welcomes(this.#comments.get(group)))) return false;
    const texts = this.#copyFor([crawler], this.#byLines([crawler])[0]!.lines);
    return isBan(new RobotsDocument(texts.join("\n")).lines);
  }

  /** Changes the crawlers' lines where they stand. False if that would reach a group that others read. */
  #rewriteInPlace(crawlers: readonly Crawler[]): boolean {
    const reads = (group: DocumentGroup) => (crawler: Crawler) =>
      this.#groupsOf.get(crawler)!.includes(group);
    const rewriteFor = (readers: readonly Crawler[]): Rewrite => {
      const variants = this.#byLines(readers).map(({ lines }) => lines);
      return this.#writer.rewrite({ crawlers: readers, variants, isCopy: false });
    };
    const rewrites = new Map<DocumentGroup, Rewrite>();
    const shared = this.#groupsOf.get(crawlers[0]!)?.find((group) => crawlers.every(reads(group)));
    if (shared !== undefined) rewrites.set(shared, rewriteFor(crawlers));
    // Otherwise a name stands in two lists, and each list that needs it is changed on its own.
    const unmet = crawlers.filter((each) => this.#participants.unmet.has(each));
    const groupsOfEach = unmet.map((each) => this.#groupsOf.get(each)!);
    for (const groups of groupsOfEach.sort((a, b) => a.length - b.length)) {
      if (groups.some((group) => rewrites.has(group))) continue;
      const [home, ...others] = groups;
      if (home === undefined || others.length > 0) return false;
      const rewrite = rewriteFor(crawlers.filter(reads(home)));
      if ([...rewrite.changed.keys()].some((line) => !home.lines.includes(line))) return false;
      rewrites.set(home, rewrite);
    }
    for (const [home, { changed, added }] of rewrites) {
      for (const [line, text] of changed) this.#changed.set(line, text);
      this.#addedTo.set(home, added);
    }
    return rewrites.size > 0;
  }

  /** The crawlers that read the same lines, with those lines. */
  #byLines(crawlers: Iterable<Crawler>): { lines: Line[]; readers: Crawler[] }[] {
    const byAgentLines = groupBy(crawlers, (crawler) =>
      this.#file
        .rulesFor(crawler)
        .choice.agentLines.map(({ line }) => line)
        .join(),
    );
    const sets = [...byAgentLines.values()].map((readers) => ({
      lines: linesReadBy(this.#file.rulesFor(readers[0]!), this.#document),
      readers,
    }));
    return [...groupBy(sets, ({ lines }) => lines.map(({ number }) => number).join()).values()].map(
      (alike) => ({
        lines: alike[0]!.lines,
        readers: alike.flatMap(({ readers }) => readers),
      }),
    );
  }

  /** The lines that these crawlers would have in a group of their own. */
  #copyFor(crawlers: readonly Crawler[], lines: readonly Line[]): string[] {
    const task = { crawlers, variants: [lines], isCopy: true };
    return rewritten(
      lines,
      this.#participants.affected.has(crawlers[0]!) ? this.#writer.rewrite(task) : NO_REWRITE,
    );
  }

  /** Whether the crawler needs no group, since it would get just these lines from `*`. */
  #fallsToStar(crawler: Crawler, texts: readonly string[]): boolean {
    const { leadsToStar, needsName } = this.#writer;
    if (!leadsToStar || needsName?.(crawler)) return false;
    if (crawler.ignoresStarGroup || this.#participants.apart.has(crawler)) return false;
    const star = linesReadBy(this.#file.robots().forAgent(STAR), this.#document);
    return meaningOf(texts) === meaningOf(rewritten(star, NO_REWRITE));
  }

  /** Crawlers that end up with the same lines share one group, in the catalogue's order. */
  #moves(): Move[] {
    const { everyone, affected } = this.#participants;
    const leaving = everyone.filter((crawler) => this.#leaving.has(crawler));
    const kinds = groupBy(
      leaving,
      (crawler) => `${affected.has(crawler)} ${crawler.readsFirstGroupOnly}`,
    );
    const plans = new Map<Crawler, { texts: string[]; meaning: string }>();
    for (const { lines, readers } of [...kinds.values()].flatMap((kind) => this.#byLines(kind))) {
      const texts = this.#copyFor(readers, lines);
      const plan = { texts, meaning: meaningOf(texts) };
      for (const reader of readers) if (!this.#fallsToStar(reader, texts)) plans.set(reader, plan);
    }
    const alike = groupBy(
      leaving.filter((crawler) => plans.has(crawler)),
      (crawler) => (standsAlone(crawler.name) ? crawler.name : plans.get(crawler)!.meaning),
    );
    return [...alike.values()].map((crawlers) => ({
      crawlers,
      texts: plans.get(crawlers[0]!)!.texts,
    }));
  }

  #removeLeavingNames(): void {
    for (const crawler of this.#leaving)
      for (const line of this.#ownAgentLines(crawler)) this.#departed.add(line);
    // Only an allow takes a name out for good. Where a name moves, a note asks about its comment.
    const headings = this.#writer.leadsToStar
      ? headingsAbove(this.#departed, this.#document)
      : undefined;
    for (const [line, fate] of headings ?? []) if (fate === "goes") this.#changed.set(line, null);
    for (const group of new Set(
      [...this.#departed].map(({ number }) => this.#document.groupAt(number)!),
    ))
      for (const line of linesToRemove(group, this.#departed, this.#document, headings))
        this.#changed.set(line, null);
  }

  #ownAgentLines({ tokens }: Crawler): Line[] {
    return this.#agentLinesByName.get(tokens[0]!.toLowerCase()) ?? [];
  }

  /** A name that moves keeps its spelling and its comment. A new one is spelt as the file's others. */
  #agentText(crawler: Crawler): string {
    const own = this.#ownAgentLines(crawler).find(({ misspelt }) => !misspelt);
    const model = this.#document.groups[0]?.agents.find(({ misspelt }) => !misspelt);
    return own?.text.trim() ?? `${model?.keyText ?? KEY_NAMES["user-agent"]}: ${crawler.tokens[0]}`;
  }

  /** A group that says just what the crawlers need, and among those the one with most of their kind. */
  #groupToJoin({ crawlers, texts }: Move): DocumentGroup | undefined {
    if (standsAlone(crawlers[0]!.name)) return undefined;
    this.#joinable ??= groupBy(
      this.#document.groups.filter((group) => this.#takesNames(group)),
      (group) =>
        meaningOf(
          rewritten(group.lines, { changed: this.#changed, added: this.#addedTo.get(group) ?? [] }),
        ),
    );
    const kinds = new Set(crawlers.map(({ category }) => category));
    const readersOfKind = (group: DocumentGroup): number =>
      (this.#readersOf.get(group) ?? []).filter(({ category }) => kinds.has(category)).length;
    return this.#joinable
      .get(meaningOf(texts))
      ?.filter(
        (group) => readersOfKind(group) > 0 || isOwnComment(headingOf(group, this.#document)),
      )
      .sort((a, b) => readersOfKind(b) - readersOfKind(a))[0];
  }

  /** Whether more names may join a group. A heading such as "# OpenAI" would be untrue of them. */
  #takesNames(group: DocumentGroup): boolean {
    const { agents, blocks } = group;
    return (
      blocks.length === 1 &&
      !this.#comments.has(group) &&
      !(this.#addedTo.has(group) && group.rules.some((line) => !this.#changed.has(line))) &&
      agents.some((line) => !this.#departed.has(line)) &&
      agents.every((line) => !line.misspelt && !namesOn(line).some(standsAlone))
    );
  }

  #editsInPlace(): TextEdit[] {
    const document = this.#document;
    const edits = [...this.#changed].map(([line, text]) =>
      text === null ? document.removal(line) : { range: rangeIn(line, 0), text },
    );
    const touched = [...this.#changed.keys()].flatMap(
      ({ number }) => document.groupAt(number) ?? [],
    );
    for (const group of new Set([...this.#addedTo.keys(), ...touched])) {
      if (group.agents.every((line) => this.#departed.has(line))) continue;
      const added = this.#addedTo.get(group) ?? [];
      const isEnding = (line: Line): boolean => !line.misspelt && this.#changed.get(line) !== null;
      const losesEnding =
        group.rules.some(({ misspelt }) => !misspelt) && !group.rules.some(isEnding);
      const texts = losesEnding ? withAnEnding(added) : added;
      edits.push(...this.#insertions(group, texts));
      // Names with only a delay each have run on without harm so far. Now each needs the rules.
      if (group.rules.length === 0 && withAnEnding(texts) === texts)
        for (const end of blockEnds(group).slice(0, -1)) edits.push(document.insertion(end, texts));
    }
    return edits;
  }

  #insertions(group: DocumentGroup, texts: readonly string[]): TextEdit[] {
    const document = this.#document;
    const isGone = (line: Line): boolean => this.#changed.get(line) === null;
    // New rules take the place of one that goes.
    const place = group.rules.find(isGone)?.number ?? placeInside(group);
    // Below a last line that goes, and that has no line end, a blank line would be left.
    const anchor = document.lines[place - 1]!;
    const usual = anchor.lineEnd === "" && isGone(anchor) ? place - 1 : place;
    const kept = group.rules.filter((line) => !isGone(line));
    const aboveComments = placeInside(group);
    const textsBelow = new Map<number, string[]>();
    let below = usual;
    for (const { text, keptAt } of inReadingOrder(
      kept.map((line) => line.text),
      texts,
    ).reverse()) {
      if (keptAt === undefined) remember(textsBelow, below, () => []).unshift(text);
      else below = Math.min(usual, aboveComments, kept[keptAt]!.number - 1);
    }
    return Array.from(textsBelow, ([number, some]) => document.insertion(number, some));
  }
}

/** `*` and the training preference get groups of their own, so that an edit of either touches no other name. */
export function standsAlone(name: string): boolean {
  return name === STAR || name.toLowerCase() === AI_TRAINING_GROUP;
}
