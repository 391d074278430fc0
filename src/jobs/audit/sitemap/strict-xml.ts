// Reads a sitemap as strictly as a search engine does. It runs beside the forgiving reader, which
// gives the URLs, so a mistake here never costs a URL its check.

import { SaxesParser } from "saxes";
import type { Diagnostic } from "../../../engine/diagnostics/diagnostic.js";
import { clip, count, quote } from "../../../engine/diagnostics/wording.js";
import type { Inspector } from "../../../web/sitemap/read-entries.js";
import { SchemaCheck } from "./schema-check.js";

/** The parser holds a text in memory until the next tag. */
const MAX_TEXT_LENGTH = 1024 * 1024;
/** saxes reads such an `&` on to the next semicolon, and so would blame the wrong line. */
const BARE_AMPERSAND = /&(?!#?\w{1,40};)/g;
const UNFINISHED_ENTITY = /&#?\w{0,40}$/;

/** Plainer words for the errors of saxes that sitemaps often have. */
const PLAIN_CAUSES: [RegExp, string][] = [
  [/^empty entity.*/, 'an "&" is not written as "&amp;"'],
  [/^undefined entity.*/, 'an entity such as "&nbsp;" is not one of the five that XML has'],
  [/^unbound namespace prefix: (.*)\./, "the prefix $1 has no xmlns declaration"],
  [
    /^(?:unexpected close|unmatched closing).*/,
    "a closing tag does not match the tag that is open",
  ],
  [/.*(?:outside of|only one) root.*/, "something stands outside the root element"],
];

const MALFORMED: Diagnostic = {
  code: "sitemap-invalid-xml",
  severity: "error",
  message:
    "Search engines reject a sitemap at its first XML error. Fix it, and audit again, since it may hide others. The URLs that could be read were still judged.",
};

const LEADING_SPACE: Diagnostic = {
  code: "sitemap-invalid-xml",
  severity: "warning",
  message:
    "XML allows nothing before its declaration, though some search engines forgive white space. Remove it.",
};

const NOT_UTF8: Diagnostic = {
  code: "sitemap-encoding",
  severity: "error",
  message:
    "A sitemap must be UTF-8. Save it as that, and name no other encoding in its first line.",
};

const LONG_TEXT: Diagnostic = {
  code: "sitemap-unreadable",
  severity: "warning",
  message: "The XML after that was not checked for mistakes. Shorten the text.",
  unchecked: "lasting",
};

/** One kind of mistake in one file. `detail` tells of the first place that has it. */
type Fault = { detail: string; times: number };

class NotWellFormed extends Error {}

export class StrictXml implements Inspector {
  readonly #faults = new Map<Diagnostic, Fault>();
  readonly #decoder = new TextDecoder("utf-8", { fatal: true });
  readonly #parser = new SaxesParser({ xmlns: true });
  #state: "blank" | "xml" | "text" | "stopped" = "blank";
  #hasLeadingSpace = false;
  #blankLines = 0;
  #heldBack = "";
  #sinceLastTag = 0;

  constructor() {
    const parser = this.#parser;
    const schema = new SchemaCheck(
      () => this.#line,
      (problem, what, line) => this.#note(problem, `On line ${line}, ${what}.`),
    );
    parser.on("error", ({ message }) => {
      throw new NotWellFormed(message.replace(/^\d+:\d+: /, ""));
    });
    parser.on("opentag", (tag) => {
      this.#sinceLastTag = 0;
      schema.open(tag);
    });
    parser.on("closetag", () => schema.close());
    parser.on("text", (text) => schema.text(text));
    parser.on("cdata", (text) => schema.text(text.replaceAll("&;", "&")));
    parser.on("xmldecl", ({ encoding = "utf-8" }) => {
      if (this.#hasLeadingSpace) this.#note(LEADING_SPACE, "White space comes before <?xml.");
      if (/^utf-?8$/i.test(encoding)) return;
      // ASCII text reads the same in most other encodings, but not in these.
      const problem = /^(?:utf|ucs)/i.test(encoding)
        ? NOT_UTF8
        : { ...NOT_UTF8, severity: "warning" as const };
      this.#note(problem, `It declares the encoding ${quote(encoding)}.`);
    });
  }

  /** Each kind of mistake that was found, and where. */
  get problems(): [problem: Diagnostic, detail: string][] {
    return [...this.#faults].map(([problem, { detail, times }]) => [
      problem,
      times === 1
        ? detail
        : `${detail} The file has ${count(times - 1, "more place")} of this kind.`,
    ]);
  }

  write(bytes: Uint8Array): void {
    this.#read(bytes);
  }

  end(): void {
    this.#read(undefined);
  }

  get #line(): number {
    return this.#blankLines + this.#parser.line;
  }

  /** No bytes stand for the end of the file. */
  #read(bytes: Uint8Array | undefined): void {
    if (this.#state === "stopped") return;
    let text: string;
    try {
      text = this.#decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      this.#stop(NOT_UTF8, "It holds bytes that are not UTF-8.");
      return;
    }
    if (this.#state === "blank") text = this.#withoutLeadingSpace(text);
    if (this.#state !== "xml") return;
    try {
      this.#parse(text, bytes === undefined);
    } catch (error) {
      if (!(error instanceof NotWellFormed)) throw error;
      this.#stop(
        MALFORMED,
        `On line ${this.#line}, near column ${this.#parser.column}, ${causeOf(error)}.`,
      );
    }
  }

  #withoutLeadingSpace(text: string): string {
    const rest = text.trimStart();
    const space = text.slice(0, text.length - rest.length);
    this.#hasLeadingSpace ||= space !== "";
    this.#blankLines += space.split("\n").length - 1;
    if (rest !== "") this.#state = rest.startsWith("<") ? "xml" : "text";
    return rest;
  }

  #parse(piece: string, isLast: boolean): void {
    const text = this.#heldBack + piece;
    this.#heldBack = isLast ? "" : (UNFINISHED_ENTITY.exec(text.slice(-50))?.[0] ?? "");
    this.#sinceLastTag += piece.length;
    // saxes rejects `&;` at once, except in CDATA and comments, where a bare `&` is allowed too.
    this.#parser.write(
      text.slice(0, text.length - this.#heldBack.length).replace(BARE_AMPERSAND, "&;"),
    );
    if (isLast) this.#parser.close();
    else if (this.#sinceLastTag > MAX_TEXT_LENGTH)
      this.#stop(
        LONG_TEXT,
        `Over 1 MiB of text stands between two tags, up to line ${this.#line}.`,
      );
  }

  #note(problem: Diagnostic, detail: string): void {
    const fault = this.#faults.get(problem);
    if (fault === undefined) this.#faults.set(problem, { detail, times: 1 });
    else fault.times++;
  }

  #stop(problem: Diagnostic, detail: string): void {
    this.#note(problem, detail);
    this.#state = "stopped";
  }
}

function causeOf({ message }: NotWellFormed): string {
  const plain = PLAIN_CAUSES.find(([pattern]) => pattern.test(message));
  const cause = plain ? message.replace(...plain) : `the XML has an error: ${message}`;
  return clip(cause.replace(/\.$/, ""), 200);
}
