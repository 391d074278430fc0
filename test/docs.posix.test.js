import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../src/engine/crawlers/catalogue.js";
import { parsePolicy } from "../src/jobs/policy/load.js";
import { project, ROOT } from "./support/cli.js";
import { codeBlocks, readersProject } from "./support/docs.js";
import { answer, serve } from "./support/server.js";

const PAGES = [".", "docs", "docs/guides", "docs/reference", "packages/robotspec-parser"].flatMap(
  (folder) =>
    readdirSync(join(ROOT, folder))
      .filter((name) => name.endsWith(".md"))
      .map((name) => join(folder, name)),
);
const read = (page) => readFileSync(join(ROOT, page), "utf8");

function clone() {
  const folder = readersProject();
  cpSync(join(ROOT, "examples"), join(folder.folder, "examples"), { recursive: true });
  return folder;
}

const FIRST_COMMANDS = codeBlocks("README.md", "sh")[0].trim().split("\n");

test.each([
  ["has a robots.txt", answer(200, "User-agent: *\nDisallow: /account/\n")],
  ["has none", answer(404)],
])("the README's first commands work in an empty project, for a site that %s", async (_, site) => {
  const { url } = await serve(site);
  const { shell, read } = readersProject();
  for (const line of FIRST_COMMANDS) {
    const { code, stderr } = await shell(line.replace("https://example.com", url));
    expect([line, code, stderr]).toEqual([line, line.includes("exits 1") ? 1 : 0, ""]);
  }
  expect(read("robots.conf")).toContain("GPTBot");
});

describe.each(["README.md", "docs/reference/commands.md", "docs/guides/editing.md"])(
  "%s",
  (page) => {
    const commands = codeBlocks(page, "sh")
      .flatMap((block) => block.split("\n"))
      .filter((line) => line.includes("npx robotspec"))
      .filter((line) => !FIRST_COMMANDS.includes(line));

    test.each(commands)("runs %s", async (line) => {
      const { code, stdout, stderr } = await clone().shell(line);
      expect([code, stderr]).toEqual([line.includes("exits 1") ? 1 : 0, ""]);
      expect(stdout).not.toBe("");
    });
  },
);

test("the README shows real output, and the catalogue's real size", async () => {
  const { stdout } = await clone().shell(
    "npx robotspec test examples/robotspec.toml --robots examples/robots-before.txt",
  );
  expect(stdout).toContain(codeBlocks("README.md", "text")[0]);
  expect(read("README.md")).toContain(`of ${CATALOGUE.length} crawlers`);
});

test.each([
  ...["README.md", "docs/reference/library.md"].flatMap((page) => codeBlocks(page, "js")),
  codeBlocks("docs/reference/owner-api.md", "js").at(-1),
])("code sample %# gives the values that it shows", async (sample) => {
  const checked = sample
    .replace(/"robotspec(?:\/(\w+))?"/, (_, entry = "index") =>
      JSON.stringify(join(ROOT, `dist/${entry}.js`)),
    )
    .replace(/^(.+); \/\/ => (.+)$/gm, "deepStrictEqual($1, $2);");
  expect(checked).toContain("deepStrictEqual");
  const { code, stderr } = await project().exec(process.execPath, [
    "--input-type=module",
    "-e",
    `import { deepStrictEqual } from "node:assert";\n${checked}`,
  ]);
  expect([code, stderr]).toEqual([0, ""]);
});

test.each(PAGES.flatMap((page) => codeBlocks(page, "toml")))("policy sample %# loads", (toml) => {
  expect(parsePolicy(toml, "sample").sites).not.toEqual([]);
});

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
    ([, file, anchor]) => {
      const target = file === "" ? page : join(dirname(page), file);
      return (
        !existsSync(join(ROOT, target)) ||
        (anchor !== undefined && !anchorsOf(read(target)).includes(anchor))
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
