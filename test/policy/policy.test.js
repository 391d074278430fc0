// Policies through the library, with files in memory.
import { describe, expect, test } from "vitest";
import { assertPolicy, InputError, testPolicy } from "../../src/entries/policy.js";
import { initPolicy } from "../../src/jobs/policy/init.js";
import { memoryIo } from "../support/memory-io.js";

const run = (robots, keys) =>
  testPolicy("p.toml", {
    host: memoryIo({ "r.txt": robots, "p.toml": `robots = "r.txt"\n[[expect]]\n${keys}` }),
  });
const failures = async (robots, keys) => (await run(robots, keys)).sites[0].tests[0].diagnostics;
const problemsOf = (toml, files) =>
  testPolicy("p.toml", { host: memoryIo({ "p.toml": toml, ...files }) }).catch(
    (error) => error.problems,
  );

describe("everyone", () => {
  const CLOSED = "User-agent: *\nUser-agent: AdsBot-Google\nDisallow: /\n";
  const claim = 'bots = ["*"]\nmatching = ["/"]\naccess = "deny"\n';
  const letIn = async (robots, keys) =>
    (await failures(robots, keys)).flatMap(({ crawlers }) => crawlers);

  test("takes in the catalogue, the file's own names and those that ignore *", async () => {
    const names = await letIn(
      `${CLOSED}User-agent: Googlebot\nUser-agent: HouseBot\nAllow: /`,
      claim,
    );
    expect(names).toEqual(
      expect.arrayContaining(["Googlebot", "HouseBot", "Mediapartners-Google"]),
    );
    expect(names).not.toContain("AdsBot-Google");
  });

  test("takes in a crawler that nobody has heard of", async () => {
    expect(await letIn("", claim)).toContain("*");
  });

  test("loses the names in except_bots", async () => {
    const robots = `${CLOSED}User-agent: HouseBot\nAllow: /`;
    expect(
      (await run(robots, `${claim}except_bots = ["category:ads", "category:tool"]`)).passed,
    ).toBe(false);
    const names = await letIn(robots, `${claim}except_bots = ["category:ads", "token:housebot"]`);
    expect(names.filter((name) => /House|Mediapartners/.test(name))).toEqual([]);
  });

  test("is not token:*, and the report says what that is", async () => {
    const { sites } = await run(CLOSED, claim.replace('"*"', '"token:*"'));
    expect(sites[0].tests[0].scope).toMatch(/^any crawler that no group names/);
  });
});

test.each(["/users/{id}/", "/search?q=o'neil", "/my docs/"])(
  "an empty file does not deny %s to Googlebot",
  async (pattern) => {
    expect(
      (await run("", `bots = ["Googlebot"]\nmatching = ["${pattern}"]\naccess = "deny"`)).passed,
    ).toBe(false);
  },
);

describe("usage", () => {
  const NO = 'bots = ["GPTBot"]\nusage = { ai-train = "no" }\n';
  const SIGNAL =
    "User-agent: *\nContent-Signal: ai-train=no\nContent-Signal: /press/ ai-train=yes\n";

  test.each([
    [SIGNAL, `${NO}paths = ["/"]`, true],
    [SIGNAL, `${NO}matching = ["/"]\nexcept = ["/press/"]`, true],
    [SIGNAL, `${NO}matching = ["/"]`, false],
    [SIGNAL, NO, false],
    ["User-agent: *\nContent-Usage: train-ai=n", NO, true],
    ["User-agent: __usage_ai-training\nDisallow: /", NO, true],
    ["User-agent: __usage_ai-training\nDisalow: /", NO, false],
    ["User-agent: *\nDisallow: /", NO, false],
    [
      "User-agent: *\nContent-Signal: ai-train=no\nAllow: /\nUser-agent: GPTBot\nAllow: /",
      NO,
      false,
    ],
  ])("%j with %j passes: %s", async (robots, keys, passed) => {
    expect((await run(robots, keys)).passed).toBe(passed);
  });

  test.each([
    ["User-agent: *\nContent-Signal: ai-train=no\n", "=no", "=yes"],
    ["User-agent: *\nContent-Usage: train-ai=n\n", "=n", "=y"],
    ["User-agent: __usage_ai-training\nDisallow: /\n", "Disallow", "Allow"],
  ])("init pins %j, in the baseline", async (robots, from, to) => {
    const host = memoryIo({ "r.txt": robots });
    await initPolicy(["r.txt"], "p.toml", {}, host);
    await assertPolicy("p.toml", { host });
    host.files["r.txt"] = robots.replace(from, to);
    const { tests } = (await testPolicy("p.toml", { host })).sites[0];
    expect(tests.filter((each) => !each.passed).map((each) => each.name)).toEqual([
      "Nothing differs from the baseline",
    ]);
  });

  test("a changed licence fails the baseline", async () => {
    const host = memoryIo({
      "r.txt": "License: https://a.example/2.xml",
      "b.txt": "License: https://a.example/1.xml",
      "p.toml": 'robots = "r.txt"\nbaseline = "b.txt"',
    });
    await expect(assertPolicy("p.toml", { host })).rejects.toThrow(
      /License removed: https:..a.example.1.xml/,
    );
  });
});

describe("a bad policy", () => {
  test("has all its mistakes named at once, each on its own line", async () => {
    const toml = `robots = "r.txt"
expect = [
  { bots = ["GPTBot"], paths = ["/"], access = "allow" },
  { bots = ["GTPBot"], paths = ["/"], access = "block", nmae = "x", colour = 1 },
  { bots = [
      "GPTBot",
      "category:serch",
    ], matching = ["a"], access = "deny" },
  { bots = ["GPTBot"], except_bots = ["*"], crawl_delay = 1 },
]
[require]
sitemap = "yes"
`;
    expect((await problemsOf(toml)).map((problem) => problem.slice(0, 34))).toEqual([
      'p.toml:4: Unknown key "nmae". Did ',
      'p.toml:4: Unknown key "colour". Th',
      'p.toml:4: "access" must be "allow"',
      'p.toml:4: Unknown bot "GTPBot". Di',
      'p.toml:7: Unknown category "serch"',
      'p.toml:8: The pattern "a" matches ',
      "p.toml:9: The exceptions leave no ",
      'p.toml:12: "sitemap" must be true ',
    ]);
  });

  test("cannot give two sites one baseline under two spellings", async () => {
    const site = (name, baseline) => `[[site]]\nrobots = "${name}"\nbaseline = "${baseline}"\n`;
    expect(await problemsOf(site("a", "b.txt") + site("c", "./x/../b.txt"))).toEqual([
      expect.stringMatching(/^p.toml:6: Two sites share/),
    ]);
  });

  test.each([
    "site = 1",
    "site = [1]",
    "expect = [[]]",
    "[[expect]]",
    "require = []",
    "[[require]]\nsitemap = true",
    "__proto__.x = 1",
    "[[site]]",
    "[[expect]]\nusage = 1\nbots = 2",
    "pages = 1979-05-27",
  ])("%j is refused in words", async (keys) => {
    const host = memoryIo({
      "p.toml": `robots = "r.txt"\nbaseline = "b"\n${keys}`,
      "r.txt": "",
      b: "",
    });
    await expect(testPolicy("p.toml", { host })).rejects.toThrow(InputError);
  });
});
