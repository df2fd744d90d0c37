// The Prepare screen: the list of scenarios, or the steps of the one that is open.
import { engine } from "../engine.js";
import { IconButton, Notice } from "../parts/basics.js";
import { Failure } from "../parts/retry.js";
import { Steps } from "../parts/steps.js";
import { settings } from "../settings.js";
import { html, useEffect, useRef, useState } from "../ui.js";
import { BalanceStep, StillRunning } from "./balance/step.js";
import { useEditor } from "./editor.js";
import { PlayStep, PrintStep } from "./finishing.js";
import { Forces } from "./forces.js";
import { gameTitle, Library } from "./library.js";
import { MapStep } from "./map/step.js";
import { OrdersStep } from "./orders.js";
import { nameOf } from "./questions.js";
import { SaveSheet } from "./saving.js";
import { add, goToStep, openScenario, scenarios, show, store, travel } from "./store.js";
import { TextEditor, useOpenedText } from "./text.js";

/** @import { Draft } from "./types.js" */

/** @type {Record<string, [icon: string, Step: unknown]>} Each is given the `editor`. */
const STEPS = {
  Forces: ["forces", Forces],
  Orders: ["orders", OrdersStep],
  Map: ["prepare", MapStep],
  Balance: ["rulings", BalanceStep],
  Print: ["print", PrintStep],
  Play: ["play", PlayStep],
};

export function PrepareScreen() {
  const { open } = scenarios.use();
  const isReady = engine.use().state === "ready";
  settings.use();
  return html`
    <h2 class="unseen">Prepare a scenario</h2>
    ${!isReady && html`<${Notice}>This is not available until Python has started. Your scenarios are kept.<//>`}
    <${StillRunning} />
    ${openScenario() ? html`<${Scenario} key=${open} />` : html`<${Library} />`}
  `;
}

/** @param {KeyboardEvent} event In a text box, these keys undo the typing instead. */
function undoByKeys(event) {
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  if (!(event.ctrlKey || event.metaKey) || isTyping || !["z", "y"].includes(key)) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
}

function Scenario() {
  const { open, step, undo, redo, unsaved } = scenarios.get();
  const draft = store.get();
  const { editor, waiting } = useEditor(store);
  const opened = useOpenedText(draft);
  const [saving, setSaving] = useState(false);
  useEffect(() => {
    addEventListener("keydown", undoByKeys);
    return () => removeEventListener("keydown", undoByKeys);
  }, []);
  // The button that led here may have gone, and the keyboard then starts again from the title.
  const title = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (document.activeElement === document.body) title.current?.focus({ preventScroll: true });
  }, [step]);
  const steps = Object.entries(STEPS).filter(([name]) => name !== "Map" || editor?.forms.map !== null);
  const [shown, [, Step]] = steps.find(([name]) => name === step) ?? steps[0];
  let body = html`<${Step} editor=${editor} onOpen=${(/** @type {Draft} */ other) => show(add(other))} />`;
  if (!draft.outline) body = html`<${TextEditor} store=${store} opened=${opened} />`;
  else if (!editor) body = waiting.error ? html`<${Failure} answer=${waiting} />` : html`<p class="quiet" aria-busy="true">Opening…</p>`;
  return html`
    <div class="scenario-head">
      <${IconButton} class="square bare" icon="left" label="All scenarios" onClick=${() => show(null)} />
      <div class="title" tabindex="-1" ref=${title}><h2>${nameOf(draft)}</h2><small>${gameTitle(draft)}</small></div>
      ${draft.outline && html`<${Steps} steps=${steps.map(([name, [icon]]) => [name, icon])} open=${shown} onOpen=${goToStep} />`}
      <${IconButton} icon="undo" label="Undo" disabled=${!undo.length} onClick=${() => travel("undo")} />
      <${IconButton} icon="redo" label="Redo" disabled=${!redo.length} onClick=${() => travel("redo")} />
      <button onClick=${() => setSaving(true)}>Save</button>
    </div>
    ${
      unsaved.includes(open ?? "") &&
      html`<${Notice} bad>This browser is not storing the scenario, so a reload would lose it. Tap Save to keep its file.<//>`
    }
    ${body}
    ${saving && html`<${SaveSheet} store=${store} onClose=${() => setSaving(false)} />`}
  `;
}
