// What the tests need to run real servers and other runtimes.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** Debian keeps nginx out of an ordinary user's PATH. */
export const PATH = `${process.env.PATH}:/usr/sbin`;

/** Tests skip a program that is missing, except in CI, where that must not pass. */
export function mayUse(program, isFound) {
  if (!isFound && process.env.ROBOTSPEC_REQUIRE_ALL)
    throw new Error(`${program} is missing, and ROBOTSPEC_REQUIRE_ALL forbids skipping.`);
  return isFound;
}

export function isInstalled(program, versionArgument) {
  return mayUse(program, spawnSync(program, [versionArgument], { env: { PATH } }).status === 0);
}

/** The system chooses, so that several runs can share a machine. */
export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Resolves once a server that has just been spawned takes connections. */
export async function untilListening(server, port) {
  while (server.exitCode === null && server.signalCode === null) {
    const probe = connect(port, "127.0.0.1");
    if (await once(probe, "connect").catch(() => false)) return void probe.destroy();
    await sleep(50);
  }
  throw new Error(`${server.spawnfile} did not start.`);
}

/** The folders that nginx would else make outside the test's own. */
export const NGINX_SCRATCH = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
  .map((kind) => `${kind}_temp_path scratch;`)
  .join(" ");

/** The newest Node, Bun or Deno, which `npm ci --prefix test/runtimes` installs. Null if missing. */
export function runtime(name) {
  const path = fileURLToPath(new URL(`../runtimes/node_modules/.bin/${name}`, import.meta.url));
  return mayUse(`${name} in test/runtimes`, existsSync(path)) ? path : null;
}
