// Makes every request of a Chromium browser through robotspec. playwright.js and
// crawlee-playwright.js both use it.
import { createClient } from "robotspec/client";

export const agent = "ExampleBot/1.0";
const options = {
  agent,
  // To try it on your own machine, set ALLOW_PRIVATE=localhost.
  allowPrivate: process.env.ALLOW_PRIVATE?.split(","),
};
export const client = createClient(options);
// Images, scripts and styles belong to their page's visit, so they wait out no Crawl-delay.
const resources = createClient({
  ...options,
  minCrawlDelayMs: 0,
  maxCrawlDelayMs: 0,
  maxRequestsPerOrigin: 6,
});

// In place of what was not fetched, the browser gets a 503 with the error's `code` and `retryAt`.
export const ERROR_HEADER = "robotspec-error";
export const RETRY_AT_HEADER = "robotspec-retry-at";

/** Playwright's `route` sees only the first hop of a redirect, where Chromium's own protocol sees each. */
export async function makePolite(browser) {
  const session = await browser.newBrowserCDPSession();
  session.on("Fetch.requestPaused", async ({ requestId, request, resourceType }) => {
    const answer = await answerTo(request, resourceType === "Document" ? client : resources);
    // The page may have been closed meanwhile.
    await session.send("Fetch.fulfillRequest", { requestId, ...answer }).catch(() => {});
  });
  await session.send("Fetch.enable");
}

async function answerTo({ url, method, headers, postDataEntries }, { fetch }) {
  try {
    const parts = postDataEntries?.map(({ bytes }) => Buffer.from(bytes, "base64"));
    const body = parts && Buffer.concat(parts);
    // The browser follows each redirect itself, so it keeps every cookie and knows its true URL.
    const response = await fetch(url, { method, headers, body, redirect: "manual" });
    return {
      responseCode: response.status,
      responsePhrase: response.statusText || "Unknown",
      responseHeaders: Array.from(response.headers, ([name, value]) => ({ name, value })),
      body: Buffer.from(await response.arrayBuffer()).toString("base64"),
    };
  } catch ({ code = "invalid", retryAt = 0 }) {
    console.log(`skip ${url}: ${code}`);
    const responseHeaders = [
      { name: ERROR_HEADER, value: code },
      { name: RETRY_AT_HEADER, value: String(retryAt) },
      { name: "content-type", value: "text/plain" },
    ];
    return { responseCode: 503, responseHeaders, body: btoa(code) };
  }
}
