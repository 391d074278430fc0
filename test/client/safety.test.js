import { gzipSync } from "node:zlib";
import Keyv from "keyv";
import { describe, expect, test } from "vitest";
import { createClient, RobotsError } from "../../src/entries/client.js";
import { answer, resolveAllToLoopback, serveRaw } from "../support/server.js";
import { failureOf, LOCAL, RULES, redirect, siteWith } from "./support.js";

const crawler = (options) => createClient({ agent: "Bot", ...LOCAL, ...options });
const at = (site, host) => site.url.replace("127.0.0.1", host);

describe("a private address", () => {
  test.each(["127.0.0.1", "0x7f.1", "[::ffff:127.0.0.1]", "localhost", "inner.test"])(
    "is refused as %s by every call, with no connection",
    async (host) => {
      resolveAllToLoopback();
      const site = await siteWith();
      site.server.on("connection", () => site.requests.push("connection"));
      const client = createClient({ agent: "Bot" });
      const url = `${at(site, host)}/admin`;
      const { fetch, isAllowed, explain, robots, tryTurn, waitForTurn } = client;
      const list = (url) => client.sitemapUrls(url).next();
      const all = async (url) => Promise.reject((await client.fetchAll([url]).next()).value.error);
      for (const call of [fetch, all, isAllowed, explain, robots, tryTurn, waitForTurn, list]) {
        const error = await failureOf(call(url));
        expect(error).toBeInstanceOf(RobotsError);
        expect(error).toMatchObject({ code: "private", url: new URL(url).href });
      }
      expect(site.requests).toEqual([]);
    },
  );

  test("is refused though another client has its file stored and a connection open", async () => {
    resolveAllToLoopback();
    const [site, store] = [await siteWith(), new Keyv()];
    const url = at(site, "inner.test");
    await (await crawler({ store }).fetch(url)).text();
    await expect(createClient({ agent: "Bot", store }).fetch(url)).rejects.toMatchObject({
      code: "private",
    });
    expect(site.paths()).toEqual(["/robots.txt", "/"]);
  });

  test.each([
    ["127.0.0.0/8", "inner.test", 200],
    ["127.0.0.1", "localhost", 200],
    ["Inner.test", "inner.test", 200],
    ["inner.test:PORT", "inner.test", 200],
    ["inner.test:1", "inner.test", "private"],
    ["inner.test", "sub.inner.test", "private"],
    ["inner.test", "127.0.0.1", "private"],
    ["127.0.1.0/24", "inner.test", "private"],
    ["::1", "127.0.0.1", "private"],
  ])("listed as %s and asked for as %s gives %s", async (entry, host, outcome) => {
    resolveAllToLoopback();
    const site = await siteWith();
    const client = crawler({ allowPrivate: [entry.replace("PORT", new URL(site.url).port)] });
    const answered = await client.fetch(at(site, host)).catch((error) => error);
    expect(answered.status ?? answered.code).toBe(outcome);
  });

  test("that is listed cannot lead to one that is not", async () => {
    const inner = await siteWith();
    const site = await siteWith({
      "/": redirect(inner.url),
      "/robots.txt": `Sitemap: ${inner.url}/map`,
    });
    const client = crawler({ allowPrivate: [new URL(site.url).host] });
    await expect(client.fetch(site.url)).rejects.toMatchObject({
      code: "private",
      url: `${inner.url}/`,
    });
    expect((await client.sitemapUrls(site.url).next()).done).toBe(true);
    expect(inner.requests).toEqual([]);
  });
});

describe("credentials", () => {
  const headers = { authorization: "secret", "x-key": "secret", from: "me", accept: "text/html" };

  test("reach no origin that a redirect or a sitemap names", async () => {
    const [moved, maps, files] = [await siteWith(), await siteWith(), await siteWith()];
    const site = await siteWith({
      "/": redirect(moved.url, 307),
      "/robots.txt": redirect(`${files.url}/r`),
    });
    files.routes["/r"] = `Sitemap: ${maps.url}/map`;
    const client = crawler({ headers });
    await client.fetch(site.url, {
      method: "POST",
      body: "{}",
      headers: { "content-type": "a/b" },
    });
    await client.sitemapUrls(site.url).next();
    const abroad = [moved, maps, files].flatMap(({ requests }) => requests);
    expect(abroad.map(({ headers }) => [headers.from, headers.accept])).toEqual(
      Array(5).fill(["me", "text/html"]),
    );
    expect(JSON.stringify(abroad)).not.toContain("secret");
    expect(moved.requests[1].headers["content-type"]).toBe("a/b");
    expect(site.requests.map(({ headers }) => headers.authorization)).toEqual(["secret", "secret"]);
  });

  test("bring an origin's true file once it is named, to this client and its fleet", async () => {
    const locked = await siteWith({
      "/robots.txt": (request, response) =>
        (request.headers.authorization ? answer(200, RULES) : answer(401))(request, response),
    });
    const [site, store] = [await siteWith({ "/": redirect(locked.url) }), new Keyv()];
    const client = crawler({ headers, store });
    await client.fetch(site.url);
    for (const each of [crawler({ headers, store }), client])
      expect(await each.isAllowed(`${locked.url}/private`)).toBe(false);
  });

  test("from headersFor go with their one request", async () => {
    const other = await siteWith();
    const site = await siteWith({ "/a": redirect("/b"), "/b": redirect(other.url) });
    const headersFor = async ({ url, method }) =>
      url.endsWith("/b") ? undefined : { sign: `${method} ${url}` };
    const client = crawler({ headersFor });
    await client.fetch(`${site.url}/a`, { method: "POST" });
    await client.sitemapUrls(`${site.url}/map.xml`).next();
    expect([...site.requests, ...other.requests].map(({ headers }) => headers.sign)).toEqual([
      `GET ${site.url}/robots.txt`,
      `POST ${site.url}/a`,
      undefined,
      `GET ${site.url}/map.xml`,
      `GET ${other.url}/robots.txt`,
      `GET ${other.url}/`,
    ]);
  });

  test("a headersFor that throws rejects the call, and is no outage", async () => {
    const site = await siteWith();
    const headersFor = ({ url }) => (url.endsWith("/bad") ? Promise.reject("no key") : {});
    const client = crawler({ headersFor, maxWaitMs: 0 });
    await expect(client.fetch(`${site.url}/bad`)).rejects.toBe("no key");
    expect((await client.fetch(site.url)).status).toBe(200);
  });
});

test.each([
  [undefined, 101, "too-large"],
  [2 ** 20, 1, 2 ** 20],
  [2 ** 20 - 1, 1, "too-large"],
])("with maxBodyBytes %s, a gzip body of %i MiB gives %s", async (maxBodyBytes, size, outcome) => {
  const packed = Buffer.concat(Array(size).fill(gzipSync(Buffer.alloc(2 ** 20))));
  const site = await siteWith({ "/": answer(200, packed, { "content-encoding": "gzip" }) });
  const response = await crawler({ maxBodyBytes }).fetch(site.url);
  const read = await response.arrayBuffer().catch((error) => error);
  expect(read.byteLength ?? read.code).toBe(outcome);
});

test.each([
  ["a reset", ({ socket }) => socket.destroy(), "connection", "later"],
  [
    "a cut body",
    (_, response) => response.write("x", () => response.destroy()),
    "connection",
    "later",
  ],
  ["silence", () => {}, "timeout", "later"],
  ["a 502", answer(502), undefined, "later"],
  ["a loop", redirect("/bad"), "redirect", undefined],
  ["damaged gzip", answer(200, "text", { "content-encoding": "gzip" }), "unreadable", "later"],
])("%s has its code, and pauses the origin if it shows distress", async (_, route, ...codes) => {
  const site = await siteWith({ "/bad": route });
  const client = crawler({ pageTimeoutMs: 500, maxWaitMs: 0 });
  const codeAt = async (path) =>
    (await failureOf(client.fetch(site.url + path).then((response) => response.text())))?.code;
  expect([await codeAt("/bad"), await codeAt("/")]).toEqual(codes);
});

test("a server that speaks no TLS has the code tls", async () => {
  const url = (await serveRaw("HTTP/1.1 400 No\r\n\r\n")).url.replace("http", "https");
  const store = new Keyv();
  await crawler({ store, fetch: async () => new Response(RULES) }).isAllowed(url);
  await expect(crawler({ store }).fetch(url)).rejects.toMatchObject({
    name: "TypeError",
    code: "tls",
  });
});
