// A category's card and what it opens to, for the report and the tester. See matrix.css.

import type { ComponentChildren, JSX } from "preact";
import { CATEGORIES, type Category, type Crawler, namesOf } from "../../engine/crawlers/crawler.js";
import { capitalised, count } from "../../engine/diagnostics/wording.js";
import type { AlikeCrawlers, CategorySummary, Openness } from "../../engine/verdicts/summary.js";
import { opennessWords } from "../../engine/verdicts/wording.js";
import { aside, paragraph } from "../blocks.js";
import { BlocksView } from "../formats/html-view.js";
import { visible } from "../formats/visible.js";
import { areaList, categoryWords } from "./summary-wording.js";
import { unboundSentences, usageSentences } from "./wording.js";

export const MOST_UNFOLDED_AREAS = 6;

const OPENNESS_SENTENCES: Record<Openness, string> = {
  undecided: "The rules overlap in too many ways to settle this.",
  blocked: "may crawl nothing.",
  "mostly-blocked": "may crawl only:",
  "partly-open": "may not crawl:",
  open: "may crawl everything.",
};

/** The inside of a closed card. Until there is a summary, it has only its title. */
export function CategoryCard(props: {
  category: Category;
  summary: CategorySummary | undefined;
}): JSX.Element {
  const { category, summary } = props;
  const { answer = "", detail = "" } = summary ? categoryWords(summary) : {};
  return (
    <>
      <span class="category">{CATEGORIES[category]}</span>{" "}
      <span class="answer">{visible(capitalised(answer))}</span>{" "}
      <span class="details">{detail}</span>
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
  /** The address of a long list of areas, where the page holds it elsewhere. */
  linkTo?: (set: AlikeCrawlers) => string;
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

function AlikeView(props: { set: AlikeCrawlers } & Omit<DetailsProps, "summary">): JSX.Element {
  const { set, name, linkTo } = props;
  const { crawlers, areas } = set;
  return (
    <div class="alike">
      <AlikeTitle set={set} />
      {linkTo && areas.length > MOST_UNFOLDED_AREAS ? (
        <p>
          <a href={linkTo(set)}>{count(areas.length, "area")}, listed below</a>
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

export function AlikeTitle({ set: { openness, crawlers } }: { set: AlikeCrawlers }): JSX.Element {
  return (
    <p class="card-title">
      <span class={`badge ${openness}`}>{opennessWords(openness)}</span>{" "}
      {openness !== "undecided" && count(crawlers.length, "crawler")} {OPENNESS_SENTENCES[openness]}
    </p>
  );
}
