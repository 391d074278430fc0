import { BROWSER_OPENING, BROWSER_PRODUCT } from "../../../engine/crawlers/user-agent.js";
import { ID_HEADER, PROBE_USER_AGENT, REFUSAL } from "../refusal.js";
import { HEADER, HOST, LIST, stepsOf, TARGET, VERDICT } from "../steps.js";
import { commentOn, quoted, regExpOf, type Target } from "./target.js";

/** The longest RegExp that fits in one parameter. */
const LONGEST_PATTERN = 4000;

/** A RegExp that matches sets `$1` to `$9` anew, which the owner may have from `server_name`. */
const CAPTURES = [..."123456789"].map((digit) => `\\n$${digit}`).join("");
const RECAPTURE = "\\n(.*)".repeat(9);

/** Lets a search pass over what a browser says of itself. A product that gives an address may be a sender. */
const SKIP_BROWSER = `(?-i:${BROWSER_OPENING}(?: (?>${BROWSER_PRODUCT.source})(?=$| (?![;( +]*http)))*+)(*SKIP)(*F)`;

export const nginx: Target = {
  title: "nginx",
  engine: "pcre",
  longestPattern: LONGEST_PATTERN,
  comment: "#",
  rejectsByteOrderMark: true,
  sharesVariables: true,
  lines(decision, { name, id }) {
    const given: Record<string, string> = {
      [HEADER]: "http_user_agent",
      [HOST]: "host",
      [TARGET]: "request_uri",
    };
    const variable = (step: string): string => `$${given[step] ?? `${name}_${step}`}`;
    const [saved, answer, crawler, reason, restored] = [
      "saved",
      "answer",
      "crawler",
      "reason",
      "restored",
    ].map(variable);
    const refusal = `"${REFUSAL}\\n"`;
    const steps = stepsOf(decision);
    const stepLines = [
      ...steps.flatMap((step) => [
        ...commentOn(step),
        `map "${step.inputs.map(variable).join(" ")}" ${variable(step.name)} {`,
        ...step.rows.map((row) => `  "~${regExpOf(row)}" "${row.value}";`),
        "}",
      ]),
      `map ${variable(LIST)} ${crawler} { "" ""; default ${reason}; }`,
      `map ${variable(VERDICT)} ${reason} { "" ""; default ${refusal}; }`,
    ];
    return [
      "# nginx would let a second site's maps replace these in silence. This line stops it, and says why.",
      `log_format "robotspec: $${name} is defined twice. Include each file of rules once, and write a second site's with another --name" "";`,
      "",
      "# The reason for a refusal, or nothing. A header with no refused name in it costs no other look-up.",
      `map "${saved} ${variable(HEADER)}" $${name} {`,
      ...decision.nameSearches.map(
        (names) => `  "~(?i)\\W(?:${SKIP_BROWSER}|${names})" "${answer}${restored}";`,
      ),
      "}",
      ...(steps.length > 0 ? stepLines : []),
      "",
      "# The probe of robotspec test is always refused, so that it learns the id of these rules.",
      `map ${variable(HEADER)} ${answer} { "~^${PROBE_USER_AGENT}$" ${refusal}; default ${steps.length > 0 ? crawler : '""'}; }`,
      `map "" ${variable("id")} { default ${id}; }`,
      "",
      "# The first look-up saves $1 to $9, and the last puts them back.",
      `map "" ${saved} { default "${CAPTURES}"; }`,
      `map ${saved} ${restored} { "~^${RECAPTURE}" ""; }`,
      "",
      "# A server block from robotspec 0.3.0 may name this variable, and nginx would not start without it.",
      `map $${name} ${variable("cache")} { "" ""; default no-store; }`,
    ];
  },
  // A location of its own takes none of the owner's headers, and a return with a text skips error_page.
  // No request can name it, since it starts with no slash.
  configLines: ({ whole }, { name, status }) => [
    {
      where: "the end of the http block, below any map_hash_ line",
      line: `include ${quoted(whole)};`,
      note: "Leave it out if nginx already includes that folder, as it often does conf.d.",
    },
    ...[
      `if ($${name}) { rewrite ^ ${name} last; }`,
      `location = ${name} { default_type text/plain; add_header Cache-Control no-store always; add_header ${ID_HEADER} $${name}_id always; return ${status} $${name}; }`,
    ].map((line) => ({
      where: "the top of the server block, above any rewrite, return or if",
      line,
    })),
  ],
  advice: ['With "pcre_jit on;" at the top of nginx.conf, the rules cost much less.'],
  upgradeAdvice:
    'If your server block refuses with a bare "return", as robotspec 0.3.0 printed, replace that line with the two above. Otherwise a cache may keep a refusal.',
  lastStep: "Reload nginx.",
};
