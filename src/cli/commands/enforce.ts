import { InvalidArgumentError } from "commander";
import { InputError, orInputError } from "../../engine/diagnostics/input-error.js";
import {
  DEFAULT_NAME,
  type EnforceOptions,
  optionsIn,
  variableName,
  withRecorded,
} from "../../jobs/enforce/options.js";
import { outputFor, refuseDefect, writesFor } from "../../jobs/enforce/output.js";
import { ProjectFiles } from "../../jobs/enforce/placement.js";
import { DEFAULT_STATUS, isRefusalStatus, STATUS_RANGE } from "../../jobs/enforce/refusal.js";
import { generateRules } from "../../jobs/enforce/rules.js";
import { type RulesFile, readRulesFile } from "../../jobs/enforce/rules-file.js";
import { TARGET_NAMES, type TargetName } from "../../jobs/enforce/targets/targets.js";
import { policyCommand } from "../../jobs/policy/policy.js";
import { fetchedFrom } from "../../jobs/traffic/site-host.js";
import { ENFORCE_FORMATS, enforceBlocks } from "../../report/enforce.js";
import { printText } from "../../report/formats/text.js";
import { isLocalFile, STDIN } from "../../web/io/io.js";
import { defaultIo, writeAll } from "../../web/io/node-io.js";
import { loadSourceToJudge } from "../../web/io/source.js";
import { command } from "../command.js";
import { reportOn } from "../enforcing.js";
import { LOG_OPTIONS } from "../log-options.js";
import { CRAWLER_OPTIONS, flag, repeatable, SOURCE, selectorsIn, text } from "../options.js";
import { policiesNear } from "../outdated.js";
import { withReadingBar } from "../traffic.js";

export default command({
  description: "write rules for a server or a host, which refuse exactly what the file forbids",
  arguments: [["<source>", SOURCE]],
  options: {
    for: {
      description: TARGET_NAMES.join(", "),
      placeholder: "target",
      parse: parseTarget,
      byDefault: undefined as TargetName | undefined,
    },
    ...CRAWLER_OPTIONS,
    alsoBot: repeatable("bot", "a crawler to refuse as well"),
    exceptBot: repeatable("bot", "a crawler to spare"),
    status: {
      description: `the status of a refusal (default: ${DEFAULT_STATUS})`,
      placeholder: "code",
      parse: parseStatus,
      byDefault: undefined as number | undefined,
    },
    name: text(
      "variable",
      `nginx's variable, to tell a second site's apart (default: ${DEFAULT_NAME})`,
    ),
    output: text("file", "write the rules here instead of standard output", { short: "o" }),
    fresh: flag("forget the choices that the file of -o records"),
    dryRun: flag("write nothing, and exit 1 if the file of -o is missing or out of date"),
    logs: repeatable("file", "show whom the rules would have refused in an access log"),
    ...LOG_OPTIONS,
  },
  formats: ENFORCE_FORMATS,
  ownsOutput: true,
  examples: [
    "robots.txt --for nginx --logs /var/log/nginx/access.log",
    "robots.txt --for nginx -o /etc/nginx/robotspec.conf",
    "robots.txt --for caddy -c ai --status 402 -o robotspec.caddy",
    "public/robots.txt --for apache -o public/.htaccess --dry-run",
    "public/robots.txt --for netlify -o netlify/edge-functions/robotspec.js",
  ],
  async run({ args: [source], options, format, io, print }) {
    const { dryRun, logs } = options;
    const path = options.output === STDIN ? undefined : options.output;
    if (dryRun && path === undefined && logs.length === 0)
      throw new InputError("--dry-run compares the rules with a file. Name it with -o.");
    if (source === STDIN && logs.includes(STDIN))
      throw new InputError("Only one of the robots.txt and the log can be standard input.");
    io.protect([source, ...logs]);
    if (path !== undefined) io.refuseInput(path);

    const old = path === undefined ? undefined : await readRulesFile(path, defaultIo);
    if (old !== undefined) refuseDefect(old);
    const given = {
      target: options.for,
      status: options.status,
      name: options.name === undefined ? undefined : variableName(options.name),
      bots: selectorsIn(options),
      alsoBots: options.alsoBot,
      exceptBots: options.exceptBot,
    };
    const chosen = withRecorded(given, options.fresh ? undefined : recordedIn(old));
    const file = await loadSourceToJudge(source, io);
    const rules = generateRules(file, chosen, path);
    const output = old && (await outputFor(rules, old, new ProjectFiles(".", source, defaultIo)));
    const writes = output === undefined ? [] : writesFor(output);
    const trial =
      logs.length === 0
        ? null
        : await withReadingBar(logs, async (onProgress) => {
            const { tryOnLogs } = await import("../../jobs/logs/trial.js");
            return tryOnLogs(rules.enforcement, logs, { ...options, onProgress }, io);
          });

    if (!dryRun) await writeAll(writes);
    const printsRules =
      options.output === STDIN || (path === undefined && trial === null && format === "text");
    const needsLines = path === undefined ? trial === null || printsRules : !dryRun;
    const notices = [...file.notices, ...(path === undefined ? [] : await owners(path, source))];
    const host = fetchedFrom([file]);
    const report = {
      ...reportOn(rules, output, { dryRun, needsLines, host }),
      logs: trial,
      notices,
    };
    if (printsRules) {
      process.stdout.write(rules.text);
      process.stderr.write(printText(enforceBlocks(report)));
    } else await print(report, notices);
    return report.output?.state !== "missing" && report.output?.state !== "out-of-date";
  },
});

function recordedIn(old: RulesFile | undefined): Partial<EnforceOptions> | undefined {
  if (old?.block === undefined) return undefined;
  const { flags, format } = old.block;
  // 0.3.0 wrote a question mark for an odd character, and at the cut of a long line.
  if (format !== "0.3.0" || !flags.join().includes("?")) return optionsIn(flags);
  throw new InputError(
    `"${old.path}" does not record all its choices. Give them again, with --fresh.`,
  );
}

/** A notice for each policy nearby that declares this file of rules. */
async function owners(path: string, source: string): Promise<string[]> {
  const notices: string[] = [];
  for (const policyPath of await policiesNear([path, source].filter(isLocalFile))) {
    const { loadPolicy } = await import("../../jobs/policy/load.js");
    const policy = await orInputError(() => loadPolicy(policyPath, defaultIo));
    if (policy instanceof InputError) continue;
    for (const site of policy.sites)
      for (const { output, line } of site.enforce)
        if (defaultIo.fileId(output) === defaultIo.fileId(path))
          notices.push(
            `${policyPath}:${line} declares ${path}, so "${policyCommand("apply", site.arguments)}" writes it, and undoes any other choice. Make your choices in that table.`,
          );
  }
  return notices;
}

function parseTarget(typed: string): TargetName {
  const target = TARGET_NAMES.find((name) => name === typed.toLowerCase());
  if (target !== undefined) return target;
  throw new InvalidArgumentError(
    `The targets are ${TARGET_NAMES.join(", ")}. In an app, use robotspec/guard.`,
  );
}

function parseStatus(typed: string): number {
  if (/^\d+$/.test(typed) && isRefusalStatus(Number(typed))) return Number(typed);
  throw new InvalidArgumentError(`Give ${STATUS_RANGE}.`);
}
