// Beside the map: what can be changed about the picked figure, and about the table as a whole.
import { ask, newSeed } from "../../engine.js";
import { Chip, Fault, Icon, IconButton } from "../../parts/basics.js";
import { html, titled, useState } from "../../ui.js";
import { Findings, setCell } from "../editor.js";
import { TableForm } from "../fields.js";
import { question, wholeScenario } from "../questions.js";
import { clearPlaces } from "./figures.js";
import { canLoseACorner, hasCorners } from "./shaping.js";

/**
 * @import { Cells, Editor, Forms } from "../types.js"
 * @import { Figure, Ground } from "./figures.js"
 * @import { Working } from "./working.js"
 * @typedef {{ currentTarget: HTMLInputElement }} BoxEvent
 */

/** @type {(figure: Figure, editor: Editor, ground: Ground) => Cells[]} */
function inputsFor({ role, shape, implied }, { forms }, ground) {
  const length = { ...forms.map?.length, unit: ground.unit };
  const name = { name: "name", kind: "text" };
  if (role === "unit") return forms.columns.filter((column) => ["at", "facing", "hidden"].includes(column.name));
  if (role === "area" || implied) return [];
  if (role === "objective") {
    const points = { name: "points", kind: "whole", least: 0, most: 1000, default: 1 };
    return [name, points, { ...length, name: "radius", default: ground.radius, help: "A unit must be within this distance to hold the objective." }];
  }
  return [name, { name: "kind", kind: "choice", required: true, choices: ground.kinds }, ...(shape === "line" ? [{ ...length, name: "width" }] : [])];
}

/** @param {{ editor: Editor, ground: Ground, working: Working, figure: Figure }} props */
export function PickedFigure({ editor, ground, working, figure }) {
  const { role, shape, implied, points, path } = figure;
  const inputs = inputsFor(figure, editor, ground).map((input) => ({ ...input, common: true }));
  const usual = {
    unit: "It has no set position, so it is placed in its side's area when the game starts. Drag it to set one.",
    area: "This is the default area, until you move it or draw another.",
    objective: "This is the default objective, until you move it or add one of your own.",
    feature: "",
  };
  const onACorner = working.corner !== undefined;
  const eraseWords = { unit: "Clear its place", area: "Reset", objective: "Delete", feature: "Delete" }[role];
  return html`
    <section class="card stack picked-figure" aria-label="Picked">
      <header>
        <h3>${figure.name}</h3>
        ${!implied && !onACorner && html`<button class="danger" onClick=${working.erase}>${eraseWords}</button>`}
        <${IconButton} class="square bare" icon="close" label="Deselect it" onClick=${() => working.pick()} />
      </header>
      <${Findings} editor=${editor} path=${path} />
      ${implied && html`<small>${points.length || role !== "unit" ? usual[role] : "Tap the map to put it there."}</small>`}
      ${
        points.length > 0 &&
        html`
          <div class="chips fill">
            ${
              shape !== "circle" &&
              role !== "area" &&
              html`
                <button aria-label="Turn left" onClick=${() => working.turn(-15)}><${Icon} name="undo" />Turn</button>
                <button aria-label="Turn right" onClick=${() => working.turn(15)}>Turn<${Icon} name="redo" /></button>
              `
            }
            ${
              shape !== "point" &&
              html`
                <button onClick=${() => working.scale(1 / 1.15)}>Smaller</button>
                <button onClick=${() => working.scale(1.15)}>Larger</button>
              `
            }
            ${role === "feature" && html`<button onClick=${working.copy}>Copy</button><button onClick=${working.bringToTop}>Put on top</button>`}
            ${role === "area" && html`<button onClick=${working.swapAreas}>Swap sides</button>`}
            ${hasCorners(figure) && html`<button onClick=${working.nextCorner}>Next corner</button>`}
            ${
              onACorner &&
              html`
                <button onClick=${working.addCorner}>Add a corner</button>
                <button disabled=${!canLoseACorner(figure)} onClick=${working.erase}>Remove this corner</button>
              `
            }
          </div>
        `
      }
      ${inputs.length > 0 && html`<${TableForm} key=${String(path)} editor=${editor} path=${path} inputs=${inputs} />`}
    </section>
  `;
}

/** @param {{ size: unknown[], unit: string, onChange: (size: unknown[]) => void }} props */
export function TableSize({ size, unit, onChange }) {
  const box = (/** @type {string} */ label, /** @type {number} */ axis) => {
    /** @param {BoxEvent} event */
    function type({ currentTarget }) {
      const typed = { ...size };
      setCell(typed, String(axis), currentTarget.value);
      onChange([typed[0] ?? "", typed[1] ?? ""]);
    }
    return html`
      <label class="field">
        <b>${label} <small>${unit}</small></b>
        <input inputmode="decimal" aria-label=${label} value=${size[axis]} onInput=${type} />
      </label>
    `;
  };
  return html`<div class="pickers">${["Width", "Depth"].map(box)}</div>`;
}

/** @param {{ editor: Editor, size: unknown[] }} props A generated map takes the place of any that is there. */
export function Generator({ editor, size }) {
  const { landscapes } = /** @type {NonNullable<Forms["map"]>} */ (editor.forms.map);
  const last = editor.draft.generated;
  const [landscape, setLandscape] = useState(last?.landscape ?? landscapes[0]);
  const [number, setNumber] = useState("");
  const [{ busy, fault }, setState] = useState(/** @type {{ busy?: boolean, fault?: string }} */ ({}));
  async function generate() {
    setState({ busy: true });
    const seed = number.trim() || newSeed() % 100_000;
    const outline = { ...wholeScenario(editor.draft), map: { size } };
    const { error, features, objectives, deploy } = await ask(question("generate", editor.draft, { outline, landscape, seed }));
    setState({ fault: error });
    const draft = structuredClone(editor.store.get());
    if (error || draft?.outline === undefined) return;
    clearPlaces(draft.outline);
    draft.outline.map = { size, features, objectives };
    for (const [place, side] of draft.outline.side.slice(0, 2).entries()) side.deploy = deploy[place];
    editor.store.replace({ ...draft, generated: { landscape, seed } });
    setNumber("");
    scrollTo(0, 0);
  }
  return html`
    <div class="field" role="group" aria-label="Landscape">
      <b>Landscape</b>
      <div class="chips fill">
        ${landscapes.map((one) => html`<${Chip} on=${one === landscape} onClick=${() => setLandscape(one)}>${titled(one)}<//>`)}
      </div>
    </div>
    <div class="row generate" aria-busy=${busy}>
      <input inputmode="numeric" aria-label="Map number" placeholder="Any number" value=${number}
        onInput=${(/** @type {BoxEvent} */ { currentTarget }) => setNumber(currentTarget.value)} />
      <button class="primary" disabled=${busy} onClick=${generate}>${editor.outline.map ? "Generate another" : "Generate a map"}</button>
    </div>
    <${Fault} error=${fault} />
    <small>
      ${last && editor.outline.map ? `The last was ${last.landscape} number ${last.seed}. ` : "The same number gives the same map. "}
      ${editor.outline.map && "Generating another map replaces the terrain, the objectives and the units' positions. Undo brings them back."}
    </small>
  `;
}
