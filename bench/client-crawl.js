// fetchAll on 1,000 loopback origins in another process: beside slow and failing sites, or on a
// million URLs.
// Usage: npm run build && node bench/client-crawl.js mixed|million
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createClient } from "../dist/client.js";
import { figure, whole } from "./tables.js";
import { race } from "./timing.js";

const ORIGINS = 1000;
const TROUBLED_EVERY = 20;
const PAGES_PER_ORIGIN = 10;
const GAP_MS = 500;
const ROUNDS = 5;
const PAGE = "<p>Some words of a page.</p>\n".repeat(70);
const RULES = "User-agent: *\nDisallow: /private\n";

const answer = (status, body, headers) => (response) =>
  response.writeHead(status, headers).end(body);
const HEALTHY = { robots: answer(200, RULES), page: answer(200, PAGE), gapMs: GAP_MS };
const TROUBLES = [
  { robots: answer(200, `${RULES}Crawl-delay: 3`), gapMs: 3000 },
  { page: (response) => setTimeout(HEALTHY.page, 3000, response) },
  { page: answer(429, "", { "retry-after": "2" }), gapMs: 2000 },
  { page: answer(500, "") },
  { page: (response) => response.destroy() },
  { page: (response) => response.write("A body that never ends") },
  { page() {} },
  { robots() {} },
];
const isHealthy = (site) => site % TROUBLED_EVERY !== 0;

/** Each message is answered with the gaps that the sites have seen since the one before. */
async function serve(hasTroubles) {
  const lastAt = new Map();
  const gaps = { all: 0, tooShort: 0 };
  const servers = Array.from({ length: ORIGINS }, (_, site) => {
    const trouble =
      hasTroubles && !isHealthy(site) && TROUBLES[(site / TROUBLED_EVERY) % TROUBLES.length];
    const { robots, page, gapMs } = { ...HEALTHY, ...trouble };
    return createServer(({ url }, response) => {
      if (url === "/robots.txt") return robots(response);
      const now = performance.now();
      if (lastAt.has(site)) gaps.all++;
      if (now - lastAt.get(site) < gapMs) gaps.tooShort++;
      lastAt.set(site, now);
      page(response);
    }).listen(0, "127.0.0.1");
  });
  await Promise.all(servers.map((server) => once(server, "listening")));
  process.send(servers.map((server) => `http://127.0.0.1:${server.address().port}`));
  process.on("message", () => {
    lastAt.clear();
    process.send(gaps);
  });
  process.on("disconnect", () => process.exit());
}

/** Reads the results until so many pages of healthy sites have come. Any other result from one is a fault. */
async function readPages(pages, count, isWanted = () => true) {
  let left = count;
  for await (const { url, response, error } of pages) {
    if (!isWanted(url)) continue;
    if ((await response?.text()) !== PAGE) throw new Error(`${url} is wrong.`, { cause: error });
    if (--left === 0) return;
  }
  throw new Error(`${left} pages are missing.`);
}

async function mixed(origins, server) {
  const healthy = new Set(origins.filter((_, site) => isHealthy(site)));
  let gaps;
  const crawl = (sites) => async () => {
    const urls = sites.flatMap((origin) =>
      Array.from({ length: PAGES_PER_ORIGIN }, (_, page) => `${origin}/${page}`),
    );
    const pages = createClient({ agent: "BenchBot", allowPrivate: true }).fetchAll(urls);
    await readPages(pages, healthy.size * PAGES_PER_ORIGIN, (url) =>
      healthy.has(new URL(url).origin),
    );
    server.send("gaps");
    [gaps] = await once(server, "message");
  };
  const ms = await race({ alone: crawl([...healthy]), mixed: crawl(origins) }, ROUNDS, 1);
  return [
    `${PAGES_PER_ORIGIN} pages from each of ${whole(ORIGINS)} loopback origins, of which ${ORIGINS - healthy.size} are slow or failing`,
    `the healthy ones take ${(ms.mixed / ms.alone).toFixed(2)}× their time alone (${figure(ms.mixed / 1000)} s against ${figure(ms.alone / 1000)} s); ${whole(gaps.tooShort)} of ${whole(gaps.all)} gaps are too short`,
  ];
}

/** The URLs come site by site, which makes fetchAll read as far ahead as it may. */
async function million(origins) {
  const count = 1_000_000;
  function* urls() {
    for (const origin of origins)
      for (let page = 0; page < count / ORIGINS; page++)
        yield `${origin}/articles/a-page-with-a-title-${page}`;
  }
  const client = createClient({ agent: "BenchBot", allowPrivate: true, minCrawlDelayMs: 1 });
  const start = performance.now();
  await readPages(client.fetchAll(urls()), count);
  const seconds = (performance.now() - start) / 1000;
  return [
    `${whole(count)} URLs from a generator, on ${whole(ORIGINS)} loopback origins`,
    `${figure(seconds)} s, ${figure(process.resourceUsage().maxRSS / 1000)} MB at peak`,
  ];
}

const [role, work] = process.argv.slice(2);
if (role === "serve") await serve(work === "mixed");
else {
  const server = fork(new URL(import.meta.url), ["serve", role]);
  const [origins] = await once(server, "message");
  console.log(JSON.stringify([await { mixed, million }[role](origins, server)]));
  server.disconnect();
}
