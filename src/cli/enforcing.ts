// What enforce and apply share: the account of one set of rules.

import { resolve } from "node:path";
import { namesOf } from "../engine/crawlers/crawler.js";
import { flagsOf } from "../jobs/enforce/options.js";
import {
  needsWriting,
  type RulesOutput,
  ruleChanges,
  stateOf,
  undoneEdit,
} from "../jobs/enforce/output.js";
import type { GeneratedRules } from "../jobs/enforce/rules.js";
import type { EnforceReport } from "../report/enforce.js";

type ReportOptions = {
  dryRun: boolean;
  /** Whether to say how the rules are switched on. */
  needsLines: boolean;
  /** The site's host, if that is known. */
  host?: string | undefined;
};

/** `output` has the file that the rules go to as it was, if one was named. */
export function reportOn(
  rules: GeneratedRules,
  output: RulesOutput | undefined,
  { dryRun, needsLines, host }: ReportOptions,
): EnforceReport {
  const { options, target, enforcement, id, isFolderConfig } = rules;
  const old = output?.old;
  const isWritten = !dryRun && output !== undefined && needsWriting(output);
  const isUpgraded = isWritten && old?.block !== undefined && old.block.format !== "0.5.0";
  const place = old
    ? { given: old.path, whole: resolve(old.path), host }
    : { given: "FILE", whole: "FILE", host };
  return {
    source: enforcement.file.label,
    server: target.title,
    status: options.status,
    options: flagsOf(options).flat(),
    output: old ? { path: old.path, state: isWritten ? "written" : stateOf(old, rules) } : null,
    refused: namesOf(enforcement.refused),
    spared: enforcement.spared,
    changes: output?.old.block ? ruleChanges(output) : null,
    add: needsLines && !isFolderConfig ? target.configLines(place, { ...options, id }) : [],
    advice: [
      isUpgraded && target.upgradeAdvice,
      isWritten && undoneEdit(output),
      output?.placement.warning,
      ...(needsLines ? target.advice : []),
      !isFolderConfig && (needsLines || isWritten) && target.lastStep,
    ].filter((sentence) => typeof sentence === "string"),
    logs: null,
    notices: enforcement.file.notices,
    rules: rules.text,
  };
}
