import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { project } from "./cli.js";
import { freePort, isInstalled } from "./programs.js";

export const hasRedis = isInstalled("redis-server", "--version");

/** A real, empty Redis on loopback that lasts for one test. */
export async function startRedis(port, moreArgs = []) {
  port ??= await freePort();
  const args = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", tmpdir()];
  const server = spawn("redis-server", [...args, ...moreArgs], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill("SIGKILL");
    await exited;
  };
  onTestFinished(stop);
  await new Promise((resolve, reject) => {
    let log = "";
    server.stdout.on("data", (chunk) => {
      log += chunk;
      if (log.includes("Ready to accept connections")) resolve();
    });
    exited.then(() => reject(new Error(`Redis did not start:\n${log}`)));
  });
  return { url: `redis://127.0.0.1:${port}`, port, stop, freeze: () => server.kill("SIGSTOP") };
}

/** A real cluster of three masters, which each hold a third of the keys. */
export async function startCluster() {
  const { folder } = project();
  const command = ({ port }, ...words) =>
    String(spawnSync("redis-cli", ["-p", port, ...words]).stdout);
  const nodes = [];
  for (const [firstSlot, lastSlot] of [
    [0, 5460],
    [5461, 10922],
    [10923, 16383],
  ]) {
    const busPort = await freePort();
    const config = ["--cluster-config-file", join(folder, `${firstSlot}.conf`)];
    const node = await startRedis(undefined, [
      "--cluster-enabled",
      "yes",
      "--cluster-port",
      busPort,
      "--cluster-require-full-coverage",
      "no",
      ...config,
    ]);
    command(node, "cluster", "addslotsrange", firstSlot, lastSlot);
    for (const other of nodes) command(other, "cluster", "meet", "127.0.0.1", node.port, busPort);
    nodes.push({ ...node, command: (...words) => command(node, ...words) });
  }
  // Without full coverage, a node is "ok" before it has heard of the others' slots.
  const isUp = () =>
    nodes.every((node) =>
      /cluster_state:ok.*cluster_slots_ok:16384/s.test(command(node, "cluster", "info")),
    );
  await vi.waitUntil(isUp, { timeout: 30_000, interval: 200 });
  return nodes;
}
