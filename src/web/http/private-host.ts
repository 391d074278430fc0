import ipaddr from "ipaddr.js";
import { remember } from "../../engine/core/collections.js";
import { Unread } from "./unread.js";
import { bareHost, portOf } from "./web-url.js";

const LOCALHOST = /(?:^|\.)localhost\.*$/;
/** `URL` has already rewritten such spellings as `0x7f.1`, and no name ends in a number. */
const ADDRESS = /^\[|\.\d+$/;

const PRIVATE: Record<"ipv4" | "ipv6", readonly string[]> = {
  ipv4: [
    "0.0.0.0/8", // unspecified
    "10.0.0.0/8",
    "100.64.0.0/10", // carrier-grade NAT
    "127.0.0.0/8", // loopback
    "169.254.0.0/16", // link-local
    "172.16.0.0/12",
    "192.0.0.0/24", // protocol assignments
    "192.168.0.0/16",
    "198.18.0.0/15", // benchmarking
    "224.0.0.0/3", // multicast, reserved and broadcast
  ],
  ipv6: [
    "64:ff9b:1::/48", // local NAT64
    "fc00::/7", // unique local
    "fe80::/10", // link-local
    "fec0::/10", // site-local
    "ff00::/8", // multicast
  ],
};

/** These end in an IPv4 address, and lead where it does. The first holds `::` and `::1` too. */
const IPV4_IN_IPV6 = ["::/96", "::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96"];

/** @internal */
export type Address = ipaddr.IPv4 | ipaddr.IPv6;

const parsedRanges = new Map<string, [Address, number]>();

/** Says whether a request for this URL may go to this private address. */
export type AddressRule = (url: URL, address: string) => boolean;

export const PUBLIC_ONLY: AddressRule = () => false;

/** Admits the listed names, addresses and ranges. A name or an address may have a port. */
export function guardAdmitting(list: readonly string[]): AddressRule {
  const guards = list.map(guardOfEntry);
  return (url, address) => guards.some((admits) => admits(url, address));
}

function guardOfEntry(written: string): AddressRule {
  const entry = written.trim();
  if (ipaddr.isValidCIDR(entry)) return (_url, address) => isInRange(address, entry);
  const host = ipaddr.IPv6.isValid(entry) ? `[${entry}]` : entry;
  const listed = /[/*@?#]/.test(host) ? null : URL.parse(`http://${host}`);
  if (listed === null)
    throw new TypeError(
      `allowPrivate cannot use ${JSON.stringify(written)}. List hosts and ranges, such as "wiki.example:8080" and "10.0.0.0/8".`,
    );
  const port = /:(\d+)$/.exec(host)?.[1];
  const own = ADDRESS.test(listed.hostname) ? String(ipaddr.process(bareHost(listed))) : null;
  return (url, address) =>
    (port === undefined || Number(port) === portOf(url)) &&
    (url.hostname === listed.hostname || String(ipaddr.process(address)) === own);
}

/** False unless the one text is an address, and the other a range such as `10.0.0.0/8`. */
export function isInRange(text: string, range: string): boolean {
  if (!ipaddr.isValid(text) || !ipaddr.isValidCIDR(range)) return false;
  const address = ipaddr.process(text);
  const [start, bits] = ipaddr.parseCIDR(range);
  return address.kind() === start.kind() && address.match(start, bits);
}

/** Throws `PrivateAddress` where the URL itself shows that the guard bars it. */
export function checkHost(url: URL, guard: AddressRule | null): void {
  if (guard === null || !hasPrivateHost(url)) return;
  const addresses = ADDRESS.test(url.hostname) ? [bareHost(url)] : ["127.0.0.1", "::1"];
  if (!addresses.some((address) => guard(url, address)))
    throw new PrivateAddress(url, url.hostname, guard);
}

/** Whether a URL's host is, on its face, off the public internet. No name is resolved. */
export function hasPrivateHost(url: URL): boolean {
  const { hostname } = url;
  return ADDRESS.test(hostname) ? isPrivateAddress(bareHost(url)) : LOCALHOST.test(hostname);
}

/** The same for an address as a socket or a lookup spells it, such as `fe80::1%eth0`. */
export function isPrivateAddress(text: string): boolean {
  if (text === "") return false;
  let address = ipaddr.parse(text.split("%")[0]!);
  if (address.kind() === "ipv6" && isIn(IPV4_IN_IPV6, address))
    address = ipaddr.fromByteArray(address.toByteArray().slice(-4));
  return isIn(PRIVATE[address.kind()], address);
}

/** A request would have gone to a private address that its guard bars, and nothing was sent. */
export class PrivateAddress extends Unread {
  readonly url: URL;
  readonly address: string;
  readonly guard: AddressRule;

  constructor(url: URL, address: string, guard: AddressRule) {
    super("broken", `a redirect leads to the private address ${address}`, "redirect");
    this.url = url;
    this.address = address;
    this.guard = guard;
  }
}

function isIn(ranges: readonly string[], address: Address): boolean {
  return ranges.some((range) =>
    address.match(remember(parsedRanges, range, () => ipaddr.parseCIDR(range))),
  );
}
