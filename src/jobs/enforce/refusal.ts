// What a refusal looks like, wherever it is made.

export const DEFAULT_STATUS = 403;
export const LOWEST_STATUS = 400;
export const HIGHEST_STATUS = 599;
/** Ends a sentence about a wrong status. */
export const STATUS_RANGE = `a number from ${LOWEST_STATUS} to ${HIGHEST_STATUS}, such as ${DEFAULT_STATUS}`;

export const REFUSAL = "This site's robots.txt does not allow this crawler to fetch this URL.";

/** Generated rules send their id with each refusal. */
export const ID_HEADER = "Robotspec-Rules";

/** They all refuse this User-Agent every URL, so that the id shows even where no crawler is refused. */
export const PROBE_USER_AGENT = "robotspec-probe";

export function isRefusalStatus(status: number): boolean {
  return Number.isInteger(status) && status >= LOWEST_STATUS && status <= HIGHEST_STATUS;
}
