import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { countIn } from "../../src/jobs/lists/columns.js";
import { readUrlList } from "../../src/jobs/lists/url-list.js";
import { parseUrlList } from "../../src/jobs/lists/url-rows.js";
import { verdictsOn } from "../../src/ui/analysis/verdicts.js";
import { holds } from "../support/property.js";

const PDF = "https://example.com/a.pdf";

const zipOf = (files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  );

async function readFile(content, chunkSize = 65_536, choice = {}) {
  const bytes = Buffer.from(content);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const all = [];
  for await (const { urls } of readUrlList("u.csv", { readFile: chunks }, choice))
    all.push(...urls);
  return all;
}

const EXPORTS = [
  ["a row alone", `${PDF},9000,9%`, 1],
  ["a row with tabs", `${PDF}\t9000`, 1],
  ["a quoted row", `"${PDF}","9000"`, 1],
  ["a row with semicolons", `${PDF};9000;9,5%`, 1],
  ["a row with its URL last", `9000,${PDF}`, 1],
  [
    "dates in a heading",
    `Page,12/1/26 - 12/28/26 Clicks,11/3/26 - 11/30/26 Clicks\n${PDF},9000,1`,
    9000,
  ],
  ["a rate before the count", `Page,Clicks/day,Clicks (1/Dec)\n${PDF},3,9000`, 9000],
  ["a cell of two lines", `URL,Note,Clicks\n${PDF},"see, too:\nhttps://example.com/b",9000`, 9000],
  ["a heading", `\ufeffTop pages,Clicks,CTR\r\n${PDF},9000,9%\r\n`, 9000],
  ["one column", `My pages of March\n\nAddress\n${PDF}\n`, 1],
  ["German", `Die häufigsten Seiten;Klicks;CTR\n${PDF};9.000;9,5 %`, 9000],
  ["French", `Pages les plus populaires,Clics,CTR\n${PDF},"9\u202f000","9,5 %"`, 9000],
  ["Japanese", `上位のページ,クリック数\n${PDF},9000`, 9000],
  [
    "Bing in Japanese",
    `ページ,インプレッション数,クリック,CTR,順位\n${PDF},100000,9000,9%,3.2`,
    9000,
  ],
  ["a spreadsheet's error first", `Topic,URL,Clicks\n#N/A,${PDF},9000`, 9000],
  ["a rank first", `Rank,URL,Clicks\n#1,${PDF},9000\n# 2,/left-out,1`, 9000],
  ["characters of no width", `\u200bURL,Clicks\n\u200b${PDF}\u200b,9000\n\u200b`, 9000],
  ["a heading in one word", `Landingpage\n\u200b${PDF}\u2060`, 1],
  ["two periods", `Page,Last 7 days Clicks,Previous 7 days Clicks\n${PDF},9000,1`, 9000],
  ["row numbers", `#,Clicks,URL\n1,9000,${PDF}`, 9000],
  ["Excel's hint and a title", `sep=;\nReport, March;;\n;;\nA;URL;Clicks\nx;${PDF};9000`, 9000],
  ["a total and a repeated heading", `URL,Clicks\n${PDF},9000\nURL,Clicks\nTotal,9000`, 9000],
  ["years as headings", `Page,2025,2026\n${PDF},1,2`, 1],
  [
    "Screaming Frog",
    `"Internal - All"\n"Address","Title 1","Canonical Link Element 1","Clicks"\n"${PDF}","Two\n/lines, ""quoted""","https://example.com/b","9000"\n`,
    9000,
  ],
  [
    "analytics",
    "# ---\n# Pages\n\nPage path,Hostname,Views per user,Views\n,,2,9001,Grand total\n(not set),,1,1\n/a.pdf,example.com,2,9000\n",
    9000,
  ],
];

test.each(EXPORTS)("reads %s alike from a file and from pasted text", async (_, text, weight) => {
  const urls = [{ typed: PDF, path: "/a.pdf", host: "example.com", weight }];
  expect(parseUrlList(text)).toMatchObject({ urls, problems: [] });
  expect(await readFile(text)).toEqual(urls);
  expect(await readFile(text, 3)).toEqual(urls);
});

test.each([
  [["/a,b"]],
  [["/min/a.js,b.js"]],
  [["/p?ids=1,2,3"]],
  [["/min?f=/a.js,/b.js"]],
  [["/r?u=a,https://b"]],
  [["/a", "/r?u=a;https://b.example/c,www.c.example/d"]],
  [["/a,1", "/b", "/c,2"]],
  [["/news/0,1518,1,00.html", "/news/0,1518,2,00.html"]],
  [["/a.jsp;jsessionid=1", "/maps/@52.5,13.4,12z", "/my report 2024", "/w_10,h_10/a.png"]],
])("a plain list keeps its commas: %j", async (paths) => {
  expect((await readFile(paths.join("\n"))).map(({ path }) => path)).toEqual(paths);
});

test.each([
  [`${PDF},9000`, /u.csv:1: .* may be one URL, or a URL and other columns/],
  [`/b\n${PDF},9000`, /u.csv:2: .* may be one URL/],
  [`${PDF} 9000 9%`, /may be one URL/],
  [`${PDF},Annual report`, /may be one URL/],
  ["/a,10\n/b,20", /may be one URL/],
  ["https://example.com/a,b.pdf,9000,9%", /may be one URL/],
  ["URL,Clicks\n/b,1\n/a,b.pdf,9000", /u.csv:3: This row has 3 columns, where the table has 2/],
  ["Source,Destination\n/a,/b", /Several columns.*1 "Source" and 2 "Destination".*--url-column/],
  ['URL,Title\n/a,"open\n/b,x\n/c,"y"', /u.csv:2: A quote on this line is never closed/],
  ["URL,Clicks\n/a,1\nN/A,2", /u.csv:3: "N\/A" is not a URL/],
  ["URL,Title\nN/A,One\n/a,Two", /u.csv:2: "N\/A" is not a URL/],
  ["/a\nn/a", /u.csv:2: "n\/a" is not a URL/],
  ["/a\n12/28/26", /u.csv:2: .* is not a URL/],
  ...[" ", ",", ", ", ";", "|", "\u00a0"].flatMap((between) =>
    ["/a", PDF, `${PDF}?b=1`, "example.com/a"].map((url) => [
      `/first\n${[url, url, url].join(between)}`,
      /u.csv:2: .*several/,
    ]),
  ),
  ["URL,Clicks\n/a /b /c,1", /u.csv:2: .*several URLs/],
  ["URL\tTitle\n/a\tOne\n/b\t/c\t/d", /u.csv:3: This row has 3 columns/],
  ['Title\tURL\tSize\nOne\t/a\t1\n"Best\t/b\t55"', /u.csv:3: .*stray quote/],
  [Buffer.from("d0cf11e0a1b11ae1", "hex"), /is a workbook/],
  [zipOf({ "[Content_Types].xml": "<a/>", "xl/embeddings/a.csv": "/a" }), /is a workbook/],
  ['URL,Title\n/a,"open\n/b,x', /u.csv:2: A quote on this line is never closed/],
  ["URL,Clicks\n/a,many", /u.csv:2: "many" is no number of clicks/],
  ["URL,Clicks\nhtps://example.com/a,1\n/b,2", /u.csv:2: .* is not a valid http/],
  ["about\n/b", /u.csv:1: "about" is not a URL or a path/],
  ["example.com/a\nMy pages\n/b", /u.csv:2: .* is not a URL or a path/],
  ["http:/host/a", /not a valid http\(s\) URL/],
  ["Top queries,Clicks\nshoes,10", /u.csv:1: No column .*"Top queries".*--url-column/],
  ["Top queries,Clicks\nexample.com,10", /No column .*--url-column/],
  ["URL,Clicks\n/a,1\n#N/A,9000", /u.csv:3: "#N\/A" is not a URL/],
  ["URL,Clicks\n/a,1\nURL,Clicks\n/a,2", /u.csv:4: .*several tables.*--weight-column/],
  ["URL,Views\n/a,1\n\n# October\nURL,Views\n/b,2", /u.csv:6: .*several tables/],
  ["PK\u0003\u0004…", /ZIP/],
  [zipOf({ "xl/workbook.xml": "<a/>" }), /workbook/],
  [zipOf({ "a.csv": "/a", "b.csv": "/b" }), /several lists, "a.csv" and "b.csv"/],
  [zipOf({ "a.csv": "/a\n".repeat(9999) }).subarray(0, 60), /damaged/],
  ["<sitemapindex><sitemap><loc>https://a.example/s</loc></sitemap></sitemapindex>", /an index/],
  [`<urlset><url><loc>${PDF}</loc></url>`, /breaks off/],
  [gzipSync(`${PDF}\n`.repeat(99)).subarray(0, 40), /gzip data is damaged/],
  [`/${"a".repeat(3_000_000)}`, /u.csv:1: This line is over 1 MiB/],
])("names the cause of bad list %#", async (content, message) => {
  await expect(readFile(content)).rejects.toThrow(message);
});

test.each([
  ["From,To,Hits\n/a,/b,7", { urlColumn: " to", weightColumn: "HITS" }, [["/b", 7]]],
  ["From,To,Hits\n/a,/b,7", { urlColumn: "1", weightColumn: "3" }, [["/a", 7]]],
  ["Page,2026,1\n/a,5,6", { weightColumn: "1" }, [["/a", 6]]],
  [
    "/a,10\n/b,20",
    { weightColumn: "2" },
    [
      ["/a", 10],
      ["/b", 20],
    ],
  ],
  ["/a,10", { urlColumn: "1" }, [["/a", 1]]],
  ["Ziel\n/a,10", { urlColumn: "Ziel" }, [["/a,10", 1]]],
  ["URL,Clicks\n/a,many", { weightColumn: "none" }, [["/a", 1]]],
  [
    "URL,Clicks\n/a,1\nURL,Clicks\n/b,2",
    {},
    [
      ["/a", 1],
      ["/b", 2],
    ],
  ],
  [
    "URL,Views\n/a,1\nURL,Views\n/a,2\n/b,3",
    { weightColumn: "Views" },
    [
      ["/a", 1],
      ["/a", 0],
      ["/b", 0],
    ],
  ],
])("the columns of %j by %j", async (text, choice, rows) => {
  const urls = await readFile(text, 5, choice);
  expect(urls.map(({ path, weight }) => [path, weight])).toEqual(rows);
});

test.each([
  ["URL,Clicks\n/a,1", { urlColumn: "Page" }, /no column "Page".*1 "URL" and 2 "Clicks"/],
  ["URL,Clicks\n/a,1", { weightColumn: "0" }, /no column "0".*--weight-column/],
  ["URL,Clicks\n/a,1", { urlColumn: "Clicks" }, /"1" is not a URL/],
  ["/a\n/b", { weightColumn: "Clicks" }, /no column "Clicks"/],
  ["<urlset/>", { urlColumn: "1" }, /no columns/],
])("a column that %j lacks is refused: %j", async (text, choice, message) => {
  await expect(readFile(text, 99, choice)).rejects.toThrow(message);
});

test("reads the pages of Search Console's archive, in any language", async () => {
  const archive = zipOf({
    "Suchanfragen.csv": "Häufigste Suchanfragen,Klicks\nexample.com,70\nschuhe,5",
    "Filter.csv": "Filter,Wert\nSuchtyp,Web\nSeite,https://example.com/",
    "Seiten.csv": `Die häufigsten Seiten,Klicks\n${PDF},9000`,
    "Länder.csv": "Land,Klicks\nÖsterreich,9000",
  });
  expect(await readFile(archive, 7)).toMatchObject([{ typed: PDF, weight: 9000 }]);
});

test.each([
  [`${PDF}\t9,000\t100,000\t9%\t3.2`, "2"],
  [`Síður,Smellir,Birtingar,SH,Staða\n${PDF},9000,100000,9%,3.2`, "Smellir"],
  [`Síða,Birtingar,Smellir,SH,Staða\n${PDF},100000,9000,9%,3`, "3"],
])("asks which count of %j is the clicks, and still reads the URL", async (text, weightColumn) => {
  expect(parseUrlList(text)).toMatchObject({
    urls: [{ typed: PDF }],
    problems: [{ about: "weight-column" }],
  });
  const archive = zipOf({ "Síur.csv": "Sía,Gildi\nSíða,https://example.com/", "Síður.csv": text });
  for (const content of [text, archive]) {
    await expect(readFile(content)).rejects.toThrow(/--weight-column/);
    expect(await readFile(content, 99, { weightColumn })).toMatchObject([{ weight: 9000 }]);
  }
});

test.each([
  ["Top queries,Clicks,Impressions,CTR,Position\nshoes,10,100,10%,3", "no-urls"],
  ["Top queries,Clicks\nshoes,10\nhttps://example.com/,2\nboots,1", "no-urls"],
  ["Source,Destination\n/a,/b", "url-column"],
  ["URL,Clicks\n/a,many", "weight-column"],
  ["URL,Clicks\nN/A,1\n/a,1", "row"],
])("the problem of %j is about %s", (text, about) => {
  expect(parseUrlList(text).problems).toMatchObject([{ about }]);
});

test("whatever quotes the titles hold, each row is read or its line is reported", () => {
  const title = fc.constantFrom("Nails", '"Best of', 'TV 55"', '"A"', '"A" or B', '"', '""', "");
  const titles = fc.array(fc.tuple(title, title), { minLength: 1, maxLength: 6 });
  const layout = fc.tuple(fc.constantFrom("\t", ",", ";"), fc.integer({ min: 0, max: 2 }));
  const property = fc.property(titles, layout, (rows, [separator, urlAt]) => {
    const lines = [["Title", "Note"], ...rows].map((cells, at) =>
      cells.toSpliced(urlAt, 0, at === 0 ? "URL" : `/p${at + 1}`).join(separator),
    );
    const { urls, problems } = parseUrlList(lines.join("\n"));
    const seen = [...urls.map(({ path }) => path), ...problems.map(({ line }) => `/p${line}`)];
    expect(seen.sort()).toEqual(rows.map((_, at) => `/p${at + 2}`));
  });
  holds(property, 2000);
});

test("an archive is unpacked only up to a limit", async () => {
  const archive = zipSync({ "a.csv": new Uint8Array(65 * 2 ** 20) }, { level: 1 });
  await expect(readFile(archive)).rejects.toThrow(/over 64 MiB/);
}, 30_000);

test("reads a sitemap, packed or not", async () => {
  const xml = `\ufeff<?xml version="1.0"?><urlset><url><loc>${PDF}?a&amp;b</loc></url></urlset>`;
  for (const content of [xml, gzipSync(xml)])
    expect(await readFile(content)).toMatchObject([{ path: "/a.pdf?a&b", host: "example.com" }]);
});

test("pasted text may lack a scheme or a slash, and a bad row hides no other", () => {
  const { urls, problems } = parseUrlList(
    `Example.com/a\nftp://x/\naccount/x\nindex.php/a\nwww.shop.pl\n${PDF}\t9`,
  );
  expect(urls.map(({ host, path }) => [host, path])).toEqual([
    ["example.com", "/a"],
    [null, "/account/x"],
    ["www.shop.pl", "/"],
    ["example.com", "/a.pdf"],
  ]);
  expect(problems).toMatchObject([{ line: 2 }, { line: 4, message: /could be a URL or a path/ }]);
});

test("quotes make one URL of a line that may be several", () => {
  expect(parseUrlList('"/a,/b"\n"/c;/d"').urls.map(({ path }) => path)).toEqual(["/a,/b", "/c;/d"]);
});

test("the tester judges the URL of a pasted row", () => {
  const verdicts = verdictsOn(new RobotsFile("User-agent: *\nDisallow: /*.pdf$"), {
    urls: `${PDF},9000,9%`,
    category: "all",
    search: "bingbot",
    host: null,
    deniedFor: false,
    mostRows: 9,
    choice: null,
  });
  expect(verdicts).toMatchObject({ paths: ["/a.pdf"], columns: [{ cells: [{ allowed: false }] }] });
});

test("whatever columns stand beside a URL, it is read whole or refused", () => {
  const cell = fc.constantFrom("9000", "9%", "3.2", "1,234", "", "text/html", "A title", "x");
  const cells = fc.array(cell, { maxLength: 3 });
  const row = fc.tuple(cells, cells, fc.constantFrom(",", ";", "\t", ", "), fc.boolean());
  const property = fc.property(row, fc.constantFrom("", "/b\n", "URL\n"), (parts, above) => {
    const [left, right, separator, isQuoted] = parts;
    const line = [...left, PDF, ...right].map((each) => (isQuoted ? `"${each}"` : each));
    const { urls, problems } = parseUrlList(above + line.join(separator), { weightColumn: "none" });
    const paths = urls.map(({ path }) => path).filter((path) => path !== "/b");
    expect(paths).toEqual(problems.length > 0 ? [] : ["/a.pdf"]);
  });
  holds(property, 2000);
});

test.each([
  ...["1234", "1,234", "1.234", "1 234", "1’234", "1234.0", "1.234,00", "١٬٢٣٤"].map((n) => [
    n,
    1234,
  ]),
  ["12,34,567", 1_234_567],
  ["1.234.567", 1_234_567],
  ["1.2K", 1200],
  ["1,2E+06", 1_200_000],
  ["", 0],
  ["9%", undefined],
  ["-3", undefined],
])("the count %j is %j", (cell, amount) => expect(countIn(cell)).toBe(amount));

test("the heading of an export that has no rows is no path", () => {
  expect(parseUrlList("Top pages,Clicks,Impressions\n")).toMatchObject({ urls: [], problems: [] });
});
