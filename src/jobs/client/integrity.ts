// Subresource Integrity, as the `integrity` option of `fetch` asks for it.

/** The strongest comes first. */
const HASH_BITS = [512, 384, 256];

/** A body must have one of these digests, in base64. */
export type Integrity = { algorithm: string; digests: string[] };

/** Null where nothing is asked. Text with no known hash throws, where `fetch` would let any body pass. */
export function integrityOf(text: string | undefined): Integrity | null {
  if (!text) return null;
  for (const bits of HASH_BITS) {
    const found = [...String(text).matchAll(new RegExp(`(?:^|\\s)sha${bits}-([\\w+/-]*)`, "gi"))];
    const digests = found.map(([, digest]) => digest!.replaceAll("-", "+").replaceAll("_", "/"));
    if (digests.length > 0) return { algorithm: `SHA-${bits}`, digests };
  }
  throw new TypeError("integrity must hold a sha256, sha384 or sha512 hash, as in sha256-BASE64.");
}

export async function matches(
  body: ArrayBuffer,
  { algorithm, digests }: Integrity,
): Promise<boolean> {
  const digest = new Uint8Array(await crypto.subtle.digest(algorithm, body));
  return digests.includes(btoa(String.fromCharCode(...digest)).replace(/=+$/, ""));
}
