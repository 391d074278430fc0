// The history as a folder, with a folder in it for each site.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative, resolve } from "pathe";
import * as v from "valibot";
import { checksumOf } from "../../engine/core/checksum.js";
import { MAX_ROBOTS_BYTES } from "../../engine/core/source-text.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { fileError, type Io, isUrl, readUpTo } from "../../web/io/io.js";
import { defaultIo } from "../../web/io/node-io.js";
import { loadSourceToJudge } from "../../web/io/source.js";
import {
  type Entry,
  entryNamed,
  type SiteHistory,
  type SiteState,
  STATE_VERSION,
  stateSchema,
} from "./history.js";

const STATE_FILE = "state.json";
const LONGEST_FOLDER_NAME = 80;

/** What a killed run may leave of a file that it was writing. */
const DRAFT = /\.(?:txt|note|json)\.\d+\.tmp$/;

type Remembered = { sites: SiteHistory[]; errors: string[] };

/**
 * The sites with these sources, or all of them if none is given. A site whose folder cannot be read
 * is an error, and hides no other. The holder of the history's lock gives an `io`, and the sources that
 * are new are then added.
 */
export async function openHistory(
  folder: string,
  sources: readonly string[],
  io?: Io,
): Promise<Remembered> {
  const found: Remembered = { sites: [], errors: [] };
  const wanted = new Map(sources.map((source) => [storedSource(source, folder), source]));
  const missing = new Map(wanted);
  for (const name of foldersIn(folder)) {
    try {
      const site = SiteFolder.read(folder, name, io !== undefined);
      if (site === undefined) continue;
      missing.delete(site.state.source);
      if (wanted.size === 0 || wanted.has(site.state.source)) found.sites.push(site);
    } catch (error) {
      const own = [...missing.keys()].find((source) => folderNameOf(source) === name);
      if (wanted.size > 0 && own === undefined) continue;
      missing.delete(own!);
      const failure =
        error instanceof InputError ? error : fileError("read", join(folder, name), error);
      found.errors.push(failure.message);
    }
  }
  for (const source of missing.values()) {
    if (io === undefined) throw new InputError(`"${folder}" holds no history of ${source}.`);
    // A mistyped path must not be watched for ever as a file that is gone.
    if (!isUrl(source)) await loadSourceToJudge(source, io);
  }
  for (const stored of missing.keys()) found.sites.push(await SiteFolder.create(folder, stored));
  return found;
}

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((each) => each.isDirectory())
      .map(({ name }) => name)
      .sort();
  } catch (error) {
    throw fileError("read", folder, error, { ENOENT: "Give the history's folder with --history." });
  }
}

/** A path is kept from the history's folder, so that a run may start anywhere, and in any clone. */
function storedSource(source: string, folder: string): string {
  return isUrl(source) ? source : relative(resolve(folder), resolve(source));
}

/** A usual site's folder is named as its host. Any other name gets a checksum, so that no two clash. */
function folderNameOf(source: string): string {
  const plain = source.replace(/^https?:\/\/|\/robots\.txt$/g, "");
  const isUsual = source.startsWith("https:") && /^[a-z\d-]+(?:\.[a-z\d-]+)+$/.test(plain);
  if (isUsual) return plain;
  const readable = plain.replace(/[^\w.-]+/g, "-").replace(/^[.-]+/, "");
  return `${readable.slice(-LONGEST_FOLDER_NAME)}_${checksumOf(source)}`;
}

class SiteFolder implements SiteHistory {
  readonly source: string;
  readonly entries: Entry[];
  state: SiteState;
  readonly #path: string;

  constructor(history: string, name: string, state: SiteState, entries: Entry[]) {
    this.#path = join(history, name);
    this.source = isUrl(state.source)
      ? state.source
      : relative(resolve(), resolve(history, state.source));
    this.state = state;
    this.entries = entries;
  }

  /** Undefined for a folder that is no site's. */
  static read(history: string, name: string, removesDrafts: boolean): SiteFolder | undefined {
    const path = join(history, name, STATE_FILE);
    const names = readdirSync(join(history, name)).sort();
    const entries = names.flatMap((each) => entryNamed(each) ?? []);
    if (!existsSync(path) && entries.length === 0) return undefined;
    const state = stateIn(path);
    for (const draft of removesDrafts ? names.filter((each) => DRAFT.test(each)) : [])
      rmSync(join(history, name, draft));
    return new SiteFolder(history, name, state, entries);
  }

  static async create(history: string, source: string): Promise<SiteFolder> {
    const site = new SiteFolder(
      history,
      folderNameOf(source),
      { version: STATE_VERSION, source },
      [],
    );
    try {
      mkdirSync(site.#path, { recursive: true });
    } catch (error) {
      throw fileError("write", site.#path, error);
    }
    await site.#save(site.state);
    return site;
  }

  pathOf({ name }: Entry): string {
    return join(this.#path, name);
  }

  read(entry: Entry): Promise<Uint8Array> {
    return readUpTo(defaultIo, this.pathOf(entry), MAX_ROBOTS_BYTES);
  }

  async add(entry: Entry, content: Uint8Array | string): Promise<void> {
    await defaultIo.writeFile(this.pathOf(entry), content);
    this.entries.push(entry);
  }

  async update(changes: Partial<SiteState>): Promise<void> {
    const state = { ...this.state, ...changes };
    if (JSON.stringify(state) !== JSON.stringify(this.state)) await this.#save(state);
  }

  async #save(state: SiteState): Promise<void> {
    await defaultIo.writeFile(join(this.#path, STATE_FILE), `${JSON.stringify(state, null, 2)}\n`);
    this.state = state;
  }
}

function stateIn(path: string): SiteState {
  try {
    return v.parse(stateSchema, JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch {
    throw new InputError(
      `"${path}" is missing or damaged, or comes from a later release, so that site was not checked. Restore the file, or update robotspec.`,
    );
  }
}
