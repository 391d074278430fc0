import { InputError } from "../../engine/diagnostics/input-error.js";
import { clip, listSome } from "../../engine/diagnostics/wording.js";
import { boundedCache, detached } from "../traffic/bounded.js";
import { MAX_LINE_LENGTH } from "../traffic/lines.js";
import { keysIn } from "./formats/keyed-layouts.js";
import { declaredLayout, type Layouts } from "./formats/layouts.js";
import { mayBeAgent } from "./formats/normalise.js";
import { type Layout, type LogFormat, type LogRecord, requestOf } from "./formats/record.js";
import { isMessage, showsAgent, unwrapped } from "./formats/surroundings.js";
import type { Gaps } from "./gaps.js";
import { type LogRequest, withoutAddresses } from "./request.js";

export type UnreadLine = { source: string; line: number; text: string };

/** A file that opens with so many lines of which none can be read is not read to its end. */
const MOST_UNREAD_AT_START = 10_000;
const LONGEST_SHOWN = 200;
const MOST_KEYS_NAMED = 30;

/** What is made of a line that is understood, and holds no request. */
const MESSAGE = Symbol("message");

/** One file, whose format is found line by line, since logs get joined and formats get changed. */
export class LogFile {
  /** Those that hold a request, or may. */
  lines = 0;
  unread = 0;
  /** The lines that hold something else, such as a server's errors. */
  messages = 0;
  firstUnread: UnreadLine | null = null;
  fitsOwnFormat = false;
  /** Those of the first line of JSON that is no message. */
  keys: string[] = [];
  readonly formats = new Set<string>();
  readonly #label: string;
  readonly #layouts: Layouts;
  readonly #gaps: Gaps;
  /** After the one that an option gives, the last one that fitted comes first. */
  #candidates: readonly Layout[];
  #format: LogFormat | undefined;
  #lineNumber = 0;
  #ids: ReturnType<typeof boundedCache<true>> | undefined;
  readonly #agents = { plausible: false, odd: false, elsewhere: false, missing: 0, hint: "" };
  #withoutTime = 0;
  /** Unread lines that may be another container's, such as an app's own log of the same requests. */
  #foreign = 0;

  constructor(label: string, layouts: Layouts, gaps: Gaps) {
    this.#label = label;
    this.#layouts = layouts;
    this.#gaps = gaps;
    this.#candidates = this.#withFirst(null, layouts.known);
  }

  read(lines: readonly string[]): LogRequest[] {
    const requests: LogRequest[] = [];
    for (const untrimmed of lines) {
      this.#lineNumber++;
      const line = untrimmed.trim();
      if (line.length === 0) continue;
      if (line[0] === "#") {
        this.#takesDeclaration(line);
        continue;
      }
      const record = line.length > MAX_LINE_LENGTH ? null : this.#recordIn(line, false);
      if (record === MESSAGE || this.#isRepeated(record?.id)) this.messages++;
      else if (record !== null || !this.#takesDeclaration(line)) {
        if (this.lines++ === 0) this.keys = keysIn(unwrapped(line)?.texts[0] ?? line);
        const request = record && this.#requestOf(record, line);
        if (request === null) this.#countUnread(line);
        else requests.push(request);
      }
    }
    return requests;
  }

  requireReadable(): void {
    const problem = this.#problem();
    if (problem === null) return;
    const first = this.firstUnread;
    if (first !== null && /[\0\ufffd]/.test(first.text)) {
      throw new InputError(
        `${this.#label} is not UTF-8 text. Give the log as the server or its export wrote it, plain or gzip: not as UTF-16, a ZIP archive or a workbook.`,
      );
    }
    const sample =
      first && this.keys.length === 0
        ? ` The first that was not read is line ${first.line}: ${first.text}`
        : "";
    throw new InputError(`${this.#label} ${problem} ${this.#advice()}${sample}`);
  }

  #advice(): string {
    if (this.keys.length > 0) {
      const keys = this.keys.map((key) => clip(withoutAddresses(key), 60));
      return `--log-field NAME=KEY says where the log has its time, url, agent or status. Its keys are ${listSome(keys, MOST_KEYS_NAMED)}.`;
    }
    if (this.#layouts.own !== null)
      return "Check that --log-format is the line that wrote this log.";
    return "--log-format takes the line that writes the log: nginx's log_format, or Apache's LogFormat. Export a dashboard's logs as JSON, and not as CSV.";
  }

  #problem(): string | null {
    const { plausible, odd, elsewhere, missing, hint } = this.#agents;
    const foreign = this.unread < this.lines ? this.#foreign : 0;
    const isMostlyUnread = (this.unread - foreign) * 2 > this.lines - foreign;
    const lacksAgents = missing * 2 > this.lines && (isMostlyUnread || !plausible);
    if ((odd && !plausible) || (lacksAgents && elsewhere))
      return "does not have the User-Agent where robotspec looks for it.";
    if (lacksAgents) return `has no User-Agent field, so no crawler can be known. ${hint}`.trim();
    if (!isMostlyUnread) return null;
    if (this.#withoutTime * 2 > this.lines) return "has no time that robotspec can read.";
    return `is no access log that robotspec knows: ${this.unread === this.lines ? "its lines" : "most of its lines"} could not be read.`;
  }

  #recordIn(line: string, isCarried: boolean): LogRecord | typeof MESSAGE | null {
    const wrapping = unwrapped(line);
    for (const layout of this.#candidates) {
      const found = wrapping === null ? layout(line) : firstFit(layout, wrapping.texts);
      if (found === null) continue;
      if (typeof found === "string") {
        if (found === "") return MESSAGE;
        const carried = isCarried ? null : this.#recordIn(found.trim(), true);
        // A record of unknown keys may have a request beside its message.
        return carried === MESSAGE && !isMessage(line.replace(JSON.stringify(found), ""), "")
          ? null
          : carried;
      }
      if (found.format !== this.#format) this.#prefer(layout, found.format);
      if (wrapping !== null && found.date === undefined) found.time ??= wrapping.time;
      return found;
    }
    return isMessage(line, wrapping?.texts[0] ?? (isCarried ? line : undefined)) ? MESSAGE : null;
  }

  #requestOf(record: LogRecord, line: string): LogRequest | null {
    record.format.normalise?.(record);
    const request = requestOf(record);
    const agents = this.#agents;
    if (request.userAgent === null) {
      agents.missing++;
      agents.hint = record.format.hint ?? "";
      agents.elsewhere ||= showsAgent(line);
      // Only JSON leaves out the key of a header that was not sent.
      if (record.format.lines !== undefined) return null;
    } else if (!agents.plausible && request.userAgent !== "") {
      agents.plausible = this.#layouts.placesAgent(record.format) || mayBeAgent(request.userAgent);
      agents.odd = true;
    }
    if (Number.isNaN(request.time)) {
      this.#withoutTime++;
      return null;
    }
    this.#gaps.see(record);
    return request;
  }

  /** Some vendors write a record for each step that a request takes. */
  #isRepeated(id: string | undefined): boolean {
    if (!id) return false;
    this.#ids ??= boundedCache();
    if (this.#ids.has(id)) return true;
    this.#ids.set(detached(id), true);
    return false;
  }

  #takesDeclaration(line: string): boolean {
    const layout = declaredLayout(line);
    if (layout !== null) this.#candidates = this.#withFirst(layout, this.#layouts.known);
    return layout !== null;
  }

  #prefer(layout: Layout, format: LogFormat): void {
    this.#format = format;
    this.formats.add(format.name);
    if (format.caveat !== undefined) this.#gaps.caveats.add(format.caveat);
    this.fitsOwnFormat ||= layout === this.#layouts.own;
    this.#candidates = this.#withFirst(layout, this.#candidates);
  }

  #withFirst(first: Layout | null, others: readonly Layout[]): Layout[] {
    return [...new Set([this.#layouts.own, first, ...others])].filter((layout) => layout !== null);
  }

  #countUnread(line: string): void {
    this.unread++;
    if (unwrapped(line) !== null && !showsAgent(line)) this.#foreign++;
    this.firstUnread ??= { source: this.#label, line: this.#lineNumber, text: anonymous(line) };
    if (this.unread === MOST_UNREAD_AT_START && this.lines === this.unread) this.requireReadable();
  }
}

function firstFit(layout: Layout, texts: readonly string[]): ReturnType<Layout> {
  for (const text of texts) {
    const found = layout(text);
    if (found !== null) return found;
  }
  return null;
}

/** A line to show, without the address, the name or the login of its visitor, or any named value. */
function anonymous(line: string): string {
  const text = line
    .slice(0, 2 * LONGEST_SHOWN)
    .replace(/^[^["]*? - [^["]*(?= \[\d)/, "[address] - -")
    .replace(/([?=])[^\s"&]+/g, "$1…");
  return clip(withoutAddresses(text), LONGEST_SHOWN);
}
