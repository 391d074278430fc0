// Checks that a request in a crawler's name came from an address of the crawler's operator.

import pMap from "p-map";
import { remember } from "../../engine/core/collections.js";
import type { CatalogueCrawler, Verification } from "../../engine/crawlers/crawler.js";
import { isFromOwnDevice } from "../../engine/crawlers/user-agent.js";
import { count, listSome } from "../../engine/diagnostics/wording.js";
import type { Fetch } from "../../web/http/download.js";
import type { Address } from "../../web/http/private-host.js";
import { Unread } from "../../web/http/unread.js";
import { boundedCache, detached } from "../traffic/bounded.js";
import {
  type AddressRange,
  addressIn,
  fetchRanges,
  isProxy,
  isWithin,
  rangesIn,
} from "./address-ranges.js";
import { type LogRequest, wasPassedOn } from "./request.js";

/** Each gives an empty list where DNS says that there is no record, and rejects where it does not answer. */
export type Dns = {
  namesOf(address: Address): Promise<string[]>;
  addressesOf(name: string, kind: "ipv4" | "ipv6"): Promise<string[]>;
};

export type NamedRequest = { crawler: CatalogueCrawler; request: LogRequest };

/** Why a request was not checked, as the end of a sentence. */
const EXCUSES = {
  proxy:
    "the log holds the address of a proxy or a private network. Behind a proxy the addresses cannot be checked: make the server log the visitor's own",
  hidden: "the log holds no whole address for them",
  unanswered: "a list of addresses could not be read, or DNS gave no answer",
  undocumented: "their operators document no way to check them that robotspec knows of",
  device: "they come from a program on its user's own machine, such as Claude Code",
};

type Authenticity = "genuine" | "impostor" | keyof typeof EXCUSES;

const LOOKUPS_AT_ONCE = 16;
const MOST_LOOKUPS = 10_000;
/** After so many look-ups with not one answer, DNS is taken to be out of reach. */
const MOST_UNANSWERED_AT_START = 2 * LOOKUPS_AT_ONCE;

export class Verifier {
  readonly #dns: Dns;
  readonly #fetch: Fetch | undefined;
  readonly #known = boundedCache<Promise<Authenticity>>();
  readonly #lists = new Map<string, Promise<AddressRange[] | null>>();
  readonly #unreadLists: string[] = [];
  readonly #requests = new Map<Authenticity, number>();
  readonly #lookups = { made: 0, answered: 0 };

  constructor(dns: Dns, fetch?: Fetch) {
    this.#dns = dns;
    this.#fetch = fetch;
  }

  async checkAll(claims: readonly NamedRequest[]): Promise<Authenticity[]> {
    const results = await pMap(claims, (claim) => this.#authenticityOf(claim), {
      concurrency: LOOKUPS_AT_ONCE,
    });
    for (const each of results) this.#requests.set(each, (this.#requests.get(each) ?? 0) + 1);
    return results;
  }

  /** Where not one address passes, they are more likely an unknown proxy's than all impostors'. */
  get hasSeenRealAddresses(): boolean {
    return this.#requests.has("genuine");
  }

  get notices(): string[] {
    const failed = this.#requests.get("impostor") ?? 0;
    return [
      failed > 0 &&
        !this.hasSeenRealAddresses &&
        `Of ${count(failed, "request")} that could be checked, none came from its crawler's addresses. Either all are impostors, or the site is behind a proxy and the addresses cannot be checked. So nobody is counted as an impostor.`,
      ...Object.entries(EXCUSES).map(([authenticity, why]) => {
        const requests = this.#requests.get(authenticity as Authenticity);
        return (
          requests !== undefined && `Not checked: ${count(requests, "request")}, since ${why}.`
        );
      }),
      this.#unreadLists.length > 0 &&
        `Could not be read: ${listSome(this.#unreadLists, this.#unreadLists.length)}.`,
      this.#lookups.made >= MOST_LOOKUPS &&
        `DNS was asked about ${count(MOST_LOOKUPS, "address", "addresses")}, and no more. Check a shorter period with --since.`,
    ].filter((notice) => typeof notice === "string");
  }

  async #authenticityOf({ crawler, request }: NamedRequest): Promise<Authenticity> {
    const { name, verify } = crawler;
    if (isFromOwnDevice(crawler, request.userAgent)) return "device";
    if (verify === undefined) return "undocumented";
    const key = `${name} ${request.address}`;
    if (!this.#known.has(key))
      this.#known.set(detached(key), this.#check(addressIn(request.address), verify));
    const authenticity = await this.#known.get(key)!;
    // Anyone can send that header, so it may excuse a request but never vouches for one.
    return authenticity === "impostor" && wasPassedOn(request) ? "proxy" : authenticity;
  }

  async #check(
    address: Address | null,
    { ranges = [], addresses = [], hosts }: Verification,
  ): Promise<Authenticity> {
    if (address === null) return "hidden";
    if (address.range() !== "unicast" || isProxy(address)) return "proxy";
    if (isWithin(address, rangesIn(addresses))) return "genuine";
    const lists = await Promise.all(ranges.map((url) => this.#list(url)));
    if (lists.some((list) => list !== null && isWithin(address, list))) return "genuine";
    const isNamed = hosts !== undefined && (await this.#hasNameIn(address, hosts));
    if (isNamed === true) return "genuine";
    if (isNamed === null || lists.includes(null)) return "unanswered";
    // Servers that must not store visitors' addresses set their ends to zero.
    return address.toByteArray().at(-1) === 0 ? "hidden" : "impostor";
  }

  #list(url: string): Promise<AddressRange[] | null> {
    return remember(this.#lists, url, () =>
      fetchRanges(url, this.#fetch).catch((error: unknown) => {
        if (!(error instanceof Unread)) throw error;
        this.#unreadLists.push(`${url} (${error.message})`);
        return null;
      }),
    );
  }

  /** Whoever owns an address chooses its name, so the name must also lead back to it. */
  async #hasNameIn(address: Address, domains: readonly string[]): Promise<boolean | null> {
    const { made, answered } = this.#lookups;
    if (made >= (answered === 0 ? MOST_UNANSWERED_AT_START : MOST_LOOKUPS)) return null;
    this.#lookups.made++;
    try {
      const names = await this.#dns.namesOf(address);
      this.#lookups.answered++;
      for (const name of names) {
        const dotted = `.${name.toLowerCase().replace(/\.$/, "")}`;
        if (!domains.some((domain) => dotted.endsWith(`.${domain}`))) continue;
        const found = await this.#dns.addressesOf(name, address.kind());
        if (isWithin(address, rangesIn(found))) return true;
      }
      return false;
    } catch {
      return null;
    }
  }
}
