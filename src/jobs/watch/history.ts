// What `watch` keeps of each site. This is a stored format: see docs/reference/stored-formats.md.

import * as v from "valibot";

/**
 * Why an entry was written. All but `down` are copies of the file.
 *
 * - `same`: it means what the last copy did, but a lint error is gone.
 * - `flipping`: a change that shows the site to be going back and forth between two files.
 * - `flipped`: a further such change, which is no news.
 */
const KINDS = ["new", "changed", "back", "same", "flipping", "flipped", "down"] as const;

export type Entry = {
  /** Its file's name. Names sort by time. */
  name: string;
  time: Date;
  kind: (typeof KINDS)[number];
  /** The site had no robots.txt, so the copy holds only a comment. */
  isGone: boolean;
};

const ENTRY_NAME = new RegExp(
  `^(\\d{4}-\\d\\d-\\d\\dT\\d\\d)-(\\d\\d)-(\\d\\d\\.\\d{3}Z)-(${KINDS.join("|")})(-gone)?\\.(?:txt|note)$`,
);

export function entryNamed(name: string): Entry | undefined {
  const [, hour, minute, second, kind, gone] = ENTRY_NAME.exec(name) ?? [];
  const time = new Date(`${hour}:${minute}:${second}`);
  if (Number.isNaN(time.getTime())) return undefined;
  return { name, time, kind: kind as Entry["kind"], isGone: gone !== undefined };
}

/** An entry that sorts after `last`, even if the clock has been set back. */
export function nextEntry(
  last: Entry | undefined,
  now: Date,
  kind: Entry["kind"],
  isGone = false,
): Entry {
  const time = new Date(Math.max(now.getTime(), (last?.time.getTime() ?? 0) + 1));
  const ending = `${isGone ? "-gone" : ""}.${kind === "down" ? "note" : "txt"}`;
  return {
    name: `${time.toISOString().replaceAll(":", "-")}-${kind}${ending}`,
    time,
    kind,
    isGone,
  };
}

export const STATE_VERSION = 1;

/** The one file of a site that is ever rewritten. */
export const stateSchema = v.object({
  version: v.literal(STATE_VERSION),
  /** The URL of the robots.txt, or its path from the history's folder. */
  source: v.string(),
  /** The name of the last entry that has been told. */
  told: v.optional(v.string()),
  /** The time of a failure that no run has confirmed yet. */
  failed: v.optional(v.pipe(v.string(), v.isoTimestamp())),
  /** In how many runs in a row a site that was flipping has served this entry. */
  held: v.optional(v.object({ entry: v.string(), runs: v.number() })),
});

export type SiteState = v.InferOutput<typeof stateSchema>;

/** Each write is whole or not made at all. */
export type SiteHistory = {
  /** A URL, or a path from the working folder. */
  readonly source: string;
  readonly state: SiteState;
  /** The oldest comes first. */
  readonly entries: readonly Entry[];
  pathOf(entry: Entry): string;
  read(entry: Entry): Promise<Uint8Array>;
  add(entry: Entry, content: Uint8Array | string): Promise<void>;
  /** Writes nothing if the state already has these values. */
  update(state: Partial<SiteState>): Promise<void>;
};
