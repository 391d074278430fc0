import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { ENTRIES } from "./entries.js";
import { loadSource } from "./load-source.js";
import { quickStart } from "./quick-start.js";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

const { guardsCatalogue } = await loadSource("src/jobs/enforce/guard-catalogue.ts");

const smallCatalogue = {
  name: "small catalogue",
  setup: (bundler) =>
    bundler.onLoad({ filter: /crawlers.(?:catalogue|sources)\.json$/ }, ({ path }) => ({
      contents: JSON.stringify(path.endsWith("catalogue.json") ? guardsCatalogue() : {}),
      loader: "json",
    })),
};

/** A bundler keeps every method of a class, but the guard asks only for verdicts and licences. */
const withoutUnusedMethods = {
  name: "without unused methods",
  setup: (bundler) =>
    bundler.onLoad({ filter: /core.(?:usage-rules|clean-param)\.ts$/ }, () => ({
      contents: "export const UsageRules = null, cleanUrl = null;",
    })),
};

/** The guard is bundled apart, but must throw the class that the other entries export. */
const sharedInputError = {
  name: "shared InputError",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/input-error\.js$/ }, () => ({
      path: "./input-error.js",
      external: true,
    })),
};

/** All but the package's `dependencies` is bundled. */
const shared = {
  bundle: true,
  format: "esm",
  splitting: true,
  target: "node20.19",
  external: Object.keys(dependencies),
  metafile: true,
  loader: { ".css": "text" },
  logLevel: "warning",
};

/** Builds that need nothing of Node. Only the command colours its text. */
const portable = {
  picocolors: "picocolors/picocolors.browser.js",
  "lru-cache": "./node_modules/lru-cache/dist/esm/browser/index.min.js",
};

/** Builds one platform's source in, for a bundle that runs nowhere else. */
function onPlatform(platform) {
  const path = resolve(`src/web/http/${platform}-transport.ts`);
  return {
    name: platform,
    setup: (bundler) => bundler.onResolve({ filter: /^#transport$/ }, () => ({ path })),
  };
}

/** The tester's styles stand in its page as one text, so their imports are bundled first. */
const testerStyles = {
  name: "tester styles",
  setup: (bundler) =>
    bundler.onLoad({ filter: /[\\/]tester\.css$/ }, async ({ path }) => {
      const options = { entryPoints: [path], bundle: true, minify: true, write: false };
      return { contents: (await build(options)).outputFiles[0].text, loader: "text" };
    }),
};

/** A script to stand inside a page, headed by the licences of the packages that are in it. */
async function browserScript(entryPoint, define) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entryPoint],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    define,
    plugins: [onPlatform("web")],
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "warning",
  });
  const script = licenceNotices(Object.keys(metafile.inputs)) + outputFiles[0].text;
  if (/<!--|<\/script|\r/i.test(script))
    throw new Error(`${entryPoint} holds text that an HTML parser would not leave alone.`);
  return JSON.stringify(script);
}

function licenceNotices(inputs) {
  const packages = new Map(
    inputs
      .map((input) => /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input))
      .filter((match) => match !== null)
      .map(([folder, name]) => [name, folder]),
  );
  // Packages of one author have the same text, which then stands once.
  const namesByText = new Map();
  for (const [name, folder] of packages) {
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (licence === undefined) throw new Error(`${name} has no licence file to pass on.`);
    const text = readFileSync(`${folder}/${licence}`, "utf8").replaceAll("\r", "").trim();
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  return [...namesByText]
    .map(([text, names]) => `/*! ${names.join(", ")}\n\n${text}\n*/\n`)
    .join("");
}

const WORKER_SCRIPT = await browserScript("src/ui/analysis/worker.ts");
const TESTER_SCRIPT = await browserScript("src/ui/main.tsx", { WORKER_SCRIPT });

rmSync("dist", { recursive: true, force: true });
const library = await build({
  ...shared,
  platform: "neutral",
  mainFields: ["module", "main"],
  alias: portable,
  entryPoints: {
    index: "src/entries/index.ts",
    client: "src/entries/client.ts",
    policy: "src/entries/policy.ts",
    audit: "src/entries/audit.ts",
    crawlers: "src/entries/crawlers.ts",
    "input-error": "src/engine/diagnostics/input-error.ts",
    "node-transport": "src/web/http/node-transport.ts",
    "web-transport": "src/web/http/web-transport.ts",
    "node-io": "src/web/io/node-io.ts",
    "web-io": "src/web/io/web-io.ts",
  },
  // package.json says which file each of these is, on Node and elsewhere.
  external: [...shared.external, "node:*", "#transport", "#io"],
  outdir: "dist",
});
// esbuild orders its chunks by imports with no names. No chunk has side effects, and a user's
// esbuild warns at each such import.
for (const path of Object.keys(library.metafile.outputs))
  writeFileSync(path, readFileSync(path, "utf8").replace(/^import "\.\/chunk-\w+\.js";\n/gm, ""));
// It runs at the edge, where size counts, and shared chunks would bring in what it does not use.
await build({
  ...shared,
  platform: "neutral",
  splitting: false,
  entryPoints: ["src/entries/guard.ts"],
  plugins: [smallCatalogue, withoutUnusedMethods, sharedInputError],
  outdir: "dist",
});
const commands = await build({
  ...shared,
  platform: "node",
  entryPoints: { main: "src/cli/main.ts" },
  define: { TESTER_SCRIPT },
  plugins: [onPlatform("node"), testerStyles, quickStart],
  // The CommonJS packages in the bundle `require` Node's modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  // This saves 350 kB of the install.
  minifyWhitespace: true,
  lineLimit: 200,
  outdir: "dist/cli",
});
// For Jest, which loads no ES module. Node's `require` and bundlers are led to the files above.
// One file holds all the entries, so that they share their classes, and each runs on first use.
const commonjs = await build({
  ...shared,
  platform: "node",
  format: "cjs",
  splitting: false,
  // The other dependencies are ES modules, at least under jsdom.
  external: ["saxes", "undici"],
  stdin: {
    contents: ENTRIES.map((name) => `exports.${name} = () => require("./${name}.ts");`).join("\n"),
    resolveDir: "src/entries",
  },
  alias: { ...portable, "#io": "./src/web/io/node-io.ts" },
  plugins: [onPlatform("node")],
  supported: { "dynamic-import": false },
  // Jest's jsdom hides these two.
  banner: { js: '"use strict";\nconst { TextDecoder, TextEncoder } = require("node:util");' },
  // This saves 340 kB of the install.
  minifyWhitespace: true,
  lineLimit: 120,
  outfile: "dist/commonjs/library.js",
});
writeFileSync("dist/commonjs/package.json", '{ "type": "commonjs" }\n');
for (const name of ENTRIES)
  writeFileSync(
    `dist/commonjs/${name}.js`,
    `module.exports = require("./library.js").${name}();\n`,
  );
chmodSync("dist/cli/main.js", 0o755);
const bundled = [library, commands, commonjs].flatMap(({ metafile }) =>
  Object.keys(metafile.inputs),
);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceNotices(bundled));
