// Comments such as `# robotspec-disable-next-line code, code`.

import { LINT_CODES } from "../../engine/diagnostics/codes/lint.js";
import { didYouMean, quote } from "../../engine/diagnostics/wording.js";
import { type Line, rangeIn } from "../../engine/document/document.js";
import { eachLine, type LintRule } from "./rule.js";

const DIRECTIVE = /\brobotspec-disable([\w-]*)(?:\s+([\w-]+(?:\s*,\s*[\w-]+)*))?/i;
const REACHES = ["", "-line", "-next-line"];

type Directive = { reach: string; codes: string[]; offset: number };

function directiveIn({ text, comment }: Line): Directive | undefined {
  const found = comment === null ? null : DIRECTIVE.exec(comment);
  if (found === null) return undefined;
  return {
    reach: found[1]!.toLowerCase(),
    codes: found[2]?.toLowerCase().split(/\s*,\s*/) ?? [],
    offset: text.length - comment!.length + found.index,
  };
}

export function silencer(lines: readonly Line[]): (code: string, line: number) => boolean {
  const silenced = new Set<string>();
  // The lines are read from the bottom up, so that the next line that is no comment is known.
  let nextLine = 0;
  for (const line of lines.toReversed()) {
    const directive = directiveIn(line);
    if (directive !== undefined && REACHES.includes(directive.reach)) {
      const { reach, codes } = directive;
      const target = reach === "-line" ? line.number : nextLine;
      for (const code of codes) silenced.add(reach === "" ? code : `${code} ${target}`);
    }
    if (line.form !== "blank") nextLine = line.number;
  }
  return (code, line) =>
    silenced.size > 0 && (silenced.has(code) || silenced.has(`${code} ${line}`));
}

export const badDisable: LintRule = {
  code: "bad-disable",
  check: eachLine((line) => {
    const directive = directiveIn(line);
    const message = directive && mistakeIn(directive);
    if (message === undefined) return;
    return { severity: "warning", range: rangeIn(line, directive!.offset), message };
  }),
};

function mistakeIn({ reach, codes }: Directive): string | undefined {
  if (!REACHES.includes(reach) || codes.length === 0) {
    return (
      "This comment silences nothing. Write robotspec-disable, robotspec-disable-line or " +
      "robotspec-disable-next-line, then a space and the codes."
    );
  }
  const unknown = codes.find((code) => !Object.hasOwn(LINT_CODES, code));
  if (unknown === undefined) return undefined;
  const advice = didYouMean(unknown, Object.keys(LINT_CODES)) || " Copy the code from its finding.";
  return `${quote(unknown)} is not a lint code, so it silences nothing.${advice}`;
}
