// Claims as a program gives them to `edit` and `assertRobots`, checked by the policy's own schema.

import * as v from "valibot";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { claimsOf, type Expectation } from "../claims/claim.js";
import { sitemapUrl } from "./read-tables.js";
import { sitemapsClaimSchema } from "./schema.js";

/** `read` gives a claim its meaning. Throws at the first that is malformed or asks for nothing. */
export function readClaims<Data, Read extends Expectation>(
  claims: unknown,
  schema: v.GenericSchema<unknown, Data>,
  read: (data: Data, label: string) => Read,
): { expectations: Read[]; sitemaps: string[] } {
  if (!Array.isArray(claims) || claims.length === 0) {
    throw new InputError(
      'Pass a list of claims, such as [{ bots: ["GPTBot"], matching: ["/"], access: "deny" }].',
    );
  }
  const expectations: Read[] = [];
  const sitemaps: string[] = [];
  for (const [at, claim] of claims.entries()) {
    const label = `Claim ${at + 1}`;
    if (typeof claim === "object" && claim !== null && "sitemaps" in claim) {
      sitemaps.push(...wellFormed(claim, sitemapsClaimSchema, label).sitemaps.map(sitemapUrl));
      continue;
    }
    const expectation = read(wellFormed(claim, schema, label), label);
    if (claimsOf(expectation).length === 0) {
      throw new InputError(
        `${label} asks for nothing. Give it "access", "crawl_delay", "content_signal" or "usage".`,
      );
    }
    expectations.push(expectation);
  }
  return { expectations, sitemaps };
}

const ADVICE = new Map([
  ["paths", ' An edit is written from patterns, so put them in "matching".'],
  ["urls", " Only a policy reads a file of URLs."],
]);

function wellFormed<Data>(
  claim: unknown,
  schema: v.GenericSchema<unknown, Data>,
  label: string,
): Data {
  const result = v.safeParse(schema, claim);
  if (result.success) return result.output;
  throw new InputError(
    result.issues.map(({ path, expected, input, message }) => {
      const key = path?.findLast((step) => typeof step.key === "string")?.key as string | undefined;
      if (key === undefined) return `${label} must be an object.`;
      if (expected === "never")
        return `${label}: "${key}" is no key of a claim.${ADVICE.get(key) ?? ""}`;
      return `${label}: "${key}" ${input === undefined ? "is missing" : message}.`;
    }),
  );
}
