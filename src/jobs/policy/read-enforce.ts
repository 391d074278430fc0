// The meaning of a policy's [[enforce]] tables.

import { basename } from "pathe";
import { checksumOf } from "../../engine/core/checksum.js";
import { withSingleCategories } from "../../engine/crawlers/select.js";
import { DEFAULT_NAME, variableName } from "../enforce/options.js";
import { DEFAULT_STATUS } from "../enforce/refusal.js";
import { TARGETS } from "../enforce/targets/targets.js";
import { besidePolicy, type EnforcePolicy } from "./policy.js";
import type { EnforceData, Given } from "./schema.js";
import type { TomlPlace } from "./toml.js";

/** `isFirst` is true of the first table of a policy's own site, which gets the command's default name. */
export function readEnforce(
  table: Given<EnforceData>,
  place: TomlPlace,
  policyPath: string,
  isFirst: boolean,
): EnforcePolicy {
  const { output = "", name, bots, status = DEFAULT_STATUS } = table;
  const given = name === undefined ? undefined : place.at("name").reading(() => variableName(name));
  return {
    policyPath,
    line: place.line,
    output: besidePolicy(policyPath, output),
    options: {
      target: table.for ?? "nginx",
      status,
      name: given ?? (isFirst ? DEFAULT_NAME : nameFor(output)),
      bots: bots && withSingleCategories(bots),
      alsoBots: table.also_bots,
      exceptBots: table.except_bots,
    },
    probe: table.probe ?? false,
  };
}

/** No two tables share an output, so a name made from it is its own, and outlasts other changes. */
function nameFor(output: string): string {
  const stem = basename(output)
    .toLowerCase()
    .replace(/\..*|robotspec|[^a-z\d]/g, "");
  return ["robotspec", stem.slice(0, 12), checksumOf(output)].filter(Boolean).join("_");
}

/** Two sites' rules with one name could not stand in one server. */
export function checkVariableNames(tables: readonly [EnforcePolicy, TomlPlace][]): void {
  const taken = new Set<string>();
  for (const [{ options }, place] of tables) {
    const name = options.name.toLowerCase();
    if (!TARGETS[options.target].sharesVariables || !place.isSound) continue;
    if (taken.has(name))
      place.at("name").complain(`Two sets of rules have the name "${name}". Give each its own.`);
    taken.add(name);
  }
}
