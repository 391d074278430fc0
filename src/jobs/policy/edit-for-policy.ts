// Edits a file so that its policy holds.

import { InputError } from "../../engine/diagnostics/input-error.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Edit, editFile } from "../edit/edit.js";
import { disabledLintOf, testFile } from "./file-tests.js";
import type { SitePolicy } from "./policy.js";

export function editForSites(
  file: RobotsFile,
  sites: readonly SitePolicy[],
  isTrial = false,
): Edit {
  // The URLs of a list may be too many to hold against every other claim.
  const expectations = [...new Set(sites.flatMap((site) => site.expectations))].map((each) =>
    each.list === undefined ? each : { ...each, paths: [] },
  );
  const sitemaps = sites.flatMap((site) => site.sitemaps?.urls ?? []);
  const disabledLint = sites.flatMap(disabledLintOf);
  return editFile(file, expectations, { sitemaps, isPolicy: true, isTrial, disabledLint });
}

/** Whether `apply` would make some test pass that fails now. */
export function isFixable(site: SitePolicy, file: RobotsFile, failing: number): boolean {
  try {
    const edited = editForSites(file, [site], true).file;
    return (
      edited !== file && testFile(site, edited).filter(({ passed }) => !passed).length < failing
    );
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
