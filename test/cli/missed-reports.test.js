// Cases from owners' public reports, each through the built command.
import { expect, test } from "vitest";
import { project } from "../support/cli.js";
import { sharedRecords } from "../support/shared-data.js";

/** `/…/` is a pattern, also for a number. A list must hold an item like each of the wanted ones. */
function matcherOf(want) {
  if (Array.isArray(want)) return expect.arrayContaining(want.map(matcherOf));
  if (typeof want === "object" && want !== null) {
    const entries = Object.entries(want).map(([key, value]) => [key, matcherOf(value)]);
    return expect.objectContaining(Object.fromEntries(entries));
  }
  const [, pattern] = /^\/(.+)\/$/.exec(want) ?? [];
  return pattern === undefined ? want : expect.toSatisfy((got) => new RegExp(pattern).test(got));
}

const REPORTED = sharedRecords("missed-reports.jsonl");

test.skipIf(REPORTED.length === 0).each(REPORTED)("$id: $right", async ({ files, args, want }) => {
  expect(await project(files).json(args)).toEqual(matcherOf(want));
});
