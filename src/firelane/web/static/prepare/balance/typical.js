// Stepping through a balance's typical game, which is played again from its seed.
import { useAnswer } from "../../engine.js";
import { Lately } from "../../map/cards.js";
import { armyOf, paintArmies } from "../../map/counters.js";
import { useOrders } from "../../map/orders.js";
import { ReplayDock } from "../../map/replay.js";
import { Table } from "../../map/table.js";
import { Failure } from "../../parts/retry.js";
import { html, useLayoutEffect, useRef, useState } from "../../ui.js";

/**
 * @import { Ground, View } from "../../map/types.js"
 * @import { Asked } from "./runs.js"
 */

/** @param {{ asked: Asked, seed: number, onLeave: () => void }} props */
export function TypicalGame({ asked: { games: _, ...asked }, seed, onLeave }) {
  const played = useAnswer({ action: "play", ...asked, seed }, { slow: true });
  const { log } = played;
  const ending = useAnswer(log ? { action: "battle", command: "show", as: "board", log } : null);
  const ground = useAnswer(log ? { action: "map", about: "ground", log } : null);
  if (ending.units && ground.svg) return html`<${Replay} log=${log} ending=${ending} ground=${ground} onLeave=${onLeave} />`;
  const failed = [played, ending, ground].find(({ error }) => error);
  return html`
    <section class="card stack narrow" aria-label="A typical game" aria-busy=${!failed}>
      ${failed ? html`<${Failure} answer=${failed} />` : html`<p>Playing that game again…</p>`}
      <button onClick=${onLeave}>Back to the balance</button>
    </section>
  `;
}

/** @param {{ log: string, ending: View, ground: Ground, onLeave: () => void }} props */
function Replay({ log, ending, ground, onLeave }) {
  const [shown, setShown] = useState(0);
  const answer = useAnswer({ action: "map", about: "earlier", log, actions: shown });
  /** @type {View} */
  const view = { ...ending, ...(answer.units ? answer : { units: {}, recent: [], shots: [], result: null }) };
  const given = useOrders(view, false);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => paintArmies(ground.colours), [ground.colours]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    box.current?.focus({ preventScroll: true });
  }, []);
  const show = (/** @type {number | null} */ to) => (to === null ? onLeave() : setShown(to));
  const score = (/** @type {{ name: string }} */ { name }) => html`
    <div class=${armyOf(view, name)}>
      <span><b>${name}</b></span>
      <strong>${view.points[name]} <small>${view.points[name] === 1 ? "point" : "points"}</small></strong>
    </div>
  `;
  return html`
    <section class="map-game typical-game" aria-label="A typical game" tabindex="-1" ref=${box}>
      <div class="map-head">
        <h3>A typical game: turn ${view.turn} of ${view.map.turns}</h3>
        <div class="score">${view.map.sides.map(score)}</div>
      </div>
      ${answer.units && html`<${Table} view=${view} ground=${ground} given=${given} live=${false} />`}
      <div class="side">
        <p class="why">${view.result?.text ?? view.recent.at(-1)?.reason}</p>
        <${ReplayDock} replay=${{ shown, show, answer }} view=${view} actions=${ending.actions} />
        <${Lately} view=${view} />
      </div>
    </section>
  `;
}
