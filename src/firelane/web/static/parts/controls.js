// One control for each kind of input. Each takes `input` (its schema), `value` and `onChange`; null is "left out".
import { choiceLabel, classes, html, isBlank, spoken, toggled, useState } from "../ui.js";
import { Chip, IconButton, Select } from "./basics.js";
import { Distance, WholeNumber } from "./stepper.js";

const MOST_CHIPS = 6;
const MOST_NUMBER_CHIPS = 13;
const WORDS = { __proto__: null, true: "yes", false: "no" };
const OTHER = "\0";

export const plain = (name) =>
  String(name)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
const numbers = (least, most) => Array.from({ length: most - least + 1 }, (_, index) => least + index);
const mayBeBlank = (input) => !input.required && input.default == null;

export function Control(props) {
  const { kind, choices, least, most, build } = props.input;
  if (build) return html`<${Built} ...${props} />`;
  if (kind === "flag") return html`<${Chips} ...${props} choices=${[true, false]} />`;
  if (kind === "distance") return html`<${Distance} ...${props} />`;
  if (kind === "whole" && most - least < MOST_NUMBER_CHIPS) {
    return html`<${Chips} ...${props} choices=${numbers(least, most)} />`;
  }
  if (kind === "whole") return html`<${WholeNumber} ...${props} />`;
  if (!choices?.length) return html`<${Typed} ...${props} />`;
  if (choices.length <= MOST_CHIPS && kind !== "text") return html`<${Chips} ...${props} choices=${choices} />`;
  return html`<${Listed} ...${props} />`;
}

function Chips({ input, value, choices, onChange }) {
  const chip = (choice) => {
    const on = plain(choice) === plain(value);
    return html`
      <${Chip} on=${on} onClick=${() => onChange(on && mayBeBlank(input) ? null : choice)}>
        ${input.least < 0 && choice > 0 ? `+${choice}` : (WORDS[choice] ?? spoken(choice))}
      <//>
    `;
  };
  return html`<div class=${classes("chips", input.kind === "whole" ? "numbers" : "fill")}>${choices.map(chip)}</div>`;
}

function Typed({ label, value, onChange }) {
  const typed = ({ target }) => onChange(target.value);
  return html`
    <input aria-label=${label} value=${value ?? ""} onInput=${typed} autocapitalize="off" spellcheck=${false} />
  `;
}

/** A long list. A `text` input also takes a name that is not on it, such as a real gun's. */
function Listed(props) {
  const { input, label, value, onChange } = props;
  const [typing, setTyping] = useState(false);
  const listed =
    input.choices.find((choice) => choice === value) ?? input.choices.find((choice) => plain(choice) === plain(value));
  const other = typing || (!isBlank(value) && !listed);
  const options = [
    ...(mayBeBlank(input) || isBlank(value) ? [["", "–"]] : []),
    ...input.choices.map((choice) => [choice, choiceLabel(input, choice)]),
    ...(input.kind === "text" || other ? [[OTHER, "Something else…"]] : []),
  ];
  function pick(choice) {
    setTyping(choice === OTHER);
    if (choice !== OTHER) onChange(choice || null);
  }
  return html`
    <${Select} aria-label=${label} options=${options} value=${other ? OTHER : (listed ?? "")} onChange=${pick} />
    ${other && html`<${Typed} ...${props} label="${label}, typed" />`}
  `;
}

/** A value put together from pieces, such as a squad: one of `first`, then any of `more`. */
function Built({ input: { build }, label, value, onChange }) {
  const [first, ...more] = String(value).split(/[:+]/).filter(Boolean);
  const set = (head, tail) => onChange(tail.length ? head + build.then + tail.join("+") : head);
  const options = [...new Set([...build.first, first])].map((one) => [one, spoken(one)]);
  const piece = (one, at) => {
    const change = (to) => set(first, more.map((old, index) => (index === at ? to : old)).filter(Boolean));
    const choices = [...new Set([...build.more, one])].map((choice) => [choice, choice]);
    return html`
      <${Select}
        class="piece"
        aria-label="${label}, die ${at + 1}"
        value=${one}
        onChange=${change}
        options=${[...choices, ...(more.length > 1 ? [["", "none"]] : [])]}
      />
    `;
  };
  const add = () => set(first, [...more, more.at(-1) ?? build.more[0]]);
  return html`
    <div class="built">
      <${Select} aria-label=${label} options=${options} value=${first} onChange=${(to) => set(to, more)} />
      ${
        build.repeats
          ? html`
              ${more.map(piece)}
              <${IconButton} icon="plus" label="${label}: add a die" onClick=${add} />
            `
          : build.more.map(
              (one) => html`
                <${Chip} on=${more.includes(one)} onClick=${() => set(first, toggled(more, one))}>${one}<//>
              `,
            )
      }
    </div>
  `;
}
