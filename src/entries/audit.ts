// The entry `robotspec/audit`.

import { defaultIo } from "#io";
import { checkNames } from "../engine/core/arguments.js";
import { type AuditReport as Report, runAudit } from "../jobs/audit/audit.js";
import type { AuditOptions as Options } from "../jobs/audit/options.js";
import type { AuditFinding } from "../report/audit.js";
import { auditBlocks, auditJson } from "../report/audit.js";
import { printText } from "../report/formats/text.js";
import { type Io, ioWith } from "../web/io/io.js";
import { withOptionNames } from "./option-names.js";

export type { Diagnostic } from "../engine/diagnostics/diagnostic.js";
export { InputError } from "../engine/diagnostics/input-error.js";
export type { AuditDiagnostic } from "../jobs/audit/findings.js";
export type { Io as Host } from "../web/io/io.js";

/** It has the fields of `audit -f json`, and each finding's exact place in `diagnostics`. */
export type AuditReport = Report & { bots: string[]; notes: string[]; findings: AuditFinding[] };

export type AuditOptions = Options & { host?: Partial<Io> };

const OPTIONS: Record<keyof AuditOptions, string | null> = {
  url: "--url",
  probe: "--probe",
  expect: "--expect",
  allowHosts: "--allow-host",
  headers: "--header",
  ...{ bots: null, categories: null, paths: null, sample: null, maxSitemaps: null },
  ...{ timeoutMs: null, strict: null, onProgress: null, host: null },
};

/**
 * Does what `robotspec audit` does. `target` is a site's URL or, with the `url` option, a build
 * folder. It rejects with an `InputError` where the command would exit 2.
 *
 * @example
 * ```ts
 * import { audit, formatAuditReport } from "robotspec/audit";
 *
 * const report = await audit("https://example.com", { categories: ["ai-search"] });
 * report.bots.includes("OAI-SearchBot"); // => true
 * if (!report.passed) console.log(formatAuditReport(report));
 * ```
 */
export async function audit(
  target: string | URL,
  options: AuditOptions = {},
): Promise<AuditReport> {
  checkNames("audit", options, Object.keys(OPTIONS));
  const io = ioWith(defaultIo, options.host);
  const report = await withOptionNames(OPTIONS, () => runAudit(String(target), options, io));
  const { probe, diff, ...json } = auditJson(report);
  return {
    ...report,
    ...json,
    probe: report.probe && { ...probe, ...report.probe },
    diff: report.diff && { ...diff, ...report.diff },
  };
}

/** The report as the command prints it, without colour. With `all`, no list is folded. */
export function formatAuditReport(report: AuditReport, options: { all?: boolean } = {}): string {
  checkNames("formatAuditReport", options, ["all"]);
  return printText(auditBlocks(report), { all: options.all === true });
}
