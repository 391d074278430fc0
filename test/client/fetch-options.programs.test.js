import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:https";
import { inspect } from "node:util";
import nodeFetch from "node-fetch";
import { CookieJar } from "tough-cookie";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createClient } from "../../src/entries/client.js";
import { freePort } from "../support/programs.js";
import { tunnelsTo } from "../support/proxy.js";
import { answer, resolveAllToLoopback, serve, useProxy } from "../support/server.js";
import { certified } from "../support/tls-fronts.js";
import { failureOf, LOCAL, mockWeb, RULES, redirect, siteWith } from "./support.js";

const crawler = (options) => createClient({ agent: "Bot", ...LOCAL, ...options });
const outcomeOf = (call) =>
  call.then(
    (response) => response.text(),
    (error) => error.code ?? error.message,
  );

describe("an option of fetch", () => {
  const hash = (name, text) => `${name}-${createHash(name).update(text).digest("base64")}`;

  test.each([
    [hash("sha256", "page"), "page"],
    [`${hash("sha384", "other")} ${hash("sha384", "page")}`, "page"],
    [`${hash("sha256", "page")} ${hash("sha512", "other")}`, "unreadable"],
    [hash("md5", "page"), expect.stringContaining("integrity must hold")],
    ["", "page"],
  ])("integrity %# is checked before the call resolves", async (integrity, outcome) => {
    const { url } = await siteWith({ "/": "page" });
    expect(await outcomeOf(crawler().fetch(url, { integrity }))).toEqual(outcome);
    expect(await outcomeOf(crawler().fetch(new Request(url, { integrity })))).toEqual(outcome);
  });

  test.each([
    [undefined, "/from?q", "/"],
    ["no-referrer", undefined, undefined],
    ["origin", "/", "/"],
    ["same-origin", "/from?q", undefined],
    ["unsafe-url", "/from?q", "/from?q"],
  ])(
    "the referrer policy %s shows its own origin %s, and another %s",
    async (referrerPolicy, ...shown) => {
      const other = await siteWith();
      const site = await siteWith({ "/": redirect(other.url) });
      await crawler().fetch(site.url, { referrer: `${site.url}/from?q#top`, referrerPolicy });
      const sent = [site, other].map(({ requests }) => requests[1].headers.referer);
      expect(sent).toEqual(shown.map((path) => path && site.url + path));
    },
  );

  test.each(["default", "no-store", "reload", "no-cache", "force-cache"])(
    "the cache mode %s sends what the global fetch does",
    async (cache) => {
      const site = await siteWith();
      for (const send of [crawler().fetch, fetch]) await send(site.url, { cache });
      const [, ours, theirs] = site.requests.map(({ headers }) => [
        headers["cache-control"],
        headers.pragma,
      ]);
      expect(ours).toEqual(theirs);
    },
  );

  test("a secure referrer is kept from a plain site", async () => {
    const site = await siteWith();
    await crawler().fetch(site.url, { referrer: "https://a.example/secret" });
    expect(site.requests[1].headers.referer).toBeUndefined();
  });

  test.each([
    { cache: "only-if-cached" },
    { mode: "same-origin" },
    { referrerPolicy: "never" },
    { referrer: "/from" },
    { redirect: "no" },
    { timeoutMs: "5" },
    { proxy: "http://proxy.test" },
    { maxWaitMs: -1 },
    { maxBodyBytes: "1" },
    { minCrawlDelayMs: 0 },
    { userAgent: "Other" },
  ])("%j throws, and is no error where it is undefined", async (init) => {
    const [[name], web] = [Object.keys(init), mockWeb()];
    await expect(web.client().fetch("https://a.example/", init)).rejects.toThrow(name);
    expect(web.requests).toEqual([]);
    expect((await web.client().fetch("https://a.example/", { [name]: undefined })).ok).toBe(true);
  });

  test("an abort cancels a body that is being read", async () => {
    const [stop, cancel] = [new AbortController(), vi.fn()];
    const init = { method: "POST", body: new ReadableStream({ cancel }), signal: stop.signal };
    const call = mockWeb().client().fetch("https://a.example/", init);
    stop.abort("enough");
    await expect(call).rejects.toBe("enough");
    await vi.waitFor(() => expect(cancel).toHaveBeenCalled());
  });

  test("maxWaitMs and maxBodyBytes replace the client's, up or down", async () => {
    const { url } = await siteWith({ "/": "12345" });
    const slow = crawler({ minCrawlDelayMs: 50_000 });
    expect(await outcomeOf(slow.fetch(url))).toBe("12345");
    expect(await outcomeOf(slow.fetch(url, { maxWaitMs: 0 }))).toBe("later");
    const cut = await crawler().fetch(url, { maxBodyBytes: 4 });
    await expect(cut.text()).rejects.toMatchObject({ code: "too-large" });

    const strict = crawler({ minCrawlDelayMs: 100, maxWaitMs: 0, maxBodyBytes: 1 });
    for (const _ of [1, 2]) {
      const response = await strict.fetch(url, { maxWaitMs: 9000, maxBodyBytes: 5 });
      await strict.pageRules(response);
      expect(await response.text()).toBe("12345");
    }
  });

  test.each([
    [{ Authorization: "Bearer s3cret\nx" }, /value for Authorization/],
    [[["authorization", "s3cret\u20ac"]], /value for authorization/],
    [{ authorization: "s3cret\x01" }, /value for authorization/],
    [{ "Authorization: s3cret": "" }, /header name/],
  ])("the headers %j are refused, and not quoted", async (headers, message) => {
    const web = mockWeb();
    for (const call of [
      async () => web.client({ headers }),
      () => web.client().fetch("https://a.example/", { headers }),
      () => web.client({ headersFor: () => headers }).fetch("https://a.example/"),
    ]) {
      const error = await failureOf(call());
      expect(error.message).toMatch(message);
      expect(inspect(error)).not.toContain("s3cret");
    }
  });

  test("timeoutMs may be longer than pageTimeoutMs", async () => {
    const site = await siteWith({ "/": (_, response) => setTimeout(() => response.end("x"), 50) });
    const call = crawler({ pageTimeoutMs: 1 }).fetch(site.url, { timeoutMs: 30_000 });
    expect(await outcomeOf(call)).toBe("x");
  });
});

describe("a cookie jar", () => {
  const sets = (...lines) => ({ "set-cookie": lines });

  test.each([
    ["our transport", undefined],
    ["node-fetch", nodeFetch],
  ])("over %s serves pages and sitemaps, and never robots.txt", async (_, fetch) => {
    const expires = "Expires=Wed, 01 Jan 2200 00:00:00 GMT";
    const site = await siteWith({
      "/robots.txt": answer(200, RULES, sets("robots=1")),
      "/": answer(200, "", sets(`a=1; ${expires}`, "foreign=1; Domain=other.example", "b=2")),
    });
    const cookieJar = new CookieJar();
    await cookieJar.setCookie("old=0", site.url);
    const client = crawler({ cookieJar, fetch });
    await client.fetch(site.url);
    await client.fetch(`${site.url}/own`, { headers: { cookie: "own=1" } });
    await client.fetch(`${site.url}/none`, { credentials: "omit" });
    await client.sitemapUrls(`${site.url}/map.xml`).next();
    expect(site.requests.map(({ headers }) => headers.cookie)).toEqual([
      undefined,
      "old=0",
      "own=1; old=0; a=1; b=2",
      undefined,
      "old=0; a=1; b=2",
    ]);
  });

  test.each([
    ["GET", ["bank.test"], "strict lax none"],
    ["POST", ["www.bank.test", "bank.test"], "strict lax none"],
    ["GET", ["other.test", "bank.test"], "lax none"],
    ["GET", ["other.test", "bank.test", "bank.test"], "lax none"],
    ["GET", ["bank.test", "other.test", "bank.test"], "lax none"],
    ["POST", ["other.test", "bank.test"], "none"],
  ])("sends a %s that is led through %j the cookies %s", async (method, hosts, names) => {
    const cookieJar = new CookieJar();
    for (const name of ["strict", "lax", "none"])
      await cookieJar.setCookie(`${name}=1; SameSite=${name}; Secure`, "https://bank.test/");
    const web = mockWeb((url) => {
      const { pathname } = new URL(url);
      return pathname.endsWith(".test/")
        ? Response.redirect(`https:/${pathname}`, 307)
        : new Response();
    });
    await web.client({ cookieJar }).fetch(`https://${hosts.join("/")}/`, { method });
    const { url, headers } = web.requests.at(-1);
    expect([url, headers.cookie.match(/[a-z]+/g).join(" ")]).toEqual(["https://bank.test/", names]);
  });

  test("keeps a strict cookie from a sitemap that another site names", async () => {
    const cookieJar = new CookieJar();
    await cookieJar.setCookie("strict=1; SameSite=Strict", "https://bank.test/");
    const web = mockWeb(() => new Response("Sitemap: https://bank.test/pay"));
    await web.client({ cookieJar }).sitemapUrls("https://other.test").next();
    const { url, headers } = web.requests.at(-1);
    expect([url, headers.cookie]).toEqual(["https://bank.test/pay", undefined]);
  });

  test("gives each hop its own site's cookies", async () => {
    resolveAllToLoopback();
    const other = await siteWith();
    const site = await siteWith({ "/": redirect(other.url.replace("127.0.0.1", "other.test")) });
    const cookieJar = new CookieJar();
    await cookieJar.setCookie("first=1", site.url);
    await cookieJar.setCookie("second=1", "http://other.test");
    await crawler({ cookieJar }).fetch(site.url);
    expect(other.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, "second=1"]);
  });
});

describe("proxy and ca", () => {
  async function secureSite() {
    const { read } = await certified();
    const server = createServer({ key: read("key"), cert: read("cert") }, answer(200, RULES));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    return { server, port: server.address().port, ca: read("ca", null) };
  }

  test("a function chooses for each URL, in place of the environment", async () => {
    resolveAllToLoopback();
    const [chosen, ofEnvironment, site] = [
      await serve(answer(404)),
      await siteWith(),
      await siteWith(),
    ];
    useProxy(ofEnvironment, "*");
    const proxy = ({ hostname }) => (hostname === "far.test" ? chosen.url : undefined);
    const client = crawler({ proxy, allowPrivate: ["near.test"] });
    await client.fetch("http://far.test/a");
    useProxy(ofEnvironment);
    await client.fetch(site.url.replace("127.0.0.1", "near.test"));
    await expect(client.fetch(site.url.replace("127.0.0.1", "inner.test"))).rejects.toMatchObject({
      code: "private",
    });
    expect(chosen.requests.map(({ url }) => url)).toEqual([
      "http://far.test/robots.txt",
      "http://far.test/a",
    ]);
    expect([site.paths(), ofEnvironment.paths()]).toEqual([["/robots.txt", "/"], []]);
  });

  test("a tunnel serves only the login that opened it, which the site never sees", async () => {
    const { server, port, ca } = await secureSite();
    const { url, tunnels } = await tunnelsTo(port);
    const seen = [];
    server.on("request", ({ headers }) => seen.push(headers["proxy-authorization"]));
    let login = "a:1";
    const client = crawler({ ca, proxy: () => url.replace("//", `//${login}@`) });
    for (login of ["a:1", "b:2", "a:1"]) await outcomeOf(client.fetch("https://site.test/"));
    expect(tunnels.map(({ headers }) => atob(headers["proxy-authorization"].slice(6)))).toEqual([
      "a:1",
      "b:2",
    ]);
    expect(seen).toEqual(Array(4).fill(undefined));
  });

  test("a proxy may itself speak TLS", async () => {
    const { port, ca } = await secureSite();
    const client = crawler({ ca, proxy: `https://127.0.0.1:${port}` });
    expect(await outcomeOf(client.fetch("http://far.test/"))).toBe(RULES);
  });

  test.each(["http", "https"])(
    "a proxy that is down has the code proxy, for %s",
    async (scheme) => {
      const [{ port, ca }, down] = [await secureSite(), `127.0.0.1:${await freePort()}`];
      const up = scheme === "http" ? (await siteWith()).url : (await tunnelsTo(port)).url;
      const client = crawler({ ca, proxy: ({ pathname }) => (pathname === "/" ? down : up) });
      expect(await outcomeOf(client.fetch(`${scheme}://site.test/`))).toBe("proxy");
    },
  );

  test("one client's trust is not lent to another with its connection", async () => {
    const { port, ca } = await secureSite();
    const url = `https://127.0.0.1:${port}`;
    expect([await crawler({ ca }).isAllowed(url), await crawler().isAllowed(url)]).toEqual([
      true,
      false,
    ]);
  });

  test.each([
    [{ proxy: "socks5://me:s3cret@proxy.test" }, /^proxy names a SOCKS proxy(?!.*s3cret)/],
    [{ proxy: "" }, /^proxy is not/],
    [{ proxy: "proxy.test", fetch }, /fetch of your own/],
    [{ ca: "ca.pem" }, /^ca must hold/],
    [{ cookieJar: {} }, /^cookieJar must/],
  ])("the mistake %j throws at once", (options, message) => {
    expect(() => crawler(options)).toThrow(message);
  });

  test("a function that gives no URL rejects the call, and is no outage", async () => {
    await expect(crawler({ proxy: async () => "" }).isAllowed("http://far.test")).rejects.toThrow(
      "The result of proxy",
    );
  });
});
