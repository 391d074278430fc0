// The probe, against a site whose every answer a test can change. deployments.programs.test.js has the real servers.
import { expect, test } from "vitest";
import { testPolicy } from "../../src/entries/policy.js";
import { memoryIo } from "../support/memory-io.js";
import { serve } from "../support/server.js";
import { rulesOf } from "./support.js";

const ROBOTS = `User-agent: GPTBot\nUser-agent: OAI-SearchBot\nDisallow: /\n
User-agent: CCBot\nDisallow: /shop/\n\nUser-agent: HTTrack\nDisallow: /\n`;
const PAGES = { "/robots.txt": ROBOTS, "/": '<a href="shop/hat.html">', "/shop/hat.html": "A hat" };

const { text, id } = rulesOf("netlify", { robots: ROBOTS });
const { default: refusal } = await import(`data:text/javascript;base64,${btoa(text)}`);
const OURS = { "cache-control": "no-store", "robotspec-rules": id };

const from = (request, name) => request.headers["user-agent"].includes(name);
const serving = (pages) => (request, response) =>
  response.writeHead(request.url in pages ? 200 : 404).end(pages[request.url]);
const enforcing =
  (pages = PAGES) =>
  (request, response) => {
    const refused = refusal(new Request(`http://site.test${request.url}`, request));
    if (refused) response.writeHead(refused.status, Object.fromEntries(refused.headers)).end();
    else serving(pages)(request, response);
  };
/** Answers with this status and these headers where the test holds. */
const but =
  (holds, status, headers = {}, pages = PAGES) =>
  (request, response) =>
    holds(request)
      ? response.writeHead(status, headers).end()
      : enforcing(pages)(request, response);
const bannedHome = (request) => from(request, "GPTBot") && request.url === "/";

async function probe(handler) {
  const server = await serve(handler);
  const files = {
    "robots.txt": ROBOTS,
    "robotspec.toml": `robots = "robots.txt"\nurl = "${server.url}"
      [[enforce]]\nfor = "nginx"\noutput = "r"\nprobe = true`,
  };
  const run = async () => {
    const report = await testPolicy("robotspec.toml", { host: memoryIo(files) });
    return report.sites[0].tests.at(-1);
  };
  return { server, run };
}

test("passes a site that follows the rules, with few requests and none twice", async () => {
  const { run, server } = await probe(enforcing());
  expect(await run()).toMatchObject({ passed: true, scope: expect.stringMatching(/hat\.html$/) });
  const asked = server.requests.map(({ url, headers }) => `${url} ${headers["user-agent"]}`);
  expect(new Set(asked).size).toBe(asked.length);
  expect(asked.length).toBeLessThan(35);
});

test.each([
  [
    "a redirect of the home page",
    but(
      ({ url }) => url === "/",
      302,
      { location: "/en/" },
      { ...PAGES, "/en/": '<a href="/shop/hat.html">' },
    ),
  ],
  [
    "a link on a second page",
    enforcing({ ...PAGES, "/": '<a href="/about">', "/about": PAGES["/"] }),
  ],
  ["a base", enforcing({ ...PAGES, "/": '<base href="/shop/"><a href="hat.html">' })],
  [
    "a dead link before it",
    enforcing({ ...PAGES, "/": `<a href="/shop/gone.html">${PAGES["/"]}` }),
  ],
])("finds the denied page by way of %s", async (_, handler) => {
  const { run } = await probe(handler);
  expect(await run()).toMatchObject({ passed: true, scope: expect.stringMatching(/hat\.html$/) });
});

test("says so where it finds no denied page, and asks no other host", async () => {
  const other = await serve(serving(PAGES));
  const { run } = await probe(
    enforcing({
      "/robots.txt": `${ROBOTS}Sitemap: ${other.url}/sitemap.xml`,
      "/": `<a href="${other.url}/shop/hat.html">`,
    }),
  );
  expect(await run()).toMatchObject({
    passed: true,
    scope: expect.stringMatching(/CCBot.*no real page/),
  });
  expect(other.requests).toEqual([]);
});

test.each([
  ["refuses nobody", serving(PAGES), /not have these rules/, ["CCBot", "GPTBot", "OAI-SearchBot"]],
  ["refuses everyone", but(() => true, 403), /home page.*403/, []],
  ["has no robots.txt", but(({ url }) => url === "/robots.txt", 404), /robots\.txt.*404/, []],
  [
    "has a page for its robots.txt",
    enforcing({ ...PAGES, "/robots.txt": "<!doctype html>" }),
    /HTML/,
    [],
  ],
  [
    "closes the denied URLs to all",
    but(({ url }) => url.startsWith("/shop/"), 403),
    /No refusal/,
    ["CCBot"],
  ],
  ["sends another status", but(bannedHome, 402, OURS), /402/, ["GPTBot"]],
  ["refuses in some other way", but(bannedHome, 403), /not our refusal/, ["GPTBot"]],
  ["says nothing to caches", but(bannedHome, 403, { "robotspec-rules": id }), /cache/, ["GPTBot"]],
  [
    "invites caches too",
    but(bannedHome, 403, { ...OURS, "cache-control": ["no-store", "public"] }),
    /cache/,
    ["GPTBot"],
  ],
  [
    "invites a CDN",
    but(bannedHome, 403, { ...OURS, "cdn-cache-control": "max-age=60" }),
    /cache/,
    ["GPTBot"],
  ],
  [
    "has other rules on one server",
    but(bannedHome, 403, { ...OURS, "robotspec-rules": "0" }),
    /other rules/,
    ["GPTBot"],
  ],
  [
    "refuses a crawler its robots.txt",
    but((request) => from(request, "GPTBot") && request.url === "/robots.txt", 403),
    /robots\.txt is allowed/,
    ["GPTBot"],
  ],
  [
    "refuses an allowed URL",
    but((request) => from(request, "CCBot") && request.url === "/", 403),
    /is allowed/,
    ["CCBot"],
  ],
  [
    "sends a welcome crawler in a circle",
    but((request) => from(request, "PerplexityBot") && request.url === "/", 302, { location: "/" }),
    /is allowed/,
    ["PerplexityBot"],
  ],
  [
    "refuses a welcome crawler",
    but((request) => from(request, "PerplexityBot") && request.url === "/", 404),
    /is allowed/,
    ["PerplexityBot"],
  ],
])("fails a site that %s", async (_, handler, reason, wronged) => {
  const { failures } = await (await probe(handler)).run();
  expect(failures.map(({ code, message, bots }) => [code, message, bots.sort()])).toEqual([
    ["not-enforced", expect.stringMatching(reason), wronged],
  ]);
});

test("stops at a 429, and passes no site that cannot be asked", async () => {
  const { run, server } = await probe(but((request) => from(request, "CCBot"), 429));
  await expect(run()).rejects.toThrow(/429/);
  expect(server.requests.filter((request) => from(request, "CCBot"))).toHaveLength(1);
  await server.close();
  await expect(run()).rejects.toThrow(/could not be probed/);
});
