export const POLICY_CODES = {
  expectation: {
    level: "error",
    summary: "The robots.txt breaks an expectation of the policy.",
    help: "Fix the file, or change the expectation if the new behaviour is meant.",
  },
  requirement: {
    level: "error",
    summary: "The robots.txt breaks a key of the policy's `[require]` table.",
    help: "Fix the file, or set that key to false.",
  },
  baseline: {
    level: "error",
    summary: "The robots.txt behaves otherwise than its baseline.",
    help: "If the change is meant, run `robotspec test --update` and commit the baseline.",
  },
  indexable: {
    level: "error",
    summary: "A live page breaks a `[[pages]]` table of the policy.",
    help: "A page is indexable if crawlers may fetch it and it carries no noindex. It is kept out of search only by a noindex that they may fetch.",
  },
  "stale-rules": {
    level: "error",
    summary: "The rules of an `[[enforce]]` table are missing or out of date.",
    help: "Run `robotspec apply`, commit what it writes, and reload the server or deploy the site.",
  },
  "unusable-rules": {
    level: "error",
    summary:
      "The file of an `[[enforce]]` table is damaged, or lies where its host will not run it.",
    help: "`robotspec apply` cannot fix this without losing something of yours. Follow the message, and then run it.",
  },
  "not-enforced": {
    level: "error",
    summary: "The live site does not follow the rules of an `[[enforce]]` table.",
    help: "Reload the server or deploy the site. If it still fails, see that the lines which switch the rules on are in place, and that no cache answers first.",
  },
  change: {
    level: "warning",
    summary: "The edit changes what crawlers may do.",
    help: "Check that the change is meant. It is an error under `--fail-on-diff`.",
  },
  "not-checked": {
    level: "error",
    summary: "A file or a site could not be checked.",
    help: "The message gives the cause. What was not checked never passes.",
  },
} as const;
