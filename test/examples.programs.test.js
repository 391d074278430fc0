// Each `@example` in the source's doc comments is a whole program, which is run as users would run it.
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { ENTRIES } from "../scripts/entries.js";
import { project, ROOT } from "./support/cli.js";
import { withAssertions } from "./support/code-blocks.js";
import { readersProject } from "./support/docs.js";
import { isInstalled } from "./support/programs.js";
import { answer, serve } from "./support/server.js";

const MAIN_FUNCTIONS = `parse lint validate diff prove rulesFor edit assertRobots audit createClient
  createGuard`.split(/\s+/);

const textsIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => readFileSync(join(ROOT, folder, name), "utf8"));

/** Each example as `{ name, code }`, by the name of what it stands above. Unfenced, it has no code. */
function examplesIn(folder) {
  const docComment =
    /^ *\/\*\*(.*?)\*\/\s*(?:(?:export|declare|async|function|const|class) )*(\w*)/gms;
  return textsIn(folder)
    .flatMap((text) => [...text.matchAll(docComment)])
    .flatMap(([, comment, name]) =>
      comment
        .replace(/^ *\* ?/gm, "")
        .split("@example")
        .slice(1)
        .map((example) => ({ name, code: /^```ts\n(.*?)^```$/ms.exec(example)?.[1] })),
    );
}

const EXAMPLES = examplesIn("src");

const HTML = { "content-type": "text/html" };
const PAGES = {
  "/robots.txt": answer(200, "User-agent: *\nDisallow: /private/\n", {
    "content-type": "text/plain",
  }),
};

/** Serves https://example.com behind a proxy on loopback, and gives the environment that leads there. */
async function standInSite({ exec, read }) {
  const certify = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert
    -subj /CN=test -addext subjectAltName=DNS:example.com`;
  await exec("openssl", certify.split(/\s+/));
  const site = createServer({ key: read("key"), cert: read("cert") }, (request, response) =>
    (PAGES[request.url] ?? answer(200, "<title>Example</title>", HTML))(request, response),
  );
  const proxy = await serve(answer(502));
  proxy.server.on("connect", (_request, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    site.emit("connection", socket);
    onTestFinished(() => void socket.destroy());
  });
  return { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: "cert" };
}

test("the main functions have examples, and every example reaches the shipped types", () => {
  const shipped = examplesIn("dist/commonjs/types");
  expect(shipped).toEqual(expect.arrayContaining(EXAMPLES));
  expect(MAIN_FUNCTIONS.filter((name) => !shipped.some((each) => each.name === name))).toEqual([]);
});

test.skipIf(!isInstalled("openssl", "version")).each(EXAMPLES)(
  "the example of $name gives the values that it shows",
  async ({ code }) => {
    expect(code, "An example is a fenced ts block.").toBeDefined();
    const program = withAssertions(code);
    expect(program, "A value that is shown must be checked.").not.toContain("// =>");
    const folder = readersProject({ "main.mjs": transformSync(program, { loader: "ts" }).code });
    const env = await standInSite(folder);
    const { code: exitCode, stderr } = await folder.exec(process.execPath, ["main.mjs"], { env });
    expect([exitCode, stderr]).toEqual([0, ""]);
  },
);

test.each([
  ["Node", "--lib es2023 --types node"],
  ["a browser", "--lib es2023,dom"],
])("the shipped types and the examples have no error for %s", async (_, libraries) => {
  expect(textsIn("dist").filter((text) => /@ts-(?:nocheck|ignore)/.test(text))).toEqual([]);
  const files = Object.fromEntries(EXAMPLES.map(({ code }, at) => [`example-${at}.mts`, code]));
  const { folder, exec } = project(files);
  // In a copy, the types cannot lean on the project's own development packages.
  for (const name of ["package.json", "dist"])
    cpSync(join(ROOT, name), join(folder, "node_modules/robotspec", name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules/@types"), join(folder, "node_modules/@types"));
  const { code, stdout } = await exec(join(ROOT, "node_modules/.bin/tsc"), [
    ...`--noEmit --strict --module node16 --target es2022 ${libraries}`.split(" "),
    ...ENTRIES.map((name) => `node_modules/robotspec/dist/${name}.d.ts`),
    ...Object.keys(files),
  ]);
  expect([code, stdout]).toEqual([0, ""]);
});
