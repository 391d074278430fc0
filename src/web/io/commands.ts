// The commands that reports tell a user to run. Each must run as it is printed.

import { isLocalFile, isUrl, STDIN } from "./io.js";

type Shell = "posix" | "windows" | "git-bash";

/** Git Bash sets MSYSTEM. A browser has no process, and gets POSIX. */
function usersShell(): Shell {
  const { process } = globalThis as { process?: Pick<NodeJS.Process, "platform" | "env"> };
  if (process?.platform !== "win32") return "posix";
  return process.env.MSYSTEM ? "git-bash" : "windows";
}

/** One word, quoted where it needs that. cmd.exe would pass single quotes on to the program. */
export function shellWord(word: string, shell = usersShell()): string {
  if (/^[\w./:-]+$/.test(word)) return word;
  if (shell === "windows") return `"${word.replaceAll('"', '""')}"`;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

export function commandLine(...words: string[]): string {
  const shell = usersShell();
  // Git Bash would turn a pattern such as /admin/ into the path of a folder.
  const isRewritten = shell === "git-bash" && words.some((word) => word.startsWith("/"));
  const line = ["robotspec", ...words].map((word) => shellWord(word, shell)).join(" ");
  return isRewritten ? `MSYS_NO_PATHCONV=1 ${line}` : line;
}

/** A path as an argument, which must not look like an option. */
export function pathArgument(path: string): string {
  return path.replace(/^-/, "./-");
}

type Result = {
  /** The command rewrites its source. Where that is no file, the result needs one. */
  writes?: boolean;
  output?: string | undefined;
};

/** A command on a file, a site or standard input, as a report labels them. */
export function commandOn(
  source: string,
  verb: string,
  rest: readonly string[] = [],
  { writes, output = writes && !isLocalFile(source) ? "robots.new.txt" : undefined }: Result = {},
): string {
  const argument = isLocalFile(source) ? pathArgument(source) : isUrl(source) ? source : STDIN;
  return commandLine(verb, argument, ...rest, ...(output === undefined ? [] : ["-o", output]));
}
