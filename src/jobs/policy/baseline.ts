// The copy of a robots.txt from which a site may not differ: reading it, comparing, and renewing it.

import { MAX_ROBOTS_BYTES } from "../../engine/core/source-text.js";
import { rangeIn } from "../../engine/document/document.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { webUrl } from "../../web/http/web-url.js";
import { type Io, readUpTo, unlessMissing } from "../../web/io/io.js";
import { diffFiles } from "../diff/file-diff.js";
import { diffDiagnostics, fullChangeCount, sitemapAndDelayDiagnostics } from "../diff/wording.js";
import { diffWithFixes } from "../edit/lost-rules.js";
import { policyCommand, type SitePolicy } from "./policy.js";
import { resultOf, type TestResult } from "./result.js";

function acceptCommand(site: SitePolicy): string {
  return policyCommand("test", site.arguments, "--update");
}

/** For a site that has one. Its `baseline_text` stands in for a file that does not exist. */
export async function loadBaseline(site: SitePolicy, io: Io): Promise<RobotsFile> {
  const [path, text] = [site.baseline!, site.baselineText];
  const hint = `It is the policy's baseline: "${acceptCommand(site)}" writes it.`;
  const reading = readUpTo(io, path, MAX_ROBOTS_BYTES, { ENOENT: hint });
  const bytes = await (text === undefined ? reading : unlessMissing(reading));
  return new RobotsFile(bytes ?? text!, { label: bytes === null ? "baseline_text" : path });
}

export function compareWithBaseline(
  baseline: RobotsFile,
  file: RobotsFile,
  site: SitePolicy,
): TestResult {
  const found = diffWithFixes(baseline, asOnOwnHost(file, site, baseline));
  // A Sitemap line that the policy itself asks for needs no accepting.
  const added = found.sitemaps.added.filter((url) => !site.sitemaps?.urls.includes(url));
  const diff = { ...found, sitemaps: { ...found.sitemaps, added } };
  const diagnostics = [
    ...diffDiagnostics(diff, file, "baseline", "error"),
    ...sitemapAndDelayDiagnostics(diff, file, "baseline"),
  ];
  const result = resultOf(
    "Nothing differs from the baseline",
    "every crawler × every URL",
    diagnostics,
  );
  return { ...result, diff, ...(!result.passed && { accept: acceptCommand(site) }) };
}

/**
 * A preview that `--robots` names writes its own host into its Sitemap lines. This gives its file
 * with the host that the baseline has for each, or else with the site's.
 */
function asOnOwnHost(file: RobotsFile, site: SitePolicy, baseline: RobotsFile | null): RobotsFile {
  const preview = site.arguments.robots === undefined ? undefined : webUrl(file.label)?.origin;
  if (preview === undefined || site.origins.includes(preview)) return file;
  const known = (baseline?.robots().sitemaps ?? []).flatMap((text) => {
    const url = webUrl(text);
    return url === null ? [] : { text, url };
  });
  const present = file.robots().sitemaps;
  const edits = file.lines.flatMap((line) => {
    const url = line.key === "sitemap" ? webUrl(line.value) : null;
    if (url?.origin !== preview) return [];
    const path = url.pathname + url.search;
    const twin = known.find(
      (each) => each.url.pathname + each.url.search === path && !present.includes(each.text),
    );
    const text =
      twin?.text ?? (site.origins[0] === undefined ? line.value : site.origins[0] + path);
    return { range: rangeIn(line, line.valueOffset, line.valueOffset + line.value.length), text };
  });
  return edits.length === 0
    ? file
    : new RobotsFile(file.document.edited(edits), { label: file.label });
}

/** Makes the file its own baseline, and says what that accepted. Of an unchanged file it says nothing. */
export async function updateBaseline(
  site: SitePolicy,
  given: RobotsFile,
  isWithheld: boolean,
  io: Io,
): Promise<string[]> {
  const path = site.baseline!;
  const old = await unlessMissing(loadBaseline(site, io));
  const file = asOnOwnHost(given, site, old);
  if (old?.label === path && old.text === file.text) return [];
  if (isWithheld) return [`${path} was not updated, since a site could not be checked.`];
  await io.writeFile(path, file.bytes);
  if (old === null) return [`Wrote ${path}.`];
  return [`Updated ${path}, accepting ${fullChangeCount(diffFiles(old, file))}.`];
}
