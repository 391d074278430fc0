import type { Diagnostic } from "../../../engine/diagnostics/diagnostic.js";
import { Unread } from "../../../web/http/unread.js";
import { isAttachment, type SitemapEntry } from "../../../web/sitemap/entry.js";
import type { SitemapFile } from "../../../web/sitemap/sitemap-queue.js";
import type { Findings } from "../findings.js";
import type { LiveSite } from "../live-site.js";

const NESTED: Diagnostic = {
  code: "sitemap-nested",
  severity: "warning",
  message:
    "Google does not read an index that another index lists, and so misses the sitemaps in it. List those in the outer index, or name this index in robots.txt.",
};

const OUTSIDE_FOLDER: Diagnostic = {
  code: "sitemap-location",
  severity: "info",
  message:
    "By the protocol, a sitemap speaks only for its own folder, unless it is submitted to the search engine or named in robots.txt. It is safest at the root of the site.",
};

/** Whether one sitemap stands where it may list what it lists: on that host, in that folder, at that depth. */
export class Placement {
  /** Entries that may not be requested. What to say of them depends on the rest of the file. */
  readonly heldBack: { kind: SitemapEntry["kind"]; href: string }[] = [];
  readonly #site: LiveSite;
  readonly #file: SitemapFile;
  readonly #folder: string;
  /** The first entry on a host that the user allowed, but that is neither the site's nor the file's. */
  #firstElsewhere: URL | undefined;
  #firstOutsideFolder: URL | undefined;
  #listsOwnHost = false;
  #isIndex = false;

  constructor(site: LiveSite, file: SitemapFile) {
    this.#site = site;
    this.#file = file;
    this.#folder = new URL(".", file.url).pathname;
  }

  /** Hears of an entry, and says whether it was held back. */
  take(kind: SitemapEntry["kind"], url: URL): boolean {
    const { scope } = this.#site;
    const { origin } = url;
    const isOwn = scope.isTwin(origin) || origin === this.#file.landing?.origin;
    if (!isAttachment(kind)) {
      this.#isIndex ||= kind === "sitemap";
      this.#listsOwnHost ||= isOwn;
      if (!isOwn && scope.includes(url)) this.#firstElsewhere ??= url;
      if (isOwn && this.#folder !== "/" && !`${url.pathname}/`.startsWith(this.#folder))
        this.#firstOutsideFolder ??= url;
    }
    if (this.#listsOwnHost || scope.includes(url)) return false;
    this.heldBack.push({ kind, href: url.href });
    return true;
  }

  /** Call it at the end of the file. It says whether it has reported the entries that were held back. */
  async report(findings: Findings, foundIn: string | undefined): Promise<boolean> {
    const { url, index } = this.#file;
    if (this.#isIndex && index !== undefined) findings.add(NESTED, url.href, { foundIn });
    if (this.#firstOutsideFolder !== undefined && index !== undefined) {
      const detail = `It lists ${this.#firstOutsideFolder.href}, which is outside ${this.#folder}.`;
      findings.add(OUTSIDE_FOLDER, url.href, { detail, foundIn });
    }
    if (this.#listsOwnHost) return false;

    const elsewhere = this.#firstElsewhere;
    if (elsewhere !== undefined && !(await this.#isNamedBy(elsewhere))) {
      const detail = `The robots.txt of ${elsewhere.origin} does not name this sitemap.`;
      findings.add(this.#wrongHost("warning"), url.href, { detail, foundIn });
    }
    // An index may lead to a CDN that the owner has verified with the search engine.
    const problem = this.#wrongHost(this.#isIndex ? "warning" : "error");
    const strays = this.heldBack.filter(({ kind }) => !isAttachment(kind));
    for (const { href } of strays)
      findings.add({ ...problem, unchecked: "lasting" }, href, { foundIn: url.href });
    return strays.length > 0;
  }

  /** The protocol lets a sitemap list another host whose robots.txt names it, or its index. */
  async #isNamedBy(host: URL): Promise<boolean> {
    const originRules = await this.#site.originRules(host);
    const named = originRules instanceof Unread ? [] : originRules.file.robots().sitemaps;
    return [this.#file, this.#file.index].some((file) => file && named.includes(file.url.href));
  }

  #wrongHost(severity: Diagnostic["severity"]): Diagnostic {
    return {
      code: "sitemap-wrong-host",
      severity,
      message: `No URL in the sitemap is on ${this.#site.scope.origin}, and search engines drop those on another host or scheme. Correct the site's address in the tool that writes the sitemap.`,
    };
  }
}
