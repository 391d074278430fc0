// What the apply command does: edit each site's robots.txt so that the policy holds, and write its rules.

import { groupBy } from "../../engine/core/collections.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Io, isLocalFile, isUrl, STDIN, unlessMissing, type Write } from "../../web/io/io.js";
import { loadSourceToJudge } from "../../web/io/source.js";
import { diffFiles } from "../diff/file-diff.js";
import { fullChangeCount } from "../diff/wording.js";
import {
  type FileEdit,
  fileEdit,
  isInPlace,
  targetFor,
  type WriteOptions,
  writeFor,
} from "../edit/edit-source.js";
import { writesFor } from "../enforce/output.js";
import { parseRulesFile } from "../enforce/rules-file.js";
import { compareWithBaseline, loadBaseline } from "./baseline.js";
import { contradictions } from "./contradictions.js";
import { assignment } from "./draft.js";
import { editForSites } from "./edit-for-policy.js";
import { type DeclaredRules, declaredRules, testRules } from "./enforce.js";
import { testFile } from "./file-tests.js";
import { withListedUrls } from "./listed-urls.js";
import { type Policy, policyCommand, type SitePolicy } from "./policy.js";
import type { TestReport, TestResult } from "./result.js";
import { chooseSites, headersOf } from "./run.js";

type ApplyOptions = WriteOptions & {
  site?: string | undefined;
  /** Accept the result as the baseline, whatever had changed before. */
  update?: boolean;
};

type ApplyPlan = {
  edits: FileEdit[];
  /** The sets of rules that follow the edits. */
  rules: DeclaredRules[];
  writes: Write[];
  /** How the policy fares once they are written. */
  test: TestReport;
};

/** Everything is worked out and proved before anything is written. */
export async function planApply(policy: Policy, options: ApplyOptions, io: Io): Promise<ApplyPlan> {
  const { fileId = String } = io;
  const byFile = groupBy(
    chooseSites(policy, { site: options.site, update: options.update }),
    ({ robots }) => fileId(robots),
  );
  if (options.output !== undefined && byFile.size > 1)
    throw new InputError("-o takes one file. Say with --site which site it is for.");
  const plan: ApplyPlan = {
    edits: [],
    rules: [],
    writes: [],
    test: { passed: true, policy: policy.path, sites: [] },
  };
  for (const sites of byFile.values()) {
    const [first] = sites as [SitePolicy];
    const source = first.robots;
    const target = targetFor(source, options);
    const found = await unlessMissing(
      loadSourceToJudge(source, io, isUrl(source) ? headersOf(first, io) : undefined),
    );
    const before = found ?? new RobotsFile("", { label: source });
    const edit = fileEdit(before, editForSites(before, sites), target, found === null);
    plan.edits.push(edit);
    plan.writes.push(...writeFor(edit, io));
    for (const site of sites) {
      const { tests, notices, writes } = await followBaseline(
        site,
        edit,
        options.update === true,
        io,
      );
      plan.writes.push(...writes);
      for (const declared of await declaredRules(site, edit.after, io)) {
        const isFollowed = rulesFollow(edit, options, io);
        const [write] = isFollowed ? writesFor(declared) : [];
        if (write !== undefined) plan.writes.push(write);
        if (isFollowed) plan.rules.push(declared);
        const old = write ? parseRulesFile(write.path, write.bytes) : declared.old;
        const result = testRules(
          { ...declared, old },
          `Run "${policyCommand("apply", site.arguments)}".`,
        );
        if (!isFollowed && !result.passed) notices.push(`With -o, ${old.path} is left as it is.`);
        tests.push(result);
      }
      if (site.live)
        notices.push(
          `The live site was not checked. "${policyCommand("test", site.arguments)}" checks it.`,
        );
      const own = testFile(await withListedUrls(site, edit.after, io), edit.after);
      notices.push(...own.flatMap((result) => adviceOn(result, site)));
      plan.test.sites.push({
        name: site.name,
        source: edit.after.label,
        policyLine: site.line,
        notices,
        tests: [...own, ...tests],
      });
    }
  }
  plan.test.passed = plan.test.sites.every(({ tests }) => tests.every(({ passed }) => passed));
  return plan;
}

/**
 * Rules may be live, so a copy that `-o` writes must not change them. A robots.txt that is no file
 * cannot be applied without `-o`, and its rules follow once it needs no edit.
 */
function rulesFollow(edit: FileEdit, { output }: ApplyOptions, io: Io): boolean {
  if (output === undefined || isInPlace(edit, io)) return true;
  return output !== STDIN && !isLocalFile(edit.before.label) && !edit.isChanged;
}

/** For a failure on `paths`, the line that would let `apply` fix it. */
function adviceOn(
  { passed, policyLine, diagnostics }: TestResult,
  { expectations }: SitePolicy,
): string[] {
  if (passed) return [];
  const expectation = expectations.find(({ line }) => line === policyLine);
  const paths =
    expectation?.paths?.filter((path) => diagnostics.some(({ url }) => url === path)) ?? [];
  if (paths.length === 0) return [];
  const line = assignment("matching", paths.slice(0, MOST_ADVISED)).replace(/\s+/g, " ");
  return [
    `Nothing is written from "paths", which are only examples. If you mean every URL that starts like them, add this to the expectation on line ${policyLine}: ${line}`,
  ];
}

const MOST_ADVISED = 5;

/** A baseline that matched before follows the edit. One that did not shows what had changed, unless it is to be updated. */
async function followBaseline(
  site: SitePolicy,
  { before, after, target, isChanged, isNew }: FileEdit,
  update: boolean,
  io: Io,
): Promise<{ tests: TestResult[]; notices: string[]; writes: Write[] }> {
  const path = site.baseline;
  if (path === undefined) return { tests: [], notices: [], writes: [] };
  const loading = loadBaseline(site, io);
  const baseline = await (isNew || update ? unlessMissing(loading) : loading);
  const hadDrifted = baseline !== null && !compareWithBaseline(baseline, before, site).passed;
  if (hadDrifted && !(update && target === before.label))
    return { tests: [compareWithBaseline(baseline, after, site)], notices: [], writes: [] };
  if (hadDrifted && isChanged) await refuseToUndo(site, baseline, before, io);
  if (target !== before.label || (!isChanged && !hadDrifted && baseline !== null))
    return { tests: [], notices: [], writes: [] };
  const old = baseline && (baseline.label === path ? baseline.bytes : undefined);
  return {
    tests: [],
    notices: [
      `The baseline ${path} follows ${hadDrifted ? `${before.label}, accepting ${fullChangeCount(diffFiles(baseline, after))}` : "the edit"}.`,
    ],
    writes: [{ path, bytes: after.bytes, old }],
  };
}

/** `--update` says that the file's changes are meant, so the policy must not take one of them back. */
async function refuseToUndo(
  site: SitePolicy,
  baseline: RobotsFile,
  file: RobotsFile,
  io: Io,
): Promise<void> {
  const found = contradictions(await withListedUrls(site, file, io), baseline, file);
  if (found.length === 0) return;
  throw new InputError([
    ...found.map(({ message, toml }) =>
      toml ? `${message} ${toml.replace(/\s+/g, " ")}` : message,
    ),
    `Nothing was written. To undo the change instead, run "${policyCommand("apply", site.arguments)}".`,
  ]);
}
