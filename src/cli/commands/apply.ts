import { InputError } from "../../engine/diagnostics/input-error.js";
import { needsOtherLines } from "../../jobs/enforce/output.js";
import { planApply } from "../../jobs/policy/apply.js";
import { loadPolicy } from "../../jobs/policy/load.js";
import { filesOf, POLICY_FILE } from "../../jobs/policy/policy.js";
import { chooseSites } from "../../jobs/policy/run.js";
import { EDIT_FORMATS } from "../../report/edit.js";
import { command } from "../command.js";
import { finishEdit, WRITE_OPTIONS } from "../editing.js";
import { reportOn } from "../enforcing.js";
import { flag, text } from "../options.js";
import { impactOf } from "../traffic.js";

export default command({
  description: "edit or create a robots.txt so that its policy holds, and write its rules",
  arguments: [["[policy]", `the policy (default: ${POLICY_FILE})`]],
  options: {
    site: text("name", "edit only this one of the policy's sites"),
    update: flag("also accept the result as the baseline"),
    ...WRITE_OPTIONS,
  },
  formats: EDIT_FORMATS,
  ownsOutput: true,
  examples: ["", "--dry-run", "--site shop -o dist/robots.txt"],
  async run({ args: [path = POLICY_FILE], options, io, print }) {
    const policy = await loadPolicy(path, io);
    io.protect(filesOf(policy));
    const { edits, rules, writes, test } = await planApply(policy, options, io);
    if (edits.length > 1 && (options.urls !== undefined || options.logs.length > 0))
      throw new InputError("--urls and --logs are about one site. Say which with --site.");
    const siteHost = options.host ?? chooseSites(policy, options)[0]!.host;
    const impacts = await impactOf(
      edits[0]!.before,
      edits[0]!.after,
      { ...options, host: siteHost },
      io,
    );
    const { dryRun } = options;
    const reports = rules.map((each) => {
      const needsLines = !dryRun && needsOtherLines(each);
      return reportOn(each.rules, each, { dryRun, needsLines, host: each.site.host });
    });
    return finishEdit(
      { edits: edits.map((edit) => ({ ...edit, impacts })), dryRun, test, rules: reports },
      writes,
      io,
      print,
    );
  },
});
