import { expect, test } from "vitest";
import { CATALOGUE } from "../src/engine/crawlers/catalogue.js";
import { buildMatrix, namedPaths } from "../src/engine/verdicts/matrix.js";
import { RobotsFile } from "../src/engine/verdicts/robots-file.js";
import { diffFiles } from "../src/jobs/diff/file-diff.js";
import { lintReport } from "../src/jobs/lint/lint-sources.js";
import { compareWithBaseline } from "../src/jobs/policy/baseline.js";
import { draftPolicy } from "../src/jobs/policy/draft.js";
import { testFile } from "../src/jobs/policy/file-tests.js";
import { parsePolicy } from "../src/jobs/policy/load.js";
import { diffReport } from "../src/report/diff.js";
import { printMarkdown } from "../src/report/formats/markdown.js";
import { printText } from "../src/report/formats/text.js";
import { lintBlocks } from "../src/report/lint.js";
import { matrixBlocks } from "../src/report/matrix/index.js";
import { hasSharedData, sharedRecords } from "./support/shared-data.js";

const fitsInAComment = (blocks) => printMarkdown(blocks).length < 65_536;

test.skipIf(!hasSharedData)(
  "every real file gets a matrix that fits, a whole lint and diff, and a policy that passes",
  { timeout: 300_000 },
  () => {
    let previous = new RobotsFile("");
    const faults = sharedRecords("sites.jsonl.gz").flatMap(({ id, bytes }) => {
      const file = new RobotsFile(bytes);
      const diff = diffFiles(previous, file);
      const lint = lintReport(file);
      const matrix = buildMatrix(file, CATALOGUE, namedPaths(file), 30);
      const [site] = parsePolicy(draftPolicy(file, "robots.txt", "baseline.txt"), id).sites;
      previous = file;
      const holds = {
        matrix: !/^.{81}/m.test(printText(matrixBlocks({ file, crawlers: CATALOGUE, matrix }))),
        lint: lint.diagnostics.every(({ code }) => code !== "undecided"),
        diff: diff.undecided === null,
        comment: fitsInAComment(diffReport(diff)) && fitsInAComment(lintBlocks(lint)),
        policy: testFile(site, file).every((each) => each.passed),
        // A comment keeps the copy from being the same text, which would be passed unsearched.
        baseline:
          file.truncated ||
          compareWithBaseline(new RobotsFile(`${file.text}\n# copy`), file, site).passed,
      };
      return Object.keys(holds).flatMap((name) => (holds[name] ? [] : `${id}: ${name}`));
    });
    expect(faults).toEqual([]);
  },
);
