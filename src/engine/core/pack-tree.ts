// Builds a `PrefixTree`. A site may be asked about only a dozen URLs, so this has to be cheap: it
// deals the rules out by their next character, and neither sorts nor copies their patterns.
import { neededBits } from "./pattern.js";
import { Edge, isAllow, Node, type PrefixTree, Ruling, Slot, Summary } from "./prefix-tree.js";
import { NONE, type RuleRange, type RuleTable } from "./rule-table.js";

/** A rule on its way down to its node, in a linked list of those that go the same way. */
type Pending = {
  id: number;
  rank: number;
  /** Where its pattern lies in the table's text. */
  start: number;
  end: number;
  prefixLength: number;
  next: Pending | null;
  /** In the first rule of a list: the list for the next child of the same node. */
  sibling: Pending | null;
};

/** The slots on the way to a node: their highest rank of each type, and the most in one node. */
type SlotsMet = { allow: number; disallow: number; most: number };

/** The lack of a rule counts as the weakest Allow. */
const RANK_OF_NO_RULE = -1;
const NO_SLOTS: SlotsMet = { allow: RANK_OF_NO_RULE, disallow: RANK_OF_NO_RULE, most: 0 };

/** With more slots than this in one node, a check is better off with a `TreeSearch`. */
const MOST_SLOTS_IN_A_CHECK = 1000;
/** A rule adds at most a slot, and two nodes with their edges. */
const MOST_CELLS_PER_RULE = Slot.Size + 2 * (Node.Size + 1);

/** Most trees are built here, and copied out at their exact size. */
const sharedRoom = new Int32Array(8192);
/** While a node's rules are dealt out to its children: the list for each next character. */
const listsByCode = new Array<Pending | null>(Edge.CodeMask + 1).fill(null);

/** Takes `size` rules, and at least one. */
export function packTree(table: RuleTable, spans: readonly RuleRange[], size: number): PrefixTree {
  const { text } = table;
  const mostCells = (size + 1) * MOST_CELLS_PER_RULE;
  const tree = mostCells > sharedRoom.length ? new Int32Array(mostCells) : sharedRoom;
  let used = 0;

  /** Writes the node of some rules that share `length` characters, and all nodes below it. */
  function addNode(rules: Pending, length: number, above: number, metAbove: SlotsMet): void {
    const node = used;
    const firstEdge = node + Node.Size;
    used = firstEdge;
    tree[node + Node.Length] = length;
    tree[node + Node.Start] = rules.start;
    tree[node + Node.Rank] = above === NONE ? RANK_OF_NO_RULE : tree[above + Node.Rank]!;
    tree[node + Node.Above] = above;
    tree[node + Node.Id] = NONE;

    const own = dealOut(rules, length);
    const edges = used - firstEdge;
    let child = takeLists(firstEdge);
    const met = own === null ? metAbove : addRules(node, own, metAbove);
    const slots = (used - firstEdge - edges) / Slot.Size;
    tree[node + Node.Summary] =
      (slots << Summary.SlotsShift) |
      (edges << Summary.EdgesShift) |
      rulingOf(tree[node + Node.Rank]!, met);

    for (let edge = firstEdge; child !== null; edge++) {
      const sibling: Pending | null = child.sibling;
      tree[edge]! |= used << Edge.ChildShift;
      addNode(child, sharedLength(text, child, length + 1), own === null ? above : node, met);
      child = sibling;
    }
  }

  /** Adds an edge and a list for each character that follows. Gives the rules whose prefix ends. */
  function dealOut(rules: Pending, length: number): Pending[] | null {
    let own: Pending[] | null = null;
    for (let rule: Pending | null = rules, next: Pending | null; rule !== null; rule = next) {
      next = rule.next;
      if (rule.prefixLength > length) {
        const code = text.charCodeAt(rule.start + length);
        rule.next = listsByCode[code] as Pending | null;
        if (rule.next === null) tree[used++] = code;
        listsByCode[code] = rule;
      } else if (own === null) own = [rule];
      else own.push(rule);
    }
    return own;
  }

  /** Links the lists of the edges just added as siblings, and frees `listsByCode` for their use. */
  function takeLists(firstEdge: number): Pending | null {
    let first: Pending | null = null;
    for (let edge = used - 1; edge >= firstEdge; edge--) {
      const list = listsByCode[tree[edge]!]!;
      listsByCode[tree[edge]!] = null;
      list.sibling = first;
      first = list;
    }
    return first;
  }

  function addRules(node: number, own: Pending[], metAbove: SlotsMet): SlotsMet {
    if (own.length > 1) own.sort((a, b) => b.rank - a.rank || a.id - b.id);
    let { allow, disallow } = metAbove;
    for (const { id, rank, start, end, prefixLength } of own) {
      const needed = neededBits(text, start + prefixLength, end);
      if (needed === 0 && tree[node + Node.Id] === NONE) {
        tree[node + Node.Id] = id;
        tree[node + Node.Rank] = Math.max(tree[node + Node.Rank]!, rank);
        continue;
      }
      tree[used + Slot.Rank] = rank;
      tree[used + Slot.NeededBits] = needed;
      tree[used + Slot.RestStart] = start + prefixLength;
      tree[used + Slot.RestEnd] = end;
      tree[used + Slot.Id] = id;
      used += Slot.Size;
      if (isAllow(rank)) allow = Math.max(allow, rank);
      else disallow = Math.max(disallow, rank);
    }
    return { allow, disallow, most: Math.max(metAbove.most, own.length) };
  }

  const all = pendingRules(table, spans);
  // Every path starts with a slash, so where every rule does too, no search need look at it.
  addNode(all, text[all.start] === "/" && allGoOnAlike(text, all, 0) ? 1 : 0, NONE, NO_SLOTS);
  return tree.slice(0, used);
}

function pendingRules(table: RuleTable, spans: readonly RuleRange[]): Pending {
  let next: Pending | null = null;
  for (const span of spans) {
    for (let id = span.first; id < span.end; id++) {
      const start = table.start(id);
      const end = table.end(id);
      const prefixLength = table.prefixLength(id);
      const rank = table.rank(id) * 2 + (table.allows(id) ? 1 : 0);
      next = { id, rank, start, end, prefixLength, next, sibling: null };
    }
  }
  return next!;
}

/** The length of the text that all these rules start with, which is at least `known`. */
function sharedLength(text: string, rules: Pending, known: number): number {
  if (rules.next === null) return rules.prefixLength;
  let length = known;
  while (allGoOnAlike(text, rules, length)) length++;
  return length;
}

/** Whether the prefixes of all these rules have the same character at this place. */
function allGoOnAlike(text: string, rules: Pending, at: number): boolean {
  const code = text.charCodeAt(rules.start + at);
  for (let rule: Pending | null = rules; rule !== null; rule = rule.next)
    if (rule.prefixLength === at || text.charCodeAt(rule.start + at) !== code) return false;
  return true;
}

function rulingOf(plainRank: number, { allow, disallow, most }: SlotsMet): Ruling {
  if ((isAllow(plainRank) ? disallow : allow) <= plainRank) return Ruling.Settled;
  return most > MOST_SLOTS_IN_A_CHECK ? Ruling.Crowded : Ruling.Open;
}
