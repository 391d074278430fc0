import { describe, expect, test } from "vitest";
import { unwrapped } from "../support/cli.js";
import { startNginx } from "../support/nginx.js";
import { isInstalled } from "../support/programs.js";
import { answer } from "../support/server.js";
import { forAgent, html, NOINDEX, OPEN, redirect, summary, urlset, website } from "./support.js";

const BOT = "OAI-SearchBot";
const PROBE = { bots: [BOT, "PerplexityBot"], probe: true };
const RULES = "User-agent: *\nDisallow: /private/\n";
const text = (body) => answer(200, body, { "content-type": "text/plain" });
const USUAL = { "/": answer(200, html("", "Welcome")), "/robots.txt": text(RULES) };

test.each([
  ["/", answer(403), "error probe-refused"],
  ["/", answer(404), "error probe-refused"],
  ["/", answer(429), "error probe-refused"],
  ["/", (request) => request.socket.destroy(), "error probe-refused"],
  ["/", redirect("https://toll.example/"), "error probe-refused"],
  ["/", answer(403, "", { "cf-mitigated": "challenge" }), "error probe-challenged"],
  ["/", answer(202, "", { "x-amzn-waf-action": "challenge" }), "error probe-challenged"],
  ["/", answer(200, "<title>Just a moment...</title>"), "error probe-challenged"],
  ["/", answer(200, html("", "Please verify that you are human")), "error probe-challenged"],
  ["/", answer(200, html(NOINDEX)), "error probe-different"],
  ["/", redirect("/elsewhere"), "warning probe-different"],
  ["/", answer(200, "<title>Sorry</title>Go away"), "warning probe-different"],
  ["/", answer(200, "<title>Another title</title>Welcome"), "info probe-different"],
  ["/", text("No."), "warning probe-different"],
  ["/robots.txt", answer(403), "error probe-refused"],
  ["/robots.txt", answer(503), "error probe-refused"],
  ["/robots.txt", answer(200, html()), "error probe-refused"],
  ["/robots.txt", answer(404), "error probe-different"],
  ["/robots.txt", text("User-agent: *\nDisallow: /"), "error probe-different"],
  ["/robots.txt", text(`# Hello\n${RULES}`), "info probe-different"],
])("%s is answered otherwise for one crawler, case %#", async (path, special, finding) => {
  const site = await website({
    ...USUAL,
    [path]: forAgent(BOT, special, USUAL[path]),
    "/elsewhere": html(),
  });
  expect(await site.audit({ bots: [BOT] })).toMatchObject({
    findings: [],
    probe: null,
    notes: [expect.stringContaining("did not probe")],
  });
  const report = await site.audit(PROBE);
  expect(summary(report)).toEqual([`${finding} ${path}`]);
  expect(report.findings[0].bots).toEqual([BOT]);
});

test("only a few allowed pages are probed, and only as crawlers that fetch", async () => {
  const paths = ["/1", "/2", "/3", "/4", "/named"];
  const site = await website({
    "/sitemap.xml": urlset(paths.map((path) => `@${path}`)),
    ...Object.fromEntries(paths.map((path) => [path, html("", "All about the CAPTCHA")])),
  });
  const report = await site.audit({
    bots: [BOT, "Google-Extended"],
    probe: true,
    paths: ["/named", "/private/a"],
    headers: { "user-agent": "mine" },
  });
  const probes = site.requests.filter(({ headers }) => headers["user-agent"] !== "mine");
  expect(probes.map(({ url }) => url)).toEqual([
    "/robots.txt",
    "/named",
    "/",
    expect.stringMatching(/\d/),
    expect.stringMatching(/\d/),
  ]);
  for (const { headers } of probes) expect(headers["user-agent"]).toContain(BOT);
  expect(report.probe).toEqual({ bots: [BOT], leftOut: ["Google-Extended"], pages: 4 });
  expect(summary(report).join()).not.toContain("probe-");
});

test("a probe that is cut short by 429s says so", async () => {
  const site = await website({ "/": forAgent("robotspec", USUAL["/"], answer(429)) });
  const report = await site.audit({ probe: true });
  expect(report.complete).toBe(false);
  expect(summary(report)).toContain("warning probe-skipped /robots.txt");
});

describe.skipIf(!isInstalled("nginx", "-v"))(
  "nginx with TLS, HTTP/2, gzip and a block on one User-Agent",
  () => {
    const start = () =>
      startNginx(
        {
          "robots.txt": OPEN,
          "sitemap.xml": urlset("@/", "@/guide", "@/paper.pdf"),
          "index.html": html(),
          "guide/index.html": html(),
          "paper.pdf": "%PDF",
        },
        `if ($http_user_agent ~* "${BOT}") { return 403; }
       location = /paper.pdf {
         add_header X-Robots-Tag "otherbot: nofollow";
         add_header X-Robots-Tag "noindex";
       }`,
      );

    test("is audited, and the block shows only under --probe", async () => {
      const nginx = await start();
      expect(await nginx.protocol()).toBe("h2");
      const audit = async (more) =>
        JSON.parse((await nginx.run(`audit ${nginx.url} -f json ${more}`)).stdout);
      const always = [
        "error sitemap-noindex /paper.pdf",
        "warning sitemap-redirect /guide",
        "info page-rules /paper.pdf",
      ];
      expect(summary(await audit("-c ai-search"))).toEqual(always);
      expect(nginx.log()).toEqual(
        expect.arrayContaining(["/robots.txt 200 gzip", "/sitemap.xml 200 gzip", "/ 200 gzip"]),
      );

      const { findings } = await audit("-c ai-search --probe");
      const refused = findings.filter(({ code }) => code.startsWith("probe-"));
      expect(refused.map(({ code, bots }) => `${code} ${bots}`)).toEqual(
        Array(4).fill(`probe-refused ${BOT}`),
      );
    });

    test("fails a policy only under probe = true", async () => {
      const nginx = await start();
      const policy = `robots = "${nginx.url}"\n[[pages]]\npaths = ["/"]\nindexable = true\nbots = ["${BOT}"]\n`;
      nginx.write("robotspec.toml", policy);
      expect((await nginx.run("test")).code).toBe(0);
      nginx.write("robotspec.toml", `${policy}probe = true\n`);
      const { code, stdout } = await nginx.run("test");
      expect([code, unwrapped(stdout)]).toEqual([
        1,
        expect.stringContaining("is turned away (HTTP 403)"),
      ]);
    });
  },
);

test("a plain probe also asks as the main AI crawlers that the file welcomes", async () => {
  const site = await website({
    "/robots.txt": `${OPEN}User-agent: GPTBot\nDisallow: /\n`,
    "/": forAgent(BOT, answer(403), USUAL["/"]),
  });
  const { findings, probe } = await site.audit({ probe: true });
  expect(findings).toMatchObject([{ code: "probe-refused", bots: [BOT] }]);
  expect(["Googlebot", "ClaudeBot", "GPTBot"].map((name) => probe.bots.includes(name))).toEqual([
    true,
    true,
    false,
  ]);
});
