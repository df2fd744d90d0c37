// Everything on the map as one kind of thing, a figure: read from the outline, and written back to it.
import { distance } from "../../map/geometry.js";
import { titled } from "../../ui.js";
import { countOf, setCell, sideName, unitName } from "../editor.js";
import { isYes, tableAt } from "../fields.js";

/**
 * @import { Point } from "../../map/types.js"
 * @import { Cells, Editor, Outline, Path } from "../types.js"
 *
 * @typedef {object} Ground What the engine says about the table.
 * @property {string} svg
 * @property {Point} size
 * @property {string} unit
 * @property {number} edge
 * @property {number} spacing
 * @property {number} radius That of an objective which gives none.
 * @property {string[]} kinds
 * @property {Record<string, number>} lengths What each length that is typed with a unit comes to.
 * @property {Record<string, string>[]} colours
 *
 * @typedef {object} Figure
 * @property {Path} path
 * @property {"feature" | "objective" | "area" | "unit"} role
 * @property {"polygon" | "line" | "circle" | "point"} shape
 * @property {string} name
 * @property {Point[]} points A circle has its centre. A unit that is not on the table has none.
 * @property {number} [radius]
 * @property {number} [width]
 * @property {number} [facing]
 * @property {number} [side]
 * @property {boolean} [implied] The scenario leaves it to Firelane. Moving it writes it in.
 * @property {boolean} [hidden]
 * @property {boolean} [onFoot]
 * @property {Point[]} [beside] Where the others of a unit's count stand, measured from the first.
 */

/** @type {(value: unknown) => Point[]} The point, if it is one. */
function pointIn(value) {
  const pair = typeof value === "string" ? value.trim().split(/[\s,;]+/) : value;
  const numbers = Array.isArray(pair) ? pair.map((one) => Number.parseFloat(one)) : [];
  return numbers.length === 2 && numbers.every(Number.isFinite) ? [[numbers[0], numbers[1]]] : [];
}

/** @type {(value: unknown) => Point[]} */
function pointsIn(value) {
  return Array.isArray(value) ? value.flatMap(pointIn) : [];
}

/** @type {(value: unknown) => Point[]} A file may give a polygon's first corner again at the end. */
function cornersIn(value) {
  const points = pointsIn(value);
  return points.length > 3 && !distance(points[0], points[points.length - 1]) ? points.slice(0, -1) : points;
}

/** @type {(editor: Editor, ground: Ground) => Figure[]} From the lowest to the uppermost. */
export function figuresOf({ outline, check }, ground) {
  /** @type {(typed: any, otherwise: number) => number} */
  const length = (typed, otherwise) => (typeof typed === "number" ? typed : (ground.lengths[typed] ?? otherwise));
  /** @type {(feature: Cells, place: number) => Figure} */
  function feature({ kind, name, polygon, circle, line, width }, place) {
    const common = { path: ["map", "features", place], name: String(name || titled(kind ?? "feature")) };
    if (Array.isArray(circle)) {
      const radius = length(circle[2], ground.edge);
      return { ...common, role: "feature", shape: "circle", points: pointIn(circle.slice(0, 2)), radius };
    }
    if (line) return { ...common, role: "feature", shape: "line", points: pointsIn(line), width: length(width, 0) };
    return { ...common, role: "feature", shape: "polygon", points: cornersIn(polygon) };
  }
  const own = outline.map.objectives ?? [];
  /** @type {(objective: Cells, place: number) => Figure} */
  const objective = ({ name, at, radius }, place) => ({
    path: ["map", "objectives", place],
    role: "objective",
    shape: "circle",
    name: String(name || `Objective ${place + 1}`),
    points: pointIn(at),
    radius: length(radius, ground.radius),
    implied: !own.length,
  });
  const usual = check.asked?.outline.map?.objectives?.length ? [] : (check.field?.objectives ?? []);
  /** @type {Figure[]} */
  const areas = outline.side.slice(0, 2).map(({ deploy }, side) => ({
    path: ["side", side, "deploy"],
    role: "area",
    shape: "polygon",
    name: `${sideName(outline, side)} deploys here`,
    points: cornersIn(deploy ?? check.field?.deploy[side]),
    side,
    implied: !deploy,
  }));
  const units = outline.side.slice(0, 2).flatMap((shared, side) =>
    (shared.units ?? []).map((unit, place) => {
      const [first, ...others] = check.spots?.[`${side}.${place}`] ?? [];
      const [at, count] = [pointIn(unit.at ?? shared.at), countOf(unit, shared)];
      const facing = Number.parseFloat(unit.facing ?? shared.facing);
      return /** @type {Figure} */ ({
        path: ["side", side, "units", place],
        role: "unit",
        shape: "point",
        name: unitName(unit) + (count > 1 ? ` ×${count}` : ""),
        points: at.length || !first ? at : [[first[0], first[1]]],
        facing: Number.isFinite(facing) ? facing : (first?.[2] ?? side * 180),
        side,
        implied: !at.length,
        hidden: isYes(unit.hidden ?? shared.hidden),
        onFoot: check.on_foot?.[`${side}.${place}`] ?? false,
        beside: others.map(([x, y]) => [x - first[0], y - first[1]]),
      });
    }),
  );
  return [...areas, ...(outline.map.features ?? []).map(feature), ...(own.length ? own : usual).map(objective), ...units];
}

/** @param {Point} size A rounding that is finer than a finger can place. */
export function rounderFor(size) {
  const digits = Math.max(0, Math.ceil(Math.log10(400 / Math.max(...size))));
  return (/** @type {number} */ length) => Number(length.toFixed(digits));
}

/**
 * Writes what has changed about a figure, so that a length that was typed with its unit keeps it.
 * @type {(outline: Outline, before: Figure, after: Figure, size: Point) => void}
 */
export function writeFigure(outline, before, after, size) {
  const round = rounderFor(size);
  const kept = new Set(before.implied ? [] : before.points.map(String));
  const onTable = (/** @type {number} */ length, /** @type {number} */ axis) =>
    after.role === "feature" ? round(length) : Math.min(size[axis], round(length));
  const points = after.points.map((point) => (kept.has(String(point)) ? point : point.map(onTable)));
  if (after.role === "area") {
    outline.side[Number(after.side)].deploy = points;
    return;
  }
  if (after.role === "objective" && after.implied) outline.map.objectives = [{ name: "Objective 1" }];
  const table = tableAt(outline, after.path);
  const radius = after.radius !== before.radius && round(after.radius ?? 0);
  if (after.role === "feature") {
    table[after.shape] = after.shape === "circle" ? [...points[0], radius || table.circle[2]] : points;
    return;
  }
  if (String(after.points) !== String(before.points) || after.role === "objective") table.at = points[0];
  if (radius) table.radius = radius;
  if (after.facing !== before.facing) setCell(table, "facing", Math.round(after.facing ?? 0) % 360);
}

/** @type {(outline: Outline, figure: Figure) => void} A unit stays in its side, and is placed by Firelane again. */
export function eraseFigure(outline, { role, path }) {
  if (role === "area") delete outline.side[Number(path[1])].deploy;
  else if (role === "unit") for (const key of ["at", "facing"]) delete tableAt(outline, path)[key];
  else tableAt(outline, path.slice(0, -1)).splice(path.at(-1), 1);
}

/** @param {Outline} outline Takes away every place that was given on its old map. */
export function clearPlaces(outline) {
  for (const table of outline.side.flatMap((side) => [side, ...(side.units ?? [])])) {
    for (const key of ["at", "facing", "deploy"]) delete table[key];
  }
}
