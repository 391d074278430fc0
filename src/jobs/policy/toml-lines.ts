// The line on which each key of a valid TOML text stands. The parser gives only values, and one that
// builds a syntax tree takes over 200 bytes of memory for each byte of a policy.

import { parse } from "smol-toml";

export type KeyPath = readonly (string | number)[];

export function idOf(path: KeyPath): string {
  return JSON.stringify(path);
}

const STRING =
  /"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"{3,5}|'{3}[\s\S]*?'{3,5}|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'/;
const TOKEN = `#[^\\n]*|${STRING.source}|[\\n[\\]{}=,.]|[^\\s[\\]{}=,.#"']+`;

/** An item of a list that stands on its key's line is left out. */
export function linesOfKeys(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const tableCounts = new Map<string, number>();
  const tokens = new RegExp(TOKEN, "g");
  let [token, line] = ["", 1];

  const next = (): void => {
    for (let at = token.indexOf("\n"); at >= 0; at = token.indexOf("\n", at + 1)) line++;
    token = tokens.exec(text)?.[0] ?? "";
  };
  const isAt = (...signs: string[]): boolean => signs.includes(token);
  const skip = (...signs: string[]): void => {
    while (isAt("\n", ...signs) || token.startsWith("#")) next();
  };
  const note = (path: KeyPath): void => {
    if (!lines.has(idOf(path))) lines.set(idOf(path), line);
  };
  /** Reads a dotted key. A name that is a list of tables stands for its last one, unless a new one starts. */
  const readKey = (table: KeyPath, startsTable = false): KeyPath => {
    const path = [...table];
    while (!isAt("=", "]")) {
      path.push(/^["']/.test(token) ? (parse(`key = ${token}`).key as string) : token);
      next();
      note(path);
      const id = idOf(path);
      if (isAt(".")) next();
      else if (startsTable) tableCounts.set(id, (tableCounts.get(id) ?? 0) + 1);
      if (tableCounts.has(id)) path.push(tableCounts.get(id)! - 1);
    }
    note(path);
    next();
    return path;
  };
  const readValue = (path: KeyPath): void => {
    const [opening, start] = [token, line];
    if (!isAt("[", "{")) {
      while (!isAt("", "\n", ",", "]", "}")) next();
      return;
    }
    next();
    skip();
    for (let at = 0; !isAt("]", "}"); at++) {
      if (opening === "[" && line > start) note([...path, at]);
      readValue(opening === "[" ? [...path, at] : readKey(path));
      skip(",");
    }
    next();
  };

  let table: KeyPath = [];
  next();
  for (skip(); !isAt(""); skip("]")) {
    if (!isAt("[")) {
      readValue(readKey(table));
      continue;
    }
    next();
    const isList = isAt("[");
    if (isList) next();
    table = readKey([], isList);
  }
  return lines;
}
