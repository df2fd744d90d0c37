// The Map step: starting a map, and then the tools, the table and the panel beside it.
import { useAnswer } from "../../engine.js";
import { paintArmies } from "../../map/counters.js";
import { Chip, Labelled } from "../../parts/basics.js";
import { Failure } from "../../parts/retry.js";
import { classes, html, titled, useLayoutEffect, useRef, useState } from "../../ui.js";
import { isWithin, sideName } from "../editor.js";
import { inFull, stepOf } from "../faults.js";
import { question, wholeScenario } from "../questions.js";
import { Canvas } from "./canvas.js";
import { areaTool, hintFor, OBJECTIVE, SELECT, sideOf, UNITS } from "./drawing.js";
import { clearPlaces } from "./figures.js";
import { Generator, PickedFigure, TableSize } from "./panel.js";
import { useWorking } from "./working.js";

/**
 * @import { Editor, Finding } from "../types.js"
 * @import { Figure, Ground } from "./figures.js"
 * @import { Working } from "./working.js"
 */

/** @param {Finding} finding One about the whole scenario, such as that it has three sides, stops the map too. */
const isOnTheMap = (finding) => (stepOf(finding) === "Map" && finding.at[1] !== "size") || !finding.at.length;

/** @param {Editor} editor */
const unitOfLength = ({ forms, check }) => (check.scale && forms.scales[check.scale]) || forms.map?.length.unit;

/** @param {{ editor: Editor }} props */
export const MapStep = ({ editor }) => html`<${editor.outline.map ? WithMap : WithoutMap} editor=${editor} />`;

/** @param {{ editor: Editor }} props */
function WithoutMap({ editor }) {
  const [size, setSize] = useState(/** @type {unknown[]} */ (editor.forms.map?.size ?? []));
  const startEmpty = () => editor.change((to) => Object.assign(to, { map: { size } }));
  return html`
    <section class="card stack narrow" aria-labelledby="no-map">
      <h2 id="no-map">Lay out the table</h2>
      <p class="quiet">A map is optional. Without one, the sides start in two lines, at the range that you set under Orders.</p>
      <${TableSize} size=${size} unit=${unitOfLength(editor)} onChange=${setSize} />
      <${Generator} editor=${editor} size=${size} />
      <button onClick=${startEmpty}>Draw my own on an empty table</button>
    </section>
  `;
}

/** @param {{ editor: Editor }} props */
function WithMap({ editor }) {
  const { map, scale, side } = wholeScenario(editor.draft);
  // The ground does not depend on the units, so moving one does not draw it again.
  const answer = useAnswer(question("ground", editor.draft, { outline: { map, scale, side: side.map(({ name }) => ({ name })) } }));
  // While a size is half typed, the table stays as it last was.
  const last = useRef(/** @type {Ground | null} */ (null));
  if (answer.svg) last.current = answer;
  const ground = last.current;
  useLayoutEffect(() => paintArmies(ground?.colours), [JSON.stringify(ground?.colours)]);
  const size = Array.isArray(editor.outline.map.size) ? editor.outline.map.size : ["", ""];
  const resize = (/** @type {unknown[]} */ typed) => editor.change((to) => Object.assign(to.map, { size: typed }), "size");
  const removeMap = () =>
    editor.remove((to) => {
      clearPlaces(to);
      delete to.map;
      to.range ||= editor.forms.blank.range;
    });
  const whole = html`
    <section class="card stack" aria-label="The table">
      <${TableSize} size=${size} unit=${unitOfLength(editor)} onChange=${resize} />
      <${Failure} answer=${{ ...answer, error: answer.error?.replace(/^The scenario, map: (size: )?(.)/, (/** @type {string[]} */ ...found) => found[2].toUpperCase()) }} />
      <${Generator} editor=${editor} size=${size} />
      <button class="bare" onClick=${removeMap}>Play without a map</button>
    </section>
  `;
  return html`
    <div class="map-editor" aria-busy=${answer.stale || editor.check.stale}>
      ${ground ? html`<${Workbench} editor=${editor} ground=${ground}>${whole}<//>` : answer.error && whole}
    </div>
  `;
}

/** @param {{ editor: Editor, ground: Ground, children: unknown }} props */
function Workbench({ editor, ground, children }) {
  const working = useWorking(editor, ground);
  const { tool, picked, figures } = working;
  /** @type {(path: string) => void} */
  const pickByPath = (path) => working.pick(figures.find((one) => String(one.path) === path)?.path, { tool: SELECT });
  /** @type {(one: Finding, look: string) => unknown} */
  const finding = (one, look) => {
    const figure = figures.find(({ path }) => isWithin(one.at, path));
    const text = figure ? `${figure.name}: ${one.text}` : inFull(one, editor.outline);
    return figure
      ? (figure !== picked || tool === UNITS) && html`<button class="option finding ${look}" onClick=${() => pickByPath(String(figure.path))}>${text}</button>`
      : html`<p class="finding ${look}">${text}</p>`;
  };
  const numbered = (/** @type {Figure} */ { role, name, path, side }) =>
    ({ feature: `${Number(path[2]) + 1}. ${name}`, objective: `Objective: ${name}`, area: name })[String(role)] ??
    `${sideName(editor.outline, Number(side))}: ${name}`;
  return html`
    <${Tools} editor=${editor} ground=${ground} working=${working} />
    <${Canvas} key=${String(ground.size)} editor=${editor} ground=${ground} working=${working} />
    <div class="map-panel stack">
      <div class="hint">
        <p role="status">${hintOf(working, editor)}</p>
        ${(working.extending || working.start) && html`<button onClick=${() => working.pick()}>End the line</button>`}
      </div>
      ${editor.check.faults?.filter(isOnTheMap).map((one) => finding(one, "fault"))}
      ${editor.check.warnings?.filter(isOnTheMap).map((one) => finding(one, "warning"))}
      ${tool === UNITS && html`<${UnitsToPlace} working=${working} />`}
      ${picked && tool !== UNITS && html`<${PickedFigure} editor=${editor} ground=${ground} working=${working} figure=${picked} />`}
      <${Labelled}
        label="Pick from a list"
        options=${[["", "Nothing"], ...figures.map((one) => [String(one.path), numbered(one)])]}
        value=${String(picked?.path ?? "")}
        onChange=${pickByPath}
      />
      ${children}
      <details>
        <summary>With a keyboard</summary>
        <small id="map-keys">
          On the map, the arrows move the cross, and Enter taps there. Once something is picked, the arrows move it (Shift for
          longer steps), [ and ] turn it, ${"<"} and ${">"} resize it, C picks its next corner, A adds a corner, Delete removes it, and
          Escape deselects. + and − zoom. Ctrl+Z undoes.
        </small>
      </details>
    </div>
  `;
}

/** @type {(working: Working, editor: Editor) => string} */
function hintOf({ tool, picked, corner, start, extending }, { outline }) {
  if (sideOf(tool) >= 0) return `Drag a box where ${sideName(outline, sideOf(tool))} deploys, or tap near an edge for a strip.`;
  if (tool === UNITS) return picked?.role === "unit" ? `Tap where ${picked.name} starts.` : "Drag any unit to move it.";
  if (start || extending) return "Tap the next point.";
  if (tool !== SELECT) return hintFor(tool);
  if (!picked) return "Tap something to change it, or pick a tool to draw. Drag the ground to look around.";
  if (corner !== undefined) return `Corner ${corner + 1} of ${picked.points.length} is picked.`;
  return picked.role === "unit" ? "Drag it to move it. Its round handle turns it." : "Drag it to move it, or drag a handle to reshape it.";
}

/** @param {{ editor: Editor, ground: Ground, working: Working }} props */
function Tools({ editor: { outline }, ground, working }) {
  const tools = [
    [SELECT, "Select"],
    ...ground.kinds.map((kind) => [kind, titled(kind)]),
    [OBJECTIVE, "Objective"],
    [UNITS, "Units"],
    ...outline.side.slice(0, 2).map((_, side) => [areaTool(side), "Deploy", `army-${side}`, `Deploy ${sideName(outline, side)}`]),
  ];
  const chip = (/** @type {string[]} */ [tool, words, look = tool, label = words]) => html`
    <${Chip} on=${tool === working.tool} title=${label} aria-label=${label} onClick=${() => working.takeUp(tool === working.tool ? SELECT : tool)}>
      <i class="swatch ${look}" /><span>${words}</span>
    <//>
  `;
  return html`<div class="map-tools" role="group" aria-label="Tools">${tools.map(chip)}</div>`;
}

/** @param {{ working: Working }} props */
function UnitsToPlace({ working }) {
  const chip = (/** @type {Figure} */ unit) => html`
    <${Chip} on=${unit === working.picked} onClick=${() => working.pick(unit.path)}>
      <i class=${classes("swatch", `army-${unit.side}`, unit.implied && "implied")} />${unit.name}
    <//>
  `;
  const units = working.figures.filter(({ role }) => role === "unit");
  return html`
    <div class="chips" role="group" aria-label="Units">${units.map(chip)}</div>
    <small>${units.length ? "A unit that you do not place is placed in its side's area when the game starts." : "Add some units under Forces first."}</small>
  `;
}
