// The visits that people make from an AI operator's answers, or from a search engine.

import { NameCounts } from "../traffic/bounded.js";
import type { LogReport } from "./report.js";
import { isAsset, type LogRequest } from "./request.js";

/** By the catalogue's name for each operator: its assistants' hosts, and its words in `utm_source`. */
const SOURCES = {
  OpenAI: "chatgpt.com chat.openai.com com.openai.chatgpt chatgpt openai",
  Anthropic: "claude.ai com.anthropic.claude claude",
  Perplexity: "perplexity.ai ai.perplexity.app.android perplexity",
  Google: "gemini.google.com bard.google.com notebooklm.google.com gemini",
  Microsoft: "copilot.microsoft.com copilot.cloud.microsoft copilot.com copilot",
  Meta: "meta.ai",
  "Mistral AI": "chat.mistral.ai",
  DeepSeek: "chat.deepseek.com",
  "Moonshot AI": "kimi.com kimi.moonshot.cn",
  ByteDance: "doubao.com",
  Alibaba: "chat.qwen.ai",
  DuckDuckGo: "duck.ai",
  "You.com": "you.com",
  Phind: "phind.com",
  xAI: "grok.com",
};

/** Those whose visits can be told apart. */
export const REFERRING_OPERATORS: readonly string[] = Object.keys(SOURCES);

const OPERATORS = new Map(
  Object.entries(SOURCES).flatMap(([operator, all]) =>
    all.split(" ").map((name) => [name, operator]),
  ),
);
const NAMES = `(?:www\\.)?(${[...OPERATORS.keys()].join("|").replaceAll(".", "\\.")})`;
const REFERER = new RegExp(`^[a-z-]+://${NAMES}(?![^/:?])`);
const UTM_SOURCE = new RegExp(`[?&]utm_source=${NAMES}(?![^&#])`, "i");

/** The hosts of search engines, by the crawler whose index their results come from or resemble. */
const SEARCH_HOSTS = {
  Googlebot:
    /google\.(?:com?\.)?\w+|com\.google\.android\.googlequicksearchbox|startpage\.com|search\.brave\.com|kagi\.com/,
  bingbot:
    /(?:cn\.)?bing\.com|duckduckgo\.com|(?:\w+\.)?search\.yahoo\.[\w.]+|ecosia\.org|qwant\.com/,
  YandexBot: /yandex\.(?:com\.)?\w+|ya\.ru/,
  Baiduspider: /baidu\.com/,
  Yeti: /search\.naver\.com/,
  SeznamBot: /search\.seznam\.cz/,
};
const SEARCH_REFERER = new RegExp(
  `^[a-z-]+://(?:www\\.|m\\.)?(?:${Object.values(SEARCH_HOSTS)
    .map(({ source }) => `(${source})`)
    .join("|")})(?![^/:?])`,
);

/** For a visit to a page from a search engine, the name of the crawler that must be let in there. */
export function searchEngineOf({ path, referer }: LogRequest): string | undefined {
  const found = referer ? SEARCH_REFERER.exec(referer) : null;
  if (found === null || path === null || isAsset(path)) return undefined;
  return Object.keys(SEARCH_HOSTS).find((_, at) => found[at + 1] !== undefined);
}

export class Referrals {
  readonly #visits = new NameCounts();

  /** Takes a person's request. */
  see({ path, hasQuery, referer, status }: LogRequest): void {
    const source =
      (referer ? REFERER.exec(referer) : null) ?? (hasQuery ? UTM_SOURCE.exec(path!) : null);
    // A redirect is followed by the request that counts.
    const isRedirect = status >= 300 && status < 400 && status !== 304;
    // An answer shows a site's icon and images without sending anyone there.
    if (source === null || path === null || isRedirect || isAsset(path)) return;
    this.#visits.count(OPERATORS.get(source[1]!.toLowerCase())!);
  }

  get list(): LogReport["referrals"] {
    return this.#visits.top().map(([operator, visits]) => ({ operator, visits }));
  }
}
