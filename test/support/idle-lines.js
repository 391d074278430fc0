import { lint } from "../../src/entries/index.js";

/** Every line that lint says has no effect. */
export function idleLines(input) {
  return lint(input)
    .filter(({ code }) => code === "no-effect" || code === "allow-only")
    .flatMap(({ line, related = [] }) => [line, ...related.map((other) => other.line)]);
}
