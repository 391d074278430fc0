// What a page tells above its grid: the headline, a card for each category, and each list of areas once.

import type { JSX } from "preact";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { summarise } from "../../engine/verdicts/summary.js";
import { headline } from "../blocks.js";
import { BlocksView } from "../formats/html-view.js";
import { treatmentDetails } from "../summary/area-list.js";
import { overviewHeadline } from "../summary/wording.js";
import { CategoryCard, CategoryDetails } from "./summary-view.js";

export function Overview(props: {
  file: RobotsFile;
  crawlers: readonly Crawler[];
}): JSX.Element | null {
  const summary = summarise(props.file, props.crawlers);
  if (summary.categories.length === 0) return null;
  return (
    <>
      <BlocksView blocks={headline(overviewHeadline(summary))} />
      <div class="summary">
        {summary.categories.map((each) => (
          <details>
            <summary class="category-card">
              <CategoryCard category={each.category} summary={each} />
            </summary>
            <CategoryDetails summary={each} areasAt="#areas" />
          </details>
        ))}
      </div>
      <div class="areas" id="areas">
        <BlocksView blocks={treatmentDetails(summary.treatments)} />
      </div>
    </>
  );
}
