import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clip, count } from "../../engine/diagnostics/wording.js";
import type { ColumnChoice } from "../../jobs/lists/columns.js";
import { aside } from "../../report/blocks.js";
import { BlocksView } from "../../report/formats/html-view.js";
import { visible } from "../../report/formats/visible.js";
import { crawlerSets } from "../../report/matrix/crawler-sets.js";
import type { ChosenCell, Verdicts } from "../analysis/verdicts.js";
import { watchActivity } from "../user-activity.js";
import { ColumnPicker } from "./column-picker.js";
import { MatrixGrid } from "./matrix-grid.js";
import { type GoTo, ShowMore } from "./parts.js";
import { type Ask, QuestionForm, type UrlQuestion } from "./question-form.js";
import { Why } from "./why.js";

const MORE_ROWS = 100;
const MOST_PROBLEMS = 200;
const LONGEST_PROBLEM = 300;

type Props = {
  verdicts: Verdicts | undefined;
  question: UrlQuestion;
  ask: Ask;
  goTo: GoTo;
  openList: (file: File) => void;
};

export function UrlPanel({ verdicts, question, ask, goTo, openList }: Props): JSX.Element {
  const { choice, mostRows, columns: chosen } = question;
  // These are kept between answers, or every key press would go over every cell.
  const [notes, table, why] = useMemo(() => {
    if (verdicts === undefined) return [];
    const { explanation, columns } = verdicts;
    const choose = (to: ChosenCell): void => ask({ choice: to });
    const showMore = (): void => ask({ mostRows: mostRows + MORE_ROWS });
    const alike = columns.find(({ crawlers }) =>
      crawlers.some(({ name }) => name === explanation?.bot),
    );
    return [
      <ListNotes {...{ verdicts, chosen, ask }} />,
      <Table {...{ verdicts, choice, choose, showMore }} />,
      explanation && alike && <Why {...{ explanation, goTo, choose }} alike={alike.crawlers} />,
    ];
  }, [verdicts, choice, chosen, mostRows, ask, goTo]);

  // The reasons make the table shorter, or lie below it on a phone, and either could hide the cell.
  const hasUserActed = useMemo(watchActivity, [choice]);
  const area = useRef<HTMLDivElement>(null);
  const reasons = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const cell = area.current!.querySelector("td > :focus");
    if (cell === null || hasUserActed()) return;
    for (const part of [reasons.current!, cell]) part.scrollIntoView({ block: "nearest" });
  }, [why]);

  return (
    <div class="urls">
      <QuestionForm {...{ question, verdicts, ask, openList }} />
      <div class="list-notes" role="status">
        {notes}
      </div>
      {/* Firefox would stop here on the way to the cells, which scroll it themselves. */}
      <div class="matrix-area" ref={area} tabIndex={-1}>
        {table}
      </div>
      <section class="why" ref={reasons} aria-label="Why" aria-live="polite">
        {why ?? <p class="muted">Choose a verdict to see why. The arrow keys move between them.</p>}
      </section>
    </div>
  );
}

function Table(props: Parameters<typeof MatrixGrid>[0] & { showMore: () => void }): JSX.Element {
  const { columns, hiddenRows, hiddenColumns, caveats } = props.verdicts;
  if (columns.length === 0) return <p class="empty">No crawler of this category has that name.</p>;
  return (
    <>
      <MatrixGrid {...props} />
      <div class="matrix-notes">
        <ShowMore hidden={hiddenRows} noun="path" onClick={props.showMore} />
        {hiddenColumns > 0 && (
          <p class="muted">
            Left out: {count(hiddenColumns, "more column")}. Choose a category, or type a crawler's
            name.
          </p>
        )}
        <details>
          <summary>Who is in each column</summary>
          <BlocksView blocks={crawlerSets(columns)} />
        </details>
        <BlocksView blocks={caveats.map(aside)} />
      </div>
    </>
  );
}

/** What was not understood or not judged: a crawler's name, other hosts, and rows of the list. */
function ListNotes(props: { verdicts: Verdicts; chosen: ColumnChoice; ask: Ask }): JSX.Element {
  const { verdicts, chosen, ask } = props;
  const { unknown, host, hosts, problems, table, listNotices } = verdicts;
  const [problem, ...moreProblems] = problems
    .slice(0, MOST_PROBLEMS)
    .map((text) => visible(clip(text, LONGEST_PROBLEM)));
  return (
    <>
      {unknown && (
        <p class="notice">
          "{visible(unknown.name)}" is not in the catalogue, so it is judged by that name alone.{" "}
          {unknown.meant && (
            <button
              type="button"
              class="link"
              onClick={() => ask({ search: unknown.meant!, category: "all" })}
            >
              Did you mean {unknown.meant}?
            </button>
          )}
        </p>
      )}
      {table && <ColumnPicker {...{ table, chosen, ask }} />}
      {listNotices.map((notice) => (
        <p class="notice">{visible(notice)}</p>
      ))}
      {hosts.length > 1 && (
        <p class="notice">
          Each host has its own robots.txt, so only the URLs on{" "}
          <select
            aria-label="The file's host"
            value={host!}
            onChange={({ currentTarget }) => ask({ host: currentTarget.value })}
          >
            {hosts.map((each) => (
              <option value={each}>{each}</option>
            ))}
          </select>{" "}
          are judged.
        </p>
      )}
      {problem !== undefined && (
        <div class="notice">
          {problem}
          {moreProblems.length > 0 && (
            <details>
              <summary>Also unread: {count(problems.length - 1, "more row")}</summary>
              {moreProblems.map((text) => (
                <div>{text}</div>
              ))}
              {problems.length > MOST_PROBLEMS && "Fix these to see the rest."}
            </details>
          )}
        </div>
      )}
    </>
  );
}
