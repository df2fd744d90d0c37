// Starting a game on a map: picking a scenario, and then who plays each side.
import { engine, useAnswer } from "../engine.js";
import { inForce } from "../settings.js";
import { html, titled, useState } from "../ui.js";
import { Fault, Sheet } from "../parts/basics.js";
import { onLog, open } from "../battle/game.js";
import { Briefing } from "./cards.js";
import { setPlayers, WhoPlays } from "./players.js";

/**
 * @import { View } from "./types.js"
 * @typedef {{ name: string, title: string, ruleset: string, kind: string }} Example
 */

/** The scenarios that come with every rule set. */
export function Scenarios() {
  /** @type {{ examples?: Example[], stale?: boolean }} */
  const { examples = [], stale } = useAnswer({ action: "roster" });
  const [{ fault, busy }, setState] = useState({ fault: "", busy: false });
  const maps = examples.filter(({ kind }) => kind === "map");

  /** @param {Example} example */
  async function start({ name }) {
    setState({ fault: "", busy: true });
    const refusal = await open({ command: "new", ...inForce(), roster: { example: name } });
    setState({ fault: refusal ?? "", busy: false });
  }
  const button = (/** @type {Example} */ example) => html`
    <button class="option" disabled=${busy} title=${example.title} onClick=${() => start(example)}>
      <small>${engine.get().rulesets.find((/** @type {Example} */ { name }) => name === example.ruleset)?.title ?? titled(example.ruleset)}</small>
      <b>${example.title.split(/[:.,] /)[0]}</b>
    </button>
  `;
  return html`
    <section class="card stack scenarios" aria-labelledby="scenarios" aria-busy=${stale || busy}>
      <h2 id="scenarios">Play on a map</h2>
      <p class="quiet">Play against the computer or a friend, or watch the computer play itself.</p>
      <div>${maps.map(button)}</div>
      <${Fault} error=${fault} />
    </section>
  `;
}

/** @param {{ view: View }} props It is shown once for each battle, before any hidden unit is. */
export function PickSides({ view }) {
  const { sides } = view.map;
  const usual = sides.find(({ orders }) => orders === "defend") ?? sides[1];
  const [computer, setComputer] = useState(view.actions ? [] : [usual.name]);
  const begin = () => setPlayers({ computer });
  const side = computer.length === 1 ? sides.find(({ name }) => name !== computer[0])?.name : undefined;
  const known = useAnswer(onLog("show", { side, as: "board" }));
  const foot = html`
    <${WhoPlays} sides=${sides.map(({ name }) => name)} computer=${computer} onChange=${setComputer} />
    <button class="primary" onClick=${begin}>${view.actions ? "Play on" : "Begin"}</button>
  `;
  return html`
    <${Sheet} title=${view.name || view.title} foot=${foot} onClose=${begin}>
      <div aria-busy=${known.stale}><${Briefing} view=${known.map && !known.stale ? known : view} /></div>
    <//>
  `;
}
