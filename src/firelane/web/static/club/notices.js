// What the Battle screen says about a seat: whose it is, who is to play, and whether the board is up to date.
import { engine } from "../engine.js";
import { classes, html } from "../ui.js";
import { Notice, Sheet } from "../parts/basics.js";
import { table } from "../battle/game.js";
import { battle } from "../battle/saved.js";
import { connection, lastSeat, leaveSeat, takeSeat } from "./seat.js";
import { openShare } from "./share.js";

/** @import { View } from "../map/types.js" */

const MOST_NAMES = 4;

/** @param {View} view Everyone who owes something must settle it. Otherwise any one of those waited for may act. */
function whoseTurn({ seat, waiting_for: waiting = [], your_turn: yours, result, owed }) {
  if (result) return "The game is over";
  const others = waiting.filter((name) => !yours || name !== seat?.name);
  if (yours && (seat?.role !== "player" || !others.length)) return "Your turn";
  const names = yours ? ["you", ...others] : others;
  if (names.length > MOST_NAMES) names.splice(MOST_NAMES - 1, Infinity, `${names.length - MOST_NAMES + 1} others`);
  const type = owed.some(({ due }) => due) ? "conjunction" : "disjunction";
  return `Waiting for ${new Intl.ListFormat("en-GB", { type }).format(names)}`;
}

function Trouble() {
  const { trouble, refused } = connection.use();
  const choices = html`
    <div class="row">
      <button onClick=${() => takeSeat(battle.get().game.token)}>Try again</button>
      <button onClick=${leaveSeat}>Leave this seat</button>
    </div>
  `;
  return trouble && html`<${Notice} bad>${trouble} ${refused && choices}<//>`;
}

export function Joining() {
  if (engine.get().engine !== "server") {
    return html`
      <${Notice} bad>
        This link does not work here. Scan the referee's QR code again.
        <button onClick=${leaveSeat}>Leave this seat</button>
      <//>
    `;
  }
  const { trouble, refused } = connection.use();
  return html`
    ${trouble ? html`<${Trouble} />` : html`<p class="quiet" aria-busy="true">Joining the battle…</p>`}
    ${trouble && !refused && html`<button onClick=${leaveSeat}>Leave this seat</button>`}
  `;
}

export function Rejoin() {
  const seat = lastSeat();
  return (
    seat &&
    html`<${Notice}>You were in a shared battle: ${seat.title}. <button onClick=${() => takeSeat(seat.token)}>Rejoin</button><//>`
  );
}

/** @param {{ view: View }} props */
export function SeatBar({ view }) {
  const { seat, your_turn: yours } = view;
  if (!seat) return null;
  const name = { player: seat.name, referee: "Referee", spectator: "Spectator" }[seat.role];
  return html`
    <section class=${classes("seat", seat.role, yours && "your-turn")} aria-label="Seat">
      <div class="row">
        <span>${name}${seat.side && seat.side !== seat.name && html` <small>(${seat.side})</small>`}</span>
        <b role="status">${whoseTurn(view)}</b>
        ${seat.role === "referee" && html`<button onClick=${openShare}>Share</button>`}
      </div>
      ${view.undone && html`<${Notice}>The referee has undone this: ${view.undone}<//>`}
      <${Trouble} />
    </section>
  `;
}

/** @param {{ view: View, notesOnly?: boolean }} props A map has its own card for the briefing itself. */
export function SeatBriefing({ view: { briefing = [], turn }, notesOnly }) {
  const lines = briefing.flatMap(({ side, text, notes }) => [...(text && !notesOnly ? [[side, text]] : []), ...notes]);
  const shown = lines.map(([name, text]) => html`<p><b>${name}:</b> ${text}</p>`);
  if (notesOnly || !lines.length) return shown;
  return html`
    <details class="card seat-briefing" open=${turn === 1 || undefined}>
      <summary>Briefing</summary>
      <div class="list">${shown}</div>
    </details>
  `;
}

/** @param {{ view: View }} props A unit that this seat can do nothing with just now. */
export function UnitCard({ view }) {
  const unit = view.units[table.use().described];
  if (!unit) return null;
  const isOwn = view.seat?.units.includes(unit.name);
  return html`
    <${Sheet} title=${unit.name} onClose=${() => table.set({ described: null })}>
      <p>${[unit.side, unit.about, ...unit.markers.filter((marker) => !unit.about.includes(marker))].join(" · ")}</p>
      ${view.seat?.role === "player" && html`<p class="quiet">${isOwn ? "This unit cannot act now." : "You do not command this unit."}</p>`}
    <//>
  `;
}
