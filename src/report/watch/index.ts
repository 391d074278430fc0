import { toFinding } from "../../engine/diagnostics/finding.js";
import type { Digest, Review } from "../../jobs/watch/watch.js";
import { diffJson } from "../diff.js";
import { formatsOf } from "../formats/formats.js";
import styles from "../summary/summary.css";
import { digestBlocks } from "./digest.js";
import { reviewBlocks } from "./review.js";

/** `isSilent` makes the text empty, so that cron sends no mail. */
export type WatchReport = (Digest & { isSilent: boolean }) | Review;

const formats = formatsOf<WatchReport>({
  blocks: (report) => ("sites" in report ? reviewBlocks(report) : digestBlocks(report)),
  json: watchJson,
  page: { styles },
});

export const WATCH_FORMATS: typeof formats = {
  ...formats,
  text: (report, context) =>
    "isSilent" in report && report.isSilent ? "" : formats.text(report, context),
};

function watchJson(report: WatchReport): object {
  const events = "sites" in report ? report.sites.flatMap((site) => site.events) : report.events;
  return {
    time: report.time.toISOString(),
    sites: events.map(
      ({ source, event, time, diff, error, newErrors = [], presence, isFlipping }) => ({
        source,
        event,
        time: time.toISOString(),
        diff: diff && diffJson(diff),
        error,
        findings: newErrors.length > 0 ? newErrors.map(toFinding) : undefined,
        gone: presence === "gone" || undefined,
        flipping: isFlipping || undefined,
      }),
    ),
  };
}
