// The jobs' errors name options as the command line has them. A program knows them by other names.

import { InputError } from "../engine/diagnostics/input-error.js";

/** `names` has each option of the call, with its flag if it has one. */
type OptionNames = Record<string, string | null>;

export async function withOptionNames<Value>(
  names: OptionNames,
  work: () => Promise<Value>,
): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const byFlag = new Map(Object.entries(names).map(([name, flag]) => [flag, name]));
    // What stands in quotes is the user's own text, or a whole command.
    const reworded = (problem: string): string =>
      problem.replace(/"[^"]*"|(?<![\w-])--[a-z-]+/g, (found) =>
        byFlag.has(found) ? `the option "${byFlag.get(found)}"` : found,
      );
    const problems = error.problems.map(reworded);
    if (problems.join() === error.problems.join()) throw error;
    throw new InputError(problems.map((problem) => problem.replace(/^the /, "The ")));
  }
}
