import { count } from "../engine/diagnostics/wording.js";
import type { AddedSite } from "../jobs/policy/init.js";
import { policyCommand } from "../jobs/policy/policy.js";
import type { Blocks } from "./blocks.js";
import { code, headline, paragraph } from "./blocks.js";
import { searchSentence } from "./summary/wording.js";

/** A closed site comes first, since the policy would otherwise keep it closed in silence. */
export function initBlocks(added: readonly AddedSite[], policy: string): Blocks {
  const closed = added.filter(({ closedTo }) => closedTo.length > 0);
  const next = policyCommand("test", { policy });
  return [
    closed.map(({ source, closedTo }) =>
      paragraph([`${source}:`, closedTo.map((engines) => [" ", searchSentence(engines)])]),
    ),
    closed.length > 0 &&
      paragraph(
        `The baseline now holds that. If it is not meant, fix the file, and run "${next}" to review and accept the change.`,
      ),
    (closed.length > 0 ? headline : paragraph)(writtenWords(added, policy)),
    paragraph([
      `Read the policy, commit ${added.length > 1 ? "all" : "both"}, and run: `,
      code(next),
    ]),
  ];
}

function writtenWords(added: readonly AddedSite[], policy: string): string {
  if (added.length > 1)
    return `Wrote ${count(added.length, "site")} in ${policy}, and a baseline for each.`;
  const { site, baseline, source } = added[0]!;
  const where = site === undefined ? policy : `the site "${site}" in ${policy},`;
  return `Wrote ${where} and ${baseline} from ${source}.`;
}
