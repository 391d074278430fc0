// The commands that reports tell a user to run. Each must run as it is printed.

import { shellWord } from "../../engine/diagnostics/wording.js";
import { isLocalFile, isUrl, STDIN } from "./io.js";

export function commandLine(...words: string[]): string {
  return ["robotspec", ...words].map(shellWord).join(" ");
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
