// The page as a whole, its summary, and the changes that it writes.

import { describe, expect, test } from "vitest";
import {
  expectMarkupAsText,
  expectUsable,
  hasBrowser,
  isFirefox,
  MARKUP,
  MARKUP_ROBOTS,
} from "../support/browser.js";
import { EXPLOSIVE } from "../support/explosive.js";
import { answer, serve } from "../support/server.js";
import {
  ALL,
  END,
  isInSight,
  openTester,
  PANEL,
  PATIENT,
  PHONE,
  SHOP,
  START,
  UNDO,
  URLS,
} from "./support.js";

const TRAINING = /^AI training/;

describe.skipIf(!hasBrowser)("the tester", () => {
  test("teaches with an example whose steps work, and whose mistake changes a verdict", async () => {
    const { text, tab, click, verdicts } = await openTester();
    expect(await text('[data-part="decides"]')).toBe("Allow: /account/help");
    expect((await verdicts())["/checkout/pay"]).toBe("allowed allowed denied");
    await tab("Problems");
    await click("Fix line 10");
    expect(await text(PANEL)).toContain("No problems found");
    expect((await verdicts())["/checkout/pay"]).toBe("denied allowed denied");
    await click(TRAINING);
    await click("Block");
    expect(await text(".summary")).toContain("AI training Blocked");
  });

  test("is usable on every tab, and keeps markup as text", async () => {
    const { page, fill, type, tab, click, text } = await openTester(MARKUP_ROBOTS);
    await fill(URLS, `/new${MARKUP}\nhttps://a.example/\nhttps://b.example/`);
    await type(START, `User-agent: *\nDisallow: /new${MARKUP}\n`);
    await click(TRAINING);
    await fill("Where", `/more${MARKUP}`);
    await click("Block");
    await click("Find");
    for (const name of ["Changes", "Crawlers", "Problems", "Test URLs"]) {
      await tab(name);
      if (name === "Test URLs") await click(/denied/);
      if (name !== "Problems") expect(await text(PANEL)).toContain(MARKUP);
      await expectUsable(page);
    }
    await fill("Crawler", `My${MARKUP}`);
    expect(await text(".matrix thead")).toContain(`My${MARKUP}`);
    await expectMarkupAsText(page);
  });

  test("answers for the newest text after one that takes very long", async () => {
    const { page, editor, type, text, tab } = await openTester(SHOP);
    await editor.press(ALL);
    await page.keyboard.insertText(EXPLOSIVE);
    await page.locator(".matrix").getByText("uvend").waitFor();
    await type(ALL, "User-agent: *\nDisallow: /\n");
    expect(await text(".summary")).toContain("Search engines Blocked");
    await tab("Changes");
    expect(await text(PANEL)).toContain(
      "Search engines and most other crawlers lose the whole site",
    );
  });

  test("starts empty for a site with no file, and writes its first one", async () => {
    const { url } = await serve(answer(404, "<html><title>Not found</title>"));
    const { text, click, saved } = await openTester(undefined, { site: url });
    expect(await text(".file-notices")).toContain("no robots.txt (HTTP 404)");
    await click(/^Archives/);
    await click("Block");
    expect(await saved()).toMatch(/^#.*\n(?:User-agent: .*\n)+Disallow: \/\n$/);
    await click("Show Changes");
    expect(await text(PANEL)).toContain("1 change of verdict");
  });

  test("shows an unreachable site as closed, and neither edits it nor exports a policy", async () => {
    const { url } = await serve(answer(503, "Back soon"));
    const { page, text, fill, verdicts, click } = await openTester(undefined, { site: url });
    expect(await text(".file-notices")).toContain("unreachable (HTTP 503)");
    await fill("Crawler", "bingbot");
    expect(await verdicts()).toEqual({ "/": "denied" });
    await click("Export policy");
    await page.getByText("no behaviour to export").waitFor();
    await click(TRAINING);
    expect(await text(".message")).toBe("");
    await click("Block");
    expect(await text(".message")).toContain("could not be read, so there is nothing to change");
  });
});

describe.skipIf(!hasBrowser)("the summary", () => {
  test("names an exception to an exception, and cuts no card short at 1280 px", async () => {
    const rules = "Disallow: /\nAllow: /articles/\nDisallow: /articles/premium/\n";
    const { page, click, text, type } = await openTester(
      `User-agent: GPTBot\n${rules}Allow: /articles/premium/2024/\nUser-agent: ClaudeBot\n${rules}User-agent: CCBot\nDisallow: /\n`,
      { viewport: { width: 1280, height: 720 } },
    );
    await click(TRAINING);
    expect(await text(".category-details")).toMatch(
      /closed: everything under \/articles\/premium\/ open: everything under \/articles\/premium\/2024\/ GPTBot mostly blocked .* except under \/articles\/premium\/ ClaudeBot/,
    );
    for (const more of [
      "# As it is.",
      "\nUser-agent: *\nDisallow: /\nAllow: /documents/",
      "\nDisalow: /*?",
    ]) {
      await type(END, more);
      const cut = await page
        .locator(".category-card > *")
        .evaluateAll((parts) =>
          parts
            .filter(
              (part) =>
                part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight + 2,
            )
            .map((part) => part.textContent),
        );
      expect(cut).toEqual([]);
    }
  });

  test("tells who can read the articles, by name and on a phone", async () => {
    const { page, button, type, click, text } = await openTester(
      "User-agent: *\nDisallow: /search/\nContent-Signal: ai-train=no\n",
      { viewport: PHONE },
    );
    const card = async () => (await button(TRAINING).innerText()).replace(/\s+/g, " ").trim();
    expect(await card()).toBe("AI training Open except /search/");
    await type(END, "\nUser-agent: GPTBot\nUser-agent: ClaudeBot\nUser-agent: CCBot\n");
    await type(END, "Disallow: /articles/\n");
    expect(await card()).toMatch(/^AI training 3 of \d+ kept out of \/articles\//);

    await type(END, "\nUser-agent: Bytespider\nDisallow: /\nAllow: /articles/\n");
    await type(END, "\nUser-agent: Amazonbot\nDisallow: /\n\nUser-agent: PanguBot\nAllow: /\n");
    await click(TRAINING);
    expect(await isInSight(button("Amazonbot"))).toBe(true);
    const sets = (await page.locator(".alike").allInnerTexts()).map((set) =>
      set.replace(/\s+/g, " "),
    );
    expect(sets).toEqual([
      "blocked 1 crawler may crawl nothing. Amazonbot",
      "mostly blocked 1 crawler may crawl only: everything under /articles/ Bytespider",
      expect.stringMatching(
        /^partly open .* not crawl: everything under \/search\/ Google-Extended/,
      ),
      "partly open 3 crawlers may not crawl: everything under /articles/ GPTBot ClaudeBot CCBot",
      "open 1 crawler may crawl everything. PanguBot",
    ]);
    expect(await text(".preferences")).toContain("Line 3 says ai-train=no on everything, to ");
    const [blocked, only, , but, open] = await button(TRAINING)
      .locator(".openness-bar > *")
      .evaluateAll((bars) => bars.map((bar) => getComputedStyle(bar).backgroundColor));
    expect(only).toBe(but);
    expect(new Set([blocked, only, open]).size).toBe(3);
  });
});

describe.skipIf(!hasBrowser)("a change from the summary", () => {
  test("writes what the command writes, shows it, and is one step to undo", async () => {
    const before = "# Mine\r\nUser-agent: *\r\nDisallow: /search/";
    const { page, folder, button, settle, click, press, text, saved } = await openTester(before);
    await click(TRAINING);
    // Firefox's driver counts every click as a first one.
    await button("Block").click({ clickCount: isFirefox ? 1 : 2 });
    await settle();
    await folder.run("block r.txt -c ai-training");
    expect(await saved()).toBe(folder.read("r.txt"));
    const rule = page.locator(".new-line", { hasText: /^Disallow: \/$/ }).first();
    await expect.poll(() => isInSight(rule), PATIENT).toBe(true);
    expect(await text(".confirmation strong")).toBe("AI training: blocked everywhere.");
    await click("Show Changes");
    expect(await text(PANEL)).toContain("lose the whole site");
    await click("Undo this");
    expect(await saved()).toBe(before);
    expect(await text(PANEL)).toContain("What did my edit change?");
    await press("ControlOrMeta+Shift+z");
    expect(await text(".summary")).toContain("AI training Blocked");
  });

  test("blocks or allows one crawler for a path, and says why if it does neither", async () => {
    const { fill, click, tab, text, verdicts, select, type } = await openTester(SHOP);
    await fill(URLS, "/articles/a\n/account/x");
    await fill("Crawler", "GPTBot");
    await click(TRAINING);
    await click("GPTBot");
    await fill("Where", "https://shop.example/articles/");
    await click("Block");
    await tab("Changes");
    expect(await text(".diff")).toContain("GPTBot loses everything under /articles/. 1 change");
    expect(await verdicts()).toEqual({ "/articles/a": "denied", "/account/x": "denied" });

    await tab("Crawlers");
    await click("Block");
    expect(await text(".message")).toContain("does that already");
    await fill("Where", "");
    await click("Allow");
    expect(await verdicts()).toEqual({ "/articles/a": "allowed", "/account/x": "denied" });

    await tab("Crawlers");
    await select("Who", "Every crawler, of any category");
    await fill("Where", "/account/");
    await click("Allow");
    expect(await text(".summary")).toContain("Search engines Open AI training Open");

    await tab("Crawlers");
    await click("Allow");
    expect(await text(".message")).toContain("/account/ is open already");
    await type(END, "# A message about a needless edit goes with the next edit.");
    expect(await text(".message")).toBe("");
    await fill("Where", "/a#b");
    await click("Block");
    expect(await text(".message")).toContain("%23");
    await click("Close");
    expect(await text(".message")).toBe("");
  });

  test("may be a suggestion of lint's, which is offered in the same way", async () => {
    const before = "User-agent: *\nDisallow: /admin/\n\nUser-agent: Googlebot\nDisallow: /x/\n";
    const { tab, click, press, text, saved } = await openTester(before);
    await tab("Problems");
    await click(/^Copy the \* rules for/);
    expect(await text(".new-line")).toBe("Disallow: /admin/");
    expect(await text(".confirmation strong")).toMatch(/^Copy the \* rules /);
    await click("Show Changes");
    expect(await text(PANEL)).toContain("lose everything under /admin/");
    await press(UNDO);
    expect(await saved()).toBe(before);
  });

  test("shows which pasted or dropped URLs flip, with their clicks", async () => {
    const { page, fill, type, tab, text, drop, settle, click, verdicts } = await openTester(SHOP);
    await fill(URLS, "https://shop.example/cart\n/about");
    await type(END, "Disallow: /cart\n");
    await tab("Changes");
    expect(await text(".impact")).toMatch(/^Googlebot loses 1 page\..*DENIED.*shop.example\/cart$/);
    await drop(
      "Pages.csv",
      "\ufeffTop pages,Clicks\r\nhttps://shop.example/,900\r\nhttps://shop.example/cart/a,1200\r\n",
    );
    await page.getByText("with 1,200 clicks").waitFor();
    await settle();
    expect(await text(".impact tbody")).toMatch(/^1,200 https:\/\/shop.example\/cart\/a$/);
    expect(await text(".cm-content")).toContain("Disallow: /cart");
    expect(Object.keys(await verdicts())).toEqual(["/", "/cart/a"]);
    await drop("Failed.csv", "");
    await page.getByText('"Failed.csv" is empty').waitFor();
    await tab("Changes");
    await drop("Queries.csv", "Top queries,Clicks,Impressions\nred shoes,7,90\nboots,3,40\n");
    await page.getByText('"Queries.csv" was not loaded').waitFor();
    expect(await text(".impact")).toContain("with 1,200 clicks");
    await tab("Test URLs");
    await click("Remove");
    expect(Object.keys(await verdicts())).toContain("/account/help");
  });
});
