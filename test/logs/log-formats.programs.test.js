import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { LogReader } from "../../src/jobs/logs/log-reader.js";
import { project } from "../support/cli.js";
import { logWithCaddy, logWithNginx } from "../support/log-servers.js";
import { memoryIo } from "../support/memory-io.js";
import { isInstalled } from "../support/programs.js";
import { agentOf, analyse, BROWSER, logLine } from "./support.js";

const AGENT = "Mozilla/5.0 (compatible; GPTBot/1.2)";
const ISO = "2026-03-01T10:00:05Z";
const TAIL = `[01/Mar/2026:11:00:05 +0100] "GET /a%C3%A9?b=1 HTTP/1.1" 403 512 "-" "${AGENT}"`;
const URI = "/a%C3%A9?b=1";
const json = JSON.stringify;

async function requestsIn(host) {
  const all = [];
  for await (const batch of new LogReader(["a.log"], {}, host).requests()) all.push(...batch);
  return all;
}

test.each([
  ["combined", `192.0.2.7 - - ${TAIL}`, { host: null }],
  ["combined with a user", `192.0.2.7 - Jo Doe ${TAIL}`, { host: null }],
  [
    "combined with raw bytes",
    `192.0.2.7 - - ${TAIL.replaceAll(/%(\w\w)/g, "\\x$1")}`,
    { host: null },
  ],
  ["combined from syslog", `Mar  1 11:00:05 web nginx: 192.0.2.7 - - ${TAIL}`, { host: null }],
  ["a leading host", `Example.com:443 192.0.2.7 - - ${TAIL}`],
  ["a leading host and a chain of proxies", `example.com 198.51.100.1, 192.0.2.7 - - ${TAIL}`],
  [
    "Kinsta",
    `example.com 192.0.2.7 [01/Mar/2026:10:00:05 +0000] GET "${URI}" HTTP/1.1 403 "-" "${AGENT}" 198.51.100.2 "/index.php" - 5.52 512 0.357 -`,
  ],
  ["a host as the identity", `192.0.2.7 example.com - ${TAIL}`],
  ["a host before the referrer", `192.0.2.7 - - ${TAIL.replace("512", "512 example.com")}`],
  [
    "trailing fields",
    `192.0.2.7 - - ${TAIL} "198.51.100.1" rt=0.1 host="example.com"`,
    { forwardedFor: "198.51.100.1" },
  ],
  [
    "Traefik's own text",
    `192.0.2.7 - - ${TAIL} 4 "web@docker" "http://10.0.0.2:80" 1ms`,
    { host: null },
  ],
  [
    "Traefik",
    json({
      ClientHost: "192.0.2.7",
      DownstreamContentSize: 512,
      DownstreamStatus: 403,
      RequestHost: "example.com",
      RequestPath: URI,
      StartUTC: "2026-03-01T10:00:05.000000123Z",
      "request_User-Agent": AGENT,
    }),
  ],
  ...[ISO, Date.parse(ISO) / 1000, Date.parse(ISO) * 1e6].map((EdgeStartTimestamp) => [
    `Cloudflare at ${EdgeStartTimestamp}`,
    json({
      ClientIP: "192.0.2.7",
      ClientRequestHost: "example.com",
      ClientRequestURI: URI,
      ClientRequestUserAgent: AGENT,
      EdgeResponseBytes: 512,
      EdgeResponseStatus: 403,
      EdgeStartTimestamp,
    }),
  ]),
  [
    "IIS",
    `#Software: IIS\r\n#Fields: date time\r\n#Fields: date time s-ip cs-uri-stem cs-uri-query c-ip cs(User-Agent) sc-status\r\n2026-03-01 10:00:05 10.0.0.1 /a%C3%A9 b=1 192.0.2.7 ${AGENT.replaceAll(" ", "+")} 403\r\n`,
    { host: null, bytes: null },
  ],
  [
    "CloudFront",
    `#Version: 1.0\n#Fields: date time x-edge-location sc-bytes c-ip cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header x-forwarded-for\n${["2026-03-01", "10:00:05", "FRA1", 512, "192.0.2.7", "d1.cloudfront.net", "/a%25C3%25A9", 403, AGENT.replaceAll(" ", "%20"), "b=1", "example.com", "-"].join("\t")}`,
  ],
  ...["h2 ", ""].map((type) => [
    `${type ? "an Application" : "a Classic"} Load Balancer`,
    `${type}2026-03-01T10:00:05.000000Z app/lb/1 192.0.2.7:2817 - -1 -1 -1 403 - 34 512 "GET https://example.com:443${URI} HTTP/2.0" "${AGENT}" - -`,
  ]),
])("reads %s", async (_name, log, differences) => {
  const request = {
    time: Date.parse(ISO),
    path: URI,
    status: 403,
    bytes: 512,
    userAgent: AGENT,
    host: "example.com",
    address: "192.0.2.7",
    forwardedFor: null,
  };
  expect(await requestsIn(memoryIo({ "a.log": log }))).toMatchObject([
    { ...request, ...differences },
  ]);
});

test("gives the same requests wherever the file is cut into pieces, packed or not", async () => {
  const log = Buffer.from(
    `\ufeff${logLine("GPTBot", "/é😀")}\n${logLine(null, "/b")}`.replaceAll("\n", "\r\n"),
  );
  for (const bytes of [log, gzipSync(log)]) {
    async function* readFile() {
      for (const byte of bytes) yield Uint8Array.of(byte);
    }
    expect((await requestsIn({ readFile })).map(({ path }) => path)).toEqual(["/é😀", "/b"]);
  }
});

test("counts the lines that it cannot read, and shows the first with no address", async () => {
  const good = logLine("GPTBot", "/");
  const cut = logLine(null, "/from/2001:db8::7", { address: "jo.example.net" }).slice(0, 80);
  const odd = good.replace("GET / HTTP/1.1", "\\x16\\x03");
  const report = await analyse([good, good, odd, good, `${cut}\n`, `${"x".repeat(2e6)}\n`]);
  expect(report).toMatchObject({ lines: 6, unread: 2, requests: 4, firstUnread: { line: 5 } });
  expect(report.firstUnread.text).toMatch(/^\[address\] - - \[01.*GET \/from\/\[address\] /);
});

test.each([
  [
    '192.0.2.7 - - [01/Mar/2026:11:00:05 +0100] "GET / HTTP/1.1" 200 5',
    /no User-Agent field.*"combined"/,
  ],
  [json({ RequestPath: "/", StartUTC: ISO }), /no User-Agent field.*Traefik/],
  [
    "#Fields: date time cs-uri-stem\n2026-03-01 10:00:05 /",
    /no User-Agent field.*cs\(User-Agent\)/,
  ],
  [logLine(null, "/", { agent: "-" }), /User-Agent field is empty in every line/],
  [
    `${logLine(null, "/")}error from 192.0.2.9\nagain\n`,
    /most of its lines .* line 2: error from \[address\]/,
  ],
  [Buffer.from(logLine(null, "/"), "utf16le"), /UTF-16/],
  [gzipSync(logLine(null, "/").repeat(99)).subarray(0, 150), /gzip data is damaged/],
  ["\n", /no request in a.log/],
])("names the cause of bad log %#", async (log, message) => {
  await expect(analyse(log)).rejects.toThrow(message);
});

const VISITS = [
  ["/robots.txt", agentOf("GPTBot")],
  ["/café?q=1", `${agentOf("GPTBot")} "quoted" \\`],
  ["/closed", agentOf("GPTBot")],
  ["/", BROWSER],
  ["/", undefined],
];

async function expectVisits(site, name) {
  expect(
    await analyse(site.read(name), { robots: "User-agent: *\nDisallow: /café?q" }),
  ).toMatchObject({
    lines: 5,
    unread: 0,
    people: 1,
    nameless: 1,
    crawlers: [
      {
        bot: "GPTBot",
        requests: 3,
        bytes: 15,
        disallowed: 1,
        statuses: { 200: 2, 403: 1 },
        robotsFetched: expect.stringMatching(/^20/),
      },
    ],
  });
}

test.skipIf(!isInstalled("nginx", "-v"))("reads what a real nginx writes", async () => {
  const combined =
    '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"';
  const asJson = (...names) =>
    `escape=json '${json(Object.fromEntries(names.map((name) => [name, `$${name}`])))}'`;
  const rest = ["remote_addr", "status", "body_bytes_sent", "http_user_agent", "host"];
  const formats = {
    "vhost.log": `'$host:$server_port ${combined} "$http_x_forwarded_for" $request_time'`,
    "request.json": asJson("time_local", "request", ...rest),
    "request-uri.json": asJson("time_iso8601", "request_uri", ...rest),
    "uri.json": asJson("msec", "uri", "args", ...rest),
  };
  const site = project();
  await logWithNginx(site, formats, VISITS);
  for (const name of ["combined.log", ...Object.keys(formats)]) await expectVisits(site, name);
});

test.skipIf(!isInstalled("caddy", "version"))("reads what a real Caddy writes", async () => {
  const site = project();
  await logWithCaddy(site, "caddy.log", VISITS);
  await expectVisits(site, "caddy.log");
});
