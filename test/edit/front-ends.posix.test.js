// One table of requests, through the command line, the tester, a policy and the library.
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/engine/diagnostics/input-error.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { parse } from "../../src/entries/index.js";
import { assertRobots, edit } from "../../src/entries/policy.js";
import { writeAccess } from "../../src/ui/analysis/access.js";
import { project } from "../support/cli.js";

const ROBOTS = "User-agent: *\nDisallow: /docs/internal/\n\nUser-agent: CCBot\nDisallow: /\n";

const policyOf = ({ bot, pattern, access }) =>
  `robots = "robots.txt"\n[[expect]]\nbots = ["${bot}"]\nmatching = [${JSON.stringify(pattern)}]\naccess = "${access}"\n`;

async function byCommand(files, args) {
  const { run, read } = project({ "robots.txt": ROBOTS, ...files });
  const { code, stdout } = await run([...args, "-f", "json"]);
  if (code === 2) return read("robots.txt") === ROBOTS ? "refused" : "damaged";
  return { text: read("robots.txt"), notes: JSON.parse(stdout).files[0].notes };
}

function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return "refused";
    throw error;
  }
}

const FRONT_ENDS = {
  command: ({ bot, pattern, access }) =>
    byCommand({}, [access === "deny" ? "block" : "allow", "robots.txt", "-b", bot, "-m", pattern]),
  policy: (request) => byCommand({ "robotspec.toml": policyOf(request) }, ["apply"]),
  library: ({ bot, pattern, access }) =>
    unlessRefused(() => {
      const { text, details } = edit(ROBOTS, [{ bots: [bot], matching: [pattern], access }]);
      return { text, notes: details };
    }),
  tester: ({ bot, pattern, access }) =>
    unlessRefused(() => {
      const file = new RobotsFile(ROBOTS);
      const audience = { selectors: [bot], except: [] };
      const { edits } = writeAccess(file, { access, audience, matching: [pattern], who: bot });
      return edits === undefined ? "refused" : { text: file.document.edited(edits) };
    }),
};

describe.each(Object.entries(FRONT_ENDS))("the %s", (name, ask) => {
  test.each([
    ...["*.pdf,*.zip", "/a/, /b/", "/a/|/b/", "Disallow: /a/", "a/", "/(a|b)/", "/users/:id"].map(
      (pattern) => ["GPTBot", pattern],
    ),
    ...["/my docs/", "/a$/b", "/a#b", "/robots.txt$"].map((pattern) => ["GPTBot", pattern]),
    ["OpenAI", "/a/"],
    ["GTPBot", "/a/"],
  ])("refuses to block %s from %j", async (bot, pattern) =>
    expect(await ask({ bot, pattern, access: "deny" })).toBe("refused"),
  );

  test.each([
    ["GPTBot", "/a/", "/a/1"],
    ["gptbot", " /*.pdf$ ", "/b.pdf"],
    ["operator:OpenAI", "/café", "/caf%C3%A9"],
    ["category:ai", "/wiki/Paris,_Texas", "/wiki/Paris,_Texas"],
  ])("blocks %s from %j as the others do", async (bot, pattern, path) => {
    const request = { bot, pattern, access: "deny" };
    const { text } = await ask(request);
    expect(text).toBe(FRONT_ENDS.library(request).text);
    expect(["GPTBot", "Googlebot"].map((each) => parse(text).isAllowed(path, each))).toEqual([
      false,
      true,
    ]);
  });

  test("keeps closed what * closes inside an opening, or says that it does not", async () => {
    const { text, notes } = await ask({ bot: "CCBot", pattern: "/docs/", access: "allow" });
    const isClaim = ["policy", "library"].includes(name);
    expect(
      ["/docs/a", "/docs/internal/a"].map((path) => parse(text).isAllowed(path, "CCBot")),
    ).toEqual([true, isClaim]);
    if (notes)
      expect(notes.map(({ kind }) => kind)).toEqual([isClaim ? "also-opens" : "partly-closed"]);
  });
});

test("a policy with a list for a pattern opens, and only that expectation fails", async () => {
  const claim = { bot: "GPTBot", pattern: "*.pdf,*.zip", access: "deny" };
  const robots = "User-agent: *\nDisallow: *.pdf,*.zip\n";
  const { json } = project({
    "robots.txt": robots,
    "robotspec.toml": `${policyOf(claim)}[[expect]]\nbots = ["*"]\npaths = ["/"]\naccess = "allow"`,
  });
  expect((await json("test")).sites[0].tests.map(({ passed }) => passed)).toEqual([false, true]);
  await expect(
    assertRobots(robots, [{ bots: ["GPTBot"], matching: [claim.pattern], access: "deny" }]),
  ).rejects.toThrow(claim.pattern);
});

test("a pattern that is only doubtful is still tested as it was typed", async () => {
  const { run } = project({
    "robots.txt": "User-agent: *\nDisallow: /users/%7Bid%7D/\n",
    "robotspec.toml": policyOf({ bot: "GPTBot", pattern: "/users/{id}/", access: "deny" }),
  });
  expect([(await run("test")).code, (await run("apply")).code]).toEqual([0, 0]);
});

test.each([
  ["allow", ["-b", "CCBot", "-m", "/docs/"], "CCBot", "/docs/internal/a", true],
  ["allow", ["-b", "CCBot", "-m", "/docs/", "--dry-run"], "CCBot", "/docs/internal/a", true],
  ["block", ["-b", "GPTBot", "-m", "*.pdf,*.zip"], "GPTBot", "/a.zip", false],
  ["block", ["-c", "ai-other"], "Spider", "/", false],
])("the command after %s %j leads where it says", async (verb, args, bot, path, isAllowed) => {
  const { run, runPrinted, read } = project({ "my robots.txt": ROBOTS });
  const { stdout, stderr } = await run([verb, "my robots.txt", ...args]);
  const [command] = /robotspec (?:block|allow) .*/.exec(stdout + stderr);
  expect((await runPrinted(command)).code).toBe(0);
  expect(parse(read("my robots.txt")).isAllowed(path, bot)).toBe(isAllowed);
});
