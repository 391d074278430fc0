// Servers as owners really set them up, with the rules switched on by the printed lines alone.
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { project } from "../support/cli.js";
import { serve } from "../support/server.js";
import { rulesFileOf, serveRules } from "../support/web-servers.js";
import { BROWSERS, TARGETS } from "./support.js";

const ROBOTS = "User-agent: GPTBot\nDisallow: /\n\nUser-agent: CCBot\nDisallow: /never\n";
const PATHS = ["/", "/page", "/pretty/url", "/.env", "/inner/a", "/locked/a", "/lost", "/old"];
const PASSWORD = `Authorization: Basic ${btoa("owner:secret")}\r\n`;
/** CCBot is chosen, and is allowed all of these paths. */
const VISITORS = [BROWSERS[0], BROWSERS[6], "CCBot/2.0"];

const FILES = {
  "robots.txt": ROBOTS,
  passwords: `owner:{SHA}${createHash("sha1").update("secret").digest("base64")}\n`,
  ...Object.fromEntries(
    ["index.html", "page", "app", ".env", "inner/a", "locked/a"].map((name) => [
      `site0/${name}`,
      `the file ${name}`,
    ]),
  ),
};

const NGINX_FILES = "root {FOLDER}/site0;";
const NGINX = {
  "a front controller": { own: `${NGINX_FILES} location / { try_files $uri /app; }` },
  "errors that the app answers": {
    own: `${NGINX_FILES} error_page 403 404 = @app; location @app { return 200 app; }`,
  },
  "a rewrite for the whole server": { own: `${NGINX_FILES} rewrite ^ /app last;` },
  "a redirect for the whole server": { own: "return 301 https://example.test$request_uri;" },
  "cache headers in the server": {
    own: `${NGINX_FILES} expires 1h; add_header Cache-Control public always; add_header CDN-Cache-Control max-age=60 always;`,
  },
  "cache headers in http": {
    outer: "add_header Cache-Control public always; add_header X-Frame-Options DENY;",
    own: NGINX_FILES,
  },
  "a password": { own: `${NGINX_FILES} auth_basic site; auth_basic_user_file {FOLDER}/passwords;` },
  "address rules, and hidden files": {
    own: `${NGINX_FILES} location /locked/ { allow 192.0.2.1; deny all; } location ~ /\\. { deny all; }`,
  },
  "the size of its maps": { outer: "map_hash_bucket_size 128;", own: NGINX_FILES },
  "captures of server_name": {
    serverName: "~^(site\\d)\\.(\\w+)$",
    own: "root {FOLDER}/$1; add_header X-Ending $2;",
  },
  "a proxy": { own: "location / { proxy_pass {ORIGIN}; proxy_intercept_errors on; }" },
};

const CADDY_FILES = "root * {FOLDER}/site0\nfile_server";
const CADDY = {
  "a front controller": { own: `${CADDY_FILES}\ntry_files {path} /app` },
  "routes of its own": {
    own: "handle /page {\nrespond own\n}\nhandle {\nrespond rest\n}\nrewrite /old /robots.txt",
  },
  "cache headers": { own: `${CADDY_FILES}\nheader Cache-Control public` },
  "deferred cache headers": {
    own: `${CADDY_FILES}\nheader {\n-Server\nCache-Control public\nCDN-Cache-Control max-age=60\n}
      header /page {\ndefer\nCache-Control "public, max-age=60"\n}`,
  },
  "errors that the app answers": { own: `${CADDY_FILES}\nhandle_errors {\nrespond app 200\n}` },
  "a password": {
    own: `${CADDY_FILES}\nbasicauth /locked/* {\nowner {HASH}\n}`,
    asksFirst: ["/locked/a"],
  },
  "address rules": {
    own: `${CADDY_FILES}\n@far {\npath /locked/*\nnot remote_ip 192.0.2.1\n}\nrespond @far 403`,
  },
  "a proxy": { own: "reverse_proxy {ORIGIN}" },
};

const inFolder = (lines, inner = "") =>
  `<Directory {FOLDER}/site0${inner}>\n${lines}\n</Directory>`;
const FRONT_CONTROLLER =
  "RewriteEngine On\nRewriteCond %{REQUEST_FILENAME} !-f\nRewriteRule . /app [L]";
const LOCK = "AuthType Basic\nAuthName site\nAuthUserFile {FOLDER}/passwords\nRequire valid-user";
const APACHE = {
  "an outer rule that hides a file": {
    own: inFolder("RewriteEngine On\nRewriteRule ^\\.env - [F]"),
  },
  "an outer front controller": { own: inFolder(FRONT_CONTROLLER) },
  "a front controller in .htaccess": { files: { "site0/.htaccess": FRONT_CONTROLLER } },
  "a rule with END": { own: "RewriteEngine On\nRewriteRule ^ /app [END]" },
  "rules that are switched off": {
    own: "RewriteEngine Off\nRewriteRule ^ /app [L]",
    files: { "site0/.htaccess": "RewriteRule ^page$ /app [L]" },
  },
  "a folder with rules of its own": {
    files: { "site0/inner/.htaccess": "RewriteEngine On\nRewriteRule ^a$ /app [END]" },
  },
  "no symbolic links": { own: inFolder("Options -FollowSymLinks") },
  "no mod_rewrite": { without: ["rewrite"] },
  "no mod_alias": { without: ["alias"], own: inFolder("AllowOverride All") },
  "error pages": { own: "ErrorDocument 403 /app\nErrorDocument 404 /app" },
  "cache headers": {
    own: `ExpiresActive On\nExpiresDefault A60\nHeader always set CDN-Cache-Control max-age=60`,
    files: { "site0/.htaccess": "Header always set Cache-Control public" },
  },
  "sections of its own": {
    files: {
      "site0/.htaccess": `<If "%{REQUEST_URI} == '/page'">\nHeader always set Cache-Control public\n</If>\n<Else>\nHeader set X-Other yes\n</Else>`,
    },
  },
  "a password": { own: inFolder(LOCK, "/locked"), asksFirst: ["/locked/a"] },
  "a password or an address": {
    own: inFolder(`${LOCK}\nOrder deny,allow\nDeny from all\nAllow from 127.0.0.1\nSatisfy any`),
  },
  "address rules": { own: inFolder("Require ip 192.0.2.1", "/locked") },
};

const SET_UPS = [
  ["nginx", "nginx", NGINX],
  ["caddy", "caddy", CADDY],
  ["apache", "apache", APACHE],
  ["htaccess", "apache", APACHE],
].filter(([setup]) => setup in TARGETS);

/** Starts the owner's server, with our rules if there is a `target`. */
async function start(setup, { files, ...site }, origin, target) {
  const place = project({ ...FILES, ...files });
  const command = `enforce robots.txt --for ${target} -o ${rulesFileOf(setup, 0)}`;
  const { add } = target ? await place.json(command) : {};
  let own = site.own?.replace("{ORIGIN}", origin);
  if (own?.includes("{HASH}")) {
    const { stdout } = await place.exec("caddy", ["hash-password", "--plaintext", "secret"]);
    own = own.replace("{HASH}", stdout.trim());
  }
  return serveRules(setup, [{ ...site, own, add }], place);
}

/** Without what differs between any two runs. */
const steady = (port) => (answer) =>
  JSON.stringify(answer)
    .replace(/\\r\\n(?:date|expires|etag|last-modified):[^\r]*?(?=\\r|","body)/gi, "")
    .replaceAll(String(port), "PORT");

describe.each(SET_UPS)("%s", (setup, target, configurations) => {
  test.each(Object.entries(configurations))("with %s", async (_, site) => {
    const { url: origin } = await serve((_request, response) => {
      response.setHeader("Cache-Control", "public, max-age=60");
      response.end("origin");
    });
    const [bare, enforcing] = [
      await start(setup, site, origin),
      await start(setup, site, origin, target),
    ];
    const requestsOf = (headers) =>
      headers.flatMap((header) =>
        PATHS.flatMap((path) => ["", PASSWORD].map((more) => ({ target: path, header, more }))),
      );
    const seenAt = async (server) =>
      (await server.ask(requestsOf(VISITORS))).map(steady(server.port));
    const usual = await seenAt(bare);
    expect(usual.find((answer) => answer.includes('"status":5'))).toBeUndefined();
    expect(await seenAt(enforcing)).toEqual(usual);

    const banned = requestsOf(["GPTBot/1.2"]);
    for (const [at, { status, head }] of (await enforcing.ask(banned)).entries()) {
      const { target: path, more } = banned[at];
      // The owner's password prompt may come before the refusal.
      const isPrompt = status === 401 && more === "" && site.asksFirst?.includes(path);
      expect([path, isPrompt ? 403 : status]).toEqual([path, 403]);
      expect(head.match(/^(?:.*cache-control|expires):.*/gim), path).toEqual([
        "Cache-Control: no-store",
      ]);
    }
  });
});

describe.skipIf(!TARGETS.nginx)("on one nginx", () => {
  const twoSites = async (options) => {
    const place = project({ "a.txt": ROBOTS, "b.txt": "User-agent: ClaudeBot\nDisallow: /" });
    const sites = [
      await place.json("enforce a.txt --for nginx -o rules0"),
      await place.json(`enforce b.txt --for nginx -o rules1${options}`),
    ];
    return serveRules(
      "nginx",
      sites.map(({ add }) => ({ add })),
      place,
    );
  };

  test("a second site with a name of its own is kept apart", async () => {
    const server = await twoSites(" --name shop");
    const answers = await server.ask(
      [0, 1].flatMap((site) =>
        ["GPTBot", "ClaudeBot"].map((header) => ({ site, header, target: "/" })),
      ),
    );
    expect(answers.map(({ status }) => status)).toEqual([403, 200, 200, 403]);
    expect(server.log()).toBe("");
  });

  test("a second site with the same name stops nginx, with our reason", async () => {
    await expect(twoSites("")).rejects.toThrow(/robotspec.*--name/);
  });

  test.each([
    ["if ($robotspec_refused) { return 403; }", false],
    [
      "if ($robotspec_refused) { return 403 $robotspec_refused; } add_header Cache-Control $robotspec_refused_cache always;",
      true,
    ],
  ])("the lines of 0.3.0 still refuse: %s", async (line, forbidsCaching) => {
    const place = project({ "robots.txt": ROBOTS });
    const { add } = await place.json("enforce robots.txt --for nginx -o rules0");
    const server = await serveRules("nginx", [{ add: [add[0], { where: "server", line }] }], place);
    const answers = await server.ask(
      ["GPTBot", BROWSERS[0]].map((header) => ({ header, target: "/" })),
    );
    expect(answers.map(({ status, head }) => [status, /no-store/.test(head)])).toEqual([
      [403, forbidsCaching],
      [200, false],
    ]);
  });
});
