// What an edit or a fix leaves out of date.

import type { Outdated } from "../jobs/policy/outdated.js";
import { type Blocks, codeLines, notice } from "./blocks.js";

export function outdatedBlocks(outdated: readonly Outdated[] = []): Blocks {
  return outdated.map(({ message, command, toml }) => [
    notice(message),
    toml !== undefined && codeLines(toml.split("\n")),
    command !== undefined && codeLines([command]),
  ]);
}
