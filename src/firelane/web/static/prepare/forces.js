// Each side's units. The Prepare screen, a battle's set-up and its reinforcements all use this.
import { ask } from "../engine.js";
import { Fault, Icon, IconButton, Notice } from "../parts/basics.js";
import { FileButton, inBase64 } from "../parts/files.js";
import { Failure } from "../parts/retry.js";
import { choiceLabel, classes, html, isBlank, spoken, useState } from "../ui.js";
import { CatalogueSheet } from "./catalogue.js";
import { countOf, Findings, headcount, setCell, sideName, unitName, unitsOf, within } from "./editor.js";
import { isYes } from "./fields.js";
import { question } from "./questions.js";
import { RowsSheet } from "./spreadsheet.js";
import { edited } from "./store.js";
import { SideSheet, UnitSheet } from "./unit.js";
import { addUnits, removeUnit } from "./units.js";

/**
 * @import { Draft, Editor } from "./types.js"
 * @typedef {{ sheet: "unit" | "side" | "catalogue" | "rows", side: number, place?: number }} Opened
 */

const MOST_ALIKE = 500;

/**
 * @param {{ editor: Editor, others?: string[][], onOpen?: (draft: Draft) => void, children?: unknown }} props
 * For reinforcements, `others` has the names of the units that each side has in the battle.
 * `onOpen` takes a pasted file that is for another game, or is a whole scenario.
 */
export function Forces({ editor, others, onOpen, children }) {
  const { outline, draft, store, check } = editor;
  const [opened, open] = useState(/** @type {Opened | null} */ (null));
  const onClose = () => open(null);
  const { sheet, side = 0, place = 0 } = opened && outline.side[opened.side] ? opened : {};
  const props = { editor, side, place, others: others?.[side], onClose };
  function makeOwn() {
    open({ sheet: "unit", side, place: outline.side[side].units?.length ?? 0 });
    addUnits(editor, side, [{ name: "New unit" }], others?.flat());
  }
  const addSide = () => editor.change((to) => to.side.push({ name: `Side ${to.side.length + 1}` }));
  const needsTwo = outline.map || outline.turns || outline.side.some((one) => one.orders);
  return html`
    <${Failure} answer=${check} />
    ${
      Boolean(draft.notes?.length) &&
      html`
        <${Notice}>
          ${draft.notes?.join("\n")}
          <button class="bare" onClick=${() => store.set({ ...store.get(), notes: [] })}>Dismiss</button>
        <//>
      `
    }
    <div class="sides" aria-busy=${check.stale}>
      ${outline.side.map((_, at) => html`<${Side} editor=${editor} side=${at} open=${open} isFixed=${Boolean(others)} />`)}
    </div>
    <div class="row fill">
      <button onClick=${() => open({ sheet: "rows", side: 0 })}><${Icon} name="tables" />Spreadsheet</button>
      ${!others && (!needsTwo || outline.side.length < 2) && html`<button onClick=${addSide}>Add a side</button>`}
      ${children}
    </div>
    ${sheet === "unit" && outline.side[side].units?.[place] && html`<${UnitSheet} ...${props} />`}
    ${sheet === "side" && html`<${SideSheet} ...${props} />`}
    ${sheet === "catalogue" && html`<${CatalogueSheet} ...${props} others=${others?.flat()} onOwn=${makeOwn} />`}
    ${opened?.sheet === "rows" && html`<${RowsSheet} editor=${editor} others=${others} onOpen=${onOpen} onClose=${onClose} />`}
  `;
}

/** @param {{ editor: Editor, side: number, open: (opened: Opened) => void, isFixed: boolean }} props */
function Side({ editor, side, open, isFixed }) {
  const { outline, forms } = editor;
  const [own, name] = [outline.side[side], sideName(outline, side)];
  const shared = forms.columns.filter((column) => column.name !== "name" && !isBlank(own[column.name]));
  const total = headcount(own);
  return html`
    <section class="card side-card side-${side % 4}" aria-label=${name}>
      <header>
        <h3>${name} <small>${total} ${total === 1 ? "unit" : "units"}</small></h3>
        ${!isFixed && html`<${IconButton} class="square bare" icon="write" label="Edit the side ${name}" onClick=${() => open({ sheet: "side", side })} />`}
      </header>
      ${shared.length > 0 && html`<small>For all: ${shared.map((column) => cellInWords(column, own[column.name])).join(", ")}</small>`}
      <${Findings} editor=${editor} path=${["side", side, "name"]} />
      ${own.roster && html`<${RosterFile} editor=${editor} side=${side} />`}
      ${own.units?.map((_, place) => html`<${UnitRow} editor=${editor} side=${side} place=${place} open=${open} />`)}
      ${!own.units?.length && !own.roster && html`<p class="quiet">No units yet.</p>`}
      <button aria-label="Add units to ${name}" class="dashed" onClick=${() => open({ sheet: "catalogue", side })}>
        <${Icon} name="plus" />Add units
      </button>
    </section>
  `;
}

/** @type {(column: { name: string }, value: unknown) => string} */
const cellInWords = (column, value) => `${spoken(column.name)}${value === true ? "" : ` ${choiceLabel(column, value)}`}`;

/** @param {{ editor: Editor, side: number, place: number, open: (opened: Opened) => void }} props */
function UnitRow({ editor, side, place, open }) {
  const { outline, check } = editor;
  const units = outline.side[side].units ?? [];
  const [unit, name] = [units[place], unitName(units[place])];
  const count = countOf(unit, outline.side[side]);
  // Until the check catches up with a unit that was added or removed, it has the others in their old places.
  const checked = check.asked?.outline.side[side]?.units ?? [];
  const was = checked.length === units.length ? place : checked.findIndex((one) => unitName(one) === name);
  const path = ["side", side, "units", was];
  /** @param {number} to */
  const setCount = (to) =>
    editor.change((changed) => setCell(unitsOf(changed, side)[place], "count", to > 1 || changed.side[side].count ? to : null));
  const tags = [
    unit.reports_to && `under ${unit.reports_to}`,
    unit.player,
    unit.arrives && `arrives turn ${unit.arrives}`,
    isYes(unit.hidden) && "hidden",
  ];
  return html`
    <div class=${classes("unit-row", within(check.faults, path).length > 0 && "faulty")} role="group" aria-label=${name}>
      <button class="about" onClick=${() => open({ sheet: "unit", side, place })}>
        <b>${name}</b>
        <small class=${classes(check.stale && "outdated")}>${check.summaries?.[`${side}.${was}`]}</small>
        ${tags.some(Boolean) && html`<small class="tags">${tags.filter(Boolean).join(" · ")}</small>`}
        <${Findings} editor=${editor} path=${path} inside />
      </button>
      <div class="how-many">
        <${IconButton}
          icon=${count > 1 ? "minus" : "close"}
          label=${count > 1 ? `One fewer ${name}` : `Remove ${name}`}
          onClick=${() => (count > 1 ? setCount(count - 1) : removeUnit(editor, side, place))}
        />
        <output aria-label="How many ${name}">${count}</output>
        <${IconButton} icon="plus" label="One more ${name}" disabled=${count >= MOST_ALIKE} onClick=${() => setCount(count + 1)} />
      </div>
    </div>
  `;
}

/** @param {{ editor: Editor, side: number }} props A side whose units are in a file of their own. */
function RosterFile({ editor: { draft, outline, store }, side }) {
  const [fault, setFault] = useState("");
  const name = outline.side[side].roster;
  if (Object.hasOwn(draft.rosters ?? {}, name)) {
    return html`<small>These come from ${name}. If you change any, they are saved in the scenario instead.</small>`;
  }
  /** @param {File} file */
  async function load(file) {
    const read = await ask(question("roster", draft, { outline, content: await inBase64(file), file_name: name }));
    setFault(read.error);
    if (read.error) return;
    const now = store.get();
    const filled = edited(now, (to) => {
      for (const [at, units] of read.units.entries()) if (units.length) unitsOf(to, at).unshift(...units);
    });
    store.set({ ...filled, rosters: { ...now.rosters, [name]: read.text }, notes: [...(now.notes ?? []), ...read.notes] });
  }
  const doWithout = () => store.replace(edited(store.get(), (to) => delete to.side[side].roster));
  return html`
    <${Notice} bad>
      Its units are in a file of their own.
      <div class="row">
        <${FileButton} onFile=${load}>Load ${name}<//>
        <button class="bare" onClick=${doWithout}>Do without it</button>
      </div>
    <//>
    <${Fault} error=${fault} />
  `;
}
