// A file of URLs of any length: a list, an export or a sitemap, packed or not.

import { InputError } from "../../engine/diagnostics/input-error.js";
import { decoded, peek, unpacked } from "../../web/http/body.js";
import type { Bytes } from "../../web/http/transport.js";
import { Unread } from "../../web/http/unread.js";
import { type Io, labelOf, readChunks } from "../../web/io/io.js";
import { lineBatches } from "../traffic/lines.js";
import type { ColumnChoice } from "./columns.js";
import { namesColumn } from "./list-layout.js";
import { listedUrl } from "./listed-url.js";
import { IS_WORKBOOK, UrlRowReader, type UrlRows } from "./url-rows.js";

/** Keeps the results in hand at one time small, however many crawlers are asked about. */
const BATCH_SIZE = 200;

/** Enough to see past a byte order mark, and little enough not to hold up a list that is typed. */
const OPENING_BYTES = 4;

/** How an `.xls` file opens. */
const OLD_WORKBOOK = [0xd0, 0xcf, 0x11, 0xe0];

const CHUNK_BYTES = 65_536;

type UrlBatch = Omit<UrlRows, "problems">;

const OPTION_ADVICE = {
  urlColumn: "Choose the one of URLs with --url-column, by its heading or number.",
  weightColumn: 'Choose the one to weigh by with --weight-column, or give "--weight-column none".',
};

/**
 * The URLs in batches. It throws at the first row that it cannot read, and if there is no URL.
 * `advice` says how to answer a question about the columns, where no option can.
 */
export async function* readUrlList(
  source: string,
  io: Io,
  choice: ColumnChoice = {},
  advice?: string,
): AsyncGenerator<UrlBatch> {
  const label = labelOf(source);
  let found = 0;
  try {
    for await (const { urls, problems, ...rest } of rowsOf(readChunks(io, source), choice)) {
      const [problem] = problems;
      if (problem) {
        const { line, message, question } = problem;
        const hint = question ? ` ${advice ?? OPTION_ADVICE[question.option]}` : "";
        throw new InputError(`${label}:${line}: ${message}${hint}`);
      }
      found += urls.length;
      for (let at = 0; at < urls.length; at += BATCH_SIZE)
        yield { urls: urls.slice(at, at + BATCH_SIZE), ...rest };
    }
  } catch (error) {
    if (!(error instanceof Unread)) throw error;
    throw new InputError(`Cannot read the URLs in ${label}: ${error.message}.`);
  }
  if (found === 0) throw new InputError(`${label} holds no URL. Put one URL or path on each line.`);
}

async function* rowsOf(file: Bytes, choice: ColumnChoice): AsyncGenerator<UrlRows> {
  const { opening, whole } = await peek(unpacked(file), OPENING_BYTES);
  if (OLD_WORKBOOK.every((byte, at) => opening[at] === byte))
    throw new Unread("foreign", IS_WORKBOOK);
  const start = new TextDecoder().decode(opening);
  if (start.trimStart().startsWith("<")) {
    if (namesColumn(choice))
      throw new Unread("foreign", "it is XML, which has no columns to choose");
    return yield* sitemapRows(whole);
  }
  const reader = new UrlRowReader(choice);
  const text = utf8(start === "PK\u0003\u0004" ? unzipped(whole) : whole);
  for await (const lines of lineBatches(text)) yield reader.read(lines);
  yield reader.read([], true);
}

async function* unzipped(archive: Bytes): Bytes {
  const { listInArchive } = await import("./list-archive.js");
  const { bytes } = await listInArchive(archive);
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

async function* utf8(bytes: Bytes): AsyncGenerator<string> {
  try {
    yield* decoded(bytes, new TextDecoder("utf-8", { fatal: true }));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Unread(
      "foreign",
      "it is not UTF-8 text (UTF-16 or a legacy encoding?). Save it as UTF-8",
    );
  }
}

async function* sitemapRows(bytes: Bytes): AsyncGenerator<UrlRows> {
  const { readEntries } = await import("../../web/sitemap/read-entries.js");
  for await (const entries of readEntries(bytes)) {
    if (entries.some(({ kind }) => kind === "sitemap"))
      throw new Unread("foreign", "it is an index of sitemaps. Give one of the sitemaps instead");
    const pages = entries.filter(({ kind }) => kind === "page");
    yield { urls: pages.map(({ text }) => listedUrl(text)), problems: [], notices: [] };
  }
}
