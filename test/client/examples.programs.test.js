import { spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { verify } from "web-bot-auth";
import { verifierFromJWK } from "web-bot-auth/crypto";
import { CHROMIUM } from "../support/chromium.js";
import { project, ROOT } from "../support/cli.js";
import { mayUse } from "../support/programs.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { answer } from "../support/server.js";
import { inTurn, redirect, siteWith } from "./support.js";

const ROBOTS = "User-agent: ExampleBot\nDisallow: /private\nCrawl-delay: 0.1";
const links = (...targets) => targets.map((target) => `<a href="${target}"></a>`).join("");
const busyOnce = () =>
  inTurn(answer(429, "", { "retry-after": "1" }), answer(200, "", { "content-type": "text/html" }));
const hasChromium = mayUse("chromium", CHROMIUM !== undefined);
/** The lines that a recipe printed, sorted and with no origins. */
const linesOf = (stdout, kept = /^.+/gm) =>
  stdout
    .replace(/http:\/\/[^/]+/g, "")
    .match(kept)
    .sort();
const pathsOfPages = (site) =>
  site
    .pages()
    .map(({ path }) => path)
    .filter((path) => path !== "/favicon.ico")
    .sort()
    .join(" ");
const run = (example, args, { env, files } = {}) =>
  project(files).exec(process.execPath, [join(ROOT, "examples", example), ...args], {
    env: { ALLOW_PRIVATE: "127.0.0.1", ...env },
  });

test("the example crawler keeps to its sites, and to all that each asks", async () => {
  const elsewhere = await siteWith();
  const site = await siteWith({
    "/robots.txt": ROBOTS,
    "/sitemap.xml": "@/listed\n@/private/listed",
    "/": links("/about#team", "/about", "/private/a", "/moved", elsewhere.url),
    "/about": `<meta name="robots" content="none, noai">${links("/unfollowed")}`,
    "/listed": busyOnce(),
    "/moved": redirect("/private/b"),
  });
  const second = await siteWith({ "/sitemap.xml": "@/2", "/1": links("/2") });
  const { code, stdout, stderr } = await run("crawler.js", [site.url, `${second.url}/1`], {
    env: hasRedis ? { REDIS_URL: (await startRedis()).url } : {},
  });

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(linesOf(stdout)).toEqual([
    "200  /",
    "200  /1",
    "200  /2",
    "200  /about  do not index  do not train on it",
    "200  /listed",
    "skip /moved: robots.txt disallows /private/b (line 2).",
    "skip /private/a: robots.txt disallows /private/a (line 2).",
  ]);
  expect(site.paths().sort().join(" ")).toBe(
    "/ /about /listed /listed /moved /robots.txt /sitemap.xml",
  );
  expect(site.shortestGap()).toBeGreaterThanOrEqual(500);
  expect(second.paths().sort().join(" ")).toBe("/1 /2 /robots.txt /sitemap.xml");
  expect(elsewhere.requests).toEqual([]);
});

test.skipIf(!hasRedis)(
  "the fleet loses no page and keeps every gap, though a worker is killed",
  async () => {
    const env = { ALLOW_PRIVATE: "127.0.0.1", REDIS_URL: (await startRedis()).url };
    let others;
    // The first worker dies in the middle of this request, with its job and its turn.
    const killWorker = () => {
      first.kill("SIGKILL");
      others = Promise.all([1, 2].map(() => run("fleet.js", [], { env })));
    };
    const routes = () => ({
      "/robots.txt": ROBOTS,
      "/": links("/a", "/a#top", "/busy", "/moved", "/private/a"),
      "/busy": busyOnce(),
      "/moved": redirect("/private/b"),
    });
    const killer = await siteWith({
      ...routes(),
      "/a": inTurn(killWorker, answer(200, links("/b"))),
    });
    const calm = await siteWith(routes());
    const first = spawn(process.execPath, [join(ROOT, "examples/fleet.js"), killer.url, calm.url], {
      env,
      stdio: "ignore",
    });
    onTestFinished(() => void first.kill("SIGKILL"));
    expect(await once(first, "exit")).toEqual([null, "SIGKILL"]);

    expect(await others).toMatchObject(Array(2).fill({ code: 0, stderr: "" }));
    const pathsOf = (site) => [...new Set(site.paths())].sort().join(" ");
    expect([killer, calm].map(pathsOf)).toEqual([
      "/ /a /b /busy /moved /robots.txt",
      "/ /a /busy /moved /robots.txt",
    ]);
    for (const site of [killer, calm]) {
      const timesOf = (path) => site.paths().filter((each) => each === path).length;
      expect([timesOf("/robots.txt"), timesOf("/busy") >= 2]).toEqual([1, true]);
      expect(site.shortestGap()).toBeGreaterThanOrEqual(500);
    }
  },
);

test("the Crawlee recipe outlasts a 503 on robots.txt and a 429, and makes no request it should not", async () => {
  const site = await siteWith({
    "/robots.txt": inTurn(answer(503), answer(200, ROBOTS)),
    "/": `<title>Home</title>${links("/busy", "/private/a", "/moved")}`,
    "/busy": busyOnce(),
    "/moved": redirect("/private/b"),
  });
  const { code, stdout, stderr } = await run("crawlee.js", [site.url]);
  expect(code).toBe(0);
  expect(linesOf(stdout, /^(?:page|skip) .*/gm)).toEqual([
    "page / Home",
    "page /busy ",
    "skip /private/a: disallowed",
    "skip /private/b: disallowed",
  ]);
  expect([stdout, stderr]).toEqual([
    expect.stringContaining('"requestsFailed":0'),
    expect.not.stringContaining("disallows"),
  ]);
  expect(site.paths().sort().join(" ")).toBe("/ /busy /busy /moved /robots.txt /robots.txt");
  expect(site.shortestGap()).toBeGreaterThanOrEqual(100);
  expect(site.requests.map(({ headers }) => headers["user-agent"])).toEqual(
    Array(6).fill("ExampleBot/1.0"),
  );
});

test("the Web Bot Auth recipe signs each request for the origin that gets it", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const other = await siteWith();
  const site = await siteWith({ "/": redirect(other.url) });
  const files = { key: JSON.stringify(privateKey.export({ format: "jwk" })) };
  expect((await run("web-bot-auth.js", [site.url, "key"], { files })).code).toBe(0);
  const verifier = await verifierFromJWK(publicKey.export({ format: "jwk" }));
  const isValidAt = (origin, { url, headers }) =>
    verify(new Request(origin + url, { headers }), verifier).then(
      () => true,
      () => false,
    );
  const checks = [site, other].flatMap(({ url, requests }) =>
    requests.map((each) => isValidAt(url, each)),
  );
  expect(await Promise.all(checks)).toEqual([true, true, true, true]);
  expect(await isValidAt(other.url, site.requests[1])).toBe(false);
});

test.skipIf(!hasChromium)(
  "the Playwright recipe stops a redirect into a disallowed page, and paces only pages",
  async () => {
    const images = ["1.png", "2.png", "3.png", "/private/4.png", "/moved.png"].map(
      (src) => `<img src="${src}">`,
    );
    const html = `<title>Shop</title><meta name="robots" content="noindex">${images.join("")}`;
    const site = await siteWith({
      // A second page would be too far away to wait for, and so would a paced image.
      "/robots.txt": "User-agent: *\nDisallow: /private\nCrawl-delay: 600",
      "/shop/": answer(200, gzipSync(html), {
        "content-type": "text/html",
        "content-encoding": "gzip",
      }),
      "/moved.png": redirect("/private/5.png"),
    });
    const gate = await siteWith({
      "/in": redirect(`${site.url}/shop/`),
      "/out": redirect("/private/a"),
    });
    const urls = [`${gate.url}/out`, `${gate.url}/in`, `${site.url}/next`];
    const { stdout } = await run("playwright.js", urls, { env: { CHROMIUM_PATH: CHROMIUM } });
    expect(linesOf(stdout)).toEqual([
      "page /shop/ Shop (do not index)",
      "skip /next: later",
      "skip /private/4.png: disallowed",
      "skip /private/5.png: disallowed",
      "skip /private/a: disallowed",
    ]);
    expect(pathsOfPages(site)).toBe("/moved.png /shop/ /shop/1.png /shop/2.png /shop/3.png");
    expect(pathsOfPages(gate)).toBe("/in /out");
  },
);

test.skipIf(!hasChromium)(
  "the Playwright recipe keeps every cookie, and each redirect's true URL",
  async () => {
    const page = (html, headers) => answer(200, html, { "content-type": "text/html", ...headers });
    const site = await siteWith({
      "/": answer(302, "", { location: "/shop/", "set-cookie": "hop=1; Path=/" }),
      "/shop/": page(
        '<iframe src="/old-frame"></iframe><link rel="stylesheet" href="/old.css"><p>x',
        { "set-cookie": ["a=1; Path=/", "b=2; Path=/"] },
      ),
      "/old-frame": redirect("/frame/"),
      "/frame/": page('<img src="in-frame.png">'),
      "/old.css": redirect("/css/new.css"),
      "/css/new.css": answer(200, '@import "more.css";', { "content-type": "text/css" }),
    });
    await run("playwright.js", [site.url], { env: { CHROMIUM_PATH: CHROMIUM } });
    expect(pathsOfPages(site)).toBe(
      "/ /css/more.css /css/new.css /frame/ /frame/in-frame.png /old-frame /old.css /shop/",
    );
    const { cookie } = site.requests.find(({ url }) => url === "/frame/").headers;
    expect(cookie.split("; ").sort()).toEqual(["a=1", "b=2", "hop=1"]);
  },
);

test.skipIf(!hasChromium)(
  "Crawlee's browser stops at a redirect into a disallowed page, and fails no URL",
  async () => {
    const site = await siteWith({
      "/robots.txt": inTurn(answer(503), answer(200, ROBOTS)),
      "/": `<title>Home</title>${links("/busy", "/private/a", "/moved")}`,
      "/busy": inTurn(
        answer(429, "wait", { "retry-after": "1" }),
        answer(200, "<title>Busy</title>", { "content-type": "text/html" }),
      ),
      "/moved": redirect("/private/b"),
    });
    const { code, stdout } = await run("crawlee-playwright.js", [site.url], {
      env: { CHROMIUM_PATH: CHROMIUM },
    });
    expect([code, stdout]).toEqual([0, expect.stringContaining('"requestsFailed":0')]);
    expect(linesOf(stdout, /^(?:page .*|skip .*disallowed)/gm)).toEqual([
      "page / Home",
      "page /busy Busy",
      "skip /private/a: disallowed",
      "skip /private/b: disallowed",
    ]);
    expect(pathsOfPages(site)).toBe("/ /busy /busy /moved");
    expect(new Set(site.requests.map(({ headers }) => headers["user-agent"]))).toEqual(
      new Set(["ExampleBot/1.0"]),
    );
  },
);

test("the WARC recipe follows redirects within the archive, and keeps only what is known to be open", async () => {
  const record = ([url, status, body = "", header = "Server: x"]) => {
    const http = `HTTP/1.1 ${status} X\r\n${header}\r\n\r\n${body}`;
    return `WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://${url}\r\nContent-Type: application/http; msgtype=response\r\nContent-Length: ${http.length}\r\n\r\n${http}\r\n\r\n`;
  };
  const archive = [
    ["cdn.test/rules", 200, `${ROBOTS}\nContent-Signal: /paid ai-train=no`],
    ["a.test/open", 200],
    ["a.test/private", 200],
    ["a.test/paid", 200],
    ["a.test/tag", 200, '<meta name="robots" content="noai">'],
    ["a.test/header", 200, "", "Content-Signal: ai-train=no\r\nContent-Signal: search=yes"],
    ["a.test/robots.txt", 301, "", "Location: https://cdn.test/rules"],
    ["b.test/robots.txt", 301, "", "Location: /lost"],
    ["b.test/", 200],
    ["c.test/robots.txt", 404],
    ["c.test/", 200],
    ["d.test/", 200],
  ];
  const files = { "a.warc": archive.map(record).join("") };
  const { stdout, stderr } = await run("warc.js", ["a.warc"], { files });
  expect(stderr).toBe("");
  expect(stdout.match(/^keep .*/gm)).toEqual(["keep https://a.test/open", "keep https://c.test/"]);
  expect(stdout.match(/^drop /gm)).toHaveLength(6);
});
