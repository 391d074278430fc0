import { onAbort } from "../../web/http/deadline.js";
import { Unread } from "../../web/http/unread.js";
import type { OpenResponse } from "./fetcher.js";
import { unref } from "./heartbeat.js";
import { publicError } from "./robots-error.js";

/** So much of a body is read unasked, so that a caller who reads only the status holds nobody up. */
const READ_AHEAD: QueuingStrategy<Uint8Array> = {
  highWaterMark: 1024 * 1024,
  size: (chunk) => chunk.length,
};
/** A body that nobody reads gives up its turn after the first time, and its connection after the second. */
const UNREAD_TURN_MS = 3000;
const UNREAD_CONNECTION_MS = 5 * 60 * 1000;

/** A response's body. The turn ends with it, before the reader hears of the end, or once nobody is reading. */
export function bodyStream(
  opened: OpenResponse,
  signal: AbortSignal | undefined,
): ReadableStream<Uint8Array> {
  const chunks = opened.reply.body[Symbol.asyncIterator]();
  let controller: ReadableStreamDefaultController<Uint8Array>;
  let isOver = false;
  let stopListening = (): void => {};
  /** When the read-ahead filled up. Null while there is room. */
  let fullSince: number | null = null;

  const end = (error?: unknown): Promise<void> => {
    isOver = true;
    clearInterval(watch);
    stopListening();
    return opened.end(error);
  };
  const fail = (error: unknown): void => controller.error(publicError(error, opened.hops.at(-1)!));
  const checkOnReader = (): void => {
    const idleMs = fullSince === null ? 0 : performance.now() - fullSince;
    if (!stream.locked || idleMs >= UNREAD_TURN_MS) opened.permit.turn.end(opened.result);
    if (idleMs < UNREAD_CONNECTION_MS) return;
    fail(new Unread("outage", "its body was left unread for too long", "timeout"));
    end();
  };
  const watch = unref(setInterval(checkOnReader, UNREAD_TURN_MS));

  const stream = new ReadableStream<Uint8Array>(
    {
      start(own) {
        controller = own;
      },
      async pull() {
        fullSince = null;
        try {
          // workerd asks for more for one copy of a body while the other, unread, fills the queue.
          do {
            const { done, value } = await chunks.next();
            if (isOver) return;
            if (done) return await end().then(() => controller.close());
            controller.enqueue(value);
          } while (controller.desiredSize! > 0);
          fullSince = performance.now();
        } catch (error) {
          await end(error);
          fail(error);
        }
      },
      cancel: () => end(),
    },
    READ_AHEAD,
  );
  // While the read-ahead is full, no read is under way that an abort could end.
  stopListening = onAbort(signal, (reason) => end().then(() => controller.error(reason)));
  return stream;
}

/** The same, once all of it has arrived and the turn has ended. A stream saves the copy that bytes would cost. */
export async function bufferedStream({
  reply,
  end,
}: OpenResponse): Promise<ReadableStream<Uint8Array>> {
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of reply.body) chunks.push(chunk);
  } catch (error) {
    await end(error);
    throw error;
  }
  await end();
  return new ReadableStream({
    start(controller) {
      for (const chunk of chunks.splice(0)) controller.enqueue(chunk);
      controller.close();
    },
  });
}
