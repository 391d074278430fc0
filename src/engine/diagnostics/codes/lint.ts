export const LINT_CODES = {
  html: {
    level: "error",
    summary: "An HTML page or another kind of file stands in the file's place.",
    help: "Crawlers read only the lines that happen to look like rules. Serve plain text at `/robots.txt`, or a 404.",
  },
  "utf-16": {
    level: "error",
    summary: "The file is saved as UTF-16.",
    help: "Crawlers read nothing in it. Save it as UTF-8.",
  },
  rtf: {
    level: "error",
    summary: "The file is saved as rich text.",
    help: "Crawlers read little or nothing in it. Save it as plain text.",
  },
  binary: {
    level: "error",
    summary: "An image or an archive stands in the file's place.",
    help: "Crawlers read nothing in it. Serve plain text.",
  },
  template: {
    level: "error",
    summary: "The file is a template that has not been rendered.",
    help: "Crawlers would read its tags as plain text, so lint checks nothing else. Render it, and lint the result.",
  },
  "too-large": {
    level: "error",
    summary: "The file is over 500 KiB.",
    help: "Crawlers drop the rest. One rule with `*` can often replace many.",
  },
  "bad-disable": {
    level: "warning",
    summary: "A comment that should silence a code silences nothing.",
    help: "The code or the `robotspec-disable` word is misspelt or missing. Copy the code from its finding.",
  },
  "invisible-character": {
    level: "error",
    summary: "A line holds an invisible character.",
    help: "A no-break space, a zero-width space or a stray byte order mark becomes part of the key or the value. Delete it. On an empty line it does no harm, and the finding is info.",
  },
  typo: {
    level: "error",
    summary: "A key is misspelt.",
    help: "Google forgives a few spellings, but other crawlers may drop the line. Correct the key.",
  },
  "missing-colon": {
    level: "error",
    summary: "No colon follows the key.",
    help: "Google forgives a line of exactly two words, but other crawlers may drop it. Add the colon.",
  },
  "malformed-line": {
    level: "error",
    summary: "The line is not a key and a value.",
    help: "Crawlers drop it. If it is a comment, start it with `#`.",
  },
  "unknown-key": {
    level: "warning",
    summary: "No crawler knows this key.",
    help: "Correct or delete the line. It is an error if Google reads it as another key.",
  },
  "joined-lines": {
    level: "error",
    summary: "Two keys share a line.",
    help: "The second becomes part of the first one's value. Break the line.",
  },
  "rule-before-agent": {
    level: "error",
    summary: "A rule stands above every User-agent line.",
    help: "It applies to nobody. Put `User-agent: *` first. For a Crawl-delay the finding is a warning.",
  },
  "look-alike": {
    level: "error",
    summary: "A name holds a character that only looks like a plain one.",
    help: "A non-breaking hyphen or a Cyrillic letter makes the name miss its crawler. Retype the name.",
  },
  "bad-agent": {
    level: "error",
    summary: "A User-agent line misses the crawlers that it means.",
    help: "The value is empty, starts with a wildcard or lists several names. Write one plain name on each line. A whole User-Agent header gets a warning.",
  },
  "relative-sitemap": {
    level: "error",
    summary: "A Sitemap is not a full URL.",
    help: "Crawlers drop it. Add the scheme and the host. An empty Sitemap line gets a warning.",
  },
  "private-sitemap": {
    level: "warning",
    summary: "A Sitemap is on localhost or a private network.",
    help: "No crawler can reach it. Write the site's public address. It is not reported when the file was fetched from a private address itself.",
  },
  noindex: {
    level: "warning",
    summary: "Noindex, Nofollow and Noarchive do nothing in robots.txt.",
    help: "Use a robots meta tag or an `X-Robots-Tag` header.",
  },
  "crawl-delay": {
    level: "info",
    summary: "Google ignores Crawl-delay.",
    help: "There is nothing to do if it is meant for other crawlers.",
  },
  "bad-crawl-delay": {
    level: "warning",
    summary: "A Crawl-delay is not a number.",
    help: "It sets no delay. Write a number of seconds, such as `5` or `0.5`.",
  },
  "bad-content-signal": {
    level: "warning",
    summary: "A Content-Signal line does not say what it seems to.",
    help: "It stands in no crawler's group, or holds something that is no signal, or gives one use two answers. Write `ai-train=no` and the like, below a User-agent line. An unknown word beside good ones is only info.",
  },
  "bad-content-usage": {
    level: "warning",
    summary: "A Content-Usage line does not say what it seems to.",
    help: "It has one of the faults of `bad-content-signal`, or a syntax error that voids the whole line. Write `train-ai=n` and the like, in lower case, below a User-agent line.",
  },
  "bad-license": {
    level: "warning",
    summary: "A License is not a full, public URL.",
    help: "Crawlers find no terms there. Write the whole address of the licence file.",
  },
  "bad-usage-group": {
    level: "warning",
    summary: "The AI training group is misspelt or has no rule.",
    help: "A misspelt name states nothing, and a group with no rule consents to all training. Write `User-agent: __usage_ai-training`, and a rule below it.",
  },
  extension: {
    level: "info",
    summary: "The key is not part of the standard.",
    help: "Most crawlers skip Host, Clean-param and the like. The line can stay.",
  },
  "foreign-syntax": {
    level: "warning",
    summary: "A pattern holds a regular expression, a route's placeholder or a template's tag.",
    help: "Only `*` and `$` are special, and all else matches only itself. Write `*` for any text. It is an error if the pattern lacks its first slash too, and info for a rule such as `/*{{url}}`, which blocks broken links.",
  },
  "relative-path": {
    level: "error",
    summary: "A pattern starts with neither a slash nor a star.",
    help: "It matches nothing. Add the slash. A leading `!` negates nothing, so write an exception as the opposite rule.",
  },
  "full-url": {
    level: "error",
    summary: "A pattern holds a scheme or a host.",
    help: "It matches nothing. Keep only the path.",
  },
  "several-paths": {
    level: "error",
    summary: "Several paths share a line.",
    help: "Crawlers read them as one path, which matches none of them. Give each its own line.",
  },
  "space-in-path": {
    level: "warning",
    summary: "A pattern holds a space.",
    help: "URLs hold a space as `%20`, so Google's parser never matches a raw one. Write `%20`.",
  },
  "misplaced-dollar": {
    level: "error",
    summary: "A dollar sign is not the pattern's last character.",
    help: "There it matches a dollar sign, and not the end of the URL. Move or delete it. Where it starts a word, as in `/$metadata`, the finding is info.",
  },
  "hash-in-path": {
    level: "warning",
    summary: "A comment cuts a pattern short.",
    help: "`#` starts a comment, so `/faq#old` is read as `/faq`. If that is meant, put a space before the `#`. No rule can single out a fragment. It is an error where what is left matches the whole site.",
  },
  "not-utf-8": {
    level: "error",
    summary: "A pattern is in a legacy encoding.",
    help: "It does not match the same letters in a URL. Save the file as UTF-8.",
  },
  "site-closed": {
    level: "warning",
    summary: "No URL is open to a major search engine.",
    help: "The site drops out of search. Delete the rule, or give the engine its own group if the rule is meant for others. On a staging site, silence the code.",
  },
  "home-closed": {
    level: "warning",
    summary: "A list of allowed paths leaves the home page closed to a major search engine.",
    help: "Search results cannot describe the page, and its links are not followed. Add `Allow: /$`, which opens the home page alone. A home page that `Disallow: /$` closes on purpose is not reported.",
  },
  "stranded-rules": {
    level: "warning",
    summary: "Rules stand below one crawler's ban, where they hold for nobody else.",
    help: "Lines at the end of a file belong to its last group, even after a blank line. If they are meant for everyone, move them under `User-agent: *`. A path that `*` closes too is not reported, and in the middle of a file nor is a rule that follows the ban without a gap.",
  },
  "ban-undone": {
    level: "warning",
    summary: "A second group with the same name reopens a closed site.",
    help: "Crawlers merge the groups, and `Allow: /` beats `Disallow: /`. Delete the one that is not meant. A CDN or a plugin may have added the Allow.",
  },
  "group-drops-rules": {
    level: "warning",
    summary: "A named group leaves open what the * group closes.",
    help: "A crawler reads only its own group, so repeat the `*` rules in it. A path that the group allows by name is not reported. The finding is info for ad and link-preview crawlers, and where `*` closes the whole site. A group that only allows everything gets a warning if it is for a search or AI crawler that fetches pages, and info otherwise.",
  },
  "group-drops-usage": {
    level: "warning",
    summary: "A named group loses a usage limit that stands under *.",
    help: "A crawler reads only its own group, so repeat the Content-Signal or Content-Usage line in it. A crawler that may not fetch those pages is not reported, and for ad and link-preview crawlers the finding is info.",
  },
  "usage-conflict": {
    level: "warning",
    summary: "Two lines say opposite things about how a page may be used.",
    help: "A crawler may read only one of them. Make them agree. It is info where a group of its own lets in a crawler that is reported to obey the refusal of AI training.",
  },
  "group-merges": {
    level: "warning",
    summary: "A group runs on into the next one.",
    help: "A group with no Allow or Disallow takes the rules below it. End it with rules of its own, or with an empty `Disallow:`. It is an error if it takes a Disallow from the `__usage_ai-training` group. It is info if it takes no Disallow from a crawler, or only those of a `*` group that leaves the site open.",
  },
  "ai-list-overreach": {
    level: "warning",
    summary: "A ban on AI crawlers also names a search or link-preview crawler.",
    help: "Take that name off the list, unless it is meant. Only a list in which at least half the names are AI crawlers' is reported. For a crawler that is not well known, the finding is info.",
  },
  "retired-name": {
    level: "warning",
    summary: "A group has a retired name, and the crawler that took over is treated differently.",
    help: "Add the present name beside it. The finding is info if that crawler is not well known, has its own group, or differs only in that it obeys the `*` rules.",
  },
  "near-name": {
    level: "warning",
    summary: "A name is one typo away from a known crawler's, or plainly means one.",
    help: "That crawler misses the group. Correct the name. For a well-known crawler any wrong, missing, added or swapped letter counts, and for a short name that is less known only the likelier slips. So does a name that is made up from a product or a company, such as `ChatGPTBot` or `ClaudeAI`, unless the real crawler has a group or gets the same verdicts. For a ban on an alias that the crawler is not known to obey, the finding is info.",
  },
  "blocked-assets": {
    level: "warning",
    summary: "Googlebot may not load stylesheets or scripts.",
    help: "It cannot render pages without them. Allow the files that pages load. This goes by the pattern's name, such as `/css/`, `/_next/` or `/_astro/`, while `audit` checks real pages. For a folder that may hold other things the finding is info.",
  },
  "partial-parameter": {
    level: "info",
    summary: "A rule closes a query parameter in only one position or spelling.",
    help: "A parameter follows `?` where it comes first and `&` where it comes later, and its brackets may be escaped. Add the missing rules, as `block --parameter` writes them.",
  },
  "icon-blocked": {
    level: "warning",
    summary: "The site's icon is disallowed.",
    help: "Google shows no icon that Googlebot-Image may not fetch. Allow it. Lint tries `/favicon.ico`, while `audit` checks the icons that the home page names. The finding is info unless the rule names the icon.",
  },
  "sitemap-blocked": {
    level: "warning",
    summary: "The sitemap itself is disallowed.",
    help: "Search engines do not read it, though a Sitemap line names it. Allow it. The finding is info where a local file names sitemaps on several hosts.",
  },
  tie: {
    level: "warning",
    summary: "An Allow and a Disallow of equal length match one URL.",
    help: "The Allow wins. Delete one, or lengthen the Disallow. Ties between different patterns make one finding, which is info.",
  },
  "never-matches": {
    level: "warning",
    summary: "No request can match the pattern.",
    help: "Crawlers resolve `/a/../b` before they look at the rules. Write the path as it is requested. For `/robots.txt$` the finding is info.",
  },
  "dialects-differ": {
    level: "info",
    summary: "Google and RFC 9309 give a rule's own URL opposite verdicts.",
    help: "This happens with `%7E` and with `index.html`. Add a rule that spells the path as your links do.",
  },
  "allow-only": {
    level: "warning",
    summary: "A list of Allow lines closes nothing.",
    help: "Whatever no rule matches is open, so an Allow only makes an exception to a Disallow. To keep crawlers to the listed paths, add `Disallow: /` to the group.",
  },
  "no-effect": {
    level: "info",
    summary: "Deleting this line alone changes no verdict.",
    help: "That holds for every crawler, in both dialects. All such lines make one finding. Two lines that cover each other are both reported, so delete one at a time, or check with `diff`. A rule that keeps its group from running on into the next is not reported.",
  },
  undecided: {
    level: "warning",
    summary: "Some checks ran out of their work budget.",
    help: "What is reported is true, but findings may be missing. The message names the cause. Usage lines are not compared once their number times the number of groups passes 250,000.",
  },
} as const;
