// Files of shapes that are hard on a parser or a matcher.
const RULES = 2000;
/** Fewer long rules fit into the 500 KiB that crawlers read. */
const LONG_RULES = 1100;

const PARTS = ["teaser", "footer", "search", "header", "sidebar", "comments", "gallery"];
const RUSSIAN = ["новости", "спорт", "архив", "поиск", "каталог"];

const nth = (words, n) => words[n % words.length];
const scrambled = (n) => ((n * 2654435761) % 2 ** 32).toString(36);
const longText = (n) => Array.from({ length: 50 }, (_, at) => scrambled(n * 50 + at)).join("-");
const russianPath = (n) => `/${nth(RUSSIAN, n)}/${nth(RUSSIAN, n >> 2)}-${n}/`;

const lines = (line, count = RULES) =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");
const closing = (pattern, count) =>
  `User-agent: *\n${lines((n) => `Disallow: ${pattern(n)}`, count)}`;

export const HARD_FILES = {
  "Rules such as `/*.teaser.footer.search17.html`": closing(
    (n) => `/*.teaser.footer.search${n}.html`,
  ),
  "Rules that start with a star": closing((n) => `*/${scrambled(n)}/*`),
  "Rules with eight stars": closing((n) => `/*a*b*c*d*e*f*g*z${n}`),
  "Rules that end in `$`": closing((n) => `/*-${n}.html$`),
  "Plain rules with nothing in common": closing((n) => `/${scrambled(n)}/`),
  "Plain rules with one long prefix": closing(
    (n) => `/content/dam/website/documents/archive/reports/${n}.pdf`,
  ),
  "Star rules with one prefix": closing((n) => `/shop/catalog/*/item-${n}.html`),
  "Seven star rules, repeated": closing((n) => `/*.${nth(PARTS, n)}.html`),
  "Plain rules of 370 characters": closing((n) => `/${longText(n)}`, LONG_RULES),
  "Star rules of 370 characters": closing((n) => `/*${longText(n)}`, LONG_RULES),
  "A group for each rule": lines((n) => `User-agent: *\nDisallow: /${scrambled(n)}/`),
  "A group for each of many other crawlers":
    lines((n) => `User-agent: bot${n}\nDisallow: /`) +
    closing((n) => `/${PARTS[n]}/`, PARTS.length),
  "Rules in Russian": closing(russianPath),
  "Rules in Russian, escaped in lower case": closing((n) =>
    encodeURI(russianPath(n)).toLowerCase(),
  ),
  "Rules with spaces": closing((n) => `/my documents/annual report ${n}.pdf`),
  "Rules with four ASCII escapes to respell": closing(
    (n) => `/wiki/Special%3a${nth(PARTS, n)}%2f${n}%7Eold%2Dcopy`,
  ),
  "Plain rules, and one misspelt line": `${closing((n) => `/${scrambled(n)}/`)}Disalow: /old/\n`,
};
