// The points that a source leaves open, each with what its options do to one shot.
import { useAnswer } from "../engine.js";
import { inForce, rememberIn } from "../settings.js";
import { html, named, sentence, spoken } from "../ui.js";
import { Headline } from "../parts/document.js";
import { Failure } from "../parts/retry.js";

const situationInWords = (situation) =>
  Object.entries(situation)
    .map(([name, value]) => (value === true ? spoken(name) : `${spoken(name)} ${[value].flat().join(" and ")}`))
    .join(", ");

export function Rulings({ book }) {
  const worked = useAnswer(book.own ? null : { action: "rules", ruleset: book.name, effects: true, ...inForce() });
  if (book.own) return html`<p>Your own game has no rulings. To change a rule, <a href="#write">edit the game</a>.</p>`;
  const effectOf = (id) => named(worked.rulesets ?? [], book.name)?.rulings.find((one) => one.id === id)?.effect;
  return html`
    <${Failure} answer=${worked} />
    <p class="quiet">These apply to shots, plots and new battles. A battle in progress keeps the rulings that it began with.</p>
    <div class="charts">
      ${book.rulings.map((ruling) => html`<${Ruling} key=${ruling.id} ...${ruling} effect=${effectOf(ruling.id)} />`)}
    </div>
  `;
}

function Ruling({ id, question, options, in_force, effect }) {
  const option = ([name, meaning], index) => html`
    <button class="option" aria-pressed=${name === in_force} onClick=${() => rememberIn("rulings", id, name)}>
      <span>${sentence(meaning)}.</span>
      <small>${index ? name : `${name} (default)`}</small>
      ${effect && html`<${Headline} text=${effect.options[name].answer} />`}
    </button>
  `;
  return html`
    <section class="card stack" aria-label=${id}>
      <h3>${question.replaceAll("`", "")}</h3>
      ${Object.entries(options).map(option)}
      <p class="quiet">
        ${effect && `For ${spoken(effect.procedure)} with ${situationInWords(effect.situation)}.`}
        ${effect === null && "It affects only battles."}
        <br />
        <code>${id}</code>
      </p>
    </section>
  `;
}
