// A year of nights, with the real edits of the shared data, outages, a failing webhook and killed runs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { diffFiles, meansTheSame } from "../../src/jobs/diff/file-diff.js";
import { CLI } from "../support/cli.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";
import { site, watcher, webhook } from "./support.js";

const DAY_MS = 86_400_000;
const SITES = 6;

/** Sets the clock forward, and kills the run just before its nth rename. */
const preload = (night, nth) =>
  `data:text/javascript,${encodeURIComponent(`
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    globalThis.Date = class extends Date {
      constructor(...given) { super(...(given.length > 0 ? given : [Date.now() + ${night * DAY_MS}])); }
    };
    let renames = 0;
    const { renameSync } = fs;
    fs.renameSync = (...paths) => ++renames === ${nth} ? process.kill(process.pid, "SIGKILL") : renameSync(...paths);
    syncBuiltinESMExports();`)}`;

test.skipIf(!hasSharedData)(
  "every change of a year is told, and twice only after a death",
  { timeout: 600_000 },
  async () => {
    const versions = sharedRecords("edits-2025.jsonl.gz")
      .map(({ beforeBase64, afterBase64 }) =>
        [beforeBase64, afterBase64].map((text) => Buffer.from(text, "base64")),
      )
      .filter((pair) =>
        pair.every(
          (bytes) => !new RobotsFile(bytes, { label: "https://a.example" }).notices.length,
        ),
      );
    const sites = [];
    for (let at = 0; at < SITES; at++) {
      const files = versions.filter((_, nth) => nth % SITES === at).flat();
      sites.push(Object.assign(await site(files[0]), { files, shown: 0, due: [] }));
    }
    const [hook, { folder, watch, contents }] = [await webhook(), watcher()];
    let seed = 9309;
    const chance = (share) => {
      seed = (seed * 48271) % 2147483647;
      return seed / 2147483647 < share;
    };

    /** Each piece of news that the webhook took, and whether its run died before it could mark it. */
    const told = [];
    const seen = { killed: 0, killedAfterSending: 0, refused: 0 };
    async function run(night, killAt) {
      const args = ["watch", ...(night === 0 ? sites.map(({ url }) => url) : []), "-f", "json"];
      const child = spawn(process.execPath, ["--import", preload(night, killAt), CLI, ...args], {
        cwd: folder,
        env: { ROBOTSPEC_NOTIFY: hook.url },
      });
      const [output, sent] = [[], hook.messages.length];
      child.stdout.on("data", (chunk) => output.push(chunk));
      const [code, signal] = await once(child, "close");
      const isSent = hook.messages.length > sent;
      if (signal) seen[isSent ? "killedAfterSending" : "killed"]++;
      if (code === 2) seen.refused++;
      for (const row of isSent ? JSON.parse(Buffer.concat(output)).sites : []) {
        if (!["changed", "down", "back"].includes(row.event)) continue;
        expect(hook.messages.at(-1)).toContain(row.source.replace("/robots.txt", ":"));
        told.push({ ...row, hasDied: signal !== null });
      }
      return signal;
    }

    await run(0);
    for (let night = 1; night <= 365; night++) {
      let isEventful = false;
      for (const own of sites) {
        const [old, next] = own.files.slice(own.shown);
        if (own.outage > 0) {
          isEventful = true;
          own.outage--;
          if (own.outage > 0) continue;
          own.now = old;
          own.due.push("down", "back");
        } else if (next && chance(0.06)) {
          isEventful = true;
          own.now = own.files[++own.shown];
          const diff = diffFiles(new RobotsFile(old), new RobotsFile(next));
          own.due.push(meansTheSame(diff) ? "perhaps" : "changed");
        } else if (night < 360 && chance(0.004)) [own.now, own.outage, isEventful] = [503, 3, true];
      }
      hook.status = night < 365 && chance(0.15) ? 500 : 200;
      // A killed run is started again, as the next night's would be, before the sites change.
      if (isEventful && chance(0.4) && !(await run(night, chance(0.5) ? 1 : 2))) continue;
      await run(night);
    }

    const pieces = new Map();
    for (const row of told) {
      const key = `${row.source} ${row.time}`;
      expect(pieces.get(key)?.hasDied ?? true).toBe(true);
      pieces.set(key, row);
    }
    for (const { url, due } of sites) {
      const events = [...pieces.values()].filter(({ source }) => source.startsWith(`${url}/`));
      // An edit that changes no verdict is news only if it brings a lint error.
      const pattern = due
        .map((event) => (event === "perhaps" ? "(?:error )?" : `${event} `))
        .join("");
      const words = events.map(({ event, diff }) =>
        diff &&
        diff.changes.length +
          diff.usage.length +
          diff.settings.length +
          Object.values(diff.sitemaps).flat().length ===
          0
          ? "error "
          : `${event} `,
      );
      expect(words.join("")).toMatch(new RegExp(`^${pattern}$`));
    }
    expect(pieces.size).toBeGreaterThan(60);
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(5);
    expect((await watch("--since", "2020-01-01")).sites).toHaveLength(pieces.size);
    expect(Object.keys(contents()).filter((path) => /\.tmp$|\.lock/.test(path))).toEqual([]);
  },
);
