// The Balance step: who is likely to win, and what would even it.
import { Fault, Icon, Labelled, Notice } from "../../parts/basics.js";
import { Document } from "../../parts/document.js";
import { ForForum } from "../../parts/forum.js";
import { classes, html, useRef, useState } from "../../ui.js";
import { isSound, sideName } from "../editor.js";
import { WhenSound } from "../faults.js";
import { fileNameOf } from "../questions.js";
import { goToStep, scenarios, travel } from "../store.js";
import { Chances, Pictures } from "./figures.js";
import { askedFor, balances, keyOf, setOptions, start, stop } from "./runs.js";
import { TypicalGame } from "./typical.js";

/**
 * @import { Editor, Outline } from "../types.js"
 * @import { Figures, Remedy, Run, State } from "./runs.js"
 */

const GAMES = [
  ["", "Enough to be within 7 points"],
  ["40", "40, for a first look"],
  ["400", "400, to be within 5 points"],
  ["1000", "1,000, to be within 3 points"],
];
const TACTICS = [
  ["", "To win"],
  ["charge", "By charging the objectives"],
  ["hold", "By holding still"],
  ["random", "At random"],
];

/** @param {{ editor: Editor }} props */
export function BalanceStep({ editor }) {
  const [state, id] = [balances.use(), scenarios.get().open ?? ""];
  const going = state.going?.id === id ? state.going : null;
  // Work in progress stays on screen, with its Stop button, whatever has happened to the scenario since.
  if (going || isSound(editor) || (editor.check.stale && editor.check.faults?.length === 0)) {
    return html`<${Balance} editor=${editor} id=${id} going=${going} />`;
  }
  return html`<${WhenSound} editor=${editor} to="balance it" />`;
}

/** @param {{ editor: Editor, id: string, going: State["going"] }} props */
function Balance({ editor, id, going }) {
  const { runs, applied } = balances.get();
  const [typical, setTypical] = useState(/** @type {{ asked: Run["asked"], seed: number } | null} */ (null));
  const button = useRef(/** @type {HTMLElement | null} */ (null));
  const key = keyOf(askedFor(id, editor.draft));
  const own = runs.filter((one) => one.id === id);
  const run = own.find((one) => one.key === (going?.key ?? key)) ?? own.find((one) => one.figures);
  const [figures, isCurrent, isPlayed] = [run?.figures, run?.key === key, Boolean(editor.check.field)];
  if (typical) return html`<${TypicalGame} ...${typical} onLeave=${() => setTypical(null)} />`;

  const begin = () => start(id, editor.store.get());
  /** @param {Remedy} remedy */
  function apply({ scenario, change }) {
    if (!scenario) return;
    editor.change((outline) => takeChanges(outline, scenario, /** @type {Run} */ (run).asked.scenario));
    balances.set({ applied: { id, key: keyOf(askedFor(id, editor.store.get())), change } });
    begin();
    scrollTo(0, 0);
    button.current?.focus({ preventScroll: true });
  }
  function undo() {
    stop();
    travel("undo");
    button.current?.focus();
  }
  const isDone = isCurrent && run?.finished;
  let [words, action] = [isPlayed ? "Play it out" : "Work out who wins", /** @type {() => void} */ (begin)];
  if (going) [words, action] = ["Stop", stop];
  else if (isDone) [words, action] = ["Next: print it", () => goToStep("Print")];
  else if (figures) words = isCurrent ? "Start again" : "Balance it again";
  return html`
    <div class=${classes("balance", !figures && "narrow")}>
      <div class="stack">
        ${
          applied?.id === id &&
          applied.key === key &&
          html`<${Notice}>Changed. ${applied.change}. <button onClick=${undo}><${Icon} name="undo" />Undo this change</button><//>`
        }
        <section class="card stack" aria-label="Balance">
          ${figures ? html`<${Answer} figures=${figures} />` : html`<${Introduction} isPlayed=${isPlayed} />`}
          ${figures && !isCurrent && html`<${Notice}>These figures are from before your last change.<//>`}
          ${figures && isCurrent && !going && !isDone && html`<${Notice}>Stopped early. These are the figures so far.<//>`}
          <${Fault} error=${isCurrent && run?.error} />
          <div class="running">
            ${going && html`<${Progress} going=${going} />`}
            <button class=${classes(!going && !isDone && "primary")} ref=${button} onClick=${action}>${words}</button>
          </div>
          ${isPlayed && html`<${Options} editor=${editor} id=${id} />`}
        </section>
        ${figures && html`<${Remedies} figures=${figures} isFinal=${!going} onApply=${isCurrent && apply} />`}
        ${
          run &&
          figures?.typical &&
          html`
            <section class="card stack" aria-label="A typical game">
              <h3>A typical game</h3>
              <p>${figures.typical.text}</p>
              <button onClick=${() => setTypical({ asked: run.asked, seed: figures.typical?.seed ?? 0 })}>Step through it</button>
            </section>
          `
        }
      </div>
      ${
        figures &&
        html`
          <div class="stack">
            <${Pictures} figures=${figures} />
            <section class="card stack" aria-label="All the figures">
              <h3>All the figures</h3>
              <${Document} sections=${figures.details} />
              <${ForForum} document=${figures.document} name=${fileNameOf(editor.draft, "toml").replace(/\.toml$/, "-balance")} />
            </section>
          </div>
        `
      }
    </div>
  `;
}

/**
 * Makes the changes that turn `before` into `after`. The rest stays, such as a briefing that was written meanwhile.
 * @type {(outline: Outline, after: Outline, before: Outline) => void}
 */
function takeChanges(outline, after, before) {
  for (const key of ["turns", "range"]) if (after[key] !== before[key]) outline[key] = after[key];
  for (const [place, side] of outline.side.entries()) {
    const [was, now] = [before, after].map((one) => one.side[place].units ?? []);
    if (JSON.stringify(was) !== JSON.stringify(now)) side.units = now;
  }
}

/** @param {{ isPlayed: boolean }} props */
const Introduction = ({ isPlayed }) => html`
  <h3>Who is likely to win?</h3>
  <p class="quiet">
    ${
      isPlayed
        ? "The computer plays the scenario many times, for both sides. If it is uneven, it then tries other numbers of units, turns and arrival times. That can take some minutes, and you can use the rest of the page meanwhile."
        : "Both sides stand still and fire until one is beaten. If that is uneven, Firelane tries other numbers of units and other ranges. To have whole games played instead, choose an attacker in Orders."
    }
  </p>
`;

/** @param {{ figures: Figures }} props */
const Answer = ({ figures: { head, chances } }) => html`
  <h3>${head[0][0].text}</h3>
  <${Chances} chances=${chances} />
  <div class="quiet"><${Document} sections=${[head[0].slice(1)]} /></div>
`;

/** @param {{ going: NonNullable<State["going"]> }} props */
const Progress = ({ going: { done, total, stage } }) => html`
  <label>
    <small>${stage ?? "Starting…"}</small>
    ${total ? html`<progress value=${done} max=${total} />` : html`<progress key="starting" />`}
  </label>
`;

/** @param {{ figures: Figures, isFinal: boolean, onApply: false | ((remedy: Remedy) => void) }} props */
function Remedies({ figures: { remedies, advice }, isFinal, onApply }) {
  const said = isFinal ? advice : [];
  if (!remedies.length && !said.length) return null;
  const row = (/** @type {Remedy} */ remedy) => html`
    <div class="remedy" role="group" aria-label=${remedy.change} key=${remedy.change}>
      <p><b>${remedy.change}</b><small>${remedy.result}</small></p>
      ${
        remedy.scenario
          ? html`<button class="primary" disabled=${!onApply} onClick=${() => onApply && onApply(remedy)}>Apply</button>`
          : html`<button onClick=${() => goToStep("Forces")}>Go to Forces</button>`
      }
    </div>
  `;
  return html`
    <section class="card stack" aria-label="Remedies">
      <h3>${remedies.length ? "What would even it" : "Remedy"} ${remedies.length > 1 && html`<small>Pick one.</small>`}</h3>
      ${remedies.map(row)}
      ${said.map((text) => html`<p class=${classes(remedies.length && "quiet")}>${text}</p>`)}
    </section>
  `;
}

/** @param {{ editor: Editor, id: string }} props */
function Options({ editor: { outline }, id }) {
  const { games = "", tactics = {} } = balances.get().options[id] ?? {};
  const side = (/** @type {unknown} */ _, /** @type {number} */ place) => html`
    <${Labelled} label="How ${sideName(outline, place)} plays" options=${TACTICS} value=${tactics[place] ?? ""}
      onChange=${(/** @type {string} */ name) => setOptions(id, { tactics: { ...tactics, [place]: name } })} />
  `;
  return html`
    <details>
      <summary>Games and tactics</summary>
      <div class="stack">
        <${Labelled} label="Games" options=${GAMES} value=${games} onChange=${(/** @type {string} */ to) => setOptions(id, { games: to })} />
        ${outline.side.map(side)}
      </div>
    </details>
  `;
}
