// A number, by taps or typed: a count, or a distance with a switch for its unit.
import { html, isBlank, useState } from "../ui.js";
import { IconButton, Select } from "./basics.js";

/**
 * @typedef {string | number | null | undefined} Value
 * @typedef {{currentTarget: HTMLInputElement}} BoxEvent
 * @typedef {object} NumberInput
 * @property {boolean} [required]
 * @property {number} [least]
 * @property {number} [most]
 * @property {string} [unit] A distance's unit when its value is a bare number.
 * @property {string[]} [unit_choices] The units on its switch.
 * @property {string} [preferredUnit] The unit that an empty box starts on, if not `unit`.
 * @typedef {object} Props
 * @property {NumberInput} input
 * @property {string} label
 * @property {Value} value
 * @property {Value} [usual] A typical value, which sets the length of the tape.
 * @property {(value: Value) => void} onChange
 */

/**
 * "22in" as its number and its unit. Any other text is left whole, for the engine to read or refuse.
 * @param {Value} value
 */
export function splitDistance(value) {
  const text = String(value ?? "");
  const [, digits = text, unit = ""] = text.match(/^(.*[\d.,])\s*([a-z"']+)\.?\s*$/i) ?? [];
  return { digits, unit: unit.toLowerCase() };
}

/** @param {Value} value */
const amountOf = (value) => Number.parseFloat(String(value).replace(",", ".")) || 0;

/** @param {Props} props */
export const WholeNumber = (props) => html`<${Stepper} ...${props} text=${props.value ?? ""} />`;

/**
 * The box holds the number and the switch holds the unit, so typing a new number never changes the unit.
 * @param {Props} props
 */
export function Distance({ input, label, value, usual, onChange }) {
  // What was typed stays in the box while it has the focus, so that "22mm" can be typed by way of "22m".
  const [typed, setTyped] = useState(/** @type {{text: string, value: Value, unit: string} | null} */ (null));
  // An empty value has no unit, so the one on the switch is kept here. "" is the input's own.
  const [unitWhenEmpty, setUnitWhenEmpty] = useState(input.preferredUnit ?? "");
  const { unit: ownUnit = "", unit_choices: choices = [] } = input;
  const written = splitDistance(value);
  const typing = typed && String(typed.value) === String(value ?? "") ? typed : null;
  const unit = typing?.unit ?? ((isBlank(value) ? unitWhenEmpty : written.unit) || ownUnit);

  /**
   * A number in the input's own unit stays bare, and so follows a change of scale.
   * @param {string | number} amount
   * @param {string} to
   */
  function withUnit(amount, to) {
    setUnitWhenEmpty(to === ownUnit ? "" : to);
    return to === ownUnit || !/[\d.,]\s*$/.test(String(amount)) ? amount : `${amount}${to}`;
  }
  /** @param {string} text */
  function type(text) {
    const typedUnit = splitDistance(text).unit;
    const shown = choices.includes(typedUnit) ? typedUnit : unit;
    const next = withUnit(text, shown);
    setTyped({ text, value: next, unit: shown });
    onChange(next);
  }
  /**
   * @param {string | number} amount
   * @param {string} to
   */
  function set(amount, to = unit) {
    setTyped(null);
    onChange(withUnit(amount, to));
  }
  /** @param {string} to */
  const switchTo = (to) => set(written.digits, to);
  const options = [...new Set([...choices, unit])].map((one) => [one, one]);
  return html`
    <${Stepper}
      ...${{ input, label, usual, unit }}
      text=${typing?.text ?? written.digits}
      onChange=${set}
      onType=${type}
      onBlur=${() => setTyped(null)}
    >
      ${
        ownUnit &&
        html`<${Select} class="unit-switch" aria-label="${label}: unit" options=${options} value=${unit} onChange=${switchTo} />`
      }
    <//>
  `;
}

/**
 * @param {Omit<Props, "value"> & {text: string, unit?: string, onType?: (text: string) => void, onBlur?: () => void,
 *   children?: unknown}} props
 */
function Stepper({ input, label, text, unit, usual, onChange, onType = onChange, onBlur, children }) {
  const { least = 0, most = Infinity } = input;
  const amount = amountOf(text);
  /** @param {number} to */
  const set = (to) => onChange(Math.min(most, Math.max(least, to)));
  /** @param {BoxEvent & Event} event */
  function selectAll(event) {
    event.currentTarget.select();
    // Otherwise WebKit answers the end of a click by putting a caret where the selection was.
    event.preventDefault();
  }
  const typical = (amountOf(usual) || 20) * (unit ? 3 : 1.5);
  return html`
    <div class="stepper">
      <${IconButton} icon="minus" label="${label}: less" onClick=${() => set(Math.ceil(amount) - 1)} />
      <div class="amount">
        <input
          aria-label=${label}
          value=${text}
          placeholder="–"
          inputmode="decimal"
          autocomplete="off"
          onInput=${(/** @type {BoxEvent} */ { currentTarget }) => onType(currentTarget.value)}
          onFocus=${selectAll}
          onMouseUp=${selectAll}
          onBlur=${onBlur}
        />
        ${children}
      </div>
      <${IconButton} icon="plus" label="${label}: more" onClick=${() => set(Math.floor(amount) + 1)} />
      ${
        least < 0 &&
        html`<button aria-label="${label}: change sign" disabled=${!amount} onClick=${() => set(-amount)}>±</button>`
      }
    </div>
    ${input.required && html`<${Tape} key=${unit} label=${label} amount=${amount} typical=${typical} onChange=${set} />`}
  `;
}

/**
 * The least of 10, 20, 30, 60, 100, 200 and so on that reaches `amount`.
 * @param {number} amount
 */
function roundAbove(amount) {
  const power = 10 ** Math.floor(Math.log10(Math.max(amount, 10)));
  return power * ([1, 2, 3, 6].find((step) => step * power >= amount) ?? 10);
}

/**
 * A slider drawn as a tape measure. It grows to reach a larger amount, and does not shrink under the finger.
 * @param {{label: string, amount: number, typical: number, onChange: (amount: number) => void}} props
 */
function Tape({ label, amount, typical, onChange }) {
  const [reach, setReach] = useState(() => roundAbove(typical));
  if (amount > reach && amount < 1e6) setReach(roundAbove(amount));
  const marks = reach % 3 ? 5 : 6;
  return html`
    <div class="tape" style=${{ "--marks": marks }}>
      <input
        type="range"
        aria-label="${label}, on a tape"
        min="0"
        max=${reach}
        value=${amount}
        onInput=${(/** @type {BoxEvent} */ { currentTarget }) => onChange(Number(currentTarget.value))}
      />
      <div aria-hidden="true">
        ${Array.from({ length: marks + 1 }, (_, mark) => html`<span>${(reach * mark) / marks}</span>`)}
      </div>
    </div>
  `;
}
