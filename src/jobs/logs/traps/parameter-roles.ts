// What a parameter does for its site, as far as the URLs in a log show it. One is taken for a filter
// only on evidence, since a rule against any other may keep pages out of search.

import { groupBy, remember } from "../../../engine/core/collections.js";
import { isAsset } from "../request.js";
import type { QueryUrl } from "./query-tally.js";

/** A `filter` gives other views of what can be reached without it. A `page` may choose the content. */
type Role = "filter" | "paging" | "page";

// Names decide only what the shape of URLs cannot: `?page=3` and `?color=3` look alike.
// Each is matched against a name's last words, so `sort` is found in `productSort` and not in `resort`.
const PAGING = endingIn(
  "page[sd]?|pg|pagina|seite|page_?(?:n[or]|num[a-z]*|index)|start|offset|skip|from|cursor|after|before|day|week|month",
);
const CONTENT = endingIn(
  "p|[a-z]*id|title|name|slug|url|path|route|file|modules?|load|ver|v|version|cat|category|lang|language|locale|hl",
);
const FILTER = endingIn(
  "(?:sort|sortby|sorting|filters?|facets?)(?:_.*)?|order|order_?by|price|colou?r|size|tags|per_?page|replytocom|add_to_.*|oldid|diff",
);

const LIST_SEPARATOR = /[,|]|%2C|%7C/i;
const NUMBER_OR_LANGUAGE = /^(?:\d*|[a-z]{2}(?:[-_][a-z]{2})?)$/i;
const YEAR = 365 * 86_400_000;

/** A parameter with no more values than this is a setting, and does not tell pages apart. */
const FEW_VALUES = 12;
/** Each value of a filter recurs in so many URLs. */
const URLS_FOR_A_VALUE = 4;
/** So many examples show that something is no accident. */
const ENOUGH = 10;

export class ParameterRoles {
  readonly #urlsWith = new Map<string, QueryUrl[]>();
  readonly #roles = new Map<string, Role>();
  readonly #lastTime: number;

  /** `urls` are all different. `lastTime` is when the log ends. */
  constructor(urls: readonly QueryUrl[], lastTime: number) {
    this.#lastTime = lastTime;
    for (const url of urls)
      for (const name of url.values.keys()) remember(this.#urlsWith, name, () => []).push(url);
  }

  urlsWith(name: string): readonly QueryUrl[] {
    return this.#urlsWith.get(name) ?? [];
  }

  /** The other parameters in its URLs, each with the number of URLs that have both. */
  companionsOf(name: string): Map<string, number> {
    const shared = new Map<string, number>();
    for (const { values } of this.urlsWith(name))
      for (const other of values.keys()) shared.set(other, (shared.get(other) ?? 0) + 1);
    shared.delete(name);
    return shared;
  }

  roleOf(name: string): Role {
    return remember(this.#roles, name, () => {
      const words = wordsOf(name);
      if (FILTER.test(words)) return "filter";
      if (PAGING.test(words)) return "paging";
      if (CONTENT.test(words)) return "page";
      const values = valuesOf(name, this.urlsWith(name));
      if (this.#isCalendar(words, values)) return "filter";
      // Forms number the items of a list as `f[0]` and `f[1]`.
      const multiplies =
        /\[\d+\]$/.test(name) || areLists(values) || this.#combinesFreely(name, values);
      return multiplies && !this.#standsAloneSomewhere(name) ? "filter" : "page";
    });
  }

  /**
   * Whether pages seem to be linked only together with this parameter, as where each
   * `?topic=` has a `&sort=`. `others` are further URLs that show how they can be reached.
   */
  hidesPages(name: string, others: ParameterRoles): boolean {
    if (this.#isInAddresses(name)) return true;
    // Links to further pages may all repeat a default, as in `?page=2&sort=date`.
    const own = valuesOf(name, this.urlsWith(name));
    const mayBeDefault = own.length <= FEW_VALUES && !this.#isCalendar(wordsOf(name), own);
    return [...this.companionsOf(name).keys()].some((other) => {
      const hasBoth = ({ values }: QueryUrl): boolean => values.has(name);
      const hidden = valuesOf(other, this.urlsWith(other).filter(hasBoth)).length;
      const mayBePage = CONTENT.test(wordsOf(other)) || hidden > FEW_VALUES;
      const isNeeded = { page: mayBePage, paging: mayBeDefault, filter: false };
      if (!isNeeded[this.roleOf(other)]) return false;
      const without = [...this.urlsWith(other), ...others.urlsWith(other)].filter(
        (url) => !hasBoth(url),
      );
      return valuesOf(other, without).length < Math.min(ENOUGH, hidden / 2);
    });
  }

  /** Most of its pages have one URL with it, and with nothing else, which may be their real address. */
  #isInAddresses(name: string): boolean {
    const pages = this.#byPage(name);
    const single = pages.filter((urls) => urls.length === 1 && standsAlone(name, urls[0]!));
    return single.length >= Math.max(ENOUGH, pages.length / 2);
  }

  #byPage(name: string): QueryUrl[][] {
    return [...groupBy(this.urlsWith(name), ({ path }) => path).values()];
  }

  /** Its values are dates, and some lie years ahead, where only a link to the next month leads. */
  #isCalendar(words: string, values: readonly string[]): boolean {
    const date = /year|date/.test(words) ? /^[12]\d{3}/ : /^[12]\d{3}(?=-[01]\d)/;
    const years = values.flatMap((value) => date.exec(value)?.[0] ?? []).map(Number);
    const nextYear = new Date(this.#lastTime + YEAR).getUTCFullYear();
    return years.length * 2 > values.length && years.some((year) => year > nextYear);
  }

  /** It has few values, which are words, and two other parameters come both with and without it. */
  #combinesFreely(name: string, values: readonly string[]): boolean {
    const own = this.urlsWith(name).length;
    const mayBePages = values.filter((value) => NUMBER_OR_LANGUAGE.test(value));
    if (mayBePages.length * 2 > values.length || values.length * URLS_FOR_A_VALUE > own)
      return false;
    const paths = new Set(this.urlsWith(name).map(({ path }) => path));
    const free = [...this.companionsOf(name)].filter(([other, both]) => {
      const theirs = this.urlsWith(other).filter(({ path }) => paths.has(path)).length;
      const isOptional = (all: number): boolean => both * 10 >= all && (all - both) * 10 >= all;
      return isOptional(own) && isOptional(theirs);
    });
    return free.length >= 2;
  }

  /** One name may filter on one page and choose the content on another. */
  #standsAloneSomewhere(name: string): boolean {
    return this.#byPage(name).some(
      (urls) => urls.length >= ENOUGH && urls.every((url) => standsAlone(name, url)),
    );
  }
}

function standsAlone(name: string, { values }: QueryUrl): boolean {
  return values.size === 1 && !LIST_SEPARATOR.test(values.get(name)!);
}

function endingIn(words: string): RegExp {
  return new RegExp(`(?:^|_)(?:${words})$`);
}

/** `tx_news[currentPage][0]` becomes `tx_news_current_page`. */
function wordsOf(name: string): string {
  return name
    .replace(/\[\d*\]|\]/g, "")
    .replace(/[[.:-]|(?<=[a-z])(?=[A-Z])/g, "_")
    .toLowerCase();
}

function valuesOf(name: string, urls: readonly QueryUrl[]): string[] {
  return [...new Set(urls.map(({ values }) => values.get(name)!))];
}

/** Most values are lists that combine the same items. A list of files is a bundle of scripts or styles. */
function areLists(values: readonly string[]): boolean {
  const lists = values
    .map((value) => value.split(LIST_SEPARATOR))
    .filter((items) => items.length > 1 && !items.some(isAsset));
  const uses = groupBy(lists.flat(), (item) => item);
  // In a title or a name, a space follows the comma.
  const isCombination = (items: string[]): boolean =>
    items.some((item) => uses.get(item)!.length > 1) &&
    !items.some((item) => /^(?:[_+]|%20)/.test(item));
  return lists.filter(isCombination).length * 2 > values.length;
}
