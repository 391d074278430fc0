// The summary's cards, and the panel that one opens to.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Access } from "../../engine/core/types.js";
import { crawlersIn } from "../../engine/crawlers/catalogue.js";
import {
  CATEGORIES,
  CATEGORY_NAMES,
  type Category,
  type Crawler,
} from "../../engine/crawlers/crawler.js";
import { EVERYONE } from "../../engine/crawlers/select.js";
import type { CategorySummary } from "../../engine/verdicts/summary.js";
import { CategoryCard, CategoryDetails } from "../../report/matrix/summary-view.js";
import type { PageRequest } from "../analysis/outcome.js";
import { EditButton } from "./parts.js";
import { PathFields } from "./path-fields.js";

type CardsProps = {
  summaries: CategorySummary[] | undefined;
  opened: Category | null;
  open: (category: Category) => void;
};

export function SummaryCards({ summaries, opened, open }: CardsProps): JSX.Element {
  return useMemo(
    () => (
      <div class="summary">
        {CATEGORY_NAMES.map((category) => (
          <button
            type="button"
            class="category-card"
            aria-pressed={category === opened}
            onClick={() => open(category)}
          >
            <CategoryCard
              category={category}
              summary={summaries?.find((summary) => summary.category === category)}
            />
          </button>
        ))}
      </div>
    ),
    [summaries, opened, open],
  );
}

type PanelProps = {
  category: Category;
  summaries: CategorySummary[] | undefined;
  paths: readonly string[];
  setPaths: (paths: string[]) => void;
  request: (wish: PageRequest) => void;
  receipt: JSX.Element | undefined;
};

/** It is made anew for each category, so that no name is left over from another. */
export function CrawlersPanel(props: PanelProps): JSX.Element {
  const { category, summaries, paths, setPaths, request, receipt } = props;
  const wholeCategory = `category:${category}`;
  const [selector, select] = useState(wholeCategory);
  const crawlers = crawlersIn(category);

  const change = (access: Access): void => {
    const names = { [wholeCategory]: CATEGORIES[category], [EVERYONE]: "Every crawler" };
    const audience = { selectors: [selector], except: [] };
    request({ access, audience, matching: paths, who: names[selector] ?? selector });
  };
  const details = useMemo(() => {
    const summary = summaries?.find((each) => each.category === category);
    const name = (crawler: Crawler): JSX.Element => (
      <button
        type="button"
        aria-pressed={crawler.name === selector}
        title={crawler.note ?? crawler.operator}
        onClick={() => select(crawler.name === selector ? wholeCategory : crawler.name)}
      >
        {crawler.name}
      </button>
    );
    return summary && <CategoryDetails summary={summary} name={name} />;
  }, [summaries, category, selector, wholeCategory]);

  return (
    <>
      <div class="access-form">
        <label>
          Who
          <select value={selector} onChange={({ currentTarget }) => select(currentTarget.value)}>
            <option value={wholeCategory}>
              {CATEGORIES[category]}: all {crawlers.length}
            </option>
            <option value={EVERYONE}>Every crawler, of any category</option>
            <optgroup label={CATEGORIES[category]}>
              {crawlers.map(({ name }) => (
                <option value={name}>{name}</option>
              ))}
            </optgroup>
          </select>
        </label>
        <PathFields {...{ paths, setPaths }} submit={() => change("deny")} />
        <EditButton class="button no" act={() => change("deny")}>
          Block
        </EditButton>
        <EditButton class="button yes" act={() => change("allow")}>
          Allow
        </EditButton>
        <p class="muted" id="where-hint">
          An empty Where is the whole site, and <code>?sort</code> is a query parameter. Enter
          blocks. Allow keeps closed what <code>User-agent: *</code> closes, unless you give its
          path.
        </p>
      </div>
      <div role="status">{receipt}</div>
      {details}
    </>
  );
}
