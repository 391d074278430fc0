// The time and peak memory of whole commands on large inputs. This runs as a small process of its
// own, because on Linux a child's peak starts at the size of its parent.
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { measureCommand, ROBOTS } from "./command-line.js";
import { atFullSize, LARGE_EDITS } from "./large-files.js";

const URLS_PER_WRITE = 10_000;

const folder = mkdtempSync(join(tmpdir(), "robotspec-bench-"));

/** `check --urls` on a list of this length, as CSV. */
function measureUrlList(urls) {
  const list = join(folder, `${urls}.txt`);
  const line = (n) => `https://shop.example/${n % 3 ? "products" : "account"}/${n}\n`;
  for (let first = 0; first < urls; first += URLS_PER_WRITE)
    appendFileSync(
      list,
      Array.from({ length: URLS_PER_WRITE }, (_, n) => line(first + n)).join(""),
    );
  return {
    urls,
    ...measureCommand(["check", ROBOTS, "-b", "Googlebot", "--urls", list, "-f", "csv"]),
  };
}

/** `diff` of an edit and `lint` of the larger file, both with their usual output. */
function measureLargeEdit([what, edit]) {
  const { size, texts } = atFullSize(edit);
  const [before, after, report] = ["before.txt", "after.txt", "report.txt"].map((name) =>
    join(folder, name),
  );
  writeFileSync(before, texts[0]);
  writeFileSync(after, texts[1]);
  const decided = (...args) => {
    const figures = measureCommand([...args, "-o", report], [0, 1]);
    if (/undecided/i.test(readFileSync(report, "utf8")))
      throw new Error(`${args[0]} is undecided: ${what}.`);
    return figures;
  };
  const larger = texts[0].length > texts[1].length ? before : after;
  return { what, size, diff: decided("diff", before, after), lint: decided("lint", larger) };
}

try {
  const urlLists = [100_000, 1_000_000].map(measureUrlList);
  const largeFiles = Object.entries(LARGE_EDITS).map(measureLargeEdit);
  console.log(JSON.stringify({ urlLists, largeFiles }));
} finally {
  rmSync(folder, { recursive: true });
}
