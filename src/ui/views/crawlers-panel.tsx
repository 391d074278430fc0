// The summary's cards, and the panel that one opens to.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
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
import type { PageRequest } from "../analysis/edit-response.js";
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
  request: (request: PageRequest) => void;
};

/** A pointer that has not moved for this long is taken to be at rest. */
const POINTER_REST_MS = 1000;

/** Keeps the old value while the pointer moves over the element that is given the event handlers. */
function useHeldWhilePointing<Value>(value: Value): [Value, JSX.HTMLAttributes<HTMLDivElement>] {
  const [isPointing, setPointing] = useState(false);
  const rest = useRef<number>();
  const held = useRef(value);
  if (!isPointing || held.current === undefined) held.current = value;
  const onPointerLeave = (): void => setPointing(false);
  const onPointerMove = (): void => {
    setPointing(true);
    clearTimeout(rest.current);
    rest.current = window.setTimeout(onPointerLeave, POINTER_REST_MS);
  };
  return [held.current, { onPointerMove, onPointerLeave }];
}

/** It is made anew for each category, so that no name is left over from another. */
export function CrawlersPanel(props: PanelProps): JSX.Element {
  const { category, paths, setPaths, request } = props;
  const wholeCategory = `category:${category}`;
  const [selector, select] = useState(wholeCategory);
  const crawlers = crawlersIn(category);

  // The names are sorted anew after an edit, and one must not slip away from a pointer on its way.
  const [summaries, pointerEvents] = useHeldWhilePointing(props.summaries);

  const change = (access: Access): void => {
    const names = { [wholeCategory]: CATEGORIES[category], [EVERYONE]: "Every crawler" };
    const audience = { selectors: [selector], except: [] };
    request({ access, audience, matching: paths, who: names[selector] ?? selector });
  };
  const details = useMemo(() => {
    const summary = summaries?.find((each) => each.category === category);
    // The keyboard has the same names in Who, and Tab would take dozens of presses to pass these.
    const name = (crawler: Crawler): JSX.Element => (
      <button
        type="button"
        tabIndex={-1}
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
        <EditButton class="button no" keepsFocus act={() => change("deny")}>
          Block
        </EditButton>
        <EditButton class="button yes" keepsFocus act={() => change("allow")}>
          Allow
        </EditButton>
        <p class="muted" id="where-hint">
          An empty Where is the whole site, and <code>?sort</code> is a query parameter. Enter
          blocks. Allow keeps closed what <code>User-agent: *</code> closes, unless you give its
          path.
        </p>
      </div>
      <div {...pointerEvents}>{details}</div>
    </>
  );
}
