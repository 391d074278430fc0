// Finds the Allow and Disallow lines that give a scope one verdict, and change no other URL's.

import {
  commonPatterns,
  liesWithin,
  readingPairs,
  requestedSpellings,
  type Scope,
  Search,
} from "../../engine/analysis/index.js";
import type { AgentRules } from "../../engine/core/agent-rules.js";
import { folderOfIndexPage } from "../../engine/core/dialect.js";
import { ruleText } from "../../engine/core/keys.js";
import type { Access, DialectName, Rule } from "../../engine/core/types.js";
import { quote } from "../../engine/diagnostics/wording.js";
import type { Line } from "../../engine/document/document.js";
import { verdictWord } from "../../engine/verdicts/wording.js";
import { draftOpening, outranking } from "./draft-opening.js";
import { FIRST_RULE_LINE, rulesOf, ruleTypeOf } from "./group-lines.js";
import { type NewRule, ruleFrom, scoreOf } from "./new-rule.js";
import { Unwritable } from "./refusal.js";
import { checkDecided, type Rewrite, type RewriteTask } from "./writer.js";

/** A group that needs more than this for one claim is no longer one that a person can read. */
const MOST_ADDED_RULES = 100;

/** Dropping one needless rule takes a proof about all the others. This bounds rules tried times rules. */
const MOST_PRUNING_WORK = 2000;

/** The rules that bound an opening for those who read these lines: a URL that they deny keeps its verdict. */
type Limit = (dialect: DialectName, lines: readonly Line[]) => AgentRules;

/** A URL with the wrong verdict, and the patterns that a rule to fix it may be overlaid from. */
type WrongVerdict = {
  path: string;
  dialect: DialectName;
  wanted: Rule["type"];
  /** The rule that decides it now. */
  obstacle: Rule | null;
  /** Where that rule stands in the user's file, unless it is one that was added. */
  line: Line | undefined;
  /** From the most general to the most particular. */
  overlays: string[][];
};

export function writeRules(
  task: RewriteTask,
  access: Access,
  scope: Scope,
  limit?: Limit,
): Rewrite {
  const own = new Set(task.crawlers.map(({ dialect = "rfc9309" }) => dialect));
  try {
    return new RuleWriter(task, access, scope, ["rfc9309", "google"], limit).write();
  } catch (error) {
    // Rules that are right in both dialects are best, but only the crawlers' own is a must.
    if (!(error instanceof Unwritable) || own.size > 1) throw error;
    return new RuleWriter(task, access, scope, [...own], limit).write();
  }
}

/** A URL in the scope that the limit allows and the rules deny, with the reading that does. */
export function shortfall(
  rules: AgentRules,
  limit: AgentRules,
  inside: Scope,
  search: Search,
): { path: string; now: AgentRules } | null {
  const where = limit.readings.slice(1).map((strict) => [strict, "allow"] as const);
  for (const now of rules.readings) {
    const path = search.changedUrl(limit, now, { to: "deny", inside, where });
    if (path !== null) return { path, now };
  }
  return null;
}

/** A URL that an opening closes, or opens though the limit denies it, with the readings that show it. */
export function overstep(
  before: AgentRules,
  after: AgentRules,
  limit: AgentRules,
  search: Search,
): { path: string; old: AgentRules; now: AgentRules } | null {
  for (const [at, [old, now]] of readingPairs(before, after).entries()) {
    const bound = limit.readings.at(-at)!;
    const path =
      search.changedUrl(old, now, { to: "deny" }) ??
      (hasSameRules(now, bound)
        ? null
        : search.changedUrl(old, now, { to: "allow", where: [[bound, "deny"]] }));
    if (path !== null) return { path, old, now };
  }
  return null;
}

function hasSameRules({ rules: some }: AgentRules, { rules: others }: AgentRules): boolean {
  return (
    some.length === others.length &&
    some.every((rule, at) => ruleText(rule) === ruleText(others[at]!))
  );
}

class RuleWriter {
  readonly #access: Access;
  readonly #type: Rule["type"];
  readonly #scope: Scope;
  readonly #matching: string[];
  readonly #except: string[];
  readonly #deleted: Set<Line>;
  readonly #cases: { dialect: DialectName; kept: Line[]; old: AgentRules; limit?: AgentRules }[];
  readonly #search = new Search();

  constructor(
    { variants, isCopy }: RewriteTask,
    access: Access,
    scope: Scope,
    dialects: DialectName[],
    limit: Limit | undefined,
  ) {
    this.#access = access;
    this.#type = access === "allow" ? "allow" : "disallow";
    this.#scope = scope;
    this.#matching = [...new Set(scope.matching.flatMap(requestedSpellings))];
    this.#except = (scope.except ?? []).flatMap(requestedSpellings);
    const ruleLists = variants.map((lines) => lines.filter((line) => ruleTypeOf(line) !== null));
    const limitRules = new Set(ruleLists.map((lines) => limit?.(dialects[0]!, lines).rules ?? []));
    const closed = [...limitRules].flat().filter(({ type }) => type === "disallow");
    const staysClosed = ({ value }: Line): boolean =>
      closed.some(({ pattern }) => liesWithin(value, pattern));
    const isInTheWay = (line: Line): boolean =>
      line.value === "" ||
      ((ruleTypeOf(line) !== this.#type || (isCopy && limit === undefined)) &&
        this.#liesInScope(line) &&
        !staysClosed(line));
    this.#deleted = new Set(ruleLists.flat().filter(isInTheWay));
    this.#cases = ruleLists.flatMap((lines) =>
      dialects.map((dialect) => ({
        dialect,
        limit: limit?.(dialect, lines),
        kept: lines.filter((line) => !this.#deleted.has(line)),
        old: rulesOf(
          lines.map(({ text }) => text),
          dialect,
        ),
      })),
    );
  }

  write(): Rewrite {
    const { limit } = this.#cases[0]!;
    const first = this.#firstRules();
    // The limit's rules are the owner's own, so repeating them makes a group no harder to read.
    const given = new Set(limit?.rules.map(ruleText));
    let added = [...first];
    for (
      let mistake = this.#findWrongVerdict(added);
      mistake !== null;
      mistake = this.#findWrongVerdict(added)
    ) {
      if (added.length >= MOST_ADDED_RULES + Math.max(first.length, given.size))
        throw tooMany(mistake);
      const rule = ruleAgainst(mistake) ?? (limit && paddedAllow(mistake));
      if (rule === undefined) throw unwritable(mistake);
      added.push(rule);
    }
    const invented = added.filter((each) => !given.has(ruleText(each)));
    const isQuick = limit === undefined || invented.length * added.length <= MOST_PRUNING_WORK;
    for (const rule of isQuick ? invented.reverse() : []) {
      const without = added.filter((other) => other !== rule);
      if (this.#findWrongVerdict(without) === null) added = without;
    }
    return {
      changed: new Map([...this.#deleted].map((line) => [line, null])),
      added: added.map((rule) => ruleText(rule) + (rule.comment ? ` ${rule.comment}` : "")),
    };
  }

  #firstRules(): NewRule[] {
    const { dialect, kept, limit } = this.#cases[0]!;
    if (limit === undefined)
      return this.#matching.map((pattern) => ({ type: this.#type, pattern }));
    const olds = this.#cases.map(({ old }) => old);
    if (olds.some((old) => old.isAllowed("/"))) return [];
    const standing = new Set(
      rulesOf(
        kept.map(({ text }) => text),
        dialect,
      ).rules.map(ruleText),
    );
    const draft = this.#matching.flatMap((pattern) => draftOpening(pattern, limit, olds));
    const byText = new Map(draft.map((rule) => [ruleText(rule), rule]));
    return [...byText].flatMap(([text, rule]) => (standing.has(text) ? [] : rule));
  }

  /** Whether a rule lies within the scope. Its URLs under `except` later get a narrower rule. */
  #liesInScope(line: Line): boolean {
    const { value } = line;
    // Google takes `Allow: /a/index.html` to allow `/a/` as well.
    const isIndex = ruleTypeOf(line) === "allow" && folderOfIndexPage(value) !== undefined;
    const patterns = isIndex ? [value, value.replace(/[^/]*$/, "$$")] : [value];
    const isUnder = (outer: readonly string[], pattern: string): boolean =>
      outer.some((each) => liesWithin(pattern, each));
    return (
      patterns.every((pattern) => isUnder(this.#matching, pattern)) && !isUnder(this.#except, value)
    );
  }

  /** A URL in the scope that has the other verdict, with the reading that gives it. */
  #missed(rules: AgentRules): { path: string; now: AgentRules } | null {
    const { counterexample: path, disputed } = this.#search.prove(rules, this.#access, this.#scope);
    return path === undefined ? null : { path, now: rules.readings.at(disputed ? -1 : 0)! };
  }

  #findWrongVerdict(added: readonly NewRule[]): WrongVerdict | null {
    for (const { dialect, kept, old, limit } of this.#cases) {
      const now = rulesOf([...kept.map(({ text }) => text), ...added.map(ruleText)], dialect);
      const about = (
        rules: AgentRules,
        path: string,
      ): Omit<WrongVerdict, "wanted" | "overlays"> => {
        const obstacle = rules.explain(path).rule;
        return { path, dialect, obstacle, line: kept[(obstacle?.line ?? 0) - FIRST_RULE_LINE] };
      };

      const patternAt = (rules: AgentRules, path: string): string =>
        rules.explain(path).rule?.pattern ?? "/";

      const missed = limit ? shortfall(now, limit, this.#scope, this.#search) : this.#missed(now);
      if (missed !== null) {
        const { path } = missed;
        const areas = this.#matching.map((each) => [
          each,
          ...(limit ? [patternAt(limit, path)] : []),
        ]);
        const overlays = [
          ...(limit ? areas : []),
          ...areas.map((area) => [...area, patternAt(missed.now, path)]),
        ];
        return { ...about(missed.now, path), wanted: this.#type, overlays };
      }
      const excess = limit && overstep(old, now, limit, this.#search);
      if (excess) {
        const { path } = excess;
        const wanted = excess.old.isAllowed(path) ? "allow" : "disallow";
        const area = [excess.old, ...(wanted === "allow" ? [] : [limit])].map((rules) =>
          patternAt(rules, path),
        );
        // A rule of `*` is easiest to read as it stands. It can stand only where no narrowed Allow outranks it.
        const mayStand =
          this.#cases.every((each) => each.old.rules.every(({ type }) => type === "disallow")) &&
          !limit.rules.some(({ type, pattern }) => type === "allow" && /\*[^*]/.test(pattern));
        const narrow = this.#matching.map((each) => [...area, each]);
        const overlays = [
          ...(mayStand ? [area] : []),
          ...narrow,
          ...narrow.map((each) => [...each, patternAt(excess.now, path)]),
        ];
        return { ...about(excess.now, path), wanted, overlays };
      }
      for (const [before, after] of readingPairs(old, now)) {
        const path = this.#search.changedUrl(before, after, { outside: this.#scope });
        if (path === null) continue;
        const found = about(after, path);
        const { allowed, rule } = before.explain(path);
        const areas = this.#except.flatMap((except) =>
          this.#matching.map((matching) => [except, matching, rule?.pattern ?? "/"]),
        );
        const overlays = [
          ...areas,
          ...areas.map((area) => [...area, found.obstacle?.pattern ?? "/"]),
        ];
        return { ...found, wanted: allowed ? "allow" : "disallow", overlays };
      }
    }
    checkDecided(this.#search);
    return null;
  }
}

/** The most general rule that takes in the URL, and is strong enough to decide it. */
function ruleAgainst({
  path,
  dialect,
  wanted,
  obstacle,
  overlays,
}: WrongVerdict): NewRule | undefined {
  const needed = (obstacle?.score ?? 0) + (wanted === "allow" ? 0 : 1);
  for (const patterns of overlays) {
    const pattern = commonPatterns(patterns, path, dialect).find(
      (each) => scoreOf(each, dialect) >= needed,
    );
    if (pattern !== undefined) return ruleFrom(wanted, pattern, patterns);
  }
  return undefined;
}

/** An opening may be shorter than the Disallow that it must outrank, where that starts with a star. */
function paddedAllow(mistake: WrongVerdict): NewRule | undefined {
  const { wanted, obstacle, dialect } = mistake;
  const short = wanted === "allow" ? ruleAgainst({ ...mistake, obstacle: null }) : undefined;
  const padded = short && obstacle ? outranking(short, [obstacle], dialect) : undefined;
  return padded && padded.score >= obstacle!.score ? padded : undefined;
}

function tooMany({ line }: WrongVerdict): Unwritable {
  const example =
    line === undefined ? "" : `, such as line ${line.number}, ${quote(line.text.trim())}`;
  return new Unwritable(
    "too-many-rules",
    `it would take over ${MOST_ADDED_RULES} rules to outrank those in the way${example}. Give a narrower path, or narrow those rules.`,
    line?.number,
  );
}

function unwritable({ path, wanted, obstacle, line }: WrongVerdict): Unwritable {
  const verdict = verdictWord(wanted === "allow");
  if (line !== undefined) {
    return new Unwritable(
      "rule-in-the-way",
      `line ${line.number}, ${quote(line.text.trim())}, is in the way: no plain rule outranks it for ${path}, which must be ${verdict}. Change that line first.`,
      line.number,
    );
  }
  const rule = obstacle === null ? "the edit" : quote(ruleText(obstacle));
  return new Unwritable(
    "side-effect",
    `${path} must stay ${verdict}, but ${rule} would change that for some crawlers. Give that path too.`,
  );
}
