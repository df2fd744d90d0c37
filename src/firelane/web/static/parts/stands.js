// An input that has a value for each stand, such as its men. The values are as typed: "1:4", "2:saw+ppg".
import { html, spoken } from "../ui.js";
import { Chip, Icon } from "./basics.js";
import { Control } from "./controls.js";

const NONE = "none";
const rowsOf = (value) => [value ?? []].flat().map((one) => String(one).split(":"));
const piecesOf = (text = NONE) => (text === NONE ? [] : text.split("+"));
const countOf = (pieces, piece) => pieces.filter((one) => one === piece).length;

export function ByStand({ input, label, value, usual, onChange }) {
  const { by_stand: column, options } = input;
  const rows = rowsOf(value);
  const set = (to) => onChange(to.map((row) => row.join(":")));
  // A chip for each one that the unit began with, and one for each other that it may be given.
  const held = rowsOf(usual).flatMap(([, text]) => piecesOf(text));
  const others = (options?.map((option) => option.value) ?? column.choices).filter((one) => !held.includes(one));
  const Cell = column.repeated ? Pieces : Control;
  const row = ([stand, text], at) => html`
    <div class="stand" role="group" aria-label="${label} of stand ${stand}">
      <span>Stand ${stand}</span>
      <${Cell}
        input=${column}
        label="${label} of stand ${stand}"
        pool=${[...held.sort(), ...others]}
        value=${text}
        onChange=${(to) => set(rows.map((old, index) => (index === at ? [stand, to] : old)))}
      />
    </div>
  `;
  let free = 1;
  while (rows.some(([stand]) => Number(stand) === free)) free++;
  return html`
    ${rows.map(row)}
    <button class="bare add" onClick=${() => set([...rows, [free, column.repeated ? NONE : 1]])}>
      <${Icon} name="plus" />
      Add stand ${free}
    </button>
  `;
}

function Pieces({ pool, value, onChange }) {
  const pieces = piecesOf(value);
  function chip(piece, at) {
    const on = countOf(pieces, piece) > countOf(pool.slice(0, at), piece);
    const next = on ? pieces.filter((_, index) => index !== pieces.indexOf(piece)) : [...pieces, piece];
    return html`<${Chip} on=${on} onClick=${() => onChange(next.join("+") || NONE)}>${spoken(piece)}<//>`;
  }
  return html`<div class="chips">${pool.map(chip)}</div>`;
}
