// A battle that has a map: the table, with the next step and everything else beside it.
import { useAnswer } from "../engine.js";
import { html, useEffect, useLayoutEffect, useState } from "../ui.js";
import { Notice } from "../parts/basics.js";
import { Failure } from "../parts/retry.js";
import { ActionSheet } from "../battle/action.js";
import { Board } from "../battle/board.js";
import { isReferee, onLog, sideToShow, table } from "../battle/game.js";
import { TurnBar } from "../battle/heading.js";
import { MenuSheet, ReportSheet } from "../battle/menu.js";
import { Dropped, Latest, Owed } from "../battle/progress.js";
import { battle } from "../battle/saved.js";
import { SeatBar, SeatBriefing } from "../club/notices.js";
import { Briefing, Lately, PickedUnit, Players, Score } from "./cards.js";
import { paintArmies } from "./counters.js";
import { Dock, OfferChips } from "./dock.js";
import { useGround } from "./ground.js";
import { pick, useOrders } from "./orders.js";
import { isComputersTurn, useComputer, WhoseView } from "./players.js";
import { ReplayDock, useReplay } from "./replay.js";
import { PickSides } from "./starting.js";
import { Table } from "./table.js";

/** @import { View } from "./types.js" */

/** @param {{ view: View, draft: object | null }} props */
export function MapScreen({ view: now, draft }) {
  const [sheet, setSheet] = useState("");
  const ground = useGround();
  const replay = useReplay(now);
  const live = replay.shown === null;
  const mustPickSides = !battle.use().game?.players && !now.result;
  // For a moment after the sides are picked, the board is still the one that both may see.
  const isChangingSides = table.use().side !== sideToShow(now);
  // The computer's first decision is its slowest, so it studies the ground while the briefing is being read.
  useAnswer(mustPickSides && ground.svg ? onLog("preview", { do: "computer" }) : null);
  const { view } = replay;
  const given = useOrders(view, live);
  const inHand = Boolean(draft || sheet || given.aim || Object.keys(given.dropped).length);
  const waiting = useComputer(now, inHand || !live || !ground.svg || isChangingSides);
  useEffect(() => () => pick(null), []);
  useLayoutEffect(() => paintArmies(ground.colours), [ground.colours]);

  const last = view.recent.at(-1);
  const hasDice = last === now.recent.at(-1) && view.dice.length > 0;
  function startReplay() {
    replay.show(0);
    scrollTo(0, 0);
  }
  const stepThrough = html`
    <button disabled=${!now.actions} onClick=${startReplay}>Step through the game</button>
  `;
  const showReport = () => setSheet("report");
  // A sheet that closes as it opens another must not close that one too.
  const close = (/** @type {string} */ name) => () => setSheet((open) => (open === name ? "" : open));
  return html`
    ${view.warnings.map((warning) => html`<${Notice}>${warning}<//>`)}
    <div class="map-game" aria-busy=${given.busy || ground.stale || isChangingSides}>
      <div class="map-head">
        <${TurnBar} view=${view} onMenu=${() => setSheet("menu")} />
        <${Score} view=${view} />
        <${SeatBar} view=${now} />
      </div>
      <${Failure} answer=${ground} />
      ${
        ground.svg &&
        html`
          <${Table} view=${view} ground=${ground} given=${given} live=${live}>
            ${
              live && view.result && !given.unit
                ? html`
                    <section class="game-over" aria-label="Outcome">
                      <p role="status">${view.result.text}</p>
                      ${stepThrough}
                    </section>
                  `
                : !given.unit && last?.reason && html`<p class="reason">${last.reason}</p>`
            }
            <${OfferChips} view=${view} given=${given} />
          <//>
        `
      }
      <div class="side">
        ${
          live
            ? html`
                <${Dock} view=${view} given=${given} waiting=${waiting} onReport=${showReport} />
                ${!mustPickSides && html`<${WhoseView} view=${view} />`}
                ${given.failure?.retry && html`<${Failure} answer=${given.failure} />`}
                ${!view.result && !isComputersTurn(view) && html`<${Owed} view=${view} />`}
                <${PickedUnit} view=${view} given=${given} />
                ${hasDice ? html`<${Latest} view=${view} />` : !draft && html`<${Dropped} />`}
              `
            : html`<${ReplayDock} replay=${replay} view=${view} actions=${now.actions} />`
        }
        ${
          !mustPickSides &&
          html`
            <section class="card stack" aria-label="Briefing">
              <h3>Briefing</h3>
              <${Briefing} view=${view} />
              <${SeatBriefing} view=${now} notesOnly />
            </section>
          `
        }
        <${Lately} view=${view} />
        ${live && html`${isReferee(now) && html`<${Players} view=${view} />`}${!view.result && stepThrough}`}
      </div>
      ${live && html`<${Board} view=${view} />`}
    </div>
    ${mustPickSides && html`<${PickSides} view=${now} />`}
    ${draft && html`<${ActionSheet} view=${view} draft=${draft} />`}
    ${sheet === "menu" && html`<${MenuSheet} view=${view} onReport=${showReport} onClose=${close("menu")} />`}
    ${sheet === "report" && html`<${ReportSheet} view=${view} onClose=${close("report")} />`}
  `;
}
