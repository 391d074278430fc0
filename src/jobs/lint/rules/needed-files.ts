// Rules on a Disallow that blocks what the site itself needs: its assets, its icon or its sitemap.

import { isShutOut } from "../../../engine/analysis/index.js";
import { groupBy } from "../../../engine/core/collections.js";
import type { Rule } from "../../../engine/core/types.js";
import { crawlersWith, GOOGLEBOT } from "../../../engine/crawlers/catalogue.js";
import { namesOf } from "../../../engine/crawlers/crawler.js";
import { crawlerWords } from "../../../engine/crawlers/wording.js";
import { quote } from "../../../engine/diagnostics/wording.js";
import { webUrl } from "../../../web/http/web-url.js";
import { atKey, type LintRule } from "../rule.js";
import { isFullUrl } from "./fields.js";

/** Every stylesheet or script, wherever it lies. */
const EVERY_FILE = /^\/?\*\.(?:css|m?js)(?:\?\*?|\*|\$)?$/;
/** A folder at or near the root that holds what a site's pages load. */
const FOLDER =
  /^(?:\/\*?|\*\/)(?:(?:assets|static|build|dist)\/)?(?:css|styles|stylesheets|js|javascripts?)\/?\*?$/i;
/**
 * Where Astro, Next.js, Nuxt, SvelteKit, Expo, Fresh, Blazor, Adobe Experience Manager, Vite and
 * Webpacker put their output, at any depth. The pattern may go on to its scripts or stylesheets.
 */
const BUILD_FOLDER =
  /(?:^\*|\/\*?)(?:_astro|_next|_nuxt|_app\/immutable|_expo|_fresh|_frsh|_framework|etc\.clientlibs|_?build\/assets|packs\/(?:js|css))(?:\/(?:static|chunks|css|js))*\/?\**(?:\.(?:css|m?js)\$?)?$/;
/** Where WordPress keeps the theme's stylesheets and scripts. */
const THEME_FOLDER = /^\/wp-content(?:\/themes)?\/?\*?$/i;
/** These folders may hold what pages load, but just as often server code or downloads. */
const LIKELY_FOLDER =
  /^\/(?:_?assets|static|scripts|themes|_?build|dist|bundles|packs|page-data|wp-includes|wp-content\/plugins)\/?\*?$/i;
/** SvelteKit's folder has too common a name to count below the root. */
const SVELTEKIT_FOLDER = /^\/_app(?:\/\*?|\*)?$/;
const ASSET_FORMS = [
  EVERY_FILE,
  FOLDER,
  BUILD_FOLDER,
  SVELTEKIT_FOLDER,
  THEME_FOLDER,
  LIKELY_FOLDER,
];

const blockedAssets: LintRule = {
  code: "blocked-assets",
  *check(file, search) {
    const rules = file.rulesFor(GOOGLEBOT);
    const isSuspect = ({ type, pattern }: Rule): boolean =>
      type === "disallow" && ASSET_FORMS.some((form) => form.test(pattern));
    for (const { rule, path } of search.ruleExamples(rules, isSuspect)) {
      const { pattern, line } = rule;
      const example = /\*\.(?:css|m?js)/.test(pattern) ? path : assetIn(pattern);
      if (rules.explain(example).rule?.line !== line) continue;
      const certain = !LIKELY_FOLDER.test(pattern);
      const message =
        `This keeps Googlebot from files such as ${quote(example)}, and it needs a page's stylesheets and scripts ` +
        `to see it as visitors do. ${certain ? "Delete the line, or allow the files that pages load." : "If pages load any from here, allow them."}`;
      yield atKey(file.lines[line - 1]!, certain ? "warning" : "info", message);
    }
  },
};

/** An example file in a blocked folder. It lies where real ones do, so that an Allow for those covers it. */
function assetIn(pattern: string): string {
  if (THEME_FOLDER.test(pattern)) return "/wp-content/themes/site/style.css";
  const folder = pattern
    .replace(/\/\*\/(?=.)/g, "/en/")
    .replaceAll("*", "")
    .replace(/^\/?(.*?)\/?$/, "/$1/")
    .replace(/\/_(?:next|expo)\/$/, "$&static/")
    .replace(/\/_app\/$/, "$&immutable/");
  return `${folder}main.${/css|style/i.test(folder) ? "css" : "js"}`;
}

/** Where an icon is looked for if the home page names none. */
export const USUAL_ICON = "/favicon.ico";

const iconBlocked: LintRule = {
  code: "icon-blocked",
  *check(file) {
    if (!file.rulesFor(GOOGLEBOT).isAllowed("/")) return;
    for (const crawler of crawlersWith("majorImageEngine")) {
      const { rule } = file.rulesFor(crawler).explain(USUAL_ICON);
      if (rule?.type !== "disallow") continue;
      const namesIcon = /favicon|\.ico/.test(rule.pattern);
      const message =
        `This keeps ${crawler.name} from ${quote(USUAL_ICON)}. If that is the site's icon, ` +
        `search results show none. Add ${quote(`Allow: ${USUAL_ICON}$`)} to this group.`;
      yield {
        ...atKey(file.lines[rule.line - 1]!, namesIcon ? "warning" : "info", message),
        crawlers: [crawler.name],
      };
    }
  },
};

const sitemapBlocked: LintRule = {
  code: "sitemap-blocked",
  *check(file, search) {
    const sitemaps = file.lines
      .filter(({ key, value }) => key === "sitemap" && isFullUrl(value))
      .map(({ number, value }) => ({ line: number, url: new URL(value) }));
    // Another host's sitemap is governed by that host's file.
    const ownHost = webUrl(file.label)?.host;
    const own = sitemaps.filter(({ url }) => ownHost === undefined || url.host === ownHost);
    const isHostInDoubt = new Set(own.map(({ url }) => url.host)).size > 1;
    const denials = crawlersWith("majorEngine").flatMap((crawler) => {
      const rules = file.rulesFor(crawler);
      const denied = own.flatMap((sitemap) => {
        const { rule } = rules.explain(sitemap.url);
        return rule?.type === "disallow" ? { crawler, rule, sitemap } : [];
      });
      // A closed site is left to `site-closed`.
      return denied.length > 0 && isShutOut(search.reachOf(rules)) ? [] : denied;
    });
    for (const [line, alike] of groupBy(denials, ({ rule }) => rule.line)) {
      const crawlers = namesOf([...new Set(alike.map(({ crawler }) => crawler))]);
      const { host, pathname, search: query } = alike[0]!.sitemap.url;
      const message =
        `This keeps ${crawlerWords(crawlers)} from ${quote(pathname + query)}, a sitemap that the file itself names. ` +
        `${isHostInDoubt ? `If this is the file of ${host}, allow` : "Allow"} the sitemap.`;
      const lines = new Set(alike.map(({ sitemap }) => sitemap.line));
      yield {
        ...atKey(file.lines[line - 1]!, isHostInDoubt ? "info" : "warning", message),
        crawlers,
        related: [...lines].map((each) => ({ line: each, message: "This sitemap is disallowed." })),
      };
    }
  },
};

export const NEEDED_FILE_RULES: readonly LintRule[] = [blockedAssets, iconBlocked, sitemapBlocked];
