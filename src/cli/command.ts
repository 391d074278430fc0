// Declares a command to commander, with types that follow from the declaration.

import { InvalidArgumentError, Option, type Command as Program } from "commander";
import type { Formats } from "../report/formats/formats.js";
import { CommandIo } from "./command-io.js";
import { flag, type OptionSpec, text } from "./options.js";
import { type Destination, isTerminal, print, printErrors } from "./output.js";

export const EXIT = { success: 0, failure: 1, badInput: 2 } as const;

type Options = Record<string, OptionSpec<unknown>>;

/** `<name>` is required, `[name]` is optional, and `<name...>` and `[name...]` are lists. */
type ArgumentList = readonly (readonly [usage: string, description: string])[];

type ArgumentsOf<Given extends ArgumentList> = {
  [At in keyof Given]: Given[At][0] extends `${string}...${string}`
    ? string[]
    : Given[At][0] extends `<${string}>`
      ? string
      : string | undefined;
};

type Context<Given extends ArgumentList, Declared extends Options, Table> = {
  args: ArgumentsOf<Given>;
  options: { [Key in keyof Declared]: Declared[Key]["byDefault"] };
  format: keyof Table;
  io: CommandIo;
  /** Whether the report goes to a person at a terminal. */
  isTerminal: boolean;
  /** Renders the result in the chosen format, to the chosen place. False if its reader has gone. */
  print(
    report: Table extends Formats<infer Report> ? Report : never,
    notices?: readonly string[],
  ): Promise<boolean>;
};

type CommandSpec<Given extends ArgumentList, Declared extends Options, Table> = {
  description: string;
  arguments: Given;
  options: Declared;
  /** A command that has formats also takes `-f`, `-o` and `--all`. */
  formats?: Table;
  /** Set where `-o` is one of `options`, and does not name the report. */
  ownsOutput?: true;
  examples: string[];
  /** Resolves to the exit code, or to whether the check passed. */
  run(context: Context<Given, Declared, Table>): Promise<boolean | typeof EXIT.badInput>;
};

export type Command = (program: Program, name: string) => void;

export function command<
  const Given extends ArgumentList,
  Declared extends Options,
  Table extends Formats<never> = never,
>(spec: CommandSpec<Given, Declared, Table>): Command {
  return (program, name) => {
    const declared = program.command(name).description(spec.description);
    for (const [usage, description] of spec.arguments) declared.argument(usage, description);
    const specs: Options = {
      ...spec.options,
      ...(spec.formats && outputOptions(spec.formats, spec.ownsOutput)),
    };
    for (const [key, option] of Object.entries(specs)) declared.addOption(optionOf(key, option));
    const examples = spec.examples.map((rest) => `${name} ${rest}`.trimEnd());
    declared.addHelpText("after", examplesText(examples));

    declared.action(async () => {
      const defaults = Object.entries(specs).map(([key, { byDefault }]) => [key, byDefault]);
      const options = { ...Object.fromEntries(defaults), ...declared.opts() };
      const { format, all, output } = options;
      const destination: Destination = {
        format,
        all,
        output: spec.ownsOutput ? undefined : output,
      };
      const io = new CommandIo(spec.formats && destination.output);
      const outcome = await spec.run({
        args: declared.processedArgs as unknown as ArgumentsOf<Given>,
        options,
        format,
        io,
        isTerminal: isTerminal(destination),
        print: (report, notices = []) =>
          print(spec.formats![format]!, report as never, notices, destination, io),
      });
      process.exitCode =
        outcome === true ? EXIT.success : outcome === false ? EXIT.failure : outcome;
    });
  };
}

function optionOf(
  key: string,
  { description, short, placeholder, parse }: OptionSpec<unknown>,
): Option {
  const long = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const flags = `${short ? `-${short}, ` : ""}${long}${placeholder ? ` <${placeholder}>` : ""}`;
  const option = new Option(flags, description);
  return parse ? option.argParser((typed, earlier) => parse(typed, earlier as never)) : option;
}

function outputOptions(formats: Formats<never>, ownsOutput = false): Options {
  const names = Object.keys(formats);
  const parse = (typed: string): string => {
    if (names.includes(typed.toLowerCase())) return typed.toLowerCase();
    throw new InvalidArgumentError(`The formats are ${names.join(", ")}.`);
  };
  return {
    format: { ...text("format", names.join(", "), { short: "f" }), parse, byDefault: "text" },
    ...(!ownsOutput && {
      output: text("file", "write to this file instead of standard output", { short: "o" }),
    }),
    all: flag('list in full what the text would fold into "and 5 more"'),
  };
}

/** The outcome of a command that goes on after a source that it could not check. */
export function outcomeOf(
  passed: boolean,
  errors: readonly (string | undefined)[],
): boolean | typeof EXIT.badInput {
  const given = errors.filter((error) => error !== undefined);
  printErrors(given);
  return given.length > 0 ? EXIT.badInput : passed;
}

export function examplesText(commandLines: readonly string[]): string {
  return `\nExamples:\n${commandLines.map((line) => `  robotspec ${line}`).join("\n")}`;
}
