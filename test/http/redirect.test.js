import { expect, test } from "vitest";
import { createClient } from "../../src/entries/client.js";
import { fetchRobots } from "../../src/entries/index.js";
import { download } from "../../src/web/http/download.js";

/** A mock `fetch` that redirects to each location in turn and then serves a file. It opens no socket. */
function redirecting(...locations) {
  const requests = [];
  const fetch = async (url, init) => {
    const location = locations[requests.length];
    requests.push({ url, headers: init.headers });
    expect(init.redirect).toBe("manual");
    return location === undefined
      ? new Response("User-agent: *\nDisallow: /private")
      : new Response(null, { status: 302, headers: { location } });
  };
  return { fetch, requests };
}

const words = (text) => text.trim().split(/\s+/);

test.each(
  words(`
    127.0.0.1 127.255.255.254:8080 2130706433 0x7f.1 0177.0.0.1 127.0.0.1. 0.0.0.0 0
    10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 169.254.0.1 100.64.0.0 100.127.255.255
    [::] [::1] [0:0:0:0:0:0:0:1] [fc00::1] [fdff::1] [fe80::1] [febf::1] [fec0::1]
    [::ffff:127.0.0.1] [::ffff:a00:1] [::10.0.0.1] [64:ff9b::192.168.0.1] [64:ff9b:1::1]
    localhost LOCALHOST. app.localhost:3000 public.example@10.0.0.1
  `),
)("a public site's redirect to %s is refused", async (host) => {
  const once = redirecting(`http://${host}/robots.txt`);
  expect((await fetchRobots("https://a.example", { fetch: once.fetch })).outcome).toBe(
    "unreachable",
  );
  expect(once.requests).toHaveLength(1);

  const { fetch, requests } = redirecting(`//${host}/robots.txt`);
  const verdict = await createClient({ agent: "Bot", fetch }).explain("https://a.example/");
  expect(verdict).toMatchObject({ allowed: false, reason: "unreachable" });
  expect(requests).toHaveLength(1);
});

test.each(
  words(`
    b.example 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 169.253.0.1 192.0.2.1
    [2001:db8::1] [2001:db8:1:2:3:4:a00:1] [::ffff:192.0.2.1] [64:ff9b::192.0.2.1]
    localhost.example notlocalhost 10.0.0.1.example fd00.example
  `),
)("a redirect to %s is followed", async (host) => {
  const site = redirecting(`http://${host}/robots.txt`);
  expect((await fetchRobots("https://a.example", { fetch: site.fetch })).outcome).toBe("parsed");
  expect(site.requests).toHaveLength(2);
});

test("a private site may redirect to another, but not by way of a public one", async () => {
  const direct = await download("http://localhost", redirecting("http://10.0.0.1/"));
  expect(direct.outcome).toBe("parsed");
  const detour = redirecting("https://a.example/", "http://10.0.0.1/");
  expect(await download("http://localhost", detour)).toMatchObject({
    outcome: "unreachable",
    detail: "a redirect leads to the private address 10.0.0.1",
  });
});

test.each(["file:///robots.txt", "ftp://a.example/", "data:,", "http://"])(
  "a redirect to %s is refused",
  async (location) => {
    const site = redirecting(location);
    expect((await fetchRobots("https://a.example", { fetch: site.fetch })).outcome).toBe(
      "unreachable",
    );
    expect(site.requests).toHaveLength(1);
  },
);

test("the caller's headers stay with the first origin, and passwords go nowhere", async () => {
  const { fetch, requests } = redirecting("/2", "https://c:d@b.example/3", "https://a.example/4");
  const headers = { Authorization: "Bearer x", "User-Agent": "Mine/1" };
  await fetchRobots("https://a:b@a.example/", { fetch, headers });
  const plain = { "user-agent": "Mine/1" };
  expect(requests).toEqual([
    { url: "https://a.example/robots.txt", headers: { ...plain, authorization: "Bearer x" } },
    { url: "https://a.example/2", headers: { ...plain, authorization: "Bearer x" } },
    { url: "https://b.example/3", headers: plain },
    { url: "https://a.example/4", headers: plain },
  ]);
});

test("validators go only to the URL that they came from", async () => {
  const site = redirecting("https://b.example/robots.txt");
  const validators = { url: "https://b.example/robots.txt", etag: '"1"', lastModified: null };
  await download("https://a.example", site, { validators });
  expect(site.requests.map(({ headers }) => headers["if-none-match"])).toEqual([undefined, '"1"']);
});
