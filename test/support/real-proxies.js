// tinyproxy and squid on loopback, each behind a password.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { onTestFinished } from "vitest";
import { project } from "./cli.js";
import { freePort, isInstalled, PATH, untilListening } from "./programs.js";

const PROXIES = {
  tinyproxy: {
    args: () => ["-d", "-c", "config"],
    config: (port) => `Port ${port}\nListen 127.0.0.1\nBasicAuth me right\nLogLevel Critical\n`,
  },
  squid: {
    // The name keeps its shared memory apart from that of any other squid.
    args: (port) => ["-N", "-n", `test${port}`, "-f", "config"],
    config: (port, folder) => `http_port 127.0.0.1:${port}
      pid_filename none
      cache_log /dev/null
      access_log none
      netdb_filename none
      pinger_enable off
      cache deny all
      shutdown_lifetime 0 seconds
      visible_hostname proxy.test
      dns_nameservers 127.0.0.1
      auth_param basic program /usr/lib/squid/basic_ncsa_auth ${folder}/passwords
      acl member proxy_auth REQUIRED
      acl barred urlpath_regex ^/barred
      deny_info 302:http://127.0.0.1:${port}/notice barred
      http_access deny barred
      http_access allow member
      http_access deny all
    `,
  },
};

export const INSTALLED_PROXIES = Object.keys(PROXIES).filter((name) => isInstalled(name, "-v"));

/** Starts a proxy for one test, and gives its URL with the right password and with a wrong one. */
export async function startProxy(name) {
  const port = await freePort();
  const { folder, write, exec } = project();
  write("config", PROXIES[name].config(port, folder));
  write("passwords", `me:${(await exec("openssl", ["passwd", "-apr1", "right"])).stdout}`);
  // squid gives up root before it reads its passwords.
  chmodSync(folder, 0o755);
  const server = spawn(name, PROXIES[name].args(port), {
    cwd: folder,
    env: { PATH },
    stdio: "ignore",
  });
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.kill();
    await exited;
  });
  await untilListening(server, port);
  return { right: `http://me:right@127.0.0.1:${port}`, wrong: `http://me:wrong@127.0.0.1:${port}` };
}
