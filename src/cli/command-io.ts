import { InputError } from "../engine/diagnostics/input-error.js";
import type { Content } from "../web/io/atomic-write.js";
import { type Io, STDIN } from "../web/io/io.js";
import { defaultIo, statOf } from "../web/io/node-io.js";

/** The file system for one command. It never lets a report be written over one of the inputs. */
export class CommandIo implements Required<Omit<Io, "fetch">> {
  readonly #inputs = new Set<string>();
  readonly #report: string | undefined;

  /** `report` is the file that `-o` names, so that a clash is found before anything is written. */
  constructor(report?: string) {
    this.#report = report === STDIN ? undefined : report;
  }

  readonly env = defaultIo.env;
  readonly fileId = defaultIo.fileId;
  readonly absolutePath = defaultIo.absolutePath;
  readonly kindOf = defaultIo.kindOf;
  readonly linksOutOf = defaultIo.linksOutOf;
  readonly writeFile = defaultIo.writeFile;

  readFile(path: string): AsyncIterable<Uint8Array> {
    this.protect([path]);
    return defaultIo.readFile(path);
  }

  /** Marks files as inputs before they are read, or though they never are. */
  protect(paths: readonly string[]): void {
    for (const path of paths) this.#inputs.add(this.fileId(path));
    if (this.#report !== undefined) this.refuseInput(this.#report);
  }

  refuseInput(path: string): void {
    // A terminal can be both read and written.
    if (statOf(path)?.isFile() === false || !this.#inputs.has(this.fileId(path))) return;
    throw new InputError(`"${path}" is this command's input. Choose another file to write.`);
  }

  /** Writes a report or a new file. */
  async writeOutput(path: string, content: Content): Promise<void> {
    this.refuseInput(path);
    await this.writeFile(path, content);
  }
}
