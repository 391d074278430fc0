// How much of the report is printed. A terminal gets the most that fits its lines.

export type ReportLimits = {
  /** The items of each list of findings. */
  findings: number;
  /** The rows of each table. With none, the tables are left out. */
  rows: number;
  notices: number;
  /** Whether each list says how to read it. */
  hasAdvice: boolean;
  /** Whether the report shows what asks for no action, such as dates and status codes. */
  hasDetails: boolean;
};

const MOST_LINES = 70;

export const WHOLE: ReportLimits = {
  findings: 10,
  rows: 10,
  notices: Number.POSITIVE_INFINITY,
  hasAdvice: true,
  hasDetails: true,
};

/** A page opens what is folded with a click, and should come to its charts soon. */
export const PAGE: ReportLimits = { ...WHOLE, findings: 5 };

/** What is given up, in this order. Findings and their commands go last. */
const CUTS: Partial<ReportLimits>[] = [
  { hasDetails: false },
  { findings: 5, rows: 5 },
  { findings: 3, rows: 3 },
  { rows: 0 },
  { findings: 2, notices: 4 },
  { hasAdvice: false },
  { findings: 1 },
  { notices: 1 },
  { findings: 0 },
];

export function printedToFit(print: (limits: ReportLimits) => string): string {
  let limits = WHOLE;
  let text = print(limits);
  for (const cut of CUTS) {
    if (text.trimEnd().split("\n").length <= MOST_LINES) break;
    limits = { ...limits, ...cut };
    text = print(limits);
  }
  return text;
}
