// Picking a rule set and a procedure, and the values last used for it.
import { allRulesets, chosenRuleset, remember, rememberIn, settings } from "../settings.js";
import { html, named, titled } from "../ui.js";
import { Labelled } from "./basics.js";

const WRITE = "#write";

export const RulesetPicker = () => html`
  <${Labelled}
    label="Rule set"
    value=${chosenRuleset().name}
    onChange=${(ruleset) => (ruleset === WRITE ? location.assign(WRITE) : remember({ ruleset }))}
    options=${[...allRulesets().map(({ name, title }) => [name, title]), [WRITE, "Write or load a game…"]]}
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
  // The user's own game may have gained an input, or lost a choice, since its form was last filled in.
  const stillFits = ([name, value]) => {
    const { kind, choices } = named(procedure.inputs, name) ?? {};
    return kind !== "choice" || value == null || book.stale || choices.includes(value) || /^\d/.test(value);
  };
  const fitting = () => Object.fromEntries(Object.entries(values[key] ?? {}).filter(stillFits));
  const filled = book.own ? { ...procedure.example, ...fitting() } : (values[key] ?? procedure.example);
  return { procedure, key, values: filled, setValues: (to) => rememberIn("values", key, to) };
}
