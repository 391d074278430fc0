import { platform } from "#transport";
import { MAX_ROBOTS_BYTES } from "../../engine/core/source-text.js";
import { type Bytes, GZIP_FIRST_BYTE } from "./transport.js";
import { Unread } from "./unread.js";

/** Reads a robots.txt up to the size limit, and one byte more to show that the limit cut it. */
export async function readRobotsBody(body: Bytes): Promise<Uint8Array> {
  return (await peek(body, MAX_ROBOTS_BYTES + 1)).opening;
}

/** Gives the first `length` bytes, or all if there are fewer, and the body from its start again. */
export async function peek(
  body: Bytes,
  length: number,
): Promise<{ opening: Uint8Array; whole: Bytes }> {
  const rest = body[Symbol.asyncIterator]();
  const chunks: Uint8Array[] = [];
  let size = 0;
  while (size < length) {
    const { done, value } = await rest.next();
    if (done) break;
    chunks.push(value);
    size += value.length;
  }
  const opening = new Uint8Array(Math.min(size, length));
  let offset = 0;
  for (const chunk of chunks) {
    opening.set(chunk.subarray(0, length - offset), offset);
    offset += chunk.length;
  }
  async function* whole(): Bytes {
    yield* chunks;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { opening, whole: whole() };
}

/** Gives the bytes up to the limit, and then throws if there are more. */
export async function* capped(bytes: Bytes, limit: number, option?: string): Bytes {
  let remaining = limit;
  for await (const chunk of bytes) {
    yield chunk.length > remaining ? chunk.subarray(0, remaining) : chunk;
    remaining -= chunk.length;
    if (remaining >= 0) continue;
    const size = option ? `the ${limit} bytes of ${option}` : `${limit / 1024 / 1024} MiB`;
    throw new Unread("too-large", `it is over ${size}`);
  }
}

/** Unpacks gzip by its first byte, since names and content types are often wrong. */
export async function* unpacked(bytes: Bytes): Bytes {
  const { opening, whole } = await peek(bytes, 1);
  if (opening[0] !== GZIP_FIRST_BYTE) return yield* whole;
  // The source's own failure is kept aside, so that it is not taken for damage to the data.
  const failures: unknown[] = [];
  async function* untilFailure(): Bytes {
    const chunks = whole[Symbol.asyncIterator]();
    for (;;) {
      const next = await chunks.next().catch((error) => void failures.push(error));
      if (next === undefined || next.done) return;
      yield next.value;
    }
  }
  try {
    yield* platform.gunzip(untilFailure());
  } catch (error) {
    failures.push(
      error instanceof Unread ? error : new Unread("broken", "its gzip data is damaged"),
    );
  }
  if (failures.length > 0) throw failures[0];
}

export async function* decoded(bytes: Bytes, decoder = new TextDecoder()): AsyncGenerator<string> {
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
