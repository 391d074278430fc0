import { expect, test } from "vitest";
import { plainPathOf, Search } from "../../src/engine/analysis/index.js";
import { crawlerNamed, GOOGLEBOT } from "../../src/engine/crawlers/catalogue.js";
import { check } from "../../src/engine/verdicts/check.js";
import { namedPaths } from "../../src/engine/verdicts/matrix.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { namedPathOf } from "../../src/engine/verdicts/site-access.js";
import { summariseFile } from "../../src/jobs/summary/summarise-sources.js";
import { crawlersByAccess } from "../../src/report/summary/data.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";
import { expectOneScreen } from "../support/summary.js";

/** A URL of the pattern that no narrower rule is likely to single out. */
const typicalUrlOf = (pattern) =>
  plainPathOf(`${pattern.replaceAll("*", "/zq9")}${pattern.endsWith("$") ? "" : "zq9"}`);

/** Under one and the same rule, only Google tells `%2b` in a URL from `%2B`. */
const isSpeltUsually = (url) => !/%(?:[a-f][\da-fA-F]|\d[a-f])/.test(url);

/** All that a treatment says of its crawlers, as URLs with their verdicts. */
function claimsOf({ openness, areas, difference, isLikeGoogle }, file) {
  const isOpen = openness.endsWith("open");
  const forGoogle = (url) => check(file, GOOGLEBOT, url).allowed;
  const within = ({ pattern, extent }, allowed) =>
    [extent !== "some" && typicalUrlOf(pattern), extent === "all" && plainPathOf(pattern)]
      .filter((url) => url && url !== "/robots.txt")
      .map((url) => [url, allowed]);
  const unlike = (paths = [], allowed) =>
    paths.flatMap((path) => [
      ...within(path, allowed),
      [path.example, allowed],
      [path.example, !forGoogle(path.example)],
    ]);
  return [
    ["/zq9", isOpen],
    ...areas.flatMap((area) => within(namedPathOf(area), !isOpen)),
    ...unlike(difference?.closed, false),
    ...unlike(difference?.opened, true),
    ...(isLikeGoogle
      ? namedPaths(file)
          .filter(isSpeltUsually)
          .map((url) => [url, forGoogle(url)])
      : []),
  ];
}

function provedAccess(rules) {
  const holds = (access) => {
    const { status, disputed } = new Search().prove(rules, access, { matching: ["/"] });
    return status === "proved" || disputed;
  };
  return holds("deny") ? "blocked" : holds("allow") ? "open" : "partly";
}

test.skipIf(!hasSharedData)(
  "each real file of 2025 fits one screen, and each path and crawler in it agrees with check",
  () => {
    const faults = [];
    let checked = 0;
    for (const { id, bytes } of sharedRecords("sites-2025.jsonl.gz")) {
      const file = new RobotsFile(bytes, { label: `https://${id}/robots.txt` });
      const site = summariseFile(file);
      expectOneScreen(site);
      for (const treatment of site.treatments) {
        const claims = claimsOf(treatment, file);
        // Crawlers with one object for their rules get the same answers from `check`.
        const readers = new Map(treatment.crawlers.map((each) => [file.rulesFor(each), each]));
        for (const crawler of readers.values()) {
          for (const [url, allowed] of claims) {
            if (check(file, crawler, url).allowed !== allowed)
              faults.push(`${id}: ${crawler.name} ${url}`);
            checked++;
          }
        }
      }
      const proved = new Map();
      for (const category of site.categories) {
        const { mostlyBlocked: _, ...lists } = crawlersByAccess(category);
        for (const [access, names] of Object.entries(lists)) {
          for (const name of names) {
            const rules = file.sharedRulesFor(crawlerNamed(name));
            if (!proved.has(rules)) proved.set(rules, provedAccess(rules));
            if (proved.get(rules) !== access) faults.push(`${id}: ${name} is not ${access}`);
          }
        }
      }
    }
    expect(faults).toEqual([]);
    expect(checked).toBeGreaterThan(50_000);
  },
  300_000,
);
