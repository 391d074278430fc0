import { InputError } from "../../engine/diagnostics/input-error.js";
import type { Fetch } from "../http/download.js";

/** What a file held when it was read, or null if there was none. */
export type OldContent = Uint8Array | null;

/** New content for a file. `old` is left out for a file that was not read. */
export type Write = { path: string; bytes: Uint8Array; old?: OldContent };

/** A stream is a device, a pipe, or whatever standard output goes to. */
export type PathKind = "file" | "folder" | "stream";

/** All that a use case needs of the world outside. On Node the default is the file system. */
export type Io = {
  /**
   * A file's content, whole or in pieces. Where there is no such file, it fails with an error
   * whose `code` is `ENOENT`, as Node's own functions do.
   */
  readFile(path: string): Promise<Uint8Array | string> | AsyncIterable<Uint8Array>;
  /** Replaces a file, or makes it. Given `old`, it fails if the file is no longer as it was read. */
  writeFile(path: string, content: Uint8Array | string, old?: OldContent): Promise<void>;
  /** Sends each request. Default: robotspec's own transport. */
  fetch?: Fetch;
  /** The environment variables that a policy's `headers` may name. */
  env?: Readonly<Record<string, string | undefined>>;
  /** A text that is the same for all paths that lead to one file. Default: the path. */
  fileId?(path: string): string;
  /** The absolute form of a path. Default: the path, taken from `/`. */
  absolutePath?(path: string): string;
  /** What a path leads to, if it leads to anything. */
  kindOf?(path: string): PathKind | undefined;
  /** Whether a symbolic link leads a file that is served from a folder out of that folder. */
  linksOutOf?(folder: string, path: string): Promise<boolean>;
};

export const STDIN = "-";
const STDIN_LABEL = "<stdin>";

/** What to tell the user to do, by the code of the error. */
export type Hints = Partial<Record<string, string>>;

const PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of that path is not a folder",
  EISDIR: "it is a folder, not a file",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  EFBIG: "the file would be larger than the system allows",
  EBUSY: "another program is using it",
  ELOOP: "its symbolic links lead in a circle",
  ENOSPC: "the disk is full",
};

/** A caller's own functions, and the default ones for the rest. */
export function ioWith(byDefault: Io, own: Partial<Io> = {}): Io {
  // Only whoever reads the files can tell what a path leads to.
  return { ...byDefault, ...(own.readFile && { fileId: undefined, kindOf: undefined }), ...own };
}

/** What reports call a path. */
export function labelOf(path: string): string {
  return path === STDIN ? STDIN_LABEL : path;
}

export function isUrl(source: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(source);
}

export function isLocalFile(source: string): boolean {
  return source !== STDIN && source !== STDIN_LABEL && !isUrl(source);
}

export async function* readChunks(
  io: Io,
  path: string,
  hints: Hints = {},
): AsyncGenerator<Uint8Array> {
  try {
    const content = await io.readFile(path);
    if (typeof content === "string") yield new TextEncoder().encode(content);
    else if (Symbol.asyncIterator in content) yield* content;
    else yield content;
  } catch (error) {
    throw fileError("read", path, error, hints);
  }
}

/** Reads until the end, or until more than `limit` bytes have come. */
export async function readUpTo(
  io: Io,
  path: string,
  limit: number,
  hints: Hints = {},
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of readChunks(io, path, hints)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.reverse()) {
    size -= chunk.length;
    bytes.set(chunk, size);
  }
  return bytes;
}

/** What `reading` gives, or null if the file that it reads does not exist. */
export async function unlessMissing<Value>(reading: Promise<Value>): Promise<Value | null> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof InputError && codeOf(error.cause) === "ENOENT") return null;
    throw error;
  }
}

export function fileError(
  verb: string,
  path: string,
  error: unknown,
  hints: Hints = {},
): InputError {
  if (error instanceof InputError) return error;
  const code = codeOf(error);
  const problem = PROBLEMS[code] ?? (error instanceof Error ? error.message : String(error));
  const advice = hints[code] === undefined ? "" : ` ${hints[code]}`;
  return new InputError(`Cannot ${verb} "${path}": ${problem}.${advice}`, { cause: error });
}

export function codeOf(error: unknown): string {
  return (error as { code?: string } | undefined)?.code ?? "";
}
