import { expect, test } from "vitest";
import { expectBadInput, project, unwrapped } from "../support/cli.js";

const ROBOTS = "User-agent: *\nDisallow: /account/\n";
const CLOSED = "User-agent: *\nDisallow: /\n";
const NAMES = ["alpha", "beta", "gamma", "delta"];
const INIT = `init ${NAMES.map((name) => `${name}/robots.txt`).join(" ")}`;

const agency = (own = {}) =>
  project(Object.fromEntries(NAMES.map((name) => [`${name}/robots.txt`, own[name] ?? ROBOTS])));
const named = (text) => NAMES.filter((name) => text.includes(name));
const lastParagraph = (text) => text.split("\n\n").at(-1);

test("init takes several sources, each once, and says first which is closed to search", async () => {
  const { run, json } = agency({ gamma: CLOSED });
  const { code, stdout } = await run(`${INIT} ./alpha/robots.txt`);
  expect([code, named(stdout)]).toEqual([0, ["gamma"]]);
  expect(stdout).toMatch(/^gamma.*Closed to search/);
  const { passed, sites } = await json("test");
  expect([passed, sites.map(({ name }) => name)]).toEqual([true, NAMES]);
  expect((await run("init gamma/robots.txt -o one.toml")).stdout).toMatch(/^.*Closed to search/);
});

test.each([
  ["a.txt b.txt", /"a.txt".*"b.txt".*Nothing was written/s],
  ["--site one", /--site names one site/],
  ["Beta.txt", /has a site named "Beta"/],
])("init with %s as well writes nothing", async (more, message) => {
  const { run, write, list } = agency();
  write("Beta.txt", ROBOTS);
  expectBadInput(await run(`${INIT} ${more}`), message);
  expect(list()).toEqual(["Beta.txt", ...NAMES.toSorted()]);
});

test.each(["test", "ci"])(
  "%s tells only of the site that fails, and names it last",
  async (command) => {
    const { run, write } = agency();
    await run(INIT);
    write("gamma/robots.txt", CLOSED);
    const { code, stdout } = await run(command);
    expect([code, named(stdout), named(lastParagraph(stdout))]).toEqual([1, ["gamma"], ["gamma"]]);
    expect(unwrapped(stdout)).toContain("3 of 4 sites passed");
    const all = (await run(`${command} --all`)).stdout;
    expect([named(all.split("\n")[0]), named(all)]).toEqual([["gamma"], NAMES]);
  },
);

test("ci counts a site as failed that only lint fails", async () => {
  const { run } = agency({ delta: `${ROBOTS}Disallow: admin\n` });
  await run(INIT);
  expect((await run("test")).code).toBe(0);
  const { code, stdout } = await run("ci");
  expect([code, named(stdout), named(lastParagraph(stdout))]).toEqual([1, ["delta"], ["delta"]]);
});

test("--update speaks only of the sites that changed", async () => {
  const { run, write, read } = agency();
  await run(INIT);
  write("beta/robots.txt", `${ROBOTS}Disallow: /new/\n`);
  const { code, stdout, stderr } = await run("test --update");
  expect([code, named(stdout + stderr)]).toEqual([0, ["beta"]]);
  expect(read("robotspec.beta.baseline.txt")).toBe(read("beta/robots.txt"));
  expect(named((await run("test --update")).stdout)).toEqual([]);
});

test.each(["test", "ci"])(
  "%s puts the worst site first, and ends with what happened to each",
  async (command) => {
    const { run, write } = agency();
    await run(INIT);
    write("alpha/robots.txt", `${ROBOTS}Sitemap: https://example.com/s.xml\n`);
    write("beta/robots.txt", `${ROBOTS}Disallow: /shop/\n`);
    write("gamma/robots.txt", `${ROBOTS}User-agent: bingbot\nDisallow: /\n`);
    write("delta/robots.txt", CLOSED);
    const { stdout } = await run(command);
    const worstFirst = NAMES.toReversed();
    expect([...new Set(stdout.match(/^(?:alpha|beta|gamma|delta)/gm))]).toEqual(worstFirst);
    expect(lastParagraph(stdout).split(/^- /m).slice(1).map(unwrapped)).toEqual([
      expect.stringMatching(/^delta: Search engines .*lose the whole site/),
      expect.stringMatching(/^gamma: bingbot .*loses? the whole site/),
      expect.stringMatching(/^beta: .*lose everything under \/shop\//),
      expect.stringMatching(/^alpha: Sitemap added/),
    ]);
  },
);
