// The Rules screen: tables, rulings, house rules and plots.
import { engine } from "../engine.js";
import { chosenRuleset, houseOf, inForce, remember, settings, useRulebook } from "../settings.js";
import { html } from "../ui.js";
import { Notice } from "../parts/basics.js";
import { RulesetPicker } from "../parts/picker.js";
import { Steps } from "../parts/steps.js";
import { HouseRules } from "./house.js";
import { Paper } from "./paper.js";
import { Plot } from "./plot.js";
import { Rulings } from "./rulings.js";
import { Tables } from "./tables.js";

const ICONS = { Tables: "tables", Rulings: "rulings", House: "write", Plot: "plot", Paper: "print" };

function useChosenBook() {
  settings.use();
  const { name } = chosenRuleset();
  return { book: useRulebook(name, inForce(name)), house: houseOf(name).house };
}

export function RulesScreen() {
  const { tab } = settings.use();
  const ready = engine.use().state === "ready";
  const { book, house } = useChosenBook();
  const tabs = { Tables, Rulings, House: HouseRules, Plot, Paper };
  const open = tab in tabs ? tab : "Tables";
  return html`
    <h2 class="unseen">Rules</h2>
    <div class="job-head">
      <${RulesetPicker} />
      <${Steps}
        steps=${Object.keys(tabs).map((name) => [name, ICONS[name]])}
        open=${open}
        onOpen=${(name) => remember({ tab: name })}
      />
    </div>
    ${house && open !== "House" && html`<p class="quiet">House rules in force: ${house.name}</p>`}
    ${!ready && open !== "Tables" && html`<${Notice}>This is not available until Python has started.${!book.own && " You can still read the tables."}<//>`}
    <${tabs[open]} key=${book.name} book=${book} />
  `;
}

export function TablesScreen() {
  const { book, house } = useChosenBook();
  return html`
    <h2 class="unseen">Tables</h2>
    <div class="job-head"><${RulesetPicker} /></div>
    ${house && html`<p class="quiet">House rules in force: ${house.name}</p>`}
    <${Tables} key=${book.name} book=${book} />
  `;
}
