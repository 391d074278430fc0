// One set of rules, as it is generated for a target.

import { InputError } from "../../engine/diagnostics/input-error.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { blockText, parseBlock, type RulesBlock } from "./block.js";
import { Enforcement } from "./enforcement.js";
import { type EnforceOptions, flagsOf } from "./options.js";
import { checksumsOf, rulesId } from "./rule-lists.js";
import { checkSize, decisionOf } from "./steps.js";
import type { Target } from "./targets/target.js";
import { TARGETS } from "./targets/targets.js";

export type GeneratedRules = {
  options: EnforceOptions;
  target: Target;
  enforcement: Enforcement;
  id: string;
  text: string;
  /** What that text says, as it would be read back. */
  block: RulesBlock;
  /** True where the rules go into a file that the server finds by itself, among the owner's lines. */
  isFolderConfig: boolean;
};

/** `path` is where they will be written, if that is known. */
export function generateRules(
  file: RobotsFile,
  options: EnforceOptions,
  path = "",
): GeneratedRules {
  const target = TARGETS[options.target];
  const reader = Object.entries(TARGETS).find(([, each]) => each.folderConfig?.name.test(path));
  if (reader !== undefined && reader[1] !== target)
    throw new InputError(
      `Only ${reader[1].title} reads "${path}", and rules for ${target.title} would break it. Choose another file, or write them for ${reader[0]}.`,
    );
  const enforcement = new Enforcement(file, options);
  const decision = decisionOf(enforcement, target);
  const id = rulesId(decision.lists);
  const lines = target.lines(decision, { ...options, id });
  checkSize(
    lines.reduce((sum, line) => sum + line.length, 0),
    file,
  );
  const record = { flags: flagsOf(options), refused: new Map(checksumsOf(decision.lists)) };
  const text = blockText(target.comment, file.label, record, lines);
  const config = reader?.[1].folderConfig;
  if (config !== undefined && text.length > config.mostKilobytes * 1000)
    throw new InputError(
      `The rules take ${Math.round(text.length / 1000)} kB. ${target.title} reads "${path}" for every request, and more than ${config.mostKilobytes} kB would slow the site, so nothing was written. ${config.ifTooLarge}`,
    );
  const block = parseBlock(text);
  return { options, target, enforcement, id, text, block, isFolderConfig: config !== undefined };
}
