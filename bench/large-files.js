// Edits to large but ordinary files. Each takes a size, and gives the text before and after.
const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");

const MIXED = [
  (n) => `Disallow: /*/archive-${n}/`,
  (n) => `Allow: /*/public-${n}/*`,
  (n) => `Disallow: /*?filter${n}=`,
  (n) => `Allow: /shop/*/item-${n}*.html$`,
  (n) => `Disallow: /shop/*/range-${n}/*`,
  (n) => `Allow: /section-${n}/*/a`,
  (n) => `Disallow: /*.type${n}$`,
];

export const LARGE_EDITS = {
  "star rules, and one Allow added": (size) => {
    const before = `User-agent: *\n${lines(size, (n) => `Disallow: /*/discontinued-product-range-number-${n}/*`)}`;
    return [before, `${before}Allow: /blog/\n`];
  },
  "mixed star rules, and a tenth deleted": (size) => {
    const rule = (n) => MIXED[n % MIXED.length](n);
    const kept = lines(size, rule)
      .split(/^/m)
      .filter((_, n) => n % 10 !== 0);
    return [lines(size, rule), kept.join("")].map((rules) => `User-agent: *\n${rules}`);
  },
  "groups added below 200 rules for *": (size) => {
    const before = `User-agent: *\n${lines(200, (n) => `Disallow: /folder-${n}/`)}`;
    const group = (n) => `User-agent: bot${n}\nDisallow: /a${n}/\nAllow: /a${n}/b`;
    return [before, before + lines(size, group)];
  },
  "names that share as many rules, and a comment added": (size) => {
    const before =
      lines(size, (n) => `User-agent: bot${n}`) +
      lines(size, (n) => `Disallow: /s${n}/`) +
      lines(size, (n) => `User-agent: bot${n}\nDisallow: /o${n}/`);
    return [before, `# A comment.\n${before}`];
  },
};

/** The edit at the greatest size at which both files are within so many KiB. */
export function atFullSize(edit, kibibytes = 500) {
  let [fits, tooLarge] = [0, 2 ** 16];
  while (tooLarge - fits > 1) {
    const size = (fits + tooLarge) >> 1;
    if (edit(size).every((text) => text.length <= kibibytes * 1024)) fits = size;
    else tooLarge = size;
  }
  return { size: fits, texts: edit(fits) };
}
