import { join } from "node:path";
import { expect } from "vitest";
import { CATALOGUE } from "../../src/engine/crawlers/catalogue.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { downloadedBy, openPage } from "../support/browser.js";
import { project } from "../support/cli.js";

export const URLS = "URLs or paths, one a line";
export const START = "ControlOrMeta+Home";
export const END = "ControlOrMeta+End";
export const ALL = "ControlOrMeta+a";
export const UNDO = "ControlOrMeta+z";
export const PANEL = "[role=tabpanel]:not([hidden])";

/** For `expect.poll`, whose own limit is too short on a busy machine. */
export const PATIENT = { timeout: 20_000 };

export const LAPTOP = { width: 1366, height: 650 };
export const PHONE = { width: 390, height: 844 };

export const SHOP = "User-agent: *\nDisallow: /account/\nAllow: /account/help\n";

export const TRAINING = /^AI training/;

export const linesOf = (amount, line) =>
  Array.from({ length: amount }, (_, at) => `${line(at)}\n`).join("");

export function allows(text, name, path) {
  const crawler = CATALOGUE.find((each) => each.name === name);
  return new RobotsFile(text).rulesFor(crawler).isAllowed(path);
}

/** The tester as `robotspec ui` writes it: for this content, a site, or else with its example. */
export async function openTester(content, { site = "", viewport = LAPTOP } = {}) {
  const folder = project(content === undefined ? {} : { "r.txt": content });
  const source = content === undefined ? site : "r.txt";
  expect((await folder.run(`ui -o tester.html ${source}`.trim())).code).toBe(0);
  const page = await openPage(join(folder.folder, "tester.html"), { viewport });
  page.setDefaultTimeout(20_000);
  const settle = () => page.waitForFunction(() => document.querySelector('[data-busy="false"]'));
  const settled =
    (act) =>
    async (...args) => {
      await act(...args);
      await settle();
    };
  const editor = page.getByRole("textbox", { name: "robots.txt" });
  /** A string is the whole name. */
  const button = (name) => page.getByRole("button", { name, exact: true }).first();
  const field = (label) => page.getByRole("combobox", { name: label }).first();
  const download = (name = "Download") => downloadedBy(page, () => button(name).click());
  await settle();
  return {
    page,
    folder,
    editor,
    button,
    settle,
    download,
    saved: async () => (await download()).bytes.toString("latin1"),
    text: async (selector) =>
      (await page.locator(selector).allInnerTexts()).join(" ").replace(/\s+/g, " ").trim(),
    tab: (name) => page.getByRole("tab", { name }).click(),
    fill: settled((label, text) => page.getByLabel(label, { exact: true }).fill(text)),
    select: settled((label, option) => field(label).selectOption({ label: option })),
    click: settled((name) => button(name).click()),
    press: settled((key) => page.keyboard.press(key)),
    /** Moves the cursor with `key`, and types there. */
    type: settled(async (key, text) => {
      await editor.press(key);
      // The first key is a real one, since in Firefox the rest is only put into the DOM.
      await page.keyboard.type(text[0]);
      await page.keyboard.insertText(text.slice(1));
    }),
    /** Keeps a job's requests from its worker, until the function that this returns is called. */
    hold: async (job) => {
      const held = await page.evaluateHandle((job) => {
        const { postMessage } = Worker.prototype;
        const requests = [];
        Worker.prototype.postMessage = function (request) {
          const send = () => postMessage.call(this, request);
          if (request.name === job) requests.push(send);
          else send();
        };
        return { postMessage, requests };
      }, job);
      return settled(async () => {
        await page.waitForFunction(({ requests }) => requests.length > 0, held);
        await held.evaluate(({ postMessage, requests }) => {
          Worker.prototype.postMessage = postMessage;
          for (const send of requests) send();
        });
      });
    },
    /** Gives a file to Open. */
    pick: (name, content) =>
      page
        .locator(".actions [type=file]")
        .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) }),
    drop: (name, content) =>
      page.locator(".cm-content").evaluate(
        (target, file) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([file.content], file.name));
          const options = { dataTransfer, bubbles: true, cancelable: true };
          target.dispatchEvent(new DragEvent("drop", options));
        },
        { name, content },
      ),
    /** Goes to Test URLs, and gives each path's verdicts from left to right. */
    verdicts: async () => {
      await page.getByRole("tab", { name: "Test URLs" }).dispatchEvent("click");
      const rows = await page
        .locator(".matrix tbody tr")
        .evaluateAll((all) =>
          all.map((row) => [
            row.cells[0].textContent,
            [...row.querySelectorAll(".word")].map((word) => word.textContent).join(" "),
          ]),
        );
      return Object.fromEntries(rows);
    },
  };
}

/** Whether the middle of an element is on the screen, with nothing over it. */
export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}
