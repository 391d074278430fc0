// A small, polite crawler of any number of sites. Usage: node examples/crawler.js URL...
// MAX_PAGES limits the URLs of each site. With REDIS_URL set, all the crawlers on that Redis share
// their turns and each robots.txt.
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "robotspec/client";

// A real crawler would use an HTML parser.
const LINK = /<a\s[^>]*?href=["']([^"']*)/gi;
const MAX_ROUNDS = 3;
const LONGEST_SLEEP_MS = 5 * 60 * 1000;

const { ALLOW_PRIVATE, MAX_PAGES = 20, REDIS_URL } = process.env;
const maxPages = Number(MAX_PAGES);
const starts = process.argv.slice(2).map((text) => URL.parse(text));
if (starts.length === 0 || !starts.every((url) => /^https?:$/.test(url?.protocol))) {
  console.error("Usage: node examples/crawler.js https://example.com/ [URL...]");
  process.exit(2);
}

const store = REDIS_URL ? (await import("@keyv/redis")).createKeyv(REDIS_URL) : undefined;
const client = createClient({
  agent: "ExampleBot/1.0",
  // To try it on your own machine, set ALLOW_PRIVATE=localhost.
  allowPrivate: ALLOW_PRIVATE?.split(","),
  maxBodyBytes: 10 * 1024 * 1024,
  store,
  onStoreError: (error) => console.error(`Redis failed, so this crawler paces itself: ${error}`),
});

/** The URLs that have been queued, by site. A URL on any other site is not followed. */
const queued = new Map(starts.map((url) => [siteOf(url), new Set()]));

let pages = client.fetchAll(firstUrls());
for (let round = 1; ; round++) {
  const retries = [];
  for await (const { url, response, error } of pages) {
    const retryAt = retryTime(response, error);
    if (round < MAX_ROUNDS && retryAt < Date.now() + LONGEST_SLEEP_MS)
      retries.push({ url, retryAt });
    else if (error) console.log(`skip ${url}: ${error.message}`);
    else await handle(response).catch(({ message }) => console.log(`skip ${url}: ${message}`));
  }
  if (retries.length === 0) break;
  const lastRetryAt = retries.reduce((last, { retryAt }) => Math.max(last, retryAt), Date.now());
  await sleep(Math.max(lastRetryAt - Date.now(), 0) + 1);
  pages = client.fetchAll(retries.map(({ url }) => url));
}
// `true` closes the connection even where Redis no longer answers.
await store?.store.disconnect(true);

/** The crawl lasts at least as long as its input, so the sitemaps can add to it meanwhile. */
async function* firstUrls() {
  yield* starts.filter(isNew);
  await Readable.from(starts).forEach(followSitemaps, { concurrency: 50 });
}

async function followSitemaps({ origin }) {
  try {
    for await (const url of client.sitemapUrls(origin, { maxUrls: maxPages })) follow(url);
  } catch (error) {
    console.log(`skip the sitemaps of ${origin}: ${error.message}`);
  }
}

async function handle(response) {
  const { noindex, nofollow, usage } = await client.pageRules(response);
  const notes = [noindex && "do not index", usage["ai-train"] === "no" && "do not train on it"];
  console.log([response.status, response.url, ...notes.filter(Boolean)].join("  "));
  if (nofollow || !response.headers.get("content-type")?.includes("html")) return;
  for (const [, link] of (await response.text()).matchAll(LINK)) follow(link, response.url);
}

function follow(link, base) {
  const url = URL.parse(link.split("#")[0], base);
  if (/^https?:$/.test(url?.protocol) && isNew(url)) pages.add(url);
}

/** `fetchAll` fetches a URL as often as it is given, so the crawler removes duplicates. */
function isNew(url) {
  const ofSite = queued.get(siteOf(url));
  if (ofSite === undefined || ofSite.has(url.href) || ofSite.size >= maxPages) return false;
  ofSite.add(url.href);
  return true;
}

function siteOf({ host }) {
  return host.replace(/^www\./, "");
}

/** When a URL is worth trying again. After an overload, the client itself waits as the site asked. */
function retryTime(response, error) {
  if (error?.code === "later") return error.retryAt;
  return response?.status === 429 || response?.status >= 500 ? 0 : Number.POSITIVE_INFINITY;
}
