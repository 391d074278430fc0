import { EXPLOSIVE } from "../support/explosive.js";

const TRAINING = "User-agent: __usage_ai-training";
const BAN = "User-agent: GPTBot\nDisallow: /";
const SITEMAP = "Sitemap: https://a.example/sitemap.xml";
const inGroup = (lines) => `User-agent: *\n${lines}\n`;
const refusing = (lines) => inGroup(`Content-Signal: ai-train=no\nAllow: /\n${lines}`);

/** For each code: files that get it, with `line:column severity`, and look-alikes that do not. */
export const CASES = {
  html: {
    bad: [
      ["\n<!DOCTYPE html>\n<title>Not found</title>\ncolor: red", "1:1 error"],
      [`<html>${"x".repeat(600_000)}`, "1:1 error"],
    ],
    good: [inGroup("# <html>")],
  },
  "utf-16": {
    bad: [
      [Buffer.from(`\ufeff${inGroup("Disallow: /")}`, "utf16le"), "1:1 error"],
      [Buffer.from(inGroup("Disallow: /"), "utf16le"), "1:1 error"],
      [Buffer.from(inGroup("Disallow: /"), "utf16le").swap16(), "1:1 error"],
    ],
    good: [Buffer.from(`\ufeff${inGroup("")}`)],
  },
  binary: { bad: [[Buffer.from([0x1f, 0x8b, 8, 0, 0, 0]), "1:1 error"]], good: [inGroup("\0")] },
  rtf: { bad: [["{\\rtf1\\ansi User-agent: *\\par}", "1:1 error"]], good: [inGroup("")] },
  "too-large": {
    bad: [[inGroup(`#${"x".repeat(512_000)}`), "2:1 error"]],
    good: [inGroup(`#${"x".repeat(500_000)}`)],
  },
  "invisible-character": {
    bad: [
      [inGroup("Disallow:\u00a0/a"), "2:10 error"],
      [Buffer.from(inGroup("Disallow:\u00a0/a"), "latin1"), "2:10 error"],
      [inGroup("\ufeffDisallow: /a"), "2:1 error"],
      [inGroup("Disallow: /a\u200b"), "2:13 error"],
      ["ï»¿User-agent: *", "1:1 error"],
      [inGroup("\u00a0"), "2:1 info"],
    ],
    good: [inGroup("Disallow:\t/a # no\u00a0harm"), inGroup("Disallow: /می\u200cرود")],
  },
  typo: {
    bad: [
      [inGroup("  Disalow: /a"), "2:3 error"],
      [inGroup("Disalllow: /a"), "2:1 error"],
      [inGroup("Disallowed: /a"), "2:1 error"],
      [inGroup("Alow: /a"), "2:1 error"],
      ["User agent: *", "1:1 error"],
      ["User_agent: *", "1:1 error"],
    ],
    good: [inGroup("DISALLOW : /a"), inGroup("Post: x"), inGroup("Follow: x")],
  },
  "missing-colon": {
    bad: [
      "Disallow /a",
      "Disallow/a",
      "Disallow; /a",
      "Disallow = /a",
      "Disallow：/a",
      "Disallow",
      "Sitemap https://a.example/s.xml",
    ].map((line) => [inGroup(line), "2:1 error"]),
    good: [inGroup("Disallow:/a")],
  },
  "malformed-line": {
    bad: [
      [inGroup("/private/"), "2:1 error"],
      [inGroup("https://a.example/map.xml"), "2:1 error"],
      [inGroup("// a comment"), "2:1 error"],
    ],
    good: [inGroup("# a comment")],
  },
  "unknown-key": {
    bad: [
      [inGroup("Block: /a"), "2:1 warning"],
      [inGroup("Allowlist-page: /a"), "2:1 error"],
    ],
    good: [
      inGroup(
        "Host: a.example\nLicense: https://a.example/l.xml\nClean-param: ref\nContent-Signal: search=yes",
      ),
    ],
  },
  "rule-before-agent": {
    bad: [[`Disallow: /a\n${inGroup("")}`, "1:1 error"]],
    good: [`Sitemap: https://a.example/\n${inGroup("")}`],
  },
  "joined-lines": {
    bad: [
      ["User-agent: * Disallow: /", "1:15 error"],
      [inGroup("Disallow: /aDisallow: /b"), "2:13 error"],
      ["User-agent: *\\nDisallow:/", "1:16 error"],
    ],
    good: [inGroup("Disallow: /wiki/Sitemap:Index")],
  },
  "several-paths": {
    bad: [
      [inGroup("Disallow: /a /b"), "2:13 error"],
      [inGroup("Disallow: /a,/b"), "2:13 error"],
    ],
    good: [inGroup("Disallow: /a,b.html"), inGroup("Disallow: /my docs/")],
  },
  "not-utf-8": {
    bad: [[Buffer.from(inGroup("Disallow: /café"), "latin1"), "2:15 error"]],
    good: [Buffer.from(inGroup("# café"), "latin1")],
  },
  "relative-path": {
    bad: [[inGroup("Disallow: admin/"), "2:11 error"]],
    good: [inGroup("Disallow: *.pdf"), inGroup("Disallow:")],
  },
  "full-url": {
    bad: [[inGroup("Disallow: https://a.example/b"), "2:11 error"]],
    good: [inGroup("Disallow: /go?https://a")],
  },
  "space-in-path": {
    bad: [[inGroup("Disallow: /my docs/"), "2:14 warning"]],
    good: [inGroup("Disallow: /my%20docs/ # ok")],
  },
  "misplaced-dollar": {
    bad: [
      [inGroup("Disallow: /*.pdf$/"), "2:17 error"],
      [inGroup("Disallow: /$metadata"), "2:12 info"],
    ],
    good: [inGroup("Disallow: /*.pdf$")],
  },
  "hash-in-path": {
    bad: [
      [inGroup("Disallow: /#!/admin"), "2:12 error"],
      [inGroup("Disallow: /faq#old"), "2:15 warning"],
    ],
    good: [inGroup("Disallow: /a #why"), inGroup("Disallow: /a# why")],
  },
  "bad-agent": {
    bad: [
      ["User-agent:", "1:12 error"],
      ["User-agent: *bot", "1:13 error"],
      ["User-agent: A, B", "1:14 error"],
      ["User-agent: Mozilla/5.0 (compatible; A)", "1:13 warning"],
    ],
    good: ["User-agent: Sogou web spider", "User-agent: A/1.0"],
  },
  "relative-sitemap": {
    bad: [
      ["Sitemap: /map.xml", "1:10 error"],
      ["Sitemap: a.example/map.xml", "1:10 error"],
      ["Sitemap: https:///map.xml", "1:10 error"],
    ],
    good: ["Sitemap: https://a.example/map.xml"],
  },
  noindex: {
    bad: [[inGroup("Noindex: /a"), "2:1 warning"]],
    good: [inGroup("Disallow: /noindex")],
  },
  "crawl-delay": { bad: [[inGroup("Crawl-delay: 5"), "2:1 info"]], good: [inGroup("")] },
  "bad-crawl-delay": {
    bad: [[inGroup("Crawl-delay: 5s"), "2:14 warning"]],
    good: [inGroup("Crawl-delay: 0.5")],
  },
  "never-matches": {
    bad: [
      [inGroup("Disallow: /a/../b"), "2:11 warning"],
      [inGroup("Disallow: /robots.txt$"), "2:11 info"],
      [inGroup("Disallow: /toys/robots/../cars"), "2:11 warning"],
      [inGroup("Disallow: /a/%2e%2e/robots.txt$"), "2:11 warning"],
    ],
    good: [
      inGroup("Disallow: /*/../b"),
      inGroup("Disallow: /.git"),
      inGroup("Disallow: /a?b=/../"),
    ],
  },
  "site-closed": {
    bad: [
      [inGroup("Disallow: /"), "2:1 warning"],
      ["User-agent: Googlebot\nDisallow: /*", "2:1 warning"],
      ["User-agents: *\nDisallow: /", "2:1 warning"],
    ],
    good: [
      inGroup("Disallow: /\nAllow: /blog/"),
      inGroup("Disallow: /$"),
      "User-agent: Baiduspider\nDisallow: /",
    ],
  },
  "home-closed": {
    bad: [
      [inGroup("Disallow: /\nAllow: /blog/"), "2:1 warning"],
      ["User-agent: bingbot\nAllow: /blog/\nDisallow: /*", "3:1 warning"],
      // Only Google takes an index page for its folder.
      [inGroup("Disallow: /\nAllow: /index.html"), "2:1 warning"],
    ],
    good: [
      inGroup("Disallow: /"),
      inGroup("Disallow: /$"),
      inGroup("Disallow: /\nAllow: /blog/\nAllow: /$"),
      "User-agent: GPTBot\nDisallow: /\nAllow: /about/",
    ],
  },
  "stranded-rules": {
    bad: [
      [`${BAN}\nDisallow: /a\nDisallow: /b`, "3:1 warning"],
      [`${BAN}\n\nDisallow: /a/\nAllow: /a/b\n${inGroup("Disallow: /c")}`, "4:1 warning"],
      [
        inGroup(`Disallow: /a\nUser-agent: CCBot\n${BAN}\nDisallow: /a\nDisallow: /*.pdf$`),
        "7:1 warning",
      ],
    ],
    good: [
      inGroup("Disallow: /\nDisallow: /a"),
      inGroup(`Disallow: /a\n${BAN}\nDisallow: /a`),
      `${BAN}\nDisallow: /*`,
      `${BAN}\nAllow: /a/\nDisallow: /a/b`,
      `${BAN}\nDisallow: /a\n\n${inGroup("Disallow: /c")}`,
      "User-agent: GPTBot\nDisallow: /a\nDisallow: /",
    ],
  },
  "group-merges": {
    bad: [
      ["User-agent: A\nCrawl-delay: 5\n\nUser-agent: B\nDisallow: /", "1:1 warning"],
      [inGroup("Sitemap: https://a.example/s.xml\nUser-agent: B\nDisallow: /b"), "1:1 warning"],
      [`User-agent: A\nCrawl-delay: 5\n${inGroup("Disallow: /b")}`, "1:1 info"],
      [inGroup(`Content-Signal: ai-train=no\n${TRAINING}\nDisallow: /`), "1:1 error"],
      [inGroup(`\n${TRAINING}\nDisallow: /photos/`), "1:1 error"],
      [inGroup(`Crawl-delay: 1\n${TRAINING}\nAllow: /`), "1:1 warning"],
      [`${TRAINING}\nCrawl-delay: 1\n${inGroup("Allow: /")}`, "1:1 warning"],
    ],
    good: [
      `User-agent: GPTBot\n${TRAINING}\nDisallow: /`,
      `User-agent: A\n\n${TRAINING}\n\nDisallow: /`,
      `User-agent: A\n# No training.\n${TRAINING}\nDisallow: /`,
      `User-agent: GPTBot\n\n${TRAINING}\nDisallow: /`,
      "User-agent: A\n\nUser-agent: B\nCrawl-delay: 5\nDisallow: /",
      "User-agent: A\nCrawl-delay: 5\nDisallow:\nUser-agent: B\nDisallow: /",
      "User-agent: A\nCrawl-delay: 5\nUser-agent: B\nCrawl-delay: 1",
      inGroup(`Crawl-delay: 5\n${inGroup("Disallow: /b")}`),
    ],
  },
  "group-drops-rules": {
    bad: [
      [inGroup("Disallow: /a\nUser-agent: B\nDisallow: /b"), "3:1 warning"],
      [inGroup("Disallow: /a\nUser-agent: B\nAllow: /\nDisallow: /b"), "3:1 warning"],
      [inGroup("Disallow: /a\nUser-agent: B\nCrawl-delay: 1"), "3:1 warning"],
      [inGroup("Disallow: /a\nUser-agent: B\nAllow: /"), "3:1 info"],
      [inGroup("Disallow: /a\nUser-agent: B\nDisallow:"), "3:1 info"],
      [inGroup("Disallow: /\nUser-agent: B\nDisallow: /b"), "3:1 info"],
      ...["Googlebot", "Yandex", "GPTBot", "OAI-SearchBot"].map((name) => [
        inGroup(`Disallow: /a\nUser-agent: ${name}\nAllow: /`),
        "3:1 warning",
      ]),
      [
        inGroup("Disallow: /a\nUser-agent: Twitterbot\nUser-agent: bingbot\nDisallow:"),
        "3:1 warning",
      ],
      ...["Twitterbot", "AdIdxBot"].map((name) => [
        inGroup(`Disallow: /a\nUser-agent: ${name}\nDisallow: /b`),
        "3:1 info",
      ]),
      [inGroup("Disallow: /a\nUser-agent: Google-Extended\nAllow: /"), "3:1 info"],
      [
        inGroup(
          "Disallow: /a\nDisallow: /b\nDisallow: /c\nDisallow: /\nUser-agent: Googlebot\nAllow: /",
        ),
        "6:1 info",
      ],
    ],
    good: [
      inGroup(`Disallow: /a\n${TRAINING}\nDisallow: /b`),
      inGroup("Disallow: /a/b\nUser-agent: B\nDisallow: /a"),
      inGroup("Disallow: /a\nUser-agent: B\nDisallow: /a\nAllow: /a/open"),
      inGroup("Disallow: /a\nUser-agent: AdsBot-Google\nDisallow: /b"),
    ],
  },
  "ai-list-overreach": {
    bad: [
      [
        "User-agent: GPTBot\nUser-agent: CCBot\nUser-agent: Applebot\nUser-agent: facebookexternalhit\nDisallow: /",
        "3:13 warning",
      ],
      ["User-agent: GPTBot\nUser-agent: CCBot\nUser-agent: PetalBot\nDisallow: /", "3:13 info"],
    ],
    good: [
      `${["GPTBot", "CCBot", "Applebot", "HTTrack", "wget"].map((name) => `User-agent: ${name}\n`).join("")}Disallow: /`,
      "User-agent: bingbot\nCrawl-delay: 1\nUser-agent: GPTBot\nUser-agent: CCBot\nUser-agent: Bytespider\nDisallow: /",
      `User-agent: GPTBot\n${TRAINING}\nUser-agent: Applebot\nDisallow: /`,
      "User-agent: GPTBot\nUser-agent: CCBot\nUser-agent: Applebot-Extended\nDisallow: /",
      inGroup("Disallow: /"),
    ],
  },
  "near-name": {
    bad: [
      ...[
        "GPT-Bot",
        "GTPBot",
        "Google bot",
        "ClaudBot",
        "Googlebot Image",
        "Omigili",
        "Omigilibot",
        "antropic-ai",
        "Yandx",
      ].map((name) => [`User-agent: ${name}`, "1:13 warning"]),
      ["User-agent: Majestic12\nDisallow: /", "1:13 info"],
    ],
    good: [
      ...[
        "gptbot",
        "Roverbot",
        "Pingbot",
        "SemrushBot-BM",
        "Web Copier",
        "Yandex bot",
        "iCcrawler",
        "Yahoo! Slurp",
        "MistralAI-User/1.0",
        "anthropic-ai",
      ].map((name) => `User-agent: ${name}\nDisallow: /`),
      "User-agent: GPT-Bot\nUser-agent: GPTBot",
      "User-agent: Pinterest\nCrawl-delay: 1",
    ],
  },
  "look-alike": {
    bad: [
      ["User-agent: Claude\u2011User", "1:19 error"],
      ["User-agent: Google\u2013Extended/1.0", "1:19 error"],
      ["User-agent: G\u043e\u043eglebot", "1:14 error"],
      ["User-agent: \uff0a", "1:13 error"],
      ["User-agent: __usage_ai\u2011training", "1:23 error"],
    ],
    good: ["User-agent: Xenu’s Link Sleuth", "User-agent: Hämähäkki", "User-agent: A # a\u2011b"],
  },
  "retired-name": {
    bad: [
      ["User-agent: Anthropic-AI\nDisallow: /", "1:13 warning"],
      ["User-agent: Claude-Web\nAllow: /\nUser-agent: anthropic-ai\nDisallow: /a", "3:13 warning"],
      [inGroup("Disallow: /\nUser-agent: Claude-Web\nAllow: /"), "3:13 warning"],
      [inGroup("Disallow: /a\nUser-agent: Claude-Web\nAllow: /"), "3:13 info"],
      ["User-agent: anthropic-ai\nDisallow: /\nUser-agent: ClaudeBot\nAllow: /", "1:13 info"],
      ["User-agent: omgilibot\nDisallow: /", "1:13 info"],
    ],
    good: [
      "User-agent: anthropic-ai\nDisallow: /\nUser-agent: ClaudeBot\nDisallow: /*",
      inGroup("Disallow: /\nUser-agent: anthropic-ai\nDisallow: /"),
    ],
  },
  "ban-undone": {
    bad: [
      [inGroup(`Content-Signal: search=yes\nAllow: /\n${inGroup("Disallow: /")}`), "5:1 warning"],
      ["User-agent: GPTBot\nDisallow: /\nUser-agent: gptbot\nAllow: /*", "2:1 warning"],
    ],
    good: [
      inGroup("Allow: /\nDisallow: /"),
      inGroup(`Allow: /\n${inGroup("Disallow: /*")}`),
      inGroup("Disallow: /\nUser-agent: A\nAllow: /"),
    ],
  },
  template: {
    bad: [
      ...[
        "{% if live %}",
        "{{ range .Pages }}",
        "{{#if live}}",
        "<% if live %>",
        "<?php if ($live): ?>",
        "@if (live)",
        "Disallow: {{ path }}",
        `Sitemap: https://\${HOST}/s.xml`,
        "Sitemap: %PUBLIC_URL%/s.xml",
        "Sitemap: $SITE_URL/s.xml",
      ].map((line) => [inGroup(line), "2:1 error"]),
      ["---\nlayout: null\n---\nUser-agent: *", "1:1 error"],
    ],
    good: [
      inGroup("Disallow: /*{{url}}"),
      inGroup("# {{ generated }}"),
      inGroup("---"),
      `${TRAINING}\nAllow: /`,
    ],
  },
  "foreign-syntax": {
    bad: [
      ...[
        "\\d+",
        "[0-9]",
        "[^/]+",
        "(en|de)/",
        ".*",
        ":id/edit",
        "[slug]",
        "[...rest]/",
        "{id}",
        "<int:id>",
        "{{ lang }}/",
        `\${lang}/`,
        "{a,b}",
      ].map((part) => [inGroup(`Disallow: /a/${part}`), "2:14 warning"]),
      [inGroup("Disallow: /*\\.pdf$"), "2:13 warning"],
      [inGroup("Disallow: ^/admin"), "2:11 error"],
      [inGroup("Disallow: /*{{url}}"), "2:13 info"],
    ],
    good: [
      "/*?tx[page-id]=",
      "/a.*.html",
      "/*.*$",
      "/plan(nbn).pdf",
      "/wiki/Special:Search",
      "/*?a=b|c",
      "*/[object%20Object]",
    ].map((pattern) => inGroup(`Disallow: ${pattern}`)),
  },
  "private-sitemap": {
    bad: [
      "localhost:3000",
      "127.0.0.1",
      "192.168.1.5",
      "10.0.0.1",
      "[::1]",
      "0.0.0.0:4000",
      "web:8080",
      "shop.local",
      "app.localhost",
    ].map((host) => [`Sitemap: http://${host}/s.xml`, "1:10 warning"]),
    good: ["localhost.example.com", "172.32.0.1", "[2001:db8::1]"].map(
      (host) => `Sitemap: https://${host}/s.xml`,
    ),
  },
  "bad-disable": {
    bad: [
      "robotspec-disable typo, no-such",
      "robotspec-disable",
      "robotspec-disable-nextline typo",
      "robotspec-disable constructor",
    ].map((comment) => [`# ${comment}`, "1:3 warning"]),
    good: ["# robotspec-disable Typo, tie because of the CDN", "# robotspec-disable-next-line tie"],
  },
  "bad-content-usage": {
    bad: [
      ...[
        "train-ai=no",
        "Train-AI=n",
        "train-ai = n",
        "ai-train=n",
        "train-ai=n, train-ai=y",
        "search=y train-ai=n",
      ].map((value) => [inGroup(`Content-Usage: ${value}`), "2:16 warning"]),
      [inGroup("Content-Usage: train-ai=n, later=y"), "2:16 info"],
      ["Content-Usage: train-ai=n", "1:1 warning"],
      [`${TRAINING}\nContent-Usage: train-ai=n\nDisallow: /`, "2:1 warning"],
    ],
    good: [inGroup("Content-Usage: /a/ search=y, train-ai=n"), inGroup("Content-Usage: /a/")],
  },
  "bad-license": {
    bad: [
      "/license.xml",
      "CC-BY-4.0",
      "http://localhost/l.xml",
      "https://a.example/l https://a.example/m",
    ].map((value) => [`License: ${value}`, "1:10 warning"]),
    good: ["License: https://a.example/l.xml"],
  },
  "bad-usage-group": {
    bad: [
      ...[
        "_usage_ai-training",
        "__usage_ai_training",
        "usage-ai-training",
        "__usage_ai-train",
        "__usage_search",
      ].map((name) => [`User-agent: ${name}\nDisallow: /`, "1:13 warning"]),
      [TRAINING, "1:1 warning"],
    ],
    good: [`${TRAINING.toUpperCase()}\nDisallow: /`, "User-agent: UsageBot\nDisallow: /"],
  },
  "usage-conflict": {
    bad: [
      [inGroup("Content-Signal: ai-train=no\nContent-Usage: train-ai=y"), "3:1 warning"],
      [inGroup("Content-Signal: search=yes\nContent-Signal: search=no"), "2:1 warning"],
      [inGroup(`Content-Signal: ai-train=yes\nAllow: /\n${TRAINING}\nDisallow: /`), "2:1 warning"],
      [inGroup(`Content-Signal: ai-train=no\nAllow: /\n${TRAINING}\nDisallow: /a`), "4:1 warning"],
      ["User-agent: A\nContent-Signal: search=no\nContent-Usage: /a search=y", "3:1 warning"],
    ],
    good: [
      inGroup("Content-Signal: ai-train=no\nContent-Signal: /a ai-train=yes"),
      inGroup("Content-Signal: ai-train=no\nAllow: /\nUser-agent: A\nContent-Usage: train-ai=y"),
      inGroup(`Content-Usage: train-ai=n\nAllow: /\n${TRAINING}\nDisallow: /`),
    ],
  },
  "group-drops-usage": {
    bad: [
      [refusing("User-agent: GPTBot\nDisallow: /a"), "4:1 warning"],
      [refusing("User-agent: bingbot\nContent-Signal: search=yes"), "4:1 warning"],
      [refusing("User-agent: Twitterbot\nAllow: /"), "4:1 info"],
    ],
    good: [
      refusing("User-agent: GPTBot\nDisallow: /"),
      refusing("User-agent: GPTBot\nContent-Usage: train-ai=y"),
      refusing("User-agent: AdsBot-Google\nAllow: /"),
      refusing(`User-agent: GPTBot\nAllow: /\n${TRAINING}\nDisallow: /`),
      inGroup("Content-Signal: /a ai-train=no\nAllow: /\nUser-agent: GPTBot\nDisallow: /a"),
    ],
  },
  "blocked-assets": {
    bad: [
      [inGroup("Disallow: /*.js$"), "2:1 warning"],
      [inGroup("Disallow: /css/"), "2:1 warning"],
      [inGroup("Disallow: /assets/"), "2:1 info"],
      [inGroup("Disallow: /build/"), "2:1 info"],
      ...[
        "/_astro/",
        "/docs/_astro",
        "/_astro/*.js$",
        "/_app/",
        "/_next/static/chunks/",
        "/*/_nuxt/*",
        "/build/assets/",
      ].map((pattern) => [inGroup(`Disallow: ${pattern}`), "2:1 warning"]),
    ],
    good: [
      inGroup("Disallow: /*.json"),
      inGroup("Disallow: /js/\nAllow: /js/*.js"),
      inGroup("Disallow: /_next/\nAllow: /_next/static/"),
      inGroup("Disallow: /_next/data/\nDisallow: /_application/\nDisallow: /my_astro/"),
    ],
  },
  "partial-parameter": {
    bad: [
      [inGroup("Disallow: /*&oldid=\nDisallow: /*&diff="), "2:11 info"],
      [inGroup("Disallow: *?sort=*"), "2:11 info"],
      [inGroup("Disallow: /shop/*?*&sort="), "2:11 info"],
      [inGroup("Disallow: /*?f[0]=\nDisallow: /*&f[0]="), "2:11 info"],
      [inGroup("Disallow: /*?sort=\nUser-agent: GPTBot\nDisallow: /*&sort="), "2:11 info"],
    ],
    good: [
      inGroup("Disallow: /*?sort=\nDisallow: /*&sort="),
      inGroup("Disallow: /*?sort=\nDisallow: /*?*&sort="),
      inGroup("Disallow: /*?*sort="),
      inGroup("Disallow: /*?\nDisallow: /*&sort="),
      inGroup("Disallow: /*&page=\nAllow: /*?page="),
      inGroup("Disallow: /*?sort=price"),
    ],
  },
  "icon-blocked": {
    bad: [
      [inGroup("Disallow: /*.ico$"), "2:1 warning"],
      [inGroup("Disallow: /\nAllow: /$"), "2:1 info"],
    ],
    good: [inGroup("Disallow: /"), inGroup("Disallow: /*.ico$\nAllow: /favicon.ico$")],
  },
  "sitemap-blocked": {
    bad: [
      [
        inGroup(`Disallow: /*.xml$\n${SITEMAP}\n${SITEMAP.replace("map.", "map2.")}`),
        "2:1 warning",
      ],
      [inGroup(`Disallow: /\nAllow: /$\n${SITEMAP}`), "2:1 warning"],
      [
        inGroup(`Disallow: /maps/\n${SITEMAP}\nSitemap: https://cdn.example/maps/1.xml`),
        "2:1 info",
      ],
    ],
    good: [
      inGroup(`Disallow: /\n${SITEMAP}`),
      inGroup(`Disallow: /*.xml$\nAllow: /sitemap.xml\n${SITEMAP}`),
      `User-agent: GPTBot\nDisallow: /*.xml$\n${SITEMAP}`,
    ],
  },
  tie: {
    bad: [
      [inGroup("Allow: /a\nDisallow: /a"), "3:1 warning"],
      [inGroup("Allow: /*.js\nDisallow: /tmp/"), "3:1 info"],
    ],
    good: [inGroup("Allow: /a\nDisallow: /b")],
  },
  "dialects-differ": {
    bad: [
      [inGroup("Disallow: /%7Ejoe/"), "2:1 info"],
      [inGroup("Disallow: /a/\nAllow: /a/index.html"), "3:1 info"],
    ],
    good: [inGroup("Disallow: /~joe/"), inGroup("Disallow: /a$b"), inGroup("Allow: /a/index.html")],
  },
  "allow-only": {
    bad: [
      [inGroup("Allow: /en/stable/\nAllow: /fr/stable/"), "2:1 warning"],
      [inGroup(`Allow: /en/\n${BAN}`), "2:1 warning"],
      ["User-agent: GPTBot\nAllow: /blog/", "2:1 warning"],
    ],
    good: [
      inGroup("Allow: /"),
      inGroup("Allow: /a\nDisallow:"),
      inGroup(`Allow: /a/b\n${inGroup("Disallow: /a")}`),
      inGroup("Disallow: /a\nUser-agent: Twitterbot\nAllow: /a"),
    ],
  },
  "no-effect": {
    bad: [
      [inGroup("Disallow: /a\nDisallow: /a/b"), "3:1 info"],
      [inGroup("Disallow: /a\nDisallow: /a*"), "2:1 info"],
      [inGroup("Disallow: /a\nDisallow:"), "3:1 info"],
      // Slurp reads only the first group, so it needs line 2.
      [inGroup(`Disallow: /a\nDisallow: /b\n${inGroup("Disallow: /a")}`), "5:1 info"],
    ],
    good: [
      inGroup("Disallow:"),
      inGroup("Disallow: /a\nAllow: /a/b\nDisallow: /a/b/c"),
      inGroup("Allow: /\nUser-agent: B\nDisallow: /b"),
      inGroup("Disallow: /a/$\nAllow: /a/index.html"),
      inGroup("Disallow: /~a\nDisallow: /%7Ea"),
      `${TRAINING}\nAllow: /`,
    ],
  },
  undecided: {
    bad: [
      [EXPLOSIVE, "1:1 warning"],
      ["User-agent: A\nContent-Signal: search=no\n".repeat(501), "1:1 warning"],
    ],
    good: [inGroup("Disallow: /*/*/*/\nAllow: /*a*b*c*d")],
  },
  "bad-content-signal": {
    bad: [
      [inGroup("Content-Signal: ai-train=false"), "2:17 warning"],
      [inGroup("Content-Signal: search=yes, train-ai=n"), "2:17 warning"],
      [inGroup("Content-Signal: search=yes, search=no"), "2:17 warning"],
      [inGroup("Content-Signal: search=yes, later=no"), "2:17 info"],
      [inGroup("Content-Signal:"), "2:16 warning"],
      ["Content-Signal: search=yes", "1:1 warning"],
    ],
    good: [inGroup("Content-Signal: /blog/ search=yes,ai-train = No, use=reference")],
  },
  extension: {
    bad: [
      "Host: a.example",
      "Clean-param: ref",
      "Content-Signal: search=yes",
      "License: https://a.example/l",
    ].map((line) => [inGroup(line), "2:1 info"]),
    good: [inGroup("")],
  },
};
