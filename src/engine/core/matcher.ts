import { packTree } from "./pack-tree.js";
import { ANY_CHARACTER, characterBits, failsAtAGlance, matchesPattern } from "./pattern.js";
import { type PrefixTree, verdictOf } from "./prefix-tree.js";
import { normalPathStart } from "./request-path.js";
import { idsIn, NONE, type RuleRange, type RuleTable } from "./rule-table.js";
import { type Matches, TreeSearch } from "./tree-search.js";

/** Trying this many rules takes no longer than finding a path's `characterBits`, or a search. */
const FEW_RULES = 8;
/**
 * What each thing costs, in roughly nanoseconds. Most sites are asked about only a few times, so
 * the tree is built once scans have cost as much as it will.
 */
enum Cost {
  Scan = 50,
  RulePassedOver = 4,
  RuleTried = 25,
  CharacterOfPrefix = 3,
  CharacterAfterPrefix = 1,
  Tree = 1500,
  RuleInTree = 80,
  /** This covers the `PieceIndex` too, where the tree needs one. */
  CharacterInTree = 5,
}

/** What `matching` reports for each rule of a scan. Most rules fail within a few characters. */
const EFFORT_PER_SCANNED_RULE = 15;

/**
 * The patterns that can tell apart the spellings of text that is not ASCII, such as `é` and `%c3%a9`.
 * They hold the `%` of such an escape, or a hex digit after a star, which may match inside one.
 */
const SEES_INTO_ESCAPES = /%(?![0-7])|\*[\dA-Fa-f]/;

/** Finds the rules, among one agent's, that match a normalised path. */
export class Matcher {
  readonly table: RuleTable;
  readonly spans: readonly RuleRange[];
  /** The number of rules. */
  readonly size: number = 0;
  /** False where no rule is a Disallow, so that no URL needs to be looked at. */
  readonly closesAny: boolean = false;
  /** Whether no rule `SEES_INTO_ESCAPES`. It is null until a URL comes that is not normal. */
  onlyAsciiMatters: boolean | null = null;
  /** Null for as long as the rules are scanned. */
  tree: PrefixTree | null = null;
  /** The table's text. A check that need not reach for the table waits less for memory. */
  readonly #text: string;
  #search: TreeSearch | null = null;
  /** What scans may still cost before the tree is built. */
  #scanBudget: number = Cost.Tree;

  constructor(table: RuleTable, spans: readonly RuleRange[]) {
    this.table = table;
    this.#text = table.text;
    this.spans = spans;
    for (const span of spans) {
      const characters = table.start(span.end) - table.start(span.first);
      this.size += span.end - span.first;
      this.closesAny ||= table.hasDisallow(span);
      this.#scanBudget += characters * Cost.CharacterInTree;
    }
    this.#scanBudget += this.size * Cost.RuleInTree;
  }

  /** The rules' ids. The list is not kept, since thousands of agents may share one long group. */
  get ids(): number[] {
    return idsIn(this.spans);
  }

  /** Where the path starts in a URL that these rules judge rightly as it stands, or else -1. */
  pathStartIn(url: string): number {
    const from = normalPathStart(url, this.onlyAsciiMatters === true);
    if (from >= 0 || this.onlyAsciiMatters !== null) return from;
    this.onlyAsciiMatters = !this.ids.some((id) => SEES_INTO_ESCAPES.test(this.table.pattern(id)));
    return normalPathStart(url, this.onlyAsciiMatters);
  }

  /** The id of the rule that decides `path[from..]`, or `NONE`. */
  decide(path: string, from: number): number {
    const search = this.size > FEW_RULES ? this.#searchIfDue() : null;
    if (search === null) return this.#scan(path, from, null);
    return search.matching(path.slice(from), () => true).ids[0] ?? NONE;
  }

  /** Whether `path[from..]` is allowed. This is quicker than `decide`. */
  allows(path: string, from: number): boolean {
    const tree = this.tree ?? this.#treeIfDue();
    const verdict = tree === null ? null : verdictOf(tree, this.#text, path, from);
    if (verdict !== null) return verdict;
    const id = tree === null ? this.#scan(path, from, null) : this.decide(path, from);
    return id === NONE || this.table.allows(id);
  }

  /** Every rule that matches, strongest first. Given a test, only the strongest that passes it. */
  matching(path: string, strongestOf?: (id: number) => boolean): Matches {
    const search = this.#searchIfDue();
    const found = search?.matching(path, strongestOf) ?? {
      ids: [],
      effort: this.size * EFFORT_PER_SCANNED_RULE,
    };
    // The search has already singled out the strongest.
    if (search !== null && strongestOf !== undefined) return found;
    if (search === null) {
      this.#scan(path, 0, found.ids);
      // The caller pays for each scan from a budget, which the tree spares.
      this.#scanBudget -= found.effort;
    }
    if (found.ids.length > 1)
      found.ids.sort((a, b) => this.table.strength(b) - this.table.strength(a));
    if (strongestOf !== undefined) found.ids = found.ids.filter(strongestOf).slice(0, 1);
    return found;
  }

  #treeIfDue(): PrefixTree | null {
    if (this.size > 0 && this.#scanBudget < 0)
      this.tree = packTree(this.table, this.spans, this.size);
    return this.tree;
  }

  #searchIfDue(): TreeSearch | null {
    const tree = this.tree ?? this.#treeIfDue();
    if (tree !== null) this.#search ??= new TreeSearch(tree, this.table);
    return this.#search;
  }

  /** Tries every rule. It returns the strongest match, and adds all matches to `all`. */
  #scan(path: string, from: number, all: number[] | null): number {
    const { table, spans } = this;
    const text = this.#text;
    const bits = this.size > FEW_RULES ? characterBits(path, from) : ANY_CHARACTER;
    const pathLength = path.length - from;
    let cost = Cost.Scan + this.size * Cost.RulePassedOver;
    let best = NONE;
    // Neighbouring rules mostly start alike, so a rule is first compared where the last one failed.
    let failedAt = 1;
    for (let at = 0; at < spans.length; at++) {
      const span = spans[at]!;
      for (let id = span.first; id < span.end; id++) {
        const length = table.prefixLength(id);
        if (length > pathLength) continue;
        const start = table.start(id);
        const end = table.end(id);
        if (length > 1) {
          const place = Math.min(failedAt, length - 1);
          if (text.charCodeAt(start + place) !== path.charCodeAt(from + place)) continue;
        } else if (failsAtAGlance(text, start + length, end, bits)) continue;
        const same = sameLength(text, start, path, from, length);
        cost += Cost.RuleTried + same * Cost.CharacterOfPrefix;
        if (same < length) {
          failedAt = same;
          continue;
        }
        cost += Math.min(end - start - length, pathLength) * Cost.CharacterAfterPrefix;
        if (!matchesPattern(text, start + length, end, path, from + length, bits)) continue;
        all?.push(id);
        if (best === NONE || table.strength(id) > table.strength(best)) best = id;
      }
    }
    this.#scanBudget -= cost;
    return best;
  }
}

/** How many characters, up to `most`, are the same in `text[start..]` and `path[from..]`. */
function sameLength(text: string, start: number, path: string, from: number, most: number): number {
  let same = 0;
  while (same < most && text.charCodeAt(start + same) === path.charCodeAt(from + same)) same++;
  return same;
}
