// An offer's form: the referee's schema, narrowed to what this unit can do now.
import { isBlank, named, titled } from "../ui.js";
import { NOBODY } from "../parts/form.js";
import { splitDistance } from "../parts/stepper.js";
import { Reinforcements } from "./reinforcements.js";
import { battle } from "./saved.js";

// Inputs whose names on the command line would mean little as a label.
const LABELS = { __proto__: null, id: "Pending test or choice", also: "Other action", seen_by: "Friends who saw it" };
// These describe the line from the firer to one target, so they do not carry over to another.
const OF_THE_TARGET = ["range", "aspect", "stand"];

function unitChoices(view, input, { offer, unit, owed, values }) {
  const actor = unit ?? owed?.unit ?? (input.name === "unit" ? null : [values.unit].flat()[0]);
  const side = view.units[actor]?.side;
  const isFriend = (other) => other.side === side && (input.name === "unit" || other.name !== actor);
  const fits = { enemy: (other) => other.side !== side, friend: isFriend }[side && input.among];
  const picked = [values[input.name]].flat();
  const nobody = input.repeated && [offer.values[input.name]].flat().includes(NOBODY);
  const units = view.sides
    .flatMap((one) => one.groups.flatMap((group) => group.units))
    .filter((name) => picked.includes(name) || (!view.units[name].out && (fits?.(view.units[name]) ?? true)))
    .map((name) => ({ value: name, label: name }));
  return nobody ? [{ value: NOBODY, label: "nobody" }, ...units] : units;
}

/** What a kind of input needs to know about this battle. */
function inThisBattle(view, { kind, unit_choices: units }, [band]) {
  if (kind === "roster") {
    const unitsOf = (side) => Object.keys(view.units).filter((name) => view.units[name].side === side);
    const sides = view.sides.map(({ name }) => ({ name, units: unitsOf(name) }));
    return { control: Reinforcements, label: "New units", ruleset: view.ruleset, sides, help: "" };
  }
  if (kind !== "distance") return {};
  // A table is measured with one tape, so an empty box starts on the unit of the last range, or else of the bands.
  const { unit } = splitDistance(lastRange(battle.get().game.log) ?? band?.value);
  return { preferredUnit: units.includes(unit) ? unit : "" };
}

const lastRange = (log) => log.slice(log.lastIndexOf('"range":')).match(/^"range":\s*\[?"?([^",\]}]*)/)?.[1];

/** What the referee remembers of the target. A list of targets has no one cover. */
const asTarget = (view, target) => (typeof target === "string" && view.units[target]?.as_target) || {};

/** The range bands of the weapon that is picked. Several firers have none, since one's band edges would mislead. */
function bandsOf({ choices, ranges_by_weapon: byWeapon }, { unit, weapon }) {
  if ([unit].flat().length > 1) return undefined;
  return !weapon || weapon === choices?.weapon?.[0]?.value ? choices?.range : byWeapon?.[weapon];
}

/** The inputs that an offer asks for only because of another's value, such as the firer's cover after a move. */
const followUps = (offer, values) =>
  Object.entries(offer.ask_when ?? {}).flatMap(([name, asked]) => asked[values[name]] ?? []);

export function formOf(view, draft) {
  const { offer, values } = draft;
  const targeted = asTarget(view, values.target).choices ?? {};
  const choices = { ...offer.choices, range: bandsOf(offer, values) };
  const shown = (names, common) =>
    names
      .map((name) => named(view.forms[offer.do].inputs, name))
      .filter(Boolean)
      .map((input) => {
        const offered = targeted[input.name] ?? choices[input.name];
        const options = offered ?? (input.kind === "unit" ? unitChoices(view, input, draft) : null);
        const pair = (option) => (typeof option === "object" ? option : { value: option, label: option });
        const explained = !options && !input.required && !input.by_stand;
        // An owed choice with no usual answer is asked for, and not shown as a fault before anything is tapped.
        const isOwed = common && Boolean(draft.owed) && input.kind !== "flag" && !(input.name in offer.values);
        return {
          ...input,
          common: common || offer.ask.includes(input.each_of),
          explained,
          label: LABELS[input.name],
          required: input.required || isOwed,
          options: options?.map(pair),
          ...inThisBattle(view, input, options ?? []),
        };
      });
  const asked = [...offer.ask, ...followUps(offer, values)];
  const more = offer.more.filter((name) => !asked.includes(name));
  return [...shown(asked, true), ...shown(more, false)];
}

/** Picking a target brings what the referee remembers of it, such as its cover. */
export function withValues(view, draft, picked) {
  // A list with nothing left in it goes back to what was offered, such as the unit whose sheet this is.
  const emptied = Object.keys(picked).filter((name) => picked[name]?.length === 0 && Array.isArray(picked[name]));
  const stillAsked = followUps(draft.offer, picked);
  const dropped = followUps(draft.offer, draft.values).filter((name) => !stillAsked.includes(name));
  const reset = [...emptied, ...dropped].map((name) => [name, draft.offer.values[name]]);
  const values = { ...picked, ...Object.fromEntries(reset) };
  const [bands, newBands] = [draft.values, values].map((each) => bandsOf(draft.offer, each));
  if (bands !== newBands && bands?.some((band) => band.value === values.range)) values.range = null;
  if (values.target === draft.values.target) return { ...draft, values, error: "" };
  const known = (name) => named(view.forms[draft.offer.do].inputs, name);
  const remembered = (target) => Object.entries(asTarget(view, target).values ?? {}).filter(([name]) => known(name));
  const old = draft.values.target;
  const measured = typeof old === "string" && !isBlank(old) ? OF_THE_TARGET.filter(known) : [];
  // "Again" is offered with the last shot's values, which are the old target's too.
  const fresh = (name) => (draft.offer.values.target === old ? null : draft.offer.values[name]);
  const cleared = [...measured, ...remembered(old).map(([name]) => name)].map((name) => [name, fresh(name)]);
  return {
    ...draft,
    values: { ...values, ...Object.fromEntries([...cleared, ...remembered(values.target)]) },
    error: "",
  };
}

/** An action with nothing filled in, for when the referee wants one that is not on offer. */
export function blankOffer(view, action) {
  const { inputs } = view.forms[action];
  const names = (required) => inputs.filter((input) => input.required === required).map(({ name }) => name);
  // What is owed is picked by its words. Its number is shown only on the command line.
  const choices = { id: view.owed.map(({ id, text }) => ({ value: id, label: text })) };
  return { do: action, label: titled(action), values: {}, ask: names(true), more: names(false), choices };
}
