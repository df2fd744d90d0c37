// The bar that stays in reach: what is happening, and the next step.
import { classes, html } from "../ui.js";
import { Chip, Icon, IconButton } from "../parts/basics.js";
import { draftOf, isReferee, openUnit, resolve, setDraft, take, travel } from "../battle/game.js";
import { isMine, owedDraft } from "../battle/progress.js";
import {
  asTyped,
  carryOut,
  isAimedAtAnEnemy,
  isAimedAtTheGround,
  openSheet,
  orders,
  pick,
  setAim,
  takesOrders,
} from "./orders.js";
import { computerActs, isComputersTurn, playersNow, playOn, setPlayers, undoToMyTurn, whenIdle } from "./players.js";

/**
 * @import { Orders } from "./orders.js"
 * @import { Offer, Told, View } from "./types.js"
 * @typedef {{ label: string, go: () => unknown, urgent?: boolean, disabled?: boolean }} Button
 */

/** @param {Button} button */
const shown = ({ label, go, urgent, disabled }) =>
  html`
    <button key=${label} class=${classes("grow", urgent && "primary")} disabled=${disabled} onClick=${go}>
      ${label}
    </button>
  `;

/** @param {Told | undefined} action What it did, without the computer's reason. */
export const outcomeOf = (action) => action?.told.slice(action.reason ? 1 : 0).join(" ") ?? "";

/** @param {{ view: View, given: Orders, waiting: boolean, onReport: () => void }} props */
export function Dock({ view, given, waiting, onReport }) {
  const undo = async () => {
    await whenIdle();
    pick(null);
    travel("undo");
  };
  const redo = () => travel("redo");
  const aiming = given.aim && !given.aim.dragging && !given.justMoved;
  const buttons = aiming
    ? planButtons(view, given)
    : view.result
      ? [{ label: "Report", urgent: true, go: onReport }]
      : nextSteps(view, given, waiting);
  return html`
    <section class="dock" aria-label="Next step">
      <p class="caption" aria-live="polite">${caption(view, given)}</p>
      <div class="row">
        ${
          aiming
            ? html`<${IconButton} icon="close" label="Cancel" onClick=${() => setAim(null)} />`
            : isReferee(view) &&
              html`
                <button class="undo" aria-label="Undo" disabled=${!view.undo} title=${view.undo} onClick=${undo}>
                  <${Icon} name="undo" />
                </button>
                ${view.redo && html`<${IconButton} icon="redo" label="Redo" title=${view.redo} onClick=${redo} />`}
              `
        }
        ${buttons.map(shown)}
      </div>
    </section>
  `;
}

/** @type {(view: View, given: Orders) => unknown} */
function caption(view, { unit, aim, plan, fresh, reach, outlook, failure, groundOffer, enemyOffer, justMoved }) {
  if (failure) return failure.error;
  if (unit && aim && plan) return html`<b>${unit.name}:</b> ${plan.breaches.join(" ") || plan.text}`;
  if (unit && fresh) {
    const seen = outlook.targets?.length;
    const sight = outlook.sight && (seen ? `It sees ${seen} of the enemy.` : "It sees no enemy.");
    const aimed = enemyOffer && (!groundOffer || orders.get().label === enemyOffer.label);
    const ground = groundOffer?.aims === "point" ? "Drag it, or tap where it goes." : "Tap the way that it faces.";
    const hint = aimed ? "Tap a target." : groundOffer && ground;
    const about = [reach.text, sight, hint].filter(Boolean).join(" ");
    return html`<b>${[unit.name, ...unit.markers].join(" · ")}.</b> ${about}`;
  }
  const due = !isComputersTurn(view) && view.owed.find((owed) => owed.due);
  const last = outcomeOf(view.recent.at(-1));
  if (justMoved) return `${last} Drag its handle to turn it.`;
  const hint = !due && !view.result && !view.recent.at(-1)?.unit && hintFor(view);
  return html`${last} ${hint} ${due && html`<b>${due.text}</b>`}`;
}

/** @param {View} view */
function hintFor(view) {
  if (isComputersTurn(view) || !view.ready.length) return view.advice;
  if (view.phase === "fire") return "Tap one of the ringed units, and then its target.";
  if (view.phase === "deploy") return "Drag your units to where they start, inside the marked area.";
  return "Tap a unit to see where it can move and whom it can see.";
}

/** @type {(view: View, given: Orders) => Button[]} */
function planButtons(view, { unit, groundOffer: offer, plan, planIsStale, inputs }) {
  if (!unit || !offer || !inputs) return [];
  const broken = Boolean(plan?.breaches.length);
  return [
    { label: broken && isReferee(view) ? "Overrule…" : "Options…", go: () => openSheet(offer, unit.name, asTyped(inputs)) },
    {
      label: broken && plan?.legal ? "Go this far" : offer.label,
      urgent: true,
      disabled: planIsStale || !plan?.legal,
      go: () => plan && carryOut(offer, unit.name, plan.inputs),
    },
  ];
}

/** @type {(view: View, given: Orders, waiting: boolean) => Button[]} */
function nextSteps(view, given, waiting) {
  if (isComputersTurn(view)) {
    if (!isReferee(view)) return [];
    if (!waiting) return [{ label: "Pause", go: () => setPlayers({ paused: true }) }];
    const back = view.redo && view.undo && playersNow().computer.length === 1;
    const other = back ? { label: "Undo to my turn", go: undoToMyTurn } : { label: "One action", go: computerActs };
    return [other, { label: "Play on", urgent: true, go: playOn }];
  }
  const due = view.owed.find((owed) => owed.due);
  if (due && !isMine(due)) return [];
  if (due?.choice) return [{ label: `Answer for ${due.unit}`, urgent: true, go: () => setDraft(owedDraft(due)) }];
  const settleAll = due && view.offers.find((offer) => offer.do === due.offer.do);
  if (settleAll) return [{ label: settleAll.label, urgent: true, go: () => take(settleAll) }];
  if (due) return [{ label: "Resolve it", urgent: true, go: () => setDraft(owedDraft(due)) }];
  const left = view.ready.filter((name) => view.units[name].at);
  const next = left[(left.indexOf(given.unit?.name ?? "") + 1) % left.length];
  const offers = view.offers.filter((offer) => view.legal.includes(offer.label));
  return [
    ...(next && next !== given.unit?.name && offers.length < 2 ? [{ label: "Next unit", go: () => pick(next) }] : []),
    ...offers
      .slice(0, 2)
      .map((offer, place) => ({ label: briefly(offer, view), urgent: !place, go: () => takeOffer(offer) })),
  ];
}

/** @type {(offer: Offer, view: View) => string} The side's name is above the map, and would not fit on a phone. */
const briefly = ({ label }, { to_move }) => label.replace(`${to_move} has finished`, "Finish");

/** @param {Offer} offer */
async function takeOffer(offer) {
  await whenIdle();
  pick(null);
  // Ending a phase needs no dice, so it never opens the keypad.
  return offer.do === "done" ? resolve(draftOf(offer), { real: false }) : take(offer);
}

/** @param {{ view: View, given: Orders }} props The picked unit's legal actions, where it has a choice of them. */
export function OfferChips({ view, given }) {
  const { unit, offers, groundOffer, enemyOffer, aim } = given;
  if (!unit || aim?.dragging || !takesOrders(view, unit)) return null;
  const isAimed = (/** @type {Offer} */ offer) => isAimedAtTheGround(offer) || isAimedAtAnEnemy(offer);
  if (offers.length < 2 && offers.every(isAimed)) return null;
  const chip = (/** @type {Offer} */ offer) => {
    const choose = () => (isAimed(offer) ? orders.set({ label: offer.label, aim: null }) : openSheet(offer, unit.name));
    return html`<${Chip} on=${offer === groundOffer || offer === enemyOffer} onClick=${choose}>${offer.label}<//>`;
  };
  return html`
    <div class="orders" role="group" aria-label="Orders">
      ${offers.map(chip)}
      <${Chip} onClick=${() => openUnit(unit.name)}>More…<//>
    </div>
  `;
}
