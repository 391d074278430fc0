// How a client's connections are made, where that is not as the environment says.
import { isBytes } from "../../engine/core/arguments.js";

type Certificates = string | Uint8Array;

export type NetworkOptions = {
  /** A proxy's URL, or a function that gives one, or `undefined` for none. Default: the environment's. */
  proxy?: string | ((url: URL) => string | undefined);
  /** The certificates to trust in place of the usual ones, in PEM, as in `node:tls`. */
  ca?: Certificates | readonly Certificates[];
};

export type Network = Pick<NetworkOptions, "ca"> & { proxyFor?(url: URL): URL | null };

/** Undefined where neither option is set. A mistake throws here, since later it would pass for an outage. */
export function networkOf({ proxy, ca }: NetworkOptions): Network | undefined {
  if (ca !== undefined && !holdsCertificates(ca))
    throw new TypeError('ca must hold certificates in PEM, as readFileSync("ca.pem") gives them.');
  if (proxy === undefined) return ca === undefined ? undefined : { ca };
  if (typeof proxy !== "function") {
    const fixed = checkedProxy(proxy, "proxy");
    return { ca, proxyFor: () => fixed };
  }
  const proxyFor = (url: URL): URL | null => {
    const chosen = proxy(new URL(url));
    return chosen === undefined ? null : checkedProxy(chosen, "The result of proxy");
  };
  return { ca, proxyFor };
}

/** TLS skips text that is no certificate, such as a file's name, and then trusts no site. */
function holdsCertificates(ca: NetworkOptions["ca"]): boolean {
  const texts = [ca]
    .flat()
    .map((each) => (isBytes(each) ? new TextDecoder().decode(each as Uint8Array) : each));
  return (
    texts.length > 0 &&
    texts.every((text) => typeof text === "string" && text.includes("CERTIFICATE-----"))
  );
}

function checkedProxy(given: unknown, name: string): URL {
  const url = typeof given === "string" || given instanceof URL ? proxyUrl(String(given)) : null;
  if (url === null) throw new TypeError(`${name} ${whyNoProxy(String(given))}.`);
  return url;
}

/** A proxy's URL may hold a password, so no message shows it. */
export function whyNoProxy(text: string): string {
  return /^socks/i.test(text)
    ? "names a SOCKS proxy, which is not supported. Name an http(s) one, like http://proxy.example.com:3128"
    : "is not a proxy's URL. Write it like http://proxy.example.com:3128";
}

/** Null if the text is no http(s) proxy. As in curl, the scheme may be left out. */
export function proxyUrl(text: string): URL | null {
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  if (url === null || !/^https?:$/.test(url.protocol)) return null;
  // A bare slash or hash in a password turns the user's name into the host, and a bare % cannot be sent.
  const isGarbled =
    /@/.test(url.pathname + url.search + url.hash) || /%(?![\da-f]{2})/i.test(url.href);
  return isGarbled ? null : url;
}
