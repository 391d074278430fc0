// The decision as a chain of look-ups, which each target then spells in its own way.

import { groupBy } from "../../engine/core/collections.js";
import { DIALECTS } from "../../engine/core/dialect.js";
import { WHOLE_SITE } from "../../engine/core/pattern.js";
import { ROBOTS_PATH } from "../../engine/core/request-path.js";
import { literal, type MapRow, packed } from "../../engine/crawlers/rows.js";
import { headerNamesOf, nameRows, senderRows } from "../../engine/crawlers/user-agent.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { type Enforcement, MAY_CLIMB, PATH_START } from "./enforcement.js";
import { nameSearches } from "./name-search.js";
import { PROBE_USER_AGENT } from "./refusal.js";
import { type RuleList, ruleLists } from "./rule-lists.js";
import { type RegExpEngine, shortened, UrlPatterns } from "./url-pattern.js";

/** A list of rules as RegExps. */
export type CompiledList = RuleList & {
  name: string;
  /** For the start of a URL, the strongest first. A row with a value refuses. */
  rows: MapRow[];
  /** False for a ban on the whole site, since it does not matter where dot segments lead. */
  needsResolvedUrl: boolean;
};

export type Decision = {
  /** A header in which no word starts with one of these, in any letter case, is never refused. */
  nameSearches: string[];
  /** From the header to its text from the sender's name on. */
  sender: MapRow[];
  /** From that text to the name of a list. */
  names: MapRow[];
  /** RegExps for the start of each URL that everyone may have, and for the only host that it is on. */
  served: { url: string; host?: string }[];
  lists: CompiledList[];
};

/** What a target's RegExps may be. */
export type RegExpLimits = { title: string; engine: RegExpEngine; longestPattern: number };

/** Sets the variable `name` by the first row that matches its inputs, which spaces join. */
export type LookUpStep = { name: string; about?: string; inputs: string[]; rows: MapRow[] };

/** The inputs that the server gives: the User-Agent header, the host's name, and the URL as it was sent. */
export const HEADER = "header";
export const HOST = "host";
export const TARGET = "target";
/** Empty unless a chosen crawler is asking. The steps after it are needed only then. */
export const LIST = "list";
/** Empty unless the request is to be refused. */
export const VERDICT = "verdict";

const REFUSED = "refused";

/** A target may put this many characters around a search for names. */
const AROUND_NAME_SEARCH = 600;

/** Alternatives are joined only up to this length, since a longer RegExp is slow to compile. */
const JOINED_LENGTH = 4000;

/** A server loads this much in a second or two. */
export const MOST_MEGABYTES = 5;

/** Captures the path and query of a URL as it was sent, after the first slash. */
export const AFTER_FIRST_SLASH = `${PATH_START.source}([^\\x23]*)`;

/** A server has no loop. A chosen crawler is refused a URL that needs more rounds than this. */
export const RESOLVING_ROUNDS = 8;
const DOT = "(?:\\.|%2[Ee])";
/** Resolves one backslash or dot segment. */
export const ROUND: readonly MapRow[] = [
  { pattern: "^([^?\\x5C]*)\\x5C(.*)", value: "$1/$2" },
  { pattern: `^([^?]*?)(?:/${DOT}{1,2}|/[^/?]*/${DOT}{2})(?:/|(\\?)|$)(.*)`, value: "$1/$2$3" },
  { pattern: "^()/(.*)", value: "$1/$2" },
];
export const UNRESOLVED: MapRow = {
  pattern: `[^?]*(?:\\x5C|/${DOT}{1,2}(?:[/?]|$))`,
  value: REFUSED,
};

/** Plain dot segments that lead back to the root, by which a URL may still be robots.txt. */
const BACK_TO_ROOT = "(?:/\\.|/\\w+/\\.\\.)*";

/** Throws for a line that the target cannot express. */
export function decisionOf(enforcement: Enforcement, limits: RegExpLimits): Decision {
  const lists = compileLists(enforcement, limits);
  const listOf = new Map(lists.flatMap(({ name, crawlers }) => crawlers.map((it) => [it, name])));
  const headerNames = new Set([PROBE_USER_AGENT, ...[...listOf.keys()].flatMap(headerNamesOf)]);
  return {
    nameSearches: nameSearches([...headerNames], limits.longestPattern - AROUND_NAME_SEARCH),
    sender: senderRows(),
    names: nameRows(enforcement.chosen, (each) => listOf.get(each) ?? "", joinedLength(limits)),
    served: lists.length === 0 ? [] : servedPatterns(enforcement, limits),
    lists,
  };
}

/** For a target that has variables. Rules that refuse no crawler have no steps. */
export function stepsOf({ sender, names, served, lists }: Decision): LookUpStep[] {
  if (lists.length === 0) return [];
  const needsRounds = lists.some(({ needsResolvedUrl }) => needsResolvedUrl);
  const rounds = Array.from({ length: needsRounds ? RESOLVING_ROUNDS : 0 }, (_, round) => ({
    name: `url${round + 1}`,
    about: round === 0 ? "Each round resolves one backslash or dot segment." : undefined,
    inputs: [`url${round}`],
    rows: [...ROUND],
  }));
  const needsHost = served.some(({ host }) => host !== undefined);
  const onHost = (host = "\\S*"): string => (needsHost ? `^${host} ` : "^");
  const after = (start: string, row: MapRow): MapRow => ({ ...row, pattern: start + row.pattern });
  return [
    {
      name: "sender",
      about: "The header, from its sender's name on.",
      inputs: [HEADER],
      rows: sender,
    },
    {
      name: LIST,
      about: "The list of rules that the sender is held to.",
      inputs: ["sender"],
      rows: names,
    },
    {
      name: "url0",
      about: "The path and query, as they were sent.",
      inputs: [TARGET],
      rows: [{ pattern: AFTER_FIRST_SLASH, value: "/$1" }],
    },
    {
      name: "served",
      about: "Whether everyone may have this URL: robots.txt, /.well-known/ and licences.",
      inputs: needsHost ? [HOST, "url0"] : ["url0"],
      rows: [
        { pattern: MAY_CLIMB.source, value: "no" },
        ...served.map(({ url, host }) => ({ pattern: onHost(host) + url, value: "yes" })),
        { pattern: "/", value: "no" },
      ],
    },
    ...rounds,
    {
      name: VERDICT,
      about: "The rules of each list. The strongest that matches decides.",
      inputs: ["served", LIST, `url${rounds.length}`],
      rows: [
        ...(needsRounds ? [after("^no \\w+ ", UNRESOLVED)] : []),
        ...lists.flatMap(({ name, rows }) => rows.map((row) => after(`^no ${name} `, row))),
      ],
    },
  ];
}

function servedPatterns(enforcement: Enforcement, limits: RegExpLimits): Decision["served"] {
  const urlPatterns = new UrlPatterns(DIALECTS.rfc9309, limits.engine);
  const byHost = groupBy(enforcement.alwaysServed.urls, ({ host }) => host);
  return [...byHost].flatMap(([name, urls]) => {
    const host = name === undefined ? undefined : hostPattern(name);
    const left = { ...limits, longestPattern: limits.longestPattern - (host?.length ?? 0) };
    const patterns = urls.flatMap(({ pattern }) => urlPatterns.of(pattern)!);
    if (patterns.every((pattern) => fits(pattern, left)))
      return joined(patterns, left).map((url) => ({ url, host }));
    const licences = enforcement.file.lines.filter(({ key }) => key === "license");
    const [longest] = licences.sort((a, b) => b.value.length - a.value.length);
    throw tooLong(enforcement, longest!.number, limits);
  });
}

/** The URL shares its RegExp and must keep its letter case, so each letter is spelt in both. */
function hostPattern(name: string): string {
  const spell = (character: string): string =>
    /[a-z]/.test(character) ? `[${character}${character.toUpperCase()}]` : literal(character);
  return `(?:[wW]{3}\\x2E)?${[...name].map(spell).join("")}(?::\\d+)?`;
}

function compileLists(enforcement: Enforcement, limits: RegExpLimits): CompiledList[] {
  const lists: CompiledList[] = [];
  let size = 0;
  for (const list of ruleLists(enforcement)) {
    const [strongest] = list.runs[0]!.lines.keys();
    const needsResolvedUrl = list.runs.length > 1 || !WHOLE_SITE.test(strongest!);
    const rows = rowsOf(list, needsResolvedUrl, enforcement, limits);
    size += rows.reduce((sum, { pattern }) => sum + pattern.length, 0);
    checkSize(size, enforcement.file);
    lists.push({ ...list, name: `list${lists.length + 1}`, rows, needsResolvedUrl });
  }
  return lists;
}

function rowsOf(
  { dialect, runs }: RuleList,
  isUrlResolved: boolean,
  enforcement: Enforcement,
  limits: RegExpLimits,
): MapRow[] {
  const urlPatterns = new UrlPatterns(dialect, limits.engine);
  const spelt = runs.map(({ allows, lines }) => ({
    allows,
    patterns: [...lines].flatMap(([pattern, line]) => {
      const patterns = urlPatterns.of(pattern);
      if (patterns?.every((each) => fits(each, limits))) return patterns;
      throw tooLong(enforcement, line, limits);
    }),
  }));
  if (!spelt[0]!.allows) spelt.unshift({ allows: true, patterns: [] });
  const robotsTxt = urlPatterns.of(`${ROBOTS_PATH}$`)!;
  spelt[0]!.patterns.unshift(
    ...robotsTxt.map((each) => (isUrlResolved ? "" : BACK_TO_ROOT) + each),
  );
  return spelt.flatMap(({ allows, patterns }) =>
    joined([...new Set(patterns)], limits).map((pattern) => ({
      pattern,
      value: allows ? "" : REFUSED,
    })),
  );
}

function joinedLength({ longestPattern }: RegExpLimits): number {
  return Math.min(JOINED_LENGTH, longestPattern);
}

function joined(patterns: string[], limits: RegExpLimits): string[] {
  return packed(patterns, joinedLength(limits)).map((pattern) => fitted(pattern, limits));
}

function fits(pattern: string, limits: RegExpLimits): boolean {
  return fitted(pattern, limits).length <= limits.longestPattern;
}

/** The pattern, shortened if it is too long and the engine allows that. */
function fitted(pattern: string, { engine, longestPattern }: RegExpLimits): string {
  return engine === "pcre" && pattern.length > longestPattern ? shortened(pattern) : pattern;
}

function tooLong({ file }: Enforcement, line: number, { title }: RegExpLimits): InputError {
  return new InputError(
    `${file.label}:${line}: This line is too long, or has too many stars, for a rule of ${title}, so nothing was written. Shorten it, or use robotspec/guard.`,
  );
}

export function checkSize(bytes: number, { label }: RobotsFile): void {
  if (bytes <= MOST_MEGABYTES * 1e6) return;
  throw new InputError(
    `${label}: The rules would be over ${MOST_MEGABYTES} MB, the most that robotspec writes, so nothing was written. Choose fewer crawlers, or use robotspec/guard.`,
  );
}
