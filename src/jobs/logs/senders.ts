// Who sent a request, by its User-Agent: a crawler of the catalogue, some other bot, or a person.

import { findBotMatch } from "isbot";
import { namesOfAgent, SELECTOR } from "../../engine/core/agent-names.js";
import type { CatalogueCrawler, Crawler } from "../../engine/crawlers/crawler.js";
import { identify, isPersonsApp, senderName } from "../../engine/crawlers/user-agent.js";
import { clip } from "../../engine/diagnostics/wording.js";
import { boundedCache, detached } from "../traffic/bounded.js";
import { withoutAddresses } from "./request.js";

export type OtherSender = { kind: "other"; name: string; callsItselfBot: boolean };

export type Sender =
  | { kind: "crawler"; crawler: CatalogueCrawler }
  | OtherSender
  | { kind: "person" }
  | { kind: "nameless" };

const PERSON: Sender = { kind: "person" };
const NAMELESS: Sender = { kind: "nameless" };

/** A sender names itself well before this, and the search for bots slows down on long text. */
const LONGEST_HEADER = 512;
const LONGEST_NAME = 60;

/** The one row of all the bots that give no name. */
export const NO_NAME = "(no name)";

/** Without these words a program may be a person's own: a feed reader, an app or curl. */
const CALLS_ITSELF_BOT = /bot|crawl|spider|scrap/i;

const SLOTS = 1024;

type Known = { header: string; sender: Sender };

/** Looks at each header once, for as long as it keeps coming. */
export class Senders {
  readonly #known = boundedCache<Known>();
  /** The latest header of each length and look. Comparing is quicker than hashing a whole header. */
  readonly #latest = new Array<Known>(SLOTS).fill({ header: "", sender: NAMELESS });

  of(userAgent: string | null): Sender {
    if (!userAgent) return NAMELESS;
    const { length } = userAgent;
    const slot =
      (length * 31 +
        userAgent.charCodeAt(length >> 1) * 7 +
        userAgent.charCodeAt(length - 1 - (length >> 3))) %
      SLOTS;
    if (this.#latest[slot]!.header !== userAgent)
      this.#latest[slot] = this.#lookUp(userAgent.slice(0, LONGEST_HEADER));
    return this.#latest[slot]!.sender;
  }

  #lookUp(header: string): Known {
    let known = this.#known.get(header);
    if (known === undefined) {
      known = { header: detached(header), sender: senderOf(header) };
      this.#known.set(known.header, known);
    }
    return known;
  }
}

function senderOf(header: string): Sender {
  const crawler = identify(header);
  if (crawler !== undefined) return { kind: "crawler", crawler };
  const sign = findBotMatch(header);
  if (sign === null || isPersonsApp(header)) return PERSON;
  const name = senderName(header) ?? labelOf(header, sign);
  return {
    kind: "other",
    name: detached(clip(withoutAddresses(name), LONGEST_NAME)),
    callsItselfBot: CALLS_ITSELF_BOT.test(header),
  };
}

/**
 * A bot that hides among a browser's words has no name that rules could go by. Its row gets the
 * product that the library would take for its own, or else the word that gave it away.
 */
function labelOf(header: string, sign: string): string {
  const product = SELECTOR.test(header.trim()) ? undefined : namesOfAgent(header)[1];
  const text = product?.replace(/^\W+|\W+$/g, "") ?? (/^[A-Z][A-Za-z]+$/.test(sign) ? sign : "");
  const at = text === "" ? -1 : header.toLowerCase().indexOf(text.toLowerCase());
  if (at < 0) return NO_NAME;
  return header.slice(at, at + text.length) + /^\w*/.exec(header.slice(at + text.length))![0];
}

/** Of crawlers by their names in lower case, the one whose group a bot of this name would obey. */
export function addressedAs(
  name: string,
  crawlers: ReadonlyMap<string, Crawler>,
): Crawler | undefined {
  if (crawlers.size === 0) return undefined;
  return namesOfAgent(name)
    .map((each) => crawlers.get(each))
    .find(Boolean);
}
