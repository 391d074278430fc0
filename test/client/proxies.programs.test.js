// A proxy's trouble is one worker's own. It is never the site's answer, and it pauses no other worker.
import { once } from "node:events";
import { createServer } from "node:https";
import { createKeyv } from "@keyv/redis";
import Keyv from "keyv";
import { describe, expect, onTestFinished, test } from "vitest";
import { createClient } from "../../src/entries/client.js";
import { freePort } from "../support/programs.js";
import { INSTALLED_PROXIES, startProxy } from "../support/real-proxies.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { answer, serve } from "../support/server.js";
import { certified } from "../support/tls-fronts.js";
import { failureOf, LOCAL, RULES, siteWith } from "./support.js";

const crawler = (options) => createClient({ agent: "Bot", ...LOCAL, maxWaitMs: 0, ...options });
const PROXY_FAILED = { code: "later", cause: { code: "proxy" } };

/** Makes workers that share one Redis. */
async function fleet(shared) {
  const store = createKeyv((await startRedis()).url);
  onTestFinished(() => store.disconnect());
  return (options) => crawler({ store, storeTimeoutMs: 5000, ...shared, ...options });
}

async function secureSite() {
  const { read } = await certified();
  const server = createServer({ key: read("key"), cert: read("cert") }, answer(200, RULES));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `https://127.0.0.1:${server.address().port}`, ca: read("ca") };
}

describe.skipIf(!hasRedis).each(INSTALLED_PROXIES)("%s", (name) => {
  test.each([
    ["http", siteWith],
    ["https", secureSite],
  ])(
    "with a wrong password opens nothing and pauses no other worker, over %s",
    async (_, start) => {
      const [{ url, ca }, { right, wrong }] = [await start(), await startProxy(name)];
      const worker = await fleet({ ca, now: () => 1 });
      const sound = worker({ proxy: right });
      expect(await failureOf(worker({ proxy: wrong }).fetch(url))).toMatchObject(PROXY_FAILED);
      expect(await failureOf(sound.fetch(`${url}/private`))).toMatchObject({ code: "disallowed" });

      // Now that the file is in the store, it is the page that the proxy refuses.
      const broken = worker({ proxy: wrong });
      expect(await failureOf(broken.fetch(url))).toMatchObject({
        name: "TypeError",
        code: "proxy",
      });
      expect(await failureOf(broken.fetch(url))).toMatchObject(PROXY_FAILED);
      expect((await sound.fetch(url)).status).toBe(200);
    },
  );

  test("passes on a site's own 404 and 503, and the 503 pauses the fleet", async () => {
    const site = await siteWith({ "/robots.txt": answer(404), "/": answer(503) });
    const worker = await fleet({ proxy: (await startProxy(name)).right });
    expect((await worker().fetch(site.url)).status).toBe(503);
    const error = await failureOf(worker().fetch(site.url));
    expect([error.code, error.cause]).toEqual(["later", undefined]);
  });

  test("that cannot reach a site gives no Response of its own", async () => {
    const [site, store] = [await siteWith(), new Keyv()];
    await crawler({ store }).isAllowed(site.url);
    await site.close();
    const client = crawler({ store, proxy: (await startProxy(name)).right });
    expect(await failureOf(client.fetch(site.url))).toMatchObject({ code: "proxy" });
  });
});

test.skipIf(!INSTALLED_PROXIES.includes("squid"))(
  "squid's redirect to its notice is not the site's",
  async () => {
    const client = crawler({ proxy: (await startProxy("squid")).right });
    const call = client.fetch(`${(await siteWith()).url}/barred`, { redirect: "manual" });
    expect(await failureOf(call)).toMatchObject({ code: "proxy" });
  },
);

test.each([400, 401, 402, 403, 405, 451])(
  "an unmarked %i through a proxy is not taken for a missing file",
  async (status) => {
    const [site, store] = [await siteWith(), new Keyv()];
    const proxy = (await serve(answer(status))).url;
    expect(await failureOf(crawler({ store, proxy }).fetch(site.url))).toMatchObject(PROXY_FAILED);
    expect(await crawler({ store }).isAllowed(`${site.url}/private`)).toBe(false);
  },
);

describe.skipIf(!hasRedis)("in a fleet", () => {
  const cut = (_, response) => response.write("x", () => response.destroy());

  test.each([
    ["is down", async () => `127.0.0.1:${await freePort()}`],
    ["hangs", async () => (await serve(() => {})).url],
    ["cuts the body", async () => (await serve(cut)).url],
  ])("a proxy that %s holds back its own worker alone, for longer each time", async (_, start) => {
    const [site, proxy] = [await siteWith(), await start()];
    let time = Date.now();
    const worker = await fleet({ now: () => time });
    const sound = worker();
    const impatient = { proxy, timeoutMs: 100, pageTimeoutMs: 100 };
    expect(await worker(impatient).isAllowed(site.url)).toBe(false);
    expect(await sound.isAllowed(site.url)).toBe(true);

    const broken = worker(impatient);
    for (const pauseMs of [1000, 2000]) {
      await failureOf(broken.fetch(site.url).then((response) => response.text()));
      expect(await broken.tryTurn(site.url)).toEqual({ granted: false, retryAt: time + pauseMs });
      expect(await (await sound.fetch(site.url)).text()).toBe("");
      time += pauseMs;
    }
  });

  test("a worker with no proxy shares a failure, with its code", async () => {
    const [url, worker] = [(await secureSite()).url, await fleet()];
    for (const client of [worker(), worker()])
      expect(await failureOf(client.fetch(url))).toMatchObject({
        code: "later",
        cause: { code: "tls" },
      });
  });
});
