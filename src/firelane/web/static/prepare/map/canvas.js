// The table in the map editor: the engine's drawing of the ground, with the figures and their handles over it.
import { useCamera } from "../../map/camera.js";
import { Counter } from "../../map/counters.js";
import { clamp, pathOf } from "../../map/geometry.js";
import { useGestures } from "../../map/gestures.js";
import { Labels, ScaleBar } from "../../map/labels.js";
import { Cloth } from "../../map/table.js";
import { IconButton } from "../../parts/basics.js";
import { classes, html, useEffect, useState } from "../../ui.js";
import { within } from "../editor.js";
import { SELECT } from "./drawing.js";
import { rounderFor } from "./figures.js";
import { handlesOf, middleOf, onTable } from "./shaping.js";

/**
 * @import { Label } from "../../map/labels.js"
 * @import { Point } from "../../map/types.js"
 * @import { Editor } from "../types.js"
 * @import { Shape } from "./drawing.js"
 * @import { Figure, Ground } from "./figures.js"
 * @import { Handle } from "./shaping.js"
 * @import { Working } from "./working.js"
 */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// A counter finds its colours by its side's place in a battle.
const TWO_SIDES = { map: { sides: [{ name: 0 }, { name: 1 }] } };

/** @param {{ editor: Editor, ground: Ground, working: Working }} props */
export function Canvas({ editor, ground, working }) {
  const { size } = ground;
  const { tool, picked, corner, preview, start } = working;
  const camera = useCamera(size, [[0, 0], size]);
  const pixel = 1 / camera.scale;
  // Where Enter taps. It shows only while the keyboard is in use.
  const [cursor, setCursor] = useState(/** @type {Point} */ ([size[0] / 2, size[1] / 2]));
  const gestures = useGestures(camera, { onTap: (at) => working.tap(at, pixel), onGrab: (at) => working.grab(at, pixel) });
  const steersPicked = tool === SELECT && Boolean(picked?.points.length);
  const focus = picked?.points.length ? (picked.points[corner ?? -1] ?? middleOf(picked.points)) : cursor;
  useEffect(() => {
    if (picked && !picked.points.some(camera.shows)) camera.bringIntoView([focus]);
  }, [String(picked?.path), String(focus)]);

  /** @type {(direction: Point, isLong: boolean) => void} */
  function steer([right, up], isLong) {
    const step = Math.max(rounderFor(size)((isLong ? 30 : 6) * pixel), rounderFor(size)(Math.max(...size) / 400));
    if (steersPicked) return working.nudge([right * step, up * step]);
    const to = onTable([cursor[0] + right * step, cursor[1] + up * step], size);
    setCursor(to);
    camera.bringIntoView([to]);
  }
  /** @type {Record<string, () => void>} */
  const keys = {
    Enter: () => (steersPicked ? working.pick() : working.tap(cursor, pixel)),
    Escape: () => (picked || start ? working.pick() : working.takeUp(SELECT)),
    Delete: working.erase,
    Backspace: working.erase,
    "[": () => working.turn(-15),
    "]": () => working.turn(15),
    "<": () => working.scale(1 / 1.15),
    ">": () => working.scale(1.15),
    c: working.nextCorner,
    a: working.addCorner,
    "+": () => camera.zoom(1.5),
    "=": () => camera.zoom(1.5),
    "-": () => camera.zoom(1 / 1.5),
  };
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if ((event.ctrlKey && !event.altKey) || event.metaKey || !(ARROWS[event.key] || keys[event.key])) return;
    event.preventDefault();
    if (ARROWS[event.key]) steer(ARROWS[event.key], event.shiftKey);
    else keys[event.key]();
  }

  const held = preview.figure ?? picked;
  const figures = working.figures.map((one) => (one === picked ? (held ?? one) : one)).filter(({ points }) => points.length);
  const counter = clamp(ground.spacing * 0.85, 13 * pixel, 44 * pixel);
  const lookOf = (/** @type {Figure} */ figure) =>
    classes(figure === held && "picked", figure.implied && "implied", within(editor.check.faults, figure.path).length > 0 && "faulty");
  const drawn = (/** @type {Figure} */ figure) =>
    html`<${Drawn} key=${String(figure.path)} figure=${figure} look=${lookOf(figure)} pixel=${pixel} counter=${counter} />`;
  const units = figures.filter(({ role }) => role === "unit");
  const [left, top] = camera.toScreen([0, size[1]]);
  const inTableLengths = `translate(${camera.toScreen([0, 0])}) scale(${camera.scale} ${-camera.scale})`;
  return html`
    <div class=${classes("table", tool !== SELECT && "drawing")} ref=${camera.box}>
      <svg role="application" aria-label="Map" aria-describedby="map-keys" tabindex="0" onKeyDown=${onKeyDown} ...${gestures}>
        <g transform="translate(${left} ${top}) scale(${camera.scale})" aria-hidden="true"><${Cloth} svg=${ground.svg} /></g>
        <g class="pieces" aria-hidden="true" transform=${inTableLengths}>
          <rect class="cloth" width=${size[0]} height=${size[1]} />
          ${figures.map(drawn)}
          ${preview.shape && html`<${Outlined} ...${preview.shape} look="picked" />`}
          ${start && html`<circle class="grip corner" cx=${start[0]} cy=${start[1]} r=${6 * pixel} />`}
          ${!steersPicked && html`<path class="cursor" transform="translate(${cursor}) scale(${pixel})" d="M-14 0h10m8 0h10M0-14v10m0 8v10" />`}
        </g>
        <g aria-hidden="true">
          <${Labels}
            labels=${labelsOf(figures, editor, camera, counter, size)}
            counters=${units.flatMap(placesOf).map(camera.toScreen)}
            size=${counter * camera.scale}
            screen=${[camera.width, camera.height]}
          />
          <${ScaleBar} scale=${camera.scale} unit=${ground.unit} height=${camera.height} />
        </g>
        <g class="pieces" aria-hidden="true" transform=${inTableLengths}>
          ${held && handlesOf(held, pixel, size).map((one) => grip(one, one.does === "corner" && one.corner === corner, pixel))}
        </g>
      </svg>
      <div class="zoom">
        <${IconButton} icon="minus" label="Zoom out" onClick=${() => camera.zoom(1 / 1.5)} />
        <${IconButton} icon="plus" label="Zoom in" onClick=${() => camera.zoom(1.5)} />
      </div>
    </div>
  `;
}

/** @type {(unit: Figure) => Point[]} */
const placesOf = ({ points: [[x, y]], beside = [] }) => [[0, 0], ...beside].map(([right, up]) => [x + right, y + up]);

/** @param {Shape & { look: string }} props */
function Outlined({ polygon, line, circle, look }) {
  const d = circle
    ? `M${circle[0] - circle[2]} ${circle[1]}${[2, -2].map((way) => `a${circle[2]} ${circle[2]} 0 1 0 ${way * circle[2]} 0`).join("")}`
    : pathOf(polygon ?? line ?? [], Boolean(polygon));
  return html`<g class=${classes("outlined", look, line && "open")}><path class="under" d=${d} /><path d=${d} /></g>`;
}

/** @param {{ figure: Figure, look: string, pixel: number, counter: number }} props */
function Drawn({ figure, look, pixel, counter }) {
  const { role, shape, points, radius, side, facing, hidden, onFoot } = figure;
  if (role === "unit") {
    const unit = { side, facing, hidden, on_foot: onFoot, suppression: 0 };
    return placesOf(figure).map((at) => html`<${Counter} view=${TWO_SIDES} unit=${unit} at=${at} size=${counter} state="dropped ${look}" />`);
  }
  const outline = /picked|faulty/.test(look) && html`<${Outlined} ...${{ [shape]: shape === "circle" ? [...points[0], radius] : points }} look=${look} />`;
  if (role === "area") return html`<path class="deployment army-${side} ${look}" d=${pathOf(points, true)} />${outline}`;
  if (role === "feature") return outline;
  return html`
    <g class="objective army--1 ${look}" transform="translate(${points[0]})">
      <circle r=${radius} /><path transform="scale(${pixel})" d="M0 0V24l16-5.5L0 13" />
    </g>
    ${outline}
  `;
}

/** @type {(handle: Handle, isPicked: boolean, pixel: number) => unknown} */
function grip({ at, does }, isPicked, pixel) {
  const turns = does === "turn" || does === "facing";
  return html`
    <g class=${classes("grip", does.replace(" ", "-"), isPicked && "picked")} transform="translate(${at}) scale(${pixel})">
      <circle r=${turns ? 10 : does === "new corner" ? 4.5 : 6} />
      ${turns && html`<path d="M-5-1Q0 4 5-1M-5 2.5V-1h3.5M5 2.5V-1H1.5" />`}
    </g>
  `;
}

/** @type {(figures: Figure[], editor: Editor, camera: ReturnType<typeof useCamera>, counter: number, size: Point) => Label[]} */
function labelsOf(figures, { outline }, { toScreen, scale, width }, counter, size) {
  /** @type {(role: string, more: (figure: Figure) => { gap: number, look: string }) => Label[]} */
  const of = (role, more) =>
    figures
      .filter((one) => one.role === role && (role !== "feature" || outline.map.features[one.path[2]].name))
      .map((one) => ({ text: one.name, at: toScreen(middleOf(one.points)), ...more(one) }));
  const hasRoom = width > 600 || size[0] * scale > 500;
  return [
    ...of("objective", ({ radius = 0 }) => ({ gap: Math.min(60, radius * scale), look: "goal" })),
    ...of("unit", ({ side }) => ({ gap: counter * scale * 0.68, look: `name army-${side}` })),
    ...(hasRoom ? of("feature", () => ({ gap: -7, look: "place" })) : []),
  ];
}
