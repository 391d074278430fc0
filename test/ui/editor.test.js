import { describe, expect, test } from "vitest";
import { hasBrowser, isFirefox } from "../support/browser.js";
import { ALL, END, LAPTOP, linesOf, openTester, PHONE, SHOP, START, UNDO } from "./support.js";

const TYPOS = "\ufeffUser-agent: *\r\nDisalow: /a\r\nDisalow: /b\r\nDisalow: /c\r\nDisalow: /d\r\n";

describe.skipIf(!hasBrowser)("the editor", () => {
  test("completes only what is chosen, by name, operator or category", async () => {
    const { page, editor, press, text } = await openTester("");
    const option = (name) =>
      page.locator(".cm-tooltip-autocomplete").getByRole("option", { name }).first();
    const lines = () => page.locator(".cm-line").allTextContents();

    await editor.pressSequentially("us");
    await option("User-agent").click();
    await option("Googlebot").waitFor();
    await page.keyboard.type("Facebot");
    await option("facebookexternalhit").waitFor();
    // The list ignores keys for a moment after it opens.
    await page.waitForTimeout(150);
    await press("Enter");
    expect(await lines()).toEqual(["User-agent: Facebot", ""]);

    await page.keyboard.insertText("User-agent: GPTBot");
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "Control+Space"]) await press(key);
    await option("GPTBot").click();
    expect(await text(".cm-content")).toBe("User-agent: Facebot User-agent: GPTBot");

    for (const [typed, name] of [
      ["anthropic", "ClaudeBot"],
      ["seo", "AhrefsBot"],
    ]) {
      await page.keyboard.insertText("\nUser-agent: ");
      await page.keyboard.type(typed);
      await expect.poll(() => option("Googlebot").count()).toBe(0);
      await option(name).click();
      expect((await lines()).at(-1)).toBe(`User-agent: ${name}`);
    }
  });

  test("makes one fix for a double-click, and undoes it by key or button", async () => {
    const { page, button, settle, tab, click, press, text, download } = await openTester(TYPOS);
    const typos = async () => (await text(".cm-content")).match(/Disalow: \S+/g).join();
    await tab("Problems");
    if (isFirefox) {
      // Its driver counts every click as a first one.
      await click("Fix line 2");
      await button("Fix line 3").dispatchEvent("click", { detail: 2 });
    } else {
      // This is slow enough for the next finding's button to come under the pointer.
      await button("Fix line 2").dblclick({ delay: 200 });
    }
    await settle();
    expect(await typos()).toBe("Disalow: /b,Disalow: /c,Disalow: /d");
    await press(UNDO);
    expect(await typos()).toContain("Disalow: /a");
    await click("Redo");
    expect(await typos()).not.toContain("Disalow: /a");
    await click("Undo");

    await page.locator(".cm-lint-marker").first().hover();
    await page.locator(".cm-diagnosticAction").click();
    await settle();
    await click("Make all 3 fixes");
    expect(String((await download()).bytes)).toBe(TYPOS.replaceAll("Disalow", "Disallow"));
  });

  test("keeps a Fix that is pressed while the file is rechecked, or says that it is gone", async () => {
    const { page, editor, settle, tab, text } = await openTester(TYPOS);
    /** Both happen in one turn of the page, so no answer can come between them. */
    const pasteAndFix = async (pasted, line) => {
      await editor.evaluate(
        (content, [pasted, line]) => {
          const event = new Event("paste", { bubbles: true, cancelable: true });
          content.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => pasted } }));
          document.querySelector(`[aria-label="Fix line ${line}"]`).click();
        },
        [pasted, line],
      );
      await settle();
    };
    await tab("Problems");
    await editor.press(START);
    await pasteAndFix("# A new line moves them all down.\n", 3);
    expect(await text(".cm-content")).toContain("Disalow: /a Disallow: /b Disalow: /c");
    await editor.press(ALL);
    await pasteAndFix("User-agent: *\n\nDisalow: /other\n", 3);
    await page.getByText("The text changed before that could be fixed").waitFor();
    expect(await text(".cm-content")).toBe("User-agent: * Disalow: /other");
  });

  test("stays where it is while the summary and the notices change", async () => {
    const { page, type, text } = await openTester("");
    for (const viewport of [LAPTOP, PHONE]) {
      await page.setViewportSize(viewport);
      const tops = new Set();
      for (const content of [`${SHOP}User-agent: GPTBot\nDisalow: /`, "#", "nonsense"]) {
        await type(ALL, content);
        tops.add(
          await page.locator(".editor").evaluate((box) => box.getBoundingClientRect().y + scrollY),
        );
      }
      expect(await text(".file-notices")).toContain("Crawlers read nothing");
      expect(tops.size).toBe(1);
    }
  });

  test("finds text far down, and marks an error there below 1,000 info findings", async () => {
    const { page, editor, click, press, text } = await openTester(
      `User-agent: *\n${linesOf(1100, (at) => `Disallow: /${at} x`)}Disalow: /needle\n`,
    );
    expect(Number(await text("[role=tab] .badge"))).toBeGreaterThan(1000);
    await click("Find");
    await page.keyboard.type("needle");
    await press("Enter");
    await page.locator(".cm-searchMatch-selected").waitFor();
    await page.locator(".cm-lint-marker-error").waitFor();
    await press("Escape");
    await editor.press(END);
    await press("ControlOrMeta+f");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Find");
  });

  test.each([
    ["m2", "/m² /m2 /ｍ２", "/m² /\\n /ｍ２"],
    ["é", "/e\u0301 /é", "/e\u0301 /\\n"],
    ["a\\nb", "a\nb a\\nb", "a\nb \\n"],
  ])("replaces %s only where Find counts it, also when dictated", async (sought, before, after) => {
    const { page, click, press, text, download } = await openTester(`# ${before}\n`);
    await click("Find");
    await page.keyboard.insertText(sought);
    expect(await text(".cm-search output")).toBe("1 match");
    await page.getByRole("textbox", { name: "Replace" }).fill("\\n");
    await press("Tab");
    await click("Replace all");
    expect(String((await download()).bytes)).toBe(`# ${after}\n`);
  });

  test("closes the tooltip of F8 with Escape", async () => {
    const { page, editor, press } = await openTester(TYPOS);
    await editor.press("F8");
    await page.locator(".cm-tooltip-lint").waitFor();
    await press("Escape");
    await page.locator(".cm-tooltip-lint").waitFor({ state: "detached" });
    expect(await page.locator(".cm-content:focus").count()).toBe(1);
  });

  test("counts matches, and replaces only those in the same case", async () => {
    const { page, click, text, saved } = await openTester(
      "Disallow: /admin/\nDisallow: /Admin/\nAllow: /admin/a\n",
    );
    await click("Find");
    await page.keyboard.type("/admin/");
    expect(await text(".cm-search output")).toBe("2 matches");
    await page.getByRole("textbox", { name: "Replace" }).pressSequentially("/x/");
    await click("Replace all");
    expect(await text(".cm-search output")).toBe("0 matches");
    expect(await saved()).toBe("Disallow: /x/\nDisallow: /Admin/\nAllow: /x/a\n");
  });
});
