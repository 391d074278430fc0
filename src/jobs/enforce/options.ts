// All that shapes a set of rules beside the robots.txt, and how a file of rules records it.

import { InputError } from "../../engine/diagnostics/input-error.js";
import type { ChoiceOptions } from "./choice.js";
import { DEFAULT_STATUS, isRefusalStatus } from "./refusal.js";
import { TARGET_NAMES, type TargetName } from "./targets/targets.js";

export type EnforceOptions = ChoiceOptions & { target: TargetName; status: number; name: string };

export const DEFAULT_NAME = "robotspec_refused";

/** nginx's table of variables takes no longer names, unless it is told to. */
export function variableName(typed: string): string {
  const name = typed.trim().replace(/^\$/, "");
  if (/^[a-z]\w{0,31}$/i.test(name)) return name;
  throw new InputError("Give up to 32 letters, digits and _, such as shop_refused.");
}

export type Flag = [flag: string, value: string];

export function flagsOf(options: EnforceOptions): Flag[] {
  const { target, status, name, bots = [], alsoBots = [], exceptBots = [] } = options;
  const each = (flag: string, values: readonly string[]): Flag[] =>
    values.map((value) => [flag, value.trim()]);
  return [
    ["--for", target],
    ["--status", String(status)],
    ...each("-b", bots),
    ...each("--also-bot", alsoBots),
    ...each("--except-bot", exceptBots),
    ...each("--name", name === DEFAULT_NAME ? [] : [name]),
  ];
}

export function optionsIn(flags: readonly Flag[]): Partial<EnforceOptions> {
  const all = (wanted: string): string[] =>
    flags.filter(([flag]) => flag === wanted).map(([, value]) => value);
  return {
    target: TARGET_NAMES.find((name) => all("--for").includes(name)),
    status: all("--status").map(Number).find(isRefusalStatus),
    name: all("--name").map(variableName)[0],
    bots: all("-b").length > 0 ? all("-b") : undefined,
    alsoBots: all("--also-bot"),
    exceptBots: all("--except-bot"),
  };
}

/**
 * What is given replaces what is recorded, option by option, but `--also-bot` adds to the choice
 * until `-b` replaces it. To name a crawler on one side takes it off the record of the other.
 */
export function withRecorded(
  given: Partial<EnforceOptions>,
  recorded: Partial<EnforceOptions> = {},
): EnforceOptions {
  const { bots, alsoBots = [], exceptBots = [] } = given;
  const target = given.target ?? recorded.target;
  if (target === undefined)
    throw new InputError(`Say what the rules are for, with --for: ${TARGET_NAMES.join(", ")}.`);
  const keyOf = (selector: string): string => selector.toLowerCase().replace(/^token:/, "");
  const without = (selectors: readonly string[] = [], others: readonly string[]): string[] =>
    selectors.filter((selector) => !others.map(keyOf).includes(keyOf(selector)));
  const added = bots ? [] : without(recorded.alsoBots, [...alsoBots, ...exceptBots]);
  return {
    target,
    status: given.status ?? recorded.status ?? DEFAULT_STATUS,
    name: given.name ?? recorded.name ?? DEFAULT_NAME,
    bots: bots ?? recorded.bots,
    alsoBots: [...added, ...alsoBots],
    exceptBots:
      exceptBots.length > 0
        ? exceptBots
        : without(recorded.exceptBots, [...(bots ?? []), ...alsoBots]),
  };
}
