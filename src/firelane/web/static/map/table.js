// The table itself: the ground, the units on it, and all that is drawn over them.
import { classes, html, useEffect, useLayoutEffect, useRef } from "../ui.js";
import { IconButton } from "../parts/basics.js";
import { useCamera } from "./camera.js";
import { controlsOf } from "./controls.js";
import { armyOf, Counter, Stands } from "./counters.js";
import { areaOf, bearing, clamp, distance, pathOf, towards } from "./geometry.js";
import { useGestures } from "./gestures.js";
import { Labels, ScaleBar } from "./labels.js";
import { takesOrders } from "./orders.js";
import { DeadGround, DeploymentArea, Marks, Objectives, Shots, Tracks } from "./overlays.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Label } from "./labels.js"
 * @import { Orders } from "./orders.js"
 * @import { Ground, Placed, Point, View } from "./types.js"
 */

const [SMALLEST_PX, LARGEST_PX] = [15, 48];

/** @param {{ view: View, ground: Ground, given: Orders, live: boolean, children: unknown }} props */
export function Table({ view, ground, given, live, children }) {
  const units = /** @type {Placed[]} */ (Object.values(view.units).filter((unit) => unit.at));
  const camera = useCamera(
    view.map.size,
    [...units, ...view.map.objectives].map(({ at }) => at),
  );
  const pixel = 1 / camera.scale;
  // Where stands are drawn to scale, a counter is small enough to leave them showing.
  const natural = units.some((unit) => unit.footprint.length) ? ground.edge * 1.2 : ground.spacing * 0.85;
  const size = clamp(natural, SMALLEST_PX * pixel, LARGEST_PX * pixel);
  const { aim, plan, outlook } = given;
  const controls = controlsOf({ view, ground, given, live, units, camera, size });
  const { picked, ghostAt, ghostFacing, stand, handle, onKeyDown } = controls;
  const gestures = useGestures(camera, controls);
  const acted = [view.recent.at(-1)?.unit ?? []].flat();
  const lastPhase = useRef("");
  useEffect(() => {
    const shot = view.shots.find(({ unit }) => acted.includes(unit)) && view.shots.at(-1);
    const involved = units.filter(({ name }) => name === shot?.target || acted.includes(name)).map(({ at }) => at);
    const own = units.filter((unit) => live && takesOrders(view, unit)).map(({ at }) => at);
    const phase = `${view.turn} ${view.phase} ${view.phase && view.to_move}`;
    // A person's units are all shown as their phase begins, or if none is in view.
    const wanted = phase !== lastPhase.current || !own.some(camera.shows) ? own : [];
    lastPhase.current = phase;
    camera.bringIntoView([...involved, ...wanted]);
  }, [view.actions]);
  useEffect(() => {
    if (stand && !aim?.dragging) camera.bringIntoView([stand]);
  }, [picked?.name, aim?.to]);

  const owing = view.owed.filter(({ due }) => due).map(({ unit }) => unit);
  const counter = (/** @type {Placed} */ unit) => {
    const state = classes(
      unit === picked && "picked",
      live && takesOrders(view, unit) && !(view.phase === "deploy" && unit.path.length) && "ready",
      (owing.includes(unit.name) || (!picked && acted.includes(unit.name))) && "acting",
      given.dropped[unit.name] && "dropped",
    );
    const about = {
      role: "button",
      tabindex: unit.out ? -1 : 0,
      "aria-pressed": unit === picked,
      "data-unit": unit.name,
    };
    const label = [unit.name, unit.side, ...unit.markers].join(", ");
    return html`
      <${Counter} key=${unit.name} view=${view} unit=${unit} at=${given.dropped[unit.name]} size=${size} state=${state}
        aria-label=${label} ...${about} />
    `;
  };
  const sighted = units.filter((unit) => outlook.targets?.some(({ name }) => name === unit.name));
  const ghost = { at: ghostAt, facing: ghostFacing, state: "ghost" };
  const occupied = [...units.filter((unit) => !unit.out).map(({ at }) => at), ghostAt, handle];
  const [left, top] = camera.toScreen([0, view.map.size[1]]);
  const inTableLengths = `translate(${camera.toScreen([0, 0])}) scale(${camera.scale} ${-camera.scale})`;
  return html`
    <div class="table" ref=${camera.box}>
      <svg role="group" aria-label="Map" tabindex="0" onKeyDown=${onKeyDown} ...${gestures}>
        <g transform="translate(${left} ${top}) scale(${camera.scale})" aria-hidden="true">
          <${Cloth} svg=${ground.svg} />
        </g>
        <g class="pieces" transform=${inTableLengths}>
          <rect class="cloth" width=${view.map.size[0]} height=${view.map.size[1]} />
          ${outlook.sight && html`<${DeadGround} view=${view} sight=${outlook.sight} />`}
          <${DeploymentArea} view=${view} />
          ${given.reach.area && html`<path class="reach" d=${areaOf(given.reach.area)} />`}
          <${Objectives} view=${view} pixel=${pixel} />
          <${Marks} view=${view} marks=${[...view.marks, ...(plan?.marks ?? [])]} />
          <${Tracks} view=${view} units=${units} />
          ${!sighted.length && html`<${Shots} view=${view} pixel=${pixel} size=${size} />`}
          ${stand && sighted.map(({ at }) => html`<path class="sight-line" d=${pathOf([stand, at])} />`)}
          ${units.map((unit) => unit.footprint.length > 0 && html`<${Stands} view=${view} unit=${unit} />`)}
          ${picked && ghostAt && html`<${Route} from=${picked.at} to=${ghostAt} given=${given} />`}
          <g>${units.toSorted((a, b) => Number(b.out) - Number(a.out)).map(counter)}</g>
          ${
            // It is drawn again on top, since reordering the counters would take the keyboard's focus off it.
            picked &&
            !given.dropped[picked.name] &&
            html`<${Counter} key=${picked.name} view=${view} unit=${picked} size=${size} state="picked dropped" />`
          }
          ${picked && ghostAt && html`<${Counter} view=${view} unit=${picked} size=${size} ...${ghost} />`}
          ${stand && handle && html`<${Handle} from=${stand} at=${handle} pixel=${pixel} size=${size} />`}
        </g>
        <g aria-hidden="true">
          <${Labels}
            labels=${labelsFor(view, ground, given, units, camera, size * camera.scale)}
            counters=${occupied.flatMap((at) => (at ? [camera.toScreen(at)] : []))}
            size=${size * camera.scale}
            screen=${[camera.width, camera.height]}
          />
          <${ScaleBar} scale=${camera.scale} unit=${view.map.unit} height=${camera.height} />
        </g>
      </svg>
      <div class="zoom">
        <${IconButton} icon="minus" label="Zoom out" onClick=${() => camera.zoom(1 / 1.5)} />
        <${IconButton} icon="plus" label="Zoom in" onClick=${() => camera.zoom(1.5)} />
      </div>
      ${children}
    </div>
  `;
}

/** @param {{ svg: string }} props The engine's drawing of the ground. */
export function Cloth({ svg }) {
  const group = useRef(/** @type {SVGGElement | null} */ (null));
  useLayoutEffect(
    () => group.current?.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement),
    [svg],
  );
  return html`<g ref=${group} />`;
}

/** @param {{ from: Point, to: Point, given: Orders }} props The engine's path, and a red line for any part past it. */
function Route({ from, to, given: { plan, aim } }) {
  const path = plan?.path.length ? plan.path : [from, plan?.at ?? to];
  const broken = Boolean(plan?.breaches.length);
  return html`
    <path class=${classes("route", plan && !plan.legal && "broken")} d=${pathOf(path)} />
    ${broken && plan && aim?.to && html`<path class="route broken" d=${pathOf([plan.at, aim.to])} />`}
  `;
}

/** @param {{ from: Point, at: Point, pixel: number, size: number }} props Dragging this turns the unit. */
const Handle = ({ from, at, pixel, size }) => html`
  <g class="handle">
    <path d=${pathOf([towards(from, bearing(from, at), size * 0.7), at])} />
    <g transform="translate(${at}) scale(${pixel}) rotate(${-bearing(from, at)})">
      <circle r="9" />
      <path class="turn-sign" d="M-5-1Q0 4 5-1M-5 2.5V-1h3.5M5 2.5V-1H1.5" />
    </g>
  </g>
`;

/** @type {(view: View, ground: Ground, given: Orders, units: Placed[], camera: Camera, size: number) => Label[]} */
function labelsFor(view, ground, { outlook, unit: picked, dropped }, units, { toScreen, scale }, size) {
  const gap = size * 0.68;
  // Seen from far off, there is room only for the names that matter in play.
  const isGoal = (/** @type {string} */ name) => view.map.objectives.some((one) => one.name === name);
  const places = view.map.size[0] * scale > 640 ? ground.names.filter(({ name }) => !isGoal(name)) : [];
  const odds = (outlook.targets ?? []).flatMap(({ name, chances, answer }) => {
    const { at } = view.units[name] ?? {};
    const text = [...new Set(chances)].join(" · ") || (answer.startsWith("No shot") && "no shot");
    return at && text ? [{ text, at: toScreen(at), gap, look: "odds", always: true }] : [];
  });
  const acted = [view.recent.at(-1)?.unit].flat();
  const matters = (/** @type {Placed} */ unit) => (picked ? unit === picked : acted.includes(unit.name));
  const named = (/** @type {Placed} */ unit) => ({
    text: unit.name,
    at: toScreen(dropped[unit.name] ?? unit.at),
    gap,
    look: `name ${armyOf(view, unit.side)}`,
    always: matters(unit),
  });
  return [
    ...odds,
    ...units.filter(matters).map(named),
    ...view.map.objectives.map(({ name, at, radius }) => ({
      text: name,
      at: toScreen(at),
      gap: Math.min(60, distance(toScreen(at), toScreen([at[0] + radius, at[1]]))),
      look: "goal",
    })),
    ...units.filter((unit) => !unit.out && !matters(unit)).map(named),
    ...places.map(({ name, at }) => ({ text: name, at: toScreen(at), gap: -7, look: "place" })),
  ];
}
