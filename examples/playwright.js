// A browser that obeys robots.txt. Usage: node examples/playwright.js URL...
import { chromium } from "playwright-core";
import { pageRules } from "robotspec/client";
import { agent, client, ERROR_HEADER, makePolite } from "./polite-browser.js";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
await makePolite(browser);
const context = await browser.newContext({ userAgent: agent, serviceWorkers: "block" });

for (const start of process.argv.slice(2)) {
  const page = await context.newPage();
  try {
    // This leaves time for the wait for a turn, which counts as navigation.
    const response = await page.goto(start, { timeout: 180_000 });
    const [url, headers] = [response.url(), response.headers()];
    if (ERROR_HEADER in headers) continue;
    const html = await page.content();
    const { noindex } = pageRules({ url, headers, html }, agent, await client.robots(url));
    console.log(`page ${url} ${await page.title()}${noindex ? " (do not index)" : ""}`);
  } catch (error) {
    console.log(`skip ${start}: ${error.message}`);
  } finally {
    await page.close();
  }
}
await browser.close();
