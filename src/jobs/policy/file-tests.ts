// The tests of a site's policy that need nothing but its robots.txt and its baseline.

import { WHOLE_SITE } from "../../engine/core/pattern.js";
import { isMajorEngine } from "../../engine/crawlers/catalogue.js";
import { selectCrawlers } from "../../engine/crawlers/select.js";
import type { LintCode } from "../../engine/diagnostics/codes.js";
import type { Diagnostic } from "../../engine/diagnostics/diagnostic.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { isAbsoluteWebUrl } from "../../web/http/web-url.js";
import type { Expectation } from "../claims/claim.js";
import { LINE_RULES, lintFile, without } from "../lint/lint.js";
import { runExpectation } from "./expectation.js";
import { unjudgedRows } from "./listed-urls.js";
import type { SitePolicy } from "./policy.js";
import { resultOf, type TestResult } from "./result.js";

export function testFile(site: SitePolicy, file: RobotsFile): TestResult[] {
  const { expectations, sitemaps, require } = site;
  return [
    ...expectations.map((expectation) => runExpectation(expectation, file)),
    ...unjudgedRows(site),
    ...(sitemaps ? [requireSitemaps(sitemaps, file)] : []),
    ...(require.sitemap ? [requireSitemap(file)] : []),
    ...(require.noLintErrors ? [requireNoLintErrors(file, disabledLintOf(site))] : []),
  ];
}

export function requireSitemap(file: RobotsFile): TestResult {
  const missing: Diagnostic = {
    code: "requirement",
    severity: "error",
    message:
      'No Sitemap line gives a full URL. Add one, such as "Sitemap: https://example.com/sitemap.xml".',
    ...file.placeOf(file.lines.find((line) => line.key === "sitemap")?.number),
  };
  const holds = file.robots().sitemaps.some(isAbsoluteWebUrl);
  return resultOf("The file names a sitemap", "require.sitemap", holds ? [] : [missing]);
}

export function requireSitemaps(
  { line, urls }: NonNullable<SitePolicy["sitemaps"]>,
  file: RobotsFile,
): TestResult {
  const missing = urls
    .filter((url) => !file.robots().sitemaps.includes(url))
    .map(
      (url): Diagnostic => ({
        code: "requirement",
        severity: "error",
        message: `No Sitemap line names ${url}.`,
      }),
    );
  return resultOf("The file names these sitemaps", count(urls.length, "sitemap"), missing, line);
}

/** The codes that the policy switches off. A site that it requires to be closed is so on purpose. */
export function disabledLintOf({ disabledLint, expectations }: SitePolicy): LintCode[] {
  const closesSite = ({ access, scope, audience }: Expectation): boolean =>
    access === "deny" &&
    scope?.matching.some((pattern) => WHOLE_SITE.test(pattern)) === true &&
    selectCrawlers(audience.selectors, [], audience.except).some(isMajorEngine);
  return expectations.some(closesSite)
    ? [...disabledLint, "site-closed", "home-closed"]
    : disabledLint;
}

export function requireNoLintErrors(
  file: RobotsFile,
  disabled: readonly LintCode[] = [],
): TestResult {
  const errors = lintFile(file, without(disabled, LINE_RULES)).filter(
    ({ severity }) => severity === "error",
  );
  const apart = disabled.some((code) => LINE_RULES.some((rule) => rule.code === code))
    ? `, apart from ${listSome(disabled, 3)}`
    : "";
  return resultOf("Lint finds no errors", `require.no_lint_errors${apart}`, errors);
}
