// The line above a battle: the turn, whose dice are used, and the menu.
import { remember, settings } from "../settings.js";
import { html } from "../ui.js";
import { Chip, Icon, IconButton } from "../parts/basics.js";

/**
 * @param {{ view: { result: unknown, turn: number, name: string, title: string, map?: { turns: number },
 *   seat?: { role: string } }, onMenu: () => void }} props
 */
export function TurnBar({ view, onMenu }) {
  const { realDice } = settings.use();
  return html`
    <div class="turn">
      <div>
        <h2>${view.result ? "Game over" : `Turn ${view.turn}${view.map ? ` of ${view.map.turns}` : ""}`}</h2>
        <p class="quiet" title=${view.title}>${view.name || view.title}</p>
      </div>
      ${
        view.seat?.role !== "spectator" &&
        html`
          <${Chip} on=${realDice} onClick=${() => remember({ realDice: !realDice })}>
            <${Icon} name="dice" />
            Real dice
          <//>
        `
      }
      <${IconButton} icon="more" label="Battle menu" onClick=${onMenu} />
    </div>
  `;
}
