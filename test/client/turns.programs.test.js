import { createKeyv } from "@keyv/redis";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { hasRedis, startRedis } from "../support/redis.js";
import { DAY, HOUR, mockWeb, OPEN, PRIVATE, RULES, reply, SECOND } from "./support.js";

const GRANTED = { granted: true };
const delayed = (seconds) => mockWeb(reply(200, `${RULES}Crawl-delay: ${seconds}`));

/** Two callers with the same turns: one client twice, or two clients that have only Redis in common. */
const SETTINGS = [
  ["one client", (web, options) => Array(2).fill(web.client(options))],
  [
    "two clients on Redis",
    async (web, options) => {
      const store = createKeyv((await startRedis()).url);
      onTestFinished(() => store.disconnect());
      return [1, 2].map(() => web.client({ ...options, store, storeTimeoutMs: 5000 }));
    },
  ],
].slice(0, hasRedis ? 2 : 1);

describe.each(SETTINGS)("%s", (_, callers) => {
  /** Redis's clock runs on while the mock one stands still, so waits are compared in whole minutes. */
  const minutesToWait = async (web, client) =>
    Math.round(((await client.tryTurn(OPEN)).retryAt - web.time) / 60_000);

  test("a turn is held until it is reported", async () => {
    const [a, b] = await callers(mockWeb(), { maxRequestsPerOrigin: 2 });
    expect([await a.tryTurn(OPEN), await a.tryTurn(OPEN)]).toEqual([GRANTED, GRANTED]);
    expect((await b.tryTurn(OPEN)).granted).toBe(false);
    await a.report(OPEN);
    expect(await b.tryTurn(OPEN)).toEqual(GRANTED);
  });

  test("the whole Crawl-delay counts", async () => {
    const web = delayed(86_400);
    const [a, b] = await callers(web);
    await a.fetch(OPEN);
    expect(await minutesToWait(web, b)).toBe(24 * 60);
    await expect(b.fetch(OPEN)).rejects.toMatchObject({ code: "later" });
    expect(web.requests).toHaveLength(2);
  });

  test.each([
    ["http://a.example/", undefined, false],
    ["http://a.example:8080/", undefined, true],
    ["https://shop.a.example/", undefined, true],
    ["https://shop.a.example/", ({ hostname }) => hostname.split(".").at(-2), false],
    ["http://a.example/", ({ origin }) => origin, true],
  ])("%s, with paceBy %s, has turns and pauses of its own: %s", async (url, paceBy, isApart) => {
    const [a, b] = await callers(mockWeb(), { paceBy });
    await a.tryTurn(OPEN);
    const turn = await b.tryTurn(url);
    await turn.report?.({ status: 200 });
    await a.report(OPEN, { status: 429 });
    expect([turn.granted, (await b.tryTurn(url)).granted]).toEqual([isApart, isApart]);
  });

  test.each([
    ["http://a.example/", OPEN],
    [OPEN, "http://a.example/"],
  ])("after %s, the longer of two gaps holds for %s", async (first, second) => {
    const web = mockWeb(
      (url) => new Response(url.startsWith("http:") ? `${RULES}Crawl-delay: 600` : RULES),
    );
    const [a, b] = await callers(web);
    await (await a.fetch(first)).text();
    expect(Math.round(((await b.tryTurn(second)).retryAt - web.time) / 60_000)).toBe(10);
  });

  test("a reported Retry-After pauses the origin, and a success meanwhile does not end it", async () => {
    const web = mockWeb();
    const [a, b] = await callers(web);
    await a.report(OPEN, { status: 503, headers: { "Retry-After": "3600" } });
    await a.report(OPEN, new Response());
    expect(await minutesToWait(web, b)).toBe(60);
    expect(await b.tryTurn("https://b.example/")).toEqual(GRANTED);
  });

  test("each failure in a row is counted by all", async () => {
    const web = mockWeb();
    const [a, b] = await callers(web);
    await a.tryTurn(OPEN);
    await a.report(OPEN, { status: 429, headers: { "retry-after": "1" } });
    await b.waitForTurn(OPEN);
    await b.report(OPEN, { status: 429 });
    expect((await b.tryTurn(OPEN)).retryAt - web.time).toBe(10 * SECOND);
  });

  test("a failed robots.txt is not fetched again, and its cause is known", async () => {
    const web = mockWeb(reply(500));
    for (const client of await callers(web))
      expect(await client.explain(OPEN)).toMatchObject({
        reason: "unreachable",
        cause: "HTTP 500",
      });
    expect(web.requests).toHaveLength(1);
  });
});

test("back-off doubles from one 503 to the next, and a good answer resets it", async () => {
  const web = mockWeb();
  const client = web.client();
  const waits = [];
  for (const status of [503, 503, 429, 404, 503]) {
    expect(await client.tryTurn(OPEN)).toEqual(GRANTED);
    await client.report(OPEN, { status });
    if (status === 404) continue;
    waits.push((await client.tryTurn(OPEN)).retryAt - web.time);
    web.time += waits.at(-1);
  }
  expect(waits).toEqual([5000, 10_000, 20_000, 5000]);
});

test.each([
  ["Tue, 01 Jan 2030 02:00:00 GMT", 2 * HOUR],
  ["Tuesday, 01-Jan-30 02:00:00 GMT", 2 * HOUR],
  ["Tue Jan  1 02:00:00 2030", 2 * HOUR],
  ["1", SECOND],
  ["86400", DAY],
  ["999999999", 7 * DAY],
  ["240.75", 240_750],
  ["60, 120", 120 * SECOND],
  ["Tue, 01 Jan 2030 02:00:00 GMT, Tue, 01 Jan 2030 01:00:00 GMT", 2 * HOUR],
  ["soon", 5 * SECOND],
])("a page's Retry-After: %s holds for %i ms, in any time zone", async (value, ms) => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => vi.unstubAllEnvs());
  const web = mockWeb();
  const client = web.client();
  await client.report(OPEN, new Response(null, { status: 429, headers: { "retry-after": value } }));
  expect(await client.tryTurn(OPEN)).toEqual({ granted: false, retryAt: web.time + ms });
});

test("a Retry-After on robots.txt holds the pages back too, though an old copy answers", async () => {
  const web = mockWeb();
  const client = web.client();
  await client.isAllowed(OPEN);
  web.answer = reply(429, "", { "retry-after": "600" });
  web.time += DAY;
  await expect(client.fetch(OPEN)).rejects.toMatchObject({
    code: "later",
    retryAt: web.time + 600_000,
  });
  expect([await client.isAllowed(OPEN), web.requests.length]).toEqual([true, 2]);
});

test("an origin's pacing outlasts 11,000 others, and its place in memory", async () => {
  const web = delayed(30);
  const client = web.client({ maxMemoryBytes: 1 });
  await client.fetch(OPEN);
  for (let n = 0; n < 11_000; n++) await client.report(`https://${n}.example/`, { status: 200 });
  await client.isAllowed("https://b.example/");
  expect((await client.tryTurn(OPEN)).retryAt - web.time).toBeGreaterThanOrEqual(30 * SECOND);
});

test("callers who are too far back in line hear so at once", async () => {
  const web = delayed(40);
  const stop = new AbortController();
  const client = web.client();
  const [first, second, third] = [1, 2, 3].map(() => client.fetch(OPEN, stop));
  await expect(third).rejects.toMatchObject({ code: "later" });
  expect((await first).status).toBe(200);
  stop.abort("still waiting");
  await expect(second).rejects.toBe("still waiting");
});

test("a turn that is never reported lapses", async () => {
  const client = mockWeb().client({ pageTimeoutMs: 50 });
  await client.tryTurn(OPEN);
  await expect.poll(() => client.tryTurn(OPEN)).toEqual(GRANTED);
});

test.each([
  ["the turn's own report", (_client, turn) => turn.report({ status: 200 })],
  ["the client's", (client) => client.report(OPEN, { status: 200 })],
])("%s frees no other turn when it is late", async (_, report) => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const client = mockWeb().client();
  const late = await client.tryTurn(OPEN);
  await vi.advanceTimersByTimeAsync(30 * SECOND);
  const next = await client.tryTurn(OPEN);
  await report(client, late);
  await late.report({ status: 200 });
  expect([next.granted, (await client.tryTurn(OPEN)).granted]).toEqual([true, false]);
  await report(client, next);
  expect(await client.tryTurn(OPEN)).toEqual(GRANTED);
});

test("one report that never comes does not slow every later turn", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const client = mockWeb().client();
  await client.tryTurn(OPEN);
  for (const waitMs of [30 * SECOND, 30 * SECOND, 0, 0]) {
    await vi.advanceTimersByTimeAsync(waitMs);
    expect(await client.tryTurn(OPEN)).toEqual(GRANTED);
    await client.report(OPEN, { status: 200 });
  }
});

test.each([
  [{ status: 500 }, [1000, 2000]],
  [{ status: 520 }, [1000, 2000]],
  [{ status: 408 }, [1000, 2000]],
  [{ status: 202, headers: { "x-amzn-waf-action": "challenge" } }, [1000, 2000]],
  [{ status: 502, headers: { "retry-after": ["7", "9"] } }, [9000, 9000]],
  [{ status: 403, headers: new Map([["Retry-After", "7"]]) }, [7000, 7000]],
  [undefined, [0, 2000]],
  [{ status: 404 }, [0, 0]],
  [{ status: 200, headers: { "retry-after": "7" } }, [0, 0]],
])("two reports of %j pause the origin for %j", async (response, pauses) => {
  const web = mockWeb();
  const client = web.client();
  for (const ms of pauses) {
    await client.report(OPEN, response);
    expect(((await client.tryTurn(OPEN)).retryAt ?? web.time) - web.time).toBe(ms);
    web.time += ms;
  }
});

test("tryTurn refuses a disallowed URL, and report a response with no status", async () => {
  const client = mockWeb().client();
  await expect(client.tryTurn(PRIVATE)).rejects.toMatchObject({ code: "disallowed" });
  await expect(client.report(OPEN, { statusCode: 429 })).rejects.toThrow(/\{ status, headers \}/);
});

test("a paceBy that gives no key rejects the call", async () => {
  const client = mockWeb().client({ paceBy: ({ hostName }) => hostName });
  await expect(client.fetch(OPEN)).rejects.toThrow(/^paceBy must give text.* gave undefined/);
});
