// The real files of 2025, each as a virtual host of one server.
import { describe, expect, test } from "vitest";
import { groupBy } from "../../src/engine/core/collections.js";
import { requestPath } from "../../src/engine/core/request-path.js";
import { userAgentOf } from "../../src/engine/crawlers/user-agent.js";
import { InputError } from "../../src/engine/diagnostics/input-error.js";
import { hasSharedData, sharedRecords } from "../support/shared-data.js";
import { BROWSERS, enforcementOf, loggedBrowsers, TARGETS, wrongAnswers } from "./support.js";

const RULES_SAMPLED = 8;
const ALWAYS_SERVED = /^\/(?:robots\.txt(?:\?|$)|\.well-known\/)/;

function sitesOf(records, options) {
  return records.flatMap(({ id, bytes }) => {
    try {
      return { id, robots: bytes, options, enforcement: enforcementOf(bytes, options) };
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

function pathsFor(rules) {
  const step = Math.ceil(rules.length / RULES_SAMPLED);
  const paths = rules
    .filter((_, at) => at % step === 0)
    .map(({ pattern }) => pattern.replace(/^\/?/, "/").replaceAll("*", "x").replace(/\$$/, ""))
    .map(requestPath);
  const near = paths.map((path, at) => (at % 2 === 0 ? `${path}/a?b` : path.slice(0, -1) || "/"));
  return [...new Set(["/", ...paths, ...near])].filter((path) => !ALWAYS_SERVED.test(path));
}

/** Crawlers that read alike share out their URLs, so that each crawler and each URL is asked about. */
function requestsTo({ enforcement: { file, chosen } }, site) {
  const alike = groupBy(chosen, (crawler) => file.sharedRulesFor(crawler));
  return [...alike].flatMap(([{ rules }, crawlers]) => {
    const paths = pathsFor(rules);
    const denied = paths.find((path) => !file.rulesFor(crawlers[0]).isAllowed(path)) ?? "/";
    return [
      ...crawlers.map((crawler) => [crawler, denied]),
      ...paths.map((path, at) => [crawlers[at % crawlers.length], path]),
    ].map(([crawler, target]) => ({
      site,
      target,
      header: userAgentOf(crawler),
      refused: !file.rulesFor(crawler).isAllowed(target),
    }));
  });
}

describe.skipIf(!hasSharedData).each(Object.entries(TARGETS))("%s", (target, serve) => {
  const records = sharedRecords("sites-2025.jsonl.gz");

  test("gives check's verdict for every chosen crawler of every real file", async () => {
    const sites = sitesOf(records).filter(({ enforcement }) => enforcement.chosen.length > 0);
    // Apache reads .htaccess anew for each request, and its lines are those of the include.
    const stride = target === "htaccess" && !process.env.FUZZ ? 8 : 1;
    const requests = sites.flatMap(requestsTo).filter((_, at) => at % stride === 0);
    const people = sites.map((_, site) => {
      return { site, target: "/", header: BROWSERS[site % BROWSERS.length], refused: false };
    });
    expect(sites.length).toBeGreaterThan(100);
    const server = await serve(sites.map(({ robots }) => ({ robots })));
    expect(await wrongAnswers(server, [...requests, ...people])).toEqual([]);
  });

  test("loads the largest files, with every crawler chosen", async () => {
    const largest = (sizeOf) =>
      sitesOf(records.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, 1), { bots: ["*"] });
    const sites = [
      ...largest(({ bytes }) => bytes.length),
      ...largest(({ bytes }) => bytes.toString().split(/^disallow/im).length),
    ];
    const requests = sites
      .flatMap(requestsTo)
      .filter((_, at) => target !== "htaccess" || at % 20 === 0);
    expect(sites).toHaveLength(2);
    const server = await serve(sites.map(({ robots, options }) => ({ robots, options })));
    expect(await wrongAnswers(server, requests)).toEqual([]);
  });

  test("refuses no person, though the file has every name of every real file", async () => {
    const lines = [...records, ...sharedRecords("sites.jsonl.gz")].flatMap(
      ({ bytes }) => bytes.toString().match(/^user-agent:.*/gim) ?? [],
    );
    const robots = `${[...new Set(lines)].join("\n")}\nDisallow: /\n`;
    const people = [...BROWSERS, ...(target === "htaccess" ? [] : loggedBrowsers())];
    const requests = [
      ...people.map((header) => ({ target: "/", header, refused: false })),
      { target: "/", header: "Zeus 32297 Webster Pro V2.9 Win32", refused: true },
    ];
    expect(
      await wrongAnswers(await serve([{ robots, options: { bots: ["*"] } }]), requests),
    ).toEqual([]);
  });
});
