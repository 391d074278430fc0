// The rule on a Disallow that closes a query parameter in only one position or spelling.

import {
  isAboutQuery,
  parameterExample,
  parameterName,
  parameterPatterns,
} from "../../../engine/analysis/index.js";
import { ruleText } from "../../../engine/core/keys.js";
import { quote } from "../../../engine/diagnostics/wording.js";
import { type DocumentGroup, type Line, namesOn } from "../../../engine/document/document.js";
import type { RobotsFile } from "../../../engine/verdicts/robots-file.js";
import { readersOf } from "../readers.js";
import { atValue, type LintRule } from "../rule.js";
import { isDropped } from "../suggestions.js";

/** Paths that end in a star, and then one parameter with any value: `/*?sort=`, `/shop/*&sort=*`. */
const PARAMETER_RULE = /^((?:[/*][^?&]*)?\*)(?:\?\*&|\?|&)([^=]+)=\**$/;

/** A line, and the patterns of its parameter that its group leaves open. */
type Gap = { group: DocumentGroup; line: Line; missing: string[] };

export const partialParameter: LintRule = {
  code: "partial-parameter",
  *check(file, _, isReported) {
    const gaps = file.document.groups.flatMap((group) => gapsIn(group, file, isReported));
    const [first, ...others] = gaps;
    if (first === undefined) return;
    const missedBy = ({ missing }: Gap): string =>
      `misses URLs such as ${quote(parameterExample(missing[0]!))}`;
    const message =
      `This ${missedBy(first)}, since a parameter can stand first or later in a query` +
      `${first.missing.some((pattern) => /\[|%5B/.test(pattern)) ? ", with its brackets raw or escaped" : ""}. ` +
      `To close those too, add ${linesFor(first)
        .map((line) => quote(line))
        .join(" and ")}.`;
    const agents = [...new Set(gaps.map(({ group }) => group))].flatMap((each) => each.agents);
    yield {
      ...atValue(first.line, "info", message),
      crawlers: readersOf(file, agents),
      related: others.map((gap) => ({ line: gap.line.number, message: `This ${missedBy(gap)}.` })),
      suggest: () => ({
        title: "Close each parameter in every position and spelling",
        edits: gaps.map((gap) => file.document.insertion(gap.line.number, linesFor(gap))),
        permits: ({ before, after }) => isDropped(after, before),
      }),
    };
  },
};

function linesFor({ missing }: Gap): string[] {
  return missing.map((pattern) => ruleText({ type: "disallow", pattern }));
}

function gapsIn(
  group: DocumentGroup,
  file: RobotsFile,
  isReported: (line: number) => boolean,
): Gap[] {
  const [agent] = group.agents.flatMap(namesOn);
  const told = new Set<string>();
  return group.rules.flatMap((line) => {
    const [, paths, typedName] = PARAMETER_RULE.exec(line.value) ?? [];
    const name = typedName && parameterName(typedName);
    if (!name || !agent || line.key !== "disallow" || !isReported(line.number)) return [];
    // An Allow that singles out such URLs shows that they are meant to be open.
    const isOpenByDefault = (pattern: string): boolean => {
      const { allowed, rule } = file.robots().explain(parameterExample(pattern), agent);
      return allowed && !isAboutQuery(rule?.pattern ?? "");
    };
    const missing = parameterPatterns(name, paths!.replace(/^\*+$/, "/")).filter(
      (pattern) => !told.has(pattern) && isOpenByDefault(pattern),
    );
    for (const pattern of missing) told.add(pattern);
    // A line that an Allow overrules has no effect to complete.
    const isInForce = !isOpenByDefault(line.value.replace(/\*+$/, ""));
    return missing.length > 0 && isInForce ? { group, line, missing } : [];
  });
}
