import { expect, test } from "vitest";
import { listCaveat, mistakeIn } from "../../src/jobs/edit/typed-pattern.js";

test.each(["Everywhere", ".pdf", "shop.example", "Disallow: /blog/", "/my docs/", "/(a|b)/"])(
  "%j is refused as a mistake",
  (typed) => expect(mistakeIn(typed).message).toContain(typed),
);

test.each([
  ["/blog/, news/", ["/blog/", "/news/"]],
  ["/blog/,news/", ["/blog/", "/news/"]],
  ["/blog/|/news/", ["/blog/", "/news/"]],
  ["/blog/ | /news/", ["/blog/", "/news/"]],
  ["/blog/;news/", ["/blog/", "/news/"]],
  ["/blog/ news/", ["/blog/", "/news/"]],
  ["/blog /news", ["/blog", "/news"]],
  ["/blog,news/,shop/", ["/blog", "/news/", "/shop/"]],
  ["/blog/ and /news/", ["/blog/", "/news/"]],
  ["/a/, /b/, and /c/", ["/a/", "/b/", "/c/"]],
  ["/a/ /b/ OR c/", ["/a/", "/b/", "/c/"]],
  ["/blog & /news", ["/blog", "/news"]],
  ["*.pdf and *.zip", ["*.pdf", "*.zip"]],
  ["/and/ and /or", ["/and/", "/or"]],
  ["/terms and conditions/ and /x/", ["/terms%20and%20conditions/", "/x/"]],
  ["/blog/,", ["/blog/"]],
  ["*.pdf,*.zip", ["*.pdf", "*.zip"]],
  ["/*.pdf$|/*.zip$", ["/*.pdf$", "/*.zip$"]],
  ["*.pdf$,*.zip$", ["*.pdf$", "*.zip$"]],
  ["*.pdf,zip", ["*.pdf", "*.zip"]],
  ["*?sort=,*?page=", ["*?sort=", "*?page="]],
])("%j is refused as a list", (typed, patterns) => {
  expect(mistakeIn(typed).patterns).toEqual(patterns);
  expect(patterns.flatMap((pattern) => mistakeIn(pattern) ?? [])).toEqual([]);
});

test.each([
  ...["/", " /blog/ ", "/*.pdf$", "*?sort=", "/café", "/$metadata", "/*,*", "/*|", "/,pt=print"],
  ...["/*_region,*", "/shop/;jsessionid=", "/*?ids=1,2", "/wiki/Paris,_Texas"],
])("%j is one pattern", (typed) => expect(mistakeIn(typed.trim())).toBeUndefined());

test("a pattern that may be a list is said to be taken as one", () =>
  expect(["/blog,news", "/blog/"].map((each) => listCaveat(each) !== undefined)).toEqual([
    true,
    false,
  ]));
