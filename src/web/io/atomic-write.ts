// Replaces files so that all of them change, or none. write-file-atomic would not do: it takes one
// file and no stream, and on a full disk it takes a short write for a whole one.

import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { codeOf, fileError, type OldContent } from "./io.js";

export type Content = string | Uint8Array | AsyncIterable<string>;

/** Given `old`, the file must still be as it was read. */
export type Replacement = { path: string; content: Content; old?: OldContent };

/** A replacement whose content is on the disk, beside its target. */
type Staged = Replacement & {
  /** Where the path leads, past any symbolic link. */
  target: string;
  draft: string;
  /** A copy of the old file, so that putting it back needs no room on the disk. */
  backup?: string;
};

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const ANY_WRITER = 0o222;
const OWNER_ONLY = 0o600;

/** Windows gives these while another program, such as a virus scanner, has the file open. */
const BUSY_CODES = ["EPERM", "EACCES", "EBUSY"];
const RETRY_DELAYS_MS = [10, 40, 100, 250, 600, 1000, 1000, 1000, 1000];

/** Writes every temporary file before the first rename. */
export async function replaceFiles(
  replacements: readonly Replacement[],
  { makesFolders = false } = {},
): Promise<void> {
  const temporary = new TemporaryFiles();
  const stop = (signal: NodeJS.Signals): void => {
    temporary.remove();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    const staged: Staged[] = [];
    for (const replacement of replacements) {
      try {
        if (makesFolders) temporary.makeFolder(dirname(replacement.path));
        staged.push(await stage(replacement, replacement !== replacements.at(-1), temporary));
      } catch (error) {
        throw writeError(replacement.path, error, replacements);
      }
    }
    commit(staged, temporary);
  } finally {
    temporary.remove();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

async function stage(
  replacement: Replacement,
  mayBeUndone: boolean,
  temporary: TemporaryFiles,
): Promise<Staged> {
  const target = linkTarget(replacement.path);
  const existing = statSync(target, { throwIfNoEntry: false });
  // A rename needs permission only for the folder, and root may write anything.
  if (existing !== undefined) {
    if ((existing.mode & ANY_WRITER) === 0) throw new Error("it is read-only");
    accessSync(target, constants.W_OK);
  } else if (!existsSync(dirname(target)) && target !== replacement.path)
    throw new Error(`it is a link to "${target}", whose folder does not exist`);
  const draft = `${target}.${process.pid}.tmp`;
  await temporary.write(draft, replacement.content, existing);
  if (existing === undefined || !mayBeUndone) return { ...replacement, target, draft };
  const backup = `${target}.${process.pid}.old`;
  await temporary.write(backup, readFileSync(target), existing);
  return { ...replacement, target, draft, backup };
}

/** The file that a write to this path reaches. A link may lead to a file that does not exist yet. */
function linkTarget(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
  let link: string;
  try {
    link = readlinkSync(path);
  } catch {
    return path;
  }
  return linkTarget(resolve(realpathSync(dirname(path)), link));
}

/** Nothing here waits for the event loop, so no signal's handler can run between two renames. */
function commit(staged: readonly Staged[], temporary: TemporaryFiles): void {
  const done: Staged[] = [];
  let current = staged[0];
  try {
    for (current of staged) {
      if (current.old !== undefined) temporary.lock(current.target);
      requireUnchanged(current);
    }
    for (const file of staged) {
      current = file;
      retryWhileBusy(() => {
        requireUnchanged(file);
        renameSync(file.draft, file.target);
      });
      done.push(file);
    }
  } catch (error) {
    const notRestored = done.flatMap((file) => restore(file, temporary));
    throw writeError(current!.path, error, staged, notRestored);
  }
}

function requireUnchanged({ target, old }: Staged): void {
  if (old === undefined) return;
  const isSame = existsSync(target) ? old !== null && readFileSync(target).equals(old) : !old;
  if (!isSame) throw new Error("it has changed since it was read. Run the command again");
}

/** Undoes a rename. If it cannot, it gives a sentence that says what is left. */
function restore({ path, target, backup }: Staged, temporary: TemporaryFiles): string[] {
  try {
    retryWhileBusy(() => (backup === undefined ? rmSync(target) : renameSync(backup, target)));
    return [];
  } catch {
    if (backup === undefined) return [`"${path}" was already created, and could not be removed.`];
    temporary.keep(backup);
    return [`"${path}" was already written, and could not be restored from "${backup}".`];
  }
}

function writeError(
  path: string,
  error: unknown,
  all: readonly Replacement[],
  notRestored: readonly string[] = [],
): InputError {
  const failure = fileError("write", path, error);
  if (all.length === 1) return failure;
  const outcome = notRestored.length === 0 ? "No file was changed." : notRestored.join(" ");
  return new InputError(`${failure.message} ${outcome}`, { cause: error });
}

function retryWhileBusy(action: () => void, delays: readonly number[] = RETRY_DELAYS_MS): void {
  try {
    action();
  } catch (error) {
    if (delays.length === 0 || !BUSY_CODES.includes(codeOf(error))) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delays[0]);
    retryWhileBusy(action, delays.slice(1));
  }
}

/** The drafts, backups, locks and new folders of one write. */
class TemporaryFiles {
  readonly #files = new Set<string>();
  /** The innermost comes first. */
  readonly #folders: string[] = [];

  makeFolder(path: string): void {
    if (existsSync(path) || dirname(path) === path) return;
    this.makeFolder(dirname(path));
    if (mkdirSync(path, { recursive: true }) !== undefined) this.#folders.unshift(path);
  }

  /** The file gets the owner and the mode of `model`, if there is one. */
  async write(path: string, content: Content, model: Stats | undefined): Promise<void> {
    this.#create(path, model && OWNER_ONLY);
    const handle = await open(path, "r+");
    try {
      if (model !== undefined) {
        // Only root may give a file away; for anyone else it becomes their own, as in any editor.
        await handle.chown(model.uid, model.gid).catch(() => {});
        await handle.chmod(model.mode);
      }
      await writeFile(handle, content);
      await handle.sync();
    } finally {
      await handle.close();
    }
  }

  /** Keeps other runs out between the last look at a file and its rename. */
  lock(target: string): void {
    const lock = `${target}.robotspec-lock`;
    try {
      this.#create(lock);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
      throw new Error(`another run is writing it. Try again, or delete "${lock}" if none is`);
    }
  }

  keep(path: string): void {
    this.#files.delete(path);
  }

  /** A failure here must not hide how the write went. A folder that now holds a file stays. */
  remove(): void {
    const removals = [
      ...[...this.#files].map((path) => () => rmSync(path, { force: true })),
      ...this.#folders.map((path) => () => rmdirSync(path)),
    ];
    for (const removal of removals) {
      try {
        retryWhileBusy(removal);
      } catch {}
    }
  }

  /** The file is made at once, so that it cannot appear after a signal's handler has cleaned up. */
  #create(path: string, mode?: number): void {
    writeFileSync(path, "", { flag: "wx", mode });
    this.#files.add(path);
  }
}
