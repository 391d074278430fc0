// A rule's pattern as a RegExp over the URL as it was sent. `check` normalises a URL and then
// compares. A server cannot, so the RegExp takes every spelling that is normalised to the pattern.

import { groupBy, remember } from "../../engine/core/collections.js";
import type { Dialect } from "../../engine/core/dialect.js";
import { requestPath } from "../../engine/core/request-path.js";
import { anyOf, hexOf, literal } from "../../engine/crawlers/rows.js";

/**
 * PCRE reads bytes, and backtracks unless it is told not to. Go reads characters, and never does.
 * JavaScript gets PCRE's RegExps, but cannot call a group by its number.
 */
export type RegExpEngine = "pcre" | "go" | "javascript";

type UrlPart = "path" | "query";
/** What may be sent for each normalised character or escape. */
type Spellings = Record<UrlPart, Map<string, string[]>>;

const HEX = "\\dA-Fa-f";
const HEX_DIGIT = /^[\dA-Fa-f]$/;
/** The escapes of one UTF-8 character, another escape, an escape that is cut short, or a character. */
const UNIT =
  /%[CD][\dA-F]%[89AB][\dA-F]|%E[\dA-F](?:%[89AB][\dA-F]){2}|%F[0-4](?:%[89AB][\dA-F]){3}|%[\dA-F]{2}|%[\dA-F]?$|./gs;
const CUTS_ESCAPE = /\*[\dA-F]|%[\dA-F]?(?:\*|$)/;
/** Past these, the RegExps for one rule would grow without bound. */
const MOST_STARS = 200;
const MOST_JOININGS = 32;
const NEVER = "[^\\s\\S]";

const spellingsByDialect = new Map<Dialect, Spellings>();

/** The core is asked what becomes of each character and escape, so that the two cannot disagree. */
function spellingsIn(dialect: Dialect): Spellings {
  return remember(spellingsByDialect, dialect, () => {
    const bytes = Array.from({ length: 256 }, (_, byte) => byte);
    const characters = bytes.slice(0x21, 0x7f).map((byte) => String.fromCharCode(byte));
    const sent = [...characters.filter((each) => each !== "#"), ...bytes.map(escapeOf)];
    const after = (start: string) => (text: string) =>
      // In a path, a backslash is already a slash by the time that rules are tried.
      dialect.normalisePath(requestPath(`${text === "\\" ? "/?" : start}${text}x`)).slice(2, -1);
    return { path: groupBy(sent, after("/x")), query: groupBy(sent, after("/?")) };
  });
}

function escapeOf(byte: number): string {
  return `%${hexOf(byte)}`;
}

export class UrlPatterns {
  readonly #engine: RegExpEngine;
  readonly #spellings: Spellings;
  /** Whether `%61` is `a`, and `%2f` is `%2F`. */
  readonly #decodes: boolean;

  constructor(dialect: Dialect, engine: RegExpEngine) {
    this.#engine = engine;
    this.#spellings = spellingsIn(dialect);
    this.#decodes = dialect.normalisePath("%61") === "a";
  }

  /**
   * RegExps for the start of a URL, of which one matches exactly when the normalised pattern does.
   * Null where that takes too many.
   */
  of(pattern: string): string[] | null {
    const end = pattern.endsWith("$") ? "$" : "";
    const body = (end ? pattern.slice(0, -1) : pattern).replace(/\*+/g, "*");
    if (body.split("*").length > MOST_STARS) return null;
    return withStarsInEscapes(body)?.flatMap((each) => this.#inEitherPart(each, end)) ?? null;
  }

  #inEitherPart(body: string, end: string): string[] {
    const { path, query } = this.#spellings;
    const differsByPart = (unit: string): boolean => `${path.get(unit)}` !== `${query.get(unit)}`;
    const mayCutEscape = !this.#decodes && CUTS_ESCAPE.test(body);
    if (!mayCutEscape && !unitsOf(body).some(differsByPart)) return [this.#whole(body, end, ".")];
    // `fetch` escapes `'` only in a query and `{` only in a path, so each star is tried as the border.
    const stars = [...body.split("?", 1)[0]!.matchAll(/\*/g)].map(({ index }) => index);
    return [body, ...stars.map((at) => `${body.slice(0, at)}*?${body.slice(at)}`)].map((each) =>
      this.#whole(each, end, "[^?]"),
    );
  }

  #whole(body: string, end: string, inPath: string): string {
    let part: UrlPart = "path";
    const pieces = body.split("*");
    const regExps = pieces.map((piece, at) => {
      const isLast = at === pieces.length - 1;
      if (piece === "" && isLast) return "";
      const start = { part, star: `${part === "path" ? inPath : "."}*?` };
      const units = unitsOf(piece);
      const spelt = units.map((unit, place) => {
        if (unit === "?") part = "query";
        const isOpenEnded = place === units.length - 1 && !(isLast && end);
        return this.#unit(unit, part, isOpenEnded);
      });
      if (isLast) spelt.push(end);
      if (at === 0) return spelt.join("");
      const found = HEX_DIGIT.test(units[0]!)
        ? this.#fromHexDigit(start, units, spelt)
        : start.star + spelt.join("");
      // The leftmost place is never worse than a later one, so none is tried twice.
      return this.#engine !== "go" ? `(?>${found})` : found;
    });
    return regExps.join("");
  }

  #unit(unit: string, part: UrlPart, isOpenEnded: boolean): string {
    if (/^%.?$/.test(unit)) {
      if (isOpenEnded) return this.#cutEscape(unit, part);
      return this.#decodes ? `%${eitherCase(unit.slice(1))}` : unit;
    }
    if (/^%[89A-F]/.test(unit)) return anyOf([this.#sent(unit), ...this.#unescaped(unit)]);
    const spellings = this.#spellings[part].get(unit);
    return spellings ? anyOf(spellings.map((each) => this.#sent(each))) : NEVER;
  }

  #sent(text: string): string {
    if (text.length === 1) return literal(text);
    return this.#decodes ? eitherCase(text) : text;
  }

  /** Text that is not ASCII may be sent as it is. */
  #unescaped(escapes: string): string[] {
    if (this.#engine !== "go") return [escapes.replaceAll("%", "\\x")];
    const bytes = Uint8Array.from(escapes.slice(1).split("%"), (hex) => Number.parseInt(hex, 16));
    const point = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).codePointAt(0)!;
    return point === 0xfffd ? [] : [`\\x{${hexOf(point)}}`];
  }

  /** `/*%` matches `%20`, and a `"` that becomes `%22`, but not a `%61` that becomes `a`. */
  #cutEscape(start: string, part: UrlPart): string {
    const digit = start === "%" ? `[${HEX}]?` : start.slice(1);
    const asWritten = this.#decodes ? `%${digit}(?:[^${HEX}]|$)` : start;
    return anyOf([...this.#escapes(part, (kept) => kept.startsWith(start)), asWritten]);
  }

  /**
   * A star and a piece that starts with a hex digit. `*1` must not match in a `%61` that becomes
   * `a`, though it does match in `%21`, which stays as it is.
   */
  #fromHexDigit(
    { star, part }: { star: string; part: UrlPart },
    [one, two = ""]: string[],
    [first, second = "", ...rest]: string[],
  ): string {
    const mayFollowPercent = two !== "" && !HEX_DIGIT.test(two);
    const outsideEscape = `(?:[^${mayFollowPercent ? "" : "%"}${HEX}]|[^%][${HEX}])`;
    const asLastDigit = this.#escapes(part, (kept) => kept.endsWith(one!));
    const asBothDigits = this.#escapes(part, (kept) =>
      second === "" ? kept[1] === one : kept === `%${one}${two}`,
    );
    const alone = (this.#decodes ? outsideEscape : "") + first;
    const later = star + anyOf([anyOf([alone, ...asLastDigit]) + second, ...asBothDigits]);
    return (this.#decodes ? `(?:[${HEX}]?${first}${second}|${later})` : later) + rest.join("");
  }

  /** What becomes an escape that passes the test. Where nothing is decoded, an escape is plain text. */
  #escapes(part: UrlPart, passes: (kept: string) => boolean): string[] {
    const sent = [...this.#spellings[part]]
      .filter(([normal]) => normal.length === 3 && passes(normal))
      .flatMap(([, spellings]) => spellings);
    const escapes = sent.filter((each) => each.length === 3);
    const bytes = escapes.filter((each) => this.#engine !== "go" && each >= "%80");
    const unescaped = [
      ...sent.filter((each) => each.length === 1).map(literal),
      ...bytes.map((each) => each.replace("%", "\\x")),
    ];
    const byFirstDigit = [...groupBy(escapes, (each) => each[1]!)].map(([digit, group]) => {
      const digits = group.map((each) => each[2]).join("");
      return `%${eitherCase(digit)}[${digits}${digits.replace(/\d/g, "").toLowerCase()}]`;
    });
    return [
      ...(this.#decodes ? byFirstDigit : []),
      ...(unescaped.length > 0 ? [`[${unescaped.join("")}]`] : []),
    ];
  }
}

const STAR_IN_ESCAPE = /(?<=\*[\dA-F]|%[\dA-F]?)\*(?=[\dA-F])/;

/** A RegExp takes an escape whole. Pieces that may share one, as `*2*0` may `%20`, are also joined. */
function withStarsInEscapes(body: string): string[] | null {
  const star = body.search(STAR_IN_ESCAPE);
  if (star < 0) return [body];
  const tails = withStarsInEscapes(body.slice(star));
  if (tails === null || tails.length > MOST_JOININGS) return null;
  const fillers = ["*", "", ...(body[star - 1] === "%" ? "0123456789ABCDEF" : "")];
  return tails.flatMap((tail) => fillers.map((each) => body.slice(0, star) + each + tail.slice(1)));
}

const INNERMOST_GROUP = /\(\?:[^()]*\)/g;

/** A RegExp of these that is about half as long. For PCRE only, which can call a group by number. */
export function shortened(regExp: string): string {
  const repeated = [...groupBy(regExp.match(INNERMOST_GROUP) ?? [], (group) => group)]
    .filter(([, uses]) => uses.length > 2)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([group]) => group);
  const calls = new Map(repeated.map((group, at) => [group, `(?${at + 1})`]));
  const definitions = repeated.map((group) => group.replace("?:", "")).join("");
  return `${regExp.replace(INNERMOST_GROUP, (group) => calls.get(group) ?? group)}(?(DEFINE)${definitions})`;
}

function unitsOf(text: string): string[] {
  return text.match(UNIT) ?? [];
}

function eitherCase(escapes: string): string {
  return escapes.replace(/[A-F]/g, (digit) => `[${digit}${digit.toLowerCase()}]`);
}
