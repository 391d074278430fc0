import fc from "fast-check";
import theirs from "robots-parser";
import { expect, test } from "vitest";
import ours from "../../src/entries/drop-in/index.js";
import { holds, starGroup, textOf } from "../support/property.js";

const SITE = "https://example.com";
const both = (url, text, ask) => [theirs, ours].map((read) => ask(read(url, text)));

test("takes the same URLs for its own as robots-parser does", () => {
  const origins = [
    ...["https://example.com", "HTTPS://Example.COM:443", "https://user:pw@example.com"],
    ...["http://example.com", "http://example.com:80", "http://example.com:443"],
    ...[
      "https://example.com:8443",
      "https://example.com.evil.test",
      "https://example.com@evil.test",
    ],
    ...["https://bücher.example", "https://xn--bcher-kva.example", "https://[::1]"],
    ...["ftp://example.com", "//example.com", "example.com", " https://example.com", ""],
  ];
  const urls = origins.flatMap((origin) =>
    ["/a", "/b/../a?x#y", "", "?a"].map((end) => origin + end),
  );
  const answers = new Set();
  for (const home of [...origins.map((origin) => `${origin}/robots.txt`), undefined, null]) {
    for (const url of [...urls, new URL(`${SITE}/a`), "https://ex ample.com/a", undefined]) {
      const [expected, actual] = both(home, "User-agent: *\nDisallow: /a", (robots) => [
        robots.isAllowed(url),
        robots.isDisallowed(url),
        robots.getMatchingLineNumber(url),
      ]);
      expect({ home, url, actual }).toEqual({ home, url, actual: expected });
      answers.add(actual[0]);
    }
  }
  expect(answers).toEqual(new Set([true, false, undefined]));
});

test("answers nothing for a file whose own URL is not valid", () => {
  const robots = ours("https://ex ample.com/robots.txt", "User-agent: *\nAllow: /");
  expect(["/a", `${SITE}/a`, "https://ex ample.com/a"].map((url) => robots.isAllowed(url))).toEqual(
    [undefined, undefined, undefined],
  );
});

test("agrees with robots-parser on well-formed files", () => {
  const pattern = textOf(["a", "b", "/", "*", "é"], 4).map((body) => `/${body}`);
  const rules = fc.array(fc.record({ allow: fc.boolean(), pattern }), { minLength: 1 });
  const agents = fc.constantFrom(undefined, null, "", "*", "mybot", "MyBot/2.1", "constructor");
  holds(
    fc.property(rules, rules, pattern, agents, (all, mine, path, agent) => {
      const text = `${starGroup(all)}Crawl-delay: 2\n${starGroup(mine).replace("*", "MyBot")}`;
      const url = SITE + path.replaceAll("*", "");
      const [expected, actual] = both(`${SITE}/robots.txt`, text, (robots) => [
        robots.isAllowed(url, agent),
        robots.getMatchingLineNumber(url, agent),
        robots.getCrawlDelay(agent),
      ]);
      expect(actual).toEqual(expected);
    }),
  );
});

test.each([
  "Host: a.example\nSitemap: /1.xml\nHost: B.Example\nHost:\nSitemap:\nSitemap: /1.xml",
  "",
  null,
  undefined,
])("reads the host and sitemaps of %j as robots-parser does", (text) => {
  const [expected, actual] = both(SITE, text, (robots) => [
    robots.getPreferredHost(),
    robots.getSitemaps(),
    robots.isAllowed(`${SITE}/`),
  ]);
  expect(actual).toEqual(expected);
});

test("isExplicitlyDisallowed heeds only a group that names the agent", () => {
  const robots = ours(SITE, "User-agent: *\nDisallow: /\nUser-agent: MyBot\nDisallow: /a");
  const ask = (url, agent) => robots.isExplicitlyDisallowed(url, agent);
  expect([ask(`${SITE}/a`, "MyBot"), ask(`${SITE}/b`, "MyBot")]).toEqual([true, false]);
  expect([ask(`${SITE}/a`, "Other"), ask(`${SITE}/a`, "*")]).toEqual([false, true]);
  expect(ask("https://other.example/a", "MyBot")).toBeUndefined();
});

test.each([
  ["User-agent: MyBot\nCrawl-delay: 1\nUser-agent: B\nDisallow: /", "/a", "MyBot", false],
  ["User-agent: MyBot\nDisallow: /", "/a", "Mozilla/5.0 (compatible; MyBot/1.0)", false],
  ["User-agent: MyBot crawler\nDisallow: /", "/a", "MyBot", false],
  ["User-agent: *\nDisallow: /\nUser-agent: MyBot", "/a", "MyBot", true],
  ["User-agent: *\nDisallow: /%7Ea", "/~a", "MyBot", false],
  ["User-agent: *\nDisalow: /", "/a", "MyBot", false],
  ["User-agent: *\nDisallow: /*?", "/a?", "MyBot", false],
  ["User-agent: *\nDisallow: /", "/robots.txt", "MyBot", true],
])("differs as its README says on %j", (text, path, agent, allowed) => {
  expect(both(SITE, text, (robots) => robots.isAllowed(SITE + path, agent))).toEqual([
    !allowed,
    allowed,
  ]);
});

test("answers for a URL with no scheme, where the core throws", () => {
  for (const site of [SITE, "", "localhost:3000"]) {
    const ask = (robot) => ["example.com/a", "localhost:3000/a"].map((url) => robot.isAllowed(url));
    const [expected, answers] = both(`${site}/robots.txt`, "User-agent: *\nDisallow: /a", ask);
    expect(answers).toEqual(expected);
  }
});
