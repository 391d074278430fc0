// Block and Allow do what their confirmation says.

import { describe, expect, test } from "vitest";
import { downloadedBy, expectUsable, hasBrowser } from "../support/browser.js";
import { END, isInSight, linesOf, openTester, PATIENT, PHONE, SHOP, TRAINING } from "./support.js";

/** Each is a button's name, a field to focus, or else text for Where. No answer can come between them. */
function inOneGo(page, steps) {
  return page.evaluate(async (steps) => {
    for (const step of steps) {
      const button = [...document.querySelectorAll("button")].find(
        (each) => each.textContent === step,
      );
      const where = document.querySelector(".access-form input");
      if (button) button.click();
      else if (/^(?:\.cm-content|textarea)$/.test(step)) document.querySelector(step).focus();
      else Object.assign(where, { value: step }).dispatchEvent(new Event("input"));
      await Promise.resolve();
    }
  }, steps);
}

describe.skipIf(!hasBrowser)("Block and Allow", () => {
  test("refuse what is no path, and take a field for each path", async () => {
    const { page, fill, click, press, text, saved, folder } = await openTester(SHOP);
    await click(TRAINING);
    for (const typed of ["Everywhere", ".pdf", "shop.example", "Disallow: /blog/"]) {
      await fill("Where", typed);
      await click("Block");
      expect([await text(".message"), await text(".confirmation")]).toEqual([
        expect.stringContaining(`"${typed}"`),
        "",
      ]);
    }
    await fill("Where", "/blog/");
    for (const path of ["/wrong/", "https://shop.example/x/", "*.pdf$", " "]) {
      await click("Add a path");
      await page.keyboard.type(path);
    }
    await click("Remove path 2");
    await press("Enter");
    expect(await text(".confirmation strong")).toContain("on /blog/, /x/ and *.pdf$.");
    await expectUsable(page);
    await folder.run("block r.txt -c ai-training -m /blog/ -m /x/ -m *.pdf$");
    expect(await saved()).toBe(folder.read("r.txt"));
  });

  test("make no rule of a list, but offer its paths, and take pasted lines apart", async () => {
    const { page, fill, click, text, saved } = await openTester(SHOP);
    const fields = () =>
      page.locator(".path input").evaluateAll((all) => all.map(({ value }) => value));
    await click(TRAINING);
    for (const [typed, paths] of [
      ["*.pdf,*.zip", ["*.pdf", "*.zip"]],
      ["/blog/,news/", ["/blog/", "/news/"]],
      ["/blog/|/news/", ["/blog/", "/news/"]],
      ["/blog/ and /news/", ["/blog/", "/news/"]],
      ["/blog/, news/", ["/blog/", "/news/"]],
      ["https://shop.example/a https://shop.example/b", ["/a", "/b"]],
    ]) {
      await fill("Where", typed);
      await click("Block");
      expect(await text(".message")).not.toContain("%20");
      await click(/^Split into/);
      expect(await fields()).toEqual(paths);
      await click("Remove path 2");
    }
    expect(await saved()).toBe(SHOP);
    await page.getByLabel("Where").evaluate((field) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      field.select();
      field.dispatchEvent(
        Object.assign(event, { clipboardData: { getData: () => "/x,y\r\n\r\n/z\r\n" } }),
      );
    });
    expect(await fields()).toEqual(["/x,y", "/z"]);
    await click("Block");
    expect(await text(".confirmation")).toContain("taken as one pattern");
  });

  test("leave the focus with someone who types", async () => {
    const { page, editor, fill, click, tab, press, settle, text, saved } = await openTester(
      `${SHOP}# min`,
    );
    await click(TRAINING);
    await fill("Where", "/one");
    await press("Enter");
    await page.keyboard.type("/more");
    expect(await page.locator(":focus").inputValue()).toBe("/one/more");
    expect(await text(".confirmation strong")).toContain("blocked on /one.");
    await click("Undo this");

    await editor.press(END);
    await inOneGo(page, ["Block", ".cm-content"]);
    await page.locator(".confirmation").waitFor();
    await page.keyboard.type("e");
    expect(await saved()).toMatch(/\n# mine\n.*Disallow: \/one\/more$/s);

    await tab("Crawlers");
    await inOneGo(page, ["/two", "Block", "Test URLs ", "textarea"]);
    await settle();
    await page.keyboard.type("/url");
    expect(await page.locator("textarea").inputValue()).toBe("/url");
  });

  test("say where the crawlers stay blocked", async () => {
    const { fill, click, text } = await openTester(
      "User-agent: *\nDisallow: /\nDisallow: /docs/own/\n",
    );
    await click(TRAINING);
    await click("Allow");
    expect(await text(".message")).toMatch(/Still blocked/);
    expect(await text(".message")).not.toMatch(/already/);
    await fill("Where", "/docs/");
    await click("Allow");
    expect(await text(".confirmation .warning")).toMatch(/Still blocked .* \/docs\/own\/\./);
    expect(await text(".confirmation strong")).toContain("part of /docs/");
  });

  test("queue, and Download waits for them and for a Fix", async () => {
    const { page, click, tab, settle, text } = await openTester(
      `User-agent: *\nDisalow: /typo\n${linesOf(150, (at) => `Disallow: /${at}/`)}`,
    );
    const savedAfter = async (...steps) =>
      String((await downloadedBy(page, () => inOneGo(page, [...steps, "Download"]))).bytes);
    await tab("Problems");
    expect(await savedAfter("Fix")).toContain("Disallow: /typo\n");
    await click(TRAINING);
    expect(await savedAfter("/one/", "Block", "/two/", "Block")).toMatch(
      /Disallow: \/one\/.*Disallow: \/two\//s,
    );

    await click(TRAINING);
    await inOneGo(page, ["nonsense", "Block", "Download"]);
    await settle();
    expect(await text(".message")).toMatch(/"nonsense".*not done either/);
  });

  test("keep a refusal in sight through a download, and say that the file lacks the edit", async () => {
    const { fill, click, tab, text, saved, download } = await openTester(SHOP);
    await click(TRAINING);
    await fill("Where", "nonsense");
    await click("Block");
    await tab("Changes");
    expect(await saved()).toBe(SHOP);
    await download("Export policy");
    expect(await text(".message")).toMatch(/robotspec test.*saved without the edit.*"nonsense"/);
  });

  test("scroll the editor to the new rule, and not to a comment or a copy", async () => {
    const rules = linesOf(60, (at) => `Disallow: /${at}/`);
    const { page, fill, click } = await openTester(`User-agent: *\n${rules}`);
    await click(TRAINING);
    for (const [button, path, rule] of [
      ["Block", "/x/", "Disallow: /x/"],
      ["Allow", "/59/open/", "Allow: /59/open/"],
    ]) {
      await fill("Where", path);
      await click(button);
      await expect
        .poll(() => isInSight(page.locator(".new-line", { hasText: rule })), PATIENT)
        .toBe(true);
    }
  });

  test("leave Download and a large Undo beside the confirmation on a phone", async () => {
    const { page, button, click } = await openTester(SHOP, { viewport: PHONE });
    await click(TRAINING);
    await click("Block");
    const download = page.locator(".confirmation").getByRole("button", { name: "Download" });
    await expect.poll(() => isInSight(download), PATIENT).toBe(true);
    for (const name of ["Undo", "Undo this"])
      expect((await button(name).boundingBox()).height).toBeGreaterThanOrEqual(44);
    expect(String((await downloadedBy(page, () => download.click())).bytes)).toContain("GPTBot");
  });
});
