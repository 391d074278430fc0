import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gunzipSync } from "node:zlib";
import { EdgeRuntime } from "edge-runtime";
import { buildSync } from "esbuild";
import { isbot } from "isbot";
import { Miniflare } from "miniflare";
import { onTestFinished } from "vitest";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { createGuard } from "../../src/entries/guard.js";
import { Enforcement } from "../../src/jobs/enforce/enforcement.js";
import { generateRules } from "../../src/jobs/enforce/rules.js";
import { TARGETS as SPELLINGS } from "../../src/jobs/enforce/targets/targets.js";
import { project, ROOT } from "../support/cli.js";
import { isInstalled, runtime } from "../support/programs.js";
import { hasSharedData } from "../support/shared-data.js";
import { askInTurn, rulesFileOf, serveRules } from "../support/web-servers.js";

const WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)";
const CHROME = `${WEBKIT} Chrome/138.0.0.0 Safari/537.36`;
const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)";

export const BROWSERS = [
  `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${CHROME} Edg/138.0.0.0`,
  `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${WEBKIT} Chrome/136.0.0.0 YaBrowser/25.6.0.0 Safari/537.36`,
  "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
  `${IPHONE} Version/18.5 Mobile/15E148 DuckDuckGo/7 Safari/605.1.15`,
  `${IPHONE} Mobile/15E148 [Pinterest/iOS]`,
  `${IPHONE} Mobile/15E148 MicroMessenger/8.0.49(0x18003137) NetType/WIFI Language/zh_CN`,
  `Mozilla/5.0 (Linux; Android 14; SM-S911B; wv) ${CHROME} [FB_IAB/FB4A;FBAV/480.0.0.0;]`,
  `Mozilla/5.0 (Linux; Android 10; CUBOT X30) ${CHROME}`,
  `Mozilla/5.0 (Linux; Android 9; Yeti) ${CHROME}`,
  `Mozilla/5.0 (Linux; U; Android 4.4; en-us; Spider Build/KOT49H) ${CHROME}`,
  `Mozilla/5.0 (Linux; U; Android 4.4; en-us; Code S1 Build/KOT49H) ${CHROME}`,
  `Mozilla/5.0 (Linux; U; Android 13; es; V2227A Build/TP1A) ${WEBKIT} MQQBrowser/14.9 Mobile Safari/537.36`,
  "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_11_1) AppleWebKit/601.2.4 (KHTML, like Gecko) Version/9.0.1 Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0",
  `Mozilla/5.0 (X11; Linux x86_64) ${WEBKIT} Code/1.102.0 Chrome/138.0.0.0 Electron/37.2.3 Safari/537.36`,
  "Mozilla/4.0 (compatible; MSIE 6.0; Windows NT 5.1; SV1)",
  "Mozilla/5.0 (compatible; Konqueror/4.5; Linux) KHTML/4.5.5 (like Gecko)",
  "Opera/9.80 (Android; Opera Mini/36.2.2254/119.132; U; id) Presto/2.12.423 Version/12.16",
  "DoCoMo/2.0 P903i(c100;TB;W24H12)",
  "Spider/12 CFNetwork/3860.100.1 Darwin/25.0.0",
  "Lynx/2.9.0 libwww-FM/2.14",
  "Microsoft Office/16.0 (Windows NT 10.0; Microsoft Outlook 16.0.17928; Pro)",
];

/** The headers of people in the real log. */
export function loggedBrowsers() {
  if (!hasSharedData) return [];
  const log = gunzipSync(
    readFileSync(new URL("../../../shared/data/access.log.gz", import.meta.url)),
  );
  const lines = log.toString().trim().split("\n");
  return [...new Set(lines.map((line) => line.split('"')[5]))].filter((header) => !isbot(header));
}

export function enforcementOf(robots, options = {}) {
  return new Enforcement(new RobotsFile(robots), options);
}

export function rulesOf(target, { robots, options, status = 403 }, name = "rules") {
  return generateRules(new RobotsFile(robots), { ...options, target, status, name });
}

function onServer(setup, target) {
  return (sites, files) => {
    const place = project(files);
    const given = sites.map((site, at) => {
      const { text, options, id } = rulesOf(target, site, `s${at}`);
      const whole = `${place.folder}/${rulesFileOf(setup, at)}`;
      return {
        ...site,
        rules: text,
        add: SPELLINGS[target].configLines({ whole }, { ...options, id }),
      };
    });
    return serveRules(setup, given, place);
  };
}

async function onNode(sites) {
  const guards = sites.map(({ robots, options, status }) =>
    createGuard(robots, { ...options, status }),
  );
  const server = createServer((request, response) => {
    const guard = guards[/\d+/.exec(request.headers.host)[0]];
    guard.middleware(request, response, () => response.end("page"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { ask: (requests) => askInTurn(server.address().port, requests) };
}

/** Source for the other runtimes. The requests are made inside them, for speed. */
const ANSWER = `async function answer(handlers, requests) {
  const answers = [];
  for (const { site = 0, target, header } of requests) {
    const url = target.startsWith("/") ? "http://site" + site + ".test" + target : target;
    const request = new Request(url, { headers: header ? { "user-agent": header } : {} });
    const response = (await handlers[site](request)) ?? new Response("page");
    const head = [...response.headers].map((pair) => pair.join(": ")).join("\\n");
    answers.push({ status: response.status, head, body: await response.text() });
  }
  return JSON.stringify(answers);
}`;

function bundled(contents, resolveDir, format = "esm") {
  return buildSync({ stdin: { contents, resolveDir }, bundle: true, format, write: false })
    .outputFiles[0].text;
}

export function startWorker(options) {
  // Without `cf: false`, miniflare would ask Cloudflare where it is.
  const worker = new Miniflare({
    modules: true,
    compatibilityDate: "2025-01-01",
    cf: false,
    host: "127.0.0.1",
    ...options,
  });
  onTestFinished(() => worker.dispose());
  return worker;
}

/** `source` declares `handlers`. */
function onWorkerd(source, folder) {
  const main = `${source}\n${ANSWER}
    export default { fetch: async (call) => new Response(await answer(handlers, await call.json())) };`;
  const worker = startWorker({ script: bundled(main, folder) });
  const ask = async (requests) => {
    const body = JSON.stringify(requests);
    return (await worker.dispatchFetch("http://site.test/", { method: "POST", body })).json();
  };
  return { ask };
}

/** The built guard, with no Node modules. */
async function guardOnWorkerd(given) {
  const sites = given.map(({ robots, options, status }) => [
    Buffer.from(robots).toString("base64"),
    { ...options, status },
  ]);
  const source = `import { createGuard } from "./dist/guard.js";
    const handlers = ${JSON.stringify(sites)}.map(([base64, options]) =>
      createGuard(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)), options));`;
  return onWorkerd(source, ROOT);
}

/** Writes each site's module, and gives source that imports them all as `modules`. */
function modulesOf(target, sites) {
  const place = project(
    Object.fromEntries(sites.map((site, at) => [`${at}.js`, rulesOf(target, site).text])),
  );
  const imports = sites.map((_, at) => `import m${at} from "./${at}.js";\n`).join("");
  return { ...place, source: `${imports}const modules = [${sites.map((_, at) => `m${at}`)}];` };
}

async function onCloudflare(sites) {
  const { source, folder } = modulesOf("cloudflare", sites);
  return onWorkerd(
    `${source} const ASSETS = { fetch: () => new Response("page") };
    const handlers = modules.map((each) => (request) => each.fetch(request, { ASSETS }));`,
    folder,
  );
}

async function onNetlify(sites) {
  const { source, write, exec, folder } = modulesOf("netlify", sites);
  const ask = async (requests) => {
    write(
      "main.js",
      `${source}\n${ANSWER}\nconsole.log(await answer(modules, ${JSON.stringify(requests)}));`,
    );
    const env = { DENO_DIR: folder, DENO_NO_UPDATE_CHECK: "1" };
    const { stdout, stderr } = await exec(DENO, ["run", "main.js"], { env });
    if (stdout === "") throw new Error(stderr);
    return JSON.parse(stdout);
  };
  return { ask };
}

async function onVercel(sites) {
  const { source, folder } = modulesOf("vercel", sites);
  const main = `${source}\n${ANSWER}\nglobalThis.ask = (requests) => answer(modules, requests);`;
  const edge = new EdgeRuntime({ initialCode: bundled(main, folder, "iife") });
  return {
    ask: async (requests) => JSON.parse(await edge.evaluate(`ask(${JSON.stringify(requests)})`)),
  };
}

const DENO = runtime("deno");
const hasApache = isInstalled("apache2", "-v");

/** Each takes sites as `{ robots, options, status }`, and gives `ask`, as `serveRules` does. */
export const TARGETS = {
  ...(isInstalled("nginx", "-v") && { nginx: onServer("nginx", "nginx") }),
  ...(isInstalled("caddy", "version") && { caddy: onServer("caddy", "caddy") }),
  ...(hasApache && { apache: onServer("apache", "apache") }),
  ...(hasApache && { htaccess: onServer("htaccess", "apache") }),
  node: onNode,
  workerd: guardOnWorkerd,
  cloudflare: onCloudflare,
  ...(DENO && { netlify: onNetlify }),
  vercel: onVercel,
};

/** These get a `Request`, whose URL is already resolved. */
export const TAKE_REQUESTS = ["workerd", "cloudflare", "netlify", "vercel"];

/** The requests whose answer is not as their `refused` says. A 400 is the server's own answer. */
export async function wrongAnswers(server, requests, status = 403) {
  const answers = await server.ask(requests);
  const understood = answers.filter((answer) => answer.status !== 400).length;
  if (understood < requests.length * 0.8) throw new Error("Too many requests were bad.");
  return requests
    .map((request, at) => ({ ...request, status: answers[at].status }))
    .filter(
      (each) =>
        each.status >= 500 || (each.status !== 400 && (each.status === status) !== each.refused),
    )
    .slice(0, 20);
}
