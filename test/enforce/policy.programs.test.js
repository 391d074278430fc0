// One policy, from the wish to the live site.
import { chmodSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { expectBadInput, project } from "../support/cli.js";
import { serve } from "../support/server.js";
import { serveRules } from "../support/web-servers.js";
import { BROWSERS, TARGETS } from "./support.js";

const ROBOTS = `User-agent: GPTBot\nUser-agent: OAI-SearchBot\nDisallow: /\n
User-agent: CCBot\nDisallow: /shop/\n\nUser-agent: HTTrack\nDisallow: /\n`;
const table = (target, output, more = "") =>
  `[[enforce]]\nfor = "${target}"\noutput = "${output}"\n${more}\n`;
const site = (tables, top = "", files = {}) =>
  project({
    "robots.txt": ROBOTS,
    "robotspec.toml": `robots = "robots.txt"\n${top}\n${tables}`,
    ...files,
  });

/** Each failure of `test`, as its code and its crawlers. */
async function failuresIn({ json }) {
  const { sites } = await json("test");
  return sites.flatMap(({ tests }) =>
    tests.flatMap(({ failures }) => failures.map(({ code, bots }) => [code, ...bots.sort()])),
  );
}

test("test fails on missing and stale rules, with the crawlers that they wrong, until apply", async () => {
  const place = site(table("caddy", "deploy/rules", 'also_bots = ["HTTrack"]'));
  const { run, write, read } = place;
  expect(await failuresIn(place)).toEqual([
    ["stale-rules", "CCBot", "GPTBot", "HTTrack", "OAI-SearchBot"],
  ]);
  expect([(await run("apply --dry-run")).code, (await run("apply")).code]).toEqual([1, 0]);
  expect([(await run("apply --dry-run")).code, (await run("ci")).code]).toEqual([0, 0]);

  write("robots.txt", ROBOTS.replace("OAI-SearchBot", "ClaudeBot").replace("shop", "cart"));
  expect(await failuresIn(place)).toEqual([
    ["stale-rules", "OAI-SearchBot"],
    ["stale-rules", "ClaudeBot"],
    ["stale-rules", "CCBot"],
  ]);
  await run("apply");
  write("deploy/rules", read("deploy/rules").replace('"refused"', '""'));
  expect(await failuresIn(place)).toEqual([["stale-rules"]]);
});

test.each([
  ["holds the owner's lines", { second: "own" }, () => {}],
  ["is read-only", { second: "" }, (folder) => chmodSync(`${folder}/second`, 0o444)],
  ["cannot be made", { second: "a file" }, () => {}, "second/rules"],
])("apply writes nothing where one output %s", async (_, files, prepare, output = "second") => {
  const wish = '[[expect]]\nbots = ["ClaudeBot"]\nmatching = ["/"]\naccess = "deny"\n';
  const place = site(wish + table("nginx", "first") + table("netlify", output), "", files);
  prepare(place.folder);
  expectBadInput(await place.run("apply"), /second/);
  expect([place.read("robots.txt"), place.list().includes("first")]).toEqual([ROBOTS, false]);
});

test("the sites of one policy get names of their own", async () => {
  const sites = ["a.b", "a-b"].map(
    (name) =>
      `[[site]]\nrobots = "robots.txt"\n${table("nginx", `${name}/r.conf`).replace("[[", "[[site.")}`,
  );
  const { json } = project({ "robots.txt": ROBOTS, "robotspec.toml": sites.join("") });
  const { enforce } = await json("apply");
  expect(new Set(enforce.map(({ add }) => add[1].line)).size).toBe(2);
});

test.each([
  [table("iis", "r"), /:4.*"nginx"/s],
  [table("nginx", "robots.txt"), /:5.*of its own/s],
  [table("nginx", "r") + table("caddy", "./r"), /share the output/],
  [table("nginx", "r") + table("nginx", "s", 'name = "Robotspec_refused"'), /name/],
  [table("nginx", "r", "status = 200"), /400 to 599/],
  [table("nginx", "r", 'also_bots = ["GTPBot"]'), /robotspec\.toml:3:.*GPTBot/s],
  [table("nginx", "r", "alsoBots = []"), /also_bots/],
  [table("nginx", "r", "probe = true"), /url = /],
  [table("nginx", ".htaccess"), /Only Apache/],
  [table("nginx", "/dev/stdout"), /not a file/],
  [table("nginx", "-"), /not a file/],
])("a bad table is bad input: %j", async (tables, message) => {
  expectBadInput(await site(tables).run("test"), message);
});

describe("an edit names the rules that it outdates, and a command that ends with a pass", () => {
  test.each([
    ["allow robots.txt -c ai-search", ""],
    ["block robots.txt -b ClaudeBot", 'baseline = "base.txt"'],
    ["lint robots.txt --fix --unsafe", ""],
  ])("%s", async (edit, top) => {
    const robots = `User-agent: *\nDisallow: /account/\n\n${ROBOTS}`;
    const { run } = site(table("nginx", "r.conf"), top, {
      "robots.txt": robots,
      "base.txt": robots,
    });
    await run("apply");
    const { stdout } = await run(edit);
    expect([stdout.includes("r.conf"), (await run("test")).code]).toEqual([true, 1]);
    await run(/^ *robotspec (apply.*)$/m.exec(stdout)[1]);
    expect((await run("test")).code).toBe(0);
  });

  test("and first the expectation that apply would put back", async () => {
    const wish = '[[expect]]\nbots = ["OAI-SearchBot"]\nmatching = ["/"]\naccess = "deny"\n';
    const { run, json } = site(wish + table("nginx", "r.conf"));
    await run("apply");
    expect((await json("allow robots.txt -c ai-search")).outdated).toEqual([
      { rules: [], message: expect.stringContaining("robotspec.toml:3") },
      { rules: ["r.conf"], message: expect.any(String) },
    ]);
  });

  test("but not where it changes none", async () => {
    const { run } = site(table("nginx", "r.conf"));
    await run("apply");
    expect((await run("block robots.txt -b bingbot")).stdout).not.toContain("r.conf");
  });
});

describe("apply -o", () => {
  const wish = '[[expect]]\nbots = ["ClaudeBot"]\nmatching = ["/"]\naccess = "deny"\n';

  test("leaves the rules alone, and says that they do not fit the copy", async () => {
    const { run, read } = site(wish + table("apache", ".htaccess"), "", { ".htaccess": "# own\n" });
    const { code, stdout } = await run("apply -o preview.txt");
    expect([code, read(".htaccess"), read("robots.txt")]).toEqual([1, "# own\n", ROBOTS]);
    expect([read("preview.txt"), stdout]).toEqual([
      expect.stringContaining("ClaudeBot"),
      expect.stringContaining(".htaccess is left as it is"),
    ]);
  });

  test("writes the rules of a live robots.txt once that needs no edit", async () => {
    let live = ROBOTS;
    const { url } = await serve((_, response) => response.end(live));
    const { run, read, list } = project({
      "robotspec.toml": `robots = "${url}"\n${wish}${table("nginx", "r")}`,
    });
    expect([(await run("apply -o new.txt")).code, list().includes("r")]).toEqual([1, false]);
    live = read("new.txt");
    expect([(await run("apply -o new.txt")).code, (await run("test")).code]).toEqual([0, 0]);
  });
});

test("enforce -o says that a policy declares the file", async () => {
  const { json } = site(table("nginx", "deploy/r"));
  const noticesFor = async (path) =>
    (await json(`enforce robots.txt --for nginx -o ${path}`)).notices;
  expect(await noticesFor("./deploy/r")).toEqual([
    expect.stringMatching(/toml:3.*robotspec apply/),
  ]);
  expect(await noticesFor("deploy/other")).toEqual([]);
});

test.skipIf(!TARGETS.nginx)(
  "a change of mind goes the whole way to a real nginx",
  async () => {
    const policy = (url, bots) => `robots = "site0/robots.txt"\nurl = "${url}"
    [[expect]]\nbots = ["category:ai-training"]\nmatching = ["/"]\naccess = "deny"
    [[expect]]\nbots = ["category:ai-search"]\nmatching = ["/"]\naccess = "${bots}"
    ${table("nginx", "deploy/rules.conf", "probe = true")}`;
    const place = project({
      "robotspec.toml": policy("http://127.0.0.1", "deny"),
      "site0/index.html": "home",
    });
    const [{ add }] = (await place.json("apply")).enforce;
    const server = await serveRules(
      "nginx",
      [{ add, own: "root {FOLDER}/site0;", reloads: true }],
      place,
    );
    const url = `http://127.0.0.1:${server.port}`;
    const statusFor = async (header) => (await server.ask([{ header, target: "/" }]))[0].status;
    const codes = async () => [...new Set((await failuresIn(place)).map(([code]) => code))];

    place.write("robotspec.toml", policy(url, "deny"));
    expect([await codes(), await statusFor("OAI-SearchBot")]).toEqual([[], 403]);

    place.write("robotspec.toml", policy(url, "allow"));
    expect((await place.run("ci")).code).toBe(1);
    const [again] = (await place.json("apply")).enforce;
    expect(again).toMatchObject({
      add: [],
      changes: { stopped: expect.arrayContaining(["OAI-SearchBot"]) },
    });
    expect(await codes()).toEqual(["not-enforced"]);

    server.process.kill("SIGHUP");
    await vi.waitUntil(() => /exited with code/.test(server.log()), 30_000);
    expect([(await place.run("ci")).code, await statusFor("GPTBot")]).toEqual([0, 403]);
    expect([await statusFor("OAI-SearchBot"), await statusFor(BROWSERS[0])]).toEqual([200, 200]);
  },
  180_000,
);
