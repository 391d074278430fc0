// An answer from a worker can come seconds after it was asked for. It may scroll, or change the tab
// or the focus, only if the user has done nothing in between.

let actions = 0;

function count(event: Event): void {
  // A key that is held down and the second half of a double-click belong to the action before.
  const isRepeat =
    event instanceof KeyboardEvent ? event.repeat : event instanceof MouseEvent && event.detail > 1;
  if (!isRepeat) actions++;
}

// Events are counted in the capture phase, so the one that asks is counted before its handler runs.
for (const name of ["mousedown", "touchstart", "click", "wheel", "keydown", "input", "drop"])
  window.addEventListener(name, count, { capture: true, passive: true });

/** Returns a function that tells whether the user has clicked, scrolled or typed since this call. */
export function watchActivity(): () => boolean {
  const start = actions;
  return () => actions > start;
}
