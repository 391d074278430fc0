// The small controls and hooks that several views use.

import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { count } from "../../engine/diagnostics/wording.js";

export type GoTo = (line: number, column?: number) => void;

/** For a field that takes names and paths, which a browser must not correct. */
export const VERBATIM = { spellcheck: false, autocapitalize: "off", autocomplete: "off" } as const;

export function LineLink(props: { line: number; column?: number; goTo: GoTo }): JSX.Element {
  return (
    <button type="button" class="link" onClick={() => props.goTo(props.line, props.column)}>
      line {props.line}
    </button>
  );
}

type ShowMoreProps = { hidden: number; noun: string; onClick: () => void };

export function ShowMore({ hidden, noun, onClick }: ShowMoreProps): JSX.Element | null {
  if (hidden <= 0) return null;
  return (
    <p class="muted show-more">
      {count(hidden, `more ${noun}`)}{" "}
      <button type="button" class="button small" onClick={onClick}>
        Show more
      </button>
    </p>
  );
}

type EditButtonProps = {
  act: () => void;
  class?: string;
  label?: string;
  /** This is for a button that stays on the page after it is pressed. */
  keepsFocus?: true;
  children: ComponentChildren;
};

/**
 * A button that changes the file. It ignores the second half of a double-click, which may have been
 * meant for the button that stood in its place.
 */
export function EditButton({
  act,
  label,
  keepsFocus,
  children,
  ...rest
}: EditButtonProps): JSX.Element {
  const click = ({ detail, currentTarget }: JSX.TargetedMouseEvent<HTMLElement>): void => {
    if (detail > 1) return;
    // The button may be about to be removed, and the focus would be lost with it.
    if (!keepsFocus)
      currentTarget
        .closest<HTMLElement>("[role=tabpanel], .messages")!
        .focus({ preventScroll: true });
    act();
  };
  return (
    <button type="button" class={rest.class ?? "button small"} aria-label={label} onClick={click}>
      {children}
    </button>
  );
}

type PickerProps = { picker: RefObject<HTMLInputElement>; take: (file: File) => void };

/** The hidden input behind a button that opens a file. */
export function FilePicker({ picker, take }: PickerProps): JSX.Element {
  const change = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const file = currentTarget.files?.[0];
    if (file !== undefined) take(file);
    // Or choosing the same file again would go unnoticed.
    currentTarget.value = "";
  };
  return <input type="file" hidden ref={picker} onChange={change} />;
}

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  useLayoutEffect(() => {
    window.addEventListener(name, listener);
    return () => window.removeEventListener(name, listener);
  }, [name, listener]);
}
