// What each server and host has to say for itself.

import type { MapRow } from "../../../engine/crawlers/rows.js";
import type { ModulePlacement, ProjectFiles } from "../placement.js";
import type { Decision, LookUpStep, RegExpLimits } from "../steps.js";

export type RefusalOptions = {
  status: number;
  /** The variable that tells nginx to refuse. Every other variable's name starts with it. */
  name: string;
  /** Goes out with each refusal, so that a probe can tell which rules a server has loaded. */
  id: string;
};

/** A CDN obeys these in place of Cache-Control, so an owner's must not go out with a refusal. */
export const CDN_HEADERS = [
  "CDN-Cache-Control",
  "Cloudflare-CDN-Cache-Control",
  "Surrogate-Control",
];

/** A line for the owner's own configuration, and where it goes. */
export type ConfigLine = { where: string; line: string; note?: string };

/** A file that the server finds by its name and reads for every request. It holds the owner's lines too. */
export type FolderConfig = {
  name: RegExp;
  mostKilobytes: number;
  /** What to do with rules that are larger. */
  ifTooLarge: string;
};

export type Target = RegExpLimits & {
  /** What starts a comment. */
  comment: "#" | "//";
  lines(decision: Decision, refusal: RefusalOptions): string[];
  /** The rules' path comes as the owner gave it, and from the root. `host` is the site's, if that is known. */
  configLines(
    place: { given: string; whole: string; host?: string | undefined },
    refusal: RefusalOptions,
  ): ConfigLine[];
  folderConfig?: FolderConfig;
  /** Whether a host would run the file at this whole path, and at what cost to the owner's own files. */
  placement?(path: string, project: ProjectFiles): Promise<ModulePlacement>;
  /** It takes a byte order mark for a directive, and fails. */
  rejectsByteOrderMark?: true;
  /** All sites of one server share their variables, so each set of rules needs its own `name`. */
  sharesVariables?: true;
  /** What else the owner must know, once the file is written. */
  advice: string[];
  /** What the owner must check, where the file held rules from before 0.5.0. */
  upgradeAdvice?: string;
  /** What puts a new file into effect. */
  lastStep: string;
};

export function regExpOf({ pattern, ignoresCase }: MapRow): string {
  return (ignoresCase ? "(?i)" : "") + pattern;
}

export function commentOn({ about }: LookUpStep): string[] {
  return about === undefined ? [] : ["", `# ${about}`];
}

/** All three servers read a path in double quotes. */
export function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : JSON.stringify(path);
}
