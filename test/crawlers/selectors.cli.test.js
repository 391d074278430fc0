import { describe, expect, test } from "vitest";
import { CATALOGUE, crawlerNamed, crawlersWith } from "../../src/engine/crawlers/catalogue.js";
import { namesOf } from "../../src/engine/crawlers/crawler.js";
import { selectCrawlers } from "../../src/engine/crawlers/select.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { expectBadInput, project } from "../support/cli.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";

const ROBOTS = "User-agent: *\nDisallow: /a/\n";
const GENERIC = namesOf(crawlersWith("genericName"));
const chosen = (selector, text = "") =>
  namesOf(selectCrawlers([selector], [new RobotsFile(text).robots()]));
const agentsIn = (text) => text.match(/(?<=^User-agent: ).*/gm);
const policy = (bots) =>
  `robots = "r.txt"\n[[expect]]\nbots = ["${bots}"]\nmatching = ["/"]\naccess = "deny"\n`;

describe("an operator", () => {
  test("is found in any letter case", () => {
    expect(chosen("Operator: anthropic ")).toEqual([
      "ClaudeBot",
      "Claude-SearchBot",
      "Claude-User",
      "Claude-Agent",
    ]);
    expect(chosen("operator:mistral")).toEqual(chosen("operator:Mistral AI"));
  });

  test.each(["operator:", "operator:Unknown", "operator:Antropic"])("is not %s", (selector) => {
    expect(() => chosen(selector)).toThrow(/Unknown operator/);
  });

  test.each([
    "block r.txt -b OpenAI",
    "block r.txt -c ai --except-bot openai",
    "check r.txt -b OpenAI",
    "audit . -b OpenAI",
  ])("is asked for in %s", async (args) => {
    const folder = project({ "r.txt": ROBOTS });
    expectBadInput(await folder.run(args), /operator:OpenAI.*GPTBot.*token:openai/is);
    expect(folder.read("r.txt")).toBe(ROBOTS);
  });

  test("need not be, where a crawler that it documents has its name", async () => {
    expect((await project({ "r.txt": ROBOTS }).run("check r.txt -b Diffbot")).code).toBe(0);
  });

  test("is not what a policy's bare name means", async () => {
    const files = {
      "r.txt": "User-agent: OpenAI\nDisallow: /",
      "robotspec.toml": policy("OpenAI"),
    };
    expect((await project(files).run("test")).code).toBe(0);
  });
});

describe("a generic name", () => {
  test("is any that is very short, or stands inside the name of another operator's crawler", () => {
    const isInside = ({ name, operator }) =>
      CATALOGUE.some(
        (other) =>
          other.operator !== operator && other.name.toLowerCase().includes(name.toLowerCase()),
      );
    const risky = namesOf(CATALOGUE.filter((each) => each.name.length <= 3 || isInside(each)));
    expect(GENERIC).toEqual(expect.arrayContaining([...risky, "Code", "Operator"]));
  });

  test("is chosen by name, or by a set where the file has it", () => {
    expect(chosen("spider")).toEqual(["Spider"]);
    const ofSet = chosen("category:ai-other", "User-agent: spider\nDisallow: /");
    expect(ofSet.filter((name) => GENERIC.includes(name))).toEqual(["Spider"]);
  });

  test.each(["category:ai", "category:ai-other", "operator:OpenAI"])(
    "is not written for %s, and apply still fixes the policy",
    async (bots) => {
      const folder = project({ "r.txt": ROBOTS, "robotspec.toml": policy(bots) });
      const codes = [];
      for (const args of ["test", "apply", "test"]) codes.push((await folder.run(args)).code);
      expect(codes).toEqual([1, 0, 0]);
      expect(agentsIn(folder.read("r.txt")).filter((name) => GENERIC.includes(name))).toEqual([]);
    },
  );
});

test("-c ai writes what the four categories write", async () => {
  const folder = project({ "a.txt": ROBOTS, "b.txt": ROBOTS });
  await folder.run("block a.txt -c AI");
  await folder.run("block b.txt -c ai-training -c ai-search -c ai-user -c ai-other");
  expect(folder.read("a.txt")).toBe(folder.read("b.txt"));
  expect(agentsIn(folder.read("a.txt"))).toContain("__usage_ai-training");
});

test.skipIf(!hasSharedData)("ai-training has each crawler that its list says trains", () => {
  const others = sharedRecords("ai-crawlers.jsonl")
    .filter(({ purpose }) => /\btrain/i.test(purpose))
    .map(({ name }) => crawlerNamed(name))
    .filter(({ category }) => category !== "ai-training");
  expect(namesOf(others)).toEqual(["Scrapy"]);
});

test("bots NAME shows one crawler, or an operator's", async () => {
  const names = async (args) => namesOf((await project().json(`bots ${args}`)).bots);
  expect(await names("gptbot")).toEqual(["GPTBot"]);
  expect(await names("openai")).toEqual(namesOf(CATALOGUE.filter((c) => c.operator === "OpenAI")));
  expect(await names("operator:Anthropic -c ai-user")).toEqual(["Claude-User", "Claude-Agent"]);
  expect((await project().run("bots Bytespider")).stdout).toContain("Toutiao");
  expectBadInput(await project().run("bots GTPBot"), /GPTBot/);
  expectBadInput(await project().run("bots GPTBot -c seo"), /seo/);
});

test.each([
  [ROBOTS, "ai-training"],
  [ROBOTS, "ai"],
  [`${ROBOTS}Content-Signal: search=yes, ai-input=yes, ai-train=yes\n`, "ai-training"],
  [`${ROBOTS}\nUser-agent: __usage_ai-training\nDisallow: /a/\n`, "ai-training"],
])("after init on %j, test --update accepts a ban on %s", async (robots, category) => {
  const folder = project({ "r.txt": robots });
  const codes = [];
  for (const args of ["init r.txt", `block r.txt -c ${category}`, "test", "test --update"])
    codes.push((await folder.run(args)).code);
  expect(codes).toEqual([0, 0, 1, 0]);
});
