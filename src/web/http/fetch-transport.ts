import {
  type Bytes,
  contentEncodingsOf,
  GZIP_FIRST_BYTE,
  type Reply,
  type Transport,
} from "./transport.js";
import { outageFrom, undecodable } from "./unread.js";

/** What robotspec needs of a `fetch`. The global one, undici's and node-fetch all fit. */
export type Fetch = (url: string, init: FetchInit) => Promise<FetchResponse>;

type FetchInit = {
  method: string;
  headers: Record<string, string>;
  /** Bytes, where the request has a body. No one type for them suits every library's `fetch`. */
  body?: never;
  redirect: "manual" | "follow";
  signal: AbortSignal;
};

export type FetchResponse = {
  status: number;
  statusText?: string;
  headers: {
    forEach(visit: (value: string, name: string) => void): void;
    /** node-fetch's way to a header's lines. */
    raw?(): Record<string, string[]>;
  };
  /** A web stream or a Node stream. */
  body: object | null;
  bodyUsed?: boolean;
};

type ChunkSource = { next(): Promise<{ done?: boolean; value?: Uint8Array }>; close(): void };

/** A `fetch` undoes these encodings, and leaves the header as it was. */
const DECODED_BY_FETCH = ["gzip", "x-gzip", "deflate", "br", "zstd"];
/** Only some undo zstd. Where one has not, the body still starts with these bytes. */
const ZSTD_START = [0x28, 0xb5, 0x2f, 0xfd];
/** `fetch` reports a network's failure as a TypeError too, so only the words tell the two apart. */
const PROGRAMMING_ERROR =
  /is not (?:an? |iterable)|cannot (?:read|set|destructure)|can't access|undefined|illegal invocation|constant variable/i;

/** Carries requests over a `fetch`, which cannot tell every cut body or see an address. */
export function fetchTransport(fetch: Fetch): Transport {
  if (typeof fetch !== "function") throw new TypeError("fetch must be a function, or left out.");
  return async ({ url, method, headers, body, redirect }, { signal }, network) => {
    if (network !== undefined)
      throw new TypeError(
        "proxy and ca work only on Node, Bun and Deno, and with no fetch of your own.",
      );
    const init: FetchInit = { method, headers, redirect: redirect ?? "manual", signal };
    if (body !== null) init.body = body as never;
    const response: unknown = await overNetwork(() => fetch(url.href, init));
    if (isResponse(response)) return replyFrom(response);
    throw new TypeError("The fetch option must resolve to a Response, as the global fetch does.");
  };
}

export function isResponse(value: unknown): value is FetchResponse {
  const { status, headers, body } = (value ?? {}) as Partial<FetchResponse>;
  return (
    typeof status === "number" &&
    typeof headers?.forEach === "function" &&
    typeof body === "object" &&
    (body === null || "getReader" in body || Symbol.asyncIterator in body)
  );
}

export function replyFrom(response: FetchResponse): Reply {
  const { status, statusText = "", body, bodyUsed } = response;
  const headers = new Headers();
  // node-fetch joins cookies, and a comma may stand inside one.
  const cookies = response.headers.raw?.()["set-cookie"];
  response.headers.forEach((value, name) => {
    for (const line of (name === "set-cookie" && cookies) || [value]) headers.append(name, line);
  });
  const source = bodyUsed ? null : sourceOf(body);
  return {
    status,
    statusText,
    headers,
    headerLines: null,
    isPrivate: false,
    body: chunksOf(source, contentEncodingsOf(headers)),
    close: () => source?.close(),
  };
}

function sourceOf(body: object | null): ChunkSource {
  if (body === null) return { next: async () => ({ done: true }), close() {} };
  if ("getReader" in body) {
    const reader = (body as ReadableStream<Uint8Array>).getReader();
    // A stream that has already failed has nothing left to free.
    return { next: () => reader.read(), close: () => void reader.cancel().catch(() => {}) };
  }
  const stream = body as Bytes & { destroy?(): void };
  const chunks = stream[Symbol.asyncIterator]();
  return { next: () => chunks.next(), close: () => stream.destroy?.() };
}

async function* chunksOf(source: ChunkSource | null, encodings: string[]): Bytes {
  if (source === null) throw new TypeError("The response's body has already been read.");
  for (let isFirst = true; ; isFirst = false) {
    const { done, value } = await overNetwork(source.next);
    if (done) return;
    if (!ArrayBuffer.isView(value)) throw new TypeError("A response's body must hold bytes.");
    if (isFirst && encodings.length > 0 && !wasDecoded(encodings, value))
      throw undecodable("Content-Encoding", encodings.join(", "));
    yield value;
  }
}

function wasDecoded(encodings: string[], start: Uint8Array): boolean {
  const isZstd = ZSTD_START.every((byte, at) => (start[at] ?? byte) === byte);
  // Only some undo several layers, which shows only where the outer one is gzip.
  const isUndone =
    encodings.length === 1 || (encodings.at(-1) === "gzip" && start[0] !== GZIP_FIRST_BYTE);
  return isUndone && encodings.every((name) => DECODED_BY_FETCH.includes(name)) && !isZstd;
}

/** A mistake in the caller's code is thrown as it is, since it would pass for every site's outage. */
async function overNetwork<Value>(work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw isProgrammingError(error) ? error : outageFrom(error);
  }
}

function isProgrammingError(error: unknown): boolean {
  const { name, message = "", code = "" } = (error ?? {}) as Partial<Error & { code: string }>;
  if (name === "TypeError") return PROGRAMMING_ERROR.test(message) || /^ERR_INVALID_ARG/.test(code);
  return name === "ReferenceError" || name === "SyntaxError" || name === "RangeError";
}
