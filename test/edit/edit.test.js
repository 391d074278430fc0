import { describe, expect, test } from "vitest";
import { parse } from "../../src/entries/index.js";
import { edit } from "../../src/entries/policy.js";
import { editUnchecked } from "./support.js";

/** In these files, | is a line break. */
const lines = (text) => (text === "" ? "" : `${text.replace(/ ?\| ?/g, "\n")}\n`);
const deny = (bots, matching, rest) => ({
  bots: [bots].flat(),
  access: "deny",
  ...(matching && { matching: [matching] }),
  ...rest,
});
const allow = (bots, matching, rest) => ({ ...deny(bots, matching, rest), access: "allow" });

test.each([
  [
    "a ban on a new file",
    "",
    deny("GPTBot"),
    "# Blocked from the whole site. | User-agent: GPTBot | Disallow: /",
  ],
  [
    "a new group keeps the rules, delay and preferences of *",
    "User-agent: * | Crawl-delay: 5 | Content-Signal: search=yes | Disallow: /a # why || Sitemap: https://a.example/s",
    deny("GPTBot", "/b/"),
    "User-agent: * | Crawl-delay: 5 | Content-Signal: search=yes | Disallow: /a # why || # A crawler named here follows these rules in place of the * group. | User-agent: GPTBot | Crawl-delay: 5 | Content-Signal: search=yes | Disallow: /a # why | Disallow: /b/ || Sitemap: https://a.example/s",
  ],
  [
    "the group above does not run on",
    "User-agent: AhrefsBot | Crawl-delay: 5",
    deny("GPTBot"),
    "User-agent: AhrefsBot | Crawl-delay: 5 | Disallow: || # Blocked from the whole site. | User-agent: GPTBot | Disallow: /",
  ],
  [
    "a longer Allow does not reopen the area",
    "User-agent: * | Allow: /*/uploads/*.png | Allow: /account/old",
    deny("token:*", "/account/"),
    "User-agent: * | Allow: /*/uploads/*.png | Disallow: /account/ | Disallow: /account/uploads/*.png # where /account/ meets /*/uploads/*.png | Disallow: /account/*/uploads/*.png # where /account/ meets /*/uploads/*.png",
  ],
  [
    "an exception keeps what it had",
    "User-agent: GPTBot | Disallow: /a | Disallow: /blog/drafts/",
    deny("GPTBot", "/", { except: ["/blog/"] }),
    "User-agent: GPTBot | Disallow: /a | Disallow: /blog/drafts/ | Allow: /blog/ | Disallow: /",
  ],
  [
    "a name leaves a shared group, and joins the ban of its own kind",
    "User-agent: BadBot | Disallow: / || User-agent: bingbot | User-agent: gptbot # OpenAI | Allow: / || User-agent: CCBot | Disallow: /",
    deny("GPTBot"),
    "User-agent: BadBot | Disallow: / || User-agent: bingbot | Allow: / || User-agent: CCBot | User-agent: gptbot # OpenAI | Disallow: /",
  ],
  [
    "a name does not join a group whose comment is about one crawler",
    "# OpenAI | User-agent: GPTBot | Disallow: /",
    deny("CCBot"),
    "# OpenAI | User-agent: GPTBot | Disallow: / || # Blocked from the whole site. | User-agent: CCBot | Disallow: /",
  ],
  [
    "a label goes with its group",
    "# You.com | User-agent: YouBot | Disallow: / || User-agent: CCBot | Disallow: /",
    allow("YouBot"),
    "User-agent: CCBot | Disallow: /",
  ],
  [
    "a label goes with its name, out of a shared group",
    "# Crawlers for AI | # You.com | User-agent: YouBot | # Common Crawl | User-agent: CCBot | Disallow: /",
    allow("YouBot"),
    "# Crawlers for AI | # Common Crawl | User-agent: CCBot | Disallow: /",
  ],
  [
    "a heading stays over the groups that it still heads",
    "# OpenAI | User-agent: OAI-SearchBot | Disallow: / || User-agent: GPTBot | Disallow: /",
    allow("OAI-SearchBot"),
    "# OpenAI | User-agent: GPTBot | Disallow: /",
  ],
  [
    "a comment that says more than a label stays, apart from the next group",
    "# GPTBot may not mine this site, as our terms of use say | User-agent: GPTBot | Disallow: / || User-agent: CCBot | Disallow: /",
    allow("GPTBot"),
    "# GPTBot may not mine this site, as our terms of use say || User-agent: CCBot | Disallow: /",
  ],
  [
    "a new Disallow stands above Allow: /, and above its comment",
    "User-agent: * | Disallow: /a | # all else | Allow: / | Disallow: /b",
    deny("token:*", "/c/"),
    "User-agent: * | Disallow: /a | Disallow: /c/ | # all else | Allow: / | Disallow: /b",
  ],
  [
    "so it does in a copy",
    "User-agent: * | Allow: /",
    deny("GPTBot", "/c/", { except: ["/c/d"] }),
    "User-agent: * | Allow: / || # A crawler named here follows these rules in place of the * group. | User-agent: GPTBot | Allow: /c/d | Disallow: /c/ | Allow: /",
  ],
  [
    "allow with no pattern gives the rules of *",
    "User-agent: * | Disallow: /account || User-agent: GPTBot | User-agent: CCBot | Disallow: /",
    allow("GPTBot"),
    "User-agent: * | Disallow: /account || User-agent: CCBot | Disallow: /",
  ],
  [
    "a crawler that ignores * gets a copy of those rules",
    "User-agent: * | Disallow: /account || User-agent: AdsBot-Google | Disallow: /",
    allow("AdsBot-Google"),
    "User-agent: * | Disallow: /account || User-agent: AdsBot-Google | Disallow: /account",
  ],
  [
    "a group that loses its last rule still ends",
    "User-agent: GPTBot | Disallow: /a || User-agent: CCBot | Disallow: /",
    allow("GPTBot", "/a"),
    "User-agent: GPTBot | Disallow: || User-agent: CCBot | Disallow: /",
  ],
  [
    "a heading holds for the groups below it too",
    "# Anthropic | User-agent: Claude-User | Disallow: / || User-agent: ClaudeBot | Disallow: /",
    deny("CCBot"),
    "# Anthropic | User-agent: Claude-User | Disallow: / || User-agent: ClaudeBot | Disallow: / || # Blocked from the whole site. | User-agent: CCBot | Disallow: /",
  ],
  [
    "a ban does not stand under a welcome",
    "# allowing ai crawlers | User-agent: GPTBot | Allow: /",
    deny("GPTBot"),
    "# allowing ai crawlers || # Blocked from the whole site. | User-agent: GPTBot | Disallow: /",
  ],
  [
    "a licence and unread lines stay in their group, and go along",
    "User-agent: * | Disallow: /a | Request-rate: 1/5 || License: https://a.example/l",
    deny("GPTBot", "/b"),
    "User-agent: * | Disallow: /a | Request-rate: 1/5 || License: https://a.example/l || # A crawler named here follows these rules in place of the * group. | User-agent: GPTBot | Disallow: /a | Request-rate: 1/5 | License: https://a.example/l | Disallow: /b",
  ],
  [
    "written groups that become alike are merged",
    "# Blocked from the whole site. | User-agent: GPTBot | Disallow: / || # A crawler named here follows these rules in place of the * group. | User-agent: bingbot | Disallow: /a || # A crawler named here follows these rules in place of the * group. | User-agent: CCBot | Disallow: /a | Disallow: /b",
    deny("bingbot", "/b"),
    "# Blocked from the whole site. | User-agent: GPTBot | Disallow: / || # A crawler named here follows these rules in place of the * group. | User-agent: bingbot | User-agent: CCBot | Disallow: /a | Disallow: /b",
  ],
  [
    "a written group that becomes like * goes",
    "User-agent: * | Disallow: /a || # A crawler named here follows these rules in place of the * group. | User-agent: CCBot | Disallow: /a | Disallow: /b",
    deny(["token:*", "AdsBot-Google"], "/b"),
    "User-agent: * | Disallow: /a | Disallow: /b || # These crawlers ignore the * group, so they need rules of their own. | User-agent: AdsBot-Google | Disallow: /b",
  ],
  [
    "a new rule does not come under the comment of others",
    "User-agent: GPTBot | Disallow: /a || # Cloudflare | Disallow: /cdn-cgi/",
    deny("GPTBot", "/b"),
    "User-agent: GPTBot | Disallow: /a | Disallow: /b || # Cloudflare | Disallow: /cdn-cgi/",
  ],
  [
    "a misspelt ban is made sure",
    "User-agent: GPTBot | Disalow: /",
    deny("GPTBot"),
    "User-agent: GPTBot | Disalow: / | Disallow: /",
  ],
  [
    "a delay is changed where it stands",
    "User-agent: bingbot | Crawl-delay: 1 # be kind | Disallow: /a",
    { bots: ["bingbot"], crawl_delay: 2.5 },
    "User-agent: bingbot | Crawl-delay: 2.5 # be kind | Disallow: /a",
  ],
  [
    "a signal joins the line that exists",
    "User-agent: * | Content-Signal: search=yes, ai-input=yes | Allow: /",
    { bots: ["token:*"], content_signal: { "ai-train": "no", "ai-input": "unset" } },
    "User-agent: * | Content-Signal: search=yes, ai-train=no | Allow: /",
  ],
  [
    "a preference for everyone goes in its own group",
    "User-agent: * | Allow: /",
    { bots: ["*"], usage: { "ai-train": "no" } },
    "User-agent: * | Allow: / || # A preference about AI training. It blocks no crawler. | User-agent: __usage_ai-training | Disallow: /",
  ],
  [
    "a preference on a path corrects the lines inside it",
    "User-agent: GPTBot | Content-Usage: /a/b train-ai=y, search=y | Allow: /",
    { bots: ["GPTBot"], matching: ["/a/"], usage: { "ai-train": "no" } },
    "User-agent: GPTBot | Content-Usage: /a/b train-ai=n, search=y | Allow: / | Content-Signal: /a/ ai-train=no",
  ],
  [
    "a sitemap joins the others",
    "Sitemap: https://a.example/1 || User-agent: * | Allow: /",
    { sitemaps: ["https://a.example/2", "https://a.example/1"] },
    "Sitemap: https://a.example/1 | Sitemap: https://a.example/2 || User-agent: * | Allow: /",
  ],
])("%s", (_name, before, claim, after) => {
  const { text } = edit(lines(before), [claim]);
  expect(text).toBe(lines(after));
  expect(edit(text, [claim]).changed).toBe(false);
});

test("closing a path to everyone reaches named groups, and the crawlers that ignore *", () => {
  const robots = parse(
    edit(lines("User-agent: * | Allow: / || User-agent: HouseBot | Disallow: /a"), [
      deny("*", "/account/"),
    ]).text,
  );
  const open = ["Stranger", "HouseBot", "AdsBot-Google"].filter((name) =>
    robots.forAgent(name, { ignoreStarGroup: name.startsWith("Ads") }).isAllowed("/account/1"),
  );
  expect(open).toEqual([]);
});

test("crawlers that fall back follow and are named, unless they are excepted or claimed otherwise", () => {
  const applebot = ({ text }) => parse(text).isAllowed("/a", ["Applebot", "Googlebot"]);
  const followed = edit("", [deny("Googlebot", "/a")]);
  expect([applebot(followed), followed.notes]).toEqual([
    false,
    [expect.stringMatching(/^Applebot.*will follow it/)],
  ]);
  expect(applebot(edit("", [deny("Googlebot", "/a", { except_bots: ["Applebot"] })]))).toBe(true);
  expect(applebot(edit("", [deny("Googlebot", "/a"), allow("Applebot", "/a")]))).toBe(true);
});

test("a ban on AI training states the preference, but never consents for the rest of the site", () => {
  const usage = (matching, path) =>
    parse(edit("", [deny("category:ai-training", matching)]).text)
      .forAgent("Googlebot")
      .usage(path);
  expect([usage(undefined, "/a"), usage("/b/", "/a")]).toEqual([{ "ai-train": "no" }, {}]);
});

test("the BOM, the line ends and bytes that are not UTF-8 all stay", () => {
  const before = Buffer.from(
    "\xef\xbb\xbf# caf\xe9\r\nUser-Agent: *\r\nDisallow: /caf\xe9",
    "latin1",
  );
  expect(Buffer.from(edit(before, [deny("GPTBot", "/b")]).bytes).toString("latin1")).toBe(
    `${before.toString("latin1")}\r\n\r\n# A crawler named here follows these rules in place of the * group.\r\nUser-Agent: GPTBot\r\nDisallow: /caf\xe9\r\nDisallow: /b`,
  );
});

describe("refuses", () => {
  const STARRY = `/*${[..."abcdefghijklmnopqrstuv"].join("*")}*end$`;
  test.each([
    [
      "claims that contradict",
      "",
      [deny("category:ai-training", "/a/"), allow("GPTBot", "/*.pdf$")],
      /Claim 1 and Claim 2 contradict each other: for GPTBot on \/a\/page.pdf/,
    ],
    [
      "two delays",
      "",
      [1, 2].map((crawl_delay) => ({ bots: ["bingbot"], crawl_delay })),
      /contradict/,
    ],
    [
      "a rule that needs padding to be outranked",
      "User-agent: * | Allow: */account",
      [deny("*", "/account/")],
      /line 2, "Allow: \*\/account", is in the way/,
    ],
    [
      "an opening that Google would widen",
      "User-agent: * | Disallow: /a/",
      [allow("Googlebot", "/a/index.html")],
      /\/a\/ must stay denied/,
    ],
    [
      "a preference that no line can take back",
      "",
      [{ bots: ["GPTBot"], except: ["/press/"], usage: { search: "no" } }],
      /would also change outside the claim/,
    ],
    [
      "a consent that the preference group denies",
      "User-agent: __usage_ai-training | Disallow: /",
      [{ bots: ["GPTBot"], usage: { "ai-train": "yes" } }],
      /cannot be written/,
    ],
    [
      "an undecided proof",
      `User-agent: * | Allow: ${STARRY}`,
      [deny("GPTBot", STARRY.toUpperCase().replace("END", "nd"))],
      /undecided|in the way/,
    ],
    ["an HTML page", "<!doctype html><title>Oops</title>", [deny("GPTBot")], /left alone.*HTML/],
    [
      "a result over the limit",
      `User-agent: * | ${"Disallow: /0123456789\n".repeat(23_270)}`,
      [deny("GPTBot", "/a")],
      /over 500 KiB/,
    ],
    ["paths", "", [deny("GPTBot", undefined, { paths: ["/"] })], /"paths" is no key of a claim/],
    ["a claim that asks nothing", "", [{ bots: ["GPTBot"] }], /asks for nothing/],
    ["a line break in a pattern", "", [deny("GPTBot", "/a\nAllow: /")], /matches no URL/],
    [
      "a line break in a sitemap",
      "",
      [{ sitemaps: ["https://a.example/\nDisallow: /"] }],
      /cannot stand on a Sitemap line/,
    ],
    [
      "a name that is no token",
      "",
      [deny("token:a\nDisallow: /")],
      /names no crawler|cannot stand/,
    ],
  ])("%s", (_name, text, claims, message) =>
    expect(() => edit(lines(text), claims)).toThrow(message),
  );
});

test("a last line without a line end leaves no blank line when it is replaced", () => {
  expect(edit("User-agent: *\nDisallow:", [deny("token:*", "/a/")]).text).toBe(
    "User-agent: *\nDisallow: /a/",
  );
});

test.each([
  ["User-agent: *\nDisallow: /*%", allow("GPTBot", "/%41")],
  ["User-agent: *", deny("Slurp", undefined, { matching: ["/%2A", "/$"], except: ["*$$"] })],
])("a second run is empty where the dialects read an escape differently: %j", (text, claim) => {
  expect(editUnchecked(editUnchecked(text, [claim]).text, [claim]).changed).toBe(false);
});
