// Holds each folder of src/ to the layers below it. Usage: node scripts/check-imports.js [FOLDER]
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

/** From the bottom up. A folder may import itself and the rows above its own. */
const LAYERS = [
  ["core", "version"],
  ["analysis", "diagnostics"],
  ["document", "crawlers", "http"],
  ["sitemap", "page"],
  ["client", "verdicts"],
  ["diff", "claims", "io"],
  ["lint", "enforce", "traffic"],
  ["edit"],
  ["lists", "logs"],
  ["audit", "impact"],
  ["policy", "summary"],
  ["watch"],
  ["report"],
  ["ui"],
  ["cli", "entries", "drop-in"],
];

/** These may import less than their row allows, so that crawlers do not load the owners' tools. */
const NARROWER = {
  client: ["core", "version", "diagnostics", "http", "sitemap", "page"],
  "drop-in": ["core", "http"],
};

/** Everything else must run in a browser. */
const MAY_USE_NODE = /^cli\/|^web\/io\/(?:atomic-write|git)\.ts$|\/node[-/]/;

const IMPORT = /(?:\bfrom |\bimport[ (]\s*)"([^"\s]+)"/g;

const rowOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));

/** `engine`, `web` and `jobs` only gather folders, and each of those is a layer of its own. */
function folderOf(path) {
  const [top, inner] = path.split("/");
  const isGathered = ["engine", "web", "jobs"].includes(top) || inner === "drop-in";
  return isGathered ? inner.replace(/\.[jt]s$/, "") : top;
}

function complaint(file, specifier) {
  const from = folderOf(file);
  if (specifier.startsWith("node:")) return MAY_USE_NODE.test(file) ? null : "it is for Node alone";
  if (!specifier.startsWith(".")) return from === "core" ? "core has no dependencies" : null;
  const target = posix.join(posix.dirname(file), specifier);
  const to = folderOf(target);
  if (MAY_USE_NODE.test(target.replace(/\.js$/, ".ts")) && !MAY_USE_NODE.test(file))
    return "it is for Node alone";
  if (to === from) return null;
  if (to === "analysis" && target !== "engine/analysis/index.js")
    return "analysis/index.ts is the way in";
  const isBelow = NARROWER[from]?.includes(to) ?? (rowOf(to) >= 0 && rowOf(to) < rowOf(from));
  return isBelow ? null : `${from} may not use ${to}`;
}

const root = process.argv[2] ?? "src";
/** Without the doc comments, whose examples have imports of their own. */
const codeOf = (file) => readFileSync(join(root, file), "utf8").replace(/^ *\* .*/gm, "");
const complaints = readdirSync(root, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) =>
    [...codeOf(file).matchAll(IMPORT)].flatMap(([, specifier]) => {
      const why = complaint(file, specifier);
      return why === null ? [] : `${root}/${file} imports ${specifier}, but ${why}.`;
    }),
  );
for (const line of complaints) console.error(line);
process.exitCode = complaints.length > 0 ? 1 : 0;
