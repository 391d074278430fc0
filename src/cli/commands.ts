import type { Command } from "./command.js";
import check from "./commands/check.js";

/** In the order of the help. Only `check`, which all build on, and the one asked for are loaded. */
export const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  summary: () => import("./commands/summary.js"),
  check: async () => ({ default: check }),
  matrix: () => import("./commands/matrix.js"),
  lint: () => import("./commands/lint.js"),
  diff: () => import("./commands/diff.js"),
  block: () => import("./commands/block.js"),
  allow: () => import("./commands/allow.js"),
  init: () => import("./commands/init.js"),
  test: () => import("./commands/test.js"),
  apply: () => import("./commands/apply.js"),
  ci: () => import("./commands/ci.js"),
  watch: () => import("./commands/watch.js"),
  audit: () => import("./commands/audit.js"),
  logs: () => import("./commands/logs.js"),
  enforce: () => import("./commands/enforce.js"),
  bots: () => import("./commands/bots.js"),
  ui: () => import("./commands/ui.js"),
};
