// A sweep of one or two inputs, alone or against other rules.
import { useAnswer } from "../engine.js";
import { withGameText } from "../kept-games.js";
import { allRulesets, houseOf, inForce, rememberIn, settings } from "../settings.js";
import { classes, html, named, spoken, titled, useLayoutEffect, useRef, useState } from "../ui.js";
import { Fault, Labelled } from "../parts/basics.js";
import { Document, Picture } from "../parts/document.js";
import { Form, given } from "../parts/form.js";
import { ForForum } from "../parts/forum.js";
import { chosenShot, ProcedurePicker } from "../parts/picker.js";
import { Failure } from "../parts/retry.js";
import { useChangedMeasure } from "./measure.js";

const PRINTED = "printed";
export const canVary = (input) => !input.repeated && (input.kind !== "text" || input.choices.length > 0);

/** A first span for a number: short enough to answer at once, and around the example's value. */
export function spanOf({ kind, least, most }, usual) {
  if (kind === "whole" && most - least <= 12) return `${least}..${most}`;
  if (kind !== "whole" && kind !== "distance") return "";
  const [, amount = 4, unit = ""] = String(usual).match(/^(\d+)\s*([a-z]*)$/) ?? [];
  const step = Math.max(1, Math.round(amount / 8));
  const from = kind === "distance" ? step : Math.max(least, 0);
  return `${from}${unit}..${Math.min(most ?? Infinity, from + step * 19)}${unit}:${step}${unit}`;
}

export function measuresOf({ outcome }) {
  return Object.entries(outcome).flatMap(([name, kind]) => {
    if (kind === "boolean") return [[name, `Chance: ${spoken(name)}`]];
    if (kind === "number")
      return [
        [name, `Average: ${spoken(name)}`],
        [`${name}>=1`, `Chance: 1 or more ${spoken(name)}`],
      ];
    return [...kind].reverse().map((word) => [`${name}=${word}`, `Chance: ${word === "none" ? "no" : word} ${spoken(name)}`]);
  });
}

function othersOf(book, house, procedure) {
  const rulings = book.rulings.flatMap(({ id, options, in_force }) =>
    Object.keys(options)
      .filter((option) => option !== in_force)
      .map((option) => [`${id}=${option}`, `${titled(id.split(".")[1])}: ${options[option]}`]),
  );
  // The user's game can be set against the game that it was copied from, or against another copy.
  const isAlike = (other) => named(other.procedures, procedure.name)?.inputs.some(({ name }) => named(procedure.inputs, name));
  const games = allRulesets()
    .filter((other) => other.name !== book.name && (book.own || other.own) && isAlike(other))
    .map(({ name, title }) => [name, title]);
  return [["", "Nothing"], ...(house ? [[PRINTED, "The printed tables"]] : []), ...rulings, ...games];
}

export function useWidth() {
  const box = useRef();
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width / 10) * 10));
    watcher.observe(box.current);
    return () => watcher.disconnect();
  }, []);
  return [box, width && Math.min(Math.max(width, 280), 900)];
}

export function Plot({ book }) {
  const { plots } = settings.use();
  const { house } = houseOf(book.name);
  const { procedure, key, values, setValues } = chosenShot(book);
  const [box, width] = useWidth();
  const variable = procedure.inputs.filter(canVary);
  const axisOn = (input) => input && { name: input.name, span: spanOf(input, procedure.example[input.name]) };
  const first = variable.find((input) => input.kind === "distance" && input.required) ?? variable[0];
  const [measures, others] = [measuresOf(procedure), othersOf(book, house, procedure)];
  // The user's game may have lost an input or a result since the plot was set up.
  const { axes: saved = [], measure: wanted, ...rest } = plots[key] ?? {};
  const kept = saved.filter((axis) => named(variable, axis?.name));
  const plan = { ...rest, axes: kept.length ? kept : [axisOn(first)], measure: measures.find(([one]) => one === wanted)?.[0] };
  const against = others.some(([one]) => one === plan.against) ? plan.against : "";
  const change = (changes) => rememberIn("plots", key, { ...plan, ...changes });
  const axes = plan.axes.filter(Boolean);
  const held = procedure.inputs.filter((input) => !named(axes, input.name));
  const sweep = { ruleset: book.name, procedure: procedure.name, situation: given(held, values) };
  const vary = axes.map(({ name, span }) => (span ? `${name}=${span}` : name));
  const rules =
    against === PRINTED
      ? { rulings: inForce().rulings, against: { rules: house.text } }
      : { ...inForce(book.name), against: named(allRulesets(), against) ? withGameText({ ruleset: against }) : against || null };
  // With nothing to compare with, the change that matters is the user's own, from the printed rules.
  const isChanged = house || book.rulings.some(({ options, in_force }) => in_force !== Object.keys(options)[0]);
  const compared = against ? rules : isChanged && { against: inForce(book.name) };
  const changedMeasure = useChangedMeasure(
    !plan.measure && compared && axes.length ? { action: "compare", ...sweep, vary, ...compared } : null,
    measures.map(([one]) => one),
  );
  const measure = plan.measure ?? changedMeasure;
  const plotted = useAnswer(
    width && axes.length && measure
      ? { action: against ? "compare" : "table", ...sweep, measure, vary, ...rules, plot: width, as: "both" }
      : null,
    { slow: true },
  );
  const waiting = plotted.stale || !measure;
  const axis = (label, at) => {
    const set = (to) => change({ axes: Object.assign([...plan.axes], { [at]: to }) });
    const options = variable
      .filter(({ name }) => name !== plan.axes[1 - at]?.name)
      .map(({ name }) => [name, titled(name)]);
    const now = plan.axes[at];
    return html`
      <div class="pickers">
        <${Labelled}
          label=${label}
          options=${at ? [["", "Nothing"], ...options] : options}
          value=${now?.name ?? ""}
          onChange=${(name) => set(axisOn(named(variable, name)) ?? null)}
        />
        ${
          now &&
          html`
            <div class="field">
              <label for="span-${at}">Over</label>
              <input
                id="span-${at}"
                key="${key} ${now.name}"
                defaultValue=${now.span}
                placeholder="every choice"
                autocapitalize="off"
                onChange=${({ target }) => set({ ...now, span: target.value.trim() })}
              />
            </div>
          `
        }
      </div>
    `;
  };
  return html`
    <div class="columns plot">
      <section class="card stack" aria-label="What to plot">
        <div class="pickers">
          <${ProcedurePicker} book=${book} />
          <${Labelled}
            label="Measure"
            options=${measures}
            value=${measure}
            onChange=${(measure) => change({ measure })}
          />
        </div>
        ${first ? [axis("Vary", 0), axis("And", 1)] : html`<p>This procedure has no input to vary.</p>`}
        <${Labelled}
          label="Compare with"
          options=${others}
          value=${against}
          onChange=${(to) => change({ against: to })}
        />
        <details>
          <summary>The other inputs</summary>
          <${Form}
            key=${key}
            inputs=${held}
            values=${values}
            usual=${procedure.example}
            summary=${procedure.summary}
            onChange=${setValues}
          />
        </details>
      </section>
      <section
        class=${classes("card stack", waiting && "waiting")}
        aria-label="Plot"
        aria-busy=${waiting}
        ref=${box}
      >
        <${Failure} answer=${plotted} />
        <${Fault} error=${plotted.no_plot} />
        ${
          plotted.document
            ? html`<${Plotted} ...${plotted} />`
            : waiting && html`<p class="quiet">Working it out…</p>`
        }
      </section>
    </div>
  `;
}

const Plotted = ({ svg, answer, document }) => html`
  ${svg && html`<${Picture} svg=${svg} />`}
  <p>${answer}</p>
  <details>
    <summary>The figures</summary>
    <${Document} sections=${document.map((blocks) => blocks.filter((block) => !block.svg))} />
  </details>
  <${ForForum} document=${document} svg=${svg} name="plot" />
`;
