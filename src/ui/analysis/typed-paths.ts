// What was typed into one field of Where.

import { WEB_URL } from "../../engine/core/request-path.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { quote } from "../../engine/diagnostics/wording.js";
import { userPath } from "../../engine/verdicts/typed-url.js";
import { mistakeIn } from "../../jobs/edit/typed-pattern.js";

const ORIGINS = /(?<=^|[,;|\s])https?:\/\/[^/]*/gi;

/** A field also takes an address that was copied from the browser. */
export function patternOf(typed: string): string {
  const withoutOrigins = typed.replace(ORIGINS, "");
  if (mistakeIn(withoutOrigins)?.patterns !== undefined) return withoutOrigins;
  if (WEB_URL.test(typed)) return userPath(typed);
  // A word or a host is more often meant as all of the site than as a path.
  if (/^[\p{L}\d][\p{L}\d .-]*$/u.test(typed)) {
    throw new InputError(
      `${quote(typed)} is not a path. For the whole site, leave Where empty. A path starts with a slash, as /blog/ does.`,
    );
  }
  return typed;
}
