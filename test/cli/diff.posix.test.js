import { describe, expect, test } from "vitest";
import { LARGE_EDITS } from "../../bench/large-files.js";
import { CLI, expectBadInput, project, unwrapped } from "../support/cli.js";
import { EXPLOSIVE, EXPLOSIVE_ALLOW } from "../support/explosive.js";
import { answer, serve } from "../support/server.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";

const OLD = "User-agent: *\nDisallow: /a/\n";
const pair = (before, after) => project({ "old.txt": before, "new.txt": after });

test("the headline does not hide what a crawler gains beside its loss", async () => {
  const old = "User-agent: *\nDisallow: /account/\n";
  const folder = pair(old, `${old}\nUser-agent: GPTBot\nDisallow: /drafts/\n`);
  expect((await folder.json("diff old.txt new.txt")).summary).toBe(
    "GPTBot gains everything under /account/. It also loses everything under /drafts/. 2 changes of verdict.",
  );
});

test("bans that have a group each are told once, with every line", async () => {
  const bans = ["GPTBot", "CCBot", "ClaudeBot"].map((name) => `User-agent: ${name}\nDisallow: /\n`);
  const { stdout } = await pair("", bans.join("")).run("diff old.txt new.txt");
  expect(unwrapped(stdout)).toMatch(
    /lose the whole site\. 1 change of verdict.*after line 2: Disallow: \/, and the same on lines 4 and 6 $/,
  );
});

test("the headline names Googlebot where it loses and bingbot does not", async () => {
  const bing = "User-agent: bingbot\nDisallow:\n";
  const folder = pair(bing, `${bing}User-agent: *\nDisallow: /a/\n`);
  expect((await folder.json("diff old.txt new.txt")).summary).toMatch(
    /^Googlebot and most other crawlers lose everything under \/a\//,
  );
});

test("leads with the largest loss", async () => {
  const folder = pair(OLD, "User-agent: *\nDisallow: /b/\n\nUser-agent: bingbot\nDisallow: /\n");
  const { code, stdout } = await folder.run("diff old.txt new.txt -b bingbot -b GPTBot -b CCBot");
  expect(stdout).toBe(`old.txt → new.txt

bingbot loses the whole site. GPTBot and CCBot gain everything under /a/. 3
changes of verdict.

NOW DENIED for bingbot
  the whole site
    before  no rule
    after   line 5: Disallow: /

NOW ALLOWED for GPTBot and CCBot
  everything under /a/
    before  line 2: Disallow: /a/
    after   no rule

NOW DENIED for GPTBot and CCBot
  everything under /b/
    before  no rule
    after   line 2: Disallow: /b/
`);
  expect(code).toBe(1);
});

test("covers fallbacks, dialects, the files' own names and any other crawler", async () => {
  const agentsOf = async (before, after) =>
    (await pair(before, after).json("diff old.txt new.txt")).changes.flatMap(
      (change) => change.agents,
    );
  expect(await agentsOf("", "User-agent: Googlebot\nUser-agent: Mine\nDisallow: /")).toEqual(
    expect.arrayContaining(["Googlebot-News", "Applebot", "Mine"]),
  );
  const everyone = await agentsOf("", OLD);
  expect([everyone.includes("*"), everyone.includes("AdsBot-Google")]).toEqual([true, false]);
  const respelt = await agentsOf(OLD, OLD.replace("/a", "/%61"));
  expect([respelt.includes("Googlebot"), respelt.includes("bingbot")]).toEqual([true, false]);
});

test("reports Sitemap and Crawl-delay changes, which alter no verdict", async () => {
  const folder = pair(
    `${OLD}Sitemap: https://a.example/1.xml`,
    `# note\n${OLD}Crawl-delay: 5\nSitemap: https://a.example/2.xml`,
  );
  const { code, stdout } = await folder.run("diff old.txt new.txt");
  expect(unwrapped(stdout)).toMatch(
    /No verdict changes.*Crawl-delay goes from none to 5.*removed: \S+1.xml.*added: \S+2.xml/,
  );
  expect(code).toBe(0);
});

test("Markdown has a row for each change", async () => {
  const { stdout } = await pair(OLD, "").run("diff old.txt new.txt -f markdown");
  expect(stdout).toContain("| everything under /a/ | line 2: `Disallow: /a/` | no rule |");
});

test("an undecided diff fails", async () => {
  const { code, stdout } = await pair(
    EXPLOSIVE.replace(`Allow: ${EXPLOSIVE_ALLOW}`, ""),
    EXPLOSIVE,
  ).run("diff old.txt new.txt -b bingbot");
  expect([code, stdout]).toEqual([1, expect.stringContaining("undecided")]);
});

test("an unreachable site or a missing side is bad input", async () => {
  const site = await serve(answer(500));
  expectBadInput(await pair(OLD, OLD).run(`diff ${site.url} new.txt`), /unreachable/);
  expectBadInput(await pair(OLD, OLD).run("diff old.txt"), /Give two sources/);
});

test("--against reads the old file from git", async () => {
  const folder = project({ "my site/robots.txt": OLD });
  const against = (name, revision) =>
    folder.run(["diff", `my site/${name}`, `--against=${revision}`, "-b", "bingbot"]);
  expectBadInput(await against("robots.txt", "HEAD"), /not in a git repository/);
  await folder.exec("sh", [
    "-c",
    "git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm one",
  ]);
  expect((await against("robots.txt", "HEAD")).code).toBe(0);
  folder.write("my site/robots.txt", "");
  expect((await against("robots.txt", "HEAD")).stdout).toContain("NOW ALLOWED");
  folder.write("my site/new.txt", OLD);
  expect((await against("new.txt", "HEAD")).stdout).toMatch(/absent, so empty.*NOW DENIED/s);
  expectBadInput(await against("robots.txt", "nope"), /no revision "nope"/);
  expectBadInput(await against("robots.txt", "--output=x"), /no revision/);
});

describe.skipIf(!hasSharedData)("real edits with a side effect", () => {
  test.each([
    ["govuk", /NOW DENIED for AhrefsBot.*runs on into the deepcrawl group/],
    [
      "openlibrary",
      /NOW ALLOWED for Googlebot.*rules of the \* group no longer do\. everything under \/search/,
    ],
    ["alaveteli", /every URL that contains \/tor/],
  ])("%s", async (id, shown) => {
    const { before, after } = sharedRecords("edits.jsonl").find((edit) => edit.id.startsWith(id));
    expect(unwrapped((await pair(before, after).run("diff old.txt new.txt")).stdout)).toMatch(
      shown,
    );
  });
});

test("a diff for some crawlers claims nothing of the others", async () => {
  const folder = pair(OLD, `${OLD}User-agent: GPTBot\nDisallow: /\n`);
  const { code, stdout } = await folder.run("diff old.txt new.txt -b bingbot");
  expect([code, stdout]).toEqual([
    0,
    expect.stringContaining("No verdict changes, for bingbot on any URL."),
  ]);
});

describe("the explanation", () => {
  const explained = async (before, after, options = "") =>
    unwrapped((await pair(before, after).run(`diff old.txt new.txt ${options}`.trim())).stdout);

  test("gives each set of crawlers its own cause", async () => {
    const { changes } = await pair(
      `${OLD}Disallow: /checkout/\n`,
      `${OLD}\nUser-agent: PerplexityBot\nDisallow: /a/\n`,
    ).json("diff old.txt new.txt");
    const blamed = changes.filter(({ causes }) => causes.length > 0);
    expect(blamed).toMatchObject([
      { agents: ["PerplexityBot"], causes: [expect.stringContaining("PerplexityBot group")] },
    ]);
    expect(changes.flatMap(({ agents }) => agents)).toContain("Googlebot");
  });

  test("leads with the size of the change", async () => {
    expect(await explained(OLD, `${OLD}Disallow: /\nAllow: /$\n`)).toContain(
      "Search engines and most other crawlers lose everything but the home page.",
    );
    expect(await explained("User-agent: *\nDisallow: /", OLD)).toContain(
      "gain everything but /a/.",
    );
  });

  test.each([
    ["Disallow: /traces", "everything under /traces before"],
    ["Disallow: /traces*", "everything under /traces before"],
    ["Disallow: /b$", "the page /b before"],
    ["Disallow: /*.pdf$", "every URL that ends in .pdf such as /page.pdf"],
    ["Disallow: /b/*/c", "every URL that matches /b/*/c such as /b/page/c"],
    ["Disallow: /b/\nAllow: /b/c", "everything under /b/, except under /b/c"],
    ["Allow: /*.html", "URLs that match both /a/ and /*.html"],
  ])("describes %j by its pattern", async (lines, words) => {
    expect(await explained(OLD, OLD + lines, "-b bingbot")).toContain(words);
  });

  test("says once that a crawler is shut out, but lists a loss inside what stays open", async () => {
    const old = `${OLD}Allow: /a/1\nAllow: /a/2\nAllow: /b\n`;
    const shut = await explained(old, `${old}User-agent: GPTBot\nDisallow: /\n`);
    expect(shut).toContain("GPTBot loses the whole site. 1 change of verdict.");
    expect(shut.match(/Disallow: \//g)).toHaveLength(1);
    expect(
      await explained("", "User-agent: GPTBot\nDisallow: /\nAllow: /b/\nDisallow: /b/c"),
    ).toMatch(/everything but \/b\/ .* everything under \/b\/c/);
  });

  test("lists every folded name on request", async () => {
    const names = Array.from({ length: 20 }, (_, at) => `Mine-${"abcdefghijklmnopqrst"[at]}`);
    const after = `${names.map((name) => `User-agent: ${name}\n`).join("")}Disallow: /b`;
    expect(await explained("", after)).toMatch(/and 15 more.*--all lists/);
    for (const options of ["--all", "-f markdown", "-f html"])
      expect(await explained("", after, options)).toContain("Mine-t");
  });
});

test("a rule that becomes misspelt is a change, for diff and for the baseline", async () => {
  const folder = pair(OLD, OLD.replace("Disallow", "Disalow"));
  folder.write("robotspec.toml", 'robots = "new.txt"\nbaseline = "old.txt"');
  for (const args of ["diff old.txt new.txt", "test"]) {
    const { code, stdout } = await folder.run(args);
    expect([code, unwrapped(stdout)]).toEqual([
      1,
      expect.stringMatching(/disputed.*such as line 2/),
    ]);
  }
  expect((await folder.run("diff old.txt new.txt -b Googlebot")).code).toBe(0);
});

describe("a lost * group", () => {
  const STAR_GROUP =
    "User-agent: *\nDisallow: /a/\nAllow: /a/b/\nDisallow: /a/b/it's\nDisallow: /*?x=$\nAllow: /a/c/index.html\n";
  const lost = (own) => pair(STAR_GROUP, `${STAR_GROUP}\n${own}\n`);

  test.each([
    "User-agent: Googlebot\nDisallow: /own/",
    "User-agent: GPTBot\nUser-agent: Odd-Bot\nAllow: /",
    "User-agent: bingbot\nCrawl-delay: 5",
  ])("comes with commands that fix it: %j", async (own) => {
    const { json, exec } = lost(own);
    const gains = async () =>
      (await json("diff old.txt new.txt")).changes.filter(({ to }) => to === "allow");
    const commands = new Set((await gains()).flatMap(({ mend }) => mend));
    const script = [`robotspec() { node "${CLI}" "$@"; }`, ...commands].join("\n");
    expect(await exec("sh", ["-ec", script])).toMatchObject({ code: 0 });
    const { changes } = await json("diff old.txt new.txt");
    expect(
      changes.filter(({ to, example }) => to === "allow" || !example.startsWith("/own/")),
    ).toEqual([]);
  });

  test("says what to do by hand where block would refuse a pattern", async () => {
    const old = "User-agent: *\nDisallow: /users/:id\n";
    const { json, run } = pair(old, `${old}\nUser-agent: GPTBot\nAllow: /own/\n`);
    const [{ mend, advice }] = (await json("diff old.txt new.txt")).changes;
    expect([mend, advice]).toEqual([undefined, expect.stringContaining("(line 1)")]);
    expect(unwrapped((await run("diff old.txt new.txt")).stdout)).toContain(advice);
  });

  test("has the command in every format, but none for what its own group allows", async () => {
    const { run, write } = lost("User-agent: GPTBot\nDisallow: /own/");
    write("robotspec.toml", 'robots = "new.txt"\nbaseline = "old.txt"\n');
    for (const args of [
      ...["text", "markdown", "html", "json"].map((format) => `diff old.txt new.txt -f ${format}`),
      ...["text", "sarif", "junit", "github"].map((format) => `test -f ${format}`),
    ])
      expect((await run(args)).stdout).toContain("robotspec block new.txt -b GPTBot -m /a/ ");
    const closed = "User-agent: *\nDisallow: /\n";
    const meant = pair(closed, `${closed}User-agent: GPTBot\nAllow: /\n`);
    expect((await meant.run("diff old.txt new.txt")).stdout).not.toContain("robotspec block");
  });
});

test("a fix that would take long to try gives way to advice", async () => {
  const [, text] = Object.values(LARGE_EDITS)[2](2000);
  const files = { before: text, after: `${text}User-agent: GPTBot\nDisallow: /x\n` };
  const { changes } = await project(files).json("diff before after");
  const gains = changes.filter(({ to }) => to === "allow");
  expect(gains.length).toBeGreaterThan(0);
  expect(gains.filter(({ mend, advice }) => mend !== undefined || !advice)).toEqual([]);
});
