// TOML with the line of every key and item, so that each complaint can say where it is.
import { parse, TomlError } from "smol-toml";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { capitalised } from "../../engine/diagnostics/wording.js";
import { idOf, type KeyPath, linesOfKeys } from "./toml-lines.js";

export type { KeyPath };

/** A parsed file, and the complaints about it so far. */
export class TomlFile {
  readonly data: Record<string, unknown>;
  readonly #label: string;
  readonly #lines: Map<string, number>;
  readonly #complaints: { path: KeyPath; message: string }[] = [];
  /** The keys with a complaint, and the tables around them. */
  readonly #unsound = new Set<string>();

  constructor(text: string, label: string) {
    this.#label = label;
    this.data = valuesIn(text, label);
    this.#lines = linesOfKeys(text);
  }

  /** The line of a key, or else that of the nearest table around it. */
  lineOf(path: KeyPath): number {
    return path.length === 0 ? 1 : (this.#lines.get(idOf(path)) ?? this.lineOf(path.slice(0, -1)));
  }

  complain(path: KeyPath, message: string): void {
    this.#complaints.push({ path, message });
    for (let depth = 0; depth <= path.length; depth++)
      this.#unsound.add(idOf(path.slice(0, depth)));
  }

  hasComplaintWithin(path: KeyPath): boolean {
    return this.#unsound.has(idOf(path));
  }

  /** Throws all the complaints at once, in line order. */
  throwComplaints(): void {
    if (this.#complaints.length === 0) return;
    const problems = this.#complaints
      .map(({ path, message }) => ({ line: this.lineOf(path), message }))
      .sort((a, b) => a.line - b.line)
      .map(({ line, message }) => `${this.#label}:${line}: ${message}`);
    throw new InputError([...new Set(problems)]);
  }
}

/** A table or a key in a file. */
export class TomlPlace {
  readonly #file: TomlFile;
  readonly #path: KeyPath;

  constructor(file: TomlFile, path: KeyPath = []) {
    this.#file = file;
    this.#path = path;
  }

  get line(): number {
    return this.#file.lineOf(this.#path);
  }

  at(...path: KeyPath): TomlPlace {
    return new TomlPlace(this.#file, [...this.#path, ...path]);
  }

  complain(message: string): void {
    this.#file.complain(this.#path, message);
  }

  /** False once something here has a complaint. What follows from that needs no second one. */
  get isSound(): boolean {
    return !this.#file.hasComplaintWithin(this.#path);
  }

  /** What `read` gives. If it throws an `InputError`, that becomes a complaint about this place. */
  reading<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.complain(error.message);
      return undefined;
    }
  }

  readingEach<Value>(items: readonly string[], read: (item: string) => Value): Value[] {
    return items.flatMap((item, at) => {
      const value = this.at(at).reading(() => read(item));
      return value === undefined ? [] : [value];
    });
  }
}

function valuesIn(text: string, label: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const { line, column, message } = error;
    const cause = capitalised(message.split("\n")[0]!.replace("Invalid TOML document: ", ""));
    const hint = syntaxHint(text.split("\n")[line - 1] ?? "");
    throw new InputError(`${label}:${line}:${column}: This is not valid TOML. ${cause}.${hint}`);
  }
}

function syntaxHint(line: string): string {
  if (/^\s*user-agent\s*:/i.test(line))
    return ' It looks like a robots.txt: "robotspec init" makes a policy from one.';
  if (line.includes("\0")) return " The file looks like UTF-16; save it as UTF-8.";
  if (/[“”‘’]/.test(line)) return ' Replace the curly quotes with straight ones (").';
  if (line.includes("\u00a0"))
    return " The line holds a no-break space; replace it with a plain one.";
  if (/\r(?!$)/.test(line))
    return " Lines end with a lone CR; save the file with LF or CRLF line ends.";
  if (line.includes("\\"))
    return " A backslash starts an escape; write paths with forward slashes.";
  return /=\s*[^\s"'[{\d]/.test(line) ? " Put text in double quotes." : "";
}
