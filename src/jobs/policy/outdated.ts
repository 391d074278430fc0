// The rules that an edit of a robots.txt leaves behind, and the command that brings them along.

import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import { listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Io, unlessMissing } from "../../web/io/io.js";
import { stateOf } from "../enforce/output.js";
import { declaredRules } from "./enforce.js";
import { compareWithBaseline, testFile } from "./file-tests.js";
import { withListedUrls } from "./listed-urls.js";
import { loadPolicy } from "./load.js";
import { canMend } from "./mend.js";
import { policyCommand, type SitePolicy } from "./policy.js";
import { loadBaseline } from "./run.js";

export type Outdated = {
  /** The files of rules. */ rules: string[];
  message: string;
  command?: string;
};

/** `edited` is the new content of the file at `path`. */
export async function outdatedBy(
  edited: RobotsFile,
  path: string,
  policyPath: string,
  io: Io,
): Promise<Outdated[]> {
  const found = await orInputError(async () => {
    const { fileId = String } = io;
    const { sites } = await loadPolicy(policyPath, io);
    const own = sites.filter(({ robots }) => fileId(robots) === fileId(path));
    return (await Promise.all(own.map((site) => outdatedIn(site, edited, policyPath, io)))).flat();
  });
  if (!(found instanceof InputError)) return found;
  return [
    {
      rules: [],
      message: `${policyPath} may declare rules that this outdates, but: ${found.message}`,
    },
  ];
}

async function outdatedIn(
  site: SitePolicy,
  edited: RobotsFile,
  policyPath: string,
  io: Io,
): Promise<Outdated[]> {
  const stale = (await declaredRules(site, edited, io))
    .filter(({ old, rules }) => stateOf(old, rules) !== "up-to-date")
    .map(({ table }) => table.output);
  if (stale.length === 0) return [];
  const baseline =
    site.baseline && (await unlessMissing(loadBaseline(site.baseline, site.baselineText, io)));
  const leavesBaseline =
    site.baseline !== undefined && !(baseline && compareWithBaseline(baseline, edited).passed);
  const listed = await withListedUrls(site, edited, io);
  const broken = testFile(listed, edited).filter(({ passed }) => !passed);
  const places = listSome(
    broken.map(({ policyLine }) => `${policyPath}:${policyLine ?? site.line}`),
    3,
  );
  const risk =
    broken.length > 0 && canMend(listed, edited, broken.length)
      ? ", or the edit will be undone"
      : "";
  const first =
    broken.length === 0
      ? "This brings"
      : `It also breaks ${places}, so change that first${risk}. Then this brings`;
  return [
    {
      rules: stale,
      message: `The edit outdates ${listSome(stale, 5)}. ${first} ${leavesBaseline ? "the rules and the baseline" : "the rules"} in line:`,
      command: policyCommand("apply", site.arguments, ...(leavesBaseline ? ["--update"] : [])),
    },
  ];
}
