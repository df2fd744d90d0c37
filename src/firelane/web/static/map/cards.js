// What is said beside the map: the score, the picked unit, the last actions, and the scenario.
import { classes, html, sentence } from "../ui.js";
import { Headline } from "../parts/document.js";
import { openUnit } from "../battle/game.js";
import { armyOf } from "./counters.js";
import { outcomeOf } from "./dock.js";
import { aimAt, pick } from "./orders.js";
import { playersNow, setPlayers, WhoPlays } from "./players.js";

/**
 * @import { Orders } from "./orders.js"
 * @import { Side, Target, View } from "./types.js"
 */

/** @param {{ view: View }} props Each side's points, and which of them is to act. */
export function Score({ view }) {
  const side = (/** @type {Side} */ { name }) => {
    const [toMove, points] = [view.to_move === name, view.points[name]];
    const isOwn = view.seat ? view.seat.side === name : playersNow().computer.length > 0;
    const player = playersNow().computer.includes(name) ? "computer" : isOwn ? "you" : "";
    const phase = ["deploy", "move", "fire"].includes(view.phase ?? "") ? view.phase : "act";
    const doing = [player, toMove && `to ${phase}`].filter(Boolean).join(", ");
    return html`
      <div class=${classes(armyOf(view, name), toMove && "to-move")} aria-current=${toMove}>
        <span><b>${name}</b> <small>${sentence(doing)}</small></span>
        <strong>${points} <small>${points === 1 ? "point" : "points"}</small></strong>
      </div>
    `;
  };
  return html`<section class="score" aria-label="Score">${view.map.sides.map(side)}</section>`;
}

/** @param {{ view: View, given: Orders }} props */
export function PickedUnit({ view, given }) {
  const { unit, outlook, aim } = given;
  if (!unit) return null;
  const isOwn = view.seat?.units.includes(unit.name) ?? true;
  const target = (/** @type {Target} */ { name, measured, answer }) => html`
    <button key=${name} class="target" onClick=${() => aimAt(given, name) || pick(name)}>
      <b>${name}</b>
      <${Headline} text=${answer} />
      <small>${measured}</small>
    </button>
  `;
  return html`
    <section class="card stack picked-unit" aria-label="Picked unit">
      <div class="row">
        <p class="grow"><b>${unit.name}</b> <small>${[unit.about, ...unit.markers].join(" · ")}</small></p>
        ${isOwn && html`<button onClick=${() => openUnit(unit.name)}>All actions</button>`}
      </div>
      ${aim && outlook.targets?.length ? html`<h3>From there it would see</h3>` : null}
      <div class="list">${outlook.targets?.map(target)}</div>
    </section>
  `;
}

/** @param {{ view: View }} props The actions before the last, latest first. */
export function Lately({ view }) {
  const earlier = view.recent.slice(0, -1).reverse();
  return (
    earlier.length > 0 &&
    html`
      <section class="card lately" aria-label="Before that">
        <h3>Before that</h3>
        ${earlier.map((action) => html`<p>${outcomeOf(action)} <i>${action.reason}</i></p>`)}
      </section>
    `
  );
}

/** @param {{ view: View }} props */
export function Briefing({ view }) {
  const { objectives, sides, turns } = view.map;
  const reserves = Object.values(view.units).filter((unit) => unit.arrives);
  const briefing = (/** @type {Side} */ { name, orders, briefing }) => {
    const own = reserves.filter((unit) => unit.side === name);
    const arrivals = [...new Set(own.map((unit) => unit.arrives))].map(
      (turn) => `On turn ${turn}: ${own.flatMap((unit) => (unit.arrives === turn ? [unit.name] : [])).join(", ")}.`,
    );
    return html`
      <div class="briefing ${armyOf(view, name)}">
        <p><b>${name}: ${orders}.</b> ${briefing}</p>
        ${own.length > 0 && html`<p><small><b>Reserves.</b> ${arrivals.join(" ")}</small></p>`}
      </div>
    `;
  };
  return html`
    <div class="stack">
      ${sides.map(briefing)}
      <ul class="objectives">
        ${objectives.map(
          ({ name, points }) => html`
            <li class=${armyOf(view, view.held[name])}>
              <b>${name}</b>${" "}
              <small>${points} ${points === 1 ? "point" : "points"}, held by ${view.held[name] ?? "nobody"}</small>
            </li>
          `,
        )}
      </ul>
      <p class="quiet">
        You take an objective if only your side has a unit in its ring at the end of a turn.${" "}
        The side with the most points after turn ${turns} wins.
      </p>
    </div>
  `;
}

/** @param {{ view: View }} props */
export const Players = ({ view }) => html`
  <section class="card stack" aria-label="Players">
    <h3>Players</h3>
    <${WhoPlays}
      sides=${view.map.sides.map(({ name }) => name)}
      computer=${playersNow().computer}
      onChange=${(/** @type {string[]} */ computer) => setPlayers({ computer })}
    />
  </section>
`;
