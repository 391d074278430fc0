// A query parameter as robots.txt patterns. Edits, lint and logs all go by these.

/** A name that a pattern can hold as it stands. */
const NAME = /^[\p{L}\p{N}_$%][\p{L}\p{N}_.:@~$%[\]-]{0,99}$/u;

/** The one spelling of a parameter's name, with raw brackets. It is undefined for what is no name. */
export function parameterName(text: string): string | undefined {
  const name = text.includes("%") ? text.replace(/%5[BD]/gi, decodeURIComponent) : text;
  return NAME.test(name) ? name : undefined;
}

/**
 * The patterns of the URLs that give this parameter a value: first in the query or later, and with
 * brackets raw or escaped. `under` is a pattern of paths, with no query.
 */
export function parameterPatterns(name: string, under = "/"): string[] {
  const path = under.replace(/\**\$?$/, "");
  const isOnePage = under === `${path}$`;
  const starts = isOnePage ? [`${path}?`, `${path}?*&`] : [`${path}*?`, `${path}*&`];
  const spellings = new Set([name, name.replace(/[[\]]/g, encodeURIComponent)]);
  return [...spellings].flatMap((spelling) => starts.map((start) => `${start}${spelling}=`));
}

/** Whether a pattern singles out URLs by their query, and not only by their path. */
export function isAboutQuery(pattern: string): boolean {
  return /[?&=]/.test(pattern);
}

/** A URL that a parameter's pattern matches, with the parameter in the place that the pattern gives it. */
export function parameterExample(pattern: string): string {
  const url = pattern.replace(/\??\*&/, "?a=1&").replaceAll("*", "");
  return `${url.replace(/^\/?/, "/")}1`;
}
