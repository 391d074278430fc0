import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { mockWeb, OPEN, reply } from "./support.js";

beforeEach(() => vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"], now: 0 }));
afterEach(() => vi.useRealTimers());

async function pacedClient(crawlDelay, options) {
  const web = mockWeb(reply(200, `User-agent: *\nCrawl-delay: ${crawlDelay}`));
  const client = web.client({ now: undefined, ...options });
  await Promise.all([client.robots(OPEN), client.robots("https://b.example/")]);
  return client;
}

/** When each wait ends, or why it failed. */
async function timesOf(waits) {
  const times = waits.map((wait) => wait.then(Date.now, (why) => `${why} at ${Date.now()}`));
  await vi.runAllTimersAsync();
  return Promise.all(times);
}

test.each([
  ["1.5", {}, [0, 1500, 3000]],
  ["none", {}, [0, 0, 0]],
  ["none", { minCrawlDelayMs: undefined }, [0, 500, 1000]],
  ["86400", {}, [0, 86_400_000, 172_800_000]],
  ["10", { maxCrawlDelayMs: 2000 }, [0, 2000, 4000]],
  ["none", { minCrawlDelayMs: 300 }, [0, 300, 600]],
])("Crawl-delay: %s with %j gives turns at %j", async (crawlDelay, options, times) => {
  const client = await pacedClient(crawlDelay, options);
  expect(await timesOf(times.map(() => client.waitForTurn(OPEN)))).toEqual(times);
});

test("origins do not wait for each other", async () => {
  const client = await pacedClient(1);
  const urls = [OPEN, OPEN, "https://b.example/"];
  expect(await timesOf(urls.map(client.waitForTurn))).toEqual([0, 1000, 0]);
});

test("time spent elsewhere counts towards the delay", async () => {
  const client = await pacedClient(1);
  await client.waitForTurn(OPEN);
  await vi.advanceTimersByTimeAsync(700);
  expect(await timesOf([client.waitForTurn(OPEN)])).toEqual([1000]);
});

test("a Retry-After is waited out in full, though the clock rounds down", async () => {
  const client = await pacedClient("none");
  await client.report(OPEN, { status: 429, headers: { "retry-after": "2" } });
  const [time] = await timesOf([client.waitForTurn(OPEN)]);
  expect(time).toBeGreaterThan(2000);
  expect(time).toBeLessThan(2010);
});

test("an abort ends a wait at once, and gives its turn away", async () => {
  const client = await pacedClient(1);
  const stop = new AbortController();
  setTimeout(() => stop.abort("stopped"), 400);
  const waits = [{}, stop, {}, stop, {}].map((options) => client.waitForTurn(OPEN, options));
  expect(await timesOf(waits)).toEqual([0, "stopped at 400", 1000, "stopped at 400", 2000]);
});

test("an aborted wait leaves no timer to keep the process alive", async () => {
  const client = await pacedClient(30);
  const stop = new AbortController();
  await client.waitForTurn(OPEN);
  const wait = client.waitForTurn(OPEN, stop).catch((why) => why);
  await vi.advanceTimersByTimeAsync(1);
  stop.abort("stopped");
  expect(await wait).toBe("stopped");
  await vi.advanceTimersByTimeAsync(0);
  expect(vi.getTimerCount()).toBe(0);
});
