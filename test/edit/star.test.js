// What `-b '*'` means in `block` and `allow`.
import { describe, expect, test } from "vitest";
import { everyone } from "../../src/engine/crawlers/select.js";
import { isRuleLine } from "../../src/engine/document/document.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { edit } from "../../src/entries/policy.js";
import { editAccess } from "../../src/jobs/edit/access.js";
import { overlayPatterns } from "../../src/jobs/edit/comments.js";
import { groupsReadBy } from "../../src/jobs/edit/group-lines.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";
import { ask, fileOf, told } from "./support.js";

const ADS = ["AdsBot-Google", "Mediapartners-Google", "AdsBot-Google-Mobile", "APIs-Google"];
const reaching = ({ file }, path, names) =>
  names.filter((name) => file.robots().isAllowed(path, name));

describe("allow", () => {
  const NAMES = ["Other", "bingbot", "GPTBot", "CCBot", "Yeti"];
  const file = fileOf(
    "User-agent: * | Disallow: /archive/ | Disallow: /*? |" +
      "User-agent: bingbot | Disallow: /archive/* | Disallow: /archive/own/ |" +
      "User-agent: GPTBot | Disallow: / |" +
      "User-agent: CCBot | Disallow: /archive/ | Disallow: / | Allow: /a |" +
      "User-agent: Yeti | Disallow: /arch",
  );

  test("deletes the rule and its copies, and names who stays out", () => {
    const result = ask(file, "allow", "*", "/archive/");
    expect(result.file.text).toBe(
      file.text.replace(/Disallow: \/archive\/\*?\n(?!Disallow: \/\n)/g, ""),
    );
    expect(told(result, "stays-out").sort()).toEqual(["CCBot", "GPTBot", "Yeti", "bingbot"]);
  });

  test.each([
    [{ matching: ["/archive/2020/"] }, "/archive/2020/a", ["Other", "bingbot"]],
    [{ matching: ["/archive/2020/"] }, "/archive/2021/a", []],
    [{ matching: ["/archive/"] }, "/archive/?a", ["bingbot"]],
    [{ matching: ["/archive/"], openAll: true }, "/archive/?a", ["Other", "bingbot"]],
    [{ matching: ["/archive/"], openAll: true }, "/archive/own/", ["Other"]],
    [{ matching: ["/archive/"], except: ["/archive/x/"] }, "/archive/x/", []],
    [{ matching: [] }, "/", ["Other", "bingbot", "Yeti"]],
    [{ matching: [], openAll: true }, "/archive/", ["Other", "bingbot"]],
  ])("with %j, %s is open to %j", (more, path, names) => {
    const audience = { selectors: ["*"], except: [] };
    expect(reaching(editAccess(file, { access: "allow", audience, ...more }), path, NAMES)).toEqual(
      names,
    );
  });

  test("lets in a banned crawler that is named beside it", () => {
    const result = ask(file, "allow", ["*", "GPTBot"], "/archive/");
    expect(reaching(result, "/archive/a", NAMES)).toEqual(["Other", "bingbot", "GPTBot"]);
    expect(told(result, "stays-out")).not.toContain("GPTBot");
  });

  test.each([
    "User-agent: * | Disallow: / | User-agent: GPTBot | Disallow: /",
    "User-agent: * | User-agent: GPTBot | Disallow: /",
  ])("opens a closed site, and keeps the ban in %j", (text) =>
    expect(reaching(ask(fileOf(text), "allow", "*"), "/", ["Other", "GPTBot"])).toEqual(["Other"]),
  );

  test("differs from a claim, which opens the ban and says so", () => {
    const { details } = edit(file.text, [
      { bots: ["*"], matching: ["/archive/"], access: "allow" },
    ]);
    expect(told({ notes: details }, "also-opens")).toContain("GPTBot");
  });
});

describe("block", () => {
  test("reaches each named group, and leaves the ad crawlers alone until it is asked", () => {
    const text = "User-agent: * | Disallow: /a | User-agent: bingbot | Disallow: /b";
    const result = ask(fileOf(text), "deny", "*", "/intern/");
    expect(result.file.text).toBe(fileOf(text.replace(/\/[ab]/g, "$& | Disallow: /intern/")).text);
    expect(result.notes).toMatchObject([{ kind: "left-alone", crawlers: ADS }]);
    const { file } = editAccess(result.file, result.notes[0].next.request);
    expect(
      ADS.filter((name) =>
        file.robots().forAgent(name, { ignoreStarGroup: true }).isAllowed("/intern/"),
      ),
    ).toEqual([]);
  });

  test.each([
    ["User-agent: * | Disallow: /a | User-agent: AdsBot-Google | Disallow: /a", "left-alone"],
    ["User-agent: * | User-agent: AdsBot-Google | Disallow: /a", "ignores-star"],
  ])("adds one line to %j, and tells of the ad crawler as %s", (text, kind) => {
    const result = ask(fileOf(text), "deny", "*", "/intern/");
    expect(result.file.lines.length).toBe(fileOf(text).lines.length + 1);
    expect(told(result, kind)).toContain("AdsBot-Google");
  });

  test.each([
    "",
    "Sitemap: https://a.example/s.xml",
    "User-agent: * | Allow: /*/public/*.css | Disallow: /*?",
    "User-agent: * | Disallow: /b | User-agent: A | User-agent: B | Disallow: /a | User-agent: B | Disallow: /",
  ])("is undone by allow in %j", (text) => {
    const blocked = ask(fileOf(text), "deny", "*", "/intern/").file;
    expect(ask(blocked, "allow", "*", "/intern/").file.text.trim()).toBe(fileOf(text).text.trim());
  });
});

describe("an edit of hundreds of lines", () => {
  const many = (line) => Array.from({ length: 250 }, (_, at) => line(at)).join("|");
  const manyRules = `User-agent: * | ${many((at) => `Disallow: /*.p${at}.html`)} | User-agent: CCBot | Disallow: /`;
  const refusalOf = (...args) => {
    try {
      ask(...args);
    } catch (error) {
      return error;
    }
  };

  test.each([
    [
      many(
        (at) =>
          `User-agent: Bot${"abcdefghijklmnopqrstuvwxyz"[at % 26].repeat(1 + at / 26)} | Disallow: /a`,
      ),
      "deny",
      "*",
    ],
    [manyRules, "allow", "CCBot"],
  ])("is refused, and the alternative adds one rule (%#)", (text, access, bot) => {
    const { reason, next } = refusalOf(fileOf(text), access, bot, "/docs/");
    expect(reason).toBe("too-long");
    const rulesIn = ({ lines }) => lines.filter(isRuleLine).length;
    expect(rulesIn(editAccess(fileOf(text), next.request).file)).toBe(rulesIn(fileOf(text)) + 1);
  });

  test("is written for a claim, which says so", () => {
    expect(refusalOf(fileOf(manyRules), "deny", "GPTBot", "/docs/").reason).toBe("too-long");
    const claim = { bots: ["GPTBot"], matching: ["/docs/"], access: "deny" };
    expect(edit(fileOf(manyRules).text, [claim]).details).toMatchObject([{ kind: "long-edit" }]);
  });
});

test.skipIf(!hasSharedData)(
  "on real files, one rule for * opens no ban, and takes one line for each group",
  { timeout: 300_000 },
  () => {
    const plainRules = ({ lines }) =>
      lines.filter((line) => isRuleLine(line) && line.value && !overlayPatterns(line).length)
        .length;
    const faults = sharedRecords("sites-2025.jsonl.gz").flatMap(({ id, bytes }) => {
      const given = new RobotsFile(bytes);
      if (given.foreignFormat !== null) return [];
      const file = ask(given, "deny", "category:ai-training").file;
      const crawlers = everyone([file.robots()]);
      const open = crawlers.filter((each) => file.rulesFor(each).isAllowed("/intern/"));
      const groups = new Set(
        open.flatMap(
          (each) => groupsReadBy(file.rulesFor(each), file.document)[0]?.blocks ?? "new",
        ),
      );
      const blocked = ask(file, "deny", "*", "/intern/").file;
      const { pattern = "/" } =
        file
          .robots()
          .forAgent("*")
          .rules.find((rule) => rule.type === "disallow" && /^\/[\w/-]*$/.test(rule.pattern)) ?? {};
      const lifted = ask(file, "allow", "*", pattern).file;
      const isLonger = lifted.text.includes("# the added stars");
      const checks = {
        blocks: !blocked.robots().isAllowed("/intern/", "Other"),
        blockIsShort: plainRules(blocked) - plainRules(file) <= groups.size,
        lifts: lifted.robots().isAllowed(pattern, "Other"),
        liftIsShort: isLonger || plainRules(lifted) <= plainRules(file),
        bansStay: crawlers
          .filter((each) => file.names(each) && each.name !== "*")
          .filter((each) =>
            ["/", "/no-such-page"].every((path) => !file.rulesFor(each).isAllowed(path)),
          )
          .every(
            (each) =>
              lifted.rulesFor(each).isAllowed(pattern) === file.rulesFor(each).isAllowed(pattern),
          ),
      };
      return Object.keys(checks).flatMap((name) => (checks[name] ? [] : `${id}: ${name}`));
    });
    expect(faults).toEqual([]);
  },
);
