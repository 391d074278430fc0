/** The contract between the redirect loop and whatever carries its requests. */

import type { Deadline } from "./deadline.js";
import type { Network } from "./network.js";
import type { AddressRule } from "./private-host.js";

export type Bytes = AsyncIterable<Uint8Array>;

/** One request, with no redirect followed. */
export type HttpRequest = {
  url: URL;
  method: string;
  /** The names are in lower case. */
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer> | null;
  /** Which private addresses the request may go to. Null admits them all. */
  guard: AddressRule | null;
  /** Lets a browser follow redirects itself, since it does not show where they lead. */
  redirect?: "follow";
};

export type Reply = {
  /** It is 0 for a redirect that a browser hides. */
  status: number;
  statusText: string;
  headers: Headers;
  /** Each header's lines, by its name in lower case. Null where `fetch` has joined them. */
  headerLines: Readonly<Record<string, string[] | undefined>> | null;
  /** Whether the connection is known to have gone to a private address. */
  isPrivate: boolean;
  /** Set where a proxy was used. Without a tunnel, it forwards answers, and may send its own. */
  proxy?: "tunnel" | "forward";
  /**
   * The decoded body. Reading it throws `Unread` if it is cut short or cannot be decoded.
   * Once it `hasArrived`, reading it never waits.
   */
  body: Bytes & { readonly hasArrived?: boolean };
  /** Frees the connection. It is safe to call at any time, and more than once. */
  close(): void;
};

/** Rejects with `Unread` where the network or the site fails. Any other error is a mistake. */
export type Transport = (
  request: HttpRequest,
  deadline: Deadline,
  network?: Network,
) => Promise<Reply>;

/** What `#transport` exports: from node-transport.ts on Node, and web-transport.ts elsewhere. */
export type Platform = {
  loadTransport(): Promise<Transport>;
  /** Throws at data that is damaged or cut short. */
  gunzip(bytes: Bytes): Bytes;
};

/** Just enough of an answer to read its headers. */
export type Head = Pick<Reply, "headerLines"> & { headers: Pick<Headers, "get"> };

/** A header's lines. Where `fetch` has joined them, each part between commas counts as one. */
export function linesOf(reply: Head, name: string): string[] {
  return reply.headerLines?.[name] ?? reply.headers.get(name)?.split(",") ?? [];
}

export const GZIP_FIRST_BYTE = 0x1f;

/** Servers send the last two by mistake, with a body that is not encoded at all. */
const NO_ENCODING = ["", "identity", "none", "utf-8"];

/** A body's encodings in lower case, in the order in which they were applied. */
export function contentEncodingsOf(headers: Headers): string[] {
  const names = headers.get("content-encoding")?.toLowerCase().split(",") ?? [];
  return names.map((name) => name.trim()).filter((name) => !NO_ENCODING.includes(name));
}
