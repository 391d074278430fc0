import { analyseLogs } from "../../src/jobs/logs/analyse-logs.js";
import { memoryIo } from "../support/memory-io.js";

export const BROWSER =
  "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36";

export const agentOf = (name) => `Mozilla/5.0 (compatible; ${name}/2.1; +https://example.org/bot)`;

/** A line in the combined format, `second` seconds into March 2026. */
export function logLine(name, path, details = {}) {
  const { second = 0, status = 200, address = "192.0.2.7", before = "", after = "" } = details;
  const [, day, month, year, clock] = new Date(Date.UTC(2026, 2, 1, 0, 0, second))
    .toUTCString()
    .split(" ");
  const agent = details.agent ?? (name === null ? BROWSER : agentOf(name));
  const { referer = "-", bytes = 100 } = details;
  return `${before}${address} - - [${day}/${month}/${year}:${clock} +0000] "GET ${path} HTTP/1.1" ${status} ${bytes} "${referer}" "${agent}"${after}\n`;
}

/** `robots` is the file's text. */
export function analyse(log, { robots, fetch, ...options } = {}) {
  const files = { "a.log": Array.isArray(log) ? log.join("") : log, "robots.txt": robots };
  const settings = { ...options, robots: robots === undefined ? undefined : "robots.txt" };
  return analyseLogs(["a.log"], settings, { ...memoryIo(files), fetch });
}
