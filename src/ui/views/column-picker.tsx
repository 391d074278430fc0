import type { JSX } from "preact";
import { clip } from "../../engine/diagnostics/wording.js";
import { type ColumnChoice, NO_WEIGHT } from "../../jobs/lists/columns.js";
import { visible } from "../../report/formats/visible.js";
import type { ListTable } from "../analysis/url-list.js";
import type { Ask } from "./question-form.js";

const LONGEST_NAME = 30;

type Props = { table: ListTable; chosen: ColumnChoice; ask: Ask };

/** Shows which columns of an export are read, and lets the owner choose others. */
export function ColumnPicker({ table, chosen, ask }: Props): JSX.Element {
  const menu = (option: keyof ColumnChoice, label: string): JSX.Element => (
    <label>
      {label}
      <select
        value={table[option] ?? ""}
        onChange={({ currentTarget }) =>
          ask({ columns: { ...chosen, [option]: currentTarget.value } })
        }
      >
        {table[option] === undefined && <option value="">Choose…</option>}
        {option === "weightColumn" && <option value={NO_WEIGHT}>Nothing</option>}
        {table.names.map((name, at) => (
          <option value={table.choices[at]}>
            {visible(clip(name, LONGEST_NAME)) || `Column ${at + 1}`}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="column-picker">
      {menu("urlColumn", "Column of URLs")}
      {table.urlColumn !== undefined && menu("weightColumn", "Weigh by")}
    </div>
  );
}
