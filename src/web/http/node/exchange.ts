// One request and its answer, as they are on the wire.

import type { Dispatcher } from "undici/index.js";
import type { Deadline } from "../deadline.js";
import type { Reply } from "../transport.js";
import { brokenBody, HeadersTooLarge } from "../unread.js";
import { BodyQueue } from "./body-queue.js";
import { MAX_HEADER_BYTES, type Route } from "./route.js";

const SWITCHING_PROTOCOLS = 101;
const HANG_UP_CODES = ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"];
/** One error serves all, since each is costly to make. */
const CLOSED = new Error("the request was closed");

/** The server hung up on a kept connection, and no byte of an answer came. Its `cause` says how. */
export class HungUp extends Error {}

/** The reply's body is as it was sent, still packed. */
export function exchange(
  route: Route,
  request: Dispatcher.DispatchOptions,
  deadline: Deadline,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    let body: BodyQueue | undefined;
    let mayBeStale = false;
    let isOver = false;
    let stopListening = (): void => {};

    const end = (error?: Error): void => {
      if (isOver) return;
      isOver = true;
      stopListening();
      // After a failure the route starts afresh, so that nothing of this request is left in it.
      if (error !== undefined) route.retire();
      route.release();
      if (body === undefined) reject(error);
      else body.end(error && brokenBody(error));
    };
    const close = (): void => end(CLOSED);

    route.isBusy = true;
    stopListening = deadline.onStop(close);
    route.agent.dispatch(request, {
      onRequestStart(controller) {
        mayBeStale = route.isKept;
        route.isKept = true;
        if (isOver) controller.abort(CLOSED);
      },
      onResponseStarted() {
        mayBeStale = false;
      },
      onResponseStart(controller, status, sent, statusText = "") {
        if (status === SWITCHING_PROTOCOLS) controller.abort(new Error(`HTTP ${status}`));
        if (status < 200) return;
        const headers = new Headers();
        const headerLines: Record<string, string[]> = Object.create(null);
        for (const name in sent) {
          const lines = sent[name]!;
          headerLines[name] = (typeof lines === "string" ? [lines] : lines).map((line) =>
            line.trim(),
          );
          for (const line of headerLines[name]) headers.append(name, line);
        }
        body = new BodyQueue(() => controller.resume());
        const { isPrivate } = route;
        resolve({ status, statusText, headers, headerLines, isPrivate, body, close });
      },
      onResponseData(controller, chunk) {
        if (body!.push(chunk)) return;
        controller.pause();
        route.unref();
      },
      onResponseEnd: () => end(),
      onResponseError(_controller, error: NodeJS.ErrnoException) {
        if (error.code === "UND_ERR_HEADERS_OVERFLOW") end(new HeadersTooLarge(MAX_HEADER_BYTES));
        else if (mayBeStale && HANG_UP_CODES.includes(error.code ?? ""))
          end(new HungUp(error.message, { cause: error }));
        else end(error);
      },
    });
  });
}
