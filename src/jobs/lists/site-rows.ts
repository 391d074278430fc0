import { groupBy } from "../../engine/core/collections.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { hostName, isOnHost, NothingOnHost, typedHost } from "../traffic/site-host.js";
import type { ListedUrl } from "./listed-url.js";

const MOST_HOSTS_KEPT = 5;

/** Sorts a list's rows into the site's own and those of other hosts. */
export class SiteRows {
  /** Null where no row has a host, and none is given. */
  readonly host: string | null;
  /** Whether the host was picked from several in the list. */
  readonly isGuess: boolean;
  /** Set where the host was taken from the list, and the file's Sitemap lines name only others. */
  readonly doubt: string | undefined;
  setApart = 0;
  #own = 0;
  readonly #otherHosts = new Set<string>();

  /** Without a `given` host it takes one that a Sitemap line names, or else that of most rows. */
  constructor(
    given: string | undefined,
    sample: readonly ListedUrl[],
    files: readonly RobotsFile[],
  ) {
    const hosts = [...groupBy(sample, ({ host }) => host)]
      .sort(([, a], [, b]) => b.length - a.length)
      .flatMap(([host]) => host ?? []);
    const named = files.flatMap((file) =>
      file.robots().sitemaps.flatMap((url) => hostName(URL.parse(url)?.host ?? "") || []),
    );
    this.host =
      given === undefined
        ? (hosts.find((host) => named.includes(host)) ?? hosts[0] ?? null)
        : typedHost(given);
    this.isGuess = given === undefined && hosts.length > 1;
    if (given === undefined && this.host !== null && named.length > 0 && !named.includes(this.host))
      this.doubt = `The list's URLs are on ${this.host}, but the file's Sitemap is on ${named[0]}. Each host has its own robots.txt, so check that this is the right one.`;
  }

  /** Whether the row is the site's own. It is counted either way. */
  takes({ host }: ListedUrl): boolean {
    if (host === null || this.host === null || isOnHost(host, this.host)) {
      this.#own++;
      return true;
    }
    this.setApart++;
    if (this.#otherHosts.size < MOST_HOSTS_KEPT) this.#otherHosts.add(host);
    return false;
  }

  /** `advice` tells how to name the site's host. */
  requireOwnRows(source: string, advice: string): void {
    if (this.#own > 0) return;
    throw new NothingOnHost(
      `No URL in ${source} is on ${this.host}, so nothing was checked. They are on ${this.#others}. ${advice}`,
    );
  }

  notices(advice: string): string[] {
    const doubts = this.doubt === undefined ? [] : [this.doubt];
    if (this.setApart === 0) return doubts;
    const guess = this.isGuess ? ` The site is taken to be ${this.host}. ${advice}` : "";
    return [
      ...doubts,
      `Set apart and not judged: ${count(this.setApart, "URL")} on ${this.#others}.${guess}`,
    ];
  }

  get #others(): string {
    const hosts = [...this.#otherHosts];
    return listSome(
      hosts.length < MOST_HOSTS_KEPT ? hosts : hosts.with(-1, "other hosts"),
      hosts.length,
    );
  }
}
