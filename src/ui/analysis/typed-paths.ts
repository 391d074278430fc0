// What was typed into the fields of Where.

import { WEB_URL } from "../../engine/core/request-path.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { quote } from "../../engine/diagnostics/wording.js";
import { userPath } from "../../engine/verdicts/typed-url.js";
import type { AccessRequest } from "../../jobs/edit/request.js";
import { mistakeIn } from "../../jobs/edit/typed-pattern.js";

const ORIGINS = /(?<=^|[,;|\s])https?:\/\/[^/]*/gi;

/** A field that starts as a query does, as `?sort` or `&sort=`, names a parameter. The others are paths. */
export function withTypedFields<Request extends AccessRequest>(asked: Request): Request {
  const fields = asked.matching.map((field) => field.trim()).filter((field) => field !== "");
  const isParameter = (field: string): boolean => /^[?&]/.test(field);
  return {
    ...asked,
    matching: [...new Set(fields.filter((field) => !isParameter(field)).map(patternOf))],
    parameters: [...(asked.parameters ?? []), ...fields.filter(isParameter)],
  };
}

/** A field also takes an address that was copied from the browser. */
function patternOf(typed: string): string {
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
