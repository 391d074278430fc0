import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CATALOGUE, CATALOGUE_DATE } from "../../src/engine/crawlers/catalogue.js";
import { expectBadInput, project, ROOT, unwrapped } from "../support/cli.js";

describe("bots", () => {
  test("names every crawler, with its evidence, and folds those from public lists", async () => {
    const { stdout } = await project().run("bots");
    const text = unwrapped(stdout);
    expect(CATALOGUE.filter(({ name }) => !text.includes(` ${name}`))).toEqual([]);
    expect(stdout).toMatch(/^ {2}GPTBot +OpenAI \[operator\]$/m);
    expect(stdout).toMatch(/^ {2}ClaudeBot +Anthropic \[quoted\]$/m);
    expect(text).toMatch(/ more \[community\]: [^[]*PanguBot/);
    expect(text).toContain(`${CATALOGUE.length} crawlers, from the catalogue of ${CATALOGUE_DATE}`);
    expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  });

  test("gives each crawler of a chosen category a row", async () => {
    const { stdout } = await project().run("bots -c ai-training");
    expect(stdout).toMatch(/^ {2}PanguBot +Huawei \[community\]$/m);
    expect(stdout).not.toContain("bingbot");
  });

  test("gives the date, the evidence and the aliases in JSON", async () => {
    const { date, bots } = await project().json("bots");
    expect([date, bots]).toEqual([CATALOGUE_DATE, CATALOGUE]);
    expect(bots.find(({ name }) => name === "ClaudeBot")).toMatchObject({
      evidence: "quoted",
      aliases: ["anthropic-ai", "Claude-Web"],
    });
  });

  test("gives them in Markdown, with what others report", async () => {
    const { stdout } = await project().run("bots -f markdown");
    expect(stdout).toContain(CATALOGUE_DATE);
    expect(stdout).toMatch(
      /\[ClaudeBot\]\S+ \| Anthropic \| quoted \| anthropic-ai, Claude-Web \|/,
    );
    expect(stdout).toMatch(/\[Baiduspider\].*Others report that Baiduspider obeys the first rule/);
  });
});

describe("compare-catalogue.js", () => {
  const compare = (content, args = ["list"]) =>
    project({ list: content }).exec(process.execPath, [
      join(ROOT, "scripts/compare-catalogue.js"),
      ...args,
    ]);
  const LIST = [
    { name: "gptbot", operator: "OpenAI", purpose: "Training", respect: "No" },
    { name: "Claude-Web", operator: "Anthropic", purpose: "Unclear", respect: "Unclear" },
    {
      name: "New\u001bBot",
      operator: "[New](https://new.example)",
      purpose: "Search",
      respect: "Yes",
    },
    {
      name: "WRTNBot",
      operator: "Wrtn",
      purpose: "Trains models",
      respect: "[No](https://a.example)",
    },
  ];
  const jsonLines = LIST.map((record) => JSON.stringify(record));

  test("prints what is new, gone or changed, from either form of the list", async () => {
    const { code, stdout } = await compare(jsonLines.join("\n"));
    const [, fresh, gone, ...changed] = stdout.trim().split("\n\n");
    expect(code).toBe(0);
    expect(fresh).toMatch(/: 1\n {2}New.+Bot \| operator: New \| purpose: Search \| obeys: Yes$/);
    expect(fresh).not.toContain("\u001b");
    expect(gone).toContain("\n  PanguBot\n");
    expect(gone).not.toMatch(/WRTNBot|bingbot/);
    expect(changed).toEqual(Array(3).fill(expect.stringMatching(/: 1\n {2}WRTNBot .*No$/)));

    const upstream = LIST.map(({ name, purpose, ...rest }) => [
      name,
      { ...rest, function: purpose },
    ]);
    expect((await compare(JSON.stringify(Object.fromEntries(upstream), null, 4))).stdout).toBe(
      stdout,
    );
    expect((await compare(`\ufeff${jsonLines.join("\r\n\r\n")}\r\n`)).stdout).toBe(stdout);
  });

  test.each([
    ["", /Cannot read list/],
    ["{}", /holds no crawlers/],
    ['{"scripts": {"test": "vitest"}}', /record 1 has no usable purpose/],
    ['{"name": "A"}\n{"name": ', /line 2 is not JSON/],
    ['{"name": "A"}\n{"operator": "B"}', /record 2 has no usable name/],
  ])("refuses %j", async (content, message) => {
    expectBadInput(await compare(content), message);
  });

  test("says how it is used", async () => {
    expectBadInput(await compare("", []), /Usage/);
  });
});
