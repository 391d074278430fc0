// A wrong argument would mostly read as an empty file or an unknown agent, and so allow everything.
// These checks throw a TypeError instead, which says what to pass.
import type { Agent, RobotsInput } from "./types.js";

const URL_OR_PATH = /^\s*(?:\/|https?:\/\/)/i;

/** The name of a value's class. Unlike `instanceof`, this also works on values from other realms. */
function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function describeValue(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  const kind = typeof value === "object" ? classOf(value) : typeof value;
  return `${/^[aeio]/i.test(kind) ? "an" : "a"} ${kind}`;
}

export function isBytes(value: unknown): boolean {
  if (typeof value !== "object") return false;
  return ArrayBuffer.isView(value) || classOf(value).endsWith("ArrayBuffer");
}

export function isListOfStrings(value: unknown): value is readonly string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

const HINTS: Record<string, string> = {
  Promise: "Await it first.",
  Response: "Use fromResponse(response), which also heeds the status.",
  URL: "To get a site's file, use fetchRobots(url).",
};

export function checkRobotsInput(input: RobotsInput): void {
  if (typeof input === "string" || isBytes(input)) return;
  const hint = HINTS[classOf(input)] ?? 'For a site that has no such file, pass "".';
  throw new TypeError(
    `Pass the robots.txt as a string, a Uint8Array or an ArrayBuffer, not ${describeValue(input)}. ${hint}`,
  );
}

export function urlText(url: string | URL): string {
  if (typeof url === "string") return url;
  if (typeof url?.href === "string") return url.href;
  throw new TypeError(`Pass the URL as a string or a URL object, not ${describeValue(url)}.`);
}

export function agentList(agent: Agent): readonly string[] {
  if (typeof agent === "string") return [agent];
  if (isListOfStrings(agent) && agent.length > 0) return agent;
  throw new TypeError('Name the agent that is asking, such as "MyBot", or "*" for any.');
}

/** An agent that looks like a URL proves no swap by itself, since some real headers are one. */
export function checkNotSwapped(url: string | URL, agent: Agent): void {
  if (typeof agent === "string" && URL_OR_PATH.test(agent) && !URL_OR_PATH.test(urlText(url)))
    throw new TypeError("Pass the URL first, and the agent second.");
}

/** A misspelt option would leave its default in force, unnoticed. Every public call checks its options here. */
export function checkNames(call: string, options: unknown, known: readonly string[]): void {
  // As a callback of `map`, a function is given a number.
  if (options === undefined || options === null || typeof options === "number") return;
  if (typeof options !== "object")
    throw new TypeError(`The options of ${call} must be an object, not ${describeValue(options)}.`);
  for (const name of Object.keys(options)) {
    if (!known.includes(name))
      throw new TypeError(`${call} has no option ${name}. It has ${known.toSorted().join(", ")}.`);
  }
}

export function checkedLimit(name: string, value: unknown, least: number): number {
  if (typeof value === "number" && value >= least) return Math.ceil(value);
  throw new RangeError(`${name} must be a number, ${least} or more.`);
}
