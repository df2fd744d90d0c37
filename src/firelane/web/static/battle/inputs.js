// An offer's form: the referee's schema, narrowed to what this unit can do now.
import { named, titled } from "../ui.js";

function unitChoices(view, input, { unit, owed, values }) {
  const actor = unit ?? owed?.unit ?? (input.name === "unit" ? null : [values.unit].flat()[0]);
  const side = view.units[actor]?.side;
  const isFriend = (other) => other.side === side && (input.name === "unit" || other.name !== actor);
  const fits = { enemy: (other) => other.side !== side, friend: isFriend }[side && input.among];
  const picked = [values[input.name]].flat();
  return view.sides
    .flatMap((one) => one.groups.flatMap((group) => group.units))
    .filter((name) => picked.includes(name) || (!view.units[name].out && (fits?.(view.units[name]) ?? true)))
    .map((name) => ({ value: name, label: name }));
}

/** An offer's range bands are those of one firer's first weapon. With any other, a band's edge would mislead. */
const hasItsBands = ({ choices }, { unit, weapon }) =>
  [unit].flat().length < 2 && (!weapon || weapon === choices?.weapon?.[0]?.value);

export function formOf(view, draft) {
  const { offer, values } = draft;
  const targeted = view.units[values.target]?.as_target.choices ?? {};
  const choices = { ...offer.choices, ...(!hasItsBands(offer, values) && { range: null }) };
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
        return { ...input, common, explained, required: input.required || isOwed, options: options?.map(pair) };
      });
  return [...shown(offer.ask, true), ...shown(offer.more, false)];
}

/** Picking a target brings what the referee remembers of it, such as its cover. */
export function withValues(view, draft, picked) {
  // A list with nothing left in it goes back to what was offered, such as "nobody".
  const emptied = Object.keys(picked).filter((name) => picked[name]?.length === 0 && Array.isArray(picked[name]));
  const values = { ...picked, ...Object.fromEntries(emptied.map((name) => [name, draft.offer.values[name]])) };
  const isBand = draft.offer.choices?.range?.some((band) => band.value === values.range);
  if (isBand && hasItsBands(draft.offer, draft.values) && !hasItsBands(draft.offer, values)) values.range = null;
  if (values.target === draft.values.target) return { ...draft, values, error: "" };
  const known = (name) => named(view.forms[draft.offer.do].inputs, name);
  const remembered = (target) =>
    Object.entries(view.units[target]?.as_target.values ?? {}).filter(([name]) => known(name));
  const cleared = remembered(draft.values.target).map(([name]) => [name, draft.offer.values[name]]);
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
  return { do: action, label: titled(action), values: {}, ask: names(true), more: names(false), choices: {} };
}
