import { lint } from "../../src/entries/index.js";

/** Every line that lint says has no effect. */
export function idleLines(input, codes = ["no-effect"]) {
  return lint(input)
    .filter(({ code }) => codes.includes(code))
    .flatMap(({ line, related = [] }) => [line, ...related.map((other) => other.line)]);
}
