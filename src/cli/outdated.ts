// Finds the policy that an edited robots.txt may belong to, and asks what the edit outdates.

import { readFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import type { Outdated, Versions } from "../jobs/policy/outdated.js";
import { POLICY_FILE } from "../jobs/policy/policy.js";
import { isLocalFile } from "../web/io/io.js";
import { defaultIo } from "../web/io/node-io.js";

export async function outdatedRules(edit: Versions, path: string): Promise<Outdated[]> {
  if (!isLocalFile(path)) return [];
  const found: Outdated[] = [];
  for (const policyPath of await policiesNear([path])) {
    const { outdatedBy } = await import("../jobs/policy/outdated.js");
    found.push(...(await outdatedBy(edit, path, policyPath, defaultIo)));
  }
  return found;
}

/** It looks in the working folder, and in each file's own folder and those above it. */
export async function policiesNear(files: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  for (const folder of new Set([
    resolve(),
    ...files.flatMap((path) => foldersAbove(resolve(path))),
  ])) {
    const policyPath = relative("", join(folder, POLICY_FILE));
    // A policy with neither table need not be loaded, and may be broken without a word here.
    const text = await readFile(policyPath, "utf8").catch(() => "");
    if (/\b(?:enforce|expect)\b/.test(text)) found.push(policyPath);
  }
  return found;
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
