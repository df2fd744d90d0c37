// A rule set's paper: the engine says which pieces it has, and what each can be asked.
import { useAnswer } from "../engine.js";
import { inForce, rememberIn, settings } from "../settings.js";
import { html } from "../ui.js";
import { Fault } from "../parts/basics.js";
import { atScale, Form, given } from "../parts/form.js";
import { PrintButton } from "../parts/paper.js";
import { PaperSize } from "../parts/scenario-paper.js";
import { splitDistance } from "../parts/stepper.js";

const TITLES = { sheet: "Reference sheet", ruler: "Range stick", templates: "Templates" };

export function Paper({ book }) {
  settings.use();
  const { forms = {}, asked, error, stale } = useAnswer({ action: "print", offers: book.name, ruleset: book.name, ...inForce(book.name) });
  const pieces = asked?.offers === book.name ? Object.keys(TITLES).filter((kind) => kind in forms) : [];
  return html`
    <${Fault} error=${error} />
    <div class="stack narrow" aria-busy=${stale}>
      <${PaperSize} />
      ${pieces.map((kind) => html`<${Piece} key=${kind} kind=${kind} inputs=${forms[kind]} ruleset=${book.name} />`)}
      <p class="quiet">Print at 100%, not "fit to page". Unit cards are on the Battle screen, with the roster.</p>
    </div>
  `;
}

function Piece({ kind, inputs, ruleset }) {
  const key = `${ruleset}/paper/${kind}`;
  const values = settings.use().values[key] ?? {};
  const options = given(inputs, values);
  // A ruler's own unit can follow its ground scale, so each length is sent with the unit that its box shows.
  for (const { name, unit } of atScale(inputs, values)) {
    if (unit && name in options && !splitDistance(options[name]).unit) options[name] += unit;
  }
  return html`
    <section class="card stack" aria-label=${TITLES[kind]}>
      <h3>${TITLES[kind]}</h3>
      <${Form}
        inputs=${inputs.map((input) => ({ ...input, common: true }))}
        values=${values}
        onChange=${(to) => rememberIn("values", key, to)}
      />
      <${PrintButton} request=${{ print: kind, ruleset, ...options, ...inForce(ruleset) }}>${TITLES[kind]} (PDF)<//>
    </section>
  `;
}
