import { spawnSync } from "node:child_process";
import dns from "node:dns";
import { once } from "node:events";
import { createSecureServer } from "node:http2";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { download } from "../../src/web/http/download.js";
import { isPrivateAddress } from "../../src/web/http/private-host.js";
import { project, unwrapped } from "../support/cli.js";
import { tunnelsTo } from "../support/proxy.js";
import { answer, resolveAllToLoopback, serve, useProxy } from "../support/server.js";
import { certified } from "../support/tls-fronts.js";

const RULES = "User-agent: *\nDisallow: /private\n";
const named = (name, { url }) => url.replace("127.0.0.1", name);

beforeEach(resolveAllToLoopback);

describe("the address guard", () => {
  test("stops a public site's redirect to a private name, even on an open connection", async () => {
    const inner = await serve(answer(200, RULES));
    const target = named("inner.test", inner);
    expect((await download(target)).kind).toBe("file");
    // What comes through a proxy counts as public, so the proxy plays the public site.
    useProxy(await serve(answer(302, "", { location: target })), "inner.test");
    expect(await download("http://public.test")).toMatchObject({
      kind: "unreachable",
      detail: "a redirect leads to the private address 127.0.0.1 (inner.test)",
    });
    expect(inner.requests).toHaveLength(1);
  });

  test("lets a site on a private address redirect to another", async () => {
    const inner = await serve(answer(200, RULES));
    const outer = await serve(answer(302, "", { location: named("inner.test", inner) }));
    expect((await download(named("outer.test", outer))).kind).toBe("file");
  });

  test("reports a name that does not resolve", async () => {
    dns.lookup.mockImplementation((_name, _options, done) => done(new Error("no such name")));
    expect((await download("http://gone.test", {}, { publicOnly: true })).detail).toBe(
      "no such name",
    );
  });

  test.each([
    ["::ffff:10.0.0.1", true],
    ["fe80::1%eth0", true],
    ["::1", true],
    ["2001:db8::1", false],
    ["192.0.2.1", false],
  ])("reads the address %s", (address, isPrivate) => {
    expect(isPrivateAddress(address)).toBe(isPrivate);
  });
});

describe("a proxy", () => {
  test.each([
    ["", true],
    ["*", false],
    ["other.test, SITE.test", false],
    [".site.test", false],
    ["*.site.test", false],
    ["www.site.test:PORT", false],
    ["www.site.test:1", true],
    ["ite.test", true],
  ])("under NO_PROXY=%j is used: %s", async (exempt, isUsed) => {
    const [site, proxy] = [await serve(answer(404)), await serve(answer(404))];
    useProxy(proxy, exempt.replace("PORT", new URL(site.url).port));
    await download(named("www.site.test", site));
    expect([proxy.requests.length, site.requests.length]).toEqual(isUsed ? [1, 0] : [0, 1]);
  });

  test.each([
    ["127.0.0.0/8", false],
    ["example.com, ::1/128,127.0.0.1/32", false],
    ["127.0.1.0/24", true],
    ["::/0", true],
    ["127.0.0.1/99", true],
  ])("under NO_PROXY=%j is used for an address: %s", async (exempt, isUsed) => {
    const [site, proxy] = [await serve(answer(404)), await serve(answer(404))];
    useProxy(proxy, exempt);
    await download(site.url);
    expect([proxy.requests.length, site.requests.length]).toEqual(isUsed ? [1, 0] : [0, 1]);
  });

  test("on SOCKS fails only the requests that would use it", async () => {
    const site = await serve(answer(200, RULES));
    useProxy({ url: "" }, "exempt.test");
    vi.stubEnv("https_proxy", "socks5://me:s3cret@127.0.0.1:1080");
    const secure = site.url.replace("http", "https");
    expect((await download(site.url)).kind).toBe("file");
    expect((await download(named("exempt.test", { url: secure }))).failure.code).toBe("tls");
    await expect(download(secure)).rejects.toThrow(/^HTTPS_PROXY names a SOCKS proxy(?!.*s3cret)/);
  });

  test("gets its password, and the URL whatever the Host header says", async () => {
    const proxy = await serve(answer(200, RULES));
    useProxy({ url: proxy.url.replace("http://", "me:p%40ss@") });
    await download("http://site.test", { headers: { host: "other.test" } });
    expect(proxy.requests).toMatchObject([
      {
        url: "http://site.test/robots.txt",
        headers: { "proxy-authorization": `Basic ${btoa("me:p@ss")}` },
      },
    ]);
  });

  test.each([
    ["http", 407, "refused", ""],
    ["http", 403, "refused", ""],
    ["http", 404, "refused", "Proxy-Status: p; error=http_request_denied\r\n"],
    ["https", 403, "refused", ""],
    ["https", 404, "refused", ""],
    ["https", 407, "refused", ""],
    ["https", 204, "refused", ""],
    ["https", 502, "unreachable", ""],
  ])("that answers %s with %i is not taken for the site", async (scheme, status, kind, header) => {
    const refuse = ({ socket }) =>
      socket.end(`HTTP/1.1 ${status} No\r\n${header}Content-Length: 0\r\n\r\n`);
    const proxy = await serve(refuse);
    proxy.server.on("connect", refuse);
    useProxy(proxy);
    expect(await download(`${scheme}://site.test`)).toMatchObject({
      kind,
      outcome: "unreachable",
      detail: expect.stringContaining("proxy"),
    });
  });

  test("that stays silent is hung up on", async () => {
    const proxy = await serve(() => {});
    useProxy(proxy);
    const closed = once(proxy.server, "connect").then(([, socket]) =>
      once(socket.resume(), "end").then(() => socket.destroy()),
    );
    expect((await download("https://site.test", { timeoutMs: 1000 })).detail).toMatch(/within 1 s/);
    await closed;
  });

  test.each([
    "http://me:s3cret@",
    "me:1/s3cret@proxy.test",
    "me:s3cret%@proxy.test",
    "ftp://me:s3cret@proxy.test",
  ])("written as %s is an error that hides the password", async (url) => {
    useProxy({ url });
    await expect(download((await serve(answer(404))).url)).rejects.toThrow(
      /^HTTP_PROXY is not a proxy's URL(?!.*s3cret)/,
    );
  });
});

const hasOpenSsl = spawnSync("openssl", ["version"]).status === 0;

test.skipIf(!hasOpenSsl)(
  "a site that offers HTTP/2 keeps its header lines, through a tunnel too",
  async () => {
    const folder = await certified();
    const site = createSecureServer(
      { key: folder.read("key"), cert: folder.read("cert"), allowHTTP1: true },
      answer(200, "", { "x-robots-tag": ["otherbot: nofollow", "noindex"] }),
    );
    await once(site.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void site.close());
    const { port } = site.address();
    const proxy = await tunnelsTo(port);

    for (const env of [{}, { HTTPS_PROXY: proxy.url }]) {
      const { stdout } = await folder.run(`audit https://127.0.0.1:${port}`, {
        env: { ...env, NODE_EXTRA_CA_CERTS: "ca" },
      });
      expect(unwrapped(stdout)).toContain("X-Robots-Tag: noindex keeps the home page out");
    }
    expect(proxy.tunnels).not.toEqual([]);
    expect((await download(`https://127.0.0.1:${port}`)).detail).toMatch(/certificate/);
    const { stderr } = await folder.run("lint https://wrong-name.test", {
      env: { HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: "ca" },
    });
    expect(unwrapped(stderr)).toMatch(/does not match certificate(?!.*Unhandled)/);
  },
);

test("an answer that came whole and is left unread does not keep the command alive", async () => {
  const site = await serve((request, response) =>
    request.url === "/robots.txt"
      ? answer(301, "Moved", { location: "/moved.txt" })(request, response)
      : answer(404, "Not here")(request, response),
  );
  site.server.keepAliveTimeout = 0;
  expect((await project().run(`check ${site.url}`)).code).toBe(0);
}, 20_000);
