// What a crawler meets on the real web, for any runtime. real-web.programs.test.js runs this with the built
// client, and judges the outcomes that it prints.
import dns from "node:dns";
import process from "node:process";
import fetchCookie from "fetch-cookie";
import { CookieJar } from "tough-cookie";
import { createClient } from "../../dist/client.js";

const { url, ca, proxy, silent, silentProxy } = JSON.parse(process.argv[2]);
const named = url.replace("127.0.0.1", "site.test");
const FOR_EVER = 600_000;

dns.lookup = (_name, options, done) =>
  process.nextTick(() =>
    options.all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4),
  );

const crawler = (options) =>
  createClient({ agent: "Bot", allowPrivate: true, minCrawlDelayMs: 0, ca, ...options });
const lengthOf = async (response) => (await (await response).text()).length;
const read = (path, init, client = crawler()) => lengthOf(client.fetch(url + path, init));
const echoed = async (init) => (await crawler().fetch(`${url}/echo`, init)).json();
const pause = () => new Promise((resolve) => setTimeout(resolve, 10));

/** The lengths of so many pages, each of which is read after its rules. */
async function crawl(client, origin, count, between) {
  const lengths = new Set();
  for (let page = 0; page < count; page++) {
    const response = await client.fetch(`${origin}/page?${page}`);
    await client.pageRules(response);
    await between?.();
    lengths.add(await lengthOf(response));
  }
  return [...lengths];
}

async function collectGarbage() {
  await pause();
  (globalThis.Bun?.gc ?? globalThis.gc)(true);
  await pause();
}

const cases = {
  pages: () => crawl(crawler(), url, 10, collectGarbage),
  large: () => read("/bytes?20000"),
  fetchAll: async () => {
    const outcomes = [];
    const urls = ["/page", "/private", "/gzip-twice", "/cut"].map((path) => url + path);
    for await (const { response, error } of crawler().fetchAll(urls))
      outcomes.push(error?.code ?? (await lengthOf(response)));
    return outcomes;
  },
  turnFetch: async () => lengthOf((await crawler().tryTurn(`${url}/page`)).fetch()),
  disallowed: () => read("/private"),
  headerLines: async () => {
    const client = crawler();
    return (await client.pageRules(await client.fetch(`${url}/page`))).directives;
  },
  longHeaders: () => read("/headers?17"),
  longestHeaders: () => read("/headers?400"),
  afterTooLongHeaders: async () => {
    const client = crawler({ maxWaitMs: 0 });
    return [await outcomeOf(read("/headers?600", {}, client)), await read("/page", {}, client)];
  },
  gzipAndNewline: () => read("/gzip-newline"),
  rawDeflate: () => read("/raw-deflate"),
  gzipTwice: () => read("/gzip-twice"),
  brotli: () => read("/brotli"),
  cutGzip: () => read("/cut-gzip"),
  cutBody: () => read("/cut"),
  closedOnce: () => read("/closes?get"),
  closedAtPost: () => read("/closes?post", { method: "POST", body: "x" }),
  cookieJar: () => read("/gate", {}, crawler({ cookieJar: new CookieJar() })),
  fetchCookie: () => lengthOf(fetchCookie(crawler().fetch)(`${url}/gate`)),
  tunnelled: () => crawl(crawler({ proxy, allowPrivate: false }), named, 20),
  tunnelClosedOnce: () => lengthOf(crawler({ proxy }).fetch(`${named}/closes?tunnel`)),
  untrusted: async () => (await crawler({ ca: undefined }).explain(url)).reason,
  wrongName: async () => (await crawler().explain(url.replace("127.0.0.1", "other.test"))).reason,
  admittedName: () => lengthOf(crawler({ allowPrivate: ["site.test"] }).fetch(`${named}/page`)),
  privateName: () => crawler({ allowPrivate: false }).fetch(`${named}/never`),
  privateBehindProxy: () => crawler({ proxy, allowPrivate: false }).fetch(`${url}/never`),
  timeoutMs: () => read("/silent", { timeoutMs: 200 }, crawler({ pageTimeoutMs: FOR_EVER })),
  silentHandshake: async () => (await crawler({ timeoutMs: 200 }).explain(silent)).reason,
  silentTunnel: async () =>
    (await crawler({ timeoutMs: 200, proxy: silentProxy }).explain(named)).reason,
  abortedUpload: () => {
    const stop = new AbortController();
    const body = new ReadableStream({ pull: () => pause().then(() => stop.abort("enough")) });
    return read("/never", { method: "POST", body, duplex: "half", signal: stop.signal });
  },
  // Caddy 2.6 now and then cuts a long answer to a request with a body, so this answer is short.
  request: async () => {
    const request = new Request(`${url}/echo`, { method: "PUT", body: "xyz" });
    return (await (await crawler().fetch(request)).json())["content-length"];
  },
  wrongIntegrity: () => read("/page", { integrity: "sha256-AAAA" }),
  referrer: async () => (await echoed({ referrer: `${url}/from` })).referer?.replace(url, ""),
  undefinedOptions: () => read("/page", { dispatcher: undefined, timeoutMs: undefined }),
  // The process must end by itself after this.
  unreadBodies: async () => {
    const client = crawler({ maxRequestsPerOrigin: 99 });
    // At some size just past what is read unasked, the rest fits in a socket's buffer.
    for (let kB = 1100; kB < 1300; kB += 10) await client.fetch(`${url}/bytes?${kB}`);
    await crawler({ proxy }).fetch(`${named}/bytes?3000`);
    return (await client.fetch(`${url}/bytes?20000`)).status;
  },
};

function outcomeOf(work) {
  return work.catch((error) => error.code ?? String(error));
}

const outcomes = {};
for (const [name, run] of Object.entries(cases)) outcomes[name] = await outcomeOf(run());
console.log(JSON.stringify(outcomes));
