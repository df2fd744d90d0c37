import { html } from "../ui.js";
import { Notice } from "../parts/basics.js";
import { exportBattle } from "./game.js";
import { battle } from "./saved.js";

export function StorageWarnings() {
  const { game, unsaved, overtaken, newer } = battle.use();
  return html`
    ${
      newer > 0 &&
      html`<${Notice} bad>A newer Firelane saved a battle here, in format ${newer}. It is left as it is.<//>`
    }
    ${
      unsaved &&
      html`
        <${Notice} bad>
          ${unsaved}, so the battle is not being saved.
          ${game && html`<button onClick=${exportBattle}>Download the battle</button>`}
        <//>
      `
    }
    ${
      overtaken &&
      html`<${Notice}>The battle was changed in another tab, so that tap was ignored. This is the battle as it now stands.<//>`
    }
  `;
}
