// One draft with its rule set's forms and its check, which every part of the editor works from.
import { useAnswer } from "../engine.js";
import { classes, html, isBlank, titled } from "../ui.js";
import { question, wholeScenario } from "./questions.js";
import { edited } from "./store.js";

/** @import { Answer, Cells, Draft, Editor, Finding, Outline, Path, Side, Store } from "./types.js" */

/**
 * @param {Store} store
 * @param {{ emptySides?: boolean }} options `emptySides` allows a side with no units.
 * @returns {{ editor?: Editor, waiting: Answer }} There is no editor until the forms have come, or for plain text.
 */
export function useEditor(store, { emptySides } = {}) {
  const draft = store.get();
  const { outline } = draft;
  const forms = useAnswer(question("forms", draft));
  const check = useAnswer(outline ? question("check", draft, { outline: wholeScenario(draft) }) : null);
  if (!outline || !forms.columns || (forms.asked.game ?? forms.asked.ruleset) !== (draft.game ?? draft.ruleset)) return { waiting: forms };
  const isEmptySide = (/** @type {Finding} */ { at }) => at.length === 3 && at[2] === "units";
  const faults = check.faults?.filter((/** @type {Finding} */ fault) => !(emptySides && isEmptySide(fault)));
  /** @type {Editor} */
  const editor = {
    ...{ draft, outline, store, forms },
    check: { ...check, faults },
    change: (edit, run) => store.set(edited(store.get(), edit), run),
    remove: (edit) => store.replace(edited(store.get(), edit)),
  };
  return { editor, waiting: forms };
}

/** @param {Editor} editor Whether the scenario as it now stands is known to have no faults. */
export const isSound = ({ check }) => !check.stale && check.faults?.length === 0;

/** @type {(at: Path, path: Path) => boolean} */
export const isWithin = (at, path) => path.every((step, depth) => at[depth] === step);

/** @type {(findings: Finding[] | undefined, path: Path) => Finding[]} */
export const within = (findings = [], path) => findings.filter(({ at }) => isWithin(at, path));

/** @type {(findings: Finding[] | undefined, path: Path) => Finding[]} */
export const exactlyAt = (findings, path) => within(findings, path).filter(({ at }) => at.length === path.length);

/**
 * A finding's text, after the names of the keys that lead to it from a place in the outline.
 * @param {Finding} finding
 * @param {number} depth How many steps of its path the reader can already see.
 */
export function worded({ at, text }, depth) {
  const steps = at.slice(depth).map((step, place, all) => {
    if (typeof step === "number") return "";
    return typeof all[place + 1] === "number" ? `${step.replace(/s$/, "")} ${Number(all[place + 1]) + 1}` : step;
  });
  const where = steps.filter(Boolean).join(", ");
  return where ? `${titled(where)}: ${text}` : text;
}

/**
 * The faults and warnings at a place. With `inside`, those further in too.
 * @param {{ editor: Editor, path: Path, inside?: boolean }} props
 */
export function Findings({ editor: { check }, path, inside }) {
  const pick = inside ? within : exactlyAt;
  /** @type {(look: string) => (finding: Finding) => unknown} */
  const line = (look) => (finding) =>
    html`<span class=${classes("finding", look, check.stale && "outdated")}>${worded(finding, path.length)}</span>`;
  return [...pick(check.faults, path).map(line("fault")), ...pick(check.warnings, path).map(line("warning"))];
}

/** @type {(outline: Outline, place: number) => string} */
export const sideName = (outline, place) => String(outline.side[place].name ?? "").trim() || `Side ${place + 1}`;

/** @type {(unit: Cells, side?: Side) => number} */
export const countOf = (unit, side) => Number.parseInt(unit.count ?? side?.count, 10) || 1;

/** @type {(side: Side) => number} */
export const headcount = (side) => (side.units ?? []).reduce((sum, unit) => sum + countOf(unit, side), 0);

/** @type {(unit: Cells) => string} */
export const unitName = (unit) => String(unit.name || unit.vehicle || unit.weapon || "Unnamed unit");

/** @type {(outline: Outline, side: number) => Cells[]} For an edit: the list is made if the side has none. */
export function unitsOf(outline, side) {
  outline.side[side].units ??= [];
  return outline.side[side].units;
}

/**
 * Sets one key of a table. Null leaves the key out, and a number that was typed becomes a number.
 * An emptied box stays as "", so that the box does not jump back to its default while someone types.
 * @type {(table: Cells, key: string, value: unknown, isText?: boolean) => void}
 */
export function setCell(table, key, value, isText = false) {
  if (value == null || (Array.isArray(value) && isBlank(value))) delete table[key];
  else table[key] = !isText && /^-?\d/.test(String(value)) && String(Number(value)) === value ? Number(value) : value;
}

/** @type {(outline: Outline, place: number, name: string) => void} */
export function renameSide(outline, place, name) {
  if (outline.first !== undefined && outline.first === outline.side[place].name) outline.first = name;
  outline.side[place].name = name;
}
