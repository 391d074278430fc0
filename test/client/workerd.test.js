// The built client on workerd, where it outlives each request's timers and promises.
import { buildSync } from "esbuild";
import { Miniflare, Response } from "miniflare";
import { afterAll, beforeAll, test } from "vitest";
import { ROOT } from "../support/cli.js";
import { RULES } from "./support.js";

const WORKER = `
  import { createClient } from "./dist/client.js";
  const client = createClient({ agent: "Bot", minCrawlDelayMs: 0, maxWaitMs: 20000 });
  const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
  const uses = {
    async read(url) {
      const response = await client.fetch(url);
      const { noindex } = await client.pageRules(response);
      const { robots } = await client.evidence(response);
      return { url: response.url, noindex, status: robots.status, text: await response.text() };
    },
    async copy(url) {
      const response = await client.fetch(url);
      const { noindex } = await client.pageRules(response);
      return [noindex, (await response.clone().text()).length, (await response.text()).length];
    },
    async abortCopy(url) {
      const stop = new AbortController();
      const response = await client.fetch(url, { signal: stop.signal });
      await pause();
      const reading = response.clone().text();
      stop.abort(new Error("enough"));
      return reading.catch((error) => error.message);
    },
    async all(url) {
      const sizes = [];
      for await (const { response } of client.fetchAll([url, url]))
        sizes.push((await response.clone().text()).length);
      return sizes;
    },
    leaveUnread: async (url) => (await client.fetch(url)).status,
    async abandon(url) {
      for (const each of [url, url]) client.fetch(each);
      await pause();
    },
  };
  export default {
    async fetch(request) {
      const { use, url } = await request.json();
      if (use === "passOn") return client.fetch(url);
      return Response.json((await uses[use](url).catch((error) => error.code ?? error.stack)) ?? null);
    },
  };`;
const PAGE = '<meta name="robots" content="noindex">';

const LONG_PAGE = `${"<p>text</p>".repeat(300_000)}${PAGE}`;

let miniflare;
let warnings;
let hasStalled = false;

/** Every request of the worker ends here, so none leaves the process. */
function web({ url }) {
  const { hostname, pathname } = new URL(url);
  const stallsOnce = hostname === "slow.test" && !hasStalled;
  hasStalled ||= stallsOnce;
  if (stallsOnce || pathname === "/hang") return new Promise(() => {});
  if (pathname === "/robots.txt") return new Response(RULES);
  if (pathname === "/moved") return new Response(null, { status: 302, headers: { location: "/" } });
  if (pathname === "/large") return new Response(new Uint8Array(5_000_000));
  return new Response(pathname === "/long" ? LONG_PAGE : PAGE, {
    headers: { "content-type": "text/html" },
  });
}

beforeAll(async () => {
  const bundle = buildSync({
    stdin: { contents: WORKER, resolveDir: ROOT },
    bundle: true,
    format: "esm",
    conditions: ["workerd"],
    write: false,
    tsconfigRaw: {},
    logLevel: "error",
  });
  warnings = bundle.warnings;
  miniflare = new Miniflare({
    modules: [{ type: "ESModule", path: "worker.js", contents: bundle.outputFiles[0].text }],
    compatibilityDate: "2025-06-01",
    cf: false,
    outboundService: web,
  });
  await miniflare.ready;
});
afterAll(() => miniflare.dispose());

const call = (use, url) =>
  miniflare.dispatchFetch("http://worker.test/", {
    method: "POST",
    body: JSON.stringify({ use, url }),
  });
const ask = async (use, url) => (await call(use, url)).json();
const pageAt = (url) => ({ url, noindex: true, status: 200, text: PAGE });

test("it fetches, refuses, and gives a Response that a worker can pass on", async ({ expect }) => {
  const reads = [1, 2, 3].map(() => ask("read", "https://a.test/moved"));
  expect(await Promise.all(reads)).toEqual(Array(3).fill(pageAt("https://a.test/")));
  expect(await ask("read", "https://a.test/private")).toBe("disallowed");
  expect(await ask("read", "http://localhost/")).toBe("private");
  expect(await (await call("passOn", "https://a.test/")).text()).toBe(PAGE);
});

test("it bundles with no warning", ({ expect }) => {
  expect(warnings).toEqual([]);
});

test("a page that is longer than the read-ahead can be copied, and aborted", async ({ expect }) => {
  const [url, { length }] = ["https://d.test/long", LONG_PAGE];
  expect(await ask("copy", url)).toEqual([true, length, length]);
  expect(await ask("abortCopy", url)).toBe("enough");
  expect(await ask("all", url)).toEqual([length, length]);
});

test.concurrent.for([
  ["an unread body", "leaveUnread", "https://b.test/large"],
  ["a request in flight and one in line", "abandon", "https://c.test/hang"],
  ["a robots.txt in flight", "abandon", "https://slow.test/"],
])("a request that ends with %s does not lock the origin", async ([, use, url], { expect }) => {
  await ask(use, url);
  const home = new URL("/", url).href;
  expect(await ask("read", home)).toEqual(pageAt(home));
});
