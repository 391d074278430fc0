import { expect, test } from "vitest";
import { nodeDns } from "../../src/jobs/logs/node-dns.js";
import { serveDns } from "../support/log-servers.js";
import { analyse, logLine } from "./support.js";

// These addresses stand only in logs and in the stand-ins' answers. Nothing is sent to them.
const LISTED = "20.0.0.5";
const STRANGER = "30.0.0.9";
const LIST = { prefixes: [{ ipv4Prefix: "20.0.0.0/28" }, { ipv6Prefix: "2a00:1::/64" }] };

const from = (name, address, after) => logLine(name, "/private/", { address, after });

async function verify(log, { answer = () => Response.json(LIST), records = {}, ...options } = {}) {
  const fetched = [];
  const report = await analyse(log, {
    robots: "User-agent: *\nDisallow: /private/",
    ...options,
    verifyWith: nodeDns([await serveDns(records)]),
    fetch: async (url) => {
      fetched.push(String(url));
      return answer(String(url));
    },
  });
  return { ...report, fetched, notes: report.notices.join("\n") };
}

test("checks addresses against the operator's list, and counts impostors apart", async () => {
  const addresses = [LISTED, `::ffff:${LISTED}`, "2a00:1::7", STRANGER, STRANGER];
  const report = await verify(addresses.map((address) => from("GPTBot", address)));
  expect(report).toMatchObject({
    crawlers: [{ bot: "GPTBot", requests: 3, verified: 3, disallowed: 3 }],
    impostors: [{ bot: "GPTBot", requests: 2 }],
    robots: { disallowed: [{ requests: 3 }] },
    fetched: [expect.stringContaining("gptbot.json")],
  });
  expect(JSON.stringify(report)).not.toContain(STRANGER);
});

test("a name counts only if it is in the operator's domain and leads back to the address", async () => {
  const records = {
    "1.0.0.30.in-addr.arpa": "spider.yandex.com",
    "spider.yandex.com": [30, 0, 0, 1],
    "2.0.0.30.in-addr.arpa": "spider.yandex.com",
    "3.0.0.30.in-addr.arpa": "notyandex.com",
    "notyandex.com": [30, 0, 0, 3],
    "5.0.0.30.in-addr.arpa": "failure",
    [`1.${"0.".repeat(29)}a.2.ip6.arpa`]: "six.yandex.net",
    "six.yandex.net": [0x2a, ...Array(14).fill(0), 1],
  };
  const addresses = ["2a00::1", ...[1, 2, 3, 4, 5].map((last) => `30.0.0.${last}`)];
  expect(
    await verify(
      addresses.map((each) => from("YandexBot", each)),
      { records },
    ),
  ).toMatchObject({
    crawlers: [{ requests: 3, verified: 2 }],
    impostors: [{ bot: "YandexBot", requests: 3 }],
    notes: expect.stringMatching(/Not checked: 1 request, .* DNS gave no answer/),
  });
});

test.each([
  ["HTTP 503", () => new Response("", { status: 503 })],
  ["it is not JSON", () => new Response("<html>20.0.0.0/28")],
  ["it holds no address", () => Response.json({ prefixes: [] })],
])("a list of which %s makes nobody an impostor", async (cause, bad) => {
  const answer = (url) => (url.includes("gptbot") ? bad() : Response.json(LIST));
  const report = await verify([from("ClaudeBot", LISTED), from("GPTBot", STRANGER)], { answer });
  expect(report).toMatchObject({
    impostors: [],
    crawlers: [{ verified: 1 }, { requests: 1, verified: 0 }],
  });
  expect(report.notes).toContain(cause);
});

test.each([
  [
    "a private address",
    from("GPTBot", "10.0.0.2"),
    /Behind a proxy the addresses cannot be checked/,
  ],
  ["Cloudflare's address", from("GPTBot", "172.70.1.1"), /Behind a proxy/],
  ["a forwarded request", from("GPTBot", STRANGER, ` "${LISTED}"`), /Behind a proxy/],
  ["a shortened address", from("GPTBot", "30.0.0.0"), /no whole address/],
  [
    "Claude Code",
    logLine(null, "/", { address: STRANGER, agent: "Claude-User (claude-code/2.1.86)" }),
    /user's own machine/,
  ],
  ["a crawler with no published check", from("MJ12bot", STRANGER), /document no way/],
])("%s is neither verified nor an impostor", async (_name, line, note) => {
  const report = await verify([from("ClaudeBot", LISTED), line]);
  expect(report).toMatchObject({
    impostors: [],
    crawlers: [{ verified: 1 }, { requests: 1, verified: 0 }],
  });
  expect(report.notes).toMatch(note);
});

test("checks Amazon by its pages, Yahoo by DNS and Kagi by its addresses", async () => {
  const page = `<script>v("${STRANGER}")</script><code>{&quot;ipv4Prefix&quot;: &quot;${LISTED}&quot;}</code>`;
  const real = {
    Amazonbot: LISTED,
    "Amzn-User": LISTED,
    Slurp: "30.0.0.1",
    Kagibot: "35.212.27.76",
  };
  const report = await verify(
    Object.entries(real).flatMap(([name, address]) => [from(name, address), from(name, STRANGER)]),
    {
      answer: () => new Response(page),
      records: { "1.0.0.30.in-addr.arpa": "a.crawl.yahoo.net", "a.crawl.yahoo.net": [30, 0, 0, 1] },
      addresses: true,
    },
  );
  expect(report.crawlers.map(({ verified }) => verified)).toEqual([1, 1, 1, 1]);
  expect(report.addresses.filter(({ reason }) => reason === "impostor")).toEqual(
    Object.keys(real).map((bot) => ({ address: STRANGER, bot, reason: "impostor", requests: 1 })),
  );
});

test("where no address passes, an unknown proxy is as likely, so nobody is accused", async () => {
  expect(await verify([from("GPTBot", STRANGER)])).toMatchObject({
    impostors: [],
    crawlers: [{ requests: 1, verified: 0 }],
    notes: expect.stringContaining("Either all are impostors, or the site is behind a proxy"),
  });
});

test("without --verify nothing is requested", async () => {
  const fetch = () => expect.unreachable();
  expect(await analyse([from("GPTBot", STRANGER)], { fetch })).toMatchObject({
    impostors: null,
    crawlers: [{ verified: null }],
  });
});
