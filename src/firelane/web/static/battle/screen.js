// The Battle screen: setting one up, or the one in play.
import { engine } from "../engine.js";
import { chosenRuleset, remember, settings } from "../settings.js";
import { classes, html, useState } from "../ui.js";
import { Chip, Fault, Icon, IconButton, Notice } from "../parts/basics.js";
import { PlainCharts } from "../rules/tables.js";
import { ActionSheet } from "./action.js";
import { Board } from "./board.js";
import { exportBattle, showAgain, table, take, travel } from "./game.js";
import { MenuSheet } from "./menu.js";
import { Latest, Owed } from "./progress.js";
import { battle, putAway } from "./saved.js";
import { Setup } from "./setup.js";
import { StorageWarnings } from "./warnings.js";

export function BattleScreen() {
  const { state } = engine.use();
  const { game } = battle.use();
  const { view, error, log } = table.use();
  const rescue = game && html`<button onClick=${exportBattle}>Download the battle</button>`;
  let body;
  if (state !== "ready") {
    body = html`<${Notice}>${game && "Your battle is saved. "}The referee needs Python to start. ${rescue}<//>
      <${PlainCharts} name=${chosenRuleset().name} />`;
  } else if (!game) body = html`<${Setup} />`;
  else if (view) body = html`<${Playing} view=${view} draft=${log === game.log && game.draft} />`;
  else if (error) {
    body = html`<div class="row">
      <button onClick=${showAgain}>Try again</button>${rescue}
      <button onClick=${() => putAway("A battle that would not open")}>Put it away</button>
    </div>`;
  }
  return html`<${StorageWarnings} /><${Fault} error=${game && error} />${body}`;
}

function Playing({ view, draft }) {
  const { realDice } = settings.use();
  const [menu, setMenu] = useState(false);
  const next = view.owed.some((owed) => owed.due) ? nextOwed(view) : view.offers.find((offer) => offer.repeat);
  const turnOver = view.sides.every((side) => !side.to_act.length);
  const shown = next ?? (turnOver ? view.offers[0] : null);
  return html`
    ${view.warnings.map((warning) => html`<${Notice}>${warning}<//>`)}
    <div class="turn">
      <div>
        <h2>Turn ${view.turn}</h2>
        <p class="quiet">${view.name || view.title}</p>
      </div>
      <${Chip} on=${realDice} onClick=${() => remember({ realDice: !realDice })}><${Icon} name="dice" />Real dice<//>
      <${IconButton} icon="more" label="Battle menu" onClick=${() => setMenu(true)} />
    </div>
    <div class="columns battle">
      <div class="side">
        <section class="dock" aria-label="Next step">
          <div class="row">
            <button disabled=${!view.undo} title=${view.undo} onClick=${() => travel("undo")}>
              <${Icon} name="undo" />Undo
            </button>
            ${view.redo && html`<${IconButton} icon="redo" label="Redo" title=${view.redo} onClick=${() => travel("redo")} />`}
            ${shown
              ? html`<button class=${classes("grow", !shown.repeat && "primary")} onClick=${() => take(shown)}>${shown.label}</button>`
              : html`<p class="grow quiet">Tap a unit to act with it.</p>`}
          </div>
        </section>
        <${Latest} view=${view} />
        <${Owed} view=${view} />
      </div>
      <${Board} view=${view} />
    </div>
    ${draft && html`<${ActionSheet} view=${view} draft=${draft} />`}
    ${menu && html`<${MenuSheet} view=${view} onClose=${() => setMenu(false)} />`}
  `;
}

/** A choice holds up the tests behind it, so it comes first. */
function nextOwed(view) {
  const first = view.owed.find((owed) => owed.due);
  return first.choice ? first.offer : view.offers[0];
}
