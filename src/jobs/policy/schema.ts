import * as v from "valibot";
import { SIGNAL_NAMES } from "../../engine/core/content-signal.js";
import { USAGE_NAMES } from "../../engine/core/usage.js";
import { didYouMean } from "../../engine/diagnostics/wording.js";
import { HIGHEST_STATUS, LOWEST_STATUS, STATUS_RANGE } from "../enforce/refusal.js";
import { TARGET_NAMES } from "../enforce/targets/targets.js";
import type { KeyPath, TomlFile } from "./toml.js";

function documented<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.pipe(schema, v.description(description));
}

function texts(what: string, example: string) {
  const message = `must be a list of ${what}, such as ["${example}"]`;
  return v.pipe(
    v.array(v.string(message), message),
    v.nonEmpty(`is empty, so it checks nothing; it ${message}`),
  );
}

function word<const Word extends string>(...words: Word[]) {
  const message = `must be ${words.map((each) => `"${each}"`).join(" or ")}`;
  return v.pipe(v.string(message), v.trim(), v.toLowerCase(), v.picklist(words, message));
}

function location(example: string) {
  const message = `must be a path in quotes, such as "${example}"`;
  return v.pipe(
    v.string(message),
    v.check(
      (text) => !/\p{Cc}/u.test(text),
      "holds a backslash, which starts an escape in TOML; write it with forward slashes",
    ),
    v.trim(),
    v.nonEmpty(message),
  );
}

const flag = v.boolean("must be true or false, without quotes");
const text = v.string("must be text in quotes");
const signal = v.optional(word("yes", "no", "unset"));
const DELAY_MESSAGE = "must be a number of seconds, or false for none";

const exceptBots = v.optional(
  documented(
    v.array(text, 'must be a list of bots, such as ["Googlebot"]'),
    "Crawlers to take out of bots.",
  ),
);

const signals = v.strictObject(
  { search: signal, "ai-input": signal, "ai-train": signal },
  'must be a table, such as { ai-train = "no" }',
);

const usage = v.strictObject(
  { ...signals.entries, use: v.optional(word("immediate", "reference", "full", "unset")) },
  'must be a table, such as { ai-train = "no" }',
);

const expectation = v.strictObject(
  {
    name: v.optional(documented(text, "What reports call this expectation.")),
    bots: documented(
      texts("bots", "category:search"),
      "Catalogue names, operator:NAME, category:NAME, token:ANY, or * for everyone.",
    ),
    except_bots: exceptBots,
    paths: v.optional(documented(texts("paths", "/"), "Single URLs, as paths.")),
    urls: v.optional(
      documented(
        location("top-pages.csv"),
        "A list, an export or a sitemap, relative to this file. Its URLs count as paths.",
      ),
    ),
    matching: v.optional(
      documented(texts("patterns", "/account/"), "Every URL that these robots.txt patterns match."),
    ),
    except: v.optional(
      documented(
        v.array(text, 'must be a list of patterns, such as ["/help$"]'),
        "Patterns to leave out of matching.",
      ),
    ),
    access: v.optional(documented(word("allow", "deny"), "The verdict that each bot must get.")),
    crawl_delay: v.optional(
      documented(
        v.union(
          [v.pipe(v.number(), v.minValue(0, DELAY_MESSAGE)), v.literal(false)],
          DELAY_MESSAGE,
        ),
        "The Crawl-delay that each bot must get, or false for none.",
      ),
    ),
    content_signal: v.optional(
      documented(signals, "What Content-Signal must tell each bot, on the paths or else on /."),
    ),
    usage: v.optional(
      documented(
        usage,
        "What the file must say may be done with the content: on paths and matching, or else on every URL.",
      ),
    ),
  },
  "must be a table that starts with [[expect]]",
);

/** A call names no files, and an edit is not written from single URLs. */
export const assertedClaimSchema = v.omit(expectation, ["urls"]);
export const editClaimSchema = v.omit(expectation, ["urls", "paths"]);
export const sitemapsClaimSchema = v.strictObject({
  sitemaps: texts("URLs", "https://example.com/sitemap.xml"),
});

const pages = v.strictObject(
  {
    name: v.optional(documented(text, "What reports call this check.")),
    paths: documented(texts("paths", "/"), "The live pages to fetch."),
    indexable: documented(
      flag,
      "True: crawlable, with no noindex. False: crawlable, so that its noindex is seen.",
    ),
    probe: v.optional(
      documented(flag, "Also request each page with each crawler's own User-Agent header."),
    ),
    bots: v.optional(
      documented(texts("bots", "Googlebot"), "Whom it holds for. Default: Googlebot and bingbot."),
    ),
    except_bots: exceptBots,
  },
  "must be a table that starts with [[pages]]",
);

const STATUS_MESSAGE = `must be ${STATUS_RANGE}`;

const enforce = v.strictObject(
  {
    for: documented(word(...TARGET_NAMES), "The server or host that the rules are for."),
    output: documented(
      location("deploy/robotspec.conf"),
      "The file that apply writes the rules to, relative to this one.",
    ),
    bots: v.optional(
      documented(
        texts("bots", "category:ai"),
        "Whom to refuse. Default: the AI and SEO crawlers that the robots.txt names.",
      ),
    ),
    also_bots: v.optional(
      documented(
        v.array(text, 'must be a list of bots, such as ["HTTrack"]'),
        "Crawlers to refuse as well.",
      ),
    ),
    except_bots: exceptBots,
    status: v.optional(
      documented(
        v.pipe(
          v.number(STATUS_MESSAGE),
          v.integer(STATUS_MESSAGE),
          v.minValue(LOWEST_STATUS, STATUS_MESSAGE),
          v.maxValue(HIGHEST_STATUS, STATUS_MESSAGE),
        ),
        "The status of a refusal. Default: 403.",
      ),
    ),
    name: v.optional(documented(text, "The variable that tells nginx to refuse.")),
    probe: v.optional(documented(flag, "Also ask the site at url whether it follows the rules.")),
  },
  "must be a table that starts with [[enforce]]",
);

const requirements = v.strictObject(
  {
    sitemap: v.optional(documented(flag, "The file names a sitemap by its full URL.")),
    no_lint_errors: v.optional(documented(flag, "Lint finds no error.")),
    sitemap_urls_allowed: v.optional(
      documented(flag, "Search crawlers may fetch every URL in the live sitemaps."),
    ),
  },
  "must be a table that starts with [require]",
);

const siteKeys = {
  robots: documented(
    location("public/robots.txt"),
    "The robots.txt: a path relative to this file, or a URL.",
  ),
  url: v.optional(
    documented(
      text,
      "The live site, for pages, sitemaps, probes and the host of urls. Default: robots, if that is a URL.",
    ),
  ),
  allow_hosts: v.optional(
    documented(
      v.array(text, 'must be a list of hosts, such as ["cdn.example.com"]'),
      "Other hosts that the live checks may request.",
    ),
  ),
  baseline: v.optional(
    documented(
      location("robotspec.baseline.txt"),
      "No verdict, usage preference, Sitemap line or Crawl-delay may differ from this file's.",
    ),
  ),
  baseline_text: v.optional(
    documented(text, "The baseline's text, for as long as its file does not exist."),
  ),
  sitemaps: v.optional(
    documented(
      texts("URLs", "https://example.com/sitemap.xml"),
      "The Sitemap lines that must stand in the file.",
    ),
  ),
  disable_lint: v.optional(
    documented(
      texts("lint codes", "crawl-delay"),
      "Lint codes that are not reported for this site.",
    ),
  ),
  headers: v.optional(
    documented(
      v.record(
        v.string(),
        v.string("must be the name of an environment variable, in quotes"),
        'must be a table, such as { Authorization = "STAGING_AUTH" }',
      ),
      "Request headers for this site, each with the name of the environment variable that holds its value.",
    ),
  ),
  expect: v.optional(v.array(expectation, "needs two pairs of brackets: [[expect]]")),
  pages: v.optional(v.array(pages, "needs two pairs of brackets: [[pages]]")),
  enforce: v.optional(v.array(enforce, "needs two pairs of brackets: [[enforce]]")),
  require: v.optional(requirements),
};

const site = v.strictObject(
  { name: v.optional(documented(text, "What reports and --site call this site.")), ...siteKeys },
  "must be a table that starts with [[site]]",
);

export const policySchema = v.strictObject({
  ...siteKeys,
  robots: v.optional(siteKeys.robots),
  site: v.optional(v.array(site, "needs two pairs of brackets: [[site]]")),
});

type PolicyData = v.InferOutput<typeof policySchema>;
export type SiteData = v.InferOutput<typeof site>;
export type EnforceData = v.InferOutput<typeof enforce>;
export type PagesData = v.InferOutput<typeof pages>;
export type ExpectationData = v.InferOutput<typeof expectation>;

/** The keys allowed in each table, by the table's name. */
const KNOWN_KEYS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    "": Object.keys(policySchema.entries),
    site: Object.keys(site.entries),
    expect: Object.keys(expectation.entries),
    pages: Object.keys(pages.entries),
    enforce: Object.keys(enforce.entries),
    require: Object.keys(requirements.entries),
    content_signal: SIGNAL_NAMES,
    usage: USAGE_NAMES,
  }),
);

/** What is left of a table once the keys with a complaint are taken out. */
export type Given<Data> = {
  [Key in keyof Data]?: NonNullable<Data[Key]> extends (infer Item extends object)[]
    ? Given<Item>[]
    : Data[Key];
};

/**
 * Complains of every key that is unknown, missing or of the wrong kind, and gives the rest, so
 * that its meaning can be checked in the same run.
 */
export function keepWellFormed(file: TomlFile): Given<PolicyData> {
  const { output, issues = [] } = v.safeParse(policySchema, file.data);
  const tablesWithStrangers = new Set(complainOfUnknownKeys(file, file.data, []));
  for (const issue of issues.filter(({ expected }) => expected !== "never")) {
    const path = issue.path!.map((step) => step.key as string | number);
    const depth = path.findLastIndex((step) => typeof step === "string");
    const key = path[depth]!;
    // A misspelt key is also a missing one, and only the misspelling is worth telling.
    if (issue.input !== undefined) file.complain(path, `"${key}" ${issue.message}.`);
    else if (!tablesWithStrangers.has(path.slice(0, depth).join()))
      file.complain(path, `The key "${key}" is missing. Add it.`);
    const table = path
      .slice(0, depth)
      .reduce((inner, step) => (inner as RawTable | undefined)?.[step], output);
    delete (table as RawTable | undefined)?.[key];
  }
  return output as Given<PolicyData>;
}

const LISTS_OF_TABLES = ["site", "expect", "pages", "enforce"];

type RawTable = Record<string | number, unknown>;

/** The schema stops at a table's first unknown key. This finds them all, and gives their tables. */
function* complainOfUnknownKeys(file: TomlFile, value: unknown, path: KeyPath): Generator<string> {
  const known = KNOWN_KEYS.get(path.findLast((step) => typeof step === "string") ?? "");
  if (known === undefined || typeof value !== "object" || value === null) return;
  // The schema would take a list or a date for a table that has no keys.
  const name = path.findLast((step) => typeof step === "string");
  const isList = LISTS_OF_TABLES.includes(String(path.at(-1)));
  if (value instanceof Date || (Array.isArray(value) && !isList)) {
    file.complain(path, `"${name}" must be a table here, and not a list or a date.`);
    return;
  }
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (typeof key === "number" || known.includes(key)) {
      yield* complainOfUnknownKeys(file, inner, [...path, key]);
      continue;
    }
    const hint = KNOWN_KEYS.get("")!.includes(key)
      ? " It belongs above the first table."
      : didYouMean(key, known);
    file.complain(
      [...path, key],
      `Unknown key "${key}".${hint} The keys here are ${known.join(", ")}.`,
    );
    yield path.join();
  }
}
