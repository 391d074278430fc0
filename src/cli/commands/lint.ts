import { lintSources } from "../../jobs/lint/lint-sources.js";
import { formatsOf } from "../../report/formats/formats.js";
import { type LintOutput, lintBlocks, lintSuite, lintsJson } from "../../report/lint.js";
import { command, outcomeOf } from "../command.js";
import { flag, SOURCE, strict } from "../options.js";
import { outdatedRules } from "../outdated.js";

export default command({
  description: "find lines that crawlers drop or misread",
  arguments: [["<source...>", SOURCE]],
  options: {
    strict,
    quiet: flag("leave out findings that are only info", { short: "q" }),
    fix: flag("correct misspelt keys and names, missing colons and joined lines"),
    unsafe: flag("with --fix, also add the lines that groups lack, which changes verdicts"),
  },
  formats: formatsOf({
    blocks: (reports: LintOutput[]) => reports.map(lintBlocks),
    json: lintsJson,
    suites: (reports) => reports.map(lintSuite),
  }),
  examples: [
    "robots.txt",
    "robots.txt --fix",
    "robots.txt --fix --unsafe",
    "https://example.com --strict",
  ],
  async run({ args: [sources], options, io, print }) {
    io.protect(sources);
    const reports: LintOutput[] = await lintSources(sources, options, io);
    for (const report of reports) {
      if (report.fixResult) report.outdated = await outdatedRules(report.fixResult, report.source);
    }
    await print(
      reports,
      reports.flatMap(({ notices }) => notices),
    );
    return outcomeOf(
      reports.every(({ passed }) => passed),
      reports.map(({ error }) => error),
    );
  },
});
