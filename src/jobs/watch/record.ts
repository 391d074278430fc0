// Checks one site, and adds to its history what is worth keeping. It tells nobody.

import { InputError } from "../../engine/diagnostics/input-error.js";
import { foreignFormat, isSavedWrongly } from "../../engine/document/foreign-format.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Io, unlessMissing } from "../../web/io/io.js";
import { loadSource } from "../../web/io/source.js";
import { type Copy, compare, isAlike, readCopy } from "./comparison.js";
import { type Entry, nextEntry, type SiteHistory } from "./history.js";

/** What a site answered: a copy, or why there is none. */
export type Answer = Copy | { error: string };

/** A site that was flipping has settled once it has served one file in this many runs in a row. */
const RUNS_TO_SETTLE = 3;
/** Changes that are further apart than this are no flipping, whatever they change to. */
const FLIPPING_DAYS = 14;

export async function answerOf(source: string, io: Io): Promise<Answer> {
  let file: RobotsFile | null;
  try {
    file = await unlessMissing(loadSource(source, io));
  } catch (error) {
    if (error instanceof InputError) return { error: error.message.replace(/\.$/, "") };
    throw error;
  }
  if (file?.refused || file?.outcome === "unreachable") return { error: file.detail };
  if (file === null || file.outcome === "unavailable") {
    const comment = `# There was no robots.txt${file === null ? "" : ` (${file.detail})`}.\n`;
    return { file: new RobotsFile(comment), isGone: true };
  }
  const format = file.foreignFormat ?? foreignFormat(file.text, file.label);
  if (file.mayBeLoginPage || (format !== null && !isSavedWrongly(format)))
    return { error: "something else came in its place, such as a login page or a challenge" };
  return { file, isGone: false };
}

export async function record(site: SiteHistory, answer: Answer, now: Date): Promise<void> {
  const last = site.entries.at(-1);
  if ("error" in answer) {
    if (last?.kind === "down") return;
    if (site.state.failed === undefined) return site.update({ failed: now.toISOString() });
    await site.add(nextEntry(last, now, "down"), `${answer.error}\n`);
  } else {
    const kind = (await kindOf(site, answer, now)) ?? (last?.kind === "down" ? "back" : undefined);
    if (kind !== undefined)
      await site.add(nextEntry(last, now, kind, answer.isGone), answer.file.bytes);
    await countRun(site, kind !== undefined);
  }
  await site.update({ failed: undefined });
}

/** The copy that a change is told against. A silent flip was never told, so it does not count. */
export function lastTold(entries: readonly Entry[]): Entry | undefined {
  return entries.findLast(({ kind }) => kind !== "down" && kind !== "flipped");
}

/** The kind of entry that a copy needs, if it needs one. */
async function kindOf(
  site: SiteHistory,
  copy: Copy,
  now: Date,
): Promise<Entry["kind"] | undefined> {
  const { entries } = site;
  const [last, told] = [entries.at(-1), lastTold(entries)];
  const isDown = last?.kind === "down";
  if (told === undefined) return isDown ? "back" : "new";
  const isLike = async (entry: Entry | undefined, other = copy): Promise<boolean> =>
    entry !== undefined && isAlike(await readCopy(site, entry), other);
  const changes = entries.filter(({ kind }) => ["new", "changed", "flipping"].includes(kind));

  const runs = runsHeld(site);
  if (runs !== undefined) {
    if (await isLike(last))
      return runs + 1 >= RUNS_TO_SETTLE && !(await isLike(told)) ? "changed" : undefined;
    if ((await isLike(told)) || (await isLike(changes.at(-2)))) return "flipped";
  }
  const old = await readCopy(site, told);
  const found = compare(old, copy);
  if (!found?.isNews) return found?.hasFewerErrors && !isDown ? "same" : undefined;
  // The files have been A, B and A, and this is B again.
  const [first, second] = [changes.at(-3), changes.at(-2)];
  const isRecent =
    second !== undefined && now.getTime() - second.time.getTime() < FLIPPING_DAYS * 86_400_000;
  return isRecent && (await isLike(second)) && (await isLike(first, old)) ? "flipping" : "changed";
}

/** For a site that is flipping, the runs in a row in which it has served its last entry. */
function runsHeld({ entries, state: { held } }: SiteHistory): number | undefined {
  const last = entries.at(-1);
  if (last?.kind !== "flipping" && last?.kind !== "flipped") return undefined;
  const runs = held?.entry === last.name ? held.runs : 1;
  return runs < RUNS_TO_SETTLE ? runs : undefined;
}

export function isFlipping(site: SiteHistory): boolean {
  return runsHeld(site) !== undefined;
}

async function countRun(site: SiteHistory, hasNewEntry: boolean): Promise<void> {
  const runs = runsHeld(site);
  if (hasNewEntry) await site.update({ held: undefined });
  else if (runs !== undefined)
    await site.update({ held: { entry: site.entries.at(-1)!.name, runs: runs + 1 } });
}
