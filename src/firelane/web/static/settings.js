// What the page remembers, other than a battle: the last values, the rulings and the house rules.
import { engine, useAnswer } from "./engine.js";
import { games, ownBooks, ownGame, withInputsShown } from "./kept-games.js";
import { HOME } from "./storage.js";
import { named, shared } from "./ui.js";

const FORMAT = 1;

const FIRST = {
  screen: "home",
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
  // Storage from before these were added lacks them, and they then start as here.
  browser: null,
  houseDraft: null,
  setups: {},
  replaced: {},
  toldNotLasting: false,
  gameHouses: {},
};

// Each tab has its own view, which a reload keeps. A new tab opens on the latest. All else is the same in every tab.
const VIEW = ["screen", "ruleset", "procedures", "values", "rolling", "tab", "plots"];
const only = (keys, all) => Object.fromEntries(Object.entries(all).filter(([key]) => keys.includes(key)));
const COMMON = Object.keys(FIRST).filter((key) => !VIEW.includes(key));

function stored(storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(HOME)) ?? {};
  } catch {
    return {};
  }
}

const isNewer = (saved) => (saved.format ?? 1) > FORMAT;
const readable = (saved) => (isNewer(saved) ? { newer: saved.format } : saved);

/** `unsaved` names the settings that could not be stored, and so last only for this visit. */
export const settings = shared({ ...FIRST, ...readable(stored()), ...readable(stored("sessionStorage")), unsaved: [] });

function write(storage, contents) {
  try {
    window[storage].setItem(HOME, JSON.stringify({ ...contents, format: FORMAT }));
    return true;
  } catch {
    return false;
  }
}

function take(changes) {
  const rulesIn = (all) => JSON.stringify(inForce(all.rolling?.shot.ruleset, all));
  const [before, after] = [settings.get(), { ...settings.get(), ...changes, rolling: settings.get().rolling }].map(rulesIn);
  // A roll that was left open belongs to the rules that it began under.
  settings.set(before === after ? changes : { rolling: null, ...changes });
  write("sessionStorage", only(VIEW, settings.get()));
}

/** Takes up what other tabs have stored. A tab that is asleep may miss their events, so it also looks on waking. */
function catchUp() {
  const saved = stored();
  const keys = COMMON.filter((key) => !settings.get().unsaved.includes(key));
  if (!isNewer(saved)) take(only(keys, saved));
}
addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);

/** Only what changed is written, so that another tab's work is not lost. */
function keep(changes, toStore = changes) {
  take(changes);
  const saved = stored();
  if (isNewer(saved)) return;
  const { unsaved } = settings.get();
  const keys = Object.keys(only(COMMON, changes));
  const others = unsaved.filter((key) => !keys.includes(key));
  const written = write("localStorage", { ...saved, ...toStore });
  settings.set({ unsaved: written ? others : [...others, ...keys] });
}

export const remember = (changes) => keep(changes);

export function rememberIn(table, key, value) {
  catchUp();
  const own = { [table]: { ...settings.get()[table], [key]: value } };
  keep(own, VIEW.includes(table) ? { [table]: { ...stored()[table], [key]: value } } : own);
}

// Every screen that reads the settings also depends on the user's games.
games.watch(() => settings.set({}));

/** A rule set's `house` and `houseDraft`. The built-in games share them, and each of the user's games has its own. */
export const houseOf = (name, all = settings.get()) => (ownGame(name) ? (all.gameHouses[name] ?? {}) : all);

export function rememberHouse(name, { rulings, ...house }) {
  if (!ownGame(name)) return remember({ rulings, ...house });
  rememberIn("gameHouses", name, house);
}

/** The rulings and house rules in force for a rule set, as a request has them. */
export const inForce = (name, all = settings.get()) => ({ rulings: all.rulings, rules: houseOf(name, all).house?.text });

/** The built-in games, and then the user's own. */
export const allRulesets = () => [...engine.get().rulesets, ...ownBooks()];

export function chosenRuleset() {
  const { rulesets } = engine.get();
  // A first visit opens on the rule set that has most to show.
  const fullest = rulesets.reduce((most, one) => (one.procedures.length > most.procedures.length ? one : most));
  return named(allRulesets(), settings.get().ruleset) ?? fullest;
}

/**
 * A rule set's forms and rulings, with `options`: what is in force for the rulings of every rule set.
 * House rules can add choices and pick rulings, so then the engine is asked. `inShort` is only what they change.
 */
export function useRulebook(name, { rulings, rules }) {
  const own = named(ownBooks(), name);
  const { asked, stale, error, retry, ...answer } = useAnswer(rules ? { action: "rules", rules, ruleset: own?.name } : null);
  const changed = asked?.ruleset === own?.name ? answer.rulesets : undefined;
  const rulesets = (!own && changed) || engine.get().rulesets;
  const picked = (ruling) => ({ ...ruling, in_force: rulings[ruling.id] ?? ruling.in_force });
  const all = rulesets.flatMap((ruleset) => ruleset.rulings.map(picked));
  const book = own ? { ...own, procedures: withInputsShown(changed?.[0] ?? own).procedures } : named(rulesets, name);
  const inShort = (!stale && answer.rules_in_short) || rules;
  return { ...book, rulings: book.rulings.map(picked), options: optionsOf(all), inShort, stale, error, retry };
}

export const optionsOf = (rulings) => Object.fromEntries(rulings.map(({ id, in_force }) => [id, in_force]));
