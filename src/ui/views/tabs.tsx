import type { ComponentChildren, JSX } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";

const TAB_NAMES = ["Test URLs", "Crawlers", "Problems", "Changes"] as const;

type TabName = (typeof TAB_NAMES)[number];

type Tab = { total?: number; alarming?: boolean; pending: boolean; panel: ComponentChildren };

type Props = { tabs: Record<TabName, Tab>; shown: TabName; show: (name: TabName) => void };

const idOf = (part: "tab" | "panel", name: TabName): string => `${part}-${TAB_NAMES.indexOf(name)}`;

type TabControls = Omit<Props, "tabs"> & {
  /** Changes the tab as `show` does, focuses its panel, and scrolls it into view. */
  enter: Props["show"];
};

export function useTabs(): TabControls {
  const [state, setState] = useState({ shown: "Test URLs" as TabName, entered: false });
  useLayoutEffect(() => {
    if (state.entered) enterPanel(state.shown);
  }, [state]);
  return {
    shown: state.shown,
    show: (shown) => setState({ shown, entered: false }),
    enter: useCallback((shown) => setState({ shown, entered: true }), []),
  };
}

export function focusPanel(): void {
  const panel = document.querySelector<HTMLElement>("[role=tabpanel]:not([hidden])")!;
  panel.focus({ preventScroll: true });
}

function enterPanel(name: TabName): void {
  const panel = document.getElementById(idOf("panel", name))!;
  panel.focus({ preventScroll: true });
  panel.scrollTop = 0;
  const pane = panel.parentElement!;
  const { top } = pane.getBoundingClientRect();
  if (top < 0 || top > window.innerHeight / 2) pane.scrollIntoView();
}

/** A panel that is not shown stays on the page, so that it keeps its place and what is open in it. */
export function Tabs({ tabs, shown, show }: Props): JSX.Element {
  // Rendering hidden panels would slow typing, so each keeps the content that it had when it was left.
  const panels = useRef<Partial<Record<TabName, ComponentChildren>>>({}).current;
  const last = useRef(shown);
  for (const name of [last.current, shown]) panels[name] = tabs[name].panel;
  last.current = shown;
  const move = (event: KeyboardEvent): void => {
    const at = TAB_NAMES.indexOf(shown);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const name = TAB_NAMES.at(next % TAB_NAMES.length)!;
    show(name);
    document.getElementById(idOf("tab", name))?.focus();
  };
  return (
    <section class="pane results" aria-label="Results">
      <div class="pane-head tabs" role="tablist" onKeyDown={move}>
        {TAB_NAMES.map((name) => {
          const { total = 0, alarming } = tabs[name];
          return (
            <button
              type="button"
              role="tab"
              id={idOf("tab", name)}
              aria-selected={name === shown}
              aria-controls={idOf("panel", name)}
              tabIndex={name === shown ? 0 : -1}
              onClick={() => show(name)}
            >
              {name} {total > 0 && <span class={alarming ? "badge no" : "badge"}>{total}</span>}
            </button>
          );
        })}
      </div>
      {TAB_NAMES.map((name) => (
        <div
          id={idOf("panel", name)}
          role="tabpanel"
          hidden={name !== shown}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          tabIndex={0}
          aria-labelledby={idOf("tab", name)}
          aria-busy={tabs[name].pending}
        >
          {panels[name]}
        </div>
      ))}
    </section>
  );
}
