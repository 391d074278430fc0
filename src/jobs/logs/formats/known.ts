// The formats that need no option, in the terms that --log-format and --log-field use.

import { VARIABLES } from "./line-layout.js";
import {
  normaliseCloudFront,
  normaliseCombined,
  normaliseHaproxy,
  normaliseW3c,
} from "./normalise.js";
import type { Keys, LogFormat } from "./record.js";

const ANSWER = '[$time_local] "$request" $status $body_bytes_sent';
const HEADERS = '"$http_referer" "$http_user_agent"';
const PROXY_MANAGER =
  '$status - $request_method $scheme $host "$request_uri" [Client $remote_addr] [Length $body_bytes_sent] [Gzip $gzip_ratio]';
const KINSTA = `$host $remote_addr [$time_local] $request_method "$request_uri" $server_protocol $status ${HEADERS}`;
const HAPROXY =
  "$remote_addr:$port [$time_local] $frontend $backend $timers $status $bytes_sent $cookie $set_cookie $state $connections $queues";
const BALANCER =
  '$time_iso8601 $balancer $remote_addr:$port $target $wait $work $send $status $target_status $received $bytes_sent "$request" "$http_user_agent"$_rest';

/** Each field's keys are written with spaces between them. */
function keys(spaced: Partial<Record<keyof Keys, string>>): Keys {
  return Object.fromEntries(Object.entries(spaced).map(([field, all]) => [field, all.split(" ")]));
}

const W3C_KEYS = {
  date: "date",
  time: "time timestamp(ms) timestamp",
  url: "cs-uri",
  path: "cs-uri-stem",
  query: "cs-uri-query",
  status: "sc-status",
  bytes: "sc-bytes",
  agent: "cs(User-Agent) cs-user-agent",
  referer: "cs(Referer) cs(Referrer) cs-referer",
  host: "x-host-header cs-host cs(Host)",
  address: "c-ip",
  forwarded: "x-forwarded-for cs(X-Forwarded-For)",
};

export const W3C: LogFormat = {
  name: "W3C",
  hint: "Add the field cs(User-Agent) to the log.",
  keys: keys(W3C_KEYS),
  normalise: normaliseW3c,
};

export const CLOUDFRONT: LogFormat = {
  ...W3C,
  name: "CloudFront",
  signs: [["cs-uri-stem"]],
  // Its `cs(Host)` is the distribution's name, and not the one that was asked for.
  keys: keys({ ...W3C_KEYS, host: "x-host-header" }),
  normalise: normaliseCloudFront,
};

const CLOUDFLARE: LogFormat = {
  name: "Cloudflare",
  hint: "Add the field ClientRequestUserAgent to the Logpush job.",
  signs: [["ClientRequestURI"], ["ClientRequestPath"]],
  keys: keys({
    time: "EdgeStartTimestamp EdgeEndTimestamp Datetime",
    url: "ClientRequestURI",
    path: "ClientRequestPath",
    query: "ClientRequestQuery",
    status: "EdgeResponseStatus",
    bytes: "EdgeResponseBytes",
    agent: "ClientRequestUserAgent",
    referer: "ClientRequestReferer",
    host: "ClientRequestHost",
    address: "ClientIP",
  }),
};

/** The values of ClientRequestSource that stand for no visitor. */
const CLOUDFLARES_OWN =
  /^(?:edgeWorker|imageResizing|earlyHintsCache|purge|healthcheck|sslDetector|alwaysOnline)/;

/** A line is taken for the first of these that fits it. */
export const KNOWN_FORMATS: readonly LogFormat[] = [
  {
    name: "ingress-nginx",
    lines: [
      `$remote_addr - $remote_user ${ANSWER} ${HEADERS} $request_length $request_time [$proxy_upstream_name] [$proxy_alternative_upstream_name] $upstream_addr $upstream_response_length $upstream_response_time $upstream_status $req_id`,
    ],
  },
  {
    name: "combined",
    hint: 'Make the server write the "combined" format.',
    lines: [
      `$remote_addr - $remote_user ${ANSWER} ${HEADERS}$_rest`,
      // Fastly puts the identity and the user in quotes.
      `$remote_addr "-" "-" ${ANSWER} ${HEADERS}$_rest`,
      `$_opening ${ANSWER} ${HEADERS}$_rest`,
      `$_opening ${ANSWER} $host ${HEADERS}$_rest`,
      `$_opening ${ANSWER}$_rest`,
    ],
    normalise: normaliseCombined,
  },
  {
    name: "Nginx Proxy Manager",
    lines: [
      `[$time_local] $upstream_cache_status $upstream_status ${PROXY_MANAGER} [Sent-to $server] "$http_user_agent" "$http_referer"`,
      `[$time_local] ${PROXY_MANAGER} "$http_user_agent" "$http_referer"`,
    ],
  },
  {
    name: "Kinsta",
    lines: [
      `${KINSTA} $proxies_forwarded_for "$rewritten_uri" $cache $gzip_ratio $body_bytes_sent$_rest`,
      `${KINSTA}$_rest`,
    ],
  },
  {
    name: "HAProxy",
    hint: 'Add "capture request header User-Agent len 256" to the frontend.',
    lines: [
      `${HAPROXY} {$http_user_agent} {$response_headers} "$request"$_rest`,
      `${HAPROXY} {$http_user_agent} "$request"$_rest`,
      `${HAPROXY} "$request"$_rest`,
    ],
    normalise: normaliseHaproxy,
  },
  {
    name: "AWS load balancer",
    lines: [`$type ${BALANCER}`, BALANCER],
    normalise(record) {
      // A request that the balancer could not parse is logged as `- https://its-own-name:443- -`.
      if (record.request?.startsWith("- ")) record.request = "-";
    },
  },
  {
    name: "Caddy",
    signs: [["request.uri"]],
    keys: keys({
      time: "ts",
      url: "request.uri",
      status: "status",
      bytes: "size",
      agent: "request.headers.User-Agent",
      referer: "request.headers.Referer",
      host: "request.host",
      address: "request.client_ip request.remote_ip request.remote_addr",
      forwarded: "request.headers.X-Forwarded-For",
    }),
    // Caddy tells of a failed request twice, and only its access logger counts.
    isRequest: (valueAt) => valueAt("logger")?.startsWith("http.log.access") ?? true,
  },
  {
    name: "Traefik",
    hint: 'Make Traefik keep the header "User-Agent".',
    signs: [["RequestPath"]],
    keys: keys({
      time: "StartUTC StartLocal time",
      url: "RequestPath",
      status: "DownstreamStatus",
      bytes: "DownstreamContentSize",
      agent: "request_User-Agent",
      referer: "request_Referer",
      host: "RequestHost",
      address: "ClientHost",
      forwarded: "request_X-Forwarded-For",
    }),
    normalise(record) {
      if (record.agent === "REDACTED") record.agent = undefined;
    },
  },
  {
    ...CLOUDFLARE,
    signs: CLOUDFLARE.signs!.flatMap((sign) =>
      ["ClientRequestSource", "WorkerSubrequest", "ParentRayID"].map((key) => [...sign, key]),
    ),
    // What a Worker, or Cloudflare itself, asks for on a visitor's behalf has the visitor's headers.
    isRequest(valueAt) {
      const source = valueAt("ClientRequestSource");
      if (valueAt("WorkerSubrequest") === "true") return false;
      return source ? !CLOUDFLARES_OWN.test(source) : /^0*$/.test(valueAt("ParentRayID") ?? "");
    },
  },
  {
    ...CLOUDFLARE,
    caveat:
      "If a Worker serves the site, its subrequests are counted as visits. Add the field ClientRequestSource to the Logpush job.",
  },
  CLOUDFRONT,
  {
    name: "Vercel export",
    hint: "Export the logs from the dashboard, as JSON.",
    signs: [["requestPath", "timestampInMs"]],
    keys: keys({
      time: "timestampInMs",
      path: "requestPath",
      query: "requestQueryString",
      status: "responseStatusCode",
      agent: "requestUserAgent",
      host: "host domain",
      id: "requestId",
    }),
  },
  {
    name: "Vercel",
    signs: [["proxy.path"], ["deploymentId", "projectId"]],
    keys: keys({
      time: "proxy.timestamp timestamp",
      url: "proxy.path",
      status: "proxy.statusCode statusCode",
      bytes: "proxy.responseByteSize",
      agent: "proxy.userAgent",
      referer: "proxy.referer",
      host: "proxy.host",
      address: "proxy.clientIp",
      id: "requestId",
    }),
    // A status of -1 marks a page that Vercel renews by itself.
    isRequest: (valueAt) =>
      valueAt("proxy.path") !== undefined && valueAt("proxy.statusCode") !== "-1",
  },
  {
    name: "Netlify",
    hint: "Turn off the drain's exclusion of personal data.",
    signs: [
      ["log_type", "site_id"],
      ["log_type", "deploy_id"],
    ],
    keys: keys({
      time: "timestamp",
      url: "url",
      status: "status_code",
      bytes: "response_size",
      agent: "user_agent",
      referer: "referrer",
      address: "client_ip",
    }),
    isRequest: (valueAt) => valueAt("log_type") === "traffic",
  },
  {
    name: "Fastly",
    signs: [["url", "request_user_agent"]],
    keys: keys({
      time: "timestamp",
      url: "url",
      status: "response_status",
      bytes: "response_body_size",
      agent: "request_user_agent",
      referer: "request_referer",
      host: "host",
      address: "client_ip",
    }),
    // A shield logs once more the request that an edge passed on to it.
    isRequest: (valueAt) => valueAt("fastly_is_edge") !== "false",
  },
  {
    name: "Google Cloud",
    signs: [["httpRequest.requestUrl"]],
    keys: keys({
      time: "timestamp time",
      url: "httpRequest.requestUrl",
      status: "httpRequest.status",
      bytes: "httpRequest.responseSize",
      agent: "httpRequest.userAgent",
      referer: "httpRequest.referer",
      address: "httpRequest.remoteIp",
    }),
  },
  {
    name: "Fluentd",
    signs: [["code", "path", "agent"]],
    // Its parsers use `host` for the visitor, and never for the site.
    keys: keys({
      time: "time @timestamp timestamp date",
      url: "path",
      status: "code",
      bytes: "size",
      agent: "agent",
      referer: "referer",
      address: "remote host",
      forwarded: "http_x_forwarded_for",
    }),
  },
  {
    name: "JSON",
    hint: "In nginx, add $http_user_agent.",
    keys: keys({
      time: `ts ${VARIABLES.time.join(" ")} @timestamp timestamp time`,
      date: "date",
      request: "request",
      url: "request_uri requestUri request_url url",
      path: "uri path",
      query: "args query_string query request_query queryString querystring",
      status: "status status_code statusCode response_status",
      bytes: "body_bytes_sent bytes_sent size bytes response_size",
      agent: "http_user_agent user_agent userAgent useragent user-agent agent ua",
      referer: "http_referer http_referrer referer referrer",
      host: "http_host host vhost server_name",
      address: "client_ip remote_addr remote_ip ip",
      forwarded: "http_x_forwarded_for x_forwarded_for",
    }),
  },
];
