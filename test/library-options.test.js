// Every entry of the built library treats its options alike.
import { expect, test } from "vitest";
import * as audits from "../dist/audit.js";
import { createClient } from "../dist/client.js";
import * as crawlers from "../dist/crawlers.js";
import * as guards from "../dist/guard.js";
import * as core from "../dist/index.js";
import * as policies from "../dist/policy.js";
import { memoryIo } from "./support/memory-io.js";

const SITE = "https://example.com/";
const fetch = async () => new Response("");
const robots = core.parse("");
const client = createClient({ agent: "MyBot", fetch });
const errorOf = async (call, options) => {
  try {
    await call(options);
  } catch (error) {
    return error;
  }
};

const WITH_TIMEOUT = {
  fetchRobots: (more) => core.fetchRobots(SITE, { fetch, ...more }),
  canFetch: (more) => core.canFetch(SITE, "MyBot", { fetch, ...more }),
  createClient: (more) => createClient({ agent: "MyBot", ...more }),
  audit: (more) => audits.audit(SITE, { host: { fetch }, ...more }),
};

const CALLS = {
  ...WITH_TIMEOUT,
  parse: (more) => core.parse("", more),
  fromStatus: (more) => core.fromStatus(200, "", more),
  fromResponse: (more) => core.fromResponse(new Response(""), more),
  forAgent: (more) => robots.forAgent("MyBot", more),
  diff: (more) => core.diff(robots, robots, more),
  prove: (more) => core.prove(robots, { agent: "A", access: "allow", matching: ["/"], ...more }),
  validate: (more) => core.validate("", more),
  isAllowed: (more) => client.isAllowed(SITE, more),
  tryTurn: (more) => client.tryTurn(SITE, more),
  fetchAll: (more) => client.fetchAll([], more),
  createGuard: (more) => guards.createGuard("", more),
  testPolicy: (more) => policies.testPolicy("p", more),
  assertPolicy: (more) => policies.assertPolicy("p", more),
  formatTestReport: (more) => policies.formatTestReport({ sites: [] }, more),
  formatAuditReport: (more) => audits.formatAuditReport({}, more),
};

test.each(Object.entries(CALLS))(
  "%s throws at an option that it does not have",
  async (_, call) => {
    const error = await errorOf(call, { ignoresStarGroup: true });
    expect([error?.name, error?.message]).toEqual([
      "TypeError",
      expect.stringContaining("ignoresStarGroup"),
    ]);
  },
);

test.each(Object.entries(WITH_TIMEOUT))("%s has the one error for timeoutMs: 0", async (_, call) =>
  expect(await errorOf(call, { timeoutMs: 0 })).toEqual(
    new RangeError("timeoutMs must be a number, 1 or more."),
  ),
);

test("parse can be the callback of map", () =>
  expect(["", "", ""].map(core.parse).every((each) => each.isAllowed("/", "A"))).toBe(true));

test("all entries share one InputError", async () => {
  const error = await errorOf(() => guards.createGuard("<!doctype html><p>"));
  for (const { InputError } of [audits, crawlers, guards, policies])
    expect(error).toBeInstanceOf(InputError);
});

const twoSites = memoryIo({
  p: '[[site]]\nrobots = "a"\nsitemaps = ["https://a.example/s"]\n'.repeat(2),
});

test.each([
  () => audits.audit("dist"),
  () => audits.audit(SITE, { url: SITE }),
  () => audits.audit("dist", { url: `${SITE}a` }),
  () => audits.audit("dist", { url: SITE, allowHosts: ["cdn.example.com"] }),
  () => audits.audit("https://me:secret@example.com"),
  () => policies.testPolicy("p", { host: twoSites, robots: "b" }),
  () => policies.testPolicy("p", { host: twoSites, update: true }),
  () => crawlers.rulesFor("", "Nobody"),
  () => guards.createGuard("", { bots: ["operator:Nobody"] }),
])("an error of the library names no flag (%#)", async (call) => {
  const error = await errorOf(call);
  expect(error).toBeInstanceOf(policies.InputError);
  expect(error.message).not.toMatch(/(?<!\w)--?[a-z]/);
});
