// What the ci command does: test, diff and lint in one run.

import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Io, isLocalFile, STDIN } from "../../web/io/io.js";
import { loadSourceToJudge, type OldVersion } from "../../web/io/source.js";
import { type FileDiff, isUnchanged } from "../diff/file-diff.js";
import { diffDiagnostics } from "../diff/wording.js";
import { diffWithFixes } from "../edit/lost-rules.js";
import type { Impact } from "../impact/impact.js";
import type { ImpactOptions } from "../impact/measure-impact.js";
import { type LintReport, lintReport } from "../lint/lint-sources.js";
import { requireListFor } from "../lists/columns.js";
import { NothingOnHost } from "../traffic/site-host.js";
import { disabledLintOf } from "./file-tests.js";
import { POLICY_FILE, type Policy, type SitePolicy } from "./policy.js";
import type { SiteReport, TestReport } from "./result.js";
import { chooseSites, runPolicy, type TestOptions } from "./run.js";

type CiOptions = Omit<TestOptions, "update"> &
  Omit<ImpactOptions, "crawlers"> & {
    strict?: boolean;
    failOnDiff?: boolean;
    /** Gives a file as it was before the change that is being checked. */
    history?: (path: string) => OldVersion;
  };

/** How a robots.txt differs from its old version, or why that is not known. */
type DiffResult = {
  passed: boolean;
  diagnostics: Diagnostic[];
  diff?: FileDiff & { impacts?: Impact[] };
  /** Set where there is no old version to compare with. */
  note?: string;
  /** Set where there may be one, but it could not be read. */
  error?: string;
};

export type CiReport = {
  passed: boolean;
  notices: string[];
  /** Absent where there is no policy. */
  test?: TestReport;
  files: FileReport[];
};

/** `tested` is what the policy found of the same file. */
export type FileReport = {
  tested?: SiteReport;
  source: string;
  change?: DiffResult;
  lint: LintReport;
};

export function filePasses({ change, lint }: FileReport): boolean {
  return lint.passed && change?.passed !== false;
}

/** Without a policy, `options.robots` names the one file to check. */
export async function runCi(policy: Policy | null, options: CiOptions, io: Io): Promise<CiReport> {
  const { strict, failOnDiff = false, history } = options;
  if (failOnDiff && history === undefined)
    throw new InputError("--fail-on-diff needs --against REVISION.");
  requireListFor(options);
  const trafficFiles = [options.urls ?? [], options.logs ?? []].flat();
  if (trafficFiles.length > 0 && history === undefined)
    throw new InputError(
      "--urls and --logs show the cost of a diff, so they need --against REVISION.",
    );
  const isOneSite = policy === null || chooseSites(policy, options).length === 1;
  if (!isOneSite && (options.host !== undefined || trafficFiles.includes(STDIN)))
    throw new InputError("--host and standard input serve one site. Say which with --site.");

  const files: FileReport[] = [];
  const checkFile = async (
    file: RobotsFile,
    site?: SitePolicy,
    tested?: SiteReport,
  ): Promise<void> => {
    const old =
      history && (await orInputError(async () => oldVersionOf(file, site?.baseline, history)));
    if (old instanceof InputError && isOneSite) throw old;
    const change = old === undefined ? undefined : compare(old, file, failOnDiff);
    if (trafficFiles.length > 0 && change?.diff && old instanceof RobotsFile) {
      const cost = await costFor(site, isOneSite, [old, file], options, io);
      if (typeof cost === "string") change.diff.notices.push(cost);
      else change.diff.impacts = cost;
    }
    files.push({
      tested,
      source: file.label,
      change,
      lint: lintReport(file, strict, site && disabledLintOf(site)),
    });
  };
  const test = policy === null ? undefined : await runPolicy(policy, options, io, checkFile);
  if (policy === null) await checkFile(await loadSourceToJudge(options.robots!, io));
  return {
    passed: files.every(filePasses) && test?.passed !== false,
    notices: policy === null ? [`No policy ran, since there is no ${POLICY_FILE} here.`] : [],
    test,
    files,
  };
}

/** Where sites share a list or a log, a site that has no rows in it gets a sentence that says so. */
async function costFor(
  site: SitePolicy | undefined,
  isOneSite: boolean,
  [old, file]: [RobotsFile, RobotsFile],
  options: CiOptions,
  io: Io,
): Promise<Impact[] | string> {
  const siteHost = options.host ?? site?.host;
  if (!isOneSite && siteHost === undefined)
    return `The cost is not shown, since the policy does not say which host ${site!.name} is. Give it a "url".`;
  const { measureImpact } = await import("../impact/measure-impact.js");
  try {
    return await measureImpact(old, file, { ...options, host: siteHost }, io);
  } catch (error) {
    if (isOneSite || !(error instanceof NothingOnHost)) throw error;
    return `The cost is not shown. ${error.message}`;
  }
}

/** Git holds no old version of a file that a build makes or a site serves, but it holds the baseline. */
function oldVersionOf(
  { label }: RobotsFile,
  baseline: string | undefined,
  history: (path: string) => OldVersion,
): RobotsFile | null {
  const own = isLocalFile(label) ? history(label) : undefined;
  if (own?.existed) return own.file;
  const oldBaseline = baseline === undefined ? undefined : history(baseline);
  if (oldBaseline?.existed) return oldBaseline.file;
  return own?.standing === "tracked" ? own.file : null;
}

function compare(
  old: RobotsFile | InputError | null,
  file: RobotsFile,
  mustMatch: boolean,
): DiffResult {
  const unchecked = (message: string): Diagnostic[] => [
    { code: "not-checked", severity: "error", message, unchecked: "lasting", ...file.placeOf() },
  ];
  if (old instanceof InputError)
    return { passed: false, diagnostics: unchecked(old.message), error: old.message };
  if (old === null) {
    const note = `${file.label} is not in git, and that revision holds no baseline for it, so there is no diff. Give the policy a baseline, and commit it.`;
    return { passed: !mustMatch, diagnostics: mustMatch ? unchecked(note) : [], note };
  }
  const diff = diffWithFixes(old, file);
  const diagnostics = diffDiagnostics(diff, file, "change", mustMatch ? "error" : "warning");
  return { passed: mustMatch ? isUnchanged(diff) : diff.undecided === null, diagnostics, diff };
}
