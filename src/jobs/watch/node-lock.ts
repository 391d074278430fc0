// Lets one run at a time use a history, and lets the next one in if that run is killed.

import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { join } from "pathe";
import { checksumOf } from "../../engine/core/checksum.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { codeOf, fileError } from "../../web/io/io.js";

const LOCK_NAME = /^\.lock-([\da-f]{8})-(\d+)$/;
const HEARTBEAT_MS = 5_000;
/** A process on another machine cannot be asked, so it counts as dead once its file is this old. */
const STALE_MS = 120_000;
const LONGEST_WAIT_MINUTES = 30;

/**
 * Each run makes a file of its own, and goes on only if it then sees no other. So two runs can never
 * both take over the lock of a dead one, as they could with a single lock file.
 */
export async function withLock<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const machine = checksumOf(hostname());
  const own = `.lock-${machine}-${process.pid}`;
  const release = (): void => rmSync(join(folder, own), { force: true });

  const isHeld = (name: string): boolean => {
    const [, holder, pid] = LOCK_NAME.exec(name) ?? [];
    if (holder === undefined || name === own) return false;
    const touched = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
    if (touched === undefined) return false;
    if (Date.now() - touched < STALE_MS && (holder !== machine || isRunning(Number(pid))))
      return true;
    rmSync(join(folder, name), { force: true });
    return false;
  };
  const acquire = (): boolean => {
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, own), "");
      return !readdirSync(folder).some(isHeld);
    } catch (error) {
      throw fileError("write", folder, error);
    }
  };

  const end = Date.now() + LONGEST_WAIT_MINUTES * 60_000;
  while (!acquire()) {
    release();
    if (Date.now() > end)
      throw new InputError(
        `Another run has been using "${folder}" for over ${LONGEST_WAIT_MINUTES} minutes, so nothing was checked.`,
      );
    await sleep(50 + Math.random() * 200);
  }
  const heartbeat = setInterval(() => {
    try {
      utimesSync(join(folder, own), new Date(), new Date());
    } catch {
      // The folder is gone or read-only, which the run's next write reports.
    }
  }, HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    release();
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
