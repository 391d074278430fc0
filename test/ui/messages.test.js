// A warning stays for as long as it matters, and its button is within reach.

import { describe, expect, test } from "vitest";
import { expectUsable, hasBrowser } from "../support/browser.js";
import { allows, END, openTester, SHOP, TRAINING } from "./support.js";

const IN_THE_WAY = "User-agent: *\nAllow: /*\n";

describe.skipIf(!hasBrowser)("a warning", () => {
  test("outlasts a second Block and typing, and its button is still for the first", async () => {
    const { page, button, hold, fill, select, click, type, text, saved } = await openTester(SHOP);
    await click(TRAINING);
    await select("Who", "Every crawler, of any category");
    await fill("Where", "/one/");
    const release = await hold("edit");
    await button("Block").click();
    await button("GPTBot").click();
    await page.getByLabel("Where").fill("/two/");
    await button("Block").click();
    await release();
    expect(await text(".confirmation strong")).toMatch(/^GPTBot.*\/two\/.* Every crawler.*\/one\//);
    await expectUsable(page);
    await type(END, "# mine");
    await click("Block them all the same");
    expect(await button("Block them all the same").count()).toBe(0);
    const file = await saved();
    expect(["/one/", "/two/"].map((path) => allows(file, "AdsBot-Google", path))).toEqual([
      false,
      true,
    ]);
  });

  test("goes and comes with its edit, and never undoes a later one", async () => {
    const before = "User-agent: GPTBot\nDisallow: /x/\nAllow: /press/\n";
    const { button, fill, click, text, saved } = await openTester(before);
    await click(TRAINING);
    await click("GPTBot");
    await click("Block");
    await click("ClaudeBot");
    await fill("Where", "/two/");
    await click("Block");
    expect(await text(".warning")).toContain("Allow: /press/");
    expect(await button("Keep the exceptions").count()).toBe(0);
    await click("Undo this");
    await click("Undo this");
    expect([await text(".messages"), await saved()]).toEqual(["", before]);
    await click("Redo");
    await click("Keep the exceptions");
    const file = await saved();
    expect(["/", "/press/"].map((path) => allows(file, "GPTBot", path))).toEqual([false, true]);
  });

  test("is given once, and goes when an Allow reverses its Block", async () => {
    const { page, button, fill, select, click } = await openTester(
      `# START YOAST BLOCK\n${SHOP}# END YOAST BLOCK\n`,
    );
    await click(TRAINING);
    await select("Who", "Every crawler, of any category");
    for (const path of ["/one/", "/two/", "/two/"]) {
      await fill("Where", path);
      await click("Block");
    }
    const count = (hasText) => page.locator(".warning", { hasText }).count();
    expect([await count("Yoast"), await count("AdsBot")]).toEqual([1, 2]);
    await click("Allow");
    expect([await count("Yoast"), await count("AdsBot")]).toEqual([1, 1]);
    while (await button("Close").count()) await click("Close");
    expect(await page.locator(":focus").getAttribute("role")).toBe("tabpanel");
  });

  test("of a refusal outlasts another Block, where one about a typo does not", async () => {
    const { fill, click, text } = await openTester(IN_THE_WAY);
    await click(TRAINING);
    for (const path of ["/a", "nonsense", "/longer/"]) {
      await fill("Where", path);
      await click("Block");
    }
    expect(await text(".confirmation strong")).toContain("blocked on /longer/");
    expect(await text(".message strong")).toBe("AI training: could not be blocked on /a.");
  });

  test.each([
    ["Where", 3],
    ["Block", 2],
  ])("has its button near %s by keyboard", async (name, presses) => {
    const { page, fill, click, press, text } = await openTester(IN_THE_WAY);
    await click(TRAINING);
    await fill("Where", "/a");
    if (name === "Block") await press("Tab");
    await press("Enter");
    for (let left = presses; left > 0; left--) await page.keyboard.press("Tab");
    expect(await text(":focus")).toBe("Go to line 2");
  });
});
