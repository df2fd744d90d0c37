// More weapons on the same target. Each attempt keeps only the inputs in which it differs from the first.
import { Icon, IconButton, Labelled } from "../parts/basics.js";
import { Trace } from "../parts/dice.js";
import { Form, given } from "../parts/form.js";
import { choiceLabel, classes, html, named, spoken, titled, useState } from "../ui.js";

/**
 * @typedef {Record<string, unknown>} Values An attempt's inputs by name. In a list of changes, null leaves one out.
 * @typedef {Values & {plus?: Values[], measure?: string}} ShotValues The first attempt's inputs, and the others.
 * @typedef {object} Procedure
 * @property {{name: string}[]} inputs
 * @property {Record<string, string | string[]>} outcome Each field's kind, or its words in rising order.
 * @property {string} usual_total The field to add up until the player picks another.
 * @property {Values} example
 * @property {string} summary
 * @typedef {{answer: string, no_shot: string | null, trace: object[]}} AttemptOdds
 */

/**
 * The keys that an odds request needs for the other attempts, if there are any.
 * @param {Procedure} procedure
 * @param {ShotValues} values
 */
export const totalOf = (procedure, { plus, measure }) =>
  plus?.length ? { plus, measure: measure ?? procedure.usual_total } : {};

/**
 * @param {Procedure} procedure
 * @param {Values} first
 * @param {Values} other
 * @returns {Values}
 */
function changesBetween({ inputs }, first, other) {
  const [before, after] = [given(inputs, first), given(inputs, other)];
  const changed = inputs.filter(({ name }) => String(before[name]) !== String(after[name]));
  return Object.fromEntries(changed.map(({ name }) => [name, after[name] ?? null]));
}

/**
 * @param {Procedure} procedure
 * @param {Values} changes
 */
function changesInWords({ inputs }, changes) {
  const words = Object.entries(changes).map(([name, value]) => {
    if (value === null) return `${spoken(name)} left out`;
    return value === true ? spoken(name) : `${spoken(name)} ${choiceLabel(named(inputs, name), [value].flat().join(" and "))}`;
  });
  return words.join(", ") || "the same again";
}

/**
 * What can be added up: each number and yes-or-no, and each word above the lowest.
 * @param {Procedure} procedure
 * @returns {[string, string][]}
 */
const measuresOf = ({ outcome }) =>
  Object.entries(outcome).flatMap(([name, kind]) =>
    Array.isArray(kind)
      ? kind.slice(1).map((word) => /** @type {[string, string]} */ ([`${name}=${word}`, `${titled(name)}: ${word}`]))
      : [[name, titled(name)]],
  );

/**
 * The other attempts, one open at a time, and the button that adds one.
 * @param {object} props
 * @param {Procedure} props.procedure
 * @param {ShotValues} props.values
 * @param {AttemptOdds[]} [props.odds] Every attempt's own odds, from the first.
 * @param {(values: ShotValues) => void} props.onChange
 * @param {(situation: Values, realDice: boolean) => void} props.onRoll
 */
export function Attempts({ procedure, values, odds, onChange, onRoll }) {
  const [open, setOpen] = useState(-1);
  const { inputs } = procedure;
  const { plus = [], measure } = totalOf(procedure, values);
  /** @param {Values[]} to */
  const setPlus = (to) => onChange({ ...values, plus: to });
  function add() {
    setOpen(plus.length);
    setPlus([...plus, {}]);
  }
  /**
   * @param {Values} changes
   * @param {number} place
   */
  function attempt(changes, place) {
    const own = { ...values, ...changes };
    const title = `Attempt ${place + 2}`;
    const isOpen = place === open;
    const blocked = !odds?.[place + 1] || Boolean(odds[place + 1]?.no_shot);
    /** @param {Values} to */
    const change = (to) => setPlus(plus.map((old, at) => (at === place ? changesBetween(procedure, values, to) : old)));
    function remove() {
      setOpen(-1);
      setPlus(plus.filter((_, at) => at !== place));
    }
    return html`
      <section class="attempt stack" aria-label=${title} key=${place}>
        <div class="attempt-head">
          <button class="fold" aria-expanded=${isOpen} onClick=${() => setOpen(isOpen ? -1 : place)}>
            <b>${title}</b>
            <span class="changed">${changesInWords(procedure, changes)}</span>
          </button>
          <${IconButton} class="square bare" icon="close" label="Remove attempt ${place + 2}" onClick=${remove} />
        </div>
        ${
          isOpen &&
          html`
            <${Form}
              inputs=${inputs}
              values=${own}
              usual=${procedure.example}
              summary="Change only what differs from the first attempt."
              onChange=${change}
            />
          `
        }
        <div class="row fill">
          <button disabled=${blocked} onClick=${() => onRoll(given(inputs, own), true)}>Real dice</button>
          <button disabled=${blocked} onClick=${() => onRoll(given(inputs, own), false)}>Roll attempt ${place + 2}</button>
        </div>
      </section>
    `;
  }
  const isShot = inputs.some(({ name }) => name === "weapon");
  const measures = measuresOf(procedure);
  return html`
    ${plus.map(attempt)}
    <div class="row">
      <button class="bare" onClick=${add}><${Icon} name="plus" /> Add another ${isShot ? "weapon" : "attempt"}</button>
    </div>
    ${
      measure &&
      html`
        <${Labelled}
          label="Add up"
          value=${measure}
          options=${measures.some(([one]) => one === measure) ? measures : [...measures, [measure, measure]]}
          onChange=${(/** @type {string} */ to) => onChange({ ...values, measure: to })}
        />
      `
    }
  `;
}

/**
 * Each attempt's own answer and modifiers.
 * @param {{attempts: AttemptOdds[]}} props
 */
export const Workings = ({ attempts }) =>
  attempts.map(
    ({ answer, no_shot, trace }, place) => html`
      <div class="attempt-answer">
        <h3>Attempt ${place + 1}</h3>
        <p class=${classes(no_shot && "warning")}>${answer}</p>
      </div>
      <${Trace} steps=${trace} />
    `,
  );
