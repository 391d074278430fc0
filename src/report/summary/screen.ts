// One site's summary on one screen of a terminal, with the command to run next.

import { clip, count } from "../../engine/diagnostics/wording.js";
import type { SiteSummary } from "../../jobs/summary/summarise-sources.js";
import { commandOn } from "../../web/io/commands.js";
import { isLocalFile, isUrl } from "../../web/io/io.js";
import type { Blocks, Fact, Words } from "../blocks.js";
import { code, facts, muted, notice, rest, title } from "../blocks.js";
import type { RenderContext } from "../formats/formats.js";
import { printText, WIDTH } from "../formats/text.js";
import { visible } from "../formats/visible.js";
import { effectWords, type Size, standingBlocks, usageLine } from "./site.js";
import { siteAddressOf } from "./sites.js";
import { HEADLINE_WIDTH } from "./wording.js";

const SCREEN_LINES = 24;
const FACT_WIDTH = WIDTH - "Mistakes".length - 2;
/** This fills three lines at most. */
const LONGEST_MISTAKE = 170;

type ScreenSize = Size & { mistakes: number };

/** The first that fits is taken. Names give way before paths do, and rows go last. */
const SIZES: readonly ScreenSize[] = [
  { headline: HEADLINE_WIDTH, paths: 120, names: 110, rows: 9, mistakes: 3 },
  { headline: 105, paths: 60, names: 110, rows: 9, mistakes: 3 },
  { headline: 105, paths: 60, names: 75, rows: 7, mistakes: 2 },
  { headline: 105, paths: 60, names: 55, rows: 5, mistakes: 2 },
  { headline: 105, paths: 40, names: 55, rows: 4, mistakes: 1 },
  { headline: 30, paths: 30, names: 36, rows: 3, mistakes: 1 },
  { headline: 30, paths: 30, names: 36, rows: 2, mistakes: 0 },
];

/** The sizes after these leave out so much that the blank lines go first. */
const SIZES_WITH_GAPS = 4;

export function oneScreen(site: SiteSummary, notices: string[], context: RenderContext): string {
  const spaced = SIZES.map((size) => printText(screenBlocks(site, notices, size), context));
  const tight = spaced.map((text) => text.replaceAll("\n\n", "\n"));
  const fits = (text: string): boolean => text.trimEnd().split("\n").length <= SCREEN_LINES;
  return [...spaced.slice(0, SIZES_WITH_GAPS), ...tight].find(fits) ?? tight.at(-1)!;
}

function screenBlocks(site: SiteSummary, notices: string[], size: ScreenSize): Blocks {
  const usage = clip(visible(usageLine(site)), FACT_WIDTH);
  return [
    title("robots.txt summary", site.source),
    standingBlocks(site, size),
    facts(
      ["Usage", usage],
      ...mistakeLines(site, size.mistakes).map((line, at): Fact => [at ? "" : "Mistakes", line]),
      ["Next", nextCommand(site)],
    ),
    notices.map(notice),
    rest(() => []),
  ];
}

function mistakeLines({ mistakes }: SiteSummary, most: number): string[] {
  if (mistakes.length === 0) return ["none"];
  const lines = mistakes
    .slice(0, most)
    .map((mistake) => clip(effectWords(mistake), LONGEST_MISTAKE));
  const left = mistakes.length - lines.length;
  if (left === 0) return lines;
  return [...lines, lines.length > 0 ? `and ${left} more` : count(left, "mistake")];
}

function nextCommand({ source, state, mistakes }: SiteSummary): Words {
  const canPin = (isUrl(source) || isLocalFile(source)) && state.endsWith("open");
  const [verb, purpose] =
    mistakes.length > 0
      ? ["lint", "how to fix the file"]
      : canPin
        ? ["init", "test later edits"]
        : ["matrix", "path by path"];
  const command = commandOn(siteAddressOf(source), verb);
  const comment = ` # ${purpose}`;
  return [code(command), command.length + comment.length <= FACT_WIDTH && muted(comment)];
}
