import { AI_TRAINING_GROUP, namesOfAgent, STAR } from "./agent-names.js";
import { checkNames, describeValue, isBytes, isListOfStrings } from "./arguments.js";
import { DIALECTS } from "./dialect.js";
import { EntryTableBuilder } from "./entry-table.js";
import { type ReadingOptions, read } from "./reading.js";
import { Robots } from "./robots.js";
import { PRECEDENCES, RuleTableBuilder } from "./rule-table.js";
import { LineScanner } from "./scanner.js";
import { decodeSource } from "./source-text.js";
import type { Outcome, ParseOptions, RobotsInput } from "./types.js";

/**
 * One live object of each class. When a full collection finds none, V8 forgets the class's shape
 * and throws away the code compiled for it, which halves the speed of the parsing that follows.
 */
const shapeKeepers: object[] = [];

/**
 * Reads a robots.txt. No content makes it throw.
 *
 * @example
 * ```ts
 * import { parse } from "robotspec";
 *
 * const robots = parse("User-agent: *\nDisallow: /private/\nSitemap: https://example.com/map.xml");
 * robots.isAllowed("https://example.com/private/a", "MyBot"); // => false
 * robots.sitemaps[0]; // => "https://example.com/map.xml"
 * ```
 */
export function parse(input: RobotsInput, options?: ParseOptions): Robots {
  if (options !== undefined) checkParseOptions(options);
  return robotsFor("parsed", input, options);
}

export const PARSE_OPTIONS: readonly string[] = ["dialect", "precedence", "onlyAgents"];

function checkParseOptions(options: ParseOptions): void {
  if (typeof options === "string" || isBytes(options) || options instanceof Promise) {
    throw new TypeError(
      `The options must be an object, not ${describeValue(options)}. ` +
        "Pass the robots.txt first, and leave its URL out: parse(text).",
    );
  }
  checkNames("parse", options, PARSE_OPTIONS);
}

/** The file's rules where there is a file; otherwise what its absence means. */
export function robotsFor(outcome: Outcome, input: RobotsInput, options?: ParseOptions): Robots {
  const settings: ReadingOptions = {
    dialect: DIALECTS[checkedOption(DIALECTS, "dialect", options?.dialect ?? "rfc9309")],
    precedence: checkedOption(PRECEDENCES, "precedence", options?.precedence ?? "longest"),
    onlyNames: namesToKeep(options?.onlyAgents),
    dropMisspelt: false,
  };
  const text = outcome === "parsed" ? decodeSource(input) : "";
  if (shapeKeepers.length === 0) keepShapesAlive(settings);
  const reading = read(text, settings);
  const strict =
    reading.sawMisspelling && settings.dialect.disputesMisspellings
      ? new Robots(read(text, { ...settings, dropMisspelt: true }), outcome, null)
      : null;
  return new Robots(reading, outcome, strict);
}

function namesToKeep(onlyAgents: ParseOptions["onlyAgents"]): string[] | null {
  if (onlyAgents === undefined || onlyAgents === null) return null;
  if (!isListOfStrings(onlyAgents))
    throw new TypeError('onlyAgents must be a list of agents, such as ["MyBot"].');
  return [STAR, AI_TRAINING_GROUP, ...onlyAgents.flatMap(namesOfAgent)];
}

function keepShapesAlive(settings: ReadingOptions): void {
  const robots = new Robots(read("", settings), "parsed", null);
  shapeKeepers.push(
    robots,
    robots.forAgent(STAR),
    new LineScanner("", settings.dialect),
    new EntryTableBuilder(),
    new RuleTableBuilder(settings.dialect),
  );
}

function checkedOption<Name extends string>(
  table: Record<Name, unknown>,
  option: string,
  name: Name,
): Name {
  if (Object.hasOwn(table, name)) return name;
  throw new TypeError(`Unknown ${option} "${name}". Use one of: ${Object.keys(table).join(", ")}.`);
}
