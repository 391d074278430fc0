// Each way in which the live robots.txt departs from the expected one, with what each file says.

import type { UsageStatement } from "../../engine/core/usage-rules.js";
import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import {
  CLOUDFLARE,
  type GeneratedSection,
  generatedSections,
} from "../../engine/document/generated-sections.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { ruleWords, verdictWord } from "../../engine/verdicts/wording.js";
import { diffFiles, type FileDiff, otherSettings } from "../diff/file-diff.js";
import type { ListChange } from "../diff/settings.js";
import { areaWords, likewiseWords, needsExample, undecidedDiffWords } from "../diff/wording.js";
import { atLine, type Findings } from "./findings.js";

type Difference = {
  /** What the files differ on, to end a sentence. */
  subject: string;
  expected: string;
  live: string;
  /** It changes neither a verdict nor what may be done with the content. */
  isSetting?: boolean;
  crawlers?: string[];
  /** The line of the live file that decides. */
  line?: number;
  cause?: string | null;
};

export function checkDrift(
  expected: RobotsFile,
  live: RobotsFile,
  url: string,
  findings: Findings,
): FileDiff {
  const diff = diffFiles(expected, live);
  const advice = adviceOn(expected, live);
  for (const { subject, isSetting, crawlers, line, cause, ...sides } of differencesIn(diff)) {
    const problem: Diagnostic = {
      code: isSetting ? "drift-settings" : "drift",
      severity: isSetting ? "warning" : "error",
      message: `The live file and the expected one differ on ${subject}. ${cause ? `${cause} ` : ""}${advice}`,
      crawlers,
    };
    const detail = `Expected: ${sides.expected}. Live: ${sides.live}.`;
    findings.add(atLine(live, line, problem), url, { detail, sides });
  }
  if (diff.undecided !== null) {
    const message = undecidedDiffWords(diff.undecided);
    findings.add({ code: "drift", severity: "error", message, unchecked: "lasting" }, url);
  }
  return diff;
}

/** No deploy removes a block that Cloudflare adds on the way to the visitor. */
function adviceOn(expected: RobotsFile, live: RobotsFile): string {
  const blocksIn = ({ document }: RobotsFile): GeneratedSection[] =>
    generatedSections(document).filter(({ owner }) => owner === CLOUDFLARE);
  const deploy = `Deploy ${expected.label}, or find what rewrites it.`;
  const [block] = blocksIn(live);
  if (block === undefined || blocksIn(expected).length > 0) return deploy;
  const managed = `Cloudflare adds its managed block to the live file. Switch that off ${block.where}, or say the same in your own file.`;
  const { document, label } = live;
  const added = blocksIn(live).flatMap(({ start, end }) => live.lines.slice(start - 1, end));
  const own = new RobotsFile(document.edited(added.map((line) => document.removal(line))), {
    label,
  });
  return differencesIn(diffFiles(expected, own)).length === 0 ? managed : `${deploy} ${managed}`;
}

/** Takes a diff from the expected file to the live one. The most harmful difference comes first. */
export function differencesIn(diff: FileDiff): Difference[] {
  const { areas, usage, licenses, sitemaps } = diff;
  const said = (statement: UsageStatement | null): string =>
    statement === null ? "unstated" : `${statement.value} (line ${statement.line})`;
  const ifDisputed = (disputed?: boolean): string =>
    disputed ? ", for a crawler that drops misspelt lines" : "";
  return [
    ...areas.map((area) => ({
      subject:
        areaWords(area) +
        (needsExample(area) ? `, such as ${area.example}` : "") +
        ifDisputed(area.disputed),
      expected: `${verdictWord(area.to !== "allow")} (${ruleWords(area.before)})`,
      live: `${verdictWord(area.to === "allow")} (${ruleWords(area.after)}${likewiseWords(area)})`,
      crawlers: area.crawlers,
      line: area.after?.line,
      cause: area.cause,
    })),
    ...usage.map((change) => ({
      subject: `${change.name} for ${areaWords(change)}${ifDisputed(change.disputed)}`,
      expected: said(change.before),
      live: said(change.after),
      crawlers: change.agents,
      line: change.after?.line,
    })),
    ...listDifferences("License", licenses),
    ...listDifferences("Sitemap", sitemaps).map((each) => ({ ...each, isSetting: true })),
    ...[...(licenses.moved ?? []), ...otherSettings(diff)].map((change) => ({
      subject: change.setting + ifDisputed(change.disputed),
      expected: change.before ?? "not set",
      live: change.after ?? "not set",
      crawlers: change.agents,
      isSetting: change.setting !== "License",
    })),
  ];
}

function listDifferences(key: string, { added, removed }: ListChange): Difference[] {
  const subjectOf = (url: string): string => `the line "${key}: ${url}"`;
  return [
    ...removed.map((url) => ({ subject: subjectOf(url), expected: "present", live: "absent" })),
    ...added.map((url) => ({ subject: subjectOf(url), expected: "absent", live: "present" })),
  ];
}
