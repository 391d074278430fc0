// What is particular to the modules for Cloudflare, Netlify and Vercel.
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError, orInputError } from "../../src/engine/diagnostics/input-error.js";
import { edit } from "../../src/entries/policy.js";
import { TARGETS } from "../../src/jobs/enforce/targets/targets.js";
import { planApply } from "../../src/jobs/policy/apply.js";
import { parsePolicy } from "../../src/jobs/policy/load.js";
import { defaultIo } from "../../src/web/io/node-io.js";
import { expectBadInput, project } from "../support/cli.js";
import { codeBlocks, readersProject } from "../support/docs.js";
import { serve } from "../support/server.js";
import { BROWSERS, rulesOf, startWorker } from "./support.js";

const { text: robots } = edit("User-agent: *\nDisallow: /admin/\n", [
  { bots: ["category:ai-training"], matching: ["/"], access: "deny" },
]);

test.each(["cloudflare", "netlify", "vercel"])(
  "with a ban on AI training, the module for %s is under 20 kB, and has no imports",
  (target) => {
    const { text } = rulesOf(target, { robots });
    expect(text.length).toBeLessThan(20_000);
    expect(text).not.toMatch(/\bimport\b|\brequire\(/);
  },
);

async function answersOf(worker, origin) {
  const answers = [];
  for (const header of [BROWSERS[0], "GPTBot/1.2"]) {
    const init = { headers: { "user-agent": header }, redirect: "manual" };
    const response = await worker.dispatchFetch(`${origin}/page.txt`, init);
    answers.push([response.status, response.status === 403 ? null : await response.text()]);
  }
  return answers;
}

test("Cloudflare's module hands a request on to the site's files", async () => {
  const { folder } = project({ "page.txt": "the file" });
  const routerConfig = { has_user_worker: true, invoke_user_worker_ahead_of_assets: true };
  const worker = startWorker({
    script: rulesOf("cloudflare", { robots }).text,
    assets: { directory: folder, binding: "ASSETS", routerConfig },
  });
  expect(await answersOf(worker, "http://site.test")).toEqual([
    [200, "the file"],
    [403, null],
  ]);
});

test("with no files, it hands the request on to the origin, and follows no redirect", async () => {
  const origin = await serve((_, response) =>
    response.writeHead(302, { location: "/b" }).end("moved"),
  );
  const worker = startWorker({ script: rulesOf("cloudflare", { robots }).text });
  expect(await answersOf(worker, origin.url)).toEqual([
    [302, "moved"],
    [403, null],
  ]);
  expect(origin.requests.map(({ headers }) => headers["user-agent"])).toEqual([BROWSERS[0]]);
});

async function moduleFor(target) {
  const { folder } = project({ "rules.mjs": rulesOf(target, { robots }).text });
  return import(`${folder}/rules.mjs`);
}

const [VISITOR, CRAWLER] = [BROWSERS[0], "GPTBot/1.2"].map(
  (header) => new Request("https://site.test/page", { headers: { "user-agent": header } }),
);

test("as a middleware of Pages, it hands a request on to the owner's functions", async () => {
  const { onRequest } = await moduleFor("cloudflare");
  const next = () => "the owner's answer";
  expect(onRequest({ request: VISITOR, next })).toBe("the owner's answer");
  expect(onRequest({ request: CRAWLER, next }).status).toBe(403);
});

test("Vercel is told to go on, and the owner's middleware gets only a refusal", async () => {
  const { default: middleware } = await moduleFor("vercel");
  const answerTo = (request) => {
    const { status, headers } = middleware(request, { waitUntil() {} });
    return [status, headers.get("x-middleware-next")];
  };
  expect(answerTo(VISITOR)).toEqual([200, "1"]);
  expect(answerTo(CRAWLER)).toEqual([403, null]);
  expect([middleware(VISITOR), middleware(CRAWLER).status]).toEqual([undefined, 403]);
});

test.each([
  ["functions/_middleware.js", false],
  ["site\\functions\\_middleware.ts", false],
  ["_worker.js", false],
  ["my_worker.js", true],
  ["functions/api/_middleware.js", true],
])("whether %s needs a Worker's lines is %s", (given, needsLines) => {
  expect(TARGETS.cloudflare.configLines({ given }).length > 0).toBe(needsLines);
});

const OWN = "export default login;";
const CALLS = 'import robotspec from "./robotspec.js";';
const NEXT = { "package.json": '{ "dependencies": { "next": "16" } }' };
const NEXT_IN_SRC = { ...NEXT, "src/app/page.js": OWN };
const OTHER_FOLDER = { "netlify.toml": '[build]\n  edge_functions = "edge"' };

// "refused" is not written. "never run" is written with a warning, and fails `test`.
test.each([
  ["cloudflare", "functions/_middleware.js", {}, "runs"],
  ["cloudflare", "functions/_middleware.js", { "functions/_middleware.ts": OWN }, "refused"],
  ["cloudflare", "functions/_middleware.ts", { "functions/_middleware.js": OWN }, "refused"],
  ["cloudflare", "functions/_middleware.js", { "public/_worker.js": OWN }, "never run"],
  ["cloudflare", "public/functions/_middleware.js", {}, "refused"],
  [
    "cloudflare",
    "public/functions/_middleware.js",
    { "public/wrangler.toml": "name = 'a'" },
    "runs",
  ],
  ["cloudflare", "public/_worker.js", {}, "runs"],
  ["cloudflare", "public/_worker.js", { "functions/login.js": OWN }, "refused"],
  ["cloudflare", "_worker.js", {}, "never run"],
  ["cloudflare", "functions/api/_middleware.js", {}, "never run"],
  ["cloudflare", "functions/robotspec.js", { "functions/_middleware.ts": CALLS }, "runs"],
  ["cloudflare", "robotspec.js", {}, "runs"],
  ["cloudflare", "robotspec.conf", {}, "never run"],
  ["netlify", "netlify/edge-functions/robotspec.js", {}, "runs"],
  ["netlify", "netlify/edge-functions/bots/index.js", {}, "runs"],
  ["netlify", "netlify/edge-functions/bots/bots.mjs", {}, "runs"],
  ["netlify", "netlify/edge-functions/bots/rules.js", {}, "never run"],
  ["netlify", "netlify/edge-functions/robotspec.conf", {}, "never run"],
  ["netlify", "netlify/functions/robotspec.js", {}, "never run"],
  ["netlify", "netlify/edge-functions/a.js", { "netlify/edge-functions/a.ts": OWN }, "refused"],
  ["netlify", "public/netlify/edge-functions/robotspec.js", {}, "refused"],
  ["netlify", "edge/robotspec.js", OTHER_FOLDER, "runs"],
  ["netlify", "netlify/edge-functions/robotspec.js", OTHER_FOLDER, "never run"],
  ["vercel", "middleware.js", {}, "runs"],
  ["vercel", "middleware.js", { "middleware.ts": OWN }, "refused"],
  ["vercel", "middleware.mjs", {}, "never run"],
  ["vercel", "lib/middleware.js", {}, "never run"],
  ["vercel", "public/middleware.js", {}, "refused"],
  ["vercel", "robotspec.js", { "middleware.ts": OWN }, "never run"],
  ["vercel", "robotspec.js", { "middleware.ts": CALLS }, "runs"],
  ["vercel", "proxy.js", {}, "never run"],
  ["vercel", "proxy.js", NEXT, "runs"],
  ["vercel", "proxy.js", { ...NEXT, "middleware.ts": OWN }, "refused"],
  ["vercel", "middleware.js", NEXT_IN_SRC, "never run"],
  ["vercel", "src/proxy.js", NEXT_IN_SRC, "runs"],
])("for %s, %s beside %j: %s", async (target, output, files, outcome) => {
  const { folder } = project({ "public/robots.txt": robots, ...files });
  const policy = parsePolicy(
    `robots = "public/robots.txt"\n[[enforce]]\nfor = "${target}"\noutput = "${output}"`,
    join(folder, "robotspec.toml"),
  );
  const plan = await orInputError(() => planApply(policy, {}, defaultIo));
  if (plan instanceof InputError)
    expect([outcome, plan.message]).toEqual(["refused", expect.stringContaining("wrong place")]);
  else expect([plan.writes.length, plan.test.passed ? "runs" : "never run"]).toEqual([1, outcome]);
});

test("test fails once a sibling appears, and enforce then writes nothing", async () => {
  const { run, write, json } = project({
    "robots.txt": robots,
    "robotspec.toml":
      'robots = "robots.txt"\n[[enforce]]\nfor = "cloudflare"\noutput = "functions/_middleware.js"',
  });
  expect([(await run("apply")).code, (await run("test")).code]).toEqual([0, 0]);
  write("functions/_middleware.ts", OWN);
  expect((await json("test")).sites[0].tests[0].failures).toMatchObject([
    { code: "unusable-rules" },
  ]);
  expectBadInput(await run("enforce robots.txt -o functions/_middleware.js"), /_middleware\.ts/);
});

test.each([
  ["a function", (own) => own],
  ["an array", (own) => [own]],
])(
  "the guide's middleware for Pages is a flat list, where the owner's was %s",
  async (_, shape) => {
    const { onRequest: robotspec } = await moduleFor("cloudflare");
    const own = () => "own";
    const [, list] = /onRequest = (.*);/.exec(codeBlocks("docs/guides/hosts.md", "js")[0]);
    const chain = new Function("robotspec", "yours", `return ${list}`)(robotspec, shape(own));
    expect(chain).toEqual([robotspec, own]);
  },
);

test("a Worker's routes have the site's name, with and without www", () => {
  const lines = TARGETS.cloudflare.configLines({ given: "robotspec.js", host: "www.shop.test" });
  expect(lines.map(({ line }) => line)).toContain('routes = ["shop.test/*", "www.shop.test/*"]');
});

test("the longest rule that a module takes still runs, and a longer one is refused", async () => {
  const rulesWith = (length) =>
    rulesOf("netlify", { robots: `User-agent: GPTBot\nDisallow: /${"a".repeat(length)}` });
  const { folder } = project({ "rules.mjs": rulesWith(2200).text });
  const { default: refusal } = await import(`${folder}/rules.mjs`);
  expect(refusal(new Request(`https://site.test/${"a".repeat(2200)}`, CRAWLER)).status).toBe(403);
  expect(() => rulesWith(2300)).toThrow(/:2: This line is too long/);
});

test("the guide's commands write files that need no more lines", async () => {
  const { shell } = readersProject({ "public/robots.txt": robots });
  const reports = [];
  for (const line of codeBlocks("docs/guides/hosts.md", "sh")[0].trim().split("\n"))
    reports.push(JSON.parse((await shell(`${line} -f json`)).stdout));
  expect(reports).toMatchObject(Array(3).fill({ output: { state: "written" }, add: [] }));
});

test("a file that its host would never run is written, with a warning", async () => {
  const { json } = project({ "robots.txt": robots });
  const { output, advice } = await json("enforce robots.txt --for vercel -o rules.js");
  expect(output.state).toBe("written");
  expect(advice).toContainEqual(expect.stringContaining("never run"));
});
