// Posts a message to an incoming webhook. Its URL is a secret, so no error holds any part of it.

import { InputError } from "../../engine/diagnostics/input-error.js";
import { Deadline } from "../../web/http/deadline.js";
import { requestHeaders } from "../../web/http/headers.js";
import { send } from "../../web/http/redirect.js";
import { Unread } from "../../web/http/unread.js";
import { webUrl } from "../../web/http/web-url.js";

/** `setting` is the option or the variable that gave it. */
export function webhookAddress(typed: string, setting: string): URL {
  const url = webUrl(typed.trim());
  if (url !== null && !/^[^/]*\/\/[^/]*@/.test(typed.trim())) return url;
  throw new InputError(
    `${setting} must be the http(s) URL of an incoming webhook, with no user name or password.`,
  );
}

/** Gives the reason if the message may not have arrived. A redirect is not followed. */
export async function postMessage(url: URL, text: string): Promise<string | undefined> {
  const headers = { ...requestHeaders({}), "content-type": "application/json" };
  const body = new TextEncoder().encode(JSON.stringify({ text }));
  const deadline = new Deadline();
  try {
    const { status, close } = await send(
      { url, method: "POST", headers, body, guard: null },
      deadline,
    );
    close();
    return status >= 200 && status < 300 ? undefined : `it answered with HTTP ${status}`;
  } catch (error) {
    if (error instanceof Unread || error instanceof InputError) return "it could not be reached";
    throw error;
  } finally {
    deadline.end();
  }
}
