// Rules on lines that crawlers drop, or read as something else.

import { findSpelling, KEY_NAMES } from "../../../engine/core/keys.js";
import type { Range } from "../../../engine/diagnostics/diagnostic.js";
import { codePointName, quote } from "../../../engine/diagnostics/wording.js";
import { isRuleLine, type Line, rangeIn } from "../../../engine/document/document.js";
import { EXTENSIONS, hasKey, INDEXING_KEYS, intentOf } from "../intent.js";
import { atKey, atValue, eachLine, type LintRule } from "../rule.js";

/** The invisible characters, less the joiners between letters, which Persian and Indic words and some emoji need. */
const INVISIBLE =
  /ï»¿|\udca0(?<![\udc80-\udcff]{2})|(?![ \t\v\f]|(?<=[^\0-\x7f])[\u200c\u200d][^\0-\x7f])[\p{Cc}\p{Cf}\p{Z}]/gu;

const NAMES: Record<string, string> = {
  "\u00a0": "A no-break space (U+00A0)",
  "\udca0": "A no-break space (byte A0)",
  "\u200b": "A zero-width space (U+200B)",
  "\ufeff": "A stray byte order mark (U+FEFF)",
  "ï»¿": "A garbled byte order mark",
};

const invisibleCharacter: LintRule = {
  code: "invisible-character",
  hides: "line",
  check: eachLine((line) => {
    const content = line.text.split("#", 1)[0]!;
    const [found] = content.matchAll(INVISIBLE);
    if (found === undefined) return;
    const name = NAMES[found[0]] ?? `An invisible character (${codePointName(found[0])})`;
    const alone = content.replace(INVISIBLE, "").trim() === "";
    return {
      severity: alone ? "info" : "error",
      range: rangeIn(line, found.index, found.index + found[0].length),
      message: alone
        ? `${name} stands on an otherwise empty line. It does no harm here; delete it.`
        : `${name} is read as part of the ${found.index < line.valueOffset ? "key" : "value"}, ` +
          "so the line does not mean what it shows. Delete it, or retype the line.",
    };
  }),
};

const typo: LintRule = {
  code: "typo",
  check: eachLine((line) => {
    const intent = intentOf(line);
    if (!intent?.misspelt) return;
    const { keyText, key } = intent;
    const effect =
      findSpelling(keyText, true) === null
        ? "Crawlers drop the line."
        : "Google forgives that, but other crawlers may drop the line.";
    const problem = atKey(
      line,
      "error",
      `${quote(keyText)} is misspelt. ${effect} Write "${KEY_NAMES[key]}".`,
    );
    const range = rangeIn(line, line.keyOffset, line.keyOffset + keyText.length);
    return intent.certain ? { ...problem, edits: [{ range, text: KEY_NAMES[key] }] } : problem;
  }),
};

const missingColon: LintRule = {
  code: "missing-colon",
  check: eachLine((line) => {
    const intent = intentOf(line);
    if (!intent?.lacksColon) return;
    const forgiven = line.key !== null && line.valueOffset === intent.valueOffset;
    const effect = forgiven
      ? "Google forgives that, but other crawlers may drop the line."
      : "Crawlers drop or misread the line.";
    const corrected = `${KEY_NAMES[intent.key]}: ${intent.value}`.trimEnd();
    const severity = EXTENSIONS.has(intent.key) ? "info" : "error";
    const problem = atKey(
      line,
      severity,
      `There is no colon after the key. ${effect} Write ${quote(corrected)}.`,
    );
    const keyEnd = line.keyOffset + intent.keyText.length;
    const wrongMark = line.text.slice(keyEnd, intent.valueOffset).trimEnd();
    const range = rangeIn(line, keyEnd, keyEnd + wrongMark.length);
    return intent.certain ? { ...problem, edits: [{ range, text: ":" }] } : problem;
  }),
};

const malformedLine: LintRule = {
  code: "malformed-line",
  check: eachLine((line) => {
    if (line.form === "blank" || hasKey(line) || intentOf(line) !== null) return;
    return atKey(
      line,
      "error",
      `Crawlers drop this line, as it is not "Key: value". ${adviceFor(line)}`,
    );
  }),
};

function adviceFor({ keyText }: Line): string {
  if (keyText.startsWith("/")) return 'If it is a path, put "Disallow:" or "Allow:" before it.';
  if (/^https?$/i.test(keyText))
    return 'If it is a sitemap, put "Sitemap:" before it, on the same line.';
  return "If it is a comment, start it with #.";
}

const unknownKey: LintRule = {
  code: "unknown-key",
  check: eachLine((line) => {
    if (!hasKey(line) || line.key !== null || intentOf(line) !== null) return;
    const word = line.keyText.toLowerCase();
    if (EXTENSIONS.has(word) || INDEXING_KEYS.has(word)) return;
    const forGoogle = findSpelling(word, true);
    const unknown = `${quote(line.keyText)} is not a robots.txt key`;
    if (forGoogle !== null) {
      const name = KEY_NAMES[forGoogle.key];
      const message = `${unknown}. Google reads it as "${name}" and others drop it. Write "${name}", or delete the line.`;
      return atKey(line, "error", message);
    }
    return atKey(
      line,
      "warning",
      `${unknown}, so crawlers skip the line. Correct it, or start it with #.`,
    );
  }),
};

const ruleBeforeAgent: LintRule = {
  code: "rule-before-agent",
  *check(file) {
    for (const line of file.lines) {
      if (line.key === "user-agent") return;
      const message =
        'No User-agent line stands above this, so no crawler obeys it. Put "User-agent: *" first.';
      if (isRuleLine(line)) yield atKey(line, "error", message);
      else if (line.key === "crawl-delay") yield atKey(line, "warning", message);
    }
  },
};

const NEXT_KEY =
  /(?:user-agent|disallow|allow|sitemap|crawl-delay):(?<=(?:^|\s|\*|\\n)[a-z-]+:|:(?=\s))/i;

const joinedLines: LintRule = {
  code: "joined-lines",
  hides: "line",
  check: eachLine((line, { document }) => {
    const at = line.key === null ? -1 : line.value.search(NEXT_KEY);
    if (at < 0) return;
    const message =
      "A second key stands on this line, and crawlers read it as part of the first one's value. Start a new line here.";
    const problem = atValue(line, "error", message, at);
    const gaps = gapsBetweenFields(line);
    if (gaps.length === 0) return problem;
    const text = line.lineEnd || document.lineEnds[0];
    return { ...problem, edits: gaps.map((range) => ({ range, text })) };
  }),
};

const WHOLE_FIELD =
  /^(?:user-agent:\s*(?:\*|[\w.-]+)|(?:dis)?allow:\s*(?:[/*]\S*)?|crawl-delay:\s*[\d.]+|sitemap:\s*https?:\S+)$/i;
const GAP = /(?<![ \t])[ \t]+(?=(?:user-agent|disallow|allow|sitemap|crawl-delay):)/gi;

/** The spaces at which a line can be split. There are none unless every part is then a sound line. */
function gapsBetweenFields(line: Line): Range[] {
  const { keyOffset, valueOffset, value } = line;
  const fields = line.text.slice(keyOffset, valueOffset + value.length);
  if (!fields.split(GAP).every((field) => WHOLE_FIELD.test(field))) return [];
  return Array.from(fields.matchAll(GAP), ({ index, 0: gap }) =>
    rangeIn(line, keyOffset + index, keyOffset + index + gap.length),
  );
}

export const SYNTAX_RULES: readonly LintRule[] = [
  invisibleCharacter,
  typo,
  missingColon,
  malformedLine,
  unknownKey,
  ruleBeforeAgent,
  joinedLines,
];
