// The Balance step: who is likely to win, and what would even it.
import { useWakeLock } from "../../battle/awake.js";
import { Chip, Fault, Icon, Labelled, Notice } from "../../parts/basics.js";
import { Document } from "../../parts/document.js";
import { ForForum } from "../../parts/forum.js";
import { classes, html, useEffect, useRef, useState } from "../../ui.js";
import { isSound, setCell, sideName } from "../editor.js";
import { WhenSound } from "../faults.js";
import { fileNameOf, nameOf } from "../questions.js";
import { goToStep, scenarios } from "../store.js";
import { Chances, Pictures } from "./figures.js";
import { askedFor, balances, keyOf, put, setOptions, start, stop } from "./runs.js";
import { TypicalGame } from "./typical.js";

/**
 * @import { Draft, Editor, Outline } from "../types.js"
 * @import { Figures, Remedy, Run, State } from "./runs.js"
 */

const GAMES = [
  ["40", "Quick", "40 games, accurate to within about 15 percentage points."],
  ["", "Usual", "Up to 200 games, accurate to within 7 percentage points."],
  ["1000", "Thorough", "1,000 games, accurate to within 3 percentage points."],
];
const TACTICS = [
  ["", "To win"],
  ["charge", "By charging the objectives"],
  ["hold", "By holding still"],
  ["random", "At random"],
];

// One button starts the work and stops it, so the second half of a double tap must not undo the first.
/** @type {(action: () => void) => (tap: MouseEvent) => unknown} */
const onceForADoubleTap = (action) => (tap) => tap.detail < 2 && action();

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

/** Says that a balance is running, anywhere but in its own scenario. It also keeps a phone from sleeping on it. */
export function StillRunning() {
  const [{ going }, { open, kept }] = [balances.use(), scenarios.use()];
  useWakeLock(Boolean(going));
  if (!going || going.id === open) return null;
  const name = kept[going.id] ? nameOf(kept[going.id].draft) : "a deleted scenario";
  return html`<${Notice}>The balance of ${name} is still being worked out. <button onClick=${stop}>Stop</button><//>`;
}

/** @param {{ editor: Editor, id: string, going: State["going"] }} props */
function Balance({ editor, id, going }) {
  const { runs, applied } = balances.get();
  const [typical, setTypical] = useState(/** @type {{ asked: Run["asked"], seed: number } | null} */ (null));
  const button = useRef(/** @type {HTMLElement | null} */ (null));
  const stepThrough = useRef(/** @type {HTMLElement | null} */ (null));
  const key = keyOf(askedFor(id, editor.draft));
  const own = runs.filter((one) => one.id === id);
  const run = own.find((one) => one.key === (going?.key ?? key)) ?? own.find((one) => one.figures);
  const [figures, isCurrent, isPlayed] = [run?.figures, run?.key === key, Boolean(editor.check.field)];
  // After the next change, the figures to go by are the ones that were last true.
  useEffect(() => void (isCurrent && run && !going && put(run)), [key]);
  function leaveTheGame() {
    setTypical(null);
    setTimeout(() => stepThrough.current?.focus());
  }
  if (typical) return html`<${TypicalGame} ...${typical} onLeave=${leaveTheGame} />`;

  const begin = () => start(id, editor.store.get());
  /** @param {Remedy} remedy */
  function apply({ scenario: after, change }) {
    if (!after || !run) return;
    const before = run.asked.scenario;
    editor.change((outline) => takeChanges(outline, after, before));
    balances.set({ applied: { id, key: keyOf(askedFor(id, editor.store.get())), change, before, after } });
    begin();
    scrollTo(0, 0);
    button.current?.focus({ preventScroll: true });
  }
  function undo() {
    stop();
    if (applied) editor.change((outline) => takeChanges(outline, applied.before, applied.after));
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
          html`<${Notice}>Applied: “${applied.change}”. <button onClick=${undo}><${Icon} name="undo" />Undo this change</button><//>`
        }
        <section class="card stack" aria-label="Balance">
          ${figures ? html`<${Answer} figures=${figures} />` : html`<${Introduction} isPlayed=${isPlayed} />`}
          ${figures && !isCurrent && html`<${Notice}>These figures are from before your last change.<//>`}
          ${figures && isCurrent && !going && !isDone && html`<${Notice}>Stopped early. These are the figures so far.<//>`}
          <${Fault} error=${isCurrent && run?.error} />
          <div class="running">
            ${going && html`<${Progress} going=${going} isSteady=${isPlayed} />`}
            <button class=${classes(!going && !isDone && "primary")} ref=${button} onClick=${onceForADoubleTap(action)}>${words}</button>
          </div>
          ${isPlayed && !going && html`<${Options} editor=${editor} id=${id} />`}
        </section>
        ${figures && html`<${Remedies} figures=${figures} isFinal=${!going} onApply=${isCurrent ? apply : undefined} />`}
        ${
          run &&
          figures?.typical &&
          html`
            <section class="card stack" aria-label="A typical game">
              <h3>A typical game</h3>
              <p>${figures.typical.text}</p>
              <button ref=${stepThrough} onClick=${() => setTypical({ asked: run.asked, seed: figures.typical?.seed ?? 0 })}>Step through it</button>
            </section>
          `
        }
        ${figures && html`<${ForAForum} draft=${editor.draft} figures=${figures} />`}
      </div>
      ${
        figures &&
        html`
          <div class="stack">
            <${Pictures} figures=${figures} />
            <section class="card stack" aria-label="All the figures">
              <h3>All the figures</h3>
              <${Document} sections=${figures.details} />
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
  for (const key of ["turns", "range"]) if (after[key] !== before[key]) setCell(outline, key, after[key]);
  for (const [place, side] of outline.side.entries()) {
    const [was, now] = [before, after].map((one) => one.side[place].units ?? []);
    if (JSON.stringify(was) !== JSON.stringify(now)) side.units = structuredClone(now);
  }
}

/** @param {{ draft: Draft, figures: Figures }} props */
function ForAForum({ draft, figures }) {
  const [head, ...rest] = figures.document;
  const named = [[{ text: nameOf(draft), tone: "heading", label: "" }, ...head], ...rest];
  return html`<${ForForum} document=${named} name=${fileNameOf(draft, "toml").replace(/\.toml$/, "-balance")} />`;
}

/** @param {{ isPlayed: boolean }} props */
const Introduction = ({ isPlayed }) => html`
  <h3>Who is likely to win?</h3>
  <p class="quiet">
    ${
      isPlayed
        ? "The computer plays both sides of the scenario many times. If one side is too strong, it then tries changing the units, the number of turns and the arrival times. That can take some minutes, and you can use the other steps meanwhile."
        : "Both sides stand still and fire until one is beaten. If one side is too strong, Firelane tries changing the units and the range. For whole games with movement, choose an attacker in Orders."
    }
  </p>
`;

/** @param {{ figures: Figures }} props */
const Answer = ({ figures: { head, chances } }) => html`
  <h3>${head[0][0].text}</h3>
  <${Chances} chances=${chances} />
  <div class="quiet"><${Document} sections=${[head[0].slice(1)]} /></div>
`;

/** @param {{ going: NonNullable<State["going"]>, isSteady: boolean }} props Only a steady pace tells the time left. */
function Progress({ going: { done = 0, total = 1, stage, secondsLeft = 0 }, isSteady }) {
  const minutes = Math.ceil(secondsLeft / 60);
  return html`
    <label>
      <small>${stage ?? "Starting"}…${isSteady && minutes > 0 && ` Up to ${minutes} min left.`}</small>
      <progress value=${done} max=${total} />
    </label>
  `;
}

/** @param {{ figures: Figures, isFinal: boolean, onApply?: (remedy: Remedy) => void }} props */
function Remedies({ figures: { remedies, advice }, isFinal, onApply }) {
  const said = isFinal ? advice : [];
  if (!remedies.length && !said.length) return null;
  const row = (/** @type {Remedy} */ remedy) => html`
    <div class="remedy" role="group" aria-label=${remedy.change} key=${remedy.change}>
      <p><b>${remedy.change}</b><small>${remedy.result}</small></p>
      ${
        remedy.scenario
          ? html`<button class="primary" disabled=${!onApply} onClick=${() => onApply?.(remedy)}>Apply</button>`
          : html`<button onClick=${() => goToStep("Forces")}>Go to Forces</button>`
      }
    </div>
  `;
  return html`
    <section class="card stack" aria-label="Remedies">
      <h3>How to balance it ${remedies.length > 1 && html`<small>Pick one.</small>`}</h3>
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
    <div class="field" role="group" aria-label="Games">
      <div class="chips fill">
        ${GAMES.map(([count, words]) => html`<${Chip} on=${count === games} onClick=${() => setOptions(id, { games: count })}>${words}<//>`)}
      </div>
      <small>${GAMES.find(([count]) => count === games)?.[2]}</small>
    </div>
    <details>
      <summary>How the computer plays${Object.values(tactics).some(Boolean) && " (changed)"}</summary>
      <div class="stack">${outline.side.map(side)}</div>
    </details>
  `;
}
