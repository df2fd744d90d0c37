// What the page remembers, other than a battle: the last values, the rulings and the house rules.
import { engine, useAnswer } from "./engine.js";
import { named, shared } from "./ui.js";

const FORMAT = 1;
// Sites under other paths of one host share its storage.
export const HOME = `firelane ${new URL(".", location.href).pathname}`;

const FIRST = {
  screen: "shot",
  ruleset: null,
  procedures: {},
  values: {},
  rolling: null,
  rulings: {},
  house: null,
  tab: "Tables",
  plots: {},
  paper: "a4",
  rosters: {},
  realDice: false,
};

function stored() {
  try {
    return JSON.parse(localStorage.getItem(HOME)) ?? {};
  } catch {
    return {};
  }
}

const isNewer = (saved) => (saved.format ?? 1) > FORMAT;
const readable = (saved) => (isNewer(saved) ? { newer: saved.format } : saved);

export const settings = shared({ ...FIRST, ...readable(stored()) });

export function remember(changes) {
  settings.set(changes);
  const saved = stored();
  try {
    // Only what changed is written, so that another tab's house rules are not lost.
    if (!isNewer(saved)) localStorage.setItem(HOME, JSON.stringify({ ...saved, ...changes, format: FORMAT }));
  } catch {
    // With storage full or switched off, these last for this visit. A battle has its own warning.
  }
}

export const rememberIn = (table, key, value) => remember({ [table]: { ...settings.get()[table], [key]: value } });

/** The rulings and house rules in force, as a request has them. */
export const inForce = ({ rulings, house } = settings.get()) => ({ rulings, rules: house?.text });

export function chosenRuleset() {
  const { rulesets } = engine.get();
  // A first visit opens on the rule set that has most to show.
  const fullest = rulesets.reduce((most, one) => (one.procedures.length > most.procedures.length ? one : most));
  return named(rulesets, settings.get().ruleset) ?? fullest;
}

/**
 * A rule set's forms and rulings, with `options`: what is in force for the rulings of every rule set.
 * House rules can add choices and pick rulings, so then the engine is asked.
 */
export function useRulebook(name, { rulings, rules }) {
  const { rulesets = engine.get().rulesets } = useAnswer(rules ? { action: "rules", rules } : null);
  const picked = (ruling) => ({ ...ruling, in_force: rulings[ruling.id] ?? ruling.in_force });
  const all = rulesets.flatMap((ruleset) => ruleset.rulings.map(picked));
  const book = named(rulesets, name);
  return { ...book, rulings: book.rulings.map(picked), options: optionsOf(all) };
}

export const optionsOf = (rulings) => Object.fromEntries(rulings.map(({ id, in_force }) => [id, in_force]));
