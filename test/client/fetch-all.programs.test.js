import { setTimeout as sleep } from "node:timers/promises";
import { createKeyv } from "@keyv/redis";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { createClient } from "../../src/entries/client.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { answer } from "../support/server.js";
import { failureOf, LOCAL, RULES, redirect, siteWith } from "./support.js";

const crawler = (options) => createClient({ agent: "Bot", ...LOCAL, ...options });
const pagesOf = (origin, count) => Array.from({ length: count }, (_, n) => `${origin}/${n}`);
const hang = () => {};

/** A client of a mock web, in which `page` answers for all but robots.txt. */
function mockCrawler(page = () => new Response(), options = {}, robots = () => RULES) {
  const fetch = async (url) =>
    url.endsWith("/robots.txt") ? new Response(robots(url)) : page(url);
  return crawler({ fetch, ...options });
}

async function outcomesOf(pages) {
  const outcomes = [];
  for await (const { url, response, error } of pages)
    outcomes.push([url, response?.status ?? error.code ?? error.name]);
  return outcomes;
}

async function firstUrls(pages, count) {
  const urls = [];
  for await (const { url } of pages) if (urls.push(url) === count) break;
  return urls;
}

test("each URL comes back once, as it was given, with its response or its error", async () => {
  const site = await siteWith({ "/old": redirect("/new"), "/new": "text", "/gone": answer(404) });
  const cut = await siteWith({
    "/": (_, response) => response.write("x", () => response.destroy()),
  });
  const down = await siteWith({ "/robots.txt": answer(500) });
  const expected = [
    [`${site.url}/old#top`, 200],
    [`${site.url}/gone`, 404],
    [`${site.url}/gone`, 404],
    [`${site.url}/private`, "disallowed"],
    [cut.url, "connection"],
    [down.url, "later"],
    ["no URL", "TypeError"],
  ];
  const client = crawler();
  const outcomes = await outcomesOf(client.fetchAll(expected.map(([url]) => url)));
  expect(outcomes.sort()).toEqual(expected.sort());

  const { response } = (await client.fetchAll([new URL("/old", site.url)]).next()).value;
  expect((await client.evidence(response)).url).toBe(`${site.url}/new`);
  expect([(await client.pageRules(response)).noindex, await response.text()]).toEqual([
    false,
    "text",
  ]);
  expect(await outcomesOf(client.fetchAll([]))).toEqual([]);
});

test("whatever redirects there are, no URL is lost and no limit is passed", async () => {
  const chain = fc.array(fc.nat(3), { minLength: 1, maxLength: 4 });
  const limit = fc.integer({ min: 1, max: 3 });
  const crawl = async (chains, concurrency, maxRequestsPerOrigin) => {
    const inFlight = [];
    const page = async (url) => {
      const { host, pathname, search } = new URL(url);
      inFlight.push(host);
      expect(inFlight.length).toBeLessThanOrEqual(concurrency);
      expect(inFlight.filter((each) => each === host).length).toBeLessThanOrEqual(
        maxRequestsPerOrigin,
      );
      await new Promise(setImmediate);
      inFlight.splice(inFlight.indexOf(host), 1);
      return pathname === "/"
        ? new Response()
        : Response.redirect(`https://${pathname.slice(1)}${search}`);
    };
    const urls = chains.map(
      (sites, n) => `https://${sites.map((at) => `s${at}.test/`).join("")}?${n}`,
    );
    const pages = mockCrawler(page, { maxRequestsPerOrigin }).fetchAll(urls, { concurrency });
    expect((await outcomesOf(pages)).sort()).toEqual(urls.map((url) => [url, 200]).sort());
  };
  const chains = fc.array(chain, { maxLength: 20, size: "max" });
  await fc.assert(fc.asyncProperty(chains, limit, limit, crawl), { seed: 1, numRuns: 60 });
});

test("a wait for a turn holds no slot, whether for a gap, a pause or a redirect", async () => {
  const slow = await siteWith({ "/robots.txt": "User-agent: *\nCrawl-delay: 50" });
  const paused = await siteWith({ "/0": answer(429, "", { "retry-after": "50" }) });
  const gate = await siteWith({ "/0": redirect(slow.url), "/1": redirect(paused.url) });
  const quick = await siteWith();
  const urls = [slow, paused, gate, quick].flatMap(({ url }) => pagesOf(url, 5));
  const got = await firstUrls(crawler().fetchAll(urls, { concurrency: 1 }), 10);
  expect(got.sort()).toEqual([urls[0], urls[5], ...urls.slice(12)].sort());
});

test.each([
  ["its robots.txt", { "/robots.txt": hang }],
  ["a page", { "/0": hang }],
  ["a body", { "/0": (_, response) => response.write("x") }],
])("a site that hangs at %s takes one slot, and holds up no other", async (_, routes) => {
  const [stuck, quick] = [await siteWith(routes), await siteWith()];
  const urls = [...pagesOf(stuck.url, 500), ...pagesOf(quick.url, 5)];
  const client = crawler({ timeoutMs: 600_000, pageTimeoutMs: 600_000 });
  expect(await firstUrls(client.fetchAll(urls, { concurrency: 2 }), 5)).toEqual(urls.slice(500));
});

test("maxWaitMs limits the wait for one turn, and not the time in a site's queue", async () => {
  const [target, far] = [
    await siteWith(),
    await siteWith({ "/robots.txt": "User-agent: *\nCrawl-delay: 600" }),
  ];
  const gates = await Promise.all(
    Array.from({ length: 8 }, () => siteWith({ "/": redirect(target.url) })),
  );
  const urls = [...pagesOf(target.url, 8), ...gates.map(({ url }) => url), ...pagesOf(far.url, 3)];
  const outcomes = await outcomesOf(
    crawler({ minCrawlDelayMs: 40, maxWaitMs: 300 }).fetchAll(urls),
  );
  expect(outcomes.filter(([, outcome]) => outcome !== 200)).toEqual(
    urls.slice(-2).map((url) => [url, "later"]),
  );
  expect(target.pages()).toHaveLength(16);
  expect(target.shortestGap()).toBeGreaterThanOrEqual(40);
});

test("it stops fetching while the consumer is behind, and leaves the consumer free to fetch", async () => {
  const page = vi.fn(() => new Response());
  const client = mockCrawler(page, { minCrawlDelayMs: 5, maxWaitMs: 2000 });
  const pages = client.fetchAll(pagesOf("https://a.test", 50), { concurrency: 3 });
  await pages.next();
  await vi.waitFor(() => expect(page).toHaveBeenCalledTimes(4));
  await sleep(100);
  expect(page).toHaveBeenCalledTimes(4);
  expect((await client.fetch("https://a.test/own")).status).toBe(200);
  expect(await outcomesOf(pages)).toHaveLength(49);
});

test("it reads an endless input 100,000 URLs ahead at most, and closes it at a break", async () => {
  let [read, isClosed] = [0, false];
  function* endless() {
    try {
      for (;;) yield `https://a.test/${read++}`;
    } finally {
      isClosed = true;
    }
  }
  const client = mockCrawler(undefined, { minCrawlDelayMs: 50_000 });
  for await (const _ of client.fetchAll(endless())) {
    await vi.waitUntil(() => read > 100_000, 30_000);
    await sleep(50);
    break;
  }
  expect([read, isClosed]).toEqual([100_001, true]);
});

test("more sites than can be started at once all get through one that they redirect to", async () => {
  let [asked, release] = [0];
  const released = new Promise((resolve) => (release = resolve));
  const page = (url) => {
    if (url === "https://parking.test/") return released.then(() => new Response());
    asked++;
    return Response.redirect("https://parking.test/");
  };
  const urls = Array.from({ length: 10_100 }, (_, n) => `https://s${n % 50}.test/${n}`);
  const outcomes = outcomesOf(mockCrawler(page, { pageTimeoutMs: 600_000 }).fetchAll(urls));
  await vi.waitUntil(() => asked >= 10_000, 50_000);
  await sleep(50);
  expect(asked).toBe(10_000);
  release();
  expect((await outcomes).filter(([, status]) => status === 200)).toHaveLength(urls.length);
});

test("add works before the loop and inside it, and throws after it", async () => {
  const pages = mockCrawler().fetchAll([]);
  pages.add("https://a.test/");
  const urls = [];
  for await (const { url } of pages) if (urls.push(url) < 3) pages.add(`${url}x`);
  expect(urls).toEqual(["https://a.test/", "https://a.test/x", "https://a.test/xx"]);
  expect(() => pages.add("https://a.test/")).toThrow(/has ended/);
});

test("an input that throws does so after the URLs that it gave", async () => {
  async function* failing() {
    yield* pagesOf("https://a.test", 3);
    throw new Error("the database is gone");
  }
  const urls = [];
  const loop = async () => {
    for await (const { url } of mockCrawler().fetchAll(failing())) urls.push(url);
  };
  await expect(loop()).rejects.toThrow("the database is gone");
  expect(urls).toHaveLength(3);
});

test.each(["break", "abort"])(
  "a %s ends every request and frees its turn, though the input is waiting",
  async (how) => {
    const stop = new AbortController();
    let hungUp = false;
    const stuck = await siteWith({
      "/0": (_, response) => response.on("close", () => (hungUp = true)),
    });
    const quick = await siteWith();
    async function* input() {
      yield* pagesOf(stuck.url, 5);
      await vi.waitUntil(() => stuck.pages().length > 0, 10_000);
      yield quick.url;
      await new Promise(hang);
    }
    const client = crawler();
    const loop = async () => {
      for await (const _ of client.fetchAll(input(), { signal: stop.signal })) {
        if (how === "break") break;
        stop.abort("enough");
      }
    };
    expect(await failureOf(loop())).toBe(how === "break" ? null : "enough");
    expect(await client.tryTurn(stuck.url)).toEqual({ granted: true });
    await vi.waitUntil(() => hungUp, 10_000);
    expect(stuck.pages()).toHaveLength(1);
  },
);

test("a deadline ends an endless run of refused URLs", async () => {
  function* refused() {
    for (;;) yield "https://a.test/private";
  }
  const pages = mockCrawler().fetchAll(refused(), {
    signal: AbortSignal.timeout(50),
    concurrency: 1,
  });
  expect(await failureOf(outcomesOf(pages))).toMatchObject({ name: "TimeoutError" });
});

test.skipIf(!hasRedis)("two crawls that share a store share each site's turns", async () => {
  const store = createKeyv((await startRedis()).url);
  onTestFinished(() => store.disconnect());
  const sites = [await siteWith(), await siteWith()];
  const urls = sites.flatMap(({ url }) => pagesOf(url, 5));
  const crawl = () =>
    outcomesOf(
      crawler({ store, storeTimeoutMs: 5000, minCrawlDelayMs: 40 }).fetchAll(urls, {
        concurrency: 1,
      }),
    );
  for (const outcomes of await Promise.all([crawl(), crawl()]))
    expect(outcomes.sort()).toEqual(urls.map((url) => [url, 200]).sort());
  for (const site of sites) {
    expect(site.paths()).toHaveLength(11);
    expect(site.shortestGap()).toBeGreaterThanOrEqual(40);
  }
});

test.each([
  ["https://a.test/", {}, /list or an iterable of URLs, not a string/],
  [Promise.resolve([]), {}, /not a Promise/],
  [null, {}, /not null/],
  [[], { concurrency: 0 }, /concurrency must be/],
  [[], { concurency: 5 }, /no option concurency/],
])("the call with %o and %j throws at once", (urls, options, message) => {
  expect(() => mockCrawler().fetchAll(urls, options)).toThrow(message);
});
