// Logs made after real kinds of site. A trap is named, and no command ever closes a page.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { LOG_FORMATS } from "../../src/report/logs/index.js";
import { project, ROOT, unwrapped } from "../support/cli.js";
import { isInstalled } from "../support/programs.js";
import { hasSharedData } from "../support/shared-data.js";
import { serveRules } from "../support/web-servers.js";
import { agentOf, analyse, BROWSER, logLine } from "./support.js";

const robots = "User-agent: *\nDisallow: /admin/\n";
const GOOGLE = "https://www.google.de/";

const times = (length, make) => Array.from({ length }, (_, n) => make(n));
const crawl = (urls, bot = "GPTBot", details = {}) => urls.map((url) => logLine(bot, url, details));
const visits = (urls, referer = GOOGLE) => urls.map((url) => logLine(null, url, { referer }));
const trapsIn = async (lines, options) => (await analyse(lines, { robots, ...options })).traps;
const textOf = (report) => unwrapped(LOG_FORMATS.text(report, {}));

/** Every combination of the parameters, where each may also be left out. */
function combinations(path, parameters) {
  const queries = Object.entries(parameters).reduce(
    (all, [name, values]) =>
      all.flatMap((query) => [query, ...values.map((value) => [...query, `${name}=${value}`])]),
    [[]],
  );
  return queries.map((query) => (query.length > 0 ? `${path}?${query.join("&")}` : path));
}

const TAGS = times(57, (n) => `/recipes?tags=t${n % 7}%2Cu${n}`);
const WORDS = ["a", "b", "c"];
const ARTICLES = times(40, (n) => `/index.php?title=Article_${n}`);

/** Each site's URLs, and the parameters that may be closed. */
const SITES = {
  "a shop with filters, paging and languages": [
    combinations("/schuhe", { sprache: ["de", "fr"], farbe: WORDS, marke: WORDS, seite: [2, 3] }),
    ["farbe", "marke"],
  ],
  "a shop whose categories are a parameter": [
    combinations("/shop", { category: WORDS, sort: WORDS, color: WORDS, blatt: [2, 3] }),
    ["color", "sort"],
  ],
  "a shop whose products are only linked with a colour": [
    [...times(90, (n) => `/shop?color=${n}`), ...times(12, (n) => `/product/${n}?color=red`)],
    [],
  ],
  WooCommerce: [
    [
      ...times(60, (n) => `/shop/?filter_color=c${n % 8},c${n}&query_type_color=or`),
      ...times(40, (n) => `/shop/?add-to-cart=${n}`),
      ...times(40, (n) => `/?product=item-${n}`),
    ],
    ["add-to-cart", "filter_color"],
  ],
  "Drupal's facets": [
    [
      "/find?page=1",
      ...times(80, (n) => `/find?f%5B0%5D=type:${n % 9}&f[1]=year:${n}${n % 2 ? "&page=1" : ""}`),
    ],
    ["f[0]"],
  ],
  "WordPress with plain links": [
    [
      ...times(40, (n) => `/?p=${n}`),
      ...times(90, (n) => `/?p=${n % 40}&replytocom=${n}`),
      ...times(30, (n) => `/?paged=${n}`),
      ...times(30, (n) => `/?s=word${n}`),
      ...times(30, (n) => `/wp-includes/js/a.js?ver=6.${n}`),
    ],
    ["replytocom"],
  ],
  MediaWiki: [
    [
      ...ARTICLES,
      ...ARTICLES.map((url) => `${url}&action=history`),
      ...times(200, (n) => `${ARTICLES[n % 40]}${n % 2 ? "&diff=prev" : ""}&oldid=${n}`),
      ...times(40, (n) => `/load.php?lang=en&modules=site%7Cm${n}&skin=vector`),
    ],
    ["oldid"],
  ],
  "a forum whose links all carry a session and an order": [
    times(120, (n) => `/viewtopic.php?f=${n % 4}&t=${n % 40}&sort=date&sid=a${n}`),
    [],
  ],
  "a blog whose further pages are only linked with an order": [
    times(30, (n) => `/blog?page=${n % 10}&sort=${WORDS[n % 3]}`),
    [],
  ],
  Joomla: [
    times(90, (n) => `/index.php?option=com_${WORDS[n % 3]}&view=article&id=${n}&Itemid=${n % 4}`),
    [],
  ],
  "an endless calendar": [
    times(90, (n) => `/events?tribe-bar-date=${2020 + n}-01-01`),
    ["tribe-bar-date"],
  ],
  "a calendar by month and year": [
    times(120, (n) => `/calendar?month=${(n % 12) + 1}&year=${2025 + Math.floor(n / 12)}`),
    ["year"],
  ],
  "a daily archive": [times(28, (n) => `/comic?date=2024-02-${n + 1}`), []],
  "a book": [times(90, (n) => `/read?book=${WORDS[n % 3]}&chapter=${n}`), []],
  "a list of resorts": [times(40, (n) => `/hotel?resort=r${n}`), []],
  "a directory of places": [times(40, (n) => `/show?place=Town${n},_Texas`), []],
  "resized images": [times(60, (n) => `/_next/image?url=%2F${n}.jpg&w=640&size=2`), []],
  "images with a size": [times(60, (n) => `/img/${n % 3}.jpg?size=${n}`), []],
  "bundled scripts": [times(40, (n) => `/min/?f=jquery.js,page${n}.js`), []],
  "one name for a filter and for a page": [
    [
      ...combinations("/shop", { art: WORDS, form: WORDS, stoff: WORDS }),
      ...times(10, (n) => `/guide?art=g${n}`),
    ],
    ["form", "stoff"],
  ],
};

test.each(Object.entries(SITES))("%s", async (_, [urls, closable]) => {
  const traps = await trapsIn(crawl(urls));
  expect(traps.length).toBeGreaterThan(0);
  const closed = traps.filter(({ command }) => command !== null);
  expect(closed.map(({ parameter }) => parameter).sort()).toEqual(closable);
});

describe("a trap", () => {
  test("has its numbers, its bots and its command, and none of its values", async () => {
    const log = [
      ...crawl(TAGS),
      ...crawl(TAGS.slice(0, 20), "OddSpider"),
      ...crawl(times(23, (n) => `/recipes/${n}`)),
      ...crawl(TAGS, null, { agent: "curl/8.0" }),
    ];
    const report = await analyse(log, { robots });
    expect(report.traps).toMatchObject([
      {
        ...{ parameter: "tags", requests: 77, share: 0.77, urls: 57, paths: 1 },
        ...{ bots: ["GPTBot", "OddSpider"], searchVisits: 0, isEstimate: false },
      },
    ]);
    expect(textOf(report)).toMatch(/--parameter tags.*-b GPTBot/);
    expect(JSON.stringify(report)).not.toContain("u56");
  });

  test("is one finding with the parameters that always come with it", async () => {
    const urls = times(40, (n) => `/shop?dir=${n % 2}&color=${n % 5}&size=${n}`);
    expect(await trapsIn(crawl(urls))).toMatchObject([
      { parameter: "color", alongWith: ["size", "dir"] },
    ]);
  });

  test("is no news where the file closes it, but for the position that it misses", async () => {
    const log = crawl([...TAGS, ...TAGS.slice(0, 30).map((url) => url.replace("?", "?a&"))]);
    const half = `${robots}Disallow: /*?tags=\n`;
    expect(await trapsIn(log, { robots: half })).toMatchObject([{ requests: 30 }]);
    expect(await trapsIn(log, { robots: `${half}Disallow: /*&tags=\n` })).toEqual([]);
  });

  test.each([
    ["search-visits", visits(["/other?a=1&tags=x"])],
    [
      "search-visits",
      visits(["/?tags=x"], "android-app://com.google.android.googlequicksearchbox/"),
    ],
    [null, visits([TAGS[0]], "https://mail.google.com/")],
    [null, visits([TAGS[0]], "https://google.com.example.org/")],
    [null, visits(["/recipes?hashtags=x"])],
    ["page-resource", visits(["/cloud.png?tags=x"], "-")],
    ["page-resource", crawl(["/api?tags=x"], "Googlebot", { referer: "https://example.com/" })],
  ])("has the obstacle %s after %j", async (noCommandBecause, more) => {
    const [trap] = await trapsIn([...crawl(TAGS), ...more], { bots: ["GPTBot"] });
    expect([trap.noCommandBecause, trap.command === null]).toEqual([
      noCommandBecause,
      noCommandBecause !== null,
    ]);
  });

  test("gets no command that would undo an Allow for it", async () => {
    const options = { robots: "User-agent: *\nDisallow: /*?\nAllow: /*?*tags=\n" };
    expect(await trapsIn(crawl(TAGS), options)).toMatchObject([{ command: null }]);
  });

  test("has no count of visits where the log has no Referer", async () => {
    const log = crawl(TAGS).map((line) => line.replace(' "-"', ""));
    const logFormat = '%h %l %u %t "%r" %>s %b "%{User-Agent}i"';
    expect(await trapsIn(log, { logFormat })).toMatchObject([{ searchVisits: null }]);
  });

  test("is found among more URLs and names than are kept", async () => {
    const urls = times(60_000, (n) => `/shop/${n % 3000}?sort=${n}&p${n}=1`);
    const [trap, ...others] = await trapsIn(crawl(urls));
    expect([trap.requests, trap.isEstimate, others]).toEqual([60_000, true, []]);
    expect(Math.abs(trap.urls / 60_000 - 1)).toBeLessThan(0.05);
    expect(Math.abs(trap.paths / 3000 - 1)).toBeLessThan(0.15);
  });

  test("is told apart where browsers' User-Agents walk it, which campaigns are not", async () => {
    const campaign = times(99, (n) => `/?gclid=${n}`);
    const report = await analyse(visits([...TAGS, ...campaign], "-"), { robots });
    expect(report).toMatchObject({ traps: [], browserTraps: [{ parameter: "tags", urls: 57 }] });
    expect(textOf(report)).toContain("robots.txt will not stop them");
  });
});

test.skipIf(!hasSharedData)("a real blog's feeds, pages and listings get no command", async () => {
  const log = gunzipSync(readFileSync(`${ROOT}../shared/data/access.log.gz`)).toString();
  expect(await analyse(log)).toMatchObject({ traps: [], browserTraps: [] });
});

test("an edit shows the requests that it saves, and the visits and pages that it costs", async () => {
  const { json } = project({
    "robots.txt": robots,
    "a.log": [...crawl([...TAGS, "/"]), ...visits([TAGS[0], TAGS[1], "/"])].join(""),
    "pages.csv": "URL,Clicks\n/recipes?tags=vegan,40\n/recipes,900\n",
  });
  const impactFor = async (bot) =>
    (
      await json(
        `block robots.txt -b ${bot} --parameter tags --logs a.log --urls pages.csv --dry-run`,
      )
    ).files[0];
  expect(await impactFor("*")).toMatchObject({
    impact: { changed: 1, weight: 40 },
    logImpact: { saved: { requests: 57, bytes: 5700 }, searchVisitsLost: 2 },
  });
  expect((await impactFor("GPTBot")).logImpact.searchVisitsLost).toBe(0);
});

test.skipIf(!isInstalled("nginx", "-v"))(
  "the printed commands lead from a log to a server that refuses the trap and serves the page",
  async () => {
    const place = project({ "robots.txt": robots, "a.log": crawl(TAGS).join("") });
    const logs = () => place.json("logs a.log --robots robots.txt");
    expect((await place.runPrinted((await logs()).traps[0].command)).code).toBe(0);

    const { traps, robots: judged } = await logs();
    expect(traps).toEqual([]);
    const enforced = await place.runPrinted(`${judged.disobeying[0].command} -o rules0 -f json`);
    const { ask } = await serveRules("nginx", [JSON.parse(enforced.stdout)], place);
    const answers = await ask([
      ...[TAGS[0], "/recipes?page=2&tags=a", "/recipes", "/recipes?page=2"].map((target) => ({
        target,
        header: agentOf("GPTBot"),
      })),
      { target: TAGS[0], header: BROWSER },
    ]);
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 200, 200, 200]);
  },
);
