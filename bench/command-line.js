import { execFileSync, spawnSync } from "node:child_process";
import { inProject } from "./processes.js";
import { race, timed } from "./timing.js";

export const CLI = inProject("dist/cli/main.js");
export const ROBOTS = inProject("examples/robots.txt");

/** Runs Node, and throws unless it exits with one of these codes. */
export function node(args, codes = [0]) {
  const result = spawnSync(process.execPath, args, {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (!codes.includes(result.status))
    throw new Error(`node ${args.join(" ")} failed: ${result.stderr}`);
  return result.stderr;
}

export const nodeOutput = (args) => execFileSync(process.execPath, args, { encoding: "utf8" });

const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** The time and the peak memory of one command. Call it from a small process, since a child's peak starts at its parent's size. */
export function measureCommand(args, codes, nodeOptions = []) {
  const { result, milliseconds } = timed(() =>
    node([...nodeOptions, "--import", REPORT_PEAK, CLI, ...args], codes),
  );
  if (result.includes("Unexpected failure")) throw new Error(`${args.join(" ")}: ${result}`);
  return {
    seconds: milliseconds / 1000,
    peakMegabytes: Number(result.trim().split("\n").at(-1)) / 1000,
  };
}

/** A whole `check` process, against a Node that does nothing. */
export function measureStartUp() {
  return race(
    {
      check: () => node([CLI, "check", ROBOTS, "-b", "GPTBot", "-p", "/"]),
      node: () => node(["-e", "0"]),
    },
    21,
  );
}
