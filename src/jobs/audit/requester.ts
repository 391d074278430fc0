import { isChallenge } from "../../web/http/challenge.js";
import { Deadline } from "../../web/http/deadline.js";
import { type Download, type DownloadOptions, download } from "../../web/http/download.js";
import { requestHeaders } from "../../web/http/headers.js";
import { follow, getRequest, send } from "../../web/http/redirect.js";
import type { SiteHosts } from "../../web/http/site-hosts.js";
import { isMissing, TOO_MANY_REQUESTS, unreadByStatus } from "../../web/http/status.js";
import type { HttpRequest, Reply } from "../../web/http/transport.js";
import { TimedOut, Unread } from "../../web/http/unread.js";

export const REQUESTS_AT_ONCE = 4;
/** A large body earns one more second of waiting for each this many bytes. */
const BYTES_PER_EXTRA_SECOND = 512 * 1024;
/** After this many time-outs and 429s, nothing more is requested. */
const MAX_STALLS = 8;
const REFUSING_STATUSES = [401, 402, 403, 406, 451];

export type RequestOptions = Pick<DownloadOptions, "fetch" | "headers" | "timeoutMs"> & {
  /** The build folder from which `fetch` answers, where the site is not a live one. */
  folder?: string;
};

type Answer = Pick<Reply, "status" | "headers" | "headerLines" | "body"> & {
  /** Every URL that was requested, in order. */
  hops: URL[];
};

type ReadOptions = {
  /** Replaces robotspec's own, and one among the user's headers. */
  userAgent?: string;
  /** Hears where each redirect leads, even one that is not followed or that ends in a failure. */
  onRedirect?: (target: URL) => void;
};

/** The site turned the request away, so another client may get another answer. */
export class Refused extends Unread {
  readonly isChallenge: boolean;

  constructor(message: string, isChallenge: boolean) {
    super("broken", message);
    this.isChallenge = isChallenge;
  }
}

export class NotRequested extends Unread {
  constructor() {
    super("outage", `not requested, after ${MAX_STALLS} time-outs or 429s`);
  }
}

/** Makes all of an audit's requests, so that none escapes its scope or its time-out. */
export class Requester {
  readonly #scope: SiteHosts;
  readonly #options: RequestOptions;
  #stalls = 0;

  constructor(scope: SiteHosts, options: RequestOptions) {
    this.#scope = scope;
    this.#options = options;
  }

  get hasGivenUp(): boolean {
    return this.#stalls >= MAX_STALLS;
  }

  async robotsTxt(origin: string, userAgent?: string): Promise<Download> {
    const { timeoutMs, fetch } = this.#options;
    const headersFor = ({ url }: HttpRequest) => this.#headersFor(url, userAgent);
    const result = await download(origin, { timeoutMs, fetch }, { headersFor });
    if (result.failure instanceof TimedOut || result.response?.status === TOO_MANY_REQUESTS)
      this.#stalls++;
    return result;
  }

  /** Hands a document to `use`, and frees the connection after. Throws `Unread` if there is none. */
  async read(
    url: URL,
    use: (answer: Answer) => Promise<void>,
    { userAgent, onRedirect }: ReadOptions = {},
  ): Promise<void> {
    const deadline = new Deadline(this.#options.timeoutMs, {
      bytesPerExtraSecond: BYTES_PER_EXTRA_SECOND,
    });
    const sendHop = (request: HttpRequest): Promise<Reply> => {
      const isFirst = request.url === url;
      if (!isFirst) onRedirect?.(request.url);
      this.#admit(request.url, isFirst);
      const headers = this.#headersFor(request.url, userAgent);
      return send({ ...request, headers }, deadline, this.#options.fetch);
    };
    try {
      const { hops, reply, detail } = await follow(getRequest(url, {}), { sendHop });
      try {
        const { status } = reply;
        if (status === TOO_MANY_REQUESTS) this.#stalls++;
        const words = this.answerWords(reply, hops.at(-1)!, detail);
        if (isChallenge(reply) || REFUSING_STATUSES.includes(status))
          throw new Refused(words, isChallenge(reply));
        const unread = unreadByStatus(status, words);
        if (unread !== null) throw unread;
        await use({ ...reply, hops });
      } finally {
        reply.close();
      }
    } catch (error) {
      if (error instanceof TimedOut) this.#stalls++;
      throw error;
    }
  }

  /**
   * The status and headers of an answer, whatever they are, and the URL that gave it. It follows only
   * the redirects that are wanted. `readBody` gets the answer unless that is such a redirect.
   */
  async head(
    url: URL,
    userAgent: string,
    isWanted: (target: URL) => boolean,
    readBody?: (reply: Reply, url: URL) => Promise<void>,
  ): Promise<Pick<Reply, "status" | "headers"> & { url: URL }> {
    const deadline = new Deadline(this.#options.timeoutMs);
    let last: Reply | undefined;
    let lastUrl = url;
    const sendHop = async (request: HttpRequest): Promise<Reply> => {
      // A redirect with no target ends the chain.
      if (last !== undefined && !(this.#scope.includes(request.url) && isWanted(request.url)))
        return { ...last, headers: new Headers(), headerLines: null, close() {} };
      const headers = this.#headersFor(request.url, userAgent);
      lastUrl = request.url;
      last = await send({ ...request, headers }, deadline, this.#options.fetch);
      return last;
    };
    const { reply } = await follow(getRequest(url, {}), { sendHop });
    try {
      if (reply === last) await readBody?.(reply, lastUrl);
    } finally {
      reply.close();
    }
    return { status: last!.status, headers: last!.headers, url: lastUrl };
  }

  /** Adds the likely cause to `detail`, which is the answer from that URL in a few words. */
  answerWords(reply: Pick<Reply, "status" | "headers">, { origin }: URL, detail: string): string {
    const { headers = {}, folder } = this.#options;
    const { status } = reply;
    if (isChallenge(reply)) return `${detail}, with a firewall's challenge`;
    if (folder !== undefined && isMissing(status)) return "the folder has no such file";
    const lackedHeaders = Object.keys(headers).length > 0 && origin !== this.#scope.origin;
    return lackedHeaders && (status === 401 || status === 403)
      ? `${detail} from ${origin}; --header goes only to ${this.#scope.origin}`
      : detail;
  }

  #headersFor({ origin }: URL, userAgent: string | undefined): Record<string, string> {
    const headers = origin === this.#scope.origin ? this.#options.headers : {};
    return requestHeaders({ headers, userAgent });
  }

  #admit(url: URL, isFirst: boolean): void {
    if (!this.#scope.includes(url))
      throw new Unread("off-site", `it ${isFirst ? "is on" : "redirects to"} ${url.origin}`);
    if (this.hasGivenUp) throw new NotRequested();
  }
}
