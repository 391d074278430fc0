// Crawlee, with every request made by robotspec. Usage: node examples/crawlee.js URL
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { CheerioCrawler } from "@crawlee/cheerio";
import { createClient } from "robotspec/client";

const client = createClient({
  agent: "ExampleBot/1.0",
  // To try it on your own machine, set ALLOW_PRIVATE=localhost.
  allowPrivate: process.env.ALLOW_PRIVATE?.split(","),
});

const NO_CONTENT = 204;

/** Crawlee logs any error as a failure, so a URL that may not be fetched gets an empty answer. */
function skipIfRefused(error) {
  if (!["disallowed", "private"].includes(error.code)) throw error;
  console.log(`skip ${error.url}: ${error.code}`);
  return new Response(null, { status: NO_CONTENT, headers: { "content-type": "text/html" } });
}

const crawler = new CheerioCrawler({
  httpClient: {
    async stream(request) {
      const { url, method, headers, body } = request;
      const response = await client.fetch(url, { method, headers, body }).catch(skipIfRefused);
      // The client has already slowed down, so Crawlee's retry waits for as long as the site asked.
      if ([429, 503].includes(response.status)) throw new Error(`HTTP ${response.status}`);
      return {
        request,
        url: response.url || String(url),
        statusCode: response.status,
        headers: Object.fromEntries(response.headers),
        stream: Readable.from(response.body ?? [], { objectMode: false }),
      };
    },
  },
  // This leaves time for the wait for a turn, which counts as navigation.
  navigationTimeoutSecs: 180,
  maxRequestRetries: 10,
  useSessionPool: false,
  persistCookiesPerSession: false,
  async errorHandler(_context, error) {
    // Crawlee ends the crawl if this handler takes five minutes, so a long wait is split up.
    if (error.code === "later")
      await sleep(Math.min(Math.max(error.retryAt - Date.now(), 0) + 1, 240_000));
  },
  async requestHandler({ request, response, $, enqueueLinks }) {
    if (response.statusCode === NO_CONTENT) return;
    console.log(`page ${request.loadedUrl} ${$("title").text()}`);
    await enqueueLinks();
  },
});

await crawler.run([process.argv[2]]);
