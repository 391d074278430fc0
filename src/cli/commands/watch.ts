import { InvalidArgumentError } from "commander";
import { InputError } from "../../engine/diagnostics/input-error.js";
import { isNews } from "../../jobs/watch/events.js";
import { openHistory } from "../../jobs/watch/node-history.js";
import { withLock } from "../../jobs/watch/node-lock.js";
import { checkSites, markTold, reviewSites, watchedSource } from "../../jobs/watch/watch.js";
import { postMessage, webhookAddress } from "../../jobs/watch/webhook.js";
import { needsTelling } from "../../report/watch/digest.js";
import { WATCH_FORMATS } from "../../report/watch/index.js";
import { messageText } from "../../report/watch/message.js";
import { isUrl } from "../../web/io/io.js";
import { statOf } from "../../web/io/node-io.js";
import { command, outcomeOf } from "../command.js";
import { type OptionSpec, text } from "../options.js";
import { withProgress } from "../output.js";

const HISTORY = "robotspec-history";
const NOTIFY_VARIABLE = "ROBOTSPEC_NOTIFY";
const UNTOLD = "The news is saved, and the next run tells it.";

const since: OptionSpec<Date | undefined> = {
  description: "request nothing, and report from the history what changed since this day",
  placeholder: "date",
  byDefault: undefined,
  parse(typed) {
    const [, day] = /^(\d{4}-\d\d-\d\d)(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?$/.exec(typed.trim()) ?? [];
    const date = new Date(typed.trim());
    // JavaScript would take 30 February for a day in March.
    if (day && !Number.isNaN(date.getTime()) && new Date(day).toISOString().startsWith(day))
      return date;
    throw new InvalidArgumentError("Give the year, the month and the day, such as 2026-03-01.");
  },
};

export default command({
  description: "check sites against their history, and tell each change once",
  arguments: [["[source...]", "a file or any URL of a site (default: all that the history has)"]],
  options: {
    history: text("folder", `the folder that keeps the history (default: ${HISTORY})`),
    notify: text(
      "url",
      `post news to this Slack or Mattermost webhook (or set ${NOTIFY_VARIABLE})`,
    ),
    since,
  },
  formats: WATCH_FORMATS,
  examples: [
    "https://example.com https://example.org",
    "",
    "https://example.com --since 2026-03-01 -f html -o report.html",
  ],
  async run({ args: [given], options, io, print, isTerminal }) {
    const { history: folder = HISTORY, notify } = options;
    const sources = given.map(watchedSource);
    const hasNoSites = new InputError(
      `No site is watched in "${folder}". Name the sites, such as https://example.com, or give the history's folder with --history.`,
    );
    if (sources.length === 0 && statOf(folder) === undefined) throw hasNoSites;

    if (options.since !== undefined) {
      if (notify !== undefined) throw new InputError("--since sends nothing. Leave out --notify.");
      const { sites, errors } = await openHistory(folder, sources);
      if (sites.length === 0) throw errors.length > 0 ? new InputError(errors) : hasNoSites;
      io.protect(sites.flatMap(({ source }) => (isUrl(source) ? [] : source)));
      await print(await reviewSites(sites, options.since));
      return outcomeOf(true, errors);
    }

    const typed = notify ?? (io.env[NOTIFY_VARIABLE] || undefined);
    const webhook =
      typed === undefined
        ? undefined
        : webhookAddress(typed, notify === undefined ? NOTIFY_VARIABLE : "--notify");
    return withLock(folder, async () => {
      const { sites, errors } = await openHistory(folder, sources, io);
      if (sites.length + errors.length === 0) throw hasNoSites;
      io.protect(sites.flatMap(({ source }) => (isUrl(source) ? [] : source)));
      const digest = await withProgress((show) => {
        show("Checking");
        return checkSites(sites, io);
      });
      errors.push(...digest.errors);
      const hasNews = digest.events.some(isNews);
      const isPrinted = await print({
        ...digest,
        isSilent: !isTerminal && !digest.events.some(needsTelling),
      });
      const failure =
        webhook && hasNews ? await postMessage(webhook, messageText(digest)) : undefined;
      if (failure !== undefined)
        errors.push(`The webhook did not take the message: ${failure}. ${UNTOLD}`);
      else if (hasNews && !isPrinted && !webhook)
        errors.push(`The report could not be printed. ${UNTOLD}`);
      else await markTold(sites, digest);
      return outcomeOf(!hasNews, errors);
    });
  },
});
