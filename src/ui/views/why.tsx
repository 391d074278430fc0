import type { ComponentChildren, JSX } from "preact";
import { STAR } from "../../engine/core/agent-names.js";
import type { Rule } from "../../engine/core/types.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { clip, count } from "../../engine/diagnostics/wording.js";
import { usageWords } from "../../engine/verdicts/usage.js";
import { verdictCause } from "../../engine/verdicts/wording.js";
import { VerdictBadge } from "../../report/formats/html-view.js";
import { visible } from "../../report/formats/visible.js";
import type { ChosenCell, Explanation } from "../analysis/verdicts.js";
import { type GoTo, LineLink } from "./parts.js";

const MOST_BEATEN = 3;
const LONGEST_TEXT = 200;
const PRECEDENCE = ": the longest wins, and Allow wins a tie";

type Props = {
  explanation: Explanation;
  /** The crawlers that share the cell. Different lines may decide the verdict for each of them. */
  alike: Crawler[];
  choose: (choice: ChosenCell) => void;
  goTo: GoTo;
};

export function Why({ explanation, alike, choose, goTo }: Props): JSX.Element {
  const { allowed, bot, path, group, groupLine, rule, crawlDelay } = explanation;
  const beaten = explanation.matches.slice(1);
  const line = (number: number, note: string): JSX.Element => (
    <>
      <LineLink line={number} goTo={goTo} />{" "}
      <code>{visible(clip(explanation.lineTexts.get(number)!, LONGEST_TEXT))}</code>{" "}
      <small>{note}</small>
    </>
  );
  const ruleLine = ({ line: number, score }: Rule, note = ""): JSX.Element =>
    line(number, `length ${score}${note}`);
  const folded = beaten.slice(MOST_BEATEN);
  const signals = usageWords(explanation.usage);
  return (
    <>
      <p class="why-head">
        <select
          aria-label="Crawler to explain"
          value={bot}
          onChange={({ currentTarget }) => choose({ bot: currentTarget.value, path })}
        >
          {alike.map(({ name }) => (
            <option value={name}>{visible(name)}</option>
          ))}
        </select>
        is <VerdictBadge allowed={allowed} /> on <code>{visible(clip(path, LONGEST_TEXT))}</code>
      </p>
      <dl class="facts">
        {group !== null && <Fact name="Group">{line(groupLine!, groupRemark(explanation))}</Fact>}
        {rule === null ? (
          <Fact name="Why">{visible(verdictCause(explanation))}</Fact>
        ) : (
          <Fact name="Decides">{ruleLine(rule, beaten.length > 0 ? PRECEDENCE : "")}</Fact>
        )}
        {beaten.slice(0, MOST_BEATEN).map((loser) => (
          <Fact name="Beats">{ruleLine(loser)}</Fact>
        ))}
        {folded.length > 0 && (
          <Fact name="Beats">
            <details>
              <summary>{count(folded.length, "more rule")}</summary>
              {folded.map((loser) => (
                <div>{ruleLine(loser)}</div>
              ))}
            </details>
          </Fact>
        )}
        {crawlDelay !== null && <Fact name="Delay">Crawl-delay of {crawlDelay} s</Fact>}
        {signals !== "" && <Fact name="Usage">{visible(signals)}</Fact>}
        {explanation.notes.map((note) => (
          <Fact name="Note">{visible(note)}</Fact>
        ))}
      </dl>
    </>
  );
}

function Fact({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function groupRemark({ fallback, group, groupLines }: Explanation): string {
  if (!fallback)
    return groupLines.length > 1
      ? `${groupLines.length} lines name it, and their rules add up`
      : "";
  return group === STAR
    ? "no group names this crawler"
    : "without a group of its own, it follows this one";
}
