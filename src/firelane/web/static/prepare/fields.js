// A form for one table of the outline, with each fault under its own field and a search for each long list.
import { Chip, Icon } from "../parts/basics.js";
import { Control, plain } from "../parts/controls.js";
import { Form } from "../parts/form.js";
import { choiceLabel, html, isBlank, spoken, useLayoutEffect, useRef, useState } from "../ui.js";
import { exactlyAt, Findings, setCell } from "./editor.js";

/**
 * @import { Cells, Editor, Outline, Path } from "./types.js"
 * @typedef {{ input: Cells, label: string, value: any, onChange: (value: unknown) => void }} ControlProps
 * @typedef {{ currentTarget: HTMLInputElement }} BoxEvent
 */

const MOST_WITHOUT_SEARCH = 13;
const MOST_MATCHES = 30;
// Text columns that a file usually gives as a number.
const MAY_BE_NUMBERS = ["armour", "move"];

/** @type {(outline: Outline, path: Path) => Cells} */
export const tableAt = (outline, path) => path.reduce((/** @type {Cells} */ table, step) => table?.[step], outline);

/** @type {(text: string, wanted: string) => boolean} Whether it has every word that was typed, in any order. */
export function matches(text, wanted) {
  const bare = (/** @type {string} */ words) => plain(words.normalize("NFD").replace(/[\p{M}/.]/gu, ""));
  return wanted.split(/\s+/).every((word) => bare(text).includes(bare(word)));
}

/**
 * @param {object} props
 * @param {Editor} props.editor
 * @param {Path} props.path
 * @param {Cells[]} props.inputs
 * @param {Cells} [props.inherited] What applies where the table itself says nothing.
 * @param {string} [props.summary]
 * @param {(outline: Outline, key: string, value: any) => void} [props.also] What else follows from a change.
 */
export function TableForm({ editor, path, inputs, inherited = {}, summary, also }) {
  const table = tableAt(editor.outline, path) ?? {};
  const described = inputs.map((input) => {
    const at = [...path, input.name];
    const isFaulty = exactlyAt(editor.check.faults, at).length > 0;
    const own = { default: inherited[input.name] ?? input.default ?? null, common: input.common || isFaulty };
    return { ...input, ...own, control: Cell, findings: html`<${Findings} editor=${editor} path=${at} />` };
  });
  const flags = inputs.filter(({ kind }) => kind === "flag").map(({ name }) => name);
  const values = { ...table };
  for (const name of flags) values[name] = isYes(table[name] ?? inherited[name]);

  /** @param {Cells} to */
  function change(to) {
    const changed = inputs.filter(({ name }) => to[name] !== values[name]);
    editor.change(
      (outline) => {
        for (const { name, kind } of changed) {
          const isOffAnyway = to[name] === false && !isYes(inherited[name]);
          setCell(tableAt(outline, path), name, isOffAnyway ? null : to[name], kind === "text" && !MAY_BE_NUMBERS.includes(name));
          also?.(outline, name, to[name]);
        }
      },
      `${path} ${changed[0]?.name}`,
    );
  }
  return html`
    <div class="table-form"><${Form} inputs=${described} values=${values} summary=${summary} onChange=${change} /></div>
    ${flags.map((name) => html`<${Findings} editor=${editor} path=${[...path, name]} />`)}
  `;
}

/** @param {unknown} value */
export const isYes = (value) => /^(true|yes|y|x|1|on)$/i.test(String(value));

/** @param {ControlProps} props */
function Cell(props) {
  const { input, value } = props;
  const choices = input.choices ?? [];
  const isUnlisted = !isBlank(value) && !choices.some((/** @type {string} */ one) => plain(one) === plain(value));
  let control;
  if (input.repeated) control = html`<${Several} ...${props} />`;
  else if (input.long) control = html`<${LongText} ...${props} />`;
  else if (choices.length > MOST_WITHOUT_SEARCH) control = html`<${Searched} ...${props} />`;
  else if (input.kind === "point") control = html`<${Control} ...${props} value=${[value ?? []].flat().join(", ")} />`;
  // A value that is spelt in the user's own way, such as "Blue 2", is offered beside the list's.
  else if (input.kind === "choice" && isUnlisted) {
    control = html`<${Control} ...${props} input=${{ ...input, choices: [...choices, value] }} />`;
  } else control = html`<${Control} ...${props} />`;
  const hasNoChip = input.kind === "whole" && !isBlank(value) && !Number.isFinite(Number(value));
  return html`${control}${hasNoChip && html`<small>Written as ${String(value)}</small>`}${input.findings}`;
}

/** @param {ControlProps} props */
const LongText = ({ input, label, value, onChange }) => html`
  <textarea
    class="prose"
    aria-label=${label}
    rows=${input.long}
    value=${value ?? ""}
    onInput=${(/** @type {BoxEvent} */ { currentTarget }) => onChange(currentTarget.value)}
  />
`;

/** @param {{ label: string, value: string, onChange: (text: string) => void, onEnter?: () => void, focused?: boolean }} props */
export function SearchBox({ label, value, onChange, onEnter, focused }) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => void (focused && box.current?.focus()), []);
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    onEnter?.();
  }
  return html`
    <input
      ref=${box}
      type="search"
      aria-label=${label}
      placeholder=${label}
      autocomplete="off"
      autocapitalize="off"
      spellcheck=${false}
      value=${value}
      onInput=${(/** @type {BoxEvent} */ { currentTarget }) => onChange(currentTarget.value)}
      onKeyDown=${onKeyDown}
    />
  `;
}

/**
 * A button that unfolds into a search of an input's choices. A `text` input also takes a name that is not listed.
 * @param {{ input: Cells, label: string, onPick: (choice: string | null) => void, mayClear?: boolean,
 *   look: string, children: unknown }} props
 */
function Finder({ input, label, onPick, mayClear, look, children }) {
  const [wanted, setWanted] = useState(/** @type {string | null} */ (null));
  const button = useRef(/** @type {HTMLElement | null} */ (null));
  /** @type {string[]} */
  const found = input.choices.filter((/** @type {string} */ choice) =>
    matches(`${choice} ${choiceLabel(input, choice)}`, wanted ?? ""),
  );
  const typed = wanted?.trim();
  const takesTyped = typed && input.kind === "text" && !found.some((one) => plain(one) === plain(typed));
  /** @param {string | null} choice */
  function pick(choice) {
    onPick(choice);
    setWanted(null);
    button.current?.focus();
  }
  const pickFirst = () => (found.length || takesTyped) && pick(found[0] ?? typed);
  const toggle = () => setWanted(wanted === null ? "" : null);
  return html`
    <button ref=${button} class=${look} aria-expanded=${wanted !== null} onClick=${toggle}>${children}</button>
    ${
      wanted !== null &&
      html`
        <div class="finder">
          ${
            input.choices.length > MOST_WITHOUT_SEARCH || input.kind === "text"
              ? html`<${SearchBox} focused label="Search for ${label.toLowerCase()}" value=${wanted}
                  onChange=${setWanted} onEnter=${pickFirst} />`
              : null
          }
          <div class="chips">
            ${found.slice(0, MOST_MATCHES).map((one) => html`<${Chip} onClick=${() => pick(one)}>${choiceLabel(input, one)}<//>`)}
            ${takesTyped && html`<button onClick=${() => pick(typed)}>Use “${typed}”</button>`}
            ${mayClear && !typed && html`<button onClick=${() => pick(null)}>Leave it blank</button>`}
          </div>
          ${found.length > MOST_MATCHES && html`<small>Type to search the other ${found.length - MOST_MATCHES}.</small>`}
          ${!found.length && !takesTyped && html`<small>Nothing matches.</small>`}
        </div>
      `
    }
  `;
}

/** @param {ControlProps} props */
const Searched = ({ input, label, value, onChange }) => html`
  <${Finder} input=${input} label=${label} look="picker" mayClear=${!isBlank(value)} onPick=${onChange}>
    ${isBlank(value) ? "Choose…" : choiceLabel(input, value)}
  <//>
`;

/** @param {ControlProps} props Several weapons in one cell. */
function Several({ input, label, value, onChange }) {
  const each = [value ?? []].flat().flatMap((one) => String(one).split(/[+,;&]/));
  const held = each.map((one) => one.trim()).filter(Boolean);
  const set = (/** @type {string[]} */ to) => onChange(to.join(" + ") || null);
  const chip = (/** @type {string} */ one, /** @type {number} */ place) => html`
    <button class="chip held" aria-label="Remove ${spoken(one)}" onClick=${() => set(held.toSpliced(place, 1))}>
      ${spoken(one)}<${Icon} name="close" />
    </button>
  `;
  return html`
    <div class="chips">
      ${held.map(chip)}
      <${Finder} input=${input} label=${label} look="chip dashed" onPick=${(/** @type {string} */ one) => set([...held, one])}>
        <${Icon} name="plus" />Add
      <//>
    </div>
  `;
}
