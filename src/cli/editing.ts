// What block, allow and apply share.

import type { Access } from "../engine/core/types.js";
import { InputError } from "../engine/diagnostics/input-error.js";
import { isInPlace, planEdit, writeFor } from "../jobs/edit/edit-source.js";
import { isStillBlocked, note, noteWords } from "../jobs/edit/notes.js";
import type { EditOutput } from "../report/edit.js";
import { EDIT_FORMATS, isPending } from "../report/edit.js";
import { printText } from "../report/formats/text.js";
import { testBlocks } from "../report/policy.js";
import { STDIN, type Write } from "../web/io/io.js";
import { statOf, writeAll } from "../web/io/node-io.js";
import { type Command, command } from "./command.js";
import type { CommandIo } from "./command-io.js";
import { withCommand, withCommandInstead } from "./next-steps.js";
import {
  CRAWLER_OPTIONS,
  flag,
  type OptionSpec,
  repeatable,
  selectorsIn,
  text,
} from "./options.js";
import { outdatedRules } from "./outdated.js";
import { printNotices } from "./output.js";
import { IMPACT_OPTIONS, impactOf } from "./traffic.js";

export const WRITE_OPTIONS = {
  dryRun: flag("write nothing, and exit 1 if there is an edit to make"),
  output: text("file", "write the result here, and leave the source alone", { short: "o" }),
  ...IMPACT_OPTIONS,
};

/** Writes the files and prints the report. With `-o -` the file itself is all that is printed. */
export async function finishEdit(
  output: EditOutput,
  writes: readonly Write[],
  io: CommandIo,
  print: (output: EditOutput) => Promise<unknown>,
): Promise<boolean> {
  const { edits, dryRun, test } = output;
  const piped = dryRun ? undefined : edits.find(({ target }) => target === STDIN);
  if (piped !== undefined) {
    process.stdout.write(piped.after.bytes);
    printNotices(piped.notes.flatMap((each) => [noteWords(each), each.command ?? []].flat()));
    if (test?.passed === false) process.stderr.write(printText(testBlocks(test)));
  } else {
    for (const { before, target, notes } of edits.filter((edit) => !isInPlace(edit, io))) {
      if (target === before.label) continue;
      io.refuseInput(target);
      if (statOf(target)?.size)
        notes.push(note("input", `The result replaces what ${target} held.`));
    }
    if (!dryRun) await writeAll(writes);
    await print(output);
  }
  const hasFailed = test?.passed === false || edits.some(({ notes }) => isStillBlocked(notes));
  return !hasFailed && !isPending(output);
}

export function editCommand(
  access: Access,
  description: string,
  byDefault: string,
  own: Partial<Record<"keepExceptions" | "openAll", OptionSpec<boolean>>>,
  examples: string[],
): Command {
  return command({
    description,
    arguments: [["<file>", "the robots.txt to edit; with -o also - or a site's URL"]],
    options: {
      ...CRAWLER_OPTIONS,
      exceptBot: repeatable("bot", "a crawler to take out of -b and -c"),
      matching: repeatable("pattern", `a robots.txt pattern (default: ${byDefault})`, {
        short: "m",
      }),
      parameter: repeatable("name", "a query parameter, such as sort; with -m, only under it"),
      except: repeatable("pattern", "a pattern to leave as it is"),
      ...(own as Required<typeof own>),
      ...WRITE_OPTIONS,
    },
    formats: EDIT_FORMATS,
    ownsOutput: true,
    examples,
    async run({ args: [source], options, io, print }) {
      const selectors = selectorsIn(options);
      if (selectors === undefined)
        throw new InputError(
          'Say whom it is for, such as "-c ai-training", "-b GPTBot" or "-b \'*\'" for everyone.',
        );
      const audience = { selectors, except: options.exceptBot };
      const request = { ...options, access, audience, parameters: options.parameter };
      const edit = await planEdit(source, request, options, io).catch((error: unknown) => {
        throw withCommandInstead(error, source, request, options);
      });
      const notes = edit.notes.map((each) => withCommand(each, source, options));
      const impacts = await impactOf(edit.before, edit.after, options, io);
      const outdated = edit.isChanged ? await outdatedRules(edit, edit.target) : [];
      return finishEdit(
        { edits: [{ ...edit, notes, impacts }], dryRun: options.dryRun, outdated },
        writeFor(edit, io),
        io,
        print,
      );
    },
  });
}
