// Options whose flag comes from their key, so that the two cannot drift apart.
import { InvalidArgumentError } from "commander";
import { ALL_AI, CATEGORY_NAMES } from "../engine/crawlers/crawler.js";
import { refuseCompanyName } from "../engine/crawlers/operators.js";
import { withSingleCategories } from "../engine/crawlers/select.js";

export type OptionSpec<Value> = {
  description: string;
  short?: string;
  /** What the help calls its value. A flag has none. */
  placeholder?: string;
  /** Takes the value as typed, and what the option held before. */
  parse?: (typed: string, earlier: never) => Value;
  byDefault: Value;
};

type Extras = { short?: string };

export function flag(description: string, extras?: Extras): OptionSpec<boolean> {
  return { description, byDefault: false, ...extras };
}

export function text(
  placeholder: string,
  description: string,
  extras?: Extras,
): OptionSpec<string | undefined> {
  return { description, placeholder, byDefault: undefined, ...extras };
}

export function repeatable(
  placeholder: string,
  description: string,
  extras?: Extras,
): OptionSpec<string[]> {
  return {
    description: `${description}; repeatable`,
    placeholder,
    parse: (typed, earlier: string[] = []) => [...earlier, unquoted(typed)],
    byDefault: [],
    ...extras,
  };
}

/** cmd.exe passes on the single quotes of our examples, such as `-b '*'`. No name or pattern has them. */
function unquoted(typed: string): string {
  return typed.replace(/^'(.*)'$/, "$1");
}

export function wholeNumber(
  placeholder: string,
  least: number,
  description: string,
): OptionSpec<number | undefined> {
  const parse = (typed: string): number => {
    if (/^\d+$/.test(typed) && Number(typed) >= least) return Number(typed);
    throw new InvalidArgumentError(`Give a whole number of ${least} or more.`);
  };
  return { description, placeholder, parse, byDefault: undefined };
}

export const SOURCE = "a file, - for standard input, or any URL of a site";

export const category = repeatable(
  "category",
  `${CATEGORY_NAMES.join(", ")}, or ${ALL_AI} for all the ${ALL_AI}- ones`,
  { short: "c" },
);

export const CRAWLER_OPTIONS = {
  bot: {
    ...repeatable(
      "bot",
      "a catalogue name, operator:NAME, category:NAME, token:ANY, or * for everyone",
      {
        short: "b",
      },
    ),
    parse(typed: string, earlier: string[] = []): string[] {
      refuseCompanyName(unquoted(typed));
      return [...earlier, unquoted(typed)];
    },
  },
  category,
};

/** The selectors that `-b` and `-c` give, or undefined if there are none. */
export function selectorsIn(options: {
  bot: string[];
  category: string[];
  exceptBot?: string[];
}): string[] | undefined {
  for (const name of options.exceptBot ?? []) refuseCompanyName(name);
  const selectors = [...options.bot, ...options.category.map((name) => `category:${name}`)];
  return selectors.length === 0 ? undefined : withSingleCategories(selectors);
}

export const path = repeatable("path", "a path or a whole URL", { short: "p" });
export const strict = flag("fail on warnings too");

export const POLICY_OPTIONS = {
  site: text("name", "check only this one of the policy's sites"),
  robots: text("source", "check this file or site instead of the policy's own"),
};
