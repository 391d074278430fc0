// Whether a host would run a module where it lies, judged by the files around it.

// The `resolve` and `relative` of pathe name `process.cwd`, at which Next.js warns in an edge build.
import { basename, dirname, extname, join, normalize } from "pathe";
import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import { type Io, isLocalFile, readUpTo } from "../../web/io/io.js";

export type ModulePlacement = {
  /** Why the module must not lie there. It is not written. */
  conflict?: string;
  /** Why the host would not run it yet. It is written, since the owner may be about to call it. */
  warning?: string;
};

const SCRIPT_EXTENSIONS = [".js", ".ts", ".mjs", ".mts", ".jsx", ".tsx"];
/** A folder with one of these is a project of its own, and not just the files to publish. */
const ROOT_FILES = [
  ...["package.json", "netlify.toml", "vercel.json"],
  ...["wrangler.toml", "wrangler.json", "wrangler.jsonc"],
];
const MOST_BYTES_READ = 1e6;

/** The files of a project, by their absolute paths. */
export class ProjectFiles {
  readonly folder: string;
  /** The folder of the robots.txt, if that is a file. */
  readonly robotsFolder: string | undefined;
  readonly #io: Io;

  /** `folder` is that of the policy, or else the working folder. */
  constructor(folder: string, robots: string, io: Io) {
    this.#io = io;
    this.folder = this.absolute(folder);
    this.robotsFolder = isLocalFile(robots) ? dirname(this.absolute(robots)) : undefined;
  }

  absolute(path: string): string {
    return normalize(this.#io.absolutePath?.(path) ?? join("/", path));
  }

  /** It is empty for a file that cannot be read. */
  async text(path: string): Promise<string> {
    const bytes = await orInputError(() => readUpTo(this.#io, path, MOST_BYTES_READ));
    return bytes instanceof InputError ? "" : new TextDecoder().decode(bytes);
  }

  isFolder(path: string): boolean {
    return this.#io.kindOf?.(path) === "folder";
  }

  /** The first of these files whose text passes the test. By default, it must only have some. */
  async find(
    paths: readonly string[],
    passes = (text: string): boolean => text !== "",
  ): Promise<string | undefined> {
    for (const path of paths) if (passes(await this.text(path))) return path;
    return undefined;
  }

  /** Whether one of these files names the module in quotes, as an import does. */
  async isNamedIn(paths: readonly string[], module: string): Promise<boolean> {
    const namesIt = (text: string): boolean =>
      [...text.matchAll(/["']([^"'\s]+)["']/g)].some(
        ([, path]) => stemOf(path!) === stemOf(module),
      );
    const others = paths.filter((path) => path !== module);
    return (await this.find(others, namesIt)) !== undefined;
  }

  /** Whether a host may build from this folder. Of one outside the project, nothing is known. */
  async mayBeRoot(folder: string): Promise<boolean> {
    if (!isBelow(this.folder, folder)) return true;
    if (this.robotsFolder !== undefined && isBelow(folder, this.robotsFolder)) return true;
    return (await this.find(ROOT_FILES.map((name) => join(folder, name)))) !== undefined;
  }

  /** The folders around a path that may be the root of its project. */
  rootsAround(path: string): string[] {
    const folder = dirname(path);
    if (isBelow(this.folder, folder)) return [folder, ...this.rootsAround(folder)];
    return [...new Set([folder, this.folder])];
  }

  /** A host serves the folder of robots.txt as it is, and runs no function that lies in it. */
  async publishedConflict(path: string, instead: string): Promise<string | undefined> {
    const folder = this.robotsFolder;
    if (folder === undefined || !isBelow(folder, path) || (await this.mayBeRoot(folder)))
      return undefined;
    return `It would be published with ${this.shown(folder)}/, and never run. Write it to ${instead}, at the root of the project.`;
  }

  /** Of two scripts with one name a host builds only one, or fails. `stems` are the names that count as one. */
  async siblingConflict(path: string, stems = [stemOf(path)]): Promise<string | undefined> {
    const siblings = stems.flatMap((stem) => scriptsNamed(join(dirname(path), stem)));
    const sibling = await this.find(siblings.filter((each) => each !== path));
    if (sibling === undefined) return undefined;
    return `${this.shown(sibling)} lies beside it, and the host would run only one of the two, or neither. Write the rules under another name, and call them from your own file.`;
  }

  shown(path: string): string {
    return pathBelow(this.folder, path) ?? path;
  }
}

/** Every script that has this path, once its extension is left out. */
export function scriptsNamed(path: string): string[] {
  return SCRIPT_EXTENSIONS.map((extension) => path + extension);
}

function stemOf(path: string): string {
  return basename(path, extname(path));
}

/** The path from a folder, if it lies below that. */
export function pathBelow(folder: string, path: string): string | undefined {
  return isBelow(folder, path) ? path.slice(join(folder, "/").length) : undefined;
}

function isBelow(folder: string, path: string): boolean {
  return path !== folder && path.startsWith(join(folder, "/"));
}
