// Builds packages/robotspec-parser from src/entries/drop-in: one file of code and one of types, each as
// ESM and as CommonJS.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const PACKAGE = "packages/robotspec-parser";
const DIST = `${PACKAGE}/dist`;

const shared = {
  bundle: true,
  target: "es2022",
  platform: "neutral",
  // This saves about a third of each of the two copies. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 120,
  logLevel: "warning",
};

/** As with robots-parser, `require` gives the function itself. The other exports hang on it. */
const COMMONJS_ENTRY = `
import * as all from "./index.ts";
module.exports = Object.assign(all.default, all);`;

const LINK = /^(?:import|export) (?:type )?\{([^}]*)\} from "([^"]+)\.js";\n/gm;

/** The text of a file of declarations, and of all that it imports, each once. */
function declarationsFrom(path, texts = new Map()) {
  if (texts.has(path)) return texts;
  texts.set(path, readFileSync(`${path}.d.ts`, "utf8"));
  for (const [, , from] of texts.get(path).matchAll(LINK))
    declarationsFrom(join(dirname(path), from), texts);
  return texts;
}

/** Joins the declarations into one module for each format: 24 kB on disk, where tsc's 33 files take 164. */
function writeTypes() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", PACKAGE], {
    stdio: "inherit",
  });
  const [entry, ...others] = declarationsFrom(`${DIST}/types/entries/drop-in/index`).values();
  rmSync(`${DIST}/types`, { recursive: true });
  const body = others
    .join("")
    .replace(LINK, "")
    .replace(/^export \{\};\n| +#private;\n/gm, "")
    .replace(/^export /gm, "");
  const names = Array.from(entry.matchAll(LINK), ([line, list]) =>
    line.startsWith("export type") ? list.replace(/\w+/g, "type $&") : list,
  );
  const exported = `export {${names.map((list) => list.replace(/,?\s*$/, "")).join(",")} };\n`;
  writeFileSync(`${DIST}/index.d.mts`, body + exported);
  writeFileSync(
    `${DIST}/index.d.ts`,
    `${body}declare namespace robotsParser {\n${exported}}\nexport = robotsParser;\n`,
  );
}

rmSync(DIST, { recursive: true, force: true });
await build({
  ...shared,
  format: "esm",
  entryPoints: ["src/entries/drop-in/index.ts"],
  outfile: `${DIST}/index.mjs`,
});
await build({
  ...shared,
  format: "cjs",
  stdin: { contents: COMMONJS_ENTRY, resolveDir: "src/entries/drop-in" },
  outfile: `${DIST}/index.js`,
});
writeTypes();
copyFileSync("LICENSE", `${PACKAGE}/LICENSE`);
