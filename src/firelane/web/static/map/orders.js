// Giving orders on the map: the unit that is picked, the action that is being aimed, and taking that action.
import { ask, useAnswer } from "../engine.js";
import { settings } from "../settings.js";
import { shared } from "../ui.js";
import { draftOf, isReferee, resolve, setDraft, table, thisBattle, travel } from "../battle/game.js";
import { bearing } from "./geometry.js";
import { playersNow, whenIdle } from "./players.js";

/**
 * @import { Area, Offer, Outlook, Plan, Point, Unit, View } from "./types.js"
 * @typedef {{ to?: Point, facing?: number, dragging?: boolean }} Aim
 */

const NOTHING_AIMED = { aim: null, label: null, justMoved: null };

/**
 * `picked` is a unit's name, and `pickedAt` the log when it was picked. `label` names the offer that is aimed, if it
 * is not the first. `justMoved` is the last action's draft, while the unit can still be turned. `dropped` holds where
 * each unit was let go, until the engine has answered.
 */
export const orders = shared({ picked: null, pickedAt: null, dropped: {}, ...NOTHING_AIMED });

/** @type {(about: string, more?: object) => object} */
export const aboutTheMap = (about, more) => ({ action: "map", about, ...thisBattle(), ...more });

/** @param {string | null} name */
export const pick = (name) => orders.set({ picked: name, pickedAt: table.get().log, ...NOTHING_AIMED });

/** @param {Aim | null} aim */
export const setAim = (aim) => orders.set({ aim, pickedAt: table.get().log });

/** @type {(view: View, unit: Unit) => boolean} */
export const takesOrders = (view, unit) => view.ready.includes(unit.name) && !playersNow().computer.includes(unit.side);

/** @type {(view: View, offer: Offer, name: string) => { required: boolean } | undefined} */
const inputOf = (view, offer, name) => view.forms[offer.do].inputs.find((input) => input.name === name);

/** @param {Offer} offer */
export const isAimedAtTheGround = ({ aims }) => aims === "point" || aims === "direction";

/** @param {Offer} offer */
export const isAimedAtAnEnemy = ({ aims }) => aims === "enemy";

/** @type {(offers: Offer[], label: string | null, fits: (offer: Offer) => boolean) => Offer | undefined} */
const chosen = (offers, label, fits) => offers.find((one) => one.label === label && fits(one)) ?? offers.find(fits);

/**
 * An offer that takes no point, such as watching a lane, faces the unit towards the one that was tapped.
 * @type {(view: View, offer: Offer, unit: Unit, aim: Aim) => Record<string, unknown>}
 */
function inputsFor(view, offer, unit, { to, facing }) {
  const turned = (/** @type {number | undefined} */ degrees) =>
    degrees === undefined || !inputOf(view, offer, "facing") ? {} : { facing: Math.round(degrees) % 360 };
  if (offer.aims === "direction")
    return { ...offer.values, ...turned(facing ?? (to && unit.at ? bearing(unit.at, to) : 0)) };
  const place = to ?? (inputOf(view, offer, "to")?.required ? unit.at : null);
  return { ...offer.values, ...(place && { to: place.map((length) => Number(length.toFixed(2))) }), ...turned(facing) };
}

/** @type {(offer: Offer, unit: string, values: object) => object} */
const draftWith = (offer, unit, values) => ({ ...draftOf(offer), unit, values: { ...offer.values, ...values } });

/** @type {(offer: Offer, unit: string, values?: object) => void} */
export const openSheet = (offer, unit, values = {}) => void setDraft(draftWith(offer, unit, values));

/**
 * The form has a point as text, so that it can be shown if the referee refuses the action.
 * @param {Record<string, unknown>} inputs
 */
export const asTyped = (inputs) => ({ ...inputs, ...(Array.isArray(inputs.to) && { to: inputs.to.join(", ") }) });

/** @type {(offer: Offer, unit: string, inputs: Record<string, unknown>) => Promise<void>} */
export async function carryOut(offer, unit, inputs) {
  // An action that has more to choose than a place, such as a second action, goes through its sheet.
  if (offer.ask.length > 1) return openSheet(offer, unit, asTyped(inputs));
  await whenIdle();
  const [draft, before] = [draftWith(offer, unit, asTyped(inputs)), table.get().log];
  // The keypad is opened only for an action that turns out to need dice.
  const needsDice = settings.get().realDice && (await ask(aboutTheMap("plan", planOf(offer, unit, inputs, true)))).dice;
  await resolve(draft, { real: needsDice });
  const { log, view } = table.get();
  if (orders.get().picked !== unit) return;
  // Turning it afterwards takes the move back, which only the referee may do.
  const canTurn = isReferee(view) && log !== before && !view.dice.length && "to" in inputs && inputOf(view, offer, "facing");
  orders.set({ ...NOTHING_AIMED, pickedAt: log, justMoved: canTurn ? { offer, inputs, log } : null });
}

/** @type {(offer: Offer, unit: string, inputs: object, quick?: boolean) => object} */
const planOf = (offer, unit, inputs, quick) => ({ unit, do: offer.do, inputs, quick });

let queue = Promise.resolve();

/**
 * A unit that is let go where it may move goes there at once. Otherwise the plan stays on screen, and says why.
 * @type {(unit: Unit, aim: Aim & { to: Point }) => void}
 */
export function drop(unit, { to, facing }) {
  const { name } = unit;
  const { label } = orders.get();
  orders.set({ aim: null, dropped: { ...orders.get().dropped, [name]: to } });
  async function move() {
    const { offers = [] } = await ask(aboutTheMap("unit", { unit: name, quick: true }));
    const offer = chosen(offers, label, isAimedAtTheGround);
    const inputs = offer && inputsFor(table.get().view, offer, unit, { to, facing });
    const plan = inputs && (await ask(aboutTheMap("plan", planOf(offer, name, inputs, true))));
    if (offer && inputs && plan.breaches?.length === 0) await carryOut(offer, name, inputs);
    else if (offer && orders.get().picked === name) setAim({ to, facing });
  }
  queue = queue.then(move).finally(() => {
    const { [name]: _, ...dropped } = orders.get().dropped;
    orders.set({ dropped });
  });
}

/**
 * Turning a unit that has just moved makes that move again, with the new facing.
 * @param {number} facing
 */
export async function turnAfterMoving(facing) {
  const { picked, justMoved } = orders.get();
  await whenIdle();
  if (justMoved?.log !== table.get().log) return setAim(null);
  orders.set({ dropped: { [picked]: table.get().view.units[picked].at } });
  await travel("undo");
  await carryOut(justMoved.offer, picked, { ...justMoved.inputs, facing: Math.round(facing) % 360 });
  orders.set({ dropped: {} });
}

/**
 * The picked unit, with all that the engine says about it and about what it is aiming.
 * @param {View} view
 * @param {boolean} live False while an earlier part of the game is being shown.
 */
export function useOrders(view, live) {
  const [{ picked, pickedAt, label, dropped, ...state }, { log }] = [orders.use(), table.use()];
  const known = live ? view.units[picked] : undefined;
  // A unit stays picked after an action only if it has more to do.
  const unit = known && (pickedAt === log || takesOrders(view, known) || dropped[picked]) ? known : undefined;
  const justMoved = Boolean(unit) && state.justMoved?.log === log;
  /** @type {Aim | null} */
  const aim = unit && pickedAt === log ? state.aim : null;
  const settled = unit && !dropped[unit.name];

  const about = useAnswer(settled ? aboutTheMap("unit", { unit: unit.name }) : null);
  /** @type {Offer[]} */
  const offers = (unit && takesOrders(view, unit) && !about.stale && about.offers) || [];
  const [groundOffer, enemyOffer] = [isAimedAtTheGround, isAimedAtAnEnemy].map((fits) => chosen(offers, label, fits));
  const moves = unit && groundOffer?.aims === "point";
  const reach = useAnswer(
    moves && groundOffer ? aboutTheMap("reach", planOf(groundOffer, unit.name, groundOffer.values)) : null,
  );
  const inputs = unit && aim && groundOffer && inputsFor(view, groundOffer, unit, aim);
  const planned = useAnswer(inputs ? aboutTheMap("plan", planOf(groundOffer, unit.name, inputs, aim.dragging)) : null);
  const isThisUnits = planned.asked?.unit === picked && planned.asked?.log === log && planned.at;

  /** @type {Plan | undefined} */
  const plan = isThisUnits ? planned : undefined;
  /** @type {Outlook} */
  const outlook = plan?.targets && !planned.stale ? plan : about.stale ? {} : about;
  return {
    unit,
    /** Whether nothing has happened since it was picked. */
    fresh: pickedAt === log && !justMoved,
    justMoved,
    aim,
    offers,
    groundOffer,
    enemyOffer,
    canTurn: justMoved || Boolean(groundOffer && inputOf(view, groundOffer, "facing")),
    /** @type {{ area?: Area, text?: string }} */
    reach: reach.stale ? {} : reach,
    inputs,
    plan,
    planIsStale: Boolean(planned.stale),
    outlook,
    /** @type {Record<string, Point>} */
    dropped,
    failure: [planned, about, reach].find((answer) => answer.error && !answer.stale),
    busy: Boolean(about.stale || reach.stale || planned.stale || Object.keys(dropped).length),
  };
}

/** @typedef {ReturnType<typeof useOrders>} Orders */

/**
 * Opens the usual sheet on a shot, or on whichever action at an enemy has been chosen.
 * @type {(given: Orders, name: string) => boolean} False if the picked unit cannot aim at this one.
 */
export function aimAt({ unit, enemyOffer: offer, outlook, aim }, name) {
  const target = outlook.targets?.find((one) => one.name === name);
  const offered = offer?.choices?.target?.some((one) => one.value === name) ?? Boolean(target);
  if (!unit || !offer || !offered || aim) return false;
  const hint = [target?.measured, offer.hint].filter(Boolean).join(" ");
  openSheet({ ...offer, hint }, unit.name, target && offer.shot ? target.values : { target: name });
  return true;
}
