// Makes one claim true of some crawlers, and proves on the new text that nothing else has changed.

import { likenessOf, Search } from "../../engine/analysis/index.js";
import { namesOfGroup, STAR } from "../../engine/core/agent-names.js";
import { remember } from "../../engine/core/collections.js";
import { DIALECTS } from "../../engine/core/dialect.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { everyone } from "../../engine/crawlers/select.js";
import { crawlerWords } from "../../engine/crawlers/wording.js";
import { quote } from "../../engine/diagnostics/wording.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { TRAINING_PREFERENCE } from "../../engine/verdicts/usage.js";
import { firstWordOf } from "../diff/cut-names.js";
import { Unwritable } from "./refusal.js";
import { regroup } from "./regroup.js";
import { otherChange, type Writer } from "./writer.js";

type Selection = {
  chosen: readonly Crawler[];
  /** The names, in lower case, of crawlers that must not follow a chosen one. */
  independent: ReadonlySet<string>;
};

export type ClaimEdit = {
  file: RobotsFile;
  /** Crawlers that were not chosen, but fall back to a chosen one's group and change with it. */
  followers: Crawler[];
  /** Crawlers that got a group of their own so that they stay as they were. */
  keptApart: Crawler[];
};

/**
 * The claim must hold in each crawler's own dialect, and should in the other one too. Odd escapes can
 * make that impossible, so a change for the other dialect alone is kept only if it gets there.
 */
export function writeClaim(
  file: RobotsFile,
  writer: Writer,
  { chosen, independent }: Selection,
): ClaimEdit {
  const named = new Map(chosen.map((crawler) => [crawler.name.toLowerCase(), crawler]));
  const followers: Crawler[] = [];
  const keptApart: Crawler[] = [];
  let now = survey(file, writer, named);
  while (now.unmet.size > 0) {
    const isOptional = [...now.unmet].every(now.holds);
    let next: ClaimEdit;
    try {
      next = writeOnce(now, writer, named, independent);
    } catch (error) {
      if (isOptional && error instanceof Unwritable) break;
      throw error;
    }
    const after = survey(next.file, writer, named);
    if (isOptional && after.unmet.size >= now.unmet.size) break;
    now = after;
    followers.push(...next.followers);
    keptApart.push(...next.keptApart);
  }
  return { file: now.file, followers, keptApart };
}

/** How a claim stands in one version of the file. */
type Survey = {
  file: RobotsFile;
  everyone: Crawler[];
  holds: (crawler: Crawler) => boolean;
  /** The chosen crawlers of which it is not true in both dialects. */
  unmet: Set<Crawler>;
};

function survey(file: RobotsFile, writer: Writer, named: ReadonlyMap<string, Crawler>): Survey {
  const everyone = distinctCrawlers(file, named);
  const holds = holdsIn(file, writer);
  const unmet = everyone.filter(
    (crawler) => named.has(crawler.name.toLowerCase()) && !inBothDialects(crawler).every(holds),
  );
  return { file, everyone, holds, unmet: new Set(unmet) };
}

function writeOnce(
  { file, everyone, holds: holdsBefore, unmet }: Survey,
  writer: Writer,
  named: ReadonlyMap<string, Crawler>,
  independent: ReadonlySet<string>,
): ClaimEdit {
  const isChosen = (crawler: Crawler): boolean => named.has(crawler.name.toLowerCase());
  const followers = everyone.filter(
    (crawler) =>
      !isChosen(crawler) &&
      !independent.has(crawler.name.toLowerCase()) &&
      follows(crawler, named, file),
  );
  const affected = new Set([...everyone.filter(isChosen), ...followers]);

  // The first try may also change crawlers that fall back to a chosen name. The next try gives them their own group.
  const apart = new Set<Crawler>();
  for (;;) {
    const edited = fileWith(regroup(file, writer, { everyone, affected, unmet, apart }), file);
    const holdsAfter = holdsIn(edited, writer);
    const sideEffectOn = sideEffectsBetween(file, edited, writer);
    const faults = everyone.flatMap((crawler) => {
      const fault =
        isChosen(crawler) && !holdsAfter(crawler)
          ? "the file would still not do it"
          : sideEffectOn(crawler, affected.has(crawler));
      return fault === null ? [] : { crawler, fault };
    });
    if (faults.length === 0) {
      return {
        file: edited,
        followers: followers.filter((crawler) => !holdsBefore(crawler) && holdsAfter(crawler)),
        keptApart: everyone.filter(
          (crawler) =>
            !affected.has(crawler) &&
            file.rulesFor(crawler).group?.toLowerCase() !==
              edited.rulesFor(crawler).group?.toLowerCase(),
        ),
      };
    }
    const fresh = faults.filter(({ crawler }) => !apart.has(crawler) && crawler.name !== STAR);
    if (fresh.length === 0) throw unwritable(faults[0]!, file);
    for (const { crawler } of fresh) apart.add(crawler);
  }
}

/**
 * Everyone, with the chosen crawlers and the AI training preference. `User-agent: Kangaroo Bot`
 * also names "Kangaroo", which is left out: it is no other crawler, and cannot be told apart.
 */
function distinctCrawlers(file: RobotsFile, chosen: ReadonlyMap<string, Crawler>): Crawler[] {
  const firstWords = new Set([...chosen.keys()].map(firstWordOf));
  const isOtherName = ({ name, category }: Crawler): boolean =>
    category === undefined &&
    !chosen.has(name.toLowerCase()) &&
    (firstWords.has(name.toLowerCase()) || chosen.has(firstWordOf(name)));
  const known = [...everyone([file.robots()]), TRAINING_PREFERENCE].filter(
    (crawler) => !isOtherName(crawler),
  );
  const names = new Set(known.map(({ name }) => name.toLowerCase()));
  return [...known, ...[...chosen].flatMap(([name, crawler]) => (names.has(name) ? [] : crawler))];
}

/** Whether a crawler would use the group of a chosen one, before any that it uses now. */
function follows(
  crawler: Crawler,
  chosen: ReadonlyMap<string, Crawler>,
  file: RobotsFile,
): boolean {
  if (crawler === TRAINING_PREFERENCE) return false;
  const names = [...crawler.tokens, ...(crawler.ignoresStarGroup ? [] : [STAR])].map((name) =>
    name.toLowerCase(),
  );
  const present = names.indexOf(file.rulesFor(crawler).group?.toLowerCase() ?? "");
  return names.slice(1, present < 0 ? undefined : present + 1).some((name) => chosen.has(name));
}

/** The crawler as each dialect reads it. Google's cannot read a name with a digit or a space. */
function inBothDialects(crawler: Crawler): Crawler[] {
  const other = crawler.dialect === "google" ? "rfc9309" : "google";
  const isReadable = crawler.tokens.every(
    (token) => namesOfGroup(token, DIALECTS.google)[0] === token,
  );
  return isReadable ? [crawler, { ...crawler, dialect: other }] : [crawler];
}

export function holdsIn(file: RobotsFile, writer: Writer): (crawler: Crawler) => boolean {
  const known = new Map<string, boolean>();
  return (crawler) => {
    if (writer.needsName?.(crawler) && !file.names(crawler)) return false;
    const rules = file.rulesFor(crawler);
    return remember(known, `${likenessOf(rules)} ${crawler.readsFirstGroupOnly}`, () =>
      writer.holds(rules, crawler),
    );
  };
}

function sideEffectsBetween(
  old: RobotsFile,
  edited: RobotsFile,
  writer?: Writer,
): (crawler: Crawler, isAffected: boolean) => string | null {
  const search = new Search();
  const known = new Map<string, string | null>();
  return (crawler, isAffected) => {
    const [before, after] = [old.rulesFor(crawler), edited.rulesFor(crawler)];
    // The preference group says yes of all that it does not disallow, so its being there counts too.
    if (
      crawler === TRAINING_PREFERENCE &&
      !isAffected &&
      (before.group === null) !== (after.group === null)
    )
      return "the preference would change";
    const key = `${isAffected} ${crawler.readsFirstGroupOnly} ${likenessOf(before)} > ${likenessOf(after)}`;
    return remember(known, key, () =>
      isAffected && writer !== undefined
        ? writer.sideEffect(before, after, crawler)
        : otherChange(before, after, search),
    );
  };
}

/** Whether it is proved that every crawler, in both dialects, is treated as it was. */
export function treatsAllAlike(old: RobotsFile, edited: RobotsFile): boolean {
  const sideEffectOn = sideEffectsBetween(old, edited);
  try {
    return everyone([old.robots()])
      .flatMap(inBothDialects)
      .every((crawler) => sideEffectOn(crawler, false) === null);
  } catch (error) {
    if (error instanceof Unwritable) return false;
    throw error;
  }
}

export function fileWith(text: string, { label }: RobotsFile): RobotsFile {
  const file = new RobotsFile(text, { label });
  if (file.truncated)
    throw new Unwritable(
      "too-large",
      "the file would be over 500 KiB, and crawlers read no more. Shorten it first.",
    );
  return file;
}

function unwritable(
  { crawler, fault }: { crawler: Crawler; fault: string },
  file: RobotsFile,
): Unwritable {
  const what = `for ${crawlerWords([crawler.name])}, ${fault}.`;
  const misspelt = file.document.firstMisspelt;
  if (misspelt !== undefined) {
    const cause = `Line ${misspelt.number}, ${quote(misspelt.text.trim())}, is misspelt, so crawlers read the groups differently. Correct it first.`;
    return new Unwritable("misspelt-line", `${what} ${cause}`, misspelt.number);
  }
  const own = file.rulesFor(crawler).choice.agentLines[0]?.line;
  const where = own === undefined ? "" : ` Its group is on line ${own}.`;
  return new Unwritable("side-effect", what + where, own);
}
