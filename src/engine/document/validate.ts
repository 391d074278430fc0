import { checkNames } from "../core/arguments.js";
import { readSource } from "../core/source-text.js";
import type { RobotsInput } from "../core/types.js";
import { RobotsDocument } from "./document.js";
import { describeForeignFormat, foreignFormat } from "./foreign-format.js";

export type ValidateOptions = {
  /** Fields to accept beside User-agent, Allow, Disallow, Sitemap, Crawl-delay and Host. */
  allowedFields?: readonly string[];
};

export class RobotsSyntaxError extends Error {
  override name = "RobotsSyntaxError";
  readonly line: number;

  constructor(line: number, problem: string) {
    super(`robots.txt line ${line}: ${problem}`);
    this.line = line;
  }
}

const KNOWN_FIELDS = ["user-agent", "allow", "disallow", "sitemap", "crawl-delay", "host"];

/**
 * Throws a `RobotsSyntaxError` at the first malformed line or unknown field.
 *
 * @example
 * ```ts
 * import { RobotsSyntaxError, validate } from "robotspec";
 *
 * let badLine: number | undefined;
 * try {
 *   validate("User-agent: *\nDisalow: /private/");
 * } catch (error) {
 *   if (error instanceof RobotsSyntaxError) badLine = error.line;
 * }
 * badLine; // => 2
 * ```
 */
export function validate(input: RobotsInput, options: ValidateOptions = {}): void {
  checkNames("validate", options, ["allowedFields"]);
  const extra = options.allowedFields?.map((field) => field.trim().toLowerCase()) ?? [];
  const fields = new Set([...KNOWN_FIELDS, ...extra]);
  const { text, opening } = readSource(input);
  const format = foreignFormat(opening);
  if (format === "utf-16") throw new RobotsSyntaxError(1, describeForeignFormat(format, false));

  for (const { number, form, keyText } of new RobotsDocument(text).lines) {
    if (form === "blank") continue;
    if (form !== "field") {
      throw new RobotsSyntaxError(number, 'malformed line; write "Field: value" or a # comment');
    }
    if (!fields.has(keyText.toLowerCase())) {
      const field = JSON.stringify(keyText.slice(0, 60));
      throw new RobotsSyntaxError(
        number,
        `unknown field ${field}; correct it, or list it in allowedFields`,
      );
    }
  }
}
