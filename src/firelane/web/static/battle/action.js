// One action, from its form and odds to its dice.
import { useAnswer } from "../engine.js";
import { settings } from "../settings.js";
import { classes, html, useLayoutEffect } from "../ui.js";
import { Chip, IconButton, Notice, Select, Sheet } from "../parts/basics.js";
import { Document, Headline } from "../parts/document.js";
import { askFor, Form, missing, withLabels } from "../parts/form.js";
import { Keys, Story, useKeypad } from "../parts/keypad.js";
import { Failure } from "../parts/retry.js";
import {
  doing,
  draftOf,
  inputsOf,
  isReferee,
  offersFor,
  onLog,
  record,
  resolve,
  setDraft,
  table,
  travel,
  wasRecorded,
} from "./game.js";
import { formOf, withValues } from "./inputs.js";
import { Dropped } from "./progress.js";
import { StorageWarnings } from "./warnings.js";

const MOST_CHIPS = 3;

const titleOf = (draft) => draft.unit ?? draft.owed?.unit ?? draft.offer.label;

const Undo = ({ view }) =>
  isReferee(view) &&
  html`
    <${IconButton} icon="undo" label="Undo" title=${view.undo} disabled=${!view.undo} onClick=${() => travel("undo")} />
  `;

export function ActionSheet({ view, draft }) {
  return html`<${draft.throwing ? Throwing : Choosing} view=${view} draft=${draft} />`;
}

function Choosing({ view, draft }) {
  const { offer, unit } = draft;
  const inputs = formOf(view, draft);
  const lacking = missing(inputs, draft.values);
  const preview = useAnswer(
    lacking.length ? null : onLog("preview", { do: offer.do, inputs: inputsOf(draft), as: "board" }),
  );
  return html`
    <${Sheet}
      title=${titleOf(draft)}
      tools=${html`<${Undo} view=${view} />`}
      foot=${html`<${Verdict} view=${view} draft=${draft} inputs=${inputs} lacking=${lacking} preview=${preview} />`}
      onClose=${() => setDraft(null)}
    >
      <${StorageWarnings} />
      ${view.units[unit] && html`<${Offers} unit=${view.units[unit]} draft=${draft} />`}
      <${Form}
        key=${offer.label}
        inputs=${inputs}
        values=${draft.values}
        usual=${offer.values}
        summary=${draft.owed?.text ?? (offer.hint || view.forms[offer.do].summary)}
        onChange=${(values) => setDraft(withValues(view, draft, values))}
      />
      <${Working} view=${view} draft=${draft} preview=${preview} />
    <//>
  `;
}

function Offers({ unit, draft }) {
  const pick = (offer) => setDraft(draftOf(offer, draft.unit));
  const isOpen = (offer) => offer.label === draft.offer.label;
  const answer = useAnswer(offersFor(draft.unit));
  const { offers = [draft.offer], stale } = answer;
  const chips = offers.length > MOST_CHIPS ? MOST_CHIPS - 1 : MOST_CHIPS;
  const [likely, rest] = [offers.slice(0, chips), offers.slice(chips)];
  const options = [["", "Other…"], ...rest.map(({ label }) => [label, label])];
  const markers = unit.markers.filter((marker) => !unit.about.includes(marker));
  return html`
    <p class="quiet">${[unit.about, ...markers].join(" · ")}</p>
    <${Failure} answer=${answer} />
    <div class="chips fill offers" role="group" aria-label="Action" aria-busy=${stale}>
      ${likely.map((offer) => html`<${Chip} on=${isOpen(offer)} onClick=${() => pick(offer)}>${offer.label}<//>`)}
      ${
        rest.length > 0 &&
        html`
          <${Select}
            aria-label="Other actions"
            class=${classes(rest.some(isOpen) && "picked")}
            options=${options}
            value=${rest.find(isOpen)?.label ?? ""}
            onChange=${(label) => label && pick(rest.find((one) => one.label === label))}
          />
        `
      }
    </div>
  `;
}

const overruling = (preview) => !preview.stale && preview.breaches?.length > 0;

/** The odds, any breach of the rules, and the buttons that settle it. */
function Verdict({ view, draft, inputs, lacking, preview }) {
  const { realDice } = settings.use();
  const overrule = overruling(preview);
  const { error, retry } = preview.error || overrule ? preview : draft;
  const fault = error && { error: withLabels(error, inputs), retry };
  const barred = overrule && !isReferee(view);
  const blocked = barred || lacking.length > 0 || (!preview.stale && Boolean(preview.no_shot || preview.error));
  const text = lacking.length
    ? askFor(lacking[0])
    : (preview.answer ?? preview.no_shot ?? preview.told?.join(" "));
  const go = (real) => () => resolve(draft, { real, overrule: overrule || undefined });
  const grave = (overrule && !barred) || draft.offer.danger;
  return html`
    <${Dropped} />
    <div class="verdict" aria-live="polite" aria-busy=${preview.stale}>
      ${fault ? html`<${Failure} answer=${fault} />` : text && html`<${Headline} text=${text} />`}
      ${overrule && html`<${Notice} bad>${preview.breaches.join(" ")}<//>`}
    </div>
    <div class="row fill">
      ${
        preview.title &&
        html`<button disabled=${blocked} onClick=${go(!realDice)}>${realDice ? "Roll for me" : "Real dice"}</button>`
      }
      <button class=${grave ? "danger" : "primary"} disabled=${blocked} onClick=${go(realDice)}>
        ${overrule && !barred ? "Overrule" : draft.offer.label}
      </button>
    </div>
  `;
}

/** The modifiers and chart, and a way to give only the result of dice that were read at the table. */
function Working({ view, draft, preview }) {
  if (!preview.answer || preview.no_shot) return null;
  const overrule = overruling(preview) || undefined;
  const give = (results) =>
    resolve(draft, { real: true, entered: results.map((result) => ({ result })), results: true, overrule });
  // The answer and any breach are already beside the button.
  const isNews = ({ tone, text }) => tone !== "answer" && !preview.breaches.includes(text);
  return html`
    <${Document} sections=${preview.document.map((blocks) => blocks.filter(isNews))} />
    ${preview.results.length > 0 && (!overrule || isReferee(view)) && html`<${Result} preview=${preview} onGive=${give} />`}
  `;
}

/** A roll that is repeated takes the result of them all. Each of its `totals` stands for runs of like results. */
function Result({ preview, onGive }) {
  const { totals = [], results, several, title, stale } = preview;
  const button = (words, each) => html`<button disabled=${stale} onClick=${() => onGive(each)}>${words}</button>`;
  const eachRoll = (runs) => runs.flatMap(([result, times]) => Array(times).fill(result));
  const [lead, buttons] = totals.length
    ? ["Give the result of all the rolls together.", totals.map(({ words, runs }) => button(words, eachRoll(runs)))]
    : [`${title}: give the first roll's result. The others follow.`, results.map((one) => button(one, [one]))];
  return html`
    <details onToggle=${({ target }) => target.open && target.scrollIntoView()}>
      <summary>Give just the result</summary>
      <div class="list">${several && html`<p class="quiet">${lead}</p>`} ${buttons}</div>
    </details>
  `;
}

function Throwing({ view, draft }) {
  const { entered, results, ...fixed } = draft.throwing;
  const toForm = (error) =>
    setDraft(!fixed.correct && (error || formOf(view, draft).length) ? { ...draft, throwing: null, error } : null);
  function onChange(changes) {
    // With no taps left, a correction corrects nothing.
    if (fixed.correct && changes.entered?.length === 0) return setDraft(null);
    setDraft({ ...draft, throwing: { ...draft.throwing, ...changes } });
  }
  const pad = useKeypad(doing(draft, fixed), draft.throwing, onChange);
  const { answer } = pad;
  useLayoutEffect(() => {
    // In a shared battle the board can move on before the answer comes, and the action has been taken all the same.
    if (answer.stale && !answer.recorded) return;
    if (answer.already) setDraft(null);
    else if (answer.append && answer.keypad.refusal) {
      setDraft(null);
      table.set({ error: answer.keypad.refusal });
    } else if (wasRecorded(answer)) record(answer.asked, answer);
    else if (answer.error && !answer.lost && !answer.overtaken && !entered.length) toForm(answer.error);
  }, [answer.asked, answer.stale]);
  return html`
    <${Sheet}
      title=${titleOf(draft)}
      tools=${html`<${Undo} view=${view} />`}
      foot=${html`<${Keys} pad=${pad} singly=${isReferee(view)} />`}
      onClose=${() => toForm("")}
    >
      <${StorageWarnings} />
      <${Dropped} />
      ${draft.owed && html`<p>${draft.owed.text}</p>`}
      <${Story} pad=${pad} />
    <//>
  `;
}
