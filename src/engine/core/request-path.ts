import { urlText } from "./arguments.js";
import { NOT_ASCII_TEXT, UNCHANGED, UNCHANGED_ASCII_ESCAPE, UNCHANGED_ESCAPE } from "./escapes.js";

export const ROBOTS_PATH = "/robots.txt";

export const WEB_URL: RegExp = /^https?:\/\//i;

/** Text that may be a URL with no scheme, as in `example.com/a`, `10.0.0.1/a` and `localhost:3000`. */
export const HOST_FIRST: RegExp =
  /^(?:[^/?#@]*@)?(?:www\.|localhost[:/]|\[[\da-f:.]+\]|[^/?#:]+:\d+(?:[/?]|$)|(?:[^/?#:]+\.\p{L}[^/?#:.]+\.?|\d+\.\d+\.\d+\.\d+)\/)/iu;

/** Longer URLs skip the RegExps below, which run out of stack on millions of dots or escapes. */
const LONGEST_SHORTCUT = 65_536;
const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const DOT_SEGMENT = /\/\.\.?(?:\/|$)/;

/**
 * Matches the origin of a URL, or the empty start of a path, if the rest holds only `characters`
 * and `escapes`, and no segment is `.` or `..`. `lastIndex` is then where the path starts.
 */
function urlForm(characters: string, escapes: string): RegExp {
  const run = `[${characters}]*`;
  const dot = "\\.(?!(?<=/\\.)\\.?(?:[/?]|$))";
  const path = `/${run}(?:(?:${dot}|${escapes})${run})*$`;
  return new RegExp(`(?:https?://[\\w.:-]+)?(?=${path})`, "y");
}

/** Neither `fetch` nor any dialect changes such a URL, so it can be matched as it stands. */
const NORMAL = urlForm(UNCHANGED, UNCHANGED_ESCAPE);
/** The same, except that what is not ASCII may be raw, or escaped in either case. */
const NORMAL_IN_ASCII = urlForm(
  NOT_ASCII_TEXT + UNCHANGED,
  `%(?:[89A-Fa-f][\\dA-Fa-f]|${UNCHANGED_ASCII_ESCAPE})`,
);
/** `fetch` only escapes what is not ASCII in such a URL, so it needs no `URL` object. */
const SIMPLE = urlForm(`${NOT_ASCII_TEXT}*$${UNCHANGED}`, "%(?!2[Ee])");
const NOT_ASCII = /[^\0-\x7f]/;
const ESCAPED_BY_ENCODE_URI_ALONE = /[%[\]]/;

/**
 * Where the path starts in a URL that is already normal, or -1 if it needs `requestPath`. With
 * `onlyAsciiMatters`, it does not matter how the URL spells what is not ASCII.
 */
export function normalPathStart(url: string, onlyAsciiMatters: boolean): number {
  return pathStart(url, onlyAsciiMatters ? NORMAL_IN_ASCII : NORMAL);
}

/** Whether `url[from..]` is the path of the robots.txt itself, which is always allowed. */
export function isRobotsPath(url: string, from: number): boolean {
  return url.length - from === ROBOTS_PATH.length && url.endsWith(ROBOTS_PATH);
}

function pathStart(url: string, form: RegExp): number {
  form.lastIndex = 0;
  return url.length <= LONGEST_SHORTCUT && form.test(url) ? form.lastIndex : -1;
}

/** The path and query that `fetch` would request. A path is taken from the site's root. */
export function requestPath(url: string | URL): string {
  const text = urlText(url);
  const from = pathStart(text, SIMPLE);
  if (from >= 0) {
    const path = text.slice(from);
    if (!NOT_ASCII.test(path)) return path;
    if (!ESCAPED_BY_ENCODE_URI_ALONE.test(path)) return encodeURI(path);
  }
  const { pathname, search, href } = toUrl(text);
  const query = search || (href.split("#", 1)[0]!.endsWith("?") ? "?" : "");
  const path = pathname.startsWith("/") ? pathname : `/${pathname}`;
  // Node 20 overlooks the dot segments of `/a/.b/../c`, unless the path starts with one.
  return (DOT_SEGMENT.test(path) ? toUrl(`/.${path}`).pathname : path) + query;
}

function toUrl(text: string): URL {
  const trimmed = text.trimStart();
  // Either reading could allow what the other disallows.
  if (HOST_FIRST.test(trimmed))
    throw new TypeError(
      `"${trimmed.replace(/^[^/]*@/, "")}" could be a URL or a path. Start it with "https://" or with "/".`,
    );
  if (SCHEME.test(trimmed)) return new URL(trimmed);
  // The path is joined to an origin, since resolving it would take the `a` of `//a/b` for a host.
  return new URL(`http://site${trimmed.startsWith("/") ? "" : "/"}${trimmed}`);
}
