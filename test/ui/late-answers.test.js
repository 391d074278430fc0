// On a large file, an answer comes seconds after the click. These tests hold it back instead.

import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.js";
import { allows, LAPTOP, linesOf, openTester, PATIENT, PHONE, SHOP, TRAINING } from "./support.js";

const LONG = `${linesOf(100, (at) => `# ${at}`)}${SHOP}`;

/** All that a user would see move: the tab, the focus, the scrolling and the form. */
function positions(page) {
  return page.evaluate(async () => {
    // The editor scrolls in the frame after a change.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return {
      tab: document.querySelector("[role=tab][aria-selected=true]").id,
      focus: document.activeElement.cloneNode().outerHTML,
      scroll: [scrollY, document.querySelector(".cm-scroller").scrollTop],
      controls: [...document.querySelectorAll(".access-form :is(.button, input)")].map((each) =>
        each.getBoundingClientRect().toJSON(),
      ),
    };
  });
}

describe.skipIf(!hasBrowser)("an answer that comes late", () => {
  test.each([
    ["laptop", LAPTOP],
    ["phone", PHONE],
  ])("moves nothing on a %s for someone on the way to a second Block", async (_, viewport) => {
    const { page, button, hold, fill, click, press, saved } = await openTester(LONG, { viewport });
    await click(TRAINING);
    await fill("Where", "/one/");
    const release = await hold("edit");
    await button("Block").click();
    await page.getByLabel("Where").fill("/two/");
    await page.keyboard.press("Tab");
    const before = await positions(page);
    await release();
    expect(await positions(page)).toEqual(before);
    await press("Enter");
    const file = await saved();
    expect(["/one/", "/two/"].filter((path) => allows(file, "GPTBot", path))).toEqual([]);
  });

  test("puts no button under a pointer that is about to click", async () => {
    const { page, click } = await openTester(SHOP);
    await click(TRAINING);
    const seen = await page.evaluateHandle(() => {
      const seen = {};
      new MutationObserver((_, observer) => {
        const button = document.querySelector(".confirmation button");
        if (button === null) return;
        const { x, y } = button.getBoundingClientRect();
        seen.isClickable = document.elementFromPoint(x + 9, y + 9) === button;
        observer.disconnect();
      }).observe(document.body, { childList: true, subtree: true });
      return seen;
    });
    await click("Block");
    expect(await seen.jsonValue()).toEqual({ isClickable: false });
  });

  test("leaves the crawlers' names in place while the pointer moves over them", async () => {
    const { page, button, hold, click } = await openTester(SHOP);
    await click(TRAINING);
    await click("ClaudeBot");
    const release = await hold("edit");
    await button("Block").click();
    const place = () => button("CCBot").boundingBox();
    const before = await place();
    // A busy machine may pause for so long that a real pointer would seem to rest.
    await page.evaluate(() => {
      const start = setTimeout;
      window.setTimeout = (act, wait) => (wait === 1000 ? 0 : start(act, wait));
    });
    await button("CCBot").hover();
    await release();
    expect(await place()).toEqual(before);
    await button("Block").hover();
    await expect.poll(place, PATIENT).not.toEqual(before);
  });

  test("is told in the tab that the user has gone to", async () => {
    const { page, button, hold, click, tab } = await openTester(LONG);
    await click(/^Other AI/);
    const release = await hold("edit");
    await button("Block").click();
    await tab("Test URLs");
    const before = await positions(page);
    await release();
    expect(await positions(page)).toEqual(before);
    expect(await button("Block them all the same").isVisible()).toBe(true);
  });

  test("to a list or a verdict moves nothing either", async () => {
    const { page, hold, pick } = await openTester(LONG);
    const releaseVerdicts = await hold("verdicts");
    await page.locator(".matrix td button").last().click();
    await page.locator("textarea").click();
    const before = await positions(page);
    await releaseVerdicts();
    expect(await positions(page)).toEqual(before);

    const releaseList = await hold("whyNoList");
    await pick("pages.csv", "/a\n/b\n");
    await page.locator(".cm-content").press("ArrowDown");
    await releaseList();
    await page.locator(".list-file").waitFor();
    expect(await page.locator(".cm-content:focus").count()).toBe(1);
  });

  test("is not lost to a reload without a question", async () => {
    const { page, button, hold, click } = await openTester(SHOP);
    const dialogs = [];
    page.on("dialog", (dialog) => {
      dialogs.push(dialog.type());
      return dialog.accept();
    });
    await click(TRAINING);
    await hold("edit");
    await button("Block").click();
    await page.reload();
    expect(dialogs).toEqual(["beforeunload"]);
  });
});
