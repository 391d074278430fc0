import { createReadStream, fstatSync, type Stats, statSync } from "node:fs";
import { realpath, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { type Content, type Replacement, replaceFiles } from "./atomic-write.js";
import { fileError, type Io, type OldContent, type PathKind, STDIN, type Write } from "./io.js";

/** With Node's usual 64 KiB, reading a long log is mostly waiting for the next piece. */
const CHUNK_BYTES = 256 * 1024;

/** The file system, with `-` for standard input. */
export const defaultIo = {
  readFile,
  writeFile: replaceFile,
  fileId,
  absolutePath: resolve,
  kindOf,
  linksOutOf,
  env: process.env,
} satisfies Io;

function readFile(path: string): AsyncIterable<Uint8Array> {
  return path === STDIN ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
}

/** All or nothing: a failed or interrupted write leaves the old file whole. */
function replaceFile(path: string, content: Content, old?: OldContent): Promise<void> {
  return isStream(path) ? writeToStream(path, content) : replaceFiles([{ path, content, old }]);
}

/** Writes all of these files, with the folders that they need, or else none of them. */
export async function writeAll(writes: readonly Write[]): Promise<void> {
  const files: Replacement[] = [];
  for (const { path, bytes, old } of writes) {
    if (isStream(path)) await writeToStream(path, bytes);
    else files.push({ path, content: bytes, old });
  }
  await replaceFiles(files, { makesFolders: true });
}

/** A rename would replace a device, or the log behind /dev/stdout, instead of writing to it. */
function isStream(path: string): boolean {
  const existing = statOf(path);
  if (existing === undefined) return false;
  return !existing.isFile() || [1, 2].some((fd) => idOf(path) === idOf(fd));
}

async function writeToStream(path: string, content: Content): Promise<void> {
  try {
    await writeFile(path, content, { flag: "a" });
  } catch (error) {
    throw fileError("write", path, error);
  }
}

function kindOf(path: string): PathKind | undefined {
  const existing = statOf(path);
  if (existing === undefined) return undefined;
  return existing.isDirectory() ? "folder" : isStream(path) ? "stream" : "file";
}

/** A file that does not exist yet is known by its folder and its name. */
function fileId(path: string): string {
  if (path === STDIN) return idOf(0);
  if (statOf(path) !== undefined) return idOf(path);
  const whole = resolve(path);
  return dirname(whole) === whole ? whole : `${fileId(dirname(whole))}/${basename(whole)}`;
}

async function linksOutOf(folder: string, path: string): Promise<boolean> {
  // A path that leads nowhere cannot be read either, and the reading says why.
  const real = await Promise.all([realpath(folder), realpath(path)]).catch(() => null);
  return real !== null && pathWithin(...real) === null;
}

/** The way from a folder to a path, with forward slashes, or null if the path lies outside it. */
export function pathWithin(folder: string, path: string): string | null {
  const way = relative(folder, path);
  return way.split(sep)[0] === ".." || isAbsolute(way) ? null : way.replaceAll(sep, "/");
}

/** Windows numbers files with 64 bits, and an ordinary number would round two of them into one. */
function idOf(file: string | number): string {
  const exact = { bigint: true } as const;
  const { dev, ino } = typeof file === "number" ? fstatSync(file, exact) : statSync(file, exact);
  return `${dev}:${ino}`;
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
