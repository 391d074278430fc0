import { STAR } from "../../engine/core/agent-names.js";
import { parse } from "../../engine/core/parse.js";
import type { Robots } from "../../engine/core/robots.js";
import type { RobotsInput } from "../../engine/core/types.js";

/** The methods of robots-parser. An agent that is left out is `*`. */
export interface Robot {
  /** Undefined for a URL that is not valid, or is not on the file's origin. */
  isAllowed(url: string | URL, agent?: string): boolean | undefined;
  /** The opposite of `isAllowed`, and so true where that is undefined. */
  isDisallowed(url: string | URL, agent?: string): boolean;
  /** Whether a group that names the agent disallows the URL. Undefined where `isAllowed` is. */
  isExplicitlyDisallowed(url: string | URL, agent?: string): boolean | undefined;
  /** The line of the rule that decides, counted from 1, or -1 if no rule does. */
  getMatchingLineNumber(url: string | URL, agent?: string): number;
  /** In seconds. */
  getCrawlDelay(agent?: string): number | undefined;
  getSitemaps(): string[];
  /** The last `Host` line's value, in lower case. */
  getPreferredHost(): string | null;
}

/** Reads the robots.txt that was served at `url`, as the robots-parser package does. */
export function robotsParser(url: string | URL, contents?: RobotsInput | null): Robot {
  return new RobotsAtOrigin(resolve(url), parse(contents || ""));
}

/** Relative URLs share this origin, so they are valid only for a file whose URL is relative too. */
const RELATIVE_ORIGIN = "http://relative.invalid";

class RobotsAtOrigin implements Robot {
  /** The origin and a slash, or null if the file's own URL is not valid. */
  readonly #root: string | null;
  readonly #robots: Robots;

  constructor(url: URL | null, robots: Robots) {
    this.#root = url && rootOf(url);
    this.#robots = robots;
  }

  isAllowed(url: string | URL, agent?: string): boolean | undefined {
    const own = this.#onOrigin(url);
    return own === null ? undefined : this.#robots.isAllowed(own, agent || STAR);
  }

  isDisallowed(url: string | URL, agent?: string): boolean {
    return !this.isAllowed(url, agent);
  }

  isExplicitlyDisallowed(url: string | URL, agent?: string): boolean | undefined {
    const own = this.#onOrigin(url);
    if (own === null) return undefined;
    return !this.#robots.forAgent(agent || STAR, { ignoreStarGroup: true }).isAllowed(own);
  }

  getMatchingLineNumber(url: string | URL, agent?: string): number {
    const own = this.#onOrigin(url);
    return own === null ? -1 : (this.#robots.explain(own, agent || STAR).rule?.line ?? -1);
  }

  getCrawlDelay(agent?: string): number | undefined {
    return this.#robots.forAgent(agent || STAR).crawlDelay;
  }

  getSitemaps(): string[] {
    return this.#robots.sitemaps;
  }

  getPreferredHost(): string | null {
    return this.#robots.values("host").at(-1)?.toLowerCase() ?? null;
  }

  /** The URL in full, or null unless it is on the file's origin. */
  #onOrigin(url: string | URL): string | null {
    const root = this.#root;
    if (root === null) return null;
    // This is `startsWith`, which V8 runs several times slower.
    if (typeof url === "string" && url.indexOf(root) === 0) return url;
    const resolved = resolve(url);
    if (resolved === null || rootOf(resolved) !== root) return null;
    // `URL` takes the host of `localhost:3000/a` for a scheme. The core throws at such text, where robots-parser answers.
    return resolved.host === ""
      ? `/${resolved.pathname.replace(/^\//, "")}${resolved.search}`
      : resolved.href;
  }
}

function resolve(url: string | URL): URL | null {
  try {
    return new URL(url, RELATIVE_ORIGIN);
  } catch {
    return null;
  }
}

/** `URL.origin` would not do, since it is the same for all URLs of unusual schemes. */
function rootOf({ protocol, host }: URL): string {
  // A template would give a string in pieces, which each check then has to reach through.
  return [protocol, "", host, ""].join("/");
}
