// nginx, Caddy and Apache on loopback, each with one virtual host for every file of rules.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { connect } from "node:net";
import { onTestFinished, vi } from "vitest";
import { project } from "./cli.js";
import { freePort, NGINX_SCRATCH, PATH } from "./programs.js";

const APACHE_MODULES = `mpm_event authz_core authz_host authz_user authn_core authn_file auth_basic
  access_compat alias dir expires headers rewrite`.split(/\s+/);

function apache(folder, port, { without = [] }, lines) {
  const modules = APACHE_MODULES.filter((name) => !without.includes(name)).map(
    (name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`,
  );
  return `${modules.join("\n")}
    ServerRoot ${folder}
    ServerName test
    Listen 127.0.0.1:${port}
    PidFile pid
    ErrorLog error.log
    DefaultRuntimeDir .
    User nobody
    Group nogroup
    MaxKeepAliveRequests 0
    <Directory ${folder}>
      AllowOverride FileInfo
    </Directory>
    ${lines.join("\n")}`;
}

/** Apache answers 404 where it does not refuse, since it has no pages. */
const apacheHost = (at, inside) =>
  `<VirtualHost *>\nServerName ${hostOf(at)}\nAllowEncodedSlashes NoDecode\nDocumentRoot site${at}\n${inside}\n</VirtualHost>`;
const startApache = (folder) => ["apache2", ["-X", "-f", `${folder}/config`]];
const hostOf = (at) => `site${at}.test`;

const linesOf = ({ add = [] }, isWanted = () => true) =>
  add.flatMap(({ where, line }) => (isWanted(where) ? line : [])).join("\n");
const isForHttp = (where) => /\bhttp\b/.test(where);

/**
 * Each site has the lines to `add` that the command gave, which go where it said. The owner's
 * lines are `own`, in the site's block, and `outer`, in nginx's http block.
 */
const SETUPS = {
  nginx: {
    fileOf: (at) => `rules${at}`,
    start: (folder) => ["nginx", ["-p", folder, "-c", "config", "-e", "error.log"]],
    config: (_folder, port, sites) => `daemon off; pid pid; events {}
      ${sites[0].reloads ? "error_log error.log notice;" : "master_process off;"}
      http {
        ${NGINX_SCRATCH} access_log off; keepalive_requests 1000000;
        ${sites.length > 3 ? "variables_hash_max_size 65536; variables_hash_bucket_size 256;" : ""}
        ${sites
          .map(
            (site, at) => `server {
              listen 127.0.0.1:${port}; server_name ${site.serverName ?? hostOf(at)};
              ${linesOf(site, (where) => !isForHttp(where))}
              ${site.own ?? "location / { return 200 page; }"}
            }`,
          )
          .join("\n")}
        ${sites.map((site) => `${site.outer ?? ""}\n${linesOf(site, isForHttp)}`).join("\n")}
      }`,
  },
  caddy: {
    fileOf: (at) => `rules${at}`,
    start: () => ["caddy", ["run", "--adapter", "caddyfile", "--config", "config"]],
    config: (_folder, port, sites) =>
      `{\nadmin off\nauto_https off\n}\n${sites
        .map(
          (site, at) =>
            `http://${site.answersAnyHost ? "" : hostOf(at)}:${port} {\n${linesOf(site)}\nbind 127.0.0.1\n${site.own ?? "respond page"}\n}`,
        )
        .join("\n")}`,
  },
  apache: {
    fileOf: (at) => `rules${at}`,
    start: startApache,
    config: (folder, port, sites) =>
      apache(
        folder,
        port,
        sites[0],
        sites.map((site, at) => apacheHost(at, `${site.own ?? ""}\n${linesOf(site)}`)),
      ),
  },
  htaccess: {
    fileOf: (at) => `site${at}/.htaccess`,
    start: startApache,
    config: (folder, port, sites) =>
      apache(
        folder,
        port,
        sites[0],
        sites.map(({ own = "" }, at) => apacheHost(at, own)),
      ),
  },
};

export const rulesFileOf = (setup, at) => SETUPS[setup].fileOf(at);

/**
 * Starts a server for one test, in the folder of `place`. A site's `rules` are written there, if it
 * has any. `ask` takes `{ site, target, header, more }`, sends each as it stands, byte for byte,
 * and gives `{ status, head, body }`.
 */
export async function serveRules(setup, sites, place = project()) {
  const { folder, write, read } = place;
  const { fileOf, start, config } = SETUPS[setup];
  const port = await freePort();
  chmodSync(folder, 0o755);
  write("error.log", "");
  for (const [at, { rules }] of sites.entries()) {
    write(`site${at}/.keep`, "");
    if (rules !== undefined) write(fileOf(at), rules);
  }
  write("config", config(folder, port, sites).replaceAll("{FOLDER}", folder));

  const server = spawn(...start(folder), {
    cwd: folder,
    env: { PATH, HOME: folder },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let complaints = "";
  server.stderr.on("data", (text) => {
    complaints += text;
  });
  const exited = once(server, "close");
  onTestFinished(async () => {
    // A master process must live to end its workers.
    server.kill(sites[0].reloads ? "SIGTERM" : "SIGKILL");
    await exited;
  });
  const log = () => complaints + read("error.log");
  await vi.waitUntil(async () => {
    if (server.exitCode !== null) throw new Error(`${setup} did not start:\n${log().slice(-2000)}`);
    const probe = connect(port, "127.0.0.1");
    return once(probe, "connect").then(
      () => probe.destroy(),
      () => false,
    );
  }, 50_000);
  return { ask: (requests) => askInTurn(port, requests), log, port, process: server };
}

const PIPELINED = 200;

/** Requests share a connection for as long as the server keeps it. */
export async function askInTurn(port, requests) {
  const answers = [];
  while (answers.length < requests.length) {
    const batch = requests.slice(answers.length, answers.length + PIPELINED);
    const got = await askTogether(port, batch);
    if (got.length === 0) throw new Error(`No answer to ${JSON.stringify(batch[0])}.`);
    answers.push(...got);
  }
  return answers;
}

async function askTogether(port, requests) {
  const socket = connect(port, "127.0.0.1").setEncoding("latin1");
  const lines = requests.map(({ site = 0, target, header, more = "" }) => {
    const agent = header === undefined ? "" : `User-Agent: ${header}\r\n`;
    return `GET ${target} HTTP/1.1\r\nHost: ${hostOf(site)}\r\n${agent}${more}\r\n`;
  });
  socket.write(lines.join(""));
  const answers = [];
  let rest = "";
  try {
    for await (const text of socket) {
      rest += text;
      for (let end = rest.indexOf("\r\n\r\n"); end >= 0; end = rest.indexOf("\r\n\r\n")) {
        const head = rest.slice(0, end);
        const next = end + 4 + Number(/^content-length: (\d+)/im.exec(head)?.[1] ?? 0);
        if (rest.length < next) break;
        answers.push({ status: Number(head.slice(9, 12)), head, body: rest.slice(end + 4, next) });
        rest = rest.slice(next);
      }
      if (answers.length === requests.length) break;
    }
  } catch (error) {
    // A server that closes after a bad request resets the connection if more were waiting.
    if (answers.length > 0) return answers;
    if (requests.length === 1) throw error;
    return askTogether(port, requests.slice(0, 1));
  }
  return answers;
}
