import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { VERBATIM } from "./parts.js";

type Props = { paths: readonly string[]; setPaths: (paths: string[]) => void; submit: () => void };

/** Where: a field for each path, since any character that could separate a list may be part of a path. */
export function PathFields({ paths, setPaths, submit }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const shown = useRef(paths.length);
  // The last field gets the focus when a field is added or removed.
  useLayoutEffect(() => {
    if (shown.current !== paths.length)
      box.current!.querySelectorAll("input")[paths.length - 1]!.focus();
    shown.current = paths.length;
  }, [paths.length]);

  /** A field would join the lines that are pasted into it. */
  const paste = (event: JSX.TargetedClipboardEvent<HTMLInputElement>, at: number): void => {
    const pasted = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const lines = [
      value.slice(0, selectionStart!) + value.slice(selectionEnd!),
      ...pasted.split(/[\r\n]/),
    ];
    setPaths(paths.toSpliced(at, 1, ...lines.filter((line) => line.trim() !== "")));
  };

  return (
    <div class="paths" ref={box}>
      <label for="path-0">Where</label>
      <button type="button" class="link" onClick={() => setPaths([...paths, ""])}>
        Add a path
      </button>
      <div class="path-list">
        {paths.map((path, at) => (
          <div class="path">
            <input
              {...VERBATIM}
              id={`path-${at}`}
              aria-label={at === 0 ? undefined : `Path ${at + 1}`}
              aria-describedby="where-hint"
              placeholder={paths.length === 1 ? "All, or such as /blog/" : undefined}
              value={path}
              onInput={({ currentTarget }) => setPaths(paths.with(at, currentTarget.value))}
              onPaste={(event) => paste(event, at)}
              onKeyDown={({ key, repeat, isComposing }) => {
                if (key === "Enter" && !repeat && !isComposing) submit();
              }}
            />
            {paths.length > 1 && (
              <button
                type="button"
                aria-label={`Remove path ${at + 1}`}
                onClick={() => setPaths(paths.toSpliced(at, 1))}
              >
                ✕
              </button>
            )}
          </div>
        ))}
      </div>
    </div>
  );
}
