// The built entries as other programs meet them: their types, and their use in Jest and in a browser.
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { hasBrowser, openPage } from "./support/browser.js";
import { project, ROOT } from "./support/cli.js";
import { readersProject } from "./support/docs.js";
import { answer, serve } from "./support/server.js";

const OWN_FETCH = `
  import nodeFetch from "node-fetch";
  import { fetch as undiciFetch } from "undici";
  import { fetchRobots, fromResponse } from "robotspec";
  import { createClient } from "robotspec/client";
  fetchRobots("", { fetch });
  fetchRobots("", { fetch: undiciFetch });
  fetchRobots("", { fetch: nodeFetch });
  fetchRobots("", { fetch: (url: string, init: RequestInit) => fetch(url, init) });
  createClient({ agent: "Bot", fetch: (url, init) => undiciFetch(url, { ...init }) });
  fromResponse(await undiciFetch(""));
  fromResponse(await nodeFetch(""));
  // @ts-expect-error
  fetchRobots("", { fetch: async () => "text" });`;

const USE_CASES = `
  import { audit, formatAuditReport } from "robotspec/audit";
  import { type Category, crawlers, identify } from "robotspec/crawlers";
  import { assertPolicy, edit, formatTestReport, testPolicy } from "robotspec/policy";
  const report = await testPolicy("robotspec.toml", { site: "a", host: { readFile: async () => "" } });
  export const line: number | undefined = report.sites[0].tests[0].diagnostics[0].range?.line;
  export const category: Category | undefined = identify("GPTBot")?.category;
  export const texts: string[] = [
    formatTestReport(report),
    formatAuditReport(await audit("dist", { url: "https://example.com", probe: false })),
    edit("", [{ bots: ["GPTBot"], access: "deny" }, { sitemaps: [] }]).text,
    crawlers[0].operator,
  ];
  // @ts-expect-error
  assertPolicy("robotspec.toml", { sites: "a" });
  // @ts-expect-error
  edit("", [{ bots: ["GPTBot"], access: "block" }]);
  // @ts-expect-error
  audit("dist", { sample: "5" });
  // @ts-expect-error
  identify("GPTBot").name;
  // @ts-expect-error
  export const code: "no-such-code" = report.sites[0].tests[0].diagnostics[0].code;`;

test.each(["es2023", "es2023,dom"])(
  "the types take right uses and refuse wrong ones, with the lib %s",
  async (lib) => {
    const folder = readersProject({ "fetch.mts": OWN_FETCH, "use.mts": USE_CASES });
    for (const name of ["node-fetch", "undici", "@types"])
      symlinkSync(join(ROOT, "node_modules", name), join(folder.folder, "node_modules", name));
    const flags = `--noEmit --strict --skipLibCheck --module nodenext --types node --lib ${lib} fetch.mts use.mts`;
    const { code, stdout } = await folder.exec(
      join(ROOT, "node_modules/.bin/tsc"),
      flags.split(" "),
    );
    expect([code, stdout]).toEqual([0, ""]);
  },
);

const IN_JEST = `
  const { parse, fetchRobots } = require("robotspec");
  const { audit } = require("robotspec/audit");
  const { createClient } = require("robotspec/client");
  const { rulesFor } = require("robotspec/crawlers");
  const { createGuard } = require("robotspec/guard");
  const { assertPolicy, assertRobots, InputError } = require("robotspec/policy");
  const text = require("node:fs").readFileSync("robots.txt");
  const claim = { bots: ["Applebot"], matching: ["/a"], access: "deny" };
  test("every entry works", async () => {
    expect(parse(text).isAllowed("/a", "Googlebot")).toBe(false);
    expect(() => rulesFor(text, "Aplebot")).toThrow(InputError);
    await assertRobots(new Response(text), [claim]);
    await expect(assertRobots("", [claim])).rejects.toThrow("should be denied");
    await assertPolicy();
    await expect(audit("nowhere")).rejects.toThrow(InputError);
    expect(createGuard(text, { bots: ["Googlebot"] })(new Request("http://a.example/a", { headers: { "user-agent": "Googlebot" } })).status).toBe(403);
    expect((await fetchRobots(process.env.SITE)).isAllowed("/a", "Googlebot")).toBe(false);
    const client = createClient({ agent: "Bot", allowPrivate: true });
    expect(await (await client.fetch(process.env.SITE)).text()).toBe(String(text));
    expect((await audit(process.env.SITE)).diagnostics.map(({ code }) => code)).toContain("no-sitemap");
  });`;

test("every entry works in Jest as it comes", async () => {
  const text = "User-agent: Googlebot\nDisallow: /a\n";
  const { url } = await serve(answer(200, text));
  const { folder, exec } = project({
    "package.json": "{}",
    "entries.test.js": IN_JEST,
    "robots.txt": text,
    "urls.csv": "url,clicks\n/a/1,2\n",
    "robotspec.toml":
      'robots = "robots.txt"\n[[expect]]\nbots = ["Applebot"]\nurls = "urls.csv"\naccess = "deny"',
  });
  // Jest would transform a linked package, and so hide an ES module.
  for (const name of ["package.json", "dist/commonjs"])
    cpSync(join(ROOT, name), join(folder, "node_modules/robotspec", name), { recursive: true });
  for (const name of ["saxes", "undici"])
    symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name));
  const { code, stderr } = await exec(join(ROOT, "node_modules/.bin/jest"), [], {
    env: { SITE: url },
  });
  expect(code, stderr).toBe(0);
});

test("on Node, require and import give the same classes", async () => {
  const { stdout } = await readersProject().shell(
    `node -e 'import("robotspec/crawlers").then(({ InputError }) => console.log(InputError === require("robotspec/policy").InputError))'`,
  );
  expect(stdout).toBe("true\n");
});

test.skipIf(!hasBrowser)("edit, testPolicy, audit and identify run in a browser", async () => {
  const folder = readersProject({
    "page.html": "<!doctype html>",
    "main.js": `
      import { audit } from "robotspec/audit";
      import { identify } from "robotspec/crawlers";
      import { edit, testPolicy } from "robotspec/policy";
      const { text } = edit("", [{ bots: [identify("GPTBot/1.2").name], access: "deny" }]);
      const policy = 'robots = "r.txt"\\n[[expect]]\\nbots = ["GPTBot"]\\nmatching = ["/"]\\naccess = "deny"';
      const host = {
        readFile: async (path) => (path.endsWith(".toml") ? policy : text),
        fetch: async (url) => new Response(text, { status: url.endsWith("/robots.txt") ? 200 : 404 }),
      };
      window.results = Promise.all([
        text,
        testPolicy("a.toml", { host }).then(({ passed }) => passed),
        audit("https://site.example", { host }).then(({ diagnostics }) => diagnostics.map(({ code }) => code)),
      ]);`,
  });
  const { outputFiles } = buildSync({
    absWorkingDir: folder.folder,
    entryPoints: ["main.js"],
    write: false,
    logLevel: "error",
    bundle: true,
    platform: "browser",
    // The project's own paths would lead #io to the source for Node.
    tsconfigRaw: {},
  });
  const page = await openPage(join(folder.folder, "page.html"));
  await page.evaluate(outputFiles[0].text);
  expect(await page.evaluate(() => window.results)).toEqual([
    expect.stringContaining("User-agent: GPTBot\nDisallow: /\n"),
    true,
    expect.arrayContaining(["no-sitemap"]),
  ]);
});
