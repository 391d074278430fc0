import { STRAY_BYTES, singleByteOf } from "./source-text.js";

/**
 * In normalised RFC 9309 text, `*` and `$` are always operators. These stand for the literal
 * characters; they cannot clash, since a real control character is percent-encoded.
 */
const LITERAL_STAR = "\u0001";
const LITERAL_DOLLAR = "\u0002";

/**
 * The characters whose escapes are decoded: the unreserved ones, and the apostrophe, which `fetch`
 * encodes in a query but not in a path.
 */
const SAME_AS_ITS_ESCAPE = /[\w.~'-]/;

// Parts of RegExps, for text that neither `fetch` nor any dialect respells.
export const UNCHANGED = "\\w~!&()+,;=:@/?[\\]-";
export const UNCHANGED_ASCII_ESCAPE = "2[0-356BCF]|3[A-F]|40|5[B-E]|7[B-D]";
export const UNCHANGED_ESCAPE: string = `%(?:[89A-F][\\dA-F]|${UNCHANGED_ASCII_ESCAPE})`;
export const NOT_ASCII_TEXT = "\\x80-\\ud7ff\\ue000-\\uffff";

// The RegExps below find text that may need respelling. Each match costs a call, so they skip the
// commonest normal escapes, and take up to a hundred escapes of text that is not ASCII as one match.
const ODD_ESCAPES =
  /%(?![89A-F][\dA-F]|2[0F])(?:[89A-Fa-f][\dA-Fa-f](?:%[89A-Fa-f][\dA-Fa-f]){0,99}|[\dA-Fa-f]{2})/
    .source;
/**
 * Words that start with a space or with what is not ASCII. One `encodeURI` spells them all. Without
 * the bound, a RegExp runs out of stack on millions of characters.
 */
const RAW_WORDS = `[ ${NOT_ASCII_TEXT}][ ${NOT_ASCII_TEXT}\\w/.-]{0,999}`;
const RFC_PATH_CHANGES = new RegExp(
  `${ODD_ESCAPES}|${RAW_WORDS}|[^\\w.~:/?@[\\]!&'()+,;=%-]`,
  "gu",
);
const RFC_PATTERN_CHANGES = new RegExp(
  `${ODD_ESCAPES}|${RAW_WORDS}|\\$(?!\\n|$)|[^\\w.~:/?@[\\]!&'()+,;=%*$\\n-]`,
  "gu",
);
const LONE_SURROGATE = /\p{Surrogate}/u;
const GOOGLE_PATTERN_CHANGES = /%[\dA-Fa-f]{2}|[\x80-\ud7ff\ue000-\uffff]{1,999}|[^\0-\x7f]/gu;

export function normaliseRfcPath(path: string): string {
  return respell(path, RFC_PATH_CHANGES, rfcSpelling);
}

/** Takes one pattern, or several with a line feed after each. */
export function normaliseRfcPatterns(patterns: string): string {
  return respell(patterns, RFC_PATTERN_CHANGES, rfcSpelling);
}

export function normaliseGooglePatterns(patterns: string): string {
  return respell(patterns, GOOGLE_PATTERN_CHANGES, (found) =>
    found.startsWith("%") ? found.toUpperCase() : percentEncode(found),
  );
}

/** The reverse of `normaliseRfcPath`: a path that it would turn into this text. */
export function spellRfcPath(normalised: string, star = "*", dollar = "$"): string {
  return normalised
    .replace(/%[\dA-Fa-f]{2}/g, (found) =>
      // `%41` would be normalised to `A`. To end up with `%41`, the path has to hold `%%341`.
      rfcSpelling(found) === found ? found : `%${percentEncode(found[1]!)}${found[2]}`,
    )
    .replaceAll(LITERAL_STAR, star)
    .replaceAll(LITERAL_DOLLAR, dollar);
}

/** In a pattern, a literal `*` or `$` has to be written as its escape. */
export function spellRfcPattern(normalised: string): string {
  return spellRfcPath(normalised, "%2A", "%24");
}

/** Makes text from the file fit to hand out: a byte that is not UTF-8 becomes its escape. */
export function escapeStrayBytes(text: string): string {
  return text.replace(STRAY_BYTES, percentEncode);
}

/** Does what `text.replace(form, spell)` does, without V8's slow start for a callback. */
function respell(text: string, form: RegExp, spell: (found: string) => string): string {
  let done = "";
  let from = 0;
  form.lastIndex = 0;
  for (let found = form.exec(text); found !== null; found = form.exec(text)) {
    done += text.slice(from, found.index) + spell(found[0]);
    from = form.lastIndex;
    if (from === text.length) return done;
  }
  return from === 0 ? text : done + text.slice(from);
}

/** By the codes of its two digits, each escape that has been met. There are only a few hundred. */
const spellingsOfEscapes: Record<number, string> = {};

function rfcSpelling(found: string): string {
  if (!found.startsWith("%")) return literalOf(found) ?? percentEncode(found);
  const isRunOfEscapes = found.length > "%41".length;
  if (isRunOfEscapes) return found.toUpperCase();
  const digits = (found.charCodeAt(1) << 8) | found.charCodeAt(2);
  spellingsOfEscapes[digits] ??= spellEscape(found);
  return spellingsOfEscapes[digits];
}

function spellEscape(found: string): string {
  const character = String.fromCharCode(Number.parseInt(found.slice(1), 16));
  if (SAME_AS_ITS_ESCAPE.test(character)) return character;
  return literalOf(character) ?? found.toUpperCase();
}

function literalOf(text: string): string | null {
  if (text === "*") return LITERAL_STAR;
  return text === "$" ? LITERAL_DOLLAR : null;
}

/** Takes any one character, or several that `encodeURI` spells rightly. */
function percentEncode(text: string): string {
  if (text.length > 1) return encodeURI(text);
  const byte = singleByteOf(text);
  if (byte !== undefined) return `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  return encodeURI(LONE_SURROGATE.test(text) ? "\ufffd" : text);
}
