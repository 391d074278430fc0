import { analyseLogs } from "../../jobs/logs/analyse-logs.js";
import { LOG_FORMATS } from "../../report/logs/index.js";
import { statOf } from "../../web/io/node-io.js";
import { command } from "../command.js";
import { LOG_OPTIONS } from "../log-options.js";
import { CRAWLER_OPTIONS, flag, SOURCE, selectorsIn, text } from "../options.js";
import { withReadingBar } from "../traffic.js";

export default command({
  description: "read access logs: which crawlers come, and whether they obey",
  arguments: [["<log...>", "access logs, plain or gzip; - for standard input"]],
  options: {
    robots: text("source", `hold the requests against this robots.txt: ${SOURCE}`),
    since: text("date", "leave out earlier requests, such as those before 2026-03-01 (UTC)"),
    until: text("date", "leave out later requests; a day counts to its end"),
    ...CRAWLER_OPTIONS,
    ...LOG_OPTIONS,
    host: text("host", "read only the requests to this host"),
    verify: flag("check the crawlers' addresses, by their operators' lists and by DNS"),
    addresses: flag("list the addresses of bots that disobey, and of impostors"),
  },
  formats: LOG_FORMATS,
  examples: [
    "/var/log/nginx/access.log*",
    "access.log --robots public/robots.txt --since 2026-03-01",
    "access.log --robots public/robots.txt -c ai --addresses",
    `access.log --log-format '%h %t "%r" %>s "%{User-Agent}i"'`,
    "access.log --robots https://example.com --verify -f html -o crawlers.html",
  ],
  async run({ args: [paths], options, io, print }) {
    io.protect(paths);
    const verifyWith = options.verify
      ? (await import("../../jobs/logs/node-dns.js")).nodeDns()
      : undefined;
    const saved = options.robots === undefined ? undefined : statOf(options.robots);
    const robotsModified = saved?.isFile() ? saved.mtimeMs : undefined;
    const bots = selectorsIn(options);
    const report = await withReadingBar(paths, (onProgress) =>
      analyseLogs(paths, { ...options, bots, robotsModified, verifyWith, onProgress }, io),
    );
    await print(report, report.notices);
    return true;
  },
});
