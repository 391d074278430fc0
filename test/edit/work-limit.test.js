import { expect, test } from "vitest";
import { editFile } from "../../src/jobs/edit/edit.js";
import { expectationOf } from "../../src/jobs/edit/request.js";
import { requestIn } from "../../src/jobs/policy/read-tables.js";
import { ask, fileOf } from "./support.js";

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const TOO_MUCH_WORK = expect.objectContaining({ reason: "too-much-work" });

test("an edit for crawlers that follow a million rules is refused, and one for a single crawler is made", () => {
  const lines = [
    ...many(1100, (at) => `User-agent: bot${at}`),
    ...many(1100, (at) => `Disallow: /shared${at}/`),
    ...many(1100, (at) => `User-agent: bot${at} | Disallow: /own${at}/`),
  ];
  const file = fileOf(lines.join(" | "));
  expect(() => ask(file, "deny", "*", "/new/")).toThrow(TOO_MUCH_WORK);
  expect(ask(file, "deny", "GPTBot", "/new/").file.text).toContain("Disallow: /new/");
});

test("expectations that hold already cost a policy's edit next to nothing", () => {
  const expectations = (access) =>
    many(2000, (at) =>
      expectationOf(requestIn({ bots: ["GPTBot"], matching: [`/p${at}/`], access }, "The claim")),
    );
  const apply = (all) => editFile(fileOf("User-agent: * | Disallow: /a"), all, { isPolicy: true });
  expect(() => apply(expectations("deny"))).toThrow(TOO_MUCH_WORK);
  const oneUnmet = [...expectations("allow").slice(1), expectations("deny")[0]];
  expect(apply(oneUnmet).file.robots().isAllowed("/p0/", "GPTBot")).toBe(false);
});

test("patterns that are written together keep the exceptions that each would keep alone", () => {
  const file = fileOf(
    "User-agent: GPTBot | Disallow: /a/ | Allow: /a/x | Disallow: /b/ | Allow: /b/x",
  );
  const robots = ask(file, "deny", "operator:OpenAI", "/a/", "/c/", "/b/").file.robots();
  const allowed = ["/a/x", "/b/x", "/c/x"].map((path) => robots.isAllowed(path, "GPTBot"));
  expect(allowed).toEqual([true, true, false]);
});
