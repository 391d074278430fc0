import { ID_HEADER, PROBE_USER_AGENT, REFUSAL } from "../refusal.js";
import { HEADER, HOST, LIST, stepsOf, TARGET, VERDICT } from "../steps.js";
import { CDN_HEADERS, commentOn, quoted, regExpOf, type Target } from "./target.js";

export const caddy: Target = {
  title: "Caddy",
  engine: "go",
  longestPattern: Number.POSITIVE_INFINITY,
  comment: "#",
  lines(decision, { name, status, id }) {
    const given: Record<string, string> = {
      [HEADER]: "{http.request.header.User-Agent}",
      [HOST]: "{http.request.host}",
      [TARGET]: "{http.request.orig_uri}",
    };
    const variable = (step: string): string => given[step] ?? `{${name}_${step}}`;
    const steps = stepsOf(decision);
    const conditions = [
      `${variable(HEADER)} == "${PROBE_USER_AGENT}"`,
      ...(steps.length > 0 ? [`${variable(LIST)} != "" && ${variable(VERDICT)} != ""`] : []),
    ];
    return [
      ...steps.flatMap((step) => [
        ...commentOn(step),
        `map "${step.inputs.map(variable).join(" ")}" ${variable(step.name)} {`,
        ...step.rows.map(
          (row) => `\t"~${regExpOf(row)}" "${row.value.replace(/\$(\d)/g, "$${$1}")}"`,
        ),
        '\tdefault ""',
        "}",
      ]),
      "",
      "# The probe of robotspec test is always refused, so that it learns the id of these rules.",
      "# Caddy works out a map each time that it is read, so the answer is kept.",
      `@${name}_now expression \`${conditions.join(" || ")}\``,
      `vars @${name}_now ${name} yes`,
      `@${name} vars ${name} yes`,
      "",
      "# No cache may keep a refusal. Of deferred headers, the first has the last word.",
      `header @${name} {`,
      '\tCache-Control "no-store"',
      ...CDN_HEADERS.map((header) => `\t-${header}`),
      "\tdefer",
      "}",
      "# A password prompt comes before the refusal, and takes no deferred header.",
      `header @${name} Cache-Control "no-store"`,
      `handle @${name} {`,
      '\theader Content-Type "text/plain; charset=utf-8"',
      `\theader ${ID_HEADER} ${id}`,
      `\trespond "${REFUSAL}" ${status}`,
      "}",
    ];
  },
  configLines: ({ whole }) => [
    { where: "the site's block, as its first line", line: `import ${quoted(whole)}` },
  ],
  advice: [],
  lastStep: "Reload Caddy.",
};
