import { isAbsoluteWebUrl, webUrl } from "../../web/http/web-url.js";
import { HOST_FIRST, requestPath, WEB_URL } from "../core/request-path.js";
import { InputError } from "../diagnostics/input-error.js";
import { withoutPasswords } from "../diagnostics/wording.js";

/** The site that a person named. */
export function siteAddress(typed: string): URL {
  const text = typed.trim();
  const url = WEB_URL.test(text) ? webUrl(text) : null;
  if (url === null) {
    const shown = text.replace(/[^/]*@/, "");
    const isHost = /^(?:[\w-]+\.)+(?!txt\b)[a-z]+(?:\/|$)/i.test(shown);
    throw new InputError(
      `"${shown}" is not ${text.includes("://") ? "a valid http(s) URL" : "a site's URL"}. Write it like https://${isHost ? shown : "example.com"}.`,
    );
  }
  const { username, password } = new URL(text);
  if (username !== "" || password !== "") {
    // Dropping it in silence would judge the site's refusal in place of the site.
    throw new InputError(
      "Crawlers send no password, so a URL here takes no password. An audit or a policy can send one in an Authorization header.",
    );
  }
  return url;
}

/** The page that a person means by a path or a whole URL. */
export function pageAddress(typed: string, site: URL): URL {
  const path = userPath(typed);
  // Joined, not resolved, so that the path `//a/b` does not turn into a host.
  return webUrl(WEB_URL.test(typed.trim()) ? typed : site.origin + path)!;
}

/** `cdn.example.com` or `cdn.example.com:8443`, from that or from a URL. */
export function hostAddress(typed: string): string {
  const text = typed.trim().replace(WEB_URL, "");
  const url = /[*,@]|:\/\//.test(text) ? null : webUrl(`http://${text}`);
  if (url === null) {
    throw new InputError(
      `"${text.replace(/.*@/, "")}" is not one host. Write it like cdn.example.com or localhost:8080.`,
    );
  }
  // Read from the text, since `URL` drops a default port.
  return url.hostname + (/^[^/]*?(:\d+)(?:\/|$)/.exec(text)?.[1] ?? "");
}

/** A URL or path as a person gave it, and the path that it means. */
export type TypedUrl = { typed: string; path: string };

export const HEADER_NAME: RegExp = /^[\w!#$%&'*+.^`|~-]+$/;
export const HEADER_VALUE: RegExp = /^[\t -~]+$/;

export const MAX_URL_LENGTH = 65_536;

const DRIVE = /^[a-z]:[\\/]/i;
/** Another scheme, or a mistyped one as in `http:/host/a` and `https//host/a`. */
const BAD_SCHEME = /^(?:[a-z][a-z\d+.-]*:\/\/|https?(?::|;?\/\/))/i;

/** The path that a person means by a path, a path without its slash, or a whole URL. */
export function userPath(typed: string): string {
  const text = typed.trim();
  if (text.length > MAX_URL_LENGTH) {
    throw new InputError(
      `The URL "${withoutPasswords(text).slice(0, 40)}…" is longer than 65,536 characters.`,
    );
  }
  if (text === "") throw new InputError('A path is empty. The home page is "/".');
  if (text.startsWith("/")) return text;
  if (isAbsoluteWebUrl(text)) return requestPath(text);
  if (DRIVE.test(text)) {
    throw new InputError(
      `"${text}" is a file's path, not a URL's. If Git Bash rewrote it, leave out the first slash.`,
    );
  }
  if (BAD_SCHEME.test(text)) throw new InputError(`"${text}" is not a valid http(s) URL.`);
  if (HOST_FIRST.test(text)) {
    throw new InputError(
      `"${text}" could be a URL or a path. Start it with "https://" or with "/".`,
    );
  }
  return `/${text}`;
}
