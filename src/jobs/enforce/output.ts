// A set of rules beside the file that is to hold it: how the two differ, and what may be written.

import { InputError } from "../../engine/diagnostics/input-error.js";
import { clip } from "../../engine/diagnostics/wording.js";
import type { Write } from "../../web/io/io.js";
import { linesNotOurs, type RulesRecord } from "./block.js";
import { DEFAULT_NAME, optionsIn } from "./options.js";
import type { ModulePlacement, ProjectFiles } from "./placement.js";
import type { GeneratedRules } from "./rules.js";
import { bytesWith, type RulesFile } from "./rules-file.js";

export type RulesOutput = { rules: GeneratedRules; old: RulesFile; placement: ModulePlacement };

export type RulesState = "up-to-date" | "out-of-date" | "missing";

/** The crawlers that new rules start and stop refusing, and those that they refuse by other rules. */
export type RuleChanges = { started: string[]; stopped: string[]; changed: string[] };

const MOST_LINES_QUOTED = 3;

export async function outputFor(
  rules: GeneratedRules,
  old: RulesFile,
  project: ProjectFiles,
): Promise<RulesOutput> {
  const placement = (await rules.target.placement?.(project.absolute(old.path), project)) ?? {};
  return { rules, old, placement };
}

export function stateOf(old: RulesFile, rules: GeneratedRules): RulesState {
  if (old.block === undefined) return "missing";
  const isReadable = old.defect === undefined && !hasFatalMark(old, rules);
  return isReadable && hasSameRules(old, rules) ? "up-to-date" : "out-of-date";
}

function hasSameRules({ block }: RulesFile, rules: GeneratedRules): boolean {
  return block?.rules.join("\n") === rules.block.rules.join("\n");
}

/** Whether the file has a byte order mark that its server cannot read. A rewrite drops it. */
export function hasFatalMark(old: RulesFile, { target }: GeneratedRules): boolean {
  return old.hasByteOrderMark && target.rejectsByteOrderMark === true;
}

/** A choice that alters no rule today must still be recorded. */
export function needsWriting({ old, rules }: RulesOutput): boolean {
  return stateOf(old, rules) !== "up-to-date" || `${old.block!.flags}` !== `${rules.block.flags}`;
}

/** Whether the lines that switched the old rules on, if there were any, may not be those for the new. */
export function needsOtherLines({
  old: { block },
  rules: { options, target },
}: RulesOutput): boolean {
  if (block === undefined || block.format === "0.3.0") return true;
  if (block.format === "0.4.0" && target.upgradeAdvice !== undefined) return true;
  const { target: name, status, name: variable = DEFAULT_NAME } = optionsIn(block.flags);
  return name !== options.target || status !== options.status || variable !== options.name;
}

/** Why writing the rules would do harm, and what to do about it. It follows the file's name. */
export function obstacleIn(output: RulesOutput): string | undefined {
  const { old, rules, placement } = output;
  if (old.defect !== undefined) return old.defect;
  if (placement.conflict !== undefined) return `is in the wrong place. ${placement.conflict}`;
  if (old.block?.edit === "added" && !hasSameRules(old, rules))
    return `has lines inside robotspec's block that robotspec did not write${quotedEdit(output)}. Move them below the block, or delete the whole block.`;
  if (old.block !== undefined || rules.isFolderConfig || old.after.trim() === "") return undefined;
  return "holds lines that robotspec did not write. Choose another file, or remove it.";
}

/** Says what a rewrite undoes, where a line of the block was changed by hand and none was added. */
export function undoneEdit(output: RulesOutput): string | undefined {
  if (output.old.block?.edit !== "changed") return undefined;
  return `The block had been changed by hand, and that is now undone${quotedEdit(output)}. Your own lines belong outside it.`;
}

/** A long list would mostly hold our own old lines, so it is left out. */
function quotedEdit({ old, rules }: RulesOutput): string {
  const lines = linesNotOurs(old.block!, rules.block);
  if (lines.length === 0 || lines.length > MOST_LINES_QUOTED) return "";
  return `: ${lines.map((line) => `"${clip(line, 80)}"`).join(", ")}`;
}

/** Throws where the file must be left alone. */
export function writesFor(output: RulesOutput): Write[] {
  const { old, rules } = output;
  const obstacle = obstacleIn(output);
  if (obstacle !== undefined) throw leftAlone(old, obstacle);
  if (!needsWriting(output)) return [];
  return [{ path: old.path, bytes: bytesWith(old, rules.text), old: old.bytes }];
}

/** Throws where not even the choices that a file records can be trusted. */
export function refuseDefect(old: RulesFile): void {
  if (old.defect !== undefined) throw leftAlone(old, old.defect);
}

function leftAlone({ path }: RulesFile, obstacle: string): InputError {
  return new InputError(`"${path}" ${obstacle} Nothing was written.`);
}

export function ruleChanges({ old, rules }: RulesOutput): RuleChanges {
  const lowerCased = (refused: RulesRecord["refused"]): RulesRecord["refused"] =>
    new Map([...refused].map(([name, checksum]) => [name.toLowerCase(), checksum]));
  const [before, after] = [old.block?.refused ?? new Map(), rules.block.refused];
  const [was, is] = [lowerCased(before), lowerCased(after)];
  const now = [...after.keys()];
  return {
    started: now.filter((name) => !was.has(name.toLowerCase())),
    stopped: [...before.keys()].filter((name) => !is.has(name.toLowerCase())),
    changed: now.filter(
      (name) => ![undefined, after.get(name)].includes(was.get(name.toLowerCase())),
    ),
  };
}
