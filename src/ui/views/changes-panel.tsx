import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { FileDiff } from "../../jobs/diff/file-diff.js";
import type { Impact } from "../../jobs/impact/impact.js";
import { notice } from "../../report/blocks.js";
import { diffBlocks } from "../../report/diff.js";
import { BlocksView } from "../../report/formats/html-view.js";
import { visible } from "../../report/formats/visible.js";
import { impactBlocks } from "../../report/impact.js";
import { EditButton } from "./parts.js";

type Props = {
  edited: boolean;
  diff: FileDiff | undefined;
  impact: Impact | null | undefined;
  restore: (lost: { cause: string }) => void;
};

export function ChangesPanel({ edited, diff, impact, restore }: Props): JSX.Element {
  const changes = useMemo(
    () =>
      diff && (
        <div class="diff">
          {restorableCauses(diff).map((cause) => (
            <p class="notice lost-rules">
              {visible(cause)}{" "}
              <EditButton class="button small action" act={() => restore({ cause })}>
                Restore the * group's rules
              </EditButton>
            </p>
          ))}
          <BlocksView blocks={[diff.notices.map(notice), diffBlocks(withoutCommands(diff))]} />
        </div>
      ),
    [diff, restore],
  );
  const flips = useMemo(
    () =>
      impact && (
        <>
          <h3>Your URLs</h3>
          <div class="impact">
            <BlocksView blocks={impactBlocks(impact, diff?.compared)} />
          </div>
        </>
      ),
    [impact, diff],
  );

  if (!edited) {
    return (
      <p class="empty">
        <strong>What did my edit change?</strong> Edit the file, and every change of verdict shows
        here: for any crawler, on any URL, against the file as it was loaded.
      </p>
    );
  }
  return (
    <div class="changes">
      {flips}
      {flips && changes && <h3>All URLs</h3>}
      {changes}
    </div>
  );
}

function restorableCauses({ areas }: FileDiff): string[] {
  return [...new Set(areas.flatMap(({ isRestorable, cause }) => (isRestorable && cause) || []))];
}

/** The page has a button in place of the commands, and keeps the advice for a fix by hand. */
function withoutCommands(diff: FileDiff): FileDiff {
  return { ...diff, areas: diff.areas.map(({ mend: _, ...area }) => area) };
}
