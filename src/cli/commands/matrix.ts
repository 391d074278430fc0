import { EVERYONE, selectCrawlers } from "../../engine/crawlers/select.js";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { grouped } from "../../engine/diagnostics/wording.js";
import { buildMatrix, checkMatrixSize, namedPaths } from "../../engine/verdicts/matrix.js";
import { userPath } from "../../engine/verdicts/typed-url.js";
import { MATRIX_FORMATS } from "../../report/matrix/index.js";
import { loadSource } from "../../web/io/source.js";
import { command } from "../command.js";
import { CRAWLER_OPTIONS, path, SOURCE, selectorsIn, wholeNumber } from "../options.js";

/** How many of the file's own paths each format shows by default. Paths given with `-p` all show. */
const MAX_PATHS: Record<string, number> = { text: 30, markdown: 50, html: 500, json: 1000 };

/** A table has a cell for each path and column, and a verdict behind it for each crawler. */
const MOST = { cells: 25_000, verdicts: 5_000_000, resultsInJson: 1_000_000 };

function mostPaths(format: string, crawlers: number, columns: number): number {
  return Math.floor(
    format === "json"
      ? MOST.resultsInJson / crawlers
      : Math.min(MOST.cells / columns, MOST.verdicts / crawlers),
  );
}

export default command({
  description: "show all crawlers against the paths named in the file",
  arguments: [["<source>", SOURCE]],
  options: {
    ...CRAWLER_OPTIONS,
    path,
    maxPaths: wholeNumber("n", 1, "how many of the file's paths to show"),
  },
  formats: MATRIX_FORMATS,
  examples: [
    "robots.txt",
    "robots.txt -c search -c ai-search -p / -p /docs/",
    "https://example.com -f html -o matrix.html",
  ],
  async run({ args: [source], options, format, io, print }) {
    const given = [...new Set(options.path.map(userPath))];
    const file = await loadSource(source, io);
    const crawlers = selectCrawlers(selectorsIn(options) ?? [EVERYONE], [file.robots()]);
    checkMatrixSize(file, crawlers);
    const paths = given.length > 0 ? given : namedPaths(file);
    const asked = given.length > 0 ? given.length : options.maxPaths;
    const matrix = buildMatrix(file, crawlers, paths, (columns) => {
      const most = mostPaths(format, crawlers.length, columns);
      if (asked === undefined) return Math.min(MAX_PATHS[format]!, most);
      if (Math.min(asked, paths.length) <= most) return asked;
      throw new InputError(
        `For these crawlers, a matrix holds at most ${grouped(most)} paths. Ask for fewer paths or crawlers, or give a list of any length to "robotspec check --urls".`,
      );
    });
    await print({ file, crawlers, matrix }, matrix.notices);
    return true;
  },
});
