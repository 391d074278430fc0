import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { bySeverity } from "../../engine/diagnostics/diagnostic.js";
import { count, severityCounts } from "../../engine/diagnostics/wording.js";
import type { LintDiagnostic } from "../../jobs/lint/lint.js";
import { WordsView } from "../../report/formats/html-view.js";
import { visible } from "../../report/formats/visible.js";
import { severityBadge } from "../../report/spans.js";
import { EditButton, type GoTo, LineLink, ShowMore } from "./parts.js";
import type { ApplyFixes } from "./use-edits.js";

const STEP = 50;

type Actions = { goTo: GoTo; fix: ApplyFixes };

export function ProblemsPanel(props: Actions & { findings: LintDiagnostic[] }): JSX.Element {
  const { findings, goTo, fix } = props;
  const [most, setMost] = useState(STEP);
  return useMemo(() => {
    if (findings.length === 0) {
      return (
        <p class="empty">
          <strong>No problems found.</strong> Mistakes show here and beside their line as you type.
        </p>
      );
    }
    const fixable = findings.filter((finding) => finding.edits !== undefined);
    const shown = findings.toSorted(bySeverity).slice(0, most);
    const hidden = findings.length - most;
    return (
      <div class="problems">
        <p class="problems-head">
          <strong>{severityCounts(findings)}</strong>
          {fixable.length > 1 && (
            <EditButton act={() => fix(fixable)}>Make all {fixable.length} fixes</EditButton>
          )}
        </p>
        <ul>
          {shown.map((finding) => (
            <Problem {...{ finding, goTo, fix }} />
          ))}
        </ul>
        <ShowMore hidden={hidden} noun="problem" onClick={() => setMost(most + STEP)} />
      </div>
    );
  }, [findings, most, goTo, fix]);
}

function Problem({ finding, goTo, fix }: Actions & { finding: LintDiagnostic }): JSX.Element {
  const { severity, range, code, message, edits, suggestion, related } = finding;
  const [unfolded, unfold] = useState(false);
  const act = (): void => fix([finding]);
  return (
    <li>
      <p class="problem-head">
        <WordsView words={severityBadge(severity)} />
        <LineLink line={range.line} column={range.column} goTo={goTo} />
        <code>{code}</code>
        {edits && (
          <EditButton label={`Fix line ${range.line}`} act={act}>
            Fix
          </EditButton>
        )}
      </p>
      {visible(message)}
      {related && (
        <details onToggle={({ currentTarget }) => unfold(currentTarget.open)}>
          <summary>{count(related.length, "related line")}</summary>
          {(unfolded ? related : []).map((place) => (
            <p class="related">
              <LineLink line={place.range?.line ?? range.line} goTo={goTo} />{" "}
              {visible(place.message)}
            </p>
          ))}
        </details>
      )}
      {suggestion && !edits && (
        <p class="suggestion">
          <EditButton act={act}>{visible(suggestion.title)}</EditButton>
          <span class="muted">This changes what crawlers may do. Changes will show how.</span>
        </p>
      )}
    </li>
  );
}
