// client.fetch beside the global fetch, or fetchAll beside client.fetch, on pages from loopback
// origins in another process.
// Usage: npm run build && node bench/client-speed.js [fetchAll]
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { createClient } from "../dist/client.js";
import { percentile, race } from "./timing.js";

const ORIGINS = 50;
const PAGES_PER_ORIGIN = 20;
const ROUNDS = 15;
const PAGE = "<p>Some words of a page.</p>\n".repeat(700);

async function serve() {
  const bodies = { "/plain": Buffer.from(PAGE), "/gzip": gzipSync(PAGE) };
  const respond = ({ url }, response) => {
    const body = bodies[url.split("?")[0]];
    if (body === undefined) return response.end("User-agent: *\nDisallow: /private\n");
    response.writeHead(200, {
      "content-type": "text/html; charset=utf-8",
      "content-length": body.length,
      ...(body === bodies["/gzip"] && { "content-encoding": "gzip" }),
    });
    response.end(body);
  };
  const servers = Array.from({ length: ORIGINS }, () =>
    createServer(respond).listen(0, "127.0.0.1"),
  );
  await Promise.all(servers.map((server) => once(server, "listening")));
  process.send(servers.map((server) => `http://127.0.0.1:${server.address().port}`));
  process.on("disconnect", () => process.exit());
}

async function read(response) {
  if ((await response.text()).length !== PAGE.length) throw new Error("A page is wrong.");
}

/** One caller for each origin reads its pages in turn. */
const siteBySite = (fetch) => (sites) =>
  Promise.all(
    sites.map(async (urls) => {
      for (const url of urls) await read(await fetch(url));
    }),
  );

const allAtOnce = (client) => async (sites) => {
  for await (const { response } of client.fetchAll(sites.flat())) await read(response);
};

async function compare(origins, path, crawlers, peerName) {
  const sites = origins.map((origin) =>
    Array.from({ length: PAGES_PER_ORIGIN }, (_, page) => `${origin}${path}?${page}`),
  );
  const requests = ORIGINS * PAGES_PER_ORIGIN;
  const cpu = { ours: [], peer: [] };
  const crawl = (name) => async () => {
    const before = process.cpuUsage();
    await crawlers[name](sites);
    const { user, system } = process.cpuUsage(before);
    cpu[name].push((user + system) / requests);
  };
  const ms = await race({ ours: crawl("ours"), peer: crawl("peer") }, ROUNDS);
  const figures = (name) =>
    `${Math.round((requests / ms[name]) * 1000)} a second, ${Math.round(percentile(cpu[name].slice(-ROUNDS), 50))} µs of CPU each`;
  return `${(ms.peer / ms.ours).toFixed(2)}× ${peerName} (${figures("ours")}; against ${figures("peer")})`;
}

if (process.argv[2] === "serve") await serve();
else {
  const server = fork(new URL(import.meta.url), ["serve"]);
  const [origins] = await once(server, "message");
  const client = createClient({ agent: "BenchBot", allowPrivate: true, minCrawlDelayMs: 0 });
  const work = `of 20 kB pages from ${ORIGINS} loopback origins, with no gap`;
  const fetches = { ours: siteBySite(client.fetch), peer: siteBySite(fetch) };
  const schedulers = { ours: allAtOnce(client), peer: fetches.ours };
  const rows =
    process.argv[2] === "fetchAll"
      ? [[`\`fetchAll\` ${work}`, await compare(origins, "/plain", schedulers, "`client.fetch`")]]
      : [
          [
            `\`client.fetch\` ${work}`,
            await compare(origins, "/plain", fetches, "the global `fetch`"),
          ],
          ["The same, gzipped", await compare(origins, "/gzip", fetches, "the global `fetch`")],
        ];
  console.log(JSON.stringify(rows));
  server.disconnect();
}
