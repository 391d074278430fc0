import { InvalidArgumentError } from "commander";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { DEFAULT_STATUS } from "../../jobs/enforce/enforcement.js";
import {
  contentWith,
  needsWriting,
  type RulesFile,
  readRulesFile,
  rulesFor,
} from "../../jobs/enforce/rules.js";
import {
  DEFAULT_NAME,
  type Settings,
  settingsIn,
  variableName,
  withRecorded,
} from "../../jobs/enforce/settings.js";
import { TARGET_NAMES, type TargetName } from "../../jobs/enforce/targets/targets.js";
import { ENFORCE_FORMATS, enforceBlocks } from "../../report/enforce.js";
import { printText } from "../../report/formats/text.js";
import { STDIN } from "../../web/io/io.js";
import { defaultIo, statOf, writeAll } from "../../web/io/node-io.js";
import { loadSourceToJudge } from "../../web/io/source.js";
import { command } from "../command.js";
import { reportOn } from "../enforcing.js";
import { LOG_OPTIONS } from "../log-options.js";
import { CRAWLER_OPTIONS, flag, repeatable, SOURCE, selectorsIn, text } from "../options.js";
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
    if (path !== undefined && statOf(path)?.isFile() === false)
      throw new InputError(`"${path}" is not a file. Give -o a file's name.`);

    const old = path === undefined ? undefined : await readRulesFile(path, defaultIo);
    const given = {
      target: options.for,
      status: options.status,
      name: options.name === undefined ? undefined : variableName(options.name),
      bots: selectorsIn(options),
      alsoBots: options.alsoBot,
      exceptBots: options.exceptBot,
    };
    const settings = withRecorded(given, options.fresh ? undefined : recordedIn(old));
    const file = await loadSourceToJudge(source, io);
    const rules = rulesFor(file, settings, path);
    const trial =
      logs.length === 0
        ? null
        : await withReadingBar(logs, async (onProgress) => {
            const { tryOnLogs } = await import("../../jobs/logs/trial.js");
            return tryOnLogs(rules.enforcement, logs, { ...options, onProgress }, io);
          });

    if (old !== undefined && !dryRun && needsWriting(old, rules))
      await writeAll([{ path: old.path, bytes: contentWith(old, rules), old: old.bytes }]);
    const printsRules =
      options.output === STDIN || (path === undefined && trial === null && format === "text");
    const needsLines = path === undefined ? trial === null || printsRules : !dryRun;
    const report = { ...reportOn(rules, old, { dryRun, needsLines }), logs: trial };
    if (printsRules) {
      process.stdout.write(rules.text);
      process.stderr.write(printText(enforceBlocks(report)));
    } else await print(report, file.notices);
    return report.output?.state !== "missing" && report.output?.state !== "out-of-date";
  },
});

function recordedIn(old: RulesFile | undefined): Partial<Settings> | undefined {
  if (old?.record === undefined) return undefined;
  // 0.3.0 wrote a question mark for an odd character, and at the cut of a long line.
  if (!/^# robotspec enforce .*\?/m.test(old.content)) return settingsIn(old.record.options);
  throw new InputError(
    `"${old.path}" does not record all its choices. Give them again, with --fresh.`,
  );
}

function parseTarget(typed: string): TargetName {
  const target = TARGET_NAMES.find((name) => name === typed.toLowerCase());
  if (target !== undefined) return target;
  throw new InvalidArgumentError(
    `The targets are ${TARGET_NAMES.join(", ")}. In an app, use robotspec/guard.`,
  );
}

function parseStatus(typed: string): number {
  if (/^[45]\d\d$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError("Give a status from 400 to 599, such as 403 or 402.");
}
