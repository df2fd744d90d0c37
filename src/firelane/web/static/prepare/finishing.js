// The last steps: printing a scenario, and starting a battle from it.
import { open, table } from "../battle/game.js";
import { battle, putAway } from "../battle/saved.js";
import { ask } from "../engine.js";
import { Fault, Icon, Notice } from "../parts/basics.js";
import { ScenarioPaper } from "../parts/scenario-paper.js";
import { inForce } from "../settings.js";
import { html, useState } from "../ui.js";
import { reportOf } from "./balance/runs.js";
import { headcount, sideName } from "./editor.js";
import { inFull, WhenSound } from "./faults.js";
import { nameOf, wholeScenario } from "./questions.js";
import { scenarios } from "./store.js";

/** @import { Editor } from "./types.js" */

/** @param {{ editor: Editor }} props */
export function PrintStep({ editor }) {
  const { draft, outline } = editor;
  const report = reportOf(scenarios.get().open ?? "", draft);
  const source = { scenario: wholeScenario(draft), ...inForce(draft.gameId), balance_report: report };
  return html`
    <${WhenSound} editor=${editor} to="print it">
      <section class="narrow" aria-label="Print"><${ScenarioPaper} source=${source} hasMap=${Boolean(outline.map)} /></section>
    <//>
  `;
}

/** @param {{ editor: Editor }} props */
export function PlayStep({ editor }) {
  const { draft, outline, check } = editor;
  const { game } = battle.use();
  const playing = table.use().view?.name || "An unnamed battle";
  const [{ busy, fault }, setState] = useState(/** @type {{ busy?: boolean, fault?: string }} */ ({}));
  async function start() {
    setState({ busy: true });
    const request = { command: "new", roster: wholeScenario(draft), name: nameOf(draft), ...inForce(draft.gameId) };
    // The battle in progress is put away only once the new one is known to start.
    const { error } = game ? await ask({ action: "battle", as: "board", ...request }) : {};
    if (game && !error) await putAway(playing);
    const kept = game && battle.get().game && "The battle in progress could not be put away, so it is left as it is.";
    const refusal = error || kept || (await open(request));
    setState({ fault: refusal });
    if (!refusal) location.hash = "#battle";
  }
  const side = (/** @type {unknown} */ _, /** @type {number} */ place) => {
    const [count, orders] = [headcount(outline.side[place]), check.field?.orders[place]];
    return html`
      <p class="side-line side-${place % 4}">
        <b>${sideName(outline, place)}</b> ${orders ? `${orders}s with` : "has"} ${count} ${count === 1 ? "unit" : "units"}.
      </p>
    `;
  };
  const objectives = check.field?.objectives.map(({ name }) => name).join(", ");
  return html`
    <${WhenSound} editor=${editor} to="play it">
      <section class="card stack narrow" aria-label="Play" aria-busy=${busy}>
        ${outline.side.map(side)}
        <p class="quiet">
          ${
            check.field
              ? `${check.field.turns} turns, for ${objectives}. Next you say whether a person or the computer plays each side.`
              : "Firelane referees the game on your own table."
          }
        </p>
        ${check.warnings?.map((warning) => html`<${Notice}>${inFull(warning, outline)}<//>`)}
        ${
          game &&
          html`<${Notice}>A battle is in progress: ${playing}. Starting this one puts it away, and you can resume it from the Battle screen.<//>`
        }
        <${Fault} error=${fault} />
        <button class="primary" disabled=${busy} onClick=${start}>
          <${Icon} name="play" />${game ? "Put it away, and start this one" : "Start the battle"}
        </button>
      </section>
    <//>
  `;
}
