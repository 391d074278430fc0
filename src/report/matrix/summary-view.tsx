// A category's card and what it opens to, for the report and the tester. See matrix.css.

import type { ComponentChildren, JSX } from "preact";
import { CATEGORIES, type Category, type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { capitalised, count } from "../../engine/diagnostics/wording.js";
import type { CategorySummary, Treatment } from "../../engine/verdicts/summary.js";
import { opennessWords } from "../../engine/verdicts/wording.js";
import { aside, paragraph } from "../blocks.js";
import { BlocksView } from "../formats/html-view.js";
import { visible } from "../formats/visible.js";
import { areaList, DIALECT_NOTE, MAY_CRAWL } from "../summary/area-list.js";
import { cardWords } from "../summary/wording.js";
import { unboundSentences, usageSentences } from "./wording.js";

const MOST_UNFOLDED_AREAS = 6;

/** The tester gives a longer answer the line of the detail too. */
const LONGEST_ON_ONE_LINE = 28;

/** The inside of a closed card. Until there is a summary, it has only its title. */
export function CategoryCard(props: {
  category: Category;
  summary: CategorySummary | undefined;
}): JSX.Element {
  const { category, summary } = props;
  const { answer = "", detail = "" } = summary ? cardWords(summary) : {};
  return (
    <>
      <span class="category">{CATEGORIES[category]}</span>{" "}
      <span class={answer.length > LONGEST_ON_ONE_LINE ? "answer long" : "answer"}>
        {visible(capitalised(answer))}
      </span>{" "}
      <span class="details">{visible(detail)}</span>
      <span class="openness-bar">
        {summary?.sets.map(({ openness, crawlers }) => (
          <span class={openness} style={`flex-grow:${crawlers.length}`} />
        ))}
      </span>
    </>
  );
}

type DetailsProps = {
  summary: CategorySummary;
  /** Draws a crawler's name, where that is more than text. */
  name?: (crawler: Crawler) => ComponentChildren;
  /** The address of the long lists of areas, where the page holds them elsewhere. */
  areasAt?: string;
};

export function CategoryDetails({ summary, ...drawing }: DetailsProps): JSX.Element {
  const { sets, disputed } = summary;
  const members = namesOf(sets.flatMap(({ crawlers }) => crawlers));
  // Only the whole category is folded into a count. Any part of it is named in full.
  const usage = usageSentences(summary, members, Math.max(members.length - 2, 1));
  const restricted = sets.flatMap(({ openness, crawlers }) =>
    openness === "open" ? [] : crawlers,
  );
  return (
    <div class="category-details">
      {disputed && (
        <p class="notice">A misspelt line affects this, and some crawlers drop such a line.</p>
      )}
      {sets.map((set) => (
        <AlikeView set={set} {...drawing} />
      ))}
      <div class="preferences">
        <p class="card-title">Usage preferences</p>
        {usage.length === 0 && <p class="muted">The file states none for these crawlers.</p>}
        <BlocksView
          blocks={[
            usage.map(paragraph),
            unboundSentences(restricted, restricted.length).map(aside),
          ]}
        />
      </div>
    </div>
  );
}

function AlikeView(props: { set: Treatment } & Omit<DetailsProps, "summary">): JSX.Element {
  const { set, name, areasAt } = props;
  const { crawlers, openness, areas, isByDialect } = set;
  return (
    <div class="alike">
      <p class="card-title">
        <span class={`badge ${openness}`}>{opennessWords(openness)}</span>{" "}
        {count(crawlers.length, "crawler")} {MAY_CRAWL[openness]}
      </p>
      {isByDialect && <p class="muted">{DIALECT_NOTE}</p>}
      {areasAt && areas.length > MOST_UNFOLDED_AREAS ? (
        <p>
          <a href={areasAt}>{count(areas.length, "area")}, listed below</a>
        </p>
      ) : (
        <BlocksView blocks={areaList(set, MOST_UNFOLDED_AREAS)} />
      )}
      <ul class="names">
        {crawlers.map((crawler) => (
          <li>{name?.(crawler) ?? <span>{crawler.name}</span>}</li>
        ))}
      </ul>
    </div>
  );
}
