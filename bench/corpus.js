import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { parse } from "../dist/index.js";

const shared = (name) => fileURLToPath(new URL(`../../shared/data/${name}`, import.meta.url));

/** The sets of real files that are measured when no folder is named. */
export const DEFAULT_CORPORA = {
  "files of 2019": shared("sites.jsonl.gz"),
  "files of 2025": shared("sites-2025.jsonl.gz"),
};
export const ACCESS_LOG = shared("access.log.gz");

export const ORIGIN = "https://example.com";

const AGENTS = ["Googlebot", "bingbot", "GPTBot", "ExampleBot"];
const COMMON_PATHS = ["/", "/about", "/blog/2024/05/a-post", "/search?q=red+shoes&page=3"];
const RULES_SAMPLED = 6;
const WORDS = ["größe", "новости", "東京", "été-à-paris", "ข่าว", "أخبار", "şehir"];

const linesOf = (path) => gunzipSync(readFileSync(path)).toString().trim().split("\n");

/** Sites as `{ bytes, text, checks }`. Only some JSON Lines corpora say which answer is right. */
export function loadCorpus(path) {
  const sites = statSync(path).isDirectory() ? fromFolder(path) : fromJsonLines(path);
  if (sites.length === 0) throw new Error(`${path} holds no files.`);
  return sites.map(siteOf);
}

export function siteOf({ bytes, checks }) {
  return { bytes, text: bytes.toString(), checks: checks ?? flat(checksFor(bytes)) };
}

function fromJsonLines(path) {
  return linesOf(path)
    .map((line) => JSON.parse(line))
    .map(({ robotsBase64, checks }) => ({ bytes: Buffer.from(robotsBase64, "base64"), checks }));
}

function fromFolder(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => ({ bytes: readFileSync(path) }));
}

function checksFor(bytes) {
  const rules = parse(bytes).groups.flatMap((group) => group.rules);
  const step = Math.ceil(rules.length / RULES_SAMPLED);
  const named = rules
    .filter((_, at) => at % step === 0)
    .map(({ pattern }) => pattern.replace(/^\/?/, "/").replaceAll("*", "x").replace(/\$$/, ""));
  return [...COMMON_PATHS, ...named].flatMap((path) =>
    AGENTS.map((agent) => ({ agent, url: new URL(ORIGIN + path).href })),
  );
}

/** JSON turns joined strings into flat ones, as those from a page or a queue are. */
export function flat(value) {
  return JSON.parse(JSON.stringify(value));
}

/** The same sites and agents, with each URL replaced by `change(url, its number)`. */
function withUrls(sites, change) {
  let count = 0;
  return sites.map((site) => ({
    ...site,
    checks: flat(site.checks.map(({ agent, url }) => ({ agent, url: change(url, count++) }))),
  }));
}

/** Each URL ends in a word that is not ASCII, in the spelling that `spell` gives it. */
export function withWords(sites, spell) {
  return withUrls(sites, (url, n) => url + spell(WORDS[n % WORDS.length]));
}

/** The URLs are those that a real server was asked for, dealt out to the sites in turn. */
export function withLoggedUrls(sites) {
  const paths = linesOf(ACCESS_LOG).flatMap((line) => /"[A-Z]+ (\/\S*)/.exec(line)?.[1] ?? []);
  return withUrls(sites, (_, n) => ORIGIN + paths[n % paths.length]);
}
