import { describe, expect, test } from "vitest";
import { parse } from "../../src/entries/index.js";
import { CLI, expectBadInput, project, unwrapped } from "../support/cli.js";
import { answer, serve } from "../support/server.js";

const ROBOTS = "User-agent: *\nDisallow: /account/\n";
const BANNED = `${ROBOTS}\n# Blocked from the whole site.\nUser-agent: GPTBot\nDisallow: /\n`;
const expectation = (keys) => `[[expect]]\nbots = ["GPTBot"]\n${keys}\n`;
const BAN = expectation('matching = ["/"]\naccess = "deny"');

describe("block and allow", () => {
  test("print the patch and its meaning, write once, and undo each other", async () => {
    const folder = project({ "r.txt": ROBOTS });
    expect(await folder.run("block r.txt -b GPTBot")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /\n\+User-agent: GPTBot\n.*GPTBot loses the whole site.*Wrote r.txt/s,
      ),
    });
    expect(folder.read("r.txt")).toBe(BANNED);
    expect(await folder.run("block r.txt -b GPTBot --dry-run")).toMatchObject({
      code: 0,
      stdout: "r.txt needs no edit.\n",
    });
    await folder.run("allow r.txt -b GPTBot");
    expect(folder.read("r.txt")).toBe(ROBOTS);
  });

  test("--dry-run writes nothing, exits 1 and shows the cost", async () => {
    const folder = project({
      "r.txt": ROBOTS,
      "pages.csv": "Page,Clicks\nhttps://a.example/docs/1,900\nhttps://a.example/,5\n",
    });
    const { code, stdout } = await folder.run(
      "block r.txt -b Googlebot -m /docs/ --dry-run --urls pages.csv",
    );
    expect([code, folder.read("r.txt")]).toEqual([1, ROBOTS]);
    expect(unwrapped(stdout)).toMatch(
      /Googlebot loses 1 page, with 900 clicks.*Applebot.*follow it.*dry run/,
    );
  });

  test("the patch in JSON applies", async () => {
    const folder = project({ "r.txt": ROBOTS });
    const [{ patch }] = (await folder.json("block r.txt -b GPTBot --dry-run")).files;
    await folder.exec("git", ["apply", "-p0"], { input: patch });
    expect(folder.read("r.txt")).toBe(BANNED);
  });

  test("-o leaves the source alone, and a site needs it", async () => {
    const { url } = await serve(answer(200, ROBOTS));
    const folder = project({ "r.txt": ROBOTS });
    expectBadInput(await folder.run(`block ${url} -b GPTBot`), /-o/);
    await folder.run(`block ${url} -b GPTBot -o dist/robots.txt`);
    const piped = await folder.run("block r.txt -b GPTBot -o -");
    expect([folder.read("dist/robots.txt"), piped.stdout, folder.read("r.txt")]).toEqual([
      BANNED,
      BANNED,
      ROBOTS,
    ]);
  });

  test("-o says when it replaces another file", async () => {
    const folder = project({ "r.txt": ROBOTS, "other.txt": "old" });
    const notes = async (target) =>
      (await folder.json(`block r.txt -b GPTBot -o ${target}`)).files[0].notes.length;
    expect([await notes("other.txt"), await notes("new.txt"), await notes("./r.txt")]).toEqual([
      1, 0, 0,
    ]);
  });

  test("the two flags choose how much is spared", async () => {
    const text =
      "User-agent: *\nDisallow: /docs/x/\n\nUser-agent: GPTBot\nAllow: /guide/\nDisallow: /\n";
    const reaches = async (args, path) =>
      parse(
        (await project({ "r.txt": text }).run(`${args} r.txt -b GPTBot -o -`)).stdout,
      ).isAllowed(path, "GPTBot");
    expect([
      await reaches("block", "/guide/"),
      await reaches("block --keep-exceptions", "/guide/"),
      await reaches("allow -m /docs/", "/docs/x/"),
      await reaches("allow -m /docs/ --open-all", "/docs/x/"),
    ]).toEqual([false, true, false, true]);
  });

  test("a category keeps exceptions, and gives the command that removes them", async () => {
    const folder = project({ "r.txt": "User-agent: GPTBot\nAllow: /about/\nDisallow: /\n" });
    const reaches = () => parse(folder.read("r.txt")).isAllowed("/about/", "GPTBot");
    const [first] = (await folder.json("block r.txt -c ai-training")).files[0].notes;
    expect([reaches(), first]).toMatchObject([true, { kind: "exceptions-kept", bots: ["GPTBot"] }]);
    const { files } = await folder.json(first.command.replace("robotspec ", ""));
    expect([reaches(), files[0].diff.summary]).toEqual([
      false,
      expect.stringMatching(/^GPTBot loses everything under \/about\/\./),
    ]);
  });

  test.each([
    ["Disallow: /", "", 1, ["still-blocked"]],
    ["Disallow: /docs/x/", "-m /docs/", 0, ["open-already"]],
    ["Disallow: /docs/x/", "-m /blog/", 0, []],
  ])("an allow that has nothing to write under %j %s exits %i", async (rule, args, code, kinds) => {
    const folder = project({ "r.txt": `User-agent: *\n${rule}\n` });
    const result = await folder.run(`allow r.txt -b GPTBot -f json ${args}`.trim());
    const [{ changed, notes }] = JSON.parse(result.stdout).files;
    expect([result.code, changed, notes.map(({ kind }) => kind)]).toEqual([code, false, kinds]);
  });

  test("a block by category says when the catalogue is old", async () => {
    const clock = (year) =>
      `const D = Date; globalThis.Date = class extends D { constructor(...a) { super(...(a.length ? a : ["${year}"])); } };`;
    const folder = project({ "r.txt": ROBOTS, "new.cjs": clock(2020), "old.cjs": clock(2999) });
    const isTold = async (age, ...who) => {
      const args = ["-r", `./${age}.cjs`, CLI, "block", "r.txt", "--dry-run", ...who];
      return (await folder.exec("node", args)).stdout.includes("robotspec@latest");
    };
    expect([
      await isTold("old", "-c", "seo"),
      await isTold("new", "-c", "seo"),
      await isTold("old", "-b", "GPTBot"),
    ]).toEqual([true, false, false]);
  });

  test("of several edits at once, each that exits 0 is in the file", async () => {
    const folder = project({ "r.txt": ROBOTS });
    const bots = ["GPTBot", "CCBot", "bingbot"];
    const runs = await Promise.all(bots.map((bot) => folder.run(`block r.txt -b ${bot}`)));
    expect(runs.map(({ code }) => code)).toEqual(
      bots.map((bot) => (folder.read("r.txt").includes(bot) ? 0 : 2)),
    );
    expect(folder.list()).toEqual(["r.txt"]);
  });

  test.each([
    ["block r.txt", /Say whom/],
    ["block gone.txt -b GPTBot", /no such file/],
    ["block r.txt -b GPTBot -m docs", /must start with \//],
    ["block r.txt -b GPTBot -m /blog/,/news/", /-m \/blog\/ -m \/news\//],
    ["allow r.txt -b GPTBot -m / --except /users/:id", /placeholder/],
    ["block utf16.txt -b GPTBot", /UTF-16/],
  ])("%s writes nothing", async (args, message) => {
    const folder = project({
      "r.txt": ROBOTS,
      "utf16.txt": Buffer.from(`\ufeff${ROBOTS}`, "utf16le"),
    });
    expectBadInput(await folder.run(args), message);
    expect([folder.list(), folder.read("r.txt")]).toEqual([["r.txt", "utf16.txt"], ROBOTS]);
  });
});

describe("apply", () => {
  const HEAD = 'robots = "public/robots.txt"\nbaseline = "b.txt"\n';
  const site = (policy, files) =>
    project({
      "robotspec.toml": HEAD + policy,
      "public/robots.txt": ROBOTS,
      "b.txt": ROBOTS,
      ...files,
    });

  test("fixes what test says it can, and the baseline follows", async () => {
    const folder = site(BAN);
    expect(await folder.run("test")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("\nrobotspec apply\n"),
    });
    expect((await folder.run("apply")).code).toBe(0);
    expect([
      folder.read("public/robots.txt"),
      folder.read("b.txt"),
      (await folder.run("test")).code,
    ]).toEqual([BANNED, BANNED, 0]);
    expect((await folder.run("apply --dry-run")).code).toBe(0);
  });

  test("does not accept a change that the baseline had caught", async () => {
    const folder = site(BAN, { "b.txt": "" });
    expect([
      (await folder.run("apply")).code,
      folder.read("public/robots.txt"),
      folder.read("b.txt"),
    ]).toEqual([1, BANNED, ""]);
  });

  test("writes nothing from paths, and says what to write", async () => {
    const folder = site(expectation('paths = ["/"]\naccess = "deny"'));
    expect((await folder.run("test")).stdout).not.toContain("apply");
    const { code, stdout } = await folder.run("apply");
    expect([code, unwrapped(stdout), folder.read("public/robots.txt")]).toEqual([
      1,
      expect.stringContaining('line 3: matching = ["/"]'),
      ROBOTS,
    ]);
  });

  test("creates the file from the policy alone", async () => {
    const policy = `robots = "public/robots.txt"\nsitemaps = ["https://a.example/s.xml"]\n${BAN}${expectation('crawl_delay = 5\nusage = { search = "no" }')}`;
    const folder = project({ "robotspec.toml": policy });
    expect((await folder.run("apply -o dist/robots.txt")).code).toBe(0);
    expect(folder.list()).toEqual(["dist", "robotspec.toml"]);
    expect((await folder.run("test --robots dist/robots.txt")).code).toBe(0);
  });

  test("refuses a claim that a path contradicts, and names both lines", async () => {
    const folder = site(BAN + expectation('paths = ["/docs"]\naccess = "allow"'));
    expectBadInput(
      await folder.run("apply"),
      /robotspec.toml:3 and robotspec.toml:7 contradict each other: for GPTBot on \/docs/,
    );
    expect(folder.read("public/robots.txt")).toBe(ROBOTS);
  });

  test("writes all files or none", async () => {
    const long = `${ROBOTS}${"# padding\n".repeat(2000)}`;
    const folder = project({
      "a.txt": ROBOTS,
      "b.txt": long,
      "robotspec.toml": `${BAN}[[site]]\nrobots = "a.txt"\n[[site]]\nrobots = "b.txt"`,
    });
    expectBadInput(
      await folder.exec("sh", ["-c", `ulimit -f 1; node "${CLI}" apply`]),
      /Cannot write "b.txt"/,
    );
    expect([folder.read("a.txt"), folder.read("b.txt")]).toEqual([ROBOTS, long]);
  });

  test.each(["robotspec.toml", "b.txt"])("never writes the result over %s", async (name) => {
    expectBadInput(await site(BAN).run(`apply -o ${name}`), /this command's input/);
  });
});
