// The global fetch's Response, around a polite request.
import type { Reply } from "../../web/http/transport.js";
import { Unread } from "../../web/http/unread.js";
import { bodyStream, bufferedStream } from "./body-stream.js";
import type { Call } from "./fetch-options.js";
import type { Fetcher, OpenResponse, Permit } from "./fetcher.js";
import { matches } from "./integrity.js";
import type { ClientSettings } from "./options.js";
import { publicError } from "./robots-error.js";

const STATUSES_WITHOUT_BODY = [204, 205, 304];

/** What a Response has no place for, kept for the page's rules and its evidence. */
export const metadataOf = new WeakMap<object, Omit<Permit, "turn"> & Pick<Reply, "headerLines">>();

/** Each body's stream, with the copy that must live as long as it does. */
const copies = new WeakMap<object, Response>();

export async function politeFetch(
  fetcher: Fetcher,
  settings: ClientSettings,
  call: Call,
): Promise<Response> {
  const { url, method, body, headers, redirect, integrity, options } = call;
  try {
    const opened = await fetcher.request(
      { url, method, headers: { ...settings.headers, ...headers }, body, guard: settings.guard },
      options,
    );
    const fault = redirectError(opened, redirect);
    const hasBody =
      fault === null && method !== "HEAD" && !STATUSES_WITHOUT_BODY.includes(opened.reply.status);
    if (!hasBody) await opened.end();
    if (fault !== null) throw new Unread("broken", fault, "redirect");
    let stream: ReadableStream<Uint8Array> | null = null;
    if (hasBody)
      stream = call.isBuffered ? await bufferedStream(opened) : bodyStream(opened, options.signal);
    if (integrity === null) return responseOf(opened, stream);
    const whole = await new Response(stream).arrayBuffer();
    if (await matches(whole, integrity)) return responseOf(opened, stream && whole);
    throw new Unread("broken", "its body does not match the integrity option");
  } catch (error) {
    throw publicError(error, url);
  }
}

/** Why a request that ended at a redirect gives no Response, or null if it gives one. */
function redirectError(
  { reply, isPastLimit, detail }: OpenResponse,
  mode: RequestRedirect,
): string | null {
  if (reply.status === 0) return "it redirects, and a browser hides where to";
  if (!isPastLimit || mode === "manual") return null;
  return mode === "follow" ? detail : "it redirects";
}

/** As `response.clone()`. Node 20 cancels a response's body once a clone of it is collected. */
export function lastingClone(response: Response, clone = response.clone): Response {
  const copy = clone.call(response);
  if (response.body !== null) copies.set(response.body, copy);
  return copy;
}

/** The property stays open to change, since wrappers such as fetch-cookie redefine it. */
function define(response: Response, name: keyof Response, value: unknown): void {
  Object.defineProperty(response, name, { value, configurable: true, writable: true });
}

function responseOf(opened: OpenResponse, body: BodyInit | null): Response {
  const { hops, reply, permit } = opened;
  const { status, statusText, headers, headerLines } = reply;
  const metadata = { site: permit.site, at: permit.at, headerLines };
  // The constructor takes no URL, and refuses some statuses and texts that servers do send.
  const decorate = (response: Response): Response => {
    metadataOf.set(response, metadata);
    const clone = (): Response => decorate(lastingClone(response, Response.prototype.clone));
    define(response, "url", hops.at(-1)!.href);
    define(response, "statusText", statusText);
    define(response, "clone", clone);
    if (hops.length > 1) define(response, "redirected", true);
    if (response.status !== status) define(response, "status", status);
    return response;
  };
  return decorate(
    new Response(body, { headers, status: status >= 200 && status < 600 ? status : 599 }),
  );
}
