// All that a command writes to the terminal, to a report's file and to a CI service.

import { appendFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import colors from "picocolors";
import { remember } from "../engine/core/collections.js";
import type { Blocks } from "../report/blocks.js";
import type { RenderContext, Renderer } from "../report/formats/formats.js";
import { printMarkdown } from "../report/formats/markdown.js";
import { visible } from "../report/formats/visible.js";
import { realPath, repositoryRoot } from "../web/io/git.js";
import { fileError } from "../web/io/io.js";
import { pathWithin } from "../web/io/node-io.js";
import type { CommandIo } from "./command-io.js";

export type Destination = { format: string; all: boolean; output: string | undefined };

const ERASE_LINE = "\r\u001b[K";

export async function print<Report>(
  render: Renderer<Report>,
  report: Report,
  notices: readonly string[],
  { format, all, output }: Destination,
  io: CommandIo,
): Promise<boolean> {
  const toFile = isFile(output);
  const inColour = isTerminal({ output }) && colors.isColorSupported;
  const content = await render(report, { ...renderContext(), inColour, all });
  // Only a text report on standard output is sure to be read by a person.
  if (toFile || format !== "text") printNotices(notices);
  if (toFile) return io.writeOutput(output, content).then(() => true);
  for await (const piece of typeof content === "string" ? [content] : content) {
    // At the reader's pace, and no longer than the reader stays.
    const failed = await new Promise((resolve) => process.stdout.write(piece, resolve));
    if (failed) return false;
  }
  return true;
}

function isFile(output: string | undefined): output is string {
  return output !== undefined && output !== "-";
}

export function isTerminal({ output }: Pick<Destination, "output">): boolean {
  return !isFile(output) && process.stdout.isTTY === true;
}

export function renderContext(): RenderContext {
  const located = new Map<string, string>();
  let root: string | undefined;
  const locate = (path: string): string => {
    root ??= realPath(repositoryRoot() ?? process.env.GITHUB_WORKSPACE ?? ".");
    // GitHub shows nothing on a symbolic link, so the path is that of the file behind it.
    const real = realPath(path);
    return pathWithin(root, real) ?? pathToFileURL(real).href;
  };
  return {
    inColour: false,
    all: false,
    locate: (path) => remember(located, path, () => locate(path)),
  };
}

export function printNotices(notices: readonly string[]): void {
  for (const notice of notices) process.stderr.write(`note: ${visible(notice)}\n`);
}

export function printErrors(messages: readonly string[]): void {
  for (const message of messages) process.stderr.write(`error: ${visible(message)}\n`);
}

/** Runs `work` with one line of status on a terminal, and leaves nothing behind. */
export async function withProgress<Value>(
  work: (show: (status: string) => void) => Promise<Value>,
): Promise<Value> {
  if (process.stderr.isTTY !== true || process.env.TERM === "dumb") return work(() => {});
  try {
    return await work((status) => process.stderr.write(`${ERASE_LINE}${status}…`));
  } finally {
    process.stderr.write(ERASE_LINE);
  }
}

/** Adds to the job summary of GitHub Actions. Failing to do so never changes a check's result. */
export async function appendStepSummary(report: Blocks): Promise<void> {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (!path) return;
  await appendFile(path, `\n${printMarkdown(report)}`).catch((error: unknown) =>
    printNotices([fileError("write the job summary", path, error).message]),
  );
}
