// Every unit, by side and platoon, with who has yet to act.
import { classes, html } from "../ui.js";
import { openUnit, setDraft } from "./game.js";
import { isMine, owedDraft } from "./progress.js";

// With more units than this on a side, tiles leave out their descriptions so that a company fits a screen or two.
const ROOMY = 8;

export function Board({ view }) {
  const crowded = view.sides.some((side) => side.groups.flatMap((group) => group.units).length > ROOMY);
  const group = ({ name, units }) => html`
    ${name && html`<h4>${name}</h4>`}
    <div class="units">
      ${units.map((unit) => html`<${Unit} key=${unit} name=${unit} view=${view} />`)}
    </div>
  `;
  const side = ({ name, to_act, groups }, index) => html`
    <section class="force force-${index % 4}" aria-label=${name}>
      <h3>
        <span>${name}</span>
        <small>${view.beaten?.includes(name) ? "beaten" : !view.result && `${to_act.length} to act`}</small>
      </h3>
      ${groups.map(group)}
    </section>
  `;
  return html`<div class=${classes("board", crowded && "crowded")}>${view.sides.map(side)}</div>`;
}

function Unit({ name, view }) {
  const { out, activated, about, markers } = view.units[name];
  const owes = view.owed.some((owed) => owed.unit === name && owed.due);
  // It settles what it owes before it acts.
  const first = !out && view.owed.find((owed) => owed.unit === name && isMine(owed) && (owed.due || !activated));
  const own = view.seat?.role === "player" && (view.seat.units.includes(name) ? "own" : "others");
  const open = () => (first ? setDraft({ ...owedDraft(first), unit: name }) : openUnit(name));
  return html`
    <button class=${classes("unit", out && "out", activated && "acted", owes && "owes", own)} title=${about} onClick=${open}>
      <b>${name}</b>
      <small>${about}</small>
      <span class="markers">
        ${markers.map((marker) => html`<span class=${classes(/^\d/.test(marker) && "count")}>${marker}</span>`)}
      </span>
      ${own === "own" && html`<span class="unseen">yours</span>`}
      ${activated && !out && html`<span class="unseen">acted</span>`}
    </button>
  `;
}
