// Releases to a registry of its own, and then installs from it as users do.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { VERSION } from "../../src/engine/version.js";
import { project, ROOT } from "../support/cli.js";
import { codeBlocks } from "../support/code-blocks.js";
import { mayUse, runtime } from "../support/programs.js";

const MANIFEST = JSON.parse(readFileSync(join(ROOT, "package.json")));
const PARSER = "packages/robotspec-parser";
const PACKAGES = [
  ["robotspec", "."],
  ["robotspec-parser", PARSER],
];
const REPOSITORY = "https://github.example/owner/robotspec";
const TAG = `v${VERSION}`;
const WORKFLOW = {
  GITHUB_SERVER_URL: "https://github.example",
  GITHUB_REPOSITORY: "owner/robotspec",
  GITHUB_REF_NAME: TAG,
};
const TOOLS = join(ROOT, "test/release/node_modules/.bin");
const hasTools = mayUse("verdaccio in test/release", existsSync(TOOLS)) && runtime("bun") !== null;

const home = mkdtempSync(join(tmpdir(), "robotspec-registry-"));
let verdaccio;
let registry;

/** Starts the registry, and gives `home` an .npmrc that names no other. */
async function startRegistry() {
  const uplink = String(execFileSync("npm", ["config", "get", "registry"])).trim();
  verdaccio = spawn(runtime("node"), [join(ROOT, "test/release/registry.js"), home, uplink], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const stopped = once(verdaccio, "exit").then(() => [null]);
  const [port] = await Promise.race([once(verdaccio.stdout, "data"), stopped]);
  if (port === null) throw new Error("verdaccio did not start.");
  const place = `//127.0.0.1:${Number(port)}/`;
  registry = `http:${place}`;
  const settings = [`registry=${registry}`, `${place}:_authToken=any`, "audit=false"];
  writeFileSync(join(home, ".npmrc"), [...settings, "update-notifier=false"].join("\n"));
}

/** A scratch project whose commands see none of the developer's settings, tokens or caches. */
function user(files) {
  const folder = project({ "package.json": "{}", ...files });
  const PATH = [process.env.PATH, TOOLS].join(delimiter);
  const attempt = (command, env) =>
    folder.exec("sh", ["-ec", command.replace(/^bunx?\b/, join(dirname(runtime("bun")), "$&"))], {
      env: { HOME: home, PATH, pnpm_config_update_notifier: "false", ...env },
    });
  const quietly = async (command, env) => {
    const { code, stdout, stderr } = await attempt(command, env);
    expect(code, stdout + stderr).toBe(0);
    expect(stdout + stderr).not.toMatch(/\bwarn\b|deprecat|blocked \d+ postinstall|ignored build/i);
    return stdout;
  };
  return { ...folder, attempt, quietly };
}

const RELEASE = `node "${join(ROOT, "scripts/release.js")}"`;
const published = async (name) => (await fetch(registry + name)).json();

/** A checkout that holds what the release reads, to be spoilt. */
function checkout() {
  const copy = user();
  for (const path of [
    ...MANIFEST.files,
    "package.json",
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    PARSER,
  ])
    cpSync(join(ROOT, path), join(copy.folder, path), { recursive: true });
  const replace = (path, old, text) => copy.write(path, copy.read(path).replace(old, text));
  const remove = (path) => rmSync(join(copy.folder, path), { recursive: true });
  return { ...copy, replace, remove };
}

beforeAll(() => hasTools && startRegistry());
afterAll(async () => {
  if (verdaccio?.kill("SIGKILL")) await once(verdaccio, "exit");
  rmSync(home, { recursive: true, force: true });
});

test.skipIf(!hasTools).each([
  ["no repository", { GITHUB_REPOSITORY: "" }, () => {}, /GITHUB_REPOSITORY/],
  ["another tag", { GITHUB_REF_NAME: "v99.0.0" }, () => {}, /robotspec is .*built command/s],
  ["no build", {}, ({ remove }) => remove("dist"), /robotspec is not built/],
  ["no changelog", {}, ({ write }) => write("CHANGELOG.md", `## ${VERSION}1`), /CHANGELOG/],
  [
    "versions that differ",
    {},
    ({ replace }) => replace(`${PARSER}/package.json`, VERSION, "0.0.1"),
    /robotspec-parser is 0\.0\.1/,
  ],
])("with %s, nothing is published", async (_, env, spoil, message) => {
  const copy = checkout();
  spoil(copy);
  const { code, stderr } = await copy.attempt(RELEASE, { ...WORKFLOW, ...env });
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  for (const [name] of PACKAGES) expect((await fetch(registry + name)).status).toBe(404);
});

describe.skipIf(!hasTools)("a release", { timeout: 180_000 }, () => {
  const release = `cd "${ROOT}" && ${RELEASE}`;

  test("follows the empty versions with which the docs claim both names", async () => {
    const steps = codeBlocks("docs/releasing.md", "shell").at(-1);
    await user().quietly(steps.replace(/^ *(?:npm login|npm trust|cd) ?.*$/gm, ""));
    for (const [name] of PACKAGES)
      expect((await published(name))["dist-tags"]).toEqual({ latest: "0.0.0-0" });
  });

  test("publishes both packages, with the repository that provenance needs", async () => {
    await user().quietly(release, WORKFLOW);
    for (const [name, folder] of PACKAGES) {
      const { versions, "dist-tags": tags } = await published(name);
      expect(tags).toEqual({ latest: VERSION });
      const { url, directory = "." } = versions[VERSION].repository;
      expect([url, directory]).toEqual([`git+${REPOSITORY}.git`, folder]);
    }
  });

  test("can be run again", async () => {
    expect((await user().quietly(release, WORKFLOW)).match(/already published/g)).toHaveLength(2);
  });

  test("runs as npx robotspec FILE", async () => {
    const { quietly } = user({ "robots.txt": "User-agent: GPTBot\nDisallow: /\n" });
    expect(await quietly("npx --yes robotspec robots.txt")).toContain("GPTBot");
  });

  describe.each([
    ["npm", "npx --no", "node"],
    ["pnpm", "pnpm exec", "node"],
    ["bun", "bunx --bun", "bun"],
  ])("with %s", (manager, execute, engine) => {
    test("installs with no warning, and every entry and the command work", async () => {
      const entries = Object.keys(MANIFEST.exports).filter((path) => !path.endsWith(".json"));
      const { quietly } = user({
        "robots.txt": "User-agent: *\nDisallow: /a\n",
        "main.mjs": `${entries.map((path) => `import "${join("robotspec", path)}";`).join("\n")}
          import { parse } from "robotspec-parser";
          console.log(String(parse("User-agent: *\\nDisallow: /a").isAllowed("/a", "Bot")));`,
      });
      await quietly(`${manager} add robotspec robotspec-parser`);
      expect(await quietly(`${engine} main.mjs`)).toBe("false\n");
      expect(await quietly(`${execute} robotspec check robots.txt -p /a`)).toContain("DENIED");
    });

    test("the README's override replaces robots-parser in a library that is installed", async () => {
      const { quietly, read, write } = user({
        "library/package.json": JSON.stringify({
          name: "library",
          version: "1.0.0",
          dependencies: { "robots-parser": "^3.0.1" },
        }),
        // robots-parser drops the misspelt line.
        "library/index.js": `const robots = require("robots-parser")("/robots.txt", "User-agent: *\\nDisalow: /a");
          console.log(String(robots.isAllowed("/a")));`,
        "main.cjs": 'require("library");',
      });
      await quietly("tar -czf library.tgz library");
      await quietly(`${manager} add ./library.tgz`);
      expect(await quietly(`${engine} main.cjs`)).toBe("true\n");

      const recipe = (language) => codeBlocks(`${PARSER}/README.md`, language)[0];
      const manifest = { ...JSON.parse(read("package.json")), ...JSON.parse(recipe("json")) };
      if (manager === "pnpm") write("pnpm-workspace.yaml", recipe("yaml"));
      else write("package.json", JSON.stringify(manifest));
      await quietly(`${manager} install`);
      expect(await quietly(`${engine} main.cjs`)).toBe("false\n");
    });
  });

  test("the README's alias replaces a project's own robots-parser", async () => {
    const { quietly } = user();
    await quietly("npm install robots-parser");
    await quietly(codeBlocks(`${PARSER}/README.md`, "sh")[0]);
    expect(await quietly(`node -p 'typeof require("robots-parser").fromStatus'`)).toBe(
      "function\n",
    );
  });

  test("of a candidate leaves `latest` alone", async () => {
    const candidate = "99.0.0-rc.1";
    const { quietly, replace, write } = checkout();
    for (const path of ["package.json", `${PARSER}/package.json`])
      replace(path, `"version": "${VERSION}"`, `"version": "${candidate}"`);
    write("CHANGELOG.md", `## ${candidate}`);
    write("dist/cli/main.js", `console.log("${candidate}");`);
    await quietly(RELEASE, { ...WORKFLOW, GITHUB_REF_NAME: `v${candidate}` });
    for (const [name] of PACKAGES)
      expect((await published(name))["dist-tags"]).toEqual({ latest: VERSION, next: candidate });
  });

  // docs.posix.test.js follows the same links in the repository, to their headings.
  test.each(PACKAGES)(
    "each link and page that %s's README names is found from npm",
    async (name) => {
      const { quietly, read } = user();
      await quietly(`tar -xzf "$(npm pack --silent ${name})" package/README.md`);
      const readme = read("package/README.md");
      const links = Array.from(
        readme.matchAll(/(?:\]\(|\]: |(?:href|src|srcset)=")([^\s")#]+)|`([\w./-]+\.md)`/g),
        ([, link, bareName]) => link ?? bareName,
      ).filter((link) => !link.startsWith("https://") || link.startsWith(REPOSITORY));
      const files = String(execFileSync("git", ["ls-files"], { cwd: ROOT })).split("\n");
      const addresses = files.map(
        (file) => `${REPOSITORY}/${/^docs\/images\//.test(file) ? "raw" : "blob"}/${TAG}/${file}`,
      );
      expect(links).not.toEqual([]);
      expect(links.filter((link) => !addresses.includes(link))).toEqual([]);
    },
  );
});
