// A form from a schema: the inputs that are always needed, then the switches, then the rest folded away.
import { classes, html, isBlank, named, spoken, titled, toggled, useId, useState } from "../ui.js";
import { Chip, Icon, IconButton } from "./basics.js";
import { Control, plain } from "./controls.js";
import { firstUnpaired, Paired, reordered } from "./paired.js";
import { ByStand } from "./stands.js";

const FEW = 2;
const MANY = 6;
/** In a list of picks, this one means that there are no others. */
export const NOBODY = "none";

const isSet = (input, value) => !isBlank(value) && value !== false && String(value) !== String(input.default);

/** The values as a request has them: only this form's inputs, and none that is at its default. */
export const given = (inputs, values) =>
  Object.fromEntries(inputs.filter((one) => isSet(one, values[one.name])).map(({ name }) => [name, values[name]]));

/** The inputs that still need a value. `lacksFor` is the entry that a paired input has no value for. */
export const missing = (inputs, values) =>
  inputs.flatMap((input) => {
    const lacksFor = input.each_of && firstUnpaired(input, values);
    return lacksFor || (input.required && isBlank(values[input.name])) ? [{ ...input, lacksFor }] : [];
  });

/** A sentence that asks for one of the `missing` inputs. */
export function askFor({ name, label, options, lacksFor }) {
  const what = (label ?? spoken(name)).toLowerCase();
  return `${options ? "Pick" : "Give"} the ${what}${lacksFor ? ` for ${lacksFor}` : ""}.`;
}

/** A fault that begins with an input's name, as the command line spells it, is given the form's label for it. */
export const withLabels = (error, inputs) =>
  error?.replace(/^[a-z][a-z-]*(?=: | is missing)/gm, (flag) => {
    const input = named(inputs, flag.replaceAll("-", "_"));
    return input ? (input.label ?? titled(input.name)) : flag;
  });

/** The inputs with each distance in the unit of the scale that is picked. A link may spell 25mm as 25. */
export function atScale(inputs, values) {
  const scale = inputs.find((input) => input.units);
  if (!scale) return inputs;
  const picked = plain(values[scale.name] ?? scale.default);
  const [usualUnit, unit] = [scale.units[scale.default], scale.units[picked] ?? scale.units[`${picked}mm`]];
  return inputs.map((input) => (unit && input.unit === usualUnit ? { ...input, unit } : input));
}

/** The values after one has changed, with those that depend on it brought into line. */
function afterChange(inputs, values, name, value) {
  const replaced = isBlank(value) ? [] : (named(inputs, name).replaces ?? []);
  const paired = inputs.filter((input) => input.each_of === name);
  return {
    ...values,
    ...Object.fromEntries(replaced.map((other) => [other, null])),
    ...Object.fromEntries(paired.map((input) => [input.name, reordered(input, values, value)])),
    [name]: value,
  };
}

/** An input that would override another's value says so for as long as the other is given. */
function withOverrideHelp(input, inputs, values) {
  const other = inputs.find(({ name, replaces }) => replaces?.includes(input.name) && !isBlank(values[name]));
  if (!other) return input;
  const own = `the ${values[other.name]}'s own`;
  const help = isBlank(values[input.name]) ? `Left empty, so ${own} is used.` : `This is used in place of ${own}.`;
  return { ...input, help, explained: true };
}

/** Named conditions are keys in plain view. One that is lit stays after its house rules have gone, to be tapped off. */
function asKeys(input, lit) {
  const names = [...new Set([...Object.keys(input.amounts), ...[lit ?? []].flat()])];
  const amount = (name) => input.amounts[name]?.toLocaleString("en", { signDisplay: "exceptZero" }) ?? "?";
  const options = names.map((name) => ({ value: name, label: `${spoken(name)} ${amount(name)}` }));
  return names.length ? { ...input, label: "Conditions", options, common: true } : [];
}

/** `usual` is a typical set of values. The inputs that it has are the common ones. */
export function Form({ inputs: described, values, usual = {}, summary, onChange }) {
  const inputs = atScale(described, values)
    .filter((input) => !input.each_of || !isBlank(values[input.each_of]))
    .flatMap((input) => (input.amounts ? asKeys(input, values[input.name]) : input))
    .map((input) => withOverrideHelp(input, described, values));
  const [explained, setExplained] = useState(false);
  const [unfolded, setUnfolded] = useState(false);
  const set = (name) => (value) => onChange(afterChange(described, values, name, value));
  const isSwitch = (input) => input.kind === "flag" && input.default !== null;
  const isUsual = (name) => name in usual;
  const isCommon = (input) => input.common ?? (input.required || isUsual(input.name) || input.replaces?.some(isUsual));
  const rare = inputs.filter((input) => !isSwitch(input) && !isCommon(input));
  const folded = inputs.filter((input) => input.common === false || (rare.length > FEW && rare.includes(input)));
  const shown = inputs.filter((input) => !folded.includes(input));
  const fields = (some) => some.filter((input) => !isSwitch(input)).map(field);
  const switches = (some) =>
    some.some(isSwitch) && html`<div class="chips switches wide">${some.filter(isSwitch).map(flag)}</div>`;
  const field = (input) => html`
    <${Field}
      key=${input.name}
      input=${input}
      values=${values}
      value=${values[input.name] ?? input.default}
      usual=${usual[input.name]}
      onChange=${set(input.name)}
    />
  `;
  const flag = ({ name, help, common, explained }) => html`
    <${Chip} key=${name} on=${values[name]} title=${help} onClick=${() => set(name)(!values[name])}>${spoken(name)}<//>
    <small class=${classes(common && explained && "always")}>${help}</small>
  `;
  const changed = Object.entries(given(folded, values)).map(([name, value]) =>
    value === true ? spoken(name) : `${spoken(name)} ${[value].flat().join(" and ")}`,
  );
  return html`
    <div class=${classes("form", (explained || !summary) && "explained")}>
      ${
        summary &&
        html`
          <div class="lead wide">
            <p class="quiet">${summary}</p>
            ${
              inputs.length > 0 &&
              html`
                <button class="bare" aria-pressed=${explained} onClick=${() => setExplained(!explained)}>
                  Explain
                </button>
              `
            }
          </div>
        `
      }
      ${fields([...shown.filter(isCommon), ...shown.filter((input) => !isCommon(input))])} ${switches(shown)}
      ${
        folded.length > 0 &&
        html`
          <button class="fold wide" aria-expanded=${unfolded} onClick=${() => setUnfolded(!unfolded)}>
            <b>More</b>
            <span class=${classes(changed.length && "changed")}>
              ${(changed.length ? changed : folded.map(({ name }) => spoken(name))).join(", ")}
            </span>
          </button>
        `
      }
      ${unfolded && [switches(folded), fields(folded)]}
    </div>
  `;
}

function controlFor(input) {
  if (input.control) return input.control;
  if (input.by_stand) return ByStand;
  if (input.each_of) return Paired;
  if (input.options?.length || input.kind === "unit") return Offered;
  return input.repeated ? Repeated : Control;
}

function Field(props) {
  const { input } = props;
  const id = useId();
  const label = input.label ?? titled(input.name);
  const Kind = controlFor(input);
  return html`
    <div class=${classes("field", (input.repeated || input.options) && "wide")} role="group" aria-labelledby=${id}>
      <div class="label">
        <b id=${id}>${label}</b>
        <small class=${classes(input.explained && "always")}>${input.help}</small>
      </div>
      <${Kind} ...${props} label=${label} />
    </div>
  `;
}

/** Taps one pick of a list on or off. Nobody excludes the others, and is what is left when they are all off. */
function withPick(picked, tapped, options) {
  const others = tapped === NOBODY ? [] : toggled(picked, tapped).filter((one) => one !== NOBODY);
  return !others.length && options.some(({ value }) => value === NOBODY) ? [NOBODY] : others;
}

/** The referee's own `options` for an input, each one tap. A distance can still be measured exactly. */
function Offered(props) {
  const { input, label, value, onChange } = props;
  const [changing, setChanging] = useState(false);
  const held = [value ?? []].flat().map(String);
  // In the order of the taps, which decides who leads and which value goes with whom.
  const picked = held.filter((one) => input.options.some((option) => String(option.value) === one));
  // Once one of many is picked the rest fold away, which brings the next inputs under the thumb.
  const folded =
    input.kind === "unit" && !input.repeated && input.options.length > MANY && picked.length > 0 && !changing;
  function chip(option) {
    const on = picked.includes(String(option.value));
    function pick() {
      setChanging(folded);
      if (input.repeated) onChange(withPick(picked, String(option.value), input.options));
      else if (!folded) onChange(on && !input.required ? null : option.value);
    }
    return (on || !folded) && html`<${Chip} key=${option.value} on=${on} onClick=${pick}>${option.label}<//>`;
  }
  return html`
    <div class=${classes("chips", { unit: "names", distance: "bands" }[input.kind] ?? "fill")}>
      ${input.options.map(chip)}
      ${
        folded &&
        html`<button class="bare" aria-label="Change ${label}" onClick=${() => setChanging(true)}>Change</button>`
      }
    </div>
    ${!input.options.length && html`<p class="quiet">There is nothing to pick.</p>`}
    ${input.kind === "distance" && html`<${Control} ...${props} input=${{ ...input, required: false }} />`}
  `;
}

function Repeated({ input, label, value, onChange }) {
  const each = [value ?? []].flat();
  const first = input.build?.first[0] ?? input.choices?.[0] ?? input.least ?? "";
  const row = (one, at) => html`
    <div class="repeat">
      <div>
        <${Control}
          input=${{ ...input, required: true }}
          label="${label} ${at + 1}"
          value=${one}
          onChange=${(to) => onChange(each.map((old, index) => (index === at ? (to ?? "") : old)))}
        />
      </div>
      ${
        (each.length > 1 || !input.required) &&
        html`
          <${IconButton}
            class="square bare"
            icon="close"
            label="Remove ${label} ${at + 1}"
            onClick=${() => onChange(each.filter((_, index) => index !== at))}
          />
        `
      }
    </div>
  `;
  return html`
    ${each.map(row)}
    <button class="bare add" onClick=${() => onChange([...each, each.at(-1) ?? first])}>
      <${Icon} name="plus" />
      Add ${label.toLowerCase()}
    </button>
  `;
}
