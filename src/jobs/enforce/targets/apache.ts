// Apache gets nested <If> sections, and nothing else. Any rewrite directive in an .htaccess drops the
// rules that the folder inherits, `Require` needs more of AllowOverride, and an <If> there cannot
// see what SetEnvIf sets. So each condition does its own look-ups, and hands on their captures.

import type { MapRow } from "../../../engine/crawlers/rows.js";
import { InputError } from "../../../engine/diagnostics/input-error.js";
import { MAY_CLIMB } from "../enforcement.js";
import { ID_HEADER, PROBE_USER_AGENT, REFUSAL } from "../refusal.js";
import { AFTER_FIRST_SLASH, RESOLVING_ROUNDS, ROUND, UNRESOLVED } from "../steps.js";
import { CDN_HEADERS, quoted, regExpOf, type Target } from "./target.js";

/** Apache refuses to load a status that it does not know. */
const KNOWN_STATUS = /^(?:40\d|41[0-7]|42[1-4689]|431|451|50[0-8]|51[01])$/;

/** Any other way to read the header adds `Vary: User-Agent` to every page. */
const HEADER = "req_novary('User-Agent')";
const HOST = "req_novary('Host')";

const matches = (text: string, regExp: string): string => `${text} =~ m#${regExp}#`;

/** One RegExp that captures what the first matching row does. Every row counts its groups from 1. */
function firstOf(rows: readonly MapRow[]): string {
  const branches = rows.map(({ pattern, ignoresCase }) => {
    const anchored = pattern.startsWith("^") ? pattern.slice(1) : `.*?(?:${pattern})`;
    return ignoresCase ? `(?i:${anchored})` : anchored;
  });
  return `^(?|${branches.join("|")})`;
}

/** After this, `'/$1'` is the path and query as they were sent. */
const FIND_URL = matches("%{THE_REQUEST}", `^\\S+\\s+(\\S+)`).concat(
  " && ",
  matches("$1", AFTER_FIRST_SLASH),
);

/** After this, `RESOLVED` is the URL without backslashes and dot segments. */
const RESOLVED = "'$1/$2$3'";
const RESOLVE_URL = [
  FIND_URL,
  ...Array.from({ length: RESOLVING_ROUNDS }, (_, round) =>
    matches(round === 0 ? "'/$1'" : RESOLVED, firstOf(ROUND)),
  ),
].join(" && ");

type Section = [condition: string, body: readonly string[]];

/** Only the first case whose condition holds takes effect. */
function sections(cases: readonly Section[]): string[] {
  return cases.flatMap(([condition, body], at) => {
    const tag = at === 0 ? "If" : "ElseIf";
    return [`<${tag} "${condition}">`, ...body.map((line) => ` ${line}`), `</${tag}>`];
  });
}

export const apache: Target = {
  title: "Apache",
  engine: "pcre",
  // A line of .htaccess holds 8,190 bytes.
  longestPattern: 8100 - RESOLVE_URL.length,
  comment: "#",
  rejectsByteOrderMark: true,
  folderConfig: {
    name: /(?:^|[\\/])\.htaccess$/i,
    // Apache takes about 3 ms to compile this much.
    mostKilobytes: 100,
    ifTooLarge:
      "Write them to another file, and Include that in the virtual host, or choose fewer crawlers.",
  },
  lines({ nameSearches, sender, names, served, lists }, { status, id }) {
    if (!KNOWN_STATUS.test(String(status)))
      throw new InputError(`Apache cannot send the status ${status}. Choose another, such as 403.`);
    const refuse = [
      `ErrorDocument ${status} "${REFUSAL}"`,
      ...ifModule("mod_alias.c", [`Redirect ${status}`]),
      ...ifModule("!mod_alias.c", ["Require all denied"]),
      ...ifModule("mod_headers.c", [
        'Header always set Cache-Control "no-store"',
        `Header always set ${ID_HEADER} ${id}`,
        ...CDN_HEADERS.map((header) => `Header always unset ${header}`),
      ]),
    ];
    const judge = (listName: string): string[] => {
      const list = lists.find(({ name }) => name === listName);
      if (list === undefined) return [];
      const [findUrl, url, rows] = list.needsResolvedUrl
        ? [RESOLVE_URL, RESOLVED, [UNRESOLVED, ...list.rows]]
        : [FIND_URL, "'/$1'", list.rows];
      return sections(
        rows.map(({ pattern, value }) => [
          `${findUrl} && ${matches(url, `^${pattern}`)}`,
          value === "" ? [] : refuse,
        ]),
      );
    };
    const staysInside = `${FIND_URL} && '/$1' !~ m#${MAY_CLIMB.source}#`;
    const findSender = matches(HEADER, firstOf(sender));
    const cases: Section[] = [
      [`${HEADER} == '${PROBE_USER_AGENT}'`, refuse],
      ...served.map(({ url, host }): Section => {
        const onHost = host === undefined ? "" : `${matches(HOST, `^${host}$`)} && `;
        return [`${onHost}${staysInside} && ${matches("'/$1'", `^${url}`)}`, []];
      }),
      ...names.map(
        (row): Section => [
          `${findSender} && ${matches("'$1$2'", regExpOf(row))}`,
          judge(row.value),
        ],
      ),
    ];
    return [
      "# The sections ask: may the header be a refused one, is it the probe of robotspec test, may everyone",
      "# have the URL, whose is the header, and which of its rules is the strongest to match.",
      // More names than fit on a line are left to the sections inside.
      ...sections([
        [
          nameSearches.length === 1 ? matches(HEADER, `(?i)\\b${nameSearches[0]}`) : "true",
          sections(cases),
        ],
      ]),
    ];
  },
  configLines: ({ whole }) => [
    { where: "the site's virtual host", line: `Include ${quoted(whole)}` },
  ],
  advice: [
    'It needs Apache 2.4.26 or later, and mod_headers to keep refusals out of caches. An .htaccess also needs "AllowOverride FileInfo".',
  ],
  lastStep: "Reload Apache.",
};

function ifModule(module: string, body: readonly string[]): string[] {
  return [`<IfModule ${module}>`, ...body.map((line) => ` ${line}`), "</IfModule>"];
}
