import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import KeyvRedis, { createKeyv } from "@keyv/redis";
import Keyv from "keyv";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createClient } from "../../src/entries/client.js";
import { mayUse } from "../support/programs.js";
import { hasRedis, startCluster, startRedis } from "../support/redis.js";
import { answer, serve } from "../support/server.js";
import { inTurn, LOCAL, mockWeb, RULES, redirect, reply, SECOND, siteWith } from "./support.js";

const FILE = "User-agent: A\nDisallow: /a\n\nUser-agent: B\nDisallow: /b\n";

const hasKeyv6 = mayUse(
  "Keyv 6 (npm ci --prefix test/client/keyv6)",
  existsSync(new URL("keyv6/node_modules", import.meta.url)),
);
const MAJORS = [
  [5, "@keyv/redis"],
  [6, "./keyv6/index.js"],
].slice(0, hasKeyv6 ? 2 : 1);

/** Starts a crawler process, and gives the function that asks it about a URL. */
function crawler(agent, redis, adapter = "@keyv/redis") {
  const child = fork(new URL("fleet-member.js", import.meta.url), [agent, redis.url, adapter]);
  const exited = once(child, "exit").then(([code]) => [`exited with ${code}`]);
  onTestFinished(() => child.kill());
  const call = async (message) => {
    child.send({ skipMs: 0, ...message });
    return (await Promise.race([once(child, "message"), exited]))[0];
  };
  const ask = (url, skipMs = 0) => call({ url, skipMs });
  return Object.assign(ask, {
    fetchAll: (urls) => call({ urls }),
    kill: () => child.kill("SIGKILL"),
  });
}

const DELAY_MS = 50;
const PATHS = ["/a", "/moved", "/private", "/b"];

/** Sites that ask for a Crawl-delay, redirect to what they disallow, and answer 429 once. */
function strictSites(count) {
  const routes = () => ({
    "/robots.txt": `${RULES}Crawl-delay: ${DELAY_MS / 1000}`,
    "/moved": redirect("/private/moved"),
    "/a": inTurn(answer(429, "", { "retry-after": "1" }), answer(200)),
  });
  return Promise.all(Array.from({ length: count }, () => siteWith(routes())));
}

const urlsOf = (sites) => sites.flatMap((site) => PATHS.map((path) => site.url + path));

/** What the site itself saw. */
function expectPolite(site) {
  const pages = site.pages();
  const refused = pages.findIndex(({ path }) => path === "/a");
  expect(site.paths().filter((path) => /private|robots/.test(path))).toEqual(["/robots.txt"]);
  expect(site.shortestGap()).toBeGreaterThanOrEqual(DELAY_MS);
  expect(pages[refused + 1].at - pages[refused].at).toBeGreaterThanOrEqual(SECOND);
}

describe.skipIf(!hasRedis)("with redis-server", () => {
  test("two processes share one fetch", async () => {
    const [redis, site] = [await startRedis(), await serve(answer(200, FILE))];
    const [a, b] = [crawler("A", redis), crawler("B", redis)];
    expect([await a(`${site.url}/a`), await a(`${site.url}/b`)]).toEqual([false, true]);
    expect([await b(`${site.url}/a`), await b(`${site.url}/b`)]).toEqual([true, false]);
    expect(site.requests).toHaveLength(1);
  });

  test("four processes are as polite as one", async () => {
    const [redis, sites] = [await startRedis(), await strictSites(5)];
    const workers = [1, 2, 3, 4].map(() => crawler("Bot", redis));
    const reports = await Promise.all(workers.map((worker) => worker.fetchAll(urlsOf(sites))));
    expect(reports.map(({ storeErrors }) => storeErrors)).toEqual([0, 0, 0, 0]);
    expect(new Set(reports.flatMap(({ results }) => results))).toEqual(
      new Set([200, 429, "disallowed"]),
    );
    for (const site of sites) {
      expectPolite(site);
      expect(site.pages()).toHaveLength(4 * 3);
    }
  });

  test("a worker that is killed in the middle of a request holds nothing for long", async () => {
    const [redis, sites] = [await startRedis(), await strictSites(5)];
    const [doomed, ...others] = [1, 2, 3, 4].map(() => crawler("Bot", redis));
    sites[0].routes["/last"] = () => doomed.kill();
    const dying = doomed.fetchAll([...urlsOf(sites), `${sites[0].url}/last`]);
    const reports = await Promise.all(others.map((worker) => worker.fetchAll(urlsOf(sites))));
    expect(await dying).toMatch(/exited/);
    expect((await others[0].fetchAll([sites[0].url])).results).toEqual([200]);
    for (const result of reports.flatMap(({ results }) => results))
      expect([200, 429, "disallowed"]).toContain(result);
    for (const site of sites) expectPolite(site);
  });

  test.each(["stop", "freeze"])(
    "after a %s of Redis, a worker paces itself and says so",
    async (fault) => {
      const [redis, sites] = [await startRedis(), await strictSites(2)];
      const worker = crawler("Bot", redis);
      await worker(sites[0].url);
      await redis[fault]();
      const { results, storeErrors } = await worker.fetchAll(urlsOf(sites));
      expect(results).toEqual([1, 2].flatMap(() => [429, "disallowed", "disallowed", 200]));
      expect(storeErrors).toBeGreaterThan(0);
      for (const site of sites) expectPolite(site);
    },
  );

  test("a worker with a long queue lets another have a turn", async () => {
    const store = createKeyv((await startRedis()).url);
    onTestFinished(() => store.disconnect());
    const site = await siteWith({
      "/slow": (_request, response) => setTimeout(() => response.end(), 20),
    });
    const [eager, other] = [1, 2].map(() =>
      createClient({ ...LOCAL, agent: "Bot", store, storeTimeoutMs: 5000 }),
    );
    const queue = Array.from({ length: 30 }, async () =>
      (await eager.fetch(`${site.url}/slow`)).text(),
    );
    await queue[0];
    await (await other.fetch(`${site.url}/mine`)).text();
    await Promise.all(queue);
    expect(site.paths().indexOf("/mine")).toBeLessThan(10);
  });

  test("turns work on a cluster, in their namespace, and every key expires", async () => {
    const nodes = await startCluster();
    const store = createKeyv(
      { rootNodes: nodes.map(({ url }) => ({ url })) },
      { namespace: "crawl" },
    );
    onTestFinished(() => store.disconnect());
    const onStoreError = vi.fn();
    const web = mockWeb(reply(200, "User-agent: *\nCrawl-delay: 60"));
    const [a, b] = [1, 2].map(() => web.client({ store, storeTimeoutMs: 5000, onStoreError }));
    const urls = [..."abcdefghijkl"].map((host) => `https://${host}.example/`);
    const granted = (client) =>
      Promise.all(urls.map(async (url) => (await client.tryTurn(url)).granted));
    expect([await granted(a), await granted(b)]).toEqual([
      urls.map(() => true),
      urls.map(() => false),
    ]);
    expect([web.requests.length, onStoreError.mock.calls]).toEqual([urls.length, []]);
    for (const { command } of nodes) {
      const keys = command("keys", "*").trim().split("\n");
      expect(keys).toContainEqual(expect.stringMatching(/^crawl::robots.txt-turns:/));
      expect(keys.map((key) => command("pttl", key).trim())).not.toContain("-1");
    }
  });

  const onCluster = (adapter) => async (nodes) =>
    (await import(adapter)).createKeyv(nodes, { namespace: "crawl" });
  /** Keyv 6 sends INFO to a random node before its first write. Here that is always the dead one. */
  const askingDeadNode = (open) => async (nodes) => {
    const store = await open(nodes);
    store.store.client.info = () => new Promise(() => {});
    return store;
  };
  test.each([
    ["stop", "during a crawl", onCluster("@keyv/redis")],
    ["stop", "before a crawl", onCluster("@keyv/redis")],
    ["freeze", "during a crawl", (nodes) => new Keyv(new KeyvRedis(nodes), { namespace: "crawl" })],
    ...MAJORS.slice(1).map(([, adapter]) => [
      "stop",
      "during a crawl on Keyv 6",
      askingDeadNode(onCluster(adapter)),
    ]),
  ])("a %s of one master in three %s costs only its own origins", async (fault, when, open) => {
    const nodes = await startCluster();
    const web = mockWeb(reply(200, "User-agent: *\nCrawl-delay: 600"));
    if (when.startsWith("before")) await nodes[0][fault]();
    const worker = async () => {
      const store = await open({ rootNodes: nodes.map(({ url }) => ({ url })) });
      onTestFinished(() => store.store.client.destroy());
      const client = web.client({ store, storeTimeoutMs: 1500 });
      await client.isAllowed("https://first.example/");
      return client;
    };
    const [a, b] = await Promise.all([worker(), worker()]);
    if (when.startsWith("during")) await nodes[0][fault]();

    const origins = Array.from({ length: 24 }, (_, n) => `https://site${n}.example`);
    const isOnDeadNode = (origin) =>
      nodes[1].command("cluster", "keyslot", `crawl::robots.txt-turns:${origin}`) <= 5460;
    const takenTwice = [];
    for (const origin of origins) {
      expect((await a.tryTurn(origin)).granted).toBe(true);
      if ((await b.tryTurn(origin)).granted) takenTwice.push(origin);
    }
    expect(takenTwice).toEqual(origins.filter(isOnDeadNode));
    expect(takenTwice.length).toBeGreaterThan(0);
    expect(takenTwice.length).toBeLessThan(origins.length);
  });

  describe.each(MAJORS)("on Keyv %i", (_, adapter) => {
    /** Waits until a worker's robots.txt files and its pauses both reach this Redis. */
    async function expectSharing(worker, redis) {
      const connection = await createKeyv(redis.url).store.getClient();
      const shared = async () => {
        const site = await siteWith({ "/": answer(429) });
        await worker(site.url, 10 * SECOND);
        await worker.fetchAll([site.url]);
        return connection.exists([`robots.txt:${site.url}`, `robots.txt-turns:${site.url}`]);
      };
      await expect.poll(shared, { timeout: 30 * SECOND }).toBe(2);
      connection.destroy();
    }

    test("a crawler starts without Redis, and shares once it is there", async () => {
      const gone = await startRedis();
      await gone.stop();
      const worker = crawler("A", gone, adapter);
      expect(await worker(`${(await serve(answer(200, FILE))).url}/a`)).toBe(false);
      await expectSharing(worker, await startRedis(gone.port));
    });

    test("a crawler outlives a restart of Redis, and shares again", async () => {
      const redis = await startRedis();
      const worker = crawler("A", redis, adapter);
      await expectSharing(worker, redis);
      await redis.stop();
      const { results, storeErrors } = await worker.fetchAll([(await siteWith()).url]);
      expect([results, storeErrors > 0]).toEqual([[200], true]);
      await expectSharing(worker, await startRedis(redis.port));
    });
  });
});
