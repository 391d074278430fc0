import fc from "fast-check";
import { expect, test } from "vitest";
import { TomlFile } from "../../src/jobs/policy/toml.js";
import { holds } from "../support/property.js";

const TEXT = `# [[site]] "
text = """
[[site]]
a = \\"""
"""
'quoted.key' = 1.5 # ]
when = 1979-05-27 07:32:00
[[site]]
bots = [
  "]", # one
  'b',
]
[[ site . expect ]]
usage.search = "no"
[[site]]
expect = [{ a = [] },
  { "b" = { c = 1 } }]
[site.require]
last = true`;

test.each([
  [["text"], 2],
  [["quoted.key"], 6],
  [["site", 0], 8],
  [["site", 0, "bots", 1], 11],
  [["site", 0, "expect", 0], 13],
  [["site", 0, "expect", 0, "usage", "search"], 14],
  [["site", 1, "missing"], 15],
  [["site", 1, "expect", 0], 16],
  [["site", 1, "expect", 1, "b", "c"], 17],
  [["site", 1, "require", "last"], 19],
])("%j stands on line %i, with either line end", (path, line) => {
  for (const text of [TEXT, TEXT.replaceAll("\n", "\r\n")])
    expect(new TomlFile(text, "p").lineOf(path)).toBe(line);
});

test("any text is read to its end, or refused", () => {
  const pieces = [..."[]{}=,.#'\"\n a1", "a = ", "[[a]]\n", '"""', "b = 1\n", "c = [", "{ d = 1 }"];
  let read = 0;
  holds(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 7 }), (some) => {
      try {
        const file = new TomlFile(`${some.join("")}\nlast = 1`, "p");
        if ("last" in file.data)
          expect(file.lineOf(["last"])).toBe(some.join("").split("\n").length + 1);
        read++;
      } catch (error) {
        expect(error.name).toBe("InputError");
      }
    }),
    5000,
  );
  expect(read).toBeGreaterThan(500);
});
