// The rules that a policy declares, held against the files that are to have them.

import { namesOf } from "../../engine/crawlers/crawler.js";
import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { count } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Io } from "../../web/io/io.js";
import {
  changesFrom,
  type Rules,
  type RulesFile,
  readRulesFile,
  rulesFor,
  stateOf,
} from "../enforce/rules.js";
import { TARGETS } from "../enforce/targets/targets.js";
import type { EnforcePolicy, SitePolicy } from "./policy.js";
import { resultOf, type TestResult } from "./result.js";

/** What a table asks for, given a robots.txt, beside what its file holds. */
export type DeclaredRules = { table: EnforcePolicy; rules: Rules; old: RulesFile };

export async function declaredRules(
  { enforce }: SitePolicy,
  file: RobotsFile,
  io: Io,
): Promise<DeclaredRules[]> {
  const declared: DeclaredRules[] = [];
  for (const table of enforce) {
    try {
      const rules = rulesFor(file, table.settings, table.output);
      declared.push({ table, rules, old: await readRulesFile(table.output, io) });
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
  const scope = `${TARGETS[table.settings.target].title}, refusing ${refused}${table.probe ? "" : ", not probed"}`;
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
  return resultOf(`${table.output} enforces the file`, scope, failures, table.line);
}

/** Each with the crawlers that it concerns, if it concerns some. */
function faultsOf({ rules, old }: DeclaredRules): [string[] | undefined, string][] {
  const state = stateOf(old, rules);
  if (state === "up-to-date") return [];
  const refused = namesOf(rules.enforcement.refused);
  if (state === "missing") {
    const fault = old.bytes === null ? "is missing" : "holds no rules of robotspec";
    return [[refused.length > 0 ? refused : undefined, `${fault}, so nobody is refused`]];
  }
  const { started, stopped, changed } = changesFrom(old, rules);
  if (started.length + stopped.length + changed.length === 0)
    return [[undefined, "has other settings, was edited, or comes from another release"]];
  return [
    [stopped, "still refuses what should now be served"],
    [started, "serves what should now be refused"],
    [changed, "refuses other URLs than the file now denies"],
  ];
}
