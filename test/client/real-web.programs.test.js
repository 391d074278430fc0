// One suite of cases, on each runtime, against each real server over TLS.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { isInstalled, runtime } from "../support/programs.js";
import { tunnelsTo } from "../support/proxy.js";
import { answer, serve } from "../support/server.js";
import { HANG_UP, startFront } from "../support/tls-fronts.js";
import { inTurn, RULES } from "./support.js";

const CASES = fileURLToPath(new URL("real-web-cases.js", import.meta.url));
const PAGE = Array.from({ length: 9000 }, (_, n) => `<p>${n * 7919}</p>`).join("");
const WHOLE = PAGE.length;

const EXPECTED = {
  pages: [WHOLE],
  large: 20_000_000,
  fetchAll: [WHOLE, "disallowed", WHOLE, "connection"],
  turnFetch: WHOLE,
  disallowed: "disallowed",
  headerLines: ["noindex"],
  longHeaders: WHOLE,
  longestHeaders: WHOLE,
  afterTooLongHeaders: ["too-large", WHOLE],
  gzipAndNewline: WHOLE,
  rawDeflate: WHOLE,
  gzipTwice: WHOLE,
  brotli: WHOLE,
  cutGzip: "unreadable",
  cutBody: "connection",
  closedOnce: WHOLE,
  closedAtPost: "connection",
  cookieJar: WHOLE,
  fetchCookie: WHOLE,
  tunnelled: [WHOLE],
  tunnelClosedOnce: WHOLE,
  untrusted: "unreachable",
  wrongName: "unreachable",
  admittedName: WHOLE,
  privateName: "private",
  privateBehindProxy: "private",
  timeoutMs: "timeout",
  silentHandshake: "unreachable",
  silentTunnel: "unreachable",
  abortedUpload: "enough",
  request: "3",
  wrongIntegrity: "unreadable",
  referrer: "/from",
  undefinedOptions: WHOLE,
  unreadBodies: 200,
};

function application() {
  const page = answer(200, PAGE, {
    "content-type": "text/html",
    "x-robots-tag": ["otherbot: nofollow", "noindex"],
  });
  const packed = (encoding, ...parts) =>
    answer(200, Buffer.concat(parts), { "content-encoding": encoding });
  const headersOf = (kB) => answer(200, PAGE, { "content-security-policy": "a".repeat(kB * 1000) });
  const gzipped = zlib.gzipSync(PAGE);
  const routes = {
    "/robots.txt": answer(200, RULES),
    "/bytes": ({ url }, response) => response.end(Buffer.alloc(url.split("?")[1] * 1000, "a")),
    "/headers?17": headersOf(17),
    "/headers?400": headersOf(400),
    "/headers?600": headersOf(600),
    "/gzip-newline": packed("gzip", gzipped, Buffer.from("\n")),
    "/raw-deflate": packed("deflate", zlib.deflateRawSync(PAGE)),
    "/gzip-twice": packed("gzip, gzip", zlib.gzipSync(gzipped)),
    "/brotli": packed("br", zlib.brotliCompressSync(PAGE)),
    "/cut-gzip": packed("gzip", gzipped.subarray(0, 5000)),
    "/cut": (_, response) =>
      response
        .writeHead(200, { "content-length": 2 * WHOLE })
        .write(PAGE, () => response.destroy()),
    "/closes?get": inTurn(answer(HANG_UP), page),
    "/closes?tunnel": inTurn(answer(HANG_UP), page),
    "/closes?post": inTurn(answer(HANG_UP), page),
    "/gate": (request, response) =>
      (request.headers.cookie === "seen=1"
        ? page
        : answer(302, "", { location: "/gate", "set-cookie": "seen=1; Secure" }))(
        request,
        response,
      ),
    "/silent": () => {},
    "/echo": ({ headers }, response) => response.end(JSON.stringify(headers)),
  };
  return serve((request, response) =>
    (routes[request.url] ?? routes[request.url.split("?")[0]] ?? page)(request, response),
  );
}

/** A server that takes connections, and never says a word. */
async function silentServer() {
  const server = createServer((socket) => socket.on("error", () => {}).resume());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

describe.each([
  ["this Node", process.execPath, ["--expose-gc"]],
  ["the newest Node", runtime("node"), ["--expose-gc"]],
  ["Bun", runtime("bun"), []],
  ["Deno", runtime("deno"), ["run", "--allow-all", "--no-lock", "--v8-flags=--expose-gc"]],
])("on %s", (_, program, flags) => {
  for (const [name, versionArgument] of [
    ["nginx", "-v"],
    ["caddy", "version"],
  ]) {
    const canRun = program !== null && isInstalled(name, versionArgument);
    test.skipIf(!canRun)(`the client reads ${name}`, async () => {
      const site = await application();
      const { url, port, ca } = await startFront(name, site.url);
      const proxy = await tunnelsTo(port);
      const silentPort = await silentServer();
      const setting = JSON.stringify({
        url,
        ca,
        proxy: proxy.url,
        silent: `https://127.0.0.1:${silentPort}`,
        silentProxy: (await tunnelsTo(silentPort)).url,
      });
      const env = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
      const running = promisify(execFile)(program, [...flags, CASES, setting], { env });
      onTestFinished(() => void running.child.kill("SIGKILL"));
      const [printed] = await Promise.race([
        once(running.child.stdout, "data"),
        running.then(() => []),
      ]);
      expect(JSON.parse(printed)).toEqual(EXPECTED);
      // The twenty pages take one. Two more go to the hang-up, and one to an unread body.
      expect(proxy.tunnels).toHaveLength(4);
      expect(site.requests.filter(({ url }) => /never|private/.test(url))).toEqual([]);
      expect((await running).stderr).toBe("");
    });
  }
});
