// The odds and the plot that follow a game's text, beside those of an earlier text.
import { useAnswer } from "../engine.js";
import { Fault, Labelled } from "../parts/basics.js";
import { Trace } from "../parts/dice.js";
import { Document, hasBars, Headline, Picture } from "../parts/document.js";
import { Form, given, withLabels } from "../parts/form.js";
import { chosenShot, ProcedurePicker } from "../parts/picker.js";
import { Failure } from "../parts/retry.js";
import { canVary, measuresOf, spanOf, useWidth } from "../rules/plot.js";
import { rememberIn, settings } from "../settings.js";
import { classes, html, named, titled } from "../ui.js";
import { retitled } from "./titles.js";

/**
 * @import { Book } from "../kept-games.js"
 * @typedef {{ name: string, kind: string }} Input
 * @typedef {{ book: Book, earlier?: string }} Props `earlier` is the text to compare with, if it differs.
 */

/** @type {(book: Book | undefined, earlier?: string) => { now: any, before: any }} */
export function useOdds(book, earlier) {
  const chosen = book && chosenShot(book);
  const shot = chosen && {
    action: "odds",
    procedure: chosen.procedure.name,
    situation: given(chosen.procedure.inputs, chosen.values),
  };
  const now = useAnswer(shot ? { ...shot, ruleset: book.name, as: "both" } : null);
  const before = useAnswer(shot && earlier ? { ...shot, game: earlier } : null);
  return { now: { ...now, error: withLabels(now.error, chosen?.procedure.inputs) }, before };
}

/** @param {ReturnType<typeof useOdds>} odds Some faults, such as a roll that no row holds, show only when dice are counted. */
export const faultsOfTheDice = ({ now }) =>
  [...String(now.stale ? "" : now.error).matchAll(/^Line (\d+):.*\n +(.*)/gm)].map(([, line, message]) => ({ line: Number(line), message }));

/** @param {{ odds: ReturnType<typeof useOdds> }} props */
export function Verdict({ odds: { now, before } }) {
  const hasMoved = now.answer && before.answer && before.answer !== now.answer;
  return html`
    <div class=${classes("game-verdict", now.stale && "waiting")} aria-busy=${now.stale || before.stale}>
      ${now.error ? html`<${Failure} answer=${now} />` : html`<${Headline} text=${now.answer ?? "…"} />`}
      ${hasMoved && html`<p class="quiet">Before: ${before.answer}</p>`}
    </div>
  `;
}

/** @param {Props & { odds: ReturnType<typeof useOdds>, onCompareFromHere: () => void }} props */
export function Odds({ book, earlier, odds, onCompareFromHere }) {
  const { procedure, key, values, setValues } = chosenShot(book);
  return html`
    <section class="card stack" aria-label="Odds">
      ${book.procedures.length > 1 && html`<${ProcedurePicker} book=${book} />`}
      <${Verdict} odds=${odds} />
      <${LivePlot} key=${key} book=${book} earlier=${earlier} />
      ${earlier && html`<button class="bare add" onClick=${onCompareFromHere}>Compare later changes with this text</button>`}
    </section>
    <section class="card stack" aria-label="The shot">
      <${Form}
        key=${key}
        inputs=${procedure.inputs}
        values=${values}
        usual=${procedure.example}
        summary=${procedure.summary}
        onChange=${setValues}
      />
      <${Trace} steps=${odds.now.trace ?? []} />
      <${Document} sections=${odds.now.document?.filter(hasBars) ?? []} />
    </section>
  `;
}

/** @param {Props} props */
function LivePlot({ book, earlier }) {
  const { procedure, key, values } = chosenShot(book);
  const [box, width] = useWidth();
  const plan = settings.use().plots[`${key}/write`] ?? {};
  const change = (/** @type {object} */ changes) => rememberIn("plots", `${key}/write`, { ...plan, ...changes });
  /** @type {Input[]} */
  const variable = procedure.inputs.filter(canVary);
  const ofKind = (/** @type {string} */ kind) => variable.find((input) => input.kind === kind);
  // Any edit can take away the input or the result that was picked.
  const axis = named(variable, plan.vary) ?? named(variable, "range") ?? ofKind("distance") ?? ofKind("whole") ?? variable[0];
  const measures = measuresOf(procedure);
  const known = measures.map(([one]) => one);
  const measure = [plan.measure, procedure.usual_total].find((one) => known.includes(one)) ?? known[0];
  const span = axis && spanOf(axis, values[axis.name] ?? axis.default);
  const held = procedure.inputs.filter((/** @type {Input} */ input) => input !== axis);
  const sweep = Boolean(width) && axis && {
    ...{ procedure: procedure.name, situation: given(held, values), measure, plot: width },
    vary: [span ? `${axis.name}=${span}` : axis.name],
  };
  const comparison = sweep && earlier ? { action: "compare", game: retitled(earlier, `${book.title} (before)`), against: { game: book.text }, ...sweep } : null;
  const compared = useAnswer(comparison, { slow: true });
  // The earlier text may lack this rule, input or result, and a change of wording moves no odds.
  const isAlone = !comparison || Boolean(compared.error) || compared.worst_gap === 0;
  const alone = useAnswer(sweep && isAlone ? { action: "table", ruleset: book.name, ...sweep } : null, { slow: true });
  const plotted = isAlone ? alone : compared;
  return html`
    <div class=${classes("stack", plotted.stale && "waiting")} role="group" aria-label="Plot" aria-busy=${plotted.stale} ref=${box}>
      ${plotted.svg && html`<${Picture} svg=${plotted.svg} />`}
      <${Failure} answer=${plotted} />
      <${Fault} error=${plotted.no_plot} />
      ${
        axis &&
        html`
          <div class="pickers">
            <${Labelled} label="Measure" options=${measures} value=${measure} onChange=${(/** @type {string} */ to) => change({ measure: to })} />
            <${Labelled}
              label="Vary"
              options=${variable.map(({ name }) => [name, titled(name)])}
              value=${axis.name}
              onChange=${(/** @type {string} */ vary) => change({ vary })}
            />
          </div>
        `
      }
    </div>
  `;
}
