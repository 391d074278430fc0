import { describe, expect, test } from "vitest";
import { audit, formatAuditReport, InputError } from "../../src/entries/audit.js";
import { auditBlocks } from "../../src/report/audit.js";
import { printHtml } from "../../src/report/formats/html.js";
import { printMarkdown } from "../../src/report/formats/markdown.js";
import { expectBadInput, project, unwrapped } from "../support/cli.js";
import { answer, serve } from "../support/server.js";
import { html, OPEN, TDMREP, urlset, website } from "./support.js";

test("a clean site passes, and a warning fails only under --strict", async () => {
  const site = await website();
  const { run } = project();
  expect(await run(`audit ${site.url}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("No problems found."),
    stderr: "",
  });
  site.routes["/"] = html('<script src="/private/app.js"></script>');
  expect((await run(`audit ${site.url}`)).code).toBe(0);
  expect((await run(`audit ${site.url} --strict`)).code).toBe(1);
});

test("JSON lists every blocked URL, and the other formats fold them and show drift", async () => {
  const urls = Array.from({ length: 30 }, (_, at) => `@/private/${at}`);
  const site = await website({ "/sitemap.xml": urlset(urls) });
  const { run, json } = project({ "robots.txt": `Sitemap: ${site.url}/sitemap.xml` });
  expect((await json(`audit ${site.url} --sample 0`)).findings).toHaveLength(30);
  for (const format of ["text", "markdown", "html"]) {
    const { code, stdout } = await run(
      `audit ${site.url} --sample 0 --expect robots.txt -f ${format}`,
    );
    expect(code).toBe(1);
    expect(stdout.match(/sitemap-url-blocked/g)).toHaveLength(1);
    expect(stdout).toMatch(/expected\W.*allowed.*live\W.*denied.*30 URLs/is);
  }
});

test("the worst and widest finding comes first, and every URL can be listed", async () => {
  const under = (folder, total) => Array.from({ length: total }, (_, at) => `@/${folder}/${at}`);
  const site = await website({
    "/robots.txt": `${OPEN}Disallow: /wide/\nDisallow: /*.xml\n`,
    "/sitemap.xml": urlset(under("private", 2), under("wide", 12)),
  });
  const report = await audit(site.url, { sample: 0 });
  const text = formatAuditReport(report);
  expect(text.match(/^(?:error|warning) .*/gm)).toEqual([
    "error A sitemap lists a disallowed URL (12 URLs)",
    "error A sitemap lists a disallowed URL (2 URLs)",
    "warning The sitemap itself is disallowed",
  ]);
  expect(text).toContain(`found in ${site.url}/sitemap.xml`);
  expect(unwrapped(text)).toMatch(/… and 9 more.*did not probe.*--all lists/);
  for (const whole of [
    formatAuditReport(report, { all: true }),
    printMarkdown(auditBlocks(report)),
    printHtml(auditBlocks(report)),
  ])
    expect(new Set(whole.match(/\/wide\/\d+/g)).size).toBe(12);
});

test.each([
  { sample: -1 },
  { timeoutMs: Number.NaN },
  { headers: { a: "s3cret\n" } },
  { bots: ["nobody"] },
])("the library refuses %j as the command does", async (options) => {
  const site = await website();
  const error = await audit(site.url, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(
    typeof Object.values(options)[0] === "number" ? RangeError : InputError,
  );
  expect([error.message.includes("s3cret"), site.requests]).toEqual([false, []]);
});

test.each(["text", "json", "markdown", "html"])(
  "a site's text stays text in %s",
  async (format) => {
    const hostile = "\u001b[2J&lt;script&gt;\n::error::x ##[error]`|";
    const site = await website({
      "/sitemap.xml": urlset("@/", hostile),
      "/": html(`<meta name="robots" content="noindex, ${hostile}">`),
    });
    const { stdout } = await project().run(`audit ${site.url} -f ${format}`);
    expect(stdout).toContain("[2J");
    expect(stdout).not.toContain("\u001b");
    expect(stdout).not.toMatch(/^\s*::/m);
    if (format !== "html") expect(stdout).not.toContain("##[");
    if (format === "html") expect(stdout).not.toContain("<script");
    if (format === "markdown") expect(stdout.replace(/``.*?``/g, "")).not.toContain("<script");
  },
);

test("--header opens a protected site, and -p and the URL name pages", async () => {
  const site = await website({ "/a": html(), "/b": html() });
  const { code, stdout, stderr } = await project().run([
    ...`audit ${site.url}/a -p b --sample 0 -f json --header`.split(" "),
    "Authorization: Bearer s3cret",
  ]);
  expect(code).toBe(0);
  expect(stdout + stderr).not.toContain("s3cret");
  expect(site.paths().sort()).toEqual([TDMREP, "/a", "/b", "/robots.txt", "/sitemap.xml"]);
  for (const { headers } of site.requests) expect(headers.authorization).toBe("Bearer s3cret");
});

test.each([
  [["example.com"], /Write it like https:\/\/example.com/],
  [["robots.txt"], /not a site's URL/],
  [["http://me:s3cret@127.0.0.1:1"], /--header/],
  [["URL", "--header", "Bearer s3cret"], /--header number 1/],
  [["URL", "--header", "A: s3cret\nB: c"], /--header number 1/],
  [["URL", "--header", "Authorization:", "Bearer", "s3cret"], /too many arguments/],
  [["URL", "--allow-host", "*.example.com"], /not one host/],
  [["dist/"], /For a build folder, add --url/],
  [["URL", "--url", "https://example.com"], /goes with a build folder/],
  [["URL", "-b", "Gooblebot"], /Did you mean "Googlebot"/],
  [["URL", "-c", "robots"], /Unknown category/],
  [["URL", "--sample", "-1"], /whole number/],
  [["URL", "--expect", "absent.txt"], /no such file/],
  [["URL", "--expect", "robots.txt", "-o", "robots.txt"], /this command's input/],
])("%j is refused before any request", async (args, message) => {
  const site = await website();
  const result = await project({ "robots.txt": OPEN }).run([
    "audit",
    ...args.map((arg) => arg.replace("URL", site.url)),
  ]);
  expectBadInput(result, message);
  expect(result.stderr).not.toContain("s3cret");
  expect(site.requests).toEqual([]);
});

describe("a proxy", () => {
  test.each(["audit", "check", "lint"])(
    "carries %s, unless NO_PROXY says not to",
    async (command) => {
      const site = await website();
      const proxy = await serve(answer(404));
      const { run } = project();
      await run(`${command} ${site.url}`, { env: { HTTP_PROXY: proxy.url } });
      expect(proxy.requests[0].url).toBe(`${site.url}/robots.txt`);
      expect(site.requests).toEqual([]);

      proxy.requests.length = 0;
      await run(`${command} ${site.url}`, {
        env: { http_proxy: proxy.url, NO_PROXY: "127.0.0.1" },
      });
      expect(site.paths()).toContain("/robots.txt");
      expect(proxy.requests).toEqual([]);
    },
  );

  test("keeps several X-Robots-Tag headers apart", async () => {
    const site = await website();
    const proxy = await serve(
      answer(200, "", { "x-robots-tag": ["otherbot: nofollow", "noindex"] }),
    );
    const env = { HTTP_PROXY: new URL(proxy.url).host };
    const { stdout } = await project().run(`audit ${site.url}`, { env });
    expect(unwrapped(stdout)).toContain("X-Robots-Tag: noindex keeps the home page out");
  });

  test("that is no URL is refused without being shown", async () => {
    const site = await website();
    const result = await project().run(`check ${site.url}`, {
      env: { HTTP_PROXY: "http://me:s3cret@" },
    });
    expectBadInput(result, /HTTP_PROXY is not a proxy's URL/);
    expect(result.stderr).not.toContain("s3cret");
  });
});
