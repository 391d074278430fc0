// Rules on the pattern of one Allow or Disallow.

import { WHOLE_SITE } from "../../../engine/core/pattern.js";
import { STRAY_BYTES } from "../../../engine/core/source-text.js";
import { quote } from "../../../engine/diagnostics/wording.js";
import { isRuleLine, type Line } from "../../../engine/document/document.js";
import { atValue, eachLine, type LintRule } from "../rule.js";

const SECOND_PATH = /(?<=\S)[ \t]+\/|[,;][ \t]*\/|,[ \t]+\*|(?<=\S)[ \t]+\*\./;

const severalPaths: LintRule = {
  code: "several-paths",
  hides: "line",
  check: eachLine((line) => {
    const at = isRuleLine(line) ? line.value.search(SECOND_PATH) : -1;
    // In `! /a` or `= /a`, what comes first is no path.
    if (at < 0 || /^[!:=>~-]+$/.test(line.value.slice(0, at))) return;
    const message =
      "Crawlers read these paths as one, which matches none of them. Give each path its own line.";
    return atValue(line, "error", message, at);
  }),
};

const notUtf8: LintRule = {
  code: "not-utf-8",
  check: eachLine((line) => {
    const at = isRuleLine(line) ? line.value.search(STRAY_BYTES) : -1;
    if (at < 0) return;
    const message =
      `This path is not UTF-8. Crawlers read it as ${quote(line.value)}, which does not match ` +
      "the same letters in a URL. Save the file as UTF-8.";
    return atValue(line, "error", message, at);
  }),
};

/** A scheme or host at the start of a pattern. */
const FULL_URL = /^(?:https?:\/\/|www\.)[^/?]*/i;

const fullUrl: LintRule = {
  code: "full-url",
  check: eachLine((line) => {
    if (!isRuleLine(line) || !FULL_URL.test(line.value)) return;
    const path = line.value.replace(FULL_URL, "").replace(/^\/?/, "/");
    const message = `A rule takes a path, so a full URL matches nothing. ${adviceForHost(path)}`;
    return atValue(line, "error", message);
  }),
};

/** Advice on a pattern with a host. A bare host mostly names another site, so `/` would close the wrong one. */
function adviceForHost(path: string): string {
  return WHOLE_SITE.test(path)
    ? `Another host needs its own robots.txt. Here, ${quote(path)} would mean all of this site.`
    : `If it is on this host, write ${quote(path)}; another host needs its own robots.txt.`;
}

const REGULAR_EXPRESSION =
  /^\^|\\[dws](?![a-z])|\\[.?/]|\[\^?(?:(?:\w-\w)+[_-]?|\/)\]|\([^()|]*\|[^()]*\)|\(\.[*+]\)|(?<=^|\/)\.[*+]|\{\d+(?:,\d*)?\}/;
/** `/:id`, `/[slug]`, `/{id}` or `/<int:id>`, as a whole segment of the path. */
const PLACEHOLDER =
  /(?<=\/)(?::[a-z_]\w*|\[\[?(?:\.{3})?[\w-]+\]\]?|\{[\w:]+\}|<[\w:]+>)(?=[/*$?]|$)/i;

const OTHER_LANGUAGES = [
  {
    form: /\{\{[^{}]*\}\}|\$\{[^{}]*\}|\{%[^{}]*%\}|<[%?][^<>]*[%?]>|^\$[A-Z_]{2,}|^%[A-Z_]{3,}%/,
    name: "a template's tag",
    advice: "Render the template first.",
  },
  {
    form: /!\([^()]*\)|\(\?![^()]*\)/,
    name: "a negation",
    advice: "Write a rule for the whole, and the opposite rule for each exception.",
  },
  {
    form: REGULAR_EXPRESSION,
    name: "part of a regular expression",
    advice: "Write * for any text, and a rule for each alternative.",
  },
  { form: PLACEHOLDER, name: "a route's placeholder", advice: "Write * in its place." },
  {
    form: /\{[\w.-]+(?:,[\w.-]+)+\}/,
    name: "a list of alternatives",
    advice: "Write a rule for each.",
  },
];

/** A quick first test: every foreign syntax holds one of these signs, and most patterns hold none. */
const ANY_SIGN = /[\\^[({<:]|\.[*+]|^[$%]/;

function foreignPart(
  line: Line,
): { found: RegExpExecArray; name: string; advice: string } | undefined {
  if (!isRuleLine(line) || !ANY_SIGN.test(line.value) || FULL_URL.test(line.value))
    return undefined;
  for (const { form, name, advice } of OTHER_LANGUAGES) {
    const found = form.exec(line.value);
    if (found !== null) return { found, name, advice };
  }
  return undefined;
}

const foreignSyntax: LintRule = {
  code: "foreign-syntax",
  check: eachLine((line) => {
    const part = foreignPart(line);
    if (part === undefined) return;
    const { found, name, advice } = part;
    const reading = `${quote(found[0])} looks like ${name}, but a pattern knows only * and $`;
    if (!/^[/*]/.test(line.value)) {
      const message = `${reading}, and must start with a slash. This one matches no URL. ${advice}`;
      return atValue(line, "error", message, found.index);
    }
    // A rule such as `/*{{url}}` is meant: it blocks the broken links in the site's own pages.
    const blocksBrokenLinks = found[0].startsWith("{{") && line.value[found.index - 1] === "*";
    const whatToDo = blocksBrokenLinks ? "If URLs really hold it, the line can stay." : advice;
    const message = `${reading}, so this matches only itself. ${whatToDo}`;
    return atValue(line, blocksBrokenLinks ? "info" : "warning", message, found.index);
  }),
};

const relativePath: LintRule = {
  code: "relative-path",
  check: eachLine((line) => {
    if (!isRuleLine(line) || /^(?:[/*]|$)/.test(line.value) || FULL_URL.test(line.value)) return;
    if (foreignPart(line) !== undefined) return;
    return atValue(
      line,
      "error",
      `${quote(line.value)} matches no URL, as ${causeAndAdvice(line)}`,
    );
  }),
};

/** A first word with one of these endings is a host, where `index.pl/a` may well be a path. */
const BARE_HOST =
  /^(?:[a-z]+:\/\/[^/]+|(?:[\w-]+\.)+(?:com|org|net|edu|gov|io|dev|de|uk|fr|nl)(?::\d+)?(?=\/|$))/i;

/** Advice on a pattern with no first slash. Where the value is no path, adding one would only hide the mistake. */
function causeAndAdvice({ key, value }: Line): string {
  const opposite = key === "allow" ? "Disallow" : "Allow";
  const bare = value.replace(/^["'“‘`<([](.*)["'”’`>)\]][,;]?$/, "$1").trim();
  const [, negated] = /^! *(.+)/.exec(bare) ?? [];
  if (negated !== undefined)
    return `! negates nothing in robots.txt. For an exception, write ${quote(`${opposite}: ${asPattern(negated)}`)}.`;
  if (/^(?:all|everything|true|yes|none|nothing|false|no)$/i.test(bare)) {
    const isEverything = /^(?:all|everything|true|yes)$/i.test(bare);
    const [line, effect] =
      isEverything === (key === "allow") ? ["Allow: /", "open"] : ["Disallow: /", "close"];
    return `a rule takes a path and not a word. To ${effect} the whole site, write ${quote(line)}.`;
  }
  if (/^[a-z]:[\\/]/i.test(bare))
    return "it is a path on a disk. Write the path that follows the host in the page's address.";
  if (BARE_HOST.test(bare)) return `a rule takes no host. ${adviceForHost(asPattern(bare))}`;
  return `every path starts with a slash. Write ${quote(asPattern(bare))}.`;
}

function asPattern(text: string): string {
  const path = text
    .replaceAll("\\", "/")
    .replace(BARE_HOST, "")
    .replace(/^[.:=>~ -]*\//, "");
  return /^[?&.]/.test(path) ? `/*${path}` : `/${path}`;
}

const spaceInPath: LintRule = {
  code: "space-in-path",
  check: eachLine((line) => {
    const at = isRuleLine(line) && /^[/*]/.test(line.value) ? line.value.indexOf(" ") : -1;
    if (at < 0 || foreignPart(line) !== undefined) return;
    const message =
      "URLs hold a space as %20, so Google's parser matches nothing with this rule. " +
      `Write ${quote(line.value.replaceAll(" ", "%20"))}, or start a comment with #.`;
    return atValue(line, "warning", message, at);
  }),
};

const misplacedDollar: LintRule = {
  code: "misplaced-dollar",
  check: eachLine((line) => {
    const at = isRuleLine(line) ? line.value.search(/\$(?!$)/) : -1;
    if (at < 0 || foreignPart(line) !== undefined) return;
    // URLs do hold words such as /$metadata and ?$filter.
    const startsWord = /^[/*?&=]\$[a-z{]/i.test(line.value.slice(Math.max(at - 1, 0)));
    const message =
      "$ marks the end of the URL only as a rule's last character; here it matches a dollar sign. " +
      (startsWord ? "If that is meant, it can stay." : "Move it to the end, or delete it.");
    return atValue(line, startsWord ? "info" : "error", message, at);
  }),
};

const hashInPath: LintRule = {
  code: "hash-in-path",
  check: eachLine((line) => {
    if (!isRuleLine(line) || line.value === "" || line.comment === null) return;
    if (!/^#(?:\S|$)/.test(line.text.slice(line.valueOffset + line.value.length))) return;
    // `/#!/page` becomes `/`, and so takes in the whole site.
    const isWholeSite = WHOLE_SITE.test(line.value);
    const message =
      `# starts a comment, so this rule holds for ${isWholeSite ? "the whole site" : `all that ${quote(line.value)} matches`}. ` +
      "If that is meant, put a space before the #. No rule can single out a fragment, since crawlers never request one.";
    return atValue(line, isWholeSite ? "error" : "warning", message, line.value.length);
  }),
};

export const PATTERN_RULES: readonly LintRule[] = [
  severalPaths,
  notUtf8,
  fullUrl,
  foreignSyntax,
  relativePath,
  spaceInPath,
  misplacedDollar,
  hashInPath,
];
