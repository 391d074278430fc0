// Loading a robots.txt from a path, from standard input or from a site.

import { groupBy } from "../../engine/core/collections.js";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import { MAX_ROBOTS_BYTES } from "../../engine/core/source-text.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import {
  foreignFormat,
  foreignFormatName,
  isSavedWrongly,
} from "../../engine/document/foreign-format.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { siteAddress } from "../../engine/verdicts/typed-url.js";
import { webUrl } from "../http/web-url.js";
import { fileError, type Hints, type Io, isUrl, labelOf, readUpTo, STDIN } from "./io.js";

/** How many sites a command asks for their files at a time. */
export const SITES_AT_ONCE = 8;
/** A slow site holds up the fetching of others only once this many wait behind it. */
export const SITES_AHEAD = 100;

const HOST_NAME = /^(?:localhost|(?:[\w-]+\.)+(?!txt\b|toml\b)[a-z\d]+)(?::\d+)?(?:\/|$)/i;

const GENERATED =
  "If a build makes the robots.txt, change its source by hand, and check what comes out: " +
  ".next/server/app/robots.txt.body with Next.js, dist/robots.txt with Astro or Vite, or the running site's URL.";

/** A file as it was at some revision. */
export type OldVersion = {
  /** An empty file, where the revision has none. */
  file: RobotsFile;
  existed: boolean;
  /** Whether git holds the file today, or ignores it. A file that a build makes is not tracked. */
  standing: "tracked" | "untracked" | "ignored";
};

type Headers = Readonly<Record<string, string>>;

/** The same for all ways to name one site or file. */
export function sourceId(source: string, { fileId = String }: Io): string {
  if (!isUrl(source)) return source === STDIN ? source : fileId(source);
  // An address that is refused, as one with a password is, must get its own message when it is loaded.
  const url = /^[^/]*\/\/[^/]*@/.test(source) ? null : webUrl(source);
  return url?.origin ?? source;
}

/** Each site or file once, as it was first named. */
export function distinctSources(sources: readonly string[], io: Io): string[] {
  return [...groupBy(sources, (source) => sourceId(source, io)).values()].map(([first]) => first!);
}

/** Whatever a site answers is shown as crawlers would take it. */
export async function loadSource(source: string, io: Io, headers?: Headers): Promise<RobotsFile> {
  if (!isUrl(source))
    return new RobotsFile(await readLocal(source, io), { label: labelOf(source) });
  const label = siteAddress(source).origin + ROBOTS_PATH;
  const { download } = await import("../http/download.js");
  return RobotsFile.downloaded(label, await download(label, { fetch: io.fetch, headers }));
}

/** For lint, which needs the site's own answer, but reports a page in the file's place itself. */
export async function loadAnsweredSource(
  source: string,
  io: Io,
  headers?: Headers,
): Promise<RobotsFile> {
  const file = await loadSource(source, io, headers);
  const { label, detail } = file;
  if (file.outcome === "unreachable") {
    throw new InputError(
      file.refused
        ? `robotspec could not read ${label} (${detail}), so nothing was checked. Crawlers may get it all the same. Download the file, and give its path.`
        : `${label} is unreachable (${detail}), so nothing was checked. Check the address, or try again later.`,
    );
  }
  if (file.refused) {
    throw new InputError(
      `robotspec was refused ${label} (${detail}), so nothing was checked. Only a 404 or a 410 means that a site has no robots.txt. Let robotspec in, or download the file and give its path.`,
    );
  }
  return file;
}

/** For commands that judge a file. An outage, a refusal or another kind of file says nothing about it. */
export async function loadSourceToJudge(
  source: string,
  io: Io,
  headers?: Headers,
): Promise<RobotsFile> {
  const file = await loadAnsweredSource(source, io, headers);
  if (file.mayBeLoginPage) {
    const what = file.foreignFormat === "html" ? "an HTML page" : "text that is no robots.txt";
    throw new InputError(
      `${file.label} answers with ${what}, as a login or a challenge does, so nothing was checked. Serve a plain text file there, or a 404.`,
    );
  }
  const format = file.foreignFormat ?? foreignFormat(file.text, file.label);
  if (format === null || isSavedWrongly(format)) return file;
  const advice = isUrl(source) ? "Serve a plain text file there, or a 404." : GENERATED;
  throw new InputError(
    `${file.label}: ${foreignFormatName(format)}, so nothing was checked or written. ${advice}`,
  );
}

async function readLocal(path: string, io: Io): Promise<Uint8Array> {
  try {
    return await readUpTo(io, path, MAX_ROBOTS_BYTES);
  } catch (error) {
    const { cause } = error as InputError;
    if (cause === undefined) throw error;
    throw fileError("read", path, cause, await hintsFor(path, io));
  }
}

/** A path is suggested only if a file is there. */
async function hintsFor(path: string, io: Io): Promise<Hints> {
  const stem = path.replace(/\/+$/, "");
  // Next.js makes a folder named robots.txt, and writes the file beside it.
  for (const nearby of [`${stem}.body`, `${stem}/robots.txt`, `${stem}/robots.txt.body`]) {
    if ((await readUpTo(io, nearby, 0).catch(() => null)) === null) continue;
    const hint = `Did you mean "${nearby.replace(/^\.\//, "")}"?`;
    return { EISDIR: hint, ENOENT: hint };
  }
  const EISDIR = "Give the path of a robots.txt, or a URL.";
  if (path.includes("\\"))
    return { EISDIR, ENOENT: "Except on Windows, write the path with forward slashes." };
  if (HOST_NAME.test(path)) return { EISDIR, ENOENT: `For a site, write "https://${path}".` };
  return { EISDIR, ENOENT: EISDIR };
}
