// One decision, asked of every server and of the guard.
import families from "crawler-user-agents";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CATALOGUE, crawlerNamed } from "../../src/engine/crawlers/catalogue.js";
import { identify, userAgentOf } from "../../src/engine/crawlers/user-agent.js";
import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { parse } from "../../src/entries/index.js";
import { starGroup, textOf } from "../support/property.js";
import {
  BROWSERS,
  loggedBrowsers,
  rulesOf,
  TAKE_REQUESTS,
  TARGETS,
  wrongAnswers,
} from "./support.js";

const GPTBOT = userAgentOf(crawlerNamed("GPTBot"));
const GUARDS = ["node", "workerd"];
const ban = (...names) => `${names.map((name) => `User-agent: ${name}\n`).join("")}Disallow: /\n`;
const cases = (refused, targets, header = GPTBOT) =>
  targets.map((target) => ({ target, header, refused }));
const senders = (refused, headers) => headers.map((header) => ({ target: "/a", header, refused }));

describe.each(Object.entries(TARGETS))("%s", (target, serve) => {
  const getsRequest = TAKE_REQUESTS.includes(target);

  test("serves robots.txt, /.well-known/ and its own licences, and nothing by way of them", async () => {
    const robots = `License: https://www.site0.test/terms/ai.xml?v=1\nLicense: /rsl.xml\nLicense: https://elsewhere.test/\n${ban("GPTBot")}`;
    const requests = [
      ...cases(false, ["/robots.txt", "/robots.txt?x", "/robots%2etxt", "/a/../robots.txt"]),
      ...cases(false, ["/.well-known/tdmrep.json", "/terms/ai.xml?v=1", "/rsl.xml"]),
      ...cases(false, ["http://site0.test/robots.txt"]),
      ...cases(true, ["/", "/robots.txt/", "/robots.txts", "/robots.txt/../a", "/a?/robots.txt"]),
      ...cases(true, ["/.well-known", "/a/.well-known/", "/terms/ai.xml?v=12", "/terms/"]),
      ...cases(true, ["/.well-known/../a", "/.well-known/%2e%2E/a", "/.well-known/..%2Fa"]),
      ...cases(true, ["/.well-known/..\\a", "/.well-known/..;/a", "http://site0.test/a"]),
      // A Request's URL is resolved before the app sees it, and this one stays inside.
      ...cases(!getsRequest, ["/.well-known//../a"]),
    ];
    expect(await wrongAnswers(await serve([{ robots }]), requests)).toEqual([]);
  });

  test("judges the URL that dot segments lead to", async () => {
    const robots = "User-agent: GPTBot\nDisallow: /shut\nDisallow: /a/$\nDisallow: /?q";
    const requests = [
      ...cases(true, [
        "/x/../shut",
        "/./shut",
        "/x/y/.%2e/%2E./shut",
        "/a/b/..",
        "/a/.",
        "/x/..?q",
      ]),
      ...cases(false, ["/shut/../x", "/x/./shut", "/x?/../shut", "/a/b/../..", "/x/.../shut"]),
      ...cases(!getsRequest && target !== "node", [`${"/.".repeat(9)}/x`]),
      ...cases(false, [`${"/.".repeat(9)}/x`], BROWSERS[0]),
    ];
    expect(await wrongAnswers(await serve([{ robots }]), requests)).toEqual([]);
  });

  test("a star stops inside an escape only where normalising keeps that escape", async () => {
    const patterns = ["*1", "*2*0", "*%*0", "*%", "*a", "*C3$"];
    const paths = ["/%61", "/%21", "/%20", "/%30", "/%c3%a4", "/%c3", "/1", "/2x0"];
    const files = patterns.map((pattern) => `User-agent: GPTBot\nDisallow: ${pattern}`);
    const requests = files.flatMap((robots, site) =>
      paths.map((path) => ({
        site,
        target: path,
        header: GPTBOT,
        refused: !parse(robots).isAllowed(path, "GPTBot"),
      })),
    );
    const server = await serve(files.map((robots) => ({ robots })));
    expect(await wrongAnswers(server, requests)).toEqual([]);
  });

  test("rules that refuse nobody load, and refuse nobody", async () => {
    const server = await serve([{ robots: ban("*") }, { robots: "" }]);
    expect(await wrongAnswers(server, senders(false, [GPTBOT, "curl/8", ""]))).toEqual([]);
  });

  test.skipIf(GUARDS.includes(target))(
    "any rules refuse the probe, and give their id",
    async () => {
      const sites = [{ robots: "" }, { robots: ban("GPTBot") }, { robots: ban("CCBot") }];
      const server = await serve(sites);
      const answers = await server.ask(
        sites.map((_, site) => ({ site, target: "/a", header: "robotspec-probe" })),
      );
      const ids = answers.map(({ head }) => /^robotspec-rules: (\w+)/im.exec(head)?.[1]);
      expect(ids).toEqual(sites.map((site) => rulesOf("nginx", site).id));
      expect([new Set(ids).size, ...answers.map(({ status }) => status)]).toEqual([
        3, 403, 403, 403,
      ]);
      expect(await wrongAnswers(server, senders(false, ["robotspec/0.5.0"]))).toEqual([]);
    },
  );

  test("serves people's apps and SDKs that share a crawler's name", async () => {
    const shared = CATALOGUE.filter(({ sharedName }) => sharedName);
    const requests = [
      ...senders(false, ["OpenAI/JS 4.104.0", "OpenAI/Python 1.99.1", "cohere-ai/8.1.0"]),
      ...senders(false, ["Cursor/2.6.13 (Windows; Remote-SSH)", "opencode/1.19.3 runtime/bun/1.3"]),
      ...senders(
        false,
        shared.flatMap(({ name }) => [`${name}/2.1`, `${BROWSERS[0]} ${name}/2.1`]),
      ),
      ...senders(
        true,
        shared.flatMap(({ name }) => [name, `Mozilla/5.0 (compatible; ${name}/1.0)`]),
      ),
      ...senders(true, [`${BROWSERS[0]}; Devin/1.0; +https://devin.ai`, "opencode-smartfetch/1.0"]),
    ];
    const robots = ban(...shared.map(({ name }) => name));
    expect(await wrongAnswers(await serve([{ robots }]), requests)).toEqual([]);
  });

  test("takes a rule of 700 characters, in any spelling", async () => {
    const text = "/a-long_Address.of=many+words/".repeat(23);
    const requests = [
      ...cases(true, [`/x${text}`, `${text.slice(0, -40)}${text.replaceAll("w", "%77")}`]),
      ...cases(false, [text.slice(0, -1), text.replace("w", "%57")]),
    ];
    const robots = `User-agent: GPTBot\nDisallow: *${text}\nDisallow: /other${text}`;
    expect(await wrongAnswers(await serve([{ robots }]), requests)).toEqual([]);
  });

  test("a refusal has the status, says why, and may not be stored", async () => {
    const server = await serve([{ robots: ban("GPTBot"), status: 402 }]);
    const [refusal, page] = await server.ask(senders(null, [GPTBOT, BROWSERS[0]]));
    expect(refusal.status).toBe(402);
    expect(refusal.head).toMatch(/^cache-control: no-store/im);
    expect(refusal.body).toContain("robots.txt");
    expect(page.head).not.toMatch(/^(?:cache-control|vary)/im);
  });

  test("tells senders apart", async () => {
    const robots = ban(
      ...["GPTBot", "Googlebot", "Googlebot-Mobile", "Google-Extended", "anthropic-ai", "Spider"],
      ...["Mozilla", "Chrome", "MSIE 6.0", "Opera", "DoCoMo", "Lynx", "Konqueror", "es"],
      ...["MicroMessenger", "MQQBrowser", "Microsoft URL Control", "CUBOT", "Code", "Odd.Name"],
      ...["Download Ninja", "OwnBot", "008", "AmazonBuyForMe", "img2dataset", "Yahoo"],
    );
    const requests = [
      ...senders(true, [GPTBOT, "gptbot", "GPTBot/1.2 (like Googlebot)", "anthropic-ai"]),
      ...senders(true, ["Odd.Name/2", "Mozilla/5.0 (compatible; Odd.Name)", "Download Ninja 7.0"]),
      ...senders(true, ["Microsoft URL Control - 6.00", "Mozilla/5.0 (compatible; 008/0.83)"]),
      ...senders(true, [`${BROWSERS[0]} OwnBot/1`, `${BROWSERS[0]} Odd.Name/1 (+https://a.test)`]),
      ...senders(true, [`${BROWSERS[8]} (compatible; GPTBot/1.2; Googlebot/2.1)`]),
      ...senders(false, ["NotGPTBot/1", "GPTBot-2", "GPTBots", "OddxName/2", "Baiduspider"]),
      ...senders(false, ["Googlebot/2.1 (GPTBot)", "Mozilla/5.0 (compatible; Slurp; GPTBot)"]),
      ...senders(false, ["Googlebot-Mobile/2.1", "Google-Extended", "ClaudeBot/1.0", undefined]),
      ...senders(false, [...BROWSERS, "Microsoft/1", "Download/1", "Agent/1.0", "Yahoo! Slurp"]),
      ...senders(true, ["Agent/AmazonBuyForMe", `${BROWSERS[0]} Agent/AmazonBuyForMe`, "Yahoo/1"]),
      ...senders(true, [`${BROWSERS[2]} (compatible; a; +https://github.com/rom1504/img2dataset)`]),
    ];
    const options = { bots: ["*"], exceptBots: ["category:search", "token:Googlebot-Mobile"] };
    expect(await wrongAnswers(await serve([{ robots, options }]), requests)).toEqual([]);
  });

  test("takes real headers for the crawlers that identify does", async () => {
    const headers = [
      ...families.flatMap(({ instances }) => instances),
      ...CATALOGUE.flatMap((crawler) => [userAgentOf(crawler) ?? crawler.name, crawler.name]),
      ...loggedBrowsers(),
    ].filter((header) => /^[!-~][ -~]*$/.test(header));
    // Each crawler is denied a page of its own, so a refusal shows whom the server saw.
    const robots = CATALOGUE.map(
      ({ tokens }, at) => `User-agent: ${tokens[0]}\nDisallow: /${at}$\nDisallow: /all\n`,
    ).join("");
    const file = new RobotsFile(robots);
    // Apache reads .htaccess anew for each request, and its lines are those of the include.
    const asked = headers.filter((_, at) => target !== "htaccess" || at % 100 === 0);
    const requests = asked.map((header) => {
      const crawler = identify(header);
      const path = crawler ? `/${CATALOGUE.indexOf(crawler)}` : "/all";
      return {
        header,
        target: path,
        refused: !!crawler && !file.rulesFor(crawler).isAllowed(path),
      };
    });
    const server = await serve([
      {
        robots,
        options: { bots: CATALOGUE.map(({ name }) => `category:${crawlerNamed(name).category}`) },
      },
    ]);
    expect(await wrongAnswers(server, requests)).toEqual([]);
  });

  test("gives check's verdict for random rules and spellings, in both dialects", async () => {
    const common = ["/", "/", "a", "b", "1", "2", "C", "F", ".", "?", "=", "'", "~", "$", "*", "*"];
    const escapes = ["%61", "%2F", "%2f", "%21", "%27", "%7e", "%7B", "%2A", "%24", "%20", "%2E"];
    const foreign = ["%C3%A4", "%c3%a4", "ä"];
    // Go respells a whole path that holds one of these, before Caddy sees it.
    const unescaped = ["{", '"', "|", "\\"];
    const pieces = [...common, ...common, ...escapes, ...foreign, ...unescaped];
    const pattern = fc
      .tuple(
        fc.constantFrom("/", "/*", "*"),
        textOf([...pieces, "*", "*"], 3),
        fc.constantFrom("", "", "", "$", "%"),
      )
      .map((parts) => parts.join(""));
    const seed = Number(process.env.FUZZ_SEED ?? 9309);
    const files = fc
      .sample(
        fc.array(fc.record({ allow: fc.boolean(), pattern }), { minLength: 2, maxLength: 8 }),
        { seed, numRuns: target === "htaccess" ? 10 : 40 },
      )
      .map(starGroup);
    const paths = fc
      .sample(textOf([...pieces, "/../", "/./"], 5), { seed, numRuns: 150 })
      .map((path) => `/${path}`)
      .filter((path) => target !== "caddy" || !/^[^?]*[{"|\\ä]/.test(path))
      .filter((path) => target !== "node" || !path.includes("ä"));
    const bots = ["GPTBot", "Googlebot"];
    const requests = files.flatMap((robots, site) => {
      const file = new RobotsFile(robots);
      return bots.flatMap((header) =>
        paths.map((path) => ({
          site,
          header,
          target: path,
          refused: !file.rulesFor(crawlerNamed(header)).isAllowed(path),
        })),
      );
    });
    expect(requests.filter(({ refused }) => refused).length).toBeGreaterThan(requests.length / 10);
    const server = await serve(files.map((robots) => ({ robots, options: { bots } })));
    const wrong = await wrongAnswers(server, requests);
    expect(wrong.map((each) => ({ ...each, robots: files[each.site] }))).toEqual([]);
  });

  test("text in a rule or a name stays text, and no URL or header makes a rule backtrack", async () => {
    const texts = [
      '"; } return 500; "',
      `$\{HOME}`,
      "{$HOME}",
      "{path}",
      "%{ENV:a}",
      "$1",
      "\\",
      "`",
    ];
    const robots = `${texts.map((text) => `User-agent: x${text}\n`).join("")}User-agent: GPTBot
      ${texts.map((text) => `Disallow: /?${text}`).join("\n")}\nDisallow: /${"*a*x".repeat(10)}*z$`;
    const long = "ax".repeat(3500);
    const requests = [
      ...cases(true, [
        ...texts.map((text) => `/?${encodeURI(text)}`.replace("%25", "%")),
        `/?${long}z`,
      ]),
      ...cases(false, ["/", "/?x", `/?${long}`]),
      ...["; ", "(+", "1 a", "compatible; ", "a."].map((unit) => ({
        target: "/?$1",
        header: `Mozilla/5.0 (${unit.repeat(7000 / unit.length)}x; GPTBot)`,
        refused: true,
      })),
    ];
    const options = { alsoBots: ["*"] };
    expect(await wrongAnswers(await serve([{ robots, options }]), requests)).toEqual([]);
  });
});
