// The Battle screen: setting one up, or the one in play.
import { engine } from "../engine.js";
import { chosenRuleset } from "../settings.js";
import { classes, html, useState } from "../ui.js";
import { Fault, Icon, IconButton, Notice } from "../parts/basics.js";
import { Joining, Rejoin, SeatBar, SeatBriefing, UnitCard } from "../club/notices.js";
import { ShareSheet } from "../club/share.js";
import { MapScreen } from "../map/screen.js";
import { PlainCharts } from "../rules/tables.js";
import { ActionSheet } from "./action.js";
import { Board } from "./board.js";
import { exportBattle, isReferee, setDraft, showAgain, table, take, travel } from "./game.js";
import { TurnBar } from "./heading.js";
import { MenuSheet, ReportSheet } from "./menu.js";
import { isMine, Latest, Owed, owedDraft } from "./progress.js";
import { battle, putAway } from "./saved.js";
import { Setup } from "./setup.js";
import { StorageWarnings } from "./warnings.js";

export function BattleScreen() {
  const { state } = engine.use();
  const { game, writing } = battle.use();
  const { view, error, log, busy } = table.use();
  const rescue = game && html`<button onClick=${exportBattle}>Download the battle</button>`;
  let body;
  if (game?.token && !view?.seat) body = html`<${Joining} />`;
  else if (state !== "ready" && !(game && view)) {
    body = html`
      <${Notice}>${game && "Your battle is saved. "}The referee is not available until Python has started. ${rescue}<//>
      <${PlainCharts} name=${chosenRuleset().name} />
    `;
  } else if (!game) body = html`<${Rejoin} /><${Setup} />`;
  else if (view?.map) body = html`<${MapScreen} view=${view} draft=${log === game.log && game.draft} />`;
  else if (view) body = html`<${Playing} view=${view} draft=${log === game.log && game.draft} />`;
  else if (error) {
    body = html`
      <div class="row">
        <button onClick=${showAgain}>Try again</button>
        ${rescue}
        <button onClick=${() => putAway("A battle that would not open")}>Put it away</button>
      </div>
    `;
  }
  return html`
    ${!game?.token && html`<${StorageWarnings} />`}
    <${Fault} error=${game && error} />
    ${body}
    ${game && view && html`<${UnitCard} view=${view} /><${ShareSheet} view=${view} />`}
    <span hidden aria-busy=${busy || writing > 0} />
  `;
}

function Playing({ view, draft }) {
  const [menu, setMenu] = useState(false);
  const [reading, setReading] = useState(false);
  const onlyResult = view.result && view.recent.at(-1)?.told.join(" ") === view.result.text;
  const next = view.result ? { label: "Report", urgent: true, go: () => setReading(true) } : nextStep(view);
  return html`
    ${view.warnings.map((warning) => html`<${Notice}>${warning}<//>`)}
    <${TurnBar} view=${view} onMenu=${() => setMenu(true)} />
    <${SeatBar} view=${view} />
    <${Outcome} view=${view} onReport=${() => setReading(true)} />
    <div class="columns battle">
      <div class="side">
        <section class="dock" aria-label="Next step">
          <div class="row">
            ${
              isReferee(view) &&
              html`
                <button disabled=${!view.undo} title=${view.undo} onClick=${() => travel("undo")}>
                  <${Icon} name="undo" />
                  Undo
                </button>
              `
            }
            ${
              view.redo &&
              html`<${IconButton} icon="redo" label="Redo" title=${view.redo} onClick=${() => travel("redo")} />`
            }
            ${
              next
                ? html`
                    <button class=${classes("grow", next.urgent && "primary")} onClick=${next.go}>${next.label}</button>
                  `
                : html`<p class="grow quiet">${hintFor(view)}</p>`
            }
          </div>
        </section>
        ${!onlyResult && html`<${Latest} view=${view} />`}
        ${!view.result && html`<${Owed} view=${view} />`}
        <${SeatBriefing} view=${view} />
      </div>
      <div class="stack">
        ${view.advice && !hasOutcome(view) && html`<p class="advice">${view.advice}</p>`}
        <${Board} view=${view} />
      </div>
    </div>
    ${draft && html`<${ActionSheet} view=${view} draft=${draft} />`}
    ${menu && html`<${MenuSheet} view=${view} onReport=${() => setReading(true)} onClose=${() => setMenu(false)} />`}
    ${reading && html`<${ReportSheet} view=${view} onClose=${() => setReading(false)} />`}
  `;
}

function hintFor(view) {
  if (isReferee(view)) return "Tap a unit to act with it.";
  return view.your_turn ? "Tap one of your units to act with it." : "Tap a unit to look at it.";
}

const hasOutcome = ({ result, beaten = [] }) => Boolean(result) || beaten.length > 0;

/** The game's result or, before that, which side is beaten. */
function Outcome({ view, onReport }) {
  if (!hasOutcome(view)) return null;
  return html`
    <section class="card outcome" aria-label="Outcome">
      <p role="status">${view.result?.text ?? view.advice}</p>
      ${
        view.result
          ? html`<small>It ended in turn ${view.turn}.${isReferee(view) && " Undo reopens it."}</small>`
          : html`<button onClick=${onReport}>Report</button>`
      }
    </section>
  `;
}

/** A game that is decided is ended. Otherwise what is owed comes first, then the turn's end, then the last shot again. */
function nextStep({ owed, offers, sides, decided }) {
  const ending = decided && offers.find((one) => one.do === "end-game");
  if (ending) return { label: ending.label, urgent: true, go: () => take(ending) };
  const due = owed.find((one) => one.due && isMine(one));
  if (due?.choice) return { label: `Answer for ${due.unit}`, urgent: true, go: () => setDraft(owedDraft(due)) };
  const turnOver = sides.every((side) => !side.to_act.length);
  const offer = offers.find((one) => (due ? one.do === due.offer.do : turnOver ? one.do === "end-turn" : one.repeat));
  if (due && !offer) return { label: `Roll for ${due.unit}`, urgent: true, go: () => setDraft(owedDraft(due)) };
  return offer && { label: offer.label, urgent: !offer.repeat, go: () => take(offer) };
}
