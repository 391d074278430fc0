// Broken deployments on the real servers. `test` fails each for its true reason, and passes its sound twin.
import { describe, expect, test } from "vitest";
import { project } from "../support/cli.js";
import { serve } from "../support/server.js";
import { rulesFileOf, serveRules } from "../support/web-servers.js";
import { TARGETS } from "./support.js";

const CLOSED = "User-agent: GPTBot\nDisallow: /articles/\n";
const WITH_AHREFS = `${CLOSED}\nUser-agent: AhrefsBot\nDisallow: /\n`;
const OPEN = "User-agent: *\nAllow: /\n";
const LICENSED = "License: https://elsewhere.test/\nUser-agent: GPTBot\nDisallow: /$\n";
const ARTICLE = "/articles/one.html";

/** A static site, on which `/articles/` has no index. Apache and nginx give everyone 403 for that. */
const PAGES = {
  "index.html": `<a href="/articles/"></a><a href="${ARTICLE}"></a>`,
  [ARTICLE]: "One",
};

/** What each server's own configuration says, for a site of files and for each fault. */
const APACHE = {
  files: "",
  loop: "RewriteEngine On\nRewriteRule ^ %{REQUEST_URI} [R=302,L]",
  redirect: (to) => `RewriteEngine On\nRewriteRule ^ ${to}%{REQUEST_URI} [R=302,L]`,
  withoutId: { without: ["headers"] },
};
const SERVERS = {
  nginx: {
    files: "root {FOLDER}/site0;",
    loop: "return 302 $request_uri;",
    redirect: (to) => `return 302 ${to}$request_uri;`,
    // This is the line that 0.3.0 printed.
    withoutId: {
      lines: ([include]) => [
        include,
        { where: "server", line: "if ($robotspec_refused) { return 403; }" },
      ],
    },
  },
  caddy: {
    files: "root * {FOLDER}/site0\nfile_server",
    loop: "redir {uri}",
    redirect: (to) => `redir ${to}{uri}`,
    withoutId: { more: "header {\n-Robotspec-Rules\ndefer\n}" },
  },
  apache: APACHE,
  htaccess: APACHE,
};

/**
 * Deploys a site as `apply` says, and starts its server.
 * `loaded` is the robots.txt whose rules the server has, or null if it has none; `live` is the one that it serves.
 */
async function deploy(setup, options = {}) {
  const { robots = CLOSED, loaded = robots, live = robots, pages = PAGES, ...server } = options;
  const { own = SERVERS[setup].files, more = "", lines = (add) => add, without, damage } = server;
  const output = rulesFileOf(setup, 0);
  const policy = (url, path) => `robots = "robots.txt"\nurl = "${url}"\nallow_hosts = ["127.0.0.1"]
    [[enforce]]\nfor = "${setup.replace("htaccess", "apache")}"\noutput = "${path}"\nprobe = true`;
  const place = project({
    "robots.txt": loaded ?? robots,
    "robotspec.toml": policy("http://127.0.0.1", output),
    "site0/robots.txt": live,
    ...Object.fromEntries(Object.entries(pages).map(([path, body]) => [`site0/${path}`, body])),
  });
  const add = loaded === null ? [] : lines((await place.json("apply")).enforce[0].add);
  if (damage) place.write(output, damage(place.read(output)));
  const site = { add, own: `${own}\n${more}`, without, answersAnyHost: true };
  const { port } = await serveRules(setup, [site], place);

  /** The repository has its own copy of the rules wherever the server's are not today's. */
  const testAt = async (url) => {
    place.write("robots.txt", robots);
    place.write("robotspec.toml", policy(url, loaded === robots ? output : "repository/rules"));
    if (loaded !== robots) await place.run("apply");
    const { code, stdout } = await place.run("test -f json");
    const { tests } = JSON.parse(stdout).sites[0];
    const messages = tests.flatMap(({ failures }) => failures.map(({ message }) => message));
    return { code, messages, scope: tests.at(-1).scope };
  };
  const url = `http://127.0.0.1:${port}`;
  return { url, write: place.write, test: (at = url) => testAt(at) };
}

const tested = async (setup, options) => (await deploy(setup, options)).test();

async function redirectingTo(setup, options) {
  const { url } = await deploy(setup, options);
  return tested(setup, { own: SERVERS[setup].redirect(url) });
}

/** A shared cache that keeps the pages which end in .html. Only the sitemap names the article. */
async function behindCache(setup, keyOf) {
  const site = await deploy(setup, {
    pages: { ...PAGES, "index.html": '<a href="/articles/"></a>', "articles/index.html": "All" },
  });
  const kept = new Map();
  const cache = await serve(async (request, response) => {
    const headers = { "user-agent": request.headers["user-agent"] };
    const answer = kept.get(keyOf(request)) ?? (await fetch(site.url + request.url, { headers }));
    if (answer.ok && request.url.endsWith(".html")) kept.set(keyOf(request), answer.clone());
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  site.write("site0/sitemap.xml", `<urlset><url><loc>${cache.url}${ARTICLE}</loc></url></urlset>`);
  return site.test(cache.url);
}

/** Each has the broken deployment, the reason that `test` must give, and the sound twin. */
const DEPLOYMENTS = {
  "a ban was lifted, and the server not reloaded": [
    { loaded: WITH_AHREFS },
    /has other rules loaded/,
    { robots: WITH_AHREFS },
  ],
  "the last ban was lifted, and the server not reloaded": [
    { robots: OPEN, loaded: CLOSED },
    /has other rules loaded/,
    { robots: OPEN },
  ],
  "no rules are loaded, and a licence is on another host": [
    { robots: LICENSED, loaded: null },
    /does not have these rules loaded/,
    { robots: LICENSED },
  ],
  "every URL redirects to itself": [
    (setup) => tested(setup, { own: SERVERS[setup].loop }),
    /without end/,
    {},
  ],
  "the home page is missing": [{ pages: { [ARTICLE]: "One" } }, /home page.*HTTP 40[34]/, {}],
  "url redirects to an origin with no rules": [
    (setup) => redirectingTo(setup, { loaded: null }),
    /does not have these rules loaded/,
    (setup) => redirectingTo(setup, {}),
  ],
  "a refusal has no id, and the rules are stale": [
    (setup) => tested(setup, { loaded: WITH_AHREFS, ...SERVERS[setup].withoutId }),
    /without the Robotspec-Rules header/,
    {},
  ],
  "the live robots.txt allows what the server refuses": [
    { live: OPEN },
    /live robots\.txt allows \/articles\//,
    { live: `# Deployed\n${CLOSED}` },
  ],
  "a cache in front serves an article to the crawler": [
    (setup) => behindCache(setup, ({ url }) => url),
    /one\.html is denied, but gets HTTP 200.*cache/,
    (setup) => behindCache(setup, ({ url, headers }) => `${url} ${headers["user-agent"]}`),
  ],
};

describe.each(Object.keys(SERVERS).filter((setup) => setup in TARGETS))("%s", (setup) => {
  const outcomeOf = (deployment) =>
    typeof deployment === "function" ? deployment(setup) : tested(setup, deployment);
  const twins = new Map();

  test.each(Object.entries(DEPLOYMENTS))("%s", async (_, [broken, reason, sound]) => {
    expect(await outcomeOf(broken)).toMatchObject({
      code: 1,
      messages: [expect.stringMatching(reason)],
    });
    // Several faults have the same twin, which is deployed once.
    const key = typeof sound === "function" ? sound : JSON.stringify(sound);
    if (!twins.has(key)) twins.set(key, await outcomeOf(sound));
    expect(twins.get(key)).toMatchObject({
      code: 0,
      scope: expect.not.stringContaining("no real page"),
    });
  });
});

describe.skipIf(!TARGETS.htaccess)("an .htaccess", () => {
  const NO_HOME = expect.stringMatching(/home page.*HTTP 500/);

  test.each([
    ["a byte order mark", (text) => `\ufeff${text}`, /byte order mark/, [NO_HOME]],
    [
      "git's conflict markers",
      (text) => `${text}<<<<<<< HEAD\n=======\n>>>>>>> main\n`,
      /conflict/,
      [NO_HOME],
    ],
    ["a second block", (text) => text + text, /second block/, []],
  ])("with %s", async (_, damage, reason, live) => {
    expect(await tested("htaccess", { damage })).toMatchObject({
      code: 1,
      messages: [expect.stringMatching(reason), ...live],
    });
  });

  test("as Windows saves it, with the owner's lines", async () => {
    const damage = (text) => `# Own\n${text}# =======\n`.replaceAll("\n", "\r\n");
    expect(await tested("htaccess", { damage })).toMatchObject({ code: 0 });
  });
});
