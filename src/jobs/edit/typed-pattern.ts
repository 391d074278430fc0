// Checks a pattern that a person typed for an edit, before it becomes a rule.

import { Search } from "../../engine/analysis/index.js";
import { listSome, quote } from "../../engine/diagnostics/wording.js";
import { RobotsFile } from "../../engine/verdicts/robots-file.js";
import type { Mistake } from "../claims/claim.js";
import { PATTERN_RULES } from "../lint/rules/patterns.js";

/** URLs hold commas, bars and spaces too, so one counts only where a pattern plainly ends or starts. */
const SIGNS_OF_A_LIST = [
  // The next pattern starts: `/a,/b`, `/a /b`, `/a, b`.
  /[,;|\s]\/|[,;|]\s/,
  // The last one has ended: `/a/,b/`, `/a$|b`, `/a/ b/`, but not `/a/;jsessionid=`.
  /[^*][/$][,;|\s][^=]*$/,
  // Endings of files: `*.pdf,*.zip`, `*.pdf,zip`.
  /[^*/][,;|\s]\*?\.\w|\*\.\w+[,|]\w/,
  // Stars on both sides of whole words: `*?sort=,*?page=`, `*print*,*pdf*`.
  /^\/?\*[^,;|\s]+[,;|\s]\*[^,;|\s]/,
];

const AND = String.raw`(?:and/or|and|or|&&?|\+)`;

/** The word in `/blog/ and news/` or `/a, /b, or /c`, but not the one in `/terms and conditions/`. */
const CONJUNCTIONS = new RegExp(
  String.raw`(?<=[/$,;])\s+${AND}\s+|\s+${AND}\s+(?=[/*.]|https?:)`,
  "gi",
);

/** Within brackets, a bar or a comma belongs to a regular expression or a glob, which lint explains. */
const BRACKETED_CHOICE = /[([{].*[,|].*[)\]}]/;

/** What is wrong with a pattern that is a list, or that lint would call a mistake in a rule. */
export function mistakeIn(pattern: string): Mistake | undefined {
  const [, key] = /^((?:dis)?allow)\s*:/i.exec(pattern) ?? [];
  if (key !== undefined) {
    const message = `${quote(pattern)} is a whole line. Give only what follows "${key}:".`;
    return { severity: "error", message };
  }
  if (!BRACKETED_CHOICE.test(pattern) && SIGNS_OF_A_LIST.some((sign) => sign.test(pattern))) {
    const patterns = itemsOf(pattern);
    const message = `${quote(pattern)} looks like a list, and as one pattern it matches none of its paths. Give each on its own: ${listSome(patterns, patterns.length)}`;
    return { severity: "error", message, patterns };
  }
  // Lint is slow to start on a file, and finds nothing in a plain path.
  if (/^\/[\w/-]*$/.test(pattern)) return undefined;
  const file = new RobotsFile(`Disallow: ${pattern}`);
  const found = PATTERN_RULES.flatMap((rule) => [
    ...rule.check(file, new Search(), () => true),
  ]).find(({ severity }) => severity !== "info");
  if (found === undefined) return undefined;
  const message = `The pattern ${quote(pattern)} looks like a mistake. ${found.message}`;
  return { severity: found.severity === "error" ? "error" : "warning", message };
}

/** For a pattern that passes the check and may yet be a list, such as `/blog,news`: how it was read. */
export function listCaveat(pattern: string): string | undefined {
  if (!/\w[,;|]\*?\w/.test(pattern)) return undefined;
  return `${quote(pattern)} is taken as one pattern, and not as a list.`;
}

function itemsOf(typedList: string): string[] {
  const list = typedList.replace(CONJUNCTIONS, ",");
  const between = /[,;|]/.test(list) ? /\s*[,;|]\s*|\s+(?=[/*])/ : /\s+/;
  const items = list.split(between).filter((item) => item !== "");
  const isOfEndings = /\*\.\w+\$?$/.test(items[0] ?? "");
  return items.map((typed) => {
    const item = typed.replace(/^https?:\/\/[^/]*/i, "").replaceAll(" ", "%20");
    if (/^[/*]/.test(item)) return item;
    return isOfEndings && /^\.?\w+\$?$/.test(item) ? `*.${item.replace(".", "")}` : `/${item}`;
  });
}
