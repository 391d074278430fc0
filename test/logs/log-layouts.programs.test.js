// Vendors' formats, formats that an option describes, and what stands around a log's requests.
import { describe, expect, test } from "vitest";
import { LogReader } from "../../src/jobs/logs/log-reader.js";
import { project } from "../support/cli.js";
import { logWithNginx } from "../support/log-servers.js";
import { isInstalled } from "../support/programs.js";
import { sharedRecords } from "../support/shared-data.js";
import { agentOf, analyse, logLine } from "./support.js";

const AGENT = "Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)";
const ISO = "2026-03-01T10:00:05Z";
const LOCAL = "01/Mar/2026:11:00:05 +0100";
const IP = "192.0.2.7";
const FROM = "https://example.org/";
const COMBINED = `${IP} - - [${LOCAL}] "GET /a?b=1 HTTP/1.1" 403 512 "${FROM}" "${AGENT}"`;
const REQUEST = {
  time: Date.parse(ISO),
  path: "/a?b=1",
  status: 403,
  bytes: 512,
  userAgent: AGENT,
  referer: FROM,
  host: "example.com",
  address: IP,
};
const json = JSON.stringify;

/** The log comes in small pieces, so that no reader may count on having it whole. */
async function read(log, options = {}) {
  const bytes = Buffer.from(log);
  async function* readFile() {
    for (let at = 0; at < bytes.length; at += 7) yield bytes.subarray(at, at + 7);
  }
  const reader = new LogReader(["a.log"], options, { readFile });
  const requests = [];
  for await (const batch of reader.requests()) requests.push(...batch);
  return { requests, unread: reader.unread, formats: [...reader.formats] };
}

const HAPROXY = "[01/Mar/2026:10:00:05.000] web~ app/one 0/0/0/3/3 403 512 - - ---- 1/1/0/0/0 0/0";
const MANAGER = `403 - GET https example.com "/a?b=1" [Client ${IP}] [Length 512] [Gzip -]`;
const GOOGLE = {
  httpRequest: {
    requestUrl: "https://example.com/a?b=1",
    status: 403,
    responseSize: "512",
    userAgent: AGENT,
    referer: FROM,
    remoteIp: IP,
  },
  labels: { note: 'a "}" and a \\' },
  timestamp: ISO,
};
const VERCEL = {
  deploymentId: "d",
  projectId: "p",
  requestId: "r",
  host: "app.vercel.app",
  path: "/[slug]",
  message: "hello",
  proxy: {
    timestamp: REQUEST.time,
    host: "example.com",
    path: "/a?b=1",
    userAgent: [AGENT],
    referer: FROM,
    statusCode: 403,
    responseByteSize: 512,
    clientIp: IP,
  },
};
const VERCEL_EXPORT = {
  timestampInMs: REQUEST.time,
  requestPath: "example.com/a",
  requestQueryString: "b=1",
  responseStatusCode: 403,
  requestId: "r",
  requestUserAgent: AGENT,
  host: "example.com",
  deploymentId: "d",
  projectId: "p",
};
const FLUENTD = {
  host: IP,
  user: null,
  path: "/a?b=1",
  code: 403,
  size: 512,
  referer: FROM,
  agent: AGENT,
};
const CLOUDFRONT = {
  date: "2026-03-01",
  time: "10:00:05",
  "c-ip": IP,
  "sc-bytes": "512",
  "sc-status": "403",
  "cs(Host)": "d1.cloudfront.net",
  "cs-uri-stem": "/a",
  "cs-uri-query": "b=1",
  "cs(Referer)": FROM,
  "cs(User-Agent)": AGENT.replaceAll(" ", "%20"),
  "x-host-header": "example.com",
};
const CADDY = {
  request: {
    remote_ip: IP,
    host: "example.com",
    uri: "/a?b=1",
    headers: { "User-Agent": [AGENT], Referer: [FROM] },
  },
  status: 403,
  size: 512,
};

test.each([
  ["Nginx Proxy Manager", `[${LOCAL}] - 502, 403 ${MANAGER} [Sent-to app] "${AGENT}" "${FROM}"`],
  ["Nginx Proxy Manager", `[${LOCAL}] ${MANAGER} "${AGENT}" "${FROM}"`],
  [
    "HAProxy",
    `${IP}:4000 ${HAPROXY} {${FROM}|example.com|de,en;q=0.9|${AGENT}} {text/html} "GET /a?b=1 HTTP/1.1" 0/0/0/0/0`,
  ],
  [
    "HAProxy",
    `<134>Mar  1 10:00:05 haproxy[7]: 2001:db8::7:4000 ${HAPROXY} {${AGENT}} "GET https://example.com/a?b=1 HTTP/2.0"`,
    { address: "2001:db8::7", referer: null },
  ],
  [
    "ingress-nginx",
    `${COMBINED} 80 0.002 [shop-web-80] [] web.shop.svc.local:80, 10.0.0.2:80 0, 512 0.001, 0.001 502, 403 f00d`,
    { host: null },
  ],
  [
    "Vercel",
    [
      VERCEL,
      VERCEL,
      { ...VERCEL, requestId: "s", proxy: { ...VERCEL.proxy, statusCode: -1 } },
      { ...VERCEL, proxy: undefined },
    ]
      .map((each) => json(each))
      .join("\n"),
  ],
  ["Vercel", json([VERCEL])],
  [
    "Vercel export",
    json([VERCEL_EXPORT, { ...VERCEL_EXPORT, message: "hello" }]),
    { bytes: null, referer: null, address: "" },
  ],
  [
    "combined",
    `<134>${ISO} cache-sjc3128 logs[62959]: ${COMBINED.replace("- -", '"-" "-"').replace(FROM, "(null)")}`,
    { host: null, referer: "" },
  ],
  [
    "Netlify",
    `${json({ log_type: "traffic", site_id: "s", timestamp: ISO, url: "https://example.com/a?b=1", status_code: 403, response_size: 512, user_agent: AGENT, referrer: FROM, client_ip: IP })}\n${json({ log_type: "functions", site_id: "s", path: "/f", method: "GET" })}`,
  ],
  [
    "Fastly",
    [true, false]
      .map((fastly_is_edge) =>
        json({
          timestamp: "2026-03-01T10:00:05+0000",
          client_ip: IP,
          host: "example.com",
          url: "/a?b=1",
          request_referer: FROM,
          request_user_agent: AGENT,
          response_status: 403,
          response_body_size: 512,
          fastly_is_edge,
        }),
      )
      .join("\n"),
  ],
  ["Google Cloud", json(GOOGLE)],
  ["Google Cloud", json(GOOGLE, null, 2)],
  [
    "Google Cloud",
    `\ufeff${json([{ textPayload: "started" }, GOOGLE], null, 2).replaceAll("\n", "\r\n")}`,
  ],
  ["CloudFront", json(CLOUDFRONT)],
  [
    "CloudFront",
    json({ ...CLOUDFRONT, date: undefined, time: undefined, "timestamp(ms)": `${REQUEST.time}` }),
  ],
  ["CloudFront", `${Object.keys(CLOUDFRONT).join("\t")}\n${Object.values(CLOUDFRONT).join("\t")}`],
  ["Fluentd", `${ISO}\tapache.access\t${json(FLUENTD)}`, { host: null }],
  [
    "Fluentd",
    `2026-03-01 11:00:05.000000000 +0100 nginx.access: ${json({ ...FLUENTD, remote: IP, host: "-" })}`,
    { host: null },
  ],
  ["Caddy", `2026/03/01 10:00:05.000\tINFO\thttp.log.access.log0\thandled request\t${json(CADDY)}`],
  [
    "W3C",
    `#Fields: date time c-ip cs-uri-stem cs-uri-query cs(Cookie) cs(User-Agent) cs(Referer) cs-host sc-status sc-bytes\n2026-03-01 10:00:05 ${IP} /a b=1 a="b c";+d=e ${AGENT.replaceAll(" ", "+")} ${FROM} example.com 403 512`,
    { userAgent: AGENT.replace("+", " ") },
  ],
])("reads %s, case %#", async (format, log, differences) => {
  expect(await read(log)).toMatchObject({
    requests: [{ ...REQUEST, ...differences }],
    unread: 0,
    formats: [format],
  });
});

const MESSAGES = [
  "/docker-entrypoint.sh: Configuration complete; ready for start up",
  `2026/03/01 10:00:00 [error] 7#7: *1 open() failed, client: ${IP}, request: "GET /x HTTP/1.1"`,
  "[Sun Mar 01 10:00:00.1 2026] [core:notice] [pid 1] AH00094: Command line",
  "I0301 10:00:00.000000       7 controller.go:190] reloaded",
  '127.0.0.1 -  01/Mar/2026:10:00:05 +0000 "GET /index.php" 200',
  json({ level: "info", msg: "serving" }),
  json({ ...CADDY, ts: 1772359205, logger: "http.log.error" }),
];

test.each([
  (line) => line,
  (line) => `web-1  | ${line}`,
  (line) => `\u001b[36mshop_web_1 |\u001b[0m ${line}`,
  (line) => `2026-03-01T10:00:06.123456789Z ${line}`,
  (line) => `web-1  | 2026-03-01T10:00:06.123456789Z ${line}`,
  (line) => `2026-03-01T10:00:06.123456789+00:00 stdout F ${line}`,
  (line) => `[pod/web-5d/nginx] ${line}`,
  (line) => `2026-03-01T10:00:06.1+00:00 edge nginx[7]: ${line}`,
  (line) => `<134>${ISO} cache-sjc3128 LogTest[62959]: ${line}`,
  (line) => `<134>1 ${ISO} cache-sjc3128 LogTest 62959 - [token@41058 tag="a"] ${line}`,
  (line) => `321 <134>1 ${ISO} cache-sjc3128 LogTest 62959 - ${line}`,
  (line) => json({ log: `${line}\n`, stream: "stdout", time: ISO }),
])("prefix %# and a server's messages do no harm", async (wrap) => {
  const log = [...MESSAGES, COMBINED, json(GOOGLE)].map(wrap).join("\n");
  expect(await read(log)).toMatchObject({
    requests: [{ ...REQUEST, host: null }, REQUEST],
    unread: 0,
  });
});

describe("--log-format", () => {
  const APACHE = `example.com ${IP} - Jo Doe [${LOCAL}] "GET /a?b=1 HTTP/1.1" 403 512 "${AGENT}" "${FROM}"`;
  const APACHE_TEXT = '%v %h %l %u %t "%r" %>s %O "%{User-agent}i" "%{Referer}i"';
  test.each([
    [APACHE_TEXT, APACHE],
    [APACHE_TEXT, `web-1  | ${APACHE}`],
    [APACHE_TEXT.replaceAll('"', '\\"'), APACHE],
    [`LogFormat ${json(APACHE_TEXT)} mine`, APACHE],
    [
      "[%{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t]\\t%a\\t%{Host}i\\t%m %U%q\\t%s\\t%B\\t%400,501{Referer}i\\t100%%\\t%{User-Agent}i",
      `[01/Mar/2026 11:00:05.000 +0100]\t${IP}\texample.com\tGET /a?b=1\t403\t512\t${FROM}\t100%\t${AGENT}`,
    ],
    [
      `log_format main '$time_iso8601 $remote_addr $http_x_forwarded_for '\n    '$scheme://$host$request_uri $status $bytes_sent '\n '$http_user_agent $http_referer';`,
      `${ISO} ${IP} 10.0.0.1, 10.0.0.2 https://example.com/a?b=1 403 512 ${AGENT} ${FROM}`,
    ],
    [
      "$host | $remote_addr | $msec | $uri$is_args$args | $status | $body_bytes_sent | $http_user_agent | $http_referer",
      `example.com | ${IP} | 1772359205.000 | /a?b=1 | 403 | 512 | ${AGENT} | ${FROM}`,
    ],
    [
      `log_format j escape=json '{"t":"$time_local","r":{"u":"$request_uri","h":"$host"},' '"s":$status,"n":$bytes_sent,"i":"$remote_addr","a":"$http_user_agent","f":"$http_referer"}';`,
      json({
        t: LOCAL,
        r: { u: "/a?b=1", h: "example.com" },
        s: 403,
        n: 512,
        i: IP,
        a: AGENT,
        f: FROM,
      }),
    ],
  ])("takes %s", async (logFormat, log) => {
    expect(await read(log, { logFormat })).toMatchObject({ requests: [REQUEST], unread: 0 });
  });

  // A search that tried each field's end against every other's would run past the time limit.
  test.each([" ", "1, ", '"', "a - ", "\\"])("a long line of %j is given up", async (unit) => {
    const logFormat =
      "$http_x_forwarded_for $remote_user $http_user_agent $request $uri$args $msec";
    await expect(analyse(`${unit.repeat(200_000)}x`, { logFormat })).rejects.toThrow(
      /--log-format/,
    );
  });

  const UNQUOTED =
    "$msec $http_x_forwarded_for $remote_user $http_accept $http_user_agent $http_cookie $request $http_accept_language $status";

  test("finds a User-Agent among other fields with no quotes", async () => {
    const line = `1772359205 ${IP}, ${IP} - text/html, */* ${AGENT} a=1; b=2 GET /a?b=1 HTTP/1.1 de, en;q=0.9 403`;
    const { path, status, userAgent } = REQUEST;
    expect((await read(line, { logFormat: UNQUOTED })).requests).toMatchObject([
      { path, status, userAgent },
    ]);
  });

  test("reads several fields that may each hold the mark between them", async () => {
    const logFormat = "$msec|$http_cookie|$request|$status|$http_user_agent|$remote_user|$host";
    const line = `1772359205|a=1|GET /a|b HTTP/1.1|403|${AGENT}|-|example.com`;
    expect((await read(line, { logFormat })).requests).toMatchObject([
      { path: "/a|b", status: 403, userAgent: AGENT, host: "example.com" },
    ]);
  });

  test.each([" ", "|", ", "])(
    "a line that nearly fits, with %j between, is given up",
    async (mark) => {
      const logFormat = UNQUOTED.replaceAll(" ", mark);
      for (const unit of ["a", "a,", "-", "GET / HTTP/1.1"]) {
        const line = `1772359205${`${mark}${unit}`.repeat(5000)}`;
        await expect(analyse(line, { logFormat })).rejects.toThrow(/--log-format/);
      }
    },
  );

  test.skipIf(!isInstalled("nginx", "-v"))("reads what a real nginx writes with it", async () => {
    const logFormat = `'$msec|$status|$request_method $uri$is_args$args|$upstream_addr|' '[$http_user_agent] $host'`;
    const site = project();
    await logWithNginx(site, { "own.log": logFormat }, [
      ["/café?q=1", `${agentOf("GPTBot")} [a|"b"]`],
    ]);
    const robots = "User-agent: *\nDisallow: /café?q";
    const { crawlers } = await analyse(site.read("own.log"), { logFormat, robots });
    expect(crawlers).toMatchObject([{ bot: "GPTBot", disallowed: 1, statuses: { 200: 1 } }]);
  });
});

const APP = json({
  level: 30,
  msg: "done",
  when: ISO,
  url: "/route",
  req: { method: "GET", at: "/a", q: "?b=1", "http.agent": [AGENT] },
});

test("--log-field finds nested keys, and wins over the usual ones", async () => {
  const logField = ["time=when", "path=req.at", " Query = req.q", "agent=req.http.agent"];
  const { time, path, userAgent } = REQUEST;
  expect((await read(APP, { logField })).requests).toMatchObject([{ time, path, userAgent }]);
});

test.each([
  [APP, {}, /does not have the User-Agent where.*--log-field.*req\.http\.agent/],
  [json({ level: "info", msg: "done", req: { m: "GET", at: "/" } }), {}, /--log-field.*req\.at/],
  [APP, { logField: ["agent=req.http.agent"] }, /no time.*--log-field.*when/],
  [json(GOOGLE), { logField: ["status=httpRequest.statos"] }, /no line.*"httpRequest.status"/],
  [COMBINED, { logField: ["agent=ua"] }, /no line of JSON/],
  [COMBINED, { logField: ["browser=ua"] }, /The names are .*agent/],
  [COMBINED, { logFormat: "combined" }, /lacks the time/],
  [COMBINED, { logFormat: '%h %t "%r"' }, /lacks the User-Agent/],
  [COMBINED, { logFormat: "$msec $request_uri $http_user_agent" }, /fits no line/],
  [COMBINED.replace(`"${FROM}" `, ""), {}, /does not have the User-Agent where.*--log-format/],
  [
    COMBINED.replace(`"${AGENT}"`, `"example.com" "${AGENT}"`),
    {},
    /does not have the User-Agent where/,
  ],
  [
    `${IP}:4000 ${HAPROXY} {example.com} "GET / HTTP/1.1"`,
    {},
    /no User-Agent field.*capture request/,
  ],
  [json({ time: ISO, url: "GET /a", ua: AGENT }), {}, /No line .* has a URL/],
  [MESSAGES.join("\n"), {}, /no request in a.log/],
  [json([GOOGLE], null, 2).slice(0, 200), {}, /could not be read/],
])("gives the true reason for log %#", async (log, options, reason) => {
  await expect(analyse(log, options)).rejects.toThrow(reason);
});

test.each([
  [{ ClientRequestSource: "eyeball", ParentRayID: "00", WorkerSubrequest: false }, 2],
  [{ ClientRequestSource: "orangeToOrange", ParentRayID: "8a1" }, 2],
  [{ ParentRayID: "00" }, 2],
  [{ WorkerSubrequest: true }, 1],
  [{ ParentRayID: "8a1" }, 1],
  [{ ClientRequestSource: "edgeWorkerCacheAPI" }, 1],
  [{ ClientRequestSource: "earlyHintsCache" }, 1],
])("Cloudflare's visit and a record with %j are %d requests", async (marks, requests) => {
  const visit = { EdgeStartTimestamp: ISO, ClientRequestURI: "/", ClientRequestUserAgent: AGENT };
  const log = `${json(visit)}\n${json({ ...visit, ...marks })}`;
  for (const logField of [[], ["url=ClientRequestURI"]]) {
    const report = await analyse(log, { logField });
    expect(report.requests).toBe(requests);
    expect(report.notices.join()).toContain("ClientRequestSource");
  }
});

test.each([
  { deploymentId: "d", projectId: "p" },
  { log_type: "edge", site_id: "s" },
  { request: { uri: "/b" }, logger: "app" },
])("--log-field wins where %j looks like a vendor's message", async (signs) => {
  const log = json({ ...signs, t: ISO, u: "example.com/a", a: "example.org" });
  expect((await read(log, { logField: ["time=t", "url=u", "agent=a"] })).requests).toMatchObject([
    { host: "example.com", path: "/a", userAgent: "example.org" },
  ]);
});

test.each([
  ["panscient.com", COMBINED],
  ["ip-web-crawler.com", COMBINED],
  ["panscient.com", `${IP}:4000 ${HAPROXY} {example.com|${AGENT}} "GET / HTTP/1.1"`],
  ["example.org", `${ISO} /a ${AGENT}`, { logFormat: "$time_iso8601 $uri $http_user_agent" }],
])("%s may be a log's only User-Agent, case %#", async (userAgent, line, options) => {
  expect((await read(line.replace(AGENT, userAgent), options)).requests).toMatchObject([
    { userAgent },
  ]);
});

test("a line that may be a request is never skipped as a message", async () => {
  const log = [logLine("GPTBot", "/"), logLine("GPTBot", "/"), `web-1  | INFO GET /a?token=abc\n`];
  const { unread, firstUnread } = await analyse(log);
  expect([unread, firstUnread.text.includes("abc")]).toEqual([1, false]);
});

test("another container's lines do not make a log unknown", async () => {
  const log = [`web-1  | ${COMBINED}`, ...Array(3).fill("app-1  | GET /a 200")].join("\n");
  expect(await analyse(log)).toMatchObject({ requests: 1, unread: 3 });
});

test("diff reads a log by both options", async () => {
  const site = project({
    "old.txt": "",
    "new.txt": "User-agent: *\nDisallow: /*?b=",
    "a.json": APP,
    "a.log": `${ISO} /a?b=1 ${AGENT}`,
  });
  const diff = (...options) =>
    site.run(["diff", "old.txt", "new.txt", "-f", "json", "--logs", ...options]);
  const fields = ["time=when", "path=req.at", "query=req.q", "agent=req.http.agent"];
  for (const options of [
    ["a.json", ...fields.flatMap((field) => ["--log-field", field])],
    ["a.log", "--log-format", "$time_iso8601 $request_uri $http_user_agent"],
  ])
    expect(JSON.parse((await diff(...options)).stdout).impact).toMatchObject({
      changed: 1,
      top: [{ url: "/a?b=…" }],
    });
});

const REPORTED = ["traffic-reports.jsonl", "misread-reports.jsonl"]
  .flatMap(sharedRecords)
  .filter(({ args }) => args.startsWith("logs "));

test.each(REPORTED)("the reported case $id", async ({ files, args, want }) => {
  expect(await project(files).json(args)).toMatchObject(want);
});
