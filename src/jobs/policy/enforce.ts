// The rules that a policy declares, held against the files that are to have them.

import { dirname } from "pathe";
import { namesOf } from "../../engine/crawlers/crawler.js";
import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { count } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Io } from "../../web/io/io.js";
import {
  hasFatalMark,
  obstacleIn,
  outputFor,
  type RulesOutput,
  ruleChanges,
  stateOf,
} from "../enforce/output.js";
import { ProjectFiles } from "../enforce/placement.js";
import { generateRules } from "../enforce/rules.js";
import { readRulesFile } from "../enforce/rules-file.js";
import type { EnforcePolicy, SitePolicy } from "./policy.js";
import { resultOf, type TestResult } from "./result.js";

/** What a table asks for, given a robots.txt, beside what its file holds. */
export type DeclaredRules = RulesOutput & { table: EnforcePolicy; site: SitePolicy };

export async function declaredRules(
  site: SitePolicy,
  file: RobotsFile,
  io: Io,
): Promise<DeclaredRules[]> {
  const declared: DeclaredRules[] = [];
  for (const table of site.enforce) {
    try {
      const rules = generateRules(file, table.options, table.output);
      const project = new ProjectFiles(dirname(table.policyPath), site.robots, io);
      const output = await outputFor(rules, await readRulesFile(table.output, io), project);
      declared.push({ ...output, table, site });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${table.policyPath}:${table.line}: ${error.message}`);
    }
  }
  return declared;
}

/** `advice` says what to do about rules that are out of date. */
export function testRules(declared: DeclaredRules, advice: string): TestResult {
  const { table, rules } = declared;
  const refused = count(rules.enforcement.refused.length, "crawler");
  const scope = `${rules.target.title}, refusing ${refused}${table.probe ? "" : ", not probed"}`;
  const failures = faultsOf(declared)
    .filter(([crawlers]) => crawlers?.length !== 0)
    .map(
      ([crawlers, fault]): Diagnostic => ({
        code: "stale-rules",
        severity: "error",
        message: `${table.output} ${fault}. ${advice}`,
        crawlers,
      }),
    );
  failures.push(...ownersFaults(declared));
  return resultOf(`${table.output} enforces the file`, scope, failures, table.line);
}

/** What `apply` can fix, each with the crawlers that it concerns, if it concerns some. */
function faultsOf(declared: DeclaredRules): [string[] | undefined, string][] {
  const { rules, old } = declared;
  const state = stateOf(old, rules);
  if (state === "up-to-date" || obstacleIn(declared) !== undefined) return [];
  if (hasFatalMark(old, rules))
    return [[undefined, `has a byte order mark, which ${rules.target.title} cannot read`]];
  const refused = namesOf(rules.enforcement.refused);
  if (state === "missing") {
    const fault = old.bytes === null ? "is missing" : "holds no rules of robotspec";
    return [[refused.length > 0 ? refused : undefined, `${fault}, so nobody is refused`]];
  }
  const { started, stopped, changed } = ruleChanges(declared);
  if (started.length + stopped.length + changed.length === 0) {
    const isEdited = old.block!.edit !== "none";
    return [
      [
        undefined,
        isEdited ? "was edited by hand" : "has other settings, or comes from another release",
      ],
    ];
  }
  return [
    [stopped, "still refuses what should now be served"],
    [started, "serves what should now be refused"],
    [changed, "refuses other URLs than the file now denies"],
  ];
}

/** What only the owner can fix. Where the site is probed, that shows whether its host runs the file. */
function ownersFaults(declared: DeclaredRules): Diagnostic[] {
  const { table, placement } = declared;
  const fault = (message: string): Diagnostic[] => [
    { code: "unusable-rules", severity: "error", message },
  ];
  const obstacle = obstacleIn(declared);
  if (obstacle !== undefined) return fault(`${table.output} ${obstacle}`);
  if (placement.warning === undefined || table.probe) return [];
  return fault(
    `${table.output}: ${placement.warning} If it runs in some other way, "probe = true" lets the live site show that.`,
  );
}
