// Every unit, by side and platoon, with who has yet to act.
import { classes, html } from "../ui.js";
import { draftOf, setDraft } from "./game.js";

export function Board({ view }) {
  return html`<div class="board">
    ${view.advice && html`<p class="advice">${view.advice}</p>`}
    ${view.sides.map(
      (side, index) =>
        html`<section class="force force-${index % 4}" aria-label=${side.name}>
          <h3><span>${side.name}</span><small>${side.to_act.length} to act</small></h3>
          ${side.groups.map(
            (group) =>
              html`${group.name && html`<h4>${group.name}</h4>`}
                <div class="units">${group.units.map((name) => html`<${Unit} key=${name} name=${name} view=${view} />`)}</div>`,
          )}
        </section>`,
    )}
  </div>`;
}

function Unit({ name, view }) {
  const { out, activated, about, markers, offers } = view.units[name];
  const owes = view.owed.filter((owed) => owed.unit === name).length;
  const first = offers.find((offer) => offer.shot) ?? offers[0];
  return html`<button class=${classes("unit", out && "out", activated && "acted")} onClick=${() => setDraft(draftOf(first, name))}>
    <span class="name"><b>${name}</b>${activated && !out && html`<i>acted</i>`}</span>
    <small>${about}</small>
    <span class="markers">
      ${markers.map((marker) => html`<span>${marker}</span>`)} ${owes > 0 && html`<span class="owes">owes ${owes}</span>`}
    </span>
  </button>`;
}
