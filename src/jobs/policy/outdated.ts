// The expectations and the rules that an edit of a robots.txt makes out of date, and what to do about them.

import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import { listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Io, unlessMissing } from "../../web/io/io.js";
import { stateOf } from "../enforce/output.js";
import { compareWithBaseline, loadBaseline } from "./baseline.js";
import { contradictions } from "./contradictions.js";
import { declaredRules } from "./enforce.js";
import { withListedUrls } from "./listed-urls.js";
import { loadPolicy } from "./load.js";
import { policyCommand, type SitePolicy } from "./policy.js";

export type Outdated = {
  /** The files of rules. */ rules: string[];
  message: string;
  command?: string;
  /** The line to write into an expectation that the edit contradicts. */
  toml?: string | undefined;
};

export type Versions = { before: RobotsFile; after: RobotsFile };

/** `edit` is of the file at `path`. */
export async function outdatedBy(
  edit: Versions,
  path: string,
  policyPath: string,
  io: Io,
): Promise<Outdated[]> {
  const found = await orInputError(async () => {
    const { fileId = String } = io;
    const { sites } = await loadPolicy(policyPath, io);
    const own = sites.filter(({ robots }) => fileId(robots) === fileId(path));
    return (await Promise.all(own.map((site) => outdatedIn(site, edit, io)))).flat();
  });
  if (!(found instanceof InputError)) return found;
  return [
    {
      rules: [],
      message: `${policyPath} could not be checked against the edit: ${found.message}`,
    },
  ];
}

async function outdatedIn(
  site: SitePolicy,
  { before, after }: Versions,
  io: Io,
): Promise<Outdated[]> {
  const stale = (await declaredRules(site, after, io))
    .filter(({ old, rules }) => stateOf(old, rules) !== "up-to-date")
    .map(({ table }) => table.output);
  const outdates = `The edit outdates ${listSome(stale, 5)}.`;
  const contradicted = contradictions(await withListedUrls(site, after, io), before, after);
  // Until the expectation is changed, `apply` would undo the edit, so it is not offered.
  if (contradicted.length > 0) {
    const message = `Then run "${policyCommand("test", site.arguments)}", which says what is left to do.`;
    return [
      ...contradicted.map(({ message, toml }) => ({ rules: [], message, toml })),
      { rules: stale, message: stale.length === 0 ? message : `${message} ${outdates}` },
    ];
  }
  if (stale.length === 0) return [];
  const baseline = site.baseline && (await unlessMissing(loadBaseline(site, io)));
  const leavesBaseline =
    site.baseline !== undefined && !(baseline && compareWithBaseline(baseline, after, site).passed);
  return [
    {
      rules: stale,
      message: `${outdates} This brings ${leavesBaseline ? "the rules and the baseline" : "the rules"} in line:`,
      command: policyCommand("apply", site.arguments, ...(leavesBaseline ? ["--update"] : [])),
    },
  ];
}
