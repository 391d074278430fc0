// Builds the command in the action's own checkout. The job may hold secrets, so this installs only the
// packages that the source imports, at the lock's versions, and runs no script of theirs.
import { execSync } from "node:child_process";
import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const source = readdirSync("src", { recursive: true })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => readFileSync(join("src", path), "utf8"))
  .join("\n");
const imports = source + JSON.stringify(manifest.imports);
const isNeeded = (name) =>
  name === "esbuild" || new RegExp(`(?:from |import\\(|":)"${name}["/]`).test(imports);
const devDependencies = Object.fromEntries(
  Object.entries(manifest.devDependencies).filter(([name]) => isNeeded(name)),
);

// npm installs what a manifest lists, so a shorter one stands in a folder of its own.
const folder = mkdtempSync(".install-");
try {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, devDependencies }));
  copyFileSync("package-lock.json", join(folder, "package-lock.json"));
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", {
    cwd: folder,
    stdio: "inherit",
  });
  rmSync("node_modules", { recursive: true, force: true });
  renameSync(join(folder, "node_modules"), "node_modules");
} finally {
  rmSync(folder, { recursive: true });
}
await import("../scripts/build.js");
