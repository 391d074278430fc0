import { CATALOGUE } from "../../engine/crawlers/catalogue.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { foreignFormatName, isSavedWrongly } from "../../engine/document/foreign-format.js";
import type { Origin } from "../../engine/verdicts/parsed-file.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { summarise } from "../../engine/verdicts/summary.js";
import { diffWithFixes } from "../../jobs/edit/lost-rules.js";
import { lintFile } from "../../jobs/lint/lint.js";
import { listInArchive } from "../../jobs/lists/list-archive.js";
import { draftPolicy } from "../../jobs/policy/draft.js";
import { baselineNameFor, POLICY_FILE } from "../../jobs/policy/policy.js";
import { writeAccess } from "./access.js";
import type { PageRequest } from "./edit-response.js";
import { restoreStarRules, withUtf16Fix } from "./edits.js";
import { type ListQuestion, listImpact, whyNoList } from "./url-list.js";
import { type Question, verdictsOn } from "./verdicts.js";

/** A file in a form that can be posted to a worker. */
export type Snapshot = Origin & { text: string };

type Pair = { before: Snapshot; after: Snapshot };

/** A Block or an Allow, or a request to restore the `*` rules that were lost for this cause. */
export type EditRequest = PageRequest | { cause: string };

function fileOf({ text, ...origin }: Snapshot): RobotsFile {
  return new RobotsFile(text, origin);
}

/** A diff looks for a lost `*` group only between files of different names. */
function filesOf({ before, after }: Pair): [before: RobotsFile, after: RobotsFile] {
  return [fileOf({ ...before, label: `${before.label}, as loaded` }), fileOf(after)];
}

/** Throws if the site's file could not be fetched. `consequence` ends the message. */
function knownFileOf(snapshot: Snapshot, consequence: string): RobotsFile {
  const file = fileOf(snapshot);
  if (file.outcome === "unreachable" || file.refused || file.mayBeLoginPage)
    throw new InputError(`The site's robots.txt could not be read, so ${consequence}.`);
  return file;
}

/** The library calls that the page runs in workers. Each takes and returns plain data. */
export const JOBS = {
  verdicts: ({ file, ...question }: Question & { file: Snapshot }) =>
    verdictsOn(fileOf(file), question),
  summary: (file: Snapshot) => summarise(fileOf(file), CATALOGUE).categories,
  findings: (file: Snapshot) =>
    lintFile(fileOf(file)).map((finding) => withUtf16Fix(finding, file.text)),
  diff: (pair: Pair) => diffWithFixes(...filesOf(pair)),
  impact: ({ before, after, ...list }: Pair & ListQuestion) =>
    listImpact(fileOf(before), fileOf(after), list),
  edit: ({ request, ...pair }: Pair & { request: EditRequest }) => {
    if ("cause" in request) return restoreStarRules(...filesOf(pair), request.cause);
    const { label } = knownFileOf(pair.after, "there is nothing to change. Open a copy of it");
    // A site that has no file gets a new one, so its HTTP status no longer counts.
    return writeAccess(new RobotsFile(pair.after.text, { label }), request);
  },
  archive: ({ name, bytes }: { name: string; bytes: Uint8Array }) =>
    listInArchive([bytes]).catch((error: Error) => {
      throw new InputError(`Cannot read the URLs in "${name}": ${error.message}.`);
    }),
  whyNoList,
  policy: (snapshot: Snapshot) => {
    const file = knownFileOf(snapshot, "there is no behaviour to export");
    if (file.foreignFormat !== null && !isSavedWrongly(file.foreignFormat))
      throw new InputError(
        `${foreignFormatName(file.foreignFormat)}, so no policy was exported. See Problems.`,
      );
    return draftPolicy(file, "robots.txt", baselineNameFor(POLICY_FILE), { carryBaseline: true });
  },
};

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type AnswerOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export type JobReply<Answer> = { answer?: Answer; failure?: string };
