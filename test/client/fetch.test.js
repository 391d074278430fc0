import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import nodeFetch from "node-fetch";
import { describe, expect, test } from "vitest";
import { createClient, RobotsError } from "../../src/entries/client.js";
import { answer, resolveAllToLoopback, serve, useProxy } from "../support/server.js";
import { failureOf, inTurn, LOCAL, RULES, redirect, siteWith } from "./support.js";

const crawler = (options) => createClient({ agent: "Bot/1.0", ...LOCAL, ...options });

async function echo(request, response) {
  const body = Buffer.concat(await request.toArray()).toString();
  response.end(JSON.stringify({ method: request.method, body, ...request.headers }));
}

describe.each([
  ["our transport", undefined],
  ["node-fetch", nodeFetch],
])("over %s", (_, fetch) => {
  test("it gives a Response, as the global fetch does", async () => {
    const page = answer(201, gzipSync("text"), { "content-encoding": "gzip", "x-key": "a" });
    const site = await siteWith({ "/old": redirect("/new"), "/new": page });
    const response = await crawler({ fetch }).fetch(`${site.url}/old#top`);
    for (const each of [response.clone(), response]) {
      expect(each).toBeInstanceOf(Response);
      expect([each.status, each.ok, each.url, each.redirected]).toEqual([
        201,
        true,
        `${site.url}/new`,
        true,
      ]);
      expect([each.headers.get("x-key"), await each.text()]).toEqual(["a", "text"]);
    }
    expect(site.requests.map(({ headers }) => headers["user-agent"])).toEqual(
      Array(3).fill("Bot/1.0"),
    );
  });

  test.each([
    [307, { method: "POST", body: "a=1", "content-type": expect.stringContaining("urlencoded") }],
    [302, { method: "GET", body: "" }],
  ])("a form that meets a %i goes on as %j", async (status, sent) => {
    const site = await siteWith({ "/form": redirect("/echo", status), "/echo": echo });
    const request = new Request(`${site.url}/form`, {
      method: "POST",
      body: new URLSearchParams("a=1"),
    });
    expect(await (await crawler({ fetch }).fetch(request)).json()).toMatchObject(sent);
  });
});

test.each([
  [204, "GET"],
  [304, "GET"],
  [999, "GET"],
  [200, "HEAD"],
  [200, "DELETE"],
])("the status %i comes back from a %s", async (status, method) => {
  const site = await siteWith({ "/": answer(status) });
  const response = await crawler().fetch(site.url, { method });
  expect([response.status, response.ok, await response.text()]).toEqual([status, status < 300, ""]);
});

test("a disallowed URL is not requested, and neither is a disallowed hop", async () => {
  const other = await siteWith({ "/robots.txt": "User-agent: Bot\nDisallow: /x" });
  const site = await siteWith({ "/in": redirect("/private"), "/out": redirect(`${other.url}/x`) });
  const client = crawler();
  for (const [path, url] of [
    ["/private", `${site.url}/private`],
    ["/in", `${site.url}/private`],
    ["/out", `${other.url}/x`],
  ]) {
    const error = await failureOf(client.fetch(site.url + path));
    expect(error).toBeInstanceOf(RobotsError);
    expect(error).toMatchObject({ code: "disallowed", url, verdict: { rule: { line: 2 } } });
  }
  expect([site.paths(), other.paths()]).toEqual([["/robots.txt", "/in", "/out"], ["/robots.txt"]]);
});

test("each hop waits for its own origin's turn, and the caller's headers stay behind", async () => {
  const other = await siteWith({
    "/robots.txt": "User-agent: *\nCrawl-delay: 0.15",
    "/a": redirect("/b"),
  });
  const site = await siteWith({ "/": redirect(`${other.url}/a`) });
  const client = crawler({ headers: { from: "me" } });
  await Promise.all([1, 2].map(() => client.fetch(site.url, { headers: { cookie: "secret" } })));
  expect(other.pages()).toHaveLength(4);
  expect(other.shortestGap()).toBeGreaterThanOrEqual(150);
  expect(site.requests.at(-1).headers).toMatchObject({ from: "me", cookie: "secret" });
  expect(other.requests.at(-1).headers.from).toBe("me");
  expect(JSON.stringify(other.requests)).not.toContain("secret");
});

test("a URL that the file closes during the wait is not requested", async () => {
  const file = (rule) =>
    answer(200, `User-agent: *\nCrawl-delay: 0.3\n${rule}`, { "cache-control": "no-cache" });
  const site = await siteWith({ "/robots.txt": file("") });
  const client = crawler({ minFreshMs: 100 });
  await client.fetch(`${site.url}/a`);
  const waiting = failureOf(client.fetch(`${site.url}/b`));
  setTimeout(() => Object.assign(site.routes, { "/robots.txt": file("Disallow: /b") }), 50);
  expect(await waiting).toMatchObject({ code: "disallowed" });
  expect(site.paths()).not.toContain("/b");
});

test.each([
  [{}, 1],
  [{ maxRequestsPerOrigin: 3 }, 3],
])("with %j, %i requests are open at once, until their bodies end", async (options, most) => {
  const counts = [];
  let open = 0;
  const slow = (_request, response) => {
    counts.push(++open);
    response.write("start", () => setTimeout(() => response.end(String(open--)), 60));
  };
  const [site, client] = [await siteWith({ "/": slow }), crawler(options)];
  await Promise.all(Array.from({ length: 6 }, () => client.fetch(site.url)));
  expect([counts.length, Math.max(...counts)]).toEqual([6, most]);
});

test.each([
  ["a small body is never read", answer(200, "text"), () => {}],
  [
    "an endless body is cancelled",
    (_request, response) => response.write("x"),
    ({ body }) => body.cancel(),
  ],
])("the origin is free at once when %s", async (_, route, use) => {
  const [site, client] = [await siteWith({ "/first": route }), crawler({ maxWaitMs: 1000 })];
  await client.fetch(`${site.url}/first`).then(use, () => {});
  expect((await client.fetch(site.url)).status).toBe(200);
});

test("a large body that is left unread gives up its turn, and can still be read", async () => {
  const site = await siteWith({ "/large": answer(200, Buffer.alloc(5_000_000)) });
  const client = crawler({ maxWaitMs: 10_000 });
  const large = await client.fetch(`${site.url}/large`);
  expect((await client.fetch(site.url)).status).toBe(200);
  expect((await large.arrayBuffer()).byteLength).toBe(5_000_000);
});

test("a Retry-After stops every request to the origin, robots.txt included", async () => {
  let time = Date.now();
  const site = await siteWith({
    "/robots.txt": answer(200, RULES, { "cache-control": "max-age=60" }),
    "/": inTurn(answer(429, "", { "retry-after": "3600" }), answer(200)),
  });
  const client = crawler({ now: () => time });
  const retryAt = time + 3_600_000;
  const [first, ...rest] = await Promise.allSettled([1, 2, 3].map(() => client.fetch(site.url)));
  expect(first.value.status).toBe(429);
  time += 120_000;
  for (const error of [
    ...rest.map(({ reason }) => reason),
    await failureOf(client.fetch(site.url)),
  ])
    expect(error).toMatchObject({
      code: "later",
      retryAt,
      message: expect.stringContaining("HTTP 429"),
    });
  expect(site.paths()).toEqual(["/robots.txt", "/"]);
  time = retryAt;
  expect((await client.fetch(site.url)).status).toBe(200);
});

test("an unreachable robots.txt means later, with the cause and the time", async () => {
  const site = await siteWith({ "/robots.txt": answer(503, "", { "retry-after": "90" }) });
  const client = crawler({ now: () => 0 });
  expect(await failureOf(client.fetch(site.url))).toMatchObject({ code: "later", retryAt: 90_000 });
  expect(await client.explain(site.url)).toMatchObject({
    reason: "unreachable",
    cause: "HTTP 503",
    retryAt: 90_000,
  });
  expect(site.paths()).toEqual(["/robots.txt"]);
});

test("redirects can be left to the caller or refused, and a loop ends", async () => {
  const [site, client] = [await siteWith({ "/": redirect("/") }), crawler()];
  expect((await client.fetch(site.url, { redirect: "manual" })).status).toBe(302);
  await expect(client.fetch(site.url, { redirect: "error" })).rejects.toThrow(/it redirects/);
  await expect(client.fetch(site.url)).rejects.toThrow(/more than 10 redirects/);
});

test.each([
  [(_request, response) => response.write("half", () => response.destroy()), "connection"],
  [(_request, response) => response.write("half"), "timeout"],
])("failure %# of a body is a TypeError that says why", async (route, code) => {
  const site = await siteWith({ "/": route });
  const reading = crawler({ pageTimeoutMs: 200 })
    .fetch(site.url)
    .then((response) => response.text());
  expect(await failureOf(reading)).toMatchObject({
    name: "TypeError",
    code,
  });
});

test("an abort ends a wait or a request with its reason, and frees the origin", async () => {
  const stop = new AbortController();
  const site = await siteWith({ "/hang": () => stop.abort("enough") });
  const client = crawler({ maxWaitMs: 1000 });
  const calls = ["/hang", "/waiting"].map((path) => failureOf(client.fetch(site.url + path, stop)));
  expect(await Promise.all(calls)).toEqual(["enough", "enough"]);
  await client.fetch(site.url);
  expect(site.paths()).toEqual(["/robots.txt", "/hang", "/"]);
});

test("a public page cannot lead to a private name, or to its robots.txt", async () => {
  resolveAllToLoopback();
  const inner = await siteWith();
  const target = inner.url.replace("127.0.0.1", "inner.test");
  // What comes through a proxy counts as public, so the proxy plays the public site.
  const proxy = await serve((request, response) =>
    (request.url.endsWith("/robots.txt") ? answer(404) : redirect(target))(request, response),
  );
  useProxy(proxy, "inner.test");
  const client = crawler();
  await expect(client.fetch("http://public.test/")).rejects.toMatchObject({ code: "private" });
  expect(inner.paths()).toEqual([]);
  expect(await client.isAllowed(target)).toBe(true);
  await expect(client.fetch("http://public.test/")).rejects.toThrow(/private address/);
  expect(inner.paths()).toEqual(["/robots.txt"]);
});

test.each([
  ["/page", {}, /absolute http\(s\) URL/],
  ["https://me:secret@a.example/", {}, /^A URL may hold no user name or password/],
  ["https://a.example/", { dispatcher: {} }, /takes no dispatcher/],
  ["https://a.example/", { body: "x" }, /GET\/HEAD/],
])("the call with %s and %j is refused", async (url, init, message) => {
  await expect(crawler({ fetch: expect.unreachable }).fetch(url, init)).rejects.toThrow(message);
});

test("the second try after a stale connection waits for its turn", async () => {
  const site = await siteWith({
    "/robots.txt": "User-agent: *\nCrawl-delay: 0.2",
    "/": inTurn(({ socket }) => socket.destroy(), answer(200)),
  });
  expect([(await crawler().fetch(site.url)).status, site.pages().length]).toEqual([200, 2]);
  expect(site.shortestGap()).toBeGreaterThanOrEqual(200);
});

test("an abort ends a body that nobody is reading, and frees the origin", async () => {
  const site = await siteWith({ "/large": answer(200, Buffer.alloc(9_000_000)) });
  const [client, stop] = [crawler({ maxWaitMs: 0 }), new AbortController()];
  const response = await client.fetch(`${site.url}/large`, stop);
  await sleep(200);
  stop.abort("enough");
  await sleep(0);
  expect((await client.fetch(site.url)).status).toBe(200);
  await expect(response.body.getReader().read()).rejects.toBe("enough");
});

test.each([
  ["robots.txt that hangs", { "/robots.txt": () => {} }, "timeout"],
  ["robots.txt that is cut", { "/robots.txt": ({ socket }) => socket.destroy() }, "connection"],
  ["page that hangs", { "/": () => {} }, "timeout"],
  ["robots.txt with a 500", { "/robots.txt": answer(500) }, undefined],
])("after a %s, later has the cause of the failure", async (_, routes, code) => {
  const site = await siteWith(routes);
  const timeoutMs = "/" in routes || code !== "timeout" ? 30_000 : 100;
  const client = crawler({ timeoutMs, pageTimeoutMs: 100, maxWaitMs: 0, now: () => 0 });
  await failureOf(client.fetch(site.url));
  for (const call of [client.fetch, (url) => client.sitemapUrls(url, {}).next()]) {
    const error = await failureOf(call(site.url));
    expect([error.code, error.cause?.code]).toEqual(["later", code]);
  }
});

test("a sitemap's stream gets past an index, though the client waits for no turn", async () => {
  const site = await siteWith({
    "/sitemap.xml": "<sitemapindex><sitemap><loc>@/inner.txt</loc></sitemap></sitemapindex>",
    "/inner.txt": "@/page",
  });
  const stream = crawler({ maxWaitMs: 0, minCrawlDelayMs: 100 }).sitemapUrls(site.url);
  expect((await stream.next()).value).toBe(`${site.url}/page`);
  expect(site.shortestGap()).toBeGreaterThanOrEqual(100);
});
