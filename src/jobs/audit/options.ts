// An audit's options as a person gives them, and what they come to once they have been checked.

import { checkedLimit } from "../../engine/core/arguments.js";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import { selectCrawlers } from "../../engine/crawlers/select.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { withoutPasswords } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import {
  HEADER_NAME,
  HEADER_VALUE,
  hostAddress,
  pageAddress,
  siteAddress,
} from "../../engine/verdicts/typed-url.js";
import { type Io, isUrl } from "../../web/io/io.js";
import { loadSourceToJudge } from "../../web/io/source.js";
import { folderFetch } from "./build-folder.js";
import { LiveSite } from "./live-site.js";

export const DEFAULT_SAMPLE = 20;
/** Reading a file troubles no server. */
export const DEFAULT_FOLDER_SAMPLE = 1000;

export type AuditOptions = {
  /** The address at which a build folder will be served. With it, the first argument is that folder. */
  url?: string | URL;
  /** The crawlers to judge for, as `-b` names them. Default: the search engines. */
  bots?: readonly string[];
  /** Whole categories of crawlers to judge for. */
  categories?: readonly string[];
  /** Also request robots.txt and a few pages with each crawler's User-Agent. */
  probe?: boolean;
  /** The path or URL of the robots.txt that the site should be serving. */
  expect?: string;
  /** Paths or URLs of pages to read, beside the sample. */
  paths?: readonly string[];
  /** How many pages to read. */
  sample?: number;
  /** Other hosts that may be requested. */
  allowHosts?: readonly string[];
  /** Request headers, which go to the site's own origin and nowhere else. */
  headers?: Readonly<Record<string, string>>;
  maxSitemaps?: number;
  timeoutMs?: number;
  /** Fail on warnings too. */
  strict?: boolean;
  /** Hears a few words on what the audit is doing. */
  onProgress?: (status: string) => void;
};

export type Plan = Pick<AuditOptions, "probe" | "maxSitemaps" | "onProgress"> & {
  site: LiveSite;
  folder: string | undefined;
  named: URL[];
  sampleSize: number;
  expected: RobotsFile | undefined;
};

/** Throws an `InputError` at an option that cannot be used, before the site gets any request. */
export async function planAudit(target: string, options: AuditOptions, io: Io): Promise<Plan> {
  const {
    bots = [],
    categories = [],
    paths = [],
    allowHosts = [],
    expect,
    headers,
    timeoutMs,
  } = options;
  const folder = options.url === undefined ? undefined : target;
  const url = folder === undefined ? liveAddress(target) : folderAddress(folder, options);
  checkNumbers(options);
  checkHeaders(headers ?? {});
  const selectors = [...bots, ...categories.map((name) => `category:${name}`)];
  if (selectors.length > 0) selectCrawlers(selectors);
  const namesAPage = url.pathname !== "/" && url.pathname !== ROBOTS_PATH;
  const named = [...(namesAPage ? [url] : []), ...paths.map((typed) => pageAddress(typed, url))];
  const site = new LiveSite(url, {
    allowedHosts: allowHosts.map(hostAddress),
    selectors: selectors.length > 0 ? selectors : undefined,
    headers,
    timeoutMs,
    folder,
    fetch: folder === undefined ? io.fetch : await folderFetch(folder, io),
  });
  return {
    ...options,
    site,
    folder,
    named,
    sampleSize: options.sample ?? (folder === undefined ? DEFAULT_SAMPLE : DEFAULT_FOLDER_SAMPLE),
    expected: expect === undefined ? undefined : await loadSourceToJudge(expect, io),
  };
}

function liveAddress(target: string): URL {
  try {
    return siteAddress(target);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (withoutPasswords(target) !== target)
      throw new InputError(`${error.message} Give it with --header.`);
    if (isUrl(target.trim())) throw error;
    throw new InputError(
      `${error.message} For a build folder, add --url with the address at which it will be served.`,
    );
  }
}

function folderAddress(folder: string, options: AuditOptions): URL {
  if (isUrl(folder.trim()) || folder === "")
    throw new InputError(
      "--url goes with a build folder, such as dist/. To audit a live site, leave it out.",
    );
  const url = siteAddress(String(options.url));
  if (url.pathname !== "/") {
    throw new InputError(
      `Crawlers read robots.txt only at the root of a site, so --url takes no path. Give ${url.origin}, and the folder that is served there.`,
    );
  }
  const needingNetwork = Object.entries({
    "--probe": options.probe,
    "--allow-host": options.allowHosts?.length,
    "--header": Object.keys(options.headers ?? {}).length,
    "a URL for --expect": isUrl(options.expect ?? ""),
  }).find(([, isGiven]) => isGiven);
  if (needingNetwork === undefined) return url;
  throw new InputError(
    `The audit of a folder makes no request, so it cannot take ${needingNetwork[0]}.`,
  );
}

function checkNumbers({ sample = 0, maxSitemaps = 1, timeoutMs = 1 }: AuditOptions): void {
  checkedLimit("sample", sample, 0);
  checkedLimit("maxSitemaps", maxSitemaps, 1);
  checkedLimit("timeoutMs", timeoutMs, 1);
}

/** A header may hold a secret, so the complaint gives only its position. */
function checkHeaders(headers: Readonly<Record<string, string>>): void {
  const at = Object.entries(headers).findIndex(
    ([name, value]) =>
      !HEADER_NAME.test(name) || typeof value !== "string" || !HEADER_VALUE.test(value),
  );
  if (at >= 0)
    throw new InputError(
      `Header number ${at + 1} is not valid. Write it in ASCII and on one line.`,
    );
}
