import { execFile } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const PACKAGE = inProject("packages/robotspec-parser");
const scratch = mkdtempSync(join(tmpdir(), "robotspec-parser-"));
const project = join(scratch, "project");
let packed;

/** The npm that runs these tests would otherwise pass its own project's settings on. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)),
);
const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
const tool = (name, ...args) => run(project, inProject(`node_modules/.bin/${name}`), ...args);
const write = (name, text) => writeFileSync(join(project, name), text);

async function pack(folder) {
  const { stdout } = await run(scratch, "npm", "pack", folder, "--json", "--ignore-scripts");
  const [{ filename, unpackedSize, files }] = JSON.parse(stdout);
  return { path: join(scratch, filename), unpackedSize, files };
}

/**
 * Crawlee's real code, with robots-parser as its only dependency. Node finds its others in the
 * folder above the project, so that npm has nothing to download.
 */
async function packCrawlee() {
  const folder = join(scratch, "crawlee");
  cpSync(inProject("node_modules/@crawlee/utils"), folder, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, "package.json")));
  manifest.dependencies = { "robots-parser": manifest.dependencies["robots-parser"] };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return pack(folder);
}

beforeAll(async () => {
  const [ours, crawlee] = await Promise.all([pack(PACKAGE), packCrawlee()]);
  packed = ours;
  mkdirSync(project);
  write(
    "package.json",
    JSON.stringify({
      dependencies: {
        "@crawlee/utils": `file:${crawlee.path}`,
        "robotspec-parser": `file:${ours.path}`,
      },
      overrides: { "robots-parser": `file:${ours.path}` },
    }),
  );
  await run(
    project,
    "npm",
    "install",
    "--offline",
    "--no-audit",
    "--cache",
    join(scratch, "cache"),
  );
  symlinkSync(inProject("node_modules"), join(scratch, "node_modules"));
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("is small, whole, and of the main package's version", () => {
  const [own, main] = [join(PACKAGE, "package.json"), inProject("package.json")].map((path) =>
    JSON.parse(readFileSync(path)),
  );
  expect([own.dependencies, own.version]).toEqual([undefined, main.version]);
  expect(packed.unpackedSize).toBeLessThan(150_000);
  expect(packed.files.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["LICENSE", "README.md"]),
  );
});

test("replaces robots-parser in Crawlee through npm's overrides", async () => {
  // robots-parser itself would allow /b, since it drops the misspelt line.
  const script = String.raw`
    const { RobotsTxtFile } = require("@crawlee/utils");
    const text = "User-agent: *\nDisallow: /a\nDisalow: /b\nSitemap: https://example.com/map.xml";
    const file = RobotsTxtFile.from("https://example.com/robots.txt", text);
    const verdicts = ["a", "b", "c"].map((path) => file.isAllowed("https://example.com/" + path));
    console.log(JSON.stringify([verdicts, file.getSitemaps()]));`;
  const { stdout } = await run(project, process.execPath, "-e", script);
  expect(JSON.parse(stdout)).toEqual([[false, false, true], ["https://example.com/map.xml"]]);
});

test("loads in Jest with no configuration", async () => {
  write(
    "load.test.js",
    String.raw`
    const robotsParser = require("robotspec-parser");
    const text = "User-agent: *\nDisallow: /a";
    test("answers", () => {
      expect(robotsParser("/robots.txt", text).isAllowed("/a")).toBe(false);
      expect(robotsParser.parse(Buffer.from(text)).isAllowed("/a", "Bot")).toBe(false);
    });`,
  );
  const { stderr } = await tool("jest", "--no-watchman", "--cacheDirectory", join(scratch, "jest"));
  expect(stderr).toContain("1 passed");
});

test("the README's samples give the values that they show", async () => {
  const samples = readFileSync(join(PACKAGE, "README.md"), "utf8").matchAll(/```js\n(.*?)```/gs);
  const script = Array.from(samples, ([, code]) => code)
    .join("")
    .replace(/^(.+); \/\/ => (.+)$/gm, "strictEqual($1, $2); console.log(1);");
  write("readme.mjs", `import { strictEqual } from "node:assert";\n${script}`);
  expect((await run(project, process.execPath, "readme.mjs")).stdout).toBe("1\n".repeat(5));
});

test.each([
  ["use.ts", "commonjs", "bundler"],
  ["use.cts", "node16", "node16"],
  ["use.mts", "node16", "node16"],
  ["use.ts", "preserve", "bundler"],
])("its types check in %s as %s", async (file, module, moduleResolution) => {
  write(
    file,
    `import robotsParser, { fromStatus, parse, type Robot, type Verdict } from "robotspec-parser";
    const robot: Robot = robotsParser("/robots.txt", "");
    export const verdicts: Verdict[] = [parse(""), fromStatus(404)].map((r) => r.explain("/", "A"));
    // @ts-expect-error The answer may be undefined.
    export const allowed: boolean = robot.isAllowed("/");`,
  );
  const compilerOptions = { module, moduleResolution, strict: true, noEmit: true, types: [] };
  write("tsconfig.json", JSON.stringify({ compilerOptions, files: [file] }));
  expect((await tool("tsc")).stdout).toBe("");
});

test("publint and arethetypeswrong are clean", async () => {
  const [publint, attw] = await Promise.all([
    tool("publint", "run", packed.path, "--strict"),
    tool("attw", packed.path),
  ]);
  expect(publint.stdout).toContain("All good");
  expect(attw.stdout).toContain("No problems found");
});
