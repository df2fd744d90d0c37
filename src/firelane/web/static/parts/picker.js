// Picking a rule set and a procedure, and the values last used for it.
import { engine } from "../engine.js";
import { chosenRuleset, remember, rememberIn, settings } from "../settings.js";
import { html, named, titled } from "../ui.js";
import { Labelled } from "./basics.js";

export const RulesetPicker = () => html`
  <${Labelled}
    label="Rule set"
    value=${chosenRuleset().name}
    onChange=${(ruleset) => remember({ ruleset })}
    options=${engine.get().rulesets.map(({ name, title }) => [name, title])}
  />
`;

export const ProcedurePicker = ({ book }) => html`
  <${Labelled}
    label="Procedure"
    value=${chosenShot(book).procedure.name}
    onChange=${(name) => rememberIn("procedures", book.name, name)}
    options=${book.procedures.map(({ name }) => [name, titled(name)])}
  />
`;

export function chosenShot(book) {
  const { procedures, values } = settings.get();
  const procedure = named(book.procedures, procedures[book.name]) ?? book.procedures[0];
  const key = `${book.name}/${procedure.name}`;
  return { procedure, key, values: values[key] ?? procedure.example, setValues: (to) => rememberIn("values", key, to) };
}
