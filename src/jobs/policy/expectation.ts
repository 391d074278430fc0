// Checks one expectation against a file, and puts its misses into words.

import { likenessOf, Search } from "../../engine/analysis/index.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { remember } from "../../engine/core/collections.js";
import type { Crawler } from "../../engine/crawlers/crawler.js";
import { crawlerCount } from "../../engine/crawlers/wording.js";
import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { undecidedWords, verdictCause, verdictWord } from "../../engine/verdicts/wording.js";
import type { Claim, Expectation } from "../claims/claim.js";
import { claimsOf, crawlersOf } from "../claims/claim.js";
import type { Miss } from "../claims/misses.js";
import { missesOf, valueIn } from "../claims/misses.js";
import type { PolicyExpectation } from "./policy.js";
import type { TestResult } from "./result.js";
import { foldCrawlers, resultOf } from "./result.js";

/** A list of URLs may be long, and one rule may fail all of it for every crawler. */
const MOST_FAILING_PATHS = 1000;

/** Without a line, the crawler's group is to blame. */
type MissWords = { message: string; url?: string | undefined; line?: number | undefined };

export function runExpectation(expectation: PolicyExpectation, file: RobotsFile): TestResult {
  const { name, line, audience, list, paths, mistake } = expectation;
  if (list !== undefined && !paths?.length)
    throw new Error(`${list.path} must be read, with withListedUrls, before the test.`);
  if (mistake?.severity === "error") {
    const { message } = mistake;
    const failure = {
      code: "not-checked",
      severity: "error",
      message,
      unchecked: "lasting",
    } as const;
    return resultOf(name, "not checked", [failure], line);
  }
  const crawlers = crawlersOf(audience, file);
  const search = new Search();
  const failures = claimsOf(expectation).flatMap((claim) => {
    const known = new Map<string, Miss[]>();
    return crawlers.flatMap((crawler) => {
      const rules = file.rulesFor(crawler);
      const misses = remember(known, likenessOf(rules), () => missesOf(claim, rules, search));
      const unlisted = misses.length - MOST_FAILING_PATHS;
      const reasons = misses
        .slice(0, MOST_FAILING_PATHS)
        .map((miss) => reasonFor(miss, claim, rules, file, search));
      if (unlisted > 0)
        reasons.push({ message: `This also fails for ${count(unlisted, "other URL")}.` });
      return reasons.map(
        ({ line: blamed = rules.choice.agentLines[0]?.line, ...reason }): Diagnostic => ({
          code: "expectation",
          severity: "error",
          crawlers: [crawler.name],
          ...reason,
          ...file.placeOf(blamed),
        }),
      );
    });
  });
  return resultOf(name, coverage(expectation, crawlers), foldCrawlers(failures), line);
}

function reasonFor(
  { url, reading }: Miss,
  claim: Claim,
  rules: AgentRules,
  file: RobotsFile,
  search: Search,
): MissWords {
  if (reading === null)
    return { message: `The proof is undecided. ${undecidedWords(search.cause)}` };
  const actual = valueIn(reading, claim, url);
  const isDisputed = valueIn(rules, claim, url) === claim.value;
  const caveat = isDisputed
    ? ` for a crawler that drops misspelt lines, such as line ${file.document.firstMisspelt!.number}`
    : "";
  const told = (subject: string, words: (value: Claim["value"]) => string = String): string =>
    `${subject} should be ${words(claim.value)}, but ${isDisputed ? "that is disputed: it " : ""}is ${words(actual)}${caveat}`;
  switch (claim.about) {
    case "access": {
      const verdict = rules.explain(url!);
      const message = told(url!, (access) => verdictWord(access === "allow"));
      const cause = isDisputed ? "" : `: ${verdictCause(verdict)}`;
      return { message: `${message}${cause}.`, url, line: verdict.rule?.line };
    }
    case "crawl_delay":
      return {
        message: `${told("The crawl delay", (delay) => (delay === false ? "none" : `${delay} s`))}.`,
      };
    case "content_signal":
      return { message: `${told(`Content-Signal ${claim.name} on ${url}`)}.`, url };
    case "usage": {
      const said = reading
        .usageStatements(url)
        .find(({ name, value }) => name === claim.name && value === actual);
      return { message: `${told(`${claim.name} on ${url}`)}.`, url, line: said?.line };
    }
  }
}

function coverage({ paths = [], scope }: Expectation, crawlers: readonly Crawler[]): string {
  const targets = [
    ...(paths.length > 0 ? [count(paths.length, "path")] : []),
    ...(scope
      ? [
          `every URL matching ${listSome(scope.matching, 2)}${scope.except?.length ? `, but for ${listSome(scope.except, 2)}` : ""}`,
        ]
      : []),
  ];
  return [crawlerCount(crawlers), ...(targets.length > 0 ? [targets.join(" and ")] : [])].join(
    " × ",
  );
}
