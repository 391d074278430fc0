// A query parameter is closed in every position and spelling, and allow takes that back.
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/engine/diagnostics/input-error.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { lint, parse } from "../../src/entries/index.js";
import { editAccess } from "../../src/jobs/edit/access.js";
import { writeAccess } from "../../src/ui/analysis/access.js";
import { project } from "../support/cli.js";
import { fileOf, told } from "./support.js";

const audienceOf = (bot) => ({ selectors: [bot], except: [] });
const edit = (file, access, bot, parameters, more) =>
  editAccess(file, { access, audience: audienceOf(bot), matching: [], parameters, ...more });
const allowedOf = (text, urls, bot = "GPTBot") =>
  urls.filter((url) => parse(text).isAllowed(url, bot));

const ROBOTS = "User-agent: *\nDisallow: /admin/\n";

const FRONT_ENDS = {
  async command(names, paths) {
    const { run, read } = project({ "robots.txt": ROBOTS });
    const options = [
      ...names.flatMap((name) => ["--parameter", name]),
      ...paths.flatMap((path) => ["-m", path]),
    ];
    const { code } = await run(["block", "robots.txt", "-b", "*", ...options]);
    return code === 2 ? "refused" : read("robots.txt");
  },
  tester(names, paths) {
    const file = new RobotsFile(ROBOTS);
    const matching = [...paths, ...names.map((name) => name.replace(/^\??/, "?"))];
    try {
      const request = { access: "deny", audience: audienceOf("*"), matching, who: "All" };
      const { edits, headline } = writeAccess(file, request);
      expect(headline.text).toContain("&");
      return file.document.edited(edits);
    } catch (error) {
      if (error instanceof InputError) return "refused";
      throw error;
    }
  },
};

describe.each(Object.entries(FRONT_ENDS))("the %s", (_, block) => {
  const BRACKETS = ["/?f[0]=a", "/?a=1&f[0]=a", "/?f%5B0%5D=a", "/?a=1&f%5B0%5D=a"];
  test.each([
    [["sort"], [], ["/?sort=a", "/a/b?c=1&sort="], ["/a", "/?resort=1", "/?sorted=1", "/?a=sort"]],
    [["?sort=", "size"], [], ["/?sort=a", "/?a=1&size=2"], ["/sort=a"]],
    [["f[0]"], [], BRACKETS, ["/?f[1]=a", "/?f=a"]],
    [["f%5b0%5d"], [], BRACKETS, ["/?f%5B1%5D=a"]],
    [["größe"], [], ["/?gr%C3%B6%C3%9Fe=1"], ["/?gr=1"]],
    [["$filter"], [], ["/?$filter=1"], ["/?filter=1"]],
    [["sort"], ["/shop/"], ["/shop/?sort=a", "/shop/b?a=1&sort=a"], ["/shop/", "/blog/?sort=a"]],
    [["sort"], ["/shop$"], ["/shop?sort=a", "/shop?a=1&sort=a"], ["/shop", "/shop/b?sort=a"]],
  ])("closes %j under %j, and nothing else", async (names, paths, closed, open) => {
    const text = await block(names, paths);
    expect(allowedOf(text, [...closed, ...open])).toEqual(open);
    expect(lint(text).map(({ code }) => code)).not.toContain("partial-parameter");
  });

  test.each([
    ...["", "sort=price", "sort,size", "a&b", "utm_*", "a b", "a#b"].map((name) => [[name], []]),
    [["sort"], ["/shop?a=1"]],
  ])("refuses %j under %j", async (names, paths) =>
    expect(await block(names, paths)).toBe("refused"),
  );
});

const FILES = [
  ROBOTS,
  "User-agent: *\nDisallow: /\n\nUser-agent: GPTBot\nDisallow: /a/\n",
  "User-agent: *\r\nDisallow: /wp-admin/\r\nAllow: /wp-admin/admin-ajax.php\r\nAllow: /*.css",
  "User-agent: *\nDisallow:\n\nSitemap: https://example.com/sitemap.xml\n",
  "User-agent: *\nDisallow: /shop/*?sort=price\nDisallow: /*?page=\nDisallow: /*&page=\n",
  `${ROBOTS}\nUser-agent: CCBot\nDisallow: /\nAllow: /shop/free-samples/\n\nUser-agent: GPTBot\nDisallow: /a/\n`,
];

describe.each(["*", "GPTBot", "category:ai-training"])("for %s", (bot) => {
  test.each([
    [["sort"], []],
    [["sort"], ["/shop/"]],
    [["sort", "f[0]"], ["/shop$"]],
  ])("an allow of %j under %j gives back the text from before the block", (names, matching) => {
    for (const text of FILES) {
      const blocked = edit(new RobotsFile(text), "deny", bot, names, { matching }).file;
      expect(blocked.text).not.toBe(text);
      expect(edit(blocked, "allow", bot, names, { matching }).file.text).toBe(text);
    }
  });

  test("an allow leaves another parameter closed, also beside this one", () => {
    const { file } = edit(new RobotsFile(ROBOTS), "deny", bot, ["sort", "size"]);
    const { text } = edit(file, "allow", bot, ["sort"]).file;
    expect(allowedOf(text, ["/?sort=1", "/?sort=1&size=2", "/?size=2"])).toEqual(["/?sort=1"]);
  });

  test("an allow opens it under a rule for all queries, and not in a closed folder", () => {
    const before = fileOf("User-agent: * | Disallow: /*? | Disallow: /a/");
    const { text } = edit(before, "allow", bot, ["page"]).file;
    expect(allowedOf(text, ["/?page=2", "/?q=1", "/a/?page=2"])).toEqual(["/?page=2"]);
  });
});

test("an allow lifts no ban, nor a named group's own rule for *, and says so", () => {
  const file = fileOf(
    "User-agent: * | Disallow: /*?sort= | User-agent: CCBot | Disallow: / | User-agent: GPTBot | Disallow: /*?",
  );
  const forAll = edit(file, "allow", "*", ["sort"]);
  expect(told(forAll, "stays-out").sort()).toEqual(["CCBot", "GPTBot"]);
  const forOne = edit(file, "allow", "CCBot", ["sort"]);
  expect([forOne.file.text, told(forOne, "still-blocked")]).toEqual([file.text, ["CCBot"]]);
});

test.each([
  ["allow", "/?sort=price", "GPTBot", true],
  ["block", "/?a=1&sort=1", "AdsBot-Google", false],
])("the command after %s keeps the parameter", async (verb, url, bot, isAllowed) => {
  const { run, runPrinted, read } = project({ "robots.txt": `${ROBOTS}Disallow: /*?sort=price\n` });
  const { stdout } = await run([verb, "robots.txt", "-b", "*", "--parameter", "sort"]);
  expect((await runPrinted(/robotspec (?:block|allow) .*/.exec(stdout)[0])).code).toBe(0);
  const { rules } = new RobotsFile(read("robots.txt")).robots().forAgent(bot);
  expect(rules.map(({ pattern }) => pattern)).not.toContain("/");
  expect(parse(read("robots.txt")).isAllowed(url, bot)).toBe(isAllowed);
  expect(allowedOf(read("robots.txt"), ["/admin/?sort=1"])).toEqual([]);
});

test("lint's one suggestion completes every parameter, unless it would overrule an Allow", async () => {
  const robots = "User-agent: *\nDisallow: /*&oldid=\nDisallow: /*?f[0]=\n";
  const { run, read } = project({ "robots.txt": robots });
  expect(lint(robots)).toHaveLength(1);
  await run("lint robots.txt --fix --unsafe");
  const urls = ["/?oldid=1", "/?a=1&f%5B0%5D=1", "/?title=A"];
  expect(allowedOf(read("robots.txt"), urls)).toEqual(["/?title=A"]);
  const found = lint(`${robots}Allow: /*.css`).find(({ code }) => code === "partial-parameter");
  expect(found.suggestion).toBeUndefined();
});
