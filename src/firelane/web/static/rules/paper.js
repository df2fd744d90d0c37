// A rule set's paper: the server says which pieces it has, and what each can be asked.
import { useAnswer } from "../engine.js";
import { inForce, remember, settings } from "../settings.js";
import { html, useState } from "../ui.js";
import { Fault, Labelled } from "../parts/basics.js";
import { Form, given } from "../parts/form.js";
import { PrintButton } from "../parts/paper.js";

const TITLES = { sheet: "Reference sheet", ruler: "Range ruler", templates: "Templates" };
const SIZES = [
  ["a4", "A4"],
  ["letter", "Letter"],
];

export function Paper({ book }) {
  const { paper } = settings.use();
  const { offers = {}, error, stale } = useAnswer({ offers: book.name }, { route: "print" });
  const pieces = Object.keys(TITLES).filter((kind) => kind in offers);
  return html`
    <${Fault} error=${error} />
    <div class="stack narrow" aria-busy=${stale}>
      <${Labelled} label="Paper size" options=${SIZES} value=${paper} onChange=${(to) => remember({ paper: to })} />
      ${pieces.map((kind) => html`<${Piece} key=${kind} kind=${kind} keys=${offers[kind]} ruleset=${book.name} />`)}
      <p class="quiet">Print at 100%, not "fit to page". Unit cards are on the Battle screen, with the roster.</p>
    </div>
  `;
}

function Piece({ kind, keys, ruleset }) {
  const [values, setValues] = useState({});
  const inputs = keys.map((name) => ({
    name,
    common: false,
    ...(name === "inches" && { kind: "flag", default: false }),
  }));
  return html`
    <section class="card stack" aria-label=${TITLES[kind]}>
      <${PrintButton} request=${{ print: kind, ruleset, ...given(inputs, values), ...inForce() }}>
        ${TITLES[kind]} (PDF)
      <//>
      <${Form} inputs=${inputs} values=${values} onChange=${setValues} />
    </section>
  `;
}
