// One policy, from the wish to the live site.
import { chmodSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { createGuard } from "../../src/entries/guard.js";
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

describe("the probe", () => {
  const guard = createGuard(ROBOTS);
  const from = (request, name) => request.headers["user-agent"].includes(name);
  const page = (request, response) => response.end(request.url === "/robots.txt" ? ROBOTS : "page");
  const enforcing = (request, response) =>
    guard.middleware(request, response, () => page(request, response));
  /** Answers with this status and these headers where the test holds. */
  const but =
    (holds, status, headers = {}) =>
    (request, response) =>
      holds(request) ? response.writeHead(status, headers).end() : enforcing(request, response);
  const bannedHome = (request) => from(request, "GPTBot") && request.url === "/";
  const probed = async (handler) => {
    const server = await serve(handler);
    const place = site(table("nginx", "r", "probe = true"), `url = "${server.url}"`);
    await place.run("apply");
    return { ...place, server };
  };

  test("passes a site that follows the rules, with few requests and none twice", async () => {
    const { run, server } = await probed(enforcing);
    expect((await run("test")).code).toBe(0);
    const asked = server.requests.map(({ url, headers }) => `${url} ${headers["user-agent"]}`);
    expect(new Set(asked).size).toBe(asked.length);
    expect(asked.length).toBeLessThan(35);
  });

  test("follows a redirect that comes before the refusal", async () => {
    const { run } = await probed(but(({ url }) => url === "/", 302, { location: "/en/" }));
    expect((await run("test")).code).toBe(0);
  });

  test.each([
    ["refuses nobody", page, [["GPTBot", "OAI-SearchBot"], ["CCBot"]]],
    ["refuses everyone", but(() => true, 403, { "cache-control": "no-store" }), [[]]],
    [
      "refuses all but robots.txt",
      but(({ url }) => url !== "/robots.txt", 403, { "cache-control": "no-store" }),
      [[]],
    ],
    ["has no robots.txt", but(({ url }) => url === "/robots.txt", 404), [[]]],
    [
      "closes the denied URL to all",
      but(({ url }) => url === "/shop/", 403, { "cache-control": "no-store" }),
      [["CCBot"]],
    ],
    ["sends another status", but(bannedHome, 402, { "cache-control": "no-store" }), [["GPTBot"]]],
    ["says nothing to caches", but(bannedHome, 403), [["GPTBot"]]],
    [
      "invites caches too",
      but(bannedHome, 403, { "cache-control": ["no-store", "public"] }),
      [["GPTBot"]],
    ],
    [
      "invites a CDN",
      but(bannedHome, 403, { "cache-control": "no-store", "cdn-cache-control": "max-age=60" }),
      [["GPTBot"]],
    ],
    [
      "has other rules",
      but(bannedHome, 403, { "cache-control": "no-store", "robotspec-rules": "0" }),
      [["GPTBot"]],
    ],
    [
      "refuses a crawler its robots.txt",
      but((request) => from(request, "GPTBot"), 403, { "cache-control": "no-store" }),
      [["GPTBot"]],
    ],
    [
      "refuses an allowed URL",
      but((request) => from(request, "CCBot") && request.url === "/", 403),
      [["CCBot"]],
    ],
    [
      "refuses a welcome crawler",
      but((request) => from(request, "PerplexityBot") && request.url === "/", 404),
      [["PerplexityBot"]],
    ],
  ])("fails a site that %s", async (_, handler, wronged) => {
    expect(await failuresIn(await probed(handler))).toEqual(
      wronged.map((bots) => ["not-enforced", ...bots]),
    );
  });

  test("stops at a 429, and passes no site that cannot be asked", async () => {
    const { run, server } = await probed(but((request) => from(request, "CCBot"), 429));
    expectBadInput(await run("test"), /429/);
    expect(server.requests.filter((request) => from(request, "CCBot"))).toHaveLength(1);
    await server.close();
    expectBadInput(await run("test"), /could not be probed/);
  });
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
