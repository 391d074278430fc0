// What the init command does: write a policy and a baseline that pass on the files as they are.

import pMap from "p-map";
import { basename, dirname, relative } from "pathe";
import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { shutOutEngines, type Treatment } from "../../engine/verdicts/summary.js";
import { type Io, isUrl, readUpTo, STDIN, unlessMissing } from "../../web/io/io.js";
import {
  distinctSources,
  loadSourceToJudge,
  SITES_AT_ONCE,
  sourceId,
} from "../../web/io/source.js";
import { draftPolicy } from "./draft.js";
import { parsePolicy, readPolicyText } from "./load.js";
import { baselineNameFor, besidePolicy, type SitePolicy } from "./policy.js";

type InitOptions = {
  /** Replace the policy and its baseline, and do not add to it. */
  force?: boolean;
  /** The name of the site that is added. Default: its host, or the folder of its file. */
  site?: string;
};

export type AddedSite = {
  source: string;
  /** Its name, if it has a `[[site]]` table. */
  site: string | undefined;
  baseline: string;
  notices: string[];
  /** How the major search engines stand, where the site is wholly or mostly closed to them. */
  closedTo: Treatment[];
};

/** A source that is read, and the `robots` key that will name it. */
type Loaded = { file: RobotsFile; robots: string };

/** Each source becomes a site of the policy. Nothing is written unless all can be added. */
export async function initPolicy(
  sources: readonly string[],
  policyPath: string,
  options: InitOptions,
  io: Io,
): Promise<AddedSite[]> {
  if (sources.includes(STDIN) || policyPath === STDIN) {
    throw new InputError(
      'A policy names its robots.txt and has a baseline beside it, so init takes files or a URL, not "-".',
    );
  }
  const distinct = distinctSources(sources, io);
  if (options.site !== undefined && distinct.length > 1)
    throw new InputError("--site names one site. Leave it out, or give one source.");
  const old = options.force ? null : await unlessMissing(readPolicyText(policyPath, io));
  const waiting = await loadAll(distinct, policyPath, io);
  const hasTables = old !== null || distinct.length > 1;
  const claimSite = siteClaimer(old, policyPath, io);

  const added: (AddedSite & { draft: string; bytes: Uint8Array })[] = [];
  // A file that has been questioned takes much memory, so each is let go once it is drafted.
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const { file, robots } = next;
    const site = options.site ?? (hasTables ? siteNameOf(robots) : undefined);
    if (site !== undefined) claimSite(site, robots);
    const baseline = baselineNameFor(policyPath, site);
    if (!options.force && (await unlessMissing(readUpTo(io, baseline, 0))) !== null)
      throw new InputError(
        `"${baseline}" already exists. Add --force to replace it and the policy.`,
      );
    const isFirst = old === null && added.length === 0;
    const draft = draftPolicy(file, robots, basename(baseline), { site, isFirst });
    const closedTo = shutOutEngines(file);
    const { label: source, notices, bytes } = file;
    added.push({ source, site, baseline, notices, closedTo, draft, bytes });
  }

  const policy = appended(old, added.map(({ draft }) => draft).join("\n"));
  // A policy that writes its sites as an inline list cannot take a table, and must not be broken.
  parsePolicy(policy, policyPath, io.fileId);
  for (const { baseline, bytes } of added) await io.writeFile(baseline, bytes);
  await io.writeFile(policyPath, policy);
  return added;
}

/** Throws one `InputError` that names every source which cannot be read. */
async function loadAll(sources: readonly string[], policyPath: string, io: Io): Promise<Loaded[]> {
  const load = async (source: string): Promise<Loaded> => {
    const file = await loadSourceToJudge(source, io);
    return { file, robots: isUrl(source) ? file.label : relative(dirname(policyPath), source) };
  };
  const results = await pMap(sources, (source) => orInputError(() => load(source)), {
    concurrency: SITES_AT_ONCE,
  });
  const problems = results.flatMap((each) => (each instanceof InputError ? each.problems : []));
  if (problems.length === 0) return results as Loaded[];
  if (sources.length > 1)
    problems.push("Nothing was written. Leave out what cannot be read, and add it later.");
  throw new InputError(problems);
}

function appended(old: string | null, drafts: string): string {
  if (old === null) return drafts;
  const lineEnd = old.includes("\r\n") ? "\r\n" : "\n";
  return old + `${old.endsWith("\n") ? "" : "\n"}\n${drafts}`.replaceAll("\n", lineEnd);
}

/** Gives a function that throws unless a site's name and source are both new to the policy. */
function siteClaimer(
  toml: string | null,
  path: string,
  io: Io,
): (name: string, robots: string) => void {
  const refusal = (why: string): InputError =>
    new InputError(`"${path}" already exists, ${why} Add --force to replace it.`);
  let sites: SitePolicy[];
  try {
    sites = toml === null ? [] : parsePolicy(toml, path).sites;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw refusal(`and no site can be added to it (${error.problems[0]}).`);
  }
  const ids = new Set(sites.map(({ robots }) => sourceId(robots, io)));
  const names = new Set(sites.map(({ name }) => name.toLowerCase()));
  return (name, robots) => {
    if (ids.has(sourceId(besidePolicy(path, robots), io))) throw refusal(`and checks ${robots}.`);
    if (names.has(name.toLowerCase()))
      throw new InputError(
        `The policy has a site named "${name}". Add ${robots} on its own, and give it another name with --site.`,
      );
    names.add(name.toLowerCase());
  };
}

function siteNameOf(robots: string): string {
  if (isUrl(robots)) return new URL(robots).host;
  return robots.replace(/(?:\/robots)?\.txt(?:\.body)?$/, "");
}
