// Audits a 50,000-URL sitemap on loopback with the built command, and prints its time and memory.
// Usage: node bench/sitemap.js [FILES], for an index of that many such sitemaps.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const FILES = Number(process.argv[2] ?? 1);
const URLS_A_FILE = 50_000;
const BLOCKED_EVERY = 100;
const NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"';
const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
/** Loaded into the child, since only a process itself can read its peak memory. */
const REPORT_PEAK = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

const bodies = new Map();
const server = createServer((request, response) => {
  const type = request.url === "/robots.txt" ? "text/plain" : "text/html";
  response.writeHead(200, { "content-type": type }).end(bodies.get(request.url) ?? "<p>A page");
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("\n");
const rules = times(50, (at) => `Disallow: /private-${at}/\nDisallow: /*?filter${at}=`);
bodies.set("/robots.txt", `User-agent: *\n${rules}\nSitemap: ${origin}/index.xml\n`);
bodies.set(
  "/index.xml",
  `<sitemapindex ${NAMESPACE}>${times(FILES, (at) => `<sitemap><loc>${origin}/${at}.xml</loc></sitemap>`)}</sitemapindex>`,
);
for (let file = 0; file < FILES; file++) {
  const entries = times(URLS_A_FILE, (at) => {
    const folder = at % BLOCKED_EVERY === 0 ? "private-1" : "products";
    return `<url><loc>${origin}/${folder}/${file}/a-product-with-a-name-${at}</loc><lastmod>2025-01-01</lastmod></url>`;
  });
  bodies.set(`/${file}.xml`, Buffer.from(`<urlset ${NAMESPACE}>${entries}</urlset>`));
}

const start = performance.now();
const child = spawn(
  process.execPath,
  ["--import", REPORT_PEAK, CLI, "audit", origin, "-f", "json"],
  { env: {} },
);
const [stdout, peakKilobytes] = await Promise.all([text(child.stdout), text(child.stderr)]);
const seconds = (performance.now() - start) / 1000;
server.close();

const { checked, findings: all } = JSON.parse(stdout);
const findings = all.filter(({ severity }) => severity !== "info");
const blocked = findings.filter(({ code }) => code === "sitemap-url-blocked").length;
if (blocked !== (FILES * URLS_A_FILE) / BLOCKED_EVERY || findings.length > blocked)
  throw new Error(`The audit has ${findings.length} findings, which is not what was planted.`);
console.log(
  JSON.stringify({
    urls: checked.sitemapUrls,
    seconds: Number(seconds.toFixed(2)),
    peakMegabytes: Math.round(Number(peakKilobytes) / 1024),
  }),
);
