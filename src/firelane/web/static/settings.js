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

/** A rule set's forms and rulings. House rules can add choices and pick rulings, so then the engine is asked. */
export function useRulebook(printed, { rulings, rules }) {
  const changed = useAnswer(rules ? { action: "rules", ruleset: printed.name, rules } : null);
  const book = named(changed.rulesets ?? [], printed.name) ?? printed;
  return { ...book, rulings: book.rulings.map((one) => ({ ...one, in_force: rulings[one.id] ?? one.in_force })) };
}
