// Where one crawler's verdicts differ from another's, in the file's own patterns.

import { liesWithin, plainPathOf, type Search } from "../analysis/index.js";
import type { AgentRules } from "../core/agent-rules.js";
import { groupBy } from "../core/collections.js";
import { folderOfIndexPage } from "../core/dialect.js";
import { mayOverlap } from "../core/pattern-overlap.js";
import type { Crawler } from "../crawlers/crawler.js";
import type { RobotsFile } from "./robots-file.js";
import { holdsThroughout, type NamedPath, widestFirst } from "./site-access.js";

/** A path on which two crawlers differ, with a URL that shows it. */
export type DifferingPath = NamedPath & { example: string };

/** What is closed only to a crawler, and what is open only to it. The widest path comes first. */
export type Difference = { closed: DifferingPath[]; opened: DifferingPath[] };

/** Past this many, a crawler's own rules say more than the ways in which they differ. */
export const MOST_CHANGES = 200;

/** Undefined if the differences are too many, or could not all be found. */
export function differenceOf(
  file: RobotsFile,
  crawler: Crawler,
  other: Crawler,
  search: Search,
): Difference | undefined {
  const [own, theirs] = [file.rulesFor(crawler), file.rulesFor(other)];
  // The search works in one dialect, so what the dialect itself changes is looked for apart.
  const alike = file.rulesFor({ ...other, dialect: crawler.dialect });
  const changes = search.changes([{ who: crawler, before: alike, after: own }]);
  if (search.undecided || search.cutShort || changes.length > MOST_CHANGES) return undefined;
  const byRules = changes.map(({ before, after, example }): DifferingPath => {
    // The stronger of the two rules is the one that the other crawler lacks.
    const isOwn = after !== null && after.score >= (before?.score ?? 0);
    return { pattern: (isOwn ? after : before!).pattern, extent: isOwn ? "most" : "some", example };
  });
  const found = [...byRules, ...dialectDifferences(theirs, alike)].filter(
    ({ example }) => own.isAllowed(example) !== theirs.isAllowed(example),
  );
  if (found.length > MOST_CHANGES) return undefined;
  const pathsThat = (type: "allow" | "disallow"): DifferingPath[] =>
    outermost(found.filter(({ example }) => own.isAllowed(example) === (type === "allow"))).map(
      (path) =>
        holdsThroughout(path.pattern, type, own, search) ? { ...path, extent: "all" } : path,
    );
  return { closed: pathsThat("disallow"), opened: pathsThat("allow") };
}

/** The rules whose own URL gets two verdicts from one group in two dialects. */
function dialectDifferences(one: AgentRules, other: AgentRules): DifferingPath[] {
  if (one.reading.dialect === other.reading.dialect) return [];
  // Google takes `Allow: /a/index.html` to allow `/a/` too.
  const patterns = other.rules.flatMap(({ pattern }) =>
    folderOfIndexPage(pattern) === undefined ? pattern : [pattern, pattern.replace(/[^/]*$/, "$$")],
  );
  return patterns.flatMap((pattern) => {
    const example = plainPathOf(pattern);
    const differs = example !== undefined && one.isAllowed(example) !== other.isAllowed(example);
    return differs ? { pattern, extent: "some", example } : [];
  });
}

function outermost(paths: readonly DifferingPath[]): DifferingPath[] {
  const distinct = [...groupBy(paths, ({ pattern }) => pattern).values()].map(([first]) => first!);
  const isInside = ({ pattern: inner }: NamedPath, { pattern: outer }: NamedPath): boolean =>
    inner !== outer &&
    mayOverlap(inner, outer) &&
    liesWithin(inner, outer) &&
    !liesWithin(outer, inner);
  return widestFirst(distinct.filter((path) => !distinct.some((other) => isInside(path, other))));
}
