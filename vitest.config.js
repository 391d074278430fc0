import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";

const inProject = (path) => fileURLToPath(new URL(path, import.meta.url));

/** What each `--mode` runs. A second suffix says what a file needs, as CONTRIBUTING.md explains. */
const MODES = {
  quick: {
    include: ["test/{core,analysis,crawlers,lint,edit}/*.test.js"],
    exclude: ["**/*.*.test.js"],
    isolate: false,
    maxWorkers: "100%",
  },
  portable: {
    exclude: [
      ...configDefaults.exclude,
      "test/{ui,release}/**",
      "**/*.programs.test.js",
      ...(process.platform === "win32" ? ["**/*.posix.test.js"] : []),
    ],
  },
};

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: {
      "#transport": inProject("src/web/http/node-transport.ts"),
      "#io": inProject("src/web/io/node-io.ts"),
    },
  },
  test: {
    include: ["test/**/*.test.js"],
    // The tests' servers are on loopback, where a developer's own proxy cannot reach them.
    env: { http_proxy: "", https_proxy: "" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    ...MODES[mode],
  },
}));
