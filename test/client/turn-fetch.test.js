import { CookieJar } from "tough-cookie";
import { expect, test, vi } from "vitest";
import { createClient } from "../../src/entries/client.js";
import { answer } from "../support/server.js";
import { failureOf, LOCAL, mockWeb, OPEN, redirect, siteWith } from "./support.js";

const crawler = (options) => createClient({ agent: "Bot", ...LOCAL, maxWaitMs: 0, ...options });
const GRANTED = { granted: true };

test("it makes one request through the client, which ends the turn", async () => {
  const site = await siteWith({ "/": answer(200, "text", { "set-cookie": "a=1" }) });
  const client = crawler({ cookieJar: new CookieJar(), headers: { from: "me" } });
  const turn = await client.tryTurn(site.url);
  const response = await turn.fetch({ method: "POST", body: "x" });
  expect([await response.text(), (await client.evidence(response)).verdict.allowed]).toEqual([
    "text",
    true,
  ]);
  await expect(turn.fetch()).rejects.toThrow(/turn is over/);

  const tooLarge = await (await client.tryTurn(site.url)).fetch({ maxBodyBytes: 2 });
  expect(await failureOf(tooLarge.text())).toMatchObject({ code: "too-large" });
  expect(site.requests.at(-1).headers).toMatchObject({
    "user-agent": "Bot",
    from: "me",
    cookie: "a=1",
  });
});

test("it needs no second turn, gives a redirect back, and starts the gap", async () => {
  const site = await siteWith({
    "/robots.txt": "User-agent: *\nCrawl-delay: 600",
    "/": redirect("/next"),
  });
  const client = crawler();
  const { status, headers } = await (await client.tryTurn(site.url)).fetch();
  expect([status, headers.get("location"), site.paths()]).toEqual([
    302,
    "/next",
    ["/robots.txt", "/"],
  ]);
  expect((await client.tryTurn(site.url)).retryAt).toBeGreaterThan(Date.now() + 500_000);
});

test("its answer pauses the origin, and a report after it changes nothing", async () => {
  const site = await siteWith({ "/": answer(429, "", { "retry-after": "7" }) });
  const client = crawler({ now: () => 0 });
  const turn = await client.tryTurn(site.url);
  await turn.fetch();
  await turn.report({ status: 429, headers: { "retry-after": "99" } });
  expect(await client.tryTurn(site.url)).toEqual({ granted: false, retryAt: 7000 });
});

test.each([{ redirect: "follow" }, { body: "x" }, { signal: AbortSignal.abort() }])(
  "a call that %o stops sends nothing, and frees the turn",
  async (init) => {
    const web = mockWeb();
    const client = web.client();
    await expect((await client.tryTurn(OPEN)).fetch(init)).rejects.toThrow();
    expect([await client.tryTurn(OPEN), web.requests.length]).toEqual([GRANTED, 1]);
  },
);

test("a turn that has expired, or whose origin has been paused, sends nothing out of turn", async () => {
  const web = mockWeb();
  const client = web.client({ maxWaitMs: 0, pageTimeoutMs: 200 });
  const expired = await client.tryTurn(OPEN);
  const next = await vi.waitUntil(async () => {
    const turn = await client.tryTurn(OPEN);
    return turn.granted && turn;
  }, 10_000);
  expect(await failureOf(expired.fetch())).toMatchObject({ code: "later" });
  await client.report("http://a.example/", { status: 429 });
  expect(await failureOf(next.fetch())).toMatchObject({ code: "later" });
  expect(web.requests).toHaveLength(1);
});
