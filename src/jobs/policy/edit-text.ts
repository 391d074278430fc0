// `edit`, as the library offers it: claims in a policy's words, and a text in and out.

import type { RobotsInput } from "../../engine/core/types.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { editFile } from "../edit/edit.js";
import { type EditNote, noteWords } from "../edit/notes.js";
import { expectationOf } from "../edit/request.js";
import type { ClaimKeys, SitemapsClaim } from "./claim-keys.js";
import { readClaims } from "./read-claims.js";
import { requestIn } from "./read-tables.js";
import { editClaimSchema } from "./schema.js";

/**
 * Without `matching` it is about the whole site. With `access: "allow"` the crawlers then get the
 * rules of `*`.
 */
export type EditClaim = ClaimKeys | SitemapsClaim;

export type EditResult = {
  text: string;
  /** The same as bytes. Where the file is not UTF-8, only these keep it as it was. */
  bytes: Uint8Array;
  changed: boolean;
  /** What the owner should know, such as the crawlers that follow a chosen one. */
  notes: string[];
  /** The same notes as data: each has a `kind`, the `crawlers` that it is about, and a `message`. */
  details: EditNote[];
};

/**
 * The smallest edit that makes the claims true of every URL, with a proof that nothing else changes.
 * It throws an `InputError`, with a `reason`, where there is no such edit.
 *
 * @example
 * ```ts
 * import { parse } from "robotspec";
 * import { edit } from "robotspec/policy";
 *
 * const { text, changed } = edit("User-agent: *\nDisallow: /cart/\n", [
 *   { bots: ["GPTBot"], matching: ["/drafts/"], access: "deny" },
 * ]);
 * changed; // => true
 * parse(text).isAllowed("/drafts/1", "GPTBot"); // => false
 * parse(text).isAllowed("/cart/", "GPTBot"); // => false
 * parse(text).isAllowed("/drafts/1", "Googlebot"); // => true
 * ```
 */
export function edit(robotsTxt: RobotsInput, claims: readonly EditClaim[]): EditResult {
  const { expectations, sitemaps } = readClaims(claims, editClaimSchema, (data, label) =>
    expectationOf(requestIn(data, label)),
  );
  const before = new RobotsFile(robotsTxt);
  const { file, notes } = editFile(before, expectations, { sitemaps });
  return {
    text: file.text,
    bytes: file.bytes,
    changed: file.text !== before.text,
    notes: notes.map((note) => noteWords(note)),
    details: notes,
  };
}
