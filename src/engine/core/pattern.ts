export enum Code {
  Star = 0x2a,
  Dollar = 0x24,
  Slash = 0x2f,
}

/** The `characterBits` to assume of a path whose own are not known. */
export const ANY_CHARACTER = ~0;

/** `failsAtAGlance` looks into this many characters after a prefix. */
const GLANCED_LENGTH = 4;

/** `/`, `/*` and `*`: the patterns that match every URL. */
export const WHOLE_SITE: RegExp = /^(?:\/|\/?\*+\$?)$/;

/**
 * Whether the pattern at `text[start..end)` matches `path` from `from` on. Knowing the path's
 * `characterBits` lets it give up sooner.
 */
export function matchesPattern(
  text: string,
  start: number,
  end: number,
  path: string,
  from: number,
  pathBits = ANY_CHARACTER,
): boolean {
  let position = from;
  for (let at = start; at < end; at++, position++) {
    const code = text.charCodeAt(at);
    if (code === Code.Star) return matchesFromStar(text, at, end, path, position, pathBits);
    if (code === Code.Dollar && at === end - 1) return position === path.length;
    if (position === path.length || code !== path.charCodeAt(position)) return false;
  }
  return true;
}

/**
 * Each piece between stars takes its leftmost place, which is never worse than a later one, so
 * nothing is tried twice.
 */
function matchesFromStar(
  text: string,
  star: number,
  end: number,
  path: string,
  from: number,
  pathBits: number,
): boolean {
  const anchored = text.charCodeAt(end - 1) === Code.Dollar;
  const last = anchored ? end - 1 : end;

  // Most paths end otherwise than an anchored pattern, which one comparison shows.
  const final = text.charCodeAt(last - 1);
  if (anchored && final !== Code.Star && final !== path.charCodeAt(path.length - 1)) return false;

  for (let at = star, position = from; at < last; ) {
    const pieceStart = ++at;
    const tooLongAt = pieceStart + path.length - position;
    for (; at < last; at++) {
      const code = text.charCodeAt(at);
      if (code === Code.Star) break;
      if (at === tooLongAt || (pathBits & (1 << code)) === 0) return false;
    }
    if (at === pieceStart) continue;
    const piece = text.slice(pieceStart, at);
    if (anchored && at === last) {
      return path.length - piece.length >= position && path.endsWith(piece);
    }
    const found = path.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return true;
}

/**
 * Whether a path with these `characterBits` lacks one of two characters in `text[start..end)`,
 * which is what follows a pattern's prefix.
 */
export function failsAtAGlance(
  text: string,
  start: number,
  end: number,
  pathBits: number,
): boolean {
  if (end - start < GLANCED_LENGTH) return false;
  // The character right after a star is mostly a slash or a dot, which says little.
  const needed = (1 << text.charCodeAt(start + 2)) | (1 << text.charCodeAt(start + 3));
  return (needed & ~(pathBits | (1 << Code.Star) | (1 << Code.Dollar))) !== 0;
}

/** The text that every path matching this pattern starts with. */
export function literalPrefix(pattern: string): string {
  const star = pattern.indexOf("*");
  if (star >= 0) return pattern.slice(0, star);
  return pattern.endsWith("$") ? pattern.slice(0, -1) : pattern;
}

/**
 * The characters of `text[from..]` as a rough set: each sets the bit of its code modulo 32. A path
 * that lacks one of a pattern's bits cannot match it.
 */
export function characterBits(text: string, from: number): number {
  let bits = 0;
  for (let at = from; at < text.length; at++) bits |= 1 << text.charCodeAt(at);
  return bits;
}

/**
 * The `characterBits` that a path needs to match `text[start..end)`, which is what follows a
 * pattern's literal prefix. It is 0 only where that is nothing but stars, and so matches anything.
 */
export function neededBits(text: string, start: number, end: number): number {
  let bits = 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    // A `$` counts as the slash that every path has.
    if (code !== Code.Star) bits |= 1 << (code === Code.Dollar ? Code.Slash : code);
  }
  return bits;
}
