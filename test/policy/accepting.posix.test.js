// A change of mind can be accepted, by the commands as they are printed.
import { expect, test } from "vitest";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { parse } from "../../src/entries/index.js";
import { testPolicy } from "../../src/entries/policy.js";
import { contradictions } from "../../src/jobs/policy/contradictions.js";
import { draftPolicy } from "../../src/jobs/policy/draft.js";
import { testFile } from "../../src/jobs/policy/file-tests.js";
import { parsePolicy } from "../../src/jobs/policy/load.js";
import { ask, fileOf } from "../edit/support.js";
import { project } from "../support/cli.js";
import { memoryIo } from "../support/memory-io.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";

const ROBOTS = "User-agent: *\nDisallow: /a/\nSitemap: https://example.com/s.xml\n";
const commandsIn = (text) => [...new Set(text.match(/robotspec (?:test|apply)[^"\n]*/g))];

test.each([
  ["moves a sitemap", ROBOTS.replace("example", "staging.example"), false],
  ["adds a sitemap", `${ROBOTS}Sitemap: https://example.com/t.xml`, false],
  ["adds a delay", `${ROBOTS}Crawl-delay: 600`, false],
  ["reorders lines", "Sitemap: https://example.com/s.xml\nuser-agent: *\ndisallow: /a/", true],
])("the baseline judges a file that %s", async (_, text, passed) => {
  const host = memoryIo({
    "r.txt": text,
    "b.txt": ROBOTS,
    p: 'robots = "r.txt"\nbaseline = "b.txt"',
  });
  expect((await testPolicy("p", { host })).passed).toBe(passed);
  expect((await testPolicy("p", { host, update: true })).passed).toBe(true);
});

test.each([
  ["https://preview.example/s.xml", true],
  ["https://example.com/s.xml", true],
  ["https://preview.example/other.xml", false],
  ["https://staging.example/s.xml", false],
])("a preview with the sitemap %s passes: %s", async (url, passed) => {
  const policy = 'robots = "r.txt"\nbaseline = "b.txt"\nurl = "https://example.com"';
  const host = {
    ...memoryIo({ "b.txt": ROBOTS, p: policy }),
    fetch: async () => new Response(ROBOTS.replace(/https:.*/, url)),
  };
  const options = { host, robots: "https://preview.example" };
  expect((await testPolicy("p", options)).passed).toBe(passed);
  expect((await testPolicy("p", { ...options, update: true })).passed).toBe(true);
  expect(host.files["b.txt"]).not.toContain("preview");
});

test("the printed command accepts one site's change, in a policy of any name", async () => {
  const { run, runPrinted, write } = project({ "a b/robots.txt": ROBOTS, "c/robots.txt": ROBOTS });
  await run(["init", "a b/robots.txt", "c/robots.txt", "-o", "my sites.toml"]);
  for (const site of ["a b", "c"]) write(`${site}/robots.txt`, `${ROBOTS}Disallow: /new`);
  const commands = commandsIn((await run(["test", "my sites.toml"])).stdout);
  expect((await runPrinted(commands[0])).code).toBe(0);
  const { sites } = JSON.parse((await run(["test", "my sites.toml", "-f", "json"])).stdout);
  expect(sites.map(({ tests }) => tests.every(({ passed }) => passed))).toEqual([true, false]);
});

const ENFORCED = `robots = "robots.txt"\nbaseline = "b.txt"
[[enforce]]\nfor = "nginx"\noutput = "rules.conf"
[[expect]]\nbots = ["category:ai-training"]\nmatching = ["/"]\naccess = "deny"\n`;

test("ci gives one command for the baseline and the rules", async () => {
  const { run, runPrinted } = project({ "robots.txt": ROBOTS, "robotspec.toml": ENFORCED });
  await run("apply --update");
  await run("block robots.txt -b AhrefsBot");
  const commands = commandsIn(
    (await run("ci")).stdout.replace(/"robotspec\s+apply\s+/g, '"robotspec apply '),
  );
  expect(commands).toHaveLength(1);
  await runPrinted(commands[0]);
  expect((await run("ci")).code).toBe(0);
});

test("a crawler that was let in stays in, whatever advice is followed", async () => {
  const { run, runPrinted, read, write, json } = project({
    "robots.txt": ROBOTS,
    "robotspec.toml": ENFORCED,
  });
  await run("apply --update");
  const { outdated } = await json("allow robots.txt -b ClaudeBot");
  expect(outdated.flatMap(({ command }) => command ?? [])).toEqual([]);
  expect((await run("apply --update")).code).toBe(2);
  write("robotspec.toml", ENFORCED + outdated[0].toml);
  const { sites } = await json("test");
  await runPrinted(sites[0].tests.find(({ accept }) => accept).accept);
  expect([(await run("test")).code, parse(read("robots.txt")).isAllowed("/", "ClaudeBot")]).toEqual(
    [0, true],
  );
});

test.each([
  [
    'bots = ["*"]\nexcept_bots = ["Yeti"]\nmatching = ["/a/"]\naccess = "deny"',
    ["allow", "CCBot", "/a/"],
    'except_bots = ["Yeti", "CCBot"]',
  ],
  [
    'bots = ["CCBot"]\nmatching = ["/a/", "/b/"]\naccess = "deny"',
    ["allow", "*", "/a/"],
    'matching = ["/b/"]',
  ],
  [
    'bots = ["CCBot"]\nmatching = ["/a/"]\naccess = "deny"',
    ["allow", "*", "/a/help"],
    'except = ["/a/help"]',
  ],
  ['bots = ["CCBot"]\npaths = ["/", "/c"]\naccess = "allow"', ["deny", "*", "/c"], 'paths = ["/"]'],
  ['bots = ["CCBot"]\nmatching = ["/a/"]\naccess = "deny"', ["allow", "*", "/a/"], undefined],
])("%j against the edit %j needs the line %j", (keys, edit, toml) => {
  const siteWith = (text) => parsePolicy(`robots = "r"\n[[expect]]\n${text}`, "p").sites[0];
  const before = fileOf(
    "User-agent: * | User-agent: AdsBot-Google | Disallow: /a/ | Disallow: /b/",
  );
  const after = ask(before, ...edit).file;
  expect(contradictions(siteWith(keys), before, after).map((each) => each.toml)).toEqual([toml]);
  if (toml === undefined || keys.includes('"*"')) return;
  const changed = `${keys.replace(new RegExp(`^${toml.split(" ")[0]} .*`, "m"), "")}\n${toml}`;
  expect(testFile(siteWith(changed), after).every(({ passed }) => passed)).toBe(true);
});

test.skipIf(!hasSharedData)("no real edit breaks an expectation that init wrote", () => {
  const broken = sharedRecords("edits-2025.jsonl.gz").filter(({ beforeBase64, afterBase64 }) => {
    const [before, after] = [beforeBase64, afterBase64].map(
      (text) => new RobotsFile(Buffer.from(text, "base64")),
    );
    const [site] = parsePolicy(draftPolicy(before, "r.txt", "b.txt"), "p").sites;
    return contradictions(site, before, after).length > 0;
  });
  expect(broken.map(({ id }) => id)).toEqual([]);
});
