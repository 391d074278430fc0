// Commands that share an idea give one answer.
import { expect, test } from "vitest";
import { audit } from "../src/entries/audit.js";
import { createClient } from "../src/entries/client.js";
import { parseUrlList } from "../src/jobs/lists/url-rows.js";
import { LOCAL } from "./client/support.js";
import { logLine } from "./logs/support.js";
import { project } from "./support/cli.js";
import { answer, serve } from "./support/server.js";

const HOSTS = ["site.test", "SITE.test:443", "site.test:8443", "site.test:9000", "other.test"];

test.each([
  ["site.test:8443", 1],
  ["Site.test", 4],
  ["site.test:443", 4],
])("--host %s selects %i of a list's rows and of a log's lines", async (host, selected) => {
  const { json } = project({
    "old.txt": "",
    "new.txt": "User-agent: *\nDisallow: /",
    "list.txt": HOSTS.map((each, at) => `https://${each}/${at}\n`).join(""),
    "a.log": HOSTS.map((each, at) => logLine("Googlebot", `/${at}`, { before: `${each} ` })).join(
      "",
    ),
  });
  const { impact, logImpact } = await json(
    `diff old.txt new.txt --urls list.txt --logs a.log --host ${host}`,
  );
  expect([impact.judged, logImpact.judged]).toEqual([selected, selected]);
});

test.each([
  [7, 1],
  [11, 0],
])(
  "a sitemap behind %i redirects gives the audit and the client %i URL",
  async (redirects, urls) => {
    const site = await serve((request, response) => {
      const hop = Number(/^\/map-(\d+)/.exec(request.url)?.[1]);
      const respond =
        request.url === "/robots.txt"
          ? answer(200, `User-agent: *\nDisallow:\nSitemap: ${site.url}/map-0`)
          : hop < redirects
            ? answer(301, "", { location: `/map-${hop + 1}` })
            : answer(200, `${site.url}/page\n`);
      respond(request, response);
    });
    const found = [];
    for await (const url of createClient({ agent: "Bot", ...LOCAL }).sitemapUrls(site.url))
      found.push(url);
    const { checked } = await audit(site.url, { sample: 0 });
    expect([found.length, checked.sitemapUrls]).toEqual([urls, urls]);
  },
);

test.each([
  ["www.site.test/a", ["/a"]],
  ["account/x", ["/account/x"]],
  ["Landingpage", []],
])("the tester and --urls read %j alike", async (row, paths) => {
  const { stdout } = await project({ "r.txt": "", "u.txt": row }).run(
    "check r.txt -b GPTBot --urls u.txt -f json",
  );
  const fromCommand = stdout === "" ? [] : JSON.parse(stdout).results;
  for (const urls of [fromCommand, parseUrlList(row).urls])
    expect(urls.map(({ path }) => path)).toEqual(paths);
});
