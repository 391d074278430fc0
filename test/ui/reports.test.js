import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../../src/engine/crawlers/catalogue.js";
import {
  describeReports,
  expectUsable,
  hasBrowser,
  isFirefox,
  MARKUP_ROBOTS,
  openPage,
} from "../support/browser.js";
import { project } from "../support/cli.js";
import { answer, serve } from "../support/server.js";
import { END, isInSight, LAPTOP, linesOf, openTester } from "./support.js";

const manyColumns = CATALOGUE.slice(0, 16)
  .map(({ tokens }, at) => `User-agent: ${tokens[0]}\nDisallow: /area-${at}/\n`)
  .join("");

describeReports([
  [
    "matrix",
    ({ write }) => {
      write("r.txt", MARKUP_ROBOTS + manyColumns);
      return "matrix r.txt";
    },
  ],
  [
    "summary",
    ({ write }) => {
      write("r.txt", MARKUP_ROBOTS + manyColumns);
      return "summary r.txt";
    },
  ],
  [
    "diff",
    ({ write }) => {
      write("old.txt", "User-agent: *\nDisallow: /old/\n");
      write("new.txt", MARKUP_ROBOTS);
      return "diff old.txt new.txt";
    },
  ],
  [
    "audit",
    async ({ write }) => {
      const site = await serve(answer(200, MARKUP_ROBOTS, { "content-type": "text/plain" }));
      write("expected.txt", "");
      return `audit ${site.url} --expect expected.txt`;
    },
  ],
]);

test.skipIf(!hasBrowser)(
  "the matrix report opens its cards, and keeps its heads in view",
  async () => {
    const { run, folder } = project({
      "r.txt":
        "User-agent: GPTBot\nDisallow: /articles/\nContent-Signal: ai-train=no\n" +
        `User-agent: bingbot\n${linesOf(60, (at) => `Disallow: /${at}/`)}`,
    });
    await run("matrix r.txt -f html -o m.html");
    const page = await openPage(join(folder, "m.html"), { viewport: LAPTOP });
    const card = page.locator(".summary > details", { hasText: "AI training" });
    await card.locator(".category-card").click();
    expect((await card.innerText()).replace(/\s+/g, " ")).toMatch(
      /1 of \d+ kept out of \/articles\/.* not crawl: everything under \/articles\/ GPTBot open .*ClaudeBot.*Line 3 says ai-train=no on everything, to GPTBot/,
    );
    await page.locator(".scroll").evaluate((box) => {
      box.scrollIntoView();
      box.scrollTop = box.scrollHeight;
    });
    expect(await isInSight(page.locator(".matrix tbody th").last())).toBe(true);
    expect(await isInSight(page.locator(".matrix thead th").last())).toBe(true);
    await expectUsable(page);
  },
);

/** The text that print would put on paper. */
function printedText(page) {
  return page.emulateMedia({ media: "print" }).then(() =>
    page.evaluate(() => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const isFolded = (details) =>
        getComputedStyle(details, "::details-content").contentVisibility === "hidden";
      let text = "";
      while (texts.nextNode()) {
        const { parentElement: parent, data } = texts.currentNode;
        if (parent.checkVisibility() && !(parent.matches("details") && isFolded(parent)))
          text += data;
      }
      return text;
    }),
  );
}

describe.skipIf(!hasBrowser || isFirefox)("print", () => {
  const MANY = linesOf(40, (at) => `Disallow: /part-${at}/`);
  const open = async (args, robots) => {
    const { run, folder } = project({ "old.txt": "", "r.txt": robots });
    await run(`${args} r.txt -f html -o r.html`);
    return openPage(join(folder, "r.html"));
  };

  test("shows what a report folds, and no link to unfold it", async () => {
    const text = await printedText(await open("diff old.txt", `User-agent: *\n${MANY}`));
    expect([text.includes("/part-39/"), /List \d+ more|In full/.test(text)]).toEqual([true, false]);
  });

  test("opens the cards of the matrix, and names each of many columns in its head", async () => {
    const page = await open("matrix", manyColumns);
    expect(await printedText(page)).toContain("everything under /area-15/");
    const names = await page.locator(".crowded thead .set-name").all();
    expect(names.length).toBeGreaterThan(10);
    for (const name of names) expect(await name.isVisible()).toBe(true);
  });

  test("keeps the names, paths and mistakes of a summary", async () => {
    const bans =
      "User-agent: GPTBot\nUser-agent: CCBot\nUser-agent: ClaudeAI\nUser-agent: Bytespider\nUser-agent: Amazonbot\nUser-agent: PanguBot\nDisallow: /\n";
    const text = await printedText(await open("summary", `${bans}User-agent: *\n${MANY}`));
    const wanted = [
      "GPTBot",
      "CCBot",
      "Bytespider",
      "Amazonbot",
      "PanguBot",
      "/part-39/",
      'write "ClaudeBot"',
    ];
    expect(wanted.filter((each) => !text.includes(each))).toEqual([]);
  });

  test("shows what the tester's Changes folds", async () => {
    const { page, type, tab } = await openTester("User-agent: *\n");
    await type(END, MANY);
    await tab("Changes");
    await page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
    expect(await printedText(page)).toContain("everything under /part-39/");
  });
});
