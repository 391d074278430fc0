import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectBadInput } from "../support/cli.js";
import { CLOSED, OPEN, site, watcher, webhook } from "./support.js";

/** The events of a site that serves each of these in turn, after a first run on `OPEN`. */
async function nights(...answers) {
  const [own, { watch }] = [await site(), watcher()];
  await watch(own.url);
  const events = [];
  for (own.now of answers) {
    const run = await watch();
    expect(run.code).toBe(["changed", "down", "back"].includes(run.events[0]) ? 1 : 0);
    events.push(...run.events);
  }
  return events.join(" ");
}

describe("news", () => {
  test.each([
    CLOSED,
    `${OPEN}Crawl-delay: 5`,
    `${OPEN}Content-Signal: ai-train=no`,
    `${OPEN}Sitemap: https://example.com/s.xml`,
    `${OPEN}License: https://example.com/l.xml`,
    `${OPEN}Disallow: b/`,
    404,
  ])("%j is told once, and so is the way back", async (changed) => {
    const back = changed === `${OPEN}Disallow: b/` ? "same" : "changed";
    expect(await nights(changed, changed, OPEN, changed)).toBe(`changed same ${back} changed`);
  });

  test("a comment, a timestamp or a new order is none, and adds nothing to the history", async () => {
    const own = await site(`Made on Monday\n${OPEN}Disallow: /b`);
    const { watch, run, contents } = watcher();
    await watch(own.url);
    const before = contents();
    own.now = "\ufeffMade on Friday\r\n# 12:00\r\nuser-agent: *\r\nDisallow: /b\r\nDisallow: /a/";
    expect(await run("watch")).toEqual({ code: 0, stdout: "", stderr: "" });
    expect(contents()).toEqual(before);
  });

  test("a file that is gone is a change even where it closed nothing", async () => {
    const { watch, write, folder } = watcher({ "public/robots.txt": "" });
    await watch("public/robots.txt");
    rmSync(join(folder, "public/robots.txt"));
    expect((await watch()).sites).toMatchObject([
      { source: "public/robots.txt", event: "changed", gone: true },
    ]);
    write("public/robots.txt", "");
    expect((await watch("./public/robots.txt")).events).toEqual(["changed"]);
  });

  test.each([503, 403, 429, "<!doctype html><title>Log in</title>"])(
    "%j is a failure, and never replaces the last good copy",
    async (bad) =>
      expect(await nights(bad, OPEN, bad, bad, bad, OPEN, bad, bad, CLOSED)).toBe(
        "failed same failed down still-down back failed down changed",
      ),
  );

  test("a site that keeps flipping is told of once, and again when it settles or changes", async () => {
    const [a, b, c] = [OPEN, CLOSED, `${OPEN}Disallow: /c`];
    expect(await nights(b, a, b, a, b, a, b, a, a, a, a, b, a, c)).toBe(
      "changed changed changed same same same same same same changed same changed same changed",
    );
  });
});

test("the worst comes first, and a first run says that a site is closed", async () => {
  const sites = [await site(), await site(), await site(), await site(), await site(CLOSED)];
  const { watch, run } = watcher();
  const first = await run(["watch", ...sites.map(({ url }) => url)]);
  expect([first.code, sites.map(({ url }) => first.stdout.includes(`${url}:`))]).toEqual([
    0,
    [false, false, false, false, true],
  ]);
  sites[2].now = 503;
  await watch();
  [sites[1].now, sites[3].now] = [`${OPEN}Disallow: /b`, CLOSED];
  const order = (await watch()).sites.map(({ source }) =>
    sites.findIndex(({ url }) => source.startsWith(`${url}/`)),
  );
  expect(order.slice(0, 3)).toEqual([3, 2, 1]);
});

describe("the webhook", () => {
  test.each([500, 302])(
    "that answers %i loses no news, not even a change that was undone",
    async (status) => {
      const [own, hook, { watch, contents }] = [await site(), await webhook(), watcher()];
      await watch(own.url, "--notify", hook.url);
      [hook.status, own.now] = [status, CLOSED];
      const failed = await watch("--notify", hook.url);
      [hook.status, own.now] = [200, OPEN];
      const [sent, quiet] = [await watch("--notify", hook.url), await watch("--notify", hook.url)];
      expect([failed.code, sent.events, quiet.events, hook.messages.length]).toEqual([
        2,
        ["changed", "changed"],
        ["same"],
        1,
      ]);
      expect(JSON.stringify([failed, contents()])).not.toContain("SECRET");
    },
  );

  test("gets a site's text as text, in a message that fits", async () => {
    const names = Array.from({ length: 150 }, (_, at) => `site-${at}-of-a-client/robots.txt`);
    const [hook, { run, write }] = [
      await webhook(),
      watcher(Object.fromEntries(names.map((name) => [name, OPEN]))),
    ];
    await run(["watch", ...names]);
    for (const name of names) write(name, `${OPEN}Disallow: /<!channel>@all[a](b)&`);
    write(names.at(-1), CLOSED);
    await run("watch", { env: { ROBOTSPEC_NOTIFY: hook.url } });
    const [message] = hook.messages;
    expect(message.split("\n")[1]).toContain(names.at(-1));
    expect(message).toContain("channel");
    expect(message).not.toMatch(/[<>]|@all|\]\(|&(?!amp;|lt;|gt;)/);
    expect(message.length).toBeLessThanOrEqual(4000);
  });
});

test("runs at once tell a change once", async () => {
  const [own, hook, { watch }] = [await site(), await webhook(), watcher()];
  await watch(own.url);
  own.now = CLOSED;
  const runs = await Promise.all([1, 2, 3].map(() => watch("--notify", hook.url)));
  expect([runs.map(({ code }) => code).sort(), hook.messages.length]).toEqual([[0, 0, 1], 1]);
});

test("--since gives each piece of news, and requests and writes nothing", async () => {
  const [own, other, { watch, run, contents }] = [await site(), await site(), watcher()];
  await watch(own.url, other.url);
  for (own.now of [`${OPEN}Disallow: /<b>x`, 503, 503, CLOSED]) await watch();
  const [before, requests] = [contents(), own.requests.length];
  const { code, events, sites } = await watch("--since", "2020-01-01");
  expect([code, events]).toEqual([0, ["changed", "down", "changed"]]);
  expect((await watch(own.url, "--since", sites[1].time)).events).toEqual(["down", "changed"]);
  const { stdout: page } = await run(["watch", own.url, "--since", "2020-01-01", "-f", "html"]);
  expect(page).not.toMatch(/<b>x|robotspec \w+ |--\w+ \w/);
  expect(page).not.toContain(`${other.url}<`);
  expect([contents(), own.requests.length]).toEqual([before, requests]);
  const { sources } = sites[2].diff;
  expect((await run(["diff", sources.before, sources.after])).code).toBe(1);
});

test("a damaged site hides no other, and a deleted one is no longer watched", async () => {
  const [one, two, { watch, contents }] = [await site(), await site(), watcher()];
  await watch(one.url, two.url);
  const [state] = Object.entries(contents()).find(([, text]) => text.includes(`${one.url}/`));
  writeFileSync(state, "<<<<<<< HEAD");
  two.now = CLOSED;
  expect(await watch(one.url, two.url)).toMatchObject({
    code: 2,
    events: ["changed"],
    stderr: expect.stringContaining("state.json"),
  });
  rmSync(dirname(state), { recursive: true });
  expect(await watch()).toMatchObject({ code: 0, events: ["same"] });
});

test.each([
  ["", /No site is watched/],
  ["nothing.txt", /no such file/],
  ["-", /takes no "-"/],
  ["https://me:SECRET@127.0.0.1", /no password/],
  ["robots.txt --notify hooks.example/SECRET", /--notify must be/],
  ["robots.txt --since 2026-02-30", /such as 2026/],
  ["robots.txt --since 2026-02-01", /history/],
])("watch %s is bad input", async (args, message) => {
  const result = await watcher({ "robots.txt": OPEN }).run(`watch ${args}`.trim());
  expectBadInput(result, message);
  expect(result.stderr).not.toContain("SECRET");
});
