import { InputError } from "../../../engine/diagnostics/input-error.js";
import { type Network, proxyUrl, whyNoProxy } from "../network.js";
import { isInRange } from "../private-host.js";
import type { Reply } from "../transport.js";
import { ProxyRefusal, refusalOfProxyOrSite, Unread } from "../unread.js";
import { bareHost, portOf } from "../web-url.js";

/** Proxies answer a wrong password or a barred site with these, and not all of them say so. */
const REFUSING_STATUSES = [401, 403];

/**
 * The proxy that the client, or else the environment, names for a URL, or null for none. As in curl,
 * `NO_PROXY=example.com` takes in its subdomains, and a range takes in only addresses that stand in the URL.
 */
export function proxyFor(url: URL, network: Network): URL | null {
  if (network.proxyFor !== undefined) return network.proxyFor(url);
  // Only the variable that applies is checked, since the other may be meant for another program.
  const hasOwn = url.protocol === "https:" && setting("HTTPS_PROXY") !== "";
  const variable = hasOwn ? "HTTPS_PROXY" : "HTTP_PROXY";
  const value = setting(variable);
  if (value === "" || isExempt(url)) return null;
  const proxy = proxyUrl(value);
  if (proxy === null) throw new InputError(`${variable} ${whyNoProxy(value)}, or unset it.`);
  return proxy;
}

function setting(variable: string): string {
  return (process.env[variable.toLowerCase()] ?? process.env[variable] ?? "").trim();
}

function isExempt(url: URL): boolean {
  const { hostname } = url;
  const entries = setting("NO_PROXY")
    .toLowerCase()
    .split(/[,\s]+/);
  const ownPort = String(portOf(url));
  return entries.some((entry) => {
    if (entry === "*" || `[${entry}]` === hostname) return true;
    if (entry.includes("/")) return isInRange(bareHost(url), entry);
    const [, host, onlyPort = ownPort] = /^(?:\*?\.)?(.+?)(?::(\d+))?$/.exec(entry) ?? [];
    return host !== undefined && onlyPort === ownPort && `.${hostname}`.endsWith(`.${host}`);
  });
}

export function proxyLogin({ username, password }: URL): Record<string, string> {
  if (username === "" && password === "") return {};
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`));
  return { "proxy-authorization": `Basic ${login.toString("base64")}` };
}

/** Why a reply that a proxy forwarded may be the proxy's own. Null where nothing suggests that. */
export function errorOfProxy({ status, headers }: Reply): Unread | null {
  const isMarked =
    headers.has("x-squid-error") ||
    /;\s*error=/.test(headers.get("proxy-status") ?? "") ||
    /^tinyproxy\b/i.test(headers.get("server") ?? "");
  if (isMarked) return answerOfProxy(status);
  return REFUSING_STATUSES.includes(status) ? refusalOfProxyOrSite(status) : null;
}

/** The proxy's answer, where that is why a tunnel failed. undici tells the status only in words. */
export function refusedTunnel(error: unknown): Unread | null {
  const status = /^Proxy response \((\d+)\)/.exec((error as Error).message)?.[1];
  return status === undefined ? null : answerOfProxy(Number(status));
}

function answerOfProxy(status: number): Unread {
  const message = `the proxy answered HTTP ${status}`;
  return status >= 500 ? new Unread("outage", message, "proxy") : new ProxyRefusal(message);
}
