// Adding, copying and removing units, so that names stay apart and each unit keeps its commander.
import { plain } from "../parts/controls.js";
import { countOf, setCell, unitName, unitsOf } from "./editor.js";

/** @import { Cells, Editor, Forms } from "./types.js" */

/** @param {Forms} forms */
const linkColumns = (forms) => forms.columns.filter((column) => column.names_unit).map(({ name }) => name);

/**
 * The units that name this one, as each one's place and column.
 * @type {(editor: Editor, side: number, place: number) => [number, string][]}
 */
export function linksTo({ outline, forms }, side, place) {
  const units = outline.side[side].units ?? [];
  const name = plain(unitName(units[place]));
  // A namesake would still answer to it.
  if (units.some((unit, other) => other !== place && plain(unitName(unit)) === name)) return [];
  return units.flatMap((unit, other) =>
    linkColumns(forms)
      .filter((column) => plain(unit[column] ?? "") === name)
      .map((column) => /** @type {[number, string]} */ ([other, column])),
  );
}

/** @type {(editor: Editor, side: number, place: number) => Cells} What a unit needs to stay the same under another name. */
export function impliedFor({ outline, check }, side, place) {
  const [checked, now] = [check.asked?.outline, outline].map((one) => one?.side[side]?.units?.[place]?.name);
  return (checked === now && check.implied?.[`${side}.${place}`]) || {};
}

/**
 * Copies of some units that can join others: where a name is taken they all get a letter, as in "Rifle squad B".
 * @param {Cells[]} units
 * @param {string[]} taken
 * @param {Forms} forms
 */
export function withFreeNames(units, taken, forms) {
  const used = taken.map(plain);
  // In a battle, several alike are numbered.
  const isFree = (/** @type {string} */ name) => ![name, `${name} 1`].some((one) => used.includes(plain(one)));
  const suffixOf = (/** @type {number} */ nth) => (nth ? ` ${nth < 26 ? String.fromCharCode(65 + nth) : nth + 1}` : "");
  let nth = 0;
  while (!units.every((unit) => isFree(unitName(unit) + suffixOf(nth)))) nth++;
  const names = units.map(unitName);
  return units.map((unit) => {
    const copy = structuredClone(unit);
    if (nth) copy.name = unitName(unit) + suffixOf(nth);
    for (const column of linkColumns(forms)) if (names.includes(copy[column])) copy[column] += suffixOf(nth);
    return copy;
  });
}

/**
 * Adds units to a side. One more of a unit that is there already only raises its count.
 * @type {(editor: Editor, side: number, units: Cells[], others?: string[]) => void}
 */
export function addUnits(editor, side, units, others = []) {
  const alike = (/** @type {Cells} */ { count: _, name, ...rest }) => JSON.stringify([name.replace(/ [B-Z]$/, ""), rest]);
  editor.change((outline) => {
    const own = unitsOf(outline, side);
    const isCommander = (/** @type {number} */ place) => linksTo(editor, side, place).length > 0;
    const same = own.find((unit, place) => typeof unit.name === "string" && alike(unit) === alike(units[0]) && !isCommander(place));
    if (same && units.length === 1 && Object.keys(units[0]).length > 1) setCell(same, "count", countOf(same) + 1);
    else own.push(...withFreeNames(units, [...own.map(unitName), ...others], editor.forms));
  });
}

/** @type {(editor: Editor, side: number, place: number) => void} */
export const copyUnit = (editor, side, place) =>
  editor.change((outline) => {
    const own = unitsOf(outline, side);
    const { at: _, ...unit } = own[place];
    const stem = { ...impliedFor(editor, side, place), ...unit, name: unitName(unit).replace(/ [B-Z]$/, "") };
    const taken = [...own.map(unitName), stem.name];
    own.splice(place + 1, 0, ...withFreeNames([stem], taken, editor.forms));
  });

/** @type {(editor: Editor, side: number, place: number) => void} */
export const removeUnit = (editor, side, place) =>
  editor.remove((outline) => {
    const own = unitsOf(outline, side);
    for (const [other, column] of linksTo(editor, side, place)) delete own[other][column];
    own.splice(place, 1);
  });
