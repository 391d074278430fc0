import { selectCrawlers } from "../../engine/crawlers/select.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import type { RobotsFile } from "../../engine/verdicts/robots-file.js";
import { isUnchanged } from "../../jobs/diff/file-diff.js";
import { diffWithFixes } from "../../jobs/edit/lost-rules.js";
import { diffJson, diffReport } from "../../report/diff.js";
import { formatsOf } from "../../report/formats/formats.js";
import { readOldVersion } from "../../web/io/git.js";
import { type Io, isLocalFile, STDIN } from "../../web/io/io.js";
import { loadSourceToJudge } from "../../web/io/source.js";
import { command } from "../command.js";
import { CRAWLER_OPTIONS, SOURCE, selectorsIn, text } from "../options.js";
import { IMPACT_OPTIONS, impactOf } from "../traffic.js";

export default command({
  description: "find every change of verdict, over all URLs",
  arguments: [
    ["<old>", SOURCE],
    ["[new]", "the same, unless --against is given"],
  ],
  options: {
    against: text("revision", "compare the file with itself at this git revision"),
    ...CRAWLER_OPTIONS,
    ...IMPACT_OPTIONS,
  },
  formats: formatsOf({ blocks: diffReport, json: diffJson, page: {} }),
  examples: [
    "old.txt new.txt",
    "public/robots.txt --against main -f markdown",
    "old.txt new.txt --urls Pages.csv --logs access.log",
    "https://example.com public/robots.txt -c search",
  ],
  async run({ args: [first, second], options, io, print }) {
    const [before, after] = await loadBoth(first, second, options.against, io);
    const selectors = selectorsIn(options);
    const crawlers = selectors && selectCrawlers(selectors, [after.robots(), before.robots()]);
    const diff = diffWithFixes(before, after, crawlers);
    const impacts = await impactOf(before, after, { ...options, crawlers }, io);
    await print({ ...diff, impacts }, diff.notices);
    return isUnchanged(diff);
  },
});

async function loadBoth(
  first: string,
  second: string | undefined,
  revision: string | undefined,
  io: Io,
): Promise<[RobotsFile, RobotsFile]> {
  if (second !== undefined && revision === undefined) {
    if (first === STDIN && second === STDIN)
      throw new InputError("Only one of the two can be standard input.");
    return [await loadSourceToJudge(first, io), await loadSourceToJudge(second, io)];
  }
  if (second !== undefined || revision === undefined || !isLocalFile(first)) {
    throw new InputError(
      'Give two sources, "diff OLD NEW", or one file and a git revision, "diff FILE --against main".',
    );
  }
  const current = await loadSourceToJudge(first, io);
  const { file, existed, standing } = readOldVersion(first, revision, false);
  if (existed || standing !== "ignored") return [file, current];
  throw new InputError(
    `git ignores "${first}", so it holds no old version. Give the policy a baseline, and run "robotspec ci --against ${revision}".`,
  );
}
