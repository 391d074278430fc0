import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { Deadline } from "../../src/web/http/deadline.js";
import { download } from "../../src/web/http/download.js";
import { nodeTransport } from "../../src/web/http/node/transport.js";
import { getRequest, send } from "../../src/web/http/redirect.js";
import { inTurn } from "../client/support.js";
import { project } from "../support/cli.js";
import { answer, resolveAllToLoopback, serve, serveRaw } from "../support/server.js";

const RULES = "User-agent: *\nDisallow: /private\n";
const get = (url, more) =>
  nodeTransport({ ...getRequest(new URL(url), {}), ...more }, new Deadline());

test("requests to one origin share a connection, and outlive its closing", async () => {
  const site = await serve(answer(200, RULES));
  let connections = 0;
  site.server.on("connection", () => connections++);
  for (let round = 0; round < 3; round++) await download(site.url);
  expect(connections).toBe(1);
  site.server.closeIdleConnections();
  await setTimeout(50);
  expect([(await download(site.url)).kind, connections]).toEqual(["file", 2]);
});

test("a server that limits each connection's requests gets no more connections than it must", async () => {
  const site = await serve(answer(200, RULES));
  site.server.maxRequestsPerSocket = 5;
  let connections = 0;
  site.server.on("connection", () => connections++);
  for (let round = 0; round < 20; round++) await download(site.url);
  expect(connections).toBe(4);
});

test.each([
  ["with a length", "Content-Length: 300000\r\n"],
  ["with none", ""],
])("a slow reader gets all of a body %s, though the server has hung up", async (_, length) => {
  const site = await serveRaw(
    `HTTP/1.1 200 OK\r\nConnection: close\r\n${length}\r\n`,
    "x".repeat(300_000),
  );
  let size = 0;
  for await (const chunk of (await get(site.url)).body) {
    size += chunk.length;
    await setTimeout(20);
  }
  expect(size).toBe(300_000);
});

test("a target is sent as it was given, with a bare question mark too", async () => {
  const site = await serve(answer(204));
  await get(`${site.url}/a%2Fb?`);
  expect(site.requests[0].url).toBe("/a%2Fb?");
});

test.each(["", "Upgrade: websocket\r\nConnection: Upgrade\r\n"])(
  "HTTP 101 is an outage, and frees its socket (%#)",
  async (headers) => {
    let closed;
    const site = await serve(({ socket }) => {
      closed = once(socket, "close");
      socket.write(`HTTP/1.1 101 Switching\r\n${headers}\r\n`);
    });
    expect((await download(site.url, { timeoutMs: 600_000 })).kind).toBe("unreachable");
    await closed;
  },
);

describe("a server that hangs up", () => {
  const hangUp = ({ socket }) => socket.destroy();
  const reset = ({ socket }) => socket.resetAndDestroy();
  const halfALine = ({ socket }) => socket.end("HTTP/1.");
  const ok = answer(200);

  test.each([
    ["GET", "on a kept connection", [ok, hangUp, ok], 200, 3],
    ["PUT", "with a reset", [ok, reset, ok], 200, 3],
    ["GET", "twice", [ok, hangUp, hangUp, ok], "connection", 3],
    ["POST", "on a kept connection", [ok, hangUp, ok], "connection", 2],
    ["GET", "after a byte", [ok, halfALine, ok], "connection", 2],
    [
      "GET",
      "on a new connection",
      [answer(200, "", { connection: "close" }), hangUp, ok],
      "connection",
      2,
    ],
  ])("at a %s, %s", async (method, _, turns, outcome, requests) => {
    const site = await serve(inTurn(...turns));
    await get(site.url);
    const request = { ...getRequest(new URL(site.url), {}), method };
    const reply = await send(request, new Deadline()).catch((error) => error);
    expect([reply.status ?? reply.code, site.requests.length]).toEqual([outcome, requests]);
  });
});

test("a request that is given up while it connects costs no other its answer", async () => {
  const site = await serve((_, response) => setTimeout(50).then(() => response.end()));
  const stop = new AbortController();
  const request = getRequest(new URL(site.url), {});
  const kept = nodeTransport(request, new Deadline());
  const givenUp = nodeTransport(request, new Deadline(1000, stop)).catch(() => "given up");
  stop.abort();
  expect([await givenUp, (await kept).status, site.requests.length]).toEqual(["given up", 200, 1]);
});

test("no more than 1,000 origins keep a connection", async () => {
  resolveAllToLoopback();
  const site = await serve(answer(204));
  site.server.keepAliveTimeout = 600_000;
  const urls = Array.from({ length: 1050 }, (_, n) => site.url.replace("127.0.0.1", `s${n}.test`));
  for (const url of urls) await get(url);
  await expect.poll(promisify(site.server.getConnections.bind(site.server))).toBe(1000);
});

test("headers over the limit are no outage of the site", async () => {
  const site = await serve(answer(200, RULES, { link: "a".repeat(600_000) }));
  expect(await download(site.url)).toMatchObject({
    kind: "refused",
    failure: { code: "too-large" },
  });
  const { findings } = await project().json(`audit ${site.url}`);
  expect(findings.map(({ code }) => code)).toEqual(["robots-unavailable"]);
});
