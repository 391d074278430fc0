// Crawlee's browser, with every request made by robotspec.
// Usage: node examples/crawlee-playwright.js URL...
import { setTimeout as sleep } from "node:timers/promises";
import { PlaywrightCrawler } from "@crawlee/playwright";
import { agent, ERROR_HEADER, makePolite, RETRY_AT_HEADER } from "./polite-browser.js";

const crawler = new PlaywrightCrawler({
  launchContext: {
    userAgent: agent,
    // Without this, Crawlee hands its hooks a stand-in for the browser.
    useIncognitoPages: true,
    launchOptions: { executablePath: process.env.CHROMIUM_PATH },
  },
  browserPoolOptions: {
    // A fingerprint would hide the crawler's name.
    useFingerprints: false,
    postLaunchHooks: [(_pageId, { browser }) => makePolite(browser)],
  },
  // This leaves time for the wait for a turn, which counts as navigation.
  navigationTimeoutSecs: 180,
  maxRequestRetries: 10,
  useSessionPool: false,
  persistCookiesPerSession: false,
  async errorHandler({ response }) {
    const retryAt = Number(response?.headers()[RETRY_AT_HEADER] ?? 0);
    // Crawlee ends the crawl if this handler takes five minutes, so a long wait is split up.
    await sleep(Math.min(Math.max(retryAt - Date.now(), 0) + 1, 240_000));
  },
  async requestHandler({ request, response, page, enqueueLinks }) {
    const code = response.headers()[ERROR_HEADER];
    if (["disallowed", "private"].includes(code)) return;
    // The client has already slowed down, so Crawlee's retry waits for as long as the site asked.
    if ([429, 503].includes(response.status()))
      throw new Error(code ?? `HTTP ${response.status()}`);
    console.log(`page ${request.loadedUrl} ${await page.title()}`);
    await enqueueLinks();
  },
});

await crawler.run(process.argv.slice(2));
