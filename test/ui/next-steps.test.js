// What Block, Allow and Changes say is true, fits the page, and offers a next step.

import { describe, expect, test } from "vitest";
import { crawlersIn } from "../../src/engine/crawlers/catalogue.js";
import { expectUsable, hasBrowser } from "../support/browser.js";
import { ALL, allows, END, linesOf, openTester, PANEL, SHOP, TRAINING } from "./support.js";

const OF_THE_COMMAND = /claim|proof|--[a-z]|robotspec /;

/** To repeat all of these for one crawler takes more rules than an edit may work out. */
const REFUSING = `User-agent: *\n${linesOf(120, (at) => `Disallow: /*/${at}/`)}\nUser-agent: GPTBot\nDisallow: /\n`;

describe.skipIf(!hasBrowser)("the page offers a next step", () => {
  test("from a category that leaves out common names, also on a second Block", async () => {
    const { page, click, tab, text, saved } = await openTester(SHOP);
    await click(/^Other AI/);
    await click("Block");
    expect(await text(".confirmation strong")).toContain("blocked everywhere, except for");
    await tab("Crawlers");
    await click("Block");
    expect(await text(".message")).toContain("Left out");
    expect(await text(".message")).not.toContain("already");
    await expectUsable(page);
    await page.locator(".message").getByRole("button", { name: "Block them" }).click();
    const file = await saved();
    expect(crawlersIn("ai-other").filter(({ name }) => allows(file, name, "/"))).toEqual([]);
  });

  test("from a ban that keeps its exceptions", async () => {
    const { click, text, saved } = await openTester(
      "User-agent: GPTBot\nDisallow: /\nAllow: /press/\n",
    );
    await click(TRAINING);
    await click("Block");
    expect(await text(".confirmation strong")).toContain("except for GPTBot");
    await click("Remove the exceptions");
    expect(allows(await saved(), "GPTBot", "/press/")).toBe(false);
  });

  test("from a block for everyone that leaves the ad crawlers alone", async () => {
    const { fill, select, click, saved } = await openTester(SHOP);
    await click(TRAINING);
    await select("Who", "Every crawler, of any category");
    await fill("Where", "/x/");
    await click("Block");
    expect(String(await saved())).not.toContain("AdsBot-Google");
    await click("Block them all the same");
    const file = await saved();
    expect(String(file)).toContain("AdsBot-Google");
    expect(["AdsBot-Google", "GPTBot"].filter((name) => allows(file, name, "/x/"))).toEqual([]);
  });

  test("from a block for everyone that takes in an ad crawler", async () => {
    const { fill, select, click, saved } = await openTester(
      `${SHOP}\nUser-agent: Googlebot\nUser-agent: AdsBot-Google\nDisallow: /account/\n`,
    );
    await click(TRAINING);
    await select("Who", "Every crawler, of any category");
    await fill("Where", "/x/");
    await click("Block");
    await click("Leave them out");
    const file = await saved();
    expect(["AdsBot-Google", "Googlebot"].map((name) => allows(file, name, "/x/"))).toEqual([
      true,
      false,
    ]);
  });

  test("from an Allow that has nothing to open, or opens less than all", async () => {
    const { fill, click, tab, text, saved } = await openTester(
      `${SHOP}\nUser-agent: GPTBot\nDisallow: /\n`,
    );
    await click(TRAINING);
    await click("ClaudeBot");
    for (const path of ["/blog/", "/", ""]) {
      await fill("Where", path);
      await click("Allow");
      expect(await text(".message")).toContain("open already");
      expect(await text(".message")).not.toContain("Still blocked");
    }
    await click("GPTBot");
    await fill("Where", "/");
    await click("Allow");
    expect(await text(".confirmation strong")).toBe("GPTBot: allowed wherever other crawlers are.");
    await tab("Changes");
    await click("Also open what * closes there");
    expect(await text(".confirmation strong")).toBe("GPTBot: allowed everywhere.");
    expect(allows(await saved(), "GPTBot", "/account/")).toBe(true);
  });

  test("from a refusal, in words that fit it", async () => {
    const { fill, click, text, saved } = await openTester(REFUSING);
    await click(TRAINING);
    await click("GPTBot");
    await fill("Where", "*.html");
    await click("Allow");
    expect(await text(".message")).toContain("cannot be written");
    expect(await text(".message")).not.toMatch(OF_THE_COMMAND);
    await click("Also open what * closes there");
    expect(allows(await saved(), "GPTBot", "/a.html")).toBe(true);
  });

  test("from an edit that is too long to review", async () => {
    const groups = linesOf(210, (at) => `User-agent: Bot${"x".repeat(at)}\nDisallow: /${at}/\n`);
    const { fill, select, click, text, saved } = await openTester(`${SHOP}\n${groups}`);
    await click(TRAINING);
    await select("Who", "Every crawler, of any category");
    await fill("Where", "/x/");
    await click("Block");
    expect(await text(".message")).not.toMatch(OF_THE_COMMAND);
    await click("Change the * group alone");
    expect(await text(".message")).toBe("");
    expect(await saved()).toBe(`${SHOP}Disallow: /x/\n\n${groups}`);
  });

  test("from an edit that causes a warning", async () => {
    const { fill, click, text } = await openTester(SHOP);
    await click(/^Search engines/);
    await fill("Where", "*.css");
    await click("Block");
    await click("Show Problems");
    expect(await text(PANEL)).toContain("blocked-assets");
  });

  test("from a line that is in the way, or misspelt", async () => {
    const { page, fill, click, type, settle, text, saved } = await openTester(
      "User-agent: *\nAllow: /*\n",
    );
    await click(TRAINING);
    await fill("Where", "/a");
    await click("Block");
    await click("Go to line 2");
    await page.keyboard.type("# ");
    await settle();
    expect(await text(".cm-content")).toContain("# Allow: /*");

    await type(
      ALL,
      "User-agent: *\nDisallow: /x\n\nUser-agent: GPTBot\nDisallow: /\n\nUserAgent: Bytespider\nDisallow: /\n",
    );
    await click("Block");
    await click("Fix line 7, and try again");
    const file = await saved();
    expect(file).toContain("User-agent: Bytespider");
    expect(allows(file, "ClaudeBot", "/a")).toBe(false);
  });

  test("from a lost * group, with a button in Changes", async () => {
    const { page, type, tab, click, text, saved } = await openTester(SHOP);
    await type(END, "\nUser-agent: GPTBot\nDisallow: /n\n");
    await tab("Changes");
    expect(await text(PANEL)).not.toMatch(OF_THE_COMMAND);
    await expectUsable(page);
    await click("Restore the * group's rules");
    const file = await saved();
    expect(
      ["/account/", "/account/help", "/n"].map((path) => allows(file, "GPTBot", path)),
    ).toEqual([false, true, false]);
    expect(await page.locator(".lost-rules").count()).toBe(0);
  });
});
