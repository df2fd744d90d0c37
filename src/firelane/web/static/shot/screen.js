// The Shot screen: a form, and odds that follow it.
import { engine, useAnswer } from "../engine.js";
import { chosenRuleset, inForce, optionsOf, settings, useRulebook } from "../settings.js";
import { classes, html, useEffect, useState } from "../ui.js";
import { Fault, Icon, Notice } from "../parts/basics.js";
import { Trace } from "../parts/dice.js";
import { Document, hasBars, Headline } from "../parts/document.js";
import { askFor, Form, given, missing, withLabels } from "../parts/form.js";
import { chosenShot, ProcedurePicker, RulesetPicker } from "../parts/picker.js";
import { Retry } from "../parts/retry.js";
import { PlainCharts } from "../rules/tables.js";
import { Attempts, totalOf, Workings } from "./attempts.js";
import { linked, linkTo, showAddress } from "./link.js";
import { RollSheet, startRoll } from "./roll.js";
import { CopyLink } from "./share.js";

/** The rules that this shot is under: the user's own, or a link's where they differ. */
function useRules(printed) {
  const link = linked.use();
  const own = inForce(printed.name);
  const ownBook = useRulebook(printed.name, own);
  const isOwn = link.key !== chosenShot(printed).key;
  // A link gives another rule set's rulings only if they bore on its shot. For the rest, the user's own hold.
  const borrowed = Object.entries(own.rulings).filter(([id]) => !printed.rulings.some((one) => one.id === id));
  const force = isOwn ? own : { ...link.force, rulings: { ...Object.fromEntries(borrowed), ...link.force.rulings } };
  const book = useRulebook(printed.name, force);
  const rulings = { ...force.rulings, ...optionsOf(book.rulings) };
  const others = Object.entries(rulings).filter(([id, option]) => ownBook.options[id] !== option);
  const differences = isOwn ? [] : others.map(([id, option]) => `${id}=${option}`);
  if (force.rules !== own.rules && book.inShort !== ownBook.inShort) differences.push(force.rules ? "its own house rules" : "no house rules");
  const stale = book.stale || ownBook.stale;
  // A link that agrees with the user's rules has nothing to hold on to, so the shot follows any later change in them.
  const agrees = !isOwn && !stale && !book.error && !ownBook.error && !differences.length;
  useEffect(() => void (agrees && linked.set({ key: null })), [agrees, link.force]);
  return { book, rulings, rules: book.inShort, differences, isOwn, stale, fault: link.fault };
}

// The form would put its own shot in the address bar, in the place of the link that is still being opened.
export const ShotScreen = () =>
  linked.use().opening ? html`<${Notice}>Opening the game in this link…<//>` : html`<${Shot} />`;

function Shot() {
  const { rolling } = settings.use();
  const { state } = engine.use();
  const ready = state === "ready";
  const { book, rulings, rules, differences, isOwn, stale, fault } = useRules(chosenRuleset());
  const { procedure, key, values, setValues } = chosenShot(book);
  const situation = given(procedure.inputs, values);
  const shot = { ruleset: book.name, procedure: procedure.name, situation, rulings, rules };
  const total = totalOf(procedure, values);
  // Until the house rules have been read, the rulings that they pick are not known.
  const answered = useAnswer(state !== "failed" && !stale && !book.error ? { action: "odds", ...shot, ...total, as: "both" } : null);
  const odds = book.error ? { error: book.error, retry: book.retry } : answered;
  // One rule set can lean on another's rulings, and the odds name those that bore on them.
  const hash = linkTo({ ...shot, ...total, rulings: { ...odds.rulings, ...optionsOf(book.rulings) } });
  useEffect(() => {
    // Safari allows only so many changes of address a second, and a dragged tape makes more.
    const timer = setTimeout(() => location.hash.match(/^(#shot|$)/) && showAddress(hash, isOwn), 250);
    return () => clearTimeout(timer);
  }, [hash, isOwn, linked.get()]);
  const lacking = book.error ? [] : missing(procedure.inputs, values);
  const error = odds.error && lacking.length ? lacking.map(askFor).join(" ") : withLabels(odds.error, procedure.inputs);
  const blocked = !ready || stale || Boolean(!odds.stale && (odds.error || (odds.attempts?.[0] ?? odds).no_shot));
  return html`
    <${Fault} error=${fault} />
    ${
      differences.length > 0 &&
      html`
        <${Notice}>
          This link has ${differences.join(", ")}.
          <button onClick=${() => linked.set({ key: null })}>Use my rules</button>
        <//>
      `
    }
    <div class="columns shot">
      <section class="card stack" aria-label="The shot">
        <div class="pickers">
          <${RulesetPicker} />
          <${ProcedurePicker} book=${book} />
        </div>
        <${Form}
          key=${key}
          inputs=${procedure.inputs}
          values=${values}
          usual=${procedure.example}
          summary=${procedure.summary}
          onChange=${setValues}
        />
        <${Attempts}
          key="${key} attempts"
          procedure=${procedure}
          values=${values}
          odds=${odds.attempts}
          onChange=${setValues}
          onRoll=${(situation, real) => startRoll({ ...shot, situation }, real)}
        />
      </section>
      <div class="side">
        <section class="dock" aria-label="Odds" aria-busy=${stale || odds.stale}>
          <div class=${classes("verdict", odds.error && "refused")} aria-live="polite">
            <${Headline}
              text=${error ?? odds.answer ?? (ready ? "…" : `The odds will show once Python has started.${book.own ? "" : " The charts are below."}`)}
            />
          </div>
          <${Retry} answer=${odds} />
          ${
            odds.suggestion &&
            html`
              <${Notice}>
                ${odds.suggestion.reason}
                <button onClick=${() => setValues({ ...values, ...odds.suggestion.inputs })}>
                  ${odds.suggestion.label}
                </button>
              <//>
            `
          }
          <div class="row fill">
            <button disabled=${blocked} onClick=${() => startRoll(shot, true)}>
              <${Icon} name="dice" />
              Real dice
            </button>
            <button class="primary" disabled=${blocked} onClick=${() => startRoll(shot, false)}>
              ${total.plus ? "Roll attempt 1" : "Roll"}
            </button>
          </div>
        </section>
        ${
          ready || odds.document
            ? html`
                <section class="card stack details" aria-label="Modifiers and chart">
                  ${odds.document && html`<${Details} odds=${odds} />`}
                  <div class="row">
                    <${CopyLink} hash=${hash} />
                    <${ResetForm} key=${key} values=${values} example=${procedure.example} onChange=${setValues} />
                  </div>
                </section>
              `
            : html`<${PlainCharts} name=${book.name} />`
        }
      </div>
    </div>
    ${ready && rolling && html`<${RollSheet} rolling=${rolling} />`}
  `;
}

/** Until the form is next changed, the same button undoes it. */
function ResetForm({ values, example, onChange }) {
  const [before, setBefore] = useState(null);
  const undoes = before && JSON.stringify(values) === JSON.stringify(example);
  function tap() {
    setBefore(undoes ? null : values);
    onChange(undoes ? before : example);
  }
  return html`<button class="bare apart" onClick=${tap}>${undoes ? "Undo the reset" : "Reset form"}</button>`;
}

function Details({ odds }) {
  const isFootnote = (blocks) => blocks.every((block) => block.tone === "quiet");
  return html`
    ${odds.attempts ? html`<${Workings} attempts=${odds.attempts} />` : html`<${Trace} steps=${odds.trace} />`}
    <${Document} sections=${odds.document.filter((blocks) => hasBars(blocks) || isFootnote(blocks))} />
  `;
}
