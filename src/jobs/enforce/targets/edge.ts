// Hosts that run a function before each request. Each gets the steps as one module with no imports.

import { ID_HEADER, PROBE_USER_AGENT, REFUSAL } from "../refusal.js";
import { type Decision, HEADER, HOST, LIST, stepsOf, TARGET, VERDICT } from "../steps.js";
import type { RefusalOptions, Target } from "./target.js";

type EdgeHost = Pick<Target, "title" | "advice" | "placement"> &
  Partial<Pick<Target, "configLines">> & { exports: string };

export function edgeTarget({ exports, ...host }: EdgeHost): Target {
  return {
    engine: "javascript",
    // V8 compiles a RegExp at its first use, and its stack overflows at two or three times this length.
    longestPattern: 20_000,
    comment: "//",
    lines: (decision, refusal) => [...refusalFunction(decision, refusal), "", exports],
    configLines: () => [],
    lastStep: "Commit it, and deploy the site.",
    ...host,
  };
}

function refusalFunction(decision: Decision, { status, id }: RefusalOptions): string[] {
  const headers = {
    "Content-Type": "text/plain; charset=utf-8",
    "Cache-Control": "no-store",
    [ID_HEADER]: id,
  };
  return [
    "// @ts-nocheck",
    "// Each step sets a value by the first of its RegExps that matches its inputs.",
    "const STEPS = [",
    ...stepsOf(decision).flatMap(({ name, inputs, rows }) => [
      `  ["${name}", ${JSON.stringify(inputs)}, [`,
      ...rows.map(
        ({ pattern, value, ignoresCase }) =>
          `    [${new RegExp(withoutAtomicGroups(pattern), ignoresCase ? "i" : "")}, "${value}"],`,
      ),
      "  ]],",
    ]),
    "];",
    `
function isDenied(header, { url, headers }) {
  const values = { ${HEADER}: header, ${HOST}: headers.get("host") ?? url.split("/", 3)[2], ${TARGET}: url };
  for (const [name, inputs, rows] of STEPS) {
    const text = inputs.map((input) => values[input]).join(" ");
    const [form, value = ""] = rows.find(([each]) => each.test(text)) ?? [];
    values[name] = value.replace(/\\$(\\d)/g, (_, group) => form.exec(text)[group] ?? "");
    if (values.${LIST} === "") break;
  }
  return Boolean(values.${VERDICT});
}

// The probe of robotspec test is always refused, so that it learns the id of these rules.
function refusal(request) {
  const header = request.headers.get("user-agent") ?? "";
  if (header !== "${PROBE_USER_AGENT}" && !isDenied(header, request)) return undefined;
  const headers = ${JSON.stringify(headers)};
  return new Response(${JSON.stringify(`${REFUSAL}\n`)}, { status: ${status}, headers });
}`,
  ];
}

/**
 * JavaScript has no `(?>…)`. A lookahead is never entered again either, so its capture does the
 * same. The patterns that have such groups capture nothing else, and spell a literal bracket in hex.
 */
function withoutAtomicGroups(pattern: string): string {
  if (!pattern.includes("(?>")) return pattern;
  const closers: string[] = [];
  let captures = 0;
  return pattern.replace(/\(\?>|[()]/g, (bracket) => {
    if (bracket === ")") return closers.pop()!;
    closers.push(bracket === "(" ? ")" : `))(?:\\${++captures})`);
    return bracket === "(" ? "(" : "(?=(";
  });
}
