// Turns claims into the smallest edit of a robots.txt that makes them all true.

import { Search } from "../../engine/analysis/index.js";
import { groupBy, remember } from "../../engine/core/collections.js";
import { KEY_NAMES } from "../../engine/core/keys.js";
import { staleCatalogueNotice } from "../../engine/crawlers/wording.js";
import type { LintCode } from "../../engine/diagnostics/codes.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Claim, Expectation, WritableClaim } from "../claims/claim.js";
import { claimsOf, crawlersOf, isEveryUrl } from "../claims/claim.js";
import { missesOf } from "../claims/misses.js";
import {
  allowNotes,
  alsoOpenedNotes,
  blockNotes,
  changedAmong,
  commentNotes,
  keptExceptionNotes,
  leftOutNotes,
} from "./access-notes.js";
import { rivalsOf } from "./conflicts.js";
import { leftOutOf, lowerCaseNames, sparedBy } from "./exceptions.js";
import { generatorNotes, newWarningNotes } from "./file-notes.js";
import { checkLength, longEditNotes } from "./long-edit.js";
import { type Edit, type EditNote, merged, note, notesBy } from "./notes.js";
import { takesStarRules } from "./opening.js";
import { allowsParameters, stillClosedNotes } from "./parameters.js";
import { withPreference } from "./preference.js";
import { EditRefusal, Unwritable } from "./refusal.js";
import { RequestError } from "./request.js";
import { isOnStar, starNotes, untouchedBy, withStarApart } from "./star.js";
import { tidied } from "./tidy.js";
import { listCaveat } from "./typed-pattern.js";
import { checkWork } from "./work-limit.js";
import { fileWith, holdsIn, writeClaim } from "./write-claim.js";
import { writerFor } from "./writers.js";

export type { Edit };

export type EditOptions = {
  /** The Sitemap lines that must stand in the file. */
  sitemaps?: readonly string[];
  /** For a policy, a claim that holds already is left alone, and no preference is taken back. */
  isPolicy?: boolean;
  /** Only the result is wanted, and nobody will read the notes. */
  isTrial?: boolean;
  disabledLint?: readonly LintCode[];
};

/** Throws an `EditRefusal`, and gives no text, unless every claim and all that must stay is proved. */
export function editFile(
  original: RobotsFile,
  expectations: readonly Expectation[],
  { sitemaps = [], isPolicy = false, isTrial = false, disabledLint }: EditOptions = {},
): Edit {
  checkEditable(original);
  const claims = expectations
    .flatMap(claimsOf)
    .flatMap(withStarApart)
    .flatMap((claim) => byPattern(claim, original));
  const proveSettled = (claim: Claim, file: RobotsFile): boolean =>
    isPolicy && claim.from.mistake?.severity !== "error" && holdsInScope(claim, file);
  const settledAtFirst = new Set(claims.filter((claim) => proveSettled(claim, original)));
  const isSettled = (claim: Claim, file: RobotsFile): boolean =>
    file === original ? settledAtFirst.has(claim) : proveSettled(claim, file);
  const unmet = claims.filter(
    (claim) => !(settledAtFirst.has(claim) && holdsOnPaths(claim, original)),
  );
  checkWork(original, unmet, claims.length);
  const rivals = new Map<Claim, string[]>();
  const rivalsFor = (claim: Claim): string[] =>
    remember(rivals, claim, () => rivalsOf(claim, claims, original));
  // Two claims that contradict each other cannot both hold, so this finds every such pair.
  for (const claim of unmet) rivalsFor(claim);
  const sizes = new Map(
    [...new Set(claims.map(({ from }) => from))].map((each) => [
      each,
      crawlersOf(each.audience, original).length,
    ]),
  );
  const written = claims
    .filter(isWritable)
    .sort((a, b) => rank(a) - rank(b) || sizes.get(b.from)! - sizes.get(a.from)!);

  let file = original;
  const notes: EditNote[] = [];
  for (const claim of written) {
    if (isSettled(claim, file)) continue;
    if (claim.from.mistake) throw new RequestError(claim.from.mistake, claim.from.label);
    const step = withPreference(file, claim, claims, isPolicy, (current, each) =>
      withClaim(current, each, rivalsFor(each)),
    );
    file = step.file;
    checkLength(original, file, claim.from);
    notes.push(...step.notes, ...inputNotes(claim));
  }
  if (file !== original) file = endedLike(original, tidied(file));
  file = withSitemaps(file, sitemaps);

  // Each claim was proved when it was written, but a later one could have undone it.
  const undone = written
    .slice(0, -1)
    .find((claim) => !isSettled(claim, file) && withClaim(file, claim, []).file !== file);
  if (undone !== undefined)
    throw new EditRefusal(
      "contradiction",
      `${undone.from.label} cannot hold together with the other claims, since one of them undoes it.`,
    );
  if (isTrial || file === original) return { file, notes: merged(notes) };
  const onFile = [
    ...newWarningNotes(original, file, disabledLint),
    ...generatorNotes(original, file),
    ...longEditNotes(original, file),
  ];
  return { file, notes: merged([...onFile, ...notes]) };
}

/** A file with no line end after its last line does not gain one when that line is removed. */
function endedLike(original: RobotsFile, file: RobotsFile): RobotsFile {
  if (original.lines.at(-1)?.lineEnd !== "") return file;
  const text = file.text.replace(/(?<=[^\r\n])(?:\r\n?|\n)$/, "");
  return text === file.text ? file : fileWith(text, file);
}

/** Each pattern of a claim may spare different rules, so it is split into claims that each spare the same. */
function byPattern(claim: Claim, file: RobotsFile): Claim[] {
  if (!isWritable(claim) || claim.from.isForParameters) return [claim];
  const { from, scope, value } = claim;
  if (!(from.isSparing || from.sparesSets || isOnStar(claim))) return [claim];
  const withOnly = (matching: readonly string[]): WritableClaim => ({
    ...claim,
    scope: { ...scope, matching },
  });
  // The rules that are copied for a long opening serve a shorter one too, but not the other way round.
  if (value === "allow")
    return scope.matching.toSorted((a, b) => b.length - a.length).map((each) => withOnly([each]));
  // A block of `*` that is too long is then refused after its first pattern.
  if (isOnStar(claim)) return scope.matching.map((each) => withOnly([each]));
  const spared = (pattern: string): string =>
    sparedBy(withOnly([pattern]), file)
      .map(({ name }) => name)
      .join();
  return [...groupBy(scope.matching, spared).values()].map(withOnly);
}

/**
 * The order in which claims are written. Bans come first, since a banned crawler needs no further
 * rule. Settings come last, once the groups stand, and those with an `except` after the others.
 */
function rank(claim: WritableClaim): number {
  const { about, value, scope } = claim;
  if (about !== "access") return scope.except?.length ? 4 : 3;
  return takesStarRules(claim) ? 2 : value === "deny" && isEveryUrl(scope) ? 0 : 1;
}

function isWritable(claim: Claim): claim is WritableClaim {
  return claim.scope !== undefined;
}

function holdsOnPaths(claim: Claim, file: RobotsFile): boolean {
  const onPaths = { ...claim, scope: undefined };
  return crawlersOf(claim.from.audience, file).every(
    (crawler) => missesOf(onPaths, file.rulesFor(crawler), new Search()).length === 0,
  );
}

function holdsInScope(claim: Claim, file: RobotsFile): boolean {
  if (!isWritable(claim)) return true;
  return withLabel(claim, () =>
    crawlersOf(claim.from.audience, file).every(holdsIn(file, writerFor(claim, file))),
  );
}

/** `rivals` must not follow a chosen crawler, since another claim asks the opposite of them. */
function withClaim(before: RobotsFile, claim: WritableClaim, rivals: readonly string[]): Edit {
  const { from, value, scope } = claim;
  const spared = sparedBy(claim, before);
  const untouched = untouchedBy(claim, before);
  const sparedNames = new Set([...spared, ...untouched].map(({ name }) => name.toLowerCase()));
  const chosen = crawlersOf(from.audience, before).filter(
    ({ name }) => !sparedNames.has(name.toLowerCase()),
  );
  const independent = new Set([
    ...rivals,
    ...lowerCaseNames(from.audience.except, before),
    ...sparedNames,
  ]);
  const { file, followers, keptApart } = withLabel(claim, () =>
    writeClaim(before, writerFor(claim, before), { chosen, independent }),
  );
  const notes = [
    ...notesBy(
      "follows",
      followers,
      () => "A crawler that falls back to a chosen one's group will follow it.",
    ),
    ...notesBy("kept-apart", keptApart, () => "A separate group keeps the rules as they were."),
  ];
  if (claim.about !== "access") return { file, notes };
  if (allowsParameters(claim))
    return { file, notes: [...notes, ...stillClosedNotes(claim, chosen, before, file)] };
  const edit = { before, after: file, chosen, changed: changedAmong(chosen, before, file), scope };
  const onAccess =
    value === "deny"
      ? [
          ...keptExceptionNotes(spared, file, scope),
          ...leftOutNotes(leftOutOf(from.audience, before), file, scope),
          ...blockNotes(edit),
        ]
      : isOnStar(claim)
        ? []
        : [
            ...(from.isVerb || takesStarRules(claim) ? [] : alsoOpenedNotes(edit)),
            ...allowNotes(takesStarRules(claim) ? { ...edit, scope: undefined } : edit),
          ];
  const onStar = isOnStar(claim) ? starNotes(claim, before, file, untouched) : [];
  return { file, notes: [...notes, ...onAccess, ...onStar, ...commentNotes(edit)] };
}

/** How a pattern was read, and how old the members of a category are. */
function inputNotes({ from, value, scope }: WritableClaim): EditNote[] {
  const isByCategory = from.audience.selectors.some((each) => /^\s*category\s*:/i.test(each));
  return [
    ...[...scope.matching, ...(scope.except ?? [])].map(listCaveat),
    value === "deny" && isByCategory ? staleCatalogueNotice() : undefined,
  ].flatMap((message) => (message === undefined ? [] : note("input", message)));
}

function withLabel<Value>({ from }: Claim, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Unwritable)) throw error;
    const { reason, message, line } = error;
    throw new EditRefusal(reason, `${from.label} cannot be written: ${message}`, line);
  }
}

function checkEditable({ label, foreignFormat, truncated, notices }: RobotsFile): void {
  if (foreignFormat !== null || truncated)
    throw new EditRefusal("not-editable", `${label} was left alone. ${notices[0]}`);
}

function withSitemaps(file: RobotsFile, urls: readonly string[]): RobotsFile {
  const present = file.robots().sitemaps;
  const lines = [...new Set(urls)]
    .filter((url) => !present.includes(url))
    .map((url) => `${KEY_NAMES.sitemap}: ${url}`);
  if (lines.length === 0) return file;
  const { document } = file;
  const last = document.lines.findLast(({ key }) => key === "sitemap");
  const gap = last === undefined && document.lines.at(-1)?.text.trim() ? [""] : [];
  return fileWith(
    document.edited([
      document.insertion(last?.number ?? document.lines.length, [...gap, ...lines]),
    ]),
    file,
  );
}
