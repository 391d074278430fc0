import type { Verdict } from "../../engine/core/types.js";
import type { Usage } from "../../engine/core/usage.js";
import type { ClientSettings } from "./options.js";
import { usageBeforeBody } from "./page-rules.js";
import { metadataOf } from "./polite-fetch.js";
import type { SiteCache } from "./site-cache.js";

/** Why a page was fetched, as things stood when it was requested. */
export type FetchEvidence = {
  /** The page, after redirects. */
  url: string;
  verdict: Verdict;
  /** What robots.txt and the page's headers say. Only `pageRules` reads its meta tags too. */
  usage: Usage;
  robots: {
    /** The answer came from here, after redirects. */
    url: string;
    /** Null where an earlier release stored word that there is no file. */
    status: number | null;
    /** When the site last sent or confirmed the file, in milliseconds since the epoch. */
    fetchedAt: number;
    /** Of the file's bytes, in hex. Null where the site has no file. */
    sha256: string | null;
    /** True where the copy was past its time, and the site gave no newer one. */
    stale: boolean;
  };
};

export async function evidenceOf(
  response: Response,
  sites: SiteCache,
  { agent }: ClientSettings,
): Promise<FetchEvidence> {
  const metadata = metadataOf.get(response);
  if (metadata === undefined) throw new TypeError("Pass evidence a Response from client.fetch.");
  const { site, at } = metadata;
  const { url, status, fetchedAt, outcome, body } = site.entry!;
  const sha256 = outcome === "parsed" ? await sha256Of(body) : null;
  return {
    url: response.url,
    verdict: site.rules.explain(response.url),
    usage: usageBeforeBody(response, site, agent),
    robots: { url, status, fetchedAt, sha256, stale: sites.wasStale(site, at) },
  };
}

async function sha256Of(bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes.slice()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
