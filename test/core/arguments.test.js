import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { diff, fromStatus, lint, parse, prove, validate } from "../../src/entries/index.js";

const TEXT = "User-agent: *\nDisallow: /";
const ADDRESS = "https://example.com/robots.txt";

function expectRefusal(call, message) {
  expect(call).toThrow(TypeError);
  expect(call).toThrow(message);
}

describe.each([parse, lint, validate])("%o", (read) => {
  test.each([
    [Promise.resolve(TEXT), /not a Promise. Await it/],
    [new Response(TEXT), /not a Response. Use fromResponse/],
    [new URL(ADDRESS), /not a URL. .* fetchRobots/],
    [undefined, /not undefined. .* pass ""/],
    [null, /not null/],
    [404, /not a number/],
    [TEXT.split("\n"), /not an Array/],
    [{ data: TEXT }, /not an Object/],
  ])("refuses %o", (input, message) => expectRefusal(() => read(input), message));
});

test.each([
  [() => parse(ADDRESS, TEXT), /leave its URL out/],
  [() => parse(ADDRESS, ""), /leave its URL out/],
  [() => parse(ADDRESS, Buffer.from(TEXT)), /leave its URL out/],
  [() => parse(TEXT, { onlyAgents: "MyBot" }), /onlyAgents must be a list/],
  [() => fromStatus(200, Promise.resolve(TEXT)), /Await it/],
  [() => diff(TEXT, parse(TEXT)), /as parse\(\) returns it, not a string/],
  [() => diff(parse(""), parse(TEXT), { agents: "MyBot" }), /agents must be a list/],
  [() => prove(TEXT, { agent: "A", access: "deny", matching: ["/"] }), /as parse\(\) returns it/],
])("refuses %s", expectRefusal);

describe.each(["", TEXT])("asking of the file %j", (text) => {
  test.each([
    [undefined, "A", /Pass the URL as .* not undefined/],
    [new Request(ADDRESS), "A", /not a Request/],
    [["/a"], "A", /not an Array/],
    ["/a", undefined, /Name the agent/],
    ["/a", [], /Name the agent/],
    ["/a", ["A", undefined], /Name the agent/],
    ["MyBot", "https://example.com/a", /URL first/],
    ["MyBot", "/a", /URL first/],
  ])("refuses %o for %o", (url, agent, message) => {
    expectRefusal(() => parse(text).isAllowed(url, agent), message);
    expectRefusal(() => parse(text).explain(url, agent), message);
  });
});

test("reads bytes in any wrapper, also from another realm as in Jest", () => {
  const foreign = runInNewContext("new Uint8Array(bytes)", { bytes: Buffer.from(TEXT) });
  const inputs = [foreign, foreign.buffer, new DataView(foreign.buffer), TEXT];
  expect(inputs.map(parse).filter((robots) => robots.isAllowed("/", "A"))).toEqual([]);
});

test("a header that is a bare URL is an agent without a name", () => {
  expect(parse(TEXT).explain("/a", "http://crawler.example/about").group).toBe("*");
});

describe("text with no scheme and no first slash", () => {
  const robots = parse("User-agent: *\nDisallow: /private");

  test.each([
    "example.com/private/x",
    " Example.COM./private",
    "www.example.com",
    "example.com:8080/private",
    "localhost:3000/private",
    "intranet:8080/private",
    "10.0.0.1/private",
    "[::1]/private",
    "bücher.example/private",
    "me:s3cret@example.com/private",
  ])("is refused where it could start with a host, as in %j", (url) => {
    const message =
      /^(?!.*s3cret).*could be a URL or a path. Start it with "https:\/\/" or with "\/"/;
    expectRefusal(() => robots.isAllowed(url, "A"), message);
    expectRefusal(() => robots.explain(url, "A"), message);
    expectRefusal(() => robots.forAgent("A").usage(url), message);
  });

  test.each([
    ["private/a.b/c", false],
    ["private.html", false],
    ["private?to=example.com/a", false],
    ["v1.2/private", true],
  ])("is otherwise a path, as in %j", (path, isAllowed) => {
    expect(robots.isAllowed(path, "A")).toBe(isAllowed);
  });
});
